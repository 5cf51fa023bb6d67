//! Parquet files as tables. pyarrow wrote the fixture, in two row groups and with every codec.

use acec_reasoner::data::{Scan, Table};
use acec_reasoner::{Change, Error, KnowledgeBase};

use crate::{ask, fixture};

fn cells(columns: &[&str]) -> Result<String, Error> {
    let provider = Table::open(fixture("orders.parquet"), "")?.into_provider();
    let rows = Scan::run(&*provider, columns)?.rows.into_iter();
    let rows = rows.map(|(line, cells)| {
        format!(
            "{line}:{}",
            Vec::from_iter(cells.iter().map(|it| it.text())).join("/")
        )
    });
    Ok(Vec::from_iter(rows).join(" "))
}

#[test]
fn each_type_gives_its_exact_value() {
    for (column, wanted) in [
        ("price", "1:1250.50 2:-0.05 3:"),
        ("count", "1:18446744073709551615 2:0 3:7"),
        ("rate", "1:0.3 2: 3:100000000000000000000"),
        ("single", "1:0.1 2:2 3:"),
        ("paid", "1:true 2:false 3:"),
        ("due", "1:2031-03-10 2:1899-12-30 3:"),
        ("seen", "1:2031-03-10T09:00:00 2:2031-03-10 3:"),
        ("sent", "1:2031-03-10T09:00:00Z 2: 3:"),
        ("opens", "1:09:30:00 2: 3:"),
        ("address.zip", "1:3000 2: 3:007"),
    ] {
        assert_eq!(cells(&[column]).unwrap(), wanted, "{column}");
    }
}

#[test]
fn lists_multiply_and_the_fields_of_an_element_stay_together() {
    assert_eq!(
        cells(&["items.name", "teams", "id", "items.size"]).unwrap(),
        "1:Pen/Audit/A1/1 1:Ink/Audit/A1/2 1:Pen/Sales/A1/1 1:Ink/Sales/A1/2 2:Cap//A2/ 3://A3/"
    );
}

#[test]
fn what_no_cell_can_hold_is_an_error_only_if_its_column_is_named() {
    for (column, cause) in [
        ("grid", "column `grid` holds lists within lists"),
        ("blob", "column `blob` holds bytes that are no text"),
        ("cost", "has no column `cost`"),
    ] {
        let error = cells(&["id", column]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let table = Table::open(
        fixture("orders.parquet"),
        "The price of {{id}} is {{price}} EUR.",
    );
    let mut knowledge = KnowledgeBase::default();
    knowledge
        .change(Change::new().add_table(table.unwrap()))
        .unwrap();
    assert_eq!(ask(&knowledge, "What is the price of p:A1?"), "1250.5 EUR");
}

#[test]
fn a_damaged_file_is_an_error_or_is_read() {
    let sound = std::fs::read(fixture("orders.parquet")).unwrap();
    let scan = |bytes: Vec<u8>| {
        let provider = Table::decode("orders.parquet", bytes, "")?.into_provider();
        Scan::run(&*provider, &["id", "price", "items.name", "seen"])
    };
    assert!(scan(sound[..sound.len() / 2].to_vec()).is_err());
    let damaged = (0..sound.len()).step_by(7).map(|at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << (at % 8);
        scan(bytes)
    });
    assert!(damaged.filter(Result::is_err).count() > 50);
}
