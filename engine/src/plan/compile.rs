//! Turns a rule into a query. Variables go by name and atoms are sorted, so that the written order
//! of the conditions leaves no trace.

use super::query::{Body, Condition, Fold, Operand, Pattern, Query, Register, Source};
use crate::program::{Aggregate, Atom, Expression, Literal, Rule, Term};
use crate::storage::{Id, Interner, RelationId};

impl Query {
    /// `rule` must be safe, and `relation` must know each of its relations.
    pub fn compile(
        rule: &Rule,
        relation: &dyn Fn(&str) -> RelationId,
        values: &mut Interner,
    ) -> Self {
        let mut by_name: Vec<usize> = (0..rule.variables.len()).collect();
        by_name.sort_by_key(|&variable| &rule.variables[variable]);
        let mut registers = vec![0; by_name.len()];
        for (register, &variable) in by_name.iter().enumerate() {
            registers[variable] = register;
        }
        let mut compiler = Compiler {
            relation,
            values,
            registers,
            occurrences: occurrences(rule),
            outer: rule.outer_variables(),
            constants: Vec::new(),
        };
        let mut body = compiler.body(&rule.body);
        body.atoms.dedup();
        let head = rule.head.arguments.iter();
        Self {
            head: head.map(|term| compiler.register(term)).collect(),
            variables: rule.variables.len(),
            constants: compiler.constants,
            body,
        }
    }
}

fn occurrences(rule: &Rule) -> Vec<usize> {
    let inner = rule.body.iter().filter_map(|literal| match literal {
        Literal::Aggregate(aggregate) => Some(aggregate.variables()),
        _ => None,
    });
    let outer = rule.body.iter().flat_map(Literal::variables);
    let mut counts = vec![0; rule.variables.len()];
    for variable in rule.head.variables().chain(outer).chain(inner.flatten()) {
        counts[variable.index()] += 1;
    }
    counts
}

struct Compiler<'a> {
    relation: &'a dyn Fn(&str) -> RelationId,
    values: &'a mut Interner,
    /// These three are indexed by `Variable`.
    registers: Vec<Register>,
    occurrences: Vec<usize>,
    outer: Vec<bool>,
    constants: Vec<Id>,
}

impl Compiler<'_> {
    fn body(&mut self, literals: &[Literal]) -> Body {
        let mut body = Body::default();
        let (mut atoms, mut absent) = (Vec::new(), Vec::new());
        for literal in literals {
            match literal {
                Literal::Holds(atom) => atoms.push(atom),
                Literal::Absent(atom) => absent.push(atom),
                Literal::Compare(left, comparison, right) => {
                    let (left, right) = (self.operand(left), self.operand(right));
                    (body.conditions).push(Condition::Compare(left, *comparison, right));
                }
                Literal::Test {
                    test,
                    negated,
                    operand,
                } => body.conditions.push(Condition::Test {
                    test: *test,
                    negated: *negated,
                    operand: self.operand(operand),
                }),
                Literal::Element {
                    element,
                    negated,
                    collection,
                } => body.conditions.push(Condition::Element {
                    element: self.register(element),
                    negated: *negated,
                    collection: self.operand(collection),
                }),
                Literal::Aggregate(aggregate) => body.folds.push(self.fold(aggregate)),
            }
        }
        body.atoms = self.patterns(atoms);
        body.absent = self.patterns(absent);
        // A guard such as `x != 0` comes before the arithmetic that it protects.
        body.conditions.sort_by_key(Condition::applies_function);
        body.folds.sort_by_key(|fold| fold.result);
        body
    }

    fn fold(&mut self, aggregate: &Aggregate) -> Fold {
        let keys = aggregate.keys(&self.outer).into_iter();
        let mut keys: Vec<_> = keys.map(|key| self.registers[key.index()]).collect();
        keys.sort_unstable();
        Fold {
            result: self.registers[aggregate.result.index()],
            kind: aggregate.kind,
            target: aggregate.target.as_ref().map(|it| self.operand(it)),
            keys,
            body: self.body(&aggregate.body),
        }
    }

    fn patterns(&mut self, mut atoms: Vec<&Atom>) -> Vec<Pattern> {
        atoms.sort_by_cached_key(|&atom| {
            let rank = |term| match term {
                &Term::Variable(variable) => (Some(self.registers[variable.index()]), None),
                Term::Constant(value) => (None, Some(value)),
                Term::Wildcard => (None, None),
            };
            let ranks: Vec<_> = atom.arguments.iter().map(rank).collect();
            (&atom.relation, ranks)
        });
        let pattern = |atom: &Atom| Pattern {
            source: Source::Relation((self.relation)(&atom.relation)),
            columns: atom.arguments.iter().map(|it| self.column(it)).collect(),
        };
        atoms.into_iter().map(pattern).collect()
    }

    fn column(&mut self, term: &Term) -> Option<Register> {
        match term {
            Term::Wildcard => None,
            Term::Variable(variable) if self.occurrences[variable.index()] == 1 => None,
            Term::Variable(_) | Term::Constant(_) => Some(self.register(term)),
        }
    }

    fn register(&mut self, term: &Term) -> Register {
        match term {
            Term::Variable(variable) => self.registers[variable.index()],
            Term::Constant(value) => {
                self.constants.push(self.values.intern(value));
                self.registers.len() + self.constants.len() - 1
            }
            Term::Wildcard => {
                unreachable!("a safe rule has wildcards only in the atoms of its body")
            }
        }
    }

    fn operand(&mut self, expression: &Expression) -> Operand {
        match expression {
            Expression::Term(term) => Operand::Register(self.register(term)),
            Expression::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.operand(argument));
                Operand::Apply(function.clone(), arguments.collect())
            }
        }
    }
}
