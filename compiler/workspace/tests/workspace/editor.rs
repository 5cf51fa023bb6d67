//! Offsets are those of the text as typed, so the texts here have CRLF and a combining accent.

use std::sync::Arc;

use acec_workspace::editor::{Analyst, Buffer, CompletionKind, OpenFile};

use crate::host;

const TEXT: &str =
    "Zoe\u{308} is a clerk.\r\nIf a clerk owns a car then she drives it.\r\nWho is a clerk?\r\n";

fn opened(text: &str) -> (OpenFile, Analyst) {
    let host = host(&[
        ("/p/acec.toml", "files = ['a.ace', 'b.ace']"),
        ("/p/a.ace", "Saved is a clerk."),
        ("/p/b.ace", "There are 2 clerks."),
    ]);
    let mut file = OpenFile::new(&host, Buffer::new("/p/a.ace", text));
    let mut analyst = Analyst::new(host, vec![Arc::clone(file.buffer())]);
    assert!(file.take_review(analyst.review(file.buffer())));
    (file, analyst)
}

fn at(word: &str) -> usize {
    TEXT.find(word).unwrap()
}

#[test]
fn navigation_gives_the_bytes_that_were_typed() {
    let (file, mut analyst) = opened(TEXT);
    let buffer = file.buffer();
    assert_eq!(
        analyst.antecedent(buffer, at("it.")),
        Some(at("car")..at(" then"))
    );

    let (sentence, meaning) = analyst.meaning(buffer, at("is a")).unwrap();
    assert_eq!(&TEXT[sentence], "Zoe\u{308} is a clerk.");
    assert_eq!(meaning.datalog.len(), 1);

    let references = analyst.references(buffer, at("clerk")).unwrap();
    let words = references
        .iter()
        .map(|(buffer, bytes)| &buffer.typed.text()[bytes.clone()]);
    assert_eq!(Vec::from_iter(words), ["clerk", "clerk", "clerk", "clerks"]);
}

#[test]
fn the_unsaved_text_is_answered() {
    let (file, mut analyst) = opened(TEXT);
    let hints = analyst.hints(file.buffer()).unwrap();
    assert_eq!(hints[0].offset, at("?") + 1);
    assert!(
        hints[0].label.contains("Zoë") && !hints[0].label.contains("Saved"),
        "{hints:?}"
    );
}

#[test]
fn a_finding_and_its_fix_follow_an_edit_above_them() {
    let faulty = "Ann waits.\r\n\r\nZoe\u{308} wait.\r\n";
    let (mut file, mut analyst) = opened(faulty);
    let stale = analyst.review(file.buffer());
    let mut text = format!("Bob waits.\r\n{faulty}");
    file.edit(&text);
    assert!(!file.take_review(stale));

    assert_eq!(file.findings_near(0..0).count(), 0);
    let cursor = text.find("Zoe").unwrap();
    let fix = file.findings_near(cursor..cursor).next().unwrap().fixes[0].clone();
    text.replace_range(fix.range, &fix.replacement);
    assert_eq!(text, "Bob waits.\r\nAnn waits.\r\n\r\nZoë waits.\r\n");
    file.edit(text);
    assert_eq!(file.findings(), []);
}

#[test]
fn completion_replaces_the_word_that_was_begun() {
    let (mut file, _) = opened(TEXT);
    let text = format!("{TEXT}Zoe\u{308} is a cl");
    file.edit(&text);
    let completions = file.completions(text.len());
    let clerk = completions.iter().find(|it| it.label == "clerk").unwrap();
    assert_eq!(&text[clerk.range.clone()], "cl");
    assert!(completions.iter().all(|it| it.kind == CompletionKind::Word));
}

#[test]
fn a_file_is_read_with_the_heading_and_the_templates_of_its_project() {
    const RULES: &str = "A travel claim over $500 is large if Ann signs it.\n";
    let manifest = "files = ['a.md', 'b.ace']\n[[data]]\nfile = 'c.csv'\n\
                    as = '{{id}} is a travel claim. The amount of {{id}} is {{amount}} USD.'";
    let host = host(&[
        ("/p/acec.toml", manifest),
        (
            "/p/a.md",
            "# Claims\n\n```ace\nPolicy: Claims\nAnn signs all travel claims.\n```\n",
        ),
        ("/p/b.ace", RULES),
        ("/p/c.csv", "id,amount\nClaim1,600\n"),
    ]);
    let mut file = OpenFile::new(&host, Buffer::new("/p/b.ace", RULES));
    let text = format!("{RULES}Which claims are large?\n");
    file.edit(&text);
    assert_eq!(file.findings(), []);
    let mut analyst = Analyst::new(host, vec![Arc::clone(file.buffer())]);
    assert!(file.take_review(analyst.review(file.buffer())));
    assert_eq!(file.findings(), []);

    let (buffer, at) = (file.buffer(), |word| text.find(word).unwrap());
    assert_eq!(analyst.hints(buffer).unwrap()[0].label, "Claim1.");
    assert_eq!(
        analyst.antecedent(buffer, at("it.")),
        Some(at("claim")..at(" over"))
    );
    assert!(!analyst.meaning(buffer, 0).unwrap().1.datalog.is_empty());
    assert_eq!(analyst.references(buffer, at("signs")).unwrap().len(), 2);

    let text = format!("{text}Every tr");
    file.edit(&text);
    assert!(
        file.completions(text.len())
            .iter()
            .any(|it| it.label == "travel claim")
    );
}
