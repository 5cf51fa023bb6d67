//! Rules that are linked for inputs before those inputs exist.

use acec_drs::Source;
use acec_engine::{Fact, Value};
use acec_english::{Lexicon, Options};
use acec_lower::logic::Atom;
use acec_lower::{Expected, Linked, Names, TableContents, Unit, gap, link};

use super::lowered;
use crate::laws::{Model, fuel, fuelled, model, model_of, program, unit};
use crate::meaning::{cases, scenarios};

fn linked(units: &[&Unit], samples: &[Unit]) -> Linked {
    let mut expected = Expected::default();
    samples.iter().for_each(|it| expected.add(it.clone()));
    link(units, &expected, &Names::default()).unwrap()
}

/// The things that are eligible in the model, sorted.
fn eligible(model: &Model) -> Vec<String> {
    let is_eligible = &lowered("Ann is eligible.", 1).facts[0].predicate;
    let rows = model.iter().filter(|it| it.0 == *is_eligible);
    let mut names = Vec::from_iter(rows.map(|it| it.1[0].to_string().replace('"', "")));
    names.sort();
    names
}

/// Links `rules` for inputs like `sample`. Once `facts` arrive, the model must be the one that
/// linking with them gives, in which just the `wanted` are eligible.
#[track_caller]
fn check(rules: &str, sample: &str, facts: &str, wanted: &[&str]) {
    let (rules, facts) = (lowered(rules, 1), lowered(facts, 2));
    assert!(!linked(&[&rules], &[]).serves(&facts));
    let early = linked(&[&rules], &[lowered(sample, 3)]);
    assert!(early.serves(&facts));
    let before = model_of(&early, &program(&early, &[&rules]));
    assert_eq!(Some(before), model(&[&rules]), "a sample states nothing");
    let after = model_of(&early, &program(&early, &[&rules, &facts]));
    assert_eq!(eligible(&after), wanted);
    assert_eq!(Some(after), model(&[&rules, &facts]));
}

#[test]
fn an_expected_modifier_or_owner_is_dropped_for_a_weaker_condition() {
    check(
        "Every father who works is eligible.",
        "Tom is a father of Sue. Tom works in Rome.",
        "Bob is a father of Ann. Bob works in Paris. Cy is a father of Dee.",
        &["Bob"],
    );
}

#[test]
fn an_expected_denial_refutes() {
    check(
        "Every clerk who does not smoke is eligible.",
        "Tom is a clerk. Tom does not smoke.",
        "Ann is a clerk. Bob is a clerk. Ann does not smoke.",
        &["Ann"],
    );
}

#[test]
fn expected_groups_and_unnamed_things_are_counted_as_such() {
    let rule = "Everybody who owns at least 2 cars is eligible.";
    check(rule, "Tom owns 5 cars.", "Ann owns 3 cars.", &["Ann"]);
    check(
        rule,
        "Tom owns a car.",
        "Ann owns a car. Ann owns a car. Bob owns Polo. Bob owns Golf. Polo is a car. Golf is a car.",
        &["Bob"],
    );
    check(
        "Every manager is eligible.",
        "Tom and Sue are 2 managers.",
        "Ann and Bob are 2 managers.",
        &["@group(Ann, Bob)", "Ann", "Bob"],
    );
}

#[test]
fn an_expected_list_is_searched() {
    check(
        "If X holds Y and 2 is an element of Y then X is eligible.",
        "Tom holds [7].",
        "Ann holds [1, 2]. Bob holds [3].",
        &["Ann"],
    );
}

#[test]
fn an_input_unlike_the_sample_is_not_served() {
    let rules = lowered("Everybody who works is eligible.", 1);
    let early = linked(&[&rules], &[lowered("Tom works in Rome.", 3)]);
    assert!(early.serves(&lowered("Ann works in Paris.", 2)));
    for text in [
        "Ann works for Bob.",
        "Ann does not work in Paris.",
        "Ann and Bob work in Paris.",
        "Ann works in something.",
        "Everybody works in Paris.",
    ] {
        assert!(!early.serves(&lowered(text, 2)), "{text}");
    }
}

#[test]
fn an_expected_template_takes_any_rows() {
    let rules = lowered("Everybody who works is eligible.", 1);
    let template = lowered("{{name}} works in {{city}}.", 2);
    let contents = TableContents {
        has_gaps: true,
        ..TableContents::default()
    };
    let table = template.clone().with_table(&contents);
    let early = linked(&[&rules], std::slice::from_ref(&template));
    assert!(early.serves(&table));
    assert!(!early.serves(&lowered("{{name}} works in {{city}}.", 3)));
    assert!(!early.serves(&lowered("{{name}} works in Paris.", 2)));
    assert_eq!(model_of(&early, &program(&early, &[&rules])), Model::new());

    let with_rows = |linked: &Linked| {
        let Atom { predicate, .. } = table.row().unwrap();
        let row = |name: &str, city| Fact {
            relation: linked.home(&predicate).unwrap().clone(),
            values: vec![Value::symbol(name), city],
            origin: Default::default(),
        };
        let mut program = program(linked, &[&rules, &table]);
        program
            .facts
            .extend([row("Ann", Value::symbol("Paris")), row("Bob", gap())]);
        model_of(linked, &program)
    };
    let late = linked(&[&rules, &table], &[]);
    assert_eq!(eligible(&with_rows(&early)), ["Ann"]);
    assert_eq!(with_rows(&early), with_rows(&late));
    // The template's rules are not linked twice once its block has come.
    assert_eq!(
        linked(&[&rules, &table], &[template]).to_string(),
        late.to_string()
    );
}

#[test]
fn each_case_gives_one_model_whether_its_facts_are_expected_or_present() {
    let mut compared = 0;
    for case in [cases("meaning"), cases("extensions"), scenarios()]
        .into_iter()
        .flatten()
    {
        let mut lexicon = Lexicon::default();
        lexicon.load(&Source::new("words.ulex", case.lexicon));
        let Some(rules) = unit(&case.text, &lexicon, Options::default(), 1) else {
            continue;
        };
        if case.status != "accepted" || !rules.has_rules() {
            continue;
        }
        let facts = fuel(&rules);
        let all = fuelled(&rules, &facts);
        let Some(present) = model(&all) else {
            continue;
        };
        let early = linked(&[&rules], &facts);
        assert!(facts.iter().all(|it| early.serves(it)), "{}", case.name);
        assert_eq!(
            model_of(&early, &program(&early, &all)),
            present,
            "{}",
            case.name
        );
        compared += 1;
    }
    assert_eq!(compared, 66);
}
