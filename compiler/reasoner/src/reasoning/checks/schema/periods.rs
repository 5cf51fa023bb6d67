//! Months beside days, which have no fixed ratio.

use acec_engine::{MONTH, Number, SECOND, Value};
use acec_lower::logic::Modifier;
use acec_lower::schema::{Clash, Holder, Manner, Meeting, Sort};

use super::judge::Judge;

const SECONDS_PER_DAY: u32 = 86_400;

pub(super) fn is_months_beside_days(clash: &Clash) -> bool {
    let has = |unit: &str| [&clash.0, &clash.1].contains(&&Sort::Measure(unit.into()));
    has(MONTH) && has(SECOND)
}

impl Judge<'_> {
    /// Whether "within 2 weeks" meets "within 1 month", or the like, where the length of a month
    /// decides no case.
    pub fn holds_in_any_month(&self, meeting: &Meeting) -> bool {
        let within = Modifier::Preposition("within".into());
        let is_limit = |node| matches!(self.view.holder(node), Holder::Place(it, at) if at >= it.word.places() && it.modifiers.contains(&within));
        let sides = [meeting.left, meeting.right];
        if meeting.manner != Manner::Same
            || !sides.into_iter().any(is_limit)
            || !self
                .view
                .clash(meeting)
                .is_some_and(|it| is_months_beside_days(&it))
        {
            return false;
        }
        let seen = sides.map(|it| self.view.seen(it));
        let amounts = |base: &str| {
            let examples = seen.iter().flat_map(|it| &it.examples);
            Vec::from_iter(examples.filter_map(|it| match &it.value {
                Value::Quantity { amount, unit } if &**unit == base => Some(amount.clone()),
                _ => None,
            }))
        };
        let (months, seconds) = (amounts(MONTH), amounts(SECOND));
        let is_close = |months: &Number| {
            let [least, most] = [28, 31].map(|days| months * Number::from(days * SECONDS_PER_DAY));
            seconds.iter().any(|it| least <= *it && *it <= most)
        };
        !seen.iter().any(|it| it.is_partial) && !months.iter().any(is_close)
    }
}
