//! Every next token of every accepted corpus text is in the look-ahead of what precedes it.

use acec_english::{Kind, Lexicon, LookAhead, TokenClass, WordClass, look_ahead};
use acec_gates::ape::{Ape, Expectation};

use crate::strict::{DIVERGENCES, STRICT, read_strictly};
use crate::tally::{Tally, require};

/// Tells a token's classes from its spelling, without the product's scanner.
fn admits(next: &LookAhead, token: &str, lexicon: &Lexicon) -> bool {
    let lower_case = token.to_lowercase();
    let word = match lower_case.as_str() {
        "n't" | "'t" => "not",
        genitive if genitive.starts_with('\'') => "'s",
        "she/he" => "he/she",
        "her/him" => "him/her",
        "her/his" => "his/her",
        "herself/himself" => "himself/herself",
        word => word,
    };
    let has_class = |classes: &[WordClass]| {
        next.kinds
            .iter()
            .any(|kind| classes.contains(&kind.class()))
    };
    if token.starts_with('"') {
        return next.classes.contains(&TokenClass::String);
    } else if token.starts_with(|c: char| c.is_ascii_digit()) {
        return next.classes.contains(&TokenClass::Number);
    } else if let Some((prefix, _)) = token.split_once(':') {
        return match prefix.trim() {
            "v" | "verb" => has_class(&[WordClass::IntransitiveVerb, WordClass::TransitiveVerb]),
            "a" => has_class(&[WordClass::Adjective, WordClass::Adverb]),
            "p" => has_class(&[WordClass::Name]),
            _ => has_class(&[WordClass::Noun, WordClass::Name]),
        };
    }
    let token = token.trim_matches('`');
    let is_capitalised = token.starts_with(char::is_uppercase);
    let is_variable = is_capitalised && token.chars().skip(1).all(|c| c.is_ascii_digit());
    let mut entries = lexicon.by_form(token).iter().chain(
        lexicon
            .by_form(word)
            .iter()
            .filter(|it| it.kind == Kind::Preposition),
    );
    let is_new_name = is_capitalised && !is_variable && lexicon.by_form(token).is_empty();
    next.words.iter().any(|it| &**it == word)
        || entries.any(|entry| next.kinds.contains(&entry.kind))
        || (is_variable && next.classes.contains(&TokenClass::Variable))
        || (is_new_name && has_class(&[WordClass::Name]))
}

#[test]
fn every_next_token_is_expected() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape
        .expecting(Expectation::Runnable)
        .filter(|case| !DIVERGENCES.contains(&case.id))
    {
        let sentences = read_strictly(&case.text, &ape.lexicon).discourse.sentences;
        let mut tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        let outcome = tokens.try_for_each(|span| {
            let (prefix, token) = (&case.text[..span.start], span.of(&case.text));
            let next = look_ahead(prefix, &ape.lexicon, STRICT);
            require(admits(&next, token, &ape.lexicon), || {
                format!("`{token}` after `{prefix}`")
            })
        });
        tally.add(case, outcome);
    }
    tally.expect(2679);
}
