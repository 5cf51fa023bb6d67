//! Visits and rewrites phrases.

use acec_engine::Value;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Arg, Atom, Form, Part, Phrase, Var, VarSupply};

/// Variables in the order in which they were met.
pub type Vars = IndexSet<Var, FxBuildHasher>;

/// What replaces each variable, by its id.
pub type Substitution = FxHashMap<u32, Arg>;

impl Arg {
    /// Visits the variables and values.
    pub(crate) fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Arg)) {
        match self {
            Self::Apply(_, arguments) => arguments.iter().for_each(|it| it.visit(visitor)),
            Self::Var(_) | Self::Value(_) => visitor(self),
        }
    }

    /// Rewrites the variables and values, and computes what has become computable.
    pub(crate) fn rewrite(&mut self, rewriter: &mut impl FnMut(&mut Arg)) {
        match self {
            Self::Apply(function, arguments) => {
                arguments.iter_mut().for_each(|it| it.rewrite(rewriter));
                *self = Self::apply(function.clone(), std::mem::take(arguments));
            }
            Self::Var(_) | Self::Value(_) => rewriter(self),
        }
    }

    /// Follows a substitution whose values may themselves be replaced.
    pub(crate) fn resolved<'a>(&'a self, substitution: &'a Substitution) -> &'a Self {
        let mut arg = self;
        while let Some(next) = arg.as_var().and_then(|var| substitution.get(&var.id)) {
            arg = next;
        }
        arg
    }

    pub fn substituted(&self, substitution: &Substitution) -> Self {
        let mut arg = self.clone();
        arg.rewrite(&mut |arg| replace(arg, substitution));
        arg
    }
}

fn replace(arg: &mut Arg, substitution: &Substitution) {
    if let Some(replacement) = arg.as_var().and_then(|var| substitution.get(&var.id)) {
        *arg = replacement.clone();
    }
}

/// Lists a form's own arguments and the phrases directly inside it, by either kind of reference.
macro_rules! contents {
    ($form:expr, $iter:ident, $($mutable:tt)?) => {
        match $form {
            Form::Atom(atom) => (atom.args.$iter().collect(), vec![]),
            Form::Compare(a, _, b) | Form::Element(a, b) | Form::Member(a, b) => (vec![a, b], vec![]),
            Form::Is(_, _, arg) | Form::Given(arg) | Form::Size(arg, _) => (vec![arg], vec![]),
            Form::AtLeast(count) | Form::Below(count) => (vec![], vec![& $($mutable)? count.body]),
            Form::Not(_, inner) | Form::Unprovable(inner) | Form::Default(inner) => (vec![], vec![inner]),
            Form::Every(restriction, scope) => (vec![], vec![restriction, scope]),
            Form::Or(sides) => (vec![], sides.$iter().collect()),
            Form::Total(total) => (
                vec![& $($mutable)? total.result, & $($mutable)? total.of],
                vec![& $($mutable)? total.over],
            ),
        }
    };
}

impl Part {
    pub fn contents(&self) -> (Vec<&Arg>, Vec<&Phrase>) {
        contents!(&self.form, iter,)
    }

    pub fn contents_mut(&mut self) -> (Vec<&mut Arg>, Vec<&mut Phrase>) {
        contents!(&mut self.form, iter_mut, mut)
    }

    /// Visits this part, then each part inside it.
    pub(crate) fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Part)) {
        visitor(self);
        self.contents().1.iter().for_each(|it| it.visit(visitor));
    }

    pub(crate) fn visit_args<'a>(&'a self, visitor: &mut impl FnMut(&'a Arg)) {
        self.visit(&mut |part| part.contents().0.iter().for_each(|it| it.visit(visitor)));
    }

    /// The variables that this part declares, at any depth.
    pub(crate) fn declared(&self) -> Vars {
        let mut declared = Vars::default();
        self.visit(&mut |part| {
            if let Form::AtLeast(count) | Form::Below(count) = &part.form {
                declared.insert(count.var.clone());
            }
            let phrases = part.contents().1;
            declared.extend(phrases.iter().flat_map(|it| it.locals.iter().cloned()));
        });
        declared
    }

    /// The variables that this part takes from outside.
    pub fn free_vars(&self) -> Vars {
        let (declared, mut free) = (self.declared(), Vars::default());
        self.visit_args(&mut |arg| {
            free.extend(arg.as_var().filter(|it| !declared.contains(*it)).cloned());
        });
        free
    }

    pub fn mentions(&self, var: &Var) -> bool {
        let mut found = false;
        self.visit_args(&mut |arg| found |= arg.as_var() == Some(var));
        found
    }

    pub(crate) fn rewrite_args(&mut self, rewriter: &mut impl FnMut(&mut Arg)) {
        let (args, phrases) = self.contents_mut();
        args.into_iter().for_each(|it| it.rewrite(rewriter));
        for part in phrases.into_iter().flat_map(|it| &mut it.parts) {
            part.rewrite_args(rewriter);
        }
    }

    /// Replaces variables. One that is declared inside is renamed, or else no longer declared.
    pub fn substitute(&mut self, substitution: &Substitution) {
        if let Form::AtLeast(count) | Form::Below(count) = &mut self.form
            && let Some(Arg::Var(renamed)) = substitution.get(&count.var.id)
        {
            count.var = renamed.clone();
        }
        let (args, phrases) = self.contents_mut();
        for arg in args {
            arg.rewrite(&mut |arg| replace(arg, substitution));
        }
        for phrase in phrases {
            phrase.substitute(substitution);
        }
    }

    pub fn substituted(&self, substitution: &Substitution) -> Self {
        let mut part = self.clone();
        part.substitute(substitution);
        part
    }

    /// A copy that declares fresh variables, so that it can stand beside the original.
    pub fn renamed(&self, supply: &mut VarSupply) -> Self {
        self.substituted(&renaming(&self.declared(), supply))
    }
}

fn renaming(vars: &Vars, supply: &mut VarSupply) -> Substitution {
    let rename = |var: &Var| (var.id, supply.like(var).arg());
    vars.iter().map(rename).collect()
}

impl Phrase {
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Part)) {
        self.parts.iter().for_each(|part| part.visit(visitor));
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.parts.iter().filter_map(Part::as_atom)
    }

    /// Whether some part, at any depth, passes the test.
    pub fn has(&self, test: impl Fn(&Form) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= test(&part.form));
        found
    }

    pub fn free_vars(&self) -> Vars {
        let mut free: Vars = self.parts.iter().flat_map(Part::free_vars).collect();
        let locals: Vars = self.locals.iter().cloned().collect();
        free.retain(|var| !locals.contains(var));
        free
    }

    pub(crate) fn substitute(&mut self, substitution: &Substitution) {
        let renamed = |var: Var| match substitution.get(&var.id) {
            None => Some(var),
            Some(replacement) => replacement.as_var().cloned(),
        };
        self.locals = self.locals.drain(..).filter_map(renamed).collect();
        for part in &mut self.parts {
            part.substitute(substitution);
        }
    }

    pub fn substituted(&self, substitution: &Substitution) -> Self {
        let mut phrase = self.clone();
        phrase.substitute(substitution);
        phrase
    }

    /// Replaces variables by things from outside, so the phrase no longer declares them.
    pub fn instantiated(&self, substitution: &Substitution) -> Self {
        let mut phrase = self.clone();
        (phrase.locals).retain(|var| !substitution.contains_key(&var.id));
        phrase.substitute(substitution);
        phrase
    }

    /// Fresh variables for all that the phrase declares, at any depth.
    pub fn renaming(&self, supply: &mut VarSupply) -> Substitution {
        let inner = self.parts.iter().flat_map(Part::declared);
        renaming(&self.locals.iter().cloned().chain(inner).collect(), supply)
    }

    pub fn renamed(&self, supply: &mut VarSupply) -> Self {
        self.substituted(&self.renaming(supply))
    }

    /// The names in the phrase, those inside groups and lists too.
    pub fn names(&self) -> Vec<&Value> {
        let mut pending = Vec::new();
        for part in &self.parts {
            part.visit_args(&mut |arg| pending.extend(arg.as_value()));
        }
        let mut names = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::Symbol(_) => names.push(value),
                _ => pending.extend(value.parts()),
            }
        }
        names
    }

    /// Splits the phrase into pieces that share no local. A part with no local is a piece alone.
    pub fn components(self) -> Vec<Phrase> {
        let index: FxHashMap<u32, usize> = (self.locals.iter().map(|it| it.id)).zip(0..).collect();
        let first_part = self.locals.len();
        let mut joined = petgraph::unionfind::UnionFind::new(first_part + self.parts.len());
        for (part, node) in self.parts.iter().zip(first_part..) {
            part.visit_args(&mut |arg| {
                if let Some(&local) = arg.as_var().and_then(|var| index.get(&var.id)) {
                    joined.union(node, local);
                }
            });
        }
        let mut pieces = indexmap::IndexMap::<usize, Phrase, FxBuildHasher>::default();
        for (part, node) in self.parts.into_iter().zip(first_part..) {
            pieces
                .entry(joined.find_mut(node))
                .or_default()
                .parts
                .push(part);
        }
        for (var, node) in self.locals.into_iter().zip(0..) {
            pieces
                .entry(joined.find_mut(node))
                .or_default()
                .locals
                .push(var);
        }
        pieces.into_values().collect()
    }
}
