//! The meaning of a DRS by brute force: try every thing for every referent.
//!
//! It knows names, whole numbers, days, and a policy's permissions and ranks. It takes a string for
//! the name of its spelling, and applies each rule once, in the order given.
//! It panics on whatever else it meets.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use acec_drs::{
    Atom, Cited, Comparison, Condition, Drs, Modal, Object, Operator, Quantifier, Ranking,
    Referent, Relation, Term, Total, TotalKind,
};

use crate::Rows;
use crate::calendar::{Day, TODAY};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Name(String),
    Number(i64),
    Day(Day),
}

impl Thing {
    fn spelling(&self) -> String {
        match self {
            Self::Name(name) => name.clone(),
            Self::Number(number) => number.to_string(),
            Self::Day(day) => day.to_string(),
        }
    }
}

type Binding = BTreeMap<Referent, Thing>;

/// A word, and the things that it is said of.
type Claim = (String, Vec<Thing>);

/// What the boxes around a stated claim make of it.
#[derive(Clone, Copy)]
enum Mood {
    Plain,
    Denied,
    Granted,
    Forbidden,
}

/// A claim that holds on some days only.
struct Spell {
    claim: Claim,
    first: Day,
    last: Option<Day>,
    /// Whether it gives a value, which one with a later start replaces while that lasts.
    is_value: bool,
}

#[derive(Default)]
pub struct World {
    things: BTreeSet<Thing>,
    /// Each claim, with the occasions on which it is made: the objects of its prepositions.
    claims: BTreeMap<Claim, BTreeSet<Vec<Thing>>>,
    spells: Vec<Spell>,
    granted: BTreeSet<Claim>,
    forbidden: BTreeSet<Claim>,
    nouns: BTreeMap<Referent, String>,
}

impl World {
    /// Takes in one sentence's facts or rules.
    pub fn tell(&mut self, sentence: &Drs) {
        self.learn_nouns(sentence);
        self.assert(sentence, Binding::new(), Mood::Plain);
    }

    /// Takes in labelled rules about one thing each, which conclude, deny, or say where one does not apply.
    pub fn tell_ranked(&mut self, clauses: &[(Ranking, Drs)]) {
        clauses.iter().for_each(|it| self.learn_nouns(&it.1));
        let cites = |from: usize, relation: Relation, to: usize| {
            let label = Cited::Label(clauses[to].0.label.clone().unwrap());
            clauses[from]
                .0
                .ranks
                .iter()
                .any(|it| it.relation == relation && it.cited == label)
        };
        let all = 0..clauses.len();
        // The exceptions to a clause come after it.
        let mut applying = vec![BTreeMap::new(); clauses.len()];
        for at in all.clone().rev() {
            let (antecedent, _) = rule(&clauses[at].1);
            let subject = objects(&antecedent.conditions).next().unwrap().referent;
            for binding in self.matches(&antecedent.conditions, &Binding::new()) {
                let excepts = |it| {
                    cites(it, Relation::Excludes, at)
                        && applying[it].contains_key(&binding[&subject])
                };
                if !all.clone().any(excepts) {
                    applying[at].insert(binding[&subject].clone(), binding);
                }
            }
        }
        let denies =
            |at: usize| matches!(rule(&clauses[at].1).1.conditions[..], [Condition::Not(_)]);
        for at in all
            .clone()
            .filter(|it| !denies(*it) && !clauses[*it].0.is_about_clauses())
        {
            let mut higher = vec![at];
            while let Some(next) = all.clone().find(|it| {
                let is_above = |low: &usize| {
                    cites(*it, Relation::Overrides, *low) || cites(*low, Relation::YieldsTo, *it)
                };
                !higher.contains(it) && higher.iter().any(is_above)
            }) {
                higher.push(next);
            }
            for (thing, binding) in &applying[at] {
                if !higher
                    .iter()
                    .any(|it| denies(*it) && applying[*it].contains_key(thing))
                {
                    self.assert(rule(&clauses[at].1).1, binding.clone(), Mood::Plain);
                }
            }
        }
    }

    fn holds_on(&self, claim: &Claim, day: Day) -> bool {
        let lasting = || {
            let spells = self.spells.iter();
            spells.filter(|it| it.first <= day && it.last.is_none_or(|last| day <= last))
        };
        let replaces = |own: &Spell, other: &Spell| {
            other.first > own.first
                && (&other.claim.0, &other.claim.1[1..]) == (&claim.0, &claim.1[1..])
        };
        self.claims.contains_key(claim)
            || lasting().any(|own| {
                own.claim == *claim && !(own.is_value && lasting().any(|it| replaces(own, it)))
            })
    }

    /// The matches of conditions of which one is tested on a day. `None` if none is.
    fn matches_on_a_day(
        &self,
        conditions: &[Condition],
        binding: &Binding,
    ) -> Option<BTreeSet<Binding>> {
        let (event, day) = atoms(conditions).find_map(|it| match it {
            Atom::Preposition {
                event,
                preposition,
                object,
            } if preposition.starts_with("on:") => Some((event, object)),
            _ => None,
        })?;
        let said = atoms(conditions).find_map(|it| match it {
            Atom::Predicate {
                event: own,
                arguments,
                ..
            } if own == event => arguments.last(),
            _ => None,
        })?;
        let is_dated = |atom: &Atom| match atom {
            Atom::Property(it) => it.subject == *said,
            Atom::Of { owned, .. } => owned == said,
            _ => false,
        };
        let dated = atoms(conditions).find(|it| is_dated(it))?;
        let mut rest = conditions.to_vec();
        rest.retain(|it| !matches!(it, Condition::Atom(it, _) if is_dated(it) || matches!(it, Atom::Preposition { .. })));
        let mut found = self.matches(&rest, binding);
        found.retain(|it| matches!(value(day, it), Some(Thing::Day(day)) if self.holds_on(&self.claim(dated, it).unwrap(), day)));
        Some(found)
    }

    pub fn ask(&mut self, sentence: &Drs) -> Rows {
        self.learn_nouns(sentence);
        let [Condition::Question(question)] = &sentence.conditions[..] else {
            panic!("{sentence} is no question")
        };
        let asked = BTreeMap::from_iter(question.conditions.iter().filter_map(|it| match it {
            Condition::Atom(Atom::Query { referent, .. }, place) => Some((place, referent)),
            _ => None,
        }));

        let row = |binding: Binding| asked.values().map(|it| binding[it].spelling()).collect();
        let matches = self.matches(&question.conditions, &Binding::new());
        matches.into_iter().map(row).collect()
    }

    fn learn_nouns(&mut self, sentence: &Drs) {
        sentence.visit(&mut |condition| {
            if let Condition::Atom(Atom::Object(object), _) = condition {
                self.nouns.insert(object.referent, object.noun.to_string());
            }
        });
    }

    fn assert(&mut self, drs: &Drs, mut binding: Binding, mood: Mood) {
        let mut occasion = Vec::new();
        for atom in atoms(&drs.conditions) {
            if let Atom::Preposition { object, .. } = atom {
                occasion.extend(value(object, &binding));
            } else if let Some([left, right]) = copula(atom) {
                binding = equate(left, right, &binding).expect("a copula names a thing");
            }
        }
        let edge = |word: &str| {
            atoms(&drs.conditions).find_map(|it| match it {
                Atom::Preposition {
                    preposition,
                    object: Term::Date(day),
                    ..
                } if preposition.starts_with(word) => {
                    Some((Day::parse(day), preposition.ends_with("change")))
                }
                _ => None,
            })
        };
        for condition in &drs.conditions {
            match (condition, mood) {
                (Condition::Atom(atom, _), _) => {
                    let Some(claim) = self.claim(atom, &binding) else {
                        continue;
                    };
                    self.things.extend(claim.1.iter().cloned());
                    match mood {
                        Mood::Plain
                            if let Some((first, is_value)) = edge("from:")
                                && !matches!(atom, Atom::Object(_)) =>
                        {
                            let last = edge("until:").map(|it| it.0);
                            self.spells.push(Spell {
                                claim,
                                first,
                                last,
                                is_value,
                            })
                        }
                        Mood::Plain => drop(
                            self.claims
                                .entry(claim)
                                .or_default()
                                .insert(occasion.clone()),
                        ),
                        Mood::Granted => drop(self.granted.insert(claim)),
                        Mood::Forbidden => drop(self.forbidden.insert(claim)),
                        Mood::Denied => panic!("the evaluator denies only permissions"),
                    }
                }
                (
                    Condition::Implies {
                        antecedent,
                        consequent,
                    },
                    Mood::Plain,
                ) => {
                    for binding in self.matches(&antecedent.conditions, &binding) {
                        self.assert(consequent, binding, mood);
                    }
                }
                // A grant is a default, which `satisfy` lets a prohibition beat.
                (Condition::Default(grant), Mood::Plain) if is_grant(grant) => {
                    self.assert(grant, binding.clone(), mood)
                }
                (Condition::Not(inner), Mood::Plain) => {
                    self.assert(inner, binding.clone(), Mood::Denied)
                }
                (Condition::Modal(Modal::May, deed), Mood::Plain) => {
                    self.assert(deed, binding.clone(), Mood::Granted)
                }
                (Condition::Modal(Modal::May, deed), Mood::Denied) => {
                    self.assert(deed, binding.clone(), Mood::Forbidden)
                }
                _ => panic!("the evaluator cannot state {condition:?}"),
            }
        }
    }

    /// What an atom says, if it says anything of its own.
    fn claim(&self, atom: &Atom, binding: &Binding) -> Option<Claim> {
        let of = |term: &Term| value(term, binding).expect("every referent has a thing");
        match atom {
            Atom::Object(object) if object.is_indefinite_pronoun() => None,
            Atom::Object(it) => Some((
                format!("a {}", it.noun),
                vec![binding[&it.referent].clone()],
            )),
            Atom::Property(it) => Some((format!("is {}", it.adjective), vec![of(&it.subject)])),
            Atom::Of { owned, owner } => {
                let noun = &self.nouns[&owned.as_referent()?];
                Some((format!("{noun} of"), vec![of(owned), of(owner)]))
            }
            Atom::Predicate {
                verb, arguments, ..
            } if copula(atom).is_none() => {
                Some((verb.to_string(), arguments.iter().map(of).collect()))
            }
            _ => None,
        }
    }

    /// Every way to extend the binding so that all the conditions hold.
    fn matches(&self, conditions: &[Condition], binding: &Binding) -> BTreeSet<Binding> {
        // "At least 2 cars" takes all that is said of the cars, and is judged last.
        if let Some(counted) = objects(conditions).find(|it| is_counted(it, binding)) {
            let mentions = |it: &Condition| referents(it).contains(&counted.referent);
            let (scope, rest): (Vec<_>, Vec<_>) = conditions.iter().cloned().partition(mentions);
            let mut found = self.matches(&rest, binding);
            found.retain(|it| self.count_holds(counted, &scope, it));
            return found;
        }
        if let Some(found) = self.matches_on_a_day(conditions, binding) {
            return found;
        }
        let mut ordered = Vec::from_iter(conditions);
        ordered.sort_by_key(|it| match it {
            Condition::Atom(Atom::Formula { .. }, _) => 3,
            Condition::Atom(atom, _) if copula(atom).is_some() => 2,
            Condition::Atom(..) => 0,
            Condition::Total(_) => 1,
            _ => 4,
        });
        let mut found = BTreeSet::from([binding.clone()]);
        for condition in ordered {
            found = found
                .iter()
                .flat_map(|it| self.satisfy(condition, it))
                .collect();
        }
        found
    }

    fn satisfy(&self, condition: &Condition, binding: &Binding) -> Vec<Binding> {
        let holds = match condition {
            Condition::Atom(atom, _) => return self.satisfy_atom(atom, binding),
            Condition::Total(total) => {
                let result = self.total(total, binding).map(Thing::Number);
                return Vec::from_iter(result.map(|it| with(binding, total.result, it)));
            }
            Condition::NotProvable(inner) => self.matches(&inner.conditions, binding).is_empty(),
            Condition::List(scope) => !self.matches(scope, binding).is_empty(),
            Condition::Or(first, second) => return self.either(first, second, &[], binding),
            Condition::Implies {
                antecedent,
                consequent,
            } => {
                let cases = self.matches(&antecedent.conditions, binding);
                cases
                    .iter()
                    .all(|it| !self.matches(&consequent.conditions, it).is_empty())
            }
            // A prohibition beats any grant.
            Condition::Modal(Modal::May, deed) => {
                let deed = self.deed(deed, binding);
                self.granted.contains(&deed) && !self.forbidden.contains(&deed)
            }
            Condition::Not(inner)
                if let [Condition::Modal(Modal::May, deed)] = &inner.conditions[..] =>
            {
                self.forbidden.contains(&self.deed(deed, binding))
            }
            _ => panic!("the evaluator does not know {condition:?}"),
        };
        Vec::from_iter(holds.then(|| binding.clone()))
    }

    fn deed(&self, deed: &Drs, binding: &Binding) -> Claim {
        let [Condition::Atom(atom, _)] = &deed.conditions[..] else {
            panic!("the evaluator knows only deeds of one verb, and not {deed}")
        };
        self.claim(atom, binding).unwrap()
    }

    fn satisfy_atom(&self, atom: &Atom, binding: &Binding) -> Vec<Binding> {
        if let Some([left, right]) = copula(atom) {
            return Vec::from_iter(equate(left, right, binding));
        }
        let open = match atom {
            Atom::Query { .. } => return vec![binding.clone()],
            Atom::Object(object) if object.is_indefinite_pronoun() => return vec![binding.clone()],
            Atom::Object(object) => vec![object.referent],
            Atom::Property(_) | Atom::Of { .. } | Atom::Predicate { .. } | Atom::Formula { .. } => {
                atom.terms()
                    .into_iter()
                    .filter_map(Term::as_referent)
                    .collect()
            }
            _ => panic!("the evaluator does not know {atom:?}"),
        };
        if let Some(&referent) = open.iter().find(|it| !binding.contains_key(it)) {
            let tries = self
                .things
                .iter()
                .map(|it| with(binding, referent, it.clone()));
            return tries.flat_map(|it| self.satisfy_atom(atom, &it)).collect();
        }
        let holds = match atom {
            Atom::Formula {
                left,
                comparison,
                right,
            } => compare(value(left, binding), *comparison, value(right, binding)),
            _ => self
                .claim(atom, binding)
                .is_some_and(|it| self.holds_on(&it, TODAY)),
        };
        Vec::from_iter(holds.then(|| binding.clone()))
    }

    /// A later side may say "the status of the order" again. `earlier` has the sides before these.
    ///
    /// Of what a side finds, only a "something" outlives it, as the result of "the lesser of" does.
    fn either(
        &self,
        first: &Drs,
        second: &Drs,
        earlier: &[Condition],
        binding: &Binding,
    ) -> Vec<Binding> {
        let outlives = |it: &Referent| {
            binding.contains_key(it) || self.nouns.get(it).is_some_and(|it| it == "something")
        };
        let found = |side: &Drs, earlier: &[Condition]| {
            let mut conditions = side.conditions.clone();
            while let Some(noun_phrase) = earlier.iter().find(|it| {
                let is_used = |head| conditions.iter().any(|it| referents(it).contains(&head));
                head(it).is_some_and(is_used) && !conditions.contains(it)
            }) {
                conditions.insert(0, noun_phrase.clone());
            }
            let mut found = Vec::from_iter(self.matches(&conditions, binding));
            found
                .iter_mut()
                .for_each(|it| it.retain(|referent, _| outlives(referent)));
            found
        };
        let so_far = [earlier, &first.conditions].concat();
        let later = match &second.conditions[..] {
            [Condition::Or(next, rest)] => self.either(next, rest, &so_far, binding),
            _ => found(second, &so_far),
        };
        [found(first, earlier), later].concat()
    }

    fn count_holds(&self, counted: &Object, scope: &[Condition], binding: &Binding) -> bool {
        let fits = |thing: &&Thing| {
            let binding = with(binding, counted.referent, (*thing).clone());
            !self.matches(scope, &binding).is_empty()
        };
        let found = self.things.iter().filter(fits).count();
        let (quantifier, bound) = counted.quantity.as_ref().unwrap();
        let bound: usize = bound.as_str().parse().unwrap();
        match quantifier {
            Quantifier::Equal | Quantifier::AtLeast => found >= bound,
            Quantifier::MoreThan => found > bound,
            Quantifier::AtMost => found <= bound,
            Quantifier::LessThan => found < bound,
            Quantifier::Exactly => found == bound,
        }
    }

    /// Each match gives its value once for each occasion on which its owner has that value.
    fn total(&self, total: &Total, binding: &Binding) -> Option<i64> {
        let matches = self.matches(&total.over.conditions, binding);
        if total.kind == TotalKind::Number {
            return Some(BTreeSet::from_iter(matches.iter().map(|it| &it[&total.of])).len() as i64);
        }
        let owning = atoms(&total.over.conditions)
            .find(|it| matches!(it, Atom::Of { owned, .. } if *owned == Term::Referent(total.of)))
            .expect("the values have an owner");
        let values = matches.iter().flat_map(|binding| {
            let Thing::Number(value) = binding[&total.of] else {
                panic!("a total is of numbers")
            };
            vec![value; self.claims[&self.claim(owning, binding).unwrap()].len()]
        });
        match total.kind {
            TotalKind::Sum => Some(values.sum()),
            TotalKind::Maximum => values.max(),
            TotalKind::Minimum => values.min(),
            TotalKind::Number | TotalKind::Average => panic!("the evaluator has no fractions"),
        }
    }
}

fn rule(drs: &Drs) -> (&Drs, &Drs) {
    match &drs.conditions[..] {
        [
            Condition::Implies {
                antecedent,
                consequent,
            },
        ] => (antecedent, consequent),
        _ => panic!("{drs} is no rule"),
    }
}

fn on_the_calendar(day: Day, operator: Operator, right: &Term, binding: &Binding) -> Option<Thing> {
    let whole = |number: &acec_drs::Number| number.as_str().parse::<i64>().unwrap();
    let months = || match value(right, binding) {
        Some(Thing::Day(later)) => Some(day.months_until(later)),
        _ => None,
    };
    Some(match (operator, right) {
        (Operator::Add, Term::Number(count, Some(unit))) if &**unit == "day" => {
            Thing::Day(day.plus_days(whole(count)))
        }
        (Operator::Add, Term::Number(count, Some(unit))) if &**unit == "month" => {
            Thing::Day(day.plus_months(whole(count)))
        }
        (Operator::FirstDay, Term::String(part)) if &**part == "month" => {
            Thing::Day(day.first_of_month())
        }
        (Operator::LastDay, Term::String(part)) if &**part == "month" => {
            Thing::Day(day.last_of_month())
        }
        (Operator::DateNumber, Term::String(part)) if &**part == "year" => Thing::Number(day.year),
        (Operator::MonthsBetween, _) => Thing::Number(months()?),
        (Operator::YearsBetween, _) => Thing::Number(months()? / 12),
        _ => panic!("the evaluator does not know {operator:?} with {right:?}"),
    })
}

fn is_grant(rule: &Drs) -> bool {
    matches!(&rule.conditions[..], [Condition::Implies { consequent, .. }]
        if matches!(consequent.conditions[..], [Condition::Modal(Modal::May, _)]))
}

fn atoms(conditions: &[Condition]) -> impl Iterator<Item = &Atom> {
    conditions.iter().filter_map(|it| match it {
        Condition::Atom(atom, _) => Some(atom),
        _ => None,
    })
}

fn objects(conditions: &[Condition]) -> impl Iterator<Item = &Object> {
    atoms(conditions).filter_map(|it| match it {
        Atom::Object(object) => Some(object),
        _ => None,
    })
}

fn is_counted(object: &Object, binding: &Binding) -> bool {
    let is_one = object.quantity == Some((Quantifier::Equal, 1.into()));
    object.quantity.is_some() && !is_one && !binding.contains_key(&object.referent)
}

/// The thing whose noun or owner a condition gives.
fn head(condition: &Condition) -> Option<Referent> {
    match condition {
        Condition::Atom(Atom::Object(object), _) => Some(object.referent),
        Condition::Atom(Atom::Of { owned, .. }, _) => owned.as_referent(),
        _ => None,
    }
}

fn referents(condition: &Condition) -> Vec<Referent> {
    let mut all = Vec::new();
    condition.visit(&mut |it| all.extend(it.own_referents()));
    all
}

fn copula(atom: &Atom) -> Option<[&Term; 2]> {
    match atom {
        Atom::Predicate {
            verb, arguments, ..
        } if &**verb == "be" => Some([&arguments[0], &arguments[1]]),
        _ => None,
    }
}

fn value(term: &Term, binding: &Binding) -> Option<Thing> {
    match term {
        Term::Referent(referent) => binding.get(referent).cloned(),
        Term::Named(name) | Term::String(name) => Some(Thing::Name(name.to_string())),
        Term::Number(number, None) => Some(Thing::Number(number.as_str().parse().unwrap())),
        Term::Date(day) => Some(Thing::Day(Day::parse(day))),
        Term::Today => Some(Thing::Day(TODAY)),
        Term::Expression(operator, left, right)
            if let Some(Thing::Day(day)) = value(left, binding) =>
        {
            on_the_calendar(day, *operator, right, binding)
        }
        Term::Expression(operator, left, right) => {
            let (Thing::Number(left), Thing::Number(right)) =
                (value(left, binding)?, value(right, binding)?)
            else {
                panic!("a calculation is of numbers")
            };
            Some(Thing::Number(match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                _ => panic!("the evaluator has no fractions"),
            }))
        }
        _ => panic!("the evaluator does not know {term:?}"),
    }
}

fn with(binding: &Binding, referent: Referent, thing: Thing) -> Binding {
    let mut binding = binding.clone();
    binding.insert(referent, thing);
    binding
}

fn equate(left: &Term, right: &Term, binding: &Binding) -> Option<Binding> {
    match (value(left, binding), value(right, binding)) {
        (Some(left), Some(right)) => (left == right).then(|| binding.clone()),
        (Some(thing), None) => Some(with(binding, right.as_referent()?, thing)),
        (None, Some(thing)) => Some(with(binding, left.as_referent()?, thing)),
        (None, None) => panic!("neither side of a copula has a thing"),
    }
}

fn compare(left: Option<Thing>, comparison: Comparison, right: Option<Thing>) -> bool {
    let (Some(left), Some(right)) = (left, right) else {
        return false;
    };
    let (text, pattern) = (left.spelling(), right.spelling());
    match comparison {
        Comparison::StartsWith => text.starts_with(&pattern),
        Comparison::EndsWith => text.ends_with(&pattern),
        Comparison::Contains => text.contains(&pattern),
        Comparison::Matches => {
            let whole = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
            whole.is_match(&text)
        }
        Comparison::InNetwork => {
            let (network, length) = pattern.split_once('/').unwrap();
            let length: usize = length.parse().unwrap();
            let bits = |address: &str| match address.parse().ok()? {
                IpAddr::V4(it) => Some(format!("{:032b}", it.to_bits())),
                IpAddr::V6(it) => Some(format!("{:0128b}", it.to_bits())),
            };
            let network = bits(network).unwrap();
            bits(&text)
                .is_some_and(|it| it.len() == network.len() && it[..length] == network[..length])
        }
        Comparison::NotEqual => left != right,
        _ if !matches!(
            (&left, &right),
            (Thing::Number(_), Thing::Number(_)) | (Thing::Day(_), Thing::Day(_))
        ) =>
        {
            false
        }
        Comparison::Equal => left == right,
        Comparison::Less => left < right,
        Comparison::Greater => left > right,
        Comparison::AtMost => left <= right,
        Comparison::AtLeast => left >= right,
    }
}
