//! Warnings that one text is enough to give.

use acec_engine::{Function, Test, Value};
use acec_stdlib::messages::{COLLECTIVE, MAY_BE_ONE, SHARED_VALUE, UNREAD_ATTRIBUTE};
use rustc_hash::FxHashSet;

use super::{Conclusion, Unit};
use crate::logic::{Arg, Form, Part, Phrase, Predicate, Substitution, Var, Vars, Word};
use crate::problem::{Problem, Site};

/// A verb or adjective that is said of things joined by "and", once per sentence.
pub fn collective(statement: &Phrase, block: u32) -> Vec<Problem> {
    let (mut groups, mut totals) = (FxHashSet::default(), FxHashSet::default());
    statement.visit(&mut |part| {
        if let Form::Total(total) = &part.form {
            totals.insert(&total.result);
        }
        if let Form::Compare(Arg::Var(var), _, value) = &part.form
            && matches!(
                value,
                Arg::Value(Value::Group(_)) | Arg::Apply(Function::Group, _)
            )
            && *value != Arg::Value(crate::values::gap())
        {
            groups.insert(var.id);
        }
    });
    let (mut warned, mut warnings) = (FxHashSet::default(), Vec::new());
    statement.visit(&mut |part| {
        if let Form::Compare(_, _, Arg::Apply(Function::Group, members)) = &part.form
            && (members.windows(2)).any(|it| totals.contains(&it[0]) && !totals.contains(&it[1]))
            && warned.insert(part.place().sentence)
        {
            let site = Site {
                block,
                place: part.place(),
            };
            let message = "what follows `and` stands beside the total, and is no part of it";
            let help = "take a total of each, and add the two with `+`";
            warnings.push(Problem::new(COLLECTIVE, site, message).help(help));
        }
        let Some(atom) = part.as_atom() else { return };
        // A noun said of a group holds of each member.
        let said_of = &atom.args[usize::from(atom.predicate.word.noun().is_some())..];
        let mut vars = said_of.iter().filter_map(Arg::as_var);
        let place = part.place();
        if vars.any(|var| groups.contains(&var.id)) && warned.insert(place.sentence) {
            let message = "this is said of the things joined by `and` together, and of none alone";
            let help = "if it holds of each, write `each of` before them";
            warnings.push(Problem::new(COLLECTIVE, Site { block, place }, message).help(help));
        }
    });
    warnings
}

/// Of how many variables of a rule each pair is tried.
const MAX_SWAPPED: usize = 8;

/// "If a manager X signs an order and a manager Y signs the order" is met by one manager.
pub fn interchangeable(statement: &Phrase, block: u32, is_policy: bool) -> Vec<Problem> {
    let warning = |rule: &Part| {
        let Form::Every(conditions, _) = &rule.form else {
            return None;
        };
        let is_written = |it: &&Var| it.name.0.starts_with(char::is_uppercase);
        let written = conditions.locals.iter().filter(is_written);
        let vars = Vec::from_iter(written.take(MAX_SWAPPED));
        let mut pairs = (0..vars.len()).flat_map(|at| (0..at).map(move |before| (before, at)));
        pairs.find_map(|(before, at)| {
            let (first, second) = (vars[before], vars[at]);
            let (noun, place) = noun_of(second, conditions)?;
            let earlier = noun_of(first, conditions)?.1;
            are_interchangeable(first, second, conditions).then(|| {
                let (x, y) = (&first.name.0, &second.name.0);
                let message = format!(
                    "nothing says that `{x}` and `{y}` differ, so one {noun} meets this condition alone"
                );
                let help = match is_policy {
                    true => format!("for two, write `another {noun}`, or add `and {x} is not {y}`"),
                    false => format!("for two, add `and {x} \\= {y}`, or count them with `at least 2`"),
                };
                let mut problem = Problem::new(MAY_BE_ONE, Site { block, place }, message);
                let label = format!("this may be the same {noun}");
                problem.labels.push((Site { block, place: earlier }, label));
                problem.help(help)
            })
        })
    };
    statement.parts.iter().filter_map(warning).collect()
}

fn noun_of<'a>(var: &Var, phrase: &'a Phrase) -> Option<(&'a str, acec_drs::Place)> {
    phrase.parts.iter().find_map(|part| {
        let atom = part
            .as_atom()
            .filter(|it| it.args.first() == Some(&var.arg()))?;
        Some((&**atom.predicate.word.noun()?, part.place()))
    })
}

/// Whether the phrase says the same of both variables, and ties them to one further thing.
fn are_interchangeable(first: &Var, second: &Var, phrase: &Phrase) -> bool {
    let swap = Substitution::from_iter([(first.id, second.arg()), (second.id, first.arg())]);
    let mentions = |it: &&Part| it.mentions(first) || it.mentions(second);
    let said = FxHashSet::from_iter(phrase.parts.iter().filter(mentions));
    let is_tie = |it: &&Part| it.as_atom().is_some_and(|it| it.args.len() > 1);
    let relates_them = |it: &&Part| it.mentions(first) && it.mentions(second);
    said.iter().any(is_tie)
        && !said.iter().any(relates_them)
        && said.iter().all(|it| said.contains(&it.substituted(&swap)))
}

pub const BIND_IT_FIRST: &str =
    "only a condition reads a value: write `If the price of an item is P then …`, and use P";

/// "Then the fee of the item is the price of the item" makes a new thing that is both.
pub fn unread_attribute(conclusion: &Phrase, made: &Vars, block: u32) -> Option<Problem> {
    let is_attribute_of = |part: &&Part, var: &Var| {
        part.as_atom().is_some_and(|it| {
            matches!(it.predicate.word, Word::NounOf(_)) && it.args[0] == var.arg()
        })
    };
    made.iter().find_map(|var| {
        let attributes = Vec::from_iter(
            conclusion
                .parts
                .iter()
                .filter(|it| is_attribute_of(it, var)),
        );
        let is_set = attributes
            .iter()
            .filter_map(|it| it.as_atom())
            .any(|it| it.is_attribute.0);
        // A policy says of a conflict of interest that it is a conflict.
        let noun = |it: &Part| Some(format!("-{}-", it.as_atom()?.predicate.word.noun()?));
        let longest = attributes
            .iter()
            .filter_map(|it| noun(it))
            .max_by_key(String::len)?;
        let is_one_term = (attributes.iter())
            .all(|it| noun(it).is_some_and(|it| longest.contains(&it)))
            && attributes
                .iter()
                .any(|it| noun(it).is_some_and(|it| it != longest));
        let place = attributes
            .get(1)
            .filter(|_| is_set && !is_one_term)?
            .place();
        let message = "this makes one unnamed thing that is both attributes, and copies no value";
        Some(Problem::new(UNREAD_ATTRIBUTE, Site { block, place }, message).help(BIND_IT_FIRST))
    })
}

/// An adjective that is said of a number, string or quantity which the text itself gives.
pub fn shared_values(unit: &Unit) -> Vec<Problem> {
    let stated = (unit.facts.iter()).map(|it| (&*it.predicate, it.values.first(), it.sentence));
    let concluded = unit.implications.iter().flat_map(|implication| {
        implication
            .conclusions
            .iter()
            .filter_map(|conclusion| match conclusion {
                Conclusion::Atom(atom) => {
                    let subject = atom.args.first().and_then(Arg::as_value);
                    Some((&*atom.predicate, subject, implication.site.place.sentence))
                }
                _ => None,
            })
    });
    let warning = |(predicate, subject, sentence): (&Predicate, Option<&Value>, u32)| {
        let site = unit.site(acec_drs::Place {
            sentence,
            token: None,
        });
        // A day is a thing to a policy, as in "2031-12-25 is a public holiday".
        let is_day = unit.survey.is_policy && matches!(subject, Some(Value::Date(_)));
        let is_value = subject.is_some_and(|it| Test::Ordered.holds(it)) && !is_day;
        Problem::shared_value(predicate, site).filter(|_| is_value)
    };
    stated.chain(concluded).filter_map(warning).collect()
}

impl Problem {
    /// The warning for a predicate that is said of a value, if it is an adjective.
    pub fn shared_value(predicate: &Predicate, site: Site) -> Option<Self> {
        let Word::Adjective { lemma, .. } = &predicate.word else {
            return None;
        };
        let message =
            format!("`{lemma}` is said of a value, so it holds wherever that value occurs");
        Some(Self::new(SHARED_VALUE, site, message).help("say it of the thing that has the value"))
    }
}
