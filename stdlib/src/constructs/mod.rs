//! The construct table: the one source for the classifier, the refusals, their tests and the
//! manual's page of constructs.

/// One thing that a text can say.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Construct {
    pub id: &'static str,
    pub family: Family,
    pub level: Level,
    pub supported: bool,
    /// What it means; or, if it is refused, why.
    pub summary: &'static str,
    /// What to write instead. Every refused construct has one.
    pub repair: Option<&'static str>,
    /// Texts that hold the construct. In the family `Policy` they start with a heading.
    pub examples: &'static [&'static str],
    /// Similar texts that do not. For a refused construct they show the repair.
    pub counter_examples: &'static [&'static str],
}

/// Where a construct can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// In the words alone: its DRS is that of a longer text in plain ACE, or of a policy in other words.
    Wording,
    /// In the DRS alone.
    Drs,
    /// Only beside the other rules.
    Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Basic,
    Rule,
    Negation,
    NotProvable,
    Disjunction,
    Plural,
    Measure,
    Modifier,
    Modal,
    Clause,
    Arithmetic,
    Collection,
    Question,
    Command,
    /// What acec adds to ACE 6.7.
    Extension,
    /// What only a text with the heading `Policy:` can say.
    Policy,
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::Basic => "Names, nouns, verbs and adjectives",
            Self::Rule => "Rules",
            Self::Negation => "Negation",
            Self::NotProvable => "Not provably",
            Self::Disjunction => "Or",
            Self::Plural => "Plurals and counts",
            Self::Measure => "Mass nouns and measures",
            Self::Modifier => "Modifiers",
            Self::Modal => "Modals",
            Self::Clause => "That-clauses",
            Self::Arithmetic => "Formulas",
            Self::Collection => "Lists and sets",
            Self::Question => "Questions",
            Self::Command => "Commands",
            Self::Extension => "Extensions",
            Self::Policy => "Policies",
        }
    }
}

/// Declares a constant per row, and `ROWS` with all of them. A row with a repair is refused.
macro_rules! table {
    (@repair) => { None::<&str> };
    (@repair $repair:literal) => { Some($repair) };
    (@text Policy $text:literal) => { concat!("Policy: Example\n\n", $text) };
    (@text $family:ident $text:literal) => { $text };
    ($(
        $name:ident = $id:literal $family:ident $level:ident, $summary:literal,
        $(refused: $repair:literal,)?
        [$($example:literal),+] not [$($counter_example:literal),+];
    )*) => {
        use super::{Construct, Family, Level};

        $(pub const $name: &Construct = &Construct {
            id: $id,
            family: Family::$family,
            level: Level::$level,
            supported: table!(@repair $($repair)?).is_none(),
            summary: $summary,
            repair: table!(@repair $($repair)?),
            examples: &[$(table!(@text $family $example)),+],
            counter_examples: &[$(table!(@text $family $counter_example)),+],
        };)*

        pub(super) const ROWS: &[&Construct] = &[$($name),*];
    };
}

mod extensions;
mod logic;
mod manual;
mod phrases;
mod policies;
mod refused;

pub use self::{extensions::*, logic::*, manual::manual_page, phrases::*, policies::*, refused::*};

/// Every construct.
pub fn all() -> impl Iterator<Item = &'static Construct> {
    [
        phrases::ROWS,
        logic::ROWS,
        extensions::ROWS,
        policies::ROWS,
        refused::ROWS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

/// The construct with this id.
pub fn find(id: &str) -> Option<&'static Construct> {
    all().find(|construct| construct.id == id)
}
