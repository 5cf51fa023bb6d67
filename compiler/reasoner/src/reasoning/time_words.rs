//! Words for the steps that lowering adds for dates, rates and working days, which no author wrote.

use acec_lower::logic::{Arg, Form, Part, Word};
use acec_stdlib::time::HOLIDAY;

use super::words::Words;

impl Words<'_> {
    /// `None` for any other part. Its values are filled in.
    pub(super) fn step_in_time(&self, part: &Part) -> Option<String> {
        let value = |arg: &Arg| self.spoken(arg.as_value()?);
        match &part.form {
            Form::Unprovable(absent) => {
                let (atom, limits) = absent.parts.split_first()?;
                let is_added = absent.parts.iter().all(|it| it.place() == part.place());
                atom.as_atom()
                    .filter(|it| is_added && it.predicate.is_dated())?;
                let mut compared = limits
                    .iter()
                    .rev()
                    .filter(|it| matches!(it.form, Form::Compare(..)));
                let day = compared
                    .next()
                    .and_then(|it| value(it.contents().0.last()?));
                let is_of_others = limits
                    .iter()
                    .any(|it| matches!(it.form, Form::Unprovable(_)));
                match (limits.len(), day) {
                    (0, _) => Some("It has no further dates.".into()),
                    (_, Some(day)) if is_of_others => {
                        Some(format!("No later value holds on {day}."))
                    }
                    (1, Some(day)) => Some(format!("It had not ended before {day}.")),
                    _ => None,
                }
            }
            Form::Total(total) => {
                let counted = total.over.atoms().next()?;
                let is_added = total.result.as_var().is_none()
                    && total.over.parts.iter().all(|it| it.place() == part.place())
                    && total.over.parts.len() > 3;
                let count = value(&total.result)
                    .filter(|_| is_added && counted.predicate.word == Word::Noun(HOLIDAY.into()))?;
                Some(format!("The number of holidays on the way is {count}."))
            }
            _ => None,
        }
    }
}
