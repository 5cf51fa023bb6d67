//! Reads the paraphrases that APE's own test runs stored.

use super::{Ape, Case};

/// One of APE's two verbalisers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    CoreAce,
    NounPhraseAce,
}

impl Ape {
    /// Each case that APE could say back, with its paraphrase.
    pub fn paraphrases(&self, style: Style) -> Option<Vec<(&Case, String)>> {
        let file = super::file(match style {
            Style::CoreAce => "tests/testruns/drace_test_results.txt",
            Style::NounPhraseAce => "tests/testruns/dracenp_test_results.txt",
        })?;
        let mut records: Vec<(usize, &str, String)> = Vec::new();
        for line in file.trim_end().trim_end_matches("true.").lines() {
            match (header(line), records.last_mut()) {
                (Some((id, verdict, rest)), _) => records.push((id, verdict, rest.to_owned())),
                (None, Some((.., body))) => body.extend(["\n", line]),
                (None, None) => {}
            }
        }
        let usable = records.into_iter().filter_map(|(id, verdict, body)| {
            let case = &self.cases[id - 1];
            let paraphrase = match verdict {
                "SAME" => &case.text,
                "----" => body.strip_prefix(&case.text)?.strip_prefix(" --> ")?,
                _ => return None,
            };
            Some((case, paraphrase.to_owned()))
        });
        Some(usable.collect())
    }
}

/// Splits a line such as `000012 [SAME] …`.
fn header(line: &str) -> Option<(usize, &str, &str)> {
    let (id, rest) = line.split_once(" [")?;
    let (verdict, rest) = rest.split_once("] ")?;
    (id.len() == 6 && verdict.len() == 4).then_some((id.parse().ok()?, verdict, rest))
}
