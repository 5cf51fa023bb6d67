//! The text syntax and the format of compiled programs: what is read, and what is refused.

use acec_engine::syntax::{self, FaultKind, FaultKind::*};
use acec_engine::testing::{Choices, Shape, naive, random_program};
use acec_engine::{Program, stratify};

use crate::program;

/// The rows of `out` in the naive model.
fn check(text: &str, wanted: &str) {
    let model = naive(&program(text), 1000).unwrap();
    let rows = model.get("out").into_iter().flatten();
    let rows = rows.map(|row| Vec::from_iter(row.iter().map(ToString::to_string)).join(","));
    assert_eq!(Vec::from_iter(rows).join(" "), wanted, "{text}");
}

fn check_fault(text: &str, kind: FaultKind, place: &str, words: &str) {
    let faults = syntax::parse(text).expect_err(text);
    let [fault] = &faults[..] else {
        panic!("{text}: {faults:?}");
    };
    let said = format!("{} {}", fault.message, fault.help.as_deref().unwrap_or(""));
    assert_eq!(
        (fault.kind, &text[fault.span.clone()]),
        (kind, place),
        "{text}: {said}"
    );
    assert!(said.contains(words), "{text}: {said}");
}

#[test]
fn clauses_flatten_to_rules() {
    let n = "n(1). n(2). n(3). e(1, 2). e(2, 2).";
    for (rule, wanted) in [
        ("a(x), out(x + 1) :- n(x), x < 3.", "2 3"),
        ("out(x) :- n(x), (x = 1; x = 3).", "1 3"),
        ("out(x) :- n(x), !(x = 1; e(x, x)).", "3"),
        ("out(x) :- n(x), !(x > 1, !e(x, _)).", "1 2"),
        ("out(x) :- n(x), !n(x + 1); e(x, x).", "2 3"),
        ("out(x) :- n(x), n(2 * x).", "1"),
        ("out(x) :- n(x), (x + 1) * 2 = 6, !!n(x).", "2"),
        (
            "out(1) :- !e(_, 7). out(2) :- false. out(3) :- true.",
            "1 3",
        ),
        ("on(). out(2 + 2) :- on().", "4"),
        ("/* a. */ out( // b.\n -1).", "-1"),
    ] {
        check(&format!("{n} {rule}"), wanted);
    }
}

#[test]
fn aggregates_take_every_form() {
    let n = "n(1). n(2). n(3). e(1, 5). e(2, 5).";
    for (rule, wanted) in [
        ("out(c) :- c = count : n(_).", "3"),
        ("out(count : { e(_, _) }).", "2"),
        ("out(s) :- sum y : e(_, y) = s.", "10"),
        ("out(s) :- s = sum (x + 1) * 2 : { n(x) }.", "18"),
        ("out(s) :- s = sum(x) : n(x).", "6"),
        ("out(max x : { n(x) } - min x : { n(x) }).", "2"),
        ("out(x) :- n(x), count : { e(x, _) } = 0.", "3"),
        ("out(x) :- x = min x : n(x).", "1"),
        (
            "out(m) :- m = max c : { e(_, y), c = count : e(_, y) }.",
            "2",
        ),
        (
            "out(s) :- s = sum c : { n(x), c = count : { n(y), y < x } }.",
            "3",
        ),
        (
            "out(z, c) :- n(z), c = count : { n(x), x = max y : { e(y, _), y < z } }.",
            "1,0 2,1 3,1",
        ),
        (
            "out(count : { n(x), 0 < count : { e(x, y), y > sum z : { n(z), z <= x + 1 } } }).",
            "1",
        ),
        ("out(x) :- n(x), x = min x : e(x, _).", "1 2"),
        ("sum(1, 2). count(1). out(y) :- sum(x, y), count(x).", "2"),
    ] {
        check(&format!("{n} {rule}"), wanted);
    }
}

#[test]
fn strings_decode_their_escapes() {
    let text = r#"out("a\"b\\c\t\'\u{e9} // d")."#;
    let stated = &program(text).facts[0].values[0];
    assert_eq!(*stated, acec_engine::Value::symbol("a\"b\\c\t'é // d"));
}

#[test]
fn directives_name_inputs_and_outputs() {
    let text = ".type Id = Key | Code .type Key <: number .type Code = Key .type Label\n\
        .decl a, b(x: Id, y: Label) btree\n.decl c() brie output\n\
        .input a, b()\n.output b, b .printsize a()\noutput(1).";
    let unit = syntax::parse(text).unwrap();
    let inputs = unit
        .inputs
        .iter()
        .map(|it| format!("{}{:?}", it.relation, it.columns));
    assert_eq!(
        Vec::from_iter(inputs),
        ["a[Number, Symbol]", "b[Number, Symbol]"]
    );
    assert_eq!(unit.outputs, ["c".into(), "b".into()]);
    assert_eq!(unit.sizes, ["a".into()]);
}

#[test]
fn mistakes_have_a_place_and_a_repair() {
    for (text, kind, place, words) in [
        ("p(x) :- e(x y).", Syntax, "y", "`)`"),
        ("p(1)", Syntax, "", "`.`"),
        ("p(@text(1)).", Syntax, "@text(1)", "the form"),
        ("p(@quantity(1)).", Syntax, "@quantity(1)", "the form"),
        ("p(@date(1)).", Syntax, "@date(1)", "the form"),
        ("p(@unnamed(1)).", Syntax, "@unnamed(1)", "the form"),
        ("p(1) :- .", Syntax, ".", "a condition"),
        ("p(x) :- x.", Syntax, "x", "an atom or a comparison"),
        ("p(\"a).", Syntax, "\"", "not closed"),
        ("p(\"a\\q\").", Syntax, "\\", "escape"),
        ("/* p(1).", Syntax, "/*", "never ends"),
        (".ouptut p", Syntax, ".ouptut", "no directive"),
        (
            "p(@date(\"2031-02-30\")).",
            Syntax,
            "@date(\"2031-02-30\")",
            "no date",
        ),
        (
            "shipped(1). .output shiped",
            Undefined,
            "shiped",
            "`shipped`",
        ),
        (".decl p(x: numbr)", Undefined, "numbr", "`number`"),
        (".type A = B .type B = A", Undefined, "B", "no type"),
        ("p(1). q(x) :- p(x, x).", Mismatch, "p", "arity 1"),
        (
            ".decl p(x: number) .decl p(x: number)",
            Mismatch,
            "p",
            "twice",
        ),
        (".decl p(x: number) p(\"a\").", Mismatch, "\"a\"", "number"),
        (
            ".decl p(x: symbol) q(x) :- p(x), x > 1.",
            Mismatch,
            "x",
            "both",
        ),
        ("p(1). .input p", Mismatch, "p", ".decl"),
        ("p(x).", Unsafe, "x", "`x`"),
        ("p(_).", Unsafe, "_", "`_`"),
        (
            "e(1, 2). p(x) :- e(x, _), !e(x, y).",
            Unsafe,
            "y",
            "write `_`",
        ),
        (
            "e(1, 2). p(x, n) :- n = count : e(x, y).",
            Unsafe,
            "x",
            "`e(x, _)`",
        ),
        ("e(1). p(x) :- e(x + 1).", Unsafe, "x", "`x`"),
    ] {
        check_fault(text, kind, place, words);
    }
}

#[test]
fn the_rest_of_souffle_is_refused_by_name() {
    for (text, place, words) in [
        (".type P = [a: number]", "[", "records"),
        ("p([1, 2]).", "[1, 2]", "records"),
        ("p(nil).", "nil", "records"),
        (".type T = A {x: number} | B {}", "A {", "ADTs"),
        ("p($A(1)).", "$A(1)", "ADTs"),
        (".comp C { .decl p(x: number) }", ".comp", "components"),
        (".functor f(x: number): number", ".functor", "functors"),
        ("p(@f(1)).", "@f(1)", "functors"),
        ("p(cat(\"a\", \"b\")).", "cat(\"a\", \"b\")", "`cat`"),
        ("p(max(1, 2)).", "max(1, 2)", "`max`"),
        ("p(1 band 2).", "band", "`band`"),
        ("p(1) :- match(\"a\", \"a\").", "match", "`match`"),
        ("#include \"a.dl\"\np(1).", "#include", "preprocessor"),
        (
            ".decl p(x: number) choice-domain x",
            "choice-domain",
            "choice",
        ),
        (".decl p(x: number, y: number) eqrel", "eqrel", "eqrel"),
        (".decl p(x: float)", "float", "`float`"),
        ("p(x) <= p(y) :- x < y.", "<=", "subsumption"),
        (".input p(delimiter=\",\")", "delimiter=", "parameters"),
        ("p(1). q(mean x : p(x)).", "mean x : p(x)", "`mean`"),
    ] {
        check_fault(text, Unsupported, place, words);
    }
}

#[test]
fn every_bad_clause_is_reported() {
    let text = "p(1 2).\nq(1).\nr(x) :- q(x) q(x).\n.decl s(x number)\n.output\n.decl t()";
    let faults = syntax::parse(text).unwrap_err();
    let lines = faults.iter().map(|it| text[..it.span.end].lines().count());
    assert_eq!(Vec::from_iter(lines), [1, 3, 4, 6]);
}

#[test]
fn deep_and_wide_texts_are_read_or_meet_a_limit() {
    let nested = |open: &str, inner: &str, close: &str, depth| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    check(&format!("out({}).", nested("(", "1", ")", 99)), "1");
    check(&format!("out({}0).", "1 + ".repeat(500)), "500");
    check(
        &format!("out(1) :- {}.", nested("!(", "true", ")", 100)),
        "1",
    );
    for (text, kind) in [
        (format!("p({}).", nested("(", "1", ")", 100_000)), Limit),
        (format!("p({}1).", "1 ^ ".repeat(5000)), Limit),
        (format!("p({}1).", "-".repeat(5000)), Limit),
        (
            format!("p(1) :- {}true.", "(true; true), ".repeat(60)),
            Limit,
        ),
        (format!("p({}).", "sum ".repeat(5000)), Syntax),
        (
            format!("p({}).", nested("sum(", "1 1", ") + 1", 90)),
            Syntax,
        ),
        (
            format!("p({}).", nested("mean x : p(", "1 1", ")", 90)),
            Syntax,
        ),
    ] {
        assert_eq!(syntax::parse(&text).unwrap_err()[0].kind, kind);
    }
}

#[test]
fn damaged_programs_never_panic() {
    let mut faults = 0;
    for seed in 0..400 {
        let mut choices = Choices::seeded(seed);
        let shape = Shape {
            rows: 1,
            ..Shape::SMALL
        };
        let mut text: Vec<char> = random_program(&mut choices, shape)
            .to_string()
            .chars()
            .collect();
        for _ in 0..2 {
            let at = choices.below(text.len());
            text[at] = choices.pick(&Vec::from_iter("é\"`\\(){}[].,;:!_@$#-/*x1 \n".chars()));
        }
        let text = String::from_iter(text);
        for fault in syntax::parse(&text).err().unwrap_or_default() {
            assert!(text.get(fault.span.clone()).is_some(), "{text}");
            faults += 1;
        }
    }
    assert!(faults > 400, "{faults}");
}

#[test]
fn recursion_is_refused_with_a_shortest_cycle() {
    let cycle = |text: &str| {
        let steps = stratify(&program(text).rules).err()?.steps;
        Some(Vec::from_iter(steps.iter().map(|it| it.rule)))
    };
    let long_and_short = "a() :- !b(). b() :- c(). c() :- d(). d() :- a(). b() :- d().";
    assert_eq!(cycle(long_and_short), Some(vec![0, 4, 3]));
    for (test, is_refused) in [
        ("count : p(_) >= 2", false),
        ("2 < count : p(_)", false),
        ("count : p(_) >= count : q(_)", false),
        ("count : q(_) >= count : p(_)", true),
        ("count : p(_) = 2", true),
        ("count : { q(x), !p(x) } >= 1", true),
        ("n = count : p(_), n >= 1, q(n)", true),
        ("sum x : p(x) >= 2", true),
    ] {
        let found = cycle(&format!("q(1). p(1) :- {test}."));
        assert_eq!(found.is_some(), is_refused, "{test}");
    }
}

#[test]
fn a_long_chain_of_rules_is_stratified_without_recursion() {
    let mut rules = program("p() :- !q(). q().").rules;
    rules = Vec::from_iter((0..50_000).map(|number| {
        let mut rule = rules[0].clone();
        rule.head.relation = format!("p{number}").into();
        if let acec_engine::Literal::Absent(atom) = &mut rule.body[0] {
            atom.relation = format!("p{}", number + 1).into();
        }
        rule
    }));
    let components = stratify(&rules).unwrap().components;
    assert!(
        components
            .iter()
            .map(|it| it.rules[0])
            .eq((0..50_000).rev())
    );
}

#[test]
fn the_compiled_format_is_pinned() {
    let text = r#"p(@quantity(0.5, "g")). q(n) :- !p(_), n = sum @divide(x, 3) : p(x), n > 1."#;
    let json = concat!(
        r#"{"facts":[{"relation":"p","values":[{"quantity":{"amount":"0.5","unit":"g"}}],"#,
        r#""origin":0}],"rules":[{"head":{"relation":"q","arguments":[{"variable":0}]},"#,
        r#""body":[{"absent":{"relation":"p","arguments":["wildcard"]}},"#,
        r#"{"aggregate":{"result":0,"kind":"sum","target":[{"term":{"variable":1}},"#,
        r#"{"term":{"constant":{"number":"3"}}},{"apply":{"function":"divide","arity":2}}],"#,
        r#""body":[{"holds":{"relation":"p","arguments":[{"variable":1}]}}]}},"#,
        r#"{"compare":[[{"term":{"variable":0}}],"greater","#,
        r#"[{"term":{"constant":{"number":"1"}}}]]}],"variables":["n","x"],"origin":1}]}"#,
    );
    assert_eq!(serde_json::to_string(&program(text)).unwrap(), json);
    assert_eq!(
        serde_json::from_str::<Program>(json).unwrap(),
        program(text)
    );
    for (good, bad) in [("\"0.5\"", "\"1/0\""), ("\"arity\":2", "\"arity\":3")] {
        assert!(serde_json::from_str::<Program>(&json.replace(good, bad)).is_err());
    }
}
