//! Same generation. A round steps down on one side, drops duplicates, and then
//! steps down on the other. The half-way relation lives for that round only.

use std::io;
use std::path::Path;

use datafrog::{Iteration, Relation};

use super::{join, size};
use crate::facts::{Numbers, Reader};
use crate::workload::{Pair, Sizes};

pub fn run(dir: &Path) -> io::Result<Sizes> {
    let parent = Relation::from_vec(Numbers.binary(dir, "parent")?);
    let siblings = join(&parent, &parent, |_p, x, y| (x, y));

    let mut iteration = Iteration::new();
    let sg = iteration.variable::<Pair>("sg");
    sg.extend(siblings.iter().filter(|(x, y)| x != y));
    while iteration.changed() {
        let half = join(&parent, &sg.recent.borrow(), |_a, x, b| (b, x));
        sg.insert(join(&half, &parent, |_b, x, y| (x, y)));
    }
    Ok(vec![("sg".into(), size(&sg))])
}
