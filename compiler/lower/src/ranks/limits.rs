//! Which things of a clause an exception such as "Clause 1 does not apply to students" is about.

use acec_engine::{Symbol, Value};
use acec_stdlib::vocabulary::{Class, Gender, Layer, look_up};

use super::claims::{Amount, Claim, unmentioned};
use super::conflicts::{Overlap, Reach};
use super::inclusion::Kinds;
use crate::logic::{Arg, Atom, Form, Phrase, Predicate, Substitution, Var, VarSupply, Word};
use crate::unit::{Limit, LimitKind};

/// The nouns by which an exception may point at the subject of any clause.
const GENERAL_NOUNS: [&str; 7] = [
    "person",
    "individual",
    "applicant",
    "claimant",
    "taxpayer",
    "item",
    "thing",
];

/// A thing that a clause speaks of.
pub(super) struct Thing {
    arg: Arg,
    nouns: Vec<Symbol>,
    is_concluded: bool,
}

fn nouns(arg: &Arg, phrases: &[&Phrase]) -> Vec<Symbol> {
    let mut nouns = Vec::new();
    for phrase in phrases {
        phrase.visit(&mut |part| {
            let atom = part.as_atom().filter(|it| it.args.first() == Some(arg));
            nouns.extend(atom.and_then(|it| it.predicate.word.noun()).cloned());
        });
    }
    nouns
}

fn things(concluded: Vec<Arg>, conditions: &Phrase, said: &Phrase) -> Vec<Thing> {
    let mut things = Vec::<Thing>::new();
    let others = conditions.locals.iter().map(|it| (it.arg(), false));
    for (arg, is_concluded) in concluded.into_iter().map(|it| (it, true)).chain(others) {
        if things.iter().all(|it| it.arg != arg) {
            let nouns = nouns(&arg, &[conditions, said]);
            things.push(Thing {
                arg,
                nouns,
                is_concluded,
            });
        }
    }
    things
}

/// The things of a claim, with its subject first.
pub(super) fn things_of_claim(claim: &Claim) -> Vec<Thing> {
    let mut atoms = Vec::from_iter(claim.said.atoms().filter(|it| !it.predicate.is_internal()));
    atoms.sort_by_key(|it| std::cmp::Reverse(it.args.len()));
    let mut args = Vec::new();
    for atom in atoms {
        let mut own = atom.args.clone();
        if matches!(atom.predicate.word, Word::NounOf(_)) {
            own.swap(0, 1);
        }
        let is_value = |it: &Arg| {
            claim.amount(it) == Some(Amount::Sure) || (atom.is_attribute.0 && *it == atom.args[0])
        };
        args.extend(own.into_iter().filter(|it| !is_value(it)));
    }
    if claim.said.parts.is_empty() {
        args.extend(claim.rule.conditions.locals.first().map(Var::arg));
    }
    things(args, &claim.conditions(), &claim.said)
}

pub(super) fn things_of_limit(limit: &Limit, conditions: &Phrase) -> Vec<Thing> {
    let definites = limit.definites.iter().map(Var::arg);
    things(
        limit.topic.iter().cloned().chain(definites).collect(),
        conditions,
        &Phrase::default(),
    )
}

fn is_person(nouns: &[Symbol]) -> bool {
    let heads = nouns.iter().filter_map(|it| it.rsplit('-').next());
    let mut senses = heads.flat_map(|it| look_up(it, Layer::WordNet));
    senses.any(|it| {
        matches!(
            it.class,
            Class::Noun(_, Gender::Human | Gender::Masculine | Gender::Feminine)
        )
    })
}

pub(super) struct Binder<'b, 'a> {
    pub kinds: &'b Kinds<'a>,
    pub supply: &'b mut VarSupply,
    pub things: &'b [Thing],
}

impl<'b> Binder<'b, '_> {
    /// Where a limit with these conditions holds, in the terms of the clause. It may be met through
    /// any of several things, and through none if it speaks of a thing that the clause lacks.
    pub fn tests(&mut self, limit: &Limit, conditions: &Phrase) -> Vec<Phrase> {
        let renaming = conditions.renaming(self.supply);
        let mut conditions = conditions.substituted(&renaming);
        let mut topic = limit.topic.as_ref().map(|it| it.substituted(&renaming));
        self.replace_particulars(&mut conditions, &mut topic);
        let mut values = Substitution::default();
        let definites = Vec::from_iter(
            limit
                .definites
                .iter()
                .map(|it| it.arg().substituted(&renaming)),
        );
        // In "if a sale is repeated" the first thing is the clause's too, if the clause has one.
        let first = conditions
            .locals
            .first()
            .map(Var::arg)
            .filter(|_| topic.is_none());
        for arg in definites.iter().chain(&first) {
            let Some(var) = arg
                .as_var()
                .filter(|it| topic.as_ref() != Some(arg) && !values.contains_key(&it.id))
            else {
                continue;
            };
            let akin = self.akin(&nouns(arg, &[&conditions]));
            match akin
                .into_iter()
                .find(|it| values.values().all(|taken| *taken != it.arg))
            {
                Some(thing) => drop(values.insert(var.id, thing.arg.clone())),
                None if !definites.contains(arg) => {}
                None if topic.is_none() => topic = Some(arg.clone()),
                None => return Vec::new(),
            }
        }
        let Some(topic) = topic else {
            return vec![conditions.instantiated(&values)];
        };
        let mut meant = self.meant(&topic, &conditions);
        if limit.kind == LimitKind::Confines {
            meant.truncate(1);
        }
        let test = |thing: &Thing| match (&topic, &thing.arg) {
            (Arg::Var(var), _) => {
                values.insert(var.id, thing.arg.clone());
                Some(conditions.instantiated(&values))
            }
            (name, Arg::Var(_)) => Some(
                conditions
                    .instantiated(&values)
                    .with(Form::equal(thing.arg.clone(), name.clone())),
            ),
            (name, own) => (name == own).then(|| conditions.instantiated(&values)),
        };
        meant.into_iter().filter_map(test).collect()
    }

    /// "The employee" is read as one particular thing where no fact speaks of an employee.
    fn replace_particulars(&self, conditions: &mut Phrase, topic: &mut Option<Arg>) {
        let mut replace = |arg: &mut Arg| {
            if let Arg::Value(Value::Symbol(name)) = &*arg
                && self.things.iter().all(|it| it.arg != *arg)
            {
                let subject = || {
                    self.things
                        .first()
                        .filter(|_| GENERAL_NOUNS.contains(&&**name))
                };
                if let Some(thing) = self
                    .things
                    .iter()
                    .find(|it| it.nouns.contains(name))
                    .or_else(subject)
                {
                    *arg = thing.arg.clone();
                }
            }
        };
        conditions
            .parts
            .iter_mut()
            .for_each(|it| it.rewrite_args(&mut replace));
        if let Some(own) = topic.clone() {
            let mut replaced = own.clone();
            replace(&mut replaced);
            *topic = (replaced == own).then_some(own);
        }
    }

    /// The things that have one of these nouns, or else a wider or narrower one. Those of the
    /// conclusion hide the others.
    fn akin(&mut self, nouns: &[Symbol]) -> Vec<&'b Thing> {
        let things = self.things;
        let mut akin = Vec::from_iter(
            things
                .iter()
                .filter(|it| it.nouns.iter().any(|it| nouns.contains(it))),
        );
        if akin.is_empty() {
            let thing = self.supply.fresh("thing");
            let is = |noun: &Symbol| {
                Phrase::default().with(Form::Atom(Atom::new(
                    Predicate::plain(Word::Noun(noun.clone())),
                    vec![thing.arg()],
                )))
            };
            let mut are_akin = |a: &Symbol, b: &Symbol| {
                self.kinds.entail(&is(a), &is(b), self.supply)
                    || self.kinds.entail(&is(b), &is(a), self.supply)
            };
            akin.extend(things.iter().filter(|it| {
                it.nouns
                    .iter()
                    .any(|own| nouns.iter().any(|it| are_akin(own, it)))
            }));
        }
        if akin.iter().any(|it| it.is_concluded) {
            akin.retain(|it| it.is_concluded);
        }
        akin
    }

    /// The things that a topic may be: those of its kind, or else those of the conclusion. A thing
    /// that only the conditions have counts where it differs from all of those in being a person.
    fn meant(&mut self, topic: &Arg, conditions: &Phrase) -> Vec<&'b Thing> {
        let own = nouns(topic, &[conditions]);
        let akin = self.akin(&own);
        if !akin.is_empty() {
            return akin;
        }
        let (mut meant, others): (Vec<_>, Vec<_>) =
            self.things.iter().partition(|it| it.is_concluded);
        let is_named = topic.as_value().is_some();
        let differs = |it: &&Thing| {
            !it.nouns.is_empty()
                && meant
                    .iter()
                    .all(|own| is_person(&own.nouns) != is_person(&it.nouns))
        };
        let fits =
            |it: &&Thing| is_named || (!own.is_empty() && is_person(&it.nouns) == is_person(&own));
        let others = Vec::from_iter(others.into_iter().filter(differs).filter(fits));
        meant.extend(others);
        meant.sort_by_key(|it| !own.is_empty() && is_person(&it.nouns) != is_person(&own));
        meant
    }
}

/// Where a test makes a claim give way. `None` if it is about a thing that the claim only invents.
pub(super) fn overlap(claim: &Claim, test: Phrase) -> Option<Overlap> {
    let speaks_of = |vars: &[Var]| {
        test.parts
            .iter()
            .any(|part| vars.iter().any(|it| part.mentions(it)))
    };
    let reach = match speaks_of(&claim.said.locals) {
        true if claim.is_denial => Reach::Each,
        true => return None,
        false => Reach::Whole,
    };
    let is_description = |it: &&Atom| {
        reach == Reach::Each && matches!(it.args[..], [Arg::Var(_)]) && it.predicate.describes()
    };
    let rest = claim.said.atoms().filter(is_description);
    Some(Overlap {
        rest: rest
            .map(|it| Form::Atom(unmentioned(it)).at(claim.rule.site.place))
            .collect(),
        test,
        reach,
        winning: None,
        values: None,
    })
}
