//! Irregular forms, from `data/irregular.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Inflection, sections, wordnet};

/// A verb with one of these inflects as the rest of it does: "withdrawn", "undergoes".
const VERB_PREFIXES: [&str; 15] = [
    "be", "for", "fore", "in", "inter", "mis", "off", "out", "over", "re", "sub", "un", "under",
    "up", "with",
];

type Table = FxHashMap<(Inflection, &'static str), Vec<&'static str>>;

#[derive(Default)]
struct Tables {
    forms: Table,
    lemmas: Table,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables::default();
    for (heading, items) in sections(include_str!("../../data/irregular.txt")) {
        let inflection = match heading {
            "plural" => Inflection::Plural,
            "third-singular" => Inflection::ThirdSingular,
            "participle" => Inflection::Participle,
            "comparative" => Inflection::Comparative,
            "superlative" => Inflection::Superlative,
            _ => unreachable!("no inflection is called {heading}"),
        };
        for item in items {
            let (lemma, forms) = item.split_once(':').expect("an item is lemma:form");
            for form in forms.split(',') {
                let Tables { forms, lemmas } = &mut tables;
                forms.entry((inflection, lemma)).or_default().push(form);
                lemmas.entry((inflection, form)).or_default().push(lemma);
            }
        }
    }
    tables
});

/// The irregular forms of a lemma, the usual one first.
pub(super) fn forms(lemma: &str, inflection: Inflection) -> Vec<String> {
    search(&TABLES.forms, lemma, inflection)
}

/// The lemmas that have this irregular form.
pub(super) fn lemmas(form: &str, inflection: Inflection) -> Vec<String> {
    search(&TABLES.lemmas, form, inflection)
}

fn search(table: &Table, word: &str, inflection: Inflection) -> Vec<String> {
    let is_verb = matches!(
        inflection,
        Inflection::ThirdSingular | Inflection::Participle
    );
    let prefixes = if is_verb { &VERB_PREFIXES[..] } else { &[] };
    let found = [""].iter().chain(prefixes).find_map(|prefix| {
        let others = table.get(&(inflection, word.strip_prefix(prefix)?))?;
        Some(others.iter().map(|rest| [prefix, *rest].concat()).collect())
    });
    found.unwrap_or_default()
}

/// Whether the form is a plural that no rule makes and no singular shares, such as "oxen".
pub fn is_irregular_plural(form: &str) -> bool {
    let singulars = lemmas(form, Inflection::Plural);
    singulars.iter().any(|singular| singular != form)
        || (!form.ends_with('s') && wordnet::singular(form).is_some())
}
