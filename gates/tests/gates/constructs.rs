//! The construct table against the product and the manual.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use acec_drs::{Discourse, Source, classify, equivalent, refusals};
use acec_english::{
    Glossary, Lexicon, Options, PolicyText, Reading, heading, paraphrase, read, read_policy,
    verbalise,
};
use acec_reasoner::{Document, Reader};
use acec_stdlib::constructs::{self, Construct, Family, Level};

use crate::strict::outcome;
use crate::tally::{Tally, require};

#[test]
fn ids_are_unique() {
    let ids = BTreeSet::from_iter(constructs::all().map(|construct| construct.id));
    assert_eq!(ids.len(), constructs::all().count());
}

#[test]
fn the_manual_pages_are_the_generated_ones() {
    for (name, generated) in [
        ("docs/constructs.md", constructs::manual_page()),
        ("docs/messages.md", acec_stdlib::messages::manual_page()),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name);
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &generated).expect("the page can be written");
        }
        let page = fs::read_to_string(&path).expect("the page exists");
        assert!(
            page == generated,
            "{name} is stale: run this test with UPDATE_DOCS=1"
        );
    }
}

/// Reads a text as ACE, or as a policy if it has the heading.
pub fn reading(text: &str, options: Options) -> Reading {
    let (source, lexicon) = (&Source::new("example", text), Lexicon::default());
    if heading(text).is_none() {
        return read(source, &lexicon, options);
    }
    let is_template = false;
    let texts = [PolicyText {
        source,
        is_template,
    }];
    read_policy(&texts, &lexicon, &mut Glossary::default())
        .remove(0)
        .reading
}

fn accepted(text: &str, options: Options) -> Result<Discourse, String> {
    let reading = reading(text, options);
    require(reading.is_accepted(), || outcome(&reading)).map(|()| reading.discourse)
}

fn ids(text: &str) -> Result<Vec<&'static str>, String> {
    let found = classify(&accepted(text, Options::default())?.drs);
    Ok(found.iter().map(|it| it.construct.id).collect())
}

/// Checks each of the texts that `texts` picks from the rows of a level.
fn check_rows(
    levels: &[Level],
    texts: fn(&Construct) -> Vec<&'static str>,
    check: impl Fn(&Construct, &str) -> Result<(), String>,
) {
    let (mut tally, mut count) = (Tally::default(), 0);
    for row in constructs::all().filter(|row| levels.contains(&row.level)) {
        for text in texts(row) {
            tally.add(format_args!("{} {text:?}", row.id), check(row, text));
            count += 1;
        }
    }
    assert!(count > 0, "no row has the levels {levels:?}");
    tally.expect(count);
}

fn examples(row: &Construct) -> Vec<&'static str> {
    row.examples.to_vec()
}

fn counter_examples(row: &Construct) -> Vec<&'static str> {
    row.counter_examples.to_vec()
}

fn all_texts(row: &Construct) -> Vec<&'static str> {
    [row.examples, row.counter_examples].concat()
}

#[test]
fn the_classifier_finds_each_example() {
    check_rows(&[Level::Drs], examples, |row, text| {
        let found = ids(text)?;
        require(found.contains(&row.id), || format!("it holds {found:?}"))
    });
}

#[test]
fn the_classifier_finds_no_counter_example() {
    check_rows(&[Level::Drs], counter_examples, |row, text| {
        require(!ids(text)?.contains(&row.id), || {
            "it holds the construct".into()
        })
    });
}

#[test]
fn only_the_examples_of_refused_rows_are_refused_and_each_with_its_repair() {
    check_rows(
        &[Level::Wording, Level::Drs, Level::Context],
        all_texts,
        |row, text| {
            let refused = refusals(&accepted(text, Options::default())?);
            let repair = row
                .repair
                .filter(|_| row.level == Level::Drs && row.examples.contains(&text));
            let holds = match (refused.as_slice(), repair) {
                ([], None) => true,
                ([refusal], Some(repair)) => {
                    refusal.entry.id == "ace/unsupported"
                        && refusal.construct == Some(row.id)
                        && refusal
                            .help
                            .as_ref()
                            .is_some_and(|help| help.starts_with(repair))
                        && refusal
                            .location
                            .as_ref()
                            .is_some_and(|at| at.text() == text)
                }
                _ => false,
            };
            require(holds, || {
                format!(
                    "refused as {:?}",
                    Vec::from_iter(refused.iter().map(|it| it.construct))
                )
            })
        },
    );
}

#[test]
fn a_wording_reads_as_its_plain_form_and_not_under_strict() {
    let strict = Options {
        strict: true,
        ..Options::default()
    };
    check_rows(&[Level::Wording], examples, |row, text| {
        let plain = accepted(row.counter_examples[0], strict)?.drs;
        let extended = accepted(text, Options::default())?.drs;
        require(equivalent(&extended, &plain), || {
            format!("{extended}\n    {plain}")
        })?;
        let without_heading = &text[heading(text).map_or(0, |it| it.end)..];
        let is_ace = accepted(without_heading, strict).is_ok_and(|it| equivalent(&it.drs, &plain));
        require(!is_ace, || "it is no extension".into())
    });
}

#[test]
fn every_example_is_paraphrased() {
    check_rows(
        &[Level::Wording, Level::Drs, Level::Context],
        all_texts,
        |row, text| {
            if row.family == Family::Policy {
                let reading = Reader::default().read(&Document::ace("example.ace", text));
                let said = reading
                    .and_then(|it| it.paraphrase())
                    .map_err(|it| it.to_string())?;
                return require(heading(&said).is_some() && !said.contains('#'), || said);
            }
            let (lexicon, options) = (Lexicon::default(), Options::default());
            let drs = accepted(text, options)?.drs;
            require(paraphrase(&drs, &lexicon, options).is_some(), || {
                format!("the first try was {:?}", verbalise(&drs, &lexicon, options))
            })
        },
    );
}
