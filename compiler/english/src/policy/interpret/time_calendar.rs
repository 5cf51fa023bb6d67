//! Comparisons and calculations that go by the calendar.

use acec_drs::{Comparison, Number, Operator, Symbol, Term, with_stack};
use acec_stdlib::time::{AGE, HOLIDAY, WEEKDAY, WORKING_DAY};
use acec_stdlib::units::{self, CLOCK};

use super::time::{Spot, Timer, equality, object};
use super::{Done, fault};
use crate::policy::calendar::{MONTHS, WEEKDAYS, named, one, part_of, unit_counted_by};
use crate::policy::meaning::{Compare, Item, Modifier, Purpose, Said, Sort, Word};

fn apply(operator: Operator, left: Term, right: Term) -> Term {
    Term::Expression(operator, left.into(), right.into())
}

/// The unit of "3 months" or "N months".
fn unit_of(term: &Term) -> Option<&str> {
    match term {
        Term::Number(_, unit) => unit.as_deref(),
        Term::Expression(Operator::Multiply, left, right) => {
            unit_of(right).or_else(|| unit_of(left))
        }
        _ => None,
    }
}

fn is_working_day(unit: &str) -> bool {
    matches!(unit, WORKING_DAY | "business-day")
}

fn with_unit(term: &mut Term, unit: &str) {
    match term {
        Term::Number(_, Some(own)) if is_working_day(own) => *own = unit.into(),
        Term::Expression(Operator::Multiply, left, right) => {
            [left, right].into_iter().for_each(|it| with_unit(it, unit))
        }
        _ => {}
    }
}

fn weekday_of(day: &Term) -> Term {
    part_of(Operator::DateName, day.clone(), "weekday")
}

impl Timer<'_> {
    pub(super) fn read_the_calendar(&mut self) -> Done {
        for (spot, said) in self.statements(false) {
            if said.modal.is_none() {
                self.read_calendar_word(spot, &said)?;
            }
        }
        for spot in self.spots.clone() {
            let mut item = self.meaning[spot.scope].items[spot.index].clone();
            let (terms, token): (Vec<&mut Term>, _) = match &mut item {
                Item::Compare(compare) => {
                    self.compare_on_the_calendar(compare)?;
                    (vec![&mut compare.left, &mut compare.right], compare.token)
                }
                Item::Said(said) => {
                    for (_, limit) in said.bounded.iter_mut().flat_map(|it| &mut it.limits) {
                        if let Word::Owned(attribute) = &said.word {
                            self.as_count_of(attribute, limit, said.token)?;
                        }
                    }
                    let limits = said
                        .bounded
                        .iter_mut()
                        .flat_map(|it| &mut it.limits)
                        .map(|it| &mut it.1);
                    let objects = said.modifiers.iter_mut().filter_map(|it| match it {
                        Modifier::Preposition(_, object) => Some(object),
                        _ => None,
                    });
                    (
                        said.arguments
                            .iter_mut()
                            .chain(limits)
                            .chain(objects)
                            .collect(),
                        said.token,
                    )
                }
                _ => continue,
            };
            terms
                .into_iter()
                .try_for_each(|it| self.count_working_days(it, token))?;
            self.put(spot, item);
        }
        Ok(())
    }

    /// "The year of X", "is a Saturday", "falls on a working day", where the policy gives no such word.
    fn read_calendar_word(&mut self, spot: Spot, said: &Said) -> Done {
        let (subject, token) = (&said.arguments[0], said.token);
        if self.uses(said).iter().any(|it| it.is_given()) && !matches!(said.word, Word::Placed(_)) {
            return Ok(());
        }
        let is_plain = said.modifiers.is_empty() && said.bounded.is_none();
        match (&said.word, &**said.word.lemma()) {
            (Word::Owned(_), part @ ("year" | "quarter" | "month" | "weekday" | "day"))
                if is_plain =>
            {
                let owner = &said.arguments[1];
                let is_variable = owner
                    .as_referent()
                    .is_some_and(|it| self.meaning[it].variable.is_some())
                    && self.kinds(owner).is_empty()
                    || matches!(owner, Term::Cell(_));
                let value = subject.as_referent().filter(|it| {
                    self.meaning[*it].description == spot.scope
                        && self.meaning[spot.scope].items.len() == 1
                });
                let operator = if matches!(part, "month" | "weekday") {
                    Operator::DateName
                } else {
                    Operator::DateNumber
                };
                if let Some(value) =
                    value.filter(|_| (is_variable || self.is_day(owner)) && !self.is_surveying)
                {
                    self.meaning[value].alias = Some(part_of(operator, owner.clone(), part));
                }
            }
            (Word::Verb(_) | Word::Placed(_), "fall" | "on")
                if self.is_day(subject) && said.bounded.is_none() =>
            {
                if let Some((_, day)) = object(said, &["on"]).filter(|_| said.modifiers.len() == 1)
                {
                    let is_weekday = matches!(day, Term::Named(it) if WEEKDAYS.has(it));
                    let own = if is_weekday {
                        weekday_of(subject)
                    } else {
                        subject.clone()
                    };
                    self.put(spot, equality(own, day.clone(), token));
                }
            }
            (Word::Noun(_), noun) if is_plain && !self.is_surveying => {
                let noun = if noun == "day" && self.take_working(spot, subject) {
                    WORKING_DAY
                } else {
                    noun
                };
                let all = Vec::from_iter(WEEKDAYS.words());
                let days = match all.iter().position(|it| it.eq_ignore_ascii_case(noun)) {
                    Some(at) => &all[at..=at],
                    None if matches!(noun, "weekend" | "weekend-day") => &all[5..],
                    None if noun == "weekday" || is_working_day(noun) => &all[..5],
                    None => return Ok(()),
                };
                let is_it =
                    |day: &str| equality(weekday_of(subject), Term::Named(day.into()), token);
                let test = match days {
                    [day] => is_it(day),
                    _ => Item::Or(Vec::from_iter(days.iter().map(|day| {
                        let side = self.meaning.open(spot.scope, Purpose::Test);
                        self.meaning[side].items.push(is_it(day));
                        side
                    }))),
                };
                self.put(spot, test);
                if is_working_day(noun) && self.has_holidays(token)? {
                    let absent = self
                        .meaning
                        .enter(spot.scope, Purpose::Test, Item::Unprovable);
                    self.meaning.say(
                        absent,
                        Said::new(Word::Noun(HOLIDAY.into()), vec![subject.clone()], token),
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes away the adjective of "a working day", and tells whether there was one.
    fn take_working(&mut self, noun: Spot, day: &Term) -> bool {
        let is_it = |(spot, said): &(Spot, Said)| {
            spot.scope == noun.scope
                && said.arguments[0] == *day
                && said.word == Word::Adjective("working".into())
        };
        let found = self.statements(false).into_iter().find(is_it);
        found.map(|it| self.remove(it.0)).is_some()
    }

    fn compare_on_the_calendar(&mut self, compare: &mut Compare) -> Done {
        if let Some(attribute) = self.kinds(&compare.left).first() {
            self.as_count_of(attribute, &mut compare.right, compare.token)?;
        }
        let is_time = |it: &Term| {
            unit_of(it) == Some(CLOCK)
                || self
                    .kinds(it)
                    .first()
                    .is_some_and(|it| self.glossary.owned(it).sort() == Some(&Sort::Time))
        };
        if is_time(&compare.left) || is_time(&compare.right) {
            for now in [&mut compare.left, &mut compare.right]
                .into_iter()
                .filter(|it| **it == Term::Now)
            {
                *now = part_of(Operator::TimeOfDay, Term::Now, "UTC");
            }
        }
        let (left, right) = (
            self.meaning.resolved(&compare.left).clone(),
            &mut compare.right,
        );
        if let Some(unit) = unit_counted_by(&left) {
            as_count(&unit, right);
        }
        let has_no_fixed_length = unit_of(right).is_some_and(|it| {
            is_working_day(it) || units::find(it).is_some_and(|it| it.base == "month")
        });
        match (left, &*right) {
            (Term::Expression(Operator::Subtract, later, earlier), _)
                if has_no_fixed_length && !matches!(*earlier, Term::Number(..)) =>
            {
                *right = apply(Operator::Add, *earlier, right.clone());
                compare.left = *later;
            }
            (Term::Expression(Operator::DateName, day, part), other) if *part == named("month") => {
                let is_order =
                    !matches!(compare.comparison, Comparison::Equal | Comparison::NotEqual);
                let number = match other {
                    Term::Named(name) if is_order => MONTHS
                        .words()
                        .position(|it| *it == **name)
                        .map(|it| Number::from(it + 1)),
                    Term::Number(number, None) => Some(number.clone()),
                    _ => None,
                };
                if let Some(number) = number {
                    *right = Term::Number(number, None);
                    compare.left = part_of(Operator::DateNumber, *day, "month");
                }
            }

            _ => {}
        }
        Ok(())
    }

    /// Takes the unit off a value that is compared with an attribute which counts that unit.
    fn as_count_of(&self, attribute: &Symbol, limit: &mut Term, token: usize) -> Done {
        let is_in_months = matches!(limit, Term::Expression(Operator::Divide, _, year) if **year == Term::Number(12.into(), None));
        if &**attribute == AGE && is_in_months && self.glossary.date_of_birth().is_some() {
            let help = "write `the number of months between their date of birth and today`";
            return fault(
                token,
                "the age that follows from a date of birth is in whole years",
                help,
            );
        }
        if let Some(unit) = &self.glossary.owned(attribute).timing.counts {
            as_count(unit, limit);
        }
        Ok(())
    }

    fn has_holidays(&mut self, token: usize) -> Done<bool> {
        self.is_dependent = true;
        let holidays = self.glossary.noun(&HOLIDAY.into());
        if holidays.sorts.contains(&Sort::Thing) && !self.is_surveying {
            let help = "say it of the day itself, as in `2031-12-25 is a holiday`";
            return fault(
                token,
                "the policy gives holidays that are no days, so it is not clear which days are worked",
                help,
            );
        }
        Ok(holidays.is_given())
    }

    fn is_in_working_days(&self, term: &Term) -> bool {
        let sort = self.kinds(term).first().and_then(|it| {
            self.glossary
                .owned(it)
                .sort()
                .or(self.glossary.noun(it).sort())
        });
        unit_of(term).is_some_and(is_working_day)
            || matches!(sort, Some(Sort::Quantity(it)) if is_working_day(it))
    }

    /// Makes the working days that move a day, or lie between two, weekdays if the policy has no holidays.
    fn count_working_days(&mut self, term: &mut Term, token: usize) -> Done {
        let Term::Expression(operator, left, right) = term else {
            with_unit(term, WORKING_DAY);
            return Ok(());
        };
        with_stack(|| self.count_working_days(left, token))?;
        with_stack(|| self.count_working_days(right, token))?;
        if !self.is_in_working_days(right) || self.is_in_working_days(left) {
            return Ok(());
        }
        match (*operator, &**left) {
            (Operator::Add | Operator::Subtract, _) => {
                let unit = if self.has_holidays(token)? {
                    WORKING_DAY
                } else {
                    WEEKDAY
                };
                if unit_of(right).is_some() {
                    with_unit(right, unit);
                } else {
                    let count = apply(Operator::Divide, (**right).clone(), one(WORKING_DAY));
                    **right = apply(Operator::Multiply, count, one(unit));
                }
            }
            (Operator::Divide, Term::Expression(Operator::Subtract, last, first))
                if **right == one(WORKING_DAY)
                    && !self.is_in_working_days(last)
                    && !self.has_holidays(token)? =>
            {
                *term = apply(
                    Operator::WeekdaysBetween,
                    (**first).clone(),
                    (**last).clone(),
                );
            }
            _ => {}
        }
        Ok(())
    }
}

/// "18 years" as 18, beside a count of years. Beside a count of months it is 216.
fn as_count(counted: &str, term: &mut Term) {
    let Term::Number(number, Some(unit)) = term else {
        return;
    };
    let number = Term::Number(number.clone(), None);
    let times = |factor: usize| {
        apply(
            Operator::Multiply,
            number.clone(),
            Term::Number(factor.into(), None),
        )
    };
    *term = match (counted, &**unit) {
        ("month", "year") => times(12),
        ("day", "week") => times(7),
        _ if counted == &**unit || is_working_day(counted) && is_working_day(unit) => number,
        _ => return,
    };
}
