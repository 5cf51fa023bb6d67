//! The words of WordNet 3.0, searched in place in the sorted file that `derive.py` writes.

use std::cmp::Ordering;

use super::{Gender, Noun, Traits, Verb};

const WORDS: &str = include_str!("../../data/wordnet/words.txt");

/// The letters that follow a word on its line. `derive.py` names them.
fn letters(word: &str) -> Option<&'static str> {
    let mut lines = WORDS;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |at| at + 1);
        let (line, later) = lines[start..].split_once('\n')?;
        let (listed, letters) = line.split_once(' ')?;
        match word.cmp(listed) {
            Ordering::Less => lines = &lines[..start],
            Ordering::Equal => return Some(letters.trim_end()),
            Ordering::Greater => lines = later,
        }
    }
    None
}

pub(super) fn find(lemma: &str) -> Traits {
    let mut traits = Traits::default();
    let noun = |gender| Noun {
        gender,
        count: true,
        mass: gender != Gender::Human,
    };
    for letter in letters(lemma).unwrap_or_default().bytes() {
        let verb: &mut Option<Verb> = &mut traits.verb;
        match letter {
            b'h' => traits.noun = Some(noun(Gender::Human)),
            b'n' => traits.noun = Some(noun(Gender::Neuter)),
            b'o' => traits.noun = Some(noun(Gender::Open)),
            b'i' => verb.get_or_insert_default().intransitive = true,
            b't' => verb.get_or_insert_default().transitive = true,
            b'd' => verb.get_or_insert_default().rarely_ditransitive = true,
            b'a' => traits.adjective = true,
            b'r' => traits.adverb = true,
            b'2' => {}
            _ => break,
        }
    }
    traits
}

/// Whether the verb doubles its last consonant, as "submit" does and "visit" does not.
pub(super) fn doubles_consonant(verb: &str) -> bool {
    letters(verb).is_some_and(|letters| letters.contains('2'))
}

/// The singular of an irregular plural.
pub(super) fn singular(plural: &str) -> Option<&'static str> {
    Some(letters(plural)?.split_once('=')?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_every_line_and_nothing_between() {
        assert!(WORDS.is_ascii());
        for line in WORDS.lines() {
            let (word, listed) = line.split_once(' ').unwrap();
            assert_eq!(letters(word), Some(listed), "{word}");
        }
        for absent in ["", "a", "managerx", "zzzz", "é"] {
            assert_eq!(letters(absent), None);
        }
    }
}
