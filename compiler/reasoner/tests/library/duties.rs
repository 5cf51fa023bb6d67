//! The duties and prohibitions of a policy that have a count or a bound.

use crate::knowing;

/// Each finding, with `?` in the place of the words that say that it is unchecked.
fn findings(text: &str) -> Vec<String> {
    let breaches = knowing(&format!("Policy: Test\n{text}")).duties().unwrap();
    let said = breaches.iter().map(|it| {
        let unchecked = "This is not checked, since no fact gives an amount to compare.";
        assert_eq!(it.is_unchecked(), it.message().ends_with(unchecked));
        it.message().replace(unchecked, "?")
    });
    said.collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(findings(text), expected, "{text}");
}

#[test]
fn a_prohibition_with_a_count_is_broken_by_too_many_or_too_few() {
    check(
        "A user must not hold more than one role. Al and Bo are users. R1 and R2 are roles. Al \
         holds R1. Al holds R2. Bo holds R1.",
        &["Al may not hold more than 1 role. Al holds 2 roles."],
    );
    check(
        "A key must not be shared by more than 2 users. K1 and K2 are keys. Al, Bo and Cy are \
         users. Al shares K1. Bo shares K1. Cy shares K1. Al shares K2.",
        &["K1 may not be shared by more than 2 users. 3 users share K1."],
    );
    check(
        "Al must not hold more than 1 role. R1 and R2 are roles. Al holds R1. Al holds R2.",
        &["Al may not hold more than 1 role. Al holds 2 roles."],
    );
    check(
        "A guest must not borrow 2 books. G and H are guests. G borrows 3 books. B1 is a book. \
         H borrows B1.",
        &["G may not borrow 2 books. G borrows 3 books."],
    );
    check(
        "A team must not have fewer than 2 members. T1 and T2 are teams. Al and Bo are members \
         of T1. Cy is a member of T2.",
        &["T2 may not have less than 2 members. T2 has 1 member."],
    );
}

#[test]
fn a_prohibition_with_a_bound_is_unchecked_where_no_amount_is_given() {
    check(
        "A claim must not exceed $500. C1, C2 and C3 are claims. The amount of C1 is $600. The \
         amount of C2 is $500.",
        &[
            "The amount of C1 may not be more than $500. The amount of C1 is $600.",
            "The amount of C3 may not be more than $500. ?",
        ],
    );
    check(
        "A guest must not stay for more than 3 days. G, H and J are guests. G stays for 1 week. \
         H stays for 2 days. J stays.",
        &[
            "G may not stay for more than 3 days. G stays for 7 days.",
            "J may not stay for more than 3 days. ?",
        ],
    );
    check(
        "A guest must not spend more than $50. G, H and J are guests. G spends $60. H spends \
         $10.",
        &["G may not spend more than $50. G spends $60."],
    );
    check(
        "A user must not hold more than their limit. Al is a user. The limit of Al is $5. Al \
         holds $6.",
        &["Al may not hold more than $5. Al holds $6."],
    );
}

#[test]
fn a_permission_with_a_bound_is_no_duty() {
    check("Members may borrow up to 5 books. Al is a member.", &[]);
}

#[test]
fn a_duty_with_a_count_is_met_by_enough_things() {
    check(
        "Each permit must be signed by two supervisors. P1 and P2 are permits. Sam and Sue are \
         supervisors. Sam and Sue signed P1. Sam signed P2.",
        &["2 supervisors must sign P2. 1 supervisor signs P2."],
    );
    check(
        "Every crew must have at least one medic. Red and Blue are crews. Bea is a medic of \
         Red.",
        &["Blue must have at least 1 medic. Blue has 0 medics."],
    );
    check(
        "Every account must have exactly one owner. A1, A2 and A3 are accounts. Ann is an owner \
         of A1. Ann is an owner of A2. Bo is an owner of A2.",
        &[
            "A2 must have 1 owner. A2 has 2 owners.",
            "A3 must have 1 owner. A3 has 0 owners.",
        ],
    );
    check(
        "A team must have no more than 1 member. T1 and T2 are teams. Al and Bo are members of \
         T1. Cy is a member of T2.",
        &["T1 must have up to 1 member. T1 has 2 members."],
    );
    for rule in [
        "Each order must be approved by at least two senior managers.",
        "At least two senior managers must approve each order.",
    ] {
        let found = findings(&format!(
            "{rule} O1 and O2 are orders. Al and Bo are senior managers. Cy is a manager. \
             Al and Bo approve O1. Al and Cy approve O2."
        ));
        assert!(
            matches!(&found[..], [only] if only.ends_with("1 senior manager approves O2.")),
            "{found:?}"
        );
    }
}

#[test]
fn a_count_is_unchecked_where_the_facts_have_other_words() {
    check(
        "Every crew must have at least one medic. Red is a crew. Bea is a medic. Bea is in Red.",
        &["Red must have at least 1 medic. ?"],
    );
    check(
        "A guest must stay for at least 2 nights. G, H and J are guests. G stays for 3 nights. \
         H stays for 3 days. J stays for 1 night.",
        &[
            "H must stay for at least 2 nights. ?",
            "J must stay for at least 2 nights. J stays for 1 night.",
        ],
    );
}

#[test]
fn a_duty_with_a_bound_is_met_by_an_amount_within_it() {
    check(
        "Backups must be retained for at least 7 years. B1, B2, B3, B4 and B5 are backups. B1 \
         is retained for 10 years. B2 is retained for 2 years. B3 is retained. B4 is retained \
         for at least 8 years.",
        &[
            "B2 must be retained for at least 7 years. B2 is retained for 2 years.",
            "B3 must be retained for at least 7 years. ?",
            "B5 must be retained for at least 7 years. B5 is not retained for at least 7 years.",
        ],
    );
    check(
        "A guest must pay a fee of at least $5. G and H are guests. G pays a fee of $7. H pays \
         a fee of $3.",
        &["H must pay a fee of at least $5. H pays $3."],
    );
    check(
        "A guest must leave before 2031-01-01. G and H are guests. G leaves on 2030-05-05. H \
         leaves on 2031-05-05.",
        &["H must leave before 2031-01-01. H leaves on 2031-05-05."],
    );
    check(
        "A guest must be at least 18 years old. G, H and J are guests. G is 20 years old. H is \
         12 years old.",
        &[
            "H must have an age of at least 18 years. The age of H is 12 years.",
            "J must have an age of at least 18 years. ?",
        ],
    );
    check(
        "A parcel must weigh less than 5 kg. P1, P2 and P3 are parcels. The weight of P1 is 7 \
         kg. P2 weighs 300 g.",
        &[
            "P1 must weigh under 5 kg. P1 weighs 7000 g.",
            "P3 must weigh under 5 kg. ?",
        ],
    );
}
