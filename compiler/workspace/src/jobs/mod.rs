//! The jobs that a front end offers, each with the body of its [`Reply`](crate::Reply).
//!
//! Testing and comparing policies have modules of their own.

mod checking;
mod query;
mod reading;
mod schema;
#[cfg(feature = "store")]
mod store;

pub use checking::{Checked, Checking, Compiled};
pub use query::{Answers, Asked, Asking, MAX_COSTS};
pub(crate) use reading::reader;
pub use reading::{Readings, Showing};
pub use schema::{Described, describe};
#[cfg(feature = "store")]
pub use store::{StoreContents, add_to_store, retract_from_store};
