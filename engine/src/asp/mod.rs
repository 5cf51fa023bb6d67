//! Prints a stratified program for clingo, whose one answer set is then the program's model.
//!
//! clingo's numbers are 32-bit integers that wrap, and it orders any two terms. So a program that
//! computes or orders anything but counts calls `values.py`, which is printed after its rules.

mod terms;

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

pub use terms::ground_atom;
use terms::{atom, expression, signature, term, tuple};

use crate::program::{Aggregate, Expression, Fact, Literal, Program, Rule, Term, Variable};
use crate::syntax::joined;
use crate::value::{AggregateKind, Comparison, Function, INSTANT, Test, Value, WEEKDAY};

const SCRIPT: &str = include_str!("values.py");

/// Prints the parts of one program, in any order, and then `footer`.
#[derive(Default)]
pub struct Printer {
    uses_script: bool,
    folds: usize,
    read: BTreeSet<String>,
    shown: BTreeSet<String>,
}

/// What a rule does for which the script has no function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwritable {
    TestsText,
    UsesCalendar,
}

/// The whole program, each fact and rule on a line.
pub fn print(program: &Program) -> Result<String, Unwritable> {
    let mut printer = Printer::default();
    let mut lines: Vec<_> = program.facts.iter().map(|it| printer.fact(it)).collect();
    for rule in &program.rules {
        lines.push(printer.rule(rule)?);
    }
    lines.push(printer.footer());
    Ok(lines.join("\n"))
}

impl Printer {
    pub fn fact(&mut self, fact: &Fact) -> String {
        self.shown
            .insert(signature(&fact.relation, fact.values.len()));
        format!("{}.", ground_atom(&fact.relation, &fact.values))
    }

    /// A safe rule. One with a sum, minimum or maximum takes several lines.
    pub fn rule(&mut self, rule: &Rule) -> Result<String, Unwritable> {
        if rule.body.iter().any(tests_text) {
            return Err(Unwritable::TestsText);
        }
        if rule.body.iter().any(uses_calendar) {
            return Err(Unwritable::UsesCalendar);
        }
        let head = &rule.head;
        (self.shown).insert(signature(&head.relation, head.arguments.len()));
        let read = rule.body.iter().flat_map(Literal::atoms);
        (self.read).extend(read.map(|it| signature(&it.relation, it.arguments.len())));

        let mut writer = RuleWriter {
            printer: self,
            rule,
            outer: rule.outer_variables(),
            conditions: Vec::new(),
            helpers: Vec::new(),
        };
        for literal in in_binding_order(rule) {
            writer.add(literal);
        }
        let main = AspRule(&atom(head, rule), &writer.conditions).to_string();
        writer.helpers.push(main);
        Ok(writer.helpers.join("\n"))
    }

    /// The directives, and the script if a rule needs it.
    pub fn footer(self) -> String {
        let mut footer = String::new();
        for signature in self.read.difference(&self.shown) {
            footer += &format!("#defined {signature}.\n");
        }
        footer += "#show.\n";
        for signature in &self.shown {
            footer += &format!("#show {signature}.\n");
        }
        if self.uses_script {
            footer += &format!("\n#script (python)\n{SCRIPT}#end.\n");
        }
        footer
    }
}

fn uses_calendar(literal: &Literal) -> bool {
    fn computes(expression: &Expression) -> bool {
        match expression {
            Expression::Apply(function, arguments) => {
                matches!(function, Function::Calendar(_)) || arguments.iter().any(computes)
            }
            Expression::Term(Term::Constant(value)) => is_on_the_calendar(value),
            Expression::Term(_) => false,
        }
    }
    match literal {
        Literal::Compare(left, _, right) => computes(left) || computes(right),
        Literal::Aggregate(aggregate) => aggregate.body.iter().any(uses_calendar),
        Literal::Holds(_) | Literal::Absent(_) | Literal::Test { .. } | Literal::Element { .. } => {
            false
        }
    }
}

/// Whether the script would take a value for an ordinary quantity, though the engine does not.
pub fn is_on_the_calendar(value: &Value) -> bool {
    matches!(value, Value::Quantity { unit, .. } if [INSTANT, WEEKDAY].contains(&&**unit))
}

fn tests_text(literal: &Literal) -> bool {
    match literal {
        Literal::Compare(_, comparison, _) => comparison.text_test().is_some(),
        Literal::Aggregate(aggregate) => aggregate.body.iter().any(tests_text),
        Literal::Holds(_) | Literal::Absent(_) | Literal::Test { .. } | Literal::Element { .. } => {
            false
        }
    }
}

/// A head and the conditions of its body, each already in clingo's syntax.
struct AspRule<'a>(&'a str, &'a [String]);

impl Display for AspRule<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self(head, []) => write!(out, "{head}."),
            Self(head, body) => write!(out, "{head} :- {}.", joined(*body, ", ")),
        }
    }
}

/// The body, so that the literals before a fold bind its keys and are safe by themselves.
/// A monotone count is left out: each of its bounds stands for it.
fn in_binding_order(rule: &Rule) -> Vec<&Literal> {
    let is_monotone = |it: &&Literal| matches!(it, Literal::Aggregate(it) if rule.is_monotone(it));
    let (counts, mut left): (Vec<_>, Vec<_>) = rule.body.iter().partition(is_monotone);
    let outer = rule.outer_variables();
    let mut bound = vec![false; outer.len()];
    let mut ordered = Vec::new();
    let counted: Vec<_> = counts.iter().flat_map(|it| it.variables()).collect();
    let is_no_bound = |it: &Literal| it.variables().iter().all(|it| !counted.contains(it));
    while let Some(next) =
        (left.iter()).position(|it| is_no_bound(it) && it.is_ready(&bound, &outer))
    {
        let literal = left.remove(next);
        (literal.variables().iter()).for_each(|variable| bound[variable.index()] = true);
        ordered.push(literal);
    }
    ordered.extend(left);
    ordered
}

struct RuleWriter<'a> {
    printer: &'a mut Printer,
    rule: &'a Rule,
    outer: Vec<bool>,
    conditions: Vec<String>,
    helpers: Vec<String>,
}

impl<'a> RuleWriter<'a> {
    fn add(&mut self, literal: &Literal) {
        let condition = match literal {
            Literal::Aggregate(it) if it.kind == AggregateKind::Count => {
                format!("{} = {}", self.name(it.result), self.count(it))
            }
            Literal::Aggregate(it) => self.fold(it),
            _ => (self.lower_bound(literal)).unwrap_or_else(|| self.condition(literal)),
        };
        self.conditions.push(condition);
    }

    fn name(&self, variable: Variable) -> String {
        term(&Term::Variable(variable), self.rule)
    }

    fn call(&mut self, function: &str, arguments: impl Display) -> String {
        self.printer.uses_script = true;
        format!("@{function}({arguments})")
    }

    /// A term for the value of an expression. Where there is none, the rule does not apply.
    fn value(&mut self, computed: &Expression) -> String {
        let is_plain = |part: &Expression| {
            use Function::{List, Unnamed};
            matches!(
                part,
                Expression::Term(_) | Expression::Apply(List | Unnamed(_), _)
            )
        };
        let written = expression(computed, self.rule);
        match computed.subexpressions().all(is_plain) {
            true => written,
            false => self.call("value", written),
        }
    }

    fn count_of(&self, side: &Expression) -> Option<&'a Aggregate> {
        self.rule.body.iter().find_map(|literal| match literal {
            Literal::Aggregate(it) if it.kind == AggregateKind::Count => {
                (side.variable() == Some(it.result)).then_some(it)
            }
            _ => None,
        })
    }

    /// Whether clingo holds the value as one of its own integers.
    fn is_native(&self, side: &Expression) -> bool {
        matches!(side, Expression::Term(Term::Constant(it)) if terms::small(it).is_some())
            || self.count_of(side).is_some()
    }

    /// A test of a monotone count, in the form in which clingo lets it recurse.
    fn lower_bound(&mut self, literal: &Literal) -> Option<String> {
        use Comparison::*;
        let (tested, is_strict, bound) = match literal {
            Literal::Compare(count, sign @ (AtLeast | Greater), bound)
            | Literal::Compare(bound, sign @ (AtMost | Less), count) => {
                (count, matches!(sign, Greater | Less), bound)
            }
            _ => return None,
        };
        let count = self
            .count_of(tested)
            .filter(|it| self.rule.is_monotone(it))?;
        let (count, written) = (self.count(count), expression(bound, self.rule));
        Some(match (self.is_native(bound), is_strict) {
            (true, true) => format!("{count} > {written}"),
            (true, false) => format!("{count} >= {written}"),
            (false, true) => format!("{count} > {}", self.call("floor", written)),
            (false, false) => format!("{count} >= {}", self.call("ceiling", written)),
        })
    }

    fn condition(&mut self, literal: &Literal) -> String {
        let rule = self.rule;
        let written = |it: &Expression| expression(it, rule);
        let (test, negated) = match literal {
            Literal::Holds(it) => return atom(it, rule),
            Literal::Absent(it) => return format!("not {}", atom(it, rule)),
            Literal::Compare(left, sign, right) => {
                let is_identity = matches!(sign, Comparison::Equal | Comparison::NotEqual);
                if is_identity || self.is_native(left) && self.is_native(right) {
                    return format!("{} {sign} {}", self.value(left), self.value(right));
                }
                let sides = format!("{}, {}", written(left), written(right));
                return format!("{} {sign} 0", self.call("compare", sides));
            }
            Literal::Test {
                test,
                negated,
                operand,
            } => {
                let function = match test {
                    Test::Named => "is_named",
                    Test::Symbol => "is_symbol",
                    Test::Group => "is_group",
                    Test::Ordered => "is_ordered",
                };
                (self.call(function, written(operand)), negated)
            }
            Literal::Element {
                element,
                negated,
                collection,
            } => {
                let (element, collection) = (term(element, rule), written(collection));
                if !negated {
                    return format!("{element} = {}", self.call("elements", collection));
                }
                let arguments = format!("{element}, {collection}");
                (self.call("is_element", arguments), negated)
            }
            Literal::Aggregate(_) => unreachable!("aggregates do not nest"),
        };
        format!("{test} = {}", u8::from(!negated))
    }

    /// The terms that tell the matches of an aggregate apart, and its conditions.
    fn matches(&mut self, aggregate: &Aggregate) -> (Vec<String>, Vec<String>) {
        let local = aggregate.variables().filter(|it| !self.outer[it.index()]);
        let mut terms = Vec::from_iter(BTreeSet::from_iter(local).iter().map(|it| self.name(*it)));
        let mut conditions = Vec::new();
        for literal in &aggregate.body {
            let Literal::Holds(it) = literal else {
                conditions.push(self.condition(literal));
                continue;
            };
            let argument = |argument: &Term| match argument {
                Term::Wildcard => {
                    terms.push(format!("Any_{}", terms.len()));
                    terms[terms.len() - 1].clone()
                }
                _ => term(argument, self.rule),
            };
            let arguments = it.arguments.iter().map(argument).collect();
            conditions.push(terms::predication(&it.relation, arguments));
        }
        (terms, conditions)
    }

    fn count(&mut self, aggregate: &Aggregate) -> String {
        let (mut terms, conditions) = self.matches(aggregate);
        terms.extend(terms.is_empty().then(|| "1".to_owned()));
        format!(
            "#count {{ {} : {} }}",
            terms.join(", "),
            conditions.join(", ")
        )
    }

    /// clingo adds only its own integers, so helper rules list the matches in its order of
    /// terms, and the script folds the list. That takes time quadratic in the size of a group.
    fn fold(&mut self, aggregate: &Aggregate) -> String {
        // Each fold has its own predicates, or clingo would see recursion between the strata.
        self.printer.folds += 1;
        let number = self.printer.folds;
        let keys = aggregate.keys(&self.outer);
        let keys = tuple(keys.into_iter().map(|key| self.name(key)).collect());
        let state =
            |last: &str, total: &str| format!("acec_fold_{number}({keys}, {last}, {total})");
        let target = aggregate.target.as_ref().expect("only a count has none");
        let (mut terms, mut conditions) = self.matches(aggregate);
        terms.insert(0, expression(target, self.rule));
        let entry = tuple(terms);
        conditions.push(format!("{entry} > Last_"));
        let next = format!("#min {{ {entry} : {} }}", conditions.join(", "));

        let start = state("#inf", &aggregate.kind.to_string());
        (self.helpers).push(AspRule(&start, &self.conditions).to_string());
        let (from, step) = (state("Last_", "Seen_"), state("Next_", "(Seen_,Next_)"));
        (self.helpers).push(format!("{step} :- {from}, Last_ != #sup, Next_ = {next}."));
        let total = |value: &str| format!("acec_total_{number}({keys}, {value})");
        let end = total(&self.call("total", "Seen_"));
        (self.helpers).push(format!("{end} :- {}.", state("#sup", "Seen_")));
        total(&self.name(aggregate.result))
    }
}
