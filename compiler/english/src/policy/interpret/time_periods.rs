//! Values for a year or a month, the rules that range over those, and what lies within one.

use acec_drs::{Operator, Referent, Term};
use acec_stdlib::time::{BY, EACH_MONTH, EACH_YEAR};

use super::time::{Spot, Timer, equality, is_attribute, object, preposition};
use super::{Done, fault, spoken};
use crate::policy::calendar::{Days, Grain, MONTHS, part_of};
use crate::policy::meaning::{Item, Purpose, Said, Sort, WHOLE, Word};
use crate::policy::occasions::Occasion;

const WITHIN: [&str; 3] = ["in", "for", "during"];

impl Timer<'_> {
    fn grain(&self, term: &Term) -> Option<Grain> {
        Grain::of(term, self.meaning)
    }

    /// The position of a statement's period among its modifiers, and that period.
    fn period(&self, said: &Said) -> Option<(usize, Term)> {
        said.modifiers
            .iter()
            .enumerate()
            .find_map(|(at, modifier)| {
                let (word, term) = (modifier.word()?, modifier.object()?);
                // "Sells for 2000" has a price.
                let is_price = &**word == "for"
                    && matches!(term, Term::Number(..))
                    && !matches!(said.word, Word::Noun(_) | Word::Owned(_));
                let is_period =
                    self.grain(term).is_some() || matches!(term, Term::Named(it) if MONTHS.has(it));
                (WITHIN.contains(&&**word) && is_period && !is_price).then(|| (at, term.clone()))
            })
    }

    /// The periods that "a year" and "a month" range over.
    fn ranging(&self) -> Vec<Referent> {
        let things = (0..self.meaning.things.len() as u32).map(Referent);
        let ranges = |it: &Referent| {
            self.meaning[*it].sort == Some(Sort::Number)
                && self.grain(&Term::Referent(*it)).is_some()
        };
        things.filter(ranges).collect()
    }

    /// Tells whether the sentence has any period.
    pub(super) fn relate_periods(&mut self, stated: &Days) -> Done<bool> {
        let mut has_periods = false;
        for spot in self.spots.clone() {
            let said = self
                .said(spot)
                .filter(|it| !matches!(it.word, Word::Placed(_)));
            if let Some((at, period)) = said.and_then(|it| self.period(it)) {
                has_periods = true;
                self.change(spot, |said| {
                    said.modifiers[at] = preposition("in", period);
                    said.modifiers.dedup();
                });
            }
        }
        self.place_modals_in_time(stated);
        self.share_period_with_adjectives();
        if !self.meaning.is_question {
            self.carry_period()?;
        }
        self.test_in_current_period();
        for (spot, said) in self.statements(false) {
            if let Some((at, period)) = self.period(&said) {
                self.test_in_period(spot, said, at, period)?;
            }
        }
        self.drop_idle_periods()?;
        self.name_periods();
        Ok(has_periods)
    }

    /// "A high earner in 2029" is high in that year alone.
    fn share_period_with_adjectives(&mut self) {
        for are_claimed in [true, false] {
            let all = self.statements(are_claimed);
            for (_, noun) in all.iter().filter(|it| matches!(it.1.word, Word::Noun(_))) {
                let Some((_, period)) = self.period(noun) else {
                    continue;
                };
                for (spot, said) in &all {
                    let describes_it = matches!(said.word, Word::Adjective(_))
                        && said.arguments == noun.arguments
                        && said.modifiers.is_empty()
                        && (noun.token.saturating_sub(2)..=noun.token).contains(&said.token);
                    if describes_it
                        && (are_claimed || self.glossary.uses(&said.word).is_given_with("in"))
                    {
                        self.change(*spot, |it| {
                            it.modifiers = vec![preposition("in", period.clone())]
                        });
                    }
                }
            }
        }
    }

    /// Tells lowering which variables range over periods, and how long those are.
    fn name_periods(&mut self) {
        for thing in (0..self.meaning.things.len() as u32).map(Referent) {
            let name = match self.grain(&Term::Referent(thing)) {
                _ if self.meaning.is_question || self.meaning[thing].alias.is_some() => continue,
                Some(Grain::Year) => EACH_YEAR,
                Some(Grain::Month) => EACH_MONTH,
                Some(Grain::Unknown) | None => continue,
            };
            self.meaning[thing].variable.get_or_insert(name.into());
        }
    }

    /// What a rule concludes "in a year" is tested for this year, where nothing names another.
    fn test_in_current_period(&mut self) {
        for (spot, said) in self.statements(false) {
            let uses = self.glossary.uses(&said.word);
            let mut given = uses.given.iter().filter(|it| it.modal == said.modal);
            let is_per_period = given.clone().any(|it| it.is_by_rule)
                && given.all(|it| it.has("in"))
                && (matches!(said.word, Word::Verb(_)) || !uses.timing.is_per_period());
            let has_a_time =
                object(&said, &["in", "on", BY]).is_some() || self.is_in_the_past(&said);
            let grains = match said.modal {
                Some(_) => uses.timing.grains_under_modals.iter(),
                None => uses.timing.grains.iter(),
            };
            if let Some(grain) = grains.min().filter(|it| **it != Grain::Unknown)
                && is_per_period
                && !has_a_time
                && !spot.is_in_total
            {
                let period = grain.around(Term::Today);
                self.change(spot, |it| it.modifiers.push(preposition("in", period)));
            }
        }
    }

    /// Gives the sentence's period to each value that has none, so that no rule mixes or drops periods.
    fn carry_period(&mut self) -> Done {
        let (ranging, mut claims) = (self.ranging(), self.statements(true));
        claims.retain(|it| is_attribute(&it.1) && it.1.modal.is_none());
        let mut bare = self.statements(false);
        bare.retain(|(_, said)| {
            let is_per_period = self.uses(said).iter().any(|it| {
                it.timing.is_per_period()
                    || !ranging.is_empty() && it.is_concluded() && !it.timing.grains.is_empty()
            });
            is_per_period
                && said.modal.is_none()
                && self.period(said).is_none()
                && object(said, &["in", "on"]).is_none()
        });
        let grains = |it: &Self, said: &Said| {
            Vec::from_iter(
                it.uses(said)
                    .iter()
                    .flat_map(|it| it.timing.grains.iter().copied()),
            )
        };
        let stated = claims
            .iter()
            .find_map(|it| self.period(&it.1))
            .map(|it| it.1);
        let period = match stated.or(ranging.first().map(|it| Term::Referent(*it))) {
            Some(period) => period,
            None => {
                let firm = bare
                    .iter()
                    .filter(|it| !it.0.is_optional && !it.0.is_in_total);
                let finest = firm
                    .filter_map(|it| Some((grains(self, &it.1).into_iter().min()?, it)))
                    .min_by_key(|it| it.0);
                let Some((grain, (spot, said))) =
                    finest.filter(|_| !claims.is_empty() || bare.len() > 1)
                else {
                    return Ok(());
                };
                let period = self.meaning.introduce(spot.scope, said.token);
                self.meaning[period].kinds = vec![grain.noun().into()];
                Term::Referent(period)
            }
        };
        for (spot, said) in bare {
            let own = match (&grains(self, &said)[..], self.grain(&period)) {
                ([Grain::Year], Some(Grain::Month)) => Grain::Year.around(period.clone()),
                _ => period.clone(),
            };
            self.change(spot, |it| it.modifiers.push(preposition("in", own)));
        }
        for (spot, said) in claims {
            if self.period(&said).is_none() {
                self.change(spot, |it| {
                    it.modifiers.push(preposition("in", period.clone()))
                });
            }
        }
        Ok(())
    }

    /// Says that a day or a shorter period lies within a period.
    fn lies_in(&self, inner: Term, period: &Term, token: usize) -> Done<Item> {
        if self
            .kinds(period)
            .first()
            .is_some_and(|it| it.starts_with("tax"))
            && !self.is_surveying
        {
            return fault(
                token,
                "it is not clear which days a tax year has",
                "write `year` for the calendar's, or compare the date with the first and the last day",
            );
        }
        let around = match self.grain(period) {
            Some(grain) => grain.around(inner),
            None => part_of(Operator::DateName, inner, "month"),
        };
        Ok(equality(around, period.clone(), token))
    }

    fn test_in_period(&mut self, spot: Spot, mut said: Said, at: usize, period: Term) -> Done {
        let (uses, token) = (self.uses(&said), said.token);
        if said.modal.is_some() {
            let mut given = uses.iter().flat_map(|it| &it.given);
            let has_days = given.any(|it| it.modal == said.modal && it.has("on"));
            if !has_days || self.occasions(&said).iter().any(|it| *it != Occasion::Day) {
                return Ok(());
            }
        }
        let [has_in, has_on] =
            ["in", "on"].map(|word| uses.iter().any(|it| it.is_given_with(word)));
        let grains = Vec::from_iter(uses.iter().flat_map(|it| it.timing.grains.iter().copied()));
        if matches!(said.word, Word::Placed(_)) && said.modifiers.len() == 1 && grains.is_empty() {
            let subject = said.arguments[0].clone();
            let on = Word::Placed("on".into());
            let day = match self.is_day(&subject)
                || self.kinds(&subject).is_empty() && subject.as_referent().is_some()
            {
                true => Some(subject.clone()),
                false => self.day_of(&subject, spot.scope, token)?,
            };
            match day {
                Some(day) => self.put(spot, self.lies_in(day, &period, token)?),
                None if self.glossary.is_said_of(&on, 0, &self.kinds(&subject)) => {
                    return self.test_within(spot, Said { word: on, ..said }, at, &["on"], &period);
                }
                None => {}
            }
            return Ok(());
        }
        let is_value = matches!(said.word, Word::Noun(_) | Word::Owned(_));
        let is_exact = grains.iter().all(|it| Some(*it) == self.grain(&period));
        let name = spoken(said.word.lemma());
        if is_value && !spot.is_in_total {
            if grains == [Grain::Month]
                && self.grain(&period) == Some(Grain::Year)
                && !self.is_surveying
                && !self.meaning.is_question
            {
                return fault(
                    token,
                    format!("the {name} is given for each month, and this is a year"),
                    "add them up, with `the sum of`",
                );
            }
            if has_in || has_on || self.is_surveying {
                return Ok(());
            }
        }
        match (has_in, has_on) {
            (true, false) if is_exact => Ok(()),
            (true, false) => self.test_within(spot, said, at, &["in"], &period),
            (true, true) => self.test_within(spot, said, at, &["in", "on"], &period),
            (false, true) => self.test_within(spot, said, at, &["on"], &period),
            _ if uses.iter().any(|it| it.is_dated()) => fault(
                token,
                format!("`{name}` holds from day to day, and may change within this period"),
                "name one day, with `on`",
            ),
            // Its day may be an attribute, as the start date is for "starts".
            _ if !is_value && !uses.iter().any(|it| it.is_given()) => {
                self.test_within(spot, said, at, &["on"], &period)
            }
            // An offence in a year is one whose date lies in it.
            _ if is_value
                && uses[0].has_instances
                && let Some(day) = self.day_of(&said.arguments[0], spot.scope, token)? =>
            {
                said.modifiers.remove(at);
                self.put(spot, Item::Said(said));
                let lies_in = self.lies_in(day, &period, token)?;
                self.meaning[spot.scope].items.push(lies_in);
                Ok(())
            }
            _ => {
                let is_worked_out = uses[0].is_given()
                    && uses[0].given.iter().all(|it| it.is_by_rule)
                    && !self.glossary.dates_anything();
                if is_value
                    && !spot.is_in_total
                    && uses[0].is_given()
                    && (period.as_referent().is_some() || is_worked_out)
                {
                    // What is given for no period holds in each.
                    said.modifiers.remove(at);
                    self.put(spot, Item::Said(said));
                }
                Ok(())
            }
        }
    }

    /// Tests the statement for any day or period within one, after each of these prepositions.
    fn test_within(
        &mut self,
        spot: Spot,
        said: Said,
        at: usize,
        words: &[&str],
        period: &Term,
    ) -> Done {
        let inner = Term::Referent(self.meaning.introduce(spot.scope, said.token));
        let with = |word: &str| {
            let mut said = said.clone();
            said.modifiers[at] = preposition(word, inner.clone());
            Item::Said(said)
        };
        let test = match words {
            [word] => with(word),
            _ => Item::Or(Vec::from_iter(words.iter().map(|word| {
                let side = self.meaning.open(spot.scope, Purpose::Test);
                self.meaning[side].items.push(with(word));
                side
            }))),
        };
        self.put(spot, test);
        let lies_in = self.lies_in(inner, period, said.token)?;
        self.meaning[spot.scope].items.push(lies_in);
        Ok(())
    }

    /// Whether these claims are a default for a state, or for a value that is given period by period.
    fn fills_periods(&mut self, claims: &[(Spot, Said)]) -> bool {
        let mut is_default = false;
        (self.meaning).visit(WHOLE, &mut |it| {
            is_default |= matches!(it, Item::Default(_))
        });
        self.is_dependent |= is_default;
        let fills = |said: &Said| {
            matches!(said.word, Word::Adjective(_))
                || !self.glossary.uses(&said.word).timing.grains.is_empty()
        };
        is_default && claims.iter().any(|it| it.1.modal.is_none() && fills(&it.1))
    }

    /// "The allowance in a year is $500" gives one allowance, which holds in every year.
    fn drop_idle_periods(&mut self) -> Done {
        for period in self.ranging() {
            let (term, mut claims) = (Term::Referent(period), self.statements(true));
            claims.retain(|it| self.period(&it.1).is_some_and(|it| it.1 == term));
            let uses = self
                .meaning
                .referents_in(WHOLE)
                .into_iter()
                .filter(|it| *it == period)
                .count();
            let may_look_up = self.is_surveying
                && self
                    .statements(false)
                    .iter()
                    .any(|it| matches!(it.1.word, Word::Owned(_)));
            if uses > claims.len() || may_look_up || self.fills_periods(&claims) {
                continue;
            }
            for (spot, said) in claims {
                if !is_attribute(&said) {
                    let message = format!(
                        "nothing here says which {} this is",
                        spoken(&self.meaning[period].kinds[0])
                    );
                    return fault(
                        self.meaning[period].token,
                        message,
                        "write `per year` for a rate, or name the period",
                    );
                }
                self.change(spot, |it| {
                    it.modifiers.retain(|it| it.object() != Some(&term))
                });
            }
            self.meaning[period].alias = Some(Term::Today);
        }
        Ok(())
    }
}
