//! The words of a sentence as they are written.

use acec_drs::Discourse;

/// The tokens of a sentence, as they were written. A DRS that was given as such has none.
pub fn tokens(discourse: &Discourse, sentence: u32) -> impl Iterator<Item = &str> {
    let spans = discourse
        .sentence(sentence)
        .into_iter()
        .flat_map(|it| &it.tokens);
    spans.map(|it| discourse.source.text().get(it.start..it.end).unwrap_or(""))
}

pub fn is_among(token: &str, words: &[&str]) -> bool {
    words.iter().any(|it| it.eq_ignore_ascii_case(token))
}
