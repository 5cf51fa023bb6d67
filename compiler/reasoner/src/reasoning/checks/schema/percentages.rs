//! Calculations with percentages, which are kept as fractions.

use acec_drs::{Diagnostic, Location};
use acec_engine::{Function, Value};
use acec_lower::schema::{Manner, Meeting, Node, Sort, Source, View};
use acec_stdlib::messages::MISREAD_SPELLING;

use super::judge::{Judge, Warning};
use crate::reasoning::Theory;

fn holds_percentages(view: &View, node: Node) -> bool {
    Sort::telling(view.sorts(node)).eq([&Sort::Percentage])
}

impl Judge<'_> {
    /// "96% rounded to 1 place", which is 1.0. Whoever asks for more than two places means the
    /// fraction.
    pub fn rounded_percentage(&self, meeting: &Meeting) -> Option<Warning> {
        let rounded = match meeting.manner {
            Manner::Calculated(Function::Round) => "rounded",
            Manner::Calculated(Function::RoundUp) => "rounded up",
            Manner::Calculated(Function::RoundDown) => "rounded down",
            _ => return None,
        };
        let places = &self.view.constant(meeting.right)?.value;
        let places = (0..3).find(|it: &i64| Value::from(*it) == *places)?;
        if !holds_percentages(&self.view, meeting.left) {
            return None;
        }
        let (step, meant, precision) = [
            ("100%", "1%", ""),
            ("10%", "0.1%", " to 1 place"),
            ("1%", "0.01%", " to 2 places"),
        ][places as usize];
        let side = self.side(meeting.left, &Sort::Percentage);
        let message = format!(
            "{}, and 100% is 1, so this rounds to a multiple of {step}",
            side.said
        );
        let help = match self.theory.is_policy() {
            true => format!("write `{rounded} to a multiple of {meant}`"),
            false => format!("for a percentage P, write `(P * 100 {rounded}{precision}) / 100`"),
        };
        let source = Source::Sentence(meeting.site);
        Some(self.warning(MISREAD_SPELLING, source, (message, help), side.label))
    }
}

impl Theory {
    /// Drops each warning that `S + 5%` adds no share of S, if S is itself a percentage. Reading a
    /// sentence cannot know that.
    pub(crate) fn drop_sound_percentage_sums(&self, read: &mut Vec<Diagnostic>) {
        let is_about_sum = |it: &Diagnostic| {
            it.entry == MISREAD_SPELLING
                && it
                    .location
                    .as_ref()
                    .is_some_and(|it| it.text().ends_with('%'))
        };
        if !read.iter().any(is_about_sum) {
            return;
        }
        let inferred = self.inferred();
        let view = inferred.schema.view();
        let sentence = |it: &Location| (it.source.name().to_owned(), it.sentence);
        let mut are_sound = rustc_hash::FxHashMap::default();
        for meeting in inferred.schema.meetings() {
            if matches!(
                meeting.manner,
                Manner::Calculated(Function::Add | Function::Subtract)
            ) && holds_percentages(&view, meeting.right)
                && let Some(location) = self.locate(meeting.site)
            {
                *are_sound.entry(sentence(&location)).or_insert(true) &=
                    holds_percentages(&view, meeting.left);
            }
        }
        let is_sound = |it: &Location| are_sound.get(&sentence(it)) == Some(&true);
        read.retain(|it| !(is_about_sum(it) && it.location.as_ref().is_some_and(is_sound)));
    }
}
