//! Workbooks give what their sheets show.

use std::io::{Cursor, Write};

use acec_reasoner::data::{DecimalMark, Scan, ScannedCell, Table};
use acec_reasoner::{Change, Document, KnowledgeBase};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{ask, doubts, fixture, said};

/// One workbook, as LibreOffice saves it in each format.
const SAVED: [&str; 3] = ["shown.xlsx", "shown.xls", "shown.ods"];
const VALUES: &str = "The value of {{key}} is {{value}}.";

fn saved(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A cell that starts with `<` is markup, and any other is a text. `merges` are such as `A2:A3`.
fn xlsx(rows: &[&[&str]], merges: &[&str], settings: &str) -> Vec<u8> {
    let cell = |cell: &&str| match *cell {
        "" => "<c/>".to_owned(),
        markup if markup.starts_with('<') => format!("<c>{markup}</c>"),
        text => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |row: &&[&str]| format!("<row>{}</row>", String::from_iter(row.iter().map(cell)));
    let rows = String::from_iter(rows.iter().map(row));
    let merges = String::from_iter(
        merges
            .iter()
            .map(|it| format!(r#"<mergeCell ref="{it}"/>"#)),
    );
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook xmlns:r="{kinds}"><sheets><sheet name="S" sheetId="1" r:id="a"/></sheets>{settings}</workbook>"#
    );
    let sheet = format!(
        "<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
    );
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &book),
        (
            "xl/_rels/workbook.xml.rels",
            &link("worksheet", "worksheets/s.xml"),
        ),
        ("xl/worksheets/s.xml", &sheet),
    ])
}

/// A sheet with the header `key`, `value` and then this markup.
fn ods(rows: &str) -> Vec<u8> {
    let header = "<table-row><table-cell><p>key</p></table-cell><table-cell><p>value</p></table-cell></table-row>";
    let content = format!(r#"<spreadsheet><table name="S">{header}{rows}</table></spreadsheet>"#);
    archive(&[("content.xml", &content)])
}

/// Each row as `cell|cell`, or else the error.
fn rows(bytes: Vec<u8>, columns: &[&str]) -> Result<Vec<String>, String> {
    let table = Table::decode("book", bytes, "").map_err(|it| it.to_string())?;
    let scan = Scan::run(&*table.into_provider(), columns).map_err(|it| it.to_string())?;
    let row = |cells: &[ScannedCell]| Vec::from_iter(cells.iter().map(ScannedCell::text)).join("|");
    Ok(scan.rows.iter().map(|it| row(&it.1)).collect())
}

fn warnings(bytes: Vec<u8>) -> String {
    let table = Table::decode("book", bytes, VALUES).unwrap();
    let report = KnowledgeBase::default()
        .change(Change::new().add_table(table))
        .unwrap();
    match doubts(report.diagnostics())[..] {
        [] => String::new(),
        _ => said(report.diagnostics()),
    }
}

#[test]
fn each_format_gives_what_the_sheet_shows() {
    let long = format!("Other|Long|{}{}", "Ω".repeat(3000), "e".repeat(6000));
    let wanted = [
        "Money|Dollars|42.5 USD",
        "Money|Euros|1.125 EUR",
        "Money|Nothing|0 USD",
        "Money|Francs|-300 CHF",
        "Other|Weight|2.5 kg",
        "Other|Share|7%",
        "Other|Postcode|02134",
        "Other|Invoice|INV-0007",
        "Other|Shift|36:00:00",
        "Other|Shortfall|-06:00:00",
        "Other|Start|09:00:00",
        "Other|Founded|1890-05-01",
        "Other|Due|2031-03-10",
        "Other|Sum|3.3",
        "Other|Word|Zoë & Co",
        "Other|Blank|",
        &long,
    ];
    for name in SAVED {
        assert_eq!(
            rows(saved(name), &["group", "key", "value"]).unwrap(),
            wanted,
            "{name}"
        );
        let error = rows(saved(name), &["a", "b"]).unwrap_err();
        assert!(
            error.starts_with("book:2:") && error.ends_with("gives #DIV/0!"),
            "{error}"
        );
    }
}

#[test]
fn a_formatted_number_is_its_value_under_any_decimal_mark_and_once_saved() {
    let change = || {
        let table = Table::open(fixture("shown.xlsx"), VALUES).unwrap();
        let policy = Document::ace("policy.ace", "Policy: Values\nZed waits.");
        Change::new()
            .add_document(policy)
            .add_table(table.decimal_mark(DecimalMark::Comma))
    };
    let (mut memory, mut compiled) = (KnowledgeBase::default(), KnowledgeBase::default());
    memory.change(change()).unwrap();
    compiled.add(crate::policies::compiled(&memory)).unwrap();
    let verify = |knowledge: &KnowledgeBase| {
        for (key, value) in [
            ("Euros", "€1.1250"),
            ("Share", "7%"),
            ("Weight", "2500 g"),
            ("Postcode", "\"02134\""),
            ("Shift", "36 hours"),
            ("Shortfall", "-6 hours"),
        ] {
            let question = format!("Is it true that the value of \"{key}\" is {value}?");
            assert_eq!(ask(knowledge, &question), "yes", "{question}");
        }
    };
    verify(&memory);
    verify(&compiled);
    #[cfg(feature = "store")]
    {
        let (_folder, store) = crate::store::new_store();
        store.change(change()).unwrap();
        verify(&crate::store::loaded(&store));
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_an_error() {
    const AWAITING: &str = r#"<calcPr fullCalcOnLoad="1"/>"#;
    let book = |first, second, settings| {
        xlsx(
            &[&["key", "value"], &["A", first], &["B", second]],
            &[],
            settings,
        )
    };
    let (zero, two) = ("<f>1-1</f><v>0</v>", "<f>1+1</f><v>2</v>");
    for bytes in [
        book("<f>1+1</f>", two, ""),
        book("<f>1+1</f><v/>", two, ""),
        book(zero, zero, AWAITING),
        ods(
            r#"<table-row><table-cell><p>A</p></table-cell><table-cell formula="of:=1+1"/></table-row>"#,
        ),
    ] {
        let error = rows(bytes.clone(), &["key", "value"]).unwrap_err();
        assert!(
            error.starts_with("book:2:") && error.contains("never calculated"),
            "{error}"
        );
        assert_eq!(rows(bytes, &["key"]).unwrap()[0], "A");
    }
    assert_eq!(rows(book(zero, zero, ""), &["value"]).unwrap(), ["0", "0"]);
    assert_eq!(
        rows(book(zero, two, AWAITING), &["value"]).unwrap(),
        ["0", "2"]
    );
}

#[test]
fn a_long_number_keeps_the_digits_that_the_file_has() {
    let book = |first, second| xlsx(&[&["key", "value"], &["A", first], &["B", second]], &[], "");
    let exact = book("<v>12345678901234567891</v>", "<v>12345678901234500000</v>");
    let wanted = ["12345678901234567891", "12345678901234500000"];
    assert_eq!(rows(exact.clone(), &["value"]).unwrap(), wanted);
    assert_eq!(warnings(exact), "");
    assert_eq!(warnings(book("<v>5E+18</v>", "<v>1</v>")), "");
    let cut = book("<v>4111111111111110</v>", "<v>1.23456789012346E+17</v>");
    assert!(warnings(cut).contains("may have lost digits"));
}

#[test]
fn merged_headings_are_no_data() {
    let sheet: [&[&str]; 6] = [
        &["key", "Measures", ""],
        &["", "value", "other"],
        &["Europe", "", ""],
        &["Ann", "Closed", "hidden"],
        &["", "Open", "Shut"],
        &["Bob", "", "Shut"],
    ];
    let book = xlsx(&sheet, &["A1:A2", "B1:C1", "A3:C3", "B4:C4", "A4:A5"], "");
    let wanted = ["Ann|Closed|Closed", "Ann|Open|Shut", "Bob||Shut"];
    assert_eq!(
        rows(book.clone(), &["key", "value", "other"]).unwrap(),
        wanted
    );
    assert_eq!(rows(book.clone(), &["key"]).unwrap(), ["Ann", "Ann", "Bob"]);
    assert!(warnings(book).contains("left out as a heading"));
}

#[test]
fn repeated_cells_are_rows_up_to_a_limit() {
    let repeated = |times: u32, text: &str| {
        ods(&format!(
            r#"<table-row number-rows-repeated="{times}"><table-cell number-columns-repeated="2"><p>{text}</p></table-cell></table-row>"#
        ))
    };
    assert_eq!(
        rows(repeated(2, "A"), &["key", "value"]).unwrap(),
        ["A|A", "A|A"]
    );
    for text in ["A".repeat(1 << 20), r#"<s c="4000000000"/>"#.to_owned()] {
        let error = rows(repeated(4_000_000_000, &text), &["key"]).unwrap_err();
        assert!(error.contains("more than 256 MiB"), "{error}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The checksums of the other formats stop such damage before it is parsed.
    #[test]
    fn a_damaged_xls_file_gives_rows_or_an_error_that_names_it(
        changes in prop::collection::vec((8..27_000usize, any::<u8>()), 1..40),
    ) {
        let mut bytes = saved("shown.xls");
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Err(error) = rows(bytes, &["key", "value"]) {
            prop_assert!(error.contains("book"), "{error}");
        }
    }
}

#[test]
fn a_count_of_days_starts_where_its_workbook_does() {
    let cells = r#"<table-row><table-cell><p>Ann</p></table-cell><table-cell value-type="float" value="43899"/></table-row>"#;
    let later = r#"<workbookPr date1904="1"/>"#;
    for bytes in [
        xlsx(&[&["key", "value"], &["Ann", "<v>43899</v>"]], &[], later),
        xlsx(&[&["key", "value"], &["Ann", "<v>45361</v>"]], &[], ""),
        archive(&[(
            "content.xml",
            &format!(
                r#"<spreadsheet><null-date date-value="1904-01-01"/><table name="S"><table-row><table-cell><p>key</p></table-cell><table-cell><p>value</p></table-cell></table-row>{cells}</table></spreadsheet>"#
            ),
        )]),
    ] {
        let table = Table::decode("book", bytes, "The value of {{key}} is {{value as date}}.");
        let mut knowledge = KnowledgeBase::default();
        knowledge
            .change(Change::new().add_table(table.unwrap()))
            .unwrap();
        assert_eq!(ask(&knowledge, "What is the value of Ann?"), "2024-03-10");
    }
}

#[test]
fn a_date_that_shows_no_time_has_none() {
    for (shown, wanted) in [
        ("10.03.24", "2024-03-10"),
        ("10.03.24 15:00", "2024-03-10T15:00:00"),
    ] {
        let cell = format!(
            r#"<table-cell value-type="date" date-value="2024-03-10T15:00:00"><p>{shown}</p></table-cell>"#
        );
        let bytes = ods(&format!("<table-row>{cell}</table-row>"));
        assert_eq!(rows(bytes, &["key"]).unwrap(), [wanted]);
    }
}
