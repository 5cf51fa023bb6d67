use acec_drs::{Condition, equivalent};

use crate::support::{EXTENDED, STRICT, drs, finds, has, reading, same};

#[test]
fn wording_reads_as_its_plain_spelling() {
    same(&[
        (
            "If Ada rests, then Ben rests.",
            "If Ada rests then Ben rests.",
        ),
        (
            "X <= 1 and X ≤ 2 and X ≥ 3 and X ≠ 4.",
            "X =< 1 and X =< 2 and X >= 3 and X \\= 4.",
        ),
        ("Ada’s desk isn’t “a”.", "Ada's desk is not \"a\"."),
        (
            "Ada must not rest.",
            "It is necessary that Ada does not rest.",
        ),
        ("X is at least 1 and is at most 2.", "X >= 1 and X =< 2."),
        (
            "X is more than 1 and is greater than Y + 2 and is less than 3 kg.",
            "X > 1 and X > Y + 2 and X < 3 kg.",
        ),
        (
            "X is not between 1 and 5.",
            "There is X. It is false that X >= 1 and that X =< 5.",
        ),
        (
            "X is greater than the limit of Ada.",
            "X is greater than Ada's limit.",
        ),
        (
            "X is greater than Ada's limit.",
            "There is Ada's limit Y. X > Y.",
        ),
    ]);
}

#[test]
fn a_clause_number_is_noted_and_not_read() {
    let text = "4.2 Every clerk rests.\n(a) Ada rests.\n 4.2.1 A monk rests.\n7. Ben rests.\n3(b) Ben works.\n4.2 is a price.";
    let sentences = reading(text, EXTENDED).discourse.sentences;
    let clauses: Vec<_> = sentences
        .iter()
        .map(|it| it.clause.as_deref().unwrap_or(""))
        .collect();
    assert_eq!(clauses, ["4.2", "(a)", "4.2.1", "7", "3(b)", ""]);
    assert_eq!(sentences[0].span.of(text), "Every clerk rests.");
    same(&[(
        text,
        "Every clerk rests. Ada rests. A monk rests. Ben rests. Ben works. 4.2 is a price.",
    )]);
}

#[test]
fn unless_adds_a_condition_to_the_innermost_rule() {
    same(&[
        (
            "Every order is valid unless it is urgent.",
            "If there is an order and it is not provable that it is urgent then it is valid.",
        ),
        (
            "Ada works unless she is tired.",
            "If it is not provable that Ada is tired then Ada works.",
        ),
        (
            "Every clerk signs every order, unless the order is urgent or the clerk rests.",
            "For every clerk X if there is an order Y and it is not provable that Y is urgent or that X rests then X signs Y.",
        ),
        (
            "Every clerk rests and signs every order unless the clerk is tired.",
            "If there is a clerk X and it is not provable that X is tired then X rests and signs every order.",
        ),
        (
            "A monk signs every order unless he is tired. He rests.",
            "There is a monk X. If there is an order Y and it is not provable that X is tired then X signs Y. X rests.",
        ),
    ]);
    finds(
        EXTENDED,
        &[("Ada signs an order unless it is urgent.", "ace/anaphor it")],
    );
}

#[test]
fn by_default_wraps_all_that_the_sentence_says() {
    let rule = "every clerk rests unless the clerk works.";
    let wrapped = drs(&format!("By default, {rule}"), EXTENDED);
    let [Condition::Default(inner)] = &wrapped.conditions[..] else {
        panic!("{wrapped}")
    };
    assert!(equivalent(inner, &drs(rule, EXTENDED)));
}

#[test]
fn a_total_ranges_over_its_plurals_and_holds_their_owner_fixed() {
    assert_eq!(
        drs(
            "The sum of the prices of the items of an order > 5.",
            EXTENDED
        )
        .to_string(),
        "drs([A,B],[object(A,order,countable,na,eq,1)-1/11,total(B,sum,C,drs([C,D],\
         [object(C,price,countable,na,eq,1)-1/5,object(D,item,countable,na,eq,1)-1/8,\
         relation(D,of,A)-1/10,relation(C,of,D)-1/7])),formula(B,>,int(5))-1/12])"
    );
    same(&[
        (
            "X is the number of Ada's orders.",
            "X is the number of the orders of Ada.",
        ),
        (
            "X is the number of all orders.",
            "X is the number of the orders.",
        ),
        (
            "X is the maximum of the prices of Ada + 1.",
            "X is (the maximum of the prices of Ada) + 1.",
        ),
    ]);
    has(
        "X is the number of the orders of Ada that are urgent.",
        "property(E,urgent,pos)-1/12,predicate(F,be,D,E)-1/11])",
    );
    for owner in ["87", "\"a\"", "Today", "2031-03-10"] {
        has(&format!("X is the sum of the prices of {owner}."), "total(");
    }
}

#[test]
fn a_total_word_is_a_plain_noun_before_anything_else() {
    has("X is the sum of Ada.", "object(B,sum,");
    finds(
        EXTENDED,
        &[("X is the sum of Y and Z.", "ace/w-quirk the sum of Y and Z")],
    );
}

#[test]
fn values_have_their_terms() {
    same(&[
        ("X = 15% + 100% + 0.5%.", "X = 0.15 + 1 + 0.005."),
        ("X = 1 + 15% of Y + 2.", "X = 1 + 0.15 * Y + 2."),
        (
            "X = 15% of the price of Ada.",
            "There is Ada's price Y. X = 0.15 * Y.",
        ),
        (
            "X = [$1,250.50, €3, -£3].",
            "X = [1250.5 USD, 3 EUR, -3 GBP].",
        ),
        ("X is Y * 2 rounded.", "X is (Y * 2) rounded to 0 places."),
        (
            "X is the price of Ada rounded up.",
            "There is Ada's price Y. X is Y rounded up.",
        ),
    ]);
    has(
        "X = 2032-02-29 + 30 days - Today.",
        "expr(-,expr(+,date('2032-02-29'),int(30,day)),today)",
    );
    has(
        "X is Y rounded down to 1 place.",
        "expr(round_down,B,int(1))",
    );
    finds(
        EXTENDED,
        &[
            ("X = 2031-02-29.", "ace/date 2031-02-29"),
            ("X = 2031-3-1.", "ace/date 2031-3-1"),
        ],
    );
}

#[test]
fn between_two_things_stays_a_preposition() {
    has("Ada is between Ben and a monk.", "modifier_pp(");
}

#[test]
fn strict_names_each_form_that_is_not_ace() {
    finds(
        STRICT,
        &[
            ("If Ada rests, then Ben rests.", "ace/extension ,"),
            ("X <= 1.", "ace/extension <="),
            ("X is “a”.", "ace/extension “a”"),
            ("4.2 Every clerk rests.", "ace/extension 4.2"),
            ("(a) Every clerk rests.", "ace/extension (a)"),
            ("Łukasz rests.", "ace/extension Łukasz"),
            ("X is at least 18.", "ace/extension at"),
            ("Ada must not rest.", "ace/extension not"),
            ("Ada rests unless Ben rests.", "ace/extension unless"),
            ("By default every clerk rests.", "ace/extension By"),
            ("X = the average of the prices.", "ace/extension the"),
            ("X = 15%.", "ace/extension 15%"),
            ("X = $3.", "ace/extension $3"),
            ("X = 3 EUR.", "ace/extension EUR"),
            ("X = Y rounded.", "ace/extension rounded"),
            ("X is Ada's price rounded.", "ace/extension rounded"),
        ],
    );
}

#[test]
fn strict_keeps_the_reading_of_a_form_that_is_ace() {
    for (text, part) in [
        (
            "X = 2031-03-10.",
            "expr(-,expr(-,int(2031),int(3)),int(10))",
        ),
        ("X = Today.", "named('Today')"),
        ("X is greater than 5.", "property(B,great,comp_than,int(5))"),
        ("X is between 1 and 5.", "modifier_pp(C,between,B)"),
        ("X is the sum of the prices.", "object(B,sum,"),
    ] {
        let printed = drs(text, STRICT).to_string();
        assert!(printed.contains(part), "{text}: {printed}");
    }
}
