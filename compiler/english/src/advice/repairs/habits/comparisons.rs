//! Counts, comparisons and arithmetic in words.

use std::ops::Range;

use super::When::Always;
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::Draft;
use crate::advice::repairs::tagging::DraftPhrase;
use crate::advice::repairs::words::WordShape;
use crate::token::TokenKind;

pub(super) fn wordings() -> Vec<Habit> {
    vec![
        Habit::new(
            Always,
            "a bound is `at least`, `at most`, `more than` or `less than`",
        )
        .rule("greater|more|higher|larger than or equal to", "at least")
        .rule("less|lower|smaller|fewer than or equal to", "at most")
        .rule("equal to or greater|more|higher|larger than", "at least")
        .rule("equal to or less|lower|smaller than", "at most")
        .rule("no|not more|greater|higher|larger than", "at most")
        .rule("no|not less|fewer|lower|smaller than", "at least")
        .rule("fewer than", "less than")
        .rule("[ up to ] <number>", "at most")
        .rule("[ a maximum of ] <number>", "at most")
        .rule("[ a minimum of ] <number>", "at least")
        .rule("[ only|just|precisely ] <number>", "exactly")
        .rule("[ only|just|precisely ] one|two|three|four|five", "exactly")
        .rule("one or more <plural>", "{plural:a}")
        .rule(
            "<value> or|and more|over|above|older|higher|greater|later|longer !than !<np>",
            "at least {value}",
        )
        .rule(
            "<value> or|and less|fewer|under|below|younger|lower|earlier !than !<np>",
            "at most {value}",
        )
        .code("<word> or more|fewer|less <bare>", open_count)
        .rule("<number> <noun> or more", "at least {number} {noun}")
        .rule("<number> <noun> or fewer|less", "at most {number} {noun}")
        .rule("[ several|multiple ] <word>", "at least 2"),
        Habit::new(Always, "ACE writes arithmetic with signs")
            .rule("<amount> [ plus ] <amount2>", "+")
            .rule("<amount> [ minus ] <amount2>", "-")
            .rule("<amount> [ multiplied by ] <amount2>", "*")
            .rule("<amount> [ divided by ] <amount2>", "/")
            .rule("<value> [ times ] <amount>", "*")
            .rule("<be> [ twice ] <amount>", "2 *")
            .rule("<be> [ half of? ] <amount>", "0.5 *"),
    ]
}

/// The habits that make a description into an attribute's value. They move the subject, so they
/// come after the habits that give it a determiner.
pub(super) fn attributes() -> Vec<Habit> {
    vec![
        Habit::new(
            Always,
            "ACE compares a value, such as `the age of` somebody",
        )
        .code("[ <be> not? aged? <words> years old ]", age)
        .code("[ <be> not? aged? <words> years of age ]", age)
        .code("[ <be> older|younger than <value> ]", age)
        .code("[ <be> aged <words> ]", age)
        .code("<be> at|more|less least|most|than <value>", bounded_person)
        .code("<be> between <value> and <value2>", bounded_person)
        .code("has|have <bare> <value>", |found| {
            let (noun, value) = (found.filled("{bare}"), found.get("value"));
            let value = (found.draft.words[value.start].shape != WordShape::Variable)
                .then(|| found.filled("{value}"))?;
            as_attribute(found.draft, &noun, found.words.clone(), &value)
        })
        .rule("<noun> [ aged ] <word>", "that is aged"),
        Habit::new(
            Always,
            "only `more than`, `less than`, `at least` and `at most` compare values",
        )
        .rule("[ does|do not exceed ] <amount>", "{:be} at most")
        .rule("<modal> [ not exceed ] <amount>", "be at most")
        .code("[ exceeds ] <amount>", |found| {
            of_amounts(found, "is more than")
        })
        .rule("<be> not? [ equal to ] <amount>", "")
        .rule("[ does|do not equal ] <amount>", "{:be} not")
        .code("[ equals ] <amount>", |found| of_amounts(found, "is"))
        .code("<be> not? [ over|above|after ] <amount>", |found| {
            of_amounts(found, "more than")
        })
        .code("<be> not? [ under|below|before ] <amount>", |found| {
            of_amounts(found, "less than")
        })
        .code(
            "<be> not? [ higher|larger|bigger|later|longer than ] <amount>",
            |found| of_amounts(found, "more than"),
        )
        .code(
            "<be> not? [ lower|smaller|earlier|shorter than ] <amount>",
            |found| of_amounts(found, "less than"),
        )
        .rule(
            "<be> [ from <value> to <value2> ]",
            "between {value} and {value2}",
        )
        .rule("<be> between <value> and <value2> [ ,? inclusive ]", ""),
    ]
}

/// "Two or more managers".
fn open_count(found: &Match) -> Rewrites {
    let is_lower_bound = found.draft.is(found.words.start + 2, "more");
    Some(found.rewritten(if is_lower_bound {
        "at least {word} {bare}"
    } else {
        "at most {word} {bare}"
    }))
}

/// Rewrites a word that compares. If the subject is no value, its age, date or value is meant.
fn of_amounts(found: &Match, template: &str) -> Rewrites {
    let (draft, amount) = (found.draft, found.get("amount"));
    let (verb, clause) = draft.verb_before(found.words.start)?;
    let is_attribute = draft
        .find(clause.subject..verb, "of|'s|'|whose|its|his|her|their")
        .is_some();
    if is_attribute || draft.value_end(clause.subject).is_some() {
        return Some(found.rewritten(template));
    }
    let attribute = match draft.words[amount.start].shape {
        WordShape::Literal(TokenKind::Date) => "date",
        WordShape::Number if is_person(draft, clause.subject) => "age",
        WordShape::Number | WordShape::Literal(_) => "value",
        _ => return None,
    };
    let bound = found.filled(&format!("{} {{amount}}", template.trim_start_matches("is")));
    let mut rewrites = as_attribute(draft, attribute, found.words.start..amount.end, &bound)?;
    if attribute != "age" {
        // "The price" is a value itself, where "an order" more likely has one.
        let at = if draft.is(clause.subject, "the") {
            0
        } else {
            rewrites.len()
        };
        rewrites.splice(at..at, found.rewritten(template));
    }
    Some(rewrites)
}

fn is_person(draft: &Draft, subject: usize) -> bool {
    let is_named = |it: &DraftPhrase| draft.words[it.head].shape == WordShape::Name;
    draft.is(subject, "he|she|he/she")
        || draft.phrase(subject).is_some_and(|it| {
            draft.is_person(it)
                || is_named(it) && draft.words[it.head].text.ends_with(char::is_alphabetic)
        })
}

/// "Is at least 18", said of a person.
fn bounded_person(found: &Match) -> Rewrites {
    let draft = found.draft;
    let (verb, clause) = draft.verb_before(found.words.start)?;
    let is_subject = clause
        .relative
        .map_or(draft.phrase(clause.subject)?.words.end, |it| it + 1)
        == verb;
    let is_person = draft
        .phrase(clause.subject)
        .is_some_and(|it| draft.is_person(it))
        || draft.is(clause.subject, "he|she|he/she");
    let bound = draft.text(found.words.start + 1..found.words.end);
    (is_subject && is_person)
        .then(|| as_attribute(draft, "age", found.words.start + 1..found.words.end, &bound))?
}

fn age(found: &Match) -> Rewrites {
    let (draft, verb) = (found.draft, found.words.start);
    let (value, end) = if draft.is(verb + 1, "older|younger") {
        let bound = if draft.is(verb + 1, "older") {
            "more"
        } else {
            "less"
        };
        let value = found.get("value");
        draft.words[value.start].text.parse::<f64>().ok()?;
        (
            format!("{bound} than {}", draft.words[value.start].text),
            value.end,
        )
    } else {
        let start = found.get("words").start;
        let number =
            (start..start + 3).find(|&at| draft.test(at, |it| it.shape == WordShape::Number))?;
        let last = number + if draft.is(start, "between") { 2 } else { 0 };
        let is_one_phrase = found.get("words").end <= last + 1 && last < draft.len();
        is_one_phrase.then(|| (draft.text(start..last + 1), found.words.end.max(last + 1)))?
    };
    let value = value
        .replace("over ", "more than ")
        .replace("under ", "less than ");
    as_attribute(
        draft,
        "age",
        verb + 1 + usize::from(draft.is(verb + 1, "not"))..end,
        &value,
    )
}

/// Gives the subject's attribute a value, in place of the words that describe the subject.
fn as_attribute(draft: &Draft, attribute: &str, words: Range<usize>, value: &str) -> Rewrites {
    let (verb, clause) = draft.verb_before(words.start)?;
    let copula = match verb == words.start {
        true => "is".into(),
        false => draft.edited(
            verb..words.start,
            vec![(verb..verb + 1, draft.agreeing(verb, false))],
        ),
    };
    let (value, end) = (format!("{copula} {value}"), words.end);
    let (subject, phrase) = (clause.subject, draft.phrase(clause.subject)?);
    let edit = match clause.relative {
        Some(pronoun) if pronoun + 1 == verb => {
            (pronoun..end, format!("whose {attribute} {value}"))
        }
        Some(_) => (verb..end, format!("whose {attribute} {value}")),
        None if draft.main_verb(subject) == Some(verb) => {
            let owner = match &*draft.text(subject..verb) {
                "he" => "him".into(),
                "she" => "her".into(),
                "he/she" => "him/her".into(),
                "they" => "them".into(),
                owner => owner.to_owned(),
            };
            // A further verb of the subject needs it again.
            let is_shared =
                draft.is(end, "and|or") && draft.verbs_of(subject).any(|(at, _)| at > verb);
            let again = if is_shared {
                format!("{} {}", draft.words[end].text, draft.mention(phrase))
            } else {
                String::new()
            };
            (
                subject..end + usize::from(is_shared),
                format!("the {attribute} of {owner} {value} {again}"),
            )
        }
        None => (
            verb..end,
            format!("the {attribute} of {} {value}", draft.mention(phrase)),
        ),
    };
    only(draft.with_edits(vec![edit]))
}
