//! `acec init --from`

use crate::Folder;

fn template(file: &str, content: &str) -> String {
    let output = Folder::with(&[(file, content)]).output(&["init", "--from", file]);
    output.split("\"\"\"").nth(1).unwrap().trim().to_owned()
}

#[test]
fn each_column_gets_a_sentence_that_suits_its_cells() {
    let table = "Claim No,Amount (EUR),startDate,urgent,has_receipt,licence,Tags,zip,signed by,note,note\n\
                 1,20,2031-03-10,yes,1,Y,Travel; Meal,01234,Ann,It was a very long and late trip,a\n\
                 2,30,2031-03-11,no,0,N,Travel,12345,Bob,,b\n";
    assert_eq!(
        template("export 2031.csv", table),
        "Claim-{{Claim No}} is a claim.
The amount of Claim-{{Claim No}} is {{Amount (EUR)}} EUR.
The start date of Claim-{{Claim No}} is {{startDate}}.
If {{urgent}} then Claim-{{Claim No}} is urgent.
If {{has_receipt}} then Claim-{{Claim No}} has a receipt.
The licence of Claim-{{Claim No}} is {{licence as yes/no}}.
{{Tags as list split at ;|}} is a tag of Claim-{{Claim No}}.
The zip of Claim-{{Claim No}} is {{zip as id}}.
Claim-{{Claim No}} is signed by {{signed by}}.
The note of Claim-{{Claim No}} is \"{{10}}\".
The note-value of Claim-{{Claim No}} is {{11}}."
    );
}

#[test]
fn rows_with_no_key_are_things_of_their_own() {
    assert_eq!(
        template("payments.csv", "amount\n$5\n$5\n"),
        "{{this row}} is a payment.\nThe amount of {{this row}} is {{amount}}."
    );
}

#[test]
fn the_fields_of_json_are_columns() {
    let json = r#"{"count": 1, "data": [{"name": "Ann", "address": {"city": "Bern"}, "teams": ["Audit", "Sales"]}]}"#;
    assert_eq!(
        template("employees.json", json),
        "{{name}} is an employee.\nThe address city of {{name}} is {{address.city}}.\n{{teams}} is a team of {{name}}."
    );
}

#[test]
fn the_project_works_and_is_never_overwritten() {
    let folder = Folder::with(&[("data/orders.csv", "id;total;due\n7;1.250,50 €;01/02/2031\n")]);
    let init = [
        "init",
        "shop",
        "--from",
        "data/orders.csv",
        "--date-order",
        "dmy",
    ];
    assert!(folder.run(&init[..4]).err.contains("--date-order"));
    assert!(!folder.0.path().join("shop").exists());
    assert!(
        folder
            .output(&init)
            .contains("  The due of Order-7 is 2031-02-01.\n")
    );
    let decided = folder.output(&["decide", "shop/acec.toml", "--each", "order", "-c", "total"]);
    assert_eq!(decided, "order,total\nOrder-7,1250.5 EUR\n");
    folder.write("shop/acec.toml", "version = 1");
    assert!(folder.output(&init).contains("Nothing was written"));
    assert_eq!(folder.read("shop/acec.toml"), b"version = 1");
}

#[test]
fn one_line_of_json_holds_many_records() {
    let json =
        r#"[{"amount":5,"tags":["a","b"]},{"amount":7,"tags":["c"]},{"amount":7,"tags":[]}]"#;
    let folder = Folder::with(&[("payments.json", json)]);
    let output = folder.output(&["init", "--from", "payments.json"]);
    assert!(
        output.contains("The amount of {{this row}} is {{amount}}."),
        "{output}"
    );
    assert!(
        output.contains(" is 5.") && !output.contains(" is 7."),
        "{output}"
    );
    let decided = folder.output(&["decide", "--each", "payment", "-c", "amount"]);
    assert_eq!(decided.lines().skip(1).count(), 3);
}

#[test]
fn the_scale_in_a_heading_is_carried_or_reported() {
    let folder = Folder::with(&[(
        "orders.csv",
        "id,VAT (%),Revenue ($000),Due (UTC)\n1001.0,20,5,2024-01-01\n",
    )]);
    let output = folder.output(&["init", "--from", "orders.csv"]);
    for wanted in [
        "Order-1001 is an order.",
        "{{VAT (%) as percentage}}",
        "with no regard to `$000`",
    ] {
        assert!(output.contains(wanted), "{output}");
    }
}
