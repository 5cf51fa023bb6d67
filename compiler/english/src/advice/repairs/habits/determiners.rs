//! Determiners that are missing or that ACE lacks, and words that it joins with a hyphen.

use acec_stdlib::vocabulary::{Inflection, inflect};

use super::When::{Always, Stuck};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::Draft;
use crate::advice::repairs::tagging::{DraftPhrase, MODALS};
use crate::advice::repairs::words::{SentencePart, WordShape};

const NEEDS_DETERMINER: &str = "every noun needs a determiner, such as `every`, `a` or `the`";
const ONE_WORD: &str = "ACE joins the words of one noun, verb or adjective with hyphens";

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(
            Always,
            "ACE has no `any`: it says `every` for all, and `a` for at least one",
        )
        .code("any|anybody|anyone|anything", any)
        .rule("whoever", "everybody who")
        .rule("[ whatever ] !<end>", "everything that")
        .rule("[ those|people who ] <word>", "all persons who"),
        Habit::new(Always, "ACE points back with `the` alone")
            .rule("[ the|that|this same|said|aforementioned ] <word>", "the")
            .code("this|these|those|that|such a|an?", demonstrative)
            .rule("[ the <number> ] <word> !of", "the")
            .rule("the two|three|four|five|six|seven|eight|nine|ten", "the"),
        Habit::new(Always, "a determiner stands straight before its noun")
            .code("all|none|one|some|any of <plural>", partitive)
            .rule("all the", "all")
            .rule("<number> [ of the ] <word>", "")
            .rule(
                "<question> <start> [ what ] !<aux> !<be> <word> do|does|did|can|must|may|are|is",
                "which",
            )
            .rule("each and every", "every")
            .code("both of? the?", both),
        Habit::new(
            Always,
            "ACE has no `other`: variables tell two things apart",
        )
        .advice("another <word>")
        .advice("a|an|every|no|some|each|one other|another|different <word>"),
        Habit::new(
            Always,
            "ACE has no vague amounts: give a number, or write `some`",
        )
        .advice("<start> most|few|many|much <word>"),
        Habit::new(Always, NEEDS_DETERMINER).code("<clause> <bare>", bare_subject),
        Habit::new(Always, ONE_WORD)
            .code("very|quite|almost|nearly <word>", hyphenated)
            .code("full|part time", hyphenated),
        Habit::new(Stuck, ONE_WORD).code("<word> <word2> <word3>?", declared_compound),
        Habit::new(Stuck, "adjectives before a noun are joined by `and`")
            .rule("<adjective> [ ,? ] <adjective2>", "and"),
        Habit::new(Stuck, NEEDS_DETERMINER).code("<bare>", bare_noun),
        Habit::new(Stuck, ONE_WORD)
            .code("<noun> <noun2>", hyphenated)
            .code(
                "<be> not? provably? [ <predicative> of|to|for|with|from|on|in|about ]",
                hyphenated,
            )
            .code("<verb> in|out|up|off|on|down|back|over", hyphenated),
        Habit::new(
            Stuck,
            "a word with a capital is a name, unless `n:` makes it a noun",
        )
        .code("a|an|every|each|no|all|some [ <word> ]", capitalised_noun),
        Habit::new(Stuck, "a noun has the number of its determiner").code("<common>", noun_number),
    ]
}

fn hyphenated(found: &Match) -> Rewrites {
    let draft = found.draft;
    let mut words = draft.text(found.words.clone()).replace(' ', "-");
    if draft.words[found.words.start].shape == WordShape::Name {
        words = words.to_lowercase();
    }
    only(draft.with(found.words.clone(), words))
}

/// Words that the lexicon has as one.
fn declared_compound(found: &Match) -> Rewrites {
    let (draft, start) = (found.draft, found.words.start);
    (start + 2..=found.words.end).rev().find_map(|end| {
        let word = draft.text(start..end).replace(' ', "-");
        let is_declared = !draft.dictionary.lexicon.by_form(&word).is_empty();
        is_declared.then(|| vec![draft.with(start..end, word)])
    })
}

fn any(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let is_subject = draft.starts_clause(at);
    let is_some = draft.is_tested(at) || (!is_subject && draft.is_negated(at));
    if let Some(kind) = draft.words[at]
        .text
        .strip_prefix("any")
        .filter(|it| !it.is_empty())
    {
        let pronoun = format!("{}{kind}", if is_some { "some" } else { "every" });
        return only(draft.with(at..at + 1, pronoun));
    }
    let phrase = draft
        .phrase(at)
        .filter(|it| draft.is_common(it) && !draft.is(at + 1, "other"));
    let Some(phrase) = phrase else {
        return (!draft.is(at + 1, "of"))
            .then(|| found.rewritten(if is_some { "a" } else { "every" }));
    };
    let mut edits = draft.made_singular(
        phrase,
        draft.with_determiner(if is_some { "a" } else { "every" }, phrase),
    );
    if at >= 2 && draft.is(at - 1, "are") && draft.is(at - 2, "there") {
        edits.push((at - 1..at, "is".into()));
    } else if at == 2 && draft.is(0, "are") && draft.is(1, "there") {
        edits.push((0..1, "is".into()));
    }
    only(draft.with_edits(edits))
}

fn demonstrative(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    match draft.words[at].part {
        SentencePart::Determiner => Some(found.rewritten("the")),
        SentencePart::Term if draft.is(at, "this") => Some(found.rewritten("it")),
        SentencePart::Term if draft.is(at, "these|those") => Some(found.rewritten("they")),
        _ => None,
    }
}

/// "None of the orders", "all the orders".
fn partitive(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let phrase = draft.phrase(found.get("plural").start)?;
    let determiner = match &*draft.words[at].text {
        "all" => "every",
        "none" => "no",
        "any" if !draft.is_tested(at) && !draft.is_negated(at) => "every",
        "one" if draft.is_after(at, "least|most|exactly|than") => "1",
        _ => "a",
    };
    let mut text = draft.with_determiner(determiner, phrase);
    if draft.is(phrase.words.start, "its|his|her|their") {
        text = format!(
            "{text} of {}",
            draft.mention(draft.phrase(draft.verb_before(at)?.1.subject)?)
        );
    } else if !draft.is(phrase.words.start, "the") || draft.is(phrase.words.end, "'s|'") {
        return None;
    }
    let mut edits = vec![(at..phrase.words.end, text)];
    edits.extend(draft.singular_verbs(at));
    only(draft.with_edits(edits))
}

/// An earlier phrase with the same noun.
fn is_mentioned(draft: &Draft, phrase: &DraftPhrase) -> bool {
    let mut earlier = draft.phrases_in(0..phrase.words.start);
    earlier.any(|it| draft.is_common(it) && draft.noun(it) == draft.noun(phrase))
}

fn with(draft: &Draft, phrase: &DraftPhrase, determiner: &str) -> String {
    draft.with_edits(draft.made_singular(phrase, draft.with_determiner(determiner, phrase)))
}

fn bare_subject(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let phrase = draft.phrase(at)?;
    let is_placed = at == 0 || draft.is_after(at, "if|then|unless");
    if !is_placed || draft.is(phrase.words.end, "and|or|,") {
        return None;
    }
    let is_attribute = !phrase.is_plural && draft.is(phrase.words.end, "of");
    let determiner = match () {
        _ if is_mentioned(draft, phrase) || is_attribute => "the",
        _ if draft.is_tested(at) || (at > 0 && !phrase.is_plural) => "a",
        _ => "every",
    };
    only(with(draft, phrase, determiner))
}

fn bare_noun(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let phrase = draft.phrase(at)?;
    let verb = draft.verb_before(at);
    let is_complement = at > 0
        && draft.words[..at]
            .iter()
            .rfind(|it| it.part != SentencePart::Adverb)?
            .part
            == SentencePart::Copula;
    if draft.is_after(at, "but")
        || (at >= 2 && draft.is(at - 2, "sum|maximum|minimum|average|number"))
    {
        return None;
    }
    let is_passive = draft.words[at].senses.participle_of.is_some()
        && draft.words[phrase.head].senses.describes();
    let some = || draft.with(at..at, "some");
    let subject = verb.and_then(|(_, clause)| draft.phrase(clause.subject));
    let (a, every) = (with(draft, phrase, "a"), with(draft, phrase, "every"));
    let has_modal = |modals| verb.is_some_and(|(verb, _)| draft.is(verb, modals));
    Some(match () {
        _ if is_complement && draft.is(verb?.1.subject, "there") && phrase.is_plural => {
            vec![some()]
        }
        // "Is paid double" is a passive, and says of nothing that it is a double.
        _ if is_complement && is_passive => Vec::new(),
        _ if is_complement => vec![as_complement(draft, phrase, verb?.0)?],
        _ if is_mentioned(draft, phrase) => vec![with(draft, phrase, "the")],
        _ if !phrase.is_plural && draft.starts_clause(at) && draft.is(phrase.words.end, "of") => {
            vec![with(draft, phrase, "the")]
        }
        _ if !phrase.is_plural || draft.is_tested(at) || draft.is_negated(at) => vec![a],
        _ if verb.is_none() => vec![if at == 0 { every } else { a }],
        _ if draft.starts_clause(at) => vec![every],
        _ if has_modal("can|may") => vec![every, a],
        _ if has_modal(MODALS) || has_modal("has|have") => vec![a, every],
        _ if subject.is_some_and(|it| draft.is(it.words.start, "every|each")) => vec![a, every],
        _ => vec![some(), every],
    })
}

/// "Every orders", "3 order", "all order".
fn noun_number(found: &Match) -> Rewrites {
    let draft = found.draft;
    let phrase = draft
        .phrase(found.words.start)
        .filter(|it| !draft.is_bare(it))?;
    let determiner = &draft.words[phrase.content - 1];
    let head = phrase.head..phrase.head + 1;
    let wants_singular = determiner.is("a|an|every|each|one|1");
    let wants_plural = !wants_singular
        && (determiner.is("all|two|three|four|five") || determiner.shape == WordShape::Number);
    match phrase.is_plural {
        true if wants_singular => only(draft.with(head, draft.noun(phrase))),
        false if wants_plural => {
            only(draft.with(head, inflect(draft.noun(phrase), Inflection::Plural)))
        }
        _ => None,
    }
}

/// "Both managers", but not "both a manager and a clerk".
fn both(found: &Match) -> Rewrites {
    let draft = found.draft;
    let mut phrases = draft.phrases_in(found.words.start..found.words.end);
    let phrase =
        phrases.find(|it| it.is_plural && draft.is_common(it) && !draft.is(it.words.end, "and"))?;
    let text = format!(
        "each of the {}",
        draft.text(phrase.content..phrase.words.end)
    );
    let mut edits = vec![(found.words.start..phrase.words.end, text)];
    edits.extend(draft.singular_verbs(found.words.start));
    only(draft.with_edits(edits))
}

/// "Are managers" is said of each one, so the subject becomes singular too.
fn as_complement(draft: &Draft, phrase: &DraftPhrase, verb: usize) -> Option<String> {
    let clause = draft.words[verb].clause?;
    let subject = draft.phrase(clause.subject)?;
    let mut edits = vec![(phrase.words.clone(), draft.with_determiner("a", phrase))];
    if clause.is_plural && draft.is(clause.subject, "all|no|which|some") {
        let determiner = match &*draft.words[clause.subject].text {
            "all" => "every",
            "some" => "a",
            same => same,
        };
        edits.extend(draft.made_singular(subject, draft.with_determiner(determiner, subject)));
    } else if clause.is_plural && clause.relative.is_none() && !draft.is(clause.subject, "they") {
        edits.push((clause.subject..clause.subject, "each of".into()));
        edits.extend(draft.singular_verbs(clause.subject));
    }
    Some(draft.with_edits(edits))
}

/// "Every Employee", "an NDA".
fn capitalised_noun(found: &Match) -> Rewrites {
    let (draft, word) = (found.draft, &found.draft.words[found.words.start]);
    if word.shape != WordShape::Name || word.text.contains(':') {
        return None;
    }
    let lower = word.text.to_lowercase();
    let is_word = word.text.contains(char::is_lowercase) && draft.dictionary.lists(&lower);
    let noun = if is_word {
        lower
    } else {
        format!("n:{}", word.text)
    };
    let uses = (0..draft.len()).filter(|&at| draft.words[at].text == word.text);
    only(draft.with_edits(uses.map(|at| (at..at + 1, noun.clone())).collect()))
}
