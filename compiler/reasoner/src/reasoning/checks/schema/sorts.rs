//! Values that a sentence brings together, although their sorts never meet.

use acec_engine::{Function, Value};
use acec_lower::logic::{Modifier, Word};
use acec_lower::schema::{Clash, Example, Holder, Manner, Meeting, Node, Sort, Source};
use acec_stdlib::messages::SORTS_NEVER_MEET;
use rustc_hash::FxHashMap;

use super::judge::{Judge, Warning};
use super::periods::is_months_beside_days;
use crate::reasoning::measures::is_noun_of_things;
use crate::reasoning::name_list::spelling;

/// One side of a meeting, in words.
pub(super) struct Side {
    /// "`Void` is a name", or "the attribute `status` holds names, such as `Open`".
    pub said: String,
    pub label: Option<(Source, String)>,
}

impl Judge<'_> {
    pub fn sorts_never_meet(&self, meeting: &Meeting) -> Option<Warning> {
        let clash = self
            .view
            .clash(meeting)
            .filter(|_| meeting.manner != Manner::Denied && !self.holds_in_any_month(meeting));
        let Some(clash) = clash else {
            return self.twins(meeting);
        };
        // The sum of nothing is a plain 0, which says nothing of the values that are to come.
        let is_empty_sum = |node| {
            self.view.sorts(node) == [Sort::Zero] && self.view.seen(node).examples.is_empty()
        };
        if is_empty_sum(meeting.left) || is_empty_sum(meeting.right) {
            return None;
        }
        if self.asks_of_one_among_a_count(meeting, &clash) {
            return None;
        }
        let left = self.side(meeting.left, &clash.0);
        let right = self.side(meeting.right, &clash.1);
        let effect = effect(meeting, &clash);
        let message = format!("{}, but {}: {effect}", left.said, right.said);
        let (source, help) = (Source::Sentence(meeting.site), self.help(meeting, &clash));
        let labels = left.label.into_iter().chain(right.label);
        Some(self.warning(SORTS_NEVER_MEET, source, (message, help), labels))
    }

    /// "Must Sue sign it?", where two supervisors must. The question is sound, and she need not.
    fn asks_of_one_among_a_count(&self, meeting: &Meeting, clash: &Clash) -> bool {
        let is_modal =
            |node| matches!(self.view.holder(node), Holder::Place(it, _) if !it.modals.is_empty());
        meeting.site.block == 0
            && (is_modal(meeting.left) || is_modal(meeting.right))
            && matches!(clash, Clash(Sort::Thing, Sort::Measure(unit)) | Clash(Sort::Measure(unit), Sort::Thing) if is_noun_of_things(unit))
    }

    /// Two values that are spelt alike and differ in sort, where other values do meet.
    fn twins(&self, meeting: &Meeting) -> Option<Warning> {
        let sorts = self.view.sorts(meeting.left).iter();
        let sorts = sorts.chain(self.view.sorts(meeting.right));
        let kinds = [Sort::Thing, Sort::Text].map(|kind| sorts.clone().any(|it| *it == kind));
        let kinds = kinds.into_iter().chain([sorts.clone().any(Sort::is_plain)]);
        if kinds.filter(|it| *it).count() < 2
            || matches!(
                meeting.manner,
                Manner::Ordered | Manner::Spelt | Manner::Calculated(_)
            )
        {
            return None;
        }
        let key = |it: &Example| match &it.value {
            Value::Number(_) => Some(it.value.to_string()),
            other => spelling(other).map(str::to_lowercase),
        };
        let (own, theirs) = (self.view.seen(meeting.left), self.view.seen(meeting.right));
        let by_key =
            FxHashMap::from_iter(own.examples.iter().filter_map(|it| Some((key(it)?, *it))));
        let (a, b) = theirs.examples.iter().find_map(|b| {
            let a = by_key.get(&key(b)?)?;
            let differ = std::mem::discriminant(&a.value) != std::mem::discriminant(&b.value);
            differ.then_some((*a, *b))
        })?;
        let message = format!(
            "{}, but {}: the two are never equal",
            self.is_a(a),
            self.is_a(b)
        );
        let help = format!(
            "write both in one way, such as {}",
            self.as_written(&b.value)
        );
        let labels = [a, b].map(|it| (it.source, self.is_a(it)));
        let source = Source::Sentence(meeting.site);
        Some(self.warning(SORTS_NEVER_MEET, source, (message, help), labels))
    }

    fn is_a(&self, example: &Example) -> String {
        match example.value {
            Value::Unnamed { .. } => "this is an unnamed thing".into(),
            _ => format!("{} is {}", self.shown(example), one(&example.sort)),
        }
    }

    pub fn side(&self, node: Node, sort: &Sort) -> Side {
        let seen = self.view.seen(node);
        let example = seen.examples.iter().find(|it| it.sort == *sort);
        let named = example.filter(|it| !matches!(it.value, Value::Unnamed { .. }));
        let said = match (self.view.holder(node), named) {
            (Holder::Constant(constant), _) => {
                let (said, label) = (self.is_a(constant), None);
                return Side { said, label };
            }
            (Holder::Calculation, _) => format!("the value there is {}", one(sort)),
            (Holder::Place(predicate, position), named) => {
                let place = self.place_name(predicate, position);
                match named {
                    Some(it) => format!("{place} holds {}, such as {}", many(sort), self.shown(it)),
                    None if *sort == Sort::Thing => format!("{place} holds things"),
                    None => format!("{place} holds {}", many(sort)),
                }
            }
        };
        let label = example.map(|it| (it.source, self.is_a(it)));
        Side { said, label }
    }

    fn name_of_digits(&self, node: Node) -> Option<&Value> {
        let mut values = self
            .view
            .seen(node)
            .examples
            .into_iter()
            .map(|it| &it.value);
        values.find(|it| matches!(it, Value::Symbol(name) if name.starts_with(|c: char| c.is_ascii_digit())))
    }

    pub fn help(&self, meeting: &Meeting, clash: &Clash) -> String {
        let is_about_parts = |node| match self.view.holder(node) {
            Holder::Place(predicate, _) => match &predicate.word {
                Word::Verb { lemma, .. } if &**lemma == "be" => {
                    predicate.modifiers == [Modifier::Preposition("in".into())]
                }
                Word::Verb { lemma, .. } => {
                    ["contain", "include", "start", "begin", "end", "match"].contains(&&**lemma)
                }
                _ => false,
            },
            Holder::Constant(_) | Holder::Calculation => false,
        };
        let has = |sort| clash.0 == sort || clash.1 == sort;
        let constant = self.view.constant(meeting.left).map(|it| &it.value);
        match (constant, &clash.1) {
            _ if meeting.manner == Manner::Spelt => {
                "compare the value itself, or give it as a text; a template makes one with `\"{{column}}\"`".into()
            }
            _ if self.theory.is_policy() && clash.0 == Sort::Thing && clash.1 == Sort::Thing => {
                "only numbers, amounts, dates and times have an order; write them with no quotes".into()
            }
            _ if has(Sort::Collection) || has(Sort::Text) && is_about_parts(meeting.right) => {
                "words do not look inside a value: compare whole values with `is`, or list them, \
                 as in `is an element of {\"a\", \"b\"}`"
                    .into()
            }
            _ if multiplies_measures(meeting, clash) => {
                "divide first, so that one factor is a plain number, as in `A * (W / 40 hours)`".into()
            }
            _ if is_months_beside_days(clash) && !self.theory.is_policy() && meeting.manner != Manner::Same => {
                "use days on both sides, or add the months to a date: an age of 18 is \
                 `B + 18 years =< Today`, and `(Today - B) / 365.25 days` is roughly the age in years"
                    .into()
            }
            _ if meeting.manner != Manner::Same => repair(clash).into(),
            (Some(Value::Text(text)), Sort::Thing) => {
                format!(
                    "write it as a name: {}",
                    self.as_written(&Value::Symbol(text.clone()))
                )
            }
            (Some(Value::Symbol(name)), Sort::Text) => format!("write it in quotes: \"{name}\""),
            (Some(Value::Number(_)), Sort::Thing)
                if let Some(name) = self.name_of_digits(meeting.right) =>
            {
                format!("write it as a name, such as {}", self.as_written(name))
            }
            (Some(Value::Symbol(word) | Value::Text(word)), sort)
                if sort.is_plain() && acec_drs::Number::parse(word).is_some() =>
            {
                format!("write it as a number: {word}")
            }
            _ => repair(clash).into(),
        }
    }
}

fn multiplies_measures(meeting: &Meeting, clash: &Clash) -> bool {
    meeting.manner == Manner::Calculated(Function::Multiply)
        && matches!(clash, Clash(Sort::Measure(_), Sort::Measure(_)))
}

/// What follows from a clash.
pub(super) fn effect(meeting: &Meeting, clash: &Clash) -> String {
    let effect = match (&meeting.manner, clash) {
        (Manner::Spelt, _) => "a test of text takes only texts, names and whole numbers",
        (_, Clash(Sort::Percentage, Sort::Number) | Clash(Sort::Number, Sort::Percentage)) => {
            return "they are on different scales, since 100% is 1".into();
        }
        (Manner::Ordered, Clash(Sort::Measure(_), plain) | Clash(plain, Sort::Measure(_)))
            if plain.is_plain() =>
        {
            return "they have an order only where their signs decide it".into();
        }
        _ if multiplies_measures(meeting, clash) => "two amounts with units have no product",
        _ if is_months_beside_days(clash) => "a month or a year has no fixed number of days",
        (Manner::Ordered, _) => "they have no order",
        (Manner::Calculated(_), _) => "the calculation has no value",
        (Manner::Same | Manner::Concluded | Manner::Denied, _) => "they are never equal",
    };
    match meeting.is_excepted && meeting.manner != Manner::Same {
        true => format!("{effect}, so the exception never applies"),
        false => effect.into(),
    }
}

/// How to make values of two sorts alike.
pub(super) fn repair(clash: &Clash) -> &'static str {
    let has = |sort| clash.0 == sort || clash.1 == sort;
    let has_plain = clash.0.is_plain() || clash.1.is_plain();
    match clash {
        _ if has(Sort::Percentage) && has(Sort::Number) => {
            "write both with `%` or both without; a template can add the sign, as in `{{rate}}%`"
        }
        _ if has(Sort::Date) => {
            "write a date as 2031-01-15 and with no quotes, and a period with its unit, as in `30 days`"
        }
        _ if is_months_beside_days(clash) => {
            "give both sides in days or weeks, or both in months or years"
        }
        Clash(Sort::Measure(_), Sort::Measure(_)) => "give both sides units of the same kind",
        Clash(Sort::Measure(_), _) | Clash(_, Sort::Measure(_)) if has_plain => {
            "give both sides a unit or neither; a template can add one, as in `{{price}} USD`"
        }
        _ if has(Sort::Thing) && has(Sort::Text) => {
            "put both sides in quotes or neither; a template makes a text with `\"{{column}}\"`"
        }
        _ if has(Sort::Thing) && has_plain => {
            "write both as numbers or both as names; a template makes a name of digits with `{{column as id}}`"
        }
        _ => "write both sides as values of one sort; `acec schema` shows the sorts",
    }
}

pub(super) fn one(sort: &Sort) -> String {
    match sort {
        Sort::Thing => "a name".into(),
        Sort::Text => "a text".into(),
        Sort::Number | Sort::Ratio | Sort::Zero => "a plain number".into(),
        Sort::Percentage => "a percentage".into(),
        Sort::Measure(unit) => format!("an amount of {}", dimension(unit)),
        Sort::Date => "a date".into(),
        Sort::Collection => "a list or set".into(),
        Sort::Any => "any value".into(),
    }
}

pub(super) fn many(sort: &Sort) -> String {
    match sort {
        Sort::Thing => "names".into(),
        Sort::Text => "texts".into(),
        Sort::Number | Sort::Ratio | Sort::Zero => "plain numbers".into(),
        Sort::Percentage => "percentages".into(),
        Sort::Measure(unit) => format!("amounts of {}", dimension(unit)),
        Sort::Date => "dates".into(),
        Sort::Collection => "lists or sets".into(),
        Sort::Any => "any values".into(),
    }
}

/// What a base unit measures.
pub(crate) fn dimension(unit: &str) -> &str {
    match unit {
        "m" => "length",
        "kg" => "mass",
        "l" => "volume",
        "s" => "time",
        "month" => "months",
        other => other,
    }
}
