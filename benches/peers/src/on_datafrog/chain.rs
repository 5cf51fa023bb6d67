//! Reachability along a path. Each round has one new node, so the plan is a
//! leapjoin: one binary search in `edge` a round.

use std::io;
use std::path::Path;

use datafrog::{Iteration, Relation, RelationLeaper};

use super::size;
use crate::facts::{Numbers, Reader};
use crate::workload::Sizes;

pub fn run(dir: &Path) -> io::Result<Sizes> {
    let start = Relation::from_vec(Numbers.unary(dir, "start")?);
    let edge = Relation::from_vec(Numbers.binary(dir, "edge")?);

    let mut iteration = Iteration::new();
    let reach = iteration.variable::<u32>("reach");
    reach.insert(start);
    while iteration.changed() {
        reach.from_leapjoin(&reach, edge.extend_with(|&x| x), |_x, &y| y);
    }
    Ok(vec![("reach".into(), size(&reach))])
}
