//! Reads APE's lexicon format.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span, Symbol};
use acec_stdlib::messages;
use pest::Parser;
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use super::{Entry, Gender, Kind, WordClass};

/// Adding an entry, and reading a word, go through all the entries that the word has.
const MAX_ENTRIES_PER_WORD: usize = 500;

#[derive(pest_derive::Parser)]
#[grammar = "lexicon/format.pest"]
struct Format;

/// The entries of a lexicon file, or else a diagnostic for each malformed one.
pub(super) fn read(source: &Arc<Source>) -> Result<Vec<Entry>, Vec<Diagnostic>> {
    let facts = Format::parse(Rule::lexicon, source.text()).expect("any text matches `lexicon`");
    let (mut entries, mut diagnostics) = (Vec::new(), Vec::new());
    let mut tally = Tally::default();
    for fact in facts.filter(|pair| matches!(pair.as_rule(), Rule::fact | Rule::malformed)) {
        let (start, mut end) = (fact.as_span().start(), fact.as_span().end());
        if fact.as_rule() == Rule::malformed {
            end = fact.as_str().find('\n').map_or(end, |at| start + at);
        }
        match entry(fact).and_then(|entry| tally.count(entry)) {
            Ok(entry) => entries.push(entry),
            Err(fault) => {
                let location = Location {
                    source: Arc::clone(source),
                    span: Span { start, end },
                    sentence: None,
                };
                diagnostics.push((*fault).at(location));
            }
        }
    }
    if diagnostics.is_empty() {
        Ok(entries)
    } else {
        Err(diagnostics)
    }
}

/// How many entries each form and each symbol has so far.
#[derive(Default)]
struct Tally([FxHashMap<Symbol, usize>; 2]);

impl Tally {
    /// Fails for the first entry past the limit.
    fn count(&mut self, entry: Entry) -> Result<Entry, Box<Diagnostic>> {
        let mut crowded = None;
        for (counts, word) in self.0.iter_mut().zip([&entry.form, &entry.lemma]) {
            let count = counts.entry(Arc::clone(word)).or_default();
            *count += 1;
            if *count == MAX_ENTRIES_PER_WORD + 1 {
                crowded = Some(format!(
                    "`{word}` has more than {MAX_ENTRIES_PER_WORD} entries"
                ));
            }
        }
        match crowded {
            Some(message) => Err(Box::new(Diagnostic::new(messages::LIMIT, message))),
            None => Ok(entry),
        }
    }
}

fn entry(fact: Pair<Rule>) -> Result<Entry, Box<Diagnostic>> {
    let fault = |message: String, help: &str| {
        Box::new(Diagnostic::new(messages::LEXICON_ENTRY, message).help(help))
    };
    let atoms: Vec<Symbol> = fact.into_inner().map(atom).collect();
    let Some((functor, arguments)) = atoms.split_first() else {
        return Err(fault(
            "this is not a lexicon entry".into(),
            "write it like `noun_sg(clerk, clerk, human).`, with single quotes around a word \
             that has a capital or a hyphen",
        ));
    };
    let Some(&kind) = Kind::ALL.iter().find(|kind| kind.functor() == &**functor) else {
        let known: Vec<_> = Kind::ALL.iter().map(|kind| kind.functor()).collect();
        return Err(fault(
            format!("`{functor}` is not a kind of lexicon entry"),
            &format!("the kinds are {}", known.join(", ")),
        ));
    };
    let class = kind.class();
    let (arity, shape) = if class.has_gender() {
        (3, "word, symbol, gender")
    } else if class.has_preposition() {
        (3, "word, symbol, preposition")
    } else {
        (2, "word, symbol")
    };
    let usage = || format!("write `{functor}({shape}).`");
    if arguments.len() != arity {
        return Err(fault(
            format!("`{functor}` takes {arity} arguments"),
            &usage(),
        ));
    }
    if arguments[..2].iter().any(|argument| argument.is_empty()) {
        return Err(fault("a word or its symbol is empty".into(), &usage()));
    }
    if arguments[0].contains(char::is_whitespace) && class != WordClass::Name {
        return Err(fault(
            format!(
                "`{}` has a space in it, so no text can use it",
                arguments[0]
            ),
            "join the parts with hyphens",
        ));
    }
    let entry = Entry::new(kind, Arc::clone(&arguments[0]), Arc::clone(&arguments[1]));
    match arguments.get(2) {
        Some(name) if class.has_gender() => Gender::ALL
            .into_iter()
            .find(|gender| gender.name() == &**name)
            .map(|gender| entry.with_gender(gender))
            .ok_or_else(|| {
                fault(
                    format!("`{name}` is not a gender"),
                    "the genders are neutr, masc, fem, human and undef",
                )
            }),
        Some(preposition) if !preposition.is_empty() => {
            Ok(entry.with_preposition(Arc::clone(preposition)))
        }
        _ => Ok(entry),
    }
}

fn atom(pair: Pair<Rule>) -> Symbol {
    let text = pair.as_str();
    if pair.as_rule() == Rule::bare {
        return text.into();
    }
    let mut characters = text[1..text.len() - 1].chars();
    let mut unquoted = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' | '\'' => unquoted.extend(characters.next()),
            _ => unquoted.push(character),
        }
    }
    unquoted.into()
}
