//! The Datalog name of each predicate.

use std::sync::Arc;

use acec_drs::{Degree, Keyword, Target};
use acec_engine::{Comparison, Symbol};
use rustc_hash::FxHashMap;

use crate::logic::{Internal, Modifier, Phrase, Predicate, Standing, Word};
use crate::unit::Survey;

/// A predicate keeps its name for as long as the table lasts. A question adds a layer of its own.
#[derive(Clone, Debug, Default)]
pub struct Names {
    below: Option<Arc<Names>>,
    names: FxHashMap<Arc<Predicate>, Symbol>,
    predicates: FxHashMap<Symbol, Arc<Predicate>>,
    /// The last number given to each wish, so that many equal wishes cost no search.
    numbers: FxHashMap<String, usize>,
}

impl Names {
    pub(crate) fn over(below: Arc<Names>) -> Self {
        Self {
            below: Some(below),
            ..Self::default()
        }
    }

    pub fn find(&self, predicate: &Predicate) -> Option<&Symbol> {
        (self.names.get(predicate)).or_else(|| self.below.as_ref()?.find(predicate))
    }

    pub fn predicate(&self, name: &str) -> Option<&Arc<Predicate>> {
        (self.predicates.get(name)).or_else(|| self.below.as_ref()?.predicate(name))
    }

    /// The plainest name that is free. A word shares its name with a Datalog relation of its arity.
    pub fn name(&mut self, predicate: &Arc<Predicate>, survey: &Survey) -> Symbol {
        if let Some(name) = self.find(predicate) {
            return name.clone();
        }
        let is_free = |names: &Self, name: &str| {
            let shares = |arity: &usize| !predicate.is_internal() && *arity == predicate.arity();
            names.predicate(name).is_none() && survey.foreign.get(name).is_none_or(shares)
        };
        let wish = wish(predicate);
        let mut name = wish.clone();
        if let Some(class) = class(&predicate.word).filter(|_| !is_free(self, &name)) {
            name = format!("{wish}_{class}");
        }
        while !is_free(self, &name) {
            let number = self.numbers.entry(wish.clone()).or_insert(1);
            *number += 1;
            name = format!("{wish}_{number}");
        }
        let name = Symbol::from(name);
        self.names.insert(predicate.clone(), name.clone());
        self.predicates.insert(name.clone(), predicate.clone());
        name
    }
}

fn class(word: &Word) -> Option<&'static str> {
    match word {
        Word::Noun(_) | Word::NounOf(_) => Some("noun"),
        Word::Adjective { .. } => Some("adjective"),
        Word::Verb { .. } => Some("verb"),
        Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => None,
    }
}

/// The name that a predicate gets if no other has it.
pub fn wish(predicate: &Predicate) -> String {
    let mut words: Vec<String> = Vec::new();
    words.extend(predicate.in_clause.then(|| "that".into()));
    words.extend(predicate.modals.iter().map(|it| it.keyword().into()));
    let copula = (predicate.describes() && !predicate.modals.is_empty()).then_some("be");
    words.extend(match predicate.standing {
        Standing::Claimed => copula.map(String::from),
        Standing::Mentioned => Some("mention".into()),
        Standing::Firm => Some("firm".into()),
    });
    words.push(word(&predicate.word));
    words.extend(predicate.modifiers.iter().map(|modifier| match modifier {
        Modifier::Preposition(preposition) => preposition.to_string(),
        Modifier::Adverb(adverb, degree) => graded(adverb, *degree),
        Modifier::Asked(word) => word.keyword().into(),
    }));
    identifier(&words.join("_"))
}

pub fn identifier(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "_")
}

fn graded(lemma: &str, degree: Degree) -> String {
    match degree {
        Degree::Positive => lemma.into(),
        Degree::Comparative => format!("more_{lemma}"),
        Degree::Superlative => format!("most_{lemma}"),
        Degree::MoreThan => format!("more_{lemma}_than"),
        Degree::AsMuchAs => format!("as_{lemma}_as"),
    }
}

fn word(word: &Word) -> String {
    match word {
        Word::Noun(lemma) | Word::Verb { lemma, .. } => lemma.to_string(),
        Word::NounOf(noun) => format!("{}_of", noun.as_deref().unwrap_or("something")),
        Word::Adjective {
            lemma,
            degree,
            target,
            ..
        } => {
            let of = if *target == Some(Target::Object) {
                "_object"
            } else {
                ""
            };
            graded(lemma, *degree) + of
        }
        Word::Comparison(comparison) => match comparison {
            Comparison::Equal => "equal",
            Comparison::NotEqual => "unequal",
            Comparison::Less => "less",
            Comparison::AtMost => "at_most",
            Comparison::Greater => "greater",
            Comparison::AtLeast => "at_least",
        }
        .into(),
        Word::Opaque(shape) => format!("says_{}", gist(&shape.phrase)),
        Word::Internal(internal) => self::internal(internal),
    }
}

fn internal(internal: &Internal) -> String {
    let negated = |prefix: &str, shape: &crate::logic::Shape| {
        let modals: String = shape
            .modals
            .iter()
            .map(|it| format!("{}_", it.keyword()))
            .collect();
        format!("{prefix}{modals}not_{}", gist(&shape.phrase))
    };
    match internal {
        Internal::Thing => "any_thing".into(),
        Internal::Anything => "any_thing_or_asked".into(),
        Internal::Individual => "is_individual".into(),
        Internal::Size => "group_size".into(),
        Internal::Amount => "portion_amount".into(),
        Internal::AmountOver => "portion_over".into(),
        Internal::Row(block) => format!("table_{block}_row"),
        Internal::Witness { maker, .. } => match maker.split(['#', '?']).next() {
            Some("") | None => "witness".into(),
            Some(noun) => format!("{noun}_witness"),
        },
        Internal::Denied(shape) => negated("stated_", shape),
        Internal::Refuted(refuted) => negated("", &refuted.shape),
        Internal::Helper { role, key } => format!("{role}_{}", key.1),
        Internal::Piece { of, role, .. } => format!("{of}_{role}"),
    }
}

/// The word that a phrase is mostly about: its verb, if it has one.
fn gist(phrase: &Phrase) -> String {
    let mut atoms = Vec::new();
    phrase.visit(&mut |part| atoms.extend(part.as_atom()));
    let main = atoms
        .iter()
        .find(|it| !it.predicate.describes())
        .or(atoms.first());
    main.map_or("so".into(), |atom| wish(&atom.predicate))
}
