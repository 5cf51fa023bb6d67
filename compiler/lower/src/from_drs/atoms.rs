//! Simple conditions as atoms, each with its of-phrase, modifiers, modals and that-clause.

use acec_drs::{Atom as Simple, Object, Place, Term};
use acec_engine::{Comparison, Function, Symbol, Value};
use acec_stdlib::messages::BAD_PATTERN;

use super::copula::{Modifiers, Surroundings};
use super::{Asked, Reader, Scope};
use crate::logic::{Arg, Aside, Atom, Form, Modifier, Phrase, Predicate, Standing, Word};
use crate::operators::comparison_from_drs;
use crate::problem::Problem;

/// The noun of an object, unless it restricts nothing.
pub fn noun(object: &Object) -> Option<&Symbol> {
    Some(&object.noun).filter(|noun| !matches!(&***noun, "something" | "somebody" | "na"))
}

impl Reader {
    pub(super) fn atom(
        &mut self,
        atom: &Simple,
        place: Place,
        around: &Surroundings,
        scope: &Scope,
        out: &mut Phrase,
    ) {
        self.note_quantities(atom, place);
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
        let group = self.reader.term(&thing);
        // "The fee of every order is 5" says nothing of 5 where there is no order.
        let is_value_of_each = around.owned_by_each.contains(&object.referent)
            && self.reader.copulas.subjects.contains(&object.referent)
            && group.as_value().is_some();
        if let Some(noun) =
            noun(object).filter(|_| !around.owned.contains(&object.referent) && !is_value_of_each)
        {
            self.description(Word::Noun(noun.clone()), &[&thing]);
        }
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
        let comparison = comparison_from_drs(comparison);
        let right = match right {
            // A pattern is no thing that the text speaks of, even where it is written as a name.
            Term::Named(name) if comparison.text_test().is_some() => &Term::String(name.clone()),
            _ => right,
        };
        let (a, b) = (self.reader.term(left), self.reader.term(right));
        if let Some(fault) = (comparison.text_test()).and_then(|it| it.fault_of(b.as_value()?)) {
            let site = self.reader.site(self.place);
            return (self.reader.problems).push(Problem::new(BAD_PATTERN, site, fault));
        }
        match comparison {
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
