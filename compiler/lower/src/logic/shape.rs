//! Phrases up to renaming and the order of their parts.

use std::ops::Range;
use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::Function;
use rustc_hash::FxHashMap;

use super::{Arg, Form, Part, Phrase, Stage, Substitution, Var, VarSupply, Vars, digest};

/// A phrase with parameters in place of its values and outer variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub modals: Vec<Modal>,
    pub(crate) parameters: Vec<Var>,
    pub(crate) phrase: Phrase,
}

/// Whether a value or outer variable that occurs twice becomes one parameter or two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Shared,
    Apart,
}

impl Shape {
    /// The shape of a phrase, and the arguments that give the phrase back.
    pub fn of(modals: &[Modal], phrase: &Phrase, repeats: Repeats) -> (Arc<Self>, Vec<Arg>) {
        let mut whole = Form::Default(phrase.clone()).at(phrase.place());
        let declared = whole.declared();
        let colours = colours(&whole, &declared);
        sort(&mut whole, &colours);

        let mut supply = VarSupply::of(Stage::Shape);
        let mut numbered = Substitution::default();
        let (mut parameters, mut arguments) = (Vec::<Var>::new(), Vec::new());
        whole.rewrite_args(&mut |arg| match arg.as_var() {
            Some(var) if declared.contains(var) => {
                numbered
                    .entry(var.id)
                    .or_insert_with(|| supply.like(var).arg());
            }
            outer => {
                let seen = arguments.iter().position(|it| it == arg);
                let at = seen
                    .filter(|_| repeats == Repeats::Shared)
                    .unwrap_or_else(|| {
                        parameters
                            .push(supply.fresh(outer.map_or("X".into(), |it| it.name.0.clone())));
                        arguments.push(arg.clone());
                        arguments.len() - 1
                    });
                // An id that no phrase uses, so that renaming the locals cannot touch it.
                parameters[at].id = u32::MAX - at as u32;
                *arg = parameters[at].arg();
            }
        });
        for var in &declared {
            numbered
                .entry(var.id)
                .or_insert_with(|| supply.like(var).arg());
        }
        whole.substitute(&numbered);
        sort_locals(&mut whole);
        let phrase = std::mem::take(whole.contents_mut().1.remove(0));
        let shape = Self {
            modals: modals.to_vec(),
            parameters,
            phrase,
        };
        (Arc::new(shape), arguments)
    }

    /// The phrase for these arguments, with fresh locals.
    pub fn instance(&self, arguments: &[Arg], supply: &mut VarSupply) -> Phrase {
        let mut substitution = self.phrase.renaming(supply);
        let ids = self.parameters.iter().map(|it| it.id);
        substitution.extend(ids.zip(arguments.iter().cloned()));
        self.phrase.substituted(&substitution)
    }
}

/// A hash for each local of the places where it occurs, refined a few times as in colour
/// refinement. It tells locals apart without their names or ids.
fn colours(whole: &Part, declared: &Vars) -> FxHashMap<u32, u64> {
    let mut colours: FxHashMap<u32, u64> = declared.iter().map(|it| (it.id, 1)).collect();
    for _ in 0..declared.len().min(3) {
        let mut next = colours.clone();
        whole.visit(&mut |part| {
            let (args, phrases) = part.contents();
            let key = phrases.is_empty().then(|| key(part, &colours));
            for (at, arg) in args.iter().enumerate() {
                if let Some(colour) = arg.as_var().and_then(|var| next.get_mut(&var.id)) {
                    let run = unordered(part).into_iter().find(|it| it.contains(&at));
                    *colour = colour.wrapping_add(digest(&(key, run.map_or(at, |it| it.start))));
                }
            }
        });
        colours = next;
    }
    colours
}

/// The ranges of a part's arguments whose order means nothing: the members of a coordination, or
/// the objects of a repeated preposition.
fn unordered(part: &Part) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    match &part.form {
        Form::Compare(_, _, Arg::Apply(Function::Group, members)) => runs.push(0..members.len()),
        Form::Atom(atom) => {
            let mut start = atom.predicate.word.places();
            let repeated = atom.predicate.modifiers.chunk_by(|a, b| a == b);
            for run in repeated.filter(|it| it[0].has_object()) {
                runs.extend((run.len() > 1).then(|| start..start + run.len()));
                start += run.len();
            }
        }
        _ => {}
    }
    runs
}

/// A hash of a part that ignores names and order.
fn key(part: &Part, colours: &FxHashMap<u32, u64>) -> u64 {
    let (args, phrases) = part.contents();
    let mut leaves = Vec::new();
    for arg in args {
        arg.visit(&mut |leaf| leaves.push(leaf.as_var().and_then(|var| colours.get(&var.id))));
    }
    if !unordered(part).is_empty() {
        leaves.sort();
    }
    let phrase_key = |phrase: &Phrase| {
        let keys = phrase.parts.iter().map(|part| key(part, colours));
        keys.fold(0, u64::wrapping_add)
    };
    let inner: Vec<u64> = phrases.into_iter().map(phrase_key).collect();
    let own = match &part.form {
        Form::Atom(atom) => digest(&atom.predicate),
        Form::Compare(_, comparison, _) => digest(comparison),
        Form::Size(_, bound) => digest(bound),
        Form::AtLeast(count) | Form::Below(count) => digest(&count.bound),
        Form::Not(modals, _) => digest(modals),
        _ => 0,
    };
    digest(&(part.form.tag(), own, leaves, inner))
}

/// Puts the parts inside a part, and its unordered arguments, in a canonical order.
fn sort(part: &mut Part, colours: &FxHashMap<u32, u64>) {
    let runs = unordered(part);
    let args = match &mut part.form {
        Form::Compare(_, _, Arg::Apply(Function::Group, members)) => &mut members[..],
        Form::Atom(atom) => &mut atom.args[..],
        _ => &mut [],
    };
    for run in runs {
        let colour = |it: &Arg| it.as_var().and_then(|var| colours.get(&var.id).copied());
        args[run].sort_by_key(|it| (colour(it), it.as_value().cloned()));
    }
    for phrase in part.contents_mut().1 {
        phrase.parts.iter_mut().for_each(|it| sort(it, colours));
        // Parts of one shape go by their values, so that equal phrases give equal arguments.
        phrase.parts.sort_by_cached_key(|part| {
            let mut values = Vec::new();
            part.visit_args(&mut |arg| values.extend(arg.as_value().cloned()));
            (key(part, colours), values)
        });
        phrase.parts.dedup();
    }
}

fn sort_locals(part: &mut Part) {
    for phrase in part.contents_mut().1 {
        phrase.locals.sort_by_key(|var| var.id);
        phrase.parts.iter_mut().for_each(sort_locals);
    }
}
