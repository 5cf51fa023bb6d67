//! Sentences and cells that say less than they seem to. Most faulty texts are followed by the
//! wording that their warning advises.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Diagnostic, KnowledgeBase};

use crate::{ace, ask, ids, knowing};

const TWO_WORDINGS: &str = "ace/w-two-wordings";
const UNNAMED_PERMISSION: &str = "ace/w-unnamed-permission";
const IDLE_DENIAL: &str = "ace/w-idle-denial";
const UNDECIDED_NEGATION: &str = "ace/w-undecided-negation";
const DROPPED_LIMIT: &str = "ace/w-dropped-limit";
const GENERIC: &str = "ace/w-generic";
const INVENTED: &str = "ace/w-invented";
const NO_THING: &str = "ace/w-no-thing";
const SAME_ID: &str = "ace/w-same-id";
const DROPPED_RULE: &str = "ace/w-dropped-rule";
const IDS: [&str; 10] = [
    TWO_WORDINGS,
    UNNAMED_PERMISSION,
    IDLE_DENIAL,
    UNDECIDED_NEGATION,
    DROPPED_LIMIT,
    GENERIC,
    INVENTED,
    NO_THING,
    SAME_ID,
    DROPPED_RULE,
];
const QUIET: &str = "";

/// Checks which of `IDS` a text raises, with its tables and templates and with a question.
#[track_caller]
fn check_with(expected: &str, text: &str, tables: &[(&str, &str)], question: Option<&str>) {
    let mut change = Change::new().add_document(ace(text));
    for (at, (rows, template)) in tables.iter().enumerate() {
        let table = Table::decode(&format!("{at}.csv"), rows.as_bytes().into(), template);
        change = change.add_table(table.unwrap());
    }
    let mut knowledge = KnowledgeBase::default();
    let report = knowledge.change(change).unwrap();
    let answer = question.map(|it| knowledge.ask(it).unwrap());
    let asked = answer.iter().flat_map(|it| it.diagnostics());
    let mut raised = Vec::from_iter(report.diagnostics().iter().chain(asked).map(Diagnostic::id));
    raised.retain(|it| IDS.contains(it));
    assert_eq!(raised.join(" "), expected);
}

#[track_caller]
fn check(expected: &str, text: &str) {
    check_with(expected, text, &[], None);
}

#[track_caller]
fn check_asked(expected: &str, text: &str, question: &str) {
    check_with(expected, text, &[], Some(question));
}

#[track_caller]
fn check_table(expected: &str, rows: &str, template: &str) {
    check_with(expected, "", &[(rows, template)], None);
}

#[test]
fn two_wordings_of_one_thing_are_reported() {
    check(
        TWO_WORDINGS,
        "Every clerk who has a child is a parent. Ann is a clerk. Tim is a child of Ann. Bob \
         is a clerk and has a child.",
    );
    check(
        QUIET,
        "Every clerk who has a child is a parent. Ann is a clerk. Tim is a child of Ann. If Y \
         is a child of X then X has Y.",
    );
    check(
        TWO_WORDINGS,
        "Every child of a teacher is eligible. Mia is a teacher and has Tim. Tim is a child. \
         Sue is a child of Mia.",
    );
    check(
        QUIET,
        "Every child of a teacher is eligible. Mia is a teacher and has Tim. Tim is a child. \
         If X has a child Y then Y is a child of X.",
    );
    check(
        QUIET,
        "Every child of a teacher is eligible. Mia is a teacher and has a car. Sue is a child \
         of Mia.",
    );
    check_asked(
        TWO_WORDINGS,
        "Ann is a clerk. The manager of Ann is Mia.",
        "Does Ann have a manager?",
    );
    check_asked(
        TWO_WORDINGS,
        "Ann is a clerk and has Rex. Rex is a dog.",
        "Who is a dog of Ann?",
    );
    check(
        TWO_WORDINGS,
        "Every report that is approved is payable. Report1 is a report. Mia approves Report1. \
         Report2 is an approved report.",
    );
    check(
        QUIET,
        "Every report that is approved is payable. Report1 is a report. Mia approves Report1. \
         If X approves Y then Y is approved.",
    );
    check(
        QUIET,
        "Every report that 2 managers approve is approved. Every approved report is payable. \
         Report1 is a report. Mia is a manager and approves Report1.",
    );
    check(
        QUIET,
        "Every approved supplier is safe. Acme is an approved supplier. Mia approves Report1.",
    );
    check_asked(
        TWO_WORDINGS,
        "Report1 is approved. Mia approves Report2.",
        "Does somebody approve Report1?",
    );
    check_asked(
        QUIET,
        "Report1 is approved. Mia approves Report2.",
        "Does Mia approve Report1?",
    );
    check_asked(
        TWO_WORDINGS,
        "Every manager may approve Budget. Mia is a manager.",
        "Can Mia approve Budget?",
    );
    check(
        TWO_WORDINGS,
        "Every manager may approve Budget. Everybody who can approve Budget is senior.",
    );
    check_asked(
        QUIET,
        "Every manager may approve Budget. Everybody who may approve Budget can approve \
         Budget. Mia is a manager.",
        "Can Mia approve Budget?",
    );
    check_asked(
        TWO_WORDINGS,
        "No trainee may enter Vault. Tom is a trainee.",
        "Can Tom enter Vault?",
    );
    check_asked(
        TWO_WORDINGS,
        "Every trainee must not enter Vault. Tom is a trainee.",
        "Who cannot enter Vault?",
    );
    check(
        TWO_WORDINGS,
        "By default every clerk is eligible. Every contractor is ineligible.",
    );
    check(
        QUIET,
        "By default every clerk is eligible. Every contractor is ineligible. Everything that \
         is ineligible is not eligible.",
    );
    check(
        TWO_WORDINGS,
        "Every clerk is insured. Ann is a clerk and is uninsured.",
    );
    check(
        QUIET,
        "Inv1 is a paid invoice. Inv2 is an unpaid invoice. Every unpaid invoice is late.",
    );
    check(
        TWO_WORDINGS,
        "Inv1 is an invoice and is not paid. Inv2 is an unpaid invoice. Every unpaid invoice \
         is late.",
    );
    check(
        TWO_WORDINGS,
        "Every order is payable unless it is cancelled. Order1 is an order whose status is \
         Cancelled. Order2 is a cancelled order.",
    );
    check(
        QUIET,
        "Every order is payable unless it is cancelled. Order1 is an order whose status is \
         Cancelled. If the status of X is Cancelled then X is cancelled.",
    );
    check(
        TWO_WORDINGS,
        "Every order whose status is Cancelled is void. Order1 is an order whose status is \
         Open. Order2 is a cancelled order.",
    );
    check_with(
        TWO_WORDINGS,
        "Every clerk is active unless the clerk is suspended. Bob is a suspended clerk.",
        &[(
            "name,status\nAnn,suspended\n",
            "{{name}} is a clerk whose status is {{status}}.",
        )],
        None,
    );
    check(
        QUIET,
        "Every legal contract is valid. Deal is a legal contract. Ann is a clerk whose \
         department is Legal.",
    );
    check_asked(
        UNNAMED_PERMISSION,
        "Every manager can approve a claim. Mia is a manager. Taxi is a claim.",
        "Can Mia approve Taxi?",
    );
    check_asked(
        UNNAMED_PERMISSION,
        "Mia may borrow a book. Emma is a book.",
        "Which book may Mia borrow?",
    );
    check(
        UNNAMED_PERMISSION,
        "Every manager can approve a claim. Mia is a manager and signs Taxi. Taxi is a claim. \
         If a manager signs a claim and can approve the claim then the claim is valid.",
    );
    check_asked(
        QUIET,
        "Every manager can approve every claim. Mia is a manager. Taxi is a claim.",
        "Can Mia approve Taxi?",
    );
    check_asked(
        QUIET,
        "Every manager can approve a claim. Mia is a manager. Taxi is a claim.",
        "Can Mia approve a claim?",
    );
    check_asked(
        QUIET,
        "Every manager can approve a small claim. Mia is a manager. Taxi is a claim.",
        "Can Mia approve Taxi?",
    );
}

#[test]
fn a_not_that_leaves_something_undecided_is_reported() {
    check(
        UNDECIDED_NEGATION,
        "Every request that is not approved is pending. No late request is approved. Req1 is \
         a request. Req2 is a late request.",
    );
    check(
        QUIET,
        "Every request that is not provably approved is pending. No late request is approved. \
         Req1 is a request. Req2 is an approved request.",
    );
    check(
        QUIET,
        "Every request that is not approved is pending. Req1 is an approved request. Req2 is \
         a request and is not approved.",
    );
    check(
        UNDECIDED_NEGATION,
        "Every clerk who does not own a car walks. Ann is a clerk and owns no car. Bob is a \
         clerk.",
    );
    check(
        UNDECIDED_NEGATION,
        "Every claim is paid unless it is not valid. Taxi is a claim. Hotel is a claim and is \
         not valid.",
    );
    check_asked(
        UNDECIDED_NEGATION,
        "Every old clerk is an adult. No robot is an adult. Tim is a clerk. Rob is a robot \
         and is a clerk. Ann is an old clerk.",
        "Which clerk is not an adult?",
    );
    check_asked(
        UNDECIDED_NEGATION,
        "Every old clerk is an adult. No robot is an adult. Tim is a clerk. Rob is a robot \
         and is a clerk. Ann is an old clerk.",
        "Who is not an adult?",
    );
    check_asked(
        QUIET,
        "No guest can enter Vault. Ann is a guest. Bob is a clerk.",
        "Who cannot enter Vault?",
    );
    check(
        QUIET,
        "By default every local claim is valid. No late claim is valid. No old claim is \
         valid. Every claim that is not valid is closed. Taxi is a claim.",
    );
    check(
        UNDECIDED_NEGATION,
        "By default every local claim is valid. No late claim is valid. Every claim that is \
         not valid is closed. Taxi is a claim.",
    );
}

#[test]
fn a_denial_that_meets_no_grant_is_reported() {
    check(
        IDLE_DENIAL,
        "By default every clerk can enter Vault. No trainee may enter Vault.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk may enter Vault. Every trainee must not enter Vault.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk can read every document. Tom may not read Payroll.",
    );
    check(
        IDLE_DENIAL,
        "No rare book can be borrowed. By default every member can borrow every book.",
    );
    check(
        IDLE_DENIAL,
        "By default every user can read every document. No user can read Payroll without a \
         token.",
    );
    check(
        QUIET,
        "By default every user can read every document. If a user does not provably have a \
         token then the user cannot read Payroll.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk can enter Lab. No clerk can enter Lab after Midnight.",
    );
    check(
        IDLE_DENIAL,
        "By default every claim is approved. No claim is approved without a receipt.",
    );
    check(
        IDLE_DENIAL,
        "By default every claim is approved. No manager approves a late claim.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk can read Payroll. No trainee can access Payroll.",
    );
    check(
        QUIET,
        "By default every clerk can enter Vault. No trainee can enter Vault.",
    );
    check(
        QUIET,
        "Every clerk can enter Lab. No trainee may enter Vault.",
    );
    check(
        QUIET,
        "Every clerk may smoke in Garden. Every clerk must not smoke in Lab.",
    );
    check(
        QUIET,
        "Every manager can approve Budget. No guest can enter Vault. Every clerk must not \
         smoke.",
    );
    check(
        QUIET,
        "John can swim. John cannot swim in Paris. Mary cannot dance. John sleeps. John does \
         not sleep in Paris.",
    );
    check(
        QUIET,
        "By default every clerk can enter Vault. Every trainee must not enter Vault. \
         Everybody who must not enter Vault cannot enter Vault.",
    );
}

#[test]
fn a_dropped_limit_is_reported() {
    check_asked(
        DROPPED_LIMIT,
        "Every user can read Payroll until 2020-01-01. Ann is a user.",
        "Can Ann read Payroll?",
    );
    check_asked(
        QUIET,
        "Every user can read Payroll until 2020-01-01. Ann is a user.",
        "Can Ann read Payroll until 2020-01-01?",
    );
    check_asked(
        DROPPED_LIMIT,
        "Every user can read Payroll with the approval of a manager. Ann is a user.",
        "Who can read Payroll?",
    );
    check(
        DROPPED_LIMIT,
        "Every user can read Payroll in Office. Everybody who can read Payroll is trusted.",
    );
    check_asked(
        QUIET,
        "Every user can read Payroll until 2020-01-01. Ann is a user. Bob can read Payroll.",
        "Can Bob read Payroll?",
    );
    check(
        DROPPED_LIMIT,
        "Every manager can sign Form1. Ann is a manager from 2020-01-01 to 2020-06-30.",
    );
    check(
        QUIET,
        "If X is a manager from S to E and S =< Today and Today =< E then X can sign Form1. \
         Ann is a manager from 2020-01-01 to 2020-06-30.",
    );
    check_asked(
        DROPPED_LIMIT,
        "Ann works for Acme until 2020-01-01.",
        "Does Ann work for Acme?",
    );
    check(
        DROPPED_LIMIT,
        "Every valid card opens Door1. Card1 is a card and is valid until 2020-01-01.",
    );
    check(
        DROPPED_LIMIT,
        "If the rate of Vat is R and R > 0 then Vat applies. The rate of Vat is 20% from \
         2011-01-04.",
    );
    check(
        DROPPED_LIMIT,
        "Every pupil whose score is at least 50 is qualified. Sue is a pupil. The score of \
         Sue is 90 in Art.",
    );
    check_asked(
        DROPPED_LIMIT,
        "The fee of Bob is $5 daily.",
        "What is the fee of Bob?",
    );
    check_with(
        DROPPED_LIMIT,
        "Every manager can sign Form1.",
        &[(
            "name,end\nAnn,2020-01-01\n",
            "{{name}} is a manager until {{end}}.",
        )],
        None,
    );
    check_asked(QUIET, "John sleeps in Paris.", "Does John sleep?");
    check_asked(QUIET, "John can swim in Paris.", "Can John swim?");
    check(
        QUIET,
        "Ann rents Flat1 from Hobb. Ann pays before 2020-01-01. Everybody who rents Flat1 and \
         who pays is a tenant.",
    );
    check_asked(
        QUIET,
        "Every clerk must pay before 2031-01-01. Ann is a clerk.",
        "Must Ann pay?",
    );
    check(
        QUIET,
        "Ann is a manager in Paris. Every manager can sign Form1.",
    );
}

#[test]
fn a_fact_that_was_meant_as_a_rule_is_reported() {
    check(
        GENERIC,
        "A customer who has a receipt gets a refund. Ann is a customer.",
    );
    check(
        QUIET,
        "Every customer who has a receipt gets a refund. Ann is a customer and has a receipt.",
    );
    check(
        GENERIC,
        "Every claim is approved unless it is blocked. A late claim is blocked.",
    );
    check(
        GENERIC,
        "The excess of a policy is $250. Policy1 is a policy.",
    );
    check(
        GENERIC,
        "By default the excess of a policy is $250. Policy1 is a policy.",
    );
    check(
        QUIET,
        "By default the excess of every policy is $250. Policy1 is a policy.",
    );
    check_with(
        GENERIC,
        "An employee's allowance is 25 days.",
        &[("name\nAnn\n", "{{name}} is an employee.")],
        None,
    );
    check(GENERIC, "4.2 A member pays a deposit. Nina is a member.");
    check(GENERIC, "A manager is an employee. Mia is a manager.");
    check(GENERIC, "Alcohol is not refundable. Item1 is some alcohol.");
    check(
        QUIET,
        "All alcohol is not refundable. Item1 is some alcohol.",
    );
    check(QUIET, "A man waits. He sleeps. John is a man.");
    check(QUIET, "A man waits. John is a man. Every man is a person.");
    check(
        QUIET,
        "A tall man owns a dog. The dog bites the man. John is a man.",
    );
    check(QUIET, "A man owns a dog. Every man is a person.");
    check(
        QUIET,
        "There is a manager who signs Claim1. Mia is a manager.",
    );
    check(QUIET, "The owner of Shop1 sells a book. Emma is a book.");
}

#[test]
fn a_thing_that_a_conclusion_invents_is_reported() {
    check(
        INVENTED,
        "If a loan is overdue then the borrower of the loan must pay a fine. Loan1 is an \
         overdue loan. Ann is the borrower of Loan1.",
    );
    check(
        QUIET,
        "If X is a borrower of an overdue loan then X must pay a fine. Loan1 is an overdue \
         loan. Ann is the borrower of Loan1.",
    );
    check(
        INVENTED,
        "Every clerk must notify his/her own manager. Ann is a clerk. Mia is the manager of \
         Ann.",
    );
    check(
        INVENTED,
        "If a pupil is absent then the pupil's parent is notified. Tim is an absent pupil. \
         Pam is a parent of Tim.",
    );
    check_with(
        INVENTED,
        "Every claim is signed by the manager of the claim.",
        &[(
            "id,manager\nTaxi,Mia\n",
            "{{id}} is a claim whose manager is {{manager}}.",
        )],
        None,
    );
    check(
        QUIET,
        "Every clerk must notify his/her own manager. Ann is a clerk.",
    );
    check(
        QUIET,
        "Every clerk has a friend of the clerk. Ann is a clerk. Bob is a friend of Ann.",
    );
    check(
        QUIET,
        "The fee of every order is 5. Order1 is an order. The fee of Ann is 7.",
    );
}

#[test]
fn cells_that_state_something_else_are_reported() {
    check_table(
        NO_THING,
        "claim,receipt\nTaxi,Scan1\nHotel,N/A\n",
        "{{receipt}} supports {{claim}}.",
    );
    check_table(
        NO_THING,
        "claim,receipt\nTaxi,yes\nHotel,no\n",
        "{{receipt}} is a receipt of {{claim}}.",
    );
    check_table(
        NO_THING,
        "name,boss\nAnn,Mia\nMia,-\n",
        "The manager of {{name}} is {{boss}}.",
    );
    check_table(
        NO_THING,
        "claim,receipt\nTaxi,12\nHotel,none\n",
        "Receipt-{{receipt}} supports {{claim}}.",
    );
    check_table(
        QUIET,
        "name,consent\nAnn,yes\nBob,no\n",
        "The consent of {{name}} is {{consent}}.",
    );
    check_table(
        QUIET,
        "name,consent\nAnn,yes\nBob,no\nCy,\n",
        "If \"{{consent}}\" is \"yes\" then {{name}} agrees.",
    );
    check_table(
        QUIET,
        "name,country\nAnn,NO\nBob,SE\nNan,NA\n",
        "{{name}} lives in {{country}}.",
    );
    check_table(
        NO_THING,
        "name,team\nAnn,Audit;Sales\n",
        "{{name}} is a member of {{team}}.",
    );
    check_table(
        NO_THING,
        "name,team\nAnn,\"Audit, Sales\"\nBob,Legal\n",
        "{{name}} is a member of {{team}}.",
    );
    check_table(
        QUIET,
        "name,firm\n\"Lee, Ann\",\"Acme, Inc.\"\n\"Roy, Bob\",Acme\n",
        "{{name}} works for {{firm}}.",
    );
    check_table(
        QUIET,
        "name,day\nAnn,\"March 14, 2031\"\nBob,2031-03-15\n",
        "{{name}} starts on {{day}}.",
    );
    check_table(SAME_ID, "id\n1.1\n1.10\n", "{{id}} is a clause.");
    check_table(QUIET, "id\n1.1\n1.10\n", "Id-{{id}} is a clause.");
    check_table(
        QUIET,
        "name,price\nAnn,1.1\nBob,1.10\n",
        "The price of {{name}} is {{price}}.",
    );
    check_table(SAME_ID, "a,b\n1,12\n11,2\n", "Seat{{a}}{{b}} is a seat.");
    check_table(
        QUIET,
        "a,b\n1,12\n11,2\n1,12\n",
        "Seat-{{a}}-{{b}} is a seat.",
    );
    check_table(
        SAME_ID,
        "claim,by\n1,2\n2,1\n",
        "{{by}} is an employee and submits {{claim}}. {{claim}} is a claim.",
    );
    check_table(
        QUIET,
        "claim,by\n1,2\n2,1\n",
        "{{by}} is an employee and submits Claim-{{claim}}. Claim-{{claim}} is a claim.",
    );
    check_table(
        QUIET,
        "claim,by\n101,2\n102,1\n",
        "{{by}} is an employee and submits {{claim}}. {{claim}} is a claim.",
    );
    check_table(
        QUIET,
        "id,boss\n1,2\n2,3\n",
        "{{id}} is an employee and reports to {{boss}}. {{boss}} is a manager.",
    );
    check_with(
        SAME_ID,
        "",
        &[
            ("id\n1\n2\n", "{{id}} is an order."),
            ("id\n2\n3\n", "{{id}} is a customer."),
        ],
        None,
    );
    check_table(
        DROPPED_RULE,
        "band,low,high\nSmall,0,100\nTop,100,\n",
        "If the total of an order is T and T >= {{low}} and T < {{high}} then the order \
         enters {{band}}.",
    );
    check_table(
        QUIET,
        "name,age\nAnn,\nBob,3\n",
        "{{name}} is a clerk whose age is {{age}}.",
    );
}

#[test]
fn the_advised_wording_gives_the_readers_answer() {
    for (text, question, answer) in [
        (
            "Tim is a child of Ann. If Y is a child of X then X has Y.",
            "Does Ann have a child?",
            "yes",
        ),
        (
            "By default every clerk is eligible. Ann is an ineligible clerk. \
             Everything that is ineligible is not eligible.",
            "Is Ann eligible?",
            "no",
        ),
        (
            "By default every user can read Payroll. Ann is a user. Bob is a user and has a token. \
             If a user does not provably have a token then the user cannot read Payroll.",
            "Who can read Payroll?",
            "Bob",
        ),
        (
            "Ann is a manager until 2001-01-01. Bob is a manager until 2999-01-01. \
             If X is a manager until E and Today =< E then X can sign Form1.",
            "Who can sign Form1?",
            "Bob",
        ),
        (
            "If X is a borrower of a loan then X must pay. Loan1 is a loan. Ann is a borrower of Loan1.",
            "Who must pay?",
            "Ann",
        ),
    ] {
        assert_eq!(ask(&knowing(text), question), answer, "{text}");
    }
}

#[test]
fn a_later_fact_brings_the_warning_once_and_cites_both_places() {
    let mut knowledge = knowing(
        "Every order is payable unless it is cancelled. \
         Order1 is a cancelled order whose status is Open.",
    );
    let report = knowledge
        .add(ace("Order2 is an order whose status is Cancelled."))
        .unwrap();
    assert!(ids(report.diagnostics()).contains(&TWO_WORDINGS));
    let mut warnings = report.diagnostics().iter();
    let warning = warnings.find(|it| it.id() == TWO_WORDINGS).unwrap();
    assert_eq!(warning.labels().count(), 1);
    let report = knowledge
        .add(ace("Order3 is an order whose status is Cancelled."))
        .unwrap();
    assert!(!ids(report.diagnostics()).contains(&TWO_WORDINGS));
}

#[test]
fn a_question_is_warned_each_time_and_among_many_facts() {
    let facts = (0..100).map(|at| format!("Clerk{at} may read File{at}. "));
    let knowledge = knowing(&String::from_iter(facts));
    for _ in 0..2 {
        let answer = knowledge.ask("Can Clerk99 read File99?").unwrap();
        assert!(ids(answer.diagnostics()).contains(&TWO_WORDINGS));
    }
    let answer = knowledge.ask("Can Clerk99 read File98?").unwrap();
    assert!(!ids(answer.diagnostics()).contains(&TWO_WORDINGS));
}

#[test]
fn rarer_forms_of_each_kind_are_reported() {
    check(
        TWO_WORDINGS,
        "Every request is granted unless a manager rejects it. \
         Req1 is a rejected request. Mia is a manager and rejects Req2.",
    );
    check(
        TWO_WORDINGS,
        "By default every user is active. Ann is a user whose status is Inactive.",
    );
    check(
        QUIET,
        "By default every user is active. Ann is a user whose status is Inactive. \
         If the status of X is Inactive then X is not active.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk can enter Vault. Every trainee should not enter Vault.",
    );
    check(
        IDLE_DENIAL,
        "By default every clerk can enter Vault. No trainee enters Vault.",
    );
    check(
        IDLE_DENIAL,
        "By default every claim is approved. No late claim can be approved.",
    );
    check(
        QUIET,
        "By default every claim is approved. No late claim is approved.",
    );
    check(GENERIC, "A claim expires after 30 days. Taxi is a claim.");
    check(
        INVENTED,
        "Every clerk may see his/her own file. Ann has File1. File1 is a file.",
    );
    check(
        DROPPED_LIMIT,
        "Ann earns $500 monthly. If X earns Y and Y < $1000 then X is poor.",
    );
    check(
        DROPPED_LIMIT,
        "Ann is a manager since 2999-01-01. Every manager can read Ledger.",
    );
    check(
        QUIET,
        "Ann is a manager since 2001-01-01. Every manager can read Ledger.",
    );
    check_asked(QUIET, "Ann visits Bob daily.", "Does Ann visit Bob?");
    check_asked(
        DROPPED_LIMIT,
        "Every manager may spend up to $500. Mia is a manager.",
        "May Mia spend $200?",
    );
    check_asked(
        UNDECIDED_NEGATION,
        "Ann is a clerk. Bob is a clerk and is not busy.",
        "Who is not busy?",
    );
    check_asked(
        UNNAMED_PERMISSION,
        "Every claim can be approved by a manager. Mia is a manager. Taxi is a claim.",
        "Can Mia approve Taxi?",
    );
}
