//! The habits of English that ACE lacks, in the order in which they are mended.

mod comparisons;
mod conditionals;
mod coordination;
mod determiners;
mod extensions;
mod hoisting;
mod order;
mod pronouns;
mod spelling;
mod verbs;

use std::ops::Range;
use std::sync::LazyLock;

use super::draft::Draft;
use super::pattern::{Match, Pattern};

/// When a habit is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    /// In every draft: the wording is no ACE, or it is ACE for something else.
    Always,
    /// In every draft under `--strict`.
    Strict,
    /// Near the word that the parser stops at, since the wording can be right elsewhere.
    Stuck,
    /// At a pronoun that refers to nothing.
    Unresolved,
}

/// The whole sentence rewritten, once for each meaning; or nothing, if the match is not the habit.
type Rewrites = Option<Vec<String>>;

enum Rewrite {
    Template(&'static str),
    Code(fn(&Match) -> Rewrites),
}

pub(super) struct Habit {
    pub when: When,
    /// What ACE does instead, for the author.
    pub reason: &'static str,
    rules: Vec<(Pattern, Rewrite)>,
}

impl Habit {
    fn new(when: When, reason: &'static str) -> Self {
        let rules = Vec::new();
        Self {
            when,
            reason,
            rules,
        }
    }

    fn rule(mut self, pattern: &'static str, template: &'static str) -> Self {
        self.rules
            .push((Pattern::new(pattern), Rewrite::Template(template)));
        self
    }

    fn code(mut self, pattern: &'static str, code: fn(&Match) -> Rewrites) -> Self {
        self.rules
            .push((Pattern::new(pattern), Rewrite::Code(code)));
        self
    }

    /// A habit that has no repair, because only the author knows what is meant.
    fn advice(self, pattern: &'static str) -> Self {
        self.code(pattern, |_| Some(Vec::new()))
    }

    /// Each place where a draft has the habit, with its rewrites.
    pub fn rewrites<'d>(
        &'d self,
        draft: &'d Draft<'d>,
    ) -> impl Iterator<Item = (Range<usize>, Vec<String>)> {
        let places = self
            .rules
            .iter()
            .flat_map(|rule| (0..draft.len()).map(move |at| (rule, at)));
        places.filter_map(|((pattern, rewrite), at)| {
            let found = pattern.find(draft, at)?;
            let rewrites = match rewrite {
                Rewrite::Template(template) => found.rewritten(template),
                Rewrite::Code(code) => code(&found)?,
            };
            Some((found.words, rewrites))
        })
    }
}

/// Single words come first, so that the habits of whole clauses find them tagged rightly.
static HABITS: LazyLock<Vec<Habit>> = LazyLock::new(|| {
    let groups = [
        spelling::habits(),
        comparisons::wordings(),
        conditionals::wordings(),
        verbs::habits(),
        determiners::habits(),
        coordination::habits(),
        conditionals::habits(),
        order::habits(),
        comparisons::attributes(),
        pronouns::habits(),
        extensions::habits(),
        spelling::last_resorts(),
    ];
    groups.into_iter().flatten().collect()
});

pub(super) fn all() -> impl Iterator<Item = &'static Habit> {
    HABITS.iter()
}

fn only(text: String) -> Rewrites {
    Some(vec![text])
}
