//! What texts mean, where constructs meet. `corpus/cases` has a case for each construct alone.

use acec_reasoner::{Basis, KnowledgeBase};

use crate::{ace, ask, ids, knowing};

#[track_caller]
fn check(text: &str, answers: &[(&str, &str)]) {
    let knowledge = knowing(text);
    for (question, expected) in answers {
        assert_eq!(ask(&knowledge, question), *expected, "{question}");
    }
}

/// The ids and messages that a text gets, whether or not it is taken.
fn raised(text: &str) -> Vec<String> {
    let line = |it: &acec_reasoner::Diagnostic| {
        format!("{} {}", it.construct().unwrap_or(it.id()), it.message())
    };
    match KnowledgeBase::default().add(ace(text)) {
        Ok(report) => report.diagnostics().iter().map(line).collect(),
        Err(error) => error.diagnostics().iter().map(line).collect(),
    }
}

#[track_caller]
fn raises(text: &str, start: &str) {
    let raised = raised(text);
    assert!(raised.iter().any(|it| it.starts_with(start)), "{raised:#?}");
}

#[test]
fn a_coordination_counts_as_its_members_when_each_fits() {
    let text = "Ann and Tom sign Form1. Ann is a manager. Tom is a manager. \
                Ann and Bob sign Form2. Everything that is signed by at least 2 managers is valid.";
    check(
        text,
        &[
            ("What is valid?", "Form1"),
            ("How many managers sign Form1?", "2"),
            ("Who signs Form1?", "Ann and Tom"),
        ],
    );
}

#[test]
fn a_noun_said_of_a_coordination_holds_of_each_member() {
    check(
        "Ann and Tom are some managers.",
        &[
            ("Who is a manager?", "Ann; Tom"),
            ("Are Ann and Tom some managers?", "yes"),
        ],
    );
}

#[test]
fn a_coordination_in_a_condition_binds_its_members() {
    check(
        "If X and Y dance then X knows Y. Ann and Tom dance.",
        &[("Who knows who?", "Ann Tom; Tom Ann")],
    );
}

#[test]
fn an_unnamed_group_stands_for_its_members() {
    check(
        "Each of 3 clerks waits.",
        &[
            ("How many clerks wait?", "3"),
            ("Does each of 2 clerks wait?", "yes"),
        ],
    );
}

#[test]
fn named_things_make_a_concluded_group_needless() {
    let text = "Every clerk owns 2 cars. Ann is a clerk. Tom is a clerk. \
                Car1 is a car. Car2 is a car. Tom owns Car1. Tom owns Car2.";
    check(
        text,
        &[
            ("Which car does Tom own?", "Car1; Car2"),
            ("Which car does Ann own?", "_"),
            ("How many cars does Ann own?", "2"),
        ],
    );
}

#[test]
fn a_stated_exact_count_gives_both_bounds() {
    check(
        "Ann owns exactly 2 cars.",
        &[
            ("Does Ann own exactly 2 cars?", "yes"),
            ("Does Ann own at most 3 cars?", "yes"),
            ("Does Ann own at most 1 car?", "no"),
            ("Does Ann own 3 cars?", "no"),
        ],
    );
}

#[test]
fn an_upper_bound_that_no_sentence_gives_is_only_checked() {
    let question = "Does Ann own at most 2 cars?";
    assert_eq!(
        knowing("Ann owns at most 1 car.")
            .ask(question)
            .unwrap()
            .basis(),
        Basis::Proved
    );
    let checked = knowing("Ann owns Car1. Car1 is a car.")
        .ask(question)
        .unwrap();
    assert_eq!(
        (checked.basis(), ids(checked.diagnostics())),
        (Basis::Checked, vec!["ace/n-checked"])
    );
    check("Ann owns a car.", &[(question, "not-provable")]);
}

#[test]
fn what_is_said_of_counted_things_holds_of_each_match() {
    let cars = "Ann is a clerk. Car1 is a car. Car2 is a car. Ann owns Car1. Ann owns Car2.";
    check(
        &format!("If a clerk owns at least 2 cars then the cars are red. {cars}"),
        &[("What is red?", "Car1; Car2")],
    );
    check(
        &format!("Ann owns at most 2 cars. They are red. {cars}"),
        &[("What is red?", "Car1; Car2")],
    );
}

#[test]
fn bounds_on_portions_convert_units() {
    check(
        "Ann buys at most 2 kg of rice.",
        &[
            ("Does Ann buy 2500 g of rice?", "no"),
            ("Does Ann buy 1 kg of rice?", "not-provable"),
        ],
    );
    check(
        "Ann buys more than 2 kg of rice.",
        &[("Does Ann buy more than 2000 g of rice?", "yes")],
    );
    check(
        "Ann buys 2 kg of rice.",
        &[("Does Ann buy more than 2 kg of rice?", "not-provable")],
    );
}

#[test]
fn negation_recurses() {
    let text = "If X is a part of Y and Y is not valid then X is not valid. \
                Nut is a part of Wheel. Wheel is a part of Bike. Bike is not valid.";
    check(text, &[("What is not valid?", "Bike; Nut; Wheel")]);
    let text = "If X is not rich then X is not happy. If X is not happy then X is not rich. \
                Ann is not rich. Everybody who is not happy waits.";
    check(text, &[("Who waits?", "Ann")]);
}

#[test]
fn a_negated_disjunction_negates_each_side() {
    check(
        "It is false that Ann waits or that Ann sleeps.",
        &[
            ("Does Ann wait?", "no"),
            ("Is it true that Ann waits or sleeps?", "no"),
        ],
    );
    check(
        "Ann does not wait.",
        &[("Is it true that Ann waits or sleeps?", "not-provable")],
    );
}

#[test]
fn a_denial_of_many_atoms_needs_no_rule_per_subset() {
    let adjectives = Vec::from_iter((0..30).map(|at| format!("a:shade{at}"))).join(" and ");
    let question = format!("Does Ann own a {adjectives} car?");
    check(
        &format!("Ann does not own a {adjectives} car."),
        &[(&question, "no"), ("Does Ann own a car?", "not-provable")],
    );
}

#[test]
fn a_fronted_phrase_stays_outside_the_negation() {
    let text = "Ann does not own Car1. Ann does not own Car2. Car1 is a car. Car2 is a car. Tom owns Car2.";
    check(
        text,
        &[
            ("Which car that Tom owns does Ann not own?", "Car2"),
            ("Which dog does Ann not own?", ""),
        ],
    );
}

#[test]
fn a_prohibition_is_no_denial() {
    let text = "Every guest must not enter a secret room. Tom is a guest. Vault is a secret room. Tom enters Vault.";
    check(
        text,
        &[
            ("Who must not enter Vault?", "Tom"),
            ("Does Tom enter Vault?", "yes"),
            ("Must Tom enter Vault?", "not-provable"),
        ],
    );
}

#[test]
fn each_supposed_individual_is_a_new_one() {
    check(
        "Every clerk trusts himself.",
        &[
            ("Does every clerk trust every clerk?", "not-provable"),
            ("Does every clerk trust a clerk?", "yes"),
        ],
    );
    check(
        "Every dog is fed by a clerk.",
        &[
            ("Does a clerk feed every dog?", "not-provable"),
            ("Is every dog fed by a clerk?", "yes"),
        ],
    );
}

#[test]
fn a_repeated_preposition_matches_in_any_order() {
    check(
        "Ann works in Paris in Summer.",
        &[
            ("Does Ann work in Summer in Paris?", "yes"),
            ("Does Ann work in Summer in Rome?", "not-provable"),
        ],
    );
}

#[test]
fn modifiers_of_the_copula_stay_with_the_complement() {
    check(
        "Ann is a manager in Paris. Tom is a manager.",
        &[
            ("Who is a manager in Paris?", "Ann"),
            ("Who is a manager?", "Ann; Tom"),
            ("Where is Ann a manager?", "Paris"),
        ],
    );
}

#[test]
fn a_that_clause_matches_one_that_says_as_much() {
    check(
        "Ann believes that a clerk owns a red car. Tom believes that Ann does not wait.",
        &[
            ("Does Ann believe that a clerk owns a car?", "yes"),
            ("Does Ann believe that a clerk owns a dog?", "not-provable"),
            ("Is there a clerk?", "not-provable"),
            ("Who believes that Ann does not wait?", "Tom"),
            ("Who believes that Ann waits?", ""),
        ],
    );
}

#[test]
fn a_witness_that_is_only_mentioned_needs_no_warning() {
    assert_eq!(
        raised("Every clerk must have a trustee. Ann is a clerk."),
        [""; 0]
    );
}

#[test]
fn a_list_may_be_a_value() {
    let text = "The code of Box is [1, 2]. If the code of X is L and 2 is an element of L then X is valid. \
                If the code of X is L and 5 is not an element of L then X is late.";
    check(
        text,
        &[
            ("What is valid?", "Box"),
            ("What is late?", "Box"),
            ("Is 3 an element of {1, 2}?", "no"),
        ],
    );
}

#[test]
fn a_quantity_rounds_in_the_unit_in_which_it_prints() {
    let text = "The weight of Box is 1234 g. If the weight of X is W and R is W / 7 rounded to 1 places then the share of X is R.";
    check(text, &[("What is the share of Box?", "176.3 g")]);
}

#[test]
fn dates_differ_by_days() {
    let text = "If the start of X is S and the end of X is E and D = E - S then the length of X is D. \
                The start of Trip is 2031-02-27. The end of Trip is 2031-03-02.";
    check(text, &[("What is the length of Trip?", "3 days")]);
}

#[test]
fn a_total_adds_each_item_once_however_it_matches() {
    let text = "Nut is an item. The price of Nut is 3. Ann is a clerk. Tom is a clerk. Ann checks Nut. Tom checks Nut.";
    check(
        text,
        &[(
            "What is the sum of the prices of the items that a clerk checks?",
            "3",
        )],
    );
}

#[test]
fn a_paragraph_entered_twice_gives_the_same_individuals() {
    let mut knowledge = knowing("A clerk owns a dog. The dog barks.");
    let before = knowledge.emit(acec_reasoner::Notation::Datalog).unwrap();
    knowledge
        .add(ace("A dog barks. A clerk owns the dog."))
        .unwrap();
    let after = knowledge.emit(acec_reasoner::Notation::Datalog).unwrap();
    let facts = |program: &str| {
        std::collections::BTreeSet::from_iter(
            program
                .lines()
                .filter(|it| it.contains('#'))
                .map(String::from),
        )
    };
    assert_eq!(facts(&after), facts(&before));
    assert!(facts(&before).len() >= 4, "{before}");
}

#[test]
fn an_unnamed_answer_yields_only_to_a_named_one_of_its_noun() {
    let knowledge = knowing("Ann owns a car. Ann owns a dog. Ann owns Rex. Rex is a dog.");
    assert_eq!(
        knowledge.ask("What does Ann own?").unwrap().sentences(),
        ["Ann owns Rex.", "Ann owns a car."]
    );
}

#[test]
fn an_answer_says_the_side_that_holds() {
    let answer = knowing("Ann sleeps. Tom waits.")
        .ask("Who waits or sleeps?")
        .unwrap();
    assert_eq!(answer.sentences(), ["Ann sleeps.", "Tom waits."]);
}

#[test]
fn only_an_exact_negation_keeps_a_text_out() {
    raises(
        "Ann owns a car. Ann does not own a car.",
        "ace/contradiction `Ann owns a car` is both",
    );
    raises(
        "Ann owns a red car. Ann does not own a car.",
        "ace/contradiction-derived",
    );
}

#[test]
fn a_rule_reports_five_contradictions_and_counts_the_rest() {
    let guests = String::from_iter((0..8).map(|at| format!("Guest{at} is a guest and waits. ")));
    let raised = raised(&format!("No guest waits. {guests}"));
    assert_eq!(raised.len(), 5);
    assert!(raised[4].ends_with("(and 3 more like it)"), "{raised:#?}");
}

#[test]
fn a_condition_without_a_value_is_reported_only_where_no_guard_stops_it() {
    let facts = "The size of Box is 0. The size of Bag is 2.";
    raises(
        &format!("If the size of X is S and F = 10 / S then the fee of X is F. {facts}"),
        "ace/w-no-value `X = 10 / 0`",
    );
    assert_eq!(
        raised(&format!(
            "If the size of X is S and F = 10 / S and S > 0 then the fee of X is F. {facts}"
        )),
        [""; 0]
    );
    raises(
        &format!("If the size of X is S and S > 1 kg and S < 5 kg then X is small. {facts}"),
        "ace/w-no-value",
    );
}

#[test]
fn names_have_no_order() {
    let text = "If the grade of X is G and the grade of Y is H and G < H then X waits. The grade of Ann is High. The grade of Tom is Low.";
    raises(text, "ace/w-no-value");
    check(text, &[("Who waits?", "")]);
}

#[test]
fn a_value_that_only_a_comparison_restricts_is_refused() {
    raises("If X > 2 then X is large.", "rule/unsafe");
    raises("Ann's age is X and X > 3.", "expr/as-data");
}

#[test]
fn a_cycle_is_refused_with_its_sentences_alone() {
    let text = "Every guest is a visitor. Every clerk who is not provably busy is free. \
                Every visitor is a clerk. Everybody who is free is busy.";
    assert_eq!(
        raised(text),
        [
            "naf/unstratified what this sentence concludes depends on its own absence, through sentences 2, 4"
        ]
    );
}

#[test]
fn a_later_block_can_make_an_earlier_rule_split() {
    let mut knowledge = knowing(
        "Tom is a clerk. Bob is a clerk. Sue likes Bob. Every clerk who Sue does not provably like waits.",
    );
    assert_eq!(ask(&knowledge, "Who waits?"), "Tom");
    let rule = "Ann likes everybody who waits.";
    knowledge.add(ace(rule)).unwrap();
    assert_eq!(ask(&knowledge, "Who likes who?"), "Ann Tom; Sue Bob");
    knowledge.retract(ace(rule)).unwrap();
    assert_eq!(ask(&knowledge, "Who likes who?"), "Sue Bob");
}

#[test]
fn duties_list_what_is_undone_and_what_is_forbidden() {
    let knowledge = knowing(
        "Every clerk must sign a contract. No guest may enter Vault. Every guest must not smoke. \
         Ann is a clerk. Tom is a clerk. Tom signs Deed. Deed is a contract. \
         Bob is a guest. Sue is a guest. Bob enters Vault. Sue smokes.",
    );
    let duties = knowledge.duties().unwrap();
    assert_eq!(
        Vec::from_iter(duties.iter().map(|it| it.message())),
        [
            "Ann must sign a contract. It is not provable that Ann signs a contract.",
            "Bob may not enter Vault. Bob enters Vault.",
            "Sue must not smoke. Sue smokes.",
        ]
    );
    assert!(duties.iter().all(|it| it.reason().place().is_some()));
}

#[test]
fn a_duty_may_bound_a_value() {
    let knowledge = knowing(
        "If the age of a pilot is A then A must be at least 18. \
         Tom is a pilot. The age of Tom is 19. Bob is a pilot. The age of Bob is 16.",
    );
    let duties = knowledge.duties().unwrap();
    assert_eq!(duties.len(), 1);
    assert!(
        duties[0].message().contains("16"),
        "{}",
        duties[0].message()
    );
    raises(
        "The age of every pilot must be at least 18.",
        "expr/as-data",
    );
    raises(
        "The age of every pilot must not be more than 65.",
        "expr/as-data",
    );
}

#[test]
fn a_conclusion_reads_no_attribute() {
    let text = "If there is an item then the fee of the item is the price of the item. Nut is an item. The price of Nut is 10.";
    raises(text, "ace/w-unread-attribute");
    check(text, &[("What is the price of Nut?", "10")]);
}

#[test]
fn exactly_one_thing_is_no_group() {
    check(
        "Ann owns exactly 1 car. Herbie is a car. Ann owns Herbie.",
        &[("What does Ann own?", "Herbie")],
    );
}

#[test]
fn nothing_differs_from_itself() {
    raises("Ann is not Ann.", "ace/contradiction this denies");
}

#[test]
fn constants_break_a_cycle_through_a_dropped_modifier() {
    let rule = "Every clerk who Sue does not provably meet is met by";
    let facts = "Tom is a clerk. Bob is a clerk. Sue meets Bob in Rome.";
    check(
        &format!("{rule} Ann in Paris. {facts}"),
        &[("Who meets who?", "Ann Tom; Sue Bob")],
    );
    raises(&format!("{rule} Sue in Paris. {facts}"), "naf/unstratified");
}

#[test]
fn plural_attributes_of_two_owners_are_not_two_values() {
    let raised = raised("The hours of Ann are 4. The hours of Tom are 6.");
    assert!(
        raised.iter().all(|it| !it.starts_with("ace/w-two-values")),
        "{raised:#?}"
    );
}

#[test]
fn an_attribute_that_counted_things_must_share_is_pointed_out() {
    let is_raised =
        |text: &str| (raised(text).iter()).any(|it| it.starts_with("ace/w-shared-attribute"));
    let rule = |cars: &str| format!("Every clerk who owns {cars} is rich.");
    for cars in [
        "at least 2 cars whose price is more than 5",
        "3 cars whose color is red",
        "more than 1 car whose driver is a manager",
    ] {
        assert!(is_raised(&rule(cars)), "{cars}");
    }
    for cars in [
        "at least 1 car whose price is more than 5",
        "at least 2 cars whose price is 5",
        "at most 2 cars whose price is more than 5",
        "at least 2 cars of a company",
    ] {
        assert!(!is_raised(&rule(cars)), "{cars}");
    }
    assert!(!is_raised(
        "If there are at least 2 cars whose driver is a manager X then X is rich."
    ));
}
