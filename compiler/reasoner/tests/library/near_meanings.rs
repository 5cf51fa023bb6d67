//! Wordings whose logic is close to what a reader takes them for: the right answer, or a warning whose
//! advice gives it.

use acec_reasoner::{Diagnostic, KnowledgeBase};

use crate::{ace, ask, doubts, said};

const QUIET: &str = "";
const HEADING: &str = "Policy: Trial\n\n";

/// Checks an answer, and the warnings of its text and its question. Returns all that they say.
#[track_caller]
fn check(text: &str, question: &str, answer: &str, warnings: &str) -> String {
    let mut knowledge = KnowledgeBase::default();
    let mut all = knowledge.add(ace(text)).unwrap().diagnostics().to_vec();
    all.extend_from_slice(knowledge.ask(question).unwrap().diagnostics());
    let helps = Vec::from_iter(all.iter().filter_map(Diagnostic::help));
    let told = format!("{}\n{}", said(&all), helps.join("\n"));
    let ids = doubts(&all).join(" ").replace("ace/w-", "");
    assert_eq!(
        (&*ask(&knowledge, question), &*ids),
        (answer, warnings),
        "{text}\n{told}"
    );
    told
}

#[track_caller]
fn says(told: &str, words: &str) {
    assert!(told.contains(words), "{told}");
}

#[test]
fn a_default_count_gives_way_to_another_count() {
    let text = "Ann is a new employee. Bob is a senior employee. Cy is an employee.
        Di is an employee and gets 3 points. Ed is an employee and gets 2 badges.
        By default every employee gets 25 points.
        Every new employee gets 10 points. Every senior employee gets 30 points.";
    for (name, points) in [
        ("Ann", "10"),
        ("Bob", "30"),
        ("Cy", "25"),
        ("Di", "3"),
        ("Ed", "25"),
    ] {
        check(
            text,
            &format!("How many points does {name} get?"),
            points,
            QUIET,
        );
    }
    check(text, "Who gets at least 20 points?", "Bob; Cy; Ed", QUIET);
    let days = "Ann is a senior employee. By default every employee gets 20 days.
        Every senior employee gets 25 days.";
    check(days, "How many days does Ann get?", "25", QUIET);
}

#[test]
fn a_default_count_leaves_other_counts_standing() {
    let text = "Ann is an employee. By default every employee gets 20 points.
        Every employee owns 3 badges.";
    check(text, "How many badges does Ann own?", "3", QUIET);
}

#[test]
fn a_default_place_gives_way_to_another_place() {
    let text =
        "Api is a service. Api is critical. Db is a service. Web is a service. Web runs in Edge.
        By default every service runs in Staging. Every critical service runs in Production.";
    for text in [text.to_owned(), format!("{HEADING}{text}")] {
        check(&text, "What runs in Staging?", "Db", QUIET);
        check(&text, "What runs in Production?", "Api", QUIET);
    }
}

#[test]
fn default_permissions_and_entitlements_add_up() {
    let parking = "Ann is a clerk. By default every clerk can park in Lot1. Ann can park in Lot2.";
    check(parking, "Who can park in Lot1?", "Ann", QUIET);
    let benefits = "Policy: Benefits\n\nAnn is a claimant. Ann is eligible for Pension.
        By default every claimant is eligible for Housing.";
    check(benefits, "Who is eligible for Housing?", "Ann", QUIET);
}

#[test]
fn rounding_a_percentage_is_reported() {
    let text = |rounding: &str| {
        format!(
            "Api is a service. The uptime of Api is 96%. Db is a service. The uptime of Db is 99.86%.
             If the uptime of a service is U and R = {rounding} and R >= 99.9% then the service is compliant."
        )
    };
    let question = "Which service is compliant?";
    let told = check(
        &text("U rounded to 1 place"),
        question,
        "Api; Db",
        "misread-spelling",
    );
    says(&told, "(P * 100 rounded to 1 place) / 100");
    check(
        &text("(U * 100 rounded to 1 place) / 100"),
        question,
        "Db",
        QUIET,
    );
    check(&text("U rounded to 3 places"), question, "Db", QUIET);
}

#[test]
fn rounding_a_percentage_is_reported_in_a_policy() {
    let text = |rounding: &str| {
        format!(
            "{HEADING}Api is a service. The uptime of Api is 96.46%.
             The score of a service is its uptime rounded {rounding}."
        )
    };
    let question = "What is the score of Api?";
    let told = check(&text("to 1 place"), question, "1", "misread-spelling");
    says(&told, "rounded to a multiple of 0.1%");
    check(&text("to a multiple of 0.1%"), question, "0.965", QUIET);
}

#[test]
fn a_denial_of_having_misses_an_attribute() {
    let text = |denial: &str| {
        format!(
            "Bob is an employee and is temporary. By default the bonus of every employee is $500. {denial}"
        )
    };
    let question = "What is the bonus of Bob?";
    for denial in [
        "No temporary employee gets a bonus.",
        "No temporary employee has a bonus.",
        "Every temporary employee does not receive a bonus.",
        "Bob does not get a bonus.",
    ] {
        let told = check(&text(denial), question, "500 USD", "idle-denial");
        says(&told, "there is no bonus of X");
    }
    let advised = "If X is a temporary employee then there is no bonus of X.";
    check(&text(advised), question, "", QUIET);
    let other = "Bob does not get a car. No temporary employee gets a large bonus.";
    check(&text(other), question, "500 USD", QUIET);
}

#[test]
fn conditions_that_differ_only_in_bare_numbers_are_reported() {
    let text = |low: &str, high: &str| {
        format!(
            "Ann is a claimant and has 3 children. Every claimant who has {low} gets Lower.
             Every claimant who has {high} gets Upper."
        )
    };
    let (question, both) = ("What does Ann get?", "Lower; Upper");
    let told = check(
        &text("2 children", "3 children"),
        question,
        both,
        "chosen-meaning",
    );
    says(&told, "exactly 2");
    check(
        &text("1 child", "3 children"),
        question,
        both,
        "chosen-meaning",
    );
    check(
        &text("exactly 2 children", "3 children"),
        question,
        "Upper",
        QUIET,
    );
    for low in [
        "a child",
        "at least 1 child",
        "at least 2 children",
        "3 children",
    ] {
        check(&text(low, "3 children"), question, both, QUIET);
    }
}

#[test]
fn an_adverb_that_undoes_its_verb_is_reported() {
    let text = |verb: &str| {
        format!(
            "Ann is a manager. Req1 is a request. Req2 is a request. Ann approves Req2. Ann {verb} Req1.
             Every request that a manager approves is valid."
        )
    };
    let (question, both) = ("Which request is valid?", "Req1; Req2");
    let told = check(&text("partially approves"), question, both, "dropped-limit");
    says(&told, "`partially-approves`");
    check(
        &text("provisionally approves"),
        question,
        both,
        "dropped-limit",
    );
    check(&text("partially-approves"), question, "Req2", "guessed");
    check(&text("quickly approves"), question, both, QUIET);
}

const AGES: &str = "The age of Amy is 40. The age of Fred is 22.";
const CAPITAL: &str = "Fir is a household. The capital of Fir is 50.
    Every household whose capital is at most 10 is eligible.";
const NOT_PROVABLE: &str = "not-provable";

#[test]
fn a_yes_or_no_question_with_a_new_word_is_reported() {
    let older = "Is Amy older than Fred?";
    let rule = "If the age of X is A and the age of Y is B and A > B then X is older than Y.";
    says(&check(AGES, older, NOT_PROVABLE, "unsupplied"), rule);
    check(&format!("{AGES} {rule}"), older, "yes", QUIET);

    let told = check(CAPITAL, "Is Fir ineligible?", NOT_PROVABLE, "unsupplied");
    says(&told, "not provably eligible");
    check(CAPITAL, "Is Fir not provably eligible?", "yes", QUIET);
    check("Ann pays.", "Is Ann a payer?", NOT_PROVABLE, "unsupplied");
}

#[test]
fn a_yes_or_no_question_in_known_words_is_quiet() {
    check(CAPITAL, "Is Fir eligible?", NOT_PROVABLE, QUIET);
    check(
        "Ann is a clerk. Bob is not busy.",
        "Is Ann busy?",
        NOT_PROVABLE,
        QUIET,
    );
    check(
        "Ann believes that Bob waits.",
        "Does Bob wait?",
        NOT_PROVABLE,
        QUIET,
    );
}

#[test]
fn a_policy_knows_comparatives_and_opposites() {
    check(
        &format!("{HEADING}{AGES}"),
        "Is Amy older than Fred?",
        "yes",
        QUIET,
    );
    let capital = format!("{HEADING}{CAPITAL}");
    check(&capital, "Is Fir ineligible?", "yes", QUIET);
    check(&capital, "Is Fir rich?", NOT_PROVABLE, "unsupplied");
}

#[test]
fn cannot_that_misses_somebody_with_no_grant_is_reported() {
    let text = |more: &str| {
        format!(
            "Ann is a user. Bob is a user. Cy is a user and is suspended. Ann can deploy Api.
             No suspended user can deploy Api. {more}"
        )
    };
    let (rule, question) = (
        "Every user who cannot deploy Api is blocked.",
        "Who is blocked?",
    );
    let told = check(&text(rule), question, "Cy", "undecided-negation");
    says(&told, "it is not provable that X can deploy");
    check(
        &text(""),
        "Which user cannot deploy Api?",
        "Cy",
        "undecided-negation",
    );
    let advised = "If X is a user and it is not provable that X can deploy Api then X is blocked.";
    check(&text(advised), question, "Bob; Cy", QUIET);
    check(
        &text(&format!("Bob can deploy Api. {rule}")),
        question,
        "Cy",
        QUIET,
    );
}

#[test]
fn an_antonym_that_leaves_a_default_standing_is_reported() {
    for heading in ["", HEADING] {
        for (usual, other) in [("public", "private"), ("full-time", "part-time")] {
            let text = format!(
                "{heading}Db is a service. Db is {other}. Api is a service.
                 By default every service is {usual}."
            );
            let question = format!("What is {usual}?");
            let rule = format!("Everything that is {other} is not {usual}.");
            says(&check(&text, &question, "Api; Db", "two-wordings"), &rule);
            check(&format!("{text} {rule}"), &question, "Api", QUIET);
        }
    }
    let apart = "Api is a service. Key1 is private. By default every service is public.";
    check(apart, "What is public?", "Api", QUIET);
}

#[test]
fn a_product_of_two_quantities_is_told_to_divide_first() {
    let text = |share: &str| {
        format!(
            "The leave of Ann is 20 days. The workweek of Ann is 20 hours.
             If the leave of X is A and the workweek of X is W and {share} >= 10 days then X rests."
        )
    };
    let told = check(
        &text("A * W / 40 hours"),
        "Who rests?",
        "",
        "no-value sorts-never-meet",
    );
    says(&told, "A * (W / 40 hours)");
    check(&text("A * (W / 40 hours)"), "Who rests?", "Ann", QUIET);
}

#[test]
fn days_beside_years_are_told_how_to_test_an_age() {
    let text = |test: &str| {
        format!(
            "The birthday of Ann is 2000-01-01. If the birthday of X is B and {test} then X votes."
        )
    };
    let by_division = text("(2031-03-10 - B) / 1 year >= 18");
    let told = check(&by_division, "Who votes?", "", "no-value sorts-never-meet");
    says(&told, "B + 18 years =< Today");
    check(
        &text("B + 18 years =< 2031-03-10"),
        "Who votes?",
        "Ann",
        QUIET,
    );
}

#[test]
fn within_a_month_is_reported_only_where_its_length_matters() {
    let text = |period: &str| {
        format!(
            "Ann is a clerk and pays within {period}. Every clerk who pays within 1 month is quick."
        )
    };
    check(&text("2 weeks"), "Who is quick?", "Ann", QUIET);
    let twice = "sorts-never-meet sorts-never-meet";
    says(
        &check(&text("30 days"), "Who is quick?", "", twice),
        "no fixed number of days",
    );
}

#[test]
fn a_percentage_may_be_added_to_a_percentage() {
    let text = |score: &str| {
        format!(
            "The score of Ann is {score}. If the score of X is S then the target of X is S + 5%."
        )
    };
    let question = "What is the target of Ann?";
    check(&text("80%"), question, "0.85", QUIET);
    check(&text("80"), question, "80.05", "misread-spelling");
}

#[test]
fn a_definite_that_passes_over_its_own_sentence_is_reported() {
    let staff = "Bob is an employee and is temporary. Al is an employee.";
    let claim = "bonus of every employee is $500 unless the employee is temporary.";
    let question = "What is the bonus of Bob?";
    let told = check(
        &format!("{staff} The {claim}"),
        question,
        "500 USD",
        "two-owners",
    );
    says(&told, "If there is an employee then");
    let rule = "If there is an employee then the bonus of the employee is $500 unless the employee is temporary.";
    check(
        &format!("{staff} {rule}"),
        "What is the bonus of Al?",
        "500 USD",
        QUIET,
    );
}

#[test]
fn a_question_whose_preposition_seems_to_compare_is_reported() {
    let fact = "Ash applies on 2031-03-20.";
    let told = check(
        fact,
        "Does Ash apply after 2031-03-01?",
        "not-provable",
        "unsupplied",
    );
    says(&told, "a preposition compares nothing");
    let rule = "If somebody X applies on D and D > 2031-03-01 then X is late.";
    check(&format!("{fact} {rule}"), "Is Ash late?", "yes", QUIET);
    check(fact, "Does Ash apply on 2031-03-01?", "not-provable", QUIET);
}
