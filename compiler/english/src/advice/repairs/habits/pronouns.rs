//! Pronouns that English resolves and ACE does not.

use super::When::{Always, Unresolved};
use super::hoisting::replaced;
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::Draft;
use crate::advice::repairs::tagging::DraftPhrase;

const PLURAL: &str = "`they` needs a plural, and `every` and `a` give one thing";

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Unresolved, "only a reflexive, or a possessive with `own`, means the subject")
            .code("his|her|its|their|his/her own?", own)
            .code("him|her|it|them|him/her|themselves", reflexive),
        Habit::new(Unresolved, PLURAL).code("they|them|their", singular_they),
        Habit::new(Always, PLURAL).rule("themself", "themselves"),
        Habit::new(Unresolved, "`who` is for people, `which` for things, and a relative clause is about the nearest noun")
            .code("<common> of <np> [ who|which ]", about_head)
            .rule("who|which", "that"),
    ]
}

fn subject<'d>(draft: &'d Draft, at: usize) -> Option<&'d DraftPhrase> {
    let (_, clause) = draft
        .verb_before(at)
        .filter(|_| draft.verbs_of(at).next().is_none())?;
    draft.phrase(clause.subject)
}

fn own(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let subject = subject(draft, at)?;
    let possessive = match () {
        _ if !draft.is(at, "their") || subject.is_plural => &draft.words[at].text,
        _ if draft.is_person(subject) => "his/her",
        _ => "its",
    };
    let phrase = draft.phrase(at).filter(|it| draft.is_common(it))?;
    let owned = draft.text(phrase.content..phrase.words.end);
    only(draft.with(phrase.words.clone(), format!("{possessive} own {owned}")))
}

fn reflexive(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let subject = subject(draft, at)?;
    let has_other = draft
        .phrases_in(0..at)
        .any(|it| it.words != subject.words && draft.is_common(it));
    let reflexive = match &*draft.words[at].text {
        "them" if has_other => return None,
        "him" => "himself",
        "her" => "herself",
        _ if subject.is_plural => "themselves",
        _ if draft.is_person(subject) => "himself/herself",
        _ => "itself",
    };
    Some(found.rewritten(reflexive))
}

/// "They" is the likeliest of the earlier things: a subject for a subject, and else an object.
fn singular_they(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let own_subject = subject(draft, at).map(|it| draft.noun(it));
    let mut things: Vec<&DraftPhrase> = (draft.phrases_in(0..at))
        .filter(|it| {
            draft.is_common(it)
                && !draft.is(it.words.start, "the")
                && Some(draft.noun(it)) != own_subject
        })
        .collect();
    if draft.is(at, "them") {
        things.reverse();
    } else {
        things.sort_by_key(|it| !draft.is_person(it));
    }
    let is_alike = |it: &&&DraftPhrase| draft.is_person(it) == draft.is_person(things[0]);
    let anaphor = draft.phrase(at)?;
    let rewrite =
        |thing: &&DraftPhrase| draft.with_edits(replaced(draft, anaphor, &draft.mention(thing)));
    Some(
        things
            .iter()
            .filter(is_alike)
            .take(2)
            .map(rewrite)
            .collect(),
    )
}

/// In "every member of a team who …", "who" cannot mean the team.
fn about_head(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let head = draft.phrase(found.get("common").start)?;
    if draft.is_person(head) != draft.is(at, "who") {
        return None;
    }
    let (pronoun, copula) = (
        &draft.words[at].text,
        draft.conjugated("be", head.is_plural),
    );
    let text = found.filled(&format!("{pronoun} {copula} {{common:a}} of {{np}} and"));
    only(draft.with(head.words.end..at, text))
}
