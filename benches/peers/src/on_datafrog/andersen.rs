//! Points-to analysis. The first join of the load rule and of the store rule
//! yields a copy edge, like `assign`: `flows(z, y)` says that `y` points to all
//! that `z` does. One join then finishes all three recursive rules, and
//! `points_to` needs a single index.

use std::io;
use std::path::Path;

use datafrog::{Iteration, Relation};

use super::{flipped, size};
use crate::facts::{Numbers, Reader};
use crate::workload::{Pair, Sizes};

pub fn run(dir: &Path) -> io::Result<Sizes> {
    let address_of = Relation::from_vec(Numbers.binary(dir, "address_of")?);
    let assign = flipped(&Numbers.binary(dir, "assign")?);
    let load = flipped(&Numbers.binary(dir, "load")?);
    let store = Relation::from_vec(Numbers.binary(dir, "store")?);

    let mut iteration = Iteration::new();
    let points_to = iteration.variable::<Pair>("points_to");
    let flows = iteration.variable::<Pair>("flows");
    points_to.insert(address_of);
    flows.insert(assign);
    while iteration.changed() {
        flows.from_join(&points_to, &load, |_x, &z, &y| (z, y));
        flows.from_join(&points_to, &store, |_y, &z, &x| (x, z));
        points_to.from_join(&flows, &points_to, |_z, &y, &w| (y, w));
    }
    Ok(vec![("points_to".into(), size(&points_to))])
}
