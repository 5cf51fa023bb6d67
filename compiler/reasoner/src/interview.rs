//! An interview: asks for what a question still needs, one input at a time.
//!
//! ```
//! use acec_reasoner::{Document, KnowledgeBase, Options, Verdict};
//!
//! let policy = "Policy: Grants\nA claimant is eligible unless their capital is over £16,000.";
//! let mut knowledge = KnowledgeBase::new(Options::default());
//! knowledge.add(Document::ace("grants.ace", policy))?;
//!
//! let mut interview = knowledge.interview("Is Ann eligible?")?;
//! assert_eq!(interview.next_input().unwrap().question(), "Is Ann a claimant?");
//! interview.reply("yes")?;
//! assert_eq!(interview.next_input().unwrap().question(), "What is the capital of Ann?");
//! interview.reply("£500")?;
//! assert!(interview.next_input().is_none());
//! assert_eq!(interview.decision()?.verdict(), Some(Verdict::Yes));
//! # Ok::<(), acec_reasoner::Error>(())
//! ```

use std::sync::Arc;

use acec_engine::Value;

use crate::answers::Answer;
use crate::diagnostics::{Class, Error};
use crate::inspect::schema::{Schema, Sort, is_currency};
use crate::knowledge::KnowledgeBase;
use crate::reading::Document;
use crate::reasoning::checks::dimension;
use crate::reasoning::unknowns::{Asking, Open};

/// The name under which the answers are cited.
const ANSWERS: &str = "answers";

/// The state of an interview. A clone goes its own way.
#[derive(Clone)]
pub struct Interview {
    knowledge: KnowledgeBase,
    schema: Arc<Schema>,
    question: String,
    /// The state before each reply, and last the present one.
    steps: Vec<Step>,
}

#[derive(Clone)]
struct Step {
    asking: Asking,
    /// What could still change the answer, first what decides most.
    open: Vec<Open>,
    /// The inputs that nobody could give.
    skipped: Vec<Open>,
    next: Option<Input>,
    /// The sentence or comment that records the reply which led here.
    record: String,
}

/// What an interview asks next.
#[derive(Clone, Debug)]
pub struct Input {
    open: Open,
    question: String,
    kind: InputKind,
    sorts: Vec<Sort>,
}

/// What kind of reply an input takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// `yes` or `no`.
    YesOrNo,
    /// The value of an attribute, or `none`.
    Value,
    /// One thing that stands in a relation, or `none`.
    First,
    /// One more such thing, or `no`.
    Other,
}

/// What became of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reception {
    /// The interview has moved on.
    Taken,
    /// It does not fit, for this reason. The same input is still the next.
    Refused(String),
}

impl Input {
    /// The question, in the words of the policy.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// What kind of reply it takes.
    pub fn kind(&self) -> InputKind {
        self.kind
    }

    /// The sorts that a value may have. Empty if any will do.
    pub fn sorts(&self) -> &[Sort] {
        &self.sorts
    }

    /// What to reply with, in words: "an amount of GBP".
    pub fn expected(&self) -> String {
        let sorts = Vec::from_iter(self.sorts.iter().map(described)).join(" or ");
        let value = match self.kind {
            _ if !sorts.is_empty() => &sorts,
            InputKind::Value => "a value",
            _ => "a name",
        };
        let further = self.open.further_prepositions().into_iter();
        let value = further.fold(value.to_owned(), |it, word| {
            format!("{it}, then `{word} …`")
        });
        match self.kind {
            InputKind::YesOrNo => "yes or no".into(),
            InputKind::Value => value,
            InputKind::First => format!("{value}, or none"),
            InputKind::Other => format!("{value}, or no"),
        }
    }
}

impl KnowledgeBase {
    /// Starts an interview about one question to a policy. The knowledge base stays as it is.
    pub fn interview(&self, question: &str) -> Result<Interview, Error> {
        let knowledge = self.in_memory(&[])?.into_owned();
        if !knowledge.theory.is_policy() {
            return Err(Error::usage(
                "an interview needs a policy: start the rules with `Policy: TITLE`",
            ));
        }
        let read = crate::knowledge::only(knowledge.read_questions(question)?)?;
        let asking = knowledge.theory.begin_asking(&read)?;
        let mut interview = Interview {
            schema: Arc::new(knowledge.schema()?),
            knowledge,
            question: question.to_owned(),
            steps: Vec::new(),
        };
        interview.advance(asking, Vec::new(), String::new())?;
        Ok(interview)
    }
}

impl Interview {
    /// The question that it decides.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// The input that decides most, or `None` once nothing that is left to ask can change the answer.
    pub fn next_input(&self) -> Option<&Input> {
        self.step().next.as_ref()
    }

    /// Answers the next input with a value as a policy writes it, or with `yes`, `no` or `none`.
    pub fn reply(&mut self, reply: &str) -> Result<Reception, Error> {
        let input = self.asked()?;
        let (mut asking, mut skipped) = (self.step().asking.clone(), self.step().skipped.clone());
        let (open, reply) = (&input.open, reply.trim().trim_end_matches('.'));
        let said = crate::data::yes_or_no(reply);
        let is_none = ["none", "nobody", "nothing", "no one"].contains(&&*reply.to_lowercase());
        let takes_word = input.kind == InputKind::Value
            && input
                .sorts
                .iter()
                .any(|it| matches!(it, Sort::YesNo | Sort::Thing));
        let is_no = said == Some(false) && reply != "0" && !takes_word;
        let record = match (open.values(), said) {
            (Some(values), Some(true)) => {
                asking.affirm(open, values)?;
                asking.statement(open, "")
            }
            (Some(_), None) => {
                return Ok(Reception::Refused(format!(
                    "`{reply}` is neither yes nor no"
                )));
            }
            (values, _) if values.is_some() || is_none || is_no => {
                asking.close(open)?;
                skipped.push(open.clone());
                (asking.denial(open)).unwrap_or_else(|| format!("# {} No.", input.question))
            }
            (_, Some(true)) if reply != "1" && !takes_word => {
                return Ok(Reception::Refused(format!(
                    "say which: this takes {}",
                    input.expected()
                )));
            }
            _ => match self.read(&input, reply) {
                Ok((statement, values)) => {
                    asking.affirm(open, values)?;
                    statement
                }
                Err(reason) => return Ok(Reception::Refused(reason)),
            },
        };
        self.advance(asking, skipped, record)?;
        Ok(Reception::Taken)
    }

    /// Leaves the next input unknown. It is not asked again.
    pub fn skip(&mut self) -> Result<(), Error> {
        let (input, step) = (self.asked()?, self.step().clone());
        let skipped = [step.skipped, vec![input.open]].concat();
        self.advance(
            step.asking,
            skipped,
            format!("# {} Not known.", input.question),
        )
    }

    /// Takes back the last reply. `false` if there is none.
    pub fn back(&mut self) -> bool {
        self.steps.len() > 1 && self.steps.pop().is_some()
    }

    /// The replies as a text of facts, one a line. A no that needs no sentence is a comment.
    pub fn facts(&self) -> String {
        let records = self.steps[1..].iter();
        records.map(|it| format!("{}\n", it.record)).collect()
    }

    /// The answer that the replies give, with its reasons. It is undetermined while inputs are open.
    pub fn decision(&self) -> Result<Answer, Error> {
        let mut knowledge = self.knowledge.clone();
        knowledge.add(Document::ace(ANSWERS, &self.facts()))?;
        let mut answer = knowledge.why(&self.question)?;
        let step = self.step();
        if !step.open.is_empty() {
            step.asking.tell_missing(&step.open, &mut answer);
        }
        Ok(answer)
    }

    fn step(&self) -> &Step {
        self.steps
            .last()
            .expect("the first step is never taken back")
    }

    fn asked(&self) -> Result<Input, Error> {
        (self.next_input().cloned())
            .ok_or_else(|| Error::usage("the interview has nothing left to ask"))
    }

    fn advance(
        &mut self,
        mut asking: Asking,
        skipped: Vec<Open>,
        record: String,
    ) -> Result<(), Error> {
        let open = asking.open()?;
        let mut left = open
            .iter()
            .filter(|it| !skipped.iter().any(|skipped| skipped.is_same(it)));
        // What is known of a relation's members may spare the question for any other.
        let next = left
            .next()
            .map(|best| match best.is_value() || !asking.has_some(best) {
                true => best,
                false => left
                    .find(|it| asking.is_about_member(best, it))
                    .unwrap_or(best),
            });
        let next = next.map(|it| self.input(it, &asking));
        self.steps.push(Step {
            asking,
            open,
            skipped,
            next,
            record,
        });
        Ok(())
    }

    fn input(&self, open: &Open, asking: &Asking) -> Input {
        let kind = match open.place() {
            None => InputKind::YesOrNo,
            Some(_) if open.is_value() => InputKind::Value,
            Some(_) if asking.has_some(open) => InputKind::Other,
            Some(_) => InputKind::First,
        };
        let name = self.knowledge.theory.relation_name(open.predicate());
        let argument = || self.schema.relation(name?)?.arguments.get(open.place()?);
        let mut sorts = argument().map_or(Vec::new(), |it| it.sorts.clone());
        if sorts.is_empty() && (open.place() == Some(0) || open.is_value()) {
            let like = self.knowledge.theory.expected_like(open.predicate());
            sorts.extend(like.map(|it| sort_of(&it, "")));
        }
        let question = asking.question(open);
        Input {
            open: open.clone(),
            question: if kind == InputKind::Other {
                format!("{question} Any other?")
            } else {
                question
            },
            kind,
            sorts,
        }
    }

    /// The sentence that a reply makes, and the values that it gives the input.
    fn read(&self, input: &Input, reply: &str) -> Result<(String, Vec<Value>), String> {
        let (asking, knowledge) = (&self.step().asking, &self.knowledge);
        let stated = |words: &str| {
            let statement = asking.statement(&input.open, words);
            let (text, _) = knowledge
                .read_aside(ANSWERS, &statement, knowledge.options.english)
                .ok()?;
            Some((statement, asking.stated(&input.open, &text)?))
        };
        // A word with no capital, or several words, are a name only in quotes.
        let may_be_words = input.sorts.is_empty()
            || input
                .sorts
                .iter()
                .any(|it| matches!(it, Sort::Thing | Sort::Text | Sort::YesNo));
        let quoted =
            || stated(&format!("\"{reply}\"")).filter(|_| may_be_words && !reply.contains('"'));
        let is_one_value = !reply.is_empty() && !reply.contains(". ");
        let expected = input.expected();
        let found = is_one_value
            .then(|| stated(reply).or_else(quoted))
            .flatten();
        let (statement, values) =
            found.ok_or_else(|| format!("`{reply}` cannot be read as {expected}"))?;
        // Where the rules show no sort beforehand, only reading the answers with them finds a misfit.
        if input.sorts.is_empty() && input.kind == InputKind::Value {
            let facts = Document::ace(ANSWERS, &(self.facts() + &statement));
            let error = knowledge.clone().add(facts).err();
            if let Some(fault) = error
                .iter()
                .flat_map(Error::diagnostics)
                .find(|it| it.class() == Class::Error)
            {
                return Err(fault.message().to_owned());
            }
        }
        let own = sort_of(&values[input.open.place().unwrap_or(0)], reply);
        let fits = |sort: &Sort| match (sort, &own) {
            (Sort::Text | Sort::YesNo | Sort::Time, Sort::Thing) | (Sort::Text, Sort::Number) => {
                true
            }
            (Sort::Number, Sort::Percentage) => true,
            (Sort::Percentage, Sort::Number) => reply == "0" || reply.starts_with("0."),
            (Sort::Time, Sort::Quantity(_)) => reply.contains(':'),
            _ => *sort == own,
        };
        match input.sorts.is_empty() || input.sorts.iter().any(fits) {
            true => Ok((statement, values)),
            false => Err(format!(
                "`{reply}` is {}, and this takes {expected}",
                described(&own)
            )),
        }
    }
}

fn sort_of(value: &Value, written: &str) -> Sort {
    match value {
        Value::Number(_) if written.ends_with('%') => Sort::Percentage,
        Value::Number(_) => Sort::Number,
        Value::Quantity { unit, .. } if is_currency(unit) => Sort::Amount(unit.to_string()),
        Value::Quantity { unit, .. } => Sort::Quantity(dimension(unit).to_owned()),
        Value::Date(_) => Sort::Date,
        Value::Text(_) => Sort::Text,
        Value::List(_) | Value::Set(_) | Value::Group(_) => Sort::Collection,
        Value::Symbol(_) | Value::Unnamed { .. } => Sort::Thing,
    }
}

fn described(sort: &Sort) -> String {
    match sort {
        Sort::Thing => "a name".into(),
        Sort::Text => "a text".into(),
        Sort::YesNo => "a word for yes or no".into(),
        Sort::Number => "a number".into(),
        Sort::Percentage => "a percentage".into(),
        Sort::Amount(currency) => format!("an amount of {currency}"),
        Sort::Quantity(dimension) => format!("a quantity of {dimension}, with its unit"),
        Sort::Date => "a date".into(),
        Sort::Time => "a time of day".into(),
        Sort::Collection => "several things".into(),
    }
}
