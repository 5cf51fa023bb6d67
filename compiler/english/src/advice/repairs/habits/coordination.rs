//! "And" and "or" between things that ACE does not coordinate, and lists with commas.

use std::ops::Range;

use super::When::{Always, Stuck};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::{Draft, join};
use crate::advice::repairs::words::SentencePart;

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Always, "ACE joins phrases with `and` and `or` alone")
            .rule("either", "")
            .rule("or else", "or")
            .code("both", both_and)
            .rule(",? but !not <finite>", "and {finite}")
            .rule("[ ,? but|whereas|although|though ] <clause>", "and")
            .code("<predicative> [ ,? but|and ] not", repeated_verb)
            .code("<np> [ ,? but|and ] not <np2>", repeated_verb),
        Habit::new(Always, "ACE has no lists with commas: repeat `and` or `or`").code(",", list),
        Habit::new(Stuck, "`or` joins whole verb phrases or sentences")
            .code("<np> or <np2>", either_subject)
            .code("<adjective> or <adjective2> <noun>", either_adjective)
            .code("[ or ] <np>", repeated_verb)
            .code("<predicative> [ or ] not? <predicative2>", repeated_verb)
            .code("by <np> [ or ] <predicative>", repeated_verb)
            .code("[ or ] <preposition>", repeated_verb),
        Habit::new(
            Stuck,
            "each verb needs its own object and its own auxiliary",
        )
        .code("<verb> and|or <verb2> <np>", shared_object)
        .code("[ and|or ] <infinitive>", shared_auxiliary)
        .code("<predicative> [ and ] <word>", repeated_verb)
        .code("<np> [ and ] <predicative>", repeated_verb)
        .code("<np> [ and ] every|each|all|no", repeated_verb)
        .code(
            "every|each|all|no <words> [ and ] <np> !<finite>",
            repeated_verb,
        )
        .rule("<np> [ and ] <preposition> <np2>", ""),
        Habit::new(Stuck, "each relative clause needs its own pronoun")
            .code("[ and|or ] <finite>", shared_pronoun),
    ]
}

/// "Both" says it of each, where a plain "and" would say it of the pair.
fn both_and(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    draft.find(at..draft.len(), "and")?;
    if !draft.starts_clause(at) {
        return Some(found.rewritten(""));
    }
    let each = [(at..at + 1, "each of".into())];
    only(draft.with_edits(each.into_iter().chain(draft.singular_verbs(at)).collect()))
}

/// The finite verb before a word, and the words that a second verb phrase must repeat after "and":
/// the relative pronoun, the auxiliaries and the verb.
fn verb_group(draft: &Draft, at: usize) -> Option<(usize, Range<usize>)> {
    let (verb, clause) = draft.verb_before(at)?;
    let is_verbal = |it: usize| {
        draft.has_part(
            it,
            &[
                SentencePart::Auxiliary,
                SentencePart::Copula,
                SentencePart::Verb,
                SentencePart::Adverb,
            ],
        ) || (draft.is(it, "to") && draft.has_part(it, &[SentencePart::Other]))
    };
    let end = (verb..at).find(|&it| !is_verbal(it)).unwrap_or(at);
    Some((
        verb,
        clause.relative.filter(|&it| it + 1 == verb).unwrap_or(verb)..end,
    ))
}

/// "Sees Mary or Sue", "is rich or happy", "is rich but not happy".
fn repeated_verb(found: &Match) -> Rewrites {
    let (draft, joint) = (found.draft, found.words.clone());
    let right = joint.end;
    // In "12 months or longer", the comparative bounds the value.
    let is_bound = draft.test(right, |it| it.senses.is_comparative)
        && !draft.is(right + 1, "than")
        && !draft.has_part(joint.start.saturating_sub(1), &[SentencePart::Predicative]);
    if is_bound
        || draft.starts_clause(right)
        || draft.has_part(
            right,
            &[
                SentencePart::Verb,
                SentencePart::Auxiliary,
                SentencePart::Copula,
            ],
        )
    {
        return None;
    }
    let (verb, mut group) = verb_group(draft, joint.start)?;
    if draft.is(draft.words[verb].clause?.subject, "there") {
        group.start = group.start.checked_sub(1)?;
    }
    // What stands before the left conjunct is repeated as well: "sends a form to".
    if draft.phrase(right).is_some() {
        let mut phrases = draft.phrases_in(group.end..joint.start);
        let left = phrases.find(|it| draft.phrase_end(it.words.start) == Some(joint.start));
        group.end = left.map_or(group.end, |left| left.words.start);
    } else if draft.has_part(right, &[SentencePart::Preposition]) {
        group.end = (group.end..joint.start)
            .rfind(|&it| draft.has_part(it, &[SentencePart::Preposition]) && !draft.is(it, "of"))?;
    }
    // What follows the right conjunct is repeated too: "sends a form or a letter to a clerk".
    let end = draft
        .phrase_end(right)
        .unwrap_or(right + 1)
        .min(draft.len());
    let is_shared = draft.has_part(end, &[SentencePart::Preposition])
        && draft.has_part(
            right,
            &[
                SentencePart::Determiner,
                SentencePart::Term,
                SentencePart::Noun,
            ],
        );
    let tail = if is_shared {
        draft.text(end..draft.predicate_end(verb, end))
    } else {
        String::new()
    };
    let mut repeated = draft.text(group.clone());
    let mut words = joint.clone();
    if draft.is(right, "not") {
        let is_plural = draft.words[verb].clause?.is_plural;
        repeated = draft.edited(group, vec![draft.negation(verb, is_plural)]);
        words.end += 1;
    }
    let is_or = draft.is(joint.start, "or");
    let is_granted = draft.is(verb, "can|may") && !draft.is_tested(joint.start);
    let joints: &[&str] = match () {
        _ if !is_or || draft.find(verb..joint.start, "not").is_some() => &["and"],
        _ if is_granted && !draft.is_negated(joint.start) => &["and", "or"],
        _ => &["or"],
    };
    Some(
        joints
            .iter()
            .map(|joint| draft.with(words.clone(), join(&[&tail, *joint, &repeated])))
            .collect(),
    )
}

/// "A manager or a director signs", "every manager or director signs".
fn either_subject(found: &Match) -> Rewrites {
    let (draft, start) = (found.draft, found.words.start);
    draft.main_verb(start)?;
    let mut members = vec![found.get("np"), found.get("np2")];
    let mut end = found.words.end;
    while let Some(next) = draft.phrase_end(end + 1).filter(|_| draft.is(end, "or")) {
        members.push(end + 1..next);
        end = next;
    }
    let first = draft.phrase(start)?;
    let is_person = draft.is_person(first);
    let quantifier = match () {
        _ if draft.is(start, "no") => "no",
        _ if draft.is_tested(start)
            || !draft.is_common(first)
            || (start > 0 && draft.is(start, "a|an")) =>
        {
            "some"
        }
        _ => "every",
    };
    let (kind, pronoun) = if is_person {
        ("body", "who")
    } else {
        ("thing", "that")
    };
    let member = |words: Range<usize>| {
        let phrase = draft.phrase(words.start)?;
        let is_kept = draft.is(words.start, "the");
        let edit = (!is_kept).then(|| (phrase.words.clone(), draft.with_determiner("a", phrase)));
        Some(format!(
            "{pronoun} is {}",
            draft.edited(words, edit.into_iter().collect())
        ))
    };
    let members: Vec<_> = members.into_iter().map(member).collect::<Option<_>>()?;
    let mut edits = vec![(
        start..end,
        format!("{quantifier}{kind} {}", members.join(" or ")),
    )];
    edits.extend(draft.singular_verbs(start));
    only(draft.with_edits(edits))
}

fn either_adjective(found: &Match) -> Rewrites {
    let draft = found.draft;
    let phrase = draft
        .phrases
        .iter()
        .find(|it| it.content == found.words.start)?;
    let noun = draft.text(found.get("noun").start..phrase.words.end);
    let copula = draft.conjugated("be", phrase.is_plural);
    let clauses = found.filled(&format!(
        "that {copula} {{adjective}} or that {copula} {{adjective2}}"
    ));
    let mut edits = vec![(
        found.words.start..phrase.words.end,
        format!("{noun} {clauses}"),
    )];
    if draft.is(phrase.words.start, "a|an") {
        edits.push((
            phrase.words.start..phrase.content,
            crate::verbalise::article(&noun).into(),
        ));
    }
    only(draft.with_edits(edits))
}

/// "Reads and signs a form".
fn shared_object(found: &Match) -> Rewrites {
    let (draft, object) = (found.draft, found.get("np"));
    let phrase = draft.phrase(object.start)?;
    let joint = found.get("verb").end;
    let (verb, group) = verb_group(draft, joint)?;
    let repeated = draft.text(group.start..found.words.start);
    let mut edits = vec![
        (joint..joint, draft.text(object.clone())),
        (joint + 1..joint + 1, repeated),
    ];
    // What a modal introduces is out of reach of the next one.
    if draft.is(object.start, "a|an|some") && draft.is(joint, "and") && verb == found.words.start {
        edits.push((object, draft.mention(phrase)));
    }
    if draft.is(verb + 1, "not") {
        edits.push((joint..joint + 1, "and".into()));
    }
    only(draft.with_edits(edits))
}

/// "Must sign a form and pay a fee".
fn shared_auxiliary(found: &Match) -> Rewrites {
    let (draft, joint) = (found.draft, found.words.start);
    let (verb, group) = verb_group(draft, joint)?;
    let last = group
        .clone()
        .rfind(|&it| draft.has_part(it, &[SentencePart::Verb, SentencePart::Copula]))?;
    if !draft.has_part(verb, &[SentencePart::Auxiliary]) || last <= verb {
        return None;
    }
    let auxiliary = draft.text(group.start..last);
    let is_granted =
        draft.is(verb, "can|may") && !draft.is_tested(joint) && !draft.is_negated(joint);
    let is_and = draft.is(joint, "and") || draft.find(verb..last, "not").is_some();
    let joints: &[&str] = match () {
        _ if is_and => &["and"],
        _ if is_granted => &["and", "or"],
        _ => &["or"],
    };
    Some(
        joints
            .iter()
            .map(|it| draft.with(found.words.clone(), format!("{it} {auxiliary}")))
            .collect(),
    )
}

/// "Every user who is active and holds a role is …"
fn shared_pronoun(found: &Match) -> Rewrites {
    let (draft, verb) = (found.draft, found.words.end);
    let clause = draft.words[verb].clause?;
    let pronoun = clause.relative?;
    let (first, _) = draft
        .verbs_of(clause.subject)
        .find(|(at, _)| *at > pronoun)?;
    only(draft.with(verb..verb, draft.text(pronoun..first)))
}

/// A comma in "A, B and C" stands for the connective that ends the list.
fn list(found: &Match) -> Rewrites {
    let (draft, comma) = (found.draft, found.words.start);
    let is_bracketed = draft.find(0..comma, "[|{").is_some();
    if is_bracketed
        || draft.mark == '!'
        || draft.is(comma + 1, "and|or|then|who|which|if|unless")
        || draft.has_part(comma + 1, &[SentencePart::Adjective])
    {
        return None;
    }
    let stop = draft
        .find(comma..draft.len(), "then|if|unless")
        .unwrap_or(draft.len());
    let last = draft.find(comma..stop, "and|or")?;
    let kind = |at: usize| match draft.words.get(at)?.part {
        _ if draft.starts_clause(at) => Some(SentencePart::Other),
        SentencePart::Auxiliary | SentencePart::Copula | SentencePart::Verb => {
            Some(SentencePart::Verb)
        }
        SentencePart::Determiner
        | SentencePart::Noun
        | SentencePart::Term
        | SentencePart::Adjective => Some(SentencePart::Noun),
        SentencePart::Other => None,
        part => Some(part),
    };
    // In "if A, B and C" the comma stands for "then".
    let ends_condition = draft.is(0, "if")
        && draft.starts_clause(comma + 1)
        && draft.find(comma..draft.len(), "then").is_none()
        && draft.find(last + 1..draft.len(), ",").is_none();
    let is_fronted =
        draft.has_part(0, &[SentencePart::Preposition]) && draft.verb_before(comma).is_none();
    if kind(comma + 1)? != kind(last + 1)? || ends_condition || is_fronted {
        return None;
    }
    let commas = (comma..last).filter(|&at| draft.is(at, ","));
    let joint = |at: usize| {
        if at + 1 == last {
            String::new()
        } else {
            draft.words[last].text.clone()
        }
    };
    only(draft.with_edits(commas.map(|at| (at..at + 1, joint(at))).collect()))
}
