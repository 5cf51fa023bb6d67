//! Random programs that are safe, stratified and finite by construction.
//!
//! Each relation has a level. A rule reads its own level only through positive atoms and monotone
//! counts, and a rule that does so concludes no computed value unless that is bounded.

use super::Choices;
use crate::program::{
    Aggregate, Atom, Expression, Fact, Literal, Origin, Program, Rule, Term, Variable,
};
use crate::value::{AggregateKind, Comparison, Function, Symbol, Test, Value};

/// How large a random program is.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Most values are integers below this.
    pub domain: usize,
    /// The most facts of one relation.
    pub rows: usize,
    /// Whether each atom of a body shares a variable with an earlier one, as large data needs.
    pub connected: bool,
}

impl Shape {
    /// For the naive evaluator.
    pub const SMALL: Self = Self {
        domain: 4,
        rows: 8,
        connected: false,
    };
}

const COMPARISONS: [Comparison; 6] = {
    use Comparison::*;
    [NotEqual, AtMost, AtLeast, Less, Greater, Equal]
};

#[derive(Clone)]
struct Relation {
    name: Symbol,
    arity: usize,
    level: usize,
}

pub fn random_program(choices: &mut Choices, shape: Shape) -> Program {
    let mut generator = Generator {
        mixes_kinds: choices.one_in(2),
        choices,
        shape,
        relations: Vec::new(),
        variables: 0,
    };
    let mut program = Program::default();
    let mut level = 0;
    for number in 0..3 + generator.choices.below(6) {
        level += usize::from(number == 2 || number > 2 && generator.choices.one_in(2));
        generator.relations.push(Relation {
            name: format!("r{number}").into(),
            arity: generator.choices.pick(&[1, 2, 2, 2, 1, 2, 3, 3, 0, 4]),
            level,
        });
    }
    for relation in generator.relations.clone() {
        let (rows, rules) = match relation.level {
            0 => (
                shape.rows * generator.choices.pick(&[4, 4, 4, 3, 3, 2, 1, 0]) / 4,
                0,
            ),
            _ => (
                generator.choices.pick(&[0, 0, 1, 3]),
                1 + generator.choices.below(3),
            ),
        };
        for _ in 0..rows {
            program.facts.push(Fact {
                relation: relation.name.clone(),
                values: (0..relation.arity).map(|_| generator.value()).collect(),
                origin: Origin(1000 + program.facts.len() as u64),
            });
        }
        for number in 0..rules {
            let origin = Origin(program.rules.len() as u64);
            let may_recurse = number + rows > 0 && !generator.choices.one_in(3);
            program
                .rules
                .push(generator.rule(&relation, may_recurse, origin));
        }
    }
    program
}

struct Generator<'c> {
    choices: &'c mut Choices,
    shape: Shape,
    mixes_kinds: bool,
    relations: Vec<Relation>,
    /// How many variables the current rule has.
    variables: u32,
}

/// A body under construction.
#[derive(Default)]
struct Body {
    literals: Vec<Literal>,
    bound: Vec<Variable>,
}

fn variable(variable: Variable) -> Expression {
    Expression::Term(Term::Variable(variable))
}

fn constant(value: Value) -> Expression {
    Expression::Term(Term::Constant(value))
}

impl Generator<'_> {
    fn value(&mut self) -> Value {
        match self.mixes_kinds && self.choices.one_in(4) {
            false => self.choices.integer(self.shape.domain),
            true => self.choices.value(1),
        }
    }

    fn fresh(&mut self) -> Variable {
        self.variables += 1;
        Variable(self.variables - 1)
    }

    fn known(&mut self, bound: &[Variable]) -> Term {
        match bound.is_empty() || self.choices.one_in(8) {
            false => Term::Variable(self.choices.pick(bound)),
            true => Term::Constant(self.value()),
        }
    }

    fn relation_below(&mut self, level: usize) -> Relation {
        let lower = self.relations.partition_point(|it| it.level < level);
        self.choices.pick(&self.relations[..lower])
    }

    fn rule(&mut self, head: &Relation, may_recurse: bool, origin: Origin) -> Rule {
        self.variables = 0;
        let mut body = Body::default();
        for number in 0..self.choices.pick(&[1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 0]) {
            let relation = match may_recurse && number == 0 && self.choices.one_in(2) {
                false => self.relation_below(head.level + usize::from(may_recurse)),
                true => head.clone(),
            };
            self.add_atom(&mut body, relation);
        }
        let mut concluded = body.bound.clone();
        for _ in 0..self.choices.pick(&[0, 0, 1, 1, 2, 3]) {
            match self.choices.below(8) {
                0..=3 => self.add_condition(&mut body, head.level),
                4 => concluded.push(self.add_successor(&mut body)),
                5 => self.add_monotone_count(&mut body, head.level),
                _ => {
                    let result = self.add_aggregate(&mut body, head.level, None);
                    body.bound.push(result);
                }
            }
        }
        let mut concluded = if may_recurse { concluded } else { body.bound };
        // Mostly distinct variables, and the latest first, so that the rule concludes something new.
        let mut arguments = Vec::new();
        for _ in 0..head.arity {
            let unused = (concluded.len() > 1 && !self.choices.one_in(4)).then(|| concluded.pop());
            arguments.push(
                unused
                    .flatten()
                    .map_or_else(|| self.known(&concluded), Term::Variable),
            );
        }
        self.choices.shuffle(&mut arguments);
        self.choices.shuffle(&mut body.literals);
        let names = (0..self.variables).map(|number| format!("x{number}").into());
        Rule {
            head: Atom {
                relation: head.name.clone(),
                arguments,
            },
            body: body.literals,
            variables: names.collect(),
            origin,
        }
    }

    fn add_atom(&mut self, body: &mut Body, relation: Relation) {
        let earlier = body.bound.clone();
        let is_linked = !body.bound.is_empty() && (self.shape.connected || !self.choices.one_in(5));
        let link = is_linked.then(|| self.choices.below(relation.arity.max(1)));
        let mut arguments = Vec::new();
        for column in 0..relation.arity {
            arguments.push(match self.choices.below(14) {
                _ if link == Some(column) => Term::Variable(self.choices.pick(&earlier)),
                11 if !earlier.is_empty() => Term::Variable(self.choices.pick(&earlier)),
                12 => self.known(&body.bound),
                13 => Term::Wildcard,
                _ => {
                    body.bound.push(self.fresh());
                    Term::Variable(Variable(self.variables - 1))
                }
            });
        }
        body.literals.push(Literal::Holds(Atom {
            relation: relation.name,
            arguments,
        }));
    }

    fn add_condition(&mut self, body: &mut Body, level: usize) {
        let bound = &body.bound.clone();
        let literal = match self.choices.below(if self.mixes_kinds { 9 } else { 6 }) {
            0 | 1 => {
                let relation = self.relation_below(level);
                let argument = |_| match self.choices.one_in(5) {
                    false => self.known(bound),
                    true => Term::Wildcard,
                };
                Literal::Absent(Atom {
                    arguments: (0..relation.arity).map(argument).collect(),
                    relation: relation.name,
                })
            }
            2 | 3 => {
                let (left, right) = (self.expression(bound, 1), self.expression(bound, 1));
                Literal::Compare(left, self.choices.pick(&COMPARISONS), right)
            }
            4 | 5 => {
                let result = self.fresh();
                body.bound.push(result);
                let mut sides = [variable(result), self.expression(bound, 2)];
                self.choices.shuffle(&mut sides);
                let [left, right] = sides;
                Literal::Compare(left, Comparison::Equal, right)
            }
            6 => Literal::Test {
                test: (self.choices).pick(&[Test::Named, Test::Ordered, Test::Symbol, Test::Group]),
                negated: self.choices.one_in(2),
                operand: self.expression(bound, 1),
            },
            _ => self.membership(body),
        };
        body.literals.push(literal);
    }

    fn membership(&mut self, body: &mut Body) -> Literal {
        let mut member = || Expression::Term(self.known(&body.bound));
        let (first, second) = (member(), member());
        let collection = match self.choices.one_in(3) {
            false => Expression::Apply(Function::List, vec![first, second]),
            true => first,
        };
        let (element, negated) = match self.choices.one_in(2) {
            false => (self.known(&body.bound), self.choices.one_in(2)),
            true => {
                body.bound.push(self.fresh());
                (Term::Variable(Variable(self.variables - 1)), false)
            }
        };
        Literal::Element {
            element,
            negated,
            collection,
        }
    }

    fn expression(&mut self, bound: &[Variable], depth: usize) -> Expression {
        use Function::*;
        if depth == 0 || !self.choices.one_in(depth.abs_diff(3)) {
            return Expression::Term(self.known(bound));
        }
        let maker = Unnamed("w".into());
        let ours = [
            Divide,
            Round,
            RoundUp,
            RoundDown,
            Concatenate,
            List,
            Set,
            Group,
            maker,
        ];
        let function = match self.mixes_kinds && self.choices.one_in(2) {
            false => (self.choices).pick(&[Add, Subtract, Multiply, Quotient, Remainder, Power]),
            true => self.choices.pick(&ours),
        };
        let left = self.expression(bound, depth - 1);
        let right = match function {
            // Larger exponents would meet the limit on the size of a value.
            Power | Round | RoundUp | RoundDown => {
                constant(Value::from(self.choices.pick(&[2, 1, 0, -1])))
            }
            _ => self.expression(bound, depth - 1),
        };
        Expression::Apply(function, vec![left, right])
    }

    /// `y = x + 1` between fixed bounds, which may recurse.
    fn add_successor(&mut self, body: &mut Body) -> Variable {
        let result = self.fresh();
        let operands = vec![
            Expression::Term(self.known(&body.bound)),
            constant(1.into()),
        ];
        let limit = Value::from(self.shape.domain as i64 + 2);
        let conditions = [
            (
                Comparison::Equal,
                Expression::Apply(Function::Add, operands),
            ),
            (Comparison::AtLeast, constant(0.into())),
            (Comparison::Less, constant(limit)),
        ];
        let compare = |(sign, right)| Literal::Compare(variable(result), sign, right);
        body.literals.extend(conditions.map(compare));
        body.bound.push(result);
        result
    }

    /// With `counted`, it is a count whose positive atoms are below that level.
    fn add_aggregate(&mut self, body: &mut Body, level: usize, counted: Option<usize>) -> Variable {
        use AggregateKind::*;
        let mut inner = Body {
            literals: Vec::new(),
            bound: body.bound.clone(),
        };
        for _ in 0..1 + self.choices.below(2) {
            let relation = self.relation_below(counted.unwrap_or(level));
            self.add_atom(&mut inner, relation);
        }
        if self.choices.one_in(3) {
            self.add_condition(&mut inner, level);
        }
        let kind = counted.map_or_else(|| self.choices.pick(&[Count, Sum, Min, Max]), |_| Count);
        let local = &inner.bound[body.bound.len()..];
        let targets = if self.choices.one_in(5) {
            &inner.bound
        } else {
            local
        };
        let target = (kind != Count).then(|| self.expression(targets, 1));
        let result = match counted.is_none() && !body.bound.is_empty() && self.choices.one_in(8) {
            false => self.fresh(),
            true => self.choices.pick(&body.bound),
        };
        body.literals.push(Literal::Aggregate(Aggregate {
            result,
            kind,
            target,
            body: inner.literals,
        }));
        result
    }

    /// "At least", or "every" as two counts.
    fn add_monotone_count(&mut self, body: &mut Body, level: usize) {
        let count = variable(self.add_aggregate(body, level, Some(level + 1)));
        let bound = match self.choices.below(3) {
            0 => constant(self.choices.integer(4)),
            1 => self.expression(&body.bound, 1),
            _ => variable(self.add_aggregate(body, level, Some(level))),
        };
        body.literals.push(match self.choices.below(4) {
            0 | 1 => Literal::Compare(count, Comparison::AtLeast, bound),
            2 => Literal::Compare(count, Comparison::Greater, bound),
            _ => Literal::Compare(bound, Comparison::AtMost, count),
        });
    }
}
