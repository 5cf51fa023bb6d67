//! Formulas, caps, rates and totals as terms.

use std::rc::Rc;

use acec_drs::{CellKind, Comparison, Operator, Symbol, Term, TotalKind, with_stack};
use acec_stdlib::units;

use super::arguments::Role;
use super::attributes::number_of;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::policy::meaning::{Item, Modifier, Purpose, Sort};
use crate::policy::syntax::{
    Calculation, Determiner, Literal, Nominal, Noun, Number, Phrase, Rate, Tail,
};
use crate::policy::words::classes::{MOMENTS, Scale};
use crate::token::is_currency;

fn apply(operator: Operator, left: Term, right: Term) -> Term {
    Term::Expression(operator, Box::new(left), Box::new(right))
}

fn whole(number: usize) -> Term {
    Term::Number(number.into(), None)
}

/// A number as a quantity of things: "5 books".
pub(super) fn in_things(number: Term, things: &Nominal) -> Term {
    match number {
        Term::Number(number, None) => Term::Number(number, Some(things.whole())),
        other => apply(
            Operator::Multiply,
            other,
            Term::Number(1.into(), Some(things.whole())),
        ),
    }
}

fn sort_of_unit(unit: &Symbol) -> Sort {
    match units::find(unit).map(|it| it.base) {
        _ if is_currency(unit) => Sort::Money,
        _ if &**unit == units::CLOCK => Sort::Time,
        _ if &**unit == acec_stdlib::time::INSTANT => Sort::Date,
        Some("s" | "month") => Sort::Duration,
        Some(base) => Sort::Quantity(base.into()),
        None => Sort::Quantity(unit.clone()),
    }
}

impl Interpreter<'_> {
    /// The sort of a phrase, as far as its words and the policy show it.
    pub(super) fn sort_of(&self, phrase: &Phrase) -> Option<Sort> {
        let strongest = |phrases: &mut dyn Iterator<Item = &Rc<Phrase>>| {
            phrases.filter_map(|it| self.sort_of(it)).max()
        };
        with_stack(|| match phrase.core() {
            Phrase::Literal(literal) => match &literal.term {
                _ if literal.is_percentage => Some(Sort::Percentage),
                Term::Number(_, unit) => Some(unit.as_ref().map_or(Sort::Number, sort_of_unit)),
                Term::Cell(cell) => {
                    if let CellKind::Measured(unit) = &cell.kind {
                        Some(sort_of_unit(unit))
                    } else {
                        None
                    }
                }
                Term::Named(_) => Some(Sort::Thing),
                _ => Some(Sort::Date),
            },
            Phrase::Name(_) => Some(Sort::Thing),
            Phrase::Noun(Noun {
                amount: Some(amount),
                ..
            }) => self.sort_of(amount),
            Phrase::Noun(noun) if matches!(noun.determiner, Determiner::Count(_)) => {
                Some(Sort::Quantity(noun.nominal.whole()))
            }
            Phrase::Noun(noun) if !noun.nominal.words.is_empty() => {
                let term = noun.nominal.whole();
                let known = self
                    .glossary()
                    .owned(&term)
                    .sort()
                    .or(self.glossary().noun(&term).sort());
                known
                    .cloned()
                    .or(MOMENTS.has_head(&term).then_some(Sort::Date))
            }
            Phrase::Calculation(it) => match (
                it.operator,
                it.operands.each_ref().map(|it| self.sort_of(it)),
            ) {
                (
                    Operator::Subtract,
                    [Some(Sort::Date), Some(Sort::Date)] | [Some(Sort::Time), Some(Sort::Time)],
                ) => Some(Sort::Duration),
                (Operator::FirstDay | Operator::LastDay, _) => Some(Sort::Date),
                (Operator::TimeOfDay, _) => Some(Sort::Time),
                (Operator::DateName, _) => None,
                (acec_drs::calendar_operator!(), _) => Some(Sort::Number),
                (Operator::Divide, [Some(a), Some(b)]) if a == b => Some(Sort::Number),
                (
                    Operator::Multiply,
                    [Some(Sort::Percentage), other] | [other, Some(Sort::Percentage)],
                ) => other,
                (Operator::Multiply, [a, b]) => a
                    .zip(b.clone())
                    .map(|(a, b)| if a == Sort::Money { a } else { a.max(b) })
                    .or(b.filter(|it| *it == Sort::Money)),
                (_, [a, b]) => a.or(b.filter(|_| {
                    matches!(it.operator, Operator::Add | Operator::Subtract) && !it.is_moment
                })),
            },
            Phrase::Total(TotalKind::Number, ..) => Some(Sort::Number),
            Phrase::Total(_, of, _) => self.sort_of(of).filter(|it| *it != Sort::Thing),
            Phrase::Rate(rate) => self.sort_of(&rate.rate),
            Phrase::Bound(bound) => strongest(&mut bound.limits.iter().map(|it| &it.1)),
            Phrase::Extreme(_, phrases, _) | Phrase::Joined(_, phrases) => {
                strongest(&mut phrases.iter())
            }
            Phrase::Excess(phrases, _) => strongest(&mut phrases.iter()),
            _ => None,
        })
    }

    pub(super) fn literal(&self, literal: &Literal) -> Done<Term> {
        let spelling = self.spelling(literal.token);
        let is_grouped = spelling.split_once('.').is_some_and(|(whole, rest)| {
            rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
        });
        match &literal.term {
            Term::Number(_, Some(unit)) if &**unit == "EUR" && is_grouped => {
                let help = format!("write `€{}` or `€{spelling}0`", spelling.replace('.', ","));
                fault(
                    literal.token,
                    "this point may set off the thousands or the decimals",
                    help,
                )
            }
            term => Ok(term.clone()),
        }
    }

    /// The term for a phrase that is calculated with. What it looks up goes to the site's lookups.
    pub(super) fn value(&mut self, phrase: &Rc<Phrase>, site: &mut Site) -> Done<Term> {
        let phrase = self.attach_to(phrase)?;
        with_stack(|| match &*phrase {
            Phrase::Calculation(calculation) => self.calculation(calculation, site),
            Phrase::Extreme(kind, operands, token) => {
                let mut terms = self.operands(operands, site)?.into_iter();
                let unit = |it: &Modifier| match it.object() {
                    Some(Term::Named(unit)) if units::find(unit).is_none() => Some(spoken(unit)),
                    _ => None,
                };
                if let Some(noun) = site
                    .periods
                    .iter()
                    .find_map(unit)
                    .filter(|_| !self.is_surveying())
                {
                    return fault(
                        *token,
                        format!(
                            "this limits an amount per {noun}, and nothing says how many there are"
                        ),
                        "multiply it out, as in `$100 times its number of records`",
                    );
                }
                let (first, comparison) = (
                    terms.next().expect("it has operands"),
                    if *kind == TotalKind::Minimum {
                        Comparison::AtMost
                    } else {
                        Comparison::AtLeast
                    },
                );
                Ok(terms.fold(first, |best, next| {
                    self.either(
                        [best.clone(), next.clone()],
                        comparison,
                        [best, next],
                        site,
                        *token,
                    )
                }))
            }
            Phrase::Excess(operands, token) => {
                let [value, limit] = <[Term; 2]>::try_from(self.operands(operands, site)?)
                    .expect("it has two operands");
                Ok(self.excess(value, limit, site, *token))
            }
            Phrase::Total(kind, of, token) => {
                self.totals += 1;
                let total = self.total(*kind, of, site, *token);
                self.totals -= 1;
                total
            }
            Phrase::Rate(rate) => self.rate(rate, site),
            Phrase::Noun(Noun {
                amount: Some(amount),
                ..
            }) => self.value(amount, site),
            Phrase::Noun(noun) if let Determiner::Count(count) = &noun.determiner => {
                if let Some(tail) = self
                    .attached
                    .get(&noun.nominal.token)
                    .and_then(|it| it.first())
                {
                    return self.idle_tail(tail);
                }
                if noun.owner.is_some() {
                    return fault(
                        noun.nominal.token,
                        "a number of things stands here where one value is needed",
                        "write `the number of …` to count them",
                    );
                }
                // "100 points" is a plain number where the policy gives points as plain numbers.
                let count = self.value(count, site)?;
                Ok(
                    if self.glossary().counts_in(&noun.nominal.whole()) || site.claims() {
                        in_things(count, &noun.nominal)
                    } else {
                        count
                    },
                )
            }
            // "Its income over $12,570" is the excess, and no income that is that high.
            Phrase::Noun(noun)
                if noun.is_definite()
                    && self.totals == 0
                    && let Some([tail]) =
                        self.attached.get(&noun.nominal.token).map(Vec::as_slice)
                    && let Some(bound) = self
                        .as_bound(tail, true)
                        .filter(|it| it.scale == Scale::Any) =>
            {
                let tail = tail.clone();
                let [(Comparison::Greater, limit)] = &bound.limits[..] else {
                    return self.idle_tail(&tail);
                };
                if matches!(**limit, Phrase::Calculation(_)) {
                    return self.idle_tail(&tail);
                }
                self.attached.remove(&noun.nominal.token);
                self.value(
                    &Rc::new(Phrase::Excess(
                        [Rc::clone(&phrase), Rc::clone(limit)],
                        bound.token,
                    )),
                    site,
                )
            }
            Phrase::Bound(bound) => fault(
                bound.token,
                "a comparison stands here where one value is needed",
                "give the value itself, or move the comparison into a condition",
            ),
            _ => self.argument(&phrase, site, Role::Value),
        })
    }

    fn operands(&mut self, phrases: &[Rc<Phrase>], site: &mut Site) -> Done<Vec<Term>> {
        let outer = std::mem::replace(&mut site.is_calculating, true);
        let terms = phrases.iter().map(|it| self.value(it, site)).collect();
        site.is_calculating = outer;
        terms
    }

    /// A value that is the first result where the comparison holds, and the second where it fails.
    fn either(
        &mut self,
        [left, right]: [Term; 2],
        comparison: Comparison,
        results: [Term; 2],
        site: &Site,
        token: usize,
    ) -> Term {
        let value = self.meaning.introduce(site.lookups(), token);
        let description = self.meaning[value].description;
        self.meaning[value].sort = Some(Sort::Number);
        let fails = if comparison == Comparison::AtMost {
            Comparison::Greater
        } else {
            Comparison::Less
        };
        let mut sides = Vec::new();
        for (comparison, result) in [comparison, fails].into_iter().zip(results) {
            let side = self.meaning.open(description, Purpose::Test);
            self.meaning
                .compare(side, left.clone(), comparison, right.clone(), token);
            self.meaning.compare(
                side,
                Term::Referent(value),
                Comparison::Equal,
                result,
                token,
            );
            sides.push(side);
        }
        self.meaning[description].items.push(Item::Or(sides));
        Term::Referent(value)
    }

    fn calculation(&mut self, calculation: &Calculation, site: &mut Site) -> Done<Term> {
        let Calculation {
            operator,
            operands,
            token,
            ..
        } = calculation;
        let [left, right] =
            <[Term; 2]>::try_from(self.operands(operands, site)?).expect("it has two operands");
        // A length that the policy gives as a plain number is already "in metres".
        if self.spelling(*token) == "in" && self.sort_of(&operands[0]) == Some(Sort::Number) {
            return Ok(left);
        }
        let is_adding = matches!(operator, Operator::Add | Operator::Subtract);
        let sorts = is_adding.then(|| operands.each_ref().map(|it| self.sort_of(it)));
        let is_share = match sorts {
            Some([Some(Sort::Percentage), _]) => false,
            Some([left, Some(Sort::Percentage)])
                if calculation.is_sign
                    || left.is_none()
                        && operands[0]
                            .noun()
                            .is_some_and(|it| it.nominal.head() == "rate") =>
            {
                self.choose(
                    *token,
                    "this percentage may be a share of the value before it, or a plain number"
                        .into(),
                ) == 0
            }
            Some([_, Some(Sort::Percentage)]) => true,
            _ => false,
        };
        Ok(match is_share {
            true => apply(
                *operator,
                left.clone(),
                apply(Operator::Multiply, right, left),
            ),
            false => apply(*operator, left, right),
        })
    }

    fn total(
        &mut self,
        kind: TotalKind,
        of: &Rc<Phrase>,
        site: &mut Site,
        token: usize,
    ) -> Done<Term> {
        let mut of = self.attach_to(of)?;
        // "The number of chaperones for a party", where the policy gives that number outright.
        if let Some(noun) = of
            .noun()
            .filter(|it| kind == TotalKind::Number && it.owner.is_none())
            && let Some([tail @ Tail::Prepositional { object, .. }]) =
                self.attached.get(&noun.nominal.token).map(Vec::as_slice)
            && !crate::policy::time_tails::says_when(tail)
            && self.glossary().owned(&number_of(&noun.nominal)).is_given()
        {
            let owned = Noun {
                owner: Some(Rc::clone(object)),
                ..noun.clone()
            };
            self.attached.remove(&noun.nominal.token);
            of = Rc::new(Phrase::Noun(owned));
        }
        let scope = site.lookups();
        let mut owner = None;
        if let Some(noun) = of.noun().filter(|_| kind == TotalKind::Number) {
            let is_one = |it: &&Rc<Phrase>| {
                it.number() != Number::Plural || matches!(***it, Phrase::Pronoun(..))
            };
            owner = noun
                .owner
                .as_ref()
                .filter(is_one)
                .map(|it| {
                    self.argument(
                        it,
                        site,
                        Role::Owner(&self.counted_attribute(&noun.nominal)),
                    )
                })
                .transpose()?;
            let is_described =
                noun.owner.is_some() || self.attached.contains_key(&noun.nominal.token);
            owner = owner.or_else(|| {
                self.topic_with(&noun.nominal, site)
                    .filter(|_| !is_described)
            });
            if let Some((attribute, owner)) = owner
                .as_ref()
                .and_then(|it| Some((self.counting_attribute(it, &noun.nominal)?, it)))
            {
                return Ok(Term::Referent(self.look_up(attribute, owner, scope, token)));
            }
        }
        let result = self.meaning.introduce(scope, token);
        let description = self.meaning[result].description;
        self.meaning[result].sort = Some(Sort::Number);
        let over = self.meaning.open(description, Purpose::Test);
        let mut inner = Site {
            around_total: Some(scope),
            ..Site::new(over)
        };
        let of = match of.noun().filter(|it| owner.is_some() || it.owner.is_none()) {
            Some(noun) => Some(self.introduce(noun, owner, over, &mut inner, Role::Value)?),
            None => self.argument(&of, &mut inner, Role::Value)?.as_referent(),
        };
        let Some(of) = of.filter(|it| !self.meaning.sees(scope, *it)) else {
            return fault(
                token,
                "there are no several things here to take together",
                "write a plural, as in `the sum of the prices of its items`",
            );
        };
        // The sum of the grants is the sum of their amounts.
        let of = match kind != TotalKind::Number && !self.is_value(&Term::Referent(of)) {
            true => {
                let attribute = self.summed_attribute(of, token)?;
                self.look_up(attribute, &Term::Referent(of), over, token)
            }
            false => of,
        };
        self.meaning[description].items.push(Item::Total {
            result,
            kind,
            of,
            over,
        });
        Ok(Term::Referent(result))
    }

    fn counted_attribute(&self, counted: &Nominal) -> Symbol {
        Some(number_of(counted))
            .filter(|it| self.glossary().owned(it).is_given())
            .unwrap_or_else(|| counted.kind())
    }

    /// The subject of the rule, if the policy gives it such things: "the number of guests".
    fn topic_with(&self, counted: &Nominal, site: &Site) -> Option<Term> {
        let topic = site
            .subject
            .clone()
            .or_else(|| self.last_claim.clone()?.0)?;
        let (glossary, kinds) = (self.glossary(), self.kinds(&topic));
        let has = |word, place| glossary.may_be_said_of(&word, place, &kinds);
        let is_had = has(crate::policy::meaning::Word::Verb("have".into()), 0)
            || has(crate::policy::meaning::Word::Owned(counted.kind()), 0);
        (self.counting_attribute(&topic, counted).is_some() || is_had).then_some(topic)
    }

    fn rate(&mut self, rate: &Rate, site: &mut Site) -> Done<Term> {
        let amount = self.value(&rate.rate, site)?;
        let period: Symbol = match &*rate.each {
            Phrase::Literal(Literal {
                term: Term::Number(_, Some(unit)),
                ..
            }) => unit.clone(),
            other => other.noun().map_or("unit".into(), |it| it.nominal.whole()),
        };
        let is_needed = rate.is_multiplied || rate.measured.is_some();
        let steps = match is_needed || site.is_calculating {
            true => self.steps(rate, &period, site)?,
            false => None,
        };
        match steps {
            Some(steps) => Ok(apply(Operator::Multiply, amount, steps)),
            // The survey may not have seen what is counted, and must learn of no period.
            None if is_needed && self.is_surveying() => Ok(amount),
            None if is_needed => {
                let noun = spoken(&period);
                fault(
                    rate.token,
                    format!("it is not clear what is counted here, for each {noun}"),
                    "name the attribute that says how many, as in `$5 times its number of nights` or `$2 per kg of its weight`",
                )
            }
            None => {
                site.periods
                    .push(Modifier::Preposition("per".into(), Term::Named(period)));
                Ok(amount)
            }
        }
    }

    /// The attribute of a thing that is measured in a unit, and whether it is a plain number of them.
    fn counted_in(
        &mut self,
        thing: &Term,
        unit: &Symbol,
        sort: Option<&Sort>,
        site: &Site,
        token: usize,
    ) -> Done<Option<(Term, bool)>> {
        let counted = self.counting_attribute(thing, &Nominal::of(unit.clone(), usize::MAX));
        let is_plain = counted.is_some();
        if !is_plain
            && self
                .measuring_attributes(&self.kinds(thing), Scale::Any, sort)
                .is_empty()
        {
            return Ok(None);
        }
        let attribute = counted.map_or_else(
            || self.measuring_attribute(thing, Scale::Any, sort, token),
            Ok,
        )?;
        Ok(Some((
            Term::Referent(self.look_up(attribute, thing, site.lookups(), token)),
            is_plain,
        )))
    }

    fn excess(&mut self, value: Term, limit: Term, site: &Site, token: usize) -> Term {
        let results = [
            apply(Operator::Subtract, value.clone(), limit.clone()),
            apply(Operator::Multiply, limit.clone(), whole(0)),
        ];
        self.either([value, limit], Comparison::AtLeast, results, site, token)
    }

    /// How many times a rate is due. `None` if nothing says what it is counted in.
    fn steps(&mut self, rate: &Rate, period: &Symbol, site: &mut Site) -> Done<Option<Term>> {
        let topic = site.subject.clone().or_else(|| self.last_claim.clone()?.0);
        // "For each night of its stay", where a stay is so many nights.
        if let Some(whole) = rate.each.noun().and_then(|it| it.owner.as_ref())
            && self.sort_of(whole) == Some(Sort::Quantity(period.clone()))
        {
            let step = Term::Number(1.into(), Some(period.clone()));
            return Ok(Some(apply(
                Operator::Divide,
                self.value(whole, site)?,
                step,
            )));
        }
        if let Some(noun) = rate.each.noun() {
            let is_tied = noun.owner.is_some()
                || self.attached.contains_key(&noun.nominal.token)
                || self.topic_with(&noun.nominal, site).is_some();
            if !is_tied {
                return Ok(None);
            }
            let all = self.total(TotalKind::Number, &rate.each, site, rate.token)?;
            let Some(Phrase::Excess([_, first], token)) = rate.measured.as_deref() else {
                return Ok(Some(all));
            };
            let first = self.value(first, site)?;
            return Ok(Some(self.excess(all, first, site, *token)));
        }
        let (step, sort) = (self.value(&rate.each, site)?, self.sort_of(&rate.each));
        let (measured, is_plain) = match (&rate.measured, topic) {
            (Some(measured), Some(topic))
                if let Phrase::Excess([gap, limit], token) = &**measured
                    && matches!(**gap, Phrase::Gap) =>
            {
                let Some((whole, is_plain)) =
                    self.counted_in(&topic, period, sort.as_ref(), site, rate.token)?
                else {
                    return Ok(None);
                };
                let limit = match (self.value(limit, site)?, &step) {
                    (Term::Number(number, _), _) if is_plain => Term::Number(number, None),
                    (Term::Number(number, None), Term::Number(_, unit)) => {
                        Term::Number(number, unit.clone())
                    }
                    (limit, _) => limit,
                };
                (self.excess(whole, limit, site, *token), is_plain)
            }
            (Some(measured), None) if matches!(&**measured, Phrase::Excess([gap, _], _) if matches!(**gap, Phrase::Gap)) =>
            {
                return Ok(None);
            }
            (Some(measured), _) => (
                self.value(measured, site)?,
                self.sort_of(measured) == Some(Sort::Number),
            ),
            (None, Some(topic)) => {
                match self.counted_in(&topic, period, sort.as_ref(), site, rate.token)? {
                    Some(measured) => measured,
                    None => return Ok(None),
                }
            }
            (None, None) => return Ok(None),
        };
        let is_one = matches!(&step, Term::Number(number, _) if number.as_str() == "1");
        let steps = match step {
            _ if is_one && is_plain => measured,
            Term::Number(number, _) if is_plain => {
                apply(Operator::Divide, measured, Term::Number(number, None))
            }
            step => apply(Operator::Divide, measured, step),
        };
        let is_open = rate.rounding.is_none() && rate.is_multiplied && !is_one;
        if is_open {
            self.warn(
                rate.token,
                "only whole steps are counted here".into(),
                "write `for each full …` to say so, or `per …` to count a part too".into(),
            );
        }
        let rounding = rate.rounding.or(is_open.then_some(Operator::RoundDown));
        Ok(Some(
            rounding.map_or(steps.clone(), |it| apply(it, steps, whole(0))),
        ))
    }
}
