//! The syntax tree of a policy's sentence.
//!
//! What follows a noun or a verb is a flat list of [`Tail`]s. The word that each belongs to is
//! settled later, by how the policy uses the words. A `token` is an index into the sentence.

use std::rc::Rc;

use acec_drs::{Comparison, Operator, QueryWord, Symbol, Term, TotalKind};

use super::words::classes::{self, Scale};
use crate::lexicon::Gender;
use crate::parser::Features;

/// The variable for "you", which in a rule is anybody.
pub(crate) const YOU: &str = "you";

/// The verb of "may do so", until the action of the claim before takes its place.
pub(crate) const SAME_ACTION: &str = "do so";

#[derive(Debug)]
pub(crate) enum Sentence {
    Statement(Rc<Statement>),
    Question(Rc<Clause>),
    Dated(super::calendar::Dated),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub is_default: bool,
    pub claim: Rc<Clause>,
    pub provisos: Vec<Proviso>,
    /// What holds where the provisos do not.
    pub otherwise: Option<Rc<Statement>>,

    /// A statement of its own that follows in the same sentence.
    pub next: Option<Rc<Statement>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Proviso {
    pub kind: ProvisoKind,
    pub condition: Rc<Clause>,
    pub is_fronted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProvisoKind {
    If,
    Unless,
    OnlyIf,
    IfAndOnlyIf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Joiner {
    And,
    Or,
}

#[derive(Debug)]
pub(crate) enum Clause {
    Simple(Rc<Phrase>, Rc<Predicate>),
    /// "There is …"
    Exists(Rc<Phrase>),
    Joined(Joiner, Vec<Rc<Clause>>),

    /// Claims that share no thing.
    Apart(Vec<Rc<Clause>>),
    /// "A and B or C", at this token, with the two ways to group it.
    Mixed(usize, [Rc<Clause>; 2]),
    /// A question with this phrase in front, which fills the clause's gap.
    Fronted(Rc<Phrase>, Rc<Clause>),
    /// "It is false that …"
    False(Rc<Clause>),
    /// "It is not provable that …", "none of the following"
    Unprovable(Rc<Clause>),
}

#[derive(Debug)]
pub(crate) enum Predicate {
    Simple(Simple),
    Joined(Joiner, Vec<Rc<Predicate>>),
    Mixed(usize, [Rc<Predicate>; 2]),
    Not(Rc<Predicate>),
    Unprovable(Rc<Predicate>),
    Modal(Auxiliary, Rc<Predicate>),
    /// "Was a manager", at this token.
    Former(usize, Rc<Predicate>),
    /// "Means …"
    Defined(Rc<Phrase>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Auxiliary {
    May,
    /// "Must" and "shall", which with "not" forbid.
    Must,
    /// "Has to" and "is required to", which with "not" exempt.
    Needs,
    Should,
}

#[derive(Clone, Debug)]
pub(crate) struct Simple {
    pub token: usize,
    pub head: Head,
    pub objects: Vec<Rc<Phrase>>,
    pub tails: Vec<Tail>,
}

#[derive(Clone, Debug)]
pub(crate) enum Head {
    Verb(Symbol),
    /// The participle of this verb after "is". Its agent is among the tails.
    Passive(Symbol),
    Adjective(Symbol),
    /// "Is" before its one object.
    Is,
    /// "Is" before a preposition.
    Placed,
    /// "Do" in "What may Ann do with Ledger?"
    Asked,
}

#[derive(Clone, Debug)]
pub(crate) enum Tail {
    Prepositional {
        preposition: Symbol,
        object: Rc<Phrase>,
        token: usize,
    },
    Adverb(Symbol, usize),
    /// A value or a bound with no preposition: "over $500", "30 days after its start".
    Measure(Rc<Phrase>, usize),
    Relative(Relative, usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Relative {
    /// Its subject, an owner or an object is a [`Phrase::Gap`].
    pub clause: Rc<Clause>,
    /// "Who" prefers a person, and "which" a thing.
    pub is_personal: Option<bool>,
    pub number: Number,

    pub kind: RelativeKind,
    /// It says what its noun is not, so "their own" in it looks further out.
    pub is_exception: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RelativeKind {
    Describing,
    /// "Except …", which after a verb may be said of the subject.
    Excepting,
    /// "Without signing …", which is said of the subject.
    Lacking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Singular,
    Plural,
    Either,
}

#[derive(Debug)]
pub(crate) enum Phrase {
    Name(Name),
    Literal(Literal),
    Variable(Symbol, usize),
    Pronoun(Pronoun, usize),
    /// The thing that a relative clause describes.
    Gap,
    /// The subject of the claim before, in "… otherwise $5".
    Elided(usize),
    Noun(Noun),
    Tailed(Rc<Phrase>, Vec<Tail>),
    Joined(Joiner, Vec<Rc<Phrase>>),
    /// "The same manager as Ann"
    SameAs(Noun, Rc<Phrase>),
    /// "Neither … nor", "none of"
    NoneOf(Rc<Phrase>),
    Only(Rc<Phrase>, usize),
    Bound(Bound),
    Calculation(Calculation),
    /// The lesser or the greater of some values.
    Extreme(TotalKind, Vec<Rc<Phrase>>, usize),
    /// By how much the first value is above the second, or else 0.
    Excess([Rc<Phrase>; 2], usize),
    Total(TotalKind, Rc<Phrase>, usize),
    Rate(Rate),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub name: Symbol,
    pub token: usize,
    pub has_article: bool,
    /// The word as a noun, if its capital may only open the sentence.
    pub as_noun: Option<Rc<Nominal>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub term: Term,
    pub is_percentage: bool,
    pub token: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pronoun {
    pub person: Person,
    pub case: Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Person {
    It,
    HeOrShe,
    They,
    /// The subject that "unless approved" leaves out.
    Unsaid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    /// "It" may also be an object.
    Subject,
    Object,
    Possessive,
    /// "Itself", "their own"
    Reflexive,
}

#[derive(Clone, Debug)]
pub(crate) struct Noun {
    pub determiner: Determiner,
    pub nominal: Rc<Nominal>,
    pub owner: Option<Rc<Phrase>>,
    /// "A fee of $5", "25 days of leave", "a 10% discount"
    pub amount: Option<Rc<Phrase>>,
    /// The variable or name after it.
    pub label: Option<Rc<Phrase>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Determiner {
    A,
    Bare,
    The,
    Every,
    Any,
    No,
    Another,
    /// "All other"
    Remaining,
    Same,
    /// A number, a variable or a bound.
    Count(Rc<Phrase>),
    Asked(QueryWord),
    /// "The eldest", "the highest"
    Superlative(TotalKind, Scale),
}

/// The words of a term. "Somebody" and "who" have none.
#[derive(Clone, Debug)]
pub(crate) struct Nominal {
    /// The last is the head.
    pub words: Vec<TermWord>,
    /// "Of birth" in "date of birth", with hyphens.
    pub complement: Option<Symbol>,
    pub number: Number,
    pub gender: Option<Gender>,
    /// The token of its head.
    pub token: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TermWord {
    pub lemma: Symbol,
    pub is_adjective: bool,
    /// The verb of which it is the participle.
    pub verb: Option<Symbol>,
    /// The adjectives that "or" joins to it.
    pub alternatives: Vec<TermWord>,

    /// Whether "and" lists those, as in "gold and silver members".
    pub is_listed: bool,
}

/// A comparison that lacks its left side: "over $5 but under $10".
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub limits: Vec<(Comparison, Rc<Phrase>)>,
    pub scale: Scale,
    /// The word that compares, where it may also relate two things: "older", "exceed".
    pub wording: Option<Head>,
    pub token: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Calculation {
    pub operator: Operator,
    pub operands: [Rc<Phrase>; 2],
    pub is_sign: bool,
    /// "30 days after D"
    pub is_moment: bool,
    pub token: usize,
}

/// "$3 for each guest", "$2 per kg of its weight"
#[derive(Clone, Debug)]
pub(crate) struct Rate {
    pub rate: Rc<Phrase>,
    /// The quantity that one rate pays for, or the noun of the things that are counted.
    pub each: Rc<Phrase>,
    pub measured: Option<Rc<Phrase>>,
    /// "For each" always multiplies, and "per" may only name a period.
    pub is_multiplied: bool,
    /// How a part of a step counts: "for each full day", "for each day or part of a day".
    pub rounding: Option<Operator>,
    pub token: usize,
}

impl Number {
    pub fn agrees_with(self, other: Self) -> bool {
        self == other || self == Self::Either || other == Self::Either
    }
}

impl TermWord {
    pub fn noun(lemma: Symbol) -> Self {
        Self {
            lemma,
            is_adjective: false,
            verb: None,
            alternatives: Vec::new(),
            is_listed: false,
        }
    }
}

impl Nominal {
    /// "Somebody", "something" and the like.
    pub fn empty(gender: Option<Gender>, token: usize) -> Self {
        let (words, number) = (Vec::new(), Number::Singular);
        Self {
            words,
            complement: None,
            number,
            gender,
            token,
        }
    }

    pub fn of(noun: Symbol, token: usize) -> Self {
        Self {
            words: vec![TermWord::noun(noun)],
            ..Self::empty(None, token)
        }
    }

    /// The words from one on, as one term.
    pub fn term_from(&self, first: usize) -> Symbol {
        match (&self.words[first..], &self.complement) {
            ([only], None) => only.lemma.clone(),
            (words, complement) => {
                let words = words
                    .iter()
                    .map(|it| &*it.lemma)
                    .chain(complement.as_deref());
                Vec::from_iter(words).join("-").into()
            }
        }
    }

    pub fn whole(&self) -> Symbol {
        self.term_from(0)
    }

    /// How many words at its front each say something of their own, as "large" does and "former"
    /// does not.
    pub fn adjectives(&self) -> usize {
        let modifiers = &self.words[..self.words.len().saturating_sub(1)];
        let is_separable = |it: &&TermWord| it.is_adjective && !classes::PRIVATIVE.has(&it.lemma);
        modifiers.iter().take_while(is_separable).count()
    }

    /// The term without those adjectives.
    pub fn kind(&self) -> Symbol {
        self.term_from(self.adjectives())
    }

    pub fn head(&self) -> &str {
        self.words.last().map_or("", |it| &it.lemma)
    }
}

impl Statement {
    pub fn of(claim: Rc<Clause>) -> Self {
        Self {
            is_default: false,
            claim,
            provisos: Vec::new(),
            otherwise: None,
            next: None,
        }
    }
}

impl Relative {
    /// The clause that says a predicate of its noun.
    pub fn saying(predicate: Rc<Predicate>, kind: RelativeKind) -> Self {
        let clause = Rc::new(Clause::Simple(Rc::new(Phrase::Gap), predicate));
        Self {
            clause,
            is_personal: None,
            number: Number::Either,
            kind,
            is_exception: false,
        }
    }

    /// "That is none of these"
    pub fn excepting(phrase: &Rc<Phrase>, kind: RelativeKind) -> Self {
        let excepted = match &**phrase {
            Phrase::Joined(_, phrases) => Rc::new(Phrase::Joined(Joiner::Or, phrases.clone())),
            _ => Rc::clone(phrase),
        };
        Self {
            is_exception: true,
            ..Self::saying(Rc::new(Predicate::Not(Simple::is(excepted).into())), kind)
        }
    }
}

impl Name {
    /// "The Records Manager" as "the records manager".
    pub fn as_term(&self) -> Option<Noun> {
        let is_words =
            self.has_article && self.name.chars().all(|it| it.is_alphabetic() || it == ' ');
        let words = is_words.then(|| {
            Vec::from_iter(
                self.name
                    .split(' ')
                    .map(|it| TermWord::noun(it.to_lowercase().into())),
            )
        })?;
        let token = self.token + words.len() - 1;
        Some(Noun::new(
            Determiner::The,
            Nominal {
                words,
                ..Nominal::empty(None, token)
            },
        ))
    }
}

impl Noun {
    pub fn new(determiner: Determiner, nominal: impl Into<Rc<Nominal>>) -> Self {
        Self {
            determiner,
            nominal: nominal.into(),
            owner: None,
            amount: None,
            label: None,
        }
    }

    pub fn is_definite(&self) -> bool {
        matches!(self.determiner, Determiner::The)
    }
}

impl Phrase {
    pub fn literal(term: Term, token: usize) -> Rc<Self> {
        Rc::new(Self::Literal(Literal {
            term,
            is_percentage: false,
            token,
        }))
    }

    pub fn calculation(operator: Operator, operands: [Rc<Self>; 2], token: usize) -> Rc<Self> {
        Rc::new(Self::Calculation(Calculation {
            operator,
            operands,
            is_sign: false,
            is_moment: false,
            token,
        }))
    }

    /// How far apart two values are.
    pub fn distance(a: &Rc<Self>, b: &Rc<Self>, token: usize) -> Rc<Self> {
        let both_ways = [[a, b], [b, a]]
            .map(|it| Self::calculation(Operator::Subtract, it.map(Rc::clone), token));
        Rc::new(Self::Extreme(TotalKind::Maximum, both_ways.into(), token))
    }

    /// The phrase without what follows it.
    pub fn core(&self) -> &Self {
        match self {
            Self::Tailed(core, _) => core.core(),
            other => other,
        }
    }

    pub fn noun(&self) -> Option<&Noun> {
        match self.core() {
            Self::Noun(noun) => Some(noun),
            _ => None,
        }
    }

    pub fn number(&self) -> Number {
        match self {
            // "The billed hours of a repair" are one value, and take either verb.
            Self::Noun(noun)
                if noun.is_definite()
                    && noun.nominal.number == Number::Plural
                    && classes::COUNTED.has(noun.nominal.head()) =>
            {
                Number::Either
            }
            Self::Noun(noun) => noun.nominal.number,
            Self::Tailed(core, _) | Self::Only(core, _) => core.number(),
            Self::Joined(Joiner::And, _) => Number::Plural,

            Self::Variable(name, _) if &**name == YOU => Number::Plural,
            Self::Pronoun(
                Pronoun {
                    person: Person::They,
                    ..
                },
                _,
            ) => Number::Plural,
            Self::Joined(Joiner::Or, _) | Self::NoneOf(_) | Self::Gap | Self::Elided(_) => {
                Number::Either
            }
            Self::Literal(_) | Self::Bound(_) => Number::Either,
            _ => Number::Singular,
        }
    }

    /// Whether its form shows it to be a number, an amount or a date.
    pub fn is_calculable(&self) -> bool {
        match self {
            Self::Literal(literal) => !matches!(literal.term, Term::Named(_) | Term::Cell(_)),
            Self::Bound(_) | Self::Calculation(_) | Self::Extreme(..) | Self::Excess(..) => true,
            Self::Total(..) | Self::Rate(_) => true,
            Self::Tailed(core, _) => core.is_calculable(),
            Self::Joined(_, phrases) => phrases.iter().all(|it| it.is_calculable()),
            _ => false,
        }
    }

    /// Whether it can be an operand: a value, or words that look one up.
    pub fn may_be_value(&self) -> bool {
        match self.core() {
            Self::Noun(noun) => match noun.determiner {
                Determiner::The | Determiner::Superlative(..) => true,
                Determiner::Count(_) => noun.owner.is_none(),
                _ => false,
            },
            Self::Literal(_) | Self::Variable(..) | Self::Pronoun(..) => true,
            other => other.is_calculable(),
        }
    }

    pub fn is_year(&self) -> bool {
        matches!(self, Self::Literal(Literal { term: Term::Number(it, None), .. }) if it.as_str().parse().is_ok_and(|it: u16| (1000..2200).contains(&it)))
    }

    /// Whether its words show it to be a day or a time.
    pub fn is_moment(&self) -> bool {
        match self.core() {
            Self::Literal(literal) => match &literal.term {
                Term::Number(_, unit) => matches!(
                    unit.as_deref(),
                    Some(acec_stdlib::units::CLOCK | acec_stdlib::time::INSTANT)
                ),
                term => matches!(
                    term,
                    Term::Date(_) | Term::Today | Term::Now | Term::Cell(_)
                ),
            },
            Self::Variable(name, _) => &**name != YOU,
            Self::Noun(noun) => {
                let head = noun.nominal.head();
                noun.is_definite()
                    && (classes::MOMENTS.has(head)
                        || head == "day" && noun.nominal.number == Number::Singular)
            }
            Self::Calculation(it) => {
                it.is_moment || it.operator == Operator::Add && it.operands[0].is_moment()
            }
            Self::Extreme(_, operands, _) => operands.iter().any(|it| it.is_moment()),
            _ => false,
        }
    }

    pub fn token(&self) -> usize {
        match self {
            Self::Name(Name { token, .. })
            | Self::Literal(Literal { token, .. })
            | Self::Bound(Bound { token, .. })
            | Self::Calculation(Calculation { token, .. })
            | Self::Rate(Rate { token, .. })
            | Self::Variable(_, token)
            | Self::Pronoun(_, token)
            | Self::Elided(token)
            | Self::Only(_, token)
            | Self::Extreme(_, _, token)
            | Self::Excess(_, token)
            | Self::Total(_, _, token) => *token,
            Self::Noun(noun) | Self::SameAs(noun, _) => noun.nominal.token,
            Self::Tailed(core, _) | Self::NoneOf(core) => core.token(),
            Self::Joined(_, phrases) => phrases[0].token(),
            Self::Gap => 0,
        }
    }
}

impl Bound {
    /// Whether it ends in a number of things, as "at least 3 claims" does.
    pub fn counts_things(&self) -> bool {
        let last = self.limits.last().and_then(|it| it.1.noun());
        last.is_some_and(|it| matches!(it.determiner, Determiner::Count(_)))
    }
}

impl Tail {
    pub fn token(&self) -> usize {
        match self {
            Self::Prepositional { token, .. } => *token,
            Self::Adverb(_, token) | Self::Measure(_, token) | Self::Relative(_, token) => *token,
        }
    }
}

impl Simple {
    pub fn new(head: Head, token: usize) -> Self {
        Self {
            token,
            head,
            objects: Vec::new(),
            tails: Vec::new(),
        }
    }

    pub fn is(object: Rc<Phrase>) -> Self {
        let token = object.token();
        Self {
            objects: vec![object],
            ..Self::new(Head::Is, token)
        }
    }
}

impl From<Simple> for Rc<Predicate> {
    fn from(simple: Simple) -> Self {
        Rc::new(Predicate::Simple(simple))
    }
}

impl Features for Sentence {}
impl Features for Statement {}
impl Features for Clause {}
impl Features for Predicate {}
impl Features for Tail {}
impl Features for Vec<Tail> {}

impl Features for Nominal {
    fn features(&self) -> u8 {
        self.number as u8
    }
}

impl Features for Phrase {
    fn features(&self) -> u8 {
        self.number() as u8
            | u8::from(self.may_be_value()) << 2
            | u8::from(self.is_calculable()) << 3
    }
}
