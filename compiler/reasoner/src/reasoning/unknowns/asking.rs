//! The model behind an interview. It is compiled once, with every input open, and each answer is
//! then one more fact in it.

use std::sync::Arc;

use acec_engine::{Database, Fact, Origin, Program, Symbol, Value};
use acec_lower::logic::{Arg, Form, Internal, Modifier, Phrase, Predicate, Stage, VarSupply, Word};
use acec_lower::unknowns::{Lack, Opening, SUBJECTS, Unknowns, settled};
use acec_lower::{Stated, gap};
use acec_stdlib::time::{DATES_OF_BIRTH, VALUE_FROM};

use super::doubts::{Doubts, Input};
use crate::answers::Answer;
use crate::diagnostics::Error;
use crate::reading::Text;
use crate::reasoning::inquiry::Inquiry;
use crate::reasoning::{Question, Theory};

/// A clone shares the model, so keeping one for each step costs little.
#[derive(Clone)]
pub(crate) struct Asking {
    rules: Arc<Rules>,
    database: Database,
}

struct Rules {
    theory: Theory,
    layers: [Unknowns; 2],
    goal: Symbol,
    /// A yes/no question has one column, which is 1 for the statement and 0 for its denial.
    is_yes_or_no: bool,
    width: usize,
}

/// An input that could still change the answer.
#[derive(Clone, Debug)]
pub(crate) struct Open(Input);

impl Theory {
    pub fn begin_asking(&self, question: &Question) -> Result<Asking, Error> {
        let (linked, logic) = (self.linked(), &question.logic);
        let answers = logic.asked.iter().filter_map(|it| it.answer.as_var());
        let (mut phrase, mut outputs) = (logic.phrase.clone(), Vec::from_iter(answers.cloned()));
        if logic.asked.is_empty() {
            let mut supply = VarSupply::of(Stage::Lookup);
            let holds = supply.fresh("holds");
            let refuted = Form::not(phrase.renamed(&mut supply))
                .at(phrase.place())
                .into();
            let side = |side: Phrase, mark: i64| {
                side.with(Form::equal(holds.arg(), Arg::Value(mark.into())))
            };
            phrase = Phrase::default().with(Form::Or(vec![side(phrase, 1), side(refuted, 0)]));
            outputs.push(holds);
        }
        let inquiry = Inquiry::of(self, question);
        let query = linked.query(&phrase, &outputs, &[], inquiry.site);
        let mut query = query.map_err(|it| Error::failure(vec![inquiry.diagnostic(it)]))?;
        let units = Vec::from_iter(self.units());
        let opening = Opening::of_interview(linked, &query, &units);
        let unknowns = Unknowns::of(linked, opening.clone());
        let own = unknowns.extend(linked, &mut query, opening);

        let mut added = inquiry.additions(&query);
        added.rules.push(query.goal.rule.clone());
        added
            .rules
            .extend(unknowns.certain(linked).map(|it| it.rule.clone()));
        added
            .rules
            .extend(unknowns.rules.iter().map(|it| it.rule.clone()));
        added
            .facts
            .extend(units.iter().flat_map(|it| unknowns.facts(linked, it)));
        added.facts.extend(
            logic
                .phrase
                .names()
                .into_iter()
                .flat_map(|it| about(it, &unknowns)),
        );
        let retracted = Program {
            facts: Vec::new(),
            rules: self.loaded_rules().into_iter().cloned().collect(),
        };
        let mut database = self.database();
        let changed = database.change(&Program::default(), &retracted);
        (changed.and_then(|()| database.change(&added, &Program::default())))
            .map_err(|it| self.engine_failure(it))?;
        let rules = Rules {
            theory: self.clone(),
            layers: [unknowns, own],
            goal: query.goal.rule.head.relation,
            is_yes_or_no: logic.asked.is_empty(),
            width: outputs.len(),
        };
        Ok(Asking {
            rules: Arc::new(rules),
            database,
        })
    }
}

fn fact(relation: Symbol, values: Vec<Value>) -> Fact {
    Fact {
        relation,
        values,
        origin: Origin::default(),
    }
}

/// The facts that make a name a subject of the interview.
fn about(name: &Value, unknowns: &Unknowns) -> Vec<Fact> {
    let subject = fact(SUBJECTS.into(), vec![name.clone()]);
    [subject]
        .into_iter()
        .chain(unknowns.name_fact(name))
        .collect()
}

impl Asking {
    /// The inputs that could still change the answer, first those that decide most.
    pub fn open(&mut self) -> Result<Vec<Open>, Error> {
        let Rules {
            theory,
            layers,
            goal,
            ..
        } = &*self.rules;
        let Some(twin) = layers[1].twin(goal) else {
            return Ok(Vec::new());
        };
        let failure = |error| theory.engine_failure(error);
        self.database.set_interrupt(theory.options.interrupt());
        self.database
            .require(std::slice::from_ref(twin))
            .map_err(failure)?;
        let is_decided = self.rules.is_yes_or_no && self.database.len(goal) > 0;
        let mut inputs_of = |pattern: &[Option<Value>]| {
            let mut doubts = Doubts::new(&mut self.database, [&layers[0], &layers[1]]);
            doubts.trace(twin, pattern).map_err(failure)?;
            Ok::<_, Error>(doubts.inputs())
        };
        let mut inputs = match self.rules.is_yes_or_no {
            _ if is_decided => Vec::new(),
            true => inputs_of(&[Some(1.into())])?,
            false => inputs_of(&vec![None; self.rules.width])?,
        };
        // What cannot hold is not granted. Only a missing value still stands between that and a no.
        if inputs.is_empty() && self.rules.is_yes_or_no && !is_decided {
            let denials = inputs_of(&[Some(0.into())])?;
            if denials.iter().all(|it| it.lack != Lack::Answer) {
                inputs = denials;
            }
        }
        Ok(inputs.into_iter().map(Open).collect())
    }

    /// The values that a text gives the input, if it gives just that.
    pub fn stated(&self, open: &Open, text: &Text) -> Option<Vec<Value>> {
        let unit = self.rules.theory.lower(text, 0).ok()?;
        let stated = self.as_stated(open);
        let fits = |values: &[Value]| {
            let mut pairs = open.0.pattern.iter().zip(values);
            pairs.all(|(wanted, value)| wanted.as_ref().is_none_or(|it| it == value))
        };
        let mut facts = unit.facts.iter();
        let fact = facts.find(|it| it.predicate == stated.predicate && fits(&it.values))?;
        let is_named = fact
            .values
            .iter()
            .all(|it| acec_engine::Test::Named.holds(it));
        // A term of several words may also state its last word, and nothing else may come with it.
        let says_the_same = |it: &Stated| {
            it.values == fact.values
                || it.predicate.word.noun().is_some() && it.values[..] == fact.values[..1]
        };
        // A dated value comes with the rule that gives it for Today, and a birth with that for the age.
        let is_birth = match &fact.predicate.word {
            Word::NounOf(Some(noun)) => DATES_OF_BIRTH.contains(&&**noun),
            Word::Adjective { lemma, .. } => matches!(&**lemma, "born" | "borne"),
            _ => false,
        };
        let has_no_rule = unit.implications.is_empty() || fact.predicate.is_dated() || is_birth;
        let is_alone = has_no_rule && unit.facts.iter().all(says_the_same);
        (is_named && is_alone).then(|| fact.values[..open.0.pattern.len()].to_vec())
    }

    /// The input as a sentence must give it. One particular value that has dates elsewhere starts Today.
    fn as_stated(&self, open: &Open) -> Input {
        let (theory, mut input) = (&self.rules.theory, open.0.clone());
        let own = &input.predicate;
        let mut supplied = theory.units().flat_map(|it| &it.survey.supplied);
        if matches!(own.word, Word::Noun(_))
            && open.is_value()
            && own.modifiers.is_empty()
            && supplied.any(|it| it.word == own.word && it.is_dated())
        {
            let modifiers = vec![Modifier::Preposition(VALUE_FROM.into())];
            input.predicate = Arc::new(Predicate {
                modifiers,
                ..(**own).clone()
            });
            input.pattern.push(Some(Value::Date(theory.today)));
        }
        input
    }

    /// Takes in that the input holds of these values. Each new name becomes a subject.
    pub fn affirm(&mut self, open: &Open, values: Vec<Value>) -> Result<(), Error> {
        let Rules { theory, layers, .. } = &*self.rules;
        let given = open
            .0
            .pattern
            .iter()
            .zip(&values)
            .filter(|it| it.0.is_none());
        let names = given
            .map(|it| it.1)
            .filter(|it| matches!(it, Value::Symbol(_)));
        let mut facts = Vec::from_iter(names.flat_map(|it| about(it, &layers[0])));
        let home = theory.linked().home(&open.0.predicate);
        facts.push(fact(home.unwrap_or(&open.0.relation).clone(), values));
        self.add(facts)?;
        match open.0.lack {
            Lack::Cell => self.close(open),
            Lack::Value | Lack::Answer => Ok(()),
        }
    }

    /// Takes in that the input holds of nothing more.
    pub fn close(&mut self, open: &Open) -> Result<(), Error> {
        let values = open
            .0
            .pattern
            .iter()
            .map(|it| it.clone().unwrap_or_else(gap));
        self.add(vec![fact(settled(&open.0.relation), values.collect())])
    }

    fn add(&mut self, facts: Vec<Fact>) -> Result<(), Error> {
        let (theory, rules) = (&self.rules.theory, Vec::new());
        self.database.set_interrupt(theory.options.interrupt());
        let changed = self
            .database
            .change(&Program { facts, rules }, &Program::default());
        changed.map_err(|error| theory.engine_failure(error))
    }

    /// Whether the input already holds of something.
    pub fn has_some(&self, open: &Open) -> bool {
        self.database
            .count_matching(&open.0.relation, &open.0.pattern)
            > 0
    }

    /// Whether `other` is about one of the things that an open relation already has.
    pub fn is_about_member(&self, open: &Open, other: &Open) -> bool {
        let mut rows = self.database.matching(&open.0.relation, &open.0.pattern);
        (open.place())
            .is_some_and(|at| rows.any(|row| other.0.pattern.contains(&Some(row[at].clone()))))
    }

    pub fn question(&self, open: &Open) -> String {
        self.rules
            .theory
            .words(&self.database)
            .question_for(&open.0)
    }

    pub fn statement(&self, open: &Open, reply: &str) -> String {
        self.rules
            .theory
            .words(&self.database)
            .statement_for(&self.as_stated(open), reply)
    }

    /// The sentence that records a no, where silence would not.
    pub fn denial(&self, open: &Open) -> Option<String> {
        (open.0.lack == Lack::Cell
            && !matches!(open.0.predicate.word, Word::Internal(Internal::Row(_))))
        .then(|| self.rules.theory.words(&self.database).denial_of(&open.0))
    }

    /// Tells an answer of the inputs that were left open.
    pub fn tell_missing(&self, open: &[Open], answer: &mut Answer) {
        let inputs = Vec::from_iter(open.iter().map(|it| it.0.clone()));
        answer.missing.clear();
        self.rules
            .theory
            .words(&self.database)
            .tell_missing(&inputs, true, answer);
    }
}

impl Open {
    /// Whether it asks for the one value of an attribute.
    pub fn is_value(&self) -> bool {
        self.0.lack == Lack::Value
    }

    /// The values of a yes/no input.
    pub fn values(&self) -> Option<Vec<Value>> {
        self.0.row()
    }

    /// The position of the value that it asks for, unless it is a yes/no input.
    pub fn place(&self) -> Option<usize> {
        let open = self.0.pattern.iter().position(Option::is_none);
        open.filter(|_| !self.0.is_yes_or_no())
    }

    /// The prepositions whose objects a reply must add to its value.
    pub fn further_prepositions(&self) -> Vec<&str> {
        let words = self
            .0
            .further_prepositions()
            .into_iter()
            .filter_map(|it| match it {
                Modifier::Preposition(word) => Some(acec_stdlib::time::spoken(word)),
                _ => None,
            });
        words.collect()
    }

    pub fn predicate(&self) -> &Predicate {
        &self.0.predicate
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.0.relation == other.0.relation && self.0.pattern == other.0.pattern
    }
}
