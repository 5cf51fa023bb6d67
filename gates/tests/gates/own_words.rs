//! What acec says about the rules of `corpus/cases/plain.jsonl`, read as policies.

use acec_drs::{Drs, Source, equivalent, read_drs};
use acec_reasoner::{Document, KnowledgeBase, Options, Reader};

use crate::cases::{self, Case, HEADING};
use crate::tally::{Tally, require};

/// Words that leave a thing or a case unsaid.
const IMPLICIT: [&str; 7] = ["its", "they", "their", "he", "she", "unless", "otherwise"];

/// The cases whose explicit form has the same conditions in another arrangement.
const REARRANGED: [&str; 10] = [
    // "Not A or B" is said as "not A and not B".
    "plain/gym-membership-16",
    "plain/insurance-11",
    "plain/insurance-18",
    "plain/refund-12",
    "plain/rental-tenancies-18",
    // "Otherwise" is said as two rules.
    "plain/retention-20",
    // "Something that is a nurse" is said as "a nurse".
    "plain/gym-membership-06",
    "plain/procurement-14",
    "plain/roster-03",
    "plain/shipping-rates-18",
];

/// Notation that a policy's owner never wrote.
const FOREIGN: [&str; 12] = [
    "drs(", "`", "n:", "v:", "p:", "a:", "provabl", "hh:mm", " = ", ">=", "=<", "\\=",
];

fn policy(case: &Case) -> Document {
    let text = format!("{HEADING}{}\n{}", case.text, case.facts);
    Document::ace("policy.ace", &text)
}

fn knowing(policy: Document) -> Option<KnowledgeBase> {
    let mut knowledge = KnowledgeBase::new(Options::new().threads(1).today("2031-03-10").unwrap());
    knowledge.add(policy).ok().map(|_| knowledge)
}

#[test]
fn no_answer_or_reason_has_foreign_notation() {
    let (cases, mut answered) = (cases::set("plain"), 0);
    for case in &cases {
        let Some(knowledge) = knowing(policy(case)) else {
            continue;
        };
        answered += 1;
        for answer in case
            .questions
            .iter()
            .filter_map(|it| knowledge.why(&it.ask).ok())
        {
            let (mut said, mut pending) =
                (vec![answer.to_string()], Vec::from_iter(answer.reasons()));
            while let Some(reason) = pending.pop() {
                said.extend(
                    [reason.statement(), reason.remark().unwrap_or_default()].map(String::from),
                );
                pending.extend(reason.because());
            }
            // A remark such as "fails: …" has a space after its colon, and a prefix has none.
            let found = said.iter().find(|it| {
                FOREIGN
                    .iter()
                    .any(|sign| it.replace(": ", "").contains(sign))
            });
            assert_eq!(found, None, "{}", case.name);
        }
    }
    assert!(
        answered * 10 >= cases.len() * 9,
        "only {answered} policies were read"
    );
}

fn drs(policy: &Document) -> Result<Drs, String> {
    let reading = Reader::default()
        .read(policy)
        .map_err(|it| it.to_string())?;
    Ok(read_drs(&Source::new("printed", reading.drs())).unwrap())
}

fn has_explicit_form(case: &Case, knowledge: &KnowledgeBase) -> Result<(), String> {
    let reading = Reader::default().read(&policy(case)).unwrap();
    let said = reading.paraphrase().map_err(|it| it.to_string())?;
    let mut words = said.split(|it: char| !it.is_alphabetic());
    let is_explicit = said.starts_with(HEADING)
        && !said.contains("# as written")
        && !words.any(|it| IMPLICIT.contains(&it));
    require(is_explicit, || format!("it is no explicit policy: {said}"))?;

    let again = Document::ace("again.ace", &said);
    let (before, after) = (drs(&policy(case))?, drs(&again)?);
    require(
        equivalent(&before, &after) || REARRANGED.contains(&&*case.name),
        || format!("{}\n{said}\n    {before}\n    {after}", case.text),
    )?;
    let again = knowing(again).ok_or_else(|| format!("it is not accepted: {said}"))?;
    case.questions.iter().try_for_each(|question| {
        let [before, after] = [knowledge, &again].map(|it| {
            let answer = it.ask(&question.ask).ok()?;
            let values = answer.values().map(<[_]>::to_vec);
            Some((answer.verdict(), answer.count(), values))
        });
        require(before == after, || format!("{}\n{said}", question.ask))
    })
}

#[test]
fn every_policy_has_an_explicit_form_with_the_same_drs_and_answers() {
    let (cases, mut tally, mut accepted) = (cases::set("plain"), Tally::default(), 0);
    for case in &cases {
        if let Some(knowledge) = knowing(policy(case)) {
            tally.add(&case.name, has_explicit_form(case, &knowledge));
            accepted += 1;
        }
    }
    assert!(accepted * 10 >= cases.len() * 9, "{accepted} were accepted");
    tally.expect(accepted);
}
