//! Phrases as text, for tests and debugging. Nothing reads it back.
//!
//! ```text
//! some Clerk: clerk(Clerk), unprovable { absent(Clerk) }
//! ```

use std::fmt;

use acec_drs::{Keyword, Modal, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Arg, Atom, Bound, Count, Form, Internal, Part, Phrase, Var, Word, preferred_name, unused_name,
};

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&Printer::default().phrase(self))
    }
}

/// Gives each variable one name across all that it prints, and no two variables the same name.
#[derive(Default)]
pub struct Printer {
    names: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
}

impl Printer {
    pub fn phrase(&mut self, phrase: &Phrase) -> String {
        let locals = self.list(&phrase.locals, Self::var);
        let parts = match phrase.parts.is_empty() {
            true => "true".into(),
            false => with_stack(|| self.list(&phrase.parts, Self::part)),
        };
        match locals.is_empty() {
            true => parts,
            false => format!("some {locals}: {parts}"),
        }
    }

    pub fn braced(&mut self, phrase: &Phrase) -> String {
        format!("{{ {} }}", self.phrase(phrase))
    }

    pub fn list<T>(&mut self, items: &[T], print: impl Fn(&mut Self, &T) -> String) -> String {
        Vec::from_iter(items.iter().map(|it| print(self, it))).join(", ")
    }

    pub fn part(&mut self, part: &Part) -> String {
        match &part.form {
            Form::Atom(atom) => self.atom(atom),
            Form::Compare(left, comparison, right) => {
                format!("{} {comparison} {}", self.arg(left), self.arg(right))
            }
            Form::Element(one, all) => format!("{} in {}", self.arg(one), self.arg(all)),
            Form::Member(one, group) => format!("{} among {}", self.arg(one), self.arg(group)),
            Form::Is(test, true, operand) => format!("{} is {test:?}", self.arg(operand)),
            Form::Is(test, false, operand) => format!("{} is not {test:?}", self.arg(operand)),
            Form::Given(thing) => format!("{} is given", self.arg(thing)),
            Form::Size(thing, bound) => format!("size of {} {}", self.arg(thing), reaching(bound)),
            Form::AtLeast(count) => format!("{} {}", self.count(count), reaching(&count.bound)),
            Form::Below(count) => {
                let sign = if count.bound.exceeded { "<=" } else { "<" };
                format!("{} {sign} {}", self.count(count), count.bound.least)
            }
            Form::Not(modals, denied) => self.denial(modals, denied),
            Form::Unprovable(inner) => format!("unprovable {}", self.braced(inner)),
            Form::Every(restriction, scope) => {
                format!("every {} {}", self.braced(restriction), self.braced(scope))
            }
            Form::Or(sides) => Vec::from_iter(sides.iter().map(|it| self.braced(it))).join(" or "),
            Form::Total(total) => {
                let (result, of) = (self.arg(&total.result), self.arg(&total.of));
                format!(
                    "{result} = {:?} of {of} {}",
                    total.kind,
                    self.braced(&total.over)
                )
            }
            Form::Default(inner) => format!("default {}", self.braced(inner)),
        }
    }

    pub fn denial(&mut self, modals: &[Modal], denied: &Phrase) -> String {
        let modals = String::from_iter(modals.iter().map(|it| format!("{} ", it.keyword())));
        format!("{modals}not {}", self.braced(denied))
    }

    /// A predicate that holds a shape is followed by it, as `[parameters | phrase]`.
    pub fn atom(&mut self, atom: &Atom) -> String {
        let mut name = preferred_name(&atom.predicate);
        if let Word::Opaque(shape) | Word::Internal(Internal::Denied(shape)) = &atom.predicate.word
        {
            // All shapes draw their variables from one range of ids.
            let mut inner = Self::default();
            let parameters = inner.list(&shape.parameters, Self::var);
            name += &format!("[{parameters} | {}]", inner.phrase(&shape.phrase));
        }
        format!("{name}({})", self.list(&atom.args, Self::arg))
    }

    pub fn arg(&mut self, arg: &Arg) -> String {
        match arg {
            Arg::Var(var) => self.var(var),
            Arg::Value(value) => value.to_string(),
            Arg::Apply(function, arguments) => {
                format!("{function:?}({})", self.list(arguments, Self::arg))
            }
        }
    }

    pub fn var(&mut self, var: &Var) -> String {
        let name = self.names.entry(var.id);
        name.or_insert_with(|| unused_name(var, &mut self.taken))
            .clone()
    }

    fn count(&mut self, count: &Count) -> String {
        format!(
            "count {} {}",
            self.var(&count.var),
            self.braced(&count.body)
        )
    }
}

fn reaching(bound: &Bound) -> String {
    format!(
        "{} {}",
        if bound.exceeded { ">" } else { ">=" },
        bound.least
    )
}
