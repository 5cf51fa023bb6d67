//! The provider check passes the built-in providers and catches broken ones; a replay repeats a run.

use std::sync::atomic::{AtomicUsize, Ordering};

use acec_gates::provider::{ProviderFault, Recorder, Replay, built_in, check_provider};
use acec_reasoner::data::{Cell, Provider, Rows, Table};
use acec_reasoner::{Change, Error, KnowledgeBase};

const COLUMNS: &[&str] = &["name", "age"];
const STAFF: &[&[&str]] = &[&["Ann", "41"], &["Tom", "30"], &["Sue", ""]];
const AGES: &str = "The age of {{name}} is {{age}}.";

fn file(name: &str, text: &str) -> Box<dyn Provider> {
    built_in(Table::decode(name, text.into(), "").unwrap())
}

#[test]
fn the_providers_of_text_files_keep_the_laws() {
    let records = [
        r#"{"name": "Ann", "age": 41}"#,
        r#"{"age": 30, "name": "Tom"}"#,
        r#"{"name": "Sue"}"#,
    ];
    for (name, text) in [
        ("a.csv", "name,age\nAnn,41\n\"Tom\",30\nSue,\n"),
        ("a.tsv", "age\tname\n41\tAnn\n30\tTom\n\tSue\n"),
        ("a.jsonl", &records.join("\n")),
        ("a.json", &format!("[{}]", records.join(","))),
    ] {
        assert_eq!(
            check_provider(&*file(name, text), COLUMNS, STAFF),
            [],
            "{name}"
        );
    }
    let facts = file("a.facts", "Ann\t41\nTom\t30\n");
    assert_eq!(check_provider(&*facts, &["1", "2"], &STAFF[..2]), []);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    Sound,
    LosesTheLastRow,
    LosesRowsOfOneColumn,
    FillsARepeatedColumnOnce,
    IgnoresTheOrderOfColumns,
    HasNoAge,
    Shrinks,
    CountsLinesFromZero,
    CallsNamesNumbers,
    MakesUpColumns,
    RefusesVaguely,
}

struct Staff {
    flaw: Flaw,
    scans: AtomicUsize,
}

impl Staff {
    fn with(flaw: Flaw) -> Self {
        let scans = AtomicUsize::new(0);
        Self { flaw, scans }
    }

    fn position(&self, column: &str) -> Result<usize, Error> {
        let lacking = || Error::usage(format!("there is no column {column}"));
        match (COLUMNS.iter().position(|own| *own == column), self.flaw) {
            (Some(1), Flaw::HasNoAge) => Err(lacking()),
            (Some(position), _) => Ok(position),
            (None, Flaw::MakesUpColumns) => Ok(0),
            (None, Flaw::RefusesVaguely) => Err(Error::usage("it failed")),
            (None, _) => Err(lacking()),
        }
    }
}

impl Provider for Staff {
    fn name(&self) -> &str {
        "staff"
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let positions = rows.columns().iter().map(|column| self.position(column));
        let mut positions = positions.collect::<Result<Vec<_>, _>>()?;
        if self.flaw == Flaw::IgnoresTheOrderOfColumns {
            positions.sort();
        }
        let lost = match self.flaw {
            Flaw::LosesTheLastRow => 1,
            Flaw::LosesRowsOfOneColumn if positions.len() == 1 => 1,
            Flaw::Shrinks => self.scans.fetch_add(1, Ordering::Relaxed),
            _ => 0,
        };
        let first_line = usize::from(self.flaw != Flaw::CountsLinesFromZero);
        for (line, row) in (first_line..).zip(&STAFF[..STAFF.len().saturating_sub(lost)]) {
            let cells = positions
                .iter()
                .enumerate()
                .map(|(index, &at)| match self.flaw {
                    Flaw::FillsARepeatedColumnOnce if positions[..index].contains(&at) => {
                        Cell::Empty
                    }
                    Flaw::CallsNamesNumbers => Cell::Number(row[at]),
                    _ => Cell::Text(row[at]),
                });
            rows.push(line, cells)?;
        }
        Ok(())
    }
}

#[test]
fn each_broken_provider_is_caught() {
    let faults = |flaw| check_provider(&Staff::with(flaw), COLUMNS, STAFF);
    assert_eq!(faults(Flaw::Sound), []);
    for (flaw, words) in [
        (Flaw::LosesTheLastRow, r#"lacks ["Sue", ""]"#),
        (Flaw::LosesRowsOfOneColumn, r#"["name"] lacks ["Sue"]"#),
        (Flaw::FillsARepeatedColumnOnce, r#"lacks ["Ann", "Ann"]"#),
        (Flaw::IgnoresTheOrderOfColumns, r#"invents ["Ann", "41"]"#),
        (Flaw::HasNoAge, "fails: error[ace/usage]"),
        (Flaw::Shrinks, "two scans differ"),
        (Flaw::CountsLinesFromZero, "line 0"),
        (Flaw::CallsNamesNumbers, r#""Ann" is given as a number"#),
        (Flaw::MakesUpColumns, "is not refused"),
        (Flaw::RefusesVaguely, "does not name its column"),
    ] {
        let found: Vec<_> = faults(flaw).iter().map(ProviderFault::to_string).collect();
        assert!(
            found.iter().any(|it| it.contains(words)),
            "{flaw:?}: {found:?}"
        );
    }
}

/// The ages, with the rows that their proofs cite.
fn run(provider: &(impl Provider + Clone + 'static), template: &str) -> Result<String, Error> {
    let mut knowledge = KnowledgeBase::default();
    knowledge.change(Change::new().add_table(Table::new(provider.clone(), template)))?;
    let answer = knowledge.why("What is the age of who?")?;
    let places = answer.reasons().iter().filter_map(|reason| reason.place());
    let lines: Vec<_> = places.map(|place| place.line()).collect();
    Ok(format!("{answer} {lines:?}"))
}

#[test]
fn a_replay_repeats_each_scan_of_a_changing_provider_and_no_more() {
    let recorder = Recorder::new(Box::new(Staff::with(Flaw::Shrinks)));
    let live = [(); 3].map(|()| run(&recorder, AGES).unwrap());
    assert_ne!(live[0], live[2]);
    let failure = run(&recorder, "{{nmae}} waits.").unwrap_err().to_string();

    let replay = Replay::new(&recorder.log()).unwrap();
    let refusal = |template| run(&replay, template).unwrap_err().to_string();
    assert!(refusal("{{name}} waits.").contains("not next in the log"));
    assert_eq!([(); 3].map(|()| run(&replay, AGES).unwrap()), live);
    assert!(refusal("{{nmae}} waits.").ends_with(&failure));
    assert!(refusal(AGES).contains("not next in the log"));
}

#[test]
fn a_replay_keeps_the_decimal_mark_that_the_file_showed() {
    let recorder = Recorder::new(file("a.csv", "name;age\nAnn;1,250\n"));
    let live = run(&recorder, AGES).map_err(|error| error.status());
    let replay = Replay::new(&recorder.log()).unwrap();
    assert_eq!(run(&replay, AGES).map_err(|error| error.status()), live);
    let commas = Recorder::new(file("a.csv", "name,age\nAnn,\"1,250\"\n"));
    assert_ne!(run(&commas, AGES).map_err(|error| error.status()), live);
}

#[test]
fn a_log_of_another_version_is_refused() {
    let log = Recorder::new(file("a.csv", "name\n")).log();
    assert!(Replay::new(&log).is_ok());
    assert!(Replay::new(&log.replace("\"version\":1", "\"version\":2")).is_err());
    assert!(Replay::new(&log[1..]).is_err());
}
