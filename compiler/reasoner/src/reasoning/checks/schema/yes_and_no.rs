//! The words in which data says yes and no, which a rule must use too.

use acec_engine::Value;
use acec_lower::schema::{Cases, Example, Manner, Meeting};
use acec_stdlib::messages::NEAR_MISS;

use super::judge::{Judge, Warning};
use super::near_misses::are_rivals;
use crate::reasoning::name_list::spelling;

/// The pairs of words in which a column may say yes and no.
const YES_AND_NO: [[&str; 2]; 4] = [["yes", "no"], ["true", "false"], ["y", "n"], ["t", "f"]];

/// Which pair of words for yes and no a value belongs to.
pub(crate) fn yes_or_no(value: &Value) -> Option<usize> {
    let word = spelling(value)?;
    (YES_AND_NO.iter()).position(|pair| pair.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

impl Judge<'_> {
    /// A test for `true` where the data says `yes`, or for `Yes` where it says only `no`.
    pub fn other_word_for_yes(&self, meeting: &Meeting) -> Option<Warning> {
        let own = self.view.constant(meeting.left)?;
        let pair = yes_or_no(&own.value).filter(|_| meeting.manner == Manner::Same)?;
        let (word, seen) = (spelling(&own.value)?, self.view.seen(meeting.right));
        let is_alike = |it: &Value| {
            yes_or_no(it) == Some(pair) && spelling(it).is_some_and(|it| Cases::agree(it, word))
        };
        let is_other = |it: &&Example| {
            yes_or_no(&it.value).is_some()
                && are_rivals(&own.value, &it.value)
                && !is_alike(&it.value)
        };
        let is_yes = |value: &Value| {
            let word = spelling(value).unwrap_or_default();
            YES_AND_NO.iter().any(|it| it[0].eq_ignore_ascii_case(word))
        };
        // Where the words are mixed, only one with the same meaning is missed.
        let are_all_other = seen.examples.iter().all(is_other);
        let mut others = seen.examples.iter().copied().filter(is_other);
        let same_meaning = others
            .clone()
            .find(|it| is_yes(&it.value) == is_yes(&own.value));
        let other = same_meaning.or_else(|| others.next().filter(|_| are_all_other))?;
        let (wrong, right) = (self.shown(own), self.shown(other));
        let message = format!("this tests for {wrong}, but the data says yes or no with {right}");
        let help = match same_meaning {
            Some(it) => format!(
                "write {} here, and in all the data",
                self.as_written(&it.value)
            ),
            None => "use the words that the data uses, in the same case".into(),
        };
        let label = (other.source, format!("{right} is written here"));
        Some(self.warning(NEAR_MISS, own.source, (message, help), [label]))
    }
}
