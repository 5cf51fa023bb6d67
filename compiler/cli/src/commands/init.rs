//! `acec init`

use std::io::Write;
use std::path::PathBuf;

use acec_reasoner::{Error, Status};

use crate::console::{Console, Ending};
use crate::disk::write_file;

const FILES: [(&str, &str); 4] = [
    ("acec.toml", include_str!("../starter/acec.toml")),
    ("policy.ace", include_str!("../starter/policy.ace")),
    (
        "policy.test.ace",
        include_str!("../starter/policy.test.ace"),
    ),
    ("claims.csv", include_str!("../starter/claims.csv")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to put the project [default: this folder]
    folder: Option<PathBuf>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let folder = arguments.folder.unwrap_or_default();
    let files = FILES.map(|(name, text)| (folder.join(name), text));
    if let Some((taken, _)) = files.iter().find(|it| it.0.symlink_metadata().is_ok()) {
        let message = format!("`{}` exists, so nothing was written", taken.display());
        return Err(Error::usage(message).into());
    }
    std::fs::create_dir_all(&folder)
        .map_err(|cause| Error::unwritable(&folder.display().to_string(), cause))?;
    for (path, text) in &files {
        write_file(path, text)?;
    }
    for (path, _) in &files {
        writeln!(console, "Wrote {}", path.display())?;
    }
    let question = "Which claims are approved?";
    writeln!(
        console,
        "In that folder, try `acec test` and `acec query -q '{question}'`."
    )?;
    Ok(Status::Accepted)
}
