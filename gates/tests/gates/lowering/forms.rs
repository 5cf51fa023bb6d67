//! What a text becomes at each pass of lowering, as the passes' printers show it.

use super::{linked_text, lowered};

#[track_caller]
fn condition(rule: &str, printed: &str) {
    assert_eq!(
        lowered(rule, 1).implications[0].conditions.to_string(),
        printed
    );
}

#[track_caller]
fn unit(text: &str, lines: &[&str]) {
    assert_eq!(Vec::from_iter(lowered(text, 1).to_string().lines()), lines);
}

#[track_caller]
fn rules(text: &str, lines: &[&str]) {
    assert_eq!(Vec::from_iter(linked_text(text).to_string().lines()), lines);
}

#[test]
fn two_things_of_one_noun_get_two_names() {
    condition(
        "If a clerk helps a clerk then Ann waits.",
        "some Clerk, Clerk2: clerk(Clerk), clerk(Clerk2), help(Clerk, Clerk2)",
    );
}

#[test]
fn a_count_holds_the_parts_that_speak_of_the_counted_thing() {
    condition(
        "If Ann owns more than 2 cars then Ann waits.",
        r#"count Car { car(Car), own("Ann", Car) } >= 3"#,
    );
    condition(
        "If Ann owns at most 2 cars then Ann waits.",
        r#"count Car { car(Car), own("Ann", Car) } < 3"#,
    );
}

#[test]
fn negations_rules_and_alternatives_nest() {
    condition(
        "If Ann does not provably work or does not smoke then Ann waits.",
        r#"{ unprovable { work("Ann") } } or { not { smoke("Ann") } }"#,
    );
    condition(
        "If Ann owns every car then Ann waits.",
        r#"every { some Car: car(Car) } { own("Ann", Car) }"#,
    );
}

#[test]
fn a_stated_denial_is_a_fact_about_its_shape() {
    unit(
        "Ann works in Paris. Bob does not smoke. Who works?",
        &[
            r#"1: work_in("Ann", "Paris")"#,
            r#"2: stated_not_smoke[X | smoke(X)]("Bob")"#,
            "3: ask [Thing] { some Thing: work(Thing) }",
        ],
    );
}

#[test]
fn an_indefinite_in_a_conclusion_is_made_by_an_implication_of_its_own() {
    unit(
        "Every clerk owns a badge.",
        &[
            "1: if { some Clerk: clerk(Clerk) } then make Badge in badge_witness(Clerk, Badge) unless { some Badge2: badge(Badge2), own(Clerk, Badge2), Badge2 is given }",
            "1: if { some Clerk, Badge: badge_witness(Clerk, Badge) } then badge(Badge), own(Clerk, Badge)",
        ],
    );
}

#[test]
fn only_a_tested_weaker_form_gets_a_projection() {
    rules(
        "Ann works in Paris. Ann sleeps in Rome. Everybody who works is busy.",
        &[
            "busy(Thing) :- work(Thing).  // 1:3",
            "work(X) :- work_in(X, X2).",
        ],
    );
}

#[test]
fn a_denial_is_watched() {
    rules(
        "No clerk smokes.",
        &[
            "contradiction_1(Clerk) :- clerk(Clerk), smoke(Clerk).",
            "// watch contradiction_1 (Denied): smoke(Clerk)",
        ],
    );
}
