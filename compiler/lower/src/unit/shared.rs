//! Warnings about one thing that a condition holds fixed, where a reader lets it differ from case to
//! case: under a count, or under "every".

use acec_drs::{Place, QueryWord};
use acec_engine::Comparison;
use acec_stdlib::messages::SHARED_ATTRIBUTE;

use crate::from_drs::Asked;
use crate::logic::{Arg, Atom, Count, Form, Part, Phrase, Var, Word};
use crate::problem::{Problem, Site};

/// A phrase, and the variables that its conclusion or its question uses.
struct Condition<'a> {
    phrase: &'a Phrase,
    used: Vec<Var>,
}

/// The phrase, and each one inside it.
fn conditions<'a>(phrase: &'a Phrase, asked: &[Var]) -> Vec<Condition<'a>> {
    let used = asked.to_vec();
    let mut all = vec![Condition { phrase, used }];
    phrase.visit(&mut |part| {
        let inner = part.contents().1;
        for (at, &phrase) in inner.iter().enumerate() {
            let mut used = asked.to_vec();
            if at == 0 && matches!(part.form, Form::Every(..)) {
                used.extend(inner[1].free_vars());
            } else if let Form::Total(total) = &part.form {
                used.extend(total.of.as_var().cloned());
            }
            all.push(Condition { phrase, used });
        }
    });
    all
}

fn placed_atoms(phrase: &Phrase) -> impl Iterator<Item = (&Atom, Place)> + Clone {
    (phrase.parts.iter()).filter_map(|it| Some((it.as_atom()?, it.place())))
}

fn noun_of<'a>(thing: &Var, phrase: &'a Phrase) -> Option<(&'a str, Place)> {
    placed_atoms(phrase).find_map(|(atom, place)| {
        let noun = atom.predicate.word.noun()?;
        (atom.args[0] == thing.arg()).then_some((&**noun, place))
    })
}

impl Condition<'_> {
    fn is_own(&self, var: &Var) -> bool {
        self.phrase.locals.contains(var) && !self.used.contains(var)
    }

    /// A value that the author ties to something else is shared on purpose.
    fn is_loose(&self, value: &Var) -> bool {
        let ties = |it: &&Part| match &it.form {
            Form::Atom(atom) => atom.args.len() > 1,
            Form::Compare(_, comparison, _) => *comparison == Comparison::Equal,
            _ => false,
        };
        self.is_own(value) && !(self.phrase.parts.iter().filter(ties)).any(|it| it.mentions(value))
    }

    /// Whether a noun has brought the thing in before the count does its own.
    fn comes_before(&self, thing: &Var, count: &Count) -> bool {
        let nouns = noun_of(thing, self.phrase).zip(noun_of(&count.var, &count.body));
        nouns.is_some_and(|(own, counted)| own.1 < counted.1)
    }

    /// The attribute in "at least 2 cars whose price is more than 5".
    fn counted_attribute<'c>(&self, count: &'c Count) -> Option<&'c str> {
        count
            .body
            .atoms()
            .find_map(|atom| match (&atom.predicate.word, &atom.args[..]) {
                (Word::NounOf(Some(noun)), [Arg::Var(value), Arg::Var(owner)]) => (*owner
                    == count.var
                    && self.is_loose(value)
                    && !self.comes_before(value, count))
                .then_some(&**noun),
                _ => None,
            })
    }

    /// The school in "has at least 2 children who attend a school". The object of the main verb, as
    /// in "at least 2 clerks sign a form", is shared as a reader expects.
    fn thing_in_clause(&self, count: &Count) -> Option<&str> {
        let (_, counted) = noun_of(&count.var, &count.body)?;
        let is_verb = |it: &Atom| matches!(it.predicate.word, Word::Verb { .. });
        let atoms = placed_atoms(&count.body);
        let verbs = atoms.clone().filter(|it| is_verb(it.0) && it.1 > counted);
        let mut things = verbs.flat_map(|(verb, place)| {
            (verb.args.iter().filter_map(Arg::as_var)).map(move |it| (it, place))
        });
        let (thing, _) = things.find(|&(thing, verb)| {
            let is_main = |(atom, place): (&Atom, Place)| {
                !atom.args.contains(&thing.arg()) && (atom.args.len() > 1 || place > verb)
            };
            self.is_own(thing)
                && !thing.name.0.starts_with(char::is_uppercase)
                && !self.comes_before(thing, count)
                && atoms.clone().any(is_main)
        })?;
        Some(noun_of(thing, self.phrase).map_or("thing", |it| it.0))
    }

    /// The warning for "the age of every member is at least 65".
    fn one_for_all(&self, part: &Part, asked: &[Asked], block: u32) -> Option<Problem> {
        let Form::Every(restriction, scope) = &part.form else {
            return None;
        };
        let (kind, _) = restriction
            .locals
            .iter()
            .find_map(|it| noun_of(it, restriction))?;
        let is_asked = |var: &Var, word| {
            asked
                .iter()
                .any(|it| it.word == word && it.answer == var.arg())
        };
        let is_judged = |var: &Var| {
            let judges = |it: &Part| match &it.form {
                Form::Atom(atom) => matches!(atom.predicate.word, Word::Adjective { .. }),
                form => matches!(form, Form::Compare(..) | Form::Element(..) | Form::Not(..)),
            };
            self.is_own(var)
                && self
                    .phrase
                    .parts
                    .iter()
                    .any(|it| judges(it) && it.mentions(var))
        };
        let attribute =
            scope
                .atoms()
                .find_map(|atom| match (&atom.predicate.word, &atom.args[..]) {
                    (Word::NounOf(Some(noun)), [Arg::Var(value), Arg::Var(owner), ..]) => {
                        let is_doubted = is_judged(value) || is_asked(value, QueryWord::What);
                        (restriction.locals.contains(owner) && is_doubted).then_some(noun)
                    }
                    _ => None,
                });
        let site = Site {
            block,
            place: part.place(),
        };
        let by_which = format!("for an answer about each, ask with `which {kind}`");
        let (message, help) = if let Some(noun) = attribute {
            let message = format!("this asks for one `{noun}` that is the same for every {kind}");
            let by_clause = format!(
                "if it may differ, write `for every {kind} … the {noun} of the {kind} is …`"
            );
            (
                message,
                if asked.is_empty() {
                    by_clause
                } else {
                    by_which
                },
            )
        } else {
            let mut shared = scope.free_vars().into_iter();
            shared.find(|it| is_asked(it, QueryWord::HowMany))?;
            (
                format!("this counts only what is the same for every {kind}"),
                by_which,
            )
        };
        Some(Problem::new(SHARED_ATTRIBUTE, site, message).help(help))
    }
}

/// The counts that take only things which share something. A policy's own counts let the things of
/// a relative clause differ.
pub fn shared_by_counted(
    phrase: &Phrase,
    asked: &[Var],
    block: u32,
    is_policy: bool,
) -> Vec<Problem> {
    let mut warnings = Vec::new();
    if !phrase.has(|it| matches!(it, Form::AtLeast(_))) {
        return warnings;
    }
    for condition in conditions(phrase, asked) {
        for part in &condition.phrase.parts {
            let Form::AtLeast(count) = &part.form else {
                continue;
            };
            let in_clause = || condition.thing_in_clause(count).filter(|_| !is_policy);
            let shared = condition.counted_attribute(count).or_else(in_clause);
            if let Some(noun) = shared.filter(|_| !count.bound.is_at_most(1)) {
                let message =
                    format!("this counts only things that have one and the same `{noun}`");
                let help = "if it may differ, give the things an adjective in a rule of its own, and count those";
                let place = part.place();
                warnings.push(
                    Problem::new(SHARED_ATTRIBUTE, Site { block, place }, message).help(help),
                );
            }
        }
    }
    warnings
}

/// The places in a tested phrase where all the things after "every" must share one value.
pub fn shared_by_all(phrase: &Phrase, asked: &[Asked], block: u32) -> Vec<Problem> {
    let vars = Vec::from_iter(asked.iter().filter_map(|it| it.answer.as_var().cloned()));
    one_for_all(conditions(phrase, &vars), asked, block)
}

/// [`shared_by_all`] for the conditions of each rule in a statement.
pub fn in_rules(statement: &Phrase, block: u32) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for part in &statement.parts {
        match &part.form {
            Form::Every(condition, conclusion) => {
                let used = Vec::from_iter(conclusion.free_vars());
                warnings.extend(one_for_all(conditions(condition, &used), &[], block));
                warnings.extend(acec_drs::with_stack(|| in_rules(conclusion, block)));
            }
            Form::Default(rule) => warnings.extend(in_rules(rule, block)),
            _ => {}
        }
    }
    warnings
}

fn one_for_all(conditions: Vec<Condition>, asked: &[Asked], block: u32) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for condition in conditions {
        let parts = condition.phrase.parts.iter();
        warnings.extend(parts.filter_map(|it| condition.one_for_all(it, asked, block)));
    }
    warnings
}
