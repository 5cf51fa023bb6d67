//! The identity of unnamed things: each is known by what is said around it, in any order.

use acec_engine::{Function, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::{Arg, Form, Modifier, Part, Phrase, Repeats, Shape, Var, digest};

/// How often each thing's label takes in those of its neighbours. This is enough to tell apart the
/// things of any paragraph that people write. Things that still tie are numbered in the text's
/// order.
const REFINEMENTS: usize = 6;

/// What the label of an unnamed value tells. A label is the noun, then `#` (or `?` for an imagined
/// thing), then a digest.
#[derive(Clone, Copy, Debug)]
pub struct Maker<'a> {
    pub noun: Option<&'a str>,
    /// Only mentioned, under a modal or in a that-clause.
    pub is_imagined: bool,
}

impl<'a> Maker<'a> {
    pub fn of(value: &'a Value) -> Option<Self> {
        let Value::Unnamed { maker, .. } = value else {
            return None;
        };
        let at = maker.rfind(['#', '?']).unwrap_or(0);
        Some(Self {
            noun: Some(&maker[..at]).filter(|it| !it.is_empty()),
            is_imagined: maker[at..].starts_with('?'),
        })
    }
}

/// A fresh individual for a local of the condition, distinct from those of every text.
pub fn supposed(var: &Var, condition: &Phrase, block: u32) -> Value {
    let mut about_it = condition
        .atoms()
        .filter(|it| it.args.first() == Some(&var.arg()));
    let noun = about_it
        .find_map(|it| it.predicate.word.noun())
        .map_or("", |it| it);
    Value::Unnamed {
        maker: format!("{noun}#supposed-{block}-{}", var.id).into(),
        arguments: [].into(),
    }
}

/// A label for each local of a statement or conclusion (`said`) and of its conditions (`given`).
/// The same parts give the same labels, in any order.
pub fn makers<'a>(said: &'a Phrase, given: &'a Phrase) -> FxHashMap<u32, Symbol> {
    let outlines = |phrase: &'a Phrase, is_said| {
        phrase
            .parts
            .iter()
            .flat_map(move |it| outlines(it, is_said))
    };
    let parts: FxHashSet<_> = outlines(said, true).chain(outlines(given, false)).collect();
    let locals = || said.locals.iter().chain(&given.locals);
    let mut labels: FxHashMap<u32, u64> =
        locals().map(|it| (it.id, digest(&it.imagined.0))).collect();
    let key = |(shape, args): &(u64, Vec<Arg>), labels: &FxHashMap<u32, u64>| {
        let label = |arg: &Arg| arg.as_var().and_then(|var| labels.get(&var.id).copied());
        let args: Vec<u64> = args
            .iter()
            .map(|it| label(it).unwrap_or_else(|| digest(it)))
            .collect();
        digest(&(shape, args))
    };
    for _ in 0..labels.len().min(REFINEMENTS) {
        let mut next = labels.clone();
        for part in &parts {
            let key = key(part, &labels);
            for (at, arg) in part.1.iter().enumerate() {
                if let Some(label) = arg.as_var().and_then(|var| next.get_mut(&var.id)) {
                    *label = label.wrapping_add(digest(&(key, at)));
                }
            }
        }
        labels = next;
    }
    let mut repeats = FxHashMap::<u64, u64>::default();
    for var in locals() {
        let label = labels.entry(var.id).or_default();
        let earlier = repeats.entry(*label).or_default();
        *earlier += 1;
        *label = digest(&(*label, *earlier));
    }
    let keys: FxHashSet<u64> = parts.iter().map(|it| key(it, &labels)).collect();
    let whole = keys.into_iter().fold(0, u64::wrapping_add);

    let mut nouns = FxHashMap::default();
    for atom in said.atoms() {
        if let (Some(noun), Some(Arg::Var(var))) = (atom.predicate.word.noun(), atom.args.first()) {
            // Of several nouns, the order of the text must not decide.
            let least: &mut &str = nouns.entry(var.id).or_insert(noun);
            *least = (*least).min(noun);
        }
    }
    let maker = |var: &Var| {
        let (noun, mark) = (
            nouns.get(&var.id).unwrap_or(&""),
            if var.imagined.0 { '?' } else { '#' },
        );
        let maker = format!("{noun}{mark}{:016x}", digest(&(whole, labels[&var.id])));
        (var.id, maker.into())
    };
    locals().map(maker).collect()
}

/// The labels of the groups whose size a phrase gives with "at least" or "more than".
pub fn open_groups(said: &Phrase, makers: &FxHashMap<u32, Symbol>) -> Vec<Symbol> {
    let open = said.parts.iter().filter_map(|part| match &part.form {
        Form::Size(Arg::Var(var), bound) if bound.is_open.0 => makers.get(&var.id).cloned(),
        _ => None,
    });
    open.collect()
}

/// A hash of what a part says, and the things that it says it of.
fn outlines(part: &Part, is_said: bool) -> Vec<(u64, Vec<Arg>)> {
    match &part.form {
        // The objects of a repeated preposition have no order.
        Form::Atom(atom) if atom.predicate.modifiers.windows(2).any(|it| it[0] == it[1]) => {
            let with = |(modifier, object): (&Modifier, Option<&Arg>)| {
                let alone = atom.with_modifiers(vec![(modifier.clone(), object.cloned())]);
                (digest(&(is_said, &atom.predicate, modifier)), alone.args)
            };
            atom.modifiers().into_iter().map(with).collect()
        }
        Form::Atom(atom) => vec![(digest(&(is_said, &atom.predicate)), atom.args.clone())],
        // The members of a coordination have no order.
        Form::Compare(group, _, Arg::Apply(Function::Group, members)) => {
            let has = |member: &Arg| (digest(&is_said), vec![group.clone(), member.clone()]);
            members.iter().map(has).collect()
        }
        _ => {
            let (shape, args) = Shape::of(&[], &part.clone().into(), Repeats::Apart);
            vec![(digest(&(is_said, shape)), args)]
        }
    }
}
