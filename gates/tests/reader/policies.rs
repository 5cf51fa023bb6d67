//! Seeded policies in English, and facts for them in which values repeat.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

pub const PEOPLE: [&str; 5] = ["Ann", "Bob", "Cy", "Dee", "Eve"];
pub const CARS: [&str; 3] = ["Car1", "Car2", "Car3"];
pub const ITEMS: [&str; 4] = ["Pen", "Ink", "Cup", "Mug"];
pub const STATUSES: [&str; 3] = ["Gold", "Silver", "Bronze"];
pub const COLORS: [&str; 2] = ["Teal", "Plum"];
const MONTHS: [&str; 3] = ["January", "February", "March"];
pub const ADJECTIVES: [&str; 4] = ["eligible", "senior", "trusted", "exempt"];
const COMPARISONS: [&str; 4] = ["more than", "less than", "at least", "at most"];

pub struct Policy {
    pub facts: Vec<String>,
    /// Each reads only what the facts and the rules before it give.
    pub rules: Vec<String>,
    /// One for each rule.
    pub questions: Vec<String>,
}

impl Policy {
    pub fn sentences(&self) -> Vec<String> {
        [&self.rules[..], &self.facts].concat()
    }
}

/// Throws the same numbers in every run.
pub struct Dice(TestRunner);

impl Dice {
    pub fn new() -> Self {
        Self(TestRunner::deterministic())
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (0..bound).new_tree(&mut self.0).unwrap().current()
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn mostly(&mut self) -> bool {
        self.below(5) > 0
    }

    pub fn shuffle(&mut self, sentences: &mut [String]) {
        for last in 1..sentences.len() {
            sentences.swap(last, self.below(last + 1));
        }
    }

    pub fn policy(&mut self) -> Policy {
        let total = self.total();
        let mut rules = vec![format!(
            "If there is a person and T is {total} then the score of the person is T."
        )];
        let mut questions = vec!["What is the score of which person?".to_owned()];
        for (at, adjective) in ADJECTIVES.iter().enumerate() {
            let mut derived = Vec::from_iter(
                ADJECTIVES[..at]
                    .iter()
                    .map(|it| format!("the person is {it}")),
            );
            derived.push(format!(
                "the score of the person is {}",
                self.comparison(30)
            ));
            let [first, second] = [(); 2].map(|()| self.sides(&derived).join(" or "));
            let then = format!("the person is {adjective}");
            rules.push(match self.below(4) {
                0 => format!("If there is a person, and {first} then {then}."),
                1 => format!("If there is a person, and {first}, and {second} then {then}."),
                2 => format!("If there is a person, and {first} then {then} unless {second}."),
                _ => format!("Every person is {adjective} unless {first}."),
            });
            questions.push(format!("Which person is {adjective}?"));
        }
        let facts = self.facts();
        Policy {
            facts,
            rules,
            questions,
        }
    }

    /// One to three conditions on "the person". They are often of one kind, so that a later one
    /// repeats the attribute of an earlier one.
    pub fn sides(&mut self, derived: &[String]) -> Vec<String> {
        let (mut sides, mut kind) = (Vec::new(), self.below(10));
        for _ in 0..=self.below(3) {
            let mut side = self.condition(kind, derived);
            if !self.mostly() {
                let other = self.below(10);
                side = format!("{side} and {}", self.condition(other, derived));
            }
            sides.push(side);
            if self.below(3) == 0 {
                kind = self.below(10);
            }
        }
        sides
    }

    fn condition(&mut self, kind: usize, derived: &[String]) -> String {
        let (status, color) = (self.pick(&STATUSES), self.pick(&COLORS));
        match kind {
            0 | 1 => format!("the status of the person is {status}"),
            2 => format!("the grade of the person is {}", self.comparison(4)),
            3 => format!("the rank of the manager of the person is {}", self.below(2)),
            4 => format!("the person owns a car whose color is {color}"),
            5 => {
                let bound =
                    self.pick(&["at least", "more than", "at most", "less than", "exactly"]);
                format!("the person owns {bound} 2 {}cars", self.pick(&["", "old "]))
            }
            6 | 7 => format!("{} is {}", self.total(), self.comparison(30)),
            8 if !derived.is_empty() => derived[self.below(derived.len())].clone(),
            _ => format!("the person does not provably own {}", self.pick(&CARS)),
        }
    }

    fn comparison(&mut self, below: usize) -> String {
        format!("{} {}", self.pick(&COMPARISONS), self.below(below))
    }

    fn total(&mut self) -> String {
        let values = self.pick(&[
            "the wages of the person",
            "the prices of the items of the person",
            "the wages of the children of the person",
        ]);
        match self.below(8) {
            0 => "the number of the items of the person".to_owned(),
            1 => format!("the maximum of {values}"),
            2 => format!("the minimum of {values}"),
            _ => format!("the sum of {values}"),
        }
    }

    /// Some things lack an attribute, and some facts are said twice.
    pub fn facts(&mut self) -> Vec<String> {
        let (mut sure, mut likely) = (Vec::new(), Vec::new());
        for person in PEOPLE {
            sure.push(format!("{person} is a person."));
            likely.extend([
                format!("The status of {person} is {}.", self.pick(&STATUSES)),
                format!("The grade of {person} is {}.", self.below(4)),
                format!("The rank of {person} is {}.", self.below(2)),
                format!("{} is a manager of {person}.", self.pick(&PEOPLE)),
            ]);
            for month in MONTHS {
                let wage = self.pick(&["5", "5", "10"]);
                likely.extend([
                    format!("The wage of {person} is {wage} in {month}."),
                    format!("{person} owns {}.", self.pick(&CARS)),
                    format!("{} is an item of {person}.", self.pick(&ITEMS)),
                ]);
            }
            likely.push(format!("{person} is a child of {}.", self.pick(&PEOPLE)));
        }
        for car in CARS {
            sure.push(format!("{car} is a car."));
            likely.push(format!("{car} is old."));
            likely.push(format!("The color of {car} is {}.", self.pick(&COLORS)));
        }
        for item in ITEMS {
            likely.push(format!(
                "The price of {item} is {}.",
                self.pick(&["5", "10"])
            ));
        }
        likely.retain(|_| self.mostly());
        for _ in 0..4 {
            sure.push(likely[self.below(likely.len())].clone());
        }
        [sure, likely].concat()
    }
}
