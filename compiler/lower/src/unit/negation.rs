//! Brings a stated or concluded phrase down to atoms, rules, checks and plain denials.

use acec_drs::with_stack;
use acec_engine::Comparison;
use acec_stdlib::constructs;

use crate::logic::{Form, Part, Phrase, VarSupply};
use crate::problem::{Excess, Problem, Site};

/// How many phrases a negated phrase may come to, once its disjunctions are multiplied out.
const MAX_ALTERNATIVES: usize = 512;

/// The phrases without a disjunction of which this one is the union. `None` if there are too many.
pub fn alternatives(phrase: Phrase) -> Option<Vec<Phrase>> {
    let (mut pending, mut done) = (vec![phrase], Vec::new());
    while let Some(mut phrase) = pending.pop() {
        let at = phrase
            .parts
            .iter()
            .position(|it| matches!(it.form, Form::Or(_)));
        match at.map(|at| phrase.parts.remove(at).form) {
            Some(Form::Or(sides)) => {
                pending.extend(sides.into_iter().rev().map(|side| phrase.clone().and(side)));
            }
            _ => done.push(phrase),
        }
        if pending.len() + done.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(done)
}

/// Splits "cannot drop a database" into the databases, and the denial for one of them. A default
/// needs that form too, since an exception for one database leaves the others denied.
pub fn denial_of_each(denial: &Part) -> Option<(Phrase, Part)> {
    let Form::Not(modals, denied) = &denial.form else {
        return None;
    };
    let (mut denied, mut things) = (denied.clone(), Phrase::default());
    for var in denied.locals.clone() {
        let is_own = |it: &Part| {
            it.as_atom().is_some_and(|it| {
                it.predicate.describes() && !it.predicate.in_clause && it.args[0] == var.arg()
            })
        };
        let is_said_of_it = |it: &Part| it.as_atom().is_some() && !is_own(it) && it.mentions(&var);
        if denied.parts.iter().any(is_own) && denied.parts.iter().any(is_said_of_it) {
            things
                .parts
                .extend(denied.parts.extract_if(.., |it| is_own(it)));
        }
    }
    let described = things.free_vars();
    things
        .locals
        .extend(denied.locals.extract_if(.., |it| described.contains(it)));
    for part in &mut things.parts {
        if let Form::Atom(atom) = &mut part.form {
            atom.predicate = atom.predicate.unmentioned().into();
        }
    }
    (modals.is_empty() && !things.parts.is_empty())
        .then(|| (things, Form::not(denied).at(denial.place())))
}

pub struct Simplifier<'a> {
    pub block: u32,
    pub supply: &'a mut VarSupply,
    pub problems: &'a mut Vec<Problem>,
}

impl Simplifier<'_> {
    pub fn simplify(&mut self, phrase: Phrase) -> Phrase {
        let mut out = Phrase {
            locals: phrase.locals,
            parts: Vec::new(),
        };
        for part in phrase.parts {
            with_stack(|| self.part(part, &mut out));
        }
        out
    }

    fn site(&self, part: &Part) -> Site {
        Site {
            block: self.block,
            place: part.place(),
        }
    }

    fn part(&mut self, part: Part, out: &mut Phrase) {
        let (site, place) = (self.site(&part), part.place());
        match part.form {
            Form::AtLeast(count) if count.bound.is_at_most(0) => {}
            Form::AtLeast(count) => out.append(self.simplify(count.group())),
            Form::Below(count) => {
                out.parts
                    .push(Form::not(Form::AtLeast(count).at(place).into()).at(place));
            }
            Form::Compare(left, Comparison::NotEqual, right) => {
                out.parts
                    .push(Form::not(Form::equal(left, right).at(place).into()).at(place));
            }
            Form::Member(member, group) => out.parts.push(Form::equal(member, group).at(place)),
            // These only tell a tested "each of" from a collective reading.
            Form::Is(..) | Form::Given(_) => {}
            Form::Not(modals, denied) => match alternatives(denied.with_stated_bounds()) {
                None => self
                    .problems
                    .push(Problem::too_complex(site, Excess::NegatedAlternatives)),
                Some(sides) => {
                    for side in sides {
                        let side = side.with_stated_bounds().renamed(self.supply);
                        match modals.is_empty() {
                            true => self.denial(side, site, out),
                            false => out.parts.push(Form::Not(modals.clone(), side).at(place)),
                        }
                    }
                }
            },
            Form::Or(_) => {
                let message = "this says that one of several things holds, but not which";
                self.problems.push(Problem::refusal(
                    constructs::OR_IN_HEAD_OR_STATEMENT,
                    site,
                    message,
                ));
            }
            Form::Unprovable(_) => {
                let message =
                    "this states that something is not provable, which can only be tested";
                self.problems
                    .push(Problem::refusal(constructs::NAF_TOP_LEVEL, site, message));
            }
            form @ (Form::Atom(_)
            | Form::Compare(..)
            | Form::Element(..)
            | Form::Size(..)
            | Form::Every(..)
            | Form::Total(_)
            | Form::Default(_)) => out.parts.push(form.at(place)),
        }
    }

    fn denial(&mut self, mut denied: Phrase, site: Site, out: &mut Phrase) {
        let place = site.place;
        if let (
            [],
            [
                Part {
                    form: Form::Not(modals, inner),
                    ..
                },
            ],
        ) = (&denied.locals[..], &denied.parts[..])
            && modals.is_empty()
        {
            return out.append(self.simplify(inner.clone()));
        }
        let whole = Form::not(denied.clone()).at(place);
        let mut rules = Vec::new();
        for part in std::mem::take(&mut denied.parts) {
            match part.form {
                Form::Every(restriction, scope) => rules.push((restriction, scope)),
                _ => denied.parts.push(part),
            }
        }
        let Some((restriction, scope)) = rules.pop() else {
            return out.parts.push(whole);
        };
        if !rules.is_empty() {
            let message = "this denies several rules together, but does not say which one fails";
            return self.problems.push(Problem::refusal(
                constructs::NEG_SEVERAL_RULES,
                site,
                message,
            ));
        }
        // "Not every man waits": there is a man who does not wait.
        let mut exception = restriction;
        exception.parts.push(Form::not(scope).at(place));
        if denied == Phrase::default() {
            out.append(self.simplify(exception));
        } else {
            out.parts.push(whole.renamed(self.supply));
            out.parts.push(Form::Every(denied, exception).at(place));
        }
    }
}
