//! What a policy and its data speak of: kinds, relations, and the sorts of their values.
//!
//! ```
//! use acec_reasoner::inspect::schema::{Role, Sort};
//! use acec_reasoner::{Document, KnowledgeBase};
//!
//! let mut kb = KnowledgeBase::default();
//! kb.add(Document::ace("policy", "Every claim whose amount is more than $500 is large."))?;
//! let schema = kb.schema()?;
//! assert_eq!(schema.kinds[0].attributes, ["amount_of"]);
//! let amount = schema.relation("amount_of").unwrap();
//! assert_eq!(amount.role, Role::Input);
//! assert_eq!(amount.arguments[0].sorts, [Sort::Amount("USD".into())]);
//! # Ok::<(), acec_reasoner::Error>(())
//! ```

mod english;
mod gather;

use serde::Serialize;

pub(crate) use gather::is_currency;

/// The schema of a knowledge base. It displays in English.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Schema {
    /// Sorted by name.
    pub kinds: Vec<Kind>,
    /// Sorted by name.
    pub relations: Vec<Relation>,
}

/// The things of which a noun is said.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Kind {
    /// The noun.
    pub name: String,
    /// The names of the attributes that such things own.
    pub attributes: Vec<String>,
    /// The names of the adjectives and verbs in which such things stand.
    pub relations: Vec<String>,
}

/// A word in one shape, with its prepositions and modals.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Relation {
    /// Its name in Datalog, which no other relation has.
    pub name: String,
    /// A sentence with a variable for each argument: "X works in Y".
    pub wording: String,
    /// What kind of word it is.
    pub class: WordClass,
    /// Whether the rules read it or conclude it.
    pub role: Role,
    /// In the order of Datalog: an attribute has its value first, and then its owner.
    pub arguments: Vec<Argument>,
    /// Each rule and template that gives it, and the first sentence of each text that states it.
    pub supplied: Vec<Line>,
    /// Each rule that tests it.
    pub read: Vec<Line>,
}

/// What kind of word a relation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WordClass {
    /// "X is a claim".
    Noun,
    /// "The amount of Y is X".
    Attribute,
    /// "X is large".
    Adjective,
    /// "X signs Y".
    Verb,
}

/// What the rules do with a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A rule reads it, and no rule concludes it.
    Input,
    /// A rule concludes it.
    Concluded,
    /// Facts or tables state it, and no rule reads it.
    Unread,
}

/// One place of a relation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Argument {
    /// The variable that stands for it in the relation's wording.
    pub variable: String,
    /// The sorts of its values or, while it has none, of the values that rules compare it with.
    /// Empty if nothing tells.
    pub sorts: Vec<Sort>,
    /// The nouns that are said of the things in it.
    pub kinds: Vec<String>,
    /// The values that the data gives it, if they are few and no rule concludes the relation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<String>>,
}

/// What a value is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "sort", content = "of", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sort {
    /// A name, or a thing with no name.
    Thing,
    /// A string.
    Text,
    /// Words such as `yes` and `no`, or `true` and `false`.
    YesNo,
    /// A number with no unit.
    Number,
    /// A number that is written with `%`.
    Percentage,
    /// An amount of the currency with this code.
    Amount(String),
    /// A quantity of this dimension: `length`, `mass`, `volume`, `time`, `months`, or a unit that is
    /// a dimension of its own.
    Quantity(String),
    /// A day of the calendar.
    Date,
    /// A time of day, such as `22:00`.
    Time,
    /// A list or set.
    Collection,
}

/// Where a sentence or template starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The name of its file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Schema {
    /// The relation with this name.
    pub fn relation(&self, name: &str) -> Option<&Relation> {
        let index = self
            .relations
            .binary_search_by(|it| it.name.as_str().cmp(name));
        Some(&self.relations[index.ok()?])
    }
}
