//! The sentences of a policy, as a report cites them.

use std::fmt;

use acec_drs::Location;
use acec_lower::Site;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::diagnostics::{Error, one_line};
use crate::knowledge::KnowledgeBase;

/// A sentence and its place. It displays as `FILE:LINE: TEXT`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sentence {
    /// The name of its file.
    pub file: String,
    /// The line on which it starts.
    pub line: usize,
    /// The author's words, on one line.
    pub text: String,
}

impl Sentence {
    pub(super) fn at(location: &Location) -> Self {
        Self {
            file: location.source.name().to_owned(),
            line: location.line_and_column().0,
            text: one_line(location.text()),
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.text)
    }
}

/// A sentence that concludes something under a condition.
#[derive(Clone, Debug)]
pub struct Rule {
    /// What it says, and where.
    pub sentence: Sentence,
    site: Site,
    /// A text of a policy becomes another part when it is read again.
    passage: Option<u32>,
}

impl KnowledgeBase {
    /// The rules of all the texts, in order.
    pub fn rules(&self) -> Vec<Rule> {
        let parts = self.theory.parts().into_iter();
        let passages =
            FxHashMap::from_iter(parts.filter_map(|it| Some((it.id.0, it.content.passage()?))));
        let rule = |site: Site| {
            let passage = passages.get(&site.block).copied();
            let sentence = Sentence::at(&self.theory.locate_sentence(site)?);
            Some(Rule {
                sentence,
                site,
                passage,
            })
        };
        let sites = self.theory.conditional_sentences().into_iter();
        sites.filter_map(rule).collect()
    }

    /// Whether anything meets the conditions of a rule. The rule comes from this knowledge base, or
    /// from one to which the same documents were added first.
    pub fn fires(&self, rule: &Rule) -> Result<bool, Error> {
        let mut parts = self.theory.parts().into_iter();
        let part = rule
            .passage
            .and_then(|id| parts.find(|it| it.content.passage() == Some(id)));
        let block = part.map_or(rule.site.block, |it| it.id.0);
        self.in_memory(&[])?
            .theory
            .fires(Site { block, ..rule.site })
    }
}
