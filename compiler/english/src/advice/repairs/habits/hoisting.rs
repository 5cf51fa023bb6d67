//! Turns "S if C" into "If C then S".
//!
//! English introduces things in S and points back to them in C. ACE reads from left to right, so
//! those things must move to the front of the rule, and both parts must point back to them.

use std::ops::Range;

use crate::advice::repairs::draft::{Draft, Edit, join};
use crate::advice::repairs::tagging::{DraftPhrase, MODALS, POSSESSIVES, PRONOUNS};
use crate::advice::repairs::words::SentencePart;

/// How a claim depends on its condition.
#[derive(Clone, Copy)]
pub(super) struct Sense {
    /// The rule applies where the condition is not provable.
    is_unless: bool,
    /// The rule concludes the opposite of the claim.
    denies: bool,
    /// A pronoun that fits several things means the last one, and not the subject.
    pub prefers_last: bool,
}

impl Sense {
    pub const IF: Self = Self {
        is_unless: false,
        denies: false,
        prefers_last: false,
    };
    pub const UNLESS: Self = Self {
        is_unless: true,
        denies: false,
        prefers_last: false,
    };
    pub const ONLY_IF: Self = Self {
        is_unless: true,
        denies: true,
        prefers_last: false,
    };
}

/// A thing of the claim, and the phrases of the condition that mean it.
struct Shared<'d> {
    phrase: &'d DraftPhrase,
    /// With its of-phrase and, for the subject, its relative clauses.
    words: Range<usize>,
    mentions: Vec<&'d DraftPhrase>,
}

pub(super) fn conditional(
    draft: &Draft,
    claim: Range<usize>,
    condition: Range<usize>,
    sense: Sense,
) -> Option<String> {
    let verb = draft
        .main_verb(claim.start)
        .filter(|verb| claim.contains(verb))?;
    let things = shared_things(draft, claim.clone(), verb, condition.clone(), sense);
    let (mut claim_edits, mut condition_edits, mut exists) = (Vec::new(), Vec::new(), Vec::new());
    // Nothing that a condition introduces under these words is in reach of the conclusion.
    let is_plain = !sense.is_unless
        && [
            MODALS,
            "not|no|or|every|each|all|nobody|nothing|false|most|less|exactly",
        ]
        .iter()
        .all(|words| draft.find(condition.clone(), words).is_none());
    for Shared {
        phrase,
        words,
        mentions,
    } in &things
    {
        let (again, is_new) = (mention(draft, phrase), is_new(draft, phrase));
        let first = draft.edited(
            words.clone(),
            draft.made_singular(phrase, introduction(draft, phrase)),
        );
        let is_short = words.end == phrase.words.end && draft.is_common(phrase);
        let in_place = mentions.first().filter(|_| is_plain && is_new && is_short);
        if is_new {
            claim_edits.push((words.clone(), again.clone()));
            claim_edits.extend(
                draft
                    .made_singular(phrase, String::new())
                    .into_iter()
                    .skip(1),
            );
            exists.extend(in_place.is_none().then(|| format!("there is {first}")));
        }
        for other in mentions {
            let is_first = in_place.is_some_and(|it| it.words == other.words);
            condition_edits.extend(replaced(
                draft,
                other,
                if is_first { &first } else { &again },
            ));
        }
    }
    let is_negative = draft.is(claim.start, "no|nobody|noone|nothing");
    if sense.denies != is_negative {
        let is_plural = draft.words[verb].clause?.is_plural
            && !things.iter().any(|it| it.words.start == claim.start);
        let is_single = draft.predicate_end(verb, verb) >= claim.end;
        claim_edits.retain(|(words, _)| !is_single || words.start != verb);
        claim_edits.push(match is_single {
            true => draft.negation(verb, is_plural),
            false => (claim.start..claim.start, "it is false that".into()),
        });
    }
    let mut and = draft.and_beside(condition.clone());
    if sense.is_unless {
        and = "and";
        condition_edits.push((
            condition.start..condition.start,
            "it is not provable that".into(),
        ));
        condition_edits.extend(draft.under_that(condition.clone()));
    }
    let and = if exists.is_empty() { "" } else { and };
    let (condition, claim) = (
        draft.edited(condition, condition_edits),
        draft.edited(claim, claim_edits),
    );
    Some(join(&[
        "if",
        &exists.join(" and "),
        and,
        &condition,
        "then",
        &claim,
    ]))
}

fn shared_things<'d>(
    draft: &'d Draft,
    claim: Range<usize>,
    verb: usize,
    condition: Range<usize>,
    sense: Sense,
) -> Vec<Shared<'d>> {
    let mut things: Vec<Shared> = Vec::new();
    for phrase in draft.phrases_in(claim.clone()) {
        let start = phrase.words.start;
        let is_complement = start > 0 && draft.has_part(start - 1, &[SentencePart::Copula]);
        let is_inside = things
            .last()
            .is_some_and(|last| start < last.words.end && is_new(draft, last.phrase));
        if !is_complement && !is_inside && !draft.is(start, "'s|'") {
            let end = match start == claim.start && !draft.is(phrase.words.end, "'s|'") {
                true => verb,
                false if draft.is(phrase.words.end, "of") => {
                    draft.phrase_end(start).unwrap_or(phrase.words.end)
                }
                false => phrase.words.end,
            };
            things.push(Shared {
                phrase,
                words: start..end,
                mentions: Vec::new(),
            });
        }
    }
    for other in draft.phrases_in(condition.clone()) {
        let mut fitting = things
            .iter_mut()
            .filter(|it| means(draft, other, it.phrase, condition.start));
        if let Some(thing) = if sense.prefers_last {
            fitting.last()
        } else {
            fitting.next()
        } {
            thing.mentions.push(other);
        }
    }
    // An exception or a denial is tested for each subject, whether it speaks of it or not.
    let is_quantified = |it: &Shared| {
        it.words.start == claim.start
            && (sense.is_unless || draft.is(claim.start, "no|nobody|noone|nothing"))
    };
    things.retain(|it| !it.mentions.is_empty() || is_quantified(it));
    things
}

/// Whether a phrase of the condition points back to a phrase of the claim.
fn means(draft: &Draft, anaphor: &DraftPhrase, thing: &DraftPhrase, condition: usize) -> bool {
    let at = anaphor.words.start;
    let rivals = || {
        draft
            .phrases_in(condition..at)
            .filter(|it| draft.is(it.words.start, "a|an|some"))
    };
    if draft.is(at, "the") {
        let has_noun = |it: &DraftPhrase| draft.noun(it) == draft.noun(anaphor);
        return draft.is_common(thing)
            && has_noun(thing)
            && !rivals().any(has_noun)
            && !draft.is(thing.words.start, "the");
    }
    let is_expletive = draft.is(at, "it")
        && draft.is(at + 1, "is")
        && draft.find(at + 3..at + 5, "that").is_some();
    if !(draft.is(at, PRONOUNS) || draft.is(at, POSSESSIVES))
        || is_expletive
        || draft.is(at + 1, "own")
    {
        return false;
    }
    let fits = |it: &DraftPhrase| match () {
        _ if draft.is(at, "they|them|their") => {
            let is_subject = it.words.start == 0;
            let is_object = draft.is(at, "them") && !draft.is(it.words.start, "every|each|all|no");
            it.is_plural || is_object || is_subject || draft.is(it.words.start, "every")
        }
        _ if !draft.is_common(it) => !draft.is(it.words.start, "the"),
        _ => draft.is_person(it) != draft.is(at, "it|its"),
    };
    let own_subject = draft
        .verb_before(at)
        .filter(|_| !draft.starts_clause(at))
        .map(|(_, it)| it.subject);
    let is_attribute = draft.is(thing.words.start, "the") && draft.is(thing.words.end, "of");
    fits(thing)
        && !is_attribute
        && !rivals().any(|it| Some(it.words.start) != own_subject && fits(it))
}

fn is_new(draft: &Draft, phrase: &DraftPhrase) -> bool {
    let start = phrase.words.start;
    draft.is_bare(phrase)
        || draft.is(start, "a|an|some|every|each|all|no")
        || pronoun_kind(draft, phrase).is_some()
}

/// The "body" of "everybody", or the "thing" of "nothing".
fn pronoun_kind(draft: &Draft, phrase: &DraftPhrase) -> Option<&'static str> {
    let start = phrase.words.start;
    let is_thing = draft.is(start, "everything|something|nothing");
    let is_body = draft.is(start, "everybody|everyone|somebody|someone|nobody|noone");
    (is_thing || is_body).then_some(if is_thing { "thing" } else { "body" })
}

fn introduction(draft: &Draft, phrase: &DraftPhrase) -> String {
    match pronoun_kind(draft, phrase) {
        Some(kind) => format!("some{kind} {}", mention(draft, phrase)),
        None => draft.with_determiner("a", phrase),
    }
}

fn mention(draft: &Draft, phrase: &DraftPhrase) -> String {
    let earlier = draft
        .phrases_in(0..phrase.words.start)
        .filter_map(|it| pronoun_kind(draft, it));
    let variable =
        pronoun_kind(draft, phrase).and_then(|_| draft.fresh_variables().nth(earlier.count()));
    variable.unwrap_or_else(|| draft.mention(phrase))
}

/// Puts a thing in the place of a phrase that means it, or of the possessive that does.
pub(super) fn replaced(draft: &Draft, anaphor: &DraftPhrase, thing: &str) -> Vec<Edit> {
    if draft.is(anaphor.words.start, POSSESSIVES) && draft.is_common(anaphor) {
        let owned = draft.text(anaphor.content..anaphor.words.end);
        return vec![(anaphor.words.clone(), format!("the {owned} of {thing}"))];
    }
    draft.made_singular(anaphor, thing.to_owned())
}
