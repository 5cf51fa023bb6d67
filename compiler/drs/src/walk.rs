//! Ways through a DRS that several passes share.

use crate::structure::{Atom, Condition, Drs, Place};
use crate::term::{Referent, Term};

impl Drs {
    /// Visits every condition at any depth, each before those inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Condition)) {
        for condition in &self.conditions {
            condition.visit(visitor);
        }
    }
}

impl Condition {
    /// The boxes directly inside this condition. A condition list is no box.
    pub fn boxes(&self) -> impl Iterator<Item = &Drs> {
        let boxes = match self {
            Self::Atom(..) | Self::List(_) => [None, None],
            Self::Implies {
                antecedent: first,
                consequent: second,
            }
            | Self::Or(first, second) => [Some(first), Some(second)],
            Self::Not(inner)
            | Self::NotProvable(inner)
            | Self::Modal(_, inner)
            | Self::Question(inner)
            | Self::Command(inner)
            | Self::Clause(_, inner)
            | Self::Default(inner) => [Some(inner), None],
            Self::Total(total) => [Some(&total.over), None],
        };
        boxes.into_iter().flatten()
    }

    /// The same boxes as [`boxes`](Self::boxes), to be changed.
    pub fn boxes_mut(&mut self) -> impl Iterator<Item = &mut Drs> {
        let boxes = match self {
            Self::Atom(..) | Self::List(_) => [None, None],
            Self::Implies {
                antecedent: first,
                consequent: second,
            }
            | Self::Or(first, second) => [Some(first), Some(second)],
            Self::Not(inner)
            | Self::NotProvable(inner)
            | Self::Modal(_, inner)
            | Self::Question(inner)
            | Self::Command(inner)
            | Self::Clause(_, inner)
            | Self::Default(inner) => [Some(inner), None],
            Self::Total(total) => [Some(&mut total.over), None],
        };
        boxes.into_iter().flatten()
    }

    /// Visits this condition, then every condition inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Condition)) {
        visitor(self);
        if let Self::List(conditions) = self {
            for condition in conditions {
                condition.visit(visitor);
            }
        }
        for inner in self.boxes() {
            inner.visit(visitor);
        }
    }

    /// The referents that this condition uses itself, leaving aside the conditions inside it.
    pub fn own_referents(&self) -> Vec<Referent> {
        match self {
            Self::Atom(atom, _) => atom.referents(),
            Self::Clause(label, _) => vec![*label],
            Self::Total(total) => vec![total.result],
            Self::Not(_)
            | Self::NotProvable(_)
            | Self::Implies { .. }
            | Self::Or(..)
            | Self::Modal(..)
            | Self::Question(_)
            | Self::Command(_)
            | Self::List(_)
            | Self::Default(_) => Vec::new(),
        }
    }

    /// The place of the first simple condition in this one.
    pub fn first_place(&self) -> Option<Place> {
        match self {
            Self::Atom(_, place) => Some(*place),
            Self::List(conditions) => conditions.iter().find_map(Self::first_place),
            _ => (self.boxes().flat_map(|inner| &inner.conditions)).find_map(Self::first_place),
        }
    }
}

/// Lists an atom's leading referent and its terms, by shared or by mutable reference.
macro_rules! slots {
    ($atom:expr, $($mutable:tt)?) => {
        match $atom {
            Atom::Object(object) => (Some(&$($mutable)? object.referent), Vec::new()),
            Atom::Query { referent, .. } | Atom::Adverb { event: referent, .. } => {
                (Some(referent), Vec::new())
            }
            Atom::Predicate { event, arguments, .. } => (Some(event), Vec::from_iter(arguments)),
            Atom::Preposition { event, object, .. } => (Some(event), vec![object]),
            Atom::Of { owned: left, owner: right }
            | Atom::HasPart { group: left, member: right }
            | Atom::Formula { left, right, .. } => (None, vec![left, right]),
            Atom::Property(property) => {
                let mut terms = vec![&$($mutable)? property.subject];
                terms.extend(&$($mutable)? property.complement);
                if let Some((_, other)) = &$($mutable)? property.compared {
                    terms.push(other);
                }
                (None, terms)
            }
        }
    };
}

impl Atom {
    /// The arguments that may be values, in order.
    pub fn terms(&self) -> Vec<&Term> {
        slots!(self,).1
    }

    /// Every occurrence of a referent, in order.
    pub fn referents(&self) -> Vec<Referent> {
        let (leading, terms) = slots!(self,);
        let mut referents = Vec::from_iter(leading.copied());
        for term in terms {
            term.visit(&mut |part| referents.extend(part.as_referent()));
        }
        referents
    }

    /// Replaces every occurrence of a referent, in order.
    pub fn rename(&mut self, renaming: &mut impl FnMut(Referent) -> Referent) {
        let (leading, terms) = slots!(self, mut);
        if let Some(referent) = leading {
            *referent = renaming(*referent);
        }
        for term in terms {
            term.rename(renaming);
        }
    }
}

impl Term {
    pub fn as_referent(&self) -> Option<Referent> {
        match self {
            Self::Referent(referent) => Some(*referent),
            _ => None,
        }
    }

    /// Visits this term, then every term inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Term)) {
        visitor(self);
        match self {
            Self::List(items) | Self::Set(items) => items.iter().for_each(|it| it.visit(visitor)),
            Self::Expression(_, left, right) => {
                left.visit(visitor);
                right.visit(visitor);
            }
            _ => {}
        }
    }

    fn rename(&mut self, renaming: &mut impl FnMut(Referent) -> Referent) {
        match self {
            Self::Referent(referent) => *referent = renaming(*referent),
            Self::List(items) | Self::Set(items) => {
                items.iter_mut().for_each(|it| it.rename(renaming));
            }
            Self::Expression(_, left, right) => {
                left.rename(renaming);
                right.rename(renaming);
            }
            _ => {}
        }
    }
}
