//! A count in doubt lies between its certain matches and its possible ones. That may settle a
//! comparison: two children are at most two young children, whatever their ages.

use acec_engine::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Literal, Rule, Term, Variable,
};

use super::Doubt;
use super::chain::{Chain, Matches, Variables, all_variables};

/// All that a rule does with a count, where that is to hold it against numbers.
#[derive(Clone)]
pub struct Limits {
    pub count: Variable,
    lower: Vec<(Comparison, Expression)>,
    upper: Vec<(Comparison, Expression)>,
}

impl Limits {
    pub fn of(rule: &Rule) -> Vec<Self> {
        let counts = rule.body.iter().filter_map(|literal| match literal {
            Literal::Aggregate(it) if it.kind == AggregateKind::Count => {
                Self::on(it.result, literal, rule)
            }
            _ => None,
        });
        counts.collect()
    }

    fn on(count: Variable, definition: &Literal, rule: &Rule) -> Option<Self> {
        let (mut lower, mut upper, mut names) = (Vec::new(), Vec::new(), vec![count]);
        let mut pending = Vec::from_iter(rule.body.iter().filter(|it| *it != definition));
        while let Some(at) =
            (pending.iter()).position(|it| all_variables(it).iter().any(|it| names.contains(it)))
        {
            let Literal::Compare(left, comparison, right) = pending.swap_remove(at) else {
                return None;
            };
            let is_count = |it: &Expression| it.variable().is_some_and(|it| names.contains(&it));
            let (is_left, other) = match (is_count(left), is_count(right)) {
                (true, false) => (true, right),
                (false, true) => (false, left),
                _ => return None,
            };
            if let (Comparison::Equal, Some(alias)) = (comparison, other.variable()) {
                names.push(alias);
                continue;
            }
            if other.variables().next().is_some() {
                return None;
            }
            let test = |comparison| (comparison, other.clone());
            match (comparison, is_left) {
                (Comparison::Equal, _) => {
                    lower.push(test(Comparison::AtLeast));
                    upper.push(test(Comparison::AtMost));
                }
                (Comparison::AtLeast, true) | (Comparison::AtMost, false) => {
                    lower.push(test(Comparison::AtLeast))
                }
                (Comparison::Greater, true) | (Comparison::Less, false) => {
                    lower.push(test(Comparison::Greater))
                }
                (Comparison::AtMost, true) | (Comparison::AtLeast, false) => {
                    upper.push(test(Comparison::AtMost))
                }
                (Comparison::Less, true) | (Comparison::Greater, false) => {
                    upper.push(test(Comparison::Less))
                }
                _ => return None,
            }
        }
        let is_concluded = rule.head.variables().any(|it| names.contains(&it));
        (!is_concluded).then_some(Self {
            count,
            lower,
            upper,
        })
    }
}

impl Chain<'_> {
    /// Among the keys whose count is in doubt: those for which the certain count does not yet meet
    /// the limits for good, and those of them that may still come to meet the limits.
    pub fn unsettled(
        &mut self,
        limits: &Limits,
        doubted: &Atom,
        counts: [&Aggregate; 2],
        keys: &Variables,
    ) -> [Atom; 2] {
        let mut counted = Matches::default().with(Literal::Holds(doubted.clone()));
        let [least, most] = counts.map(|count| {
            let result = self.like(count.result);
            let literal = self.apart(
                Aggregate {
                    result,
                    ..count.clone()
                },
                keys,
            );
            counted = counted.clone().with(literal);
            result
        });
        let meeting = |from: Variable, to: Variable| {
            let lower = limits.lower.iter().map(|it| (from, it));
            let tests = lower.chain(limits.upper.iter().map(|it| (to, it)));
            tests.fold(counted.clone(), |matches, (count, (comparison, limit))| {
                let count = Expression::Term(Term::Variable(count));
                matches.with(Literal::Compare(count, *comparison, limit.clone()))
            })
        };
        let unmet = Literal::Absent(self.relation("met", vec![meeting(least, most)], keys));
        let open = meeting(most, least).with(unmet.clone());
        let unsettled = Matches::default()
            .with(Literal::Holds(doubted.clone()))
            .with(unmet);
        [unsettled, open].map(|it| {
            let way = it.doubting(Doubt::Through(doubted.clone()));
            self.relation("unsettled", vec![way], keys)
        })
    }
}
