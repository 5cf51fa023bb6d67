//! The workspace as a front end with no disk and no clock uses it.

mod editor;
mod jobs;

use acec_workspace::{Host, MemoryFiles};

/// Some files, on 10 March 2031.
fn host(files: &[(&str, &str)]) -> Host {
    let files = MemoryFiles::from_iter(files.iter().copied());
    Host::new(files, || jiff::civil::date(2031, 3, 10))
}
