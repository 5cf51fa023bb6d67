use acec_english::Options;

use crate::support::{EXTENDED, STRICT, drs, finds, has, reading, same};

#[test]
fn spellings_of_one_text_read_alike() {
    same(&[
        ("Ada doesn't rest.", "Ada does not rest."),
        (
            "Ada can't rest.Ben cannot rest.",
            "Ada can not rest. Ben can not rest.",
        ),
        ("Ada/* x */rests. # Ben rests.", "Ada rests."),
        (
            "\u{FEFF}Ada\u{A0}rests.\r\nShe works.\r\n",
            "Ada rests. Ada works.",
        ),
        ("A clerk rests. She/he works.", "A clerk X rests. X works."),
        (
            "The price of Ada is 03.50kg.",
            "The price of Ada is 3.5 kg.",
        ),
        ("Ada `signs` the `Rhine`.", "Ada signs the Rhine."),
    ]);
}

#[test]
fn a_capital_makes_a_name_or_a_variable() {
    has("X-1 knows the Zork.", "named('X-1'),named('Zork')");
    has("Łukasz knows `Van  Dam`.", "named('Van Dam')");
    has("A knows I.", "predicate(C,know,A,B)");
    has("Ada knows \"a\\\"\\n\".", "string('a\"n')");
}

#[test]
fn a_prefix_gives_any_word_a_class() {
    has(
        "An a:blue n:if v:zorps a h:blick.",
        "predicate(C,zorps,A,B)",
    );
    has(
        "Ada v:hands an order at a desk.",
        "predicate(C,hands,named('Ada'),A,B)",
    );
    assert_eq!(reading("A n:blick rests.", STRICT).entries.len(), 1);
}

#[test]
fn no_character_is_dropped_in_silence() {
    finds(
        EXTENDED,
        &[
            ("Ada rests; Ben rests.", "ace/char ;"),
            ("Ada signs \"x.", "ace/unterminated \""),
            ("Ada rests. /* Ben rests.", "ace/unterminated /*"),
            ("Ada knows `Ben.", "ace/unterminated `"),
            ("Ada knows ` `.", "ace/syntax ` `"),
            ("Ada signs any order.", "ace/illegal-word any"),
            ("Ada rests", "ace/no-terminator rests"),
            ("Ada rests\n\nBen rests.", "ace/no-terminator rests"),
        ],
    );
}

#[test]
fn a_template_has_cells() {
    let options = Options {
        template: true,
        ..EXTENDED
    };
    let text = "{{full name}}'s limit is {{2}} kg. She signs Order-{{id}} and \"{{note}}\".";
    let printed = drs(text, options).to_string();
    for part in [
        "relation(A,of,cell('{{full name}}'))",
        "cell('{{2}}',kg)",
        "sign,cell('{{full name}}')",
        "cell('Order-{{id}}')",
        "string_cell('{{note}}')",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    has("X = {{1}}.", "set([set([int(1)])])");
}
