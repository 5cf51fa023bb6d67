//! A long policy in an owner's words. Each section has a term of its own, and all share their verbs,
//! adjectives and attributes.

use std::fmt::Write;

const TOPICS: [&str; 40] = [
    "travel",
    "hotel",
    "meal",
    "fuel",
    "software",
    "hardware",
    "furniture",
    "equipment",
    "insurance",
    "pension",
    "vehicle",
    "laboratory",
    "library",
    "hospital",
    "kitchen",
    "garden",
    "warehouse",
    "factory",
    "airport",
    "railway",
    "energy",
    "water",
    "timber",
    "steel",
    "textile",
    "music",
    "cinema",
    "museum",
    "theatre",
    "stadium",
    "conference",
    "tuition",
    "medicine",
    "property",
    "telephone",
    "computer",
    "bicycle",
    "ferry",
    "clinic",
    "studio",
];
const KINDS: [&str; 25] = [
    "claim",
    "order",
    "invoice",
    "request",
    "contract",
    "application",
    "loan",
    "booking",
    "permit",
    "report",
    "ticket",
    "shipment",
    "proposal",
    "subscription",
    "reservation",
    "lease",
    "voucher",
    "complaint",
    "project",
    "account",
    "certificate",
    "agreement",
    "transaction",
    "tender",
    "petition",
];

/// `{term}` is the section's term, and `{n}` its number.
const SECTION: [&str; 20] = [
    "Every {term} whose amount exceeds ${n}00 is large.",
    "Every {term} is urgent if its due date is before 2031-03-01 or its priority is at least 4.",
    "Managers may approve any {term} that is not large.",
    "A manager must not approve their own {term}.",
    "Directors may approve any {term}, unless it is disputed.",
    "If a director signs {a term}, the {term} is authorised.",
    "{A term} is payable if: (a) it is authorised; (b) it has a receipt; and (c) it is not disputed.",
    "The tax of {a term} is 15% of its amount, rounded to the nearest cent.",
    "The handling fee of {a term} is $25 if it is urgent, otherwise $10.",
    "The refund of {a term} is the lesser of its amount minus its handling fee and ${n}50.",
    "{A term} without a receipt is incomplete.",
    "An employee who submits more than 3 {term}s must attend a review.",
    "{A term} is late if its payment date is more than 30 days after its due date.",
    "A clerk may cancel {a term} only if it is incomplete, late or disputed.",
    "{A term} is foreign when its code starts with \"X{n}\".",
    "Case{n} is {a term} of Employee{n}.",
    "The amount of Case{n} is $9,000, and its priority is 5.",
    "Director{n} is a director who signs Case{n}.",
    "Case{n} has a receipt, a code of \"X{n}-A\", a due date of 2031-01-10 and a payment date of 2031-02-20.",
    "Employee{n} is an employee, a clerk and a manager, and submits Case{n}.",
];

/// The terms repeat after 20,000 sentences.
pub fn handbook(sentences: usize) -> String {
    let mut text = String::from("Policy: Handbook\n");
    for (at, sentence) in SECTION.iter().cycle().take(sentences).enumerate() {
        let section = at / SECTION.len();
        let kind = KINDS[section % KINDS.len()];
        let term = format!("{} {kind}", TOPICS[section / KINDS.len() % TOPICS.len()]);
        let n = if term.starts_with(['a', 'e', 'i']) {
            "n"
        } else {
            ""
        };
        let sentence = sentence
            .replace("{A term}", &format!("A{n} {term}"))
            .replace("{a term}", &format!("a{n} {term}"))
            .replace("{term}", &term)
            .replace("{n}", &(section + 1).to_string());
        _ = writeln!(text, "{sentence}");
    }
    text
}
