//! The extensions' forms in plain ACE, for `--strict`. Totals, rounding and `Today` have none.

use super::When::Strict;
use super::hoisting::{Sense, conditional};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::join;
use crate::advice::repairs::words::WordShape;
use crate::token::TokenKind;

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Strict, "ACE 6.7 has no comma before `then`").rule("[ , ] then", ""),
        Habit::new(Strict, "ACE 6.7 compares with `=<`, `>=` and `\\=`")
            .rule("<=|≤", "=<")
            .rule("≥", ">=")
            .rule("≠", "\\="),
        Habit::new(
            Strict,
            "ACE 6.7 has only plain numbers, straight quotes and Latin-1 letters",
        )
        .code("<word>", literal),
        Habit::new(
            Strict,
            "in ACE 6.7 an exception is a condition with `not provable`",
        )
        .code(
            "<start> if <words> then <words2> ,? unless <words3> <end>",
            rule_unless,
        )
        .code("<start> <words> ,? unless <words2> <end>", |found| {
            only(conditional(
                found.draft,
                found.get("words"),
                found.get("words2"),
                Sense::UNLESS,
            )?)
        })
        .code("<start> by default <words> <end>", by_default),
        Habit::new(Strict, "ACE 6.7 compares in a formula")
            .code("<be> at least|most <amount>", comparison)
            .code("<be> more|less|greater than <amount>", comparison)
            .code("<be> between <amount> and <amount2>", comparison),
        Habit::new(Strict, "ACE 6.7 has no `must not`").code("must not", must_not),
    ]
}

fn literal(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let word = &draft.words[at];
    let quoted = |mark: char| {
        let escaped = word
            .value
            .replace('\\', "\\\\")
            .replace(mark, &format!("\\{mark}"));
        format!("{mark}{escaped}{mark}")
    };
    let text = match word.shape {
        WordShape::Literal(TokenKind::Percentage) if draft.is(at + 1, "of") => {
            return only(draft.with(at..at + 2, format!("{} *", word.value)));
        }
        WordShape::Literal(TokenKind::Percentage | TokenKind::Money(_)) => word.value.clone(),
        WordShape::Literal(TokenKind::Date) => quoted('"'),
        WordShape::Literal(TokenKind::String) if word.text.starts_with('“') => quoted('"'),
        WordShape::Word | WordShape::Name
            if !word.text.contains('`') && word.text.chars().any(|c| c > '\u{FF}') =>
        {
            quoted('`')
        }
        _ => return None,
    };
    only(draft.with(at..at + 1, text))
}

fn rule_unless(found: &Match) -> Rewrites {
    let (draft, exception) = (found.draft, found.get("words3"));
    let exception = draft.edited(exception.clone(), draft.under_that(exception));
    let (condition, conclusion) = (
        draft.text(found.get("words")),
        draft.text(found.get("words2")),
    );
    let and = draft.and_beside(found.get("words"));
    only(join(&[
        "if",
        &condition,
        and,
        "it is not provable that",
        &exception,
        "then",
        &conclusion,
    ]))
}

/// A default holds unless its opposite does.
fn by_default(found: &Match) -> Rewrites {
    let (draft, rule) = (found.draft, found.get("words"));
    let start = draft
        .find(rule.clone(), "then")
        .map_or(rule.start, |then| then + 1);
    let verb = draft
        .main_verb(start)
        .filter(|&verb| draft.predicate_end(verb, verb) == rule.end)?;
    let subject = draft.phrase(start)?;
    // A default value also yields to other values, which no negation says.
    if draft.is(start, "no") || draft.phrase_end(start)? > subject.words.end {
        return None;
    }
    let opposite = draft.edited(verb..rule.end, vec![draft.negation(verb, false)]);
    only(join(&[
        &draft.text(rule),
        "unless",
        &draft.mention(subject),
        &opposite,
    ]))
}

fn comparison(found: &Match) -> Rewrites {
    let (draft, verb) = (found.draft, found.words.start);
    let clause = draft.words[verb].clause?;
    let is_value = draft.value_end(clause.subject) == Some(verb);
    let left = if is_value {
        draft.text(clause.subject..verb)
    } else {
        draft.fresh_variables().next()?
    };
    let bounds = match &*draft.words[verb + 1].text {
        "between" => format!("{left} >= {{amount}} and {left} =< {{amount2}}"),
        "at" if draft.is(verb + 2, "least") => format!("{left} >= {{amount}}"),
        "at" => format!("{left} =< {{amount}}"),
        "less" => format!("{left} < {{amount}}"),
        _ => format!("{left} > {{amount}}"),
    };
    let bounds = found.filled(&bounds);
    if is_value {
        return only(draft.with(clause.subject..found.words.end, bounds));
    }
    let edit = (found.words.clone(), format!("is {left} and {bounds}"));
    if clause.relative.is_none() {
        // The formula could not reach a variable inside "every".
        let is_reachable = draft
            .find(
                clause.subject..verb,
                "every|each|all|everybody|everything|no",
            )
            .is_none();
        return is_reachable.then(|| vec![draft.with_edits(vec![edit])]);
    }
    // A relative clause holds no formula, so "every …" becomes "if there is …".
    let subject = draft.phrase(0).filter(|_| draft.is(0, "every|each|all"))?;
    let main = draft.main_verb(0).filter(|&main| main == found.words.end)?;
    let mut edits = draft.made_singular(
        subject,
        format!("if there is {}", draft.with_determiner("a", subject)),
    );
    edits.extend([
        edit,
        (main..main, format!("then {}", draft.mention(subject))),
    ]);
    only(draft.with_edits(edits))
}

fn must_not(found: &Match) -> Rewrites {
    let (draft, verb) = (found.draft, found.words.start);
    let clause = draft.words[verb].clause?;
    let subject = draft.phrase(clause.subject)?;
    let is_alone = draft.main_verb(clause.subject) == Some(verb)
        && draft.verbs_of(clause.subject).all(|(at, _)| at <= verb);
    if !is_alone || draft.is(clause.subject, "everybody|everyone|everything|no") {
        return Some(found.rewritten("may not"));
    }
    let start = clause.subject;
    let (frame, doer) = match draft.is(start, "every|each|all|a|an") {
        true => {
            let every = draft.made_singular(subject, draft.with_determiner("every", subject));
            (
                format!("for {}", draft.edited(start..verb, every)),
                draft.mention(subject),
            )
        }
        false => (String::new(), draft.text(start..verb)),
    };
    let is_plural = clause.is_plural && frame.is_empty();
    let is_copula = draft.is(verb + 2, "be");
    let auxiliary = draft.conjugated(if is_copula { "be" } else { "do" }, is_plural);
    let text = join(&[&frame, "it is necessary that", &doer, &auxiliary, "not"]);
    only(draft.with(start..found.words.end + usize::from(is_copula), text))
}
