//! Tests of values, against what the policy gives exactly or by a bound.

use super::Writer;
use super::wordings::Way;
use crate::policy::meaning::{Bounded, Modifier, Said, Word, bound_name};
use acec_drs::{Comparison, Modal, QueryWord, Term};

impl Writer<'_> {
    /// The ways in which a wording's values may be given: exactly, or by a bound that is stated.
    pub(super) fn with_values(&mut self, way: Way) -> Vec<Way> {
        let main = way.said[0].clone();
        let mut ways = vec![way.clone().exact()];
        let is_permitted = main.modal == Some(Modal::May);
        if let Some(bounded) = &main.bounded {
            let is_year = bounded
                .limits
                .iter()
                .all(|it| matches!(it.1, Term::Number(_, None)));
            let others = [("on", if is_year { "in" } else { "at" }), ("at", "on")]
                .into_iter()
                .filter(|_| bounded.is_moment);
            let is_bounded = |preposition: &str| {
                main.modifiers.contains(&Modifier::Preposition(
                    preposition.into(),
                    Term::Referent(bounded.value),
                ))
            };
            ways.extend(
                others
                    .filter(|it| {
                        is_bounded(it.0)
                            && main
                                .modifiers
                                .iter()
                                .all(|other| other.word().is_none_or(|word| **word != *it.1))
                    })
                    .filter_map(|(from, to)| {
                        Some(way.with_main(with_preposition(&main, from, to)?).exact())
                    }),
            );
            // A stated bound meets a looser one, and a permission runs the other way.
            let mut stated = way.clone();
            stated.said[0] = main.with_stated_bound(|comparison, limit| {
                let own = self.local();
                let is_lower = matches!(comparison, Comparison::Greater | Comparison::AtLeast);
                stated.locals.push(own);
                stated.limits.push((
                    Term::Referent(own),
                    if is_lower != is_permitted {
                        Comparison::AtLeast
                    } else {
                        Comparison::AtMost
                    },
                    limit.clone(),
                ));
                Term::Referent(own)
            });
            ways.push(stated);
        } else if main.modal.is_some() {
            if let Some((limit, is_number)) = self.asked_limit(&way) {
                ways.retain(|_| !is_number);
                ways.push(limit);
            }
            ways.extend(self.within_stated_bounds(&way));
        } else if let Some(limit) = main
            .modifiers
            .iter()
            .find(|it| it.word().is_some_and(|it| &**it == "within"))
            .and_then(Modifier::object)
        {
            for mut said in ["after", "in"]
                .into_iter()
                .filter_map(|it| with_preposition(&main, "within", it))
            {
                let span = self.local();
                said.modifiers.iter_mut().for_each(|it| {
                    if let Modifier::Preposition(_, object) = it
                        && object == limit
                    {
                        *object = Term::Referent(span)
                    }
                });
                let bounded = Some(Bounded {
                    value: span,
                    limits: vec![(Comparison::AtMost, limit.clone())],
                    is_moment: false,
                });
                ways.push(way.with_main(Said { bounded, ..said }).exact());
            }
        }
        if is_permitted {
            ways.extend(
                ways.clone()
                    .iter()
                    .flat_map(|it| self.with_fewer_qualifiers(it)),
            );
        }
        ways
    }

    /// "May spend up to $500" as the answer to "how much", and whether only a number is asked for.
    fn asked_limit(&self, way: &Way) -> Option<(Way, bool)> {
        let main = &way.said[0];
        let value = main.arguments.get(1)?.as_referent()?;
        let asked = self
            .meaning
            .things
            .get(value.0 as usize)
            .filter(|it| it.asked == Some(QueryWord::What) && it.kinds.is_empty())?;
        let stated = |comparison| {
            let bounded = Some(Bounded {
                value,
                limits: vec![(comparison, Term::Referent(value))],
                is_moment: false,
            });
            Said {
                bounded,
                ..main.clone()
            }
            .with_stated_bound(|_, it| it.clone())
        };
        let mut bounds = [Comparison::AtMost, Comparison::Less, Comparison::AtLeast]
            .into_iter()
            .map(stated);
        Some((
            way.with_main(bounds.find(|it| self.glossary.gives(it))?),
            asked.sort.is_some(),
        ))
    }

    /// "May spend $200", where the policy says "may spend up to $500".
    fn within_stated_bounds(&mut self, way: &Way) -> Vec<Way> {
        let (main, mut ways) = (&way.said[0], Vec::new());
        let is_permitted = main.modal == Some(Modal::May);
        let objects = main.arguments.iter().skip(1).map(|it| (None, it));
        let after_prepositions = main
            .modifiers
            .iter()
            .filter_map(|it| Some((Some(&**it.word()?), it.object()?)));
        let comparisons = [
            Comparison::AtMost,
            Comparison::Less,
            Comparison::AtLeast,
            Comparison::Greater,
        ];
        for (preposition, value) in objects
            .chain(after_prepositions)
            .filter(|it| !matches!(it.1, Term::Named(_) | Term::Referent(_)))
        {
            for (is_moment, comparison) in [false, true]
                .into_iter()
                .flat_map(|it| comparisons.map(|comparison| (it, comparison)))
            {
                let is_upper = matches!(comparison, Comparison::AtMost | Comparison::Less);
                let is_possible = is_moment == matches!(preposition, Some("on" | "at"))
                    && (is_permitted || !is_upper);
                if !is_possible
                    || !self.glossary.uses(&main.word).is_given_with(&bound_name(
                        preposition,
                        comparison,
                        is_moment,
                    ))
                {
                    continue;
                }
                let (stand_in, limit) = (self.local(), self.local());
                let mut said = main.clone();
                let terms = said.modifiers.iter_mut().filter_map(|it| {
                    if let Modifier::Preposition(_, object) = it {
                        Some(object)
                    } else {
                        None
                    }
                });
                said.arguments
                    .iter_mut()
                    .chain(terms)
                    .filter(|it| **it == *value)
                    .for_each(|it| *it = Term::Referent(stand_in));
                said.bounded = Some(Bounded {
                    value: stand_in,
                    limits: vec![(comparison, Term::Referent(limit))],
                    is_moment,
                });
                let mut stated = way.with_main(said.with_stated_bound(|_, it| it.clone()));
                stated.locals.push(limit);
                stated.limits.push((
                    value.clone(),
                    if is_permitted {
                        comparison
                    } else {
                        Comparison::AtMost
                    },
                    Term::Referent(limit),
                ));
                ways.push(stated);
            }
        }
        ways
    }

    /// Who may read a file may read it on Monday.
    fn with_fewer_qualifiers(&self, way: &Way) -> Vec<Way> {
        let main = &way.said[0];
        let forms = self
            .glossary
            .uses(&main.word)
            .given
            .iter()
            .filter(|it| it.modal == main.modal && it.modifiers.len() < main.modifiers.len());
        let mut kept = Vec::from_iter(forms.map(|form| {
            Vec::from_iter(
                main.modifiers
                    .iter()
                    .filter(|it| it.word().is_some_and(|it| form.has(it)))
                    .cloned(),
            )
        }));
        kept.dedup();
        let is_free = |modifiers: &Vec<Modifier>| {
            way.locals.is_empty()
                && main.mentions.is_none()
                && main.modifiers.iter().all(|it| {
                    modifiers.contains(it)
                        || it.object().is_none_or(|it| it.as_referent().is_none())
                })
        };
        kept.into_iter()
            .filter(is_free)
            .map(|modifiers| {
                way.with_main(Said {
                    modifiers,
                    ..main.clone()
                })
            })
            .collect()
    }
}

fn with_preposition(said: &Said, from: &str, to: &str) -> Option<Said> {
    let mut said = said.clone();
    let word = said.modifiers.iter_mut().find_map(|it| match it {
        Modifier::Preposition(word, _) if **word == *from => Some(word),
        _ => None,
    })?;
    *word = to.into();
    if said.word == Word::Placed(from.into()) {
        said.word = Word::Placed(to.into());
    }
    Some(said)
}
