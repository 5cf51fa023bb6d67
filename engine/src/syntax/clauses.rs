//! From the parse of a clause to its tree.

use std::sync::LazyLock;

use dashu::base::Signed;
use dashu::integer::UBig;
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::items::{Node, Rule};
use super::spelling::{
    AGGREGATES, COMPARISONS, FUNCTIONS, TESTS, TEXT_TESTS, meaning, read_number,
};
use super::tree::{Call, Clause, Condition, Fold, Form, Formula, Operand};
use super::{Fault, FaultKind, MAX_DIGITS, MAX_EXPRESSION_DEPTH, Span};
use crate::value::{AggregateKind, Comparison, Function, Value};

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::add, Assoc::Left))
        .op(Op::infix(Rule::multiply, Assoc::Left))
        .op(Op::prefix(Rule::minus))
        .op(Op::infix(Rule::power, Assoc::Right))
});

pub(super) fn clause(node: &Node) -> Result<Clause, Fault> {
    if let Some(sign) = node.find(Rule::subsumption) {
        return Err(Fault::unsupported(&sign.span(), "subsumption"));
    }
    let heads = node.all(Rule::call).map(|head| call(&head, 0));
    let body = node.find(Rule::disjunction);
    Ok(Clause {
        heads: heads.collect::<Result<_, _>>()?,
        body: body.map(|body| formula(&body, false, 0)).transpose()?,
        span: node.span(),
    })
}

// Below, `depth` bounds the number of operators that stand above the node.

fn call(node: &Node, depth: usize) -> Result<Call, Fault> {
    Ok(Call {
        name: node.first().word()?,
        arguments: arguments(node, depth)?,
    })
}

fn arguments(node: &Node, depth: usize) -> Result<Vec<Operand>, Fault> {
    let argument = |node: Node| match node.rule() {
        Rule::expression => expression(&node, depth),
        _ => operand(&node, depth),
    };
    node.children().skip(1).map(argument).collect()
}

fn only_child<'t>(node: &Node<'t>) -> Option<Node<'t>> {
    let mut children = node.children();
    children.next().filter(|_| children.next().is_none())
}

fn formula(node: &Node, negated: bool, depth: usize) -> Result<Formula, Fault> {
    let mut parts = Vec::new();
    for child in node.children() {
        parts.push(match child.rule() {
            Rule::condition => condition(&child, negated, depth)?,
            _ => formula(&child, negated, depth)?,
        });
    }
    Ok(match (node.rule() == Rule::conjunction) != negated {
        _ if parts.len() == 1 => parts.remove(0),
        true => Formula::All(parts),
        false => Formula::Any(parts),
    })
}

fn condition(node: &Node, negated: bool, depth: usize) -> Result<Formula, Fault> {
    let negated = negated != (node.all(Rule::not).count() % 2 == 1);
    if let Some(atom) = node.find(Rule::call) {
        return Ok(Formula::Condition(Condition::Atom(
            call(&atom, depth)?,
            negated,
        )));
    }
    let sides: Vec<_> = node.all(Rule::expression).collect();
    if let Some(sign) = node.find(Rule::comparison) {
        let sign = meaning(COMPARISONS, sign.text()).expect("the grammar has these signs");
        let sign = if negated { sign.negation() } else { sign };
        let (left, right) = (expression(&sides[0], depth)?, expression(&sides[1], depth)?);
        return Ok(Formula::Condition(Condition::Compare(left, sign, right)));
    }
    let no_condition = || Fault::syntax(&node.span(), "expected an atom or a comparison here");
    let inner = only_child(&sides[0]).ok_or_else(no_condition)?;
    let condition = match (inner.rule(), inner.text()) {
        (Rule::bracketed, _) => return formula(&inner.first(), negated, depth),
        (Rule::call, _) => Condition::Atom(call(&inner, depth)?, negated),
        (Rule::extension, _) => built_in_condition(&inner, negated, depth)?,
        (Rule::variable, word @ ("true" | "false")) => {
            if (word == "true") != negated {
                return Ok(Formula::All(Vec::new()));
            }
            let zero = || integer(0, &inner.span());
            Condition::Compare(zero(), Comparison::NotEqual, zero())
        }
        _ => return Err(no_condition()),
    };
    Ok(Formula::Condition(condition))
}

fn built_in_condition(node: &Node, negated: bool, depth: usize) -> Result<Condition, Fault> {
    let (name, span) = (node.first().text(), node.span());
    let operands = arguments(node, depth)?;
    if name == "@element" {
        let [element, collection] = exactly(operands, name, &span)?;
        return Ok(Condition::Element(element, collection, negated));
    }
    if let Some(test) = meaning(TEXT_TESTS, name) {
        let [text, pattern] = exactly(operands, name, &span)?;
        if let Some(fault) = pattern.constant().and_then(|it| test.fault_of(it)) {
            return Err(Fault::syntax(&pattern.span, fault));
        }
        let sign = Comparison::Passes(test);
        let sign = if negated { sign.negation() } else { sign };
        return Ok(Condition::Compare(text, sign, pattern));
    }
    let no_test = || Fault::syntax(&span, format!("`{name}` is no condition"));
    let test = meaning(TESTS, name).ok_or_else(no_test)?;
    let [operand] = exactly(operands, name, &span)?;
    Ok(Condition::Test(test, operand, negated))
}

fn exactly<const N: usize>(
    operands: Vec<Operand>,
    name: &str,
    span: &Span,
) -> Result<[Operand; N], Fault> {
    let miscounted = |given: Vec<_>| format!("`{name}` has arity {N}, not {}", given.len());
    (operands.try_into()).map_err(|given| Fault::syntax(span, miscounted(given)))
}

fn integer(value: i64, span: &Span) -> Operand {
    let (form, span) = (Form::Constant(value.into()), span.clone());
    Operand { form, span }
}

fn expression(node: &Node, depth: usize) -> Result<Operand, Fault> {
    let mut depth = depth;
    for child in node.children() {
        match child.rule() {
            Rule::foreign_prefix | Rule::foreign_infix => {
                let feature = format!("the functor `{}`", child.text());
                return Err(Fault::unsupported(&child.span(), &feature));
            }
            Rule::add | Rule::multiply | Rule::minus => depth += 1,
            Rule::power => depth += 2,
            _ => {}
        }
    }
    if depth > MAX_EXPRESSION_DEPTH {
        let message = format!("this expression has more than {MAX_EXPRESSION_DEPTH} operators");
        return Err(Fault::new(FaultKind::Limit, &node.span(), message));
    }
    let offset = node.offset;
    PRECEDENCE
        .map_primary(|pair| operand(&Node { pair, offset }, depth))
        .map_prefix(|pair, operand| Ok(negative(operand?, Node { pair, offset }.span().start)))
        .map_infix(|left, sign, right| Ok(infix(left?, sign.as_str(), right?)))
        .parse(node.pair.clone().into_inner())
}

fn negative(operand: Operand, start: usize) -> Operand {
    let span = start..operand.span.end;
    let form = match operand.constant() {
        Some(Value::Number(number)) => Form::Constant(Value::Number(-number)),
        _ => Form::Apply(Function::Subtract, vec![integer(0, &span), operand]),
    };
    Operand { form, span }
}

fn infix(left: Operand, sign: &str, right: Operand) -> Operand {
    let span = left.span.start..right.span.end;
    let apply = |function, left, right| Operand {
        form: Form::Apply(function, vec![left, right]),
        span: span.clone(),
    };
    match meaning(FUNCTIONS, sign) {
        Some(function) => apply(function, left, right),
        None if right.constant().is_some_and(is_natural) => apply(Function::Power, left, right),
        // Soufflé's `^` truncates what a negative exponent gives.
        None => {
            let exact = apply(Function::Power, left, right);
            apply(Function::Quotient, exact, integer(1, &span))
        }
    }
}

pub(super) fn is_natural(value: &Value) -> bool {
    matches!(value, Value::Number(number) if number.is_int() && !number.is_negative())
}

fn operand(node: &Node, depth: usize) -> Result<Operand, Fault> {
    let (text, span) = (node.text(), node.span());
    let form = match node.rule() {
        Rule::number if text.len() > MAX_DIGITS => {
            let message = format!("this number has more than {MAX_DIGITS} digits");
            return Err(Fault::new(FaultKind::Limit, &span, message));
        }
        Rule::number => Form::Constant(number(text)),
        Rule::string => Form::Constant(Value::Symbol(node.word()?.text)),
        Rule::variable if text == "_" => Form::Wildcard,
        Rule::variable if text == "nil" => return Err(Fault::unsupported(&span, "records")),
        Rule::variable => Form::Variable(node.word()?.text),
        Rule::extension => extension(node, depth)?,
        Rule::aggregate => Form::Aggregate(Box::new(fold(node, depth)?)),
        Rule::bracketed => {
            let inner = std::iter::successors(Some(node.first()), only_child).take(4);
            let no_value = || Fault::syntax(&span, "expected a value here, not a condition");
            let inner = inner.last().filter(|it| it.rule() == Rule::expression);
            expression(&inner.ok_or_else(no_value)?, depth)?.form
        }
        _ => return Err(foreign_operand(node)),
    };
    Ok(Operand { form, span })
}

fn foreign_operand(node: &Node) -> Fault {
    let feature = match node.text() {
        _ if node.rule() == Rule::call => &format!("the functor `{}`", node.first().text()),
        "$" => "the counter `$`",
        text if text.starts_with('$') => "algebraic data types (ADTs)",
        text if text.starts_with('[') => "records",
        _ => "the aggregate `mean`",
    };
    Fault::unsupported(&node.span(), feature)
}

fn number(token: &str) -> Value {
    let number = match token.starts_with("0x") || token.starts_with("0b") {
        true => (UBig::from_str_with_radix_prefix(token).ok()).map(|(it, _)| it.into()),
        false => read_number(token),
    };
    Value::Number(number.expect("the grammar has only these numbers"))
}

fn fold(node: &Node, depth: usize) -> Result<Fold, Fault> {
    let word = node.first();
    let kind = meaning(AGGREGATES, word.text()).expect("the grammar has these aggregates");
    let target = node.find(Rule::target);
    if target.is_none() != (kind == AggregateKind::Count) {
        let help = "write `count : { … }`, or `sum x : { … }` and likewise `min` and `max`";
        let message = format!("`{}` does not take this form", word.text());
        return Err(Fault::syntax(&word.span(), message).help(help));
    }
    let body = node.children().last().expect("an aggregate has a body");
    Ok(Fold {
        kind,
        target: target.map(|it| expression(&it, depth)).transpose()?,
        body: match body.rule() {
            Rule::call => Formula::Condition(Condition::Atom(call(&body, depth)?, false)),
            _ => formula(&body, false, depth)?,
        },
    })
}

fn extension(node: &Node, depth: usize) -> Result<Form, Fault> {
    let (name, span) = (node.first().text(), node.span());
    let mut operands = arguments(node, depth)?;
    let misused = |form: &str| Fault::syntax(&span, format!("expected the form `{name}({form})`"));
    let constants: Option<Vec<Value>> = operands.iter().map(|it| it.constant().cloned()).collect();
    let function = match (name, constants.as_deref()) {
        ("@text", Some([Value::Symbol(text)])) => {
            return Ok(Form::Constant(Value::Text(text.clone())));
        }
        ("@quantity", Some([Value::Number(amount), Value::Symbol(unit)])) => {
            let (amount, unit) = (amount.clone(), unit.clone());
            return Ok(Form::Constant(Value::Quantity { amount, unit }));
        }
        ("@date", Some([Value::Symbol(text)])) => {
            let no_date = || Fault::syntax(&span, format!("{text:?} is no date"));
            return Value::read_date(text)
                .map(Form::Constant)
                .ok_or_else(no_date);
        }
        ("@text", _) => return Err(misused("\"words\"")),
        ("@quantity", _) => return Err(misused("2.5, \"unit\"")),
        ("@date", _) => return Err(misused("\"2031-03-10\"")),
        ("@unnamed", _) => match operands.first().and_then(Operand::constant).cloned() {
            Some(Value::Symbol(maker)) => {
                operands.remove(0);
                Function::Unnamed(maker)
            }
            _ => return Err(misused("\"maker\", …")),
        },
        _ => meaning(FUNCTIONS, name).ok_or_else(|| {
            Fault::unsupported(&span, &format!("user-defined functors (`{name}`)"))
        })?,
    };
    if !function.takes(operands.len()) {
        operands = exactly::<2>(operands, name, &span)?.into();
    }
    // This is how fractions, collections and unnamed things are written as constants.
    let skipped = usize::from(matches!(function, Function::Unnamed(_)));
    let value = constants.and_then(|values| function.apply(&values[skipped..]).ok());
    Ok(value.map_or(Form::Apply(function, operands), Form::Constant))
}
