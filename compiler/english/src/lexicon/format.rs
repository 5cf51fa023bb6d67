//! Reads APE's lexicon format.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span, Symbol};
use acec_stdlib::messages;
use pest::Parser;
use pest::iterators::Pair;

use super::{Entry, Gender, Kind, WordClass};

#[derive(pest_derive::Parser)]
#[grammar = "lexicon/format.pest"]
struct Format;

/// The entries of a lexicon file, or else a diagnostic for each malformed one.
pub(super) fn read(source: &Arc<Source>) -> Result<Vec<Entry>, Vec<Diagnostic>> {
    let facts = Format::parse(Rule::lexicon, source.text()).expect("any text matches `lexicon`");
    let (mut entries, mut diagnostics) = (Vec::new(), Vec::new());
    for fact in facts.filter(|pair| pair.as_rule() != Rule::EOI) {
        let (start, end) = (fact.as_span().start(), fact.as_span().end());
        match entry(fact) {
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
