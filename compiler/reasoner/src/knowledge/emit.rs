//! A knowledge base written out in another notation.

use std::fmt::Write;

use acec_drs::{Discourse, Location};
use acec_engine::asp::Unwritable;
use acec_engine::{Fact, Origin, Program};
use acec_english::{PolicyText, read_policy};
use rustc_hash::FxHashSet;

use super::KnowledgeBase;
use crate::blocks::saved::lexicon_text;
use crate::blocks::{Content, compiled};
use crate::diagnostics::{Error, one_line};
use crate::reading::Text;
use crate::reading::statements::{self, is_question};

/// A notation that a knowledge base can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Datalog that `acec run` reads, each rule under its sentence.
    Datalog,
    /// An answer set program for clingo.
    Asp,
    /// A compiled program, which loads as [`Language::Compiled`](crate::Language::Compiled).
    Json,
    /// The facts and rules that stand, in ACE. Tables and Datalog have no such form.
    Ace,
    /// The lexicon entries that the texts rely on, in APE's format.
    Lexicon,
}

/// Rules and facts, and what they come from.
struct Section {
    heading: String,
    program: Program,
}

impl KnowledgeBase {
    /// Writes the knowledge base out.
    pub fn emit(&self, notation: Notation) -> Result<String, Error> {
        let whole = self.in_memory(&[])?;
        let contents = whole.theory.parts().into_iter().map(|part| &part.content);
        Ok(match notation {
            Notation::Datalog => datalog(whole.sections(true)),
            Notation::Asp => asp(&whole.sections(true))?,
            Notation::Json => compiled::write(
                contents,
                whole.vocabulary.policy.as_ref(),
                &joined(whole.sections(false)),
            )?,
            Notation::Ace => whole.ace()?,
            Notation::Lexicon => {
                let texts = contents.filter_map(Content::text);
                let mut seen = FxHashSet::default();
                let entries = texts.flat_map(|text| &*text.entries);
                let mut entries: Vec<_> = entries.filter(|entry| seen.insert(*entry)).collect();
                entries.sort_by_key(|entry| (entry.kind.class(), &entry.lemma));
                lexicon_text(entries)
            }
        })
    }

    fn sections(&self, with_rows: bool) -> Vec<Section> {
        let compiled = self.theory.compiled().into_iter();
        let mut sections: Vec<_> = compiled
            .map(|section| Section {
                heading: heading(section.location.as_ref()),
                program: section.program,
            })
            .collect();
        let database = self.theory.database();
        for (_, relation, _) in self
            .theory
            .row_relations()
            .into_iter()
            .filter(|_| with_rows)
        {
            let mut rows: Vec<_> = database.rows(&relation).collect();
            rows.sort();
            let fact = |values| Fact {
                relation: relation.clone(),
                values,
                origin: Origin::default(),
            };
            let program = Program {
                facts: rows.into_iter().map(fact).collect(),
                rules: Vec::new(),
            };
            sections.push(Section {
                heading: "The rows of a table".to_owned(),
                program,
            });
        }
        sections
    }

    fn ace(&self) -> Result<String, Error> {
        let mut paragraphs = Vec::new();
        for part in self.theory.parts() {
            match &part.content {
                Content::Text(text) => paragraphs.extend(self.standing(text)?),
                Content::Lexicon(_) | Content::StoredTable(..) => {}
                Content::Table(..) | Content::Datalog(..) => {
                    return Err(Error::usage(
                        "tables and Datalog cannot be written as ACE, but as JSON they can",
                    ));
                }
            }
        }
        if self.vocabulary.policy.is_some() {
            under_one_heading(&mut paragraphs);
        }
        Ok(paragraphs
            .iter()
            .map(|paragraph| format!("{paragraph}\n"))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// The author's own text, or a paraphrase of what is left if some of it was retracted.
    fn standing(&self, text: &Text) -> Result<Option<String>, Error> {
        let Discourse { source, drs, .. } = &*text.discourse;
        let mut stated = statements::split(drs);
        stated.retain(|statement| !is_question(statement));
        if stated.is_empty() {
            return Ok(None);
        }
        let stated = statements::keep(&text.discourse, stated);
        let (lexicon, options) = (&self.vocabulary.declared, self.options.english);
        let written = match self.vocabulary.glossary() {
            Some(glossary) => {
                let texts = [PolicyText {
                    source,
                    is_template: false,
                }];
                read_policy(&texts, lexicon, &mut glossary.clone())
                    .remove(0)
                    .reading
            }
            None => acec_english::read(source, lexicon, options),
        };
        if acec_drs::equivalent(&written.discourse.drs, &stated.drs) {
            return Ok(Some(source.text().trim().to_owned()));
        }
        let said = match self.vocabulary.glossary() {
            // ACE's words could mean something else under the heading.
            Some(glossary) => (text.explicit(&stated, lexicon, Some(glossary)))
                .map(|it| it.heading + &it.sentences),
            None => text.paraphrase(&stated.drs, lexicon, options),
        };
        let lost = || {
            Error::usage(format!(
                "what is left of `{}` cannot be written as ACE, but as JSON it can",
                source.name()
            ))
        };
        said.map(Some).ok_or_else(lost)
    }
}

/// Moves the first heading to the top, and drops the others.
fn under_one_heading(paragraphs: &mut Vec<String>) {
    let mut title = None;
    for paragraph in paragraphs.iter_mut() {
        if let Some(span) = acec_english::heading(paragraph) {
            title.get_or_insert(String::from_iter(paragraph.drain(span.start..span.end)));
            *paragraph = paragraph.trim().to_owned();
        }
    }
    paragraphs.insert(0, title.unwrap_or_else(|| "Policy: Untitled".to_owned()));
}

fn heading(location: Option<&Location>) -> String {
    let Some(location) = location else {
        return "Shared by the sentences".to_owned();
    };
    let (file, line) = (location.source.name(), location.line_and_column().0);
    one_line(&format!("{file}:{line}: {}", location.text()))
}

fn joined(sections: Vec<Section>) -> Program {
    let mut whole = Program::default();
    for Section { program, .. } in sections {
        whole.facts.extend(program.facts);
        whole.rules.extend(program.rules);
    }
    whole
}

fn datalog(sections: Vec<Section>) -> String {
    let mut text = String::new();
    for Section { heading, program } in &sections {
        _ = writeln!(text, "// {heading}");
        program
            .facts
            .iter()
            .for_each(|it| _ = writeln!(text, "{it}"));
        program
            .rules
            .iter()
            .for_each(|it| _ = writeln!(text, "{it}"));
        text.push('\n');
    }
    _ = write!(
        text,
        "{}",
        acec_engine::syntax::directives(&joined(sections))
    );
    text
}

fn asp(sections: &[Section]) -> Result<String, Error> {
    let (mut printer, mut lines) = (acec_engine::asp::Printer::default(), Vec::new());
    for Section { heading, program } in sections {
        lines.push(format!("% {heading}"));
        lines.extend(program.facts.iter().map(|fact| printer.fact(fact)));
        let refusal = |cause| {
            let what = match cause {
                Unwritable::TestsText => "a test of text",
                Unwritable::UsesCalendar => "a calculation with the calendar",
            };
            Error::usage(format!(
                "{what} cannot be written for clingo, but as Datalog or JSON it can: {heading}"
            ))
        };
        if program
            .facts
            .iter()
            .flat_map(|it| it.values.iter())
            .any(acec_engine::asp::is_on_the_calendar)
        {
            return Err(refusal(Unwritable::UsesCalendar));
        }
        for rule in &program.rules {
            lines.push(printer.rule(rule).map_err(refusal)?);
        }
        lines.push(String::new());
    }
    lines.push(printer.footer());
    Ok(lines.join("\n"))
}
