//! Which values of a JSON or YAML file are its records.

use acec_reasoner::data::{Scan, ScannedCell, Table};
use acec_reasoner::{Change, Error, KnowledgeBase};

use crate::{ask, doubts};

fn table(file: &str, text: &str, template: &str) -> Result<Table, Error> {
    match file.split_once('#') {
        Some((name, part)) => Table::decode_part(name, text.into(), part, template),
        None => Table::decode(file, text.into(), template),
    }
}

/// Each row as `cell|cell`, or else the error and its help.
fn rows(file: &str, text: &str, columns: &str) -> String {
    let columns = Vec::from_iter(columns.split(' '));
    let scan = table(file, text, "").and_then(|it| Scan::run(&*it.into_provider(), &columns));
    let row = |cells: &[ScannedCell]| Vec::from_iter(cells.iter().map(ScannedCell::text)).join("|");
    match scan {
        Ok(scan) => Vec::from_iter(scan.rows.iter().map(|it| row(&it.1))).join("; "),
        Err(error) => format!("{error} / {}", error.diagnostics()[0].help().unwrap_or("")),
    }
}

#[test]
fn records_are_found_where_only_one_place_fits() {
    for (text, wanted) in [
        (
            r#"{"data": [{"id": "A"}], "errors": [], "meta": {"id": "M"}}"#,
            "A",
        ),
        (r#"{"items": [{"id": "A"}], "tags": []}"#, "A"),
        (
            r#"{"links": [{"href": "x"}], "page": {"users": [{}, {"id": "A"}]}}"#,
            "; A",
        ),
        (r#"{"result": {"user": {"id": "A"}}}"#, "A"),
        (r#"{"id": "A", "manager": {"id": "M"}, "tags": []}"#, "A"),
        (r#"{"count": 0, "data": []}"#, ""),
        (r#"{"table": [["id"], ["A"]]}"#, "A"),
        (
            r#"{"data": [{"id": "A"}]} {"data": [{"id": "B"}]} {"data": []}"#,
            "A; B",
        ),
        (
            r#"{"id": "A", "items": [{"id": "X"}]} {"items": [{"id": "Y"}]}"#,
            "A; ",
        ),
    ] {
        assert_eq!(rows("t.json", text, "id"), wanted, "{text}");
    }
}

#[test]
fn records_in_doubt_are_refused_and_each_choice_works() {
    for (text, choices) in [
        (
            r#"{"id": "L", "data": [{"id": "A"}]}"#,
            [("/", "L"), ("/data", "A")],
        ),
        (
            r#"{"id": "L", "data": {"id": "A"}}"#,
            [("/", "L"), ("/data", "A")],
        ),
        (
            r#"{"id": "L", "a": {"b/c": [{"id": "A"}]}}"#,
            [("/", "L"), ("/a/b~1c", "A")],
        ),
        (
            r#"{"off": [], "on": [{"id": "A"}]}"#,
            [("/off", ""), ("/on", "A")],
        ),
        (
            r#"{"data": [], "errors": [{"id": "E"}]}"#,
            [("/data", ""), ("/errors", "E")],
        ),
        (
            r#"{"a": [{"id": "A"}], "b": {"c": [{"id": "B"}]}}"#,
            [("/a", "A"), ("/b/c", "B")],
        ),
        (
            r#"{"a": {"id": "A"}, "b": {"id": "B"}}"#,
            [("/a", "A"), ("/b", "B")],
        ),
        (
            r#"{"id": 1, "data": [{"id": "A"}]} {"id": 2, "data": [{"id": "B"}]}"#,
            [("/", "1; 2"), ("/data", "A; B")],
        ),
    ] {
        let error = rows("t.json", text, "id");
        for (pointer, wanted) in choices {
            let file = format!("t.json#{pointer}");
            assert!(error.contains(&format!("`{file}`")), "{error}");
            assert_eq!(rows(&file, text, "id"), wanted, "{text}");
        }
    }
}

#[test]
fn arrays_of_one_length_are_paired_or_crossed_as_the_caller_says() {
    let text = r#"{"data": {"a": ["A", "B"], "b": [1, 2], "c": "C", "d": [1, 2, 3]}}"#;
    let error = rows("t.json", text, "a b c");
    assert!(
        error.contains("`t.json#paired`") && error.contains("`t.json#crossed`"),
        "{error}"
    );
    assert_eq!(rows("t.json#paired", text, "a b c"), "A|1|C; B|2|C");
    assert_eq!(
        rows("t.json#/data#crossed", text, "a b"),
        "A|1; A|2; B|1; B|2"
    );
    assert!(rows("t.json#paired", text, "a d").contains("differ in length"));
    assert_eq!(rows("t.json", text, "a d").split("; ").count(), 6);

    let raised = |text| {
        let table = table("t.json", text, "{{a}} joins {{b}}.").unwrap();
        let report = KnowledgeBase::default().change(Change::new().add_table(table));
        doubts(report.unwrap().diagnostics()).join(" ")
    };
    assert_eq!(
        raised(r#"[{"a": ["A", "B"], "b": ["C", "D"]}]"#),
        "ace/w-cell-reading"
    );
    assert_eq!(
        raised(r#"[{"a": ["A", "B"], "b": ["C", "D"]}, {"a": ["E"], "b": ["C", "D"]}]"#),
        ""
    );
}

#[test]
fn each_yaml_document_is_a_record_that_is_cited_by_its_line() {
    let text = "# Staff\n---\nname: Zoë\nteams: [Audit, Sales]\n---\n# Nobody\n---\nname: Bob\nteams:\n  - Audit\n";
    let mut knowledge = KnowledgeBase::default();
    let staff = table("staff.yaml", text, "{{name}} joins {{teams}}.").unwrap();
    knowledge.change(Change::new().add_table(staff)).unwrap();
    assert_eq!(ask(&knowledge, "Who joins Audit?"), "Bob; Zoë");
    let proof = knowledge.why("Does Bob join Audit?").unwrap().reasons()[0].to_string();
    assert!(proof.contains("[staff.yaml:8]"), "{proof}");
}

#[test]
fn yaml_values_stay_as_they_are_written() {
    for (text, wanted) in [
        (
            "- {a: NO, b: 1.10}\n- {a: 007, b: 12e3}",
            "NO|1.10; 007|12e3",
        ),
        (
            "users:\n- a: ~\n  b: 'null'\n- a:\n  b: |\n    x \"y\"\n",
            "|null; |x \"y\"",
        ),
        (
            "- &x {a: 1, b: 2}\n- *x\n- {b: 3, <<: [*x, {a: 4}]}",
            "1|2; 1|2; 1|3",
        ),
        ("a: !Ref Bucket\nb: !!str null", "!Ref Bucket|null"),
        ("# Nothing", ""),
    ] {
        assert_eq!(rows("t.yml", text, "a b"), wanted, "{text}");
    }
}

#[test]
fn bad_yaml_is_an_error_at_its_place() {
    let doubling = |it| format!("k{}: &k{} [*k{it}, *k{it}]\n", it + 1, it + 1);
    let endless = format!("k0: &k0 x\n{}", String::from_iter((0..60).map(doubling)));
    for (text, place, wanted) in [
        ("a: 1\nb: c: d", "2:5", "this is not YAML"),
        ("é: 1\na: {c: 2}", "2:4", "an object is no value"),
        ("a: 1\na: 2", "2:4", "given twice"),
        ("a: &x [*x]", "1:8", ""),
        ("a: 1\n<<: 2", "2:5", "takes a mapping"),
        (&endless, "", "repeat too much"),
        (&"- ".repeat(200), "1:", "nested too deeply"),
    ] {
        let error = rows("t.yaml", text, "a");
        assert!(
            error.starts_with(&format!("t.yaml:{place}")) && error.contains(wanted),
            "{error}"
        );
    }
}
