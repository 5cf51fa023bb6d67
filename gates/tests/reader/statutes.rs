//! Seeded policies with dates and with clauses that outrank and except one another.

use crate::calendar::{Day, TODAY};
use crate::policies::{Dice, PEOPLE, Policy};

/// How many clauses say that a member is exempt, or is not.
const RANKED: usize = 4;

pub struct Statute {
    /// Its rules say who is red, green and blue.
    pub policy: Policy,
    /// They say who is exempt.
    pub clauses: Vec<String>,
}

/// A day in the three years up to Today. It is often the last of its month.
fn day(dice: &mut Dice) -> Day {
    let day = TODAY.plus_days(-31 - dice.below(1100) as i64);
    match dice.below(3) {
        0 => day.last_of_month(),
        _ => day,
    }
}

fn dated_condition(dice: &mut Dice) -> String {
    let (day, count) = (day(dice), 1 + dice.below(24));
    match dice.below(10) {
        0 => format!("the number of months between their start and Today is more than {count}"),
        1 => format!(
            "the number of years between their start and Today is at least {}",
            1 + count % 2
        ),
        2 => format!("their start plus {count} months is before {day}"),
        3 => format!("{} days after their start is before Today", count * 30),
        4 => format!("the last day of the month of their start is after {day}"),
        5 => format!("the first day of the month after their start is before {day}"),
        6 => format!("the year of their start is {}", day.year),
        7 => "they are senior on their start".to_owned(),
        8 => format!("they are senior on {day}"),
        _ => format!("their fee on their start is more than {}", count % 4),
    }
}

pub fn statute(dice: &mut Dice) -> Statute {
    let colours = ["red", "green", "blue"];
    let mut facts = Vec::new();
    for person in PEOPLE {
        facts.push(format!("{person} is a member."));
        facts.push(format!("The start of {person} is {}.", day(dice)));
        facts.push(format!(
            "The fee of {person} is {} from 2020-01-01.",
            dice.below(5)
        ));
        for said in [
            format!("{person} is senior"),
            format!("The fee of {person} is {}", dice.below(5)),
        ] {
            let (a, b) = (day(dice), day(dice));
            facts.push(match dice.below(3) {
                0 => format!("{said} from {a}."),
                _ => format!("{said} from {} until {}.", a.min(b), a.max(b)),
            });
        }
    }
    let rules = colours.map(|it| format!("A member is {it} if {}.", dated_condition(dice)));
    let mut clauses = Vec::new();
    let mut cites_the_one_before = false;
    for number in 1..=RANKED {
        let mut ranks = Vec::from_iter(
            cites_the_one_before.then(|| format!("Notwithstanding clause {}, ", number - 1)),
        );
        cites_the_one_before = dice.below(2) == 0 || !ranks.is_empty();
        if number < RANKED && !cites_the_one_before {
            ranks.push(format!("Subject to clause {}, ", number + 1));
        }
        let not = if number > 1 && dice.below(2) == 0 {
            "not "
        } else {
            ""
        };
        let start = ranks.pop().map_or("A".to_owned(), |it| it + "a");
        clauses.push(format!(
            "{number}. {start} member is {not}exempt if they are {}.",
            dice.pick(&colours)
        ));
    }
    for (number, cited) in [
        (RANKED + 1, 1 + dice.below(RANKED)),
        (RANKED + 2, RANKED + 1),
    ] {
        let colour = dice.pick(&colours);
        clauses.push(format!(
            "{number}. Clause {cited} does not apply to a member who is {colour}."
        ));
    }
    let questions = colours
        .iter()
        .chain(&["exempt"])
        .map(|it| format!("Which member is {it}?"));
    let policy = Policy {
        facts,
        rules: rules.into(),
        questions: questions.collect(),
    };
    Statute { policy, clauses }
}
