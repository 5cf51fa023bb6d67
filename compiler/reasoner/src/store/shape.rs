//! Splitting a block into what a store always loads, and rows that it looks up on demand.
//!
//! A plain fact is a row of its *shape*: the statement with a cell in place of each value. So
//! "Ann is a clerk." in a text and a row under "{{name}} is a clerk." are stored alike.

use std::sync::Arc;

use acec_drs::{Atom, Cell, CellKind, Condition, Discourse, Drs, Place, Source, Span, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::blocks::rows::is_plain;
use crate::data::{Datum, cells_in};
use crate::reading::Text;
use crate::reading::statements::{
    anonymous, change_atoms, change_terms, keep, sentences, visit_atoms,
};

pub(super) struct Shape {
    /// Equal for statements that differ only in their values and their order of words.
    pub key: String,
    /// The statement with the cells `{{1}}`, `{{2}}` and so on.
    pub drs: Drs,
    /// What stood in the place of each cell: a value, or a template's cell.
    pub fillers: Vec<Term>,
}

impl Shape {
    /// `None` for a statement that is no plain fact and has no cell.
    pub fn of(statement: &Drs) -> Option<Self> {
        let is_plain = is_plain(statement);
        let mut drs = statement.clone();
        if is_plain {
            drs.conditions.sort_by_cached_key(order);
        }
        let mut fillers = Vec::new();
        change_atoms(&mut drs.conditions, &mut |atom, _| {
            change_terms(atom, &mut |term| {
                if matches!(term, Term::Cell(_)) || (is_plain && Datum::of_term(term).is_some()) {
                    let cell = Term::Cell(cell(fillers.len()));
                    fillers.push(std::mem::replace(term, cell));
                }
            });
        });
        if fillers.is_empty() {
            return None;
        }
        let mut bare = Drs {
            referents: Vec::new(),
            conditions: drs.conditions.clone(),
        };
        change_atoms(&mut bare.conditions, &mut |_, place| {
            *place = Place::default()
        });
        Some(Self {
            key: bare.to_string(),
            drs,
            fillers,
        })
    }
}

/// A value of a text, in the spelling of stores.
pub(super) fn spell(filler: &Term) -> String {
    Datum::of_term(filler).unwrap_or(Datum::Empty).to_string()
}

/// The cell at a position of a shape, counted from 0.
pub(super) fn cell(position: usize) -> Cell {
    Cell {
        pattern: format!("{{{{{}}}}}", position + 1).into(),
        kind: CellKind::Value,
    }
}

pub(super) fn cells_of(template: &Text) -> Vec<Cell> {
    (0..cells_in(&template.discourse.drs, "").len())
        .map(cell)
        .collect()
}

/// Sorts atoms by their words alone.
fn order(condition: &Condition) -> String {
    let Condition::Atom(atom, _) = condition else {
        return String::new();
    };
    let mut atom = anonymous(atom);
    change_terms(&mut atom, &mut |term| {
        if term.as_referent().is_none() {
            *term = Term::Today;
        }
    });
    Drs {
        referents: Vec::new(),
        conditions: vec![Condition::Atom(atom, Place::default())],
    }
    .to_string()
}

/// Some statements of a text, with only the sentences and entries that they need. Lines and
/// columns stay as they were.
pub(super) fn excerpt(text: &Text, entries: &EntryIndex, statements: Vec<Drs>) -> Text {
    let original = &*text.discourse;
    let mut kept = keep(&shallow(original), statements);
    let numbers = sentences(&kept.drs);
    let own_end = original.source.own_text().len();
    let mut used = numbers.iter().filter_map(|&it| original.sentence(it));
    if used.any(|it| it.span.end > own_end) {
        // The rows of an attached file are cited through the whole source.
        kept = keep(original, vec![kept.drs]);
    } else if !original.sentences.is_empty() {
        let (mut source, mut line) = (String::new(), None);
        let mut first_line = original.source.first_line();
        for sentence in numbers
            .iter()
            .filter_map(|&number| original.sentence(number))
        {
            let (starts_on, column) = original.source.line_and_column(sentence.span.start);
            let current = *line.get_or_insert_with(|| {
                first_line = starts_on;
                starts_on
            });
            source.extend(std::iter::repeat_n('\n', starts_on - current));
            let label = sentence.clause.as_deref().filter(|_| original.is_policy);
            source.extend(
                label.map(|it| format!("{it}{} ", if it.ends_with(')') { "" } else { "." })),
            );
            let written = source.chars().rev().take_while(|&c| c != '\n').count();
            source.extend(std::iter::repeat_n(
                ' ',
                (column - 1).saturating_sub(written),
            ));
            let start = source.len();
            let moved = |span: &Span| {
                let inside = |offset: usize| {
                    start + offset.clamp(sentence.span.start, sentence.span.end)
                        - sentence.span.start
                };
                Span {
                    start: inside(span.start),
                    end: inside(span.end),
                }
            };
            let words = sentence.span.of(original.source.text());
            source.push_str(words);
            line = Some(starts_on + words.matches('\n').count());
            let (span, tokens) = (
                moved(&sentence.span),
                sentence.tokens.iter().map(moved).collect(),
            );
            kept.sentences.push(acec_drs::Sentence {
                span,
                tokens,
                ..sentence.clone()
            });
        }
        kept.source = Source::excerpt(original.source.name(), source, first_line);
        change_atoms(&mut kept.drs.conditions, &mut |_, place| {
            place.sentence = numbers.partition_point(|&number| number < place.sentence) as u32 + 1;
        });
    } else {
        kept.source = Source::new(original.source.name(), "");
    }
    Text {
        entries: entries.used_by(&kept.drs).into(),
        discourse: Arc::new(kept),
        passage: text.passage,
    }
}

fn shallow(discourse: &Discourse) -> Discourse {
    Discourse {
        variables: discourse.variables.clone(),
        definites: discourse.definites.clone(),
        is_policy: discourse.is_policy,
        ..Discourse::bare(Arc::clone(&discourse.source), Drs::default())
    }
}

/// A text's entries, by lemma.
pub(super) struct EntryIndex<'a>(FxHashMap<&'a str, Vec<&'a acec_english::Entry>>);

impl<'a> EntryIndex<'a> {
    pub fn new(text: &'a Text) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for entry in &*text.entries {
            index.entry(&*entry.lemma).or_default().push(entry);
        }
        Self(index)
    }

    fn used_by(&self, drs: &Drs) -> Vec<acec_english::Entry> {
        let mut words: Vec<&str> = Vec::new();
        visit_atoms(drs, |atom, _| {
            match atom {
                Atom::Object(object) => {
                    words.extend([&*object.noun].into_iter().chain(object.unit.as_deref()))
                }
                Atom::Property(property) => words.push(&property.adjective),
                Atom::Predicate { verb: word, .. }
                | Atom::Adverb { adverb: word, .. }
                | Atom::Preposition {
                    preposition: word, ..
                } => words.push(word),
                Atom::Of { .. }
                | Atom::HasPart { .. }
                | Atom::Query { .. }
                | Atom::Formula { .. } => {}
            }
            for term in atom.terms() {
                term.visit(&mut |term| {
                    if let Term::Named(word) | Term::Number(_, Some(word)) = term {
                        words.push(word);
                    }
                });
            }
        });
        let mut seen = FxHashSet::default();
        words.retain(|word| seen.insert(*word));
        words
            .iter()
            .filter_map(|word| self.0.get(word))
            .flatten()
            .map(|&entry| entry.clone())
            .collect()
    }
}
