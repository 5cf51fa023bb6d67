//! Carries the sorts of stated values through the rules, to all that is concluded or calculated.

use acec_engine::Function;
use crepe::crepe;
use rustc_hash::FxBuildHasher;

use super::trace::Term;
use super::{Domain, Graph, Node, Sort};

crepe! {
    @input
    struct Written<'a>(Node, &'a Sort);

    @input
    struct Flows(Node, Node);

    @input
    struct Calculates<'a>(Node, &'a Function, Node, Node);

    @output
    struct Holds<'a>(Node, &'a Sort);

    Holds(node, sort) <- Written(node, sort);
    Holds(to, sort) <- Holds(from, sort), Flows(from, to);
    Holds(result, sort) <-
        Calculates(result, function, left, right),
        Holds(left, a),
        Holds(right, b),
        let Some(sort) = Sort::after(function, a, b);
}

/// The sorts of each node, in order. `stated` gives what is stated in each place.
pub(super) fn sorts<'a>(
    graph: &'a Graph,
    stated: impl Iterator<Item = (Node, &'a Domain)>,
) -> Vec<Vec<Sort>> {
    let mut program = Crepe::new();
    program.extend([Written(Node::UNKNOWN, &Sort::Any)]);
    program.extend(stated.flat_map(|(node, it)| it.sorts().map(move |sort| Written(node, sort))));
    for (to, inputs) in (0..).map(Node).zip(&graph.inputs) {
        program.extend(inputs.iter().map(|&from| Flows(from, to)));
    }
    for (node, term) in graph.trace.nodes() {
        match term {
            Term::Constant(example) => program.extend([Written(node, &example.sort)]),
            Term::Some(sort) => program.extend([Written(node, sort)]),
            Term::Either(inputs) | Term::Asked(_, _, inputs) => {
                program.extend(inputs.iter().map(|&from| Flows(from, node)));
            }
            Term::Calculated(function, left, right) => {
                program.extend([Calculates(node, function, *left, *right)]);
            }
        }
    }
    let (holds,) = program.run_with_hasher::<FxBuildHasher>();
    let mut sorts = vec![Vec::new(); graph.node_count()];
    for Holds(node, sort) in holds {
        sorts[node.index()].push(sort.clone());
    }
    sorts.iter_mut().for_each(|it| it.sort());
    sorts
}
