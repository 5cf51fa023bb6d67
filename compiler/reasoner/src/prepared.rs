//! Questions that are read once and asked often.

use std::fmt;
use std::sync::Arc;

use acec_drs::Atom;
use acec_engine::Value;

use crate::answer::{Answer, Question, Verdict};
use crate::asking::only;
use crate::change::Content;
use crate::data::{
    Cell, Conventions, Datum, DecimalMark, SavedRow, SavedRows, Slot, Slots, cells_in,
};
use crate::decode::normalise;
use crate::diagnostic::{Diagnostic, publish};
use crate::error::Error;
use crate::knowledge::{KnowledgeBase, failure, taken};
use crate::reasoning::{self, Text, Theory};
use crate::statements::visit_atoms;

/// An argument is spelt as in ACE, whatever the conventions of the caller's country.
const ARGUMENTS: Conventions = Conventions {
    decimal_mark: Some(DecimalMark::Point),
    date_order: None,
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
    question: Question,
    inner: Arc<reasoning::Prepared>,
    is_yes_or_no: bool,
    slots: Slots,
    /// The slot of each of the inner question's parameters.
    order: Vec<usize>,
    given: Option<Given>,
    diagnostics: Vec<Diagnostic>,
}

/// The facts that hold for one request.
#[derive(Clone)]
struct Given {
    id: reasoning::BlockId,
    template: Text,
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
}

impl Prepared {
    fn new(knowledge: &KnowledgeBase, question: &str, facts: Option<&str>) -> Result<Self, Error> {
        let options = acec_english::Options {
            template: true,
            ..knowledge.reader.options.english
        };
        let mut question = only(knowledge.read_asking(question, options)?)?;
        let mut warnings = std::mem::take(&mut question.warnings);
        let facts = facts
            .map(|facts| knowledge.read_aside("<request>", facts, options))
            .transpose()?;
        #[cfg_attr(not(feature = "store"), allow(unused_mut))]
        let mut knowledge = knowledge.clone();
        #[cfg(feature = "store")]
        knowledge.bind_words(
            [&question.context]
                .into_iter()
                .chain(facts.iter().map(|(text, _)| text)),
        )?;
        let mut knowledge = knowledge.whole()?.into_owned();

        let cells_of = |text: &Text| cells_in(&text.discourse.drs, text.discourse.source.text());
        let mut cells = cells_of(&question.context);
        let given = facts.map(|(template, more)| {
            warnings.extend(more);
            Given {
                id: knowledge.new_part_id(),
                cells: cells_of(&template),
                template,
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
        let inner = knowledge.theory.prepare(&question.inner).map_err(failure)?;
        let order = inner
            .parameters()
            .iter()
            .map(|cell| slots.position(cell))
            .collect();
        let diagnostics = publish(knowledge.reader.options.admit(warnings)?);
        Ok(Self {
            knowledge,
            question,
            inner: Arc::new(inner),
            is_yes_or_no,
            slots,
            order,
            given,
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
    pub fn verdict(&self, arguments: &[&str]) -> Result<Verdict, Error> {
        if !self.is_yes_or_no {
            return Err(Error::usage("only a yes/no question has a verdict"));
        }
        if self.given.is_some() {
            return Ok(self
                .answer(arguments)?
                .verdict()
                .expect("a yes/no question has a verdict"));
        }
        self.inner
            .verdict(&self.values(arguments)?)
            .map(Verdict::of)
            .map_err(failure)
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
        let question = Question {
            inner: self.inner.bind(&self.values(arguments)?),
            ..self.question.clone()
        };
        let request = self
            .given
            .as_ref()
            .map(|given| self.with(given, arguments))
            .transpose()?;
        self.knowledge.reply_from(
            request.as_ref().unwrap_or(&self.knowledge.theory),
            &question,
            why,
        )
    }

    /// The theory with a request's own facts.
    fn with(&self, given: &Given, arguments: &[&str]) -> Result<Theory, Error> {
        let values = given.cells.iter().map(|cell| {
            let slot = &self.slots.slots[self.slots.position(cell)];
            self.fill(slot, arguments, |datum| datum.to_string())
        });
        let values = values.collect::<Result<_, Error>>()?;
        let content = if given.cells.is_empty() {
            Content::Text(given.template.clone())
        } else {
            let row = SavedRow {
                file: "<request>".into(),
                line: 1,
                values,
                sentence: None,
            };
            let rows = SavedRows::new(given.cells.clone(), vec![row]).expect("a value reads back");
            Content::Table(given.template.clone(), Arc::new(rows))
        };
        let mut theory = self.knowledge.theory.clone();
        taken(theory.suppose(Vec::from_iter(
            content.block().map(|block| (given.id, block)),
        )))?;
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
        let texts: Vec<_> = arguments.iter().map(|text| normalise(text)).collect();
        let (row, mut buffer) = (
            |column: usize| Cell::Text(texts[column].trim()),
            String::new(),
        );
        let datum = slot
            .fill(row, |_| ARGUMENTS, &mut buffer)
            .map_err(|fault| {
                let column = slot.columns().next().unwrap_or_default();
                Error::usage(
                    fault
                        .describe(arguments[column], &self.slots.columns[column])
                        .0,
                )
            })?;
        Ok(match datum {
            Datum::Name(name) if let Some(known) = self.knowledge.spellings.find(name)? => {
                take(Datum::Name(&known))
            }
            other => take(other),
        })
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prepared")
            .field(&self.question.text)
            .finish()
    }
}
