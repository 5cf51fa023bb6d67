//! The unit of each attribute. The engine keeps quantities in base units, and a quantity prints and
//! rounds in the unit in which its own attribute is given, or those that it is calculated from.

use std::collections::{BTreeMap, BTreeSet};

use acec_engine::{Comparison, Function, Symbol, Value};
use acec_stdlib::units;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::{Arg, Atom, Form, Modifier, Phrase, Word};
use crate::problem::Site;
use crate::values::Units;

/// A place in which a word holds values. Modals and other modifiers do not change it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Argument(Symbol, usize),
    /// The word, and the preposition before the value.
    Object(Symbol, Symbol),
}

/// Each argument of a word's atom, with its slot.
pub fn slots(atom: &Atom) -> Vec<(Slot, &Arg)> {
    let word = match &atom.predicate.word {
        Word::Noun(word) | Word::NounOf(Some(word)) => word,
        Word::Adjective { lemma, .. } | Word::Verb { lemma, .. } => lemma,
        Word::NounOf(None) | Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => {
            return Vec::new();
        }
    };
    let own = (0..atom.predicate.word.places())
        .map(|at| (Slot::Argument(word.clone(), at), &atom.args[at]));
    let objects = atom.modifiers().into_iter().filter_map(|it| match it {
        (Modifier::Preposition(it), Some(arg)) => {
            Some((Slot::Object(word.clone(), it.clone()), arg))
        }
        _ => None,
    });
    own.chain(objects).collect()
}

/// The units that are written in each slot, each with a sentence that does so.
pub type GivenUnits = BTreeMap<Slot, BTreeMap<Symbol, Site>>;

/// The quantities that each sentence writes in a unit that converts to others.
pub type Written = BTreeMap<u32, Vec<(Value, Symbol)>>;

/// Where the variables of some phrases get their values.
#[derive(Default)]
pub struct Origins {
    slots: FxHashMap<u32, BTreeSet<Slot>>,
    definitions: FxHashMap<u32, Vec<Arg>>,
}

/// All that a value is calculated from.
#[derive(Default)]
pub struct Ingredients {
    pub slots: BTreeSet<Slot>,
    pub vars: FxHashSet<u32>,
    quantities: Vec<Value>,
    /// Whether it may be the difference of two dates, which is a number of days.
    subtracts: bool,
}

impl Origins {
    pub fn note(&mut self, phrase: &Phrase) {
        phrase.visit(&mut |part| {
            let mut define = |defined: &Arg, by: &Arg| {
                if let Arg::Var(var) = defined {
                    self.definitions.entry(var.id).or_default().push(by.clone());
                }
            };
            match &part.form {
                Form::Compare(left, Comparison::Equal, right) => {
                    define(left, right);
                    define(right, left);
                }
                Form::Total(total) => define(&total.result, &total.of),
                Form::Atom(atom) => {
                    for (slot, arg) in slots(atom) {
                        if let Arg::Var(var) = arg {
                            self.slots.entry(var.id).or_default().insert(slot);
                        }
                    }
                }
                _ => {}
            }
        });
    }

    pub fn ingredients(&self, arg: &Arg) -> Ingredients {
        let (mut found, mut pending) = (Ingredients::default(), vec![arg]);
        while let Some(arg) = pending.pop() {
            match arg {
                Arg::Var(var) if found.vars.insert(var.id) => {
                    let slots = self.slots.get(&var.id).into_iter().flatten();
                    found.slots.extend(slots.cloned());
                    pending.extend(self.definitions.get(&var.id).into_iter().flatten());
                }
                Arg::Value(value @ Value::Quantity { .. }) => found.quantities.push(value.clone()),
                Arg::Var(_) | Arg::Value(_) | Arg::Apply(Function::Unnamed(_), _) => {}
                // "W / 1 kg" is a plain number.
                Arg::Apply(Function::Divide, sides)
                    if matches!(sides[1], Arg::Value(Value::Quantity { .. })) => {}
                Arg::Apply(function, arguments) => {
                    let may_be_date =
                        |it: &Arg| matches!(it, Arg::Var(_) | Arg::Value(Value::Date(_)));
                    found.subtracts |=
                        *function == Function::Subtract && arguments.iter().all(may_be_date);
                    pending.extend(arguments);
                }
            }
        }
        found
    }
}

/// What a theory says of the units of its slots.
#[derive(Debug, Default)]
pub struct OwnUnits {
    given: GivenUnits,
    /// The slots from which each slot's values are calculated.
    sources: FxHashMap<Slot, BTreeSet<Slot>>,
    /// The units that the calculations for each slot write. Any given unit goes before them.
    calculated: FxHashMap<Slot, Units>,
    /// The slots that hold the time from one time of day to another, which is no time of day.
    intervals: FxHashSet<Slot>,
    /// By block and sentence, for the rules that calculate.
    written: FxHashMap<(u32, u32), Vec<(Value, Symbol)>>,
}

/// The units of one value.
pub struct Measured {
    /// The smallest of each dimension is the value's own.
    pub units: Units,
    /// The units in which its attributes are given, and where.
    pub given: BTreeMap<Symbol, Site>,
}

impl OwnUnits {
    pub(crate) fn new(given: GivenUnits) -> Self {
        Self {
            given,
            ..Self::default()
        }
    }

    /// Notes that the rule at `site` concludes an atom, under conditions that `origins` knows.
    pub(crate) fn conclude(&mut self, atom: &Atom, origins: &Origins, site: Site) {
        for (slot, arg) in slots(atom).into_iter().filter(|it| it.1.as_var().is_some()) {
            let ingredients = origins.ingredients(arg);
            if self.is_interval(&ingredients) {
                self.intervals.insert(slot.clone());
            }
            let written = self.written_in(&ingredients, site);
            self.calculated
                .entry(slot.clone())
                .or_default()
                .extend(&written);
            self.sources
                .entry(slot)
                .or_default()
                .extend(ingredients.slots);
        }
    }

    pub(crate) fn write(&mut self, site: Site, written: &[(Value, Symbol)]) {
        (self.written).insert((site.block, site.place.sentence), written.to_vec());
    }

    fn is_interval(&self, ingredients: &Ingredients) -> bool {
        let is_on_the_clock = |it: &&Slot| {
            self.given
                .get(it)
                .is_some_and(|it| it.contains_key(units::CLOCK))
        };
        ingredients.subtracts && ingredients.slots.iter().filter(is_on_the_clock).count() == 2
    }

    fn written_in(&self, ingredients: &Ingredients, site: Site) -> Units {
        let written = self.written.get(&(site.block, site.place.sentence));
        let unit = |it: &Value| written_unit(written?, it).cloned();
        let days = ingredients.subtracts.then(|| "day".into());
        ingredients
            .quantities
            .iter()
            .filter_map(unit)
            .chain(days)
            .collect()
    }

    /// The units of a value that the sentence at `site` reads or calculates.
    pub(crate) fn measure(&self, ingredients: &Ingredients, site: Site) -> Measured {
        let (mut given, mut calculated) = (BTreeMap::new(), self.written_in(ingredients, site));
        let is_interval = self.is_interval(ingredients);
        let mut pending = Vec::from_iter(ingredients.slots.iter().map(|it| (it, is_interval)));
        let mut seen = FxHashSet::default();
        while let Some((slot, is_interval)) = pending.pop() {
            if seen.insert((slot, is_interval)) {
                let mut own = self.given.get(slot).cloned().unwrap_or_default();
                if is_interval && let Some(site) = own.remove(units::CLOCK) {
                    own.insert("minute".into(), site);
                }
                given.extend(own);
                let is_interval = is_interval || self.intervals.contains(slot);
                calculated.extend(self.calculated.get(slot).unwrap_or(&Units::default()));
                pending.extend(
                    self.sources
                        .get(slot)
                        .into_iter()
                        .flatten()
                        .map(|it| (it, is_interval)),
                );
            }
        }
        let units = Units::from_iter(given.keys().cloned()).or(&calculated);
        Measured { units, given }
    }

    /// The units of a term of the phrase. It has none of a dimension that no attribute gives it.
    pub fn of_term(&self, term: &Arg, phrase: &Phrase) -> Units {
        let mut origins = Origins::default();
        origins.note(phrase);
        self.measure(&origins.ingredients(term), Site::default())
            .units
    }

    /// The units of all the attributes in a phrase. Each quantity in an atom keeps its own.
    pub fn of_phrase(&self, phrase: &Phrase) -> Units {
        let mut all = Units::default();
        phrase.visit(&mut |part| {
            for (slot, arg) in part.as_atom().into_iter().flat_map(slots) {
                let ingredients = Ingredients {
                    slots: [slot].into(),
                    ..Ingredients::default()
                };
                let own = self.measure(&ingredients, Site::default()).units;
                if let Some(value) = arg.as_value() {
                    all.pin_to_smallest(value, &own);
                }
                all.extend(&own);
            }
        });
        all
    }
}

/// The unit in which a sentence writes a quantity. One that is worked out from others, as
/// "2 kg + 3 kg" is, has the first unit of its dimension.
pub fn written_unit<'a>(written: &'a [(Value, Symbol)], quantity: &Value) -> Option<&'a Symbol> {
    let Value::Quantity { unit: base, .. } = quantity else {
        return None;
    };
    let is_alike = |it: &&(Value, Symbol)| units::find(&it.1).is_some_and(|it| it.base == &**base);
    let exact = written.iter().find(|it| it.0 == *quantity);
    Some(&exact.or_else(|| written.iter().find(is_alike))?.1)
}
