//! The workloads on crepe, which compiles rules and joins their conditions in the written order.

use std::io;
use std::path::Path;

use crepe::crepe;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::facts::{Numbers, Reader, Symbols};
use crate::workload::{Pair, Sizes, Workload};

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("tc", tc::run),
    ("sg", sg::run),
    ("andersen", andersen::run),
    ("triangles", triangles::run),
    ("rbac", rbac::run),
    ("chain", chain::run),
];

fn pairs<T>(rows: Vec<Pair>, fact: fn(u32, u32) -> T) -> impl Iterator<Item = T> {
    rows.into_iter().map(move |(x, y)| fact(x, y))
}

mod tc {
    use super::*;

    crepe! {
        @input struct Edge(u32, u32);
        @output struct Reaches(u32, u32);
        Reaches(x, y) <- Edge(x, y);
        Reaches(x, z) <- Reaches(x, y), Edge(y, z);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let mut program = Crepe::new();
        program.extend(pairs(Numbers.binary(dir, "edge")?, Edge));
        Ok(vec![(
            "path".into(),
            program.run_with_hasher::<FxBuildHasher>().0.len(),
        )])
    }
}

mod sg {
    use super::*;

    crepe! {
        @input struct Parent(u32, u32);
        @output struct Same(u32, u32);
        Same(x, y) <- Parent(p, x), Parent(p, y), (x != y);
        Same(x, y) <- Same(a, b), Parent(a, x), Parent(b, y);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let mut program = Crepe::new();
        program.extend(pairs(Numbers.binary(dir, "parent")?, Parent));
        Ok(vec![(
            "sg".into(),
            program.run_with_hasher::<FxBuildHasher>().0.len(),
        )])
    }
}

mod andersen {
    use super::*;

    crepe! {
        @input struct AddressOf(u32, u32);
        @input struct Assign(u32, u32);
        @input struct Load(u32, u32);
        @input struct Store(u32, u32);
        @output struct PointsTo(u32, u32);
        PointsTo(y, x) <- AddressOf(y, x);
        PointsTo(y, x) <- PointsTo(z, x), Assign(y, z);
        PointsTo(y, w) <- Load(y, x), PointsTo(x, z), PointsTo(z, w);
        PointsTo(z, w) <- Store(y, x), PointsTo(y, z), PointsTo(x, w);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let mut program = Crepe::new();
        program.extend(pairs(Numbers.binary(dir, "address_of")?, AddressOf));
        program.extend(pairs(Numbers.binary(dir, "assign")?, Assign));
        program.extend(pairs(Numbers.binary(dir, "load")?, Load));
        program.extend(pairs(Numbers.binary(dir, "store")?, Store));
        Ok(vec![(
            "points_to".into(),
            program.run_with_hasher::<FxBuildHasher>().0.len(),
        )])
    }
}

mod triangles {
    use super::*;

    crepe! {
        @input struct Edge(u32, u32);
        @output struct Triangle(u32, u32, u32);
        Triangle(a, b, c) <- Edge(a, b), (a < b), Edge(b, c), (a < c), Edge(c, a);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let mut program = Crepe::new();
        program.extend(pairs(Numbers.binary(dir, "edge")?, Edge));
        Ok(vec![(
            "triangle".into(),
            program.run_with_hasher::<FxBuildHasher>().0.len(),
        )])
    }
}

mod chain {
    use super::*;

    crepe! {
        @input struct Start(u32);
        @input struct Edge(u32, u32);
        @output struct Reach(u32);
        Reach(x) <- Start(x);
        Reach(y) <- Reach(x), Edge(x, y);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let mut program = Crepe::new();
        program.extend(Numbers.unary(dir, "start")?.into_iter().map(Start));
        program.extend(pairs(Numbers.binary(dir, "edge")?, Edge));
        Ok(vec![(
            "reach".into(),
            program.run_with_hasher::<FxBuildHasher>().0.len(),
        )])
    }
}

/// As on datafrog, the nouns are tested once, on the inputs. crepe cannot count, so Rust does.
mod rbac {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::workload::PRIVILEGED_FOLDERS;

    crepe! {
        @input struct Suspended(u32);
        @input struct Joins(u32, u32);
        @input struct Includes(u32, u32);
        @input struct Holds(u32, u32);
        @input struct Extends(u32, u32);
        @input struct Opens(u32, u32);
        @input struct Encloses(u32, u32);
        @input struct Bans(u32, u32);
        @output struct BelongsTo(u32, u32);
        @output struct Plays(u32, u32);
        @output struct Covers(u32, u32);
        @output struct Excludes(u32, u32);
        @output struct Blocks(u32, u32);
        @output struct Reads(u32, u32);
        BelongsTo(u, g) <- Joins(u, g);
        BelongsTo(u, x) <- BelongsTo(u, g), Includes(x, g);
        Plays(u, r) <- BelongsTo(u, g), Holds(g, r);
        Plays(u, x) <- Plays(u, r), Extends(r, x);
        Covers(r, f) <- Opens(r, f);
        Covers(r, x) <- Covers(r, f), Encloses(f, x);
        Excludes(f, g) <- Bans(f, g);
        Excludes(x, g) <- Excludes(f, g), Encloses(f, x);
        Blocks(f, u) <- Excludes(f, g), BelongsTo(u, g);
        Reads(u, f) <- Plays(u, r), !Suspended(u), Covers(r, f), !Blocks(f, u);
    }

    pub fn run(dir: &Path) -> io::Result<Sizes> {
        let (mut symbols, mut program) = (Symbols::default(), Crepe::new());
        program.extend(symbols.unary(dir, "suspended")?.into_iter().map(Suspended));
        let [user, group, role, folder] = ["user", "group", "role", "folder"]
            .map(|it| symbols.unary(dir, it).map(FxHashSet::from_iter));
        let (user, group, role, folder) = (user?, group?, role?, folder?);
        let mut verb = |subjects: &FxHashSet<u32>, name, objects: &FxHashSet<u32>| {
            let fits =
                |(subject, object): &Pair| subjects.contains(subject) && objects.contains(object);
            (symbols.binary(dir, name)).map(|rows| rows.into_iter().filter(fits).collect())
        };
        program.extend(pairs(verb(&user, "joins", &group)?, Joins));
        program.extend(pairs(verb(&group, "includes", &group)?, Includes));
        program.extend(pairs(verb(&group, "holds", &role)?, Holds));
        program.extend(pairs(verb(&role, "extends", &role)?, Extends));
        program.extend(pairs(verb(&role, "opens", &folder)?, Opens));
        program.extend(pairs(verb(&folder, "encloses", &folder)?, Encloses));
        program.extend(pairs(verb(&folder, "bans", &group)?, Bans));

        let (belongs_to, plays, covers, excludes, blocks, reads) =
            program.run_with_hasher::<FxBuildHasher>();
        let mut folders = FxHashMap::<u32, usize>::default();
        (reads.iter()).for_each(|Reads(user, _)| *folders.entry(*user).or_default() += 1);
        let privileged = folders.values().filter(|&&it| it >= PRIVILEGED_FOLDERS);
        let sizes = [
            ("belongs_to", belongs_to.len()),
            ("plays", plays.len()),
            ("covers", covers.len()),
            ("excludes", excludes.len()),
            ("blocks", blocks.len()),
            ("reads", reads.len()),
            ("privileged", privileged.count()),
        ];
        Ok(sizes.map(|(name, size)| (name.into(), size)).into())
    }
}
