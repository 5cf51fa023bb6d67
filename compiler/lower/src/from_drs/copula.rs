//! What the conditions of a box do to each other: copulas identify, and modifiers attach.

use acec_drs::{Atom as Simple, Condition, QueryWord, Referent, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reader, Scope};
use crate::logic::{Arg, Modifier};

use super::atoms::noun;

pub type Modifiers = Vec<(Modifier, Option<Term>)>;

/// What a box says about its events and nouns, apart from the conditions that name them.
#[derive(Default)]
pub struct Surroundings {
    pub modifiers: FxHashMap<Referent, Modifiers>,
    /// The nouns that an of-phrase of the same box takes over.
    pub owned: FxHashSet<Referent>,
    /// The nouns whose of-phrase stands under an "every": "the fee of every order".
    pub owned_by_each: FxHashSet<Referent>,
    /// The copulas that need no relation of their own, and whether their sides are now one term.
    pub absorbed: FxHashMap<Referent, bool>,
}

/// What copulas do to the nouns and adjectives beside them.
#[derive(Default)]
pub struct Copulas {
    /// The things whose noun and adjectives take the copula's modals and modifiers.
    pub carriers: FxHashMap<Referent, Modifiers>,
    /// The things that are the subject of a copula.
    pub subjects: FxHashSet<Referent>,
}

fn simple_conditions(conditions: &[Condition]) -> impl Iterator<Item = &Simple> {
    conditions.iter().filter_map(|condition| match condition {
        Condition::Atom(atom, _) => Some(atom),
        _ => None,
    })
}

fn asks_for_modifier(word: QueryWord) -> bool {
    matches!(word, QueryWord::Where | QueryWord::When | QueryWord::How)
}

impl Reader {
    /// Makes one term of the two sides of each copula, where a side belongs to this box.
    pub(super) fn identify(
        &mut self,
        referents: &[Referent],
        conditions: &[Condition],
        scope: &Scope,
    ) -> Surroundings {
        let (mut around, described) = self.surroundings(conditions);
        let replaceable =
            |it: &&Referent| !self.is_counted(**it, scope) && !self.is_coordination(**it);
        let local: FxHashSet<u32> = (referents.iter().filter(replaceable))
            .filter_map(|it| Some(self.terms.get(it)?.as_var()?.id))
            .collect();
        let totalled = FxHashMap::from_iter(conditions.iter().filter_map(|it| match it {
            Condition::Total(total) => Some((total.result, total.of)),
            _ => None,
        }));
        for atom in simple_conditions(conditions) {
            match atom {
                Simple::Predicate {
                    event,
                    verb,
                    arguments,
                } if &**verb == "be" => {
                    let [subject, complement] = &arguments[..] else {
                        continue;
                    };
                    self.copulas.subjects.extend(subject.as_referent());
                    let modifiers = around.modifiers.get(event).cloned().unwrap_or_default();
                    // "The sum of the wages of Ann in 2017" adds the wages that she has in 2017.
                    let totalled = (arguments.iter())
                        .find_map(|it| totalled.get(&it.as_referent()?))
                        .filter(|_| !modifiers.is_empty() && scope.modals.is_empty());
                    if let Some(values) = totalled {
                        self.copulas.carriers.insert(*values, modifiers.clone());
                    }
                    if !modifiers.is_empty() || !scope.modals.is_empty() {
                        let mut sides = [complement, subject]
                            .into_iter()
                            .filter_map(Term::as_referent);
                        match sides.find(|it| described.contains(it)) {
                            Some(carrier) => drop(self.copulas.carriers.insert(carrier, modifiers)),
                            None if totalled.is_some() => {}
                            None => continue,
                        }
                    }
                    around
                        .absorbed
                        .insert(*event, self.unify(subject, complement, &local));
                }
                Simple::Formula {
                    left,
                    comparison: acec_drs::Comparison::Equal,
                    right,
                } if scope.modals.is_empty() => {
                    self.unify(left, right, &local);
                }
                _ => {}
            }
        }
        around
    }

    /// Also gives the referents that have a noun or an adjective here.
    fn surroundings(&mut self, conditions: &[Condition]) -> (Surroundings, FxHashSet<Referent>) {
        let (mut around, mut described) = (Surroundings::default(), FxHashSet::default());
        let mut rules = vec![conditions];
        while let Some(conditions) = rules.pop() {
            for condition in conditions {
                if let Condition::Implies { consequent, .. } = condition {
                    let owned =
                        simple_conditions(&consequent.conditions).filter_map(|atom| match atom {
                            Simple::Of { owned, .. } => owned.as_referent(),
                            _ => None,
                        });
                    around.owned_by_each.extend(owned);
                    rules.push(&consequent.conditions);
                }
            }
        }
        for atom in simple_conditions(conditions) {
            let mut modify = |event: &Referent, modifier| {
                around.modifiers.entry(*event).or_default().push(modifier);
            };
            match atom {
                Simple::Object(object) => described.extend(noun(object).map(|_| object.referent)),
                Simple::Property(property) => described.extend(property.subject.as_referent()),
                Simple::Of { owned, .. } => around.owned.extend(owned.as_referent()),
                Simple::Adverb {
                    event,
                    adverb,
                    degree,
                } => {
                    modify(event, (Modifier::Adverb(adverb.clone(), *degree), None));
                }
                Simple::Preposition {
                    event,
                    preposition,
                    object,
                } => {
                    modify(
                        event,
                        (
                            Modifier::Preposition(preposition.clone()),
                            Some(object.clone()),
                        ),
                    );
                }
                Simple::Query { referent, word } if asks_for_modifier(*word) => {
                    // The answer needs a term, and an event has none: it takes an unused referent.
                    let answer = Referent(u32::MAX - self.terms.len() as u32);
                    self.terms.insert(answer, self.supply.fresh("answer").arg());
                    modify(
                        referent,
                        (Modifier::Asked(*word), Some(Term::Referent(answer))),
                    );
                }
                Simple::HasPart { group, member } => {
                    if let Some(group) = group.as_referent().filter(|it| self.is_coordination(*it))
                        && let Arg::Var(var) = self.term(&Term::Referent(group))
                    {
                        self.members.entry(var.id).or_default().push(member.clone());
                    }
                }
                Simple::Predicate { .. } | Simple::Query { .. } | Simple::Formula { .. } => {}
            }
        }
        (around, described)
    }

    pub(super) fn is_coordination(&self, referent: Referent) -> bool {
        self.objects
            .get(&referent)
            .is_some_and(|it| &*it.noun == "na")
    }

    /// Whether the two terms are now the same.
    fn unify(&mut self, left: &Term, right: &Term, local: &FxHashSet<u32>) -> bool {
        let is_named = |term: &Term| {
            term.as_referent()
                .is_some_and(|it| self.names.contains_key(&it))
        };
        // The author's own variable is the one to keep.
        let order = if is_named(right) && !is_named(left) {
            [left, right]
        } else {
            [right, left]
        };
        let [a, b] = order.map(|term| self.term(term));
        if a == b {
            return a.is_plain();
        }
        for (old, new) in [(&a, &b), (&b, &a)] {
            if let Arg::Var(var) = old
                && local.contains(&var.id)
                && new.is_plain()
            {
                self.identified.insert(var.id, new.clone());
                return true;
            }
        }
        false
    }
}
