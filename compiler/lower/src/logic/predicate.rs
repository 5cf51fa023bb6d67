//! What tells one relation from another.

use std::sync::Arc;

use acec_drs::{Degree, Modal, QueryWord, Target};
use acec_engine::{Comparison, Symbol};

use super::{Arg, Atom, Internal, Shape, WITHIN};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Predicate {
    pub word: Word,
    pub modals: Vec<Modal>,
    /// Sorted.
    pub modifiers: Vec<Modifier>,
    pub standing: Standing,
    /// Said inside a that-clause, which is then the last argument.
    pub in_clause: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Noun(Symbol),
    /// The owned thing, then its owner. `None` is "something of".
    NounOf(Option<Symbol>),
    Adjective {
        lemma: Symbol,
        degree: Degree,
        places: usize,
        target: Option<Target>,
    },
    Verb {
        lemma: Symbol,
        places: usize,
    },
    /// A comparison that is only spoken of, under a modal or in a that-clause.
    Comparison(Comparison),
    /// A rule or negation that matches only its equal.
    Opaque(Arc<Shape>),
    Internal(Internal),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Modifier {
    Preposition(Symbol),
    Adverb(Symbol, Degree),
    /// "Where", "when" or "how". Each modifier of that kind takes its place in turn.
    Asked(QueryWord),
}

impl Modifier {
    pub fn has_object(&self) -> bool {
        !matches!(self, Self::Adverb(..))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    Claimed,
    /// The noun or adjective of a thing that a modal introduces.
    Mentioned,
    /// Claimed by something other than a default.
    Firm,
}

impl Word {
    pub fn places(&self) -> usize {
        match self {
            Self::Noun(_) => 1,
            Self::NounOf(_) | Self::Comparison(_) => 2,
            Self::Adjective { places, .. } | Self::Verb { places, .. } => *places,
            Self::Opaque(shape) => shape.parameters.len(),
            Self::Internal(_) => 0,
        }
    }

    /// This word, and those that it entails: a father of someone is a father.
    pub(crate) fn entailed(&self) -> Vec<Word> {
        match self {
            Self::NounOf(Some(noun)) => {
                vec![self.clone(), Self::Noun(noun.clone()), Self::NounOf(None)]
            }
            _ => vec![self.clone()],
        }
    }

    pub fn noun(&self) -> Option<&Symbol> {
        match self {
            Self::Noun(noun) | Self::NounOf(Some(noun)) => Some(noun),
            _ => None,
        }
    }
}

impl Predicate {
    pub fn plain(word: Word) -> Self {
        Self {
            word,
            modals: Vec::new(),
            modifiers: Vec::new(),
            standing: Standing::Claimed,
            in_clause: false,
        }
    }

    pub(crate) fn with_standing(&self, standing: Standing) -> Self {
        Self {
            standing,
            ..self.clone()
        }
    }

    /// The claim that a mention stands for. Any other predicate is left as it is.
    pub fn unmentioned(&self) -> Self {
        match self.standing {
            Standing::Mentioned => Self {
                modals: Vec::new(),
                ..self.with_standing(Standing::Claimed)
            },
            Standing::Claimed | Standing::Firm => self.clone(),
        }
    }

    /// Whether it holds on some days only, and so does not entail the word with no dates.
    pub fn is_dated(&self) -> bool {
        let dates =
            |it: &Modifier| matches!(it, Modifier::Preposition(it) if acec_stdlib::time::dates(it));
        self.modifiers.iter().any(dates)
    }

    pub fn is_internal(&self) -> bool {
        matches!(self.word, Word::Internal(_))
    }

    pub(crate) fn describes(&self) -> bool {
        matches!(
            self.word,
            Word::Noun(_) | Word::NounOf(_) | Word::Adjective { .. }
        )
    }

    /// The number of arguments of a word's relation.
    pub fn arity(&self) -> usize {
        let objects = self.modifiers.iter().filter(|it| it.has_object()).count();
        self.word.places() + objects + usize::from(self.in_clause)
    }
}

/// How many ways there may be to pair repeated prepositions.
const MAX_ARRANGEMENTS: usize = 720;

impl Atom {
    /// Each modifier with its object.
    pub fn modifiers(&self) -> Vec<(&Modifier, Option<&Arg>)> {
        let mut objects = self.args[self.predicate.word.places()..].iter();
        (self.predicate.modifiers.iter())
            .map(|it| (it, it.has_object().then(|| objects.next()).flatten()))
            .collect()
    }

    /// The position of the object of "within" among the arguments.
    pub(crate) fn limit_position(&self) -> Option<usize> {
        let mut prepositions = self.predicate.modifiers.iter().filter(|it| it.has_object());
        let at =
            prepositions.position(|it| matches!(it, Modifier::Preposition(it) if &**it == WITHIN));
        Some(self.predicate.word.places() + at?)
    }

    pub fn clause(&self) -> Option<&Arg> {
        self.args.last().filter(|_| self.predicate.in_clause)
    }

    /// The same atom with other modifiers, in any order.
    pub fn with_modifiers(&self, mut modifiers: Vec<(Modifier, Option<Arg>)>) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        modifiers.retain(|it| seen.insert(it.clone()));
        modifiers.sort_by(|a, b| a.0.cmp(&b.0));
        let mut args = self.args[..self.predicate.word.places()].to_vec();
        args.extend(modifiers.iter().filter_map(|it| it.1.clone()));
        args.extend(self.clause().cloned());
        let predicate = Predicate {
            modifiers: modifiers.into_iter().map(|it| it.0).collect(),
            ..(*self.predicate).clone()
        };
        Self {
            is_attribute: self.is_attribute,
            ..Self::new(predicate, args)
        }
    }

    /// The arguments with which this atom entails `weaker`: one list per way of dropping modifiers.
    /// `None` if there are too many.
    pub fn weakened_to(&self, weaker: &Predicate) -> Option<Vec<Vec<Arg>>> {
        let own = &*self.predicate;
        if (&own.modals, own.standing, own.in_clause)
            != (&weaker.modals, weaker.standing, weaker.in_clause)
            || !own.word.entailed().contains(&weaker.word)
            || own.is_dated() && !weaker.is_dated()
        {
            return Some(Vec::new());
        }
        let modifiers = self.modifiers();
        let mut choices: Vec<Vec<usize>> = vec![Vec::new()];
        for wanted in &weaker.modifiers {
            let mut longer = Vec::new();
            for chosen in &choices {
                let fits = |at: &usize| modifiers[*at].0 == wanted && !chosen.contains(at);
                let ways = if wanted.has_object() { usize::MAX } else { 1 };
                let fitting = (0..modifiers.len()).filter(fits).take(ways);
                longer.extend(fitting.map(|at| [chosen.as_slice(), &[at]].concat()));
            }
            choices = Some(longer).filter(|it| it.len() <= MAX_ARRANGEMENTS)?;
        }
        let arrange = |chosen: Vec<usize>| {
            let objects = chosen.into_iter().filter_map(|at| modifiers[at].1);
            let own_args = self.args[..weaker.word.places()].iter();
            own_args
                .chain(objects)
                .chain(self.clause())
                .cloned()
                .collect()
        };
        Some(choices.into_iter().map(arrange).collect())
    }
}
