//! Says what is wrong with a sentence of a policy, in its owner's words.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use super::glossary::Glossary;
use super::interpret::{Fault, Interpretation};
use super::settle::Attempt;
use super::stumbles::{Stumble, days_meant, stumbles};
use super::to_drs::{Output, entries};
use super::trial::{parse_cost, read_quietly};
use super::voice::{Habits, Voice, explicit_wording};
use super::words::{Dictionary, Worded};
use crate::advice::{explain_limit, explain_token_fault};
use crate::lexicon::Lexicon;
use crate::parser::{Cause, Failure};
use crate::token::{SentenceTokens, Tabular, TokenFault, TokenFaultKind, TokenKind};

/// How many sentences of a text get other wordings, and how long each may be. Each is read many times.
const MAX_REWORDED: usize = 25;
const MAX_REWORDED_TOKENS: usize = 80;
/// How many edits that parse are read in full.
const MAX_EDITS_READ: usize = 4;
/// An edit that is more far-fetched than this, with its parse, has most likely found another sentence.
const MAX_EDIT_COST: u16 = 3;
/// A sentence with fewer words than this is not worth splitting.
const LONG_SENTENCE: usize = 10;

/// Explains the faults of one text.
pub(super) struct Explainer<'e> {
    source: &'e Arc<Source>,
    lexicon: &'e Lexicon,
    glossary: &'e Glossary,
    reworded: usize,
    /// The end of the last misspelt date. Its full stops may have split its sentence.
    date_end: usize,
}

impl<'e> Explainer<'e> {
    pub fn new(source: &'e Arc<Source>, lexicon: &'e Lexicon, glossary: &'e Glossary) -> Self {
        Self {
            source,
            lexicon,
            glossary,
            reworded: 0,
            date_end: 0,
        }
    }

    pub fn explain(&mut self, attempt: &Attempt, dictionary: &mut Dictionary) -> Vec<Diagnostic> {
        match &attempt.worded.sentence.tabular {
            Tabular::Lead(problems) => problems.clone(),
            Tabular::Row => {
                let problems = self.explain_sentence(attempt, dictionary).into_iter();
                self.date_end = 0;
                problems.map(super::tables::of_row).collect()
            }
            Tabular::No | Tabular::Before(_) => self.explain_sentence(attempt, dictionary),
        }
    }

    fn explain_sentence(
        &mut self,
        attempt: &Attempt,
        dictionary: &mut Dictionary,
    ) -> Vec<Diagnostic> {
        let (sentence, source) = (&attempt.worded.sentence, self.source);
        if sentence.span.start < self.date_end {
            return Vec::new();
        }
        let dates = self.misspelt_dates(sentence);
        let places = dates.iter().filter_map(|it| it.location.as_ref());
        self.date_end = places.map(|it| it.span.end).max().unwrap_or(0);
        let interpretation = match (&attempt.parses, &attempt.interpretation) {
            _ if !dates.is_empty() => return dates,
            (Err(failure), _) => return self.unparsed(&attempt.worded, failure, dictionary),
            (Ok(_), interpretation) => interpretation.as_ref().expect("each parse is interpreted"),
        };
        let at = |token: usize| sentence.locate_token(source, token.min(sentence.tokens.len() - 1));
        let said = |entry, it: &Fault| {
            Diagnostic::new(entry, &it.message)
                .at(at(it.token))
                .help(&it.help)
        };
        if let Err(fault) = &interpretation.meaning {
            return vec![said(messages::NO_MEANING, fault)];
        }
        let (message, location, other) = match (&interpretation.doubt, attempt.rival) {
            (Some(doubt), _) => (
                doubt.message.clone(),
                at(doubt.token),
                self.other_choice(attempt, doubt.token),
            ),
            (None, Some(rival)) => (
                "this sentence can be read in two ways".into(),
                sentence.locate(source, sentence.span),
                attempt.interpret(rival, 0, self.glossary, false),
            ),
            (None, None) => {
                let warnings = interpretation.warnings.iter();
                return warnings
                    .map(|it| said(messages::CHOSEN_MEANING, it))
                    .collect();
            }
        };
        let problem = Diagnostic::new(messages::TWO_MEANINGS, message).at(location);
        vec![self.with_readings(
            problem,
            &attempt.worded,
            [interpretation, &other],
            dictionary,
        )]
    }

    /// The reading that takes the second choice at a doubt. The glossary has learnt from the first
    /// reading, and may no longer see the doubt at all.
    fn other_choice(&self, attempt: &Attempt, token: usize) -> Interpretation {
        let other = attempt.interpret(attempt.chosen, 1, self.glossary, false);
        match other.doubt.as_ref().is_some_and(|it| it.token == token) {
            true => other,
            false => attempt.interpret(attempt.chosen, 1, &Glossary::default(), false),
        }
    }

    fn may_reword(&mut self, sentence: &SentenceTokens) -> bool {
        if matches!(sentence.tabular, Tabular::Row) {
            return false;
        }
        self.reworded += 1;
        // Another wording would lose the clauses that the sentence cites.
        let mut ranks = sentence.ranking.ranks.iter();
        ranks.all(|it| it.cited == acec_drs::Cited::Previous)
            && self.reworded <= MAX_REWORDED
            && sentence.tokens.len() <= MAX_REWORDED_TOKENS
    }

    fn with_readings(
        &mut self,
        problem: Diagnostic,
        worded: &Worded,
        readings: [&Interpretation; 2],
        dictionary: &mut Dictionary,
    ) -> Diagnostic {
        let may_reword = self.may_reword(&worded.sentence);
        match readings.map(|it| may_reword.then(|| self.worded(it, worded, dictionary))?) {
            [Some((first, true)), Some((second, true))] if first != second => problem
                .help(format!("write the one that you mean:\n  {first}\n  {second}"))
                .repair(worded.sentence.span, first)
                .repair(worded.sentence.span, second),
            [Some((first, _)), Some((second, _))] if first != second => {
                problem.help(format!("split it into shorter sentences; it may mean either of these:\n  {first}\n  {second}"))
            }
            _ => problem.help("repeat the noun that you mean, or split the sentence"),
        }
    }

    /// One reading of a sentence in explicit words, and whether they read back as it.
    fn worded(
        &self,
        interpretation: &Interpretation,
        worded: &Worded,
        dictionary: &mut Dictionary,
    ) -> Option<(String, bool)> {
        let meaning = interpretation.meaning.as_ref().ok()?;
        let (mut output, mut lexicon) = (Output::default(), self.lexicon.clone());
        output.add(meaning, 1, self.glossary);
        let definite = FxHashSet::from_iter(super::definite_names(Some(meaning), worded));
        for entry in entries(&output.drs, &definite, dictionary) {
            lexicon.add(entry);
        }
        let written = worded.sentence.span.of(self.source.text());
        let habits = Habits::of_parts(written, &output.drs, &output.definites, &|_| Some(written));
        let voice = Voice {
            lexicon: &lexicon,
            habits: &habits,
        };
        Some(explicit_wording(
            &output.drs,
            voice,
            self.lexicon,
            self.glossary,
        ))
    }

    /// `15/01/2031` would otherwise be a name, and `15.01.2031` a number and a new sentence.
    fn misspelt_dates(&self, sentence: &SentenceTokens) -> Vec<Diagnostic> {
        let text = self.source.text();
        let numerals = sentence
            .tokens
            .iter()
            .filter(|it| matches!(it.kind, TokenKind::Code | TokenKind::Number));
        let misspelt = |start: usize| {
            let rest = &text[start..];
            let length = rest.find(|c: char| !c.is_alphanumeric() && !"/.-".contains(c));
            let written = rest[..length.unwrap_or(rest.len())].trim_end_matches('.');
            let (span, days) = (
                Span {
                    start,
                    end: start + written.len(),
                },
                days_meant(written),
            );
            let help = match &days[..] {
                [] => return None,
                [day] => format!("write {day}, or put it in quotes if it is no date"),
                _ => format!("write the one that you mean: {}", days.join(" or ")),
            };
            let message =
                format!("`{written}` is not written as a date: the year comes first, with hyphens");
            let problem =
                Diagnostic::new(messages::DATE, message).at(sentence.locate(self.source, span));
            Some(
                days.into_iter()
                    .fold(problem.help(help), |it, day| it.repair(span, day)),
            )
        };
        numerals.filter_map(|it| misspelt(it.span.start)).collect()
    }

    fn unparsed(
        &mut self,
        worded: &Worded,
        failure: &Failure,
        dictionary: &mut Dictionary,
    ) -> Vec<Diagnostic> {
        let (sentence, source) = (&worded.sentence, self.source);
        let whole = || sentence.locate(source, sentence.span);
        let mut problems = match failure.cause {
            Cause::Limit(limit) => return vec![explain_limit(limit, whole())],
            Cause::Syntax if failure.token >= sentence.tokens.len() => {
                let end = Span {
                    start: sentence.span.end,
                    ..sentence.span
                };
                let problem = Diagnostic::new(messages::NO_TERMINATOR, "this sentence has no end")
                    .at(whole());
                return vec![
                    problem
                        .help("end it with a full stop or a question mark")
                        .repair(end, "."),
                ];
            }
            Cause::RecordedFault => {
                let explained =
                    |it: &TokenFault| token_fault(it.kind, sentence.locate(source, it.span));
                sentence.faults.iter().map(explained).collect()
            }
            Cause::Syntax => vec![syntax(worded, failure.token, source)],
        };
        if let [problem] = &mut problems[..]
            && self.may_reword(sentence)
            && let Some((stumble, mended)) = self.likeliest_stumble(worded, problem, dictionary)
        {
            problem.location = Some(sentence.locate(source, stumble.at));
            problem.message = stumble.reason;
            let shown = Vec::from_iter(mended.split_whitespace()).join(" ");
            *problem = match stumble.is_example {
                true => problem
                    .clone()
                    .help(format!("say who it is, as in: {shown}")),
                false => problem
                    .clone()
                    .help(format!("write: {shown}"))
                    .repair(sentence.span, mended),
            };
        }
        problems
    }

    /// The slip whose mending gives the most usual sentence, and that sentence.
    fn likeliest_stumble(
        &self,
        worded: &Worded,
        problem: &Diagnostic,
        dictionary: &mut Dictionary,
    ) -> Option<(Stumble, String)> {
        let (text, stop) = (self.source.text(), problem.location.as_ref()?.span.start);
        let mut parsed = Vec::from_iter(stumbles(worded, text).into_iter().filter_map(|stumble| {
            let mended = Source::new("", edited(text, worded.sentence.span, &stumble.edits)?);
            let cost = stumble.cost + parse_cost(&mended, dictionary, self.glossary)?;
            (cost <= MAX_EDIT_COST).then_some((
                (cost, stumble.at.start.abs_diff(stop)),
                stumble,
                mended,
            ))
        }));
        parsed.sort_by_key(|it| it.0);
        let has_one_meaning = |mended: &Arc<Source>| {
            read_quietly(
                std::slice::from_ref(mended),
                self.lexicon,
                &mut self.glossary.clone(),
            )[0]
            .is_some()
        };
        let found = parsed
            .into_iter()
            .take(MAX_EDITS_READ)
            .find(|it| has_one_meaning(&it.2))?;
        Some((found.1, found.2.text().to_owned()))
    }
}

/// A sentence with some of its spans replaced. `None` if they overlap.
fn edited(text: &str, sentence: Span, edits: &[(Span, String)]) -> Option<String> {
    let (mut result, mut next) = (String::new(), sentence.start);
    for (span, words) in edits {
        let kept = text.get(next..span.start)?;
        result.extend([if words == "," { kept.trim_end() } else { kept }, words]);
        next = span.end;
    }
    Some(result + text.get(next..sentence.end)?)
}

fn token_fault(kind: TokenFaultKind, location: Location) -> Diagnostic {
    let TokenFaultKind::IllegalCharacter = kind else {
        return explain_token_fault(kind, location);
    };
    let message = format!(
        "`{}` has no meaning in a policy",
        location.text().escape_debug()
    );
    Diagnostic::new(messages::CHAR, message)
        .at(location)
        .help("write it in words, or put the text that has it in quotes")
}

/// Why a sentence stops where it does, as far as its words show.
fn syntax(worded: &Worded, stop: usize, source: &Arc<Source>) -> Diagnostic {
    let sentence = &worded.sentence;
    let texts = Vec::from_iter(sentence.tokens.iter().map(|it| &*it.text));
    let position = |words: &[&str]| texts.iter().position(|it| words.contains(it));
    let (at, word) = (sentence.locate_token(source, stop), texts[stop]);
    let is_at_end = matches!(word, "." | "?");
    let words = sentence.span.of(source.text()).split_whitespace().count();
    let opens_with_verb = worded.words[0].senses.base.is_some() && stop == 1;
    let (token, message, help) = if let Some(token) = position(&["etc"]) {
        (
            token,
            "`etc.` does not say what else is meant".into(),
            "list each of them",
        )
    } else if matches!(word, "might" | "would" | "could") {
        (
            stop,
            format!("`{word}` does not say whether this holds"),
            "write `may` for what is allowed, `must` for what is required, or the plain verb",
        )
    } else if matches!(
        &*word.to_lowercase(),
        "we" | "us" | "our" | "you" | "your" | "i"
    ) {
        (
            stop,
            format!("a policy does not know who is meant by `{}`", at.text()),
            "say who it is, such as `the company` or `an employee`",
        )
    } else if let Some(token) =
        position(&["("]).filter(|it| *it <= stop && position(&[")"]) >= Some(stop))
    {
        (
            token,
            "the words in these brackets are no part of the rule".into(),
            "make them a sentence of their own, or a comment after `#`",
        )
    } else if opens_with_verb {
        (
            0,
            "this sentence does not say who is to do this".into(),
            "start with who must or may do it, as in `Every employee must …`",
        )
    } else if is_at_end && matches!(texts[0], "if" | "when") && position(&["then", ","]).is_none() {
        (
            stop,
            "this condition has nothing that follows from it".into(),
            "add a comma or `then`, and what follows",
        )
    } else if is_at_end {
        (
            stop,
            "this sentence ends before it is complete".into(),
            "check that it and each of its conditions has a subject and a verb",
        )
    } else {
        (
            stop,
            format!("the sentence cannot go on with `{}` here", at.text()),
            match texts.last() {
                Some(&"?") => {
                    "ask it in other words, such as `Which claims are large?` or `What is the amount of Taxi?`"
                }
                _ if words < LONG_SENTENCE => {
                    "say this part in other words, as in `A claim is large if its amount exceeds $500.`"
                }
                _ => {
                    "say it in shorter sentences, such as `A claim is large if its amount exceeds $500.`"
                }
            },
        )
    };
    Diagnostic::new(messages::SYNTAX, message)
        .at(sentence.locate_token(source, token))
        .help(help)
}
