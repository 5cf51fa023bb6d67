use acec_drs::{SentenceNumbers, Verdict, compare, equivalent};

use crate::{boxed, read};

#[track_caller]
fn check(a: &str, b: &str, expected: bool) {
    let [a, b] = [a, b].map(|conditions| read(&boxed(conditions)));
    assert_eq!([equivalent(&a, &b), equivalent(&b, &a)], [expected; 2]);
}

#[test]
fn order_names_and_repeats_mean_nothing() {
    check(
        "property(X,big,pos)-1,relation(X,of,Y)-1",
        "relation(U,of,V)-1,property(U,big,pos)-1,property(W,big,pos)-1",
        true,
    );
}

#[test]
fn one_direction_is_not_enough() {
    check("relation(X,of,Y)-1", "relation(X,of,X)-1", false);
    check("query(X,who)-1", "query(X,who)-1,query(Y,what)-1", false);
}

#[test]
fn one_substitution_spans_all_boxes() {
    let with =
        |inner| format!("query(X,who)-1,query(Y,what)-1,-drs([],[property({inner},big,pos)-1])");
    check(&with("X"), &with("X"), true);
    check(&with("X"), &with("Y"), false);
    check(
        "query(X,who)-1,X:drs([],[])",
        "query(X,who)-1,Y:drs([],[])",
        false,
    );
}

#[test]
fn operators_and_lists_must_match() {
    let inner = "drs([],[query(X,who)-1])";
    check(&format!("can({inner})"), &format!("may({inner})"), false);
    check(&format!("-{inner}"), &format!("~{inner}"), false);
    check(
        &format!("total(T,sum,X,{inner})"),
        &format!("total(T,number,X,{inner})"),
        false,
    );
    check("[query(X,who)-1]", "query(X,who)-1", false);
}

#[test]
fn only_a_disjunction_matches_with_its_sides_swapped() {
    let (who, what) = ("drs([],[query(X,who)-1])", "drs([],[query(Y,what)-1])");
    check(
        &format!("v({who},{what})"),
        &format!("v({what},{who})"),
        true,
    );
    check(
        &format!("=>({who},{what})"),
        &format!("=>({what},{who})"),
        false,
    );
}

#[test]
fn tokens_are_never_compared_and_sentences_on_request() {
    let [first, moved, later] =
        ["1/2", "1/4", "2/2"].map(|at| read(&boxed(&format!("query(X,who)-{at}"))));
    assert_eq!(
        compare(&first, &moved, SentenceNumbers::Compared),
        Verdict::Equivalent
    );
    assert_eq!(
        compare(&first, &later, SentenceNumbers::Compared),
        Verdict::Different
    );
    assert_eq!(
        compare(&first, &later, SentenceNumbers::Ignored),
        Verdict::Equivalent
    );
}

#[test]
fn a_hopeless_search_is_given_up() {
    let clique = |size: usize| {
        let pairs = (0..size * size)
            .map(|n| (n / size, n % size))
            .filter(|(a, b)| a != b);
        let edges = Vec::from_iter(pairs.map(|(a, b)| format!("relation(X{a},of,X{b})-1")));
        read(&boxed(&edges.join(",")))
    };
    assert_eq!(
        compare(&clique(13), &clique(12), SentenceNumbers::Ignored),
        Verdict::Undecided
    );
}

#[test]
fn a_long_text_about_one_thing_is_within_the_budget() {
    let sentences =
        (0..2_000).map(|n| format!("predicate(E{n},own,X,Y{n})-1,property(Y{n},a{n},pos)-1"));
    let mut sentences = Vec::from_iter(sentences);
    let forward = sentences.join(",");
    sentences.reverse();
    check(&forward, &sentences.join(","), true);
}
