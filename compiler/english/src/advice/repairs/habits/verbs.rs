//! Tenses, modals, negations and agreement.

use acec_stdlib::vocabulary::{Inflection, inflect};

use super::When::{Always, Stuck};
use super::{Habit, Match, Rewrites};
use crate::advice::repairs::words::SentencePart;

pub(super) fn habits() -> Vec<Habit> {
    let mut habits = vec![
        fillers(),
        negations(),
        modals(),
        future(),
        tenses(),
        linking_verbs(),
    ];
    habits.extend(slips());
    habits
}

fn fillers() -> Habit {
    Habit::new(Always, "ACE has no words of emphasis or connection")
        .rule("not only", "")
        .rule("[ ,? but also ]", "and")
        .rule("as well as", "and")
        .rule("as well !as", "")
        .rule(
            "<start> however|therefore|thus|hence|furthermore|moreover|also|additionally ,?",
            "",
        )
        .rule("<start> in addition ,?", "")
        .rule("<start> by default [ , ]", "")
        .rule(
            "<start> [ normally|generally|usually|ordinarily ,? ]",
            "by default",
        )
        .rule(
            "<start> [ <words> ,? by default ] <end>",
            "by default {words}",
        )
        .rule(", however|therefore ,", "")
        .rule(
            "also|already|hereby|therefore|thus|yet|ever|too|just|even|merely !if|when|though",
            "",
        )
        .rule("[ still|always|currently|now ] <word>", "")
        .rule("at all times", "")
}

fn negations() -> Habit {
    Habit::new(Always, "ACE negates with `not`")
        .rule("no longer", "never")
        .rule("no-one", "nobody")
        .rule("<aux> [ never ]", "not")
        .rule("<be> [ never ]", "not")
        .rule("never <be>", "{be} not")
        .rule("never <verb>", "{:do} not {verb:infinitive}")
        .rule("[ fails|fail|failed to ] <infinitive>", "{:do} not")
        .rule("<be> not [ known|proven|shown to be ]", "provably")
        .rule(
            "[ <be> not known|proven|shown to ] <infinitive>",
            "{:do} not provably",
        )
}

fn modals() -> Habit {
    Habit::new(Always, "ACE's modals are `must`, `may`, `can` and `should`")
        .code("shall|must", |found| {
            let clause = found.draft.words[found.words.start].clause?;
            let is_negative = found.draft.is(clause.subject, "no|nobody|noone|nothing");
            (clause.relative.is_none() && is_negative).then(|| found.rewritten("may"))
        })
        .rule("shall", "must")
        .rule("<start> it is forbidden|prohibited to", "nobody may")
        .rule("<start> it is not allowed|permitted to", "nobody may")
        .rule("<start> it is required|mandatory|necessary to", "everybody must")
        .rule("<start> it is allowed|permitted to", "everybody may")
        .rule("could|might", "can")
        .rule("ought not to", "should not")
        .rule("ought to", "should")
        .rule("[ need|needs not ] <word>", "{:do} not have to")
        .rule("has|have got to", "must")
        .rule("had to", "must")
        .rule("<modal> be allowed|permitted|authorized|authorised|entitled to <infinitive>", "may {infinitive}")
        .rule("<modal> not be allowed|permitted|authorized|authorised|entitled to <infinitive>", "may not {infinitive}")
        .rule("will|would be able to", "can")
        .rule("will|would not be able to", "can not")
        .rule("will|would|must be required|obliged to", "must")
        .rule("will|would have to", "must")
        .rule("[ is|are|was|were allowed|permitted|authorized|authorised|entitled|free to ] <infinitive>", "may")
        .rule("[ is|are|was|were not allowed|permitted|authorized|authorised|entitled to ] <infinitive>", "may not")
        .rule("[ is|are|was|were only allowed|permitted to ] <infinitive>", "may only")
        .rule("[ has|have the? right|permission to ] <infinitive>", "may")
        .rule("[ is|are forbidden|prohibited to ] <infinitive>", "may not")
        .rule("is|are forbidden|prohibited|barred|banned from <gerund>", "may not {gerund:infinitive}")
        .rule("[ is|are|was|were required|obliged|obligated|bound to ] <infinitive>", "must")
        .rule("[ is|are|was|were not required|obliged|obligated to ] <infinitive>", "{:do} not have to")
        .rule("[ is|are expected|supposed|advised|encouraged to ] <infinitive>", "should")
        .rule("[ is|are not supposed to ] <infinitive>", "should not")
        .rule("[ is|are|was|were able to ] <infinitive>", "can")
        .rule("[ is|are|was|were not able to ] <infinitive>", "can not")
        .rule("[ is|are|was|were unable to ] <infinitive>", "can not")
        .rule("[ is|are to ] <infinitive>", "must")
        .rule("<modal> not? [ to ] <infinitive>", "")
        .rule("it is [ required|mandatory|obligatory|compulsory ] that", "necessary")
        .rule("it is not? [ allowed|permitted ] that", "admissible")
        .rule("it is [ forbidden|prohibited ] that", "not admissible")
        .rule("it is [ impossible ] that", "not possible")
        .rule("it is not? [ the case ] that", "true")
        .rule("it is not [ known|proven|proved|shown|established ] that", "provable")
        .rule("it is [ unknown|unprovable ] that|whether", "not provable")
        .rule("it can not be proven|proved|shown that", "it is not provable that")
        .rule("there is no evidence|proof that", "it is not provable that")
        .code("it is not? required|mandatory|necessary|allowed|permitted|forbidden|possible for <np> to", duty_of)
}

/// "It is forbidden for a guest to …"
fn duty_of(found: &Match) -> Rewrites {
    let (draft, start) = (found.draft, found.words.start);
    let adjective = found.get("np").start - 2;
    let modal = match (draft.is(start + 2, "not"), &*draft.words[adjective].text) {
        (false, "allowed" | "permitted") | (true, "forbidden") => "may",
        (true, "allowed" | "permitted") | (false, "forbidden") => "may not",
        (false, "possible") => "can",
        (true, "possible") => "can not",
        (false, _) => "must",
        (true, _) => "does not have to",
    };
    Some(found.rewritten(&format!("{{np:every}} {modal}")))
}

fn future() -> Habit {
    Habit::new(
        Always,
        "ACE has no future: a rule is in the present, and a duty has `must`",
    )
    .rule("<question> <start> will|would <np> be", "is {np}")
    .rule("<question> <start> will|would", "does")
    .code("will|would not <infinitive>", |found| {
        let fact = if found.draft.is(found.words.end - 1, "be") {
            "{:be} not"
        } else {
            "{:do} not {infinitive}"
        };
        as_fact_or_duty(found, fact, "must not {infinitive}")
    })
    .code("will|would <adverb>? <infinitive>", |found| {
        as_fact_or_duty(
            found,
            "{adverb} {infinitive:present}",
            "must {adverb} {infinitive}",
        )
    })
}

fn as_fact_or_duty(found: &Match, fact: &str, duty: &str) -> Rewrites {
    let mut rewrites = found.rewritten(fact);
    if !found.draft.is_tested(found.words.start) {
        rewrites.extend(found.rewritten(duty));
    }
    Some(rewrites)
}

fn tenses() -> Habit {
    Habit::new(Always, "ACE has only the simple present")
        .rule("has|have not got", "{:do} not have")
        .rule("has|have got", "{:have}")
        .rule("was", "is")
        .rule("were", "are")
        .rule("<question> <start> did", "does")
        .rule("did", "{:do}")
        .rule("<modal> not? [ have been ]", "be")
        .rule(
            "<modal> not? [ have <participle> ]",
            "{participle:infinitive}",
        )
        .rule("<question> <start> has|have|had <np> been", "is {np}")
        .rule(
            "<question> <start> has|have|had <np> <participle>",
            "does {np} {participle:infinitive}",
        )
        .rule(
            "<question> <start> is|are <np> <gerund>",
            "does {np} {gerund:infinitive}",
        )
        .rule("has|have|had <adverb>? been", "{:be} {adverb}")
        .rule(
            "has|have|had not <participle>",
            "{:do} not {participle:infinitive}",
        )
        .code("has|have|had <adverb>? <participle>", perfect)
        .rule("<be> not? [ being ]", "")
        .rule("<modal> not? [ be <gerund> ]", "{gerund:infinitive}")
        .rule("is|are not <gerund>", "{:do} not {gerund:infinitive}")
        .rule("is|are <adverb>? <gerund>", "{adverb} {gerund:present}")
        .rule("had", "{:have}")
        .code("<past>", past)
}

fn perfect(found: &Match) -> Rewrites {
    let is_perfect = found
        .draft
        .has_part(found.words.start, &[SentencePart::Auxiliary]);
    is_perfect.then(|| {
        as_state_or_deed(
            found,
            "{:be} {participle} {adverb}",
            "{adverb} {participle:present}",
        )
    })
}

fn past(found: &Match) -> Rewrites {
    let is_passive = found.draft.mark == '?' && found.draft.is(0, "is|are");
    (!is_passive).then(|| as_state_or_deed(found, "{:be} {past}", "{past:present}"))
}

/// Offers a perfect as a state and as a deed. The state is likelier where the subject is a thing
/// and nothing follows the verb, as in "has expired".
fn as_state_or_deed(found: &Match, state: &str, deed: &str) -> Vec<String> {
    let (draft, end) = (found.draft, found.words.end);
    let subject = draft.words[found.words.start]
        .clause
        .and_then(|it| draft.phrase(it.subject));
    let is_state = subject.is_some_and(|it| draft.is_common(it) && !draft.is_person(it))
        && draft.phrase(end).is_none()
        && !draft.has_part(
            end,
            &[
                SentencePart::Preposition,
                SentencePart::Adverb,
                SentencePart::Predicative,
            ],
        )
        && draft.words[end - 1].senses.participle_of.is_some();
    let meanings = is_state.then_some(state).into_iter().chain([deed]);
    meanings.flat_map(|it| found.rewritten(it)).collect()
}

fn linking_verbs() -> Habit {
    Habit::new(Always, "only `is` and `are` link a subject to what it is")
        .rule(
            "<be> not? [ considered|deemed|presumed|assumed|said to be ]",
            "",
        )
        .rule(
            "<be> not? [ regarded|treated|classified|classed|counted|marked as ]",
            "",
        )
        .rule(
            "<be> not? [ considered|deemed|presumed as? ] !by !<end> !and|or|then|if",
            "",
        )
        .rule("counts|count|qualifies|qualify as", "{:be}")
        .rule(
            "<modal> not? [ become|remain|stay|get ] <predicative>",
            "be",
        )
        .rule(
            "[ becomes|become|remains|remain|stays|stay|gets|get|seems|seem ] <predicative>",
            "{:be}",
        )
        .rule("there [ exists ]", "is")
        .rule("there [ exist ]", "are")
}

fn slips() -> Vec<Habit> {
    vec![
        Habit::new(Stuck, "a verb agrees with its subject")
            .code("<finite>", agreement)
            .rule("there [ is ] <plural>", "are")
            .rule("there [ are ] !<plural>", "is")
            .rule("<question> [ do ] !<plural>", "does")
            .rule("<question> [ does ] <plural>", "do")
            .rule("<question> [ are ] !<plural>", "is")
            .rule("<question> [ is ] <plural>", "are"),
        Habit::new(Stuck, "an adjective or a participle goes with `is`")
            .code("<be> not? [ <word> ]", participle)
            .code("<start> <np> [ ] <word> <end>", |found| {
                let is_adjective = found.draft.words[found.words.start].senses.is_adjective;
                is_adjective.then(|| found.rewritten("is"))
            }),
        Habit::new(Stuck, "an infinitive follows `does`, `must` and the like")
            .rule(
                "<aux> not? provably? [ !<infinitive> <verb> ]",
                "{verb:infinitive}",
            )
            .rule("<modal> not? [ is|are ]", "be")
            .rule(
                "<question> <aux> <np> [ !<infinitive> <verb> ]",
                "{verb:infinitive}",
            ),
        Habit::new(
            Stuck,
            "a passive names its agent with `by`, straight after the verb",
        )
        .rule(
            "<be> not? <participle> [ !by <preposition> <np> by <np2> ]",
            "by {np2} {preposition} {np}",
        )
        .rule(
            "<be> not? <participle> [ <adverb> by <np> ]",
            "by {np} {adverb}",
        )
        .rule(
            "<be> not? provably? [ <participle> ] !by",
            "{participle} by somebody | {participle} by something",
        ),
        Habit::new(
            Stuck,
            "an adverb stands before `is` or a verb, or after what follows them",
        )
        .rule(
            "<be> [ !not <adverb> <predicative> ] !by",
            "{predicative} {adverb}",
        )
        .rule("[ is|are !not <adverb> ] <word>", "{adverb} {:be}")
        .rule("<modal> not? [ be !not <adverb> ]", "{adverb} be")
        .rule("[ !not <adverb> <aux> ]", "{aux} {adverb}")
        .rule("<verb> [ !not <adverb> <np> ]", "{np} {adverb}"),
    ]
}

fn agreement(found: &Match) -> Rewrites {
    let (draft, verb) = (found.draft, found.words.start);
    let clause = draft.words[verb].clause?;
    let form = draft.agreeing(verb, clause.is_plural);
    let is_slip = form != draft.words[verb].text && !draft.is(clause.subject, "there");
    (is_slip && !(draft.mark == '?' && draft.has_part(0, &[SentencePart::Auxiliary])))
        .then(|| vec![draft.with(found.words.clone(), form)])
}

/// "Is approve".
fn participle(found: &Match) -> Rewrites {
    let (draft, at) = (found.draft, found.words.start);
    let senses = &draft.words[at].senses;
    let is_only_verb = senses.is_present() && !senses.is_noun() && !senses.describes();
    let participle = inflect(draft.infinitive(at), Inflection::Participle);
    is_only_verb.then(|| vec![draft.with(at..at + 1, participle)])
}
