//! Phrases in places where ACE has none, and words that English leaves out.

use super::When::{Always, Stuck};
use super::{Habit, Match, Rewrites, only};
use crate::advice::repairs::draft::join;
use crate::advice::repairs::words::SentencePart;

pub(super) fn habits() -> Vec<Habit> {
    vec![
        Habit::new(Always, "a phrase with a preposition follows its verb")
            .rule("<start> for every|each|all <words> [ , ] <clause>", "")
            .code("<start> !for <preposition> <np> ,? <words> <end>", fronted)
            .code(
                "<start> for !every|each|all|no|everybody|everything <np> ,? <words> <end>",
                fronted,
            ),
        Habit::new(Always, "only a relative clause describes a noun").code(
            "<clause> <common> [ <preposition> ] <word>",
            narrowed_subject,
        ),
        Habit::new(Always, "ACE has no `whom`").rule("whom", "who"),
        Habit::new(Always, "a relative clause has no commas")
            .rule("[ , <relative> <words> , ] <finite>", "{relative} {words}")
            .rule("[ , ] who|which|whose", ""),
        Habit::new(Stuck, "what describes a noun comes in a relative clause")
            .code("there <be> <np> [ ] <preposition>", described)
            .code("<np> [ ] <predicative>", described)
            .code("<np> [ ] not <predicative>", described)
            .code("<np> [ <gerund> ]", acting)
            .code("<common> [ ] <clause>", |found| {
                Some(found.rewritten(pronoun(found, "common")?))
            })
            .rule("<verb> [ ] <clause>", "that"),
        Habit::new(
            Stuck,
            "a name does not follow a noun: say what it is with `is`",
        )
        .rule(
            "<start> [ a|an|the? <common> ,? <name> ,? ] <finite>",
            "{name} is {common:a} and",
        )
        .rule(
            "<start> [ <name> ,|( a|an|the? <np> ,|) ] <finite>",
            "{name} is {np} and",
        )
        .code("<common> <name>", apposition),
        Habit::new(Stuck, "an infinitive has no subject of its own: use `that`")
            .rule(
                "<verb> [ <np> to <infinitive> ]",
                "that {np} {infinitive:singular}",
            )
            .rule(
                "<verb> [ <np> not to <infinitive> ]",
                "that {np} does not {infinitive}",
            ),
        Habit::new(Stuck, "genitives do not chain: use `of`").code("<np>", chained_genitive),
        Habit::new(
            Stuck,
            "a question has one verb phrase, unless it starts with `is it true that`",
        )
        .code(
            "<question> <start> <word> <np> <words> and|or",
            coordinated_question,
        ),
        Habit::new(Stuck, "a question starts with its verb or a question word").code(
            "<question> <start> <clause> <words> <end>",
            statement_as_question,
        ),
    ]
}

fn fronted(found: &Match) -> Rewrites {
    let (draft, rest) = (found.draft, found.get("words"));
    let is_statement =
        draft.mark == '.' && !draft.is(1, "default") && draft.phrase(rest.start).is_some();
    is_statement.then(|| {
        vec![join(&[
            draft.text(rest),
            draft.text(0..found.get("np").end),
        ])]
    })
}

/// "Every user in Finance must …"
fn narrowed_subject(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let subject = draft
        .phrase(found.get("common").start)
        .filter(|_| !draft.is(at, "of"))?;
    let [be, have, does] =
        ["be", "have", "do"].map(|verb| draft.conjugated(verb, subject.is_plural));
    let clause = match &*draft.words[at].text {
        "with" => have,
        "without" => format!("{does} not provably have"),
        preposition => format!("{be} {preposition}"),
    };
    only(draft.with(
        at..at + 1,
        format!("{} {clause}", pronoun(found, "common")?),
    ))
}

fn apposition(found: &Match) -> Rewrites {
    let (draft, start) = (found.draft, found.words.start);
    let phrase = draft.phrase(start)?;
    (draft.is_bare(phrase) || draft.is(start, "a|an|the"))
        .then(|| found.rewritten("{name} that is {common:a}"))
}

/// The relative pronoun for the last noun of a match.
fn pronoun(found: &Match, name: &str) -> Option<&'static str> {
    let phrase = found.draft.phrases_in(found.get(name)).next_back()?;
    Some(if found.draft.is_person(phrase) {
        "who"
    } else {
        "that"
    })
}

fn is_plural(found: &Match) -> bool {
    let mut phrases = found.draft.phrases_in(found.get("np"));
    phrases.next_back().is_some_and(|phrase| phrase.is_plural)
}

/// "An order signed by a clerk", "there is a dog in a park".
fn described(found: &Match) -> Rewrites {
    let copula = found.draft.conjugated("be", is_plural(found));
    Some(found.rewritten(&format!("{} {copula}", pronoun(found, "np")?)))
}

/// "A user owning a file".
fn acting(found: &Match) -> Rewrites {
    let verb = found.draft.agreeing(found.words.start, is_plural(found));
    only(found.draft.with(
        found.words.clone(),
        format!("{} {verb}", pronoun(found, "np")?),
    ))
}

fn chained_genitive(found: &Match) -> Rewrites {
    let draft = found.draft;
    let marks: Vec<_> = found
        .words
        .clone()
        .filter(|&at| draft.is(at, "'s|'"))
        .collect();
    let is_possessed = draft.is(found.words.start, "his|her|its|their") && marks.len() == 1;
    let last = *marks.last().filter(|_| marks.len() > 1 || is_possessed)?;
    let (owner, owned) = (
        draft.text(found.words.start..last),
        draft.text(last + 1..found.words.end),
    );
    only(draft.with(found.words.clone(), format!("the {owned} of {owner}")))
}

/// "Does John wait or sleep?"
fn coordinated_question(found: &Match) -> Rewrites {
    let (draft, subject) = (found.draft, found.get("np"));
    let rest = subject.end..draft.len();
    let is_plural = draft.phrase(subject.start)?.is_plural;
    let predicate = if draft.is(0, "do|does") {
        let verbs = rest.clone().filter(|&at| {
            draft.words[at].senses.is_infinitive
                && (at == rest.start || draft.is_after(at, "and|or"))
        });
        draft.edited(
            rest.clone(),
            verbs
                .map(|at| (at..at + 1, draft.agreeing(at, is_plural)))
                .collect(),
        )
    } else if draft.has_part(0, &[SentencePart::Auxiliary, SentencePart::Copula])
        && !draft.is(1, "it|there")
    {
        join(&[draft.text(0..1), draft.text(rest)])
    } else {
        return None;
    };
    only(format!(
        "is it true that {} {predicate}",
        draft.text(subject)
    ))
}

fn statement_as_question(found: &Match) -> Rewrites {
    let asks = found
        .draft
        .find(found.words.clone(), "who|what|which|whose|how|where|when")
        .is_some();
    (!asks).then(|| found.rewritten("is it true that {words}"))
}
