//! Rates that are compared or added must be for one period.

use std::collections::BTreeSet;

use acec_drs::{Operator, Referent, Symbol, Term};

use super::time::{Spot, Timer, is_attribute, object, preposition};
use super::{Done, fault, spoken};
use crate::policy::calendar::{converts, has_convertible_amount, is_length_of_time};
use crate::policy::meaning::{Item, Said, Word};

fn period(said: &Said) -> Option<&Symbol> {
    match object(said, &["per"])?.1 {
        Term::Named(period) => Some(period),
        _ => None,
    }
}

fn amount(said: &Said) -> &Term {
    let is_verb = matches!(said.word, Word::Verb(_));
    &said.arguments[if is_verb { said.arguments.len() - 1 } else { 0 }]
}

/// The values that one comparison or conclusion takes together.
#[derive(Default)]
struct Operands {
    things: Vec<Referent>,
    /// Whether one is multiplied or divided by anything but a share, which may change its period.
    is_scaled: bool,
    has_written_amount: bool,
}

impl Timer<'_> {
    fn periods_given(&self, said: &Said) -> BTreeSet<Symbol> {
        let mut periods = self.glossary.uses(&said.word).timing.per.clone();
        periods.retain(|it| it.is_empty() || is_length_of_time(it));
        periods
    }

    pub(super) fn convert_rates(&mut self) -> Done {
        // "The rent per week" is no term of its own, where the policy gives a rent for a period.
        for (spot, said) in self.statements(false) {
            if let Word::Owned(term) = &said.word
                && let Some((noun, period)) = term
                    .split_once("-per-")
                    .filter(|it| is_length_of_time(it.1))
                && !self.glossary.owned(term).is_given()
                && self.glossary.owned(&noun.into()).is_given_with("per")
            {
                self.change(spot, |it| {
                    it.word = Word::Owned(noun.into());
                    it.modifiers
                        .push(preposition("per", Term::Named(period.into())));
                });
            }
        }
        let mut rates = self.statements(false);
        rates.retain(|it| it.1.modal.is_none() && !self.periods_given(&it.1).is_empty());
        if rates.is_empty() {
            return Ok(());
        }
        for spot in self.spots.clone() {
            let (terms, claim) = match &self.meaning[spot.scope].items[spot.index] {
                // The sides of "the lesser of" go with what takes its result.
                Item::Compare(_) if spot.is_in_description && spot.is_optional => continue,
                Item::Compare(it) => (vec![&it.left, &it.right], None),
                Item::Said(said) if spot.condition.is_some() && is_attribute(said) => {
                    (vec![amount(said)], Some(spot))
                }
                Item::Said(said) if let Some(bounded) = &said.bounded => (
                    bounded
                        .limits
                        .iter()
                        .map(|it| &it.1)
                        .chain([amount(said)])
                        .collect(),
                    None,
                ),
                _ => continue,
            };
            let operands = self.operands(terms);
            let is_taken = |it: &Said| {
                amount(it)
                    .as_referent()
                    .is_some_and(|it| operands.things.contains(&it))
            };
            let taken = Vec::from_iter(rates.iter().filter(|it| is_taken(&it.1)).map(|it| it.0));
            self.give_one_period(&taken, claim, &operands)?;
        }
        for (spot, _) in rates {
            self.said(spot)
                .map_or(Ok(()), |it| self.refuse_other_period(it))?;
        }
        Ok(())
    }

    fn operands(&self, terms: Vec<&Term>) -> Operands {
        let (mut operands, mut pending) = (Operands::default(), terms);
        let is_share =
            |it: &Term| matches!(it, Term::Number(it, None) if it.as_str().starts_with('0'));
        while let Some(term) = pending.pop() {
            match self.meaning.resolved(term) {
                Term::Expression(operator, left, right) => {
                    operands.is_scaled |= match operator {
                        Operator::Multiply => !is_share(left) && !is_share(right),
                        Operator::Divide | Operator::Power => true,
                        _ => false,
                    };
                    pending.extend([&**left, &**right]);
                }
                Term::Number(number, Some(_)) => {
                    operands.has_written_amount |= number.as_str() != "0"
                }
                Term::Referent(thing) if !operands.things.contains(thing) => {
                    operands.things.push(*thing);
                    let Some(thing) = self
                        .meaning
                        .things
                        .get(thing.0 as usize)
                        .filter(|it| it.kinds.is_empty())
                    else {
                        continue;
                    };
                    self.meaning
                        .visit(thing.description, &mut |item| match item {
                            Item::Compare(it) => pending.extend([&it.left, &it.right]),
                            Item::Total { of, .. } => operands.things.push(*of),
                            _ => {}
                        });
                }
                _ => {}
            }
        }
        operands
    }

    /// Gives a period to each of these rates that has none, and to the value that they conclude.
    fn give_one_period(
        &mut self,
        rates: &[Spot],
        claim: Option<Spot>,
        operands: &Operands,
    ) -> Done {
        let said = |spot: &Spot| self.said(*spot).expect("a rate is a statement");
        let stated = claim
            .iter()
            .chain(rates)
            .find_map(|it| period(said(it)))
            .cloned();
        let bare = Vec::from_iter(
            rates
                .iter()
                .filter(|it| object(said(it), &["per"]).is_none())
                .copied(),
        );
        let given = BTreeSet::from_iter(bare.iter().flat_map(|it| self.periods_given(said(it))));
        let is_mixed = |periods: &BTreeSet<Symbol>| periods.len() > 1 || periods.contains("");
        let unclear = match operands.is_scaled {
            true => bare
                .iter()
                .find(|it| is_mixed(&self.periods_given(said(it)))),
            false => bare
                .first()
                .filter(|_| is_mixed(&given) && stated.is_none() && operands.has_written_amount),
        };
        if let Some(said) = unclear.map(said).filter(|_| !self.is_surveying) {
            let name = spoken(said.word.lemma());
            let message = format!(
                "`{name}` is given for more than one period, and this does not say for which"
            );
            return fault(said.token, message, "add the period, as in `per month`");
        }
        let shortest = ["day", "week", "month", "year"]
            .into_iter()
            .find(|it| given.contains(*it))
            .map(Symbol::from);
        let common = stated.or(shortest).or(given.last().map(|it| {
            if it.is_empty() {
                "month".into()
            } else {
                it.clone()
            }
        }));
        let is_compared_as_given = claim.is_none()
            && operands.has_written_amount
            && !is_mixed(&given)
            && bare.len() == rates.len();
        let is_asked = claim.is_none()
            && rates.len() == 1
            && !operands.has_written_amount
            && self.meaning.is_question;
        let Some(common) = common.filter(|_| {
            !operands.is_scaled && !is_compared_as_given && !is_asked && !rates.is_empty()
        }) else {
            return Ok(());
        };
        let claim = claim.filter(|it| object(said(it), &["per"]).is_none());
        for spot in bare.into_iter().chain(claim) {
            self.change(spot, |it| {
                it.modifiers
                    .push(preposition("per", Term::Named(common.clone())))
            });
        }
        Ok(())
    }

    fn refuse_other_period(&self, said: &Said) -> Done {
        let (Some(wanted), given) = (period(said), self.periods_given(said)) else {
            return Ok(());
        };
        let is_met = |it: &Symbol| {
            it == wanted || has_convertible_amount(said) && (it.is_empty() || converts(it, wanted))
        };
        // A price per night may stand beside one per kg, but an amount per week would be passed over.
        let is_given = self.glossary.uses(&said.word).timing.per.contains(wanted);
        match given.iter().find(|it| !is_met(it)) {
            Some(other) if !self.is_surveying && (is_length_of_time(wanted) || !is_given) => {
                let message = format!(
                    "`{}` is given per {other}, which does not convert to an amount per {wanted}",
                    spoken(said.word.lemma())
                );
                fault(
                    said.token,
                    message,
                    "months and years convert, and so do days and weeks; give any other rate a term of its own, as in `the weekly rent`",
                )
            }
            _ => Ok(()),
        }
    }
}
