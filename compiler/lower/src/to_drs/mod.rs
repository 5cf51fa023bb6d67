//! Turns a phrase back into a DRS, so that answers and proofs can be worded.

mod atoms;
mod nesting;
mod sizes;
mod terms;

use acec_drs::{Atom as Simple, Condition, Drs, Place, Quantifier, Referent, Term, with_stack};
use acec_engine::{Function, Value};
use rustc_hash::FxHashMap;

use crate::logic::{
    Arg, Atom, Bound, Count, Form, Internal, Part, Phrase, Predicate, Stage, Standing, Var,
    VarSupply, Word,
};
use crate::values::Units;

use nesting::{change, take, take_clause};
use sizes::{exact_counts, size, span_size, upper_size};

/// What wording needs to know beyond the phrase.
pub struct Wording<'a> {
    pub units: &'a Units,
    pub is_mass: &'a dyn Fn(&str) -> bool,
    /// The stated size of an unnamed group or portion.
    pub size: &'a dyn Fn(&Value) -> Option<Bound>,
}

impl Wording<'_> {
    /// Each unnamed thing and free variable becomes an indefinite.
    pub fn drs(&self, phrase: &Phrase) -> Drs {
        let mut writer = self.writer();
        let mut phrase = writer.with_unnamed_described(phrase.clone());
        phrase.locals.extend(phrase.free_vars());
        writer.boxed(phrase)
    }

    /// The term of a named value other than a group.
    pub fn term(&self, value: &Value) -> Term {
        self.writer()
            .term(&Arg::Value(value.clone()), &mut Drs::default())
    }

    fn writer(&self) -> Writer<'_> {
        Writer {
            wording: self,
            supply: VarSupply::of(Stage::Wording),
            referents: FxHashMap::default(),
            made: 0,
            sizes: FxHashMap::default(),
        }
    }
}

struct Writer<'a> {
    wording: &'a Wording<'a>,
    supply: VarSupply,
    referents: FxHashMap<u32, Referent>,
    made: u32,
    sizes: FxHashMap<u32, (Quantifier, Value)>,
}

const PLACE: Place = Place {
    sentence: 0,
    token: None,
};

fn say(atom: Simple, out: &mut Drs) {
    out.conditions.push(Condition::Atom(atom, PLACE));
}

impl Writer<'_> {
    fn referent(&mut self, out: &mut Drs) -> Referent {
        self.made += 1;
        out.referents.push(Referent(self.made));
        Referent(self.made)
    }

    fn boxed(&mut self, phrase: Phrase) -> Drs {
        let mut out = Drs::default();
        with_stack(|| self.fill(phrase, &mut out));
        out
    }

    fn fill(&mut self, phrase: Phrase, out: &mut Drs) {
        let mut phrase = self.opened(phrase);
        let is_modal = |part: &Part| {
            part.as_atom()
                .is_some_and(|it| !it.predicate.modals.is_empty() && !it.predicate.in_clause)
        };
        let mut modal_boxes = Vec::new();
        while let Some(first) = phrase
            .parts
            .iter()
            .find(|it| is_modal(it))
            .and_then(Part::as_atom)
        {
            let modal = first.predicate.modals[0];
            let mut inner = take(&mut phrase, |it| {
                is_modal(it)
                    && it
                        .as_atom()
                        .is_some_and(|it| it.predicate.modals[0] == modal)
            });
            for part in &mut inner.parts {
                change(part, |it| {
                    if !it.in_clause {
                        it.modals.remove(0);
                        it.standing = if it.modals.is_empty() {
                            Standing::Claimed
                        } else {
                            it.standing
                        };
                    }
                });
            }
            modal_boxes.push((modal, inner));
        }
        let mut clauses = Vec::new();
        for var in phrase.locals.clone() {
            if let Some(contents) =
                take_clause(&mut phrase, &var).filter(|_| phrase.locals.contains(&var))
            {
                clauses.push((var, contents));
            }
        }
        for var in &phrase.locals {
            let referent = self.referent(out);
            self.referents.insert(var.id, referent);
        }
        for var in phrase
            .locals
            .clone()
            .iter()
            .filter(|var| clauses.iter().all(|it| it.0 != **var))
        {
            self.introduce(var, &mut phrase.parts, out);
        }
        for part in phrase.parts {
            self.part(part, out);
        }
        for (var, contents) in clauses {
            out.conditions.push(Condition::Clause(
                self.referents[&var.id],
                self.boxed(contents),
            ));
        }
        for (modal, inner) in modal_boxes {
            out.conditions
                .push(Condition::Modal(modal, self.boxed(inner)));
        }
    }

    /// Opens counts and opaque atoms, and drops what has no words.
    fn opened(&mut self, phrase: Phrase) -> Phrase {
        let mut out = Phrase {
            locals: phrase.locals,
            parts: Vec::new(),
        };
        let has_claim = phrase
            .parts
            .iter()
            .filter_map(Part::as_atom)
            .any(|it| it.predicate.standing != Standing::Mentioned);
        let exact = exact_counts(&phrase.parts);
        for part in phrase.parts {
            match part.form {
                Form::AtLeast(count) if exact.iter().any(|it| it.0 == count.var) => {}
                Form::Below(count) => {
                    let is_exact = exact.iter().any(|it| it.1 == count.var);
                    let span = span_size(&count, [Quantifier::LessThan, Quantifier::AtMost]);
                    let size = span
                        .filter(|_| !is_exact)
                        .unwrap_or_else(|| upper_size(&count.bound, is_exact));
                    self.sizes.insert(count.var.id, size);
                    out.parts.push(Form::Below(count).at(PLACE));
                }
                Form::AtLeast(count) => {
                    let is_limit = |it: &Atom| {
                        it.limit_position()
                            .is_some_and(|at| it.args[at] == count.var.arg())
                    };
                    let says_at_least = !count.body.atoms().any(is_limit);
                    let span = span_size(&count, [Quantifier::AtLeast, Quantifier::MoreThan]);
                    let size = span
                        .filter(|_| says_at_least)
                        .unwrap_or_else(|| size(&count.bound, says_at_least));
                    self.sizes.insert(count.var.id, size);
                    out.append(self.opened(count.matches()));
                }
                Form::Size(Arg::Var(var), bound) => {
                    self.sizes
                        .entry(var.id)
                        .or_insert_with(|| size(&bound, false));
                }
                Form::Atom(atom) => match &atom.predicate.word {
                    Word::Opaque(shape) if !atom.predicate.in_clause => {
                        let phrase = shape.instance(&atom.args, &mut self.supply);
                        out.append(self.opened(phrase));
                    }
                    Word::Internal(Internal::Denied(shape)) => {
                        let denied = shape.instance(&atom.args, &mut self.supply);
                        out.parts
                            .push(Form::Not(shape.modals.clone(), denied).at(PLACE));
                    }
                    Word::Internal(_) => {}
                    // A name under a modal needs no noun, and cannot take one there.
                    _ if atom.predicate.standing == Standing::Mentioned
                        && atom.args[0].as_value().is_some()
                        && has_claim => {}
                    _ => out.parts.push(Form::Atom(atom).at(PLACE)),
                },
                Form::Size(..) | Form::Is(..) | Form::Given(_) => {}
                Form::Total(mut total) => {
                    // A DRS joins the further owners to the total itself.
                    let joined = total.take_joined_owners().map(|mut members| {
                        let own = self.supply.fresh("total");
                        members.insert(0, own.arg());
                        let result = std::mem::replace(&mut total.result, own.arg());
                        out.locals.push(own);
                        let is = Predicate::plain(Word::Verb {
                            lemma: "be".into(),
                            places: 2,
                        });
                        let sides = vec![result, Arg::Apply(Function::Group, members)];
                        Form::Atom(Atom::new(is, sides)).at(PLACE)
                    });
                    out.parts.push(Form::Total(total).at(PLACE));
                    out.parts.extend(joined);
                }
                form => out.parts.push(form.at(PLACE)),
            }
        }
        // A local that only stands for a value or a coordination is replaced by it.
        let names = |part: &Part, locals: &[Var]| match &part.form {
            Form::Compare(
                Arg::Var(var),
                acec_engine::Comparison::Equal,
                value @ (Arg::Value(_) | Arg::Apply(Function::Group, _)),
            ) => (locals.contains(var) && !self.sizes.contains_key(&var.id))
                .then(|| (var.id, value.clone())),
            _ => None,
        };
        let named: crate::logic::Substitution = out
            .parts
            .iter()
            .filter_map(|it| names(it, &out.locals))
            .collect();
        out.parts.retain(|it| names(it, &out.locals).is_none());
        if named.is_empty() {
            out
        } else {
            out.instantiated(&named)
        }
    }

    fn part(&mut self, part: Part, out: &mut Drs) {
        let condition = match part.form {
            Form::Atom(atom) => return self.atom(&atom, out),
            Form::Compare(left, comparison, right) => {
                return self.formula(&left, comparison, &right, out);
            }
            Form::Element(element, all) | Form::Member(element, all) => {
                let predicate = Predicate::plain(Word::NounOf(Some("element".into())));
                return self.atom(&Atom::new(predicate, vec![element, all]), out);
            }
            Form::Below(count) => self.bounded(&count, out),
            Form::Not(modals, denied) => {
                let boxed = |it| Drs {
                    referents: Vec::new(),
                    conditions: vec![it],
                };
                let not = Condition::Not(self.boxed(denied));
                modals
                    .into_iter()
                    .rev()
                    .fold(not, |inner, modal| Condition::Modal(modal, boxed(inner)))
            }
            Form::Unprovable(inner) => Condition::NotProvable(self.boxed(inner)),
            Form::Default(inner) => {
                Condition::NotProvable(self.boxed(Form::not(inner).at(PLACE).into()))
            }
            Form::Every(restriction, scope) => Condition::Implies {
                antecedent: self.boxed(restriction),
                consequent: self.boxed(scope),
            },
            Form::Or(sides) => {
                let sides = Vec::from_iter(sides.into_iter().map(|it| self.boxed(it)));
                let or = |rest, side| Drs {
                    referents: Vec::new(),
                    conditions: vec![Condition::Or(side, rest)],
                };
                let all = sides.into_iter().rev().reduce(or).unwrap_or_default();
                out.referents.extend(all.referents);
                return out.conditions.extend(all.conditions);
            }
            Form::Total(mut total) => {
                let known = total
                    .result
                    .as_var()
                    .and_then(|it| self.referents.get(&it.id).copied());
                // The modifiers of the values are said of the copula: "is $5 in 2017".
                let giver = total
                    .giver()
                    .filter(|it| it.predicate.describes() && known.is_none())
                    .cloned();
                for part in &mut total.over.parts {
                    if let Some(atom) = part.as_atom().filter(|it| Some(*it) == giver.as_ref()) {
                        part.form = Form::Atom(atom.with_modifiers(Vec::new()));
                    }
                }
                let over = self.boxed(total.over);
                let Term::Referent(of) = self.term(&total.of, out) else {
                    return;
                };
                let result = known.unwrap_or_else(|| self.referent(out));
                out.conditions.push(Condition::Total(acec_drs::Total {
                    result,
                    kind: total.kind,
                    of,
                    over,
                }));
                if known.is_none() {
                    let arguments = vec![Term::Referent(result), self.term(&total.result, out)];
                    let event = self.verb("be", arguments, out);
                    giver.inspect(|it| self.modify(event, it, out));
                }
                return;
            }
            Form::AtLeast(_) | Form::Size(..) | Form::Is(..) | Form::Given(_) => return,
        };
        out.conditions.push(condition);
    }

    fn bounded(&mut self, count: &Count, out: &mut Drs) -> Condition {
        let list = self.boxed(count.matches());
        out.referents.extend(list.referents);
        Condition::List(list.conditions)
    }
}
