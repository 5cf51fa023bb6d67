//! Decision tables and scales. Each row becomes one ordinary sentence, whose tokens stand at the cells
//! and headings that they come from. So a proof cites the row, and an error points at a cell.
//!
//! | Module | Job |
//! |---|---|
//! | `lead` | The sentence that says what a table gives |
//! | `grid`, `headings` | Lines as cells, and what each column is about |
//! | `amounts`, `cells` | What a cell says |
//! | `coverage` | Overlaps and gaps |
//! | `decisions`, `scales` | The sentence of each row |
//! | `draft` | A sentence made of the author's words and acec's own |

mod amounts;
mod cells;
mod coverage;
mod decisions;
mod draft;
mod grid;
mod headings;
mod lead;
mod scales;

use std::sync::Arc;

use acec_drs::{Cited, Diagnostic, Location, Ranking, Source, Span};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use super::words::Dictionary;
use crate::marks::{Mark, TokenRole};
use crate::token::{SentenceTokens, Tabular, scan_policy};
use grid::Grid;
use lead::{Lead, LeadKind};

/// Reads one table.
struct TableReader<'r, 'l> {
    source: &'r Arc<Source>,
    dictionary: &'r mut Dictionary<'l>,
    lead: &'r Lead,
    /// The number of the lead among the sentences.
    number: u32,
    problems: Vec<Diagnostic>,
}

/// What is wrong with some words of a table.
struct Flaw {
    span: Span,
    message: String,
    help: String,
}

fn flaw(span: Span, message: impl Into<String>, help: impl Into<String>) -> Flaw {
    let (message, help) = (message.into(), help.into());
    Flaw {
        span,
        message,
        help,
    }
}

impl Flaw {
    fn told(self, source: &Arc<Source>, sentence: u32) -> Diagnostic {
        let location = Location {
            source: Arc::clone(source),
            span: self.span,
            sentence: Some(sentence),
        };
        (Diagnostic::new(messages::RULE_TABLE, self.message).at(location)).help(self.help)
    }
}

/// The files from which a text takes tables, as it names them, each with the span of its name.
pub fn table_files(source: &Arc<Source>) -> Vec<(String, Span)> {
    let text = source.text();
    let mut nouns = text
        .match_indices("table")
        .chain(text.match_indices("scale"));
    if !nouns.any(|it| text[..it.0].trim_end().ends_with("the")) || !text.contains(['"', '“', '\''])
    {
        return Vec::new();
    }
    let sentences = scan_policy(source, false);
    let leads = sentences.iter().filter_map(|it| Lead::find(it, text)?.ok());
    leads.filter_map(|it| it.file).collect()
}

/// The sentences of a text, with one more for each row of its tables.
pub(super) fn sentences(
    source: &Arc<Source>,
    is_template: bool,
    dictionary: &mut Dictionary,
) -> Vec<SentenceTokens> {
    let mut all = Vec::new();
    for mut sentence in scan_policy(source, is_template) {
        sentence.number = all.len() as u32 + 1;
        let rows = expand(&mut sentence, source, dictionary);
        all.push(sentence);
        for row in rows {
            let number = all.len() as u32 + 1;
            all.push(SentenceTokens { number, ..row });
        }
    }
    all
}

/// The rows of the table that a sentence leads, if it leads one. Then it says nothing itself.
fn expand(
    sentence: &mut SentenceTokens,
    source: &Arc<Source>,
    dictionary: &mut Dictionary,
) -> Vec<SentenceTokens> {
    let lines = match std::mem::take(&mut sentence.tabular) {
        Tabular::Before(lines) => lines,
        _ => Vec::new(),
    };
    let lead = match (Lead::find(sentence, source.text()), lines.first()) {
        (Some(lead), _) => lead,
        (None, Some(first)) => Err(flaw(
            *first,
            "no sentence says what this table gives",
            "put one before it, such as `The fee of a parcel is given by this table:`",
        )),
        (None, None) => return Vec::new(),
    };
    let number = sentence.number;
    let (mut rows, mut problems) = match lead {
        Ok(lead) => {
            let reader = TableReader {
                source,
                dictionary,
                lead: &lead,
                number,
                problems: Vec::new(),
            };
            reader.read(lines)
        }
        Err(flaw) => (Vec::new(), vec![flaw.told(source, number)]),
    };
    let ranking = &mut sentence.ranking;
    if ranking.precedes_exception || ranking.ranks.iter().any(|it| it.cited == Cited::Previous) {
        let message = "`however` beside a table does not say which rows it is about";
        let help = "number the clauses, and write `Notwithstanding clause 1, …`";
        problems.push(flaw(sentence.span, message, help).told(source, number));
    }
    // The lead keeps the label, and its rows are the rest of its clause.
    let ranking = Ranking {
        ranks: std::mem::take(&mut ranking.ranks),
        continues: ranking.label.is_some(),
        ..ranking.clone()
    };
    for row in &mut rows {
        row.ranking = ranking.clone();
        (row.clause, row.allowed) = (sentence.clause.clone(), sentence.allowed.clone());
    }
    problems.sort_by_key(|it| it.location.as_ref().map(|it| it.span.start));
    sentence.tabular = Tabular::Lead(problems);
    rows
}

impl<'r> TableReader<'r, '_> {
    fn read(mut self, lines: Vec<Span>) -> (Vec<SentenceTokens>, Vec<Diagnostic>) {
        let grid = self.lines(lines).and_then(|it| Grid::of(&it, self.text()));
        let drafts = grid.and_then(|grid| match self.lead.kind {
            LeadKind::Table => self.decisions(&grid),
            LeadKind::Scale(base) => self.scale(&grid, base),
        });
        let drafts = self.noting(drafts).unwrap_or_default();
        let rows = drafts.into_iter().map(draft::Draft::scanned);
        let rows = Vec::from_iter(rows.filter_map(|it| self.noting(it)));
        (rows, self.problems)
    }

    /// The lines of the table: those that follow the lead, or those of the file that it names.
    fn lines(&self, following: Vec<Span>) -> Result<Vec<Span>, Flaw> {
        match (&self.lead.file, following.first()) {
            (None, Some(_)) => Ok(following),
            (None, None) => Err(flaw(
                self.lead.words,
                "no table follows this sentence",
                "start each line of the table with `|`, and put its headings in the first",
            )),
            (Some(_), Some(first)) => Err(flaw(
                *first,
                "the sentence before this table names a file",
                "remove these lines, or write `is given by this table:`",
            )),
            (Some((name, span)), None) => self.source.attached_lines(name).ok_or_else(|| {
                flaw(
                    *span,
                    format!("the file `{name}` does not come with this text"),
                    "only a policy that is read from a file can name one; put the table in the text",
                )
            }),
        }
    }

    fn text(&self) -> &'r str {
        self.source.text()
    }

    /// Keeps a flaw to be told, so that the other cells are still read.
    fn noting<T>(&mut self, result: Result<T, Flaw>) -> Option<T> {
        let note = |it: Flaw| self.problems.push(it.told(self.source, self.number));
        result.map_err(note).ok()
    }

    fn locate(&self, span: Span) -> Location {
        Location {
            source: Arc::clone(self.source),
            span,
            sentence: Some(self.number),
        }
    }
}

/// Turns what was said of a row's sentence into what can be said of the row.
pub(super) fn of_row(mut problem: Diagnostic) -> Diagnostic {
    problem.repairs.clear();
    let Some(at) = (problem.location.clone()).filter(|_| problem.entry == messages::SYNTAX) else {
        return problem;
    };
    let message = format!("the table cannot be read at `{}`", at.text());
    Diagnostic::new(messages::RULE_TABLE, message).at(at).help(
        "a heading is an attribute, such as `weight`, and a result is a value or a formula, such as \
         `10% of its price`; put any other text in quotes",
    )
}

/// Every row repeats the lead and the headings, and so would repeat what is wrong with them.
pub(super) fn drop_repeats(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    diagnostics.retain(|it| {
        let span = it.location.as_ref().map(|it| it.span);
        seen.insert((span, it.entry.id, it.message.clone()))
    });
}

/// Leaves one mark for each word, though the sentences of rows share words.
pub(super) fn drop_shared_marks(marks: &mut Vec<Mark>, source: &Source) {
    marks.retain(|it| it.span.end <= source.own_text().len());
    let is_plain = |it: &Mark| matches!(it.role, TokenRole::FunctionWord);
    marks.sort_by_key(|it| (it.span.start, it.span.end, is_plain(it)));
    marks.dedup_by(|later, earlier| later.span.start < earlier.span.end);
}
