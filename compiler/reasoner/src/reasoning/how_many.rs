//! Answers "how many" and "how much".

use std::collections::BTreeSet;

use acec_drs::{QueryWord, TotalKind};
use acec_engine::{Test, Value};
use acec_lower::logic::{Arg, Atom, Bound, Form, Internal, Phrase, Stage, Total, Var, VarSupply};
use acec_stdlib::messages::UNNAMED_NOT_ADDED;

use crate::diagnostics::Error;

use super::answering::{Answering, instance};
use super::inquiry::row_values;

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
                if let ([only], [Value::Number(count)]) = (&asked[..], &sizes[..]) {
                    self.answer.count = u64::try_from(count.numerator()).ok();
                    sizes = self.with_unnamed(&phrase, &only.answer, sizes)?;
                }
                let mut said = instance(&phrase, &values);
                for (one, size) in asked.iter().zip(&sizes).filter(|it| is_counted(&it.0)) {
                    said = said.with(Form::Size(
                        one.answer.clone(),
                        Bound {
                            least: size.clone(),
                            exceeded: false,
                        },
                    ));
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

    /// Notes where unnamed things were not added up. If a portion matches, its amount is the answer.
    fn with_unnamed(
        &mut self,
        phrase: &Phrase,
        counted: &Arg,
        count: Vec<Value>,
    ) -> Result<Vec<Value>, Error> {
        let survey = &self.inquiry.theory.linked().background.survey;
        let Some(var) = counted.as_var().filter(|_| survey.has_unnamed) else {
            return Ok(count);
        };
        let matches = self.inquiry.find(phrase, std::slice::from_ref(var))?.rows();
        if matches.len() > 1 && matches.iter().flatten().any(|it| !Test::Named.holds(it)) {
            self.note(
                UNNAMED_NOT_ADDED,
                "things with no name may be the same as others, so they are not added up".into(),
            );
        }
        let amount = VarSupply::of(Stage::FollowUp).fresh("amount");
        let measured = phrase.clone().with(Form::Atom(Atom::internal(
            Internal::Amount,
            vec![var.arg(), amount.arg()],
        )));
        Ok(self
            .inquiry
            .find(&measured, &[amount])?
            .rows()
            .pop()
            .unwrap_or(count))
    }
}
