//! Functions, comparisons and aggregates, on values worked out by hand and directly.

use acec_engine::testing::Choices;
use acec_engine::{AggregateKind, Comparison, Function, Literal, NoValue, Value, syntax};

fn evaluate(expression: &str) -> Result<Value, NoValue> {
    let unit = syntax::parse(&format!("p(x) :- x = {expression}.")).expect(expression);
    let Literal::Compare(_, _, right) = &unit.program.rules[0].body[0] else {
        panic!("{expression} is no expression");
    };
    right.evaluate(&[])
}

fn value(expression: &str) -> Value {
    evaluate(expression).expect(expression)
}

fn check(cases: &[(&str, &str)]) {
    for (expression, wanted) in cases {
        let found = evaluate(expression).map_or_else(|it| format!("{it:?}"), |it| it.to_string());
        assert_eq!(found, *wanted, "{expression}");
    }
}

#[test]
fn arithmetic_is_exact() {
    check(&[
        ("0.1 * 3", "0.3"),
        ("@divide(1, 3) + @divide(1, 6)", "0.5"),
        ("@divide(-2, 6)", "@divide(-1, 3)"),
        ("@divide(-1, 200)", "-0.005"),
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("0x1F + 0b101", "36"),
        ("@divide(1, 0)", "Undefined"),
        ("1 + \"a\"", "Undefined"),
    ]);
}

#[test]
fn datalog_division_truncates_toward_zero() {
    check(&[
        ("7 / 2", "3"),
        ("-7 / 2", "-3"),
        ("-7 % 2", "-1"),
        ("7 % -2", "1"),
        ("7 / 0", "Undefined"),
        ("7 % 0", "Undefined"),
        ("2 ^ -1", "0"),
    ]);
}

#[test]
fn operators_bind_as_in_souffle() {
    check(&[
        ("2 + 3 * 4", "14"),
        ("10 - 3 - 2", "5"),
        ("-2 ^ 2", "-4"),
        ("2 ^ 3 ^ 2", "512"),
        ("(2 + 3) * -(1 + 1)", "-10"),
    ]);
}

#[test]
fn powers_are_rational_or_have_no_value() {
    check(&[
        ("@power(2, -3)", "0.125"),
        ("@power(6.25, 0.5)", "2.5"),
        ("@power(-8, @divide(2, 3))", "4"),
        ("@power(2, 0.5)", "Undefined"),
        ("@power(-4, 0.5)", "Undefined"),
        ("@power(0, -1)", "Undefined"),
        ("@power(0, 0)", "1"),
        ("@power(-1, 99999999999999999999999)", "-1"),
        ("@power(2, 99999999999999999999999)", "TooLarge"),
        ("@power(10, 100000)", "TooLarge"),
    ]);
}

#[test]
fn halves_round_away_from_zero() {
    check(&[
        ("@round(2.345, 2)", "2.35"),
        ("@round(-2.5, 0)", "-3"),
        ("@round(1250, -2)", "1300"),
        ("@round_up(2.001, 2)", "2.01"),
        ("@round_up(-2.9, 0)", "-2"),
        ("@round_down(-2.1, 0)", "-3"),
        (
            "@round(@quantity(0.125, \"USD\"), 2)",
            "@quantity(0.13, \"USD\")",
        ),
        ("@round(1, 0.5)", "Undefined"),
        ("@round(1, 1000000000)", "TooLarge"),
    ]);
}

#[test]
fn quantities_keep_their_unit() {
    check(&[
        (
            r#"@quantity(3, "g") + @quantity(4, "g")"#,
            r#"@quantity(7, "g")"#,
        ),
        (r#"0.5 * @quantity(3, "g")"#, r#"@quantity(1.5, "g")"#),
        (r#"0 - @quantity(3, "g")"#, r#"@quantity(-3, "g")"#),
        (r#"@divide(@quantity(3, "g"), @quantity(4, "g"))"#, "0.75"),
        (r#"@quantity(3, "g") + @quantity(4, "m")"#, "Undefined"),
        (r#"@quantity(3, "g") + 1"#, "Undefined"),
        (r#"@quantity(3, "g") * @quantity(3, "g")"#, "Undefined"),
        (r#"@divide(1, @quantity(3, "g"))"#, "Undefined"),
    ]);
}

#[test]
fn dates_move_by_whole_days_and_months() {
    check(&[
        (
            r#"@date("2031-01-31") + @quantity(1, "month")"#,
            r#"@date("2031-02-28")"#,
        ),
        (
            r#"@date("2032-02-29") - @quantity(12, "month")"#,
            r#"@date("2031-02-28")"#,
        ),
        (r#"@date("2031-01-31") + @quantity(3600, "s")"#, "Undefined"),
        (r#"@date("2031-01-31") + 1"#, "Undefined"),
        (r#"@date("2031-01-31") + @date("2031-01-31")"#, "Undefined"),
        (
            r#"@date("2031-01-31") + @quantity(120000, "month")"#,
            "TooLarge",
        ),
    ]);
}

#[test]
fn only_strings_and_names_join() {
    check(&[
        (r#"@concatenate("a", @text("b"))"#, r#"@text("ab")"#),
        (r#"@concatenate("a", 1)"#, "Undefined"),
    ]);
}

#[test]
fn growing_values_meet_a_limit() {
    let growth = [
        (Function::Multiply, "3", 2, 16),
        (Function::Concatenate, "\"a\"", 2, 14),
        (Function::List, "1", 1, 200),
        (Function::List, "1", 2, 15),
    ];
    for (function, seed, copies, steps) in growth {
        let grow = |it: &Value| function.apply(&vec![it.clone(); copies]);
        let values: Vec<_> = std::iter::successors(Some(value(seed)), |it| grow(it).ok()).collect();
        assert_eq!(values.len() - 1, steps, "{function:?}");
        assert_eq!(grow(&values[steps]), Err(NoValue::TooLarge));
    }
}

#[test]
fn only_values_of_one_kind_and_unit_have_an_order() {
    let less = |left, right| Comparison::Less.holds(&value(left), &value(right));
    assert_eq!(less("2", "10"), Some(true));
    assert_eq!(less(r#""2""#, r#""10""#), Some(false));
    assert_eq!(less("0", r#"@quantity(1, "g")"#), Some(true));
    assert_eq!(less(r#"@quantity(0, "g")"#, "1"), Some(true));
    assert_eq!(less("1", r#"@quantity(2, "g")"#), None);
    assert_eq!(less(r#""a""#, r#"@text("b")"#), None);
    assert_eq!(less("@list(1)", "@list(2)"), None);
}

#[test]
fn an_aggregate_of_mixed_kinds_has_no_value_in_any_order() {
    let mut targets = ["5", "-5", "0", r#"@quantity(3, "g")"#].map(value);
    let mut choices = Choices::seeded(1);
    for _ in 0..50 {
        choices.shuffle(&mut targets);
        for kind in [AggregateKind::Sum, AggregateKind::Min, AggregateKind::Max] {
            assert_eq!(kind.fold(&targets), Err(NoValue::Undefined));
        }
    }
}

fn days_in(year: usize, month: usize) -> usize {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let february = 28 + usize::from(is_leap);
    [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
}

#[test]
fn date_arithmetic_equals_a_walk_through_the_calendar() {
    let date = |(year, month, day)| format!("@date(\"{year}-{month:02}-{day:02}\")");
    let mut choices = Choices::seeded(2);
    for _ in 0..300 {
        let (year, month) = (1890 + choices.below(220), 1 + choices.below(12));
        let start = (
            year,
            month,
            days_in(year, month) - choices.pick(&[0, 1, 2, 14, 27]),
        );
        let (days, months) = (choices.below(1500), choices.below(60));

        let after_days = (0..days).fold(start, |(year, month, day), _| match month {
            _ if day < days_in(year, month) => (year, month, day + 1),
            12 => (year + 1, 1, 1),
            _ => (year, month + 1, 1),
        });
        let (year, month) = (
            year + (month - 1 + months) / 12,
            (month - 1 + months) % 12 + 1,
        );
        let after_months = date((year, month, start.2.min(days_in(year, month))));
        let (start, end) = (date(start), date(after_days));
        let period = format!("@quantity({}, \"s\")", days * 86_400);
        check(&[
            (&format!("{start} + {period}"), &end),
            (&format!("{end} - {period}"), &start),
            (&format!("{end} - {start}"), &period),
            (
                &format!("@quantity({months}, \"month\") + {start}"),
                &after_months,
            ),
        ]);
    }
}
