//! Variables, and the supplies that keep their ids distinct.

use std::hash::{Hash, Hasher};

use acec_engine::Symbol;

use super::Period;

/// A field that equality and hashing ignore, so that phrases which mean the same compare equal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aside<T>(pub T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl<T> Hash for Aside<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Var {
    pub id: u32,
    /// The variable that the author wrote, or else the noun of the thing.
    pub name: Aside<Symbol>,
    /// Introduced inside a modal or a that-clause, so not claimed to exist.
    pub imagined: Aside<bool>,
    /// Set for the year in "a person is exempt in a year".
    pub period: Aside<Option<Period>>,
}

/// A pass that makes variables. Each has a range of ids to itself, so it can add variables to a
/// phrase of another pass without looking at the phrase.
///
/// The discriminant is the start of the range, so two stages with one start do not compile. A new
/// stage takes a free multiple of `0x1000_0000`. Ids go into the labels of unnamed things, so no
/// stage may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Stage {
    /// Reading a DRS, and flattening it into a unit.
    Text = 0,
    /// Compiling phrases to rules.
    Linking = 0x2000_0000,
    /// Turning the shape of each stated denial into a phrase.
    StatedDenials = 0x4000_0000,
    /// Taking apart a sentence that says where a clause applies.
    Limiting = 0x5000_0000,
    /// Flattening a phrase that comes from no DRS.
    Stating = 0x6000_0000,
    /// Adding the conditions under which a rule gives way to another.
    Ranking = 0x7000_0000,
    /// Numbering the locals of a shape.
    Shape = 0x8000_0000,
    /// Turning a phrase back into a DRS.
    Wording = 0xA000_0000,
    /// Deriving a phrase to look up from a question or from a rule's condition.
    Lookup = 0xC000_0000,
    /// Deriving further phrases from one that was looked up, as "why not" does. The parameters of a
    /// shape count down from the end of this range.
    FollowUp = 0xE000_0000,
}

/// Hands out variables with distinct ids. The default supply is that of [`Stage::Text`].
#[derive(Clone, Debug)]
pub struct VarSupply {
    last_id: u32,
}

impl Default for VarSupply {
    fn default() -> Self {
        Self::of(Stage::Text)
    }
}

impl VarSupply {
    pub fn of(stage: Stage) -> Self {
        Self {
            last_id: stage as u32,
        }
    }

    pub fn fresh(&mut self, name: impl Into<Symbol>) -> Var {
        self.last_id += 1;
        Var {
            id: self.last_id,
            name: Aside(name.into()),
            imagined: Aside(false),
            period: Aside(None),
        }
    }

    /// A fresh variable that differs from `var` only in its id.
    pub(crate) fn like(&mut self, var: &Var) -> Var {
        Var {
            imagined: var.imagined,
            period: var.period,
            ..self.fresh(var.name.0.clone())
        }
    }
}
