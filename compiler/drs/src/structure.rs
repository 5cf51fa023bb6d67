//! Boxes and their conditions. Each variant names the APE notation that it stands for.

use crate::term::{Number, Referent, Symbol, Term};

/// A box. The order of its conditions means nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Drs {
    pub referents: Vec<Referent>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Atom(Atom, Place),
    /// `-(A)`
    Not(Drs),
    /// `~(A)`
    NotProvable(Drs),
    /// `=>(A,B)`
    Implies {
        antecedent: Drs,
        consequent: Drs,
    },
    /// `v(A,B)`
    Or(Drs, Drs),
    Modal(Modal, Drs),
    Question(Drs),
    Command(Drs),
    /// `X:A`, a that-clause or infinitive.
    Clause(Referent, Drs),
    /// `[C1,C2]`, the scope of "at most", "less than" or "exactly".
    List(Vec<Condition>),
    /// Extension: `default(A)`, around all that a "By default" sentence says.
    Default(Drs),
    /// Extension: `total(Result,Kind,Of,A)`.
    Total(Total),
}

/// The sentence and token that a simple condition comes from, both counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub sentence: u32,
    pub token: Option<u32>,
}

/// A simple condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Object(Object),
    Property(Property),
    /// `predicate(E,Verb,Subject,…)`, with one to three arguments.
    Predicate {
        event: Referent,
        verb: Symbol,
        arguments: Vec<Term>,
    },
    /// `relation(Owned,of,Owner)`
    Of {
        owned: Term,
        owner: Term,
    },
    /// `modifier_adv(E,Adverb,Degree)`
    Adverb {
        event: Referent,
        adverb: Symbol,
        degree: Degree,
    },
    /// `modifier_pp(E,Preposition,X)`
    Preposition {
        event: Referent,
        preposition: Symbol,
        object: Term,
    },
    /// `has_part(Group,X)`
    HasPart {
        group: Term,
        member: Term,
    },
    /// `query(X,Word)`
    Query {
        referent: Referent,
        word: QueryWord,
    },
    /// `formula(L,Op,R)`
    Formula {
        left: Term,
        comparison: Comparison,
        right: Term,
    },
}

/// `object(X,Noun,Class,Unit,Op,N)`. `None` stands for `na`; the noun of a coordination is `na`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub referent: Referent,
    pub noun: Symbol,
    pub class: NounClass,
    pub unit: Option<Symbol>,
    pub quantity: Option<(Quantifier, Number)>,
}

impl Object {
    /// Whether this is the group of "Ann and Tom".
    pub fn is_coordination(&self) -> bool {
        &*self.noun == "na"
    }

    /// Whether this is "something", "somebody" or a bare variable.
    pub fn is_indefinite_pronoun(&self) -> bool {
        self.class == NounClass::Dom || &*self.noun == "somebody"
    }
}

/// `property(X,Adjective,Degree)`, with up to two further arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    pub subject: Term,
    pub adjective: Symbol,
    pub degree: Degree,
    /// The object of a transitive adjective, or else what the subject is compared with.
    pub complement: Option<Term>,
    /// What a transitive adjective's subject or object is compared with.
    pub compared: Option<(Target, Term)>,
}

/// "The sum of the prices of the items of the order": `result` sums `of` over the matches of `over`.
///
/// `result` is declared in the enclosing box. `over` declares a referent per plural noun, `of`
/// among them, and each is one thing (`countable,na,eq,1`).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Total {
    pub result: Referent,
    pub kind: TotalKind,
    pub of: Referent,
    pub over: Drs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TotalKind {
    Sum,
    Maximum,
    Minimum,
    Average,
    Number,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Modal {
    Can,
    Must,
    Should,
    May,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NounClass {
    Countable,
    Mass,
    Dom,
}

/// `eq`, `geq`, `greater`, `leq`, `less`, `exactly`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantifier {
    Equal,
    AtLeast,
    MoreThan,
    AtMost,
    LessThan,
    Exactly,
}

/// `pos`, `comp`, `sup`, `comp_than`, `pos_as`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Degree {
    Positive,
    Comparative,
    Superlative,
    MoreThan,
    AsMuchAs,
}

/// `subj`, `obj`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Subject,
    Object,
}

/// `who`, `what`, `which`, `howm`, `where`, `when`, `how`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum QueryWord {
    Who,
    What,
    Which,
    HowMany,
    Where,
    When,
    How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
    /// Extension: this and those below test the text on the left against the pattern on the right.
    StartsWith,
    EndsWith,
    Contains,
    /// The whole text matches a regular expression.
    Matches,
    /// An IP address lies in a network.
    InNetwork,
}

impl Comparison {
    pub fn tests_text(self) -> bool {
        match self {
            Self::Equal
            | Self::NotEqual
            | Self::Less
            | Self::Greater
            | Self::AtMost
            | Self::AtLeast => false,
            Self::StartsWith
            | Self::EndsWith
            | Self::Contains
            | Self::Matches
            | Self::InNetwork => true,
        }
    }
}
