//! Totals, counts and "every" over matches that may be in doubt.

use acec_engine::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Literal, Rule, Term, Value, Variable,
};

use super::Doubt;
use super::chain::{Chain, Conditions, Matches, Variables, all_variables};
use crate::link::visit_literal;
use crate::logic::HelperKind;

/// If the literal at `known` counts the instances of an "every": the positions of the count of those
/// that hold, and of the comparison of the two.
pub fn every(literals: &[Literal], known: usize) -> Option<[usize; 2]> {
    let Literal::Aggregate(instances) = &literals[known] else {
        return None;
    };
    literals.iter().enumerate().find_map(|(at, literal)| {
        let Literal::Compare(holding, Comparison::AtLeast, all) = literal else {
            return None;
        };
        let is_holding = |it: &Literal| {
            matches!(it, Literal::Aggregate(it) if it.kind == AggregateKind::Count
                && holding.variable() == Some(it.result)
                && instances.body.iter().all(|own| it.body.contains(own)))
        };
        let holding = literals.iter().position(is_holding)?;
        (all.variable() == Some(instances.result)).then_some([holding, at])
    })
}

fn aggregate(literal: &Literal) -> &Aggregate {
    match literal {
        Literal::Aggregate(aggregate) => aggregate,
        _ => unreachable!("the caller has found an aggregate there"),
    }
}

/// Whether a value is only held against lower bounds, under its own name or another.
fn is_floor(rule: &Rule, value: Variable, definition: &Literal) -> bool {
    let is_it = |it: &Expression| it.variable() == Some(value);
    let uses = rule.body.iter().filter(|it| *it != definition);
    let mut uses = uses.filter(|it| all_variables(it).contains(&value));
    rule.head.variables().all(|it| it != value)
        && uses.all(|literal| match literal {
            Literal::Compare(own, Comparison::AtLeast | Comparison::Greater, bound)
            | Literal::Compare(bound, Comparison::AtMost | Comparison::Less, own) => {
                is_it(own) && bound.variables().all(|it| it != value)
            }
            Literal::Compare(a, Comparison::Equal, b) => {
                let alias = if is_it(a) {
                    b.variable()
                } else {
                    a.variable().filter(|_| is_it(b))
                };
                let mut rest = rule.clone();
                rest.body.retain(|it| it != definition);
                alias.is_some_and(|it| is_floor(&rest, it, literal))
            }
            _ => false,
        })
}

impl Chain<'_> {
    pub fn note_floor_helpers(&mut self) {
        for rule in self.rules.all.iter().map(|it| &it.rule) {
            for literal in &rule.body {
                if let Literal::Holds(call) = literal
                    && self.rules.helper_kind(&call.relation) == Some(HelperKind::Number)
                    && self
                        .number_in(call)
                        .is_some_and(|it| is_floor(rule, it, literal))
                {
                    self.floor_helpers.insert(call.relation.clone());
                }
            }
        }
    }

    /// The variable that a call of a "number of" helper gives the number.
    fn number_in(&self, call: &Atom) -> Option<Variable> {
        let rule = &self.rules.concluding(&call.relation).first()?.rule;
        let result = rule.body.iter().find_map(|literal| match literal {
            Literal::Compare(result, Comparison::Equal, count) => {
                let is_count = |it: &Literal| matches!(it, Literal::Aggregate(it) if Some(it.result) == count.variable());
                result.variable().filter(|_| rule.body.iter().any(is_count))
            }
            _ => None,
        })?;
        let column = rule
            .head
            .arguments
            .iter()
            .position(|it| *it == Term::Variable(result))?;
        call.arguments[column].variable()
    }

    /// The counts of a rule for which the certain matches may be enough.
    pub fn floors(&self, rule: &Rule) -> Vec<Variable> {
        let is_helper = self.floor_helpers.contains(&rule.head.relation);
        let floors = rule.body.iter().filter_map(|literal| match literal {
            Literal::Aggregate(it)
                if is_helper
                    || it.kind == AggregateKind::Count && is_floor(rule, it.result, literal) =>
            {
                Some(it.result)
            }
            _ => None,
        });
        floors.collect()
    }

    /// Follows the body of an aggregate. Returns it as it is certain, and the matches that may hold.
    fn follow_inside(
        &mut self,
        conditions: &Conditions,
        body: &[Literal],
        context: Matches,
    ) -> (Vec<Literal>, Matches) {
        let mut wanted = context.bound.clone();
        wanted.extend(body.iter().flat_map(Literal::variables));
        let inside = Conditions {
            literals: body.to_vec(),
            ..conditions.clone()
        };
        self.follow(&inside, context, &wanted)
    }

    /// The relation of the keys for which some row of `possible` fails `certain`.
    fn in_doubt(&mut self, possible: &Matches, certain: &[Literal], keys: &Variables) -> Atom {
        let tested = Vec::from_iter(certain.iter().flat_map(Literal::variables));
        let sure = certain
            .iter()
            .cloned()
            .fold(possible.knowing(&tested), Matches::with);
        let sure = self.relation("sure", vec![sure], &possible.bound);
        let unsure = possible.clone().with(Literal::Absent(sure));
        self.relation("in_doubt", vec![unsure], keys)
    }

    /// The matches as one atom over all their variables, which a count can range over.
    fn gathered(&mut self, matches: Matches, columns: &Variables) -> (Atom, Matches) {
        let start = Matches {
            shaky: matches.shaky.intersection(columns).copied().collect(),
            is_recursive: matches.is_recursive,
            lower: matches.lower.clone(),
            ..Matches::default()
        };
        let atom = self.relation("maybe", vec![matches], columns);
        let start = start.with(Literal::Holds(atom.clone()));
        (atom.clone(), start.doubting(Doubt::Through(atom)))
    }

    /// An aggregate with locals of its own, so that no later literal takes them for keys.
    pub fn apart(&mut self, aggregate: Aggregate, keys: &Variables) -> Literal {
        let locals: Variables = aggregate
            .variables()
            .filter(|it| !keys.contains(it))
            .collect();
        let renamed = Vec::from_iter(locals.iter().map(|it| self.like(*it)));
        let mut literal = Literal::Aggregate(aggregate);
        visit_literal(&mut literal, &mut |it| {
            *it = locals.get_index_of(it).map_or(*it, |at| renamed[at]);
        });
        literal
    }

    /// A total is unknown while one of its matches is in doubt. A count lies between its certain
    /// matches and its possible ones.
    pub fn tally(
        &mut self,
        conditions: &Conditions,
        at: usize,
        certain: &mut Vec<Literal>,
        matches: Matches,
        live: &Variables,
    ) -> Matches {
        let literal = &conditions.literals[at];
        let own = aggregate(literal);
        let keys: Variables = own
            .variables()
            .filter(|it| matches.bound.contains(it))
            .collect();
        let followed = self.trying(|chain| {
            let context = (!conditions.unguarded.contains(literal))
                .then(|| chain.context(&matches, &keys))?;
            Some(chain.follow_inside(conditions, &own.body, context)).filter(|it| it.1.is_doubtful)
        });
        let Some((body, possible)) = followed else {
            let mut unchanged = matches.with(self.apart(own.clone(), &keys));
            unchanged.is_recursive |= literal
                .atoms()
                .any(|it| self.component.contains(&*it.relation));
            return unchanged;
        };
        let sure = Aggregate {
            body,
            ..own.clone()
        };
        certain[at] = Literal::Aggregate(sure.clone());
        let columns = own
            .body
            .iter()
            .flat_map(Literal::variables)
            .chain(keys.iter().copied());
        let (rows, possible) = self.gathered(possible, &columns.collect());
        let is_floor = conditions.floors.contains(&own.result);
        let of_keys = pattern(&rows, &keys);
        let is_bounded = possible.shaky.is_empty() && !is_one_of_several(own, conditions);
        if is_floor && (possible.is_recursive || is_bounded) {
            let body = vec![Literal::Holds(rows)];
            let most = self.apart(
                Aggregate {
                    body,
                    ..own.clone()
                },
                &keys,
            );
            let mut matches = matches.with(most).doubting(Doubt::Counted(of_keys));
            matches.is_recursive |= possible.is_recursive;
            return matches;
        }
        if possible.is_recursive {
            let unchanged = self.apart(sure, &keys);
            return matches.with(unchanged);
        }
        if is_tested_for_none(&conditions.literals, own) {
            certain.extend((!is_floor).then(|| Literal::Absent(of_keys.clone())));
            let least = self.apart(sure, &keys);
            return matches.with(least).doubting(Doubt::Unless(of_keys));
        }
        let doubted = self.in_doubt(&possible, &sure.body, &keys);
        let limits = conditions.limits.iter().find(|it| it.count == own.result);
        let [doubted, open] = match limits.filter(|_| is_bounded) {
            Some(limits) => {
                let body = vec![Literal::Holds(rows)];
                let most = Aggregate {
                    body,
                    ..own.clone()
                };
                self.unsettled(limits, &doubted, [&sure, &most], &keys)
            }
            None => [doubted.clone(), doubted],
        };
        certain.extend((!is_floor).then(|| Literal::Absent(doubted.clone())));
        let total = self.apart(sure, &keys);
        let known = matches.clone().with(Literal::Absent(doubted)).with(total);
        let open = matches
            .with(Literal::Holds(open.clone()))
            .doubting(Doubt::Through(open));
        self.merge(vec![known, open.with_unknown([own.result])], live)
    }

    /// "Every" may hold if its scope may hold of each certain instance. It is certain if its scope is
    /// certain of each possible one.
    pub fn every(
        &mut self,
        conditions: &Conditions,
        [known_at, holding_at]: [usize; 2],
        certain: &mut Vec<Literal>,
        mut matches: Matches,
    ) -> Matches {
        let [known, holding] = [known_at, holding_at].map(|at| aggregate(&conditions.literals[at]));
        let scope = Vec::from_iter(
            holding
                .body
                .iter()
                .filter(|it| !known.body.contains(it))
                .cloned(),
        );
        let keys: Variables = holding
            .variables()
            .filter(|it| matches.bound.contains(it))
            .collect();
        let mut columns = keys.clone();
        columns.extend(known.variables());
        let (mut known, mut holding) = (known.clone(), holding.clone());
        let mut may_hold = holding.clone();
        self.trying(|chain| {
            let context = chain.context(&matches, &keys);
            let (restriction, instances) = chain.follow_inside(conditions, &known.body, context);
            let are_doubtful = instances.is_doubtful;
            let (_, instances) = chain.gathered(instances, &columns);
            let context = chain.context(&instances, &columns);
            let (sure_scope, fulfilled) = chain.follow_inside(conditions, &scope, context);
            if !are_doubtful && !fulfilled.is_doubtful {
                return None;
            }
            let is_recursive = fulfilled.is_recursive;
            holding.body.extend(
                restriction[known.body.len()..]
                    .iter()
                    .chain(&sure_scope[scope.len()..])
                    .cloned(),
            );
            known.body = restriction;
            let (fulfilled, _) = chain.gathered(fulfilled, &columns);
            // Under recursion no guard can read the scope, so each instance itself must be certain.
            let needed = if is_recursive {
                &known.body
            } else {
                &sure_scope
            };
            if are_doubtful {
                let unmet = chain.in_doubt(&instances, needed, &keys);
                certain.push(Literal::Absent(unmet.clone()));
                matches.doubts.push(Doubt::Counted(unmet));
            }
            matches
                .doubts
                .push(Doubt::Counted(pattern(&fulfilled, &keys)));
            (matches.is_doubtful, matches.is_recursive) =
                (true, matches.is_recursive || is_recursive);
            may_hold.body = [known.body.clone(), vec![Literal::Holds(fulfilled)]].concat();
            Some(())
        });
        let is_recursive = |it: &Atom| self.component.contains(&*it.relation);
        matches.is_recursive |= may_hold
            .body
            .iter()
            .flat_map(Literal::atoms)
            .any(is_recursive);
        let count = |it: &Aggregate| Expression::Term(Term::Variable(it.result));
        let enough = Literal::Compare(count(&holding), Comparison::AtLeast, count(&known));
        certain[known_at] = Literal::Aggregate(known.clone());
        certain[holding_at] = Literal::Aggregate(holding);
        let counts = [known, may_hold].map(|it| self.apart(it, &keys));
        counts
            .into_iter()
            .chain([enough])
            .fold(matches, Matches::with)
    }
}

/// The atom with a wildcard for all but the keys.
fn pattern(atom: &Atom, keys: &Variables) -> Atom {
    let mut pattern = atom.clone();
    for term in &mut pattern.arguments {
        if term.variable().is_some_and(|it| !keys.contains(&it)) {
            *term = Term::Wildcard;
        }
    }
    pattern
}

/// Whether a count only serves to test an absence.
fn is_tested_for_none(literals: &[Literal], count: &Aggregate) -> bool {
    let zero = Expression::Term(Term::Constant(Value::from(0)));
    let none = Literal::Compare(
        Expression::Term(Term::Variable(count.result)),
        Comparison::Equal,
        zero,
    );
    count.kind == AggregateKind::Count && literals.contains(&none)
}

/// Whether an aggregate is one of the several by which a helper finds "the number of".
fn is_one_of_several(own: &Aggregate, conditions: &Conditions) -> bool {
    own.kind != AggregateKind::Count || conditions.literals.iter().any(|it| {
            matches!(it, Literal::Aggregate(other) if other.result != own.result && conditions.floors.contains(&other.result))
        })
}
