use crate::support::{EXTENDED, findings, reading};

#[test]
fn every_bad_sentence_is_reported_in_order() {
    let text = "Ada zorps a blick. A clerk rest. Ben works.\nThey rest. Ada @ rests. Ben rests";
    let reading = reading(text, EXTENDED);
    assert_eq!(
        findings(&reading),
        [
            "ace/unknown-word zorps",
            "ace/unknown-word blick",
            "ace/syntax rest",
            "ace/anaphor They",
            "ace/char @",
            "ace/no-terminator rests",
        ]
    );
    let place = reading.diagnostics[3].location.as_ref().unwrap();
    assert_eq!((place.sentence, place.line_and_column()), (Some(4), (2, 1)));
    assert!(reading.discourse.drs.conditions.is_empty());
}

#[test]
fn a_syntax_error_lists_what_could_come_next() {
    let reading = reading("Ada signs every.", EXTENDED);
    let error = &reading.diagnostics[0];
    assert_eq!(error.message, "the sentence cannot end here with `.`");
    assert_eq!(
        error.expected,
        [
            "a singular noun",
            "an adjective",
            "a comparative adjective",
            "a superlative adjective",
            "`more`",
            "`most`"
        ]
    );
}

#[test]
fn a_missing_end_mark_is_repaired_to_suit_the_sentence() {
    for (text, mark) in [("Ada rests", "."), ("Who rests", "?"), ("Ada, rest", "!")] {
        let reading = reading(text, EXTENDED);
        let repair = &reading.diagnostics[0].repairs[0];
        assert_eq!(
            (repair.span.start, &*repair.replacement),
            (text.len(), mark)
        );
    }
}
