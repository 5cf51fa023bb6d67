//! Syntax trees to one DRS, from left to right, resolving each anaphor as it comes.
//!
//! Scope follows the order of the words, so a quantifier opens a box and leaves it open. The verb
//! phrase or sentence that it stands in closes it.

mod anaphors;
mod ape_deviations;
mod boxes;
mod confusions;
mod exceptions;
mod facts;
mod finding;
mod fronted;
mod matching;
mod noun_phrases;
mod sentences;
mod things;
mod values;
mod variables;
mod verb_phrases;
mod widening;

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use acec_drs::{Atom, Condition, Drs, Place, Referent, Source, Symbol, with_stack};
use rustc_hash::FxHashMap;

use crate::lexicon::{Entry, Gender};
use crate::limits::Limit;
use crate::syntax::{Fronted, Parse};
use crate::token::SentenceTokens;
use boxes::Scope;
use confusions::Equation;
use facts::Facts;
use things::{ThingId, Things};

pub(crate) use confusions::{Confusion, Difference};
pub(crate) use finding::{Finding, FindingKind, Quirk, Unresolved};
pub(crate) use variables::Naming;

/// A text's DRS, and what was decided on the way to it.
#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub drs: Drs,
    pub variables: Vec<(Referent, Symbol)>,
    pub definites: Vec<Referent>,
    pub findings: Vec<Finding>,
    pub resolutions: Vec<Resolution>,
    pub narrowings: Vec<Narrowing>,
    /// In the order of their sentences.
    pub namings: Vec<Naming>,
    /// In the order of their sentences.
    pub confusions: Vec<Confusion>,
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

/// Translates the sentences that have a parse, and leaves out those that have none.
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
        clause: ClauseContext::default(),
        definite: None,
        inner_definites: Vec::new(),
        latest_namings: FxHashMap::default(),
        equation: None,
        addressee: None,
        addressed: None,
        follows_rejected_sentence: false,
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
            None => translator.follows_rejected_sentence = true,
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
    clause: ClauseContext<'t>,
    /// The head of the innermost definite phrase, and how many scopes were open at its start.
    definite: Option<(Referent, usize)>,
    /// What the definite phrases inside others have matched, and where they stand.
    inner_definites: Vec<(ThingId, Place)>,
    /// For each variable, the index of its latest naming.
    latest_namings: FxHashMap<Symbol, usize>,
    /// The value that the clause being read gives to a definite phrase.
    equation: Option<Box<Equation>>,
    addressee: Option<ThingId>,
    /// The token of the noun or name that a command addresses.
    addressed: Option<usize>,
    /// Whether an earlier sentence of the paragraph has no parse.
    follows_rejected_sentence: bool,
    is_over_limit: bool,
}

/// What the pronouns and the gap of the innermost clause stand for.
#[derive(Clone, Copy, Default)]
struct ClauseContext<'t> {
    /// The thing that a reflexive means.
    subject: Option<ThingId>,
    /// Whether `subject` is the head of a relative clause with another subject.
    is_subject_displaced: bool,
    /// The thing that a pronoun cannot mean unless it is reflexive.
    skipped: Option<ThingId>,
    fronted: Option<&'t Fronted>,
    /// The noun phrase of `fronted`, if it has been read before its gap.
    filler: Option<ThingId>,
    /// The thing that the relative pronoun means.
    head: Option<ThingId>,
}

impl ClauseContext<'_> {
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
        self.follows_rejected_sentence = false;
    }

    fn in_clause<T>(&mut self, clause: ClauseContext<'t>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.clause, clause);
        let result = with_stack(|| work(self));
        self.clause = outer;
        result
    }

    fn place(&self, token: usize) -> Place {
        self.sentence.place(token)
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

    /// Records a finding about some tokens of the sentence.
    fn report(&mut self, tokens: Range<usize>, kind: FindingKind) {
        let location = self.sentence.locate_tokens(self.source, tokens);
        self.result.findings.push(Finding { location, kind });
    }

    fn report_quirk(&mut self, tokens: Range<usize>, quirk: Quirk) {
        self.report(tokens, FindingKind::Quirk(quirk));
    }

    /// Records that the sentence has passed a limit, unless it has passed one before.
    fn exceed(&mut self, limit: Limit) {
        if !mem::replace(&mut self.is_over_limit, true) {
            self.result.findings.push(Finding {
                location: self.sentence.locate(self.source, self.sentence.span),
                kind: FindingKind::Limit(limit),
            });
        }
    }
}
