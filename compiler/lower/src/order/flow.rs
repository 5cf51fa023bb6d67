//! Follows each maker's witnesses through the rules, to find which variables can hold them.
//!
//! No fact speaks of a witness, so it has only the words that rules conclude of it. A variable can
//! hold one only if each atom that binds it can: `get(X, R), refund(R)` meets no invented voucher,
//! unless some rule may conclude that the voucher is a refund.

use std::sync::Arc;

use acec_engine::{Comparison, Expression, Function, Literal, Rule, Symbol, Test, Variable};
use rustc_hash::FxHashMap;

use crate::logic::{Internal, Word};
use crate::operators::FunctionKind;
use crate::rules::{Compiled, MakerId, Makers, Names, Scoped};

/// The steps that all makers together may take, so that the work is linear in the rules.
const STEPS_PER_NODE: usize = 128;
const FREE_STEPS: usize = 1 << 22;

/// A column of a relation, or a variable of a rule. A witness reaches it if it can be the value, or
/// a member of the value.
type Node = usize;

/// The node that no witness reaches.
const NEVER: Node = 0;
/// The node that a witness reaches if some rule puts it in a list, set or group.
const COLLECTED: Node = 1;

/// Gives each rule its [`Makers`]. It gives none where there is no witness, or too many steps.
pub fn note_makers(rules: &mut [Compiled], names: &Names) {
    let mut network = Network::new(rules, names);
    // A helper's rules stand before those that read it, and need to know what they demand.
    let mut variables = Vec::from_iter(rules.iter().rev().map(|it| network.add_rule(&it.rule)));
    variables.reverse();

    let mut seeds = Vec::<Vec<Node>>::new();
    let mut ids = FxHashMap::<&Symbol, usize>::default();
    let mut cases = vec![Vec::new(); rules.len()];
    for (at, rule) in rules.iter().enumerate() {
        if !matches!(
            internal(&rule.rule.head.relation, names),
            Some(Internal::Witness { .. })
        ) {
            continue;
        }
        for (variable, maker) in made(&rule.rule) {
            let id = *ids.entry(maker).or_insert(seeds.len());
            seeds.resize(seeds.len().max(id + 1), Vec::new());
            seeds[id].push(variables[at][&(None, variable)]);
            cases[at].push((variable, Some(MakerId(id as u32))));
        }
    }
    let Some(reached) = network.spread(&seeds).filter(|_| !seeds.is_empty()) else {
        return;
    };
    for ((rule, variables), cases) in rules.iter_mut().zip(variables).zip(cases) {
        let holders = variables.into_iter().filter(|it| !reached[it.1].is_empty());
        let possible = holders.map(|(variable, node)| (variable, reached[node][..].into()));
        rule.makers = Some(Makers {
            possible: Arc::new(possible.collect()),
            cases,
        });
    }
}

fn internal<'a>(relation: &str, names: &'a Names) -> Option<&'a Internal> {
    match &names.predicate(relation)?.word {
        Word::Internal(internal) => Some(internal),
        _ => None,
    }
}

/// Each variable that a witness rule gives a new witness, with its maker.
fn made(rule: &Rule) -> impl Iterator<Item = (Variable, &Symbol)> {
    rule.body.iter().filter_map(|literal| match literal {
        Literal::Compare(made, _, Expression::Apply(Function::Unnamed(maker), _)) => {
            let is_new = |it: &Variable| rule.head.variables().any(|own| own == *it);
            Some((made.variable().filter(is_new)?, maker))
        }
        _ => None,
    })
}

/// What the rules that read a helper relation demand of its rows. Witnesses that fall short of
/// that need not be followed into the helper.
#[derive(Default)]
struct Helper {
    unseen_readers: usize,
    /// For each column, the columns of other relations in which every reader wants its value too.
    demands: Option<Vec<Vec<Node>>>,
}

/// For each variable, the columns that must hold its value for the rule to matter. None is a
/// helper's, or two helpers could each wait for the other.
type Demands = FxHashMap<Variable, Vec<Node>>;

struct Network<'a> {
    columns: FxHashMap<(&'a Symbol, usize), Node>,
    helpers: FxHashMap<&'a Symbol, Helper>,
    /// A witness that reaches all of these reaches the node, unless there are none.
    needs: Vec<Vec<Node>>,
    /// A witness that reaches the node reaches each of these.
    feeds: Vec<Vec<Node>>,
}

impl<'a> Network<'a> {
    fn new(rules: &'a [Compiled], names: &Names) -> Self {
        let mut helpers = FxHashMap::<_, Helper>::default();
        let literals = rules.iter().flat_map(|it| &it.rule.body);
        for atom in literals.flat_map(Literal::atoms) {
            if matches!(
                internal(&atom.relation, names),
                Some(Internal::Helper { .. })
            ) {
                helpers.entry(&atom.relation).or_default().unseen_readers += 1;
            }
        }
        Self {
            columns: FxHashMap::default(),
            helpers,
            needs: vec![Vec::new(); COLLECTED + 1],
            feeds: vec![Vec::new(); COLLECTED + 1],
        }
    }

    fn new_node(&mut self) -> Node {
        self.needs.push(Vec::new());
        self.feeds.push(Vec::new());
        self.needs.len() - 1
    }

    fn column(&mut self, relation: &'a Symbol, index: usize) -> Node {
        if let Some(&node) = self.columns.get(&(relation, index)) {
            return node;
        }
        let node = self.new_node();
        self.columns.insert((relation, index), node);
        node
    }

    /// Gives the node of each variable.
    fn add_rule(&mut self, rule: &'a Rule) -> FxHashMap<Scoped, Node> {
        let head = &rule.head;
        let helper = self.helpers.get(&head.relation);
        let wanted = helper
            .filter(|it| it.unseen_readers == 0)
            .and_then(|it| it.demands.clone());
        let wanted = head.arguments.iter().zip(wanted.unwrap_or_default());
        let mut demands =
            Demands::from_iter(wanted.filter_map(|it| Some((it.0.variable()?, it.1))));

        let mut nodes = FxHashMap::default();
        let is_plain = |it: &&Literal| !matches!(it, Literal::Aggregate(_));
        let plain = Vec::from_iter(rule.body.iter().filter(is_plain));
        self.add_scope(None, &plain, &mut demands, &mut nodes);
        for (at, literal) in rule.body.iter().enumerate() {
            if let Literal::Aggregate(aggregate) = literal {
                let body = Vec::from_iter(&aggregate.body);
                self.add_scope(Some(at), &body, &mut demands.clone(), &mut nodes);
            }
        }
        for (index, term) in head.arguments.iter().enumerate() {
            if let Some(&node) = term.variable().and_then(|it| nodes.get(&(None, it))) {
                let column = self.column(&head.relation, index);
                self.feeds[node].push(column);
            }
        }
        nodes
    }

    /// Adds the literals of one aggregate, or those outside all.
    fn add_scope(
        &mut self,
        scope: Option<usize>,
        literals: &[&'a Literal],
        demands: &mut Demands,
        nodes: &mut FxHashMap<Scoped, Node>,
    ) {
        for variable in literals.iter().flat_map(|it| it.variables()) {
            if !nodes.contains_key(&(scope, variable)) {
                let node = self.new_node();
                self.needs[node].extend(nodes.get(&(None, variable)));
                nodes.insert((scope, variable), node);
            }
        }
        let node = |variable| nodes[&(scope, variable)];
        for literal in literals {
            for (variable, column, is_helper) in self.binders(literal) {
                self.needs[node(variable)].push(column);
                (demands.entry(variable).or_default()).extend((!is_helper).then_some(column));
            }
        }
        for literal in literals {
            for (from, to) in passed_on(literal) {
                let is_collection = matches!(from, Expression::Apply(..));
                let takes_apart = matches!(literal, Literal::Element { .. });
                for source in from.variables().map(node) {
                    self.pass(source, node(to), is_collection, takes_apart);
                }
            }
        }
        for (&variable, demanded) in demands.iter_mut() {
            demanded.sort_unstable();
            demanded.dedup();
            let needs = nodes.get(&(scope, variable)).map(|it| &mut self.needs[*it]);
            if let Some(needs) = needs.filter(|it| !it.is_empty()) {
                needs.extend(&*demanded);
                needs.sort_unstable();
                needs.dedup();
            }
        }
        for atom in literals.iter().flat_map(|it| it.atoms()) {
            let Some(helper) = self.helpers.get_mut(&atom.relation) else {
                continue;
            };
            let demanded = |it: Option<Variable>| it.and_then(|it| demands.get(&it)).cloned();
            let own = atom.arguments.iter();
            let own = Vec::from_iter(own.map(|it| demanded(it.variable()).unwrap_or_default()));
            let shared = helper.demands.get_or_insert_with(|| own.clone());
            for (shared, own) in shared.iter_mut().zip(&own) {
                shared.retain(|it| own.contains(it));
            }
            helper.unseen_readers -= 1;
        }
    }

    /// Lets witnesses pass to a variable, unless atoms bind it and so say more. A member of what
    /// atoms bind is restricted in any case.
    fn pass(&mut self, mut from: Node, to: Node, collects: bool, takes_apart: bool) {
        let restricts = takes_apart && !collects && !self.needs[from].is_empty();
        if !restricts && !self.needs[to].is_empty() {
            return;
        }
        self.feeds[from].extend(collects.then_some(COLLECTED));
        if takes_apart {
            let member = self.new_node();
            self.needs[member] = vec![from, COLLECTED];
            from = member;
        }
        match restricts {
            true => self.needs[to].push(from),
            false => self.feeds[from].push(to),
        }
    }

    /// Each variable that the literal restricts, the column that must hold its value, and whether
    /// that is a helper's.
    fn binders(&mut self, literal: &'a Literal) -> Vec<(Variable, Node, bool)> {
        match literal {
            Literal::Holds(atom) => {
                let is_helper = self.helpers.contains_key(&atom.relation);
                let terms = atom.arguments.iter().enumerate();
                let variables = terms.filter_map(|(index, it)| Some((it.variable()?, index)));
                variables
                    .map(|(it, index)| (it, self.column(&atom.relation, index), is_helper))
                    .collect()
            }
            Literal::Test {
                test: Test::Named | Test::Ordered | Test::Symbol,
                negated: false,
                operand,
            } => Vec::from_iter(operand.variable().map(|it| (it, NEVER, false))),
            _ => Vec::new(),
        }
    }

    /// The makers that reach each node, where each starts at its `seeds`. `None` if that takes too
    /// many steps.
    fn spread(&self, seeds: &[Vec<Node>]) -> Option<Vec<Vec<MakerId>>> {
        let watchers = self.watchers();
        let mut steps = FREE_STEPS + STEPS_PER_NODE * self.needs.len();
        let mut reached = vec![Vec::new(); self.needs.len()];
        for (seeds, maker) in seeds.iter().zip((0..).map(MakerId)) {
            let mut pending = seeds.clone();
            let mut waiting = FxHashMap::<Node, Vec<Node>>::default();
            while let Some(node) = pending.pop() {
                if reached[node].last() == Some(&maker) {
                    continue;
                }
                reached[node].push(maker);
                steps = steps.checked_sub(1 + self.feeds[node].len() + watchers[node].len())?;
                pending.extend(&self.feeds[node]);
                for &next in watchers[node]
                    .iter()
                    .chain(&waiting.remove(&node).unwrap_or_default())
                {
                    let is_missing = |it: &&Node| reached[**it].last() != Some(&maker);
                    match self.needs[next].iter().find(is_missing) {
                        Some(&missing) => waiting.entry(missing).or_default().push(next),
                        None => pending.push(next),
                    }
                }
            }
        }
        Some(reached)
    }

    /// Lists each node under the one of its needs that the fewest others share. So a voucher that
    /// reaches a common verb wakes only the conditions on vouchers.
    fn watchers(&self) -> Vec<Vec<Node>> {
        let mut shared_by = vec![0_usize; self.needs.len()];
        (self.needs.iter().flatten()).for_each(|&it| shared_by[it] += 1);
        shared_by[NEVER] = 0;
        let mut watchers = vec![Vec::new(); self.needs.len()];
        for (node, needs) in self.needs.iter().enumerate() {
            if let Some(&rarest) = needs.iter().min_by_key(|&&it| shared_by[it]) {
                watchers[rarest].push(node);
            }
        }
        watchers
    }
}

/// Each expression whose witnesses the literal may give to a variable.
fn passed_on(literal: &Literal) -> Vec<(&Expression, Variable)> {
    let ways = match literal {
        Literal::Compare(left, Comparison::Equal, right) => {
            vec![(left, right.variable()), (right, left.variable())]
        }
        Literal::Element {
            element,
            negated: false,
            collection,
        } => vec![(collection, element.variable())],
        _ => Vec::new(),
    };
    let keeps_things = |from: &Expression| match from {
        Expression::Term(_) => true,
        Expression::Apply(Function::Unnamed(_), _) => false,
        Expression::Apply(function, _) => FunctionKind::of(function) == FunctionKind::Constructor,
    };
    let ways = ways.into_iter().filter(|it| keeps_things(it.0));
    ways.filter_map(|(from, to)| Some((from, to?))).collect()
}
