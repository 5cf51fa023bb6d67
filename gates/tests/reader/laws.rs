//! Changes to an English text that must change no answer, or change it in a known way.

use acec_reasoner::Change;
use acec_reasoner::data::Table;

use crate::policies::{CARS, Dice, ITEMS, PEOPLE};
use crate::{Rows, answers, knowing, rows};

const CASES: usize = 15;

#[test]
fn a_condition_with_or_equals_a_rule_for_each_side() {
    let (mut dice, mut telling) = (Dice::new(), 0);
    let questions = ["Who is eligible?".to_owned(), "Who is exempt?".to_owned()];
    let rule = |it: &str| format!("If there is a person, and {it} then the person is eligible.");
    let unless = |it: &str| format!("Every person is exempt unless {it}.");
    for _ in 0..2 * CASES {
        let (facts, sides) = (dice.facts(), dice.sides(&[]));
        let either = sides.join(" or ");
        let joined = [vec![rule(&either), unless(&either)], facts.clone()].concat();
        let mut apart = Vec::from_iter(sides.iter().map(|it| rule(it)));
        apart.push(unless("the person is eligible"));
        let expected = answers(&[apart, facts].concat(), &questions);
        assert_eq!(
            answers(&joined, &questions),
            expected,
            "{}",
            joined.join("\n")
        );
        telling += usize::from(sides.len() > 1 && expected.iter().all(|it| !it.is_empty()));
    }
    assert!(telling >= CASES / 2, "{telling}");
}

/// The sentences with other names for the people, cars and items. They sort the other way round.
fn renamed(sentences: &[String]) -> Vec<String> {
    let rename = |sentence: &String| {
        let names = PEOPLE.iter().chain(&CARS).chain(&ITEMS).zip((0..99).rev());
        names.fold(sentence.clone(), |text, (name, number)| {
            let word = |it: &str| match it.strip_prefix(name) {
                Some(end @ ("" | "." | ",")) => format!("Other{number}{end}"),
                _ => it.to_owned(),
            };
            Vec::from_iter(text.split(' ').map(word)).join(" ")
        })
    };
    sentences.iter().map(rename).collect()
}

fn is_answered(answers: &[Rows]) -> bool {
    answers.iter().filter(|it| !it.is_empty()).count() > 1
}

#[test]
fn facts_about_unrelated_things_change_no_answer() {
    let (mut dice, mut answered) = (Dice::new(), 0);
    for _ in 0..CASES {
        let policy = dice.policy();
        let mut strangers = renamed(&dice.facts());
        strangers.retain(|it| !it.ends_with("is a person."));
        strangers.push("Every visitor who owns a dog is happy. Zed owns a dog.".to_owned());
        let expected = answers(&policy.sentences(), &policy.questions);
        let text = [policy.sentences(), strangers].concat();
        assert_eq!(
            answers(&text, &policy.questions),
            expected,
            "{}",
            text.join("\n")
        );
        answered += usize::from(is_answered(&expected));
    }
    assert!(answered >= CASES * 2 / 3, "{answered}");
}

#[test]
fn an_unrelated_unit_changes_no_rounding() {
    let mut dice = Dice::new();
    for _ in 0..CASES {
        let [own, other] = [(); 2].map(|()| dice.pick(&["kg", "g", "mg"]));
        let (whole, tenths) = (dice.below(50), 1 + dice.below(9));
        let knowledge = knowing(&[
            "If the weight of a parcel is W then the load of the parcel is W rounded up.".into(),
            format!("Box is a parcel. The weight of Box is {whole}.{tenths} {own}."),
            format!("The dose of Pill is 3 {other}."),
        ]);
        let expected = Rows::from([vec![format!("{} {own}", whole + 1)]]);
        assert_eq!(rows(&knowledge, "What is the load of Box?"), expected);
    }
}

#[test]
fn renaming_and_reordering_change_no_answer() {
    let (mut dice, mut answered) = (Dice::new(), 0);
    for _ in 0..CASES {
        let policy = dice.policy();
        let before = answers(&policy.sentences(), &policy.questions);
        let rename = |rows: &Rows| rows.iter().map(|it| renamed(it)).collect();
        let expected: Vec<Rows> = before.iter().map(rename).collect();
        let mut text = renamed(&policy.sentences());
        dice.shuffle(&mut text);
        assert_eq!(
            answers(&text, &policy.questions),
            expected,
            "{}",
            text.join("\n")
        );
        answered += usize::from(is_answered(&expected));
    }
    assert!(answered >= CASES * 2 / 3, "{answered}");
}

#[test]
fn doubling_the_rows_of_a_table_with_a_key_doubles_a_sum() {
    let ways = [
        (
            "Pay-{{id}} is a payment of {{payer}}. The amount of Pay-{{id}} is {{amount}}.",
            "What is the sum of the amounts of the payments of Ann?",
        ),
        (
            "The wage of {{payer}} is {{amount}} for Job-{{id}}.",
            "What is the sum of the wages of Ann?",
        ),
    ];
    let mut dice = Dice::new();
    for (template, question) in ways.into_iter().cycle().take(CASES) {
        let mut payments = vec![("Ann", 5)];
        for _ in 0..dice.below(8) {
            payments.push((dice.pick(&PEOPLE[..2]), 5 + 5 * dice.below(2)));
        }
        let sum: usize = payments
            .iter()
            .filter(|it| it.0 == "Ann")
            .map(|it| it.1)
            .sum();
        for times in [1, 2] {
            let mut csv = "id,payer,amount\n".to_owned();
            for (id, (payer, amount)) in payments.repeat(times).iter().enumerate() {
                csv += &format!("{id},{payer},{amount}\n");
            }
            let table = Table::decode("payments.csv", csv.clone().into(), template).unwrap();
            let mut knowledge = knowing(&["Ann is a person.".into()]);
            knowledge.change(Change::new().add_table(table)).unwrap();
            let expected = Rows::from([vec![(times * sum).to_string()]]);
            assert_eq!(rows(&knowledge, question), expected, "{template}\n{csv}");
        }
    }
}
