//! Values, atoms and expressions as clingo writes them. Different things never get one spelling.

use crate::program::{Atom, Expression, Rule, Term};
use crate::value::{Function, Number, Value};

/// The predicate of every relation whose name clingo cannot spell. Its first argument is the name.
const OTHER_RELATION: &str = "acec_holds";

fn is_word(name: &str, is_initial: fn(&u8) -> bool) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    name.as_bytes().first().is_some_and(is_initial) && name.bytes().all(is_letter)
}

fn is_predicate(name: &str) -> bool {
    is_word(name, u8::is_ascii_lowercase) && name != "not" && !name.starts_with("acec_")
}

pub(super) fn signature(relation: &str, arity: usize) -> String {
    match is_predicate(relation) {
        true => format!("{relation}/{arity}"),
        false => format!("{OTHER_RELATION}/{}", arity + 1),
    }
}

fn compound(name: &str, arguments: impl IntoIterator<Item = String>) -> String {
    match Vec::from_iter(arguments) {
        arguments if arguments.is_empty() => name.to_owned(),
        arguments => format!("{name}({})", arguments.join(",")),
    }
}

pub(super) fn tuple(terms: Vec<String>) -> String {
    let comma = if terms.len() == 1 { "," } else { "" };
    format!("({}{comma})", terms.join(","))
}

pub(super) fn predication(relation: &str, arguments: Vec<String>) -> String {
    match is_predicate(relation) {
        true => compound(relation, arguments),
        false => compound(OTHER_RELATION, [vec![string(relation)], arguments].concat()),
    }
}

/// A fact as clingo shows it in an answer set.
pub fn ground_atom(relation: &str, row: &[Value]) -> String {
    predication(relation, row.iter().map(value).collect())
}

pub(super) fn atom(atom: &Atom, rule: &Rule) -> String {
    let arguments = atom.arguments.iter().map(|it| term(it, rule));
    predication(&atom.relation, arguments.collect())
}

fn string(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', "\\n"))
}

fn small_number(number: &Number) -> Option<i32> {
    let integer = number.is_int().then(|| i32::try_from(number.numerator()));
    integer?.ok().filter(|&it| it != i32::MIN)
}

/// The value, if it is one of clingo's own integers.
pub(super) fn small(value: &Value) -> Option<i32> {
    match value {
        Value::Number(number) => small_number(number),
        _ => None,
    }
}

fn number(number: &Number) -> String {
    small_number(number).map_or_else(|| format!("number(\"{number}\")"), |it| it.to_string())
}

fn value(it: &Value) -> String {
    let parts = it.parts().iter().map(value);
    match it {
        Value::Number(amount) => number(amount),
        Value::Symbol(name) => string(name),
        Value::Text(text) => compound("text", [string(text)]),
        Value::Quantity { amount, unit } => compound("quantity", [number(amount), string(unit)]),
        Value::Date(it) => format!("date({},{},{})", it.year(), it.month(), it.day()),
        Value::List(_) => compound("list", parts),
        Value::Set(_) => compound("set", parts),
        Value::Group(_) => compound("group", parts),
        Value::Unnamed { maker, .. } => {
            compound("unnamed", [string(maker)].into_iter().chain(parts))
        }
    }
}

/// Names with an underscore are left to the printer's own variables.
pub(super) fn term(term: &Term, rule: &Rule) -> String {
    match term {
        Term::Variable(variable) => match &*rule.variables[variable.index()] {
            name if is_word(name, u8::is_ascii_uppercase) && !name.contains('_') => name.to_owned(),
            name if is_word(name, u8::is_ascii_lowercase) => format!("V_{name}"),
            _ => format!("V_{}", variable.0),
        },
        Term::Constant(constant) => value(constant),
        Term::Wildcard => "_".to_owned(),
    }
}

/// The expression as a term, which the script can evaluate.
pub(super) fn expression(it: &Expression, rule: &Rule) -> String {
    let (function, arguments) = match it {
        Expression::Term(it) => return term(it, rule),
        Expression::Apply(function, arguments) => (function, arguments),
    };
    let mut arguments: Vec<_> = arguments.iter().map(|it| expression(it, rule)).collect();
    let name = match function {
        Function::Add => "add",
        Function::Subtract => "subtract",
        Function::Multiply => "multiply",
        Function::Divide => "divide",
        Function::Quotient => "quotient",
        Function::Remainder => "remainder",
        Function::Power => "power",
        Function::Concatenate => "concatenate",
        Function::Round => "round",
        Function::RoundUp => "round_up",
        Function::RoundDown => "round_down",
        Function::List => "list",
        Function::Set => "set",
        Function::Group => "group",
        Function::Calendar(_) => unreachable!("a rule that uses the calendar is refused"),
        Function::Unnamed(maker) => {
            arguments.insert(0, string(maker));
            "unnamed"
        }
    };
    compound(name, arguments)
}
