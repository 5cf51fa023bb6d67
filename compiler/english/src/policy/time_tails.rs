//! Tells by its words whether a tail names a day, a period, or the first or last day of a statement.

use std::rc::Rc;

use acec_drs::{Operator, QueryWord, Term};

use super::calendar::{Grain, MONTHS, extent, without_previous};
use super::syntax::{Determiner, Noun, Number, Phrase, Tail};
use super::words::classes::{MONEY, Scale};

pub(crate) fn phrase_after<'t>(tail: &'t Tail, prepositions: &[&str]) -> Option<&'t Phrase> {
    match tail {
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if prepositions.contains(&&**preposition) => Some(object),
        _ => None,
    }
}

/// The noun of "in a year" or "for the month".
pub(crate) fn ranging_period(tail: &Tail) -> Option<&Noun> {
    let Phrase::Noun(noun) = phrase_after(tail, &["in", "for", "during"])? else {
        return None;
    };
    let is_one = matches!(
        noun.determiner,
        Determiner::A | Determiner::The | Determiner::Same | Determiner::Every | Determiner::Any
    );
    let is_plain = noun.owner.is_none() && noun.label.is_none() && noun.amount.is_none();
    let is_period = !noun.nominal.words.is_empty()
        && Grain::of_noun(without_previous(&noun.nominal.whole()).0).is_some();
    let is_asked = matches!(noun.determiner, Determiner::Asked(it) if it != QueryWord::HowMany);
    let is_one = is_one && noun.nominal.number != Number::Plural;
    ((is_one || is_asked) && is_plain && is_period).then_some(noun)
}

fn is_written_out(phrase: &Phrase) -> bool {
    match phrase {
        Phrase::Literal(it) => extent(&it.term).is_some(),
        Phrase::Name(it) => extent(&Term::Named(it.name.clone())).is_some(),
        _ => false,
    }
}

/// Whether a tail names a year or a month, or ranges over them.
pub(crate) fn is_period(tail: &Tail) -> bool {
    let names_one = |phrase: &Phrase| match phrase {
        Phrase::Name(it) if MONTHS.has(&it.name) => true,
        Phrase::Calculation(it) => matches!(it.operator, Operator::DateNumber | Operator::DateName),
        other => is_written_out(other) && !other.is_moment(),
    };
    ranging_period(tail).is_some()
        || phrase_after(tail, &["in", "for", "during"]).is_some_and(names_one)
}

/// Whether a tail says when a statement starts or ends.
pub(crate) fn is_edge(tail: &Tail) -> bool {
    if let Tail::Measure(phrase, _) = tail {
        return matches!(&**phrase, Phrase::Bound(it) if it.scale == Scale::Time && it.limits.iter().all(|it| is_written_out(&it.1)));
    }
    let edge = phrase_after(tail, &["from", "until", "till", "to", "through"]);
    edge.is_some_and(|it| it.is_moment() || is_written_out(it))
}

/// Whether a tail gives the last day of a statement.
pub(crate) fn is_end(tail: &Tail) -> bool {
    is_edge(tail) && phrase_after(tail, &["from"]).is_none()
}

/// Whether a tail after a value says when that holds, and so need be no part of its calculation.
pub(crate) fn says_when(tail: &Tail) -> bool {
    let is_in_variable = matches!(phrase_after(tail, &["in"]), Some(Phrase::Variable(..)));
    is_in_variable || is_period(tail) || is_edge(tail) || phrase_after(tail, &["per"]).is_some()
}

pub(crate) fn is_day(tail: &Tail) -> bool {
    match tail {
        Tail::Measure(day, _) => day.is_moment(),
        _ => phrase_after(tail, &["on", "at"]).is_some_and(Phrase::is_moment),
    }
}

/// Whether the object of a preposition has taken in the rest of a formula, as in "the rate on
/// [its date times its price]" and "the wage in [the year minus the tax]".
pub(crate) fn takes_in_a_formula(preposition: &str, object: &Phrase) -> bool {
    let is_a_time = |first: &Rc<Phrase>| {
        let (preposition, object, token) = (preposition.into(), first.clone(), 0);
        ranging_period(&Tail::Prepositional {
            preposition,
            object,
            token,
        })
        .is_some()
    };
    if let Phrase::Extreme(_, operands, _) = object {
        return is_a_time(&operands[0]) || takes_in_a_formula(preposition, &operands[0]);
    }
    let Phrase::Calculation(formula) = object else {
        return false;
    };
    let [first, second] = &formula.operands;
    let is_adding = matches!(formula.operator, Operator::Add | Operator::Subtract);
    if formula.is_moment
        || !is_adding && !matches!(formula.operator, Operator::Multiply | Operator::Divide)
    {
        return false;
    }
    let is_amount = match &**second {
        Phrase::Literal(it) => {
            it.is_percentage
                || matches!(&it.term, Term::Number(_, Some(unit)) if crate::token::is_currency(unit))
        }
        other => other
            .noun()
            .is_some_and(|it| MONEY.has(it.nominal.head()) || it.nominal.head() == "rate"),
    };
    let tail = Tail::Prepositional {
        preposition: preposition.into(),
        object: first.clone(),
        token: 0,
    };
    let is_counted_back = matches!(&**second, Phrase::Literal(it) if !is_amount && matches!(it.term, Term::Number(_, None)));
    is_period(&tail) && !is_counted_back
        || is_day(&tail)
            && !matches!(**first, Phrase::Variable(..) | Phrase::Literal(_))
            && (!is_adding || is_amount)
        || takes_in_a_formula(preposition, first)
}
