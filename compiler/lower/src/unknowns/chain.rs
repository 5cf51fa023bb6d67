//! Follows each rule's body from condition to condition, keeping every match that may hold.
//!
//! Where a condition may hold in several ways, the ways meet again in a relation of their own. So the
//! rules grow in step with the body, and not with the number of combinations of unknown values.

use std::rc::Rc;

use acec_drs::with_stack;
use acec_engine::{
    Atom, Comparison, Expression, Function, Literal, Origin, Rule, Symbol, Term, Variable,
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::limits::Limits;
use super::rules::RuleSet;
use super::{Doubt, NAMES, Opening, Possibility, Twin, Unknowns};
use crate::link::{Watch, visit_literal};
use crate::logic::{HelperKind, Period};
use crate::problem::Site;
use crate::rules::{Compiled, Lookup, ProofRole, StepPlan};
use crate::values::gap;

pub type Variables = IndexSet<Variable, FxBuildHasher>;

/// The matches that may hold of the conditions so far.
#[derive(Clone, Default)]
pub struct Matches {
    pub body: Vec<Literal>,
    pub doubts: Vec<Doubt>,
    pub bound: Variables,
    /// The bound variables whose value may be unknown.
    pub shaky: Variables,
    /// Whether there can be more matches than the certain ones.
    pub is_doubtful: bool,
    /// Whether the body depends on what its rule concludes.
    pub is_recursive: bool,
    /// Atoms of lower strata that hold of each match.
    pub lower: Vec<Atom>,
}

impl Matches {
    pub fn with(mut self, literal: Literal) -> Self {
        self.bound.extend(literal.variables());
        self.body.push(literal);
        self
    }

    pub fn doubting(mut self, doubt: Doubt) -> Self {
        self.doubts.push(doubt);
        self.is_doubtful = true;
        self
    }

    /// Makes each of the variables unknown, unless it has a value.
    pub fn with_unknown(mut self, variables: impl IntoIterator<Item = Variable>) -> Self {
        for variable in variables {
            if !self.bound.contains(&variable) {
                self.shaky.insert(variable);
                self = self.with(against_unknown(variable, Comparison::Equal));
            }
        }
        self
    }

    /// The matches in which none of the variables is unknown.
    pub fn knowing(&self, variables: &[Variable]) -> Self {
        let mut known = self.clone();
        for variable in variables {
            if known.shaky.shift_remove(variable) {
                known = known.with(against_unknown(*variable, Comparison::NotEqual));
            }
        }
        known
    }

    /// The matches in which one of the variables is unknown, and with it all that they would bind.
    pub fn lacking(&self, variables: &[Variable]) -> Option<Self> {
        let shaky = variables.iter().filter(|it| self.shaky.contains(*it));
        let test = match Vec::from_iter(Variables::from_iter(shaky.copied()))[..] {
            [] => return None,
            [only] => against_unknown(only, Comparison::Equal),
            ref several => among(unknown(), several.iter().copied().map(Term::Variable)),
        };
        let mut lacking = self.clone().with(test);
        lacking.is_doubtful = true;
        Some(lacking.with_unknown(variables.iter().copied()))
    }
}

pub fn unknown() -> Term {
    Term::Constant(gap())
}

pub fn against_unknown(variable: Variable, comparison: Comparison) -> Literal {
    let variable = Expression::Term(Term::Variable(variable));
    Literal::Compare(variable, comparison, Expression::Term(unknown()))
}

pub fn equal(left: Term, right: Term) -> Literal {
    Literal::Compare(
        Expression::Term(left),
        Comparison::Equal,
        Expression::Term(right),
    )
}

pub fn among(element: Term, all: impl IntoIterator<Item = Term>) -> Literal {
    let all = all.into_iter().map(Expression::Term).collect();
    Literal::Element {
        element,
        negated: false,
        collection: Expression::Apply(Function::List, all),
    }
}

/// Conditions that hold together, over the variables of the rule that is being followed.
#[derive(Clone, Default)]
pub struct Conditions {
    pub literals: Vec<Literal>,
    /// The atoms that read a value.
    pub reads: Vec<Atom>,
    /// The tests of whether a witness is needed. One in doubt leaves the witness in.
    pub unguarded: Vec<Literal>,
    /// The counts that are only held against lower bounds, so that what is known may be enough.
    pub floors: Vec<Variable>,
    /// The other counts that are only held against numbers.
    pub limits: Vec<Limits>,
    pub lookups: Vec<Lookup>,
}

impl Conditions {
    /// The fact that would give the value, if an atom looks one up.
    pub fn looked_up_by(&self, call: &Atom) -> Option<&Atom> {
        let lookup = self.lookups.iter().find(|it| it.helper == call.relation);
        lookup.map(|it| &it.fact)
    }
}

pub struct Chain<'a> {
    pub rules: &'a RuleSet<'a>,
    pub watches: &'a [Watch],
    below: &'a Unknowns,
    pub opening: Rc<Opening>,
    twins: FxHashMap<Symbol, Twin>,
    made: Vec<Possibility>,
    suffix: &'a str,
    /// By the number of their sentence, so that a change to one sentence renames few of them.
    relations_made: FxHashMap<u32, usize>,
    needs_names: bool,
    /// The relations that depend on each other and on the head.
    pub component: FxHashSet<&'a str>,
    /// The "number of" helpers whose value is only held against lower bounds.
    pub floor_helpers: FxHashSet<Symbol>,
    pub head: Atom,
    origin: Origin,
    /// The name of each variable of the rule, and of those that have been added.
    variables: Vec<Symbol>,
    /// Whether an owner that nothing binds ranges over all names.
    pub ranges_over_names: bool,
    /// The variables that range over years or months.
    pub periods: FxHashMap<Variable, Period>,
    /// Whether the ways of a lookup are being followed, for which an interview asks as a whole.
    pub is_looking_up: bool,
}

/// The twins and guards of some rules, which may read the relations of `below`.
pub fn compile<'a>(
    rules: &'a RuleSet<'a>,
    watches: &'a [Watch],
    below: &'a Unknowns,
    opening: Opening,
    suffix: &'a str,
) -> Unknowns {
    let mut chain = Chain {
        rules,
        watches,
        below,
        opening: Rc::new(opening.clone()),
        twins: FxHashMap::default(),
        made: Vec::new(),
        suffix,
        relations_made: FxHashMap::default(),
        needs_names: false,
        component: FxHashSet::default(),
        floor_helpers: FxHashSet::default(),
        head: Atom {
            relation: "".into(),
            arguments: Vec::new(),
        },
        origin: Origin::default(),
        variables: Vec::new(),
        ranges_over_names: false,
        periods: FxHashMap::default(),
        is_looking_up: false,
    };
    chain.note_floor_helpers();
    let mut unknowns = Unknowns::default();
    for component in rules.components() {
        chain.component = component.iter().copied().collect();
        // A twin that its own rules read changes those rules, so they are made until it stays the same.
        let first = chain.made.len();
        loop {
            chain.made.truncate(first);
            let twins =
                |chain: &Chain| Vec::from_iter(component.iter().map(|it| chain.twin(it).cloned()));
            let before = twins(&chain);
            for &at in component.iter().flat_map(|it| rules.positions(it)) {
                unknowns
                    .guarded
                    .extend(chain.rule(rules.all[at]).map(|it| (at, it)));
            }
            let reads_itself = || {
                let rules = rules.concluding(component[0]).into_iter();
                let mut atoms = rules.flat_map(|it| &it.rule.body).flat_map(Literal::atoms);
                atoms.any(|it| *it.relation == *component[0])
            };
            if twins(&chain) == before || component.len() == 1 && !reads_itself() {
                break;
            }
        }
        component.iter().for_each(|it| chain.copy_certain(it));
    }
    (unknowns.twins, unknowns.needs_names) = (chain.twins, chain.needs_names);
    chain.made.into_iter().for_each(|it| unknowns.add(it));
    Unknowns {
        opening,
        ..unknowns
    }
}

impl Chain<'_> {
    pub fn twin(&self, relation: &str) -> Option<&Twin> {
        (self.twins.get(relation)).or_else(|| self.below.twins.get(relation))
    }

    /// Adds what a rule may conclude to its twin. Returns the rule with guards, if it needs any.
    fn rule(&mut self, compiled: &Compiled) -> Option<Compiled> {
        if !self.may_doubt(compiled) {
            return None;
        }
        let rule = &compiled.rule;
        let kind = self.rules.helper_kind(&rule.head.relation);
        // Any other helper is followed inside the rule that tests it.
        let has_twin = kind.is_none_or(|it| it == HelperKind::Question);
        let is_negative = |it: &Literal| matches!(it, Literal::Absent(_) | Literal::Aggregate(_));
        if !has_twin && !rule.body.iter().any(is_negative) {
            return None;
        }
        (self.head, self.origin) = (rule.head.clone(), rule.origin);
        self.variables.clone_from(&rule.variables);
        self.periods.clear();
        self.note_periods(compiled, |it| Variable(it as u32));
        self.ranges_over_names = kind.is_none() || has_twin && rule.head.arguments.is_empty();
        let wanted = rule.head.variables().collect();
        let (body, matches) = self.follow(&self.conditions(compiled), Matches::default(), &wanted);
        if has_twin && matches.is_doubtful {
            let matches = self.undenied(matches);
            self.conclude_possible(matches);
        }
        (body != rule.body).then(|| with_body(compiled, body))
    }

    /// `variable` gives the one that stands for each of the rule's own.
    pub fn note_periods(&mut self, compiled: &Compiled, variable: impl Fn(usize) -> Variable) {
        let vars = compiled.vars.iter().enumerate();
        (self.periods).extend(vars.filter_map(|(at, it)| Some((variable(at), it.period.0?))));
    }

    fn conclude_possible(&mut self, matches: Matches) {
        let (relation, arguments) = (self.head.relation.clone(), self.head.arguments.clone());
        let mut twin = self.twin(&relation).cloned().unwrap_or_else(|| Twin {
            name: format!("maybe__{relation}").into(),
            shaky: vec![false; arguments.len()],
        });
        for (is_shaky, term) in twin.shaky.iter_mut().zip(&arguments) {
            *is_shaky |= term
                .variable()
                .is_some_and(|it| matches.shaky.contains(&it));
        }
        let head = Atom {
            relation: twin.name.clone(),
            arguments,
        };
        self.emit(head, matches);
        self.twins.insert(relation, twin);
    }

    fn copy_certain(&mut self, relation: &str) {
        if let Some(twin) = self.twins.get(relation)
            && self.below.twin(relation).is_none()
        {
            let rule = Compiled::copy(twin.name.clone(), relation.into(), twin.shaky.len()).rule;
            let doubts = Vec::new();
            self.made.push(Possibility { rule, doubts });
        }
    }

    pub fn conditions(&self, compiled: &Compiled) -> Conditions {
        let body = &compiled.rule.body;
        let atoms = body.iter().flat_map(Literal::atoms);
        let steps = body.iter().zip(&compiled.steps);
        let tests = steps.filter(|it| matches!(it.1.role, ProofRole::WitnessTest(_)));
        Conditions {
            literals: body.clone(),
            reads: (atoms.filter(|it| self.rules.is_read(compiled, it)).cloned()).collect(),
            unguarded: tests.map(|it| it.0.clone()).collect(),
            floors: self.floors(&compiled.rule),
            limits: Limits::of(&compiled.rule),
            lookups: compiled.lookups.clone(),
        }
    }

    /// Follows conditions from the matches so far. Returns the literals that hold where the
    /// conditions are certain, and the matches that may hold, with the `wanted` variables kept.
    pub fn follow(
        &mut self,
        conditions: &Conditions,
        mut matches: Matches,
        wanted: &Variables,
    ) -> (Vec<Literal>, Matches) {
        let literals = &conditions.literals;
        let mut outer = matches.bound.clone();
        outer.extend(literals.iter().flat_map(Literal::variables));
        let (mut certain, mut pending) = (literals.clone(), Vec::from_iter(0..literals.len()));
        while !pending.is_empty() {
            let at = pending.remove(self.next(conditions, &pending, &matches, &outer));
            let partner = super::tallies::every(literals, at);
            pending.retain(|it| partner.is_none_or(|parts| !parts.contains(it)));
            let mut live = wanted.clone();
            live.extend(pending.iter().flat_map(|&it| all_variables(&literals[it])));
            matches = with_stack(|| match (&literals[at], partner) {
                (_, Some([holding, _])) => {
                    self.every(conditions, [at, holding], &mut certain, matches)
                }
                (Literal::Holds(atom), _) => self.holds(atom, conditions, matches, &live),
                (Literal::Absent(atom), _) => self.absent(atom, conditions, &mut certain, matches),
                (Literal::Aggregate(_), _) => {
                    self.tally(conditions, at, &mut certain, matches, &live)
                }
                (filter, _) => self.filter(filter, matches, &live),
            });
        }
        (certain, matches)
    }

    /// The position among `pending` of the literal to follow next. Owners come before the reads of
    /// their attributes, since only a known owner can be found to lack one.
    fn next(
        &self,
        conditions: &Conditions,
        pending: &[usize],
        matches: &Matches,
        outer: &Variables,
    ) -> usize {
        let flags = |set: &Variables| {
            Vec::from_iter((0..self.variables.len() as u32).map(|it| set.contains(&Variable(it))))
        };
        let (bound, outer) = (flags(&matches.bound), flags(outer));
        let is_bound = |it: Variable| bound[it.index()];
        let is_owner = |variable| {
            let reads = conditions
                .reads
                .iter()
                .chain(conditions.lookups.iter().map(|it| &it.fact));
            let mut owners = reads.flat_map(|it| self.rules.keys(it));
            owners.any(|it| it.variable() == Some(variable))
        };
        // "The count is 0" and "the cell is Yes" must test a value, and not set it.
        let is_still_to_come = |variable| {
            pending.iter().any(|&at| match &conditions.literals[at] {
                Literal::Aggregate(it) => it.result == variable,
                Literal::Holds(it) => self.opening.cells.iter().any(|cell| cell.0 == it.relation),
                _ => false,
            })
        };
        let rank = |at: usize| match &conditions.literals[at] {
            Literal::Holds(atom) if conditions.reads.contains(atom) => {
                let mut owners = self.rules.keys(atom).filter_map(Term::variable);
                if owners.all(is_bound) { 4 } else { 9 }
            }
            Literal::Holds(atom) if let Some(fact) = conditions.looked_up_by(atom) => {
                let mut owners = self.rules.keys(fact).filter_map(Term::variable);
                let is_ready =
                    owners.all(is_bound) && self.inputs_of(atom).into_iter().all(is_bound);
                if is_ready { 4 } else { 10 }
            }
            Literal::Holds(atom) if self.rules.helper_kind(&atom.relation).is_some() => {
                if self.finds_its_inputs(atom, is_bound) {
                    5
                } else if self.inputs_of(atom).into_iter().all(is_bound) {
                    8
                } else {
                    10
                }
            }
            Literal::Holds(atom) if atom.variables().all(is_bound) => 1,
            Literal::Holds(atom) if self.is_asked_of_head(atom) => 2,
            Literal::Holds(atom) if atom.variables().any(is_bound) => 3,
            Literal::Holds(atom) if atom.variables().any(is_owner) => 6,
            Literal::Holds(_) => 7,
            literal if !literal.is_ready(&bound, &outer) => 11,
            Literal::Aggregate(_) => 5,
            Literal::Absent(_) => 2,
            filter if filter.variables().into_iter().any(is_still_to_come) => 9,
            _ => 0,
        };
        let best = (0..pending.len()).min_by_key(|&it| rank(pending[it]));
        best.expect("a literal is pending")
    }

    /// A comparison, test or membership. It may hold wherever one of its values is unknown.
    pub fn filter(&mut self, literal: &Literal, mut matches: Matches, live: &Variables) -> Matches {
        let variables = literal.variables();
        if let Literal::Compare(left, Comparison::Equal, right) = literal
            && let (Some(a), Some(b)) = (left.variable(), right.variable())
            && !(matches.bound.contains(&a) && matches.bound.contains(&b))
        {
            if variables.iter().any(|it| matches.shaky.contains(it)) {
                matches.shaky.extend([a, b]);
            }
            return matches.with(literal.clone());
        }
        let known = matches.knowing(&variables).with(literal.clone());
        let ways = [known].into_iter().chain(matches.lacking(&variables));
        self.merge(ways.collect(), live)
    }

    /// The matches of any of the ways, with those of their variables that are still needed.
    pub fn merge(&mut self, mut ways: Vec<Matches>, live: &Variables) -> Matches {
        if ways.len() == 1 {
            return ways.remove(0);
        }
        let is_column = |it: &&Variable| ways.iter().all(|way| way.bound.contains(*it));
        let columns: Variables = live.iter().filter(is_column).copied().collect();
        let is_shared = |it: &&Atom| ways.iter().all(|way| way.lower.contains(it));
        let is_shaky = |it: &&Variable| ways.iter().any(|way| way.shaky.contains(*it));
        let merged = Matches {
            shaky: columns.iter().filter(is_shaky).copied().collect(),
            is_doubtful: ways.iter().any(|it| it.is_doubtful),
            is_recursive: ways.iter().any(|it| it.is_recursive),
            lower: ways[0].lower.iter().filter(is_shared).cloned().collect(),
            ..Matches::default()
        };
        let atom = self.relation("so_far", ways, &columns);
        Matches {
            doubts: vec![Doubt::Through(atom.clone())],
            ..merged.with(Literal::Holds(atom))
        }
    }

    /// The values that the matches give some variables, as the start of a further chain that an
    /// absence or a total may read. It takes on none of their doubts, and none of their recursion.
    pub fn context(&mut self, matches: &Matches, variables: &Variables) -> Matches {
        let mut source = matches.clone();
        if matches.is_recursive {
            let atoms = matches.lower.iter().cloned().map(Literal::Holds);
            source = atoms.fold(Matches::default(), Matches::with);
            for variable in variables {
                source = self.with_name(source, *variable);
            }
        }
        let start = Matches {
            shaky: (variables
                .iter()
                .filter(|it| matches.shaky.contains(*it))
                .copied())
            .collect(),
            ..Matches::default()
        };
        let atom = match &source.body[..] {
            [] => return start,
            [Literal::Holds(only)] if only.variables().all(|it| variables.contains(&it)) => {
                only.clone()
            }
            _ => self.relation("case", vec![source], variables),
        };
        Matches {
            lower: vec![atom.clone()],
            ..start.with(Literal::Holds(atom))
        }
    }

    /// Lets a variable range over all names, unless it has a value.
    pub fn with_name(&mut self, matches: Matches, variable: Variable) -> Matches {
        if matches.bound.contains(&variable) {
            return matches;
        }
        self.needs_names = true;
        matches.with(Literal::Holds(Atom {
            relation: NAMES.into(),
            arguments: vec![Term::Variable(variable)],
        }))
    }

    /// A new relation that holds the values of the columns in each of the ways.
    pub fn relation(&mut self, stem: &str, ways: Vec<Matches>, columns: &Variables) -> Atom {
        if let [only] = &ways[..]
            && let ([Literal::Holds(atom)], [Doubt::Through(doubted)]) =
                (&only.body[..], &only.doubts[..])
            && atom == doubted
            && atom.arguments.len() == columns.len()
            && atom.variables().collect::<Variables>() == *columns
        {
            return atom.clone();
        }
        let sentence = self.sentence();
        let number = self.relations_made.entry(sentence).or_default();
        *number += 1;
        let atom = Atom {
            relation: format!("{stem}__{sentence}_{number}{}", self.suffix).into(),
            arguments: columns.iter().copied().map(Term::Variable).collect(),
        };
        ways.into_iter().for_each(|it| self.emit(atom.clone(), it));
        atom
    }

    /// Runs `attempt`, and takes back the rules that it has made if it gives nothing.
    pub fn trying<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (made, needed_names) = (self.made.len(), self.needs_names);
        let result = attempt(self);
        if result.is_none() {
            self.made.truncate(made);
            self.needs_names = needed_names;
        }
        result
    }

    pub fn block(&self) -> u32 {
        Site::from(self.origin).block
    }

    fn sentence(&self) -> u32 {
        Site::from(self.origin).place.sentence
    }

    pub fn fresh(&mut self, name: Symbol) -> Variable {
        self.variables.push(name);
        Variable(self.variables.len() as u32 - 1)
    }

    pub fn like(&mut self, variable: Variable) -> Variable {
        self.fresh(self.variables[variable.index()].clone())
    }

    fn emit(&mut self, mut head: Atom, matches: Matches) {
        let Matches {
            mut body,
            mut doubts,
            ..
        } = matches;
        let mut seen = Variables::default();
        let mut renumber = |it: &mut Variable| *it = Variable(seen.insert_full(*it).0 as u32);
        visit_atom(&mut head, &mut renumber);
        body.iter_mut()
            .for_each(|it| visit_literal(it, &mut renumber));
        for doubt in &mut doubts {
            let (Doubt::Input(.., atom)
            | Doubt::Through(atom)
            | Doubt::Counted(atom)
            | Doubt::Unless(atom)) = doubt;
            visit_atom(atom, &mut renumber);
        }
        let mut variables = Vec::<Symbol>::new();
        for stem in seen.iter().map(|it| &self.variables[it.index()]) {
            let numbered = (2..).map(|number| Symbol::from(format!("{stem}{number}")));
            let mut names = [stem.clone()].into_iter().chain(numbered);
            variables.extend(names.find(|it| !variables.contains(it)));
        }
        let rule = Rule {
            head,
            body,
            variables,
            origin: self.origin,
        };
        self.made.push(Possibility { rule, doubts });
    }
}

pub fn visit_atom(atom: &mut Atom, visit: &mut impl FnMut(&mut Variable)) {
    for term in &mut atom.arguments {
        if let Term::Variable(variable) = term {
            visit(variable);
        }
    }
}

/// The variables of a literal, those inside an aggregate included.
pub fn all_variables(literal: &Literal) -> Vec<Variable> {
    let mut variables = literal.variables();
    if let Literal::Aggregate(aggregate) = literal {
        variables.extend(aggregate.variables());
    }
    variables
}

/// The rule with more literals at the end of its body, or of an aggregate's. No proof tells of them.
fn with_body(compiled: &Compiled, body: Vec<Literal>) -> Compiled {
    let mut guarded = compiled.clone();
    guarded.steps.resize(body.len(), StepPlan::default());
    for (step, literal) in guarded.steps.iter_mut().zip(&body) {
        if let Literal::Aggregate(aggregate) = literal {
            step.inner.resize(aggregate.body.len(), StepPlan::default());
        }
    }
    guarded.rule.body = body;
    guarded
}
