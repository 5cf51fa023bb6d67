//! Nouns, adjectives, verbs and formulas as simple conditions.

use acec_drs::{
    Atom as Simple, Condition, Drs, NounClass, Object, Property, Quantifier, Referent, Term,
};
use acec_engine::Value;

use crate::logic::{Arg, Atom, Form, Modifier, Part, Var, Word};
use crate::operators::comparison_to_drs;

use super::{Writer, say};

impl Writer<'_> {
    /// Gives a referent its noun, its owner and its plain adjectives.
    pub(super) fn introduce(&mut self, var: &Var, parts: &mut Vec<Part>, out: &mut Drs) {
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
    pub(super) fn describe(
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

    pub(super) fn atom(&mut self, atom: &Atom, out: &mut Drs) {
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
        self.modify(event, atom, out);
    }

    /// Says an atom's modifiers of an event.
    pub(super) fn modify(&mut self, event: Referent, atom: &Atom, out: &mut Drs) {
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

    pub(super) fn verb(&mut self, verb: &str, arguments: Vec<Term>, out: &mut Drs) -> Referent {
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

    pub(super) fn formula(
        &mut self,
        left: &Arg,
        comparison: acec_engine::Comparison,
        right: &Arg,
        out: &mut Drs,
    ) {
        let Some(comparison) = comparison_to_drs(comparison) else {
            let mut passes = Drs::default();
            self.formula(left, comparison.negation(), right, &mut passes);
            // The test comes last. What stands before it says what its operands are.
            let conditions = Vec::from_iter(passes.conditions.pop());
            out.referents.append(&mut passes.referents);
            out.conditions.append(&mut passes.conditions);
            passes.conditions = conditions;
            return out.conditions.push(Condition::Not(passes));
        };
        let (left, right) = (self.term(left, out), self.term(right, out));
        let right = match right {
            Term::Named(pattern) if comparison.tests_text() => Term::String(pattern),
            _ => right,
        };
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
}
