//! Holds a question about a day or a period against what may or must be done "in July" or "on Sundays".

use std::collections::BTreeSet;

use acec_drs::{Modal, Term};

use super::time::{Spot, Timer};
use super::{Fault, spoken};
use crate::policy::calendar::{Days, Grain, WEEKDAYS};
use crate::policy::meaning::{Item, Modifier, Said};
use crate::policy::occasions::Occasion;

impl Timer<'_> {
    /// The kinds of time with which the policy gives or denies a statement under its modal.
    pub(super) fn occasions(&self, said: &Said) -> BTreeSet<Occasion> {
        let all = self
            .uses(said)
            .into_iter()
            .flat_map(|it| &it.timing.occasions);
        all.filter(|it| Some(it.0) == said.modal)
            .map(|it| it.1)
            .collect()
    }

    pub(super) fn place_modals_in_time(&mut self, stated: &Days) {
        for spot in self.spots.clone() {
            let Some(mut said) = self.said(spot).filter(|it| it.modal.is_some()).cloned() else {
                continue;
            };
            if spot.condition.is_some() || self.meaning.is_question {
                said.modifiers
                    .iter_mut()
                    .for_each(|it| self.name_weekday(it));
            }
            if self.meaning.is_question {
                self.add_times_around(&mut said, stated, spot);
            }
            self.put(spot, Item::Said(said));
        }
    }

    /// "On a Sunday" as "on Sundays".
    fn name_weekday(&mut self, modifier: &mut Modifier) {
        let Modifier::Preposition(word, term) = modifier else {
            return;
        };
        let Some(thing) = term.as_referent().filter(|_| &**word == "on") else {
            return;
        };
        let own = &self.meaning[thing];
        let is_bare = own.asked.is_none()
            && !own.is_definite
            && self.meaning[own.description].items.len() == 1;
        let mut days = WEEKDAYS.words();
        if let Some(day) =
            days.find(|day| is_bare && own.kinds.iter().any(|it| it.eq_ignore_ascii_case(day)))
        {
            *term = Term::Named(format!("{day}s").into());
            self.meaning[thing].alias = Some(term.clone());
        }
    }

    /// Says each time that the policy speaks of, and in which the time asked about lies. A denial
    /// for any of them then denies the whole.
    fn add_times_around(&mut self, said: &mut Said, stated: &Days, spot: Spot) {
        let timed = |it: &Modifier| Some((Occasion::of(it, self.meaning)?, it.object()?.clone()));
        let mut times = Vec::from_iter(said.modifiers.iter().filter_map(timed));
        if stated.first.is_some() || times.iter().any(|it| it.0 == Occasion::Day) {
            self.warn_of_loose_time(said);
        }
        let mut kinds = self.occasions(said);
        if kinds.is_empty() {
            return;
        }
        let asks_when = said.modifiers.iter().any(|it| match it {
            Modifier::Asked(_) => true,
            other => other
                .object()
                .and_then(Term::as_referent)
                .is_some_and(|it| self.meaning[it].asked.is_some()),
        });
        let has_own_time =
            !times.is_empty() || asks_when || said.bounded.as_ref().is_some_and(|it| it.is_moment);
        // A duty that is asked about with no day is owed whenever it falls due.
        let is_of_today =
            stated.first.is_some() || said.modal == Some(Modal::May) && !spot.is_in_total;
        if is_of_today && !has_own_time {
            times.push((Occasion::Day, Term::Today));
        }
        for grain in self
            .uses(said)
            .iter()
            .flat_map(|it| &it.timing.grains_under_modals)
        {
            match grain {
                Grain::Year => kinds.insert(Occasion::Year),
                Grain::Month => kinds.insert(Occasion::MonthOfYear),
                Grain::Unknown => false,
            };
        }
        for (own, time) in times {
            for around in kinds.iter().filter_map(|it| it.around(own, &time)) {
                if !said.modifiers.contains(&around) {
                    said.modifiers.push(around);
                }
            }
        }
    }

    fn warn_of_loose_time(&mut self, said: &Said) {
        let mut all = self
            .uses(said)
            .into_iter()
            .flat_map(|it| &it.timing.loose_times);
        if let Some((_, noun)) = all.find(|it| Some(it.0) == said.modal) {
            let [word, noun] = [said.word.lemma(), noun].map(|it| spoken(it));
            self.warnings.push(Fault {
                token: said.token,
                message: format!(
                    "the policy limits `{word}` by `{noun}`, and this day is not held against that"
                ),
                help: "name the days or months there, as in `on Sundays` or `in July`".into(),
            });
        }
    }
}
