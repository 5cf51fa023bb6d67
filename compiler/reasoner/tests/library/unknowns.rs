//! In a policy, what is unknown is not false.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, KnowledgeBase, Language, Notation, Verdict};

use crate::{ace, ask, doubts, ids};

pub fn policy(text: &str) -> KnowledgeBase {
    crate::knowing(&format!("Policy: Test\n{text}"))
}

pub fn with_table(text: &str, rows: &str, template: &str) -> KnowledgeBase {
    let mut knowledge = KnowledgeBase::default();
    let table = Table::decode("rows.csv", rows.into(), template).unwrap();
    let change = Change::new().add_document(ace(&format!("Policy: Test\n{text}")));
    knowledge.change(change.add_table(table)).unwrap();
    knowledge
}

/// The answer in short, then the rows in doubt, then what is missing, sorted.
#[track_caller]
fn told(knowledge: &KnowledgeBase, question: &str) -> String {
    let answer = knowledge.ask(question).unwrap();
    let mut words = vec![ask(knowledge, question)];
    let doubted = answer.undetermined().iter().flatten().flatten();
    words.extend(doubted.map(|it| format!("[{it}]")));
    let mut missing = answer.missing().to_vec();
    missing.sort();
    [words, missing].concat().join(" ").trim().to_owned()
}

#[track_caller]
fn check(text: &str, cases: &[(&str, &str)]) {
    let knowledge = policy(text);
    let found = Vec::from_iter(cases.iter().map(|it| (it.0, told(&knowledge, it.0))));
    let expected = Vec::from_iter(cases.iter().map(|it| (it.0, it.1.to_owned())));
    assert_eq!(found, expected);
}

const CAPITAL: &str = "A claimant is eligible unless their capital is more than £16,000.
    Ann, Bob and Cy are claimants. The capital of Bob is £500. The capital of Cy is £20,000.";

#[test]
fn a_missing_value_under_unless_grants_nothing() {
    check(
        CAPITAL,
        &[
            (
                "Is Ann eligible?",
                "undetermined What is the capital of Ann?",
            ),
            ("Is Bob eligible?", "yes"),
            ("Is Cy eligible?", "not-provable"),
            ("Who is eligible?", "Bob [Ann] What is the capital of Ann?"),
            (
                "Which claimants are not eligible?",
                "Cy [Ann] What is the capital of Ann?",
            ),
            (
                "How many claimants are eligible?",
                "1 [Ann] What is the capital of Ann?",
            ),
            (
                "What is the capital of Ann?",
                "undetermined What is the capital of Ann?",
            ),
            ("Is every claimant eligible?", "not-provable"),
        ],
    );
}

#[test]
fn a_text_with_no_heading_is_never_undetermined() {
    let knowledge = crate::knowing(
        "Every claimant is eligible unless the capital of the claimant is more than 5. Ann is a claimant.",
    );
    assert_eq!(told(&knowledge, "Is Ann eligible?"), "yes");
}

#[test]
fn what_is_decided_stays_decided() {
    check(
        "A claimant is eligible if their age is at least 18 and their income is under $900.
         A parcel is bulky if its weight is over 20 kg or its length is over 2 m.
         Ann and Bob are claimants. The age of Ann is 12.
         Box1 and Box2 are parcels. The weight of Box1 is 25 kg. The weight of Box2 is 5 kg.",
        &[
            ("Is Ann eligible?", "not-provable"),
            (
                "Is Bob eligible?",
                "undetermined What is the age of Bob? What is the income of Bob?",
            ),
            ("Is Box1 bulky?", "yes"),
            ("Is Box2 bulky?", "undetermined What is the length of Box2?"),
        ],
    );
}

#[test]
fn an_input_of_a_part_that_is_decided_is_not_missing() {
    check(
        "A parcel is bulky if its weight is over 20 kg or its length is over 2 m.
         A parcel is dear if it is bulky and its value is over $50.
         A person is helped if they have a child who is under 16 and their rent is over $5.
         Box1 is a parcel. The weight of Box1 is 25 kg.
         Ann is a person. Mia and Tom are children of Ann. The age of Mia is 3.",
        &[
            ("Is Box1 dear?", "undetermined What is the value of Box1?"),
            ("Is Ann helped?", "undetermined What is the rent of Ann?"),
        ],
    );
}

#[test]
fn a_formula_or_total_with_an_unknown_part_is_unknown() {
    check(
        "The income of a household is the sum of the salaries of its members.
         The margin of a household is its income minus its rent.
         A household is poor if its margin is under $2,000.
         Home1, Home2 and Home3 are households. Ann and Bob are members of Home1. Ann is a member of Home2.
         The salary of Ann is $900. The rent of Home2 is $100. The rent of Home3 is $1.",
        &[
            ("Is Home1 poor?", "undetermined What is the rent of Home1? What is the salary of Bob?"),
            ("What is the income of Home1?", "undetermined What is the salary of Bob?"),
            ("What is the margin of Home2?", "800 USD"),
            ("Is Home3 poor?", "yes"),
        ],
    );
}

#[test]
fn counts_and_every_are_decided_by_the_known_cases_where_they_can_be() {
    check(
        "A person is busy if they have at least 2 children who are under 5.
         A person is free if every child of the person is over 17.
         Ann, Bob and Cy are persons. Mia, Tom and Una are children of Ann. Tom and Una are children of Bob.
         Una and Vic are children of Cy. The age of Mia is 1. The age of Tom is 2. The age of Vic is 30.",
        &[
            ("Is Ann busy?", "yes"),
            ("Is Bob busy?", "undetermined What is the age of Una?"),
            ("Is Bob free?", "not-provable"),
            ("Is Cy free?", "undetermined What is the age of Una?"),
        ],
    );
}

#[test]
fn a_grant_or_default_is_unknown_while_what_would_beat_it_is() {
    check(
        "Guests may use the Pool. Guests under 16 must not use the Pool.
         By default the fee of a guest is $10. The fee of a guest who is over 65 is $2.
         Noor is a guest aged 34. Kit is a guest aged 9. Lu is a guest.",
        &[
            ("Who may use the Pool?", "Noor [Lu] What is the age of Lu?"),
            ("May Kit use the Pool?", "no"),
            (
                "May Lu use the Pool?",
                "undetermined What is the age of Lu?",
            ),
            ("What is the fee of Noor?", "10 USD"),
            (
                "What is the fee of Lu?",
                "undetermined [10 USD] [2 USD] What is the age of Lu?",
            ),
        ],
    );
}

#[test]
fn a_ranked_clause_is_unknown_while_one_that_would_beat_it_is() {
    check(
        "1. A sale is taxable.
         2. Notwithstanding clause 1, a sale whose price is under $10 is not taxable.
         3. Notwithstanding clause 2, a sale whose weight is over 5 kg is taxable.
         S1, S2, S3 and S4 are sales. The price of S1 is $20. The price of S2 is $5.
         The weight of S3 is 6 kg. The weight of S4 is 1 kg.",
        &[
            ("Is S1 taxable?", "yes"),
            ("Is S2 taxable?", "undetermined What is the weight of S2?"),
            ("Is S3 taxable?", "yes"),
            ("Is S4 taxable?", "undetermined What is the price of S4?"),
        ],
    );
}

#[test]
fn presence_defaults_and_relations_are_never_unknown() {
    check(
        "A contract is open if it has no end date. A contract is closed if it has an end date.
         By default the status of a contract is Live. A contract is payable unless its status is Void.
         The bonus of a contract that is signed is $5. A contract is plain unless its bonus is over $1.
         A contract is idle unless it has a party. The cost of a contract is the sum of its payments.
         C1 and C2 are contracts. The end date of C2 is 2031-01-01. The status of C2 is Void.
         C2 is signed. Ann is a party of C2. C2 has a payment of $4.",
        &[
            ("What is open?", "C1"),
            ("What is closed?", "C2"),
            ("What is payable?", "C1"),
            ("What is plain?", "C1"),
            ("What is idle?", "C1"),
            ("What is the cost of C1?", "0 USD"),
        ],
    );
}

#[test]
fn names_owners_and_particular_values_can_be_unknown() {
    check(
        "An order is payable unless its region is North. An order is safe unless its customer is suspended.
         An order is small unless its amount exceeds the threshold. Anyone whose age is over 17 is adult.
         O1 and O2 are orders. The region of O2 is South. The customer of O2 is Bob. Cy is suspended.
         The amount of O2 is $5.",
        &[
            ("What is payable?", "O2 [O1] What is the region of O1?"),
            ("What is safe?", "O2 [O1] What is the customer of O1?"),
            ("Is O2 small?", "undetermined What is the threshold?"),
            ("Is Bob adult?", "undetermined What is the age of Bob?"),
            ("Is Zed adult?", "undetermined What is the age of Zed?"),
        ],
    );
}

#[test]
fn a_doubt_passes_through_recursion() {
    check(
        "A town is reachable if it is a port. A town is reachable if it adjoins a town that is reachable, unless its toll is over $5.
         T1, T2, T3 and T4 are towns. T1 is a port. T2 adjoins T1. T3 adjoins T2. T2 adjoins T3. T4 adjoins T1.
         The toll of T3 is $1. The toll of T4 is $1.",
        &[("What is reachable?", "T1; T4 [T2] [T3] What is the toll of T2?")],
    );
}

const STAFF: &str = "{{name}} is an employee. If {{suspended}} then {{name}} is suspended.";
const ENTRY: &str = "An employee who is not suspended may enter Office.";

#[test]
fn an_empty_cell_of_a_yes_no_column_is_unknown() {
    let rows = "name,suspended\nAnn,No\nBob,TRUE\nCy,\nDi,y\nEd,0\nFlo,1\nGus,false\n";
    let mut knowledge = with_table(ENTRY, rows, STAFF);
    let question = "Who may enter Office?";
    assert_eq!(
        told(&knowledge, question),
        "Ann; Ed; Gus [Cy] Is Cy suspended?"
    );
    knowledge.add(ace("Cy is not suspended.")).unwrap();
    assert_eq!(told(&knowledge, question), "Ann; Cy; Ed; Gus");
}

#[test]
fn a_yes_no_column_takes_no_other_word() {
    let table = Table::decode("rows.csv", "name,suspended\nAnn,maybe\n".into(), STAFF).unwrap();
    let error = policy(ENTRY)
        .change(Change::new().add_table(table))
        .unwrap_err();
    let message = error.diagnostics()[0].message();
    assert_eq!(
        message,
        "`maybe` in column `suspended` is neither yes nor no"
    );
}

#[test]
fn a_gap_may_come_and_go() {
    let mut knowledge = policy(&CAPITAL.replace("Ann, Bob", "Bob"));
    assert_eq!(told(&knowledge, "Who is eligible?"), "Bob");
    knowledge.add(ace("Ann is a claimant.")).unwrap();
    assert_eq!(ask(&knowledge, "Is Ann eligible?"), "undetermined");
    knowledge.add(ace("The capital of Ann is £1.")).unwrap();
    assert_eq!(told(&knowledge, "Who is eligible?"), "Ann; Bob");
    knowledge
        .retract(ace("The capital of Bob is £500."))
        .unwrap();
    assert_eq!(
        told(&knowledge, "Who is eligible?"),
        "Ann [Bob] What is the capital of Bob?"
    );
    let prepared = knowledge.prepare("Is {{who}} eligible?").unwrap();
    let verdicts = ["Ann", "Bob", "Cy"].map(|it| prepared.verdict(&[it]).unwrap());
    assert_eq!(
        verdicts,
        [Verdict::Yes, Verdict::Undetermined, Verdict::NotProvable]
    );
}

#[test]
fn the_printed_datalog_grants_nothing_for_a_gap_that_comes_later() {
    let printed = policy(&CAPITAL.replace("Ann, Bob", "Bob"))
        .emit(Notation::Datalog)
        .unwrap();
    let mut knowledge = KnowledgeBase::default();
    let program = format!("{printed}\nclaimant(\"Ann\").");
    knowledge
        .add(Document::new(Language::Datalog, "p.dl", &program))
        .unwrap();
    assert_eq!(ask(&knowledge, "Who is eligible?"), "Bob");
}

#[cfg(feature = "store")]
#[test]
fn a_store_tells_the_same() {
    let (_folder, store) = crate::store::new_store();
    let table = Table::decode("rows.csv", "name,suspended\nDi,no\nEd,\n".into(), STAFF).unwrap();
    let text = ace(&format!("Policy: Test\n{CAPITAL} {ENTRY}"));
    store
        .change(Change::new().add_document(text).add_table(table))
        .unwrap();
    let knowledge = crate::store::loaded(&store);
    assert_eq!(
        told(&knowledge, "Who is eligible?"),
        "Bob [Ann] What is the capital of Ann?"
    );
    assert_eq!(told(&knowledge, "Is Bob eligible?"), "yes");
    assert_eq!(told(&knowledge, "Is Cy eligible?"), "not-provable");
    assert_eq!(
        told(&knowledge, "Who may enter Office?"),
        "Di [Ed] Is Ed suspended?"
    );
}

#[test]
fn only_an_attribute_that_looks_like_a_slip_gets_a_warning() {
    let warnings = |facts: &str| {
        let text =
            format!("Policy: T\nA claimant is eligible unless their capital is over £5. {facts}");
        let report = KnowledgeBase::default().add(ace(&text)).unwrap();
        doubts(report.diagnostics()).join(" ")
    };
    assert_eq!(warnings("Ann is a claimant."), "");
    assert_eq!(
        warnings("Ann and Bob are claimants. The capital of Bob is £1."),
        ""
    );
    assert!(warnings("Ann is a claimant. The capitol of Ann is £1.").contains("ace/w-unsupplied"));
    assert!(
        ids(policy(CAPITAL)
            .ask("Is Ann eligible?")
            .unwrap()
            .diagnostics())
        .is_empty()
    );
}

/// The same sentences with no heading are read without unknowns.
#[test]
fn data_with_no_gap_takes_no_more_probes() {
    let rules = "Every claimant is eligible unless the capital of the claimant is more than 50.
        If the age of a claimant is more than 17 and the claimant is eligible then the claimant is paid.";
    let rows = String::from_iter((0..300).map(|it| format!("P{it},{},{}\n", it % 100, it % 40)));
    let facts = (0..30).map(|it| {
        format!("Q{it} is a claimant. The capital of Q{it} is {it}. The age of Q{it} is {it}. ")
    });
    let template =
        "{{id}} is a claimant. The capital of {{id}} is {{capital}}. The age of {{id}} is {{age}}.";
    let probes = |heading: &str, gap: &str| {
        let mut knowledge = KnowledgeBase::default();
        let table = Table::decode(
            "rows.csv",
            format!("id,capital,age\n{rows}{gap}").into(),
            template,
        );
        let text = format!("{heading}{rules} {}", String::from_iter(facts.clone()));
        knowledge
            .change(
                Change::new()
                    .add_document(ace(&text))
                    .add_table(table.unwrap()),
            )
            .unwrap();
        let questions = ["Is P7 paid?", "Is P20 paid?", "Who is paid?"];
        let asked: u64 = questions
            .map(|it| knowledge.ask(it).unwrap().counters().probes)
            .iter()
            .sum();
        asked + knowledge.counters().probes
    };
    let (plain, complete) = (probes("", ""), probes("Policy: T\n", ""));
    assert!(
        plain > 0 && complete * 100 <= plain * 105,
        "{complete} against {plain}"
    );
    assert!(probes("Policy: T\n", "P300,,1\n") > complete);
}

/// "Declares" is no measuring verb, so the same rules with it are read without unknowns.
#[test]
fn yearly_and_dated_data_with_no_gap_takes_no_more_probes() {
    let yearly = |verb: &str, skipped: usize| {
        let rows = (0..200)
            .flat_map(|it| [2018, 2017].map(|year| format!("P{it},${},{year}\n", it % 100)));
        with_table(
            &format!("A person is exempt in a year unless they {verb} more than $50 in the year."),
            &format!("id,pay,year\n{}", String::from_iter(rows.skip(skipped))),
            &"{{id}} is a person. {{id}} VERBs {{pay}} in {{year}}.".replace("VERB", verb),
        )
    };
    let dated = |verb: &str, skipped: usize| {
        let facts = (0..20).flat_map(|it| {
            [2018, 2190].map(|year| {
                format!(
                    "P{it} is a person. From {year}-01-01, P{it} {verb}s ${}. ",
                    it * 5
                )
            })
        });
        let facts = String::from_iter(facts.skip(skipped));
        policy(&format!(
            "A person is exempt unless they {verb} more than $50. {facts}"
        ))
    };
    let check = |knowing: &dyn Fn(&str, usize) -> KnowledgeBase, question: &str, missing: &str| {
        let [plain, complete, gap] = [("declare", 0), ("earn", 0), ("earn", 1)].map(|it| {
            let knowledge = knowing(it.0, it.1);
            let answer = knowledge.ask(question).unwrap();
            (
                answer.missing().join(" "),
                answer.counters().probes + knowledge.counters().probes,
            )
        });
        assert!(
            plain.1 > 0 && complete.1 * 100 <= plain.1 * 105,
            "{question} {complete:?} against {plain:?}"
        );
        assert_eq!((&*complete.0, &*gap.0), ("", missing));
    };
    check(
        &yearly,
        "Who is exempt in 2018?",
        "What does P0 earn in 2018?",
    );
    check(&dated, "Who is exempt?", "What does P0 earn?");
}

/// A test of presence is never unknown, so its rule shows what the table costs without guards.
#[test]
fn a_table_of_dated_values_with_no_gap_takes_no_more_probes() {
    let rows =
        String::from_iter((0..200).map(|it| format!("P{it},$5,2018-01-01\nP{it},$6,2019-01-01\n")));
    let work = |test: &str, more: &str| {
        let knowledge = with_table(
            &format!("A person is exempt unless {test}."),
            &format!("id,pay,start date\n{rows}{more}"),
            "{{id}} is a person. The salary of {{id}} is {{pay}} from {{start date}}.",
        );
        let answer = knowledge.ask("Who is exempt?").unwrap();
        (
            answer.missing().len(),
            answer.counters().probes + knowledge.counters().probes,
        )
    };
    let (plain, complete) = (
        work("they have a salary", ""),
        work("their salary is over $1", ""),
    );
    assert!(
        complete.1 * 100 <= plain.1 * 105,
        "{complete:?} against {plain:?}"
    );
    let late = work("their salary is over $1", "P200,$5,2190-01-01\n");
    assert_eq!((complete.0, late.0), (0, 1));
}

#[test]
fn the_year_before_complete_data_is_unknown() {
    check(
        "A person is liable in a year if their income in the year is over $100.
         A person is steady in a year if they are liable in the year and they are liable in the previous year.
         Al is a person. The income of Al is $200 in 2029.",
        &[("Is Al steady in 2029?", "undetermined What is the income of Al in 2028?")],
    );
}

#[test]
fn a_year_beyond_complete_data_is_unknown() {
    let knowledge = with_table(
        "A person is exempt in a year unless their income in the year is over $50.",
        "id,pay,year\nAl,$5,2017\nAl,$500,2018\n",
        "{{id}} is a person. The income of {{id}} is {{pay}} in {{year}}.",
    );
    for (year, answer) in [
        (2017, "yes"),
        (2019, "undetermined"),
        (2018, "not-provable"),
    ] {
        assert_eq!(ask(&knowledge, &format!("Is Al exempt in {year}?")), answer);
    }
}

#[test]
fn a_value_that_stands_on_every_day_of_the_data_needs_no_guard() {
    let rules = "From 2020-01-01, the limit is $100. From 2025-01-01, the limit is $150.
        A claim is allowed unless its amount is over the limit on the date of the claim.
        A claim is small unless its amount is over the limit today.";
    let template =
        "{{id}} is a claim. The amount of {{id}} is {{amount}}. The date of {{id}} is {{date}}.";
    let rows = String::from_iter((0..200).map(|it| format!("C{it},${it},202{}-03-01\n", it % 9)));
    let probes = |date: &str| {
        let knowledge = with_table(
            rules,
            &format!("id,amount,date\n{rows}C200,$1,{date}\n"),
            template,
        );
        let answer = knowledge.ask("Which claims are allowed?").unwrap();
        (
            answer.missing().len(),
            answer.counters().probes + knowledge.counters().probes,
        )
    };
    let (complete, early) = (probes("2020-01-01"), probes("2019-12-31"));
    assert_eq!((complete.0, early.0), (0, 1));
    assert!(
        complete.1 * 110 < early.1 * 100,
        "{complete:?} against {early:?}"
    );
}

#[test]
fn a_measuring_verb_is_as_unknown_as_its_attribute() {
    for test in ["it weighs more than 2 kg", "its weight is over 2 kg"] {
        check(
            &format!(
                "A parcel is accepted unless {test}. P1, P2 and P3 are parcels. P2 weighs 1 kg. P3 weighs 3 kg."
            ),
            &[("Which parcels are accepted?", "P2 [P1] What does P1 weigh?")],
        );
    }
    check(
        "A parcel is accepted unless it weighs more than 2 kg. P1 and P2 are parcels.
         P1 weighs 1 kg. The weight of P2 is 1 kg.",
        &[("Is P1 accepted?", "yes"), ("Is P2 accepted?", "yes")],
    );
    check(
        "A person is helped unless they earn more than $500 per month. Al, Bo and Cy are persons.
         Bo earns $100 per month. Cy earns $12,000 per year.",
        &[("Who is helped?", "Bo [Al] What does Al earn per month?")],
    );
}

#[test]
fn a_dated_row_with_no_value_ends_the_value_before_it() {
    let knowledge = with_table(
        "A person is poor unless their salary is over $1. Al is a person.",
        "name,pay,start date\nAl,$5,2020-01-01\nAl,,2025-01-01\nAl,$7,2033-01-01\n",
        "The salary of {{name}} is {{pay}} from {{start date}}.",
    );
    let on = |day: &str| told(&knowledge, &format!("What is the salary of Al on {day}?"));
    assert_eq!(on("2024-12-31"), "5 USD");
    assert_eq!(on("2025-01-01"), "undetermined What is the salary of Al?");
    assert_eq!(on("2033-01-01"), "7 USD");
    assert_eq!(ask(&knowledge, "Is Al poor on 2026-01-01?"), "undetermined");
}

/// A linear congruential generator, so that each run tries the same cases.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, all: &[&'a str]) -> &'a str {
        all[self.below(all.len())]
    }

    fn condition(&mut self, words: &[&str]) -> String {
        let (bound, limit) = (self.pick(&["over", "under", "at least"]), 1 + self.below(3));
        let value = self.pick(&["score", "rank", "mark", "load"]);
        match self.below(11) {
            0 if !words.is_empty() => format!("the team is {}", self.pick(words)),
            1 if !words.is_empty() => format!("the team is not {}", self.pick(words)),
            2 => format!("the age of every member of the team is {bound} {limit}"),
            3 => format!("the team has a member whose age is {bound} {limit}"),
            4 => format!(
                "the team has {} 1 member whose age is over {limit}",
                self.pick(&["more than", "at most", "exactly"])
            ),
            5 => format!("the levy of the team in 2030 is {bound} ${limit}"),
            6 => format!("the rent of the team is {bound} ${limit} per month"),
            7 => format!("the grade of the team on 2020-05-05 is {bound} {limit}"),
            _ => format!("the {value} of the team is {bound} {limit}"),
        }
    }

    fn rules(&mut self) -> String {
        let mut rules = "The mark of a team is its score plus its rank.
            The load of a team is the sum of the ages of its members.
            The levy of a team in a year is the greater of $2 and its income in the year.
            The rent of Blues is $12 per year. The income of Blues is $1 in 2029.
            The grade of Reds is 2 from 2021-01-01. "
            .to_owned();
        for (at, word) in WORDS.iter().enumerate() {
            let [a, b] = [(); 2].map(|()| self.condition(&WORDS[..at]));
            rules += &match self.below(5) {
                0 => format!("A team is {word} if {a} and {b}. "),
                1 => format!("A team is {word} if {a} or {b}. "),
                2 => format!("A team is {word} unless {a}. "),
                3 => format!("A team is {word} if {a}, unless {b}. "),
                _ => format!("By default a team is {word}. A team is not {word} if {a}. "),
            };
        }
        rules
    }
}

const WORDS: [&str; 4] = ["red", "green", "blue", "pink"];

#[test]
fn no_way_of_filling_the_gaps_changes_a_verdict_that_was_decided() {
    let inputs = [
        "score of Reds is #",
        "rank of Reds is #",
        "age of Ann is #",
        "age of Bob is #",
        "income of Reds is $# in 2030",
        "rent of Reds is $#0 per year",
        "grade of Reds is # from 2020-01-01",
    ];
    let (mut dice, mut seen) = (Dice(17), std::collections::HashSet::new());
    for _ in 0..40 {
        let rules = dice.rules();
        let mut knowledge = policy(&format!(
            "{rules} Reds is a team. Ann and Bob are members of Reds."
        ));
        let (gaps, given): (Vec<&str>, Vec<&str>) = inputs.iter().partition(|_| dice.below(2) == 0);
        let mut fill = |knowledge: &mut KnowledgeBase, inputs: &[&str]| {
            let facts = String::from_iter(inputs.iter().map(|it| {
                format!(
                    "The {}. ",
                    it.replace('#', &(1 + dice.below(4)).to_string())
                )
            }));
            knowledge.add(ace(&facts)).unwrap();
            facts
        };
        let given = fill(&mut knowledge, &given);
        let answers = |knowledge: &KnowledgeBase| {
            WORDS.map(|it| knowledge.ask(&format!("Is Reds {it}?")).unwrap())
        };
        let before = answers(&knowledge);
        for round in 0..4 {
            // One round gives only what the last answer lacks, and that must decide it.
            let is_missing = |it: &&str| {
                let (input, _) = it.split_once(" is ").unwrap();
                before[3]
                    .missing()
                    .iter()
                    .any(|asked| asked.contains(input))
            };
            let chosen = Vec::from_iter(
                gaps.iter()
                    .copied()
                    .filter(|it| round > 0 || is_missing(it)),
            );
            let mut filled = knowledge.clone();
            let filling = fill(&mut filled, &chosen);
            for (at, (old, new)) in before.iter().zip(answers(&filled)).enumerate() {
                let case = format!("{}: {rules}\n{given}\n{filling}", WORDS[at]);
                let is_open = |it: Option<Verdict>| it == Some(Verdict::Undetermined);
                assert!(!is_open(new.verdict()) || round == 0 && at < 3, "{case}");
                assert!(
                    is_open(old.verdict()) || old.verdict() == new.verdict(),
                    "{case}"
                );
                seen.insert(old.verdict());
            }
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn what_is_missing_is_named_with_its_day_or_period_and_of_no_other_thing() {
    let knowledge = with_table(
        "In 2029, the allowance is $100. From 2020-01-01, the limit is $100.
        The tax of a person in a year is 10% of the excess of their income over the allowance.
        A person is cheap unless their rent is over $50 per month.
        A person is allowed unless their debt is over the limit on their start date.
        A person is eligible unless they have refused an offer.
        A person is barred if they must not drive.
        The income of Al is $200 in 2029. The income of Bo is $50 in 2030. The rent of Al is $900 per year.
        The debt of Bo is $5. The start date of Bo is 2019-01-01.",
        "name,refused,banned\nAl,no,no\nBo,,\n",
        "{{name}} is a person. If {{refused}} then {{name}} has refused an offer.
        If {{banned}} then {{name}} must not drive.",
    );
    for (question, missing) in [
        ("What is the tax of Al in 2029?", ""),
        (
            "What is the tax of Bo in 2030?",
            "What is the allowance in 2030?",
        ),
        (
            "What is the tax of Bo in 2029?",
            "What is the income of Bo in 2029?",
        ),
        ("Is Al cheap?", ""),
        ("Is Bo cheap?", "What is the rent of Bo per month?"),
        ("Is Bo allowed?", "What is the limit on 2019-01-01?"),
        ("Is Bo eligible?", "Is it true that Bo refuses an offer?"),
        ("Is Bo barred?", "Is it true that Bo may not drive?"),
    ] {
        let answer = knowledge.ask(question).unwrap();
        assert_eq!(answer.missing().join(" "), missing, "{question}");
    }
}
