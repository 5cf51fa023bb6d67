//! The typed values of an answer.

use acec_reasoner::Value;

use crate::knowing;

fn rows(text: &str, question: &str) -> Vec<Vec<Value>> {
    knowing(text)
        .ask(question)
        .unwrap()
        .rows()
        .unwrap()
        .to_vec()
}

fn only(value: &str) -> Value {
    let rows = rows(&format!("Ann gets {value}."), "What does Ann get?");
    assert_eq!((rows.len(), rows[0].len()), (1, 1));
    rows[0][0].clone()
}

fn name(name: &str) -> Value {
    Value::Name(name.to_owned())
}

#[test]
fn a_name_differs_from_the_number_of_its_spelling() {
    let knowledge = knowing("Ann gets p:`42`. Ann gets 42.");
    let answer = knowledge.ask("What does Ann get?").unwrap();
    assert_eq!(answer.values().unwrap(), [[Some("42".to_owned())]]);
    let [first, second] = answer.rows().unwrap() else {
        panic!("there are two rows");
    };
    assert_eq!(first[..], [name("42")]);
    assert!(matches!(&second[..], [Value::Number(it)] if it.to_i64() == Some(42)));
}

#[test]
fn each_kind_of_value_has_its_type() {
    assert_eq!(only("\"a \\\"b\\\"\""), Value::String("a \"b\"".to_owned()));
    assert_eq!(only("a car"), Value::Unnamed);
    let (year, month, day) = (2031, 3, 10);
    assert_eq!(only("2031-03-10"), Value::Date { year, month, day });
    assert_eq!(
        only("[Bob, Al]"),
        Value::List(vec![name("Bob"), name("Al")])
    );
    assert_eq!(only("{Bob, Al}"), Value::Set(vec![name("Al"), name("Bob")]));
    let Value::Quantity { amount, unit } = only("2.5 kg") else {
        panic!("it is a quantity");
    };
    assert_eq!(
        (amount.to_string(), unit),
        ("2.5".to_owned(), "kg".to_owned())
    );
}

#[test]
fn numbers_are_exact() {
    let shown = |text| match only(text) {
        Value::Number(it) => (it.to_string(), it.to_i64(), it.to_f64()),
        other => panic!("{other:?}"),
    };
    assert_eq!(shown("15%"), ("0.15".to_owned(), None, 0.15));
    assert_eq!(shown("1/3"), ("1/3".to_owned(), None, 1.0 / 3.0));
    let huge = "100000000000000000000";
    assert_eq!(shown(huge), (huge.to_owned(), None, 1e20));
}

#[test]
fn counts_for_each_thing_are_rows_too() {
    let rows = rows(
        "Bob is a cat. Cy is a cat. Ann sees Bob. Ann sees Cy.",
        "Who sees how many cats?",
    );
    let [row] = &rows[..] else { panic!("{rows:?}") };
    assert!(
        matches!(&row[..], [who, Value::Number(it)] if *who == name("Ann") && it.to_i64() == Some(2))
    );
}
