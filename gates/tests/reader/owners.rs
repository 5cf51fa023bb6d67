//! Seeded texts for the heading `Policy:`, worded as an owner words them.

use crate::policies::{ADJECTIVES, CARS, COLORS, Dice, ITEMS, PEOPLE, Policy, STATUSES};

const CODES: [&str; 5] = ["90210", "1090", "Ab90", "\"90-b\"", "\"10.1.2.3\""];
const TEXT_TESTS: [&str; 5] = [
    "starts with \"90\"",
    "ends with \"90\"",
    "contains \"b\"",
    "matches \"[0-9]+\"",
    "is in 10.0.0.0/8",
];

pub fn policy(dice: &mut Dice) -> Policy {
    let mut rules = vec![format!("The score of a member is {}.", amount(dice))];
    let mut questions = vec!["What is the score of which member?".to_owned()];

    // One sentence grants, and the next forbids.
    let [granted, forbidden] = [(); 2].map(|()| condition(dice, &[]));
    rules.push(format!("A member may enter Lab if {granted}."));
    questions.push("Which members may enter Lab?".to_owned());
    rules.push(match dice.below(3) {
        0 => format!("A member must not enter Lab if {forbidden}."),
        1 => format!("A member cannot enter Lab unless {forbidden}."),
        _ => format!("A member may enter Lab only if {forbidden}."),
    });
    questions.push("Which members may not enter Lab?".to_owned());

    let mut derived = ["they may enter Lab", "they may not enter Lab"]
        .map(String::from)
        .to_vec();
    derived.push(format!("their score is {}", bound(dice, 12)));
    for adjective in ADJECTIVES {
        let [first, second, third] = [(); 3].map(|()| condition(dice, &derived));
        let then = format!("A member is {adjective}");
        rules.push(match dice.below(6) {
            0 => format!("{then} if {first}."),
            1 if !first.contains(" or ") => format!("{then} when {first}, or {second}."),
            2 => format!("{then} provided that {first}, unless {second}."),
            3 => format!("{then} if: (a) {first}; and (b) {second}."),
            4 => format!("{then} if: (a) {first}; (b) {second}; or (c) {third}."),
            _ => format!("Members are {adjective} unless {first}."),
        });
        questions.push(format!("Which members are {adjective}?"));
        derived.extend(["are", "are not"].map(|it| format!("they {it} {adjective}")));
    }

    let as_member = |fact: &String| fact.replace("is a person.", "is a member.");
    let mut facts = Vec::from_iter(dice.facts().iter().map(as_member));
    for person in PEOPLE {
        facts.push(format!("The code of {person} is {}.", dice.pick(&CODES)));
        facts.push(format!("{person} helps {}.", dice.pick(&PEOPLE[..2])));
    }
    Policy {
        facts,
        rules,
        questions,
    }
}

/// A value for each attribute that the facts leave unknown. The evaluator knows only true and false.
pub fn filling(facts: &[String]) -> Vec<String> {
    let attributes: [(&str, &[&str], &str); 5] = [
        ("status", &PEOPLE, "Silver"),
        ("grade", &PEOPLE, "2"),
        ("rank", &PEOPLE, "1"),
        ("color", &CARS, "Teal"),
        ("price", &ITEMS, "5"),
    ];
    let mut filling = Vec::new();
    for (attribute, owners, value) in attributes {
        let starts = owners
            .iter()
            .map(|it| format!("The {attribute} of {it} is"));
        let lacking = starts.filter(|start| !facts.iter().any(|it| it.starts_with(start)));
        filling.extend(lacking.map(|start| format!("{start} {value}.")));
    }
    filling
}

/// A condition on "they". `derived` has those that earlier rules give.
fn condition(dice: &mut Dice, derived: &[String]) -> String {
    let (color, car) = (dice.pick(&COLORS), dice.pick(&CARS));
    match dice.below(16) {
        0 => format!("their status is {}", dice.pick(&STATUSES)),
        1 => format!("their status is {} or Bronze", dice.pick(&STATUSES[..2])),
        2 => format!("their grade is {}", bound(dice, 4)),
        3 => format!("their manager's rank is {}", dice.below(2)),
        4 => format!("they own a car whose color is {color}"),
        5 => format!(
            "they own {} 2 cars",
            dice.pick(&["at least", "fewer than", "exactly"])
        ),
        6 => format!("{} is {}", total(dice), bound(dice, 25)),
        7 => format!("they do not own {car}"),
        8 => format!("they have {} child", dice.pick(&["a", "no"])),
        9 => format!("their code {}", dice.pick(&TEXT_TESTS)),
        10 => "they help another member".to_owned(),
        11 => "every car that they own is old".to_owned(),
        _ if derived.is_empty() => format!("they own {car}"),
        _ => derived[dice.below(derived.len())].clone(),
    }
}

fn bound(dice: &mut Dice, below: usize) -> String {
    let limit = dice.below(below);
    match dice.below(6) {
        0 => format!("{limit} or more"),
        1 => format!("between {limit} and {}", limit + below / 2),
        _ => format!(
            "{} {limit}",
            dice.pick(&["over", "under", "no more than", "at least"])
        ),
    }
}

fn total(dice: &mut Dice) -> &'static str {
    dice.pick(&[
        "the sum of their wages",
        "the total of the prices of their items",
        "the highest price of their items",
        "the number of their items",
    ])
}

fn amount(dice: &mut Dice) -> String {
    let (total, number) = (total(dice), 2 + dice.below(8));
    match dice.below(6) {
        0 => total.to_owned(),
        1 => format!("their grade times {number} plus their rank"),
        2 => format!("{total}, capped at {number}"),
        3 => format!("the greater of {number} and {total}"),
        4 => format!("the excess of {number} over their grade"),
        _ => format!("{number} if {}, otherwise 1", condition(dice, &[])),
    }
}
