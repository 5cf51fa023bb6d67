//! From a syntax tree to a meaning: what each phrase belongs to, refers to and ranges over.
//!
//! Where the words leave that open, the glossary may settle it. Where it does not, the sentence has
//! a [`Doubt`], and is interpreted once for each choice so that both can be shown.

mod actions;
mod arguments;
mod attachment;
mod attributes;
mod clauses;
mod comparisons;
mod complements;
mod deadlines;
mod definites;
mod lifetimes;
mod measures;
mod modifiers;
mod nouns;
mod open_definites;
mod predicates;
mod quantities;
mod reference;
mod statements;
mod time;
mod time_calendar;
mod time_dated;
mod time_modals;
mod time_periods;
mod time_phrases;
mod time_questions;
mod time_rates;
mod topics;
mod values;
mod verbs;
mod waivers;

use std::cell::Cell;
use std::rc::Rc;

use acec_drs::{Modal, Referent, Symbol, Term};
use rustc_hash::FxHashMap;

use super::glossary::Glossary;
use super::meaning::{Bounded, Meaning, Modifier, Purpose, Said, ScopeId, WHOLE};
use super::syntax::{Phrase, Sentence, Tail};
use super::words::Word;
use open_definites::Pending;
use reference::Candidate;
pub(crate) use time::interpret;

/// Coordination repeats what it distributes over, and nesting must not make that explode.
const MAX_SCOPES_PER_TOKEN: usize = 200;

/// What a sentence is interpreted with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'c> {
    pub glossary: &'c Glossary,
    pub words: &'c [Word],
    /// The glossary is still being made, so a doubt settles nothing.
    pub is_surveying: bool,
    /// What the sentence before was about.
    pub earlier: &'c Topic,
    /// The choice to take at the first doubt.
    pub choice: usize,
}

pub(crate) struct Interpretation {
    pub meaning: Result<Meaning, Fault>,
    pub doubt: Option<Doubt>,
    pub warnings: Vec<Fault>,
    pub topic: Topic,
    /// Whether another glossary could give another meaning.
    pub is_dependent: bool,
}

/// What a sentence is about, which the next may leave unsaid.
#[derive(Clone, Default)]
pub(crate) struct Topic {
    /// The name that a fact is about, which a pronoun may mean.
    pub subject: Option<Term>,
    /// What it concludes, if it is a rule.
    pub word: Option<super::meaning::Word>,
    /// The attribute that it gives a value, which the attribute's last word may stand for.
    pub attribute: Option<Symbol>,
    /// The noun of which it says that all such things cost or pay an amount.
    pub priced: Option<Symbol>,
}

/// Something to tell the author about the word at a token.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub token: usize,
    pub message: String,
    pub help: String,
}

/// A word that can be taken in two ways.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub token: usize,
    pub message: String,
}

type Done<T = ()> = Result<T, Fault>;

fn fault<T>(token: usize, message: impl Into<String>, help: impl Into<String>) -> Done<T> {
    Err(Fault {
        token,
        message: message.into(),
        help: help.into(),
    })
}

/// A term as its author writes it.
fn spoken(term: &str) -> String {
    term.replace('-', " ")
}

/// The modal and the negation that have been read on the way to a verb.
#[derive(Clone, Copy, Default)]
struct Mood {
    modal: Option<Modal>,
    is_denied: bool,
}

/// Where the parts of one simple predicate go. A determiner such as "every" moves it inward.
#[derive(Clone)]
struct Site {
    /// For the predicate itself, and the things that it brings in.
    scope: ScopeId,
    /// In a claim, the condition that holds what is looked up or ranged over.
    givens: Option<ScopeId>,
    /// For the things that a modal only speaks of.
    mentions: Option<ScopeId>,
    mood: Mood,
    subject: Option<Term>,
    verb: Option<Symbol>,
    /// Whether "a book" after "may" is read as books in general, and not as each book.
    is_generic: bool,
    /// The things that "a book" after "may" has ranged over.
    ranged: Vec<Referent>,
    /// Inside a total, the scope around it. Plurals range there, and nothing else does.
    around_total: Option<ScopeId>,
    bounded: Option<Bounded>,

    /// What "a fee of $5" has said.
    amount: Option<Said>,
    /// "Per week", where it multiplies nothing.
    periods: Vec<Modifier>,
    /// Whether a rate is multiplied out.
    is_calculating: bool,
}

impl Site {
    fn new(scope: ScopeId) -> Self {
        let (givens, mentions, mood, subject, verb, is_generic) = Default::default();
        let (ranged, around_total, bounded, periods, is_calculating) = Default::default();
        Self {
            scope,
            givens,
            mentions,
            mood,
            subject,
            verb,
            is_generic,
            ranged,
            around_total,
            bounded,
            amount: None,
            periods,
            is_calculating,
        }
    }

    fn claims(&self) -> bool {
        self.givens.is_some()
    }

    /// Where a thing is looked up.
    fn lookups(&self) -> ScopeId {
        self.givens.unwrap_or(self.scope)
    }
}

/// What a relative clause or a question has left out.
#[derive(Clone)]
enum Gap {
    Thing(Term),
    Fronted(Rc<Phrase>),
}

struct Interpreter<'c> {
    context: Context<'c>,
    meaning: Meaning,
    is_dependent: Cell<bool>,
    /// The tails of each noun, by the token of its head.
    attached: FxHashMap<usize, Vec<Tail>>,
    candidates: Vec<Candidate>,
    variables: Vec<Referent>,
    /// The definite nouns that have no antecedent yet.
    pending: Vec<Pending>,
    gaps: Vec<Gap>,
    /// The subjects of the clauses around.
    subjects: Vec<Term>,
    /// The indefinite objects of tests, each with its verb.
    objects: Vec<(Referent, Option<Symbol>)>,
    /// The thing to which an exception is being made.
    excepted: Option<Term>,
    /// What the last pronoun of each kind meant.
    pronouns: Vec<(super::syntax::Person, Term)>,
    /// The subject of the last claim, and its attribute if it gave one a value.
    last_claim: Option<(Option<Term>, Option<Symbol>)>,
    /// The thing whose attributes a rule speaks of without naming it: "The fee is 2% of the amount".
    implied_owner: Option<Referent>,
    /// The tokens of the tails that have had their effect.
    used_tails: Vec<usize>,
    /// What "a fee of $5" has said as the subject of this clause.
    amount_subject: Option<Said>,
    claimed_word: Option<super::meaning::Word>,
    priced: Option<Symbol>,
    /// How many totals stand around.
    totals: usize,
    has_provisos: bool,
    doubt: Option<Doubt>,
    warnings: Vec<Fault>,
}

fn interpret_timelessly(sentence: &Sentence, context: Context) -> Interpretation {
    let (attached, candidates, variables, pending, gaps, subjects) = Default::default();
    let (is_dependent, pronouns, last_claim, has_provisos, doubt, warnings) = Default::default();
    let meaning = Meaning::new(matches!(sentence, Sentence::Question(_)));
    let mut reader = Interpreter {
        context,
        meaning,
        is_dependent,
        attached,
        candidates,
        variables,
        pending,
        gaps,
        subjects,
        pronouns,
        last_claim,
        implied_owner: None,
        totals: 0,
        objects: Vec::new(),
        excepted: None,
        claimed_word: None,
        priced: None,
        amount_subject: None,
        used_tails: Vec::new(),
        has_provisos,
        doubt,
        warnings,
    };
    let done = match sentence {
        Sentence::Statement(statement) => reader.whole_statement(statement),
        Sentence::Question(clause) => reader.clause(clause, WHOLE, Mood::default()),
        Sentence::Dated(_) => unreachable!("its days have been taken off"),
    };
    let done = done
        .and_then(|()| reader.finish())
        .and_then(|()| reader.refuse_idle_waiver());
    let (subject, attribute) = reader.last_claim.take().unwrap_or_default();
    Interpretation {
        topic: Topic {
            attribute,
            priced: reader.priced,
            word: reader.claimed_word,
            subject: subject.filter(|it| matches!(it, Term::Named(_) | Term::Cell(_))),
        },
        meaning: done.map(|()| reader.meaning),
        doubt: reader.doubt,
        warnings: reader.warnings,
        is_dependent: reader.is_dependent.get(),
    }
}

impl<'c> Interpreter<'c> {
    fn glossary(&self) -> &'c Glossary {
        self.is_dependent.set(true);
        self.context.glossary
    }

    fn is_surveying(&self) -> bool {
        self.is_dependent.set(true);
        self.context.is_surveying
    }

    fn finish(&mut self) -> Done {
        self.settle_definites()?;
        self.narrow_negative_question();
        let idle = self
            .attached
            .values()
            .flatten()
            .filter(|it| !self.used_tails.contains(&it.token()));
        if let Some(tail) = idle.min_by_key(|it| it.token()) {
            return self.idle_tail(tail);
        }
        self.meaning.close().or_else(|token| {
            fault(
                token,
                "it is not clear what this is said of",
                "say it in a clause of its own, with a subject and a verb",
            )
        })
    }

    fn spelling(&self, token: usize) -> &'c str {
        self.context.words.get(token).map_or("", |it| &it.spelling)
    }

    /// Records a doubt between two readings, and tells which to take.
    fn choose(&mut self, token: usize, message: String) -> usize {
        match &self.doubt {
            Some(doubt) if doubt.token != token => 0,
            _ => {
                self.doubt = Some(Doubt { token, message });
                self.context.choice
            }
        }
    }

    fn warn(&mut self, token: usize, message: String, help: String) {
        if self.warnings.iter().all(|it| it.token != token) {
            self.warnings.push(Fault {
                token,
                message,
                help,
            });
        }
    }

    fn is_claim(&self, scope: ScopeId) -> bool {
        self.meaning[scope].purpose == Purpose::Claim
    }

    /// Whether a claim here has a condition, or ranges over things.
    fn is_in_rule(&self, scope: ScopeId) -> bool {
        let is_condition = |it: ScopeId| {
            self.meaning[it].purpose == Purpose::Test && !self.meaning[it].items.is_empty()
        };
        self.has_provisos || self.meaning.around(scope).any(is_condition)
    }

    fn kinds(&self, term: &Term) -> Vec<Symbol> {
        match term {
            Term::Referent(thing) => self.meaning[*thing].kinds.clone(),
            Term::Named(name) => self.glossary().kinds_of(name),
            _ => Vec::new(),
        }
    }

    fn check_size(&self, token: usize) -> Done {
        match self.meaning.size() > MAX_SCOPES_PER_TOKEN * self.context.words.len() {
            true => fault(
                token,
                "the lists in this sentence multiply out to too many cases",
                "split it into shorter sentences",
            ),
            false => Ok(()),
        }
    }
}
