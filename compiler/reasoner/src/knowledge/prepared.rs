//! Questions that are read once and asked often.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use acec_drs::Atom;
use acec_engine::Value;

use super::KnowledgeBase;
use super::asking::{asks_why, only};
use super::change::Change;
use crate::answers::{Answer, Verdict};
use crate::blocks::{Content, Part};
use crate::data::{
    Cell, Conventions, Datum, DecimalMark, SavedRow, SavedRows, Slot, Slots, Sorts, cells_in,
};
use crate::diagnostics::{Diagnostic, Error, Status, publish};
use crate::reading::decode::normalise;
use crate::reading::statements::visit_atoms;
use crate::reading::{Document, Text};
use crate::reasoning::checks::Expectations;
use crate::reasoning::{CompiledQuestion, Theory};

/// An argument is spelt as in ACE, whatever the conventions of the caller's country.
const ARGUMENTS: Conventions = Conventions {
    decimal_mark: Some(DecimalMark::Point),
    date_order: None,
    has_times: false,
};

/// A question with parameters. It is cheap to ask, and many threads can share it.
///
/// It sees the knowledge base as that was when the question was prepared. An argument is read as
/// a table's cell is: it is always one value, and never ACE.
///
/// ```
/// use acec_reasoner::{Document, KnowledgeBase, Verdict};
///
/// let mut kb = KnowledgeBase::default();
/// kb.add(Document::ace("policy", "Ann is a clerk. Every clerk that is present can open Ledger."))?;
/// let may_open = kb.prepare_given("Can {{user}} open {{book}}?", "{{user}} is present.")?;
/// assert_eq!(may_open.parameters(), ["user", "book"]);
/// assert_eq!(may_open.verdict(&["Ann", "Ledger"])?, Verdict::Yes);
/// assert_eq!(may_open.verdict(&["Bob", "Ledger"])?, Verdict::NotProvable);
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
#[derive(Clone)]
pub struct Prepared {
    knowledge: KnowledgeBase,
    compiled: Arc<CompiledQuestion>,
    is_yes_or_no: bool,
    slots: Slots,
    sorts: Sorts,
    /// The slot of each of the compiled question's parameters.
    order: Vec<usize>,
    given: Option<Given>,
    expectations: Arc<Expectations>,
    diagnostics: Vec<Diagnostic>,
}

/// The facts that hold for one request.
#[derive(Clone)]
struct Given {
    /// Their template as a text. Each request makes it a table of one row.
    part: Part,
    cells: Vec<acec_drs::Cell>,
}

impl KnowledgeBase {
    /// Prepares a question in which each `{{name}}` is a parameter.
    pub fn prepare(&self, question: &str) -> Result<Prepared, Error> {
        Prepared::new(self, question, None)
    }

    /// Prepares a question together with facts that hold for each request alone.
    ///
    /// The facts may have parameters too. An empty argument leaves out what they say with it.
    pub fn prepare_given(&self, question: &str, facts: &str) -> Result<Prepared, Error> {
        Prepared::new(self, question, Some(facts))
    }

    /// A policy's rules test a fact in the words in which a request will give it.
    fn knowing_the_words_of(&self, facts: Option<&str>) -> Result<Cow<'_, Self>, Error> {
        let Some(facts) = facts.filter(|_| self.vocabulary.policy.is_some()) else {
            return Ok(Cow::Borrowed(self));
        };
        let mut knowing = self.clone();
        knowing.change(Change {
            templates: vec![Document::ace("<request>", facts)],
            ..Change::new()
        })?;
        Ok(Cow::Owned(knowing))
    }
}

impl Prepared {
    fn new(knowledge: &KnowledgeBase, question: &str, facts: Option<&str>) -> Result<Self, Error> {
        let options = acec_english::Options {
            template: true,
            ..knowledge.options.english
        };
        let sorts = Sorts::of(&[question, facts.unwrap_or_default()].concat());
        let knowledge = &*knowledge.knowing_the_words_of(facts)?;
        let mut question = only(knowledge.read_questions_with(question, options)?)?;
        let then = knowledge.at_the_time_of(&question)?;
        let knowledge = then.as_ref().unwrap_or(knowledge);
        let mut warnings = std::mem::take(&mut question.warnings);
        let facts = facts
            .map(|facts| knowledge.read_aside("<request>", facts, options))
            .transpose()?;
        let templates = facts.iter().map(|(template, _)| template);
        let texts = Vec::from_iter([&question.context].into_iter().chain(templates));
        // The clone keeps what is computed for the question out of the caller's model.
        let mut knowledge = KnowledgeBase::clone(&*knowledge.in_memory(&texts)?);

        let cells_of = |text: &Text| cells_in(&text.discourse.drs, text.discourse.source.text());
        let mut cells = cells_of(&question.context);
        let given = facts.map(|(template, more)| {
            warnings.extend(more);
            Given {
                cells: cells_of(&template),
                part: knowledge.new_part(None, Content::Text(template)),
            }
        });
        for cell in given.iter().flat_map(|given| &given.cells) {
            if !cells.contains(cell) {
                cells.push(cell.clone());
            }
        }
        let mut is_yes_or_no = true;
        visit_atoms(&question.context.discourse.drs, |atom, _| {
            is_yes_or_no &= !matches!(atom, Atom::Query { .. })
        });
        let slots = Slots::new(cells);
        if let Some(list) = slots.declared.iter().find(|it| it.list.is_some()) {
            let message = format!("the parameter `{}` is one value, and no list", list.name);
            return Err(Error::usage(message));
        }
        let facts = given.as_ref().map(|given| &given.part);
        let expectations =
            (knowledge.theory).expectations(&question, facts, |it| slots.position(it));
        let compiled = knowledge.theory.prepare(question)?;
        let order = compiled
            .parameters()
            .iter()
            .map(|cell| slots.position(cell))
            .collect();
        let diagnostics = publish(knowledge.options.admit(warnings)?);
        Ok(Self {
            knowledge,
            compiled: Arc::new(compiled),
            is_yes_or_no,
            slots,
            sorts,
            order,
            given,
            expectations: Arc::new(expectations),
            diagnostics,
        })
    }

    /// The names of the parameters, in the order in which the question, and then the facts, first
    /// use them. Arguments are given in this order.
    pub fn parameters(&self) -> &[String] {
        &self.slots.columns
    }

    /// The warnings about the question and the facts.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The verdict on a yes/no question. With no facts of the request's own, it is a look-up.
    ///
    /// A verdict has no room for a warning, so an argument of a sort that the rules cannot use, such
    /// as a name for an amount, is an error here. [`answer`](Self::answer) gives it as a warning.
    pub fn verdict(&self, arguments: &[&str]) -> Result<Verdict, Error> {
        if !self.is_yes_or_no {
            return Err(Error::usage("only a yes/no question has a verdict"));
        }
        let values = self.values(arguments)?;
        let misfits = self.misfits(&values, arguments)?;
        if !misfits.is_empty() {
            return Err(Error::new(Status::Rejected, misfits));
        }
        if self.given.is_some() {
            return Ok(self
                .answer(arguments)?
                .verdict()
                .expect("a yes/no question has a verdict"));
        }
        self.compiled.verdict(&values)
    }

    /// The whole answer.
    pub fn answer(&self, arguments: &[&str]) -> Result<Answer, Error> {
        self.reply(arguments, false)
    }

    /// The whole answer, with [reasons](Answer::reasons).
    pub fn answer_with_reasons(&self, arguments: &[&str]) -> Result<Answer, Error> {
        self.reply(arguments, true)
    }

    fn reply(&self, arguments: &[&str], why: bool) -> Result<Answer, Error> {
        let values = self.values(arguments)?;
        let mut question = self.compiled.bind(&values);
        question.warnings.extend(self.misfits(&values, arguments)?);
        let theory = match &self.given {
            Some(given) => Cow::Owned(self.with_facts(given, arguments)?),
            None => self.knowledge.theory.timed(),
        };
        let why = why || asks_why(&question);
        self.knowledge.reply_from(&theory, &question, why)
    }

    /// A warning for each argument of a sort that neither the rules nor the question can use.
    /// `values` are those of the question's parameters.
    fn misfits(
        &self,
        values: &[Value],
        arguments: &[&str],
    ) -> Result<Vec<acec_drs::Diagnostic>, Error> {
        let mut found = Vec::new();
        for expected in self.expectations.iter() {
            let slot = &self.slots.slots[expected.slot];
            let value = match self.order.iter().position(|it| *it == expected.slot) {
                Some(index) => Some(Cow::Borrowed(&values[index])),
                None => self
                    .fill(slot, arguments, |datum| datum.value())?
                    .map(Cow::Owned),
            };
            let written = slot.columns().next().map_or("", |column| arguments[column]);
            found.extend(value.and_then(|it| expected.misfit(&it, written)));
        }
        Ok(found)
    }

    /// The theory with a request's own facts.
    fn with_facts(&self, given: &Given, arguments: &[&str]) -> Result<Theory, Error> {
        let values = given.cells.iter().map(|cell| {
            let slot = &self.slots.slots[self.slots.position(cell)];
            self.fill(slot, arguments, |datum| datum.to_string())
        });
        let values = values.collect::<Result<_, Error>>()?;
        let mut part = given.part.clone();
        if let (Some(template), false) = (given.part.content.text(), given.cells.is_empty()) {
            let row = SavedRow {
                file: "<request>".into(),
                line: 1,
                values,
                sentence: None,
            };
            let rows = SavedRows::new(given.cells.clone(), vec![row]).expect("a value reads back");
            part.content = Content::Table(template.clone(), Arc::new(rows));
        }
        let mut theory = self.knowledge.theory.clone();
        theory.start_clock();
        theory.suppose(vec![part])?;
        Ok(theory)
    }

    fn values(&self, arguments: &[&str]) -> Result<Vec<Value>, Error> {
        let (given, wanted) = (arguments.len(), self.parameters().len());
        if given != wanted {
            return Err(Error::usage(format!(
                "{given} arguments were given for {wanted} parameters"
            )));
        }
        let values = self.order.iter().map(|&position| {
            let slot = &self.slots.slots[position];
            let value = self.fill(slot, arguments, |datum| datum.value())?;
            value.ok_or_else(|| {
                Error::usage(format!("the argument for `{}` is empty", slot.cell.pattern))
            })
        });
        values.collect()
    }

    fn fill<T>(&self, slot: &Slot, arguments: &[&str], take: fn(Datum) -> T) -> Result<T, Error> {
        let mut texts: Vec<_> = arguments.iter().map(|text| normalise(text)).collect();
        for column in slot.columns() {
            let respelt = self
                .sorts
                .respelt(&self.slots.declared[column], texts[column].trim());
            if let Some(respelt) = respelt.map_err(|it| Error::usage(it.0))? {
                texts[column] = respelt.into();
            }
        }
        let (row, mut buffer) = (
            |column: usize| Cell::Text(texts[column].trim()),
            String::new(),
        );
        let conventions = Conventions {
            has_times: self.knowledge.vocabulary.policy.is_some(),
            ..ARGUMENTS
        };
        let datum = slot
            .fill(row, |_| conventions, &mut buffer)
            .map_err(|fault| {
                let column = slot.columns().next().unwrap_or_default();
                Error::usage(
                    fault
                        .describe(arguments[column], &self.slots.columns[column])
                        .0,
                )
            })?;
        Ok(match datum {
            Datum::Name(name)
                if !slot.is_exact
                    && let Some(known) = self.knowledge.vocabulary.spellings.find(name)? =>
            {
                take(Datum::Name(&known))
            }
            other => take(other),
        })
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prepared")
            .field(&self.compiled.question.text())
            .finish()
    }
}
