//! The workloads over graphs of numbers.

use acec_engine::ColumnType::Number;

use super::{Random, Workload, scaled};

/// The transitive closure of a random graph: few, large rounds.
pub fn tc(random: &mut Random, scale: f64) -> Workload {
    let nodes = scaled(2500, scale.sqrt(), 2);
    let mut workload = Workload::default();
    let edges = (0..3 * nodes).map(|_| [random.below(nodes), random.below(nodes)]);
    workload.input("edge", Number, edges);
    workload.output("path", Number, 2);
    workload.line("path(x, y) :- edge(x, y).");
    workload.line("path(x, z) :- path(x, y), edge(y, z).");
    workload
}

/// The same generation in a layered family: recursion in the middle of a join.
pub fn sg(random: &mut Random, scale: f64) -> Workload {
    let (generations, width) = (24, scaled(550, scale.sqrt(), 2));
    let person = random.permutation(generations * width);
    let twice = (width..generations * width).flat_map(|child| [child; 2]);
    let parent = |child: usize| {
        let elders = (child / width - 1) * width;
        [person[elders + random.below(width)], person[child]]
    };
    let mut workload = Workload::default();
    workload.input("parent", Number, twice.map(parent));
    workload.output("sg", Number, 2);
    workload.line("sg(x, y) :- parent(p, x), parent(p, y), x != y.");
    workload.line("sg(x, y) :- sg(a, b), parent(a, x), parent(b, y).");
    workload
}

/// Points-to analysis: non-linear recursion, and joins of three atoms.
pub fn andersen(random: &mut Random, scale: f64) -> Workload {
    let (modules, size) = (scaled(300, scale, 1), 400);
    let variable = random.permutation(modules * size);
    let mut workload = Workload::default();
    for (relation, each) in [
        ("address_of", 70),
        ("assign", 340),
        ("load", 70),
        ("store", 40),
    ] {
        let row = |row: usize| [(); 2].map(|()| variable[row / each * size + random.below(size)]);
        workload.input(relation, Number, (0..modules * each).map(row));
    }
    workload.output("points_to", Number, 2);
    workload.line("points_to(y, x) :- address_of(y, x).");
    workload.line("points_to(y, x) :- assign(y, z), points_to(z, x).");
    workload.line("points_to(y, w) :- load(y, x), points_to(x, z), points_to(z, w).");
    workload.line("points_to(z, w) :- store(y, x), points_to(y, z), points_to(x, w).");
    workload
}

/// Directed triangles in a graph with hubs: a cyclic join. Scale adds whole communities, so that
/// the hubs keep their degree.
pub fn triangles(random: &mut Random, scale: f64) -> Workload {
    let communities = (6.0 * scale).ceil();
    let (size, communities) = (
        scaled(50_000, 6.0 * scale / communities, 3),
        communities as usize,
    );
    let node = random.permutation(communities * size);
    let edge = |edge: usize| [(); 2].map(|()| node[edge / (5 * size) * size + random.skewed(size)]);
    let edges = (0..communities * 5 * size).map(edge);
    let mut workload = Workload::default();
    workload.input("edge", Number, edges.filter(|[from, to]| from != to));
    workload.output("triangle", Number, 3);
    workload.line("triangle(a, b, c) :- edge(a, b), a < b, edge(b, c), a < c, edge(c, a).");
    workload
}

/// Reachability along one long path: a round for every node.
pub fn chain(random: &mut Random, scale: f64) -> Workload {
    let node = random.permutation(scaled(1_000_000, scale, 2));
    let mut edges: Vec<_> = node.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    edges.sort_unstable();
    let mut workload = Workload::default();
    workload.input("start", Number, [[node[0]]]);
    workload.input("edge", Number, edges);
    workload.output("reach", Number, 1);
    workload.line("reach(x) :- start(x).");
    workload.line("reach(y) :- reach(x), edge(x, y).");
    workload
}
