//! From the tree of a clause to facts and rules: one per head and per side of each `;`, with
//! arithmetic and aggregates moved out of arguments into conditions of their own.

use rustc_hash::FxHashMap;

use super::alternatives::{bodies, only_body};
use super::nesting::unnest;
use super::schema::Schema;
use super::tree::{Call, Clause, Condition, Fold, Form, Operand};
use super::{Fault, FaultKind, Name, Span};
use crate::analysis::{Unsafe, check_safety};
use crate::program::{
    Aggregate, Atom, Expression, Fact, Literal, Origin, Program, Rule, Term, Variable,
};
use crate::value::{AggregateKind, Comparison, Symbol};

pub(super) fn add_clause(
    clause: &Clause,
    origin: Origin,
    schema: &Schema,
    program: &mut Program,
) -> Result<(), Fault> {
    let bodies = bodies(clause)?;
    for head in &clause.heads {
        for body in &bodies {
            let (rule, spans) = Flattener::new(schema).rule(head, body, origin)?;
            schema.check_variables(&rule, &spans)?;
            let is_fact = clause.body.is_none() && rule.body.is_empty();
            for rule in unnest(rule) {
                check_safety(&rule).map_err(|fault| explain(fault, &rule, &spans, &clause.span))?;
                if !is_fact {
                    program.rules.push(rule);
                    continue;
                }
                let values = head.arguments.iter().filter_map(Operand::constant);
                program.facts.push(Fact {
                    relation: rule.head.relation,
                    values: values.cloned().collect(),
                    origin,
                });
            }
        }
    }
    Ok(())
}

/// Builds one rule.
struct Flattener<'s> {
    schema: &'s Schema,
    scope: FxHashMap<Symbol, Variable>,
    /// Each variable's name, if the author gave it one, and its first place.
    variables: Vec<(Option<Symbol>, Span)>,
    /// The body being built: the rule's, or an aggregate's.
    body: Vec<Literal>,
}

impl<'s> Flattener<'s> {
    fn new(schema: &'s Schema) -> Self {
        Self {
            schema,
            scope: FxHashMap::default(),
            variables: Vec::new(),
            body: Vec::new(),
        }
    }

    fn rule(
        mut self,
        head: &Call,
        body: &[&Condition],
        origin: Origin,
    ) -> Result<(Rule, Vec<Span>), Fault> {
        let mut arguments = head.arguments.iter();
        if let Some(wildcard) = arguments.find(|it| matches!(it.form, Form::Wildcard)) {
            return Err(misplaced_wildcard(&wildcard.span));
        }
        let head = self.atom(head)?;
        self.add_conditions(body)?;

        let mut fresh = (1..).map(|number| Symbol::from(format!("v{number}")));
        let mut name = |given: Option<Symbol>| {
            let unused = || fresh.find(|name| !self.scope.contains_key(name));
            given.or_else(unused).expect("names never run out")
        };
        let variables = self.variables.into_iter();
        let (variables, spans) = variables.map(|(given, span)| (name(given), span)).unzip();
        let rule = Rule {
            head,
            body: self.body,
            variables,
            origin,
        };
        Ok((rule, spans))
    }

    fn fresh(&mut self, name: Option<&Symbol>, span: &Span) -> Variable {
        self.variables.push((name.cloned(), span.clone()));
        Variable(self.variables.len() as u32 - 1)
    }

    fn variable(&mut self, name: &Symbol, span: &Span) -> Variable {
        self.scope.get(name).copied().unwrap_or_else(|| {
            let variable = self.fresh(Some(name), span);
            self.scope.insert(name.clone(), variable);
            variable
        })
    }

    fn add_conditions(&mut self, conditions: &[&Condition]) -> Result<(), Fault> {
        for condition in conditions {
            let literal = match condition {
                Condition::Atom(call, false) => Literal::Holds(self.atom(call)?),
                Condition::Atom(call, true) => Literal::Absent(self.atom(call)?),
                Condition::Compare(left, sign, right) => {
                    self.comparison(left, *sign, right, conditions)?
                }
                Condition::Test(test, operand, negated) => Literal::Test {
                    test: *test,
                    negated: *negated,
                    operand: self.expression(operand)?,
                },
                Condition::Element(element, collection, negated) => Literal::Element {
                    element: self.term(element)?,
                    negated: *negated,
                    collection: self.expression(collection)?,
                },
            };
            self.body.push(literal);
        }
        Ok(())
    }

    fn comparison(
        &mut self,
        left: &Operand,
        sign: Comparison,
        right: &Operand,
        siblings: &[&Condition],
    ) -> Result<Literal, Fault> {
        for (named, folded) in [(left, right), (right, left)] {
            let (Some(name), Comparison::Equal, Form::Aggregate(fold)) =
                (named.variable(), sign, &folded.form)
            else {
                continue;
            };
            let result = self.variable(name, &named.span);
            // In `x = min x : { p(x) }`, nothing binds `x` beforehand, so the inner one is local.
            if is_own_target(folded, name) && !siblings.iter().any(|sibling| binds(sibling, name)) {
                let local = self.fresh(None, &folded.span);
                self.scope.insert(name.clone(), local);
            }
            let aggregate = self.aggregate(fold, result, &folded.span);
            self.scope.insert(name.clone(), result);
            return aggregate;
        }
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        Ok(Literal::Compare(left, sign, right))
    }

    fn atom(&mut self, call: &Call) -> Result<Atom, Fault> {
        let relation = self.schema.check_call(call)?;
        let arguments = call.arguments.iter().map(|it| self.term(it));
        Ok(Atom {
            relation,
            arguments: arguments.collect::<Result<_, _>>()?,
        })
    }

    fn term(&mut self, operand: &Operand) -> Result<Term, Fault> {
        if matches!(operand.form, Form::Wildcard) {
            return Ok(Term::Wildcard);
        }
        let computed = match self.expression(operand)? {
            Expression::Term(term) => return Ok(term),
            computed @ Expression::Apply(..) => computed,
        };
        let result = Term::Variable(self.fresh(None, &operand.span));
        let named = Expression::Term(result.clone());
        (self.body).push(Literal::Compare(named, Comparison::Equal, computed));
        Ok(result)
    }

    fn expression(&mut self, operand: &Operand) -> Result<Expression, Fault> {
        let span = &operand.span;
        let term = match &operand.form {
            Form::Variable(name) => Term::Variable(self.variable(name, span)),
            Form::Constant(value) => Term::Constant(value.clone()),
            Form::Wildcard => return Err(misplaced_wildcard(span)),
            Form::Apply(function, operands) => {
                let mut arguments = Vec::with_capacity(operands.len());
                for operand in operands {
                    arguments.push(self.expression(operand)?);
                }
                return Ok(Expression::Apply(function.clone(), arguments));
            }
            Form::Aggregate(fold) => {
                let result = self.fresh(None, span);
                let aggregate = self.aggregate(fold, result, span)?;
                self.body.push(aggregate);
                Term::Variable(result)
            }
        };
        Ok(Expression::Term(term))
    }

    fn aggregate(&mut self, fold: &Fold, result: Variable, span: &Span) -> Result<Literal, Fault> {
        let Some(conditions) = only_body(&fold.body) else {
            let help =
                "derive the alternatives as a relation of their own, and aggregate over that";
            return Err(Fault::unsupported(span, "`;` inside an aggregate").help(help));
        };
        let outer = std::mem::take(&mut self.body);
        let target = fold.target.as_ref().map(|it| self.expression(it));
        let target = target.transpose()?;
        self.add_conditions(&conditions)?;
        Ok(Literal::Aggregate(Aggregate {
            result,
            kind: fold.kind,
            target,
            body: std::mem::replace(&mut self.body, outer),
        }))
    }
}

fn binds(condition: &Condition, name: &Symbol) -> bool {
    let is_it = |operand: &Operand| operand.variable() == Some(name);
    let defines = |named, value: &Operand| is_it(named) && !is_own_target(value, name);
    match condition {
        Condition::Atom(call, false) => call.arguments.iter().any(is_it),
        Condition::Element(element, _, false) => is_it(element),
        Condition::Compare(left, Comparison::Equal, right) => {
            defines(left, right) || defines(right, left)
        }
        _ => false,
    }
}

fn is_own_target(operand: &Operand, name: &Symbol) -> bool {
    matches!(&operand.form, Form::Aggregate(fold)
        if fold.target.as_ref().and_then(Operand::variable) == Some(name))
}

fn misplaced_wildcard(span: &Span) -> Fault {
    let help = "`_` may only be an argument of an atom after `:-`";
    Fault::new(FaultKind::Unsafe, span, Unsafe::Wildcard.to_string()).help(help)
}

fn explain(fault: Unsafe, rule: &Rule, spans: &[Span], clause: &Span) -> Fault {
    let Unsafe::Unbound(variable) = fault else {
        return Fault::new(FaultKind::Unsafe, clause, fault.to_string());
    };
    let name = Name(&rule.variables[variable.index()]);
    let mentions = |atom: &&Atom| atom.variables().any(|it| it == variable);
    let extreme = rule.body.iter().find_map(|literal| match literal {
        Literal::Aggregate(it) if matches!(it.kind, AggregateKind::Min | AggregateKind::Max) => {
            literal.atoms().find(mentions)
        }
        _ => None,
    });
    // Soufflé gives such a variable its value in the row that has the least or greatest result.
    if let Some(atom) = extreme.filter(|_| rule.outer_variables()[variable.index()]) {
        let feature = format!("a `min` or `max` that exports its row (the witness `{name}`)");
        return Fault::unsupported(&spans[variable.index()], &feature).help(format!(
            "to find the row, join `{}` to the result outside the aggregate, and give the variables \
             inside it other names. To have one result per `{name}`, also write `{}` outside it",
            atom.relation,
            atom.keeping(variable).written_in(rule)
        ));
    }
    let repair = |literal: &Literal| {
        let atom = literal.atoms().find(mentions)?;
        match literal {
            Literal::Aggregate(_) if rule.outer_variables()[variable.index()] => Some(format!(
                "an aggregate does not bind `{name}`. To have one result per `{name}`, \
                 also write `{}` outside the aggregate",
                atom.keeping(variable).written_in(rule)
            )),
            _ => Some(format!(
                "a negation does not bind `{name}`. Add an atom that does, \
                 or write `_` if any value will do"
            )),
        }
    };
    let help = rule.body.iter().find_map(repair);
    let help = help.unwrap_or_else(|| format!("add an atom that has `{name}` as an argument"));
    let message = format!("nothing gives `{name}` a value");
    Fault::new(FaultKind::Unsafe, &spans[variable.index()], message).help(help)
}

impl Atom {
    /// This atom with `_` for every other variable.
    fn keeping(&self, variable: Variable) -> Self {
        let mut atom = self.clone();
        let others = atom.arguments.iter_mut();
        let others = others.filter(|term| term.variable().is_some_and(|it| it != variable));
        others.for_each(|term| *term = Term::Wildcard);
        atom
    }
}
