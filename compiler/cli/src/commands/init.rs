//! `acec init`

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use acec_reasoner::{Error, Status};
use acec_workspace::Reply;
use acec_workspace::project::{Inputs, MANIFEST, TableSource};
use acec_workspace::proposal::propose;

use crate::console::{Console, Ending, Failure};
use crate::disk::write_file;
use crate::flags::ConventionFlags;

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
    /// Start from this table, with a template that is proposed for it
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    conventions: ConventionFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let folder = arguments.folder.unwrap_or_default();
    if let Some(file) = arguments.from {
        let source = TableSource {
            file,
            decimal_mark: arguments.conventions.decimal_mark(),
            date_order: arguments.conventions.date_order(),
            ..TableSource::default()
        };
        return start_from(source, &folder, console);
    }
    write_new(&folder, &FILES, console)?;
    let question = "Which claims are approved?";
    writeln!(
        console,
        "In that folder, try `acec test` and `acec query -q '{question}'`."
    )?;
    Ok(Status::Accepted)
}

fn start_from(mut source: TableSource, folder: &Path, console: &mut Console) -> Ending {
    let inputs = Inputs::new(console.host());
    let (file, part) = source.file_and_part(&inputs.host);
    if !file.is_file() && file.exists() || file == Path::new("-") {
        return Err(Error::usage("a project names its table, so `--from` needs a file").into());
    }
    (source.file, source.part) = (file.to_owned(), part.map(str::to_owned));
    let reply = Reply::of(|reply| propose(&inputs, &source, reply));
    console.report(&reply.diagnostics);
    if reply.status != Status::Accepted {
        return Ok(reply.status);
    }
    create(folder)?;
    source.file = path_from(folder, &source.file);
    let (proposal, data) = (&reply.body, reply.body.as_toml(&source));
    writeln!(console, "{data}\nThe first row then says:")?;
    (proposal.first_row.iter()).try_for_each(|it| writeln!(console, "  {it}"))?;
    writeln!(console)?;
    (proposal.remarks.iter()).try_for_each(|it| writeln!(console, "The column {it}."))?;
    if folder.join(MANIFEST).exists() {
        writeln!(
            console,
            "Nothing was written. To use the table, add those lines to {MANIFEST}."
        )?;
        return Ok(Status::Accepted);
    }
    let manifest = format!("version = 1\nfiles = [\"policy.ace\"]\n\n{data}");
    let policy = format!(
        "Policy: Rules for each {}\n\n# Write the rules here, in the words of the template in {MANIFEST}.\n",
        proposal.kind
    );
    let mut files = vec![(MANIFEST, &*manifest), ("policy.ace", &*policy)];
    // A policy that is there already becomes the project's.
    files.retain(|it| !folder.join(it.0).is_file());
    write_new(folder, &files, console)?;
    writeln!(
        console,
        "Write the rules in policy.ace, and then try `acec decide --each {}`.",
        proposal.kind
    )?;
    Ok(Status::Accepted)
}

/// The path that leads from a folder to a file, both of which exist. An absolute one stays as it is.
fn path_from(folder: &Path, file: &Path) -> PathBuf {
    let whole = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let relative = || {
        let (folder, home) = (whole(folder)?, whole(file.parent()?)?);
        let shared = folder.iter().zip(&home).take_while(|(a, b)| a == b).count();
        let up = folder.iter().skip(shared).map(|_| Component::ParentDir);
        Some(PathBuf::from_iter(up.chain(home.components().skip(shared))).join(file.file_name()?))
    };
    relative()
        .filter(|_| file.is_relative())
        .unwrap_or_else(|| file.to_owned())
}

fn create(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Error::unwritable(&folder.display().to_string(), cause))
}

/// Writes nothing if one of the files exists.
fn write_new(folder: &Path, files: &[(&str, &str)], console: &mut Console) -> Result<(), Failure> {
    let files = Vec::from_iter(files.iter().map(|(name, text)| (folder.join(name), text)));
    if let Some((taken, _)) = files.iter().find(|it| it.0.symlink_metadata().is_ok()) {
        let message = format!("`{}` exists, so nothing was written", taken.display());
        return Err(Error::usage(message).into());
    }
    create(folder)?;
    for (path, text) in &files {
        write_file(path, text)?;
    }
    Ok(files
        .iter()
        .try_for_each(|(path, _)| writeln!(console, "Wrote {}", path.display()))?)
}
