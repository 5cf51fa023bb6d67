//! What every later pass may assume of a DRS.

use std::fmt;

use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::structure::{Atom, Condition, Degree, Drs, NounClass, Place};
use crate::term::Referent;

/// The first fault of a DRS, and the place of the nearest simple condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub flaw: Flaw,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    DeclaredTwice(Referent),
    OutOfScope(Referent),
    Unused(Referent),
    /// A condition whose arguments do not fit together.
    Shape(&'static str),
}

impl fmt::Display for Malformed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.flaw {
            Flaw::DeclaredTwice(_) => "a referent is declared twice",
            Flaw::OutOfScope(_) => "a referent is used where no accessible box declares it",
            Flaw::Unused(_) => "a referent is declared and never used in its box",
            Flaw::Shape(reason) => reason,
        };
        write!(out, "the DRS is not well formed: {reason}")?;
        match self.place.sentence {
            0 => Ok(()),
            sentence => write!(out, " (sentence {sentence})"),
        }
    }
}

impl std::error::Error for Malformed {}

impl From<Malformed> for Diagnostic {
    fn from(malformed: Malformed) -> Self {
        Self::new(messages::BAD_DRS, malformed.to_string())
    }
}

/// Checks that each referent is declared once, used in its box, and used only where it is
/// accessible; and that the arguments of each condition fit together.
pub fn check_well_formed(drs: &Drs) -> Result<(), Malformed> {
    let mut checker = Checker::default();
    checker.boxes(&[drs]).map_err(|flaw| Malformed {
        flaw,
        place: checker.place,
    })
}

#[derive(Default)]
struct Checker {
    declared: FxHashSet<Referent>,
    accessible: FxHashSet<Referent>,
    used: FxHashSet<Referent>,
    place: Place,
}

impl Checker {
    /// Checks boxes of which each sees the earlier ones.
    fn boxes(&mut self, boxes: &[&Drs]) -> Result<(), Flaw> {
        for drs in boxes {
            for &referent in &drs.referents {
                if !self.declared.insert(referent) {
                    return Err(Flaw::DeclaredTwice(referent));
                }
                self.accessible.insert(referent);
            }
            self.conditions(&drs.conditions)?;
            if let Some(&unused) = drs.referents.iter().find(|it| !self.used.contains(it)) {
                return Err(Flaw::Unused(unused));
            }
        }
        for referent in boxes.iter().flat_map(|drs| &drs.referents) {
            self.accessible.remove(referent);
        }
        Ok(())
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Result<(), Flaw> {
        for condition in conditions {
            match condition {
                Condition::Atom(atom, place) => {
                    self.place = *place;
                    check_shape(atom).map_err(Flaw::Shape)?;
                }
                Condition::List(inner) => self.conditions(inner)?,
                Condition::Total(total) if !total.over.referents.contains(&total.of) => {
                    return Err(Flaw::Shape("a total ranges over a referent of its own box"));
                }
                _ => self.boxes(&Vec::from_iter(condition.boxes()))?,
            }
            for referent in condition.own_referents() {
                if !self.accessible.contains(&referent) {
                    return Err(Flaw::OutOfScope(referent));
                }
                self.used.insert(referent);
            }
        }
        Ok(())
    }
}

fn check_shape(atom: &Atom) -> Result<(), &'static str> {
    let compares = |degree| matches!(degree, Degree::MoreThan | Degree::AsMuchAs);
    let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
    match atom {
        Atom::Object(object) => match (&object.quantity, &object.unit) {
            (None, unit) => require(
                unit.is_none() && object.class != NounClass::Countable,
                "a countable or measured noun needs a quantity",
            ),
            (Some((_, count)), None) => require(
                !count.is_real() && !count.as_str().starts_with('-'),
                "a count is a whole number, and not negative",
            ),
            (Some(_), Some(_)) => Ok(()),
        },
        Atom::Property(property) => require(
            match (compares(property.degree), &property.compared) {
                (true, _) => property.complement.is_some(),
                (false, compared) => compared.is_none(),
            },
            "`comp_than` and `pos_as`, and only they, compare with something",
        ),
        Atom::Predicate { arguments, .. } => require(
            matches!(arguments.len(), 1..=3),
            "a verb has one to three arguments",
        ),
        Atom::Adverb { degree, .. } => {
            require(!compares(*degree), "an adverb compares with nothing")
        }
        Atom::Of { .. }
        | Atom::Preposition { .. }
        | Atom::HasPart { .. }
        | Atom::Query { .. }
        | Atom::Formula { .. } => Ok(()),
    }
}
