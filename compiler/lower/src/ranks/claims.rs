//! The least parts of a rule's conclusion that can give way by themselves.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::{Comparison, Value};

use crate::logic::{Arg, Atom, Form, Internal, Modifier, Phrase, Var, Word};
use crate::unit::{Conclusion, Implication};

/// The prepositions after which a plain number or a date is a limit, and not one occasion of many.
const LIMITING: [&str; 5] = ["by", "before", "within", "until", "at"];

#[derive(Clone)]
pub(super) struct Claim {
    /// With only this claim's conclusions.
    pub rule: Implication,
    /// The atoms that it concludes, with its unnamed things as locals, or the phrase that it denies.
    pub said: Phrase,
    pub is_denial: bool,
    /// The other atoms that hold wherever it does.
    pub beside: Vec<Atom>,
    /// How the values of a conclusion with unnamed things are calculated.
    pub definitions: Phrase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount {
    Sure,
    /// The value of an attribute, which may also be a thing.
    Possible,
}

/// The claims of one rule. `later` has the rules after it, which say what its unnamed things are.
pub(super) fn claims(rule: &Implication, later: &[Implication]) -> Vec<Claim> {
    let atoms = Vec::from_iter(concluded(rule));
    let claim = |conclusions: Vec<Conclusion>, said, is_denial| Claim {
        rule: Implication {
            conclusions,
            ..rule.clone()
        },
        said,
        is_denial,
        beside: atoms.clone(),
        definitions: Phrase::default(),
    };
    let at = |atom: Atom| Form::Atom(atom).at(rule.site.place);
    let mut all: Vec<Claim> = Vec::new();
    for conclusion in &rule.conclusions {
        let own = vec![conclusion.clone()];
        match conclusion {
            Conclusion::Atom(atom) => {
                // "Pays a fee of $5" is one claim.
                let shares = |it: &&mut Claim| {
                    it.said
                        .atoms()
                        .any(|it| names_value(it, atom) || names_value(atom, it))
                };
                match all.iter_mut().filter(|it| !it.is_denial).find(shares) {
                    Some(earlier) => {
                        earlier.rule.conclusions.extend(own);
                        earlier.said.parts.push(at(atom.clone()));
                    }
                    None => all.push(claim(own, at(atom.clone()).into(), false)),
                }
            }
            Conclusion::Denial(modals, denied) if modals.is_empty() => {
                all.push(claim(own, denied.clone(), true))
            }
            Conclusion::Denial(..) | Conclusion::Check(_) => {
                all.push(claim(own, Phrase::default(), true))
            }
            Conclusion::Witness(witness) => {
                let mut claim = claim(own, Phrase::default(), false);
                claim
                    .said
                    .locals
                    .extend(witness.made.iter().map(|it| it.0.clone()));
                let same_sentence = later
                    .iter()
                    .take_while(|it| it.site.origin() == rule.site.origin());
                for follower in same_sentence.filter(|it| describes(it) == Some(&witness.atom)) {
                    claim.said.parts.extend(concluded(follower).map(at));
                    let parts = follower.conditions.parts.iter();
                    claim
                        .definitions
                        .parts
                        .extend(parts.filter(|it| !it.definable().is_empty()).cloned());
                }
                claim.beside.extend(claim.said.atoms().cloned());
                all.push(claim);
            }
        }
    }
    all
}

fn concluded(rule: &Implication) -> impl Iterator<Item = Atom> {
    rule.conclusions.iter().filter_map(|it| match it {
        Conclusion::Atom(atom) => Some(atom.clone()),
        _ => None,
    })
}

/// The witness atom of a rule that only says what some unnamed things are.
pub(super) fn describes(rule: &Implication) -> Option<&Atom> {
    let (first, rest) = rule.conditions.parts.split_first()?;
    let is_witness =
        |it: &&Atom| matches!(it.predicate.word, Word::Internal(Internal::Witness { .. }));
    let only_defines = rest
        .iter()
        .all(|it| !it.definable().is_empty() || it.is_default_test());
    first.as_atom().filter(is_witness).filter(|_| only_defines)
}

/// Whether an atom such as "the fee of Ann is $5" says what the object of another is.
pub(super) fn names_value(noun: &Atom, other: &Atom) -> bool {
    let is_noun = |it: &Atom| matches!(it.predicate.word, Word::NounOf(_));
    is_noun(noun) && !is_noun(other) && other.args.iter().skip(1).any(|it| *it == noun.args[0])
}

impl Claim {
    /// Its conditions as the author wrote them.
    pub fn conditions(&self) -> Phrase {
        let mut conditions = self.rule.conditions.clone();
        conditions.parts.retain(|it| !it.is_default_test());
        conditions
    }

    /// What it denies, with each count as a group of that size.
    pub fn opened(&self) -> Phrase {
        let mut opened = Phrase {
            locals: self.said.locals.clone(),
            parts: Vec::new(),
        };
        for part in &self.said.parts {
            match &part.form {
                Form::AtLeast(count) => opened.append(count.group()),
                _ => opened.parts.push(part.clone()),
            }
        }
        opened
    }

    /// The words through which it may conflict with another claim.
    pub fn words(&self) -> Vec<Word> {
        let mut words = Vec::new();
        self.said.visit(&mut |part| {
            let atom = part.as_atom().filter(|it| !it.predicate.is_internal());
            words.extend(atom.into_iter().flat_map(|it| it.predicate.word.entailed()));
        });
        words.retain(|it| *it != Word::NounOf(None));
        for word in &mut words {
            if let Word::Verb { places, .. } = word {
                *places = 1;
            }
        }
        words
    }

    pub fn is_permission(&self) -> bool {
        !self.is_denial
            && self
                .said
                .atoms()
                .any(|it| it.predicate.modals == [Modal::May])
    }

    /// How many named things it is about. The value of an attribute is none of them.
    pub fn names(&self) -> usize {
        let args = self
            .said
            .atoms()
            .flat_map(|it| &it.args[usize::from(it.is_attribute.0)..]);
        args.filter(|it| matches!(it, Arg::Value(Value::Symbol(_))))
            .count()
    }

    /// The unnamed things that it brings in.
    pub fn made(&self) -> &[Var] {
        if self.is_denial {
            &[]
        } else {
            &self.said.locals
        }
    }

    pub fn amount(&self, arg: &Arg) -> Option<Amount> {
        let Arg::Var(var) = arg else {
            let is_amount = matches!(
                arg,
                Arg::Value(Value::Number(_) | Value::Quantity { .. } | Value::Date(_))
            );
            return is_amount.then_some(Amount::Sure);
        };
        let has = |test: &dyn Fn(&Form) -> bool| {
            self.rule.conditions.has(test) || self.definitions.has(test)
        };
        let is_calculated = has(&|form| match form {
            Form::Compare(left, Comparison::Equal, right) => {
                (left == arg && right.calculates()) || (right == arg && left.calculates())
            }
            Form::Total(total) => total.result == *arg,
            _ => false,
        });
        let is_read = has(&|form| match form {
            Form::Atom(atom) => {
                matches!(atom.predicate.word, Word::NounOf(_)) && atom.args[0] == *arg
            }
            Form::Compare(left, Comparison::Equal, _) => left.as_var() == Some(var),
            _ => false,
        });
        match is_calculated {
            true => Some(Amount::Sure),
            false => is_read.then_some(Amount::Possible),
        }
    }

    /// The place of the value that an atom gives: an attribute's own, or the amount in "pays $10".
    pub fn valued_place(&self, atom: &Atom, wanted: Amount) -> Option<usize> {
        if atom.is_attribute.0 {
            return Some(0);
        }
        let places = atom.predicate.word.places();
        let modifiers = atom.modifiers();
        let prepositions =
            Vec::from_iter(modifiers.iter().filter(|it| it.1.is_some()).map(|it| it.0));
        (0..atom.args.len()).find(|&at| {
            let arg = &atom.args[at];
            let may_be_value = match &atom.predicate.word {
                _ if at >= places => {
                    let is_limit = matches!(prepositions.get(at - places), Some(Modifier::Preposition(it)) if LIMITING.contains(&&**it));
                    is_limit || !matches!(arg, Arg::Value(Value::Number(_) | Value::Date(_)))
                }
                Word::Noun(_) | Word::NounOf(_) => at == 0 && wanted == Amount::Sure,
                _ => at > 0,
            };
            may_be_value && self.amount(arg) == Some(wanted)
        })
    }
}

/// An atom as a claim, whether it is claimed or only mentioned under a modal.
pub(super) fn unmentioned(atom: &Atom) -> Atom {
    Atom {
        predicate: Arc::new(atom.predicate.unmentioned()),
        ..atom.clone()
    }
}
