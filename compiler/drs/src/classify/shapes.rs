//! Shapes that span several conditions of a box.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::structure::{Atom, Condition, Drs, Modal, Object, Place, Quantifier};
use crate::term::{Referent, Term};

/// The simple conditions of one box, those of its condition lists included.
#[derive(Default)]
pub(super) struct Contents<'a> {
    atoms: Vec<Member<'a>>,
    inner: Vec<&'a Condition>,
    declared: FxHashSet<Referent>,
    objects: FxHashMap<Referent, &'a Object>,
    preposition_objects: FxHashMap<Referent, Vec<&'a Term>>,
    queried: FxHashSet<Referent>,
    listed: FxHashSet<Referent>,
    /// The referents that only describe a copula's subject, as in "is a clerk" and "is busy".
    complements: FxHashSet<Referent>,
}

struct Member<'a> {
    atom: &'a Atom,
    place: Place,
    is_listed: bool,
}

impl<'a> Contents<'a> {
    pub(super) fn of(drs: &'a Drs) -> Self {
        let mut contents = Self {
            declared: drs.referents.iter().copied().collect(),
            ..Self::default()
        };
        contents.add(&drs.conditions, false);
        for member in &contents.atoms {
            if let Atom::Predicate {
                verb, arguments, ..
            } = member.atom
                && let ("be", [_, Term::Referent(complement)]) = (&**verb, arguments.as_slice())
                && contents.declared.contains(complement)
                && !contents.queried.contains(complement)
                && !contents
                    .object(*complement)
                    .is_some_and(Object::is_indefinite_pronoun)
            {
                contents.complements.insert(*complement);
            }
        }
        contents
    }

    fn add(&mut self, conditions: &'a [Condition], is_listed: bool) {
        for condition in conditions {
            match condition {
                Condition::List(listed) => self.add(listed, true),
                Condition::Atom(atom, place) => {
                    match atom {
                        Atom::Object(object) => {
                            self.objects.insert(object.referent, object);
                            self.listed.extend(is_listed.then_some(object.referent));
                        }
                        Atom::Preposition { event, object, .. } => {
                            (self.preposition_objects.entry(*event).or_default()).push(object);
                        }
                        Atom::Query { referent, .. } => self.queried.extend([*referent]),
                        _ => {}
                    }
                    self.atoms.push(Member {
                        atom,
                        place: *place,
                        is_listed,
                    });
                }
                _ => self.inner.push(condition),
            }
        }
    }

    pub(super) fn object(&self, referent: Referent) -> Option<&'a Object> {
        self.objects.get(&referent).copied()
    }

    pub(super) fn is_complement(&self, referent: Referent) -> bool {
        self.complements.contains(&referent)
    }

    pub(super) fn preposition_objects(&self, event: Referent) -> &[&'a Term] {
        self.preposition_objects
            .get(&event)
            .map_or(&[], Vec::as_slice)
    }

    fn count(&self, is_wanted: impl Fn(&Atom) -> bool) -> usize {
        self.atoms.iter().filter(|it| is_wanted(it.atom)).count()
    }

    /// Whether the box brings in a thing of its own.
    pub(super) fn has_things(&self) -> bool {
        self.objects.keys().any(|&it| !self.is_complement(it))
    }

    /// Whether the box says one fact about things from outside it.
    pub(super) fn is_one_fact(&self) -> bool {
        self.inner.is_empty()
            && !self.has_things()
            && self.count(|it| matches!(it, Atom::Predicate { .. } | Atom::Formula { .. })) == 1
            && self.count(|it| matches!(it, Atom::Object(_) | Atom::Property(_))) <= 1
    }

    /// The place of a verb that links two things which a test counts. Outside a test only an upper
    /// bound counts, and only what its condition list brings in.
    pub(super) fn linked_counts(&self, is_tested: bool) -> Option<Place> {
        let is_counted = |referent: &Referent| {
            (is_tested || self.listed.contains(referent))
                && !self.queried.contains(referent)
                && self.object(*referent).is_some_and(needs_counting)
        };
        let links_counts = |member: &&Member| match member.atom {
            Atom::Predicate {
                event,
                verb,
                arguments,
            } if &**verb != "be" => {
                let terms = arguments
                    .iter()
                    .chain(self.preposition_objects(*event).iter().copied());
                let mut counted = terms.filter_map(Term::as_referent).filter(is_counted);
                counted
                    .next()
                    .is_some_and(|first| counted.any(|other| other != first))
            }
            _ => false,
        };
        let mut candidates = self.atoms.iter().filter(|it| is_tested || it.is_listed);
        candidates.find(links_counts).map(|member| member.place)
    }

    /// Whether this is the then-box of "nothing but": it only says what an outer thing is.
    fn only_identifies(&self, outer: &Self) -> bool {
        self.atoms.iter().any(|member| match member.atom {
            Atom::Predicate {
                verb, arguments, ..
            } => match (&**verb, arguments.as_slice()) {
                ("be", [Term::Referent(subject), complement]) => {
                    outer.declared.contains(subject)
                        && complement
                            .as_referent()
                            .is_none_or(|it| self.object(it).is_some())
                }
                _ => false,
            },
            _ => false,
        })
    }
}

/// Whether one match is too little to decide the noun's count.
fn needs_counting(object: &Object) -> bool {
    let is_plain = object.unit.is_none() && !object.is_coordination();
    is_plain
        && object.quantity.as_ref().is_some_and(|(quantifier, count)| {
            !matches!(
                (quantifier, count.as_str()),
                (Quantifier::Equal, "1")
                    | (Quantifier::AtLeast, "0" | "1")
                    | (Quantifier::MoreThan, "0")
            )
        })
}

fn is_upper_bound(object: &Object) -> bool {
    object
        .quantity
        .as_ref()
        .is_some_and(|(quantifier, count)| match quantifier {
            Quantifier::AtMost | Quantifier::LessThan | Quantifier::Exactly => true,
            Quantifier::Equal => count.as_str() == "0",
            Quantifier::AtLeast | Quantifier::MoreThan => false,
        })
}

/// Whether a modal's box holds a restriction that the modal would leave without force. A modal
/// distributes over "every", so then-boxes count as directly inside it.
pub(super) fn restricts_under(modal: Modal, inner: &Drs) -> bool {
    let contents = Contents::of(inner);
    let permits = matches!(modal, Modal::Can | Modal::May);
    contents.objects.values().any(|it| is_upper_bound(it))
        || contents.inner.iter().any(|condition| match condition {
            Condition::Not(_) => permits,
            Condition::Implies {
                antecedent,
                consequent,
            } => {
                permits && is_nothing_but(antecedent, consequent)
                    || restricts_under(modal, consequent)
            }
            _ => false,
        })
}

fn is_nothing_but(antecedent: &Drs, consequent: &Drs) -> bool {
    let scope = Contents::of(antecedent);
    scope.count(|it| matches!(it, Atom::Predicate { .. })) > 0
        && Contents::of(consequent).only_identifies(&scope)
}

/// Whether two verbs under a modal are joined by things that are brought in under it, in a part
/// that is tested or negated. The restriction of an "every" is read outside the modal.
pub(super) fn verbs_share_a_thing(inner: &Drs, is_tested: bool) -> bool {
    if is_tested {
        let mut links = Links::default();
        links.add(inner);
        return links.joins_two_verbs();
    }
    Contents::of(inner)
        .inner
        .iter()
        .any(|condition| match condition {
            Condition::Not(negated) => verbs_share_a_thing(negated, true),
            Condition::Implies { consequent, .. } => verbs_share_a_thing(consequent, false),
            _ => false,
        })
}

/// Which of the referents under a modal stand together in a condition.
#[derive(Default)]
struct Links {
    neighbours: FxHashMap<Referent, Vec<Referent>>,
    events: FxHashSet<Referent>,
}

impl Links {
    fn add(&mut self, drs: &Drs) {
        (self.neighbours).extend(drs.referents.iter().map(|&it| (it, Vec::new())));
        let contents = Contents::of(drs);
        for member in &contents.atoms {
            if let Atom::Predicate { event, .. } = member.atom {
                self.events.insert(*event);
            }
            let mut local = member.atom.referents();
            local.retain(|it| self.neighbours.contains_key(it));
            for pair in local.windows(2) {
                self.neighbours.entry(pair[0]).or_default().push(pair[1]);
                self.neighbours.entry(pair[1]).or_default().push(pair[0]);
            }
        }
        for condition in contents.inner {
            match condition {
                Condition::Implies { consequent, .. } => self.add(consequent),
                Condition::Clause(..) => {}
                _ => condition.boxes().for_each(|inner| self.add(inner)),
            }
        }
    }

    fn joins_two_verbs(mut self) -> bool {
        for &event in &self.events {
            let mut pending = vec![event];
            while let Some(next) = pending.pop() {
                if next != event && self.events.contains(&next) {
                    return true;
                }
                pending.extend(self.neighbours.remove(&next).into_iter().flatten());
            }
        }
        false
    }
}
