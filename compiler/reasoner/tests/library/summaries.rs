//! The short form of reasons, and the wording of some answers of a policy.

use acec_reasoner::{KnowledgeBase, Reader, Verdict};

use crate::{ace, knowing};

fn office() -> KnowledgeBase {
    knowing(
        "Policy: Office
        1. A room is ready if: (a) it is clean; and (b) a supervisor has inspected it.
        2. Employees may work from home.
        3. Trainees must not work from home.
        4. The bonus of an employee is 10% of their salary plus their allowance unless they are a trainee.
        5. The allowance of an employee is half of their salary.
        6. An employee is senior if their salary is at least $600.
        R1 is a clean room. R2 is a clean room. Sam is a supervisor. Sam inspects R2.
        Ben is an employee. Ben is a trainee. The salary of Ben is $500.
        Al is an employee. The salary of Al is $700. Cy is a guest.",
    )
}

#[test]
fn a_summary_has_the_decision_and_what_made_it() {
    let knowledge = office();
    for (question, expected) in [
        (
            "Is Al senior?",
            "Al is senior under clause 6, because Al is an employee and the salary of Al is $700 \
             (at least $600).",
        ),
        (
            "May Ben work from home?",
            "Ben may not work from home under clause 3, because Ben is a trainee.",
        ),
        (
            "What is the bonus of Al?",
            "The bonus of Al is $420, which is 10% of $700 plus $350, under clause 4, because Al is \
             an employee, the salary of Al is $700, the allowance of Al is $350, and Al is not a \
             trainee as far as is known. The allowance of Al is $350, which is 0.5 times $700, \
             under clause 5.",
        ),
        (
            "Is Ben senior?",
            "It is not established that Ben is senior under clause 6, because the salary of Ben is \
             $500 (less than $600).",
        ),
        (
            "What is the bonus of Ben?",
            "It is not established that Ben has a bonus under clause 4, because Ben is a trainee.",
        ),
        ("Is Cy a guest?", "Cy is a guest."),
    ] {
        assert_eq!(knowledge.why(question).unwrap().summary(), expected);
    }
}

#[test]
fn a_summary_of_a_long_proof_stays_short() {
    let links = (0..40).map(|it| format!("Clerk{it} reports to Clerk{}.\n", it + 1));
    let knowledge = knowing(&format!(
        "Policy: Chain\nClerk40 is informed. Anyone who reports to somebody who is informed is informed.\n{}",
        String::from_iter(links)
    ));
    let summary = knowledge.why("Is Clerk0 informed?").unwrap().summary();
    assert!(
        summary.starts_with("Clerk0 is informed, because"),
        "{summary}"
    );
    assert!(
        summary.ends_with("further steps.") && summary.len() < 700,
        "{summary}"
    );
}

#[test]
fn why_with_not_gives_what_stands_in_the_way() {
    let knowledge = office();
    for (question, said, ground) in [
        ("Why is R1 not ready?", "R1 is not ready.", "inspect"),
        (
            "Why does Al have no car?",
            "Al does not have a car.",
            "(fails",
        ),
        ("Why isn't R2 ready?", "R2 is ready.", "Sam inspects R2."),
        (
            "Why can't Ben work from home?",
            "Ben may not work from home.",
            "Ben is a trainee.",
        ),
        (
            "Why can't Al work from home?",
            "Al may work from home.",
            "Al is an employee.",
        ),
        (
            "Why can't Cy work from home?",
            "Nothing says that Cy may work from home.",
            "Cy is an employee. (fails",
        ),
    ] {
        let answer = knowledge.ask(question).unwrap();
        assert_eq!(answer.to_string(), said);
        let reasons = answer.reasons()[0].to_string();
        assert!(reasons.contains(ground), "{reasons}");
    }
    let plain = knowledge.ask("Is R1 not ready?").unwrap();
    assert_eq!(plain.to_string(), "Yes. R1 is not ready.");
    let asked_why = knowledge.ask("Why is R1 not ready?").unwrap();
    assert_eq!(asked_why.verdict(), Some(Verdict::Yes));
}

#[test]
fn an_answer_says_all_that_was_asked_and_no_more() {
    let knowledge = knowing(
        "Policy: School
        Tutors may tutor pupils. Tom is a tutor. Pia and Max are pupils.
        Managers may cancel trips. Managers may resign. Sue is a manager. T1, T2 and T3 are trips.
        Tutors must not cancel trips.
        The salary of Tom is $5. The salary of Sue is $7.",
    );
    for (question, expected) in [
        ("How many pupils may Tom tutor?", "Tom may tutor 2 pupils."),
        (
            "What may Sue do?",
            "Sue may cancel T1.\nSue may cancel T2.\nSue may cancel T3.\nSue may resign.",
        ),
        (
            "What may Tom not do?",
            "Tom may not cancel T1.\nTom may not cancel T2.\nTom may not cancel T3.",
        ),
        (
            "Who has the highest salary?",
            "The salary of Sue is $7. The highest of the salaries is $7.",
        ),
    ] {
        assert_eq!(knowledge.ask(question).unwrap().to_string(), expected);
    }
}

#[test]
fn a_text_is_paraphrased_with_the_words_of_its_templates() {
    let text = ace(
        "Policy: Fines\nA ticket is late if it was paid more than 28 days after it was issued.",
    );
    let template = "{{id}} is a ticket. The issue date of {{id}} is {{issued}}. \
                    The payment date of {{id}} is {{paid}}.";
    let reading = Reader::default()
        .read_together(&[text], &[template])
        .remove(0);
    let said = reading.unwrap().paraphrase().unwrap();
    assert!(said.contains("payment") && said.contains("late"), "{said}");
}

#[test]
fn a_summary_does_not_state_what_is_set_aside() {
    let knowledge = knowing(
        "Policy: Grant
        1. Residents are eligible.
        2. Notwithstanding clause 1, students are not eligible.

        Bo is a resident and is a student.",
    );
    let summary = knowledge.why("Is Bo eligible?").unwrap().summary();
    assert!(
        summary.starts_with("Bo is not eligible under clause 2"),
        "{summary}"
    );
    assert!(summary.contains("gives way to clause 2"), "{summary}");
    assert!(
        !summary.contains("Bo is eligible") && !summary.contains("under clause 1"),
        "{summary}"
    );
}
