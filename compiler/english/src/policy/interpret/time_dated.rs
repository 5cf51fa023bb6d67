//! Claims that hold on some days only, and the tests of them.

use acec_drs::{Comparison, Operator, Referent, Term};
use acec_stdlib::time::{AGE, BY, FROM, ON, UNTIL, VALUE_FROM, VALUE_ON};

use super::time::{Spot, Timer, equality, is_attribute, object, preposition};
use super::{Done, Fault, fault, spoken};
use crate::policy::calendar::{Days, date, extent};
use crate::policy::meaning::{Item, Said, Style, WHOLE, Word};
use crate::policy::words::classes::{LASTING, MEASURING};

const ENDS: [&str; 4] = ["until", "till", "through", "to"];

/// Whether a statement says what something is, and not what happens.
fn is_state(said: &Said) -> bool {
    said.verb.is_none() && !matches!(said.word, Word::Verb(_))
}

impl Timer<'_> {
    /// The first or last day that the object of "from" or "until" gives.
    fn edge(&self, said: &Said, term: &Term, is_first: bool) -> Option<Term> {
        if let Some((first, last)) = extent(term) {
            return Some(date(if is_first { first } else { last }));
        }
        let Term::Cell(cell) = term else {
            return self.is_day(term).then(|| term.clone());
        };
        // Rows settle nothing, so the column's name must show that it holds days, and no places or times.
        let column = cell.pattern.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|it| column.contains(it));
        let is_span = object(said, &ENDS[..3]).is_some()
            || has(&["start", "begin", "end"])
            || has(&["from"]) && object(said, &["to"]).is_none();
        let is_day = has(&["date", "day", "effective", "valid", "since", "expir"]);
        (!has(&["time", "hour"])
            && (is_day || is_span && (is_state(said) || LASTING.has(said.word.lemma()))))
        .then(|| term.clone())
    }

    /// Takes "from" and "until" off a statement, where they give days.
    fn take_days(&self, said: &mut Said) -> Days {
        let mut days = Days::default();
        let edge = |words: &[&str], is_first| {
            let (at, term) = object(said, words)?;
            Some((at, self.edge(said, term, is_first)?))
        };
        let first = edge(&["from"], true);
        let last = edge(&ENDS[..3], false).or_else(|| {
            let (at, term) = object(said, &ENDS[3..]).filter(|_| first.is_some())?;
            let is_cell = matches!(term, Term::Cell(_));
            Some((
                at,
                self.edge(said, term, false)
                    .or(is_cell.then(|| term.clone()))?,
            ))
        });
        // "Is from D1 to D2" has no other word to date.
        if matches!(&said.word, Word::Placed(it) if &**it == "from" || ENDS.contains(&&**it)) {
            return days;
        }
        let mut taken = Vec::from_iter(first.iter().chain(&last).map(|it| it.0));
        taken.sort_unstable();
        taken
            .into_iter()
            .rev()
            .for_each(|at| drop(said.modifiers.remove(at)));
        (days.first, days.last) = (first.map(|it| it.1), last.map(|it| it.1));
        days
    }

    /// Takes "before D" or "between D1 and D2" off a state that is claimed.
    fn take_bounds(said: &mut Said) -> Option<Days> {
        let is_lasting = is_attribute(said) || matches!(said.word, Word::Noun(_) | Word::Owned(_));
        let bounded = said
            .bounded
            .as_ref()
            .filter(|it| it.is_moment && said.modal.is_none())?;
        let is_span =
            bounded.limits.len() == 2 && is_state(said) && said.word != Word::Placed("".into());
        let mut days = (is_lasting
            || is_span && said.modifiers.len() > usize::from(matches!(said.word, Word::Placed(_))))
        .then(Days::default)?;
        for (comparison, limit) in &bounded.limits {
            let (first, last) = extent(limit)?;
            match comparison {
                Comparison::AtLeast => days.first = Some(date(first)),
                Comparison::Greater => days.first = Some(date(last.tomorrow().ok()?)),
                Comparison::AtMost => days.last = Some(date(last)),
                Comparison::Less => days.last = Some(date(first.yesterday().ok()?)),
                _ => return None,
            }
        }
        let value = Term::Referent(bounded.value);
        let at = said
            .modifiers
            .iter()
            .position(|it| it.object() == Some(&value))?;
        said.modifiers.remove(at);
        said.bounded = None;
        Some(days)
    }

    /// `stated` are the days that the whole sentence has.
    pub(super) fn date_claims(&mut self, stated: &Days) -> Done {
        let claims = self.statements(true);
        for predicate in claims.chunk_by(|a, b| a.0.condition == b.0.condition) {
            let (mut days, token) = (stated.clone(), predicate[0].1.token);
            for (spot, said) in predicate {
                let mut said = said.clone();
                let own = Self::take_bounds(&mut said).unwrap_or_else(|| self.take_days(&mut said));
                self.warn_of_unclear_end(&said);
                if own.first.is_some() && stated.first.is_some()
                    || own.last.is_some() && stated.last.is_some()
                {
                    return fault(
                        said.token,
                        "this has two first days, or two last days",
                        "give its days in one place",
                    );
                }
                if own != Days::default() {
                    (days.first, days.last) = (own.first.or(days.first), own.last.or(days.last));
                    self.put(*spot, Item::Said(said));
                }
            }
            // "Has been a member since" keeps its date, which a rule may compare.
            if let Some((spot, said)) = predicate
                .iter()
                .find(|it| matches!(it.1.word, Word::Noun(_)))
                && let (Some((_, since @ Term::Date(_))), Some(condition)) =
                    (object(said, &["since"]), spot.condition)
            {
                self.meaning.compare(
                    condition,
                    Term::Today,
                    Comparison::AtLeast,
                    since.clone(),
                    token,
                );
            }
            let [first, last] = [&days.first, &days.last].map(|it| it.as_ref().and_then(extent));
            if first
                .zip(last)
                .is_some_and(|(first, last)| last.0 < first.0)
            {
                return fault(
                    token,
                    "this ends before it starts",
                    "put the earlier day after `from`",
                );
            }
            match days == Days::default() {
                true => self.refuse_undated_value(predicate)?,
                false => self.date(predicate, days),
            }
        }
        Ok(())
    }

    /// Warns of an "until" that is left on a claim, if its column may hold days all the same.
    fn warn_of_unclear_end(&mut self, said: &Said) {
        let Some((_, Term::Cell(cell))) = object(said, &ENDS[..2]) else {
            return;
        };
        let column = cell.pattern.to_lowercase();
        if !["time", "hour"].iter().any(|it| column.contains(it))
            && !matches!(said.word, Word::Placed(_))
        {
            self.warnings.push(Fault {
                token: said.token,
                message: "these columns are not taken for the days on which this holds".into(),
                help: "put `date` in their names if they hold days, and `time` if they hold times"
                    .into(),
            });
        }
    }

    /// "The rate is 10%" beside "From 2015-01-01, the rate is 15%" would give two rates.
    fn refuse_undated_value(&mut self, predicate: &[(Spot, Said)]) -> Done {
        let is_sole = |it: &&(Spot, Said)| {
            it.1.style == Style::Attribute && matches!(it.1.word, Word::Noun(_)) && !it.0.is_denied
        };
        let Some((_, said)) = predicate.iter().find(is_sole) else {
            return Ok(());
        };
        self.is_dependent = true;
        let mut is_default = false;
        self.meaning.visit(WHOLE, &mut |it| {
            is_default |= matches!(it, Item::Default(_))
        });
        if self.is_surveying || is_default || !self.glossary.uses(&said.word).is_dated() {
            return Ok(());
        }
        let message = format!(
            "the {} has dates elsewhere, and this value has none",
            spoken(said.word.lemma())
        );
        fault(
            said.token,
            message,
            "say when it holds, with `from` or `until`",
        )
    }

    fn date(&mut self, predicate: &[(Spot, Said)], days: Days) {
        let (spot, token) = (predicate[0].0, predicate[0].1.token);
        if let Some(period) = days
            .period
            .filter(|_| predicate.iter().any(|it| is_attribute(&it.1)))
        {
            for (spot, _) in predicate {
                self.change(*spot, |it| {
                    it.modifiers.push(preposition("in", period.clone()))
                });
            }
            return;
        }
        // No rule looks these up for another day, so they need only hold or fail Today.
        let keeps_no_dates = |(spot, said): &(Spot, Said)| {
            said.modal.is_some() || spot.is_denied || spot.is_in_rule && spot.is_in_description
        };
        if let Some(condition) = spot
            .condition
            .filter(|_| predicate.iter().any(keeps_no_dates))
        {
            for (comparison, day) in [
                (Comparison::AtLeast, days.first),
                (Comparison::AtMost, days.last),
            ] {
                if let Some(day) = day {
                    self.meaning
                        .compare(condition, Term::Today, comparison, day, token);
                }
            }
            return;
        }
        for (spot, said) in predicate {
            if spot.is_in_description && !matches!(said.word, Word::Owned(_)) && predicate.len() > 1
            {
                continue;
            }
            // A cell shows no sort, but what is earned or weighed is an amount.
            let is_measured = matches!(said.arguments[..], [_, Term::Cell(_)])
                && MEASURING.iter().any(|it| *it.0 == **said.word.lemma());
            let is_amount = matches!(said.word, Word::Verb(_))
                && (said.sort.is_some() || is_measured)
                && predicate.len() == 1;
            let from = if is_attribute(said) || is_amount {
                VALUE_FROM
            } else {
                FROM
            };
            self.change(*spot, |said| {
                said.modifiers
                    .extend(days.first.clone().map(|it| preposition(from, it)));
                said.modifiers
                    .extend(days.last.clone().map(|it| preposition(UNTIL, it)));
            });
        }
    }

    pub(super) fn date_tests(&mut self, stated: &Days) -> Done {
        // "Was Ann a manager" on a day asks of that day alone, and "has Ann been" of any up to it.
        let is_perfect = self
            .words
            .iter()
            .any(|it| matches!(&*it.spelling, "been" | "ever" | "never"));
        let is_of_one_day = self.meaning.is_question && stated.first.is_some() && !is_perfect;
        let mut idle_date = None;
        for (spot, mut said) in self.statements(false) {
            if is_of_one_day && let Some((at, _)) = object(&said, &[BY]) {
                said.modifiers.remove(at);
                self.put(spot, Item::Said(said.clone()));
            }
            let uses = self.uses(&said);
            let day = object(&said, &["on", "at"]).filter(|it| {
                let is_variable = it.1.as_referent().is_some() && self.kinds(it.1).is_empty();
                let is_own = uses.iter().any(|it| it.is_given_with("on"));
                self.is_day(it.1) && (!is_own || it.0 > 0)
                    || !is_own && (is_variable || matches!(it.1, Term::Cell(_)))
            });
            let day = day.or_else(|| {
                let (at, last) = said.modifiers.iter().enumerate().next_back()?;
                last.object()
                    .filter(|it| {
                        at > 0 && last.word().is_some_and(|it| &**it == "on") && self.is_day(it)
                    })
                    .map(|it| (at, it))
            });
            let day = day.map(|it| (it.0, it.1.clone()));
            if let Some((at, day)) = day.clone().filter(|_| said.word == Word::Owned(AGE.into()))
                && self.count_age(spot, &said, at, day)
            {
                continue;
            }
            let is_for_another_day = object(&said, &[BY]).is_some()
                || day
                    .as_ref()
                    .is_some_and(|it| it.1 != Term::Today && self.is_day(&it.1))
                    && !uses.iter().any(|it| it.is_given_with("on"));
            if is_for_another_day
                && said.modal.is_none()
                && !self.is_surveying
                && uses.iter().any(|it| it.timing.follows_dates)
            {
                let message = format!(
                    "`{}` follows from something dated, and is worked out for the day asked alone",
                    spoken(said.word.lemma())
                );
                return fault(
                    said.token,
                    message,
                    "say this of the word that has the dates",
                );
            }
            if said.modal.is_some() || !uses.iter().any(|it| it.is_dated()) {
                continue;
            }
            let is_value = uses.iter().any(|it| it.is_given_with(VALUE_FROM));
            let (from, on) = if is_value {
                (VALUE_FROM, VALUE_ON)
            } else {
                (FROM, ON)
            };
            let is_open =
                |it: (usize, &Term)| it.1.as_referent().is_some() && self.kinds(it.1).is_empty();
            let asks_days = object(&said, &["from", "until"]).is_some_and(is_open)
                && !uses.iter().any(|it| it.is_given_with("from"));
            let own = self.take_days(&mut said.clone());
            if let Some((at, day)) = day {
                said.modifiers[at] = preposition(on, day);
            } else if is_state(&said)
                && [&own.first, &own.last]
                    .iter()
                    .any(|it| matches!(it, Some(Term::Date(_))))
            {
                return fault(
                    said.token,
                    "this may need all of those days, any one of them, or just those dates",
                    "name one day, with `on`",
                );
            } else if asks_days || own != Days::default() {
                for (words, dated) in [(&["from"][..], from), (&ENDS[..], UNTIL)] {
                    if let Some((at, day)) = object(&said, words) {
                        said.modifiers[at] = preposition(dated, day.clone());
                    }
                }
            } else if !is_of_one_day && self.is_in_the_past(&said) {
                said.modifiers.push(preposition(BY, Term::Today));
            } else if is_value && said.modifiers.is_empty() && !self.meaning.is_question {
                idle_date = idle_date.or_else(|| self.idle_date());
                match idle_date {
                    Some(day) => said.modifiers.push(preposition(on, Term::Referent(day))),
                    None => self.warn_of_today(&said),
                }
            }
            self.put(spot, Item::Said(said));
        }
        Ok(())
    }

    /// Whether a verb is written as in "has worked" or "worked", and has no time of its own.
    pub(super) fn is_in_the_past(&self, said: &Said) -> bool {
        let spelling = |at: usize| self.words.get(at).map_or("", |it| &it.spelling);
        let Some(senses) = self.words.get(said.token).map(|it| &it.senses) else {
            return false;
        };
        let is_past =
            senses.base.is_none() && (senses.past.is_some() || senses.participle.is_some());
        let is_passive = spelling(said.token + 1) == "by";
        let is_asked_so = self.meaning.is_question
            && (0..said.token).any(|it| spelling(it).eq_ignore_ascii_case("did"));
        matches!(said.word, Word::Verb(_))
            && (is_past && !is_passive || is_asked_so)
            && object(said, &[BY, "in", "since"])
                .is_none_or(|it| matches!(it.1, Term::Named(_)) && extent(it.1).is_none())
    }

    /// Makes "the age of the pupil on D" the number of years from their date of birth.
    fn count_age(&mut self, spot: Spot, said: &Said, at: usize, day: Term) -> bool {
        let is_plain = said.modifiers.len() == 1 && at == 0;
        let is_given = self.glossary.uses(&said.word).is_given_with("on");
        let Some(attribute) = self
            .glossary
            .date_of_birth()
            .filter(|_| is_plain && !is_given)
        else {
            return false;
        };
        let birth = self.look_up(attribute, &said.arguments[1], spot.scope, said.token);
        let years = Term::Expression(
            Operator::YearsBetween,
            Term::Referent(birth).into(),
            day.into(),
        );
        let Some(bounded) = &said.bounded else {
            self.put(spot, equality(said.arguments[0].clone(), years, said.token));
            return true;
        };
        self.remove(spot);
        for (comparison, limit) in &bounded.limits {
            self.meaning.compare(
                spot.scope,
                years.clone(),
                *comparison,
                limit.clone(),
                said.token,
            );
        }
        true
    }

    /// The date of "the date of the sale is D", where nothing else has D. It can only be there for the
    /// rule's dated values.
    fn idle_date(&mut self) -> Option<Referent> {
        let tests = self.statements(false);
        let mut dates = tests.iter().filter(|it| {
            it.1.word == Word::Owned("date".into()) && !it.0.is_optional && !it.0.is_in_total
        });
        let day = dates.next()?.1.arguments[0]
            .as_referent()
            .filter(|_| dates.next().is_none())?;
        let is_letter = |it: &str| it.len() == 1 && it.chars().all(|it| it.is_ascii_uppercase());
        let names_it = |spot: &&Spot| {
            matches!(&self.meaning[spot.scope].items[spot.index], Item::Compare(it) if it.comparison == Comparison::Equal
                && it.left == Term::Referent(day)
                && matches!(&it.right, Term::Named(it) if is_letter(it)))
        };
        let naming = *self.spots.iter().find(names_it)?;
        self.remove(naming);
        Some(day)
    }

    /// Warns of a rule that takes Today's value for a thing which has a date of its own.
    fn warn_of_today(&mut self, said: &Said) {
        let has_date = |kinds: &&Vec<_>| {
            !kinds.is_empty()
                && self
                    .glossary
                    .is_said_of(&Word::Owned("date".into()), 0, kinds)
        };
        let Some(kinds) = self
            .meaning
            .things
            .iter()
            .map(|it| &it.kinds)
            .find(has_date)
        else {
            return;
        };
        let [value, thing] = [said.word.lemma(), &kinds[0]].map(|it| spoken(it));
        self.warnings.push(Fault {
            token: said.token,
            message: format!(
                "this is the {value} on the day asked, and not on the date of the {thing}"
            ),
            help: format!("add `on the date of the {thing}`, or `today`"),
        });
    }
}
