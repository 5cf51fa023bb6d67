//! Tables, in each format and as people save them.

use acec_reasoner::data::{Cell, DateOrder, DecimalMark, Provider, Rows, Table};
use acec_reasoner::{Change, Error, KnowledgeBase, Report, Status};

use crate::{ask, doubts, ids, knowing, said};

const ORDERS: &str =
    "{{id}} is an order. The price of {{id}} is {{price}}. The deadline of {{id}} is {{due date}}.";
const VALUES: &str = "The value of {{key}} is {{value}}.";

fn load(table: Table) -> Result<(KnowledgeBase, Report), Error> {
    let mut knowledge = KnowledgeBase::default();
    let report = knowledge.change(Change::new().add_table(table))?;
    Ok((knowledge, report))
}

fn table(name: &str, text: &str, template: &str) -> Table {
    Table::decode(name, text.into(), template).unwrap()
}

/// Every provider must give these two orders, and cite the second by this line.
#[track_caller]
fn check_orders(table: Table, line: usize) {
    let name = table.name().to_owned();
    let (knowledge, report) = load(table).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(doubts(report.diagnostics()), [""; 0], "{name}");
    assert_eq!(
        ask(&knowledge, "What is the price of which order?"),
        "0.3 007; 1250.5 A2",
        "{name}"
    );
    assert_eq!(
        ask(&knowledge, "What is the deadline of which order?"),
        "2031-01-02 A2; 2031-03-14 007",
        "{name}"
    );
    let proof = knowledge.why("Is p:A2 an order?").unwrap().reasons()[0].to_string();
    assert!(proof.contains(&format!("[{name}:{line}]")), "{proof}");
}

#[test]
fn delimited_files_are_read_as_people_save_them() {
    for (name, line, text) in [
        (
            "plain.csv",
            3,
            "id,price,due date\n007,0.3,2031-03-14\nA2,1250.5,2031-01-02\n",
        ),
        (
            "excel.csv",
            3,
            "\u{feff}ID,Price,Due_Date\r\n007,0.30,3/14/2031\r\nA2,\"1,250.50\",1/2/2031",
        ),
        (
            "german.csv",
            3,
            "id;price;due date\n007;0,3;14.03.2031\nA2;1.250,5;02.01.2031\n",
        ),
        (
            "hinted.csv",
            4,
            "sep=|\nid|price|due date\n007|0.3|14 Mar 2031\nA2|1250.5|2 Jan 2031\n",
        ),
        (
            "titled.csv",
            7,
            "Orders, 2031\n\n,id,price,due date\n,007,0.3,14/03/2031\n,,,\n\n,A2,1250.5,02/01/2031\n",
        ),
        (
            "spaced.csv",
            3,
            "id, price, due date\n=\"007\", 0.3, 2031-03-14\n \"A2\", 1250.5\u{a0}, 2031-01-02,\n",
        ),
        (
            "joined.tsv",
            4,
            "id\tprice\tdue date\n007\t0.3\t2031-03-14\nid\tprice\tdue date\nA2\t1250.5\t2031-01-02\n",
        ),
        (
            "notes.csv",
            4,
            "note,id,price,due date\n\"a \"\"long\"\",\nnote\",007,0.3,2031-03-14\n,A2,1250.5,2031-01-02\n",
        ),
    ] {
        check_orders(table(name, text, ORDERS), line);
    }
    let by_position =
        "{{1}} is an order. The price of {{1}} is {{2}}. The deadline of {{1}} is {{3}}.";
    check_orders(
        table(
            "orders.facts",
            "007\t0.3\t2031-03-14\nA2\t1250.5\t2031-01-02\n",
            by_position,
        ),
        2,
    );
}

#[test]
fn json_is_read_in_each_layout() {
    let first = r#"{"id": "007", "price": 3e-1, "dueDate": "2031-03-14T00:00:00Z"}"#;
    let second = r#"{"dueDate": "2031-01-02", "price": 1250.500, "id": "A2", "more": [{}]}"#;
    let grid = r#"[["id", "price", "due date"], ["007", 0.3, "2031-03-14"], ["A2", 1250.5, "2031-01-02"]]"#;
    check_orders(
        table("array.json", &format!("[\n{first},\n{second}\n]"), ORDERS),
        3,
    );
    check_orders(
        table("lines.jsonl", &format!("{first}\n\n{second}\n"), ORDERS),
        3,
    );
    check_orders(
        table(
            "api.json",
            &format!(r#"{{"id": 1, "data": [{first}, {second}]}}"#),
            ORDERS,
        ),
        1,
    );
    check_orders(table("grid.json", grid, ORDERS), 1);
}

#[test]
fn a_json_array_gives_a_row_per_element_and_keeps_its_fields_together() {
    let json = r#"[{"name": "Ann", "pets": [{"name": "Rex", "age": 3}, {"name": "Tib", "age": 9}], "likes": ["Tea", "Jam"]}]"#;
    let template = "{{name}} owns {{pets.name}}. The age of {{pets.name}} is {{pets.age}}. {{name}} likes {{likes}}.";
    let (knowledge, _) = load(table("people.json", json, template)).unwrap();
    assert_eq!(ask(&knowledge, "What is the age of Tib?"), "9");
    assert_eq!(ask(&knowledge, "What does Ann like?"), "Jam; Tea");
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_gives_the_sheet_with_the_columns() {
    let path = crate::fixture("orders.xlsx");
    check_orders(Table::open(&path, ORDERS).unwrap(), 6);
    check_orders(Table::open_part(&path, "orders", ORDERS).unwrap(), 6);
    let error = load(Table::open_part(&path, "Costs", ORDERS).unwrap()).unwrap_err();
    assert!(
        error.diagnostics()[0]
            .help()
            .unwrap()
            .ends_with("Notes, Orders")
    );
}

#[cfg(feature = "sqlite")]
#[test]
fn a_database_gives_a_table_or_a_query_and_is_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shop.db");
    let sql = "CREATE TABLE orders (id, price, due_date); CREATE TABLE other (x);
        INSERT INTO orders VALUES ('007', 0.3, '2031-03-14'), ('A2', 1250.5, '2031-01-02')";
    rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch(sql)
        .unwrap();
    let before = std::fs::read(&path).unwrap();
    check_orders(Table::open_part(&path, "orders", ORDERS).unwrap(), 2);
    check_orders(
        Table::open_part(&path, "SELECT * FROM orders ORDER BY id DESC", ORDERS).unwrap(),
        1,
    );
    assert!(
        load(Table::open(&path, ORDERS).unwrap())
            .unwrap_err()
            .to_string()
            .contains("has 2 tables")
    );
    let deleting = Table::open_part(&path, "DELETE FROM orders RETURNING *", ORDERS).unwrap();
    assert!(
        load(deleting)
            .unwrap_err()
            .to_string()
            .contains("must only read")
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[cfg(feature = "sqlite")]
#[test]
fn a_query_has_no_noise_in_its_floats_and_no_column_that_is_a_string() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shop.db");
    let sql = "CREATE TABLE t (key, value); INSERT INTO t VALUES ('Ann', 1.1), ('Ann', 2.2)";
    (rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch(sql))
    .unwrap();
    let query = |sql| load(Table::open_part(&path, sql, VALUES).unwrap());
    let (knowledge, _) = query(r#"SELECT "key", sum(value) AS value FROM t"#).unwrap();
    assert_eq!(ask(&knowledge, "What is the value of Ann?"), "3.3");
    for (sql, wanted) in [
        (r#"SELECT * FROM t WHERE "kye" <> 'Ann'"#, "no such column"),
        ("SELECT key, 1e999 AS value FROM t", "an infinite number"),
    ] {
        let error = query(sql).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_provider_of_ones_own_is_held_to_the_columns() {
    struct Orders(usize);

    impl Provider for Orders {
        fn name(&self) -> &str {
            "orders service"
        }

        fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
            assert_eq!(rows.columns(), ["id", "price", "due date"]);
            rows.push(
                10,
                [
                    Cell::Text("007"),
                    Cell::Number("0.3"),
                    Cell::Text("2031-03-14"),
                ],
            )?;
            rows.push(
                20,
                [
                    Cell::Text("A2"),
                    Cell::Number("1250.500"),
                    Cell::Text("2031-01-02"),
                ]
                .into_iter()
                .take(self.0),
            )
        }
    }

    check_orders(Table::new(Orders(3), ORDERS), 20);
    assert!(
        load(Table::new(Orders(2), ORDERS))
            .unwrap_err()
            .to_string()
            .contains("2 cells for 3 columns")
    );
}

#[test]
fn a_cell_is_the_value_that_a_text_would_spell() {
    for (cell, spelt) in [
        ("15%", "0.15"),
        ("\"$1,250.50\"", "1250.5 USD"),
        ("3 €", "€3"),
        ("2 kg", "2000 g"),
        ("US$3", "3 USD"),
        ("CHF 300", "300 CHF"),
        ("1.250 €", "€1250"),
        ("ISO 9001", "p:`ISO 9001`"),
        ("Mar-14-2031", "2031-03-14"),
        ("１２．５", "12.5"),
        ("March 14 2031", "2031-03-14"),
        ("Ann  Lee", "Ann Lee"),
        ("Zoe\u{308}", "Zoë"),
        ("007", "p:`007`"),
        ("Everybody waits. Bob", "p:`Everybody waits. Bob`"),
    ] {
        let (knowledge, _) =
            load(table("v.csv", &format!("key,value\nKey,{cell}\n"), VALUES)).unwrap();
        assert_eq!(
            ask(
                &knowledge,
                &format!("Is it true that the value of Key is {spelt}?")
            ),
            "yes",
            "{cell}"
        );
    }
}

#[test]
fn a_name_is_one_with_hyphens_and_with_spaces() {
    let mut knowledge = knowing("Ann-Lee is a clerk. Bo Dahl is a clerk.");
    let rows = table(
        "t.csv",
        "name\nAnn Lee\nBo-Dahl\nCy Roe\n",
        "{{name}} waits.",
    );
    knowledge.change(Change::new().add_table(rows)).unwrap();
    assert_eq!(ask(&knowledge, "Which clerk waits?"), "Ann-Lee; Bo Dahl");
    assert_eq!(ask(&knowledge, "Does Cy-Roe wait?"), "yes");
    let verdict = knowledge
        .prepare("Does {{name}} wait?")
        .unwrap()
        .verdict(&["Ann\u{a0}Lee"]);
    assert_eq!(verdict.unwrap().to_string(), "yes");
}

#[test]
fn a_template_makes_strings_quantities_and_longer_names() {
    let template =
        "The title of Box-{{n}} is \"{{n}}: {{t}}\". The weight of Box-{{n}} is {{w}} kg.";
    let (knowledge, _) = load(table("b.csv", "n,t,w\n1,12.50,2.5\n", template)).unwrap();
    assert_eq!(
        ask(&knowledge, "What is the title of Box-1?"),
        "\"1: 12.50\""
    );
    assert_eq!(ask(&knowledge, "What is the weight of Box-1?"), "2.5 kg");
}

#[test]
fn an_empty_cell_states_nothing_and_is_counted() {
    let mut knowledge = knowing(
        "Every order that does not provably have a price is open. If the price of an order is P then the order has a price.",
    );
    let report = knowledge
        .change(Change::new().add_table(table(
            "o.csv",
            "id,price,due date\nA-1,,\nA-2,5,\n",
            ORDERS,
        )))
        .unwrap();
    assert!(said(report.diagnostics()).contains(
        "3 empty cells of `o.csv` state nothing: 1 in column `price`, 2 in column `due date`"
    ));
    assert_eq!(ask(&knowledge, "Which order is open?"), "A-1");
}

#[test]
fn a_bad_table_is_an_error_at_its_place() {
    for (name, text, wanted) in [
        (
            "v.csv",
            "key,value\nA-1,1\nA-2,2,3\n",
            "v.csv:3:7: error[ace/malformed-table]: this row has 3 fields, and should have 2",
        ),
        (
            "v.csv",
            "key,value\nA-1,1\nA-2\n",
            "v.csv:3:4: error[ace/malformed-table]: this row has 1 field, and should have 2",
        ),
        (
            "v.csv",
            "key,value\nA-1,\"1\nA-2,2\n",
            "v.csv:2:5: error[ace/malformed-table]: this quote is not closed at the end of its field",
        ),
        (
            "v.csv",
            "key,valeur\nA-1,1\n",
            "v.csv:1:1: error[ace/no-column]: `v.csv` has no column `value`",
        ),
        (
            "v.csv",
            "key,value,value\nA-1,1,2\n",
            "v.csv:1:1: error[ace/malformed-table]: columns 2 and 3 are both named `value`",
        ),
        (
            "v.csv",
            "key,value\nÄ-1,2031-02-30\n",
            "v.csv:2:5: error[ace/malformed-table]: `2031-02-30` in column `value` is no day of the calendar",
        ),
        (
            "v.csv",
            "key,value\nA-1,01/02/2031\n",
            "v.csv:2:5: error[ace/ambiguous-cell]: `01/02/2031` in column `value` may have the day or the month first",
        ),
        (
            "v.csv",
            "key;value\nA-1;1.250\n",
            "v.csv:2:5: error[ace/ambiguous-cell]: `1.250` in column `value` may have a decimal mark or a thousands separator",
        ),
        (
            "v.json",
            "[\n{\"key\": \"A-1\" \"value\": 1}]",
            "v.json:2:15: error[ace/malformed-table]: this is not JSON: expected `,` or `}`",
        ),
        (
            "v.json",
            "[{\"key\": \"A-1\", \"value\": {}}]",
            "v.json:1:26: error[ace/malformed-table]: an object is no value",
        ),
        (
            "v.json",
            "[{\"key\": \"A-1\"}]",
            "v.json:1:2: error[ace/no-column]: `v.json` has no column `value`",
        ),
    ] {
        let error = load(table(name, text, VALUES)).unwrap_err();
        assert_eq!(
            (error.status(), error.to_string().as_str()),
            (Status::Usage, wanted)
        );
    }
}

#[test]
fn an_option_settles_what_a_column_leaves_open() {
    let value = |table| ask(&load(table).unwrap().0, "What is the value of Key?");
    let with = |cell: &str| table("v.csv", &format!("key;value\nKey;{cell}\n"), VALUES);
    assert_eq!(
        value(with("1.250").decimal_mark(DecimalMark::Comma)),
        "1250"
    );
    assert_eq!(
        value(with("1.250").decimal_mark(DecimalMark::Point)),
        "1.25"
    );
    assert_eq!(
        value(with("01/02/2031").date_order(DateOrder::DayFirst)),
        "2031-02-01"
    );
    assert_eq!(
        value(with("01/02/2031").date_order(DateOrder::MonthFirst)),
        "2031-01-02"
    );
}

#[test]
fn a_doubtful_reading_is_never_silent() {
    let (_, report) = load(table(
        "o.csv",
        "id,price,due date\n12,47921,47921\nA12,1,47850\n",
        ORDERS,
    ))
    .unwrap();
    assert_eq!(ids(report.diagnostics()), ["ace/w-cell-reading"]);
    assert!(said(report.diagnostics()).contains("`due date`"));
    for (rows, id) in [
        ("A-1,\"1,250\"", "ace/w-cell-reading"),
        ("A-1,14/03/31", "ace/w-cell-reading"),
        ("A-1,2031-03-14 09:30", "ace/w-cell-reading"),
        ("A-1,30\nA-2,n/a", "ace/w-mixed-column"),
        ("A-1,n/a\nA-2,n/a\nA-3,30", "ace/w-mixed-column"),
        ("A-1,1.250 €", "ace/w-cell-reading"),
        ("A-1,30\nTotal,30", "ace/w-total-row"),
    ] {
        let (_, report) = load(table("v.csv", &format!("key,value\n{rows}\n"), VALUES)).unwrap();
        assert_eq!(ids(report.diagnostics()), [id], "{rows}");
    }
}

#[test]
fn the_rows_above_a_header_are_reported() {
    for (above, wanted) in [
        ("", &[][..]),
        (",\n", &[]),
        ("Values of 2031\n", &["ace/title-rows"]),
        ("A-0,5\n", &["ace/w-data-above-header"]),
    ] {
        let text = format!("{above}key,value\nA-1,1\n");
        let (_, report) = load(table("v.csv", &text, VALUES)).unwrap();
        assert_eq!(ids(report.diagnostics()), wanted, "{above}");
    }
}
