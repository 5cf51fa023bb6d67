//! Finds out whether a lattice has no reading, one or several.
//!
//! The grammar gives its first parse only. A second reading must give some word another function,
//! so it is sought by taking each word's function away in turn.

use std::mem;
use std::sync::Arc;

use super::neighbours::may_stand;
use crate::grammar;
use crate::lexicon::Entry;
use crate::limits::Limit;
use crate::options::Options;
use crate::parser::{Cause, Failure};
use crate::syntax::{Node, NounForm, Parse, Word};
use crate::token::Token;
use crate::words::{Lattice, WordFunction};

/// All parses of one lattice may take this many steps, and some more for each token.
const STEPS: u64 = 100_000;
const STEPS_PER_TOKEN: u64 = 20;

/// A parse, with tokens whose entries give it.
pub(crate) struct LatticeParse {
    pub tokens: Vec<Token>,
    pub parse: Parse,
    /// Whether the parse needs a rare entry.
    pub is_rare: bool,
}

pub(super) enum Outcome {
    One(LatticeParse),
    Several(Box<[LatticeParse; 2]>),
    None(Vec<Token>, Failure),
    OverBudget,
}

pub(super) fn search(lattice: Lattice, options: Options, steps: &mut u64) -> Outcome {
    let budget = *steps + STEPS + STEPS_PER_TOKEN * lattice.tokens.len() as u64;
    let search = LatticeSearch {
        lattice,
        options,
        steps,
        budget,
    };
    search.run().unwrap_or(Outcome::OverBudget)
}

struct OverBudget;

struct LatticeSearch<'s> {
    lattice: Lattice,
    options: Options,
    steps: &'s mut u64,
    budget: u64,
}

impl LatticeSearch<'_> {
    fn run(mut self) -> Result<Outcome, OverBudget> {
        self.allow_rare(|_| false);
        let mut result = self.parse()?;
        let has_rare = || self.lattice.choices.iter().any(|(_, it)| it.has_rare());
        let is_rare = result.is_err() && has_rare();
        if is_rare {
            self.allow_rare(|_| true);
            result = self.parse()?;
        }
        let mut parse = match result {
            Ok(parse) => parse,
            Err(failure) => return Ok(Outcome::None(self.lattice.tokens, failure)),
        };
        let mut rival = None;
        if is_rare {
            (parse, rival) = self.least_rare(parse)?;
        }
        if rival.is_none() {
            rival = self.rival(&parse)?;
        }
        let found = |tokens, parse| LatticeParse {
            tokens,
            parse,
            is_rare,
        };
        let tokens = self.lattice.tokens;
        Ok(match rival {
            Some(rival) => {
                let pair = [found(tokens.clone(), parse), found(tokens, rival)];
                Outcome::Several(Box::new(pair))
            }
            None => Outcome::One(found(tokens, parse)),
        })
    }

    fn parse(&mut self) -> Result<Result<Parse, Failure>, OverBudget> {
        let tokens = &self.lattice.tokens;
        let result = grammar::parse(tokens, self.options, self.steps);
        debug_assert!(
            result
                .iter()
                .flat_map(Parse::words)
                .all(|it| may_stand(&it.entry, tokens, it.token))
        );
        match result {
            _ if *self.steps > self.budget => Err(OverBudget),
            Err(failure) if failure.cause == Cause::Limit(Limit::Steps) => Err(OverBudget),
            result => Ok(result),
        }
    }

    fn allow_rare(&mut self, is_allowed: impl Fn(usize) -> bool) {
        for (at, choices) in &self.lattice.choices {
            let entries = if is_allowed(*at) {
                &choices.all
            } else {
                &choices.usual
            };
            self.lattice.tokens[*at].entries = Arc::clone(entries);
        }
    }

    fn rare_tokens(&self, parse: &Parse) -> Vec<usize> {
        let is_rare = |word: &&Word| {
            let choices = self.lattice.choices_at(word.token);
            choices.is_some_and(|choices| !choices.usual.contains(&word.entry))
        };
        let words = parse.words().into_iter();
        words.filter(is_rare).map(|word| word.token).collect()
    }

    /// A parse with no rare entry that it could do without, and a rival parse that needs other rare
    /// entries instead, if there is one.
    fn least_rare(&mut self, mut parse: Parse) -> Result<(Parse, Option<Parse>), OverBudget> {
        let (mut spared, mut needed) = (Vec::new(), Vec::new());
        let untried =
            |rare: Vec<usize>, needed: &[usize]| rare.into_iter().find(|at| !needed.contains(at));
        while let Some(token) = untried(self.rare_tokens(&parse), &needed) {
            self.allow_rare(|at| at != token && !spared.contains(&at));
            match self.parse()? {
                Ok(plainer) => {
                    parse = plainer;
                    spared.push(token);
                }
                Err(_) => needed.push(token),
            }
        }
        let mut rival = None;
        for &token in needed.iter().filter(|_| !spared.is_empty()) {
            self.allow_rare(|at| at != token);
            let other = self.parse()?.ok();
            rival = rival.or(other.filter(|other| !differences(&parse, other).is_empty()));
        }
        self.allow_rare(|at| needed.contains(&at));
        Ok((parse, rival))
    }

    fn rival(&mut self, parse: &Parse) -> Result<Option<Parse>, OverBudget> {
        for Word { token, entry } in parse.words() {
            if self.lattice.choices_at(*token).is_none() {
                continue;
            }
            let function = WordFunction::of(entry);
            let tokens = &mut self.lattice.tokens;
            let is_other =
                |it: &&Entry| WordFunction::of(it) != function && may_stand(it, tokens, *token);
            let mut others = tokens[*token].entries.iter().filter(is_other).peekable();
            if others.peek().is_none() {
                continue;
            }
            let others: Arc<[Entry]> = others.cloned().collect();
            let entries = mem::replace(&mut tokens[*token].entries, others);
            let result = self.parse();
            self.lattice.tokens[*token].entries = entries;
            // The word may also be part of a fixed phrase, and then ACE's own order decides.
            let is_rival = |other: &Parse| {
                !differences(parse, other).is_empty() && !detaches_variable(parse, other)
            };
            if let Some(rival) = result?.ok().filter(is_rival) {
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }
}

/// Whether `other` reads "a clerk X" as two phrases where `parse` has one. ACE itself chooses one.
fn detaches_variable(parse: &Parse, other: &Parse) -> bool {
    let heads = |parse: &Parse| -> Vec<(usize, bool)> {
        let nominals = parse.nodes().filter_map(|node| match node {
            Node::NounPhrase(phrase) => match &phrase.form {
                NounForm::Common(_, nominal) | NounForm::Owned { owned: nominal, .. } => {
                    Some(nominal)
                }
                _ => None,
            },
            _ => None,
        });
        nominals
            .map(|it| (it.head.token(), it.variable.is_some()))
            .collect()
    };
    let others = heads(other);
    (heads(parse).into_iter())
        .any(|(head, has_variable)| has_variable && others.contains(&(head, false)))
}

/// The words to which two parses of the same tokens give different functions.
pub(crate) fn differences<'p>(one: &'p Parse, other: &'p Parse) -> Vec<[&'p Word; 2]> {
    let others = other.words();
    let pairs = one.words().into_iter().filter_map(|word| {
        let at = others
            .binary_search_by_key(&word.token, |it| it.token)
            .ok()?;
        Some([word, others[at]])
    });
    let differs =
        |[one, other]: &[&Word; 2]| WordFunction::of(&one.entry) != WordFunction::of(&other.entry);
    pairs.filter(differs).collect()
}
