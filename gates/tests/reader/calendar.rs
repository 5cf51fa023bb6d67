//! The calendar by counting one day at a time, with no library.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

pub const TODAY: Day = Day {
    year: 2031,
    month: 3,
    day: 30,
};

impl Day {
    pub fn parse(text: &str) -> Self {
        let parts = Vec::from_iter(text.split('-').map(|it| it.parse().unwrap()));
        let [year, month, day] = parts.try_into().unwrap();
        Self { year, month, day }
    }

    pub fn first_of_month(self) -> Self {
        Self { day: 1, ..self }
    }

    pub fn last_of_month(self) -> Self {
        let is_leap = self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0);
        let day = match self.month {
            2 => 28 + i64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        Self { day, ..self }
    }

    /// The same day of another month, or that month's last.
    pub fn plus_months(self, months: i64) -> Self {
        let count = self.year * 12 + self.month - 1 + months;
        let (year, month) = (count / 12, count % 12 + 1);
        let same = Self {
            year,
            month,
            ..self
        };
        same.min(same.last_of_month())
    }

    pub fn plus_days(self, days: i64) -> Self {
        let step = |it: Self, _| match days > 0 {
            true if it == it.last_of_month() => it.plus_months(1).first_of_month(),
            false if it.day == 1 => it.plus_months(-1).last_of_month(),
            _ => Self {
                day: it.day + days.signum(),
                ..it
            },
        };
        (0..days.abs()).fold(self, step)
    }

    /// How many whole months lie between this day and a later one.
    pub fn months_until(self, later: Self) -> i64 {
        assert!(self <= later, "the evaluator counts only forwards");
        (1..)
            .take_while(|it| self.plus_months(*it) <= later)
            .count() as i64
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
