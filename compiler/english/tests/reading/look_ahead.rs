use acec_english::{Kind, LookAhead, Options, TokenClass, look_ahead};

use crate::support::{EXTENDED, LEXICON, STRICT};

fn after(prefix: &str, options: Options) -> LookAhead {
    look_ahead(prefix, &LEXICON, options)
}

fn offers(next: &LookAhead, word: &str) -> bool {
    next.words.iter().any(|it| &**it == word)
}

#[test]
fn it_follows_agreement_and_open_phrases() {
    let next = after("Ada rests. If 2 clerks", STRICT);
    assert!(next.kinds.contains(&Kind::IntransitivePlural) && offers(&next, "are"));
    assert!(!next.kinds.contains(&Kind::IntransitiveSingular) && !offers(&next, "is"));
    let next = after("If 2 clerks rest", STRICT);
    assert!(offers(&next, "then") && !offers(&next, "."));
}

#[test]
fn it_starts_afresh_after_a_sentence_and_is_empty_after_an_error() {
    assert_eq!(after("Ada rest.", STRICT), after("", STRICT));
    assert!(offers(&after("", STRICT), "every"));
    assert!(after("Ada rest", STRICT).is_empty());
}

#[test]
fn it_offers_extensions_unless_strict() {
    for (prefix, word) in [
        ("Every clerk rests", "unless"),
        ("Ada must", "not"),
        ("", "by"),
        ("X is the", "average"),
        ("X is the price of Ada", "rounded"),
        ("X is Y rounded to 2", "places"),
        ("X is", "between"),
        ("X >", "today"),
    ] {
        assert!(offers(&after(prefix, EXTENDED), word), "{prefix} {word}");
        assert!(!offers(&after(prefix, STRICT), word), "{prefix} {word}");
    }
    assert!(after("X >", EXTENDED).classes.contains(&TokenClass::Date));
    assert!(!after("X >", STRICT).classes.contains(&TokenClass::Date));
}
