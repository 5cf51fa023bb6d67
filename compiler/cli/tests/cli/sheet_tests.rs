//! `acec test` with a case for each row of a table.

use crate::{Folder, Run};

const POLICY: &str = "Policy: Claims\nA claim is approved if its amount is at most $500 and its date is after 2031-02-01.\n\
                      The payout of an approved claim is 80% of its amount.";
const TESTS: &str = "Case: {{name}}\nRows: cases.csv\n{{id}} is a claim whose amount is {{amount}}. The date of {{id}} is {{date}}.\n\
                     Is {{id}} approved? {{approved?}}\nWhat is the payout of {{id}}? {{payout}}\n";

fn run(tests: &str, rows: &str) -> Run {
    let rows = format!("name,id,amount,date,approved?,payout\n{rows}");
    Folder::with(&[
        ("p.ace", POLICY),
        ("p.test.ace", tests),
        ("cases.csv", &rows),
    ])
    .run(&["test", "p.test.ace"])
}

#[test]
fn each_row_is_a_case_by_itself() {
    // Only the last row shows that the day comes first.
    let run = run(
        TESTS,
        "Small,Cab,$100,01/03/2031,TRUE,$80\nLarge,Cab,$900,01/03/2031,no,none\n\
         Unknown,Cab,,01/03/2031,undetermined,\nEarly,Cab,$100,31/01/2031,N,\n",
    );
    let wanted = "ok    Small\nok    Large\nok    Unknown\nok    Early\n\n4 passed, 0 failed. Rules fired: 2 of 2.\n";
    assert_eq!((run.code, &*run.out), (0, wanted), "{}", run.err);
}

#[test]
fn a_wrong_row_is_cited_with_its_reasons() {
    let run = run(
        TESTS,
        "Good,Cab,$100,2031-03-01,yes,80 USD\nBad,Inn,$200,2031-03-01,yes,$170\nIdle,Inn,$1,2031-03-01,,\n",
    );
    assert_eq!(run.code, 1);
    for wanted in [
        "FAIL  Bad  [cases.csv:3]",
        "line 5: What is the payout of Inn?",
        "found:    160 USD.",
        "1 passed, 2 failed",
    ] {
        assert!(run.out.contains(wanted), "{}", run.out);
    }
    assert!(
        run.err.contains("cases.csv:4: this row expects no answer"),
        "{}",
        run.err
    );
}

#[test]
fn a_sheet_that_tests_nothing_fails() {
    let row = "Good,Cab,$100,2031-03-01,yes,$80\n";
    for (tests, rows, cause) in [
        (TESTS.to_owned(), "", "has no rows"),
        (
            TESTS.replace("{{payout}}", "{{pay}}"),
            row,
            "has no column `pay`",
        ),
        (TESTS.replace("cases.csv", "other.csv"), row, "other.csv"),
        (
            format!("{TESTS}Cab is late."),
            row,
            "its facts before all its questions",
        ),
    ] {
        let run = run(&tests, rows);
        assert!(run.code != 0 && run.err.contains(cause), "{run:?}");
    }
}
