use super::*;

#[test]
fn a_run_is_one_name_where_separate_names_fail() {
    let text = "Douglas Adams is a man. Ann admires Douglas Adams.";
    check(text, &["w-multiword"], &["be,named('Douglas Adams')"]);
    check("Is Ann Sue?", &[], &["named('Ann'),named('Sue')"]);
    check(
        "Will Smith sees the Red Sea.",
        &["w-multiword"; 2],
        &["'Will Smith'", "'Red Sea'"],
    );
}

#[test]
fn a_run_stops_at_a_variable_or_a_function_word() {
    let text = "John F Kennedy is a man.";
    assert_eq!(
        repaired(text, &only(&blind(text), "syntax")),
        ["John-F-Kennedy is a man."]
    );
    for text in ["Only Ann waits.", "In Paris waits.", "Ann `Lee` waits."] {
        assert!(!blind(text).is_accepted(), "{text}");
    }
}

#[test]
fn two_objects_do_not_split_a_name_in_silence() {
    let joined = ["named('Tom Lee'))"];
    check("Ann zorps Tom Lee.", &["w-guessed", "w-multiword"], &joined);
    check("Ann calls Tom Lee.", &["w-multiword"], &joined);
    check(
        "Ann pays Tom Lee. Tom Lee waits.",
        &["w-multiword"],
        &["named('Ann'),named('Tom Lee'))"],
    );

    let text = "Ann pays Tom Lee.";
    let [one, several] = &repaired(text, &only(&blind(text), "guess-ambiguous"))[..] else {
        panic!("there are two readings");
    };
    check(one, &[], &["named('Ann'),named('Tom-Lee'))"]);
    check(several, &[], &["named('Lee'),named('Tom'))"]);
}

#[test]
fn both_spellings_are_one_name() {
    let reading = blind("Tom Lee waits. Tom-Lee sleeps.");
    check_reading(
        &reading,
        &[],
        &["wait,named('Tom-Lee')", "sleep,named('Tom-Lee')"],
    );

    let declared = lexicon("pn_sg('Tom-Lee', 'Q42', masc).");
    check_reading(
        &read_with("Ann sees Tom Lee. She waits.", &declared),
        &[],
        &["wait,named('Ann')", "'Q42'"],
    );

    for (earlier, later) in [("Tom Lee", "Tom-Lee"), ("Tom-Lee", "Tom Lee")] {
        let mut lexicon = Lexicon::default();
        lexicon.remember(&blind(&format!("{earlier} waits.")).entries);
        let question = read_with(&format!("Does {later} wait?"), &lexicon);
        check_reading(&question, &[], &[&format!("named('{earlier}')")]);
    }
}

#[test]
fn a_backquoted_word_is_a_name_as_written() {
    check(
        "`likes` sees ` de  Gaulle `.",
        &[],
        &["named(likes),named('de Gaulle')"],
    );
    check(
        "`Tom Lee` waits. Tom Lee sleeps.",
        &[],
        &["sleep,named('Tom Lee')"],
    );
}

#[test]
fn a_pronoun_that_takes_a_name_over_a_rival_is_announced() {
    let text = "Tom sees Ann. He waits.";
    check(text, &["w-name-gender"], &["wait,named('Ann')"]);
    assert_eq!(
        offered(&only(&blind(text), "w-name-gender")),
        ["pn_sg('Ann', 'Ann', masc)."]
    );
    check_reading(
        &read_with(text, &lexicon("pn_sg('Ann', 'Ann', fem).")),
        &[],
        &["wait,named('Tom')"],
    );
    check("Tom sees a card. He waits.", &[], &["wait,named('Tom')"]);
}
