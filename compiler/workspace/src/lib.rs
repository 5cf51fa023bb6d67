//! What every front end of acec needs. It is given its files and its clock, as a [`Host`].
//!
//! ```
//! use acec_workspace::jobs::Asking;
//! use acec_workspace::project::Inputs;
//! use acec_workspace::{Host, MemoryFiles, Reply};
//!
//! let files = MemoryFiles::from_iter([
//!     ("acec.toml", "files = ['policy.ace']"),
//!     ("policy.ace", "Every clerk waits. Ann is a clerk. Who waits?"),
//! ]);
//! let host = Host::new(files, || jiff::civil::date(2031, 3, 10));
//! let reply = Reply::of(|reply| {
//!     let mut loaded = Inputs::new(host).or_project()?.load(reply)?;
//!     Asking::default().answer_all(&mut loaded, reply)
//! });
//! assert_eq!(reply.body.answers[0].answer().unwrap().to_string(), "Ann waits.");
//! ```

pub mod decide;
pub mod diff;
pub mod editor;
pub mod formats;
mod host;
pub mod jobs;
pub mod project;
pub mod proposal;
pub mod protocol;
mod reply;
pub mod testing;

pub use host::{FileKind, Files, Host, MemoryFiles};
pub use reply::Reply;
