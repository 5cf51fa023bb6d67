//! A text that has been read, in the form that stores and compiled programs keep.
//!
//! It holds the DRS itself, so that loading it parses no English and no later vocabulary can
//! change what it means.

use std::sync::Arc;

use acec_drs::{Discourse, Sentence, Source, Span, Symbol};
use acec_english::Lexicon;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::reading::Text;
use crate::reading::statements::declared;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedText {
    file: String,
    first_line: usize,
    text: String,
    /// In APE's notation.
    drs: String,
    /// The entries that it relied on, in APE's format.
    lexicon: String,
    sentences: Vec<SavedSentence>,
    /// A referent is given by its place among those that the DRS declares.
    variables: Vec<(usize, Symbol)>,
    definites: Vec<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_policy: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    passage: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedSentence {
    span: (usize, usize),
    tokens: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clause: Option<Symbol>,
    #[serde(default, skip_serializing_if = "acec_drs::Ranking::is_empty")]
    ranking: acec_drs::Ranking,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    allowed: Vec<Symbol>,
}

impl SavedText {
    pub fn of(text: &Text) -> Self {
        let discourse = &*text.discourse;
        let places: FxHashMap<_, _> = declared(&discourse.drs).into_iter().zip(0..).collect();
        let pair = |span: &Span| (span.start, span.end);
        let sentences = discourse.sentences.iter().map(|sentence| SavedSentence {
            span: pair(&sentence.span),
            tokens: sentence.tokens.iter().map(pair).collect(),
            clause: sentence.clause.clone(),
            ranking: sentence.ranking.clone(),
            allowed: sentence.allowed.clone(),
        });
        let variables = discourse.variables.iter();
        let variables =
            variables.filter_map(|(referent, name)| Some((*places.get(referent)?, name.clone())));
        Self {
            file: discourse.source.name().to_owned(),
            first_line: discourse.source.first_line(),
            text: discourse.source.text().to_owned(),
            drs: discourse.drs.to_string(),
            lexicon: lexicon_text(&by_form(text.entries.to_vec())),
            sentences: sentences.collect(),
            is_policy: discourse.is_policy,
            passage: text.passage,
            variables: variables.collect(),
            definites: discourse
                .definites
                .iter()
                .filter_map(|referent| places.get(referent).copied())
                .collect(),
        }
    }

    /// `None` if it is damaged.
    pub fn restore(self) -> Option<Text> {
        self.first_line.checked_add(self.text.len())?;
        let drs = acec_drs::read_drs(&Source::new(&self.file, self.drs)).ok()?;
        acec_drs::check_well_formed(&drs).ok()?;
        let referents = declared(&drs);
        let span = |(start, end)| self.text.get(start..end).map(|_| Span { start, end });
        let sentences = self.sentences.into_iter().map(|saved| {
            Some(Sentence {
                span: span(saved.span)?,
                tokens: saved.tokens.into_iter().map(span).collect::<Option<_>>()?,
                clause: saved.clause,
                ranking: saved.ranking,
                allowed: saved.allowed,
            })
        });
        let variables = self
            .variables
            .into_iter()
            .map(|(at, name)| Some((*referents.get(at)?, name)));
        let discourse = Discourse {
            sentences: sentences.collect::<Option<_>>()?,
            variables: variables.collect::<Option<_>>()?,
            definites: self
                .definites
                .iter()
                .map(|&at| referents.get(at).copied())
                .collect::<Option<_>>()?,
            is_policy: self.is_policy,
            ..Discourse::bare(Source::excerpt(self.file, self.text, self.first_line), drs)
        };
        Some(Text {
            discourse: Arc::new(discourse),
            entries: read_entries(self.lexicon)?.into(),
            passage: self.passage,
        })
    }
}

pub(crate) fn lexicon_text<'a>(
    entries: impl IntoIterator<Item = &'a acec_english::Entry>,
) -> String {
    entries
        .into_iter()
        .map(|entry| format!("{entry}\n"))
        .collect()
}

/// The entries of a lexicon, by form. Those of one form keep their order, which ranks them.
pub(crate) fn ordered_entries(lexicon: &Lexicon) -> Vec<acec_english::Entry> {
    by_form(lexicon.entries().cloned().collect())
}

fn by_form(mut entries: Vec<acec_english::Entry>) -> Vec<acec_english::Entry> {
    entries.sort_by(|a, b| a.form.cmp(&b.form));
    entries
}

pub(crate) fn read_entries(text: String) -> Option<Vec<acec_english::Entry>> {
    let mut lexicon = Lexicon::default();
    let problems = lexicon.load(&Source::new("", text));
    (!problems.iter().any(acec_drs::Diagnostic::is_error)).then(|| ordered_entries(&lexicon))
}
