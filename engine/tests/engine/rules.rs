//! Rules as values: which are safe, and how they print.

use acec_engine::{Expression, Literal, Rule, Term, Unsafe, Variable, check_safety};

use crate::program;

fn rule(text: &str) -> Rule {
    program(&format!("{text} n(1).")).rules.remove(0)
}

/// A compiled program can hold rules that no text gives.
#[test]
fn a_damaged_rule_is_unsafe() {
    fn operands(rule: &mut Rule) -> &mut Vec<Expression> {
        let found = rule.body.iter_mut().find_map(|literal| match literal {
            Literal::Compare(_, _, Expression::Apply(_, operands)) => Some(operands),
            _ => None,
        });
        found.unwrap()
    }
    let sound = rule("p(y) :- n(x), y = x + 1.");
    assert_eq!(check_safety(&sound), Ok(()));
    const THIRD: Term = Term::Variable(Variable(2));
    type Damage = fn(&mut Rule);
    let damages: [(Damage, &str); 6] = [
        (|it| it.head.arguments[0] = THIRD, "no name"),
        (|it| operands(it)[0] = Expression::Term(THIRD), "no name"),
        (|it| it.head.arguments[0] = Term::Wildcard, "`_`"),
        (
            |it| operands(it)[0] = Expression::Term(Term::Wildcard),
            "`_`",
        ),
        (|it| operands(it).truncate(1), "number of arguments"),
        (|it| drop(it.body.remove(0)), "nothing gives"),
    ];
    for (damage, words) in damages {
        let mut damaged = sound.clone();
        damage(&mut damaged);
        let fault: Unsafe = check_safety(&damaged).unwrap_err();
        assert!(fault.to_string().contains(words), "{fault}");
    }
}

#[test]
fn an_expression_prints_with_just_the_brackets_that_it_needs() {
    for expression in [
        "2 ^ 3 + x",
        "x ^ 2",
        "(-2) ^ 2 + x",
        "(x + 1) * 2",
        "x - (x - 1)",
        "x - x - 1",
        "x / (x * 2)",
    ] {
        let text = format!("p(y) :- n(x), y = {expression}.");
        assert_eq!(rule(&text).to_string(), text);
    }
}
