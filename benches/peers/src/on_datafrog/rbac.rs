//! Access control, one stratum after another. The noun tests (`user(u)` and so
//! on) are applied once, to the input verbs, which makes them hold for every
//! derived row. The two large relations are keyed by user, so that `reads` is a
//! single leapjoin and the count is a scan.

use std::io;
use std::path::Path;

use datafrog::{Iteration, Relation, RelationLeaper};
use rustc_hash::FxHashSet;

use super::flipped;
use crate::facts::{Reader, Symbols};
use crate::workload::{PRIVILEGED_FOLDERS, Pair, Sizes};

type Noun = FxHashSet<u32>;

/// The least relation that has `seed`, and (y, v) for each (x, v) and step(x, y).
fn propagate(seed: Relation<Pair>, step: &Relation<Pair>) -> Relation<Pair> {
    let mut iteration = Iteration::new();
    let result = iteration.variable::<Pair>("result");
    result.insert(seed);
    while iteration.changed() {
        result.from_join(&result, step, |_x, &v, &y| (y, v));
    }
    result.complete()
}

pub fn run(dir: &Path) -> io::Result<Sizes> {
    let mut symbols = Symbols::default();
    let mut noun = |name| symbols.unary(dir, name).map(Noun::from_iter);
    let user = noun("user")?;
    let group = noun("group")?;
    let role = noun("role")?;
    let folder = noun("folder")?;
    let suspended = noun("suspended")?;

    let mut verb = |subject: &Noun, name, object: &Noun| -> io::Result<Relation<Pair>> {
        let mut rows = symbols.binary(dir, name)?;
        rows.retain(|(s, o)| subject.contains(s) && object.contains(o));
        Ok(rows.into())
    };
    let joins = verb(&user, "joins", &group)?;
    let includes = verb(&group, "includes", &group)?;
    let holds = verb(&group, "holds", &role)?;
    let extends = verb(&role, "extends", &role)?;
    let opens = verb(&role, "opens", &folder)?;
    let encloses = verb(&folder, "encloses", &folder)?;
    let bans = verb(&folder, "bans", &group)?;

    // (group, user)
    let belongs_to = propagate(flipped(&joins), &flipped(&includes));
    // (user, role)
    let held = Relation::from_join(&holds, &belongs_to, |_g, &r, &u| (r, u));
    let plays = flipped(&propagate(held, &extends));
    // (role, folder)
    let covers = flipped(&propagate(flipped(&opens), &encloses));
    // (group, folder)
    let excludes = flipped(&propagate(bans, &encloses));
    // (user, folder)
    let blocks = Relation::from_join(&belongs_to, &excludes, |_g, &u, &f| (u, f));
    // (user, folder)
    let active: Relation<Pair> = plays
        .iter()
        .filter(|(u, _)| !suspended.contains(u))
        .collect();
    let reads = Relation::from_leapjoin(
        &active,
        (
            covers.extend_with(|&(_u, r)| r),
            blocks.extend_anti(|&(u, _r)| u),
        ),
        |&(u, _r), &f| (u, f),
    );
    let privileged: Relation<u32> = reads
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|rows| rows.len() >= PRIVILEGED_FOLDERS)
        .map(|rows| rows[0].0)
        .collect();

    Ok(vec![
        ("belongs_to".into(), belongs_to.len()),
        ("plays".into(), plays.len()),
        ("covers".into(), covers.len()),
        ("excludes".into(), excludes.len()),
        ("blocks".into(), blocks.len()),
        ("reads".into(), reads.len()),
        ("privileged".into(), privileged.len()),
    ])
}
