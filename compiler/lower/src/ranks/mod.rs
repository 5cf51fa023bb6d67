//! Ranks the clauses of a policy. A rule that gives way gets the condition that its rival's
//! conditions are not provable, so nothing after this pass needs to know of ranks.
//!
//! | Module | Job |
//! |---|---|
//! | `order` | What each citation means, and which sentence outranks which |
//! | `claims` | Splits a rule into the parts that can give way by themselves |
//! | `conflicts` | Where two claims conflict |
//! | `inclusion` | Whether one default's conditions include another's |
//! | `limits` | What "does not apply to" is about |
//! | `guards` | Adds the conditions |
//! | `ranker` | Decides who gives way to whom |
//! | `reach` | To which things a clause applies, for a question |
//! | `contest` | The result |

mod claims;
mod conflicts;
mod contest;
mod guards;
mod inclusion;
mod limits;
mod order;
mod ranker;
mod reach;

pub use contest::{Contest, Ranks};
pub(crate) use ranker::rank;
