//! `acec licenses`

use std::io::Write;

use acec_reasoner::Status;

use crate::console::{Console, Ending};

pub fn run(console: &mut Console) -> Ending {
    writeln!(
        console,
        "acec is under the MIT license or the Apache License, Version 2.0, at your option.\n\n{}\n{}\n\
         Its built-in vocabulary is derived from WordNet, under this notice:\n\n{}",
        include_str!("../../LICENSE-MIT"),
        include_str!("../../LICENSE-APACHE"),
        acec_stdlib::WORDNET_NOTICE.trim_end(),
    )?;
    Ok(Status::Accepted)
}
