use std::sync::LazyLock;

use acec_drs::{Drs, Source, check_well_formed, equivalent};
use acec_english::{Lexicon, Options, Reading, read};

pub const EXTENDED: Options = Options {
    strict: false,
    exact_lexicon: true,
    template: false,
};
pub const STRICT: Options = Options {
    strict: true,
    ..EXTENDED
};

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    let faults = lexicon.load(&Source::new("words.ulex", include_str!("words.ulex")));
    assert!(faults.is_empty(), "{faults:?}");
    lexicon
});

pub fn reading(text: &str, options: Options) -> Reading {
    read(&Source::new("text", text), &LEXICON, options)
}

/// Each diagnostic's id, with the words that it points at.
pub fn findings(reading: &Reading) -> Vec<String> {
    let diagnostics = reading.diagnostics.iter();
    diagnostics
        .map(|it| format!("{} {}", it.entry.id, it.location.as_ref().unwrap().text()))
        .collect()
}

#[track_caller]
pub fn drs(text: &str, options: Options) -> Drs {
    let reading = reading(text, options);
    assert!(reading.is_accepted(), "{text}: {:?}", findings(&reading));
    assert!(check_well_formed(&reading.discourse.drs).is_ok(), "{text}");
    reading.discourse.drs
}

/// The text's DRS in APE's notation has this part.
#[track_caller]
pub fn has(text: &str, part: &str) {
    let printed = drs(text, EXTENDED).to_string();
    assert!(printed.contains(part), "{text}: {printed}");
}

/// Each text reads as the more explicit one beside it.
#[track_caller]
pub fn same(pairs: &[(&str, &str)]) {
    for (text, explicit) in pairs {
        let (read, meant) = (drs(text, EXTENDED), drs(explicit, EXTENDED));
        assert!(
            equivalent(&read, &meant),
            "{text}\n{read}\n{explicit}\n{meant}"
        );
    }
}

/// Each text has exactly the finding beside it.
#[track_caller]
pub fn finds(options: Options, cases: &[(&str, &str)]) {
    for (text, finding) in cases {
        assert_eq!(findings(&reading(text, options)), [*finding], "{text}");
    }
}
