//! `acec decide`

use crate::Folder;

const PROJECT: [(&str, &str); 3] = [
    (
        "acec.toml",
        "files = ['policy.ace']\n[[data]]\nfile = 'claims.csv'\n\
         as = '{{id}} is a claim whose amount is {{amount}}. The date of {{id}} is {{date}}. {{owner}} submits {{id}}.'",
    ),
    (
        "policy.ace",
        "Policy: Claims\nA claim is approved if its amount is at most $500.\n\
         The payout of an approved claim is 80% of its amount.\nThe share of a claim is its amount divided by 3.",
    ),
    (
        "claims.csv",
        "id,amount,date,owner\nC10,$900,2031-02-01,Ann\nC1,$100.50,2031-03-10,=SUM(A1)\nC2,,,Bob\nC3,$10,1899-01-01,Cy\n",
    ),
];
const COLUMNS: [&str; 11] = [
    "decide",
    "--each",
    "claims",
    "-c",
    "approved",
    "-c",
    "payout",
    "-c",
    "date",
    "-c",
    "owner=submits",
];

#[test]
fn csv_has_a_row_for_each_thing_and_no_formula() {
    let folder = Folder::with(&PROJECT);
    assert_eq!(
        folder.output(&COLUMNS),
        "claim,approved,payout,date,owner\nC1,yes,80.4 USD,2031-03-10,'=SUM(A1)\n\
         C2,undetermined,undetermined,undetermined,Bob\nC3,yes,8 USD,1899-01-01,Cy\nC10,no,none,2031-02-01,Ann\n"
    );
    let concluded = folder.output(&["decide", "--each", "claim"]);
    assert!(
        concluded.starts_with("claim,approved,payout,share\n"),
        "{concluded}"
    );
    assert!(
        concluded.contains("C3,yes,8 USD,3.3333333333333335 USD\n"),
        "{concluded}"
    );
}

#[test]
#[cfg(all(feature = "xlsx", feature = "parquet"))]
fn each_typed_format_reads_back() {
    let folder = Folder::with(&PROJECT);
    let template = "The payout of {{claim}} is {{payout}}. The date of {{claim}} is {{date}}. \
                    The owner of {{claim}} is \"{{owner}}\".";
    for file in ["out.xlsx", "out.parquet", "out.jsonl"] {
        folder.output(&[&COLUMNS[..], &["-o", file]].concat());
        folder.write(
            "read.ace",
            "What is the payout of C1? What is the date of C1? What is the owner of C1?",
        );
        let read = folder.output(&[
            "query", "read.ace", "--data", file, "--as", template, "--format", "csv",
        ]);
        for wanted in [",80.4", ",2031-03-10", ",'=SUM(A1)"] {
            assert!(read.contains(wanted), "{file}: {read}");
        }
    }
}

#[test]
fn a_wrong_request_names_the_choices_and_writes_nothing() {
    let folder = Folder::with(&PROJECT);
    folder.write("out.csv", "earlier");
    for (arguments, cause) in [
        (
            &["--each", "clam", "-o", "out.csv"][..],
            "the kinds are `claim`",
        ),
        (
            &["--each", "claim", "-c", "aproved", "-o", "out.csv"],
            "`amount`, `approved`",
        ),
        (
            &["--each", "claim", "-c", "payout", "-c", "payout"],
            "is empty or taken",
        ),
        (&["--each", "claim", "-o", "claims.csv"], "is an input"),
        (&["--each", "claim", "-o", "out.txt"], "give `--format`"),
    ] {
        let run = folder.run(&[&["decide"], arguments].concat());
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(folder.read("out.csv"), b"earlier");
    assert_eq!(folder.read("claims.csv"), PROJECT[2].1.as_bytes());
}
