//! An attribute may have a value for each period, place or purpose. In "The wage of Al is $5 in July.
//! The wage of Al is $6 in July." the DRS has one wage, and the text speaks of two.

use std::borrow::Cow;

use acec_drs::{Atom as Simple, Condition, Referent, Term};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Reader;
use super::atoms::noun;
use super::sides::described;

/// Where the numbers of the added referents start. No text has so many of its own.
const FIRST_COPY: u32 = 1 << 31;

impl Reader {
    /// Gives each copula that sets an attribute a referent of its own, if one of them has a modifier.
    /// Returns the added referents.
    pub(super) fn split_by_period(&mut self, conditions: &mut Cow<[Condition]>) -> Vec<Referent> {
        let repeated = self.repeated_attributes(conditions);
        if repeated.is_empty() {
            return Vec::new();
        }
        let mut descriptions = FxHashMap::<_, Vec<Condition>>::default();
        for condition in conditions.iter() {
            if let Some(thing) = described(condition).filter(|it| repeated.contains_key(it)) {
                descriptions
                    .entry(thing)
                    .or_default()
                    .push(condition.clone());
            }
        }
        let (conditions, mut added) = (conditions.to_mut(), Vec::new());
        for (attribute, copulas) in repeated {
            for &at in &copulas[1..] {
                let copy = Referent(FIRST_COPY + self.objects.len() as u32);
                let mut rename = |it| if it == attribute { copy } else { it };
                let (place, mut own) = (
                    conditions[at].first_place(),
                    descriptions[&attribute].clone(),
                );
                for condition in own.iter_mut().chain([&mut conditions[at]]) {
                    if let Condition::Atom(atom, at) = condition {
                        atom.rename(&mut rename);
                        *at = place.unwrap_or(*at);
                    }
                }
                conditions.extend(own);
                let mut object = self.objects[&attribute].clone();
                object.referent = copy;
                self.objects.insert(copy, object);
                if self.definites.contains(&attribute) {
                    self.definites.insert(copy);
                }
                added.push(copy);
            }
        }
        added
    }

    /// Each attribute that several copulas give a value, with their positions.
    fn repeated_attributes(
        &self,
        conditions: &[Condition],
    ) -> IndexMap<Referent, Vec<usize>, FxBuildHasher> {
        let atoms = || {
            conditions
                .iter()
                .enumerate()
                .filter_map(|(at, it)| match it {
                    Condition::Atom(atom, _) => Some((at, atom)),
                    _ => None,
                })
        };
        let modified = FxHashSet::from_iter(atoms().filter_map(|(_, atom)| match atom {
            Simple::Preposition { event, .. } | Simple::Adverb { event, .. } => Some(*event),
            _ => None,
        }));
        let mut setters = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
        if modified.is_empty() {
            return setters;
        }
        let [mut owned, mut nouns, mut adjectives, mut limited] =
            <[FxHashSet<Referent>; 4]>::default();
        for (_, atom) in atoms() {
            match atom {
                Simple::Of { owned: it, .. } => owned.extend(it.as_referent()),
                Simple::Object(it) => nouns.extend(noun(it).map(|_| it.referent)),
                Simple::Property(it) => adjectives.extend(it.subject.as_referent()),
                _ => {}
            }
        }
        for (at, atom) in atoms() {
            let Simple::Predicate {
                event,
                verb,
                arguments,
            } = atom
            else {
                continue;
            };
            if let ("be", [Term::Referent(subject), value]) = (&**verb, &arguments[..])
                && owned.contains(subject)
                && nouns.contains(subject)
                && !self.names.contains_key(subject)
                && value
                    .as_referent()
                    .is_none_or(|it| !nouns.contains(&it) && !adjectives.contains(&it))
            {
                setters.entry(*subject).or_default().push(at);
                limited.extend(modified.contains(event).then_some(*subject));
            }
        }
        setters.retain(|attribute, copulas| copulas.len() > 1 && limited.contains(attribute));
        setters
    }
}
