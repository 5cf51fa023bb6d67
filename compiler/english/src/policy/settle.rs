//! Gives each sentence its meaning, in three passes over the policy.
//!
//! The first reads the sentences that have one plain parse, and surveys their words. The second
//! chooses among the rival parses of the others by that survey. The third interprets again each
//! sentence that asked the glossary something, now that it is whole.

use acec_drs::{Term, equivalent};

use rustc_hash::FxHashSet;

use super::glossary::Glossary;
use super::grammar::{self, Parse};
use super::interpret::{Context, Interpretation, Topic, interpret};
use super::meaning::{Item, Meaning, Purpose, Said, WHOLE, Word};
use super::to_drs::Output;
use super::words::Worded;
use crate::parser::{Cause, Failure};
use crate::token::Tabular;

/// One rule's meaning may settle another's, and that a third's. After this many rounds they stand.
const MAX_ROUNDS: usize = 4;
/// A parse stands without the glossary if each rival costs this much more.
const CLEAR_LEAD: u16 = 2;
/// What a reading pays for a word that the rest of the policy lacks, or lacks for such a thing.
const UNKNOWN_WORD_COST: u16 = 2;
const MISFIT_COST: u16 = 1;

/// A sentence, and what has been made of it.
pub(crate) struct Attempt {
    pub worded: Worded,
    pub parses: Result<Vec<Parse>, Failure>,
    /// The parse that was chosen, and another that is as good and says something else.
    pub chosen: usize,
    pub rival: Option<usize>,
    pub interpretation: Option<Interpretation>,
    pub earlier: Topic,
    pub steps: u64,
}

impl Attempt {
    pub fn parse(worded: Worded) -> Self {
        let mut steps = 0;
        let is_lead = matches!(worded.sentence.tabular, Tabular::Lead(_));
        let parses = match worded.sentence.faults.is_empty() && !is_lead {
            true => grammar::parse(&worded, &mut steps),
            false => Err(Failure::new(Cause::RecordedFault)),
        };
        Self {
            worded,
            parses,
            chosen: 0,
            rival: None,
            interpretation: None,
            earlier: Topic::default(),
            steps,
        }
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        self.interpretation.as_ref()?.meaning.as_ref().ok()
    }

    pub fn is_dependent(&self) -> bool {
        self.parses.as_ref().is_ok_and(|it| it.len() > 1)
            || self
                .interpretation
                .as_ref()
                .is_some_and(|it| it.is_dependent)
    }

    fn parses(&self) -> &[Parse] {
        self.parses.as_deref().unwrap_or_default()
    }

    fn is_clear(&self) -> bool {
        !matches!(self.parses(), [first, second, ..] if second.cost < first.cost + CLEAR_LEAD)
    }

    /// The meaning of one parse, with one choice at its first doubt.
    pub fn interpret(
        &self,
        parse: usize,
        choice: usize,
        glossary: &Glossary,
        is_surveying: bool,
    ) -> Interpretation {
        interpret(
            &self.parses()[parse].sentence,
            Context {
                glossary,
                words: &self.worded.words,
                is_surveying,
                earlier: &self.earlier,
                choice,
            },
        )
    }

    /// Interprets the chosen parse. If that has no meaning, a close rival that has one takes its place.
    fn settle(&mut self, glossary: &Glossary) {
        let mut first = self.interpret(self.chosen, 0, glossary, false);
        let most = self.parses()[self.chosen].cost + 1;
        let others = (0..self.parses().len())
            .filter(|it| *it != self.chosen && self.parses()[*it].cost <= most);
        let mut others = others.map(|it| (it, self.interpret(it, 0, glossary, false)));
        if first.meaning.is_err()
            && let Some((parse, other)) = others.find(|it| it.1.meaning.is_ok())
        {
            (self.chosen, self.rival, first) = (parse, None, other);
        }
        self.interpretation = Some(first);
    }

    /// Takes the parse that is cheapest, with what the glossary has against each.
    fn choose(&mut self, glossary: &Glossary) {
        let best = self.parses()[0].cost;
        let close =
            (0..self.parses().len()).filter(|it| self.parses()[*it].cost < best + CLEAR_LEAD);
        let mut scored = Vec::from_iter(close.filter_map(|parse| {
            let meaning = self.interpret(parse, 0, glossary, true).meaning.ok()?;
            Some((
                self.parses()[parse].cost + strangeness(&meaning, glossary),
                parse,
            ))
        }));
        scored.sort_unstable();
        self.chosen = scored.first().map_or(0, |it| it.1);
        let ties = scored.iter().skip(1).filter(|it| it.0 == scored[0].0);
        let drs = |parse| {
            let mut output = Output::default();
            output.add(
                &self.interpret(parse, 0, glossary, true).meaning.ok()?,
                1,
                glossary,
            );
            Some(output.drs)
        };
        let differs = |parse: &usize| {
            drs(*parse)
                .zip(drs(self.chosen))
                .is_some_and(|(a, b)| !equivalent(&a, &b))
        };
        self.rival = ties.map(|it| it.1).find(differs);
    }
}

/// How badly a meaning fits the rest of the policy.
fn strangeness(meaning: &Meaning, glossary: &Glossary) -> u16 {
    let (mut cost, mut seen) = (0, FxHashSet::default());
    meaning.visit(WHOLE, &mut |item| {
        // No conclusion can have an "or".
        if let Item::Or(sides) = item
            && meaning[sides[0]].purpose == Purpose::Claim
        {
            cost += UNKNOWN_WORD_COST;
        }
        let Item::Said(said) = item else { return };
        cost += UNKNOWN_WORD_COST * u16::from(runs_names_together(said, glossary));
        // A list repeats its words, and is no stranger for that.
        if !seen.insert((&said.word, said.token)) {
            return;
        }
        let lemma = said.word.lemma();
        let kin = match &said.word {
            Word::Noun(_) | Word::Owned(_) => {
                [Word::Noun(lemma.clone()), Word::Owned(lemma.clone())]
            }
            word => [
                word.clone(),
                said.verb.clone().map_or(word.clone(), Word::Verb),
            ],
        };
        let kinds = said
            .bearers()
            .next()
            .and_then(Term::as_referent)
            .map_or(&[][..], |it| &meaning[it].kinds);
        cost += match kin.iter().find(|it| glossary.uses(it).is_known()) {
            _ if said.style == super::meaning::Style::Entailed => 0,
            None => UNKNOWN_WORD_COST,
            Some(word)
                if *word == said.word
                    && !matches!(word, Word::Noun(_))
                    && !glossary.may_be_said_of(word, 0, kinds) =>
            {
                MISFIT_COST
            }
            Some(word @ Word::Verb(_))
                if *word == said.word && !glossary.uses(word).takes(said.arguments.len()) =>
            {
                UNKNOWN_WORD_COST
            }
            Some(_) => 0,
        };
    });
    cost
}

/// Whether a name or a term is new, and starts with the name of something that the policy knows.
fn runs_names_together(said: &Said, glossary: &Glossary) -> bool {
    let is_known = |name: &str| !glossary.kinds_of(name).is_empty();
    let is_pair = |it: &Term| matches!(it, Term::Named(name) if name.contains(' ') && !is_known(name) && name.split(' ').all(is_known));
    let first =
        said.word.lemma().split_once('-').filter(|_| {
            matches!(said.word, Word::Noun(_)) && !glossary.uses(&said.word).is_known()
        });
    let as_name = |word: &str| Some(word.get(..1)?.to_uppercase() + word.get(1..)?);
    said.arguments.iter().any(is_pair)
        || first
            .and_then(|it| as_name(it.0))
            .is_some_and(|it| is_known(&it))
}

fn learn(
    glossary: &mut Glossary,
    texts: &[Vec<Attempt>],
    is_wanted: impl Fn(&Attempt) -> bool + Copy,
) {
    let numbered = texts
        .iter()
        .enumerate()
        .flat_map(|(text, it)| it.iter().map(move |it| (text, it)));
    glossary.learn(
        numbered
            .filter(|it| is_wanted(it.1))
            .filter_map(|(text, it)| Some((text, it.meaning()?))),
    );
}

/// Interprets each sentence that `is_due`, with the subject of the fact before it at hand.
fn pass(
    texts: &mut [Vec<Attempt>],
    is_due: impl Fn(&Attempt) -> bool,
    mut work: impl FnMut(&mut Attempt),
) {
    for attempts in texts {
        let mut topic = Topic::default();
        for attempt in attempts {
            if attempt.worded.sentence.starts_paragraph {
                (topic.subject, topic.word) = (None, None);
            }
            // Ranks may settle which of two amounts holds.
            let ranking = &attempt.worded.sentence.ranking;
            topic
                .priced
                .take_if(|_| !ranking.ranks.is_empty() || ranking.label.is_some());
            attempt.earlier = topic;
            if attempt.parses.is_ok() && is_due(attempt) {
                work(attempt);
            }
            let read = attempt.interpretation.as_ref();
            topic = read.map(|it| it.topic.clone()).unwrap_or_default();
        }
    }
}

pub(super) fn settle(texts: &mut [Vec<Attempt>], glossary: &mut Glossary) {
    let mut survey = glossary.clone();
    pass(texts, Attempt::is_clear, |it| {
        it.interpretation = Some(it.interpret(0, 0, glossary, true))
    });
    learn(&mut survey, texts, |_| true);
    pass(
        texts,
        |it| !it.is_clear(),
        |it| {
            it.choose(&survey);
            it.interpretation = Some(it.interpret(it.chosen, 0, &survey, true));
        },
    );
    learn(&mut survey, texts, |it| !it.is_clear());
    for _ in 0..MAX_ROUNDS {
        pass(texts, Attempt::is_dependent, |it| it.settle(&survey));
        let before = survey.clone();
        learn(&mut survey, texts, Attempt::is_dependent);
        if survey.gives_like(&before) {
            break;
        }
    }
    learn(glossary, texts, |_| true);
}
