//! Splitting relations must not change what the rules mean. So the model of the split rules must
//! be just what the unsplit rules derive from that model.

use acec_engine::testing::{Model, load, model, relations};
use acec_engine::{Atom, Fact, Literal, Origin, Program, Symbol, syntax};
use acec_reasoner::{Document, KnowledgeBase, Notation};
use regex::Regex;

use crate::policies::Dice;

const NOUNS: [&str; 6] = ["refund", "voucher", "letter", "coupon", "gift", "ticket"];
const VERBS: [&str; 2] = ["get", "buy"];
const POLICIES: usize = 150;

fn rule(dice: &mut Dice) -> String {
    let [first, second] = [(); 2].map(|()| dice.pick(&NOUNS));
    let [verb, other] = [(); 2].map(|()| dice.pick(&VERBS));
    let gives = format!("{other}s a {second}{}", dice.pick(&["", "", " from Tom"]));
    match dice.below(11) {
        0..3 => format!("Every customer who does not provably {verb} a {first} {gives}."),
        3 => format!("Every customer who {verb}s a {first} {gives}."),
        4 => format!("Every customer who {verb}s less than 2 {first}s {other}s 2 {second}s."),
        5 => format!("Every {first} is a {second}."),
        6 => format!("Every {first} that Ann does not provably {verb} is a {second}."),
        7 => "If X buys Y and Y is not provably void then X gets Y.".into(),
        8 => format!("Every {first} that Bob {verb}s is void."),
        9 => format!("Every customer who {verb}s every {first} {gives}."),
        _ => format!(
            "If there is a customer X and it is not provable that \
             there is a {first} that X gets or that X buys then X {gives}."
        ),
    }
}

fn policy(dice: &mut Dice) -> String {
    let mut sentences = Vec::from_iter((0..5).map(|_| rule(dice)));
    for name in ["Ann", "Bob", "Cy"] {
        let (verb, noun) = (dice.pick(&VERBS), dice.pick(&NOUNS));
        sentences.push(format!(
            "{name} is a customer. {name} {verb}s {name}1. {name}1 is a {noun}."
        ));
    }
    sentences.join("\n")
}

fn evaluated(program: &Program) -> Model {
    let mut database = load(program, 1).expect("the rules are stratified");
    model(&mut database, &relations(program)).unwrap()
}

/// Whether a relation stands for a word, or for the witnesses that are named after one.
fn is_word(relation: &str) -> bool {
    let mut words = NOUNS.iter().chain(&VERBS).chain(&["void"]);
    words.any(|it| relation.starts_with(it))
}

fn atoms(literals: &mut [Literal]) -> Vec<&mut Atom> {
    let mut all = Vec::new();
    for literal in literals {
        match literal {
            Literal::Holds(atom) | Literal::Absent(atom) => all.push(atom),
            Literal::Aggregate(aggregate) => all.extend(atoms(&mut aggregate.body)),
            _ => {}
        }
    }
    all
}

/// The unsplit program, which reads each word from `given` and concludes it under `next:`.
fn one_step(mut program: Program, given: &Model, piece: &Regex) -> Program {
    let whole = |relation: &str| Symbol::from(piece.replace(relation, ""));
    let concluded = |relation: &str| match is_word(relation) {
        true => format!("next:{}", whole(relation)).into(),
        false => whole(relation),
    };
    program.rules.retain_mut(|rule| {
        (atoms(&mut rule.body).into_iter()).for_each(|it| it.relation = whole(&it.relation));
        let is_copy = matches!(&rule.body[..], [Literal::Holds(it)]
            if it.relation == whole(&rule.head.relation) && it.arguments == rule.head.arguments);
        rule.head.relation = concluded(&rule.head.relation);
        !is_copy
    });
    (program.facts.iter_mut()).for_each(|it| it.relation = concluded(&it.relation));
    for (relation, rows) in given {
        program.facts.extend(rows.iter().map(|row| Fact {
            relation: relation.clone(),
            values: row.clone(),
            origin: Origin(0),
        }));
    }
    program
}

#[test]
fn the_model_of_split_rules_is_a_fixed_point_of_the_unsplit_ones() {
    let piece = Regex::new(r"_(part|view|stated)(_\d+)?$").unwrap();
    let (mut dice, mut accepted) = (Dice::new(), 0);
    for _ in 0..POLICIES {
        let (text, mut knowledge) = (policy(&mut dice), KnowledgeBase::default());
        if let Err(error) = knowledge.add(Document::ace("policy.ace", &text)) {
            let mut constructs = error.diagnostics().iter().filter_map(|it| it.construct());
            assert!(
                constructs.any(|it| it == "naf/unstratified"),
                "{error}\n{text}"
            );
            continue;
        }
        accepted += 1;
        let printed = knowledge.emit(Notation::Datalog).unwrap();
        let program = syntax::parse(&printed).unwrap().program;
        let mut given = evaluated(&program);
        given.retain(|it, _| is_word(it) && !piece.is_match(it));
        let next = evaluated(&one_step(program, &given, &piece)).into_iter();
        let next = next.filter_map(|(it, rows)| Some((it.strip_prefix("next:")?.into(), rows)));
        assert_eq!(Model::from_iter(next), given, "{text}");
    }
    assert!(
        accepted >= POLICIES / 5,
        "only {accepted} policies have an order"
    );
}
