//! The attributes whose values an exception tests. A thing that lacks one escapes the exception.

use std::sync::Arc;

use acec_drs::with_stack;
use rustc_hash::FxHashSet;

use crate::logic::{
    Arg, Atom, Form, Part, Phrase, Predicate, Stage, Standing, Var, VarSupply, Vars, Word,
};
use crate::problem::Site;
use crate::unit::{Implication, Unit};

#[derive(Debug)]
pub struct Exception {
    pub site: Site,
    pub attribute: Arc<Predicate>,
    pub owner: Var,
    /// A noun that the rule says of the owner.
    pub kind: Option<Arc<Predicate>>,
    /// Holds of each owner to which the rule would matter, and which has no value.
    pub lacking: Phrase,
}

/// The tests under "unless" and "not provably", and those of the rules that conclude what stands
/// there.
pub fn exceptions(units: &[&Unit]) -> Vec<Exception> {
    let mut finder = Finder::default();
    let rules = || units.iter().flat_map(|it| &it.implications);
    for rule in rules() {
        finder.look_inside(rule, &rule.conditions, &mut Vec::new(), false);
    }
    if !finder.excepted.is_empty() {
        rules().for_each(|it| finder.look_at_feeder(it));
    }
    finder.found
}

#[derive(Default)]
struct Finder<'a> {
    found: Vec<Exception>,
    /// The predicates that stand under "unless" or "not provably".
    excepted: FxHashSet<&'a Predicate>,
}

impl<'a> Finder<'a> {
    /// `around` has the phrases between the rule's conditions and this one.
    fn look_inside(
        &mut self,
        rule: &'a Implication,
        phrase: &'a Phrase,
        around: &mut Vec<&'a Phrase>,
        is_excepted: bool,
    ) {
        for part in &phrase.parts {
            let (inner, is_inner_excepted) = match &part.form {
                Form::Unprovable(inner) if !is_excepted => (std::slice::from_ref(inner), true),
                Form::Or(sides) => (&sides[..], is_excepted),
                Form::Atom(atom) if is_excepted => {
                    // A noun beside a verb says what the exception is about, and is not the test.
                    if !matches!(atom.predicate.word, Word::Noun(_)) || phrase.parts.len() == 1 {
                        self.excepted.insert(&atom.predicate);
                    }
                    if is_tested(atom, phrase) {
                        let mut supply = VarSupply::of(Stage::Lookup);
                        let whole = rule
                            .conditions
                            .parts
                            .iter()
                            .map(|it| it.renamed(&mut supply));
                        self.note(rule, part, whole.collect(), around);
                    }
                    continue;
                }
                _ => continue,
            };
            for inner in inner {
                around.push(inner);
                with_stack(|| self.look_inside(rule, inner, around, is_inner_excepted));
                around.pop();
            }
        }
    }

    fn look_at_feeder(&mut self, rule: &'a Implication) {
        let is_exception =
            |it: &&Atom| self.excepted.contains(&*it.predicate) && !it.is_attribute.0;
        let Some(fed) = rule.concluded().find(is_exception) else {
            return;
        };
        let conditions = &rule.conditions;
        for part in &conditions.parts {
            if part.as_atom().is_some_and(|it| is_tested(it, conditions)) {
                let excepted = Form::Atom(fed.clone()).at(part.place());
                let escapes = Form::Unprovable(excepted.into()).at(part.place());
                self.note(rule, part, vec![escapes], &[conditions]);
            }
        }
    }

    /// `parts` and the atoms `around` the test say to which things it matters.
    fn note(&mut self, rule: &Implication, test: &Part, mut parts: Vec<Part>, around: &[&Phrase]) {
        let Some((atom, Arg::Var(owner))) = test.as_atom().map(|it| (it, &it.args[1])) else {
            return;
        };
        let is_about_value = |it: &Part| atom.args[0].as_var().is_some_and(|var| it.mentions(var));
        for phrase in around {
            let is_compared = |it: &Atom| it.args[0].as_var().is_some() && is_tested(it, phrase);
            let is_link = |it: &&Part| {
                *it != test
                    && !is_about_value(it)
                    && it.as_atom().is_some_and(|it| !is_compared(it))
            };
            parts.extend(phrase.parts.iter().filter(is_link).cloned());
        }
        let atoms = || parts.iter().filter_map(Part::as_atom);
        let is_kind = |it: &&Atom| matches!(it.predicate.word, Word::Noun(_));
        let kind = (atoms().filter(is_kind)).find(|it| it.args == [owner.arg()]);
        let kind = kind.map(|it| it.predicate.clone());
        if !atoms().any(|it| it.args.contains(&owner.arg())) {
            return;
        }
        let value = VarSupply::of(Stage::FollowUp).fresh("value");
        let mut any = atom.clone();
        any.args[0] = value.arg();
        let has_value = Phrase {
            locals: vec![value],
            parts: vec![Form::Atom(any).at(test.place())],
        };
        parts.push(Form::Unprovable(has_value).at(test.place()));
        let locals: Vars = parts.iter().flat_map(Part::free_vars).collect();
        self.found.push(Exception {
            site: Site {
                block: rule.site.block,
                place: test.place(),
            },
            attribute: atom.predicate.clone(),
            owner: owner.clone(),
            kind,
            lacking: Phrase {
                locals: locals.into_iter().collect(),
                parts,
            },
        });
    }
}

/// Whether an atom reads an attribute in order to test its value. "Unless she has a partner" only
/// asks whether there is one.
fn is_tested(atom: &Atom, phrase: &Phrase) -> bool {
    let predicate = &atom.predicate;
    if !matches!(predicate.word, Word::NounOf(Some(_)))
        || predicate.standing != Standing::Claimed
        || !predicate.modals.is_empty()
        || predicate.in_clause
    {
        return false;
    }
    let Arg::Var(value) = &atom.args[0] else {
        return atom.is_attribute.0;
    };
    let mut is_compared = false;
    phrase.visit(&mut |part| {
        is_compared |= match &part.form {
            Form::Compare(Arg::Var(_), comparison, Arg::Var(_)) => {
                crate::logic::is_partial(*comparison) && part.mentions(value)
            }
            Form::Compare(..) | Form::Element(..) => part.mentions(value),
            _ => false,
        };
    });
    is_compared
}
