//! Reads the new texts of a policy, and the earlier ones again if their meaning may have changed.
//!
//! The aim is that a policy means the same in whatever order its texts come. One thing is left of
//! the past: a fact that was retracted still shows how its words are used.

use std::collections::VecDeque;
use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse};
use acec_english::{Glossary, Lexicon, PolicyReading, PolicyText, read_policy_without};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use crate::blocks::policy::{Digest, Home, Passage, Policy, Role, Said};
use crate::blocks::rows::is_row;
use crate::blocks::{Content, Vocabulary};
use crate::data::cells_in;
use crate::diagnostics::{Error, Status, whole_file};
use crate::reading::statements::{self, SoughtStatements, is_question};
use crate::reading::{ReadingLog, Text};

#[derive(Default)]
pub(super) struct Readings {
    /// One for each new text and each new table's template.
    pub texts: VecDeque<Result<Text, Error>>,
    pub revised: Vec<Revision>,
    /// Those of all other passages.
    pub errors: Vec<Error>,
}

/// What an earlier passage says now.
pub(crate) struct Revision {
    pub passage: Arc<Passage>,
    /// Without what was retracted from it.
    pub text: Text,
    changes_rows: bool,
}

impl Revision {
    /// Whether it takes the place of all that a store has of its block.
    pub fn rewrites_block(&self) -> bool {
        self.changes_rows
            && self.passage.home == Home::Block
            && matches!(self.passage.role, Role::Prose)
    }

    /// What takes the place of the passage's part, if it has one.
    pub fn applied_to(&self, old: Option<&Content>) -> Result<Content, Error> {
        let (text, passage) = (self.text.clone(), &self.passage);
        let cells = |text: &Text| FxHashSet::from_iter(cells_in(&text.discourse.drs, ""));
        match (old, &passage.role) {
            (Some(Content::Table(old, rows)), _) if cells(old) == cells(&text) => {
                Ok(Content::Table(text, Arc::clone(rows)))
            }
            (_, Role::Prose) if passage.home == Home::Part || self.rewrites_block() => {
                Ok(Content::Text(text))
            }
            (_, Role::Prose) if !self.changes_rows => {
                let mut rest = statements::split(&text.discourse.drs);
                rest.retain(|it| !is_row(it, &text.discourse) && !is_question(it));
                Ok(Content::Text(
                    text.with(statements::keep(&text.discourse, rest)),
                ))
            }
            _ => {
                let name = passage.document.name();
                let message = format!(
                    "beside this change `{name}` would state other facts than those that were kept of it"
                );
                let problem = Diagnostic::new(messages::STALE_FACTS, message)
                    .at(whole_file(name))
                    .help("add it again in the same change; in a store, `acec kb add --replace` does that");
                Err(Error::single(Status::Rejected, problem))
            }
        }
    }
}

/// `new` are the passages that have never been read, in order.
pub(super) fn read(
    policy: &mut Policy,
    new: &[u32],
    is_stale: bool,
    vocabulary: &mut Vocabulary,
    log: &mut ReadingLog,
) -> Result<Readings, Error> {
    let is_new = |passage: &Passage| new.binary_search(&passage.id).is_ok();
    let mut read = None;
    if !is_stale {
        let before = policy.glossary.clone();
        let readings = read_passages(policy, is_new, &vocabulary.declared);
        let is_settled =
            policy.glossary.reads_like(&before) && !policy.glossary.sorts_names_of(&before);
        read = (is_settled || !policy.is_dependent).then_some(readings);
    }
    let read = match read {
        Some(read) => read,
        None => read_all(policy, vocabulary)?,
    };
    let mut readings = Readings::default();
    let mut retractions = None;
    for (
        index,
        PolicyReading {
            reading,
            is_dependent,
        },
    ) in read
    {
        policy.is_dependent |= is_dependent;
        let old = Arc::clone(&policy.passages[index]);
        let mut own = ReadingLog::default();
        let mut text = Text::of(&old.document, reading, &mut own);
        log.parser_steps += own.parser_steps;
        if let Ok(text) = &mut text {
            text.passage = Some(old.id);
        }
        match (text, &old.role) {
            (Ok(_), Role::Wording) => {}
            (Err(error), Role::Wording) if is_new(&old) => readings.errors.push(error),
            (text, _) if is_new(&old) => {
                if let Ok(text) = &text {
                    Arc::make_mut(&mut policy.passages[index]).said =
                        Said::Read(Arc::clone(&text.discourse));
                }
                log.diagnostics.extend(own.diagnostics);
                readings.texts.push_back(text);
            }
            (Err(error), _) => readings.errors.push(of_earlier_text(error)),
            (Ok(mut text), _) => {
                let (was, is) = (old.said.digest(), Digest::of(&text.discourse));
                Arc::make_mut(&mut policy.passages[index]).said = Said::Digested(is);
                if was == is {
                    continue;
                }
                vocabulary.spellings.respell(&mut text.discourse)?;
                vocabulary.known.remember(&text.entries);
                let retractions = match &mut retractions {
                    Some(retractions) => retractions,
                    none => none.insert(Retractions::of(policy, vocabulary)?),
                };
                if let Some(rest) = retractions.take_from(&old, &text.discourse) {
                    text = text.with(rest);
                }
                log.diagnostics.extend(own.diagnostics);
                readings.revised.push(Revision {
                    passage: old,
                    text,
                    changes_rows: was.rows != is.rows,
                });
            }
        }
    }
    Ok(readings)
}

/// The policy without those of some wholly retracted passages that teach its glossary nothing, and
/// without the retractions that then take nothing back.
pub(super) fn without_needless(
    policy: &Policy,
    emptied: &[u32],
    vocabulary: &Vocabulary,
) -> Result<Policy, Error> {
    let mut whole = policy.clone();
    read_all(&mut whole, vocabulary)?;
    let mut lean = whole.clone();
    lean.glossary = Glossary::default();
    let mut needless = FxHashSet::default();
    for (index, passage) in whole.passages.iter().enumerate() {
        let before = lean.glossary.clone();
        read_passages(&mut lean, |it| it.id == passage.id, &vocabulary.declared);
        // The first passage stands for the heading.
        if index > 0 && emptied.contains(&passage.id) && lean.glossary.reads_like(&before) {
            needless.insert(passage.id);
        }
    }
    lean.passages.retain(|it| !needless.contains(&it.id));
    let readings = read_all(&mut lean, vocabulary)?;
    let says_the_same = |(index, read): &(usize, PolicyReading)| {
        let passage = &lean.passages[*index];
        matches!(passage.role, Role::Wording)
            || passage.said.digest() == Digest::of(&read.reading.discourse)
    };
    if !lean.glossary.reads_like(&whole.glossary) || !readings.iter().all(says_the_same) {
        return Ok(policy.clone());
    }
    let mut retractions = Retractions::of(&lean, vocabulary)?;
    for (index, read) in readings {
        let mut said = Arc::new(read.reading.discourse);
        vocabulary.spellings.clone().respell(&mut said)?;
        retractions.take_from(&lean.passages[index], &said);
    }
    let idle = retractions.0.iter_mut().filter_map(|(passages, sought)| {
        sought
            .each()
            .all(|(_, is_found)| !*is_found)
            .then_some(passages.end)
    });
    let idle = FxHashSet::from_iter(idle);
    lean.passages.retain(|it| !idle.contains(&it.id));
    Ok(lean)
}

/// Reads some passages into the glossary. Each reading comes with the index of its passage.
fn read_passages(
    policy: &mut Policy,
    is_wanted: impl Fn(&Passage) -> bool,
    lexicon: &Lexicon,
) -> Vec<(usize, PolicyReading)> {
    let wanted = policy.passages.iter().enumerate();
    let wanted =
        wanted.filter(|(_, it)| is_wanted(it) && !matches!(it.role, Role::Retraction { .. }));
    let (indices, passages): (Vec<_>, Vec<_>) = wanted.unzip();
    let texts = Vec::from_iter(passages.iter().map(|it| PolicyText {
        source: &it.document.source,
        is_template: !matches!(it.role, Role::Prose),
    }));
    let is_withdrawn =
        |text: usize, sentence| passages[text].withdrawn.binary_search(&sentence).is_ok();
    let readings = read_policy_without(&texts, &is_withdrawn, lexicon, &mut policy.glossary);
    indices.into_iter().zip(readings).collect()
}

/// Reads every passage into a new glossary, less the rules that have been retracted.
fn read_all(
    policy: &mut Policy,
    vocabulary: &Vocabulary,
) -> Result<Vec<(usize, PolicyReading)>, Error> {
    policy.load()?;
    loop {
        policy.glossary = Glossary::default();
        let readings = read_passages(policy, |_| true, &vocabulary.declared);
        let mut retractions = Retractions::of(policy, vocabulary)?;
        let mut is_final = true;
        for (index, read) in readings
            .iter()
            .filter(|_| !retractions.0.is_empty())
            .collect::<Vec<_>>()
        {
            let mut whole = Arc::new(read.reading.discourse.clone());
            vocabulary.spellings.clone().respell(&mut whole)?;
            let passage = &mut policy.passages[*index];
            let Some(rest) = retractions.take_from(passage, &whole) else {
                continue;
            };
            let standing = statements::sentences(&rest.drs);
            let rules = statements::split(&whole.drs).into_iter().filter(is_rule);
            let numbers = rules.flat_map(|it| statements::sentences(&it));
            for number in numbers.filter(|it| standing.binary_search(it).is_err()) {
                if let Err(place) = passage.withdrawn.binary_search(&number) {
                    Arc::make_mut(passage).withdrawn.insert(place, number);
                    is_final = false;
                }
            }
        }
        if is_final {
            return Ok(readings);
        }
    }
}

fn is_rule(statement: &acec_drs::Drs) -> bool {
    use acec_drs::Condition::{Default, Implies};
    (statement.conditions.iter()).any(|it| matches!(it, Implies { .. } | Default(_)))
}

/// What each retraction says, then and now, with the passages that it applies to.
struct Retractions(Vec<(std::ops::Range<u32>, SoughtStatements)>);

impl Retractions {
    fn of(policy: &Policy, vocabulary: &Vocabulary) -> Result<Self, Error> {
        let mut all = Vec::new();
        for passage in &policy.passages {
            let Role::Retraction { first, text } = &passage.role else {
                continue;
            };
            let mut sought = SoughtStatements::default();
            sought.add(&text.discourse);
            let (lexicon, unheard) = (&vocabulary.declared, &mut ReadingLog::default());
            if let Ok(mut now) =
                Text::read_in_policy(&passage.document, lexicon, &policy.glossary, false, unheard)
            {
                vocabulary.spellings.clone().respell(&mut now.discourse)?;
                sought.add(&now.discourse);
            }
            all.push((*first..passage.id, sought));
        }
        Ok(Self(all))
    }

    /// What is left of a passage's reading, if some of it was retracted.
    fn take_from(&mut self, passage: &Passage, whole: &Discourse) -> Option<Discourse> {
        let is_prose = matches!(passage.role, Role::Prose);
        let later = self
            .0
            .iter_mut()
            .filter(|it| is_prose && it.0.contains(&passage.id));
        let mut later = Vec::from_iter(later.map(|it| &mut it.1));
        later.first()?;
        let mut standing = statements::split(&whole.drs);
        let before = standing.len();
        standing.retain(|statement| !later.iter_mut().any(|it| it.take(statement)));
        (standing.len() < before).then(|| statements::keep(whole, standing))
    }
}

fn of_earlier_text(mut error: Error) -> Error {
    error.diagnostics.retain(|it| it.0.is_error());
    for diagnostic in &mut error.diagnostics {
        let cause = "this was added earlier, and the change leaves it without one meaning";
        let help = diagnostic.0.help.take();
        diagnostic.0.help = Some(help.map_or(cause.to_owned(), |it| format!("{cause}; {it}")));
    }
    error
}
