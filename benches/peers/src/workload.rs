//! What the workloads of both peers take and give.

use std::io;
use std::path::Path;

/// A row of a binary relation. Joins match on the first column.
pub type Pair = (u32, u32);

/// The name and size of each printed relation.
pub type Sizes = Vec<(String, usize)>;

/// Evaluates one workload on the facts in a directory.
pub type Workload = fn(&Path) -> io::Result<Sizes>;

/// A user who reads this many folders is privileged.
pub const PRIVILEGED_FOLDERS: usize = 300;
