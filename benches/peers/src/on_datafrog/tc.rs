//! Transitive closure. `path` is keyed by its last node, so that a round is one
//! merge join of the new paths with `edge`.

use std::io;
use std::path::Path;

use datafrog::{Iteration, Relation};

use super::{flipped, join, size};
use crate::facts::{Numbers, Reader};
use crate::workload::{Pair, Sizes};

pub fn run(dir: &Path) -> io::Result<Sizes> {
    let edge = Relation::from_vec(Numbers.binary(dir, "edge")?);

    let mut iteration = Iteration::new();
    let path = iteration.variable::<Pair>("path");
    path.insert(flipped(&edge));
    while iteration.changed() {
        path.insert(join(&edge, &path.recent.borrow(), |_y, z, x| (z, x)));
    }
    Ok(vec![("path".into(), size(&path))])
}
