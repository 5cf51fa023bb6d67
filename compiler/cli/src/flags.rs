//! The flags that name inputs and say how to read them. Several commands share them.

use std::path::PathBuf;

use acec_reasoner::Error;
use acec_workspace::project::{self, Inputs, TableSource};

use crate::console::Console;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Texts, and the words and language that they are read with.
#[derive(clap::Args, Clone, Default)]
pub struct TextFlags {
    /// ACE, Markdown, Datalog (.dl), a DRS (.drs), a compiled program (.json) or a store; `-` is
    /// standard input. With none, the nearest acec.toml names the files
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    language: LanguageFlags,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Language")]
struct LanguageFlags {
    /// Add a lexicon in APE's format. NAME.ulex beside NAME.ace is loaded unasked
    #[arg(long = "lexicon", value_name = "FILE")]
    lexicons: Vec<PathBuf>,
    /// Know no built-in content words, and guess none
    #[arg(long)]
    exact_lexicon: bool,
    /// Read ACE 6.7, with none of acec's extensions
    #[arg(long)]
    strict: bool,
    /// Fail on any warning
    #[arg(long)]
    deny_warnings: bool,
}

/// Everything that goes into a knowledge base.
#[derive(clap::Args, Clone)]
pub struct InputFlags {
    #[command(flatten)]
    texts: TextFlags,
    /// Add one of acec's rule libraries: kinship, parts, roles
    #[arg(long = "use", value_name = "NAME", help_heading = "Data")]
    libraries: Vec<String>,
    #[command(flatten)]
    data: DataFlags,
    #[command(flatten)]
    evaluation: EvaluationFlags,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Data")]
struct DataFlags {
    /// A table: CSV, TSV, .facts, JSON, JSON Lines, YAML, xlsx, Parquet or SQLite. FILE#PART picks a sheet, a
    /// table, a SELECT query or a JSON pointer
    #[arg(id = "data", long, value_name = "FILE", requires = "templates")]
    files: Vec<PathBuf>,
    /// What each row of the matching --data states, as in '{{name}} is a user.'
    #[arg(long = "as", value_name = "TEMPLATE", requires = "data")]
    templates: Vec<String>,
    #[command(flatten)]
    conventions: ConventionFlags,
}

/// How to read the cells that have two readings.
#[derive(clap::Args, Clone)]
pub struct ConventionFlags {
    /// How to read 1,250 and 1.250 where a column does not show it
    #[arg(long, value_enum, value_name = "MARK")]
    decimal_mark: Option<DecimalMark>,
    /// How to read 01/02/2031 where a column does not show it
    #[arg(long, value_enum, value_name = "ORDER")]
    date_order: Option<DateOrder>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DateOrder {
    Dmy,
    Mdy,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Evaluation")]
struct EvaluationFlags {
    /// The date that "Today" stands for [default: the system's]
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<String>,
    /// The instant that "Now" stands for, which also sets "Today"
    #[arg(long, value_name = "INSTANT", conflicts_with = "today")]
    now: Option<String>,
    /// Evaluate on this many threads [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Stop beyond this many derived facts
    #[arg(long, value_name = "N")]
    max_facts: Option<u64>,
}

impl ConventionFlags {
    pub fn decimal_mark(&self) -> Option<project::DecimalMark> {
        self.decimal_mark.map(|mark| match mark {
            DecimalMark::Point => project::DecimalMark::Point,
            DecimalMark::Comma => project::DecimalMark::Comma,
        })
    }

    pub fn date_order(&self) -> Option<project::DateOrder> {
        self.date_order.map(|order| match order {
            DateOrder::Dmy => project::DateOrder::Dmy,
            DateOrder::Mdy => project::DateOrder::Mdy,
        })
    }
}

impl TextFlags {
    pub fn inputs(self, console: &Console) -> Inputs {
        Inputs {
            files: self.files,
            lexicons: self.language.lexicons,
            strict: self.language.strict,
            exact_lexicon: self.language.exact_lexicon,
            deny_warnings: self.language.deny_warnings,
            ..Inputs::new(console.host())
        }
    }
}

impl InputFlags {
    pub fn inputs(self, console: &Console) -> Result<Inputs, Error> {
        let Self {
            data, evaluation, ..
        } = self;
        let (files, templates) = (data.files.len(), data.templates.len());
        if files != templates {
            return Err(Error::usage(format!(
                "each `--data` needs one `--as`, but there are {files} and {templates}"
            )));
        }
        let tables =
            std::iter::zip(data.files, data.templates).map(|(file, template)| TableSource {
                file,
                template,
                ..TableSource::default()
            });
        let mut inputs = Inputs {
            libraries: self.libraries,
            tables: tables.collect(),
            decimal_mark: data.conventions.decimal_mark(),
            date_order: data.conventions.date_order(),
            today: evaluation.now.or(evaluation.today),
            max_facts: evaluation.max_facts,
            ..self.texts.inputs(console)
        };
        inputs.host.options = inputs.host.options.threads(evaluation.threads.unwrap_or(0));
        Ok(inputs)
    }
}
