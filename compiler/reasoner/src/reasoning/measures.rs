//! The count or the amount that a duty or a prohibition of a policy is about.
//!
//! Under a modal, a policy writes "2 supervisors" as a quantity with the noun as its unit, and the
//! bound of a duty as a preposition such as `for-at-least`. No deed has that form, so each is turned
//! into a deed with an open amount, and the limits on that amount.

use acec_drs::{Degree, TotalKind};
use acec_engine::{Comparison, Function, Number, Symbol, Test, Value};
use acec_lower::logic::{
    Arg, Atom, Form, Modifier, Part, Phrase, Predicate, Total, Var, VarSupply, Word,
};
use acec_stdlib::units;
use acec_stdlib::vocabulary::{Inflection, inflect, lemmas};

/// How a preposition that states a bound ends.
const BOUNDS: [(&str, Comparison); 4] = [
    ("under", Comparison::Less),
    ("up-to", Comparison::AtMost),
    ("over", Comparison::Greater),
    ("at-least", Comparison::AtLeast),
];

/// The prepositions that bound the moment of a deed.
const DEADLINES: [(&str, Comparison); 4] = [
    ("before", Comparison::Less),
    ("no-later-than", Comparison::AtMost),
    ("after", Comparison::Greater),
    ("no-earlier-than", Comparison::AtLeast),
];

/// The prepositions after which facts give the same thing: a moment, and the time until one.
const ALIKE: [&[&str]; 2] = [&["on", "at"], &["within", "after", "in"]];

#[derive(Clone)]
pub(super) struct Measure {
    /// The deed, with `amount` among its arguments.
    pub deed: Atom,
    pub amount: Var,
    pub limits: Vec<(Comparison, Arg)>,
    /// The noun in "pays a fee of at least $5".
    role: Option<Symbol>,
    /// All else that is said with the deed.
    pub rest: Phrase,
}

fn verb(lemma: &str, places: usize) -> Word {
    let lemma = lemma.into();
    Word::Verb { lemma, places }
}

pub(super) fn adjective(lemma: &str) -> Word {
    Word::Adjective {
        lemma: lemma.into(),
        degree: Degree::Positive,
        places: 1,
        target: None,
    }
}

fn plain(word: Word, args: Vec<Arg>) -> Part {
    Form::Atom(Atom::new(Predicate::plain(word), args)).at(Default::default())
}

/// The atom with another word and its arguments, and the same modifiers.
fn reworded(atom: &Atom, word: Word, mut args: Vec<Arg>) -> Atom {
    args.extend_from_slice(&atom.args[atom.predicate.word.places()..]);
    let predicate = Predicate {
        word,
        ..(*atom.predicate).clone()
    };
    Atom::new(predicate, args)
}

/// The atom with only the modifiers that pass a test of their objects.
fn keeping(atom: &Atom, test: impl Fn(&Arg) -> bool) -> Atom {
    let kept = atom.modifiers().into_iter();
    let kept = kept.filter(|it| it.1.is_none_or(&test));
    atom.with_modifiers(kept.map(|it| (it.0.clone(), it.1.cloned())).collect())
}

/// The atom with a preposition and its object added.
fn adding(atom: &Atom, preposition: &str, object: Arg) -> Atom {
    let own = atom.modifiers().into_iter();
    let own = own.map(|it| (it.0.clone(), it.1.cloned()));
    let added = (Modifier::Preposition(preposition.into()), Some(object));
    atom.with_modifiers(own.chain([added]).collect())
}

fn object_of<'a>(atom: &'a Atom, preposition: &str) -> Option<&'a Arg> {
    let wanted = Modifier::Preposition(preposition.into());
    atom.modifiers().into_iter().find(|it| *it.0 == wanted)?.1
}

fn preposition_of<'a>(atom: &'a Atom, object: &Arg) -> Option<&'a str> {
    atom.modifiers().into_iter().find_map(|it| match it {
        (Modifier::Preposition(word), Some(own)) if own == object => Some(&**word),
        _ => None,
    })
}

/// A noun that stands as the object of a preposition, as "age" does in a bound on an age.
fn noun_after(atom: &Atom, preposition: &str) -> Option<Symbol> {
    match object_of(atom, preposition)? {
        Arg::Value(Value::Symbol(noun)) if noun.starts_with(char::is_lowercase) => {
            Some(noun.clone())
        }
        _ => None,
    }
}

fn is_amount(arg: &Arg) -> bool {
    matches!(
        arg,
        Arg::Value(Value::Number(_) | Value::Quantity { .. } | Value::Date(_))
    )
}

/// Whether a unit is a noun such as "supervisor", and no measure or currency.
pub(super) fn is_noun_of_things(unit: &str) -> bool {
    units::find(unit).is_none() && unit.starts_with(char::is_lowercase)
}

/// The noun that is the unit of a number of things.
pub(super) fn counted_noun(arg: &Arg) -> Option<&Symbol> {
    match arg {
        Arg::Value(Value::Quantity { unit, .. }) => is_noun_of_things(unit).then_some(unit),
        Arg::Apply(_, arguments) => arguments.iter().find_map(counted_noun),
        Arg::Value(_) | Arg::Var(_) => None,
    }
}

/// The preposition of the amount that a modifier bounds, which is empty for an object, and how.
fn bound(modifier: &Modifier) -> Option<(&str, Comparison)> {
    let Modifier::Preposition(word) = modifier else {
        return None;
    };
    let of_amount = BOUNDS.iter().find_map(|(ending, comparison)| {
        let rest = word.strip_suffix(ending)?;
        let preposition = rest.strip_suffix('-').or(rest.is_empty().then_some(""))?;
        Some((preposition, *comparison))
    });
    let of_moment = DEADLINES.iter().find(|it| *it.0 == **word);
    of_amount.or(of_moment.map(|it| ("on", it.1)))
}

/// The deed as it is stated with any tighter bound: "is kept for at least 10 years".
pub(super) fn with_tighter_bounds(deed: &Phrase, supply: &mut VarSupply) -> Phrase {
    let (mut deed, mut tests) = (deed.clone(), Phrase::default());
    for part in &mut deed.parts {
        let Form::Atom(atom) = &mut part.form else {
            continue;
        };
        let prepositions = atom.predicate.modifiers.iter().filter(|it| it.has_object());
        for (modifier, limit) in prepositions.zip(&mut atom.args[atom.predicate.word.places()..]) {
            let comparison = match bound(modifier).filter(|_| is_amount(limit)) {
                Some((_, Comparison::Less | Comparison::AtMost)) => Comparison::AtMost,
                Some(_) => Comparison::AtLeast,
                None => continue,
            };
            let stated = supply.fresh("limit");
            let limit = std::mem::replace(limit, stated.arg());
            tests = tests.with(Form::Compare(stated.arg(), comparison, limit));
            tests.locals.push(stated);
        }
    }
    deed.and(tests)
}

impl Measure {
    /// The measure of what must be done, if that has a count or a bound.
    pub fn of_duty(deed: &Phrase, supply: &mut VarSupply) -> Option<Self> {
        let amount = supply.fresh("amount");
        Self::of_some_atom(deed, |atom| {
            Self::bounded(atom, &amount)
                .or_else(|| Self::numbered(atom, &amount))
                .or_else(|| Self::within(atom, &amount))
        })
    }

    /// The measure of what must not be done, which has its limits as comparisons.
    pub fn of_prohibition(deed: &Phrase, supply: &mut VarSupply) -> Option<Self> {
        let compared = deed.locals.iter().find_map(|amount| {
            let mut rest = deed.clone();
            rest.locals.retain(|it| it != amount);
            let own = Vec::from_iter(rest.parts.extract_if(.., |it| it.mentions(amount)));
            let (mut atoms, mut limits) = (Vec::new(), Vec::new());
            for part in own {
                match part.form {
                    Form::Atom(atom) => atoms.push(atom),
                    Form::Compare(left, comparison, limit)
                        if left == amount.arg() && acec_lower::logic::is_ordering(comparison) =>
                    {
                        limits.push((comparison, limit))
                    }
                    _ => return None,
                }
            }
            let [atom] = <[Atom; 1]>::try_from(atoms).ok()?;
            (!limits.is_empty()).then(|| Self {
                rest,
                ..Self::new(atom, amount, limits)
            })
        });
        let amount = supply.fresh("amount");
        compared.or_else(|| Self::of_some_atom(deed, |atom| Self::numbered(atom, &amount)))
    }

    fn of_some_atom(deed: &Phrase, measure: impl Fn(&Atom) -> Option<Self>) -> Option<Self> {
        deed.parts.iter().enumerate().find_map(|(at, part)| {
            let measure = measure(part.as_atom().filter(|it| !it.predicate.in_clause)?)?;
            let mut rest = deed.clone();
            rest.parts.remove(at);
            Some(Self { rest, ..measure })
        })
    }

    fn new(mut deed: Atom, amount: &Var, limits: Vec<(Comparison, Arg)>) -> Self {
        let role = noun_after(&deed, "of");
        if let Some(noun) = &role {
            deed = keeping(&deed, |it| *it != Arg::Value(Value::Symbol(noun.clone())));
        }
        Self {
            deed,
            amount: amount.clone(),
            limits,
            role,
            rest: Phrase::default(),
        }
    }

    /// "Is kept for at least 7 years".
    fn bounded(atom: &Atom, amount: &Var) -> Option<Self> {
        let (mut preposition, mut limits, mut others) = (None, Vec::new(), Vec::new());
        for (modifier, object) in atom.modifiers() {
            match bound(modifier).zip(object.filter(|it| is_amount(it))) {
                Some(((own, comparison), limit)) if *preposition.get_or_insert(own) == own => {
                    limits.push((comparison, limit.clone()))
                }
                _ => others.push((modifier.clone(), object.cloned())),
            }
        }
        let (preposition, atom) = (preposition?, atom.with_modifiers(others));
        let own = &atom.args[..atom.predicate.word.places()];
        let attribute = noun_after(&atom, "in").filter(|_| atom.predicate.word == verb("be", 1));
        let deed = match (&atom.predicate.word, preposition) {
            (_, "" | "on") if let Some(noun) = attribute => {
                let rest = keeping(&atom, |it| Some(it) != object_of(&atom, "in"));
                let args = vec![amount.arg(), own[0].clone()];
                reworded(&rest, Word::NounOf(Some(noun)), args)
            }
            (Word::Verb { lemma, places }, "") => {
                let args = [own, &[amount.arg()]].concat();
                reworded(&atom, verb(lemma, places + 1), args)
            }
            (Word::Adjective { lemma, .. }, "by")
                if counted_noun(&limits[0].1).is_some()
                    && let Some(active) = lemmas(lemma, Inflection::Participle).first() =>
            {
                let args = [&[amount.arg()], own].concat();
                reworded(&atom, verb(active, args.len()), args)
            }
            _ => adding(&atom, preposition, amount.arg()),
        };
        Some(Self::new(deed, amount, limits))
    }

    /// "Is signed by 2 supervisors", which 3 of them do too.
    fn numbered(atom: &Atom, amount: &Var) -> Option<Self> {
        let at = atom.args.iter().position(|it| counted_noun(it).is_some())?;
        if preposition_of(atom, &atom.args[at]) == Some("within") {
            return None;
        }
        let mut deed = atom.clone();
        let least = std::mem::replace(&mut deed.args[at], amount.arg());
        Some(Self::new(deed, amount, vec![(Comparison::AtLeast, least)]))
    }

    /// "Pays within 30 days".
    fn within(atom: &Atom, amount: &Var) -> Option<Self> {
        let most = object_of(atom, "within").filter(|it| is_amount(it))?;
        let deed = adding(&keeping(atom, |it| it != most), "within", amount.arg());
        let limits = vec![(Comparison::AtMost, most.clone())];
        Some(Self::new(deed, amount, limits))
    }

    /// The noun of the things that are counted.
    pub fn counted(&self) -> Option<&Symbol> {
        let is_span = preposition_of(&self.deed, &self.amount.arg()) == Some("within");
        counted_noun(&self.limits[0].1).filter(|it| &***it != "time" && !is_span)
    }

    /// Whether the amount is when the deed is done, so that doing it once in time is enough.
    pub fn is_moment(&self) -> bool {
        let preposition = preposition_of(&self.deed, &self.amount.arg());
        matches!(preposition, Some("on" | "within"))
    }

    /// Whether the amount is something that the subject has, whether or not a fact gives it.
    pub fn is_attribute(&self) -> bool {
        match &self.deed.predicate.word {
            Word::Verb { lemma, .. } => acec_english::measured_attributes(lemma).next().is_some(),
            word => matches!(word, Word::NounOf(_)),
        }
    }

    pub fn is_having(&self) -> bool {
        self.deed.predicate.word == verb("have", 2)
    }

    /// Whether the deed has an amount beside the measured one, which is then matched as it stands.
    pub fn has_other_amounts(&self) -> bool {
        self.deed.args.iter().any(is_amount)
    }

    /// The deed with its subject after "by".
    pub fn passive(&self) -> Option<Atom> {
        let Word::Verb { lemma, places: 2 } = &self.deed.predicate.word else {
            return None;
        };
        let done = adjective(&inflect(lemma, Inflection::Participle));
        let passive = reworded(&self.deed, done, vec![self.deed.args[1].clone()]);
        Some(adding(&passive, "by", self.deed.args[0].clone()))
    }

    /// The deed in each wording that a fact may have, with `thing` for its amount. `had` is the noun
    /// of what "has" speaks of.
    fn wordings(&self, thing: &Arg, had: Option<&Symbol>) -> Vec<Atom> {
        let (mut deed, amount) = (self.deed.clone(), self.amount.arg());
        let preposition = preposition_of(&self.deed, &amount);
        (deed.args.iter_mut().filter(|it| **it == amount)).for_each(|it| *it = thing.clone());
        let mut all = vec![deed.clone()];
        let alike = (ALIKE.iter()).filter(|it| Some(it[0]) == preposition);
        for other in alike.flat_map(|it| &it[1..]) {
            all.push(adding(
                &keeping(&deed, |it| it != thing),
                other,
                thing.clone(),
            ));
        }
        if let Word::Verb { lemma, places: 2 } = &deed.predicate.word {
            let [subject, object] = [&deed.args[0], &deed.args[1]];
            let of = |noun, args: [&Arg; 2]| {
                reworded(&deed, Word::NounOf(noun), args.map(Arg::clone).into())
            };
            let agents = acec_english::agent_nouns(lemma);
            all.extend(agents.map(|it| of(Some(it.into()), [subject, object])));
            let attributes = acec_english::measured_attributes(lemma);
            all.extend(attributes.map(|it| of(Some(it.into()), [object, subject])));
            all.extend((self.is_having()).then(|| of(had.cloned(), [object, subject])));
        }
        all
    }

    /// That the deed is done to a thing of the counted kind. The thing is its one local.
    pub fn done_to_one(&self, supply: &mut VarSupply) -> Option<Phrase> {
        let noun = self.counted()?;
        let thing = supply.fresh(noun.clone());
        let deeds = self.wordings(&thing.arg(), None).into_iter();
        let deeds = any(deeds.map(|it| Form::Atom(it).at(Default::default()).into()));
        Some(Phrase {
            parts: vec![deeds, of_kind(noun, &thing.arg())],
            locals: vec![thing],
        })
    }

    /// That a fact gives the amount as a value.
    fn stated(&self) -> Phrase {
        let (amount, limit) = (self.amount.arg(), &self.limits[0].1);
        let deeds = self.wordings(&amount, self.role.as_ref()).into_iter();
        let deeds = any(deeds.map(|it| Form::Atom(it).at(Default::default()).into()));
        let mut stated = Phrase::from(deeds).with(Form::Is(Test::Ordered, true, amount.clone()));
        let role = self.role.iter().cloned();
        (stated.parts).extend(role.map(|it| plain(Word::Noun(it), vec![amount.clone()])));
        // A thing has values of many sorts.
        match self.is_having() {
            true => stated.with(Form::same_sort(amount, limit.clone())),
            false => stated,
        }
    }

    /// The ways in which the model may give the amount. Each declares it, and has the rest.
    pub fn ways(&self, supply: &mut VarSupply) -> Vec<Phrase> {
        let mut ways = vec![self.stated()];
        if let Some((noun, over)) = self.counted().zip(self.done_to_one(supply)) {
            let number = supply.fresh("number");
            let one = Arg::Value(Value::Quantity {
                amount: Number::ONE,
                unit: noun.clone(),
            });
            let total = Total {
                result: number.arg(),
                kind: TotalKind::Number,
                of: over.locals[0].arg(),
                over,
            };
            // Who stays for 3 days does not stay for 0 nights.
            let mut as_value =
                (self.stated()).with(Form::equal(number.arg(), Arg::Value(0.into())));
            as_value.locals.push(self.amount.clone());
            let so_many = Arg::Apply(Function::Multiply, vec![number.arg(), one]);
            let mut counted = Phrase::default()
                .with(Form::Total(Box::new(total)))
                .with(Form::Unprovable(as_value.renamed(supply)))
                .with(Form::equal(self.amount.arg(), so_many));
            counted.locals.push(number);
            ways.push(counted);
        }
        for way in &mut ways {
            way.locals.push(self.amount.clone());
            way.append(self.rest.clone());
        }
        ways
    }

    /// That the amount is within all the limits.
    pub fn in_limits(&self) -> Phrase {
        let tests = self.limits.iter().cloned();
        tests.fold(Phrase::default(), |all, (comparison, limit)| {
            all.with(Form::Compare(self.amount.arg(), comparison, limit))
        })
    }

    /// That the amount can be compared with its limit.
    pub fn comparable(&self) -> Phrase {
        let side = |it| {
            let test = Form::Compare(self.amount.arg(), it, self.limits[0].1.clone());
            Phrase::default().with(test)
        };
        any([Comparison::AtMost, Comparison::Greater].map(side)).into()
    }

    /// That the deed is done, whatever its amounts.
    pub fn done_at_all(&self, supply: &mut VarSupply) -> Phrase {
        let thing = supply.fresh("thing");
        let deeds = self.wordings(&thing.arg(), None).into_iter().map(|it| {
            let bare = keeping(&it, |it| *it != thing.arg() && !is_amount(it));
            let locals = Vec::from_iter(bare.args.contains(&thing.arg()).then(|| thing.clone()));
            let parts = vec![Form::Atom(bare).at(Default::default())];
            Phrase { locals, parts }.renamed(supply)
        });
        self.rest.clone().and(any(deeds).into())
    }
}

fn any(sides: impl IntoIterator<Item = Phrase>) -> Part {
    Form::Or(sides.into_iter().collect()).at(Default::default())
}

/// A "senior supervisor" may be stated as one term, or as a supervisor who is senior.
pub(super) fn of_kind(noun: &str, thing: &Arg) -> Part {
    let whole = plain(Word::Noun(noun.into()), vec![thing.clone()]);
    let Some((first, rest)) = noun.split_once('-') else {
        return whole;
    };
    let apart = vec![
        plain(adjective(first), vec![thing.clone()]),
        of_kind(rest, thing),
    ];
    any([whole.into(), Phrase::of(apart)])
}
