//! What a template does with each of its cells.

use acec_drs::{Atom, Cell, Condition, Drs, Term};
use rustc_hash::FxHashSet;

use super::template::cells_in;
use crate::reading::statements::visit_atoms;

#[derive(Default)]
pub(crate) struct Roles {
    /// The cells that something is said of, as of a person or an order.
    pub(super) things: Vec<Cell>,
    /// The cells that are the value of an attribute.
    pub(super) values: Vec<Cell>,
    /// The cells in the condition of a rule that is about more than its own row.
    pub(super) conditions: Vec<Cell>,
    /// The cells that are said of a thing with no name, as in "There is a payment whose amount is …".
    pub(super) of_unnamed: Vec<Cell>,
}

impl Roles {
    pub fn of(template: &Drs) -> Self {
        let (mut roles, mut owned) = (Self::default(), FxHashSet::default());
        visit_atoms(template, |atom, _| {
            if let Atom::Of { owned: thing, .. } = atom {
                owned.extend(thing.as_referent());
            }
        });
        let cell = |term: &Term| match term {
            Term::Cell(cell) => Some(cell.clone()),
            _ => None,
        };
        visit_atoms(template, |atom, _| match atom {
            Atom::Predicate {
                verb, arguments, ..
            } if &**verb == "be" => match &arguments[..] {
                [Term::Referent(it), value] if owned.contains(it) => {
                    roles.values.extend(cell(value))
                }
                [thing, Term::Referent(_)] | [thing] => roles.things.extend(cell(thing)),
                _ => {}
            },
            Atom::Predicate { arguments, .. } => {
                roles.things.extend(arguments.iter().filter_map(cell))
            }
            Atom::Of { owner: thing, .. } | Atom::Preposition { object: thing, .. } => {
                roles.things.extend(cell(thing))
            }
            Atom::Property(property) => roles
                .things
                .extend(property.complement.iter().filter_map(cell)),
            Atom::Object(_)
            | Atom::Adverb { .. }
            | Atom::Formula { .. }
            | Atom::HasPart { .. }
            | Atom::Query { .. } => {}
        });
        template.visit(&mut |condition| {
            if let Condition::Implies { antecedent, .. } = condition {
                let mut looks_beyond = false;
                antecedent.visit(&mut |it| {
                    looks_beyond |= matches!(
                        it,
                        Condition::Atom(Atom::Object(_), _) | Condition::NotProvable(_)
                    )
                });
                if looks_beyond {
                    roles.conditions.extend(cells_in(antecedent, ""));
                }
            }
        });
        roles.of_unnamed = said_of_unnamed(template);
        roles
    }
}

fn said_of_unnamed(template: &Drs) -> Vec<Cell> {
    let (mut known, mut owners) = (FxHashSet::default(), Vec::new());
    visit_atoms(template, |atom, _| match atom {
        Atom::Of { owned, owner, .. } => {
            known.extend(owned.as_referent());
            owners.extend(owned.as_referent().zip(owner.as_referent()));
        }
        Atom::Predicate {
            verb, arguments, ..
        } if &**verb == "be" => {
            known.extend(arguments.iter().filter_map(Term::as_referent));
        }
        _ => {}
    });
    let is_unnamed = |it| !known.contains(&it);
    let is_or_has_unnamed_owner = |it| {
        is_unnamed(it)
            || owners
                .iter()
                .any(|&(owned, owner)| owned == it && is_unnamed(owner))
    };
    let mut cells = Vec::new();
    visit_atoms(template, |atom, _| {
        if let Atom::Predicate { arguments, .. } = atom
            && arguments
                .iter()
                .filter_map(Term::as_referent)
                .any(is_or_has_unnamed_owner)
        {
            cells.extend(arguments.iter().filter_map(|it| match it {
                Term::Cell(cell) => Some(cell.clone()),
                _ => None,
            }));
        }
    });
    cells
}
