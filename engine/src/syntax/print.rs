//! Prints values, facts, rules and programs so that they read back with the same meaning.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, from_fn};

use dashu::base::Signed;

use super::clauses::is_natural;
use super::spelling::{
    AGGREGATES, COMPARISONS, FUNCTIONS, Name, Quoted, TESTS, TEXT_TESTS, decimal, spelling,
};
use crate::program::{Atom, Expression, Fact, Literal, Program, Rule, Term};
use crate::value::{AggregateKind, Comparison, Function, Number, Symbol, Value};

/// A longer rule has each condition on a line of its own.
const LINE_WIDTH: usize = 100;

pub(crate) fn joined<T: Display>(
    items: impl IntoIterator<Item = T> + Clone,
    separator: &str,
) -> impl Display {
    from_fn(move |out| {
        for (index, item) in items.clone().into_iter().enumerate() {
            write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}

fn number(number: &Number) -> String {
    let fraction = || format!("@divide({}, {})", number.numerator(), number.denominator());
    decimal(number).unwrap_or_else(fraction)
}

fn write_call<T: Display>(
    out: &mut Formatter,
    function: &Function,
    arguments: impl IntoIterator<Item = T> + Clone,
) -> fmt::Result {
    let Function::Unnamed(maker) = function else {
        let name = spelling(FUNCTIONS, function);
        return write!(out, "{name}({})", joined(arguments, ", "));
    };
    write!(out, "@unnamed({}", Quoted('"', maker))?;
    (arguments.into_iter()).try_for_each(|argument| write!(out, ", {argument}"))?;
    write!(out, ")")
}

impl Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(amount) => out.write_str(&number(amount)),
            Self::Symbol(name) => Quoted('"', name).fmt(out),
            Self::Text(text) => write!(out, "@text({})", Quoted('"', text)),
            Self::Quantity { amount, unit } => {
                write!(out, "@quantity({}, {})", number(amount), Quoted('"', unit))
            }
            Self::Date(date) => write!(out, "@date(\"{date}\")"),
            Self::List(members) => write_call(out, &Function::List, &**members),
            Self::Set(members) => write_call(out, &Function::Set, &**members),
            Self::Group(members) => write_call(out, &Function::Group, &**members),
            Self::Unnamed { maker, arguments } => {
                write_call(out, &Function::Unnamed(maker.clone()), &**arguments)
            }
        }
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Passes(test) => out.write_str(spelling(TEXT_TESTS, test)),
            Self::Fails(test) => write!(out, "!{}", spelling(TEXT_TESTS, test)),
            _ => out.write_str(spelling(COMPARISONS, self)),
        }
    }
}

impl Display for AggregateKind {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(spelling(AGGREGATES, self))
    }
}

impl Display for Fact {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let values = joined(&self.values, ", ");
        write!(out, "{}({values}).", Name(&self.relation))
    }
}

impl Display for Rule {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let head = self.head.written_in(self);
        let line = format!("{head} :- {}.", body(&self.body, self, ", "));
        match line.len() <= LINE_WIDTH {
            true => out.write_str(&line),
            false => write!(out, "{head} :-\n    {}.", body(&self.body, self, ",\n    ")),
        }
    }
}

/// The facts, the rules and then the `directives`, each on a line.
impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (self.facts.iter()).try_for_each(|fact| writeln!(out, "{fact}"))?;
        (self.rules.iter()).try_for_each(|rule| writeln!(out, "{rule}"))?;
        directives(self).fmt(out)
    }
}

/// The lines that complete printed facts and rules: a `.decl` for each relation that is only
/// read, and an `.output` for each other.
pub fn directives(program: &Program) -> impl Display {
    let literals = program.rules.iter().flat_map(|rule| &rule.body);
    let read = literals.flat_map(Literal::atoms);
    let mut arity_if_only_read: BTreeMap<&Symbol, Option<usize>> = read
        .map(|atom| (&atom.relation, Some(atom.arguments.len())))
        .collect();
    let stated = program.facts.iter().map(|fact| &fact.relation);
    for relation in stated.chain(program.rules.iter().map(|rule| &rule.head.relation)) {
        arity_if_only_read.insert(relation, None);
    }
    from_fn(move |out| {
        for (relation, arity) in &arity_if_only_read {
            let Some(arity) = *arity else { continue };
            let columns = (1..=arity).map(|number| format!("x{number}: value"));
            writeln!(out, ".decl {}({})", Name(relation), joined(columns, ", "))?;
        }
        let mut defined = arity_if_only_read.iter().filter(|it| it.1.is_none());
        defined.try_for_each(|(relation, _)| writeln!(out, ".output {}", Name(relation)))
    })
}

fn body(literals: &[Literal], rule: &Rule, separator: &str) -> impl Display {
    from_fn(move |out| match literals {
        [] => out.write_str("true"),
        _ => joined(literals.iter().map(|it| it.written_in(rule)), separator).fmt(out),
    })
}

impl Term {
    fn written_in(&self, rule: &Rule) -> impl Display {
        from_fn(move |out| match self {
            Self::Variable(variable) => Name(&rule.variables[variable.index()]).fmt(out),
            Self::Constant(value) => value.fmt(out),
            Self::Wildcard => out.write_str("_"),
        })
    }
}

impl Atom {
    /// Displays the atom with the variable names of `rule`.
    pub fn written_in(&self, rule: &Rule) -> impl Display {
        from_fn(move |out| {
            let arguments = self.arguments.iter().map(|it| it.written_in(rule));
            write!(out, "{}({})", Name(&self.relation), joined(arguments, ", "))
        })
    }
}

impl Literal {
    /// Displays the literal with the variable names of `rule`.
    pub fn written_in(&self, rule: &Rule) -> impl Display {
        from_fn(move |out| write_literal(out, self, rule))
    }
}

fn write_literal(out: &mut Formatter, literal: &Literal, rule: &Rule) -> fmt::Result {
    let not = |negated: &bool| if *negated { "!" } else { "" };
    let whole = |it| Written(it, rule, Binding::Sum);
    match literal {
        Literal::Holds(atom) => atom.written_in(rule).fmt(out),
        Literal::Absent(atom) => write!(out, "!{}", atom.written_in(rule)),
        Literal::Compare(text, test @ (Comparison::Passes(_) | Comparison::Fails(_)), pattern) => {
            write!(out, "{test}({}, {})", whole(text), whole(pattern))
        }
        Literal::Compare(left, sign, right) => {
            write!(out, "{} {sign} {}", whole(left), whole(right))
        }
        Literal::Test {
            test,
            negated,
            operand,
        } => {
            let test = spelling(TESTS, test);
            write!(out, "{}{test}({})", not(negated), whole(operand))
        }
        Literal::Element {
            element,
            negated,
            collection,
        } => {
            let (element, collection) = (element.written_in(rule), whole(collection));
            write!(out, "{}@element({element}, {collection})", not(negated))
        }
        Literal::Aggregate(aggregate) => {
            let result = Name(&rule.variables[aggregate.result.index()]);
            write!(out, "{result} = {}", aggregate.kind)?;
            if let Some(target) = &aggregate.target {
                write!(out, " {}", whole(target))?;
            }
            write!(out, " : {{ {} }}", body(&aggregate.body, rule, ", "))
        }
    }
}

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Signed,
    Power,
    Operand,
}

/// An expression, in brackets if it holds together less tightly than its place needs.
#[derive(Clone, Copy)]
struct Written<'a>(&'a Expression, &'a Rule, Binding);

impl Display for Written<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(expression, rule, needed) = *self;
        let binding = binding(expression);
        if binding < needed {
            return write!(out, "({})", Self(expression, rule, Binding::Sum));
        }
        let (function, arguments) = match expression {
            Expression::Term(term) => return term.written_in(rule).fmt(out),
            Expression::Apply(function, arguments) => (function, arguments),
        };
        let (left, sign, right) = match binding {
            Binding::Sum => (binding, spelling(FUNCTIONS, function), Binding::Product),
            Binding::Product => (binding, spelling(FUNCTIONS, function), Binding::Signed),
            Binding::Power => (Binding::Operand, "^", Binding::Operand),
            Binding::Signed | Binding::Operand => {
                let arguments = arguments.iter().map(|it| Self(it, rule, Binding::Sum));
                return write_call(out, function, arguments);
            }
        };
        Self(&arguments[0], rule, left).fmt(out)?;
        write!(out, " {sign} {}", Self(&arguments[1], rule, right))
    }
}

fn binding(expression: &Expression) -> Binding {
    use Function::*;
    match expression {
        Expression::Term(Term::Constant(Value::Number(it))) if it.is_negative() => Binding::Signed,
        Expression::Term(_) => Binding::Operand,
        Expression::Apply(function, arguments) => match (function, &arguments[..]) {
            (Add | Subtract, [_, _]) => Binding::Sum,
            (Multiply | Quotient | Remainder, [_, _]) => Binding::Product,
            (Power, [_, Expression::Term(Term::Constant(it))]) if is_natural(it) => Binding::Power,
            _ => Binding::Operand,
        },
    }
}
