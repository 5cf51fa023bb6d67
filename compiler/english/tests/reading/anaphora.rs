use crate::support::{EXTENDED, findings, finds, reading, same};

#[test]
fn a_pronoun_takes_the_latest_thing_that_fits() {
    same(&[
        (
            "A monk knows a nun. He rests.",
            "A monk X knows a nun. X rests.",
        ),
        (
            "Ada rests. A nun works. Ada signs an order. She rests.",
            "Ada rests. A nun X works. Ada signs an order. X rests.",
        ),
        (
            "There is a price of an item. It is valid.",
            "There is a price of an item X. X is valid.",
        ),
        (
            "A monk works. A clerk knows him.",
            "A monk X works. A clerk knows X.",
        ),
        ("A monk knows his own clerk.", "A monk X knows X's clerk."),
        (
            "If a clerk signs an order then it is valid.",
            "If a clerk signs an order X then X is valid.",
        ),
        (
            "It is false that Ada rests. She works.",
            "It is false that Ada rests. Ada works.",
        ),
        ("A monk wants to know himself.", "A monk X wants to know X."),
        ("Ada, sign your own order!", "Ada, sign Ada's order!"),
    ]);
}

#[test]
fn a_pronoun_without_antecedent_rejects_the_text() {
    finds(
        EXTENDED,
        &[
            ("A monk signs his order.", "ace/anaphor his"),
            ("Every clerk rests. He works.", "ace/anaphor He"),
            ("A monk rests.\n\nHe works.", "ace/anaphor He"),
            ("A clerk rests. He works. She works.", "ace/anaphor She"),
            ("An order who rests is valid.", "ace/anaphor who"),
            ("A nun knows himself.", "ace/anaphor himself"),
            ("Ada and Ada rest.", "ace/anaphor Ada"),
        ],
    );
}

#[test]
fn a_definite_phrase_matches_on_conditions() {
    same(&[
        (
            "An urgent order rests. An order works. The urgent order is valid.",
            "An urgent order X rests. An order works. X is valid.",
        ),
        (
            "A clerk rests. A clerk works. Ada knows the clerk who rests.",
            "A clerk X rests. A clerk works. Ada knows X.",
        ),
        (
            "Ada's desk rests. Ben's desk rests. The desk of Ada is valid.",
            "Ada's desk X rests. Ben's desk rests. X is valid.",
        ),
        (
            "A clerk rests or works. Ada knows the clerk who works or who rests.",
            "A clerk X rests or works. Ada knows X.",
        ),
        (
            "At most 3 clerks rest. The clerks work.",
            "At most 3 clerks X rest. X work.",
        ),
        (
            "There is some ink. The ink is valid.",
            "There is some ink X. X is valid.",
        ),
        (
            "A clerk signs an order. The clerk who signs an order Y knows Y.",
            "A clerk X signs an order Y. X knows Y.",
        ),
    ]);
}

#[test]
fn the_latest_match_wins_among_many_namesakes() {
    let others = "There is an order. ".repeat(20);
    same(&[(
        &format!(
            "An urgent order rests. An urgent order works. {others} Ada signs the urgent order."
        ),
        &format!("An urgent order rests. An urgent order X works. {others} Ada signs X."),
    )]);
}

#[test]
fn a_definite_phrase_without_antecedent_is_new() {
    let text = "An order is urgent. If Ada rests then the urgent order is valid.";
    same(&[(
        text,
        "An order is urgent. If Ada rests then an urgent order is valid.",
    )]);
    finds(EXTENDED, &[(text, "ace/w-definite-new the urgent order")]);
    assert_eq!(reading(text, EXTENDED).discourse.definites.len(), 1);
    assert!(findings(&reading("The price of Ada is 3.", EXTENDED)).is_empty());
}

#[test]
fn a_variable_names_one_thing_while_it_is_in_reach() {
    same(&[(
        "Every clerk X rests. Every order X is valid.",
        "Every clerk rests. Every order is valid.",
    )]);
    finds(
        EXTENDED,
        &[
            ("A clerk X signs an order X.", "ace/variable-redefined X"),
            (
                "A clerk X rests. The order X is valid.",
                "ace/variable-redefined The order X",
            ),
            ("2 clerks X rest. X works.", "ace/anaphor X"),
        ],
    );
}

#[test]
fn a_comment_silences_a_warning_for_one_sentence() {
    let text = "# allow w-definite-new\nThe clerk rests.\nThe monk rests. # allow ace/w-definite-new\nThe nun rests.";
    finds(EXTENDED, &[(text, "ace/w-definite-new The nun")]);
}
