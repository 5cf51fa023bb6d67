//! The sorts that the arguments of a prepared question must not have. They are worked out once, so
//! that a request only compares the sort of each argument with a short list.

use std::sync::Arc;

use acec_drs::{Cell, Diagnostic};
use acec_engine::Value;
use acec_lower::schema::{Domain, Node, Percentages, Schema, Sort, Source, Supply};
use acec_stdlib::messages::SORTS_NEVER_MEET;

use super::judge::Judge;
use super::sorts::{effect, one, repair};
use crate::blocks::Part;
use crate::reasoning::inferred::Inferred;
use crate::reasoning::{Question, Theory};

pub(crate) struct Expectations(Vec<Expectation>);

/// What is wrong with some sorts of value in one slot.
pub(crate) struct Expectation {
    pub slot: usize,
    pattern: acec_drs::Symbol,
    /// The measures that the theory has. Any other counts as [`Sort::other_measure`].
    measures: Vec<Sort>,
    /// Each warning lacks the start of its message, which names the argument.
    misfits: Vec<(Sort, Diagnostic)>,
}

impl Expectations {
    pub fn iter(&self) -> impl Iterator<Item = &Expectation> {
        self.0.iter()
    }
}

impl Expectation {
    /// The warning about an argument, if it needs one.
    pub fn misfit(&self, value: &Value, written: &str) -> Option<Diagnostic> {
        let is_percentage = matches!(value, Value::Number(_)) && written.trim_end().ends_with('%');
        let sort = Sort::of_written(value, is_percentage);
        let is_foreign = matches!(sort, Sort::Measure(_)) && !self.measures.contains(&sort);
        let other = is_foreign.then(Sort::other_measure);
        let wanted = other.as_ref().unwrap_or(&sort);
        let mut warning = self.misfits.iter().find(|it| it.0 == *wanted)?.1.clone();
        let (pattern, rest) = (&self.pattern, &warning.message);
        warning.message = format!("`{written}` for `{pattern}` is {}{rest}", one(&sort));
        Some(warning)
    }
}

impl Theory {
    /// What a question and the template of a request's facts expect. `slot` numbers their cells.
    pub fn expectations(
        &self,
        question: &Question,
        facts: Option<&Part>,
        slot: impl Fn(&Cell) -> usize,
    ) -> Expectations {
        // Each request will share what is inferred here.
        let kept = self.inferred();
        let is_behind = kept.unseen(self).next().is_some();
        let whole = is_behind.then(|| Inferred::of(self, Some(&kept)));
        let inferred = whole.as_ref().unwrap_or(&kept);
        let template = facts.and_then(|part| {
            let text = part.content.text()?;
            let unit = self.lower(text, part.id.0).ok()?;
            let mut any = Domain::default();
            any.is_open = true;
            let any = Arc::new(any);
            let columns = vec![any; unit.cells.len()];
            let supply = Supply::of(&unit, Percentages::of(&text.discourse), &columns);
            Some((unit, supply))
        });
        let with_facts = template.as_ref().map(|(unit, supply)| {
            Schema::infer(&[inferred.blocks(), vec![(unit, supply)]].concat())
        });
        let schema = with_facts.as_ref().unwrap_or(&inferred.schema);

        let (cells, parameters): (Vec<_>, Vec<_>) = question.parameters.iter().cloned().unzip();
        let percentages = Percentages::of(&question.context.discourse);
        let (view, nodes) = schema.ask(&question.logic.phrase, &parameters, &percentages, &[]);
        let mut inputs =
            Vec::from_iter(cells.into_iter().zip(nodes.into_iter().map(|it| vec![it])));
        for (unit, _) in template.iter() {
            for (position, (cell, _)) in unit.cells.iter().enumerate() {
                let column = unit
                    .row()
                    .and_then(|it| schema.place(&it.predicate, position));
                match inputs.iter_mut().find(|it| it.0 == *cell) {
                    Some((_, nodes)) => nodes.extend(column),
                    None => inputs.push((cell.clone(), Vec::from_iter(column))),
                }
            }
        }
        let judge = Judge::new(self, inferred, view, Some(question));
        let measures = judge.view.measures();
        let expectation = |(cell, nodes): (Cell, Vec<Node>)| Expectation {
            slot: slot(&cell),
            pattern: cell.pattern,
            measures: measures.clone(),
            misfits: judge.misfits(&nodes),
        };
        let all = inputs.into_iter().map(expectation);
        Expectations(all.filter(|it| !it.misfits.is_empty()).collect())
    }
}

impl Judge<'_> {
    fn misfits(&self, inputs: &[Node]) -> Vec<(Sort, Diagnostic)> {
        let mut misfits = Vec::new();
        for (sort, meeting, clash) in self.view.misfits(inputs) {
            let other = self.side(meeting.right, &clash.1);
            let derived = match one(&clash.0) == one(&sort) {
                true => String::new(),
                false => format!(" and gives {}", one(&clash.0)),
            };
            let rest = format!(
                "{derived}, but {}: {}",
                other.said,
                effect(&meeting, &clash)
            );
            let (source, words) = (
                Source::Sentence(meeting.site),
                (rest, repair(&clash).into()),
            );
            let warning = self
                .warning(SORTS_NEVER_MEET, source, words, other.label)
                .diagnostic;
            if !self.theory.silences(&warning) {
                misfits.push((sort, warning));
            }
        }
        misfits
    }
}
