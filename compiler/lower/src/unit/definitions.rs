//! Equalities and totals that give a new referent its value.

use acec_engine::Comparison;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::logic::{Arg, Form, Part, Phrase, Substitution, Var, VarSupply, Vars};

/// Replaces each local that equals a value or another variable. Returns the replacements.
pub fn resolve_equalities(phrase: &mut Phrase) -> Substitution {
    let locals: FxHashSet<u32> = phrase.locals.iter().map(|it| it.id).collect();
    let is_equality = |part: &mut Part| matches!(part.form, Form::Compare(_, Comparison::Equal, _));
    let mut equalities: Vec<Part> = phrase.parts.extract_if(.., is_equality).collect();
    let mut replacements = Substitution::default();
    loop {
        let before = replacements.len();
        equalities.retain_mut(|part| {
            part.rewrite_args(&mut |arg| *arg = arg.resolved(&replacements).clone());
            let Form::Compare(left, _, right) = &part.form else {
                return true;
            };
            let replaces = |(old, new): &(&Arg, &Arg)| {
                old != new
                    && new.is_plain()
                    && old.as_var().is_some_and(|it| locals.contains(&it.id))
            };
            match [(left, right), (right, left)].into_iter().find(replaces) {
                Some((Arg::Var(old), new)) => replacements.insert(old.id, new.clone()).is_some(),
                _ => !(left == right && left.is_plain()),
            }
        });
        if replacements.len() == before {
            break;
        }
    }
    let replacements: Substitution = (replacements.iter())
        .map(|(id, arg)| (*id, arg.resolved(&replacements).clone()))
        .collect();
    phrase.parts.extend(equalities);
    if !replacements.is_empty() {
        *phrase = phrase.instantiated(&replacements);
    }
    replacements
}

/// The part that defines each of some variables. Each comes after those that it needs.
pub struct Definitions(IndexMap<Var, Part, FxBuildHasher>);

impl Definitions {
    /// Also gives the rest of the phrase, with the locals that nothing defines.
    pub fn split(mut phrase: Phrase, supply: &mut VarSupply) -> (Self, Phrase) {
        // A total gets a variable of its own. What the text equates it with is then checked.
        let mut checks = Vec::new();
        for part in &mut phrase.parts {
            let place = part.place();
            if let Form::Total(total) = &mut part.form {
                let result = supply.fresh("total");
                let claimed = std::mem::replace(&mut total.result, result.arg());
                checks.push(Form::equal(claimed, result.arg()).at(place));
                phrase.locals.push(result);
            }
        }
        let mut open: FxHashSet<u32> = phrase.locals.iter().map(|it| it.id).collect();
        phrase.parts.extend(checks);
        let defines = |part: &Part, open: &FxHashSet<u32>| -> Option<Var> {
            let sides = part.definable();
            let mut vars = sides.into_iter().filter_map(Arg::as_var);
            vars.find(|it| open.contains(&it.id)).cloned()
        };
        open = (phrase.parts.iter())
            .filter_map(|it| Some(defines(it, &open)?.id))
            .collect();
        let mut definitions = IndexMap::default();
        loop {
            let before = definitions.len();
            phrase.parts.retain(|part| {
                let Some(var) = defines(part, &open) else {
                    return true;
                };
                let mut unknown = 0;
                part.visit_args(&mut |arg| {
                    unknown += usize::from(arg.as_var().is_some_and(|it| open.contains(&it.id)));
                });
                if unknown == 1 {
                    open.remove(&var.id);
                    definitions.insert(var, part.clone());
                }
                unknown != 1
            });
            if definitions.len() == before {
                break;
            }
        }
        phrase.locals.retain(|it| !definitions.contains_key(it));
        (Self(definitions), phrase)
    }

    pub fn all(&self) -> Phrase {
        Phrase {
            locals: self.0.keys().cloned().collect(),
            parts: self.0.values().cloned().collect(),
        }
    }

    /// The definitions that these variables rest on.
    pub fn needed_by(&self, mut vars: Vars) -> Phrase {
        let mut needed = Phrase::default();
        let mut next = 0;
        while let Some(var) = vars.get_index(next) {
            next += 1;
            if let Some(part) = self.0.get(var) {
                needed.locals.push(var.clone());
                needed.parts.push(part.clone());
                vars.extend(part.free_vars());
            }
        }
        needed
    }
}
