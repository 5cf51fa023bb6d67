//! `acec diff`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use acec_reasoner::tools::{self, Difference};
use acec_reasoner::{Class, Error, Status};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::inputs::is_same_file;
use crate::knowledge::Inputs;
use crate::project::{self, Project};
use crate::render::indented;
use crate::reply::{Format, Reply};

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("Files that both versions share")))]
pub struct Arguments {
    /// The policy as it was: a file, `-`, or a project's folder
    old: PathBuf,
    /// The policy as it will be
    new: PathBuf,
    /// Prove each gained conclusion, and say why each lost one no longer follows
    #[arg(long)]
    why: bool,
    /// Exit with 1 if any conclusion differs
    #[arg(long)]
    exit_code: bool,
    /// How to print the differences
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<Vec<Difference>>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::<Body>::of(|reply| {
        let (old, new) = versions(&arguments)?;
        // What is amiss in the old version is past mending, unless it stops the comparison.
        let mut past = Reply::<()>::of(|_| Ok(()));
        let old = old
            .allowing_warnings()
            .load(&console.progress(), &mut past)?
            .knowledge;
        let new = new.load(&console.progress(), reply)?.knowledge;
        reply.diagnostics.retain(|it| it.class() != Class::Note);
        let differences = tools::diff(&old, &new, arguments.why)?;
        if arguments.exit_code && !differences.is_empty() {
            reply.note(Status::Rejected, &[]);
        }
        reply.body.differences = Some(differences);
        Ok(())
    });
    reply.print(arguments.format, console, write_text)
}

/// The two versions, over the same data.
fn versions(arguments: &Arguments) -> Result<(Inputs, Inputs), Error> {
    let Arguments { old, new, .. } = arguments;
    let mut shared = arguments.inputs.clone();
    if shared.texts.files.is_empty() {
        shared.texts.files.extend(project_of([old, new])?);
    }
    if !shared.texts.files.is_empty() {
        shared = shared.or_project()?;
    }
    let is_version = |file: &PathBuf| is_same_file(file, old) || is_same_file(file, new);
    let place = shared.texts.files.iter().position(is_version).unwrap_or(0);
    shared.texts.files.retain(|file| !is_version(file));
    let version = |own: &PathBuf, other: &PathBuf| {
        let mut inputs = shared.clone();
        let file = match own.is_dir() {
            true => own.join(project::FILE),
            false => own.clone(),
        };
        inputs.texts.files.insert(place, file);
        // A copy of a policy is seldom made with its lexicon.
        let lexicon = other.with_extension("ulex");
        if !own.with_extension("ulex").is_file() && lexicon.is_file() {
            inputs.texts.files.push(lexicon);
        }
        inputs.or_project()
    };
    let (mut old, new) = (version(old, new)?, version(new, old)?);
    if new.texts.project.folder.is_some() {
        let project = Arc::make_mut(&mut old.texts.project);
        project.data = new.texts.project.data.clone();
        project.today = new.texts.project.today.clone();
    }
    Ok((old, new))
}

/// The nearest project, if one of these files is part of it.
fn project_of(versions: [&PathBuf; 2]) -> Result<Option<PathBuf>, Error> {
    let Some(path) = Project::nearest() else {
        return Ok(None);
    };
    let is_version = |file: &PathBuf| versions.iter().any(|it| is_same_file(it, file));
    let is_part = Project::open(&path)?.files.iter().any(is_version);
    Ok(is_part.then_some(path))
}

fn write_text(body: &Body, console: &mut Console) -> io::Result<()> {
    let Some(differences) = &body.differences else {
        return Ok(());
    };
    for Difference {
        old,
        new,
        gained,
        lost,
        ..
    } in differences
    {
        let titles = match (old.is_empty(), new.is_empty()) {
            (false, false) => ["Was", "Now"],
            _ => ["Removed", "Added"],
        };
        for (title, sentences) in titles.into_iter().zip([old, new]) {
            (sentences.iter()).try_for_each(|it| writeln!(console, "{title} {it}"))?;
        }
        if old.is_empty() && new.is_empty() {
            writeln!(console, "Changed outside the sentences")?;
        }
        for (sign, effects) in [('-', lost), ('+', gained)] {
            for effect in effects {
                writeln!(console, "  {sign} {}", effect.statement)?;
                (effect.why.iter()).try_for_each(|it| writeln!(console, "{}", indented(it, 6)))?;
            }
        }
        writeln!(console)?;
    }
    let gained: usize = differences.iter().map(|it| it.gained.len()).sum();
    let lost: usize = differences.iter().map(|it| it.lost.len()).sum();
    match differences.is_empty() {
        true => writeln!(console, "The conclusions are the same."),
        false => writeln!(console, "{gained} gained, {lost} lost."),
    }
}
