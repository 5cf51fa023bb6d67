//! English inflection: from a lemma to its forms, and back.

use super::{curated, irregular, wordnet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inflection {
    Plural,
    ThirdSingular,
    /// The past participle.
    Participle,
    /// The form in -ing.
    Gerund,
    Comparative,
    Superlative,
}

/// The usual spelling of a lemma's form.
///
/// ```
/// use acec_stdlib::vocabulary::{Inflection, inflect};
///
/// assert_eq!(inflect("policy", Inflection::Plural), "policies");
/// assert_eq!(inflect("log-in", Inflection::Participle), "logged-in");
/// ```
pub fn inflect(lemma: &str, inflection: Inflection) -> String {
    spellings(lemma, inflection).swap_remove(0)
}

/// Every lemma that could have this form, the likeliest first.
///
/// ```
/// use acec_stdlib::vocabulary::{Inflection, lemmas};
///
/// assert_eq!(lemmas("policies", Inflection::Plural), ["policy", "policie"]);
/// ```
pub fn lemmas(form: &str, inflection: Inflection) -> Vec<String> {
    let parts: Vec<&str> = form.split('-').collect();
    let mut found = Vec::new();
    for head in heads(&parts, inflection) {
        for stem in stems(parts[head], inflection) {
            let lemma = with_part(&parts, head, &stem);
            let has_form = || spellings(&lemma, inflection).iter().any(|own| own == form);
            if !found.contains(&lemma) && has_form() {
                found.push(lemma);
            }
        }
    }
    found.sort_by_key(|lemma| !is_likely_lemma(lemma));
    if inflection == Inflection::Plural
        && let Some(listed) = wordnet::singular(form)
        && !found.iter().any(|lemma| lemma == listed)
    {
        found.push(listed.to_owned());
    }
    found
}

/// Whether an adjective or adverb takes -er and -est, rather than "more" and "most".
pub fn has_synthetic_degrees(lemma: &str) -> bool {
    let parts: Vec<&str> = lemma.split('-').collect();
    let head = match parts[..] {
        [head] => head,
        [head, last] if curated::is_preposition(last) => head,
        _ => return false,
    };
    let is_participle = head.len() > 4 && head.ends_with("ed");
    let has_light_ending = ["y", "le", "ow"].iter().any(|end| head.ends_with(end));
    match syllables(head) {
        1 => !is_participle,
        2 => has_light_ending && (!head.ends_with("ly") || curated::find(head).traits.adjective),
        _ => false,
    }
}

/// Whether English words end as this one does. Undoing an inflection also yields the likes of
/// "zorpe", "zopp" and "studie".
pub fn is_likely_lemma(lemma: &str) -> bool {
    lemma.split('-').all(|part| match part.strip_suffix('e') {
        Some(stem) => stem.len() < 3 || may_precede_silent_e(stem),
        None => may_end_a_word(part),
    })
}

fn may_precede_silent_e(stem: &str) -> bool {
    match *stem.as_bytes() {
        [.., b'c' | b's', b'h'] | [.., b'i' | b'o' | b'w' | b'x' | b'y'] => false,
        [.., before, last] if before == last => false,
        [.., b's', b't'] | [.., b't', b'h'] => true,
        [.., b'c' | b'e' | b'g' | b'l' | b's' | b'u' | b'v' | b'z'] => true,
        _ => ends_in_closed_syllable(stem),
    }
}

fn may_end_a_word(word: &str) -> bool {
    match *word.as_bytes() {
        [.., before, last] if before == last => b"flosz".contains(&last),
        [.., b'i' | b'u', b's'] => true,
        [.., b's' | b'v' | b'z'] => false,
        [.., before, b'l'] => is_vowel(before) || b"rw".contains(&before),
        [.., b'a' | b'u', b't'] | [.., b'i' | b'u', b'r'] | [.., b'i' | b'o' | b'u', b'd'] => {
            syllables(word) == 1 || !ends_in_closed_syllable(word)
        }
        _ => true,
    }
}

/// The spellings of a lemma's form. There is at least one, and the usual one is first.
fn spellings(lemma: &str, inflection: Inflection) -> Vec<String> {
    let parts: Vec<&str> = lemma.split('-').collect();
    let mut spellings = Vec::new();
    for head in heads(&parts, inflection) {
        let mut forms = irregular::forms(parts[head], inflection);
        if forms.is_empty() {
            forms = regular(parts[head], inflection);
        }
        spellings.extend(forms.iter().map(|form| with_part(&parts, head, form)));
    }
    spellings
}

/// The parts of a hyphenated word that may take the ending, the usual one first:
/// "dates-of-birth", "logs-in", "double-checks", "takes-place".
fn heads(parts: &[&str], inflection: Inflection) -> Vec<usize> {
    let last = parts.len() - 1;
    let before_preposition = (0..last).find(|&at| curated::is_preposition(parts[at + 1]));
    let mut heads = match (inflection, before_preposition) {
        (Inflection::Plural, Some(at)) if at + 1 < last => vec![at],
        (Inflection::Plural, at) => vec![last, at.unwrap_or(last)],
        (_, Some(at)) => vec![0, at],
        (_, None) => vec![last, 0],
    };
    heads.dedup();
    heads
}

fn with_part(parts: &[&str], at: usize, part: &str) -> String {
    let mut parts = parts.to_vec();
    parts[at] = part;
    parts.join("-")
}

fn regular(word: &str, inflection: Inflection) -> Vec<String> {
    match inflection {
        Inflection::Plural if word.ends_with("man") => vec![swap_ending(word, 2, "en")],
        Inflection::Plural if word.ends_with("sis") && !word.ends_with("ssis") => {
            vec![swap_ending(word, 2, "es")]
        }
        Inflection::Plural | Inflection::ThirdSingular => with_s(word),
        Inflection::Participle => with_vowel_suffix(word, "ed"),
        Inflection::Comparative => with_vowel_suffix(word, "er"),
        Inflection::Superlative => with_vowel_suffix(word, "est"),
        Inflection::Gerund if word.ends_with("ie") => vec![swap_ending(word, 2, "ying")],
        Inflection::Gerund if word.ends_with("ee") || word.ends_with('y') => {
            vec![format!("{word}ing")]
        }
        Inflection::Gerund => with_vowel_suffix(word, "ing"),
    }
}

fn with_s(word: &str) -> Vec<String> {
    match word.as_bytes() {
        [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'] => vec![format!("{word}es")],
        [.., before, b'y'] if !is_vowel(*before) => vec![swap_ending(word, 1, "ies")],
        [.., before, b'o'] if !is_vowel(*before) => vec![format!("{word}s"), format!("{word}es")],
        _ => vec![format!("{word}s")],
    }
}

fn with_vowel_suffix(word: &str, suffix: &str) -> Vec<String> {
    let plain = format!("{word}{suffix}");
    match *word.as_bytes() {
        [.., b'e'] => vec![swap_ending(word, 1, suffix)],
        [.., before, b'y'] if !is_vowel(before) => {
            vec![swap_ending(word, 1, &format!("i{suffix}"))]
        }
        [.., last] if ends_in_closed_syllable(word) => {
            let doubled = format!("{word}{}{suffix}", char::from(last));
            if syllables(word) == 1 {
                vec![doubled]
            } else if wordnet::doubles_consonant(word) {
                vec![doubled, plain]
            } else {
                // Only stress decides, and British and American spelling differ.
                vec![plain, doubled]
            }
        }
        _ => vec![plain],
    }
}

/// The words that might have this form. `lemmas` keeps those that do.
fn stems(form: &str, inflection: Inflection) -> Vec<String> {
    let (suffix, rewrites): (&str, &[(&str, &str)]) = match inflection {
        Inflection::Plural => (
            "",
            &[
                ("ies", "y"),
                ("s", ""),
                ("es", ""),
                ("ses", "sis"),
                ("men", "man"),
            ],
        ),
        Inflection::ThirdSingular => ("s", &[("ie", "y"), ("", ""), ("e", "")]),
        Inflection::Participle => ("ed", &[("i", "y"), ("", ""), ("", "e")]),
        Inflection::Comparative => ("er", &[("i", "y"), ("", ""), ("", "e")]),
        Inflection::Superlative => ("est", &[("i", "y"), ("", ""), ("", "e")]),
        Inflection::Gerund => ("ing", &[("", ""), ("", "e"), ("y", "ie")]),
    };
    let mut stems = irregular::lemmas(form, inflection);
    if let Some(rest) = form.strip_suffix(suffix) {
        let rewritten = rewrites
            .iter()
            .filter_map(|(ending, stem)| Some([rest.strip_suffix(ending)?, stem].concat()));
        stems.extend(rewritten);
        if let [.., before, last] = rest.as_bytes()
            && before == last
            && last.is_ascii()
        {
            stems.push(swap_ending(rest, 1, ""));
        }
    }
    stems.retain(|stem| stem.len() > 1);
    stems
}

fn swap_ending(word: &str, ascii_letters: usize, ending: &str) -> String {
    [&word[..word.len() - ascii_letters], ending].concat()
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

/// Whether the word ends in one vowel and a consonant that can be doubled.
fn ends_in_closed_syllable(word: &str) -> bool {
    let [ref start @ .., vowel, last] = *word.as_bytes() else {
        return false;
    };
    let is_single = start.ends_with(b"qu") || !start.last().copied().is_some_and(is_vowel);
    is_single && is_vowel(vowel) && b"bdfgklmnprstvz".contains(&last)
}

fn syllables(word: &str) -> usize {
    let letters = word.as_bytes();
    let sounded = match letters {
        [.., before, b'l', b'e'] if !is_vowel(*before) => letters,
        [rest @ .., b'e'] => rest,
        _ => letters,
    };
    let is_nucleus = |at: usize| is_vowel(sounded[at]) || (at > 0 && sounded[at] == b'y');
    let starts =
        (0..sounded.len()).filter(|&at| is_nucleus(at) && (at == 0 || !is_nucleus(at - 1)));
    starts.count().max(1)
}
