//! The provider check on the providers that cargo features add. The gates check the others.

use acec_gates::provider::{built_in, check_provider};
use acec_reasoner::data::Table;

use crate::Folder;

#[test]
fn the_workbook_provider_keeps_the_laws() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../reasoner/tests/fixtures/orders.xlsx"
    );
    let sheet = built_in(Table::open_part(path, "Orders", "").unwrap());
    let faults = check_provider(&*sheet, &["id", "price"], &[&["A2", "1250.5"]]);
    assert_eq!(faults, []);
    let formatted = built_in(Table::open(path.replace("orders.xlsx", "shown.xlsx"), "").unwrap());
    let faults = check_provider(&*formatted, &["key", "value"], &[&["Euros", "1.125 EUR"]]);
    assert_eq!(faults, []);
}

#[test]
fn the_database_provider_keeps_the_laws() {
    let folder = Folder::with(&[("a.ace", "Ann waits.")]);
    folder.output(&["kb", "add", "any.db", "a.ace"]);
    let query = "SELECT 'Ann' AS name, 41 AS age UNION ALL SELECT 'Tom', NULL";
    let table = Table::open_part(folder.0.path().join("any.db"), query, "").unwrap();
    let known: &[&[&str]] = &[&["Ann", "41"], &["Tom", ""]];
    assert_eq!(
        check_provider(&*built_in(table), &["name", "age"], known),
        []
    );
}
