//! Words after a value that seem to change or test it, and that ACE gives to a verb.

use std::ops::Range;

use acec_drs::{Operator, Term};
use acec_stdlib::messages;

use super::values::literal;
use super::{SentenceCheck, noun_of};
use crate::syntax::{
    Adverb, Complement, Core, Determiner, Modifier, NounForm, NounPhrase, Relative, Value,
    VerbPhrase, Word, Wrapper,
};
use crate::token::Keyword;

/// The prepositions that say when, where or for whom a value holds.
const CIRCUMSTANCES: [&str; 14] = [
    "in", "on", "at", "for", "during", "from", "since", "until", "till", "through", "after",
    "before", "within", "per",
];
const CAPS: [&str; 8] = [
    "maximum", "minimum", "max", "min", "cap", "ceiling", "floor", "limit",
];
const THRESHOLDS: [&str; 5] = ["over", "above", "beyond", "under", "below"];
const DURATIONS: [&str; 7] = ["second", "minute", "hour", "day", "week", "month", "year"];

const DATES: &str = "a date and a duration are added or subtracted, as in `If the date of X is D and Today > D + 30 days then …`";
const ROUNDING: &str =
    "`rounded` takes only a number of places, and a multiple is `(X / 50 rounded) * 50`";
const TWO_RULES: &str = "give each side of the limit its own rule: `If … and R =< 500 then … is R.` \
    and `If … and R > 500 then … is 500.`";

/// A modifier with a preposition.
#[derive(Clone, Copy)]
struct Phrase<'t> {
    preposition: &'t Word,
    object: &'t NounPhrase,
}

impl<'t> Phrase<'t> {
    fn of(modifier: &'t Modifier) -> Option<Self> {
        match modifier {
            Modifier::Phrase(preposition, object) => Some(Self {
                preposition,
                object,
            }),
            Modifier::Adverbs(_) | Modifier::Gap => None,
        }
    }

    fn word(self) -> &'t str {
        &self.preposition.entry.lemma
    }

    fn tokens(self) -> Range<usize> {
        self.preposition.token..self.object.tokens.end
    }
}

impl SentenceCheck<'_, '_> {
    pub(super) fn idle_words(&mut self, phrase: &VerbPhrase) {
        if phrase.after.is_empty() && phrase.wrappers.is_empty() {
            return;
        }
        let object = phrase.core.objects().pop();
        let is_copula = matches!(phrase.core, Core::Copula(..));
        // "May spend a maximum of $500"
        if let Some(cap) = object.filter(|it| !is_copula && is_cap(it, is_number))
            && matches!(phrase.wrappers, [.., Wrapper::Modal(_)])
            && self
                .keyword(cap.tokens.start + 1)
                .is_some_and(Keyword::is_total)
        {
            return self.report_uncompared(cap.tokens.clone());
        }
        let value =
            object.filter(|it| is_value(it) || is_duration(it) || is_copula && is_attribute(it));
        if self.up_to(phrase, value) {
            return;
        }
        let mut phrases = phrase.after.iter().filter_map(Phrase::of);
        if let Some(value) = value {
            let mut is_first = true;
            let mut phrases = phrases.clone();
            if phrases.any(|it| self.after_value(phrase, value, it, std::mem::take(&mut is_first)))
            {
                return;
            }
        }
        if let Some(first) = phrases.next() {
            self.in_collection(phrase, first);
            if let Some(clause) = object.and_then(last_clause)
                && matches!(clause.predicate.core, Core::Bounds(..))
                && first.word() != "to"
            {
                self.outside_clause(clause, first);
            }
        }
    }

    /// Warns of "Every pupil whose score is at least 50 in Maths is …", where the clause has ended
    /// before "in Maths".
    pub(super) fn modifier_after_clause(&mut self, subject: &NounPhrase, predicate: &VerbPhrase) {
        if let Some(first) = predicate.before.first().and_then(Phrase::of)
            && let Some(clause) = last_clause(subject)
        {
            self.outside_clause(clause, first);
        }
    }

    fn outside_clause(&mut self, clause: &Relative, phrase: Phrase) {
        if clause.tokens.end != phrase.preposition.token {
            return;
        }
        let words = self.text(phrase.tokens());
        let message =
            format!("`{words}` belongs to the main verb, and is no part of the clause before it");
        let help = match &clause.predicate.core {
            Core::Bounds(_, bounds)
                if matches!(phrase.word(), "after" | "before" | "from")
                    && is_duration_value(&bounds[0].1) =>
            {
                DATES.into()
            }
            Core::Bounds(copula, _) => format!(
                "give the value a variable, and compare that: `If the … of a … is V {words} and V {} then …`",
                self.text(*copula..clause.tokens.end)
            ),
            _ => "write the rule with `if`, and make the clause a condition of its own".into(),
        };
        self.report(
            messages::IDLE_WORDS,
            phrase.tokens(),
            message,
            &help,
            Vec::new(),
        );
        self.label(clause.tokens.clone(), "this holds without it");
    }

    /// Warns of "R up to $500" and of "may spend up to $500".
    fn up_to(&mut self, phrase: &VerbPhrase, value: Option<&NounPhrase>) -> bool {
        let limit = phrase.after.windows(2).find_map(|pair| {
            let to = Phrase::of(&pair[1]).filter(|it| it.word() == "to" && is_amount(it.object))?;
            let Modifier::Adverbs(adverbs) = &pair[0] else {
                return None;
            };
            let is_up = matches!(adverbs.last()?, Adverb::Word(it) if matches!(&*it.word.entry.lemma, "up" | "down"));
            is_up.then_some(to)
        });
        let Some(limit) = limit else { return false };
        let tokens = limit.preposition.token - 1..limit.object.tokens.end;
        match value {
            Some(value) => self.report_idle(tokens, value, TWO_RULES, Vec::new()),
            None => self.report_uncompared(tokens),
        }
        true
    }

    fn report_uncompared(&mut self, tokens: Range<usize>) {
        let message = format!(
            "`{}` compares nothing, so it says nothing of any other amount",
            self.text(tokens.clone())
        );
        let help = "compare an attribute or a count with `at most`, as in `Every manager may approve \
            every expense whose amount is at most $500.`";
        self.report(messages::IDLE_WORDS, tokens, message, help, Vec::new());
    }

    /// Warns of a phrase that seems to calculate with the value before it. False if it may as well
    /// say when, where or for whom the value holds.
    fn after_value(
        &mut self,
        verb: &VerbPhrase,
        value: &NounPhrase,
        phrase: Phrase,
        is_first: bool,
    ) -> bool {
        let (word, object) = (phrase.word(), phrase.object);
        let size = object.nominal().and_then(|it| it.of.as_deref());
        let is_copula = matches!(verb.core, Core::Copula(..));
        // "Pays $5 over 3 months" and "prefers X over Y" subtract nothing.
        let is_calculation = (is_copula || is_computed(value)) && is_amount(object);
        let is_rounding = match is_rounded(value) {
            true => is_copula || is_precision(object),
            false => is_value(value) && is_precision(object) && !is_number(object),
        };
        // "Is P with a discount of 10%", "is 10% off P", "is P without the tax of the item".
        let is_adjustment = is_calculation
            && is_value(value)
            && (size.is_some_and(is_number) && literal(value).is_none()
                || matches!(word, "off" | "without" | "except")
                || is_computed(value) && is_number(object) && !CIRCUMSTANCES.contains(&word));
        // "Is 30 days from 2031-01-01" may say since when, and "waits 30 days after Easter" when.
        let is_start = match literal(object) {
            Some(Term::Today) => true,
            Some(_) => is_copula && word != "from",
            None => is_copula || is_value(object) || is_attribute(object),
        };
        let is_for_each_part = word == "for"
            && size.is_some()
            && matches!(object.form, NounForm::Common(Determiner::Every, _));
        let (help, rewrite) = match word {
            "to" if is_first && is_rounding => (ROUNDING, self.rounding(value, object)),
            _ if is_cap(object, is_amount) => (TWO_RULES, None),
            "after" | "from" | "before" if is_first && is_duration(value) && is_start => {
                let sign = if word == "before" { "-" } else { "+" };
                let [duration, start] = [value, object].map(|it| self.text(it.tokens.clone()));
                let whole = value.tokens.start..object.tokens.end;
                let rewrite = (is_copula && is_value(value) && is_value(object))
                    .then(|| self.with(whole, format!("{start} {sign} {duration}")));
                (DATES, rewrite)
            }
            _ if is_for_each_part && is_copula && is_value(value) => (
                "multiply by a count, as in `$100 * the number of the children of X`",
                None,
            ),
            _ if THRESHOLDS.contains(&word) && is_calculation && !is_duration(object) => (
                "subtract in brackets, and test the sign: `If … and I > 500 then … is 20% of (I - 500).`",
                None,
            ),
            _ if is_adjustment && !is_duration(object) => (
                "calculate with `+`, `-`, `*` and `/`, as in `P - 10% of P`",
                None,
            ),
            "to" if is_first && is_copula && is_number(value) && is_number(object) => {
                ("a range is tested by `is between … and …`", None)
            }
            _ if is_first && is_copula && is_total(value) => {
                self.report_narrowed_total(phrase, value);
                return true;
            }
            _ => return false,
        };
        self.report_idle(phrase.tokens(), value, help, Vec::from_iter(rewrite));
        true
    }

    /// Warns of "the sum of the wages of the clerks in Sales", which adds what is "a wage in Sales".
    fn report_narrowed_total(&mut self, phrase: Phrase, total: &NounPhrase) {
        let message = format!(
            "`{}` narrows the values of the total, and does not describe the noun before it",
            self.text(phrase.tokens())
        );
        let help = "a noun is narrowed by a relative clause, as in `the sum of the amounts of the \
            payments that X receives in 2017`";
        self.report(
            messages::IDLE_WORDS,
            phrase.tokens(),
            message,
            help,
            Vec::new(),
        );
        self.label(total.tokens.clone(), "the total");
    }

    /// The sentence with "rounded to the nearest …" said in a way that is calculated.
    fn rounding(&self, value: &NounPhrase, precision: &NounPhrase) -> Option<String> {
        let whole = value.tokens.start..precision.tokens.end;
        let rounded = value
            .tokens
            .clone()
            .rfind(|&at| self.keyword(at) == Some(Keyword::Rounded))?;
        let step = precision
            .nominal()
            .map_or(Some(precision), |it| it.of.as_deref());
        let words = match (noun_of(precision).map(|it| &*it.entry.lemma), step) {
            (Some("cent" | "penny"), _) => {
                format!("{} to 2 places", self.text(value.tokens.clone()))
            }
            (Some("dollar" | "euro" | "pound" | "integer" | "number"), _) => {
                self.text(value.tokens.clone())
            }
            (None | Some("multiple"), Some(step)) if is_value(step) => {
                let (amount, step) = (value.tokens.start..rounded, self.text(step.tokens.clone()));
                let amount = match amount.len() {
                    1 => self.text(amount),
                    _ => format!("({})", self.text(amount)),
                };
                format!(
                    "({amount} / {step} {}) * {step}",
                    self.text(rounded..value.tokens.end)
                )
            }
            _ => return None,
        };
        Some(self.with(whole, words))
    }

    /// Warns of `is in {"KP", "IR"}`, which does not look into the set.
    fn in_collection(&mut self, verb: &VerbPhrase, phrase: Phrase) {
        let is_collection = matches!(
            value_of(phrase.object),
            Some(Value::Set(_) | Value::List(_))
        );
        if !is_collection
            || !verb.core.objects().is_empty()
            || !matches!(
                phrase.word(),
                "in" | "among" | "within" | "inside" | "on" | "from"
            )
        {
            return;
        }
        let message = format!(
            "`{}` does not look at the members: it holds only where a sentence states it of the whole",
            self.text(phrase.tokens())
        );
        let at = phrase.preposition.token;
        let rewrite = match verb.core {
            Core::Copula(_, Complement::None) => self.with(at..at + 1, "an element of"),
            _ => self.with(at + 1..at + 1, "an element of"),
        };
        let help = "a member is `an element of` its set or list";
        self.report(
            messages::IDLE_WORDS,
            phrase.tokens(),
            message,
            help,
            vec![rewrite],
        );
    }

    fn report_idle(
        &mut self,
        tokens: Range<usize>,
        value: &NounPhrase,
        help: &str,
        rewrites: Vec<String>,
    ) {
        let message = format!(
            "`{}` takes no part in the value, which is just `{}`",
            self.text(tokens.clone()),
            self.text(value.tokens.clone())
        );
        self.report(messages::IDLE_WORDS, tokens, message, help, rewrites);
        self.label(value.tokens.clone(), "the whole value");
    }
}

/// The innermost relative clause that ends a phrase.
fn last_clause(phrase: &NounPhrase) -> Option<&Relative> {
    let nominal = phrase.nominal()?;
    let Some((_, clause)) = nominal.relatives.last() else {
        return last_clause(nominal.of.as_ref()?);
    };
    let object = clause.predicate.core.objects().pop();
    let inner = object
        .and_then(last_clause)
        .filter(|it| it.tokens.end == clause.tokens.end);
    inner.or(Some(clause))
}

fn value_of(phrase: &NounPhrase) -> Option<&Value> {
    match &phrase.form {
        NounForm::Value(value) => Some(value),
        _ => None,
    }
}

fn is_value(phrase: &NounPhrase) -> bool {
    matches!(phrase.form, NounForm::Value(_) | NounForm::Variable)
}

/// A value, a count or an attribute: anything that can be a limit.
fn is_amount(phrase: &NounPhrase) -> bool {
    match &phrase.form {
        NounForm::Value(_) | NounForm::Variable | NounForm::Owned { .. } => true,
        NounForm::Common(Determiner::Count { .. }, _) => true,
        NounForm::Common(_, nominal) => nominal.of.is_some(),
        _ => false,
    }
}

fn is_computed(phrase: &NounPhrase) -> bool {
    matches!(
        value_of(phrase),
        Some(Value::Chain(..) | Value::Bracketed(_) | Value::Total(..))
    )
}

fn is_total(phrase: &NounPhrase) -> bool {
    matches!(value_of(phrase), Some(Value::Total(..)))
}

fn is_rounded(phrase: &NounPhrase) -> bool {
    let Some(Value::Chain(_, rest)) = value_of(phrase) else {
        return false;
    };
    matches!(
        rest[..],
        [(Operator::Round | Operator::RoundUp | Operator::RoundDown, _)]
    )
}

/// Whether it says how finely to round, and so is no recipient: "the nearest cent", "$50".
fn is_precision(phrase: &NounPhrase) -> bool {
    let is_fine = |word: &Word| {
        matches!(
            &*word.entry.lemma,
            "near" | "nearest" | "next" | "whole" | "multiple" | "decimal"
        )
    };
    is_number(phrase)
        || noun_of(phrase).is_some_and(is_fine)
        || (phrase.nominal()).is_some_and(|it| it.adjectives.iter().any(|it| is_fine(&it.word)))
}

fn is_number(phrase: &NounPhrase) -> bool {
    matches!(literal(phrase), Some(Term::Number(..)))
}

/// "The rent of the claim", "the claim's rent"
fn is_attribute(phrase: &NounPhrase) -> bool {
    match &phrase.form {
        NounForm::Common(Determiner::Definite, nominal) => {
            nominal.of.is_some() && nominal.relatives.is_empty()
        }
        form => matches!(form, NounForm::Owned { .. }),
    }
}

/// "A maximum of $500"
fn is_cap(phrase: &NounPhrase, is_size: fn(&NounPhrase) -> bool) -> bool {
    let size = phrase.nominal().and_then(|it| it.of.as_deref());
    noun_of(phrase).is_some_and(|it| CAPS.contains(&&*it.entry.lemma)) && size.is_some_and(is_size)
}

fn is_duration(phrase: &NounPhrase) -> bool {
    match &phrase.form {
        NounForm::Value(value) => is_duration_value(value),
        NounForm::Common(Determiner::Count { .. }, _) => {
            noun_of(phrase).is_some_and(is_unit_of_time)
        }
        _ => false,
    }
}

fn is_duration_value(value: &Value) -> bool {
    matches!(value, Value::Literal(_, Some(unit)) if is_unit_of_time(unit))
}

fn is_unit_of_time(word: &Word) -> bool {
    DURATIONS.contains(&&*word.entry.lemma)
}
