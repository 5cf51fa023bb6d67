use acec_drs::Source;
use acec_english::{Entry, Gender, Kind, Lexicon};

use crate::support::LEXICON;

fn load(lexicon: &mut Lexicon, text: &str) -> Vec<String> {
    let faults = lexicon.load(&Source::new("lexicon", text));
    faults
        .iter()
        .map(|fault| fault.location.as_ref().unwrap().text().to_owned())
        .collect()
}

#[test]
fn printed_entries_read_back() {
    let odd = Entry::new(Kind::NameSingular, "O'Neil", "a\\b c").with_gender(Gender::Human);
    for entry in LEXICON.entries().chain([&odd]) {
        let mut lexicon = Lexicon::default();
        assert!(load(&mut lexicon, &entry.to_string()).is_empty(), "{entry}");
        assert_eq!(lexicon.by_form(&entry.form), std::slice::from_ref(entry));
    }
}

#[test]
fn each_malformed_entry_is_reported_and_nothing_is_declared() {
    let bad = [
        "noun_sg(a, a).",
        "noun(b, b, neutr).",
        "pn_sg(Cy, cy, masc).",
        "noun_sg(d, d, male).",
        "adv('e f', e).",
    ];
    let mut lexicon = Lexicon::default();
    assert_eq!(
        load(&mut lexicon, &format!("prep(at, at).\n{}", bad.join("\n"))),
        bad
    );
    assert!(lexicon.is_empty());
}

#[test]
fn a_later_lexicon_hides_the_same_form_and_kind() {
    let mut lexicon = LEXICON.clone();
    assert!(load(&mut lexicon, "noun_sg(ink, dye, neutr).").is_empty());
    let lemmas = |lexicon: &Lexicon| {
        lexicon
            .by_form("ink")
            .iter()
            .map(|it| it.lemma.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(lemmas(&lexicon), ["ink", "dye"]);
    assert_eq!(lexicon.by_lemma("ink").len(), 1);
    assert_eq!(lemmas(&LEXICON), ["ink", "ink"]);
}
