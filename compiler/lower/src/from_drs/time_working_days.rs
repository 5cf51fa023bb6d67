//! Working days, as the engine's weekdays and a count of the holidays among them.

use acec_drs::{Place, TotalKind, with_stack};
use acec_engine::Comparison::{AtMost, Less, NotEqual};
use acec_engine::{Calendar, Function, Number, Value};
use acec_stdlib::time::{HOLIDAY, WEEKDAY, WORKING_DAY};

use super::Reader;
use super::time::{calendar, compare, phrase};
use crate::logic::{Arg, Atom, Form, Phrase, Predicate, Total, Var, Word};
use crate::values::quantity;

fn one(unit: &str) -> Arg {
    Arg::Value(quantity(&Number::ONE, unit))
}

fn apply(function: Function, left: &Arg, right: &Arg) -> Arg {
    Arg::apply(function, vec![left.clone(), right.clone()])
}

fn is_in_working_days(arg: &Arg) -> bool {
    match arg {
        Arg::Value(Value::Quantity { unit, .. }) => &**unit == WORKING_DAY,
        Arg::Apply(Function::Multiply, factors) => factors.iter().any(is_in_working_days),
        _ => false,
    }
}

impl Reader {
    /// Rewrites each calculation with working days. The counts that it needs go to `out`.
    pub(super) fn pass_over_holidays(&mut self, arg: &mut Arg, place: Place, out: &mut Phrase) {
        let Arg::Apply(function, arguments) = arg else {
            return;
        };
        for argument in arguments.iter_mut() {
            with_stack(|| self.pass_over_holidays(argument, place, out));
        }
        *arg = match (&*function, &arguments[..]) {
            (Function::Add | Function::Subtract, [day, days])
                if is_in_working_days(days) && !is_in_working_days(day) =>
            {
                let count = apply(Function::Divide, days, &one(WORKING_DAY));
                let is_forward = *function == Function::Add;
                let holidays = self.holidays_within(day, &count, is_forward, place, out);
                let weekdays = apply(Function::Add, &count, &holidays);
                let weekdays = apply(Function::Multiply, &weekdays, &one(WEEKDAY));
                apply(function.clone(), day, &weekdays)
            }
            (Function::Divide, [Arg::Apply(Function::Subtract, days), unit])
                if *unit == one(WORKING_DAY) && !days.iter().any(is_in_working_days) =>
            {
                let (last, first) = (&days[0], &days[1]);
                let lies_between = |_: &mut Self, day: &Arg, _: &mut Phrase| {
                    vec![compare(first, Less, day), compare(day, AtMost, last)]
                };
                let holidays = self.count_holidays(lies_between, place, out);
                let weekdays = calendar(Calendar::Weekdays, first, last);
                apply(Function::Subtract, &weekdays, &holidays)
            }
            _ => return,
        };
    }

    /// How many holidays are passed on the way: those with fewer than `count` working days before
    /// them, from the start on.
    fn holidays_within(
        &mut self,
        start: &Arg,
        count: &Arg,
        is_forward: bool,
        place: Place,
        out: &mut Phrase,
    ) -> Arg {
        let in_order = |near: &Arg, comparison, far: &Arg| match is_forward {
            true => compare(near, comparison, far),
            false => compare(far, comparison, near),
        };
        let is_passed = |reader: &mut Self, holiday: &Arg, over: &mut Phrase| {
            let lies_between = |_: &mut Self, other: &Arg, _: &mut Phrase| {
                vec![
                    in_order(start, Less, other),
                    in_order(other, AtMost, holiday),
                ]
            };
            let passed = reader.count_holidays(lies_between, place, over);
            let eve = |day: &Arg| apply(Function::Subtract, day, &one("day"));
            let weekdays = match is_forward {
                true => calendar(Calendar::Weekdays, start, holiday),
                false => calendar(Calendar::Weekdays, &eve(holiday), &eve(start)),
            };
            let worked = apply(Function::Subtract, &weekdays, &passed);
            vec![
                in_order(start, Less, holiday),
                compare(&worked, Less, count),
            ]
        };
        self.count_holidays(is_passed, place, out)
    }

    /// The number of holidays from Monday to Friday that meet some conditions.
    fn count_holidays(
        &mut self,
        conditions: impl FnOnce(&mut Self, &Arg, &mut Phrase) -> Vec<Form>,
        place: Place,
        out: &mut Phrase,
    ) -> Arg {
        let [day, count]: [Var; 2] = [HOLIDAY, "holidays"].map(|it| self.supply.fresh(it));
        let holiday = Atom::new(
            Predicate::plain(Word::Noun(HOLIDAY.into())),
            vec![day.arg()],
        );
        let mut over = phrase(&[&day], [Form::Atom(holiday)], place);
        let part = Arg::Value(Value::Text("weekday".into()));
        let weekday = calendar(Calendar::Name, &day.arg(), &part);
        let mut forms = conditions(self, &day.arg(), &mut over);
        forms.extend(
            ["Saturday", "Sunday"]
                .map(|it| compare(&weekday, NotEqual, &Arg::Value(Value::symbol(it)))),
        );
        over.append(phrase(&[], forms, place));
        let total = Total {
            result: count.arg(),
            kind: TotalKind::Number,
            of: day.arg(),
            over,
        };
        out.append(phrase(&[&count], [Form::Total(Box::new(total))], place));
        count.arg()
    }
}
