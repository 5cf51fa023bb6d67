//! "Within 30 days" names a length of time, though its DRS counts thirty things.

use std::borrow::Cow;

use acec_drs::{Atom as Simple, Comparison, Condition, Quantifier, QueryWord, Referent, Term};
use acec_stdlib::messages::IDLE_WORDS;
use acec_stdlib::units;
use rustc_hash::FxHashMap;

use super::{Reader, Scope};
use crate::logic::WITHIN;
use crate::problem::Problem;

impl Reader {
    /// The conditions, with each counted unit after "within" as a quantity. Also gives the
    /// quantities, by the referents that they replace.
    pub(super) fn with_spans<'a>(
        &mut self,
        conditions: &'a [Condition],
        scope: &Scope,
    ) -> (Cow<'a, [Condition]>, FxHashMap<Referent, Term>) {
        let mut spans = FxHashMap::from_iter(conditions.iter().filter_map(|it| self.span(it)));
        if spans.is_empty() {
            return (Cow::Borrowed(conditions), spans);
        }
        let mut conditions = conditions.to_vec();
        self.read_strict_bounds(&mut conditions, &mut spans, scope);
        conditions.retain_mut(|condition| {
            let Condition::Atom(atom, _) = condition else {
                return true;
            };
            match atom {
                Simple::Object(object) => return !spans.contains_key(&object.referent),
                Simple::Query { referent, word } if spans.contains_key(referent) => {
                    *word = QueryWord::What;
                }
                Simple::Preposition { object, .. } => {
                    if let Some(span) = object.as_referent().and_then(|it| spans.get(&it)) {
                        *object = span.clone();
                    }
                }
                _ => {}
            }
            true
        });
        let mut replaced = spans;
        replaced.retain(|_, it| it.as_referent().is_none());
        (Cow::Owned(conditions), replaced)
    }

    /// A test of "within less than 10 days" compares the stated span. A statement or a permission
    /// has no place for a strict bound, and gives "within 10 days".
    fn read_strict_bounds(
        &mut self,
        conditions: &mut [Condition],
        spans: &mut FxHashMap<Referent, Term>,
        scope: &Scope,
    ) {
        for condition in conditions {
            let Condition::Atom(Simple::Object(object), place) = condition else {
                continue;
            };
            let (referent, place) = (object.referent, *place);
            if !matches!(object.quantity, Some((Quantifier::LessThan, _))) {
                continue;
            }
            if scope.tested && scope.is_actual() {
                if let Some(limit) = spans.remove(&referent) {
                    let formula = Simple::Formula {
                        left: Term::Referent(referent),
                        comparison: Comparison::Less,
                        right: limit,
                    };
                    *condition = Condition::Atom(formula, place);
                }
            } else if spans.contains_key(&referent) {
                let message = "after `within`, this `less than` is read as `at most`";
                let help = "write the longest span that is meant, as in `within 9 days`";
                let warning = Problem::new(IDLE_WORDS, self.site(place), message).help(help);
                self.warnings.push(warning);
            }
        }
    }

    /// The object of "within", if it is a counted unit of which nothing else is said. "How many
    /// days" stays a referent, and asks for the quantity.
    pub(super) fn span(&self, condition: &Condition) -> Option<(Referent, Term)> {
        let Condition::Atom(
            Simple::Preposition {
                preposition,
                object: Term::Referent(referent),
                ..
            },
            _,
        ) = condition
        else {
            return None;
        };
        let object = (self.objects.get(referent)).filter(|_| &**preposition == WITHIN)?;
        units::find(&object.noun).filter(|_| object.unit.is_none())?;
        let span = match (&object.quantity, self.uses[referent]) {
            (_, 3) if self.queried.contains(referent) => Term::Referent(*referent),
            (Some((Quantifier::Equal | Quantifier::AtMost | Quantifier::LessThan, count)), 2) => {
                Term::Number(count.clone(), Some(object.noun.clone()))
            }
            _ => return None,
        };
        Some((*referent, span))
    }
}
