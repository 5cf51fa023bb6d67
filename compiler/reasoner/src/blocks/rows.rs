//! Which statements a store keeps as rows.

use acec_drs::{Atom, Condition, Discourse, Drs, Term};

use crate::data::Datum;
use crate::reading::statements::visit_atoms;

/// Whether a statement has a label or a rank, which a row could not keep.
pub(crate) fn is_ranked(statement: &Drs, text: &Discourse) -> bool {
    let mut places = statement
        .conditions
        .iter()
        .filter_map(Condition::first_place);
    places.any(|it| {
        text.sentence(it.sentence)
            .is_some_and(|it| it.ranking.ranks_facts())
    })
}

/// Whether a statement of a text is a plain fact with a value or a cell in it.
pub(crate) fn is_row(statement: &Drs, text: &Discourse) -> bool {
    let mut has_value = false;
    visit_atoms(statement, |atom, _| {
        has_value |= atom.terms().iter().any(|it| it.as_referent().is_none());
    });
    has_value && is_plain(statement) && !is_ranked(statement, text)
}

/// Whether a box holds nothing but plain facts.
pub(crate) fn is_plain(drs: &Drs) -> bool {
    drs.conditions.iter().all(is_plain_fact)
}

/// Whether a condition says the same of whatever values it is given.
fn is_plain_fact(condition: &Condition) -> bool {
    let Condition::Atom(atom, _) = condition else {
        return false;
    };
    let is_simple = |term: &&Term| {
        matches!(term, Term::Referent(_) | Term::Cell(_)) || Datum::of_term(term).is_some()
    };
    let is_kind = match atom {
        // An identity of two values is a check.
        Atom::Predicate {
            verb, arguments, ..
        } if &**verb == "be" && arguments.len() == 2 => {
            arguments.iter().any(|term| term.as_referent().is_some())
        }
        Atom::Object(object) => object.quantity.as_ref().is_none_or(|(quantifier, count)| {
            *quantifier == acec_drs::Quantifier::Equal && count.as_str() == "1"
        }),
        Atom::Predicate { .. }
        | Atom::Property(_)
        | Atom::Of { .. }
        | Atom::Adverb { .. }
        | Atom::Preposition { .. } => true,
        Atom::HasPart { .. } | Atom::Query { .. } | Atom::Formula { .. } => false,
    };
    is_kind && atom.terms().iter().all(is_simple)
}
