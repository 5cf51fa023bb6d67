//! The many ways in which English states a condition.

use super::When::Always;
use super::hoisting::{Sense, conditional};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::join;
use crate::advice::repairs::words::SentencePart;

/// The words for "if" and "unless".
pub(super) fn wordings() -> Vec<Habit> {
    vec![
        Habit::new(Always, "`if and only if` is two rules: state each")
            .advice("if|when and only if|when")
            .advice("exactly when|if")
            .advice("iff"),
        Habit::new(Always, "a condition starts with `if`")
            .rule("if and when", "if")
            .rule("[ except if|when|where ] !<question>", "unless")
            .rule("[ whenever|wherever ] !<question>", "if")
            .rule(
                "provided|providing|assuming|given|supposing|suppose that",
                "if",
            )
            .rule("as|so long|soon as", "if")
            .rule("in the? event|case|cases that|where|when", "if")
            .rule("in case !of", "if")
            .rule("on the? condition that", "if")
            .rule(
                "each|every|any time that? <np> <word> !<end>",
                "if {np} {word}",
            )
            .rule(
                "<start> [ provided|assuming|suppose|once|while ] !<question>",
                "if",
            )
            .code("provided|assuming|once", before_clause)
            .rule("[ when|where ] !<question> !<end> !and|or", "if")
            .rule(
                "<start> should <np> <infinitive> !<question>",
                "if {np} {infinitive:singular}",
            ),
        Habit::new(
            Always,
            "ACE has no `even if`: a rule holds unless it has an exception",
        )
        .rule("<word> [ ,? even if|though <words> ] <end>", ""),
        Habit::new(
            Always,
            "ACE has no clauses of time: compare dates, or make it a condition",
        )
        .advice("before|after|until|since it|he|she|they <be>"),
        Habit::new(
            Always,
            "ACE gives no reasons: state both facts, or the rule",
        )
        .code("<start> <words> ,? because <words2> <end>", because),
    ]
}

/// The order of a rule's parts.
pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Always, "a condition is a whole sentence")
            .code("<start> if <words> , <words2> <end>", |found| {
                is_elliptic(found, 1).then(|| found.rewritten("{words2} if {words}"))
            })
            .code("<word> if|unless [ ] <word2>", |found| {
                let subject = found
                    .draft
                    .phrase(0)
                    .filter(|_| is_elliptic(found, found.words.start))?;
                Some(found.rewritten(&format!("{} is", found.draft.mention(subject))))
            }),
        Habit::new(Always, "a rule gives no order: say who must do it").code(
            "<start> if <words> then|, <word> the|a|an|it|him|her|them",
            |found| {
                let word = &found.draft.words[found.get("word").start];
                (word.is_content()
                    && word.senses.is_infinitive
                    && !word.senses.is_adverb
                    && found
                        .draft
                        .find(found.words.end..found.draft.len(), "then")
                        .is_none())
                .then(Vec::new)
            },
        ),
        Habit::new(Always, "`if` needs its `then`").code("<start> if <word>", missing_then),
        Habit::new(Always, "`unless` comes after the rule").code(
            "<start> unless <words> , <clause> <words2> <end>",
            leading_unless,
        ),
        Habit::new(
            Always,
            "`only` says what fails without it, so it is a rule with `not provable`",
        )
        .rule("<modal> [ only <words> ,? ] if", "{words} only")
        .rule("<be> [ only <words> ,? ] if", "{words} only")
        .rule("[ only <verb> <words> ,? ] if", "{verb} {words} only")
        .rule(
            "<start> only if <words> ,? then <words2> <end>",
            "{words2} only if {words}",
        )
        .code("<start> <words> ,? only if <words2> <end>", only_if)
        .code("<start> only <np> <word>", only_subject)
        .code(
            "<start> <np> <modal> only? be <participle> only? by only? <np2> <end>",
            only_agent,
        )
        .rule("<modal> [ only <verb> <np> ]", "{verb} only {np}")
        .rule("[ only <verb> <np> ]", "{verb} only {np}")
        .code("<verb> only <np>", only_object),
        Habit::new(Always, "the condition comes first, as `if … then …`")
            .rule(
                "<start> if <words> then <words2> ,? !and|or|then|that if <words3> <end>",
                "if {words} and {words3} then {words2}",
            )
            .code("<start> !if <words> ,? if <words2> <end>", trailing_if),
    ]
}

/// Words that are no conjunction unless a clause follows: "signs once", "is provided".
fn before_clause(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let end = draft.phrase_end(at + 1)?;
    let has_verb = draft.test(end, |it| {
        it.senses.third_person_of.is_some() || it.is("is|are|was|were|can|does|do|have")
    });
    (has_verb && at > 0 && draft.verb_before(at - 1).is_some()).then(|| found.rewritten("if"))
}

/// Whether a condition has no subject and verb: "if approved", "unless signed by a manager".
fn is_elliptic(found: &Match, at: usize) -> bool {
    let draft = found.draft;
    let ends = at + 1 == draft.len()
        || draft.test(at + 1, |next| next.senses.is_preposition || next.is(","));
    ends && draft.test(at, |word| {
        word.is_content() && word.senses.describes() && word.senses.plural_of.is_none()
    })
}

fn because(found: &Match) -> Rewrites {
    let rule = conditional(
        found.draft,
        found.get("words"),
        found.get("words2"),
        Sense::IF,
    );
    Some(
        found
            .rewritten("{words} and {words2}")
            .into_iter()
            .chain(rule)
            .collect(),
    )
}

fn missing_then(found: &Match) -> Rewrites {
    let draft = found.draft;
    if draft.find(0..draft.len(), "then").is_some() {
        return None;
    }
    let stop = draft
        .find(1..draft.len(), "if|unless|otherwise|else")
        .unwrap_or(draft.len());
    let is_free = |&at: &usize| {
        draft.starts_clause(at)
            && !draft.is_after(at, "and|or|that|if")
            && !draft.has_part(at - 1, &[SentencePart::Relative])
    };
    let after_comma = (2..stop).rfind(|&at| {
        draft.is_after(at, ",") && !draft.is(at, "and|or") && draft.phrase(at).is_some()
    });
    let has_comma = (2..stop).any(|at| draft.is_after(at, ",") && !draft.is(at, "and|or"));
    let start = after_comma.or_else(|| (2..stop).rfind(is_free).filter(|_| !has_comma))?;
    only(draft.with(start - usize::from(after_comma.is_some())..start, "then"))
}

/// "Unless an order is urgent, it waits" introduces its things in the exception.
fn leading_unless(found: &Match) -> Rewrites {
    let draft = found.draft;
    let (exception, rule) = (found.get("words"), found.get("words2"));
    let subject = draft.phrase(rule.start)?;
    let is_named = |it: &&_| {
        draft.noun(it) == draft.noun(subject) || draft.is(rule.start, "it|he|she|he/she|they")
    };
    let things = draft.phrases_in(exception.clone());
    let Some(thing) = things
        .filter(|it| draft.is(it.words.start, "a|an"))
        .find(is_named)
    else {
        return Some(found.rewritten("{words2} unless {words}"));
    };
    let rule = draft.edited(
        rule,
        draft.made_singular(subject, draft.with_determiner("every", thing)),
    );
    let exception = draft.edited(exception, vec![(thing.words.clone(), draft.mention(thing))]);
    only(format!("{rule} unless {exception}"))
}

fn trailing_if(found: &Match) -> Rewrites {
    let (draft, claim, condition) = (found.draft, found.get("words"), found.get("words2"));
    let is_nested = draft.is_after(condition.start - 1, "and|or|that|then")
        || draft.find(condition.clone(), "then").is_some();
    if is_nested || draft.mark != '.' {
        return None;
    }
    // "S if C unless E" keeps its exception last.
    let end = draft
        .find(condition.clone(), "unless")
        .unwrap_or(condition.end);
    let own = condition.start..end - usize::from(draft.is_after(end, ","));
    let rule = |prefers_last| {
        let mut sense = Sense::IF;
        sense.prefers_last = prefers_last;
        let rule = conditional(draft, claim.clone(), own.clone(), sense)?;
        Some(join(&[rule, draft.text(end..condition.end)]))
    };
    let mut rules = vec![rule(false)?, rule(true)?];
    rules.dedup();
    Some(rules)
}

fn only_if(found: &Match) -> Rewrites {
    let rule = |sense| conditional(found.draft, found.get("words"), found.get("words2"), sense);
    only(rule(Sense::ONLY_IF)?)
}

/// Words for all the things that a matched phrase leaves out.
fn all_others(found: &Match, name: &str) -> Option<String> {
    let phrase = found.draft.phrase(found.get(name).start)?;
    let is_common = found.draft.is_common(phrase);
    let others = if found.draft.is_person(phrase) || !is_common {
        "everybody who"
    } else {
        "everything that"
    };
    let provably = if is_common { "provably" } else { "" };
    let determiner = if found.draft.is(phrase.words.start, "the") {
        "the"
    } else {
        "a"
    };
    Some(found.filled(&format!(
        "{others} is not {provably} {{{name}:{determiner}}}"
    )))
}

fn only_subject(found: &Match) -> Rewrites {
    let (draft, subject) = (found.draft, found.get("np"));
    let verb = draft.main_verb(subject.start)?;
    let singular = draft.singular_verbs(subject.start);
    let mut edits = vec![
        (0..subject.end, all_others(found, "np")?),
        draft.negation(verb, false),
    ];
    edits.extend(singular.filter(|(words, _)| words.start != verb));
    only(draft.with_edits(edits))
}

fn only_agent(found: &Match) -> Rewrites {
    found.draft.find(found.words.clone(), "only")?;
    let modal = if found.draft.is(found.get("modal").start, "can") {
        "can"
    } else {
        "may"
    };
    let deed = found.filled("{participle:infinitive} {np:a}");
    only(format!("{} {modal} not {deed}", all_others(found, "np2")?))
}

/// "Reads only public files". Under a modal it forbids the rest.
fn only_object(found: &Match) -> Rewrites {
    let (draft, object) = (found.draft, found.get("np"));
    let (verb, _) = draft.verb_before(found.words.start)?;
    let phrase = draft.phrase(object.start)?;
    if !draft.is(verb, "can|may") {
        return Some(found.rewritten("{verb} nothing but {np}"));
    }
    let is_described = draft.has_part(phrase.content, &[SentencePart::Adjective])
        && phrase.head == phrase.content + 1;
    let others = match is_described {
        true => {
            let noun = draft.noun(phrase);
            format!(
                "every {noun} that is not provably {}",
                draft.words[phrase.content].text
            )
        }
        false => all_others(found, "np")?,
    };
    let subject = draft
        .phrase(draft.words[verb].clause?.subject)
        .filter(|it| it.words.start == 0)?;
    let (doer, deed) = (
        draft.text(0..verb),
        draft.text(verb + 1..found.get("verb").end),
    );
    let thing = if is_described {
        format!("the {}", draft.noun(phrase))
    } else {
        draft.fresh_variables().next()?
    };
    let others = if is_described {
        others
    } else {
        others.replacen(' ', &format!(" {thing} "), 1)
    };
    let doer = if draft.is(0, "a|an") {
        draft.edited(
            0..verb,
            vec![(
                subject.words.clone(),
                draft.with_determiner("every", subject),
            )],
        )
    } else {
        doer
    };
    let rest = draft.text(object.end..draft.len());
    only(join(&[
        "for",
        &others,
        &doer,
        &draft.words[verb].text,
        "not",
        &deed,
        &thing,
        &rest,
    ]))
}
