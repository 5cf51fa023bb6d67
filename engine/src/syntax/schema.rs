//! The relations of a text, with their arities and declared types, and the checks of each use.

use std::fmt;

use rustc_hash::FxHashMap;

use super::tree::{Call, Form, Item, Word};
use super::{Fault, FaultKind, Input, Name, Span};
use crate::ColumnType;
use crate::program::{Expression, Literal, Rule, Term, Variable};
use crate::settings::MAX_COLUMNS;
use crate::value::{AggregateKind, Function, Symbol, Value};

/// What a declared type comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Type {
    Number,
    Symbol,
    /// Our own type `value`, and that of every column that has no declaration.
    Any,
}

impl Type {
    fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Symbol(_) => Self::Symbol,
            _ => Self::Any,
        }
    }

    fn of_result(function: &Function) -> Self {
        use Function::*;
        match function {
            Add | Subtract | Multiply | Divide | Quotient | Remainder | Power | Round | RoundUp
            | RoundDown => Self::Number,
            Concatenate | List | Set | Group | Unnamed(_) | Calendar(_) => Self::Any,
        }
    }

    fn clashes_with(self, other: Self) -> bool {
        self != other && self != Self::Any && other != Self::Any
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Number => "number",
            Self::Symbol => "symbol",
            Self::Any => "value",
        })
    }
}

struct Relation {
    columns: Vec<Type>,
    is_declared: bool,
}

pub(super) struct Schema {
    relations: FxHashMap<Symbol, Relation>,
}

impl Schema {
    pub fn new(items: &[Item], faults: &mut Vec<Fault>) -> Self {
        let types = resolve_types(items, faults);
        let mut relations = FxHashMap::default();
        for item in items {
            let Item::Relation { name, columns } = item else {
                continue;
            };
            let mut resolve = |column: &Word| {
                let known = types.get(&*column.text).copied();
                faults.extend(known.is_none().then(|| unknown_type(column, &types)));
                known.unwrap_or(Type::Any)
            };
            let relation = Relation {
                columns: columns.iter().map(&mut resolve).collect(),
                is_declared: true,
            };
            if relations.insert(name.text.clone(), relation).is_some() {
                faults.push(declared_twice(name));
            }
        }
        for item in items {
            let Item::Clause(clause) = item else { continue };
            for head in &clause.heads {
                let undeclared = || Relation {
                    columns: vec![Type::Any; head.arguments.len()],
                    is_declared: false,
                };
                (relations.entry(head.name.text.clone())).or_insert_with(undeclared);
            }
        }
        Self { relations }
    }

    fn find(&self, name: &Word) -> Result<(&Symbol, &Relation), Fault> {
        let found = self.relations.get_key_value(&name.text);
        if found.is_some_and(|(_, relation)| relation.columns.len() > MAX_COLUMNS) {
            let message = format!("`{}` has more than {MAX_COLUMNS} columns", name.text);
            return Err(Fault::new(FaultKind::Limit, &name.span, message));
        }
        found.ok_or_else(|| {
            if matches!(&*name.text, "match" | "contains") {
                return Fault::unsupported(&name.span, &format!("the functor `{}`", name.text));
            }
            let message = format!("`{}` is never declared, stated or derived", name.text);
            undefined(name, message, self.relations.keys().map(|it| &**it))
        })
    }

    /// The name of the relation, shared among all its uses.
    pub fn defined(&self, name: &Word) -> Result<Symbol, Fault> {
        self.find(name).map(|(name, _)| name.clone())
    }

    pub fn input(&self, name: &Word) -> Result<Input, Fault> {
        let (relation, found) = self.find(name)?;
        let column = |it: &Type| match it {
            Type::Number => Some(ColumnType::Number),
            Type::Symbol => Some(ColumnType::Symbol),
            Type::Any => None,
        };
        let columns: Option<_> = found.columns.iter().map(column).collect();
        let Some(columns) = columns.filter(|_| found.is_declared) else {
            let message =
                format!("`.input` needs a `.decl` of `{relation}`, with numbers and symbols");
            return Err(Fault::new(FaultKind::Mismatch, &name.span, message));
        };
        Ok(Input {
            relation: relation.clone(),
            columns,
            span: name.span.clone(),
        })
    }

    /// Checks the arity of an atom, and the types of those arguments that show theirs.
    pub fn check_call(&self, call: &Call) -> Result<Symbol, Fault> {
        let (name, relation) = self.find(&call.name)?;
        let (arity, given) = (relation.columns.len(), call.arguments.len());
        if given != arity {
            let message = format!("`{name}` has arity {arity}, but here it has arity {given}");
            return Err(Fault::new(FaultKind::Mismatch, &call.name.span, message));
        }
        for (argument, &column) in call.arguments.iter().zip(&relation.columns) {
            let given = match &argument.form {
                Form::Constant(value) => Type::of(value),
                Form::Apply(function, _) => Type::of_result(function),
                Form::Variable(_) | Form::Wildcard | Form::Aggregate(_) => Type::Any,
            };
            if given.clashes_with(column) {
                let message = format!("this is a {given}, but `{name}` takes a {column} here");
                return Err(Fault::new(FaultKind::Mismatch, &argument.span, message));
            }
        }
        Ok(name.clone())
    }

    /// Checks that no variable of a declared column is used as both a number and a symbol.
    pub fn check_variables(&self, rule: &Rule, spans: &[Span]) -> Result<(), Fault> {
        let mut types = vec![Type::Any; rule.variables.len()];
        let head = [Literal::Holds(rule.head.clone())];
        let checked = (self.check_body(&head, None, &mut types))
            .and_then(|()| self.check_body(&rule.body, None, &mut types));
        checked.map_err(|variable| {
            let name = Name(&rule.variables[variable.index()]);
            let message = format!("`{name}` is used both as a number and as a symbol");
            Fault::new(FaultKind::Mismatch, &spans[variable.index()], message)
        })
    }

    fn check_body(
        &self,
        body: &[Literal],
        summed: Option<&Expression>,
        types: &mut [Type],
    ) -> Result<(), Variable> {
        for literal in body {
            let (Literal::Holds(atom) | Literal::Absent(atom)) = literal else {
                continue;
            };
            let columns = &self.relations[&atom.relation].columns;
            for (term, &column) in atom.arguments.iter().zip(columns) {
                let Some(variable) = term.variable().filter(|_| column != Type::Any) else {
                    continue;
                };
                if std::mem::replace(&mut types[variable.index()], column).clashes_with(column) {
                    return Err(variable);
                }
            }
        }
        if let Some(summed) = summed {
            expect(summed, Type::Number, types)?;
        }
        for literal in body {
            match literal {
                Literal::Compare(left, _, right) => {
                    expect(left, type_of(right, types), types)?;
                    expect(right, type_of(left, types), types)?;
                }
                // Two aggregates may give one name to local variables of different types.
                Literal::Aggregate(it) => {
                    let summed = it.target.as_ref().filter(|_| it.kind == AggregateKind::Sum);
                    self.check_body(&it.body, summed, &mut types.to_vec())?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn type_of(expression: &Expression, types: &[Type]) -> Type {
    match expression {
        Expression::Term(Term::Variable(variable)) => types[variable.index()],
        Expression::Term(Term::Constant(value)) => Type::of(value),
        Expression::Term(Term::Wildcard) => Type::Any,
        Expression::Apply(function, _) => Type::of_result(function),
    }
}

fn expect(found: &Expression, wanted: Type, types: &[Type]) -> Result<(), Variable> {
    match found {
        Expression::Term(Term::Variable(it)) if types[it.index()].clashes_with(wanted) => Err(*it),
        Expression::Term(_) => Ok(()),
        Expression::Apply(function, arguments) => (arguments.iter())
            .try_for_each(|argument| expect(argument, Type::of_result(function), types)),
    }
}

type Types<'t> = FxHashMap<&'t str, Type>;

/// Types may be declared in any order. Each is resolved once its last member is.
fn resolve_types<'t>(items: &'t [Item], faults: &mut Vec<Fault>) -> Types<'t> {
    let declared: Vec<(&Word, &[Word])> = (items.iter())
        .filter_map(|item| match item {
            Item::Type { name, members } => Some((name, &members[..])),
            _ => None,
        })
        .collect();
    let mut types = Types::from_iter([("number", Type::Number), ("symbol", Type::Symbol)]);
    // Soufflé does not reserve our own type's name.
    if declared.iter().all(|(name, _)| &*name.text != "value") {
        types.insert("value", Type::Any);
    }
    let mut waiting: FxHashMap<&str, Vec<(&Word, &[Word])>> = FxHashMap::default();
    let mut ready: Vec<_> = declared.iter().rev().copied().collect();
    while let Some((name, members)) = ready.pop() {
        if let Some(open) = members.iter().find(|it| !types.contains_key(&*it.text)) {
            waiting.entry(&open.text).or_default().push((name, members));
            continue;
        }
        let base = types[&*members[0].text];
        if let Some(other) = members.iter().find(|it| types[&*it.text] != base) {
            let message = format!("`{}` mixes numbers and symbols", name.text);
            faults.push(Fault::new(FaultKind::Mismatch, &other.span, message));
        }
        if types.insert(&name.text, base).is_some() {
            faults.push(declared_twice(name));
        }
        ready.extend(waiting.remove(&*name.text).unwrap_or_default());
    }
    for (name, members) in declared {
        let open = members.iter().find(|it| !types.contains_key(&*it.text));
        faults.extend(open.map(|open| unknown_type(open, &types)));
        types.entry(&name.text).or_insert(Type::Any);
    }
    types
}

fn declared_twice(name: &Word) -> Fault {
    let message = format!("`{}` is declared twice", name.text);
    Fault::new(FaultKind::Mismatch, &name.span, message)
}

fn unknown_type(name: &Word, types: &Types) -> Fault {
    if matches!(&*name.text, "float" | "unsigned") {
        let help = "use `number`, which is exact and never overflows";
        return Fault::unsupported(&name.span, &format!("the type `{}`", name.text)).help(help);
    }
    let message = format!("`{}` is no type based on `number` or `symbol`", name.text);
    undefined(name, message, types.keys().copied())
}

fn undefined<'a>(name: &Word, message: String, known: impl Iterator<Item = &'a str>) -> Fault {
    let fault = Fault::new(FaultKind::Undefined, &name.span, message);
    // Cut short, so that absurd names cost no more than long ones.
    let stem = |name: &str| name.to_lowercase().chars().take(64).collect::<String>();
    let distance = |other: &str| strsim::osa_distance(&stem(&name.text), &stem(other));
    match known.map(|other| (distance(other), other)).min() {
        Some((_, nearest)) => fault.help(format!("the nearest name is `{nearest}`")),
        None => fault,
    }
}
