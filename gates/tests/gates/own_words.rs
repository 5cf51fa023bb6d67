//! What acec says about the rules of `corpus/cases/plain.jsonl`, read as policies.

use std::fs;
use std::path::Path;

use acec_reasoner::{Document, KnowledgeBase, Options, Reader};
use serde::Deserialize;

/// Notation that a policy's owner never wrote.
const FOREIGN: [&str; 12] = [
    "drs(", "`", "n:", "v:", "p:", "a:", "provabl", "hh:mm", " = ", ">=", "=<", "\\=",
];

#[derive(Deserialize)]
struct Case {
    name: String,
    text: String,
    #[serde(default)]
    facts: String,
    questions: Vec<Question>,
}

#[derive(Deserialize)]
struct Question {
    ask: String,
}

impl Case {
    fn policy(&self) -> Document {
        Document::ace(
            "policy.ace",
            &format!("Policy: Test\n{}\n{}", self.text, self.facts),
        )
    }
}

fn cases() -> Vec<Case> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus/cases/plain.jsonl");
    let lines = fs::read_to_string(file).unwrap();
    lines
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect()
}

fn knowing(policy: Document) -> Option<KnowledgeBase> {
    let mut knowledge = KnowledgeBase::new(Options::new().threads(1).today("2031-03-10").unwrap());
    knowledge.add(policy).ok().map(|_| knowledge)
}

#[test]
fn no_answer_or_reason_has_foreign_notation() {
    let (cases, mut answered) = (cases(), 0);
    for case in &cases {
        let Some(knowledge) = knowing(case.policy()) else {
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

#[test]
fn nearly_every_policy_has_an_explicit_form_with_the_same_answers() {
    let (mut explicit, mut in_ace, mut others) = (0, Vec::new(), Vec::new());
    for case in cases() {
        let Some(knowledge) = knowing(case.policy()) else {
            continue;
        };
        match Reader::default().read(&case.policy()).unwrap().paraphrase() {
            Ok(said) if !said.starts_with("Policy:") => in_ace.push(case.name),
            Ok(said) if !said.contains("# as written") => {
                explicit += 1;
                let words = Vec::from_iter(said.split(|it: char| !it.is_alphabetic()));
                for word in ["its", "they", "their", "he", "she", "unless", "otherwise"] {
                    assert!(!words.contains(&word), "{said}");
                }
                let again = knowing(Document::ace("again.ace", &said)).expect(&said);
                for Question { ask } in &case.questions {
                    let [before, after] = [&knowledge, &again].map(|it| {
                        let answer = it.ask(ask).ok()?;
                        Some((
                            answer.verdict(),
                            answer.count(),
                            answer.values().map(<[_]>::to_vec),
                        ))
                    });
                    assert_eq!(before, after, "{ask}\n{said}");
                }
            }
            _ => others.push(case.name),
        }
    }
    let figures = format!("{explicit} explicit, in ACE: {in_ace:?}, neither: {others:?}");
    println!("{figures}");
    assert!((in_ace.len() + others.len()) * 20 <= explicit, "{figures}");
}
