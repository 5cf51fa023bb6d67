//! The DRS tools on hand-written terms.

mod equivalence;
mod notation;
mod well_formed;

use acec_drs::{Diagnostic, Drs, Source, read_drs};

fn try_read(text: &str) -> Result<Drs, Box<Diagnostic>> {
    read_drs(&Source::new("test.drs", text)).map_err(Box::new)
}

fn read(text: &str) -> Drs {
    try_read(text).unwrap_or_else(|fault| panic!("{}: {text}", fault.message))
}

/// A top box with no domain around these conditions.
fn boxed(conditions: &str) -> String {
    format!("drs([],[{conditions}])")
}
