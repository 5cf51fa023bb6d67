//! What acec says about a policy: answers, reasons, paraphrases and faults, in its owner's terms.

use acec_reasoner::{KnowledgeBase, Reader};

use crate::{ace, ask, knowing};

fn policy(text: &str) -> KnowledgeBase {
    knowing(&format!("Policy: Test\n{text}"))
}

#[track_caller]
fn assert_says(text: &str, question: &str, expected: &str) {
    assert_eq!(policy(text).ask(question).unwrap().to_string(), expected);
}

/// The steps of the reasons, without their places and the rules that they quote.
fn steps(knowledge: &KnowledgeBase, question: &str) -> Vec<String> {
    let answer = knowledge.why(question).unwrap();
    let trees = Vec::from_iter(answer.reasons().iter().map(ToString::to_string)).join("\n");
    let steps = trees
        .lines()
        .map(|it| it.trim_start_matches(['│', '├', '└', '─', ' ']));
    let steps = steps.filter(|it| !it.starts_with("by: "));
    steps
        .map(|it| it.split("  [").next().unwrap().to_owned())
        .collect()
}

#[test]
fn values_are_written_as_the_owner_writes_them_and_json_keeps_its_spellings() {
    let text = "The unit price of Lamp is $1,250.50. The tax rate of Lamp is 15%. \
                The start time of Shift1 is 22:00. The category of Lunch is \"meal\".";
    for (question, said, value) in [
        (
            "What is the unit price of Lamp?",
            "The unit price of Lamp is $1,250.50.",
            "1250.5 USD",
        ),
        (
            "What is the tax rate of Lamp?",
            "The tax rate of Lamp is 15%.",
            "0.15",
        ),
        (
            "What is the start time of Shift1?",
            "The start time of Shift1 is 22:00.",
            "22:00",
        ),
        (
            "What is the category of Lunch?",
            "The category of Lunch is \"meal\".",
            "meal",
        ),
    ] {
        assert_says(text, question, said);
        assert_eq!(ask(&policy(text), question), value);
    }
}

#[test]
fn a_hyphen_stays_only_where_the_policy_has_one() {
    let text = "Order1 is a purchase order. Van1 is a write-off. Ann is full-time.";
    assert_says(
        text,
        "Is Order1 a purchase order?",
        "Yes. Order1 is a purchase order.",
    );
    assert_says(text, "Is Van1 a write-off?", "Yes. Van1 is a write-off.");
    assert_says(text, "Who is full-time?", "Ann is full-time.");
}

#[test]
fn a_denial_is_told_from_an_absence() {
    let text = "Clerks may open the Ledger. Guests must not open the Ledger. Clerks are eligible. \
                No guest is eligible. Ann is a clerk. Gus is a guest. Bob is a driver.";
    for (question, said) in [
        ("Is Gus eligible?", "No. Gus is not eligible."),
        (
            "Is Bob eligible?",
            "Not as far as is known. Bob is not eligible.",
        ),
        ("May Ann open the Ledger?", "Yes. Ann may open the Ledger."),
        (
            "May Gus open the Ledger?",
            "No. Gus may not open the Ledger.",
        ),
        (
            "May Bob open the Ledger?",
            "Not as far as is known. Nothing says that Bob may open the Ledger.",
        ),
    ] {
        assert_says(text, question, said);
    }
}

#[test]
fn having_and_bounds_read_as_they_were_written() {
    let text = "Ann has a child. Ann may spend up to $500. Ann is on leave.";
    assert_says(text, "Does Ann have a child?", "Yes. Ann has a child.");
    assert_says(
        text,
        "May Ann spend up to $500?",
        "Yes. Ann may spend up to $500.",
    );
    assert_says(text, "Is Ann on leave?", "Yes. Ann is on leave.");
}

#[test]
fn a_proof_calculates_and_compares_in_words() {
    let fees = policy(
        "The fee of a lease is the lesser of 5% of its rent and $50. Lease1 is a lease. \
         The rent of Lease1 is $1,400.",
    );
    assert_eq!(
        steps(&fees, "What is the fee of Lease1?")[3..],
        [
            "The lesser of 5% of $1,400 and $50 is $50.",
            "5% of $1,400 is $70."
        ]
    );
    let shifts = policy(
        "A shift is hard if it starts after 22:00 and its length exceeds 6 hours and its load is \
         over its limit. Shift1 is a shift. Shift1 starts at 23:00. The length of Shift1 is 8 hours. \
         The load of Shift1 is 85%. The limit of Shift1 is 80%.",
    );
    let steps = steps(&shifts, "Is Shift1 hard?");
    for step in [
        "23:00 is after 22:00.",
        "8 hours is more than 6 hours.",
        "85% is more than 80%.",
    ] {
        assert!(
            steps.contains(&step.to_owned()),
            "{step} is not in {steps:#?}"
        );
    }
}

#[test]
fn an_invented_thing_is_described_in_the_step_that_gives_it() {
    let knowledge = policy(
        "Every clerk gets annual leave. Every clerk must provide a medical certificate. Ann is a clerk.",
    );
    assert_eq!(
        steps(&knowledge, "Does Ann get annual leave?"),
        ["Ann gets annual leave.", "Ann is a clerk."]
    );
    assert_eq!(
        steps(&knowledge, "Must Ann provide a medical certificate?"),
        ["Ann must provide a medical certificate.", "Ann is a clerk."]
    );
}

#[test]
fn why_not_shows_the_exception_that_blocked_a_rule() {
    let knowledge = policy(
        "A customer who gets no refund gets a voucher. Bob is a customer. Refund1 is a refund. \
         Bob gets Refund1.",
    );
    assert_eq!(
        steps(&knowledge, "Does Bob get a voucher?")[..4],
        [
            "Bob gets a voucher. (fails)",
            "Bob gets a voucher. (this rule could conclude it)",
            "Bob is a customer. (holds)",
            "Bob gets Refund1. (this exception applies)",
        ]
    );
}

#[test]
fn why_not_looks_into_the_rules_that_could_prohibit() {
    let knowledge =
        policy("Only directors may sign contracts. Helen is a director. C1 is a contract.");
    let steps = steps(&knowledge, "Is Helen prohibited from signing C1?");
    assert_eq!(
        steps[1],
        "Helen may not sign C1. (this rule could conclude it)"
    );
    assert_eq!(
        steps.last().unwrap(),
        "Helen is a director. (this exception applies)"
    );
}

#[test]
fn a_breach_is_told_in_the_same_words() {
    let knowledge = policy("Every new member must attend a safety briefing. Ann is a new member.");
    let breaches = knowledge.duties().unwrap();
    assert_eq!(
        Vec::from_iter(breaches.iter().map(|it| it.message())),
        ["Ann must attend a safety briefing. Ann does not attend a safety briefing."]
    );
}

#[test]
fn a_paraphrase_is_an_explicit_policy() {
    for (written, explicit) in [
        (
            "Remote users must use a token.",
            "Every remote user must use a token.",
        ),
        (
            "A purchase order is large if its amount exceeds $5,000.",
            "If the amount of a purchase order is more than $5,000 then the purchase order is large.",
        ),
        (
            "Customers without a receipt get a voucher.",
            "If a customer does not provably have a receipt then the customer gets a voucher.",
        ),
        (
            "A request is approved unless a manager rejects it.",
            "If a request is not provably rejected by a manager then the request is approved.",
        ),
    ] {
        let reading = Reader::default().read(&ace(&format!("Policy: Test\n{written}")));
        assert_eq!(
            reading.unwrap().paraphrase().unwrap(),
            format!("Policy: Test\n\n{explicit}")
        );
    }
}

/// The message and the help of a sentence's only error.
#[track_caller]
fn fault(sentence: &str) -> (String, String) {
    let error = Reader::default()
        .read(&ace(&format!("Policy: Test\n{sentence}")))
        .unwrap_err();
    let [only] = error.diagnostics() else {
        panic!("{error}");
    };
    assert!(!error.to_string().contains("ACE"), "{error}");
    (only.message().to_owned(), only.help().unwrap().to_owned())
}

#[test]
fn a_slip_gets_its_reason_and_a_wording_that_works() {
    for (written, reason, mended) in [
        (
            "An employee who have a child is eligible.",
            "`have` does not agree with its subject",
            "An employee who has a child is eligible.",
        ),
        (
            "All employee are eligible.",
            "`employee` does not agree with `all`",
            "All employees are eligible.",
        ),
        (
            "A claim large if its amount exceeds $500.",
            "a verb is missing here",
            "A claim is large if its amount exceeds $500.",
        ),
        (
            "A claim is valid unles it is late.",
            "`unles` may be a slip for `unless`",
            "A claim is valid unless it is late.",
        ),
        (
            "A claim is is valid.",
            "`is` is written twice",
            "A claim is valid.",
        ),
        (
            "Employees must to wear a badge.",
            "`must` takes no `to`",
            "Employees must wear a badge.",
        ),
    ] {
        assert_eq!(fault(written), (reason.into(), format!("write: {mended}")));
        policy(mended);
    }
}

#[test]
fn a_fault_with_no_sure_mending_gets_advice() {
    for (written, help) in [
        (
            "I refund every damaged item.",
            "say who it is, as in: The owner refunds every damaged item.",
        ),
        (
            "A claim is late if its date is after 15/01/2031.",
            "write 2031-01-15, or put it in quotes if it is no date",
        ),
        (
            "A claim is late if its date is after 05.01.2031.",
            "write the one that you mean: 2031-01-05 or 2031-05-01",
        ),
        (
            "A claim is valid ~ noon.",
            "write it in words, or put the text that has it in quotes",
        ),
    ] {
        assert_eq!(fault(written).1, help);
    }
}

#[test]
fn two_meanings_are_shown_in_words_that_are_accepted() {
    for (written, readings) in [
        (
            "If a manager meets a clerk then he is happy.",
            [
                "If a manager meets a clerk then the manager is happy.",
                "If a manager meets a clerk then the clerk is happy.",
            ],
        ),
        (
            "A claim is valid if it is signed and it is dated or it is stamped.",
            [
                "If a claim is signed and the claim is dated, or the claim is stamped then the claim is valid.",
                "If a claim is signed, and the claim is dated or is stamped then the claim is valid.",
            ],
        ),
    ] {
        assert_eq!(
            fault(written).1,
            format!("write the one that you mean:\n  {}", readings.join("\n  "))
        );
        for reading in readings {
            policy(reading);
        }
    }
}

#[test]
fn an_answer_to_how_many_states_the_number() {
    let text = "A1 and A2 are accounts. Ann is the owner of A1. Acme and Bolt are suppliers. \
                P1, P2 and P3 are orders. The supplier of P1 is Acme. The supplier of P2 is Acme. \
                The supplier of P3 is Bolt. Teachers may tutor pupils. Tom is a teacher. \
                Al and Bo are pupils.";
    for (question, said) in [
        (
            "How many accounts have no owner?",
            "Exactly 1 account does not have an owner.",
        ),
        (
            "How many suppliers have more than 1 order?",
            "There is exactly 1 such supplier.",
        ),
        ("How many pupils may Tom tutor?", "Tom may tutor 2 pupils."),
    ] {
        assert_says(text, question, said);
        assert!(policy(text).ask(question).unwrap().diagnostics().is_empty());
    }
}

#[test]
fn an_average_of_percentages_is_a_percentage() {
    assert_says(
        "Acme and Bolt are suppliers. The rate of Acme is 35%. The rate of Bolt is 10%.",
        "What is the average rate of the suppliers?",
        "The average of the rates of the suppliers is 22.5%.",
    );
}

#[test]
fn a_verb_keeps_the_perfect_in_which_it_is_written() {
    let text = "C4 and C5 are certificates. C4 has expired.";
    assert_says(text, "Which certificates have expired?", "C4 has expired.");
    assert_says(
        text,
        "Has C5 expired?",
        "Not as far as is known. C5 has not expired.",
    );
}

#[test]
fn a_proof_multiplies_nothing_by_zero() {
    let shop = policy(
        "By default a customer gets $5. A customer who has no balance is clear. \
         A customer who has any balance is open. Ann and Bo are customers. \
         The balance of Ann is $0. The balance of Bo is $4.",
    );
    for (question, last) in [
        (
            "Does Ann get $5?",
            "Nothing gives another amount. (other than by default)",
        ),
        (
            "Is Ann clear?",
            "Ann does not have a balance. (as far as is known)",
        ),
        ("Is Bo open?", "$4 is not $0."),
    ] {
        assert_eq!(steps(&shop, question).last().unwrap(), last);
    }
}

#[test]
fn the_answer_for_a_difference_is_its_value() {
    assert_says(
        "The charge of S1 is €315. The charge of S2 is €140.",
        "What is the difference between the charge of S2 and the charge of S1?",
        "€175.",
    );
}
