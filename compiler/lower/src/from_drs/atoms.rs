//! Simple conditions: removes the copula, and puts of-phrases and modifiers with their word.

use acec_drs::{Atom as Simple, Condition, Object, Operator, Place, QueryWord, Referent, Term};
use acec_engine::{Comparison, Function, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Asked, Reader, Scope};
use crate::logic::{Arg, Aside, Atom, Form, Modifier, Phrase, Predicate, Standing, Word};
use crate::values::{number, quantity};

type Modifiers = Vec<(Modifier, Option<Term>)>;

/// What a box says about its events and nouns, apart from the conditions that name them.
#[derive(Default)]
pub struct Surroundings {
    modifiers: FxHashMap<Referent, Modifiers>,
    /// The nouns that an of-phrase of the same box takes over.
    owned: FxHashSet<Referent>,
    /// The copulas that need no relation of their own, and whether their sides are now one term.
    absorbed: FxHashMap<Referent, bool>,
}

/// What copulas do to the nouns and adjectives beside them.
#[derive(Default)]
pub struct Copulas {
    /// The things whose noun and adjectives take the copula's modals and modifiers.
    carriers: FxHashMap<Referent, Modifiers>,
    /// The things that are the subject of a copula.
    subjects: FxHashSet<Referent>,
}

/// The noun of an object, unless it restricts nothing.
pub fn noun(object: &Object) -> Option<&Symbol> {
    Some(&object.noun).filter(|noun| !matches!(&***noun, "something" | "somebody" | "na"))
}

fn simple_conditions(conditions: &[Condition]) -> impl Iterator<Item = &Simple> {
    conditions.iter().filter_map(|condition| match condition {
        Condition::Atom(atom, _) => Some(atom),
        _ => None,
    })
}

impl Reader {
    /// Makes one term of the two sides of each copula, where a side belongs to this box.
    pub(super) fn identify(
        &mut self,
        referents: &[Referent],
        conditions: &[Condition],
        scope: &Scope,
    ) -> Surroundings {
        let (mut around, described) = self.surroundings(conditions);
        let replaceable =
            |it: &&Referent| !self.is_counted(**it, scope) && !self.is_coordination(**it);
        let local: FxHashSet<u32> = (referents.iter().filter(replaceable))
            .filter_map(|it| Some(self.terms.get(it)?.as_var()?.id))
            .collect();
        for atom in simple_conditions(conditions) {
            match atom {
                Simple::Predicate {
                    event,
                    verb,
                    arguments,
                } if &**verb == "be" => {
                    let [subject, complement] = &arguments[..] else {
                        continue;
                    };
                    self.copulas.subjects.extend(subject.as_referent());
                    let modifiers = around.modifiers.get(event).cloned().unwrap_or_default();
                    if !modifiers.is_empty() || !scope.modals.is_empty() {
                        let mut sides = [complement, subject]
                            .into_iter()
                            .filter_map(Term::as_referent);
                        let Some(carrier) = sides.find(|it| described.contains(it)) else {
                            continue;
                        };
                        self.copulas.carriers.insert(carrier, modifiers);
                    }
                    around
                        .absorbed
                        .insert(*event, self.unify(subject, complement, &local));
                }
                Simple::Formula {
                    left,
                    comparison: acec_drs::Comparison::Equal,
                    right,
                } if scope.modals.is_empty() => {
                    self.unify(left, right, &local);
                }
                _ => {}
            }
        }
        around
    }

    /// Also gives the referents that have a noun or an adjective here.
    fn surroundings(&mut self, conditions: &[Condition]) -> (Surroundings, FxHashSet<Referent>) {
        let (mut around, mut described) = (Surroundings::default(), FxHashSet::default());
        for atom in simple_conditions(conditions) {
            let mut modify = |event: &Referent, modifier| {
                around.modifiers.entry(*event).or_default().push(modifier);
            };
            match atom {
                Simple::Object(object) => described.extend(noun(object).map(|_| object.referent)),
                Simple::Property(property) => described.extend(property.subject.as_referent()),
                Simple::Of { owned, .. } => around.owned.extend(owned.as_referent()),
                Simple::Adverb {
                    event,
                    adverb,
                    degree,
                } => {
                    modify(event, (Modifier::Adverb(adverb.clone(), *degree), None));
                }
                Simple::Preposition {
                    event,
                    preposition,
                    object,
                } => {
                    modify(
                        event,
                        (
                            Modifier::Preposition(preposition.clone()),
                            Some(object.clone()),
                        ),
                    );
                }
                Simple::Query { referent, word } if asks_for_modifier(*word) => {
                    // The answer needs a term, and an event has none: it takes an unused referent.
                    let answer = Referent(u32::MAX - self.terms.len() as u32);
                    self.terms.insert(answer, self.supply.fresh("answer").arg());
                    modify(
                        referent,
                        (Modifier::Asked(*word), Some(Term::Referent(answer))),
                    );
                }
                Simple::HasPart { group, member } => {
                    if let Some(group) = group.as_referent().filter(|it| self.is_coordination(*it))
                        && let Arg::Var(var) = self.term(&Term::Referent(group))
                    {
                        self.members.entry(var.id).or_default().push(member.clone());
                    }
                }
                Simple::Predicate { .. } | Simple::Query { .. } | Simple::Formula { .. } => {}
            }
        }
        (around, described)
    }

    pub(super) fn is_coordination(&self, referent: Referent) -> bool {
        self.objects
            .get(&referent)
            .is_some_and(|it| &*it.noun == "na")
    }

    /// Whether the two terms are now the same.
    fn unify(&mut self, left: &Term, right: &Term, local: &FxHashSet<u32>) -> bool {
        let is_named = |term: &Term| {
            term.as_referent()
                .is_some_and(|it| self.names.contains_key(&it))
        };
        // The author's own variable is the one to keep.
        let order = if is_named(right) && !is_named(left) {
            [left, right]
        } else {
            [right, left]
        };
        let [a, b] = order.map(|term| self.term(term));
        if a == b {
            return a.is_plain();
        }
        for (old, new) in [(&a, &b), (&b, &a)] {
            if let Arg::Var(var) = old
                && local.contains(&var.id)
                && new.is_plain()
            {
                self.identified.insert(var.id, new.clone());
                return true;
            }
        }
        false
    }

    pub(super) fn term(&mut self, term: &Term) -> Arg {
        let mut apply = |function, terms: &[&Term]| {
            Arg::apply(function, terms.iter().map(|it| self.term(it)).collect())
        };
        match term {
            Term::Referent(referent) => {
                let supply = &mut self.supply;
                let arg = self
                    .terms
                    .entry(*referent)
                    .or_insert_with(|| supply.fresh("thing").arg());
                arg.resolved(&self.identified).clone()
            }
            Term::Named(name) => Arg::Value(Value::Symbol(name.clone())),
            Term::Number(amount, unit) => Arg::Value(self.amount(amount, unit.as_ref())),
            Term::String(text) => Arg::Value(Value::Text(text.clone())),
            Term::List(members) => apply(Function::List, &Vec::from_iter(members)),
            Term::Set(members) => apply(Function::Set, &Vec::from_iter(members)),
            Term::Expression(operator, left, right) => apply(function(*operator), &[left, right]),
            Term::Date(date) => {
                Arg::Value(Value::Date(date.parse().expect("a DRS has valid dates")))
            }
            Term::Today => Arg::Value(Value::Date(self.today)),
            Term::Cell(cell) => {
                let known = self.cells.iter().position(|(it, _)| it == cell);
                let at = known.unwrap_or_else(|| {
                    self.cells.push((cell.clone(), self.supply.fresh("cell")));
                    self.cells.len() - 1
                });
                self.cells[at].1.arg()
            }
        }
    }

    pub(super) fn amount(&mut self, amount: &acec_drs::Number, unit: Option<&Symbol>) -> Value {
        match unit {
            None => Value::Number(number(amount)),
            Some(unit) => {
                self.units.insert(unit.clone());
                quantity(&number(amount), unit)
            }
        }
    }

    /// A term that an atom can take. An expression gets a variable, defined beside the atom.
    fn argument(&mut self, term: &Term, place: Place, out: &mut Phrase) -> Arg {
        let arg = self.term(term);
        if arg.is_plain() {
            return arg;
        }
        let var = self.supply.fresh("value");
        out.parts.push(Form::equal(var.arg(), arg).at(place));
        out.locals.push(var.clone());
        var.arg()
    }

    pub(super) fn atom(
        &mut self,
        atom: &Simple,
        place: Place,
        around: &Surroundings,
        scope: &Scope,
        out: &mut Phrase,
    ) {
        let mut said = Saying {
            reader: self,
            place,
            scope,
            out,
        };
        match atom {
            Simple::Object(object) => said.object(object, around),
            Simple::Property(property) => {
                let mut terms = vec![&property.subject];
                terms.extend(&property.complement);
                terms.extend(property.compared.as_ref().map(|it| &it.1));
                let word = Word::Adjective {
                    lemma: property.adjective.clone(),
                    degree: property.degree,
                    places: terms.len(),
                    target: property.compared.as_ref().map(|it| it.0),
                };
                said.description(word, &terms);
            }
            Simple::Of { owned, owner } => said.of(owned, owner),
            Simple::Predicate {
                event,
                verb,
                arguments,
            } => {
                let none = Vec::new();
                let modifiers = around.modifiers.get(event).unwrap_or(&none);
                match (around.absorbed.get(event), &arguments[..]) {
                    (Some(true), _) => {}
                    (Some(false), [subject, complement]) => said.identity(subject, complement),
                    _ => said.verb(verb, arguments, modifiers),
                }
            }
            Simple::Formula {
                left,
                comparison,
                right,
            } => said.formula(left, *comparison, right),
            Simple::HasPart { group, member } => {
                if !group
                    .as_referent()
                    .is_some_and(|it| self.is_coordination(it))
                {
                    let form = Form::Member(self.term(member), self.term(group));
                    out.parts.push(form.at(place));
                }
            }
            Simple::Query { referent, word } => {
                let asking = |(modifier, _): &&(_, _)| *modifier == Modifier::Asked(*word);
                let modifier = around
                    .modifiers
                    .get(referent)
                    .and_then(|it| it.iter().find(asking));
                let term = modifier.and_then(|it| it.1.clone());
                let answer = self.term(&term.unwrap_or(Term::Referent(*referent)));
                out.locals.extend(modifier.and(answer.as_var().cloned()));
                self.asked.push(Asked {
                    answer,
                    word: *word,
                    place,
                });
            }
            Simple::Adverb { .. } | Simple::Preposition { .. } => {}
        }
    }
}

/// Adds the parts of one simple condition.
struct Saying<'a> {
    reader: &'a mut Reader,
    place: Place,
    scope: &'a Scope,
    out: &'a mut Phrase,
}

impl Saying<'_> {
    fn push(&mut self, form: Form) {
        self.out.parts.push(form.at(self.place));
    }

    fn argument(&mut self, term: &Term) -> Arg {
        self.reader.argument(term, self.place, self.out)
    }

    fn word(
        &mut self,
        word: Word,
        standing: Standing,
        terms: &[&Term],
        modifiers: &Modifiers,
    ) -> Atom {
        let mut args: Vec<Arg> = terms.iter().map(|term| self.argument(term)).collect();
        args.extend(self.scope.clause.clone());
        let predicate = Predicate {
            modals: self.scope.modals.clone(),
            standing,
            in_clause: self.scope.clause.is_some(),
            ..Predicate::plain(word)
        };
        let atom = Atom::new(predicate, args);
        if modifiers.is_empty() {
            return atom;
        }
        let read = |(modifier, object): &(Modifier, Option<Term>)| {
            (
                modifier.clone(),
                object.as_ref().map(|it| self.argument(it)),
            )
        };
        atom.with_modifiers(modifiers.iter().map(read).collect())
    }

    fn description(&mut self, word: Word, terms: &[&Term]) {
        let (subject, copulas) = (terms[0].as_referent(), &self.reader.copulas);
        let carried = subject.and_then(|it| copulas.carriers.get(&it)).cloned();
        let is_attribute = matches!(word, Word::NounOf(Some(_)))
            && subject.is_some_and(|it| copulas.subjects.contains(&it));
        let standing = match self.scope.modals.is_empty() || carried.is_some() {
            true => Standing::Claimed,
            false => Standing::Mentioned,
        };
        let mut atom = self.word(word, standing, terms, &carried.unwrap_or_default());
        atom.is_attribute = Aside(is_attribute);
        let is_definite = subject.is_some_and(|it| self.reader.definites.contains(&it));
        if is_attribute && is_definite && !self.scope.tested && self.scope.is_actual() {
            self.reader.attributes.push((atom.clone(), self.place));
        }
        self.push(Form::Atom(atom));
    }

    fn object(&mut self, object: &Object, around: &Surroundings) {
        let thing = Term::Referent(object.referent);
        if let Some(noun) = noun(object).filter(|_| !around.owned.contains(&object.referent)) {
            self.description(Word::Noun(noun.clone()), &[&thing]);
        }
        let group = self.reader.term(&thing);
        let members = group
            .as_var()
            .and_then(|var| self.reader.members.get(&var.id));
        if let Some(members) = members.filter(|_| &*object.noun == "na").cloned() {
            let members = members.iter().map(|it| self.argument(it)).collect();
            self.push(Form::equal(group, Arg::apply(Function::Group, members)));
        }
    }

    fn of(&mut self, owned: &Term, owner: &Term) {
        let object = owned
            .as_referent()
            .and_then(|it| self.reader.objects.get(&it));
        let noun = object.and_then(noun).cloned();
        let is_element = noun.as_deref() == Some("element") && self.scope.is_actual();
        match self.reader.term(owner) {
            collection @ (Arg::Value(Value::List(_) | Value::Set(_))
            | Arg::Apply(Function::List | Function::Set, _))
                if is_element =>
            {
                let element = self.argument(owned);
                self.push(Form::Element(element, collection));
            }
            _ => self.description(Word::NounOf(noun), &[owned, owner]),
        }
    }

    fn verb(&mut self, lemma: &Symbol, arguments: &[Term], modifiers: &Modifiers) {
        let word = Word::Verb {
            lemma: lemma.clone(),
            places: arguments.len(),
        };
        let atom = self.word(
            word,
            Standing::Claimed,
            &Vec::from_iter(arguments),
            modifiers,
        );
        self.push(Form::Atom(atom));
        // "John is Bill in Paris" still says who John is.
        if let ("be", [subject, complement], true) = (&**lemma, arguments, self.scope.is_actual()) {
            self.identity(subject, complement);
        }
    }

    fn identity(&mut self, left: &Term, right: &Term) {
        let (a, b) = (self.reader.term(left), self.reader.term(right));
        // A thing that a modal or clause introduces can be given its value there.
        let is_imagined = |arg: &Arg| arg.as_var().is_some_and(|it| it.imagined.0);
        let defines = |a: &Arg, b: &Arg| is_imagined(a) && (!b.is_plain() || is_imagined(b));
        if self.scope.is_actual() || defines(&a, &b) || defines(&b, &a) {
            self.push(Form::equal(a, b));
        } else {
            self.verb(&"be".into(), &[left.clone(), right.clone()], &Vec::new());
        }
    }

    fn formula(&mut self, left: &Term, comparison: acec_drs::Comparison, right: &Term) {
        let (a, b) = (self.reader.term(left), self.reader.term(right));
        match COMPARISONS
            .iter()
            .find(|it| it.0 == comparison)
            .expect("all are listed")
            .1
        {
            Comparison::Equal if a == b && a.is_plain() && self.scope.modals.is_empty() => {}
            Comparison::Equal => self.identity(left, right),
            comparison if self.scope.is_actual() => self.push(Form::Compare(a, comparison, b)),
            comparison => {
                let word = Word::Comparison(comparison);
                let atom = self.word(word, Standing::Claimed, &[left, right], &Vec::new());
                self.push(Form::Atom(atom));
            }
        }
    }
}

pub fn asks_for_modifier(word: QueryWord) -> bool {
    matches!(word, QueryWord::Where | QueryWord::When | QueryWord::How)
}

pub const COMPARISONS: [(acec_drs::Comparison, Comparison); 6] = [
    (acec_drs::Comparison::Equal, Comparison::Equal),
    (acec_drs::Comparison::NotEqual, Comparison::NotEqual),
    (acec_drs::Comparison::Less, Comparison::Less),
    (acec_drs::Comparison::Greater, Comparison::Greater),
    (acec_drs::Comparison::AtMost, Comparison::AtMost),
    (acec_drs::Comparison::AtLeast, Comparison::AtLeast),
];

pub const OPERATORS: [(Operator, Function); 9] = [
    (Operator::Add, Function::Add),
    (Operator::Subtract, Function::Subtract),
    (Operator::Multiply, Function::Multiply),
    (Operator::Divide, Function::Divide),
    (Operator::Power, Function::Power),
    (Operator::Concatenate, Function::Concatenate),
    (Operator::Round, Function::Round),
    (Operator::RoundUp, Function::RoundUp),
    (Operator::RoundDown, Function::RoundDown),
];

fn function(operator: Operator) -> Function {
    let mut pairs = OPERATORS.into_iter();
    pairs.find(|it| it.0 == operator).expect("all are listed").1
}
