//! Index nested loops over computed relations, with an explicit stack.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::Bindings;
use super::plan::Plan;
use crate::Database;
use crate::interrupt::{Interrupt, Poller};
use crate::program::{Aggregate, Atom, Expression, Literal, Term, Variable};
use crate::settings::Limit;
use crate::value::{Comparison, NoValue, Value, sorted};

/// About what it costs to match one row of values, in probes of the evaluator.
const ROW_WORK: u64 = 16;

/// What a search found, and what it met on the way.
#[derive(Clone, Debug, Default)]
pub struct Matches {
    /// Distinct. The local variables of aggregates stay unbound.
    pub found: Vec<Bindings>,
    /// The index of a literal that had no value, and why. `TooLarge` means that `found` may lack
    /// matches.
    pub no_value: Option<(usize, NoValue)>,
    /// The number of lookups.
    pub probes: u64,
}

/// Up to `limit` ways to extend `bindings` so that `body` holds. `bindings` has a place for every
/// variable, the relations of `body` are computed, and it is safe once `bindings` are given.
/// No interrupt stops it.
pub fn search(
    db: &Database,
    body: &[Literal],
    bindings: &[Option<Value>],
    limit: usize,
) -> Matches {
    collect(
        Matcher::new(db, &Poller::new(&Interrupt::default())),
        body,
        bindings,
        limit,
    )
}

/// Like `search`, but the interrupt of `db` stops it.
pub fn try_search(
    db: &Database,
    body: &[Literal],
    bindings: &[Option<Value>],
    limit: usize,
) -> Result<Matches, Limit> {
    let poller = Poller::new(db.interrupt());
    let matches = collect(Matcher::new(db, &poller), body, bindings, limit);
    poller.status().map(|()| matches)
}

fn collect(
    mut matcher: Matcher,
    body: &[Literal],
    bindings: &[Option<Value>],
    limit: usize,
) -> Matches {
    let mut found = Vec::new();
    let plan = Plan::new(
        matcher.db,
        body,
        bindings.iter().map(Option::is_some).collect(),
    );
    let has_wildcard = |atom: &Atom| atom.arguments.contains(&Term::Wildcard);
    let may_repeat = (body.iter()).any(|it| matches!(it, Literal::Holds(it) if has_wildcard(it)));
    let mut seen = FxHashSet::default();
    if limit > 0 {
        matcher.each(body, &plan, bindings, &mut |_, bindings, _| {
            if !may_repeat || seen.insert(bindings.to_vec()) {
                found.push(bindings.to_vec());
            }
            match found.len() < limit {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
    }
    Matches {
        found,
        no_value: matcher.no_value,
        probes: matcher.probes,
    }
}

/// The matches of `search` alone.
pub fn matches(
    db: &Database,
    body: &[Literal],
    bindings: &[Option<Value>],
    limit: usize,
) -> Vec<Bindings> {
    search(db, body, bindings, limit).found
}

/// Once its poller is stopped it leaves matches out, so the caller must discard what it found.
pub(super) struct Matcher<'db> {
    db: &'db Database,
    poller: &'db Poller<'db>,
    no_value: Option<(usize, NoValue)>,
    probes: u64,
}

/// Sees the bindings of a match, and the row that each positive atom matched.
type Visitor<'v, 'db> =
    dyn FnMut(&mut Matcher<'db>, &[Option<Value>], &[Vec<Value>]) -> ControlFlow<()> + 'v;

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

/// One loop of the nest: each of `rows` is unified with `terms`.
struct Loop<'a> {
    terms: Terms<'a>,
    rows: Rows<'a>,
    /// The length of the trail before this loop bound anything.
    mark: usize,
}

enum Terms<'a> {
    Written(&'a [Term]),
    Variable(Variable),
}

impl<'db> Matcher<'db> {
    pub fn new(db: &'db Database, poller: &'db Poller<'db>) -> Self {
        Self {
            db,
            poller,
            no_value: None,
            probes: 0,
        }
    }

    pub fn each(
        &mut self,
        body: &[Literal],
        plan: &Plan,
        bindings: &[Option<Value>],
        visit: &mut Visitor<'_, 'db>,
    ) {
        let mut bindings = bindings.to_vec();
        let mut matched = vec![Vec::new(); body.len()];
        let mut trail: Vec<Variable> = Vec::new();
        let mut loops: Vec<Loop> = Vec::new();
        loop {
            if let Some(&index) = plan.order.get(loops.len()) {
                match self.open(&body[index], plan.inner[index].as_ref(), &bindings) {
                    Ok((terms, rows)) => {
                        let mark = trail.len();
                        loops.push(Loop { terms, rows, mark });
                    }
                    Err(why) => self.note(index, why),
                }
            } else if visit(self, &bindings, &matched).is_break() {
                return;
            }
            let row = loop {
                if self.poller.spend(ROW_WORK).is_err() {
                    return;
                }
                let Some(innermost) = loops.last_mut() else {
                    return;
                };
                (trail.drain(innermost.mark..)).for_each(|it| bindings[it.index()] = None);
                let Some(row) = innermost.rows.next() else {
                    loops.pop();
                    continue;
                };
                let terms = match innermost.terms {
                    Terms::Written(terms) => terms,
                    Terms::Variable(variable) => &[Term::Variable(variable)],
                };
                if unify(terms, &row, &mut bindings, &mut trail) {
                    break row;
                }
            };
            matched[plan.order[loops.len() - 1]] = row;
        }
    }

    fn note(&mut self, literal: usize, why: NoValue) {
        if self.no_value.is_none() || why == NoValue::TooLarge {
            self.no_value = Some((literal, why));
        }
    }

    fn open<'a>(
        &mut self,
        literal: &'a Literal,
        inner: Option<&Plan>,
        bindings: &[Option<Value>],
    ) -> Result<(Terms<'a>, Rows<'a>), NoValue>
    where
        'db: 'a,
    {
        let check = |holds: bool| -> (Terms, Rows) {
            let rows = holds.then(Vec::new).into_iter();
            (Terms::Written(&[]), Box::new(rows))
        };
        let assign = |variable, value: Option<Value>| -> (Terms, Rows) {
            let rows = value.into_iter().map(|value| vec![value]);
            (Terms::Variable(variable), Box::new(rows))
        };
        let unbound =
            |side: &Expression| side.variable().filter(|it| bindings[it.index()].is_none());
        Ok(match literal {
            Literal::Holds(atom) => (Terms::Written(&atom.arguments), self.rows(atom, bindings)),
            Literal::Absent(atom) => check(self.rows(atom, bindings).next().is_none()),
            Literal::Compare(left, sign, right) => match (sign, unbound(left), unbound(right)) {
                (Comparison::Equal, Some(it), _) => assign(it, Some(right.evaluate(bindings)?)),
                (Comparison::Equal, _, Some(it)) => assign(it, Some(left.evaluate(bindings)?)),
                _ => {
                    let holds = sign.holds(&left.evaluate(bindings)?, &right.evaluate(bindings)?);
                    check(holds.ok_or(NoValue::Undefined)?)
                }
            },
            Literal::Test {
                test,
                negated,
                operand,
            } => check(test.holds(&operand.evaluate(bindings)?) != *negated),
            Literal::Element {
                element,
                negated,
                collection,
            } => {
                let collection = collection.evaluate(bindings)?;
                let members = collection.elements().ok_or(NoValue::Undefined)?;
                if let Some(value) = element.value(bindings) {
                    return Ok(check(members.contains(value) != *negated));
                } else if *negated {
                    return Err(NoValue::Undefined);
                }
                let rows: Vec<_> = sorted(members).iter().map(|it| vec![it.clone()]).collect();
                let terms = Terms::Written(std::slice::from_ref(element));
                (terms, Box::new(rows.into_iter()))
            }
            Literal::Aggregate(aggregate) => {
                let plan = inner.expect("an aggregate has a plan");
                assign(aggregate.result, self.fold(aggregate, plan, bindings)?)
            }
        })
    }

    fn rows<'a>(&mut self, atom: &'a Atom, bindings: &[Option<Value>]) -> Rows<'a>
    where
        'db: 'a,
    {
        self.probes += 1;
        Box::new(self.db.matching(&atom.relation, &atom.pattern(bindings)))
    }

    fn fold(
        &mut self,
        aggregate: &Aggregate,
        plan: &Plan,
        bindings: &[Option<Value>],
    ) -> Result<Option<Value>, NoValue> {
        let (mut count, mut targets) = (0, Vec::new());
        let mut inner = Self::new(self.db, self.poller);
        inner.each(&aggregate.body, plan, bindings, &mut |_, bindings, _| {
            count += 1;
            targets.extend(aggregate.target.iter().map(|it| it.evaluate(bindings)));
            ControlFlow::Continue(())
        });
        self.probes += inner.probes;
        match (&aggregate.target, inner.no_value) {
            (_, Some((_, NoValue::TooLarge))) => Err(NoValue::TooLarge),
            (None, _) => Ok(Some(Value::from(count))),
            (Some(_), _) => {
                let targets: Result<Vec<_>, _> = targets.into_iter().collect();
                aggregate.kind.fold(&targets?)
            }
        }
    }
}

/// Binds the unbound variables of `terms`, noting each on `trail` even if the rest then fails.
pub(super) fn unify(
    terms: &[Term],
    row: &[Value],
    bindings: &mut [Option<Value>],
    trail: &mut Vec<Variable>,
) -> bool {
    terms.iter().zip(row).all(|(term, value)| {
        if let Some(known) = term.value(bindings) {
            return known == value;
        }
        if let Some(variable) = term.variable() {
            bindings[variable.index()] = Some(value.clone());
            trail.push(variable);
        }
        true
    })
}
