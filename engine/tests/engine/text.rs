//! Tests of text: their values, their syntax, and their evaluation.

use acec_engine::testing::{load, model, naive, relations, verify};
use acec_engine::{Literal, Program, asp, prove, syntax};

use crate::program;

fn truth(condition: &str) -> Option<bool> {
    let program = program(&format!("p(1) :- {condition}."));
    let Literal::Compare(text, test, pattern) = &program.rules[0].body[0] else {
        panic!("{condition} is no comparison");
    };
    test.holds(&text.evaluate(&[]).ok()?, &pattern.evaluate(&[]).ok()?)
}

#[test]
fn each_test_is_true_or_false_or_has_no_value() {
    let (yes, no) = (Some(true), Some(false));
    for (condition, wanted) in [
        (r#"@starts_with("abc", @text("ab"))"#, yes),
        (r#"@starts_with("Abc", "ab")"#, no),
        (r#"@starts_with(90210, "90")"#, yes),
        (r#"@starts_with(90210, 21)"#, no),
        (r#"@starts_with(90.5, "90")"#, None),
        (r#"@starts_with(@date("2031-03-10"), "2031")"#, None),
        (r#"@starts_with(@unnamed("a"), "")"#, None),
        (r#"@ends_with("café", "é")"#, yes),
        (r#"@ends_with("abc", "ab")"#, no),
        (r#"@contains(90210, 21)"#, yes),
        (r#"@contains("abc", "a.c")"#, no),
        (r#"@matches("abc", "a.c")"#, yes),
        (r#"@matches("abcd", "a.c")"#, no),
        (r#"@matches("xb", "a|b")"#, no),
        (r#"@matches("ab", "a|ab")"#, yes),
        (r#"@matches("a\n", "(?m)a$")"#, no),
        (r#"@matches("a", "(?x) a # a comment")"#, yes),
        (r#"@matches("José", "\\w+")"#, yes),
        (r#"@matches(90210, "\\d{5}")"#, yes),
        (r#"@in_network("10.255.0.1", "10.0.0.0/8")"#, yes),
        (r#"@in_network("11.0.0.1", "10.0.0.0/8")"#, no),
        (r#"@in_network("10.1.0.0/16", "10.0.0.0/8")"#, yes),
        (r#"@in_network("10.0.0.0/7", "10.0.0.0/8")"#, no),
        (r#"@in_network("10.0.0.1", "10.0.0.1")"#, yes),
        (r#"@in_network("2001:DB8::1", "2001:db8::/32")"#, yes),
        (r#"@in_network("2001:db9::1", "2001:db8::/32")"#, no),
        (r#"@in_network("2001:db8::1", "0.0.0.0/0")"#, no),
        (r#"@in_network("::ffff:10.0.0.1", "10.0.0.0/8")"#, yes),
        (r#"@in_network("010.0.0.1", "10.0.0.0/8")"#, None),
        (r#"@in_network("printer", "10.0.0.0/8")"#, None),
    ] {
        assert_eq!(truth(condition), wanted, "{condition}");
        let negated = format!("!{condition}");
        assert_eq!(truth(&negated), wanted.map(|it| !it), "{negated}");
    }
}

#[test]
fn a_pattern_that_would_backtrack_without_end_is_decided() {
    let condition = format!(r#"@matches("{}", "(a+)+b")"#, "a".repeat(5000));
    assert_eq!(truth(&condition), Some(false));
}

#[test]
fn a_bad_written_pattern_is_a_fault_at_its_place() {
    for (test, pattern, message) in [
        ("@matches", r#""[a-z""#, "unclosed character class"),
        ("@matches", r#""a)|(b""#, "unopened group"),
        ("@matches", r#""(?=a)""#, "look-around"),
        ("@matches", r#""(a{1000}){1000}""#, "too large"),
        ("@in_network", r#""10.0.0.0/33""#, "no network"),
        ("@contains", "2.5", "whole number"),
    ] {
        let text = format!("q(1). p(x) :- q(x), {test}(x, {pattern}).");
        let Err(faults) = syntax::parse(&text) else {
            panic!("{text} is accepted");
        };
        assert!(faults[0].message.contains(message), "{faults:?}");
        assert_eq!(&text[faults[0].span.clone()], pattern);
    }
}

const CODES: &str = r#"
    code(90210). code(902). code(19). code("90-A"). code(@text("ab")). code(2.5).
    start(90). start(9). start("a"). rule("[0-9]+"). rule("[").
    starts(x, p) :- code(x), start(p), @starts_with(x, p).
    other(x) :- code(x), !@starts_with(x, 90).
    fits(x) :- code(x), rule(p), @matches(x, p).
    many(n) :- n = count : { code(x), @contains(x, 9) }."#;

#[test]
fn evaluation_and_proofs_agree_with_the_naive_evaluator() {
    let program = program(CODES);
    let mut database = load(&program, 1).unwrap();
    let found = model(&mut database, &relations(&program)).unwrap();
    assert_eq!(found, naive(&program, 100).unwrap());
    assert_eq!(
        ["starts", "other", "fits"].map(|it| found[it].len()),
        [7, 2, 3]
    );
    assert!(found["many"].contains(&vec![4.into()]));
    for (relation, rows) in &found {
        for row in rows {
            let proof = prove(&database, relation, row).unwrap();
            assert_eq!(verify(&program, &found, &proof), Ok(()));
        }
    }
}

#[test]
fn tests_read_back_from_text_and_from_json() {
    let written = program(CODES);
    let bodies = |it: &Program| Vec::from_iter(it.rules.iter().map(|it| it.body.clone()));
    assert_eq!(bodies(&program(&written.to_string())), bodies(&written));
    let json = serde_json::to_string(&written).unwrap();
    assert!(json.contains(r#"{"fails":"starts_with"}"#), "{json}");
    assert_eq!(serde_json::from_str::<Program>(&json).unwrap(), written);
}

#[test]
fn no_rule_with_a_test_is_printed_for_clingo() {
    for rule in &program(CODES).rules {
        assert_eq!(
            asp::Printer::default().rule(rule),
            Err(asp::Unwritable::TestsText)
        );
    }
}
