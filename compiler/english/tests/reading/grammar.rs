use crate::support::{EXTENDED, STRICT, drs, finds, has, same};

#[test]
fn a_rule_has_apes_notation() {
    assert_eq!(
        drs("Every clerk signs at most 2 orders.", STRICT).to_string(),
        "drs([],[=>(drs([A],[object(A,clerk,countable,na,eq,1)-1/2]),drs([B,C],\
         [[object(B,order,countable,na,leq,2)-1/7,predicate(C,sign,A,B)-1/3]]))])"
    );
}

#[test]
fn determiners_give_their_boxes() {
    same(&[
        ("Every clerk rests.", "If there is a clerk X then X rests."),
        ("All clerks rest.", "Every clerk rests."),
        (
            "No clerk rests.",
            "If there is a clerk X then it is false that X rests.",
        ),
        (
            "Not every clerk rests.",
            "It is false that every clerk rests.",
        ),
        (
            "Every clerk's desk is valid.",
            "If there is a clerk X and there is a desk Y of X then Y is valid.",
        ),
        (
            "Ada signs nothing but orders.",
            "If Ada signs something X then X is an order.",
        ),
        ("Each of 2 clerks rests.", "For each of 2 clerks he rests."),
    ]);
    has("There is some ink.", "object(A,ink,mass,na,na,na)");
    has(
        "There are 2.5 kg of items.",
        "object(A,item,countable,kg,eq,2.5)",
    );
    has("Twelve clerks rest.", "countable,na,eq,12)");
}

#[test]
fn scope_follows_the_order_of_the_words() {
    same(&[
        (
            "Ada sends an order to every clerk.",
            "There is an order X. For every clerk Y Ada sends X to Y.",
        ),
        (
            "Ada sends every clerk an order.",
            "For every clerk Y there is an order X and Ada sends X to Y.",
        ),
        (
            "A clerk does not sign an order.",
            "There is a clerk X. It is false that X signs an order.",
        ),
        (
            "A clerk signs every order and rests.",
            "A clerk X signs every order. X rests.",
        ),
        ("Ada cannot rest.", "It is not possible that Ada rests."),
        (
            "Ada does not have to rest.",
            "It is not necessary that Ada rests.",
        ),
        (
            "Ada is not provably tired.",
            "It is not provable that Ada is tired.",
        ),
    ]);
}

#[test]
fn a_passive_is_its_active() {
    same(&[
        ("An order is signed by Ada.", "Ada signs an order."),
        ("An order is sent to Ben by Ada.", "Ada sends Ben an order."),
        ("Ben is sent an order by Ada.", "Ada sends an order to Ben."),
    ]);
}

#[test]
fn a_gap_may_be_any_object() {
    same(&[
        (
            "An order that Ada signs is valid.",
            "Ada signs an order X. X is valid.",
        ),
        (
            "A clerk who Ada sends an order to rests.",
            "Ada sends an order to a clerk X. X rests.",
        ),
        (
            "A desk at which Ada works is valid.",
            "Ada works at a desk X. X is valid.",
        ),
        (
            "A clerk who Ada is proud-of rests.",
            "Ada is proud-of a clerk X. X rests.",
        ),
        (
            "A clerk whose order Ada signs rests.",
            "There is a clerk X. Ada signs an order of X. X rests.",
        ),
        (
            "Which order does Ada not sign?",
            "Ada does not sign which order?",
        ),
        ("Where does Ada work?", "Ada works where?"),
    ]);
}

#[test]
fn connectives_bind_from_and_to_comma_or() {
    same(&[
        (
            "Ada rests and Ben rests or Ada works.",
            "Ada rests and Ben rests, or Ada works.",
        ),
        (
            "Ada rests or Ben rests, and Ada works.",
            "Ada rests or Ben rests. Ada works.",
        ),
        (
            "It is false that Ada rests and Ben rests.",
            "Ada does not rest. Ben rests.",
        ),
        (
            "Ada knows a clerk who rests and works.",
            "Ada knows a clerk who rests. Ada works.",
        ),
        (
            "Ada knows a clerk who signs an order that is valid and who rests.",
            "Ada knows a clerk X. X signs an order Y. Y is valid. X rests.",
        ),
    ]);
}

#[test]
fn agreement_decides_what_an_of_phrase_takes() {
    has("Ada signs an order of Ben and a clerk.", "relation(A,of,B)");
    same(&[(
        "An order of Ben and a desk rest.",
        "There is an order X of Ben. X and a desk rest.",
    )]);
}

#[test]
fn operators_group_by_precedence_and_to_the_left() {
    same(&[
        (
            "X = 1 + 2 * 3 ^ 4 ^ 5 - 6.",
            "X = (1 + (2 * ((3 ^ 4) ^ 5))) - 6.",
        ),
        ("X = 3 -1.", "X = (3) - (1)."),
    ]);
    has(
        "X = [- 3, {}, \"a\" & Y].",
        "list([int(-3),set([]),expr(&,string(a),B)])",
    );
}

#[test]
fn english_that_is_not_ace_stops_at_its_first_wrong_word() {
    finds(
        STRICT,
        &[
            ("A clerk rest.", "ace/syntax rest"),
            ("All clerks sign orders.", "ace/syntax orders"),
            ("A valid urgent order rests.", "ace/syntax urgent"),
            ("Ada is tired or great.", "ace/syntax great"),
            ("Ada rests if Ben rests.", "ace/syntax if"),
            ("A clerk she knows rests.", "ace/syntax she"),
            ("There is the clerk.", "ace/syntax ."),
            ("Ada works quickly gladly.", "ace/syntax gladly"),
            ("Does Ada rest or work?", "ace/syntax or"),
            ("Ada rests?", "ace/syntax ?"),
            ("Who rests.", "ace/syntax ."),
            ("Ada knows A clerk.", "ace/syntax clerk"),
            ("1 clerks rest.", "ace/syntax clerks"),
        ],
    );
}

#[test]
fn a_surprising_reading_is_announced() {
    finds(
        EXTENDED,
        &[
            (
                "There is no clerk such that Ada rests.",
                "ace/w-quirk no clerk",
            ),
            ("X is the price of Y * 2.", "ace/w-quirk Y * 2"),
            (
                "A clerk at whose desk Ada works rests.",
                "ace/w-quirk whose desk",
            ),
            (
                "A monk whose clerk knows himself rests.",
                "ace/w-quirk himself",
            ),
            (
                "There is a price of an item. Every item the price of which is valid rests.",
                "ace/w-quirk the price of which",
            ),
        ],
    );
}

#[test]
fn only_strict_lets_not_for_negate_earlier_sentences() {
    let text = "Ada rests. Not for every clerk Ben works.";
    same(&[(
        text,
        "Ada rests. It is false that for every clerk Ben works.",
    )]);
    finds(STRICT, &[(text, "ace/w-quirk Not for every clerk")]);
    assert_eq!(drs(text, STRICT).conditions.len(), 1);
}
