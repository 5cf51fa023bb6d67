//! Tells the conditions that read an attribute's value from those that look through a relation.
//!
//! "Its capital is over £5" is unknown where no capital is given. "It has a child" and "it has an end
//! date" are then false. Both are of-phrases, so what the rule does with the value decides.

use acec_drs::TotalKind;
use acec_engine::{Comparison, Symbol, Term, Value, Variable};
use acec_stdlib::measures::MEASURING;

use super::expand::Expanded;
use super::goal::{Goal, Variables};
use super::{Linked, RuleLinker};
use crate::logic::{
    Arg, Atom, Form, HelperKind, Part, Phrase, Predicate, Standing, Total, Var, Word,
};
use crate::rules::Lookup;

/// What one rule does with values, as far as it has been compiled.
#[derive(Default)]
pub struct ValueUses {
    /// The atoms that read a value.
    reads: Vec<(Word, Vec<Term>)>,
    /// The values that are added up, or given to another attribute.
    needed: Vec<Var>,
    /// The things that a conclusion or an answer passes on.
    passed_on: Vec<Var>,
    /// The values of which one owner has any number, as in "the sum of the payments of the member".
    listed: Vec<Var>,
    /// The facts that would give the values which are read on a day or for a period.
    timed: Vec<Atom>,
    lookups: Vec<Lookup>,
    /// Whether the sides of such a read are being compiled, none of which is a read by itself.
    is_looking_up: bool,
}

impl ValueUses {
    /// The reads among a rule's atoms, with its variables numbered by their place in `variables`.
    pub fn numbered(&self, variables: &Variables) -> Vec<(Word, Vec<Term>)> {
        let read = |it: &(Word, Vec<Term>)| Some((it.0.clone(), numbered(&it.1, variables)?));
        self.reads.iter().filter_map(read).collect()
    }

    /// The lookups of a rule that has these variables and reads these relations.
    pub fn lookups(&self, variables: &Variables, reads: impl Fn(&Symbol) -> bool) -> Vec<Lookup> {
        let own = |lookup: &Lookup| {
            let mut own = lookup.clone();
            own.fact.arguments = numbered(&lookup.fact.arguments, variables)?;
            Some(own)
        };
        let called = self.lookups.iter().filter(|it| reads(&it.helper));
        called.filter_map(own).collect()
    }

    /// Notes the helper that a goal has become, if the goal is a lookup.
    pub fn note_lookup(&mut self, call: &acec_engine::Atom, goal: &Goal) {
        self.lookups
            .extend(goal.looks_up.as_deref().map(|fact| Lookup {
                helper: call.relation.clone(),
                fact: fact.clone(),
            }));
    }
}

fn numbered(terms: &[Term], variables: &Variables) -> Option<Vec<Term>> {
    let term = |term: &Term| match term.variable() {
        Some(it) => Some(Term::Variable(
            Variable(variables.get_index_of(&it)? as u32),
        )),
        None => Some(term.clone()),
    };
    terms.iter().map(term).collect()
}

impl RuleLinker<'_, '_> {
    pub(super) fn note_concluded_values(&mut self, atoms: &[&Atom]) {
        for atom in atoms.iter().filter(|it| it.predicate.modals.is_empty()) {
            let vars = atom
                .args
                .iter()
                .map(Arg::as_var)
                .map(Option::<&Var>::cloned);
            match atom.predicate.word {
                Word::NounOf(_) if self.survey.attributes.contains_key(&atom.predicate) => {
                    self.values.needed.extend(vars.take(1).flatten());
                }
                Word::Verb { .. } => self.values.passed_on.extend(vars.skip(1).flatten()),
                _ => {}
            }
        }
    }

    pub(super) fn note_asked_values(&mut self, outputs: &[Var]) {
        self.values.passed_on.extend_from_slice(outputs);
    }

    pub(super) fn note_totalled_value(&mut self, total: &Total) {
        let mut lookups = total.over.parts.iter().filter_map(Part::as_lookup);
        let looked_up = lookups.find(|it| it.args[0] == total.of);
        let giver = total.giver().or(looked_up.as_ref());
        let owner = giver.and_then(|it| it.args.get(1)?.as_var());
        let has_many_owners = owner.is_some_and(|it| total.over.locals.contains(it));
        let uses = match has_many_owners && total.kind != TotalKind::Number {
            true => &mut self.values.needed,
            false => &mut self.values.listed,
        };
        uses.extend(total.of.as_var().cloned());
    }

    pub(super) fn note_reads(&mut self, phrase: &Phrase) {
        if !self.survey.is_policy || self.values.is_looking_up {
            return;
        }
        let mut plain = std::borrow::Cow::Borrowed(phrase);
        let lookups = phrase.parts.iter().enumerate();
        let lookups = Vec::from_iter(lookups.filter_map(|(at, it)| Some((at, it.as_lookup()?))));
        for (at, fact) in &lookups {
            plain.to_mut().parts[*at].form = Form::Atom(fact.clone());
        }
        for (_, fact) in lookups {
            if self.reads_value(&fact, &plain) {
                self.values.timed.push(fact);
            }
        }
        for atom in phrase.atoms() {
            if self.reads_value(atom, &plain) {
                let read = self.read_of(atom);
                self.values.reads.push(read);
            }
        }
    }

    /// The union that finds a value on a day or for a period. It is one read, if it is any.
    pub(super) fn look_up(&mut self, fact: &Atom, sides: &[Phrase]) -> Expanded<Goal> {
        let is_inner = std::mem::replace(&mut self.values.is_looking_up, true);
        let goal = self.expand_any(HelperKind::Either, sides);
        self.values.is_looking_up = is_inner;
        let is_read = !is_inner && self.values.timed.contains(fact);
        Ok(Goal {
            looks_up: is_read.then(|| self.atom(fact).into()),
            ..goal?
        })
    }

    /// Notes that `stand_in` is compiled in the place of an atom that may be a read.
    pub(super) fn note_same_read(&mut self, atom: &Atom, stand_in: &Atom) {
        if atom != stand_in {
            let [own, other] = [atom, stand_in].map(|it| self.read_of(it));
            if self.values.reads.contains(&own) {
                self.values.reads.push(other);
            }
        }
    }

    fn read_of(&mut self, atom: &Atom) -> (Word, Vec<Term>) {
        let terms = atom.args.iter().map(|it| self.term(it));
        (atom.predicate.word.clone(), terms.collect())
    }

    fn reads_value(&self, atom: &Atom, phrase: &Phrase) -> bool {
        let predicate = &*atom.predicate;
        let is_actual = predicate.standing == Standing::Claimed
            && predicate.modals.is_empty()
            && !predicate.in_clause;
        match (&predicate.word, atom.args.first()) {
            _ if !is_actual => false,
            (Word::NounOf(Some(_)), Some(Arg::Value(value))) => {
                atom.is_attribute.0 || !matches!(value, Value::Symbol(_) | Value::Unnamed { .. })
            }
            (Word::NounOf(Some(_)), Some(Arg::Var(value))) => {
                !self.values.listed.contains(value) && self.uses_value(atom, value, phrase)
            }
            (Word::Verb { lemma, places: 2 }, _) if MEASURING.iter().any(|it| *it.0 == **lemma) => {
                atom.args[1].as_var().is_some_and(|value| {
                    let names = with_aliases(value, phrase);
                    !self.values.listed.contains(value)
                        && others(atom, &names, phrase).is_empty()
                        && phrase.has(|it| is_measured(it, &names))
                })
            }
            // One particular value, such as "the threshold".
            (Word::Noun(_), Some(Arg::Var(value))) => {
                let names = with_aliases(value, phrase);
                !self.values.listed.contains(value)
                    && others(atom, &names, phrase).is_empty()
                    && (phrase.has(|it| is_measured(it, &names))
                        || self.values.passed_on.contains(value) && self.has_one_value(predicate))
            }
            _ => false,
        }
    }

    fn uses_value(&self, atom: &Atom, value: &Var, phrase: &Phrase) -> bool {
        let names = with_aliases(value, phrase);
        let is_among = |vars: &[Var]| names.iter().any(|it| vars.contains(it));
        if is_among(&self.values.needed)
            || phrase.has(|it| is_measured(it, &names) || is_matched(it, &names))
        {
            return true;
        }
        let others = others(atom, &names, phrase);
        let is_first = |it: &Atom| names.iter().any(|name| it.args[0] == name.arg());
        let is_same_value = |it: &&Atom| {
            matches!(it.predicate.word, Word::NounOf(_))
                && is_first(it)
                && (it.is_attribute.0 || atom.is_attribute.0)
        };
        // "A person who is the manager of a team" starts from the person, and looks nothing up.
        let has_own_noun = (phrase.atoms())
            .any(|it| matches!(it.predicate.word, Word::Noun(_)) && is_first(it))
            && !atom.is_attribute.0;
        let is_compared = phrase.has(|it| {
            matches!(it, Form::Compare(a, Comparison::NotEqual, b)
                if names.iter().any(|name| [a, b].contains(&&name.arg())))
        });
        // "The rate on the date of the sale" needs that date.
        let is_day = (others.iter()).any(|it| it.predicate.is_dated() && !is_first(it));
        let is_used = is_compared || !others.is_empty() || is_among(&self.values.passed_on);
        others.iter().any(is_same_value)
            || is_day
            || is_used && !has_own_noun && self.has_one_value(&atom.predicate)
    }

    /// Whether a sentence gives it with "the", or the theory of a question reads its value.
    fn has_one_value(&self, attribute: &Predicate) -> bool {
        let is_read = |theory: &Linked| {
            let mut reads = theory.rules.iter().flat_map(|it| &it.reads);
            let lookups = theory.rules.iter().flat_map(|it| &it.lookups);
            let mut timed = lookups.filter_map(|it| theory.names.predicate(&it.fact.relation));
            reads.any(|it| it.0 == attribute.word) || timed.any(|it| it.word == attribute.word)
        };
        self.survey.attributes.contains_key(attribute) || self.linker.theory.is_some_and(is_read)
    }
}

/// A variable, and those that the phrase says are the same.
fn with_aliases(var: &Var, phrase: &Phrase) -> Vec<Var> {
    let mut names = vec![var.clone()];
    phrase.visit(&mut |part| {
        if let Form::Compare(Arg::Var(a), Comparison::Equal, Arg::Var(b)) = &part.form {
            names.extend((a == var).then(|| b.clone()));
            names.extend((b == var).then(|| a.clone()));
        }
    });
    names
}

/// The atoms beside `atom`, at any depth, that have one of the variables.
fn others<'a>(atom: &Atom, names: &[Var], phrase: &'a Phrase) -> Vec<&'a Atom> {
    let mut found = Vec::new();
    phrase.visit(&mut |part: &'a Part| {
        let has_name = names.iter().any(|it| part.mentions(it));
        found.extend(part.as_atom().filter(|it| has_name && *it != atom));
    });
    found
}

fn has_any(arg: &Arg, names: &[Var]) -> bool {
    let mut found = false;
    arg.visit(&mut |it| found |= it.as_var().is_some_and(|it| names.contains(it)));
    found
}

/// Whether the form orders one of the variables, tests its text, or calculates with it.
fn is_measured(form: &Form, names: &[Var]) -> bool {
    let Form::Compare(left, comparison, right) = form else {
        return false;
    };
    let is_identity = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    (has_any(left, names) || has_any(right, names))
        && (!is_identity || left.calculates() || right.calculates())
}

/// Whether the form holds one of the variables against values that the text writes.
fn is_matched(form: &Form, names: &[Var]) -> bool {
    match form {
        Form::Compare(side, _, Arg::Value(_))
        | Form::Compare(Arg::Value(_), _, side)
        | Form::Element(side, Arg::Value(_)) => has_any(side, names),
        _ => false,
    }
}
