//! Answers "how many" and "how much".

use std::collections::BTreeSet;

use acec_drs::{QueryWord, TotalKind};
use acec_engine::{Test, Value};
use acec_lower::logic::{
    Arg, Aside, Atom, Bound, Count, Form, Phrase, Predicate, Stage, Total, Var, VarSupply, Word,
};
use acec_stdlib::messages::UNNAMED_NOT_ADDED;

use crate::diagnostics::Error;

use super::answering::{Answering, instance};
use super::inquiry::row_values;
use super::measures::adjective;
use super::totals::NOT_ADDED;

impl Answering<'_> {
    pub fn how_many(&mut self) -> Result<(), Error> {
        let asked = &self.question.logic.asked;
        let mut supply = VarSupply::of(Stage::Lookup);
        let (mut rows, mut sentences) = (BTreeSet::new(), BTreeSet::new());
        for (phrase, adverbs) in self.inquiry.theory.readings(self.question) {
            let is_counted = |it: &&acec_lower::Asked| it.word == QueryWord::HowMany;
            let keys: Vec<Var> = (asked.iter().filter(|it| !is_counted(it)))
                .filter_map(|it| it.answer.substituted(&adverbs).as_var().cloned())
                .collect();
            let mut over = phrase.clone();
            over.locals.retain(|it| !keys.contains(it));
            let mut counting = if keys.is_empty() {
                Phrase::default()
            } else {
                over.renamed(&mut supply)
            };
            let mut columns = Vec::new();
            for one in asked {
                let column = if is_counted(&one) {
                    supply.fresh("number").arg()
                } else {
                    one.answer.substituted(&adverbs)
                };
                if is_counted(&one) {
                    let total = Total {
                        result: column.clone(),
                        kind: TotalKind::Number,
                        of: one.answer.clone(),
                        over: over.clone(),
                    };
                    counting.parts.push(
                        Form::Total(Box::new(total))
                            .at(one.place)
                            .renamed(&mut supply),
                    );
                }
                columns.push(column);
            }
            let outputs = Vec::from_iter(columns.iter().filter_map(Arg::as_var).cloned());
            let found = self.find_asked(&counting, &outputs)?;
            let words = self.words(&found);
            for row in found.rows() {
                self.inquiry.theory.heed_interrupt()?;
                let values = row_values(&outputs, &row);
                let mut sizes = Vec::from_iter(
                    columns
                        .iter()
                        .filter_map(|it| it.substituted(&values).as_value().cloned()),
                );
                let mut stated = None;
                if let ([only], [Value::Number(count)]) = (&asked[..], &sizes[..]) {
                    self.answer.count = u64::try_from(count.numerator()).ok();
                    let bound = self.with_unnamed(&phrase, &only.answer, sizes.remove(0))?;
                    self.answer.is_lower_bound |= bound.is_open.0;
                    sizes.push(bound.least.clone());
                    stated = Some(bound);
                    if let Some(counted) = only.answer.as_var() {
                        self.find_denied(&phrase, std::slice::from_ref(counted))?;
                    }
                }
                let mut said = instance(&phrase, &values);
                for (one, size) in asked.iter().zip(&sizes).filter(|it| is_counted(&it.0)) {
                    said = said.with(Form::Size(
                        one.answer.clone(),
                        stated.clone().unwrap_or_else(|| Bound::of(size.clone())),
                    ));
                }
                if let ([only], Some(size), true) = (&asked[..], &stated, self.answer.is_of_policy)
                    && let Some(var) = only.answer.as_var()
                    && let Some(plainer) = with_number(&phrase, var, size, &words.sentence(&said))
                {
                    said = plainer;
                } else if let ([only], [size]) = (&asked[..], &sizes[..])
                    && self.overstates(&said, &only.answer, size)?
                {
                    let total = Total {
                        result: Arg::Value(size.clone()),
                        kind: TotalKind::Number,
                        of: only.answer.clone(),
                        over: phrase.clone(),
                    };
                    said = Form::Total(Box::new(total)).at(only.place).into();
                }
                sentences.insert(words.sentence(&said));
                if self.answer.count.is_none() || !matches!(sizes[..], [Value::Number(_)]) {
                    rows.insert(words.row(sizes.into_iter().map(Some)));
                }
                if self.why {
                    self.answer.why.extend(self.inquiry.proof(&found, &row)?);
                }
            }
        }
        if self.answer.count.is_none() || !rows.is_empty() {
            self.answer.set_rows(rows);
        }
        self.answer.sentences = sentences.into_iter().collect();
        Ok(())
    }

    /// Whether a sentence with a count says more than was counted. "A manager rejects 2 claims" is
    /// false where two managers reject one each.
    fn overstates(&mut self, said: &Phrase, counted: &Arg, size: &Value) -> Result<bool, Error> {
        let is_several = matches!(size, Value::Number(_)) && *size > Value::from(1);
        if !is_several || said.locals.iter().all(|it| it.arg() == *counted) {
            return Ok(false);
        }
        let test = said.clone().with_sizes_counted();
        // A sentence that cannot be tested is left as it is.
        Ok(self.inquiry.compile(&test, &[], &[]).is_ok() && self.inquiry.first(&test)?.is_none())
    }

    /// Notes where unnamed things were not added up. If a portion matches, its amount is the answer.
    /// The answer is open if the size of a match was given with "at least" or "more than".
    fn with_unnamed(
        &mut self,
        phrase: &Phrase,
        counted: &Arg,
        count: Value,
    ) -> Result<Bound, Error> {
        let survey = &self.inquiry.theory.linked().background.survey;
        let Some(var) = counted.as_var().filter(|_| survey.has_unnamed) else {
            return Ok(Bound::of(count));
        };
        let found = self.inquiry.find(phrase, std::slice::from_ref(var))?;
        let matches = found.rows();
        if matches.len() > 1 && matches.iter().flatten().any(|it| !Test::Named.holds(it)) {
            self.note(UNNAMED_NOT_ADDED, NOT_ADDED.into());
        }
        let words = self.words(&found);
        let sizes = Vec::from_iter(matches.iter().flatten().filter_map(|it| words.size(it)));
        let amounts = sizes
            .iter()
            .filter(|it| !matches!(it.least, Value::Number(_)));
        let largest = amounts.max_by_key(|it| (&it.least, it.exceeded)).cloned();
        Ok(Bound {
            is_open: Aside(sizes.iter().any(|it| it.is_open.0)),
            ..largest.unwrap_or(Bound::of(count))
        })
    }
}

/// A phrase that states the size, if the usual sentence hides it: behind "a", behind another count, or
/// in one sentence of several.
fn with_number(phrase: &Phrase, counted: &Var, size: &Bound, usual: &str) -> Option<Phrase> {
    let is_one = size.least == Value::from(1) && !size.is_open.0;
    let is_count = |it: &Form| matches!(it, Form::AtLeast(_) | Form::Below(_) | Form::Total(_));
    let mut body = phrase.clone();
    if matches!(size.least, Value::Number(_)) && (phrase.has(is_count) || usual.contains(". ")) {
        let mut own = phrase
            .atoms()
            .filter(|it| it.args.first() == Some(&counted.arg()));
        let noun = own.find_map(|it| it.predicate.word.noun()).cloned();
        let said = |word| Form::Atom(Atom::new(Predicate::plain(word), vec![counted.arg()]));
        body = Phrase::default().with(said(Word::Noun(noun.unwrap_or("thing".into()))));
        body = body.with(said(adjective("such")));
    } else if !is_one {
        return None;
    }
    body.locals.retain(|it| it != counted);
    if !is_one {
        body.locals.push(counted.clone());
        return Some(body.with(Form::Size(counted.arg(), size.clone())));
    }
    let count = |least: i64| {
        Box::new(Count {
            var: counted.clone(),
            bound: Bound::of(least.into()),
            body: body.clone(),
        })
    };
    let mut supply = VarSupply::of(Stage::FollowUp);
    let exactly_one = [Form::Below(count(2)), Form::AtLeast(count(1))];
    let parts = exactly_one.map(|it| it.at(phrase.place()).renamed(&mut supply));
    Some(Phrase::of(parts.into()))
}
