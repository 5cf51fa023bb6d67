use acec_drs::Source;

use crate::{Lexicon, Options, Reading, read};

fn read_text(text: &str, strict: bool) -> Reading {
    let options = Options {
        strict,
        ..Options::default()
    };
    let mut lexicon = Lexicon::default();
    let entries =
        "adj_itr(approved, approved). tv_pp(approved, approve). prep(in, in). prep(by, by).";
    assert!(lexicon.load(&Source::new("words.ulex", entries)).is_empty());
    let reading = read(&Source::new("policy.ace", text), &lexicon, options);
    assert!(reading.is_accepted(), "{text}: {:?}", reading.diagnostics);
    reading
}

/// Checks a text's one warning, the words that it underlines, and that each repair ends it.
#[track_caller]
fn check_in(strict: bool, text: &str, id: &str, words: &str, repairs: &[&str]) {
    let reading = read_text(text, strict);
    let [warning] = &reading.diagnostics[..] else {
        panic!("{text}: {:?}", reading.diagnostics)
    };
    assert_eq!(warning.entry.id, id);
    assert_eq!(warning.location.as_ref().unwrap().text(), words);
    let offered: Vec<_> = warning.repairs.iter().map(|it| &*it.replacement).collect();
    assert_eq!(offered, repairs);
    for repair in &warning.repairs {
        assert!(warning.help.as_ref().unwrap().contains(&repair.replacement));
        let mut repaired = text.to_owned();
        repaired.replace_range(repair.span.start..repair.span.end, &repair.replacement);
        quiet_in(strict, &repaired);
    }
}

#[track_caller]
fn quiet_in(strict: bool, text: &str) {
    let diagnostics = read_text(text, strict).diagnostics;
    assert!(diagnostics.is_empty(), "{text}: {}", diagnostics[0].message);
}

#[track_caller]
fn check(text: &str, id: &str, words: &str, repairs: &[&str]) {
    check_in(false, text, id, words, repairs);
}

#[track_caller]
fn quiet(text: &str) {
    quiet_in(false, text);
}

#[test]
fn an_indefinite_subject_is_no_rule() {
    let id = "ace/w-generic";
    check(
        "A nurse is an employee.",
        id,
        "A nurse",
        &["Every nurse is an employee."],
    );
    check(
        "A guest must sign a form.",
        id,
        "A guest",
        &["Every guest must sign a form."],
    );
    check(
        "An order that is late is urgent.",
        id,
        "An order",
        &["Every order that is late is urgent."],
    );
    quiet("A nurse is an employee. She waits.");
    quiet("A nurse owns a car.");
    quiet("A friend of Ines is a nurse.");
    quiet("There is a nurse who is an employee.");
    quiet("A nurse is an employee. # allow w-generic");
}

#[test]
fn a_capital_makes_a_name_of_a_plural_or_an_english_word() {
    check(
        "Nurses may open every door.",
        "ace/w-plural-name",
        "Nurses",
        &["Every nurse may open every door."],
    );
    let id = "ace/w-plural-name";
    check(
        "Staff must sign a form.",
        id,
        "Staff",
        &["All staff must sign a form."],
    );
    check(
        "Tenant must sign a form.",
        id,
        "Tenant",
        &["Every tenant must sign a form."],
    );
    quiet("Staff is a team. Staff must sign a form.");
    quiet("Bill must sign a form.");
    quiet("Accounts is a team. Accounts may open every door.");
    quiet("Ines may open every door.");
    let id = "ace/w-misread-word";
    check(
        "Anyone who waits is a guest.",
        id,
        "Anyone",
        &["Everyone who waits is a guest."],
    );
    check(
        "Ines is no longer active.",
        id,
        "no longer",
        &["Ines is not active."],
    );
    quiet("Will is a guest.");
}

#[test]
fn a_preposition_belongs_to_the_verb() {
    let id = "ace/w-attachment";
    check(
        "Ines checks every parcel from Oslo.",
        id,
        "from Oslo",
        &["Ines checks every parcel that is from Oslo."],
    );
    check(
        "Every guest with a key waits.",
        id,
        "with a key",
        &["Every guest that has a key waits."],
    );
    check(
        "Every child under 12 pays a fee.",
        id,
        "under 12",
        &["Every child whose age is less than 12 pays a fee."],
    );
    check(
        "Form1 is approved in Oslo by Ines.",
        id,
        "by Ines",
        &["Form1 is approved by Ines in Oslo."],
    );
    quiet("Form1 is ready in Oslo by Monday.");
    quiet("Ines removes every parcel from Depot.");
    quiet("Ines sends every parcel to Depot.");
    quiet("Ines rents a flat from Tom.");
}

#[test]
fn a_relative_clause_takes_the_nearest_noun_and_one_verb() {
    let id = "ace/w-attachment";
    check(
        "Every nurse of Ward1 who is absent is ill.",
        id,
        "who is absent",
        &["Every nurse that is a nurse of Ward1 and who is absent is ill."],
    );
    check(
        "Ines signs a form that is late and is urgent.",
        id,
        "is urgent",
        &["Ines signs a form that is late and that is urgent."],
    );
    quiet("Ines is a nurse who is absent and is ill.");
    quiet("Ines signs a form that is late and sends the form to Tom.");
    quiet("Every owner of a car that is red is happy.");
}

#[test]
fn a_negation_or_a_modal_covers_one_phrase() {
    let id = "ace/w-scope";
    check(
        "If it is not provable that Ines waits and Tom waits then Umar waits.",
        id,
        "Tom waits",
        &[
            "If it is not provable that Ines waits and that Tom waits then Umar waits.",
            "If it is not provable that Ines waits, and Tom waits then Umar waits.",
        ],
    );
    check(
        "All guests must sign a form and pay a fee.",
        id,
        "pay a fee",
        &["All guests must sign a form and must pay a fee."],
    );
    check(
        "No guest must open a safe.",
        id,
        "No guest must",
        &["No guest may open a safe."],
    );
    quiet("If Tom waits and it is not provable that Ines waits then Umar waits.");
    quiet("Every guest must sign a form and pays a fee.");
}

#[test]
fn a_definite_phrase_does_not_reach_into_a_box() {
    let id = "ace/w-definite-new";
    let text = "If Ines owns a car or rents a car then the car is clean.";
    check(
        text,
        id,
        "the car",
        &["If there is a car and Ines owns the car or rents the car then the car is clean."],
    );
    assert_eq!(
        read_text(text, false).diagnostics[0].labels[0]
            .location
            .text(),
        "a car"
    );
    check(
        "Every nurse who can open a safe must lock the safe.",
        id,
        "the safe",
        &["If there is a safe then every nurse who can open the safe must lock the safe."],
    );
    check(
        "The tenant must pay a fee.",
        id,
        "The tenant",
        &["Every tenant must pay a fee."],
    );
    // Hoisting would turn "some safe" into "every safe".
    check(
        "Every nurse must open a safe and must lock the safe.",
        id,
        "the safe",
        &[],
    );
    quiet("The age of Ines is 30.");
}

#[test]
fn a_variable_of_a_conclusion_needs_the_condition() {
    let id = "ace/w-unbound-variable";
    check_in(
        true,
        "If X owns Y or X rents Y then X uses Y.",
        id,
        "X",
        &["If X owns Y then X uses Y. If X rents Y then X uses Y."],
    );
    check_in(
        true,
        "If X owns Y or rents Y then X uses Y.",
        id,
        "Y",
        &["If there is something Y and X owns Y or rents Y then X uses Y."],
    );
    check(
        "If X owns Y then X uses Z.",
        id,
        "Z",
        &["If X owns Y then X uses Y."],
    );
    quiet("If X owns Y or X rents Y then X uses Y.");
    quiet("If X owns Y then X uses something Z.");
    quiet("If the price of an item is P then the fee of the item is F and F = P * 2.");
    quiet("If X is a team then if Y joins X then Y is a member of X.");
}

#[test]
fn a_second_value_is_equated_with_the_first() {
    check(
        "The age of Ines is 30. The age of Ines is 40.",
        "ace/w-second-value",
        "The age of Ines is 40",
        &["An age of Ines is 40."],
    );
    quiet("The age of Ines is 30. The age of Ines is 30.");
    quiet("The age of Ines is 30. The age of Tom is 40.");
    quiet("The age of Ines is 30. If the age of Ines is 40 then Ines waits.");
}

#[test]
fn an_ordinary_word_compares_nothing() {
    let id = "ace/w-comparison";
    let rule = |condition: &str| format!("If {condition} then Ines waits.");
    for (wrote, words, meant) in [
        (
            "the price of a car exceeds 5",
            "exceeds 5",
            "the price of a car is more than 5",
        ),
        (
            "the price of a car is below 5",
            "below 5",
            "the price of a car is less than 5",
        ),
        (
            "the price of a car is equal to 5",
            "equal to 5",
            "the price of a car is 5",
        ),
        (
            "a guest is older than 18",
            "older than 18",
            "the age of a guest is more than 18",
        ),
        (
            "a guest is at least 18",
            "is at least 18",
            "the age of a guest is at least 18",
        ),
    ] {
        check(&rule(wrote), id, words, &[&rule(meant)]);
    }
    quiet("If X is a guest and X is older than Tom then X waits.");
    quiet("A lamp is above a table.");
    check_in(
        true,
        &rule("the price of a car is between 1 and 5"),
        id,
        "between 1 and 5",
        &[&rule("the price of a car is X and X >= 1 and X =< 5")],
    );
}

#[test]
fn a_date_is_a_subtraction_under_strict() {
    let text = "The date of Visit1 is 2031-03-10.";
    check_in(
        true,
        text,
        "ace/w-subtracted-date",
        "2031-03-10",
        &["The date of Visit1 is \"2031-03-10\"."],
    );
    quiet(text);
    quiet_in(true, "The size of Box1 is 2031 - 3 - 10.");
}

#[test]
fn a_long_sentence_is_not_read_again_for_each_warning() {
    let clauses = " and it is late".repeat(50);
    let text = format!("If a claim has a receipt{clauses} then Ines waits.");
    let reading = read_text(&text, false);
    assert_eq!(reading.diagnostics[0].entry.id, "ace/w-two-owners");
    assert_eq!(reading.repair_steps, 0);
}
