//! What sentences state, conclude or deny, grouped by wording.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::{Symbol, Value};
use acec_lower::Site;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Standing, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    Affirmed,
    /// "Does not", "cannot" and "may not".
    Denied,
    /// "Must not" and "should not".
    Forbidden(Modal),
}

impl Sense {
    pub fn of_negation(modals: &[Modal]) -> Self {
        modals
            .first()
            .map_or(Self::Denied, |it| Self::Forbidden(*it))
    }

    /// The part that tests an atom in this sense.
    pub fn test(self, atom: Atom) -> Part {
        let part = Form::Atom(atom).at(Default::default());
        match self {
            Self::Affirmed => part,
            Self::Denied => Form::not(part.into()).at(Default::default()),
            Self::Forbidden(modal) => Form::Not(vec![modal], part.into()).at(Default::default()),
        }
    }
}

/// A word with its modal, which is what two sentences must share to meet.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expression(pub Word, pub Option<Modal>);

impl Expression {
    pub fn of(predicate: &Predicate, sense: Sense) -> Self {
        let modal = match sense {
            Sense::Forbidden(modal) => Some(modal),
            Sense::Affirmed | Sense::Denied => predicate.modals.first().copied(),
        };
        Self(predicate.word.clone(), modal)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Fact,
    Row,
    /// A row that stays in a store, so that the model may lack it.
    StoredRow,
    Rule,
    Default,
}

impl Source {
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Default)
    }
}

/// The claims of one block that have one predicate and sense.
pub struct Claims {
    pub predicate: Arc<Predicate>,
    pub sense: Sense,
    /// Whether they are about a thing with no name.
    pub has_unnamed: bool,
    /// The first few. If there are more, the last has no constants, and stands for the rest.
    pub examples: Vec<Claim>,
}

pub struct Claim {
    pub site: Site,
    pub source: Source,
    pub fillers: Vec<Filler>,
}

/// What is known of one argument of a claim.
#[derive(Clone, Default)]
pub struct Filler {
    pub constant: Option<Value>,
    /// The constant, or the value of a cell in an early row.
    pub sample: Option<Value>,
    /// The nouns and adjectives that the block says of it.
    pub descriptions: Vec<Word>,
    pub is_unnamed: bool,
}

impl Filler {
    pub fn nouns(&self) -> impl Iterator<Item = &Symbol> {
        self.descriptions.iter().filter_map(Word::noun)
    }

    pub fn admits(&self, value: Option<&Value>) -> bool {
        self.constant
            .as_ref()
            .zip(value)
            .is_none_or(|(own, other)| own == other)
    }
}

impl Claims {
    pub fn expression(&self) -> Expression {
        Expression::of(&self.predicate, self.sense)
    }

    /// The examples whose constants fit these arguments.
    pub fn fitting<'a>(&'a self, args: &[Arg]) -> impl Iterator<Item = &'a Claim> {
        self.examples.iter().filter(move |claim| {
            let mut pairs = claim.fillers.iter().zip(args);
            pairs.all(|(filler, arg)| filler.admits(arg.as_value()))
        })
    }
}

/// The lemma of a predicate that the author's own words claim outright.
pub fn lemma(predicate: &Predicate) -> Option<&Symbol> {
    if predicate.standing != Standing::Claimed || predicate.in_clause {
        return None;
    }
    match &predicate.word {
        Word::Noun(lemma) | Word::Adjective { lemma, .. } | Word::Verb { lemma, .. } => Some(lemma),
        Word::NounOf(noun) => noun.as_ref(),
        Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => None,
    }
}

pub fn is_permission(predicate: &Predicate) -> bool {
    matches!(predicate.modals[..], [Modal::Can | Modal::May])
}

/// "Cannot", "may not", "must not" or "should not".
pub fn prohibits(predicate: &Predicate, sense: Sense) -> bool {
    match sense {
        Sense::Affirmed => false,
        Sense::Denied => is_permission(predicate) || predicate.modals == [Modal::Should],
        Sense::Forbidden(_) => predicate.modals.is_empty(),
    }
}

/// Whether an atom of a negated phrase is what it denies, and does not only describe a thing in it.
pub fn is_denied_in(atom: &Atom, phrase: &Phrase) -> bool {
    let is_verb = |it: &Atom| matches!(it.predicate.word, Word::Verb { .. });
    let describes_local = match &atom.args[..] {
        [Arg::Var(var)] => phrase.locals.contains(var),
        _ => false,
    };
    is_verb(atom) || !describes_local && !phrase.atoms().any(is_verb)
}
