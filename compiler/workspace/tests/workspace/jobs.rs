use std::path::Path;

use acec_reasoner::Status;
use acec_workspace::jobs::Asking;
use acec_workspace::project::Inputs;
use acec_workspace::protocol::Handler;
use acec_workspace::testing::TestPlan;
use acec_workspace::{Reply, diff};
use serde_json::{Value, json};

use crate::host;

const MANIFEST: &str = "files = ['policy.ace']
[[data]]
file = 'data/claims.json#/open'
as = '{{id}} is a claim. The deadline of {{id}} is {{due}}.'";
const POLICY: &str = "If the deadline of a claim is D and D < Today then the claim is late.";
const CLAIMS: &str =
    r#"{"open": [{"id": "Early", "due": "2031-03-09"}, {"id": "Next", "due": "2031-03-10"}]}"#;
const TESTS: &str = "Case: the data\nGiven: the data\nWhich claim is late? Early.\n\
                     Case: a day on\nGiven: the data\nToday: 2031-03-11\nWhich claim is late? Early.";

fn project() -> Inputs {
    Inputs::new(host(&[
        ("acec.toml", MANIFEST),
        ("policy.ace", POLICY),
        ("draft.ace", &POLICY.replace('<', "=<")),
        ("data/claims.json", CLAIMS),
        ("tests/late.test.ace", TESTS),
    ]))
}

#[test]
fn a_project_is_answered_on_the_day_of_the_clock() {
    let asking = Asking {
        questions: vec!["Which claim is late?".to_owned()],
        ..Asking::default()
    };
    let reply =
        Reply::of(|reply| asking.answer_all(&mut project().or_project()?.load(reply)?, reply));
    let reply = serde_json::to_value(reply).unwrap();
    assert_eq!(reply["answers"][0]["values"], json!([["Early"]]), "{reply}");
}

#[test]
fn a_missing_file_is_named() {
    let inputs = Inputs::of_file(host(&[]), "absent.ace");
    let reply = <Reply>::of(|reply| inputs.load(reply).map(drop));
    assert_eq!(reply.status, Status::Usage);
    assert!(
        reply.diagnostics[0]
            .message()
            .starts_with("cannot read `absent.ace`")
    );
}

#[test]
fn tests_are_found_in_their_folder() {
    let reply = Reply::of(|reply| TestPlan::find(project())?.run(reply));
    let results = Vec::from_iter(reply.body.cases.iter().map(|it| (&*it.name, it.passed)));
    assert_eq!(results, [("the data", true), ("a day on", false)]);
    assert_eq!(reply.body.cases[1].failures[0].found, "Early, Next.");
    assert_eq!(reply.status, Status::Rejected);
}

#[test]
fn a_test_sets_now_and_with_it_today() {
    let policy = "Policy: Tickets
        A ticket is stale if Now - its opening time > 4 hours.
        A ticket is due if its deadline is Today.
        T1 is a ticket. The opening time of T1 is 2031-05-01T09:00:00Z. The deadline of T1 is 2031-05-01.";
    let tests = "Case: noon\nNow: 2031-05-01T12:00:00Z\nIs T1 stale? Not provable.\nIs T1 due? Yes.\n\
                 Case: later\nNow: 2031-05-01T15:00:01+02:00\nIs T1 stale? Yes.\n\
                 Case: too soon\nNow: 2031-05-01T15:00:00+02:00\nIs T1 stale? Yes.";
    let inputs = Inputs::of_file(host(&[("p.ace", policy), ("p.test.ace", tests)]), "p.ace");
    let reply = Reply::of(|reply| TestPlan::find(inputs)?.run(reply));
    let results = Vec::from_iter(reply.body.cases.iter().map(|it| (&*it.name, it.passed)));
    assert_eq!(
        results,
        [("noon", true), ("later", true), ("too soon", false)]
    );
}

#[test]
fn a_draft_is_compared_over_the_data_of_its_project() {
    let versions = ["./policy.ace", "draft.ace"].map(Path::new);
    let reply = Reply::of(|reply| diff::compare(versions, project(), false, reply));
    let [difference] = &reply.body.differences.unwrap()[..] else {
        panic!("one sentence was edited");
    };
    assert_eq!(difference.new[0].file, "draft.ace");
    assert_eq!(difference.gained[0].statement, "Next is late.");
    assert_eq!((difference.gained.len(), difference.lost.len()), (1, 0));
}

#[test]
fn a_session_replies_to_every_line() {
    let mut session = Handler::session(host(&[])).unwrap();
    let mut send =
        |line: &str| serde_json::from_str::<Value>(&session.reply(line.as_bytes())).unwrap();
    assert_eq!(
        send(r#"{"id": 1, "send": "add", "text": "Ann leaves on Today."}"#)["id"],
        1
    );
    assert_eq!(send("[")["status"], "usage");
    let answer = send(r#"{"send": "ask", "text": "Does Ann leave on 2031-03-10?"}"#);
    assert_eq!(answer["verdict"], "yes");
    let answer = send(r#"{"send": "ask", "text": "Does Bob leave?", "summary": true}"#);
    assert_eq!(answer["summary"], "It is not established that Bob leaves.");
}

#[test]
fn a_file_that_is_compared_with_a_project_gets_its_data() {
    let host = host(&[
        ("p/acec.toml", MANIFEST),
        ("p/policy.ace", POLICY),
        ("p/data/claims.json", CLAIMS),
        ("same.ace", POLICY),
    ]);
    let versions = ["p", "same.ace"].map(Path::new);
    let reply = Reply::of(|reply| diff::compare(versions, Inputs::new(host), false, reply));
    assert_eq!(reply.body.differences.unwrap().len(), 0);
}

#[test]
fn a_check_tells_that_a_contradiction_still_stands() {
    let mut session = Handler::session(host(&[])).unwrap();
    session.reply(
        br#"{"send": "add", "text": "Every clerk waits. Ann is a clerk. Ann does not wait."}"#,
    );
    let reply: Value = serde_json::from_str(&session.reply(br#"{"send": "check"}"#)).unwrap();
    assert_eq!(reply["status"], "contradiction");
}

#[test]
fn a_decision_table_is_read_from_beside_its_policy_and_summed_up() {
    let policy = "Policy: Post\nThe fee of a parcel is given by the table in \"rates/fees.csv\".\n\
                  Box1 is a parcel. The weight of Box1 is 3 kg.";
    let fees = "weight (kg),fee ($)\nup to 2,5\nover 2,9\n";
    let files = host(&[("post/a.ace", policy), ("post/rates/fees.csv", fees)]);
    let asking = Asking {
        questions: vec!["What is the fee of Box1?".to_owned()],
        summary: true,
        ..Asking::default()
    };
    let inputs = Inputs::of_file(files, "post/a.ace");
    let reply = Reply::of(|reply| asking.answer_all(&mut inputs.load(reply)?, reply));
    let answer = &serde_json::to_value(&reply).unwrap()["answers"][0];
    let summary = "The fee of Box1 is $9 according to the table, because Box1 is a parcel and the \
                   weight of Box1 is 3 kg (more than 2 kg).";
    assert_eq!(
        (&answer["summary"], &answer["why"]),
        (&json!(summary), &json!([]))
    );
}

#[test]
fn a_project_with_data_and_no_policy_says_so() {
    let manifest = "[[data]]\nfile = 'd.csv'\nas = 'The due date of {{id}} is {{due}} and it is overdue, maybe.'";
    let inputs = Inputs::new(host(&[
        ("acec.toml", manifest),
        ("d.csv", "id,due\nA1,3\n"),
    ]));
    let reply = <Reply>::of(|reply| inputs.or_project()?.load(reply).map(drop));
    assert_eq!(reply.status, Status::Rejected);
    assert!(
        reply.diagnostics[0]
            .message()
            .starts_with("no policy was loaded")
    );
}
