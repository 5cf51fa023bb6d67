//! Turns a phrase back into a DRS, so that answers and proofs can be worded.

use acec_drs::{
    Atom as Simple, Condition, Drs, NounClass, Object, Place, Property, Quantifier, Referent, Term,
};
use acec_engine::{Function, Number, Value};
use rustc_hash::FxHashMap;

use crate::from_drs::{COMPARISONS, OPERATORS};
use crate::logic::{
    Arg, Aside, Atom, Bound, Count, Form, Internal, Modifier, Part, Phrase, Predicate, Repeats,
    Shape, Standing, Var, VarSupply, Word,
};
use crate::unit::Maker;
use crate::values::Units;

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
            supply: VarSupply::stage(5),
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
    fn with_unnamed_described(&mut self, mut phrase: Phrase) -> Phrase {
        let mut unnamed: Vec<(Value, Var)> = Vec::new();
        self.replace_unnamed(&mut phrase, &mut unnamed);
        for (value, var) in unnamed {
            let Some(maker) = Maker::of(&value) else {
                continue;
            };
            let is_noun_of_it =
                |it: &Atom| it.predicate.word.noun().is_some() && it.args[0] == var.arg();
            if let Some(noun) = maker.noun.filter(|_| !phrase.atoms().any(is_noun_of_it)) {
                let mut predicate = Predicate::plain(Word::Noun(noun.into()));
                let mut args = vec![var.arg()];
                if let Some(user) = phrase
                    .atoms()
                    .find(|it| maker.is_imagined && it.args.contains(&var.arg()))
                {
                    (predicate.modals, predicate.in_clause) =
                        (user.predicate.modals.clone(), user.predicate.in_clause);
                    predicate.standing = if predicate.modals.is_empty() {
                        Standing::Claimed
                    } else {
                        Standing::Mentioned
                    };
                    args.extend(user.clause().cloned());
                }
                phrase
                    .parts
                    .insert(0, Form::Atom(Atom::new(predicate, args)).at(PLACE));
            }
            phrase
                .parts
                .extend((self.wording.size)(&value).map(|it| Form::Size(var.arg(), it).at(PLACE)));
            phrase.locals.push(var);
        }
        phrase
    }

    /// Unlike a substitution, this computes nothing: a proof shows how a value came about.
    fn replace_unnamed(&mut self, phrase: &mut Phrase, unnamed: &mut Vec<(Value, Var)>) {
        for part in &mut phrase.parts {
            let (args, inner) = part.contents_mut();
            args.into_iter()
                .for_each(|arg| *arg = self.with_variables(arg, unnamed));
            inner
                .into_iter()
                .for_each(|it| self.replace_unnamed(it, unnamed));
        }
    }

    fn with_variables(&mut self, arg: &Arg, unnamed: &mut Vec<(Value, Var)>) -> Arg {
        match arg {
            Arg::Value(value @ Value::Unnamed { .. }) => {
                let at = unnamed
                    .iter()
                    .position(|it| it.0 == *value)
                    .unwrap_or_else(|| {
                        let imagined = Aside(Maker::of(value).is_some_and(|it| it.is_imagined));
                        unnamed.push((
                            value.clone(),
                            Var {
                                imagined,
                                ..self.supply.fresh("thing")
                            },
                        ));
                        unnamed.len() - 1
                    });
                unnamed[at].1.arg()
            }
            Arg::Value(Value::Group(members)) => {
                let members = members
                    .iter()
                    .map(|it| self.with_variables(&Arg::Value(it.clone()), unnamed));
                Arg::Apply(Function::Group, members.collect())
            }
            Arg::Apply(function, arguments) => Arg::Apply(
                function.clone(),
                arguments
                    .iter()
                    .map(|it| self.with_variables(it, unnamed))
                    .collect(),
            ),
            Arg::Var(_) | Arg::Value(_) => arg.clone(),
        }
    }

    fn referent(&mut self, out: &mut Drs) -> Referent {
        self.made += 1;
        out.referents.push(Referent(self.made));
        Referent(self.made)
    }

    fn boxed(&mut self, phrase: Phrase) -> Drs {
        let mut out = Drs::default();
        self.fill(phrase, &mut out);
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
                    self.sizes
                        .insert(count.var.id, upper_size(&count.bound, is_exact));
                    out.parts.push(Form::Below(count).at(PLACE));
                }
                Form::AtLeast(count) => {
                    self.sizes.insert(count.var.id, size(&count.bound, true));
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
                form => out.parts.push(form.at(PLACE)),
            }
        }
        // What only names a value or a coordination is put in its place.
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

    /// Gives a referent its noun, its owner and its plain adjectives.
    fn introduce(&mut self, var: &Var, parts: &mut Vec<Part>, out: &mut Drs) {
        let is_plain_of_it = |atom: &Atom| {
            atom.args.first() == Some(&var.arg()) && atom.predicate.modifiers.is_empty()
        };
        let is_noun = |part: &Part| {
            part.as_atom()
                .is_some_and(|it| is_plain_of_it(it) && it.predicate.word.noun().is_some())
        };
        let referent = self.referents[&var.id];
        let is_total =
            |part: &Part| matches!(&part.form, Form::Total(total) if total.result == var.arg());
        if parts.iter().any(is_total) {
            return;
        }
        let Some(Form::Atom(head)) = parts
            .iter()
            .position(is_noun)
            .map(|at| parts.remove(at).form)
        else {
            let noun = "something".into();
            return say(
                Simple::Object(Object {
                    referent,
                    noun,
                    class: NounClass::Dom,
                    unit: None,
                    quantity: None,
                }),
                out,
            );
        };
        let size = self.sizes.get(&var.id).cloned();
        self.describe(referent, &head, size, out);
        let is_adjective = |part: &mut Part| {
            part.as_atom().is_some_and(|it| {
                is_plain_of_it(it) && matches!(it.predicate.word, Word::Adjective { places: 1, .. })
            })
        };
        for part in Vec::from_iter(parts.extract_if(.., is_adjective)) {
            part.as_atom()
                .into_iter()
                .for_each(|it| self.describe(referent, it, None, out));
        }
    }

    /// Says a noun or an adjective of a referent.
    fn describe(
        &mut self,
        referent: Referent,
        atom: &Atom,
        size: Option<(Quantifier, Value)>,
        out: &mut Drs,
    ) {
        let places = atom.predicate.word.places();
        let mut others =
            Vec::from_iter(atom.args[1..places].iter().map(|it| self.term(it, out))).into_iter();
        let subject = Term::Referent(referent);
        if let Word::Adjective {
            lemma,
            degree,
            target,
            ..
        } = &atom.predicate.word
        {
            let (adjective, degree, complement) = (lemma.clone(), *degree, others.next());
            let compared = target.zip(others.next());
            return say(
                Simple::Property(Property {
                    subject,
                    adjective,
                    degree,
                    complement,
                    compared,
                }),
                out,
            );
        }
        let noun = atom.predicate.word.noun().cloned();
        let is_mass = noun.as_ref().is_some_and(|it| (self.wording.is_mass)(it));
        let (quantity, unit) =
            match size.map(|(quantifier, size)| (quantifier, self.wording.term(&size))) {
                Some((quantifier, Term::Number(count, unit))) => (Some((quantifier, count)), unit),
                _ => (
                    (!is_mass && noun.is_some()).then(|| (Quantifier::Equal, 1.into())),
                    None,
                ),
            };
        let class = match &noun {
            None => NounClass::Dom,
            Some(_) if is_mass => NounClass::Mass,
            Some(_) => NounClass::Countable,
        };
        let noun = noun.unwrap_or_else(|| "something".into());
        say(
            Simple::Object(Object {
                referent,
                noun,
                class,
                unit,
                quantity,
            }),
            out,
        );
        others.for_each(|owner| {
            say(
                Simple::Of {
                    owned: subject.clone(),
                    owner,
                },
                out,
            )
        });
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
            Form::Total(total) => {
                let over = self.boxed(total.over);
                let Term::Referent(of) = self.term(&total.of, out) else {
                    return;
                };
                let known = total
                    .result
                    .as_var()
                    .and_then(|it| self.referents.get(&it.id).copied());
                let result = known.unwrap_or_else(|| self.referent(out));
                out.conditions.push(Condition::Total(acec_drs::Total {
                    result,
                    kind: total.kind,
                    of,
                    over,
                }));
                if known.is_none() {
                    let arguments = vec![Term::Referent(result), self.term(&total.result, out)];
                    self.verb("be", arguments, out);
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

    fn atom(&mut self, atom: &Atom, out: &mut Drs) {
        let own = &atom.args[..atom.predicate.word.places()];
        let event = match &atom.predicate.word {
            Word::Comparison(comparison) => {
                return self.formula(&own[0], *comparison, &own[1], out);
            }
            Word::Verb { lemma, .. } => {
                let arguments = own.iter().map(|it| self.term(it, out)).collect();
                self.verb(lemma, arguments, out)
            }
            Word::Noun(_) | Word::NounOf(_) | Word::Adjective { .. } => {
                let (subject, complement) = (self.term(&own[0], out), self.referent(out));
                self.describe(complement, atom, None, out);
                let is_value = !matches!(subject, Term::Named(_) | Term::Referent(_));
                let mut arguments = vec![subject, Term::Referent(complement)];
                let is_one_of_many = atom
                    .predicate
                    .word
                    .noun()
                    .is_some_and(|it| &**it == "element");
                if matches!(atom.predicate.word, Word::NounOf(_))
                    && !is_one_of_many
                    && (is_value || atom.is_attribute.0)
                {
                    arguments.reverse();
                }
                self.verb("be", arguments, out)
            }
            Word::Opaque(_) | Word::Internal(_) => return,
        };
        for (modifier, object) in atom.modifiers() {
            match (modifier.clone(), object.map(|it| self.term(it, out))) {
                (Modifier::Preposition(preposition), Some(object)) => say(
                    Simple::Preposition {
                        event,
                        preposition,
                        object,
                    },
                    out,
                ),
                (Modifier::Adverb(adverb, degree), _) => say(
                    Simple::Adverb {
                        event,
                        adverb,
                        degree,
                    },
                    out,
                ),
                _ => {}
            }
        }
    }

    fn verb(&mut self, verb: &str, arguments: Vec<Term>, out: &mut Drs) -> Referent {
        let event = self.referent(out);
        say(
            Simple::Predicate {
                event,
                verb: verb.into(),
                arguments,
            },
            out,
        );
        event
    }

    fn formula(
        &mut self,
        left: &Arg,
        comparison: acec_engine::Comparison,
        right: &Arg,
        out: &mut Drs,
    ) {
        let (left, right) = (self.term(left, out), self.term(right, out));
        let comparison = COMPARISONS
            .iter()
            .find(|it| it.1 == comparison)
            .expect("all are listed")
            .0;
        let is_thing = |it: &Term| matches!(it, Term::Named(_) | Term::Referent(_));
        if comparison == acec_drs::Comparison::Equal && is_thing(&left) && is_thing(&right) {
            self.verb("be", vec![left, right], out);
        } else {
            say(
                Simple::Formula {
                    left,
                    comparison,
                    right,
                },
                out,
            );
        }
    }

    fn term(&mut self, arg: &Arg, out: &mut Drs) -> Term {
        let members = |values: &[Value]| Vec::from_iter(values.iter().cloned().map(Arg::Value));
        let (function, arguments) = match arg {
            Arg::Var(var) => match self.referents.get(&var.id) {
                Some(referent) => return Term::Referent(*referent),
                None => return self.something(out),
            },
            Arg::Value(Value::Symbol(name)) => return Term::Named(name.clone()),
            Arg::Value(Value::Text(text)) => return Term::String(text.clone()),
            Arg::Value(Value::Date(date)) => return Term::Date(date.to_string().into()),
            Arg::Value(Value::Number(number)) => return self.wording.units.term(number, None),
            Arg::Value(Value::Quantity { amount, unit }) => {
                return self.wording.units.term(amount, Some(unit));
            }
            Arg::Value(Value::Unnamed { .. }) => return self.something(out),
            Arg::Value(Value::List(values)) => (Function::List, members(values)),
            Arg::Value(Value::Set(values)) => (Function::Set, members(values)),
            Arg::Value(Value::Group(values)) => (Function::Group, members(values)),
            Arg::Apply(function, arguments) => (function.clone(), arguments.clone()),
        };
        let mut terms = Vec::from_iter(arguments.iter().map(|it| self.term(it, out)));
        let operator = OPERATORS.iter().find(|it| it.1 == function).map(|it| it.0);
        match (function, operator) {
            (Function::List, _) => Term::List(terms),
            (Function::Set, _) => Term::Set(terms),
            (Function::Group, _) => self.coordination(terms, out),
            (_, Some(operator)) if terms.len() == 2 => Term::Expression(
                operator,
                Box::new(terms.remove(0)),
                Box::new(terms.remove(0)),
            ),
            _ => self.something(out),
        }
    }

    fn something(&mut self, out: &mut Drs) -> Term {
        let var = self.supply.fresh("thing");
        self.fill(
            Phrase {
                locals: vec![var.clone()],
                parts: Vec::new(),
            },
            out,
        );
        Term::Referent(self.referents[&var.id])
    }

    fn coordination(&mut self, members: Vec<Term>, out: &mut Drs) -> Term {
        let (referent, quantity) = (
            self.referent(out),
            Some((Quantifier::Equal, members.len().into())),
        );
        say(
            Simple::Object(Object {
                referent,
                noun: "na".into(),
                class: NounClass::Countable,
                unit: None,
                quantity,
            }),
            out,
        );
        for member in members {
            say(
                Simple::HasPart {
                    group: Term::Referent(referent),
                    member,
                },
                out,
            );
        }
        Term::Referent(referent)
    }
}

fn size(bound: &Bound, is_tested: bool) -> (Quantifier, Value) {
    let quantifier = match (bound.exceeded, is_tested) {
        (true, _) => Quantifier::MoreThan,
        (false, true) => Quantifier::AtLeast,
        (false, false) => Quantifier::Equal,
    };
    (quantifier, bound.least.clone())
}

fn upper_size(bound: &Bound, is_exact: bool) -> (Quantifier, Value) {
    let reached = if is_exact {
        Quantifier::Exactly
    } else {
        Quantifier::AtMost
    };
    match bound.things() {
        Some(things) => (reached, Value::Number(things - Number::ONE)),
        None if bound.exceeded => (reached, bound.least.clone()),
        None => (Quantifier::LessThan, bound.least.clone()),
    }
}

/// The counted things of each lower and upper bound that together say "exactly".
fn exact_counts(parts: &[Part]) -> Vec<(Var, Var)> {
    let shape = |count: &Count| Shape::of(&[], &count.matches(), Repeats::Shared);
    let pair = |pair: &[Part]| match (&pair[0].form, &pair[1].form) {
        (Form::Below(upper), Form::AtLeast(lower)) => {
            let meet =
                upper_size(&upper.bound, true) == (Quantifier::Exactly, lower.bound.least.clone());
            (meet && shape(upper) == shape(lower)).then(|| (lower.var.clone(), upper.var.clone()))
        }
        _ => None,
    };
    parts.windows(2).filter_map(pair).collect()
}

fn change(part: &mut Part, change: impl FnOnce(&mut Predicate)) {
    if let Form::Atom(atom) = &mut part.form {
        change(std::sync::Arc::make_mut(&mut atom.predicate));
    }
}

/// Takes out some parts, the that-clauses that they hold, and the things that only they mention.
fn take(phrase: &mut Phrase, wanted: impl Fn(&Part) -> bool) -> Phrase {
    let mut taken = Phrase::of(phrase.parts.extract_if(.., |it| wanted(it)).collect());
    loop {
        let mentioned = taken.free_vars();
        let is_held = |part: &mut Part| {
            let clause = part.as_atom().and_then(Atom::clause).and_then(Arg::as_var);
            clause.is_some_and(|it| mentioned.contains(it))
        };
        let before = taken.parts.len();
        taken.parts.extend(phrase.parts.extract_if(.., is_held));
        if taken.parts.len() == before {
            let is_theirs = |var: &mut Var| {
                var.imagined.0
                    && mentioned.contains(&*var)
                    && !phrase.parts.iter().any(|it| it.mentions(var))
            };
            taken.locals = phrase.locals.extract_if(.., is_theirs).collect();
            return taken;
        }
    }
}

/// Takes out what a that-clause says, unless the variable is no clause or lies in another.
fn take_clause(phrase: &mut Phrase, clause: &Var) -> Option<Phrase> {
    let is_in_it = |part: &Part| part.as_atom().and_then(Atom::clause) == Some(&clause.arg());
    let is_nested =
        |it: &Atom| it.predicate.in_clause && it.args[..it.args.len() - 1].contains(&clause.arg());
    if !phrase.parts.iter().any(is_in_it) || phrase.atoms().any(is_nested) {
        return None;
    }
    let mut contents = take(phrase, is_in_it);
    phrase
        .locals
        .extend(contents.locals.extract_if(.., |it| it == clause));
    for part in contents.parts.iter_mut().filter(|it| is_in_it(it)) {
        change(part, |it| it.in_clause = false);
        if let Form::Atom(atom) = &mut part.form {
            atom.args.pop();
        }
    }
    Some(contents)
}
