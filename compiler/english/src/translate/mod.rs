//! Syntax trees to one DRS, from left to right, resolving each anaphor as it comes.
//!
//! Scope follows the order of the words, so a quantifier opens a box and leaves it open. The verb
//! phrase or sentence that it stands in closes it.

mod anaphors;
mod boxes;
mod exceptions;
mod facts;
mod fronted;
mod matching;
mod noun_phrases;
mod sentences;
mod slips;
mod things;
mod values;
mod verb_phrases;

use std::mem;
use std::sync::Arc;

use acec_drs::{
    Atom, Condition, Diagnostic, Drs, Location, Place, Referent, Source, Symbol, with_stack,
};
use acec_stdlib::messages::{self, Message};

use crate::lexicon::{Entry, Gender};
use crate::syntax::{Fronted, Parse};
use crate::token::SentenceTokens;
use boxes::Scope;
use facts::Facts;
use things::{ThingId, Things};

/// A text's DRS, and what was decided on the way to it.
#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub drs: Drs,
    pub variables: Vec<(Referent, Symbol)>,
    pub definites: Vec<Referent>,
    pub diagnostics: Vec<Diagnostic>,
    pub resolutions: Vec<Resolution>,
    pub narrowings: Vec<Narrowing>,
    pub steps: u64,
}

/// What a pronoun or a definite phrase was taken to mean.
#[derive(Clone, Debug)]
pub(crate) struct Resolution {
    pub anaphor: Place,
    /// None if a definite phrase is new.
    pub antecedent: Option<Antecedent>,
    /// The next older thing that a pronoun also fits.
    pub rival: Option<Antecedent>,
}

#[derive(Clone, Debug)]
pub(crate) struct Antecedent {
    pub place: Place,
    /// Its gender before the anaphor narrowed it.
    pub gender: Gender,
}

/// A word of open gender that "who", "which" or a pronoun has given one.
#[derive(Clone, Debug)]
pub(crate) struct Narrowing {
    /// The place of the pronoun.
    pub place: Place,
    pub entry: Entry,
    pub gender: Gender,
}

/// Translates the sentences that have a parse. The others are left out.
pub(crate) fn translate<'t>(
    source: &'t Arc<Source>,
    strict: bool,
    sentences: impl IntoIterator<Item = (&'t SentenceTokens, Option<&'t Parse>)>,
) -> Translation {
    let mut sentences = sentences.into_iter().peekable();
    let Some(&(sentence, _)) = sentences.peek() else {
        return Translation::default();
    };
    let mut translator = Translator {
        source,
        strict,
        sentence,
        result: Translation::default(),
        facts: Facts::default(),
        referents: Vec::new(),
        things: Things::default(),
        scopes: Vec::new(),
        clause: Clause::default(),
        definite: None,
        inner_definites: Vec::new(),
        addressee: None,
        addressed: None,
        has_hole: false,
        is_over_limit: false,
    };
    for (sentence, parse) in sentences {
        if sentence.starts_paragraph {
            translator.end_paragraph();
        }
        translator.sentence = sentence;
        translator.is_over_limit = false;
        match parse {
            Some(parse) => translator.utterance(&parse.utterance),
            None => translator.has_hole = true,
        }
    }
    translator.end_paragraph();
    translator.result
}

struct Translator<'t> {
    source: &'t Arc<Source>,
    strict: bool,
    sentence: &'t SentenceTokens,
    result: Translation,
    /// The conditions and referents of all open boxes, the innermost box's last.
    facts: Facts,
    referents: Vec<Referent>,
    things: Things,
    scopes: Vec<Scope<'t>>,
    clause: Clause<'t>,
    /// The head of the innermost definite phrase, and how many scopes were open at its start.
    definite: Option<(Referent, usize)>,
    /// What the definite phrases inside others have matched, and where they stand.
    inner_definites: Vec<(ThingId, Place)>,
    addressee: Option<ThingId>,
    /// The token of the noun or name that a command addresses.
    addressed: Option<usize>,
    /// Whether an earlier sentence of the paragraph has no parse.
    has_hole: bool,
    is_over_limit: bool,
}

/// The innermost clause.
#[derive(Clone, Copy, Default)]
struct Clause<'t> {
    /// What a reflexive means.
    subject: Option<ThingId>,
    /// Whether `subject` is the head of a relative clause with another subject.
    is_subject_displaced: bool,
    /// What no other pronoun means.
    skipped: Option<ThingId>,
    fronted: Option<&'t Fronted>,
    /// The noun phrase of `fronted`, if it has been read before its gap.
    filler: Option<ThingId>,
    /// What the relative pronoun means.
    head: Option<ThingId>,
}

impl Clause<'_> {
    fn with_subject(self, subject: ThingId) -> Self {
        Self {
            subject: Some(subject),
            skipped: Some(subject),
            ..self
        }
    }
}

impl<'t> Translator<'t> {
    fn end_paragraph(&mut self) {
        let drs = &mut self.result.drs;
        drs.conditions
            .append(&mut mem::take(&mut self.facts).into_conditions());
        drs.referents.append(&mut self.referents);
        self.things.forget_all();
        self.has_hole = false;
    }

    fn in_clause<T>(&mut self, clause: Clause<'t>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.clause, clause);
        let result = with_stack(|| work(self));
        self.clause = outer;
        result
    }

    fn place(&self, token: usize) -> Place {
        Place {
            sentence: self.sentence.number,
            token: Some(token as u32 + 1),
        }
    }

    fn new_referent(&mut self) -> Referent {
        let referent = self.things.new_referent();
        self.referents.push(referent);
        referent
    }

    /// Adds a condition that comes from a token, or from none.
    fn add(&mut self, atom: Atom, token: impl Into<Option<usize>>) {
        let place = Place {
            sentence: self.sentence.number,
            token: token.into().map(|token| token as u32 + 1),
        };
        self.facts.push(Condition::Atom(atom, place));
    }

    fn locate(&self, tokens: std::ops::Range<usize>) -> Location {
        self.sentence.locate_tokens(self.source, tokens)
    }

    /// A diagnostic about some tokens, whose message is given their text.
    fn about(
        &self,
        entry: &'static Message,
        tokens: std::ops::Range<usize>,
        message: impl FnOnce(&str) -> String,
    ) -> Diagnostic {
        let location = self.locate(tokens);
        Diagnostic::new(entry, message(location.text())).at(location)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.result.diagnostics.push(diagnostic);
    }

    /// Warns where ACE 6.7 has a reading that no author would expect.
    fn warn_of_quirk(&mut self, tokens: std::ops::Range<usize>, reading: &str, help: &str) {
        let message = |words: &str| format!("ACE reads `{words}` in a surprising way: {reading}");
        self.report(self.about(messages::QUIRK, tokens, message).help(help));
    }

    /// Reports a limit, once for a sentence.
    fn exceed(&mut self, cause: crate::grammar::Cause) {
        if !mem::replace(&mut self.is_over_limit, true) {
            let location = self.sentence.locate(self.source, self.sentence.span);
            self.report(crate::rejection::limit(cause, location));
        }
    }
}
