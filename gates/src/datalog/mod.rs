//! Random Datalog, and a check that two evaluators agree on it.
//!
//! Everything here is text in the syntax of `acec run`, so any implementation can take it.
//!
//! ```
//! use acec_gates::datalog::{check_twin, evaluate};
//!
//! let program = "edge(1, 2). node(x) :- edge(x, _).";
//! let mine = |_: &str| Ok("edge(1, 2). node(\"1\").".to_owned());
//! let disagreement = check_twin(program, evaluate, mine).unwrap_err();
//! assert_eq!(disagreement.only_first, ["node(1)."]);
//! ```

mod strategies;
mod twin_check;

pub use strategies::{atoms, instances, names, numbers, patterns, programs, strings, values};
pub use twin_check::{Disagreement, check_twin, evaluate};
