//! The syntax tree of a sentence. A `usize` in it is the index of a token.
//!
//! Subtrees are shared, because the parser hands one phrase to many attempts.

mod walk;

use std::ops::Range;
use std::rc::Rc;

use acec_drs::{
    Comparison, Degree, Modal, Operator, Quantifier, QueryWord, Target, Term, TotalKind,
};

use crate::lexicon::{Entry, Gender, Kind};

pub(crate) use walk::Node;

/// A content word, with the entry that it is read by.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub token: usize,
    pub entry: Entry,
}

/// All of a sentence.
#[derive(Clone, Debug)]
pub(crate) struct Parse {
    /// Whether the first token is a clause number.
    pub is_numbered: bool,
    pub utterance: Utterance,
}

#[derive(Clone, Debug)]
pub(crate) enum Utterance {
    Statement {
        by_default: bool,
        body: Sentences,
        /// What follows "unless".
        exception: Option<Sentences>,
    },
    Question(Rc<Sentence>),
    Command {
        addressee: Rc<NounPhrase>,
        predicate: Rc<VerbPhrase>,
    },
}

/// Coordinated phrases, each with the connective before it. The first phrase's connective is
/// unused.
pub(crate) type Series<T> = Vec<(Connective, Rc<T>)>;
pub(crate) type Sentences = Series<Sentence>;

/// What joins two coordinated phrases, from the tightest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Connective {
    And,
    Or,
    CommaAnd,
    CommaOr,
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    pub tokens: Range<usize>,
    pub form: SentenceForm,
}

#[derive(Clone, Debug)]
pub(crate) enum SentenceForm {
    Simple {
        /// The phrase that a question has moved to its front.
        fronted: Option<Fronted>,
        subject: Rc<NounPhrase>,
        predicates: Series<VerbPhrase>,
    },
    Conditional {
        condition: Sentences,
        conclusion: Sentences,
    },
    /// "For every man …"
    Quantified {
        negated: bool,
        phrase: Rc<NounPhrase>,
        body: Sentences,
    },
    ThereIs {
        phrase: Rc<NounPhrase>,
        such_that: Sentences,
    },
    /// "It is false that …"
    Framed {
        wrappers: &'static [Wrapper],
        body: Sentences,
    },
    Formula {
        left: Rc<Value>,
        sign: usize,
        comparison: Comparison,
        right: Rc<Value>,
    },
}

/// A box that an auxiliary or a sentence phrase puts around its scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrapper {
    Not,
    NotProvable,
    Modal(Modal),
}

/// A phrase that stands before its clause and is read at its gap.
#[derive(Clone, Debug)]
pub(crate) enum Fronted {
    Phrase(Rc<NounPhrase>),
    Modifier(Modifier),
}

impl Fronted {
    pub(crate) fn noun_phrase(&self) -> Option<&NounPhrase> {
        match self {
            Self::Phrase(phrase) => Some(phrase),
            Self::Modifier(modifier) => modifier.object(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Singular,
    Plural,
    Either,
}

impl Number {
    /// The narrower of two numbers, if they agree.
    pub(crate) fn meet(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Either, narrow) | (narrow, Self::Either) => Some(narrow),
            _ => (self == other).then_some(self),
        }
    }

    pub(crate) fn agrees(self, other: Self) -> bool {
        self.meet(other).is_some()
    }

    /// The number of a noun or a name.
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::NounPlural | Kind::NamePlural | Kind::DefiniteNamePlural => Self::Plural,
            _ => Self::Singular,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NounPhrase {
    pub tokens: Range<usize>,
    /// The number that its verb has.
    pub number: Number,
    pub form: NounForm,
}

impl NounPhrase {
    pub(crate) fn nominal(&self) -> Option<&Nominal> {
        match &self.form {
            NounForm::Common(_, nominal) | NounForm::Owned { owned: nominal, .. } => Some(nominal),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum NounForm {
    Common(Determiner, Nominal),
    /// A noun after a genitive, a possessive or "whose".
    Owned {
        owner: Rc<NounPhrase>,
        owned: Nominal,
    },
    Name(Word, Series<Relative>),
    Variable,
    Pronoun(Pronoun),
    Value(Rc<Value>),
    Group(Vec<Rc<NounPhrase>>),
    EachOf {
        negated: bool,
        group: Rc<NounPhrase>,
    },
    /// "Nothing but apples", "no dog but Rex".
    Only {
        head: Head,
        exception: Rc<NounPhrase>,
    },
    /// "Who" or "what" in a question.
    Query(QueryWord),
    /// The pronoun of a relative clause, with the gender that it asks for.
    RelativePronoun(Gender),
    Gap,
}

#[derive(Clone, Debug)]
pub(crate) enum Determiner {
    /// "A", "some", or what a genitive implies.
    Indefinite,
    /// None, after "nothing but" or in a total.
    Bare,
    Definite,
    Every,
    NotEvery,
    No,
    Count {
        quantifier: Quantifier,
        count: acec_drs::Number,
        unit: Option<Word>,
    },
    Query(QueryWord),
}

/// A noun with what belongs to it.
#[derive(Clone, Debug)]
pub(crate) struct Nominal {
    pub adjectives: Vec<Graded>,
    pub head: Head,
    pub variable: Option<usize>,
    pub of: Option<Rc<NounPhrase>>,
    pub relatives: Series<Relative>,
}

impl Nominal {
    /// From its first adjective to the end of its last clause.
    pub(crate) fn tokens(&self) -> Range<usize> {
        let head = self.head.token();
        let start = self.adjectives.first().map_or(head, |it| it.word.token);
        let clause = self.relatives.last().map(|(_, it)| it.tokens.end);
        let end = clause.or(self.of.as_ref().map(|it| it.tokens.end));
        start..end.unwrap_or(self.variable.unwrap_or(head) + 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Head {
    Noun(Word),
    Somebody(usize),
    Something(usize),
}

impl Head {
    pub(crate) fn token(&self) -> usize {
        match self {
            Self::Noun(Word { token, .. }) | Self::Somebody(token) | Self::Something(token) => {
                *token
            }
        }
    }

    pub(crate) fn number(&self) -> Number {
        match self {
            Self::Noun(noun) => Number::of(noun.entry.kind),
            Self::Somebody(_) | Self::Something(_) => Number::Singular,
        }
    }
}

/// An adjective or adverb in its degree.
#[derive(Clone, Debug)]
pub(crate) struct Graded {
    pub word: Word,
    pub degree: Degree,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pronoun {
    pub gender: Gender,
    pub number: Number,
    pub is_second_person: bool,
    /// A reflexive, or a possessive with "own".
    pub is_reflexive: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Relative {
    pub tokens: Range<usize>,
    /// The phrase with the pronoun in it, unless that is the subject.
    pub fronted: Option<Fronted>,
    pub subject: Rc<NounPhrase>,
    pub predicate: Rc<VerbPhrase>,
}

#[derive(Clone, Debug)]
pub(crate) struct VerbPhrase {
    pub tokens: Range<usize>,
    /// From the outside in.
    pub wrappers: &'static [Wrapper],
    pub before: Vec<Modifier>,
    pub core: Core,
    pub after: Vec<Modifier>,
}

/// A verb with its complements.
#[derive(Clone, Debug)]
pub(crate) enum Core {
    Verb {
        verb: Word,
        subject: ArgumentRole,
        /// In the order of the text.
        objects: Vec<(ArgumentRole, Rc<NounPhrase>)>,
    },
    /// "Believes that …"
    Report(Word, Sentences),
    /// "Wants to …"
    Infinitive(Word, Rc<VerbPhrase>),
    Copula(usize, Complement),
    /// "Is at least 18", "is between 1 and 5".
    Bounds(usize, Vec<(Comparison, Rc<Value>)>),
}

impl Core {
    /// The noun phrases among the complements, in the order of the text.
    pub(crate) fn objects(&self) -> Vec<&NounPhrase> {
        match self {
            Self::Verb { objects, .. } => objects.iter().map(|(_, object)| &**object).collect(),
            Self::Copula(_, Complement::Phrase(phrase)) => vec![phrase],
            Self::Copula(
                _,
                Complement::Adjective {
                    object, standard, ..
                },
            ) => {
                let standard = standard.iter().map(|(_, standard)| standard);
                object
                    .iter()
                    .chain(standard)
                    .map(|phrase| &**phrase)
                    .collect()
            }
            Self::Copula(_, Complement::None | Complement::Adjectives(_))
            | Self::Report(..)
            | Self::Infinitive(..)
            | Self::Bounds(..) => Vec::new(),
        }
    }
}

/// Which argument of its verb a phrase is. The variants are in the order of a predicate's
/// arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ArgumentRole {
    Agent,
    Direct,
    Indirect,
}

#[derive(Clone, Debug)]
pub(crate) enum Complement {
    /// Modifiers alone follow: "is in a park".
    None,
    Phrase(Rc<NounPhrase>),
    Adjectives(Vec<Graded>),
    /// An adjective with an object, a standard of comparison, or both.
    Adjective {
        adjective: Graded,
        object: Option<Rc<NounPhrase>>,
        standard: Option<(Target, Rc<NounPhrase>)>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Modifier {
    Adverbs(Vec<Adverb>),
    Phrase(Word, Rc<NounPhrase>),
    Gap,
}

impl Modifier {
    pub(crate) fn object(&self) -> Option<&NounPhrase> {
        match self {
            Self::Phrase(_, object) => Some(object),
            Self::Adverbs(_) | Self::Gap => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Adverb {
    Word(Graded),
    Query(usize, QueryWord),
}

/// A term of a formula.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// A number, amount, string, date or cell, with its unit if it has one.
    Literal(Term, Option<Word>),
    /// A name, a variable or a definite phrase.
    Phrase(Rc<NounPhrase>),
    List(Vec<Rc<Value>>),
    Set(Vec<Rc<Value>>),
    /// Operands in the order of the text, before precedence groups them.
    Chain(Rc<Value>, Vec<(Operator, Rc<Value>)>),
    Bracketed(Rc<Value>),
    /// "The sum of the prices of the items". The ranging phrases have the determiner `Bare`.
    Total(TotalKind, Rc<NounPhrase>),
}
