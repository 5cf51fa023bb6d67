//! Restricts rules to what some goals need of them: the demand transformation of Tekle and Liu,
//! a form of magic sets in which relations keep their names.
//!
//! A rule gets a copy for each pattern of known arguments with which its head is asked for,
//! guarded by a relation of the values asked. A restricted relation is then a subset of the full
//! one, and complete for each value asked. Only values that go back to a constant are passed on,
//! and never through arithmetic, which could ask for ever more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::stratify;
use crate::program::{Atom, Expression, Literal, Program, Rule, Term, Variable};
use crate::value::{Comparison, Symbol};

/// No text has this in a relation's name unless it is escaped on purpose.
const GUARD_PREFIX: &str = "\u{1}demand ";
/// More patterns for one relation would cost more than they save.
const MAX_PATTERNS: usize = 4;
/// The demand rules of a body grow with the square of its length.
const MAX_PASSING_BODY: usize = 64;
/// How many negative cycles are broken one by one before all rules become cautious.
const MAX_REPAIRS: usize = 16;

/// A change after which the goals have the same rows as before, for less work. Apply it to a
/// clone of the database, and ask that only for the goals and their proofs.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    pub added: Program,
    pub retracted: Program,
}

/// `rules` are safe and stratified, and so is the result. Leave out the rules of relations that
/// are already computed. The change is empty if the goals lead to no constant.
pub fn demand(rules: &[Rule], goals: &[Symbol]) -> Demand {
    let Ok(strata) = stratify(rules) else {
        return Demand::default();
    };
    let mut context = Context {
        rules,
        definitions: FxHashMap::default(),
        unrestricted: goals.iter().cloned().collect(),
        cautious: vec![false; rules.len()],
    };
    for (component, members) in strata.components.iter().enumerate() {
        for &index in &members.rules {
            let entry = context.definitions.entry(&rules[index].head.relation);
            entry.or_insert((component, Vec::new())).1.push(index);
        }
    }
    let mut repairs = 0;
    loop {
        let rewrite = Rewrite::run(&context, goals);
        if rewrite.is_outdated() {
            let whole = rewrite.whole;
            context.unrestricted.extend(whole);
            continue;
        }
        let Err(cycle) = stratify(&rewrite.rules) else {
            return rewrite.finish();
        };
        let sources = cycle
            .steps
            .iter()
            .filter_map(|it| rewrite.asked_by[it.rule]);
        let sources: Vec<usize> = sources.collect();
        repairs += 1;
        match repairs {
            ..MAX_REPAIRS => sources.iter().for_each(|&it| context.cautious[it] = true),
            MAX_REPAIRS => context.cautious.fill(true),
            _ => return Demand::default(),
        }
    }
}

impl Rule {
    /// The rule as it was before `demand` guarded it.
    pub fn without_demand(&self) -> Self {
        let mut rule = self.clone();
        rule.body.pop_if(|last| is_guard(last));
        rule
    }
}

fn is_guard(literal: &Literal) -> bool {
    matches!(literal, Literal::Holds(atom) if atom.relation.starts_with(GUARD_PREFIX))
}

/// For each argument, whether its value is known when the relation is asked.
type Pattern = Vec<bool>;

struct Context<'r> {
    rules: &'r [Rule],
    /// The component and the rules of each derived relation.
    definitions: FxHashMap<&'r Symbol, (usize, Vec<usize>)>,
    /// Relations that something needs whole.
    unrestricted: FxHashSet<Symbol>,
    /// A cautious rule passes on no value from a derived relation. What it asks for then depends
    /// on stated facts and other demands alone, so it closes no cycle through a negation.
    cautious: Vec<bool>,
}

struct Rewrite<'c> {
    context: &'c Context<'c>,
    patterns: FxHashMap<Symbol, Vec<Pattern>>,
    whole: FxHashSet<Symbol>,
    pending: Vec<(Symbol, Option<Pattern>)>,
    /// All the rules that the goals need, changed or not.
    rules: Vec<Rule>,
    /// For each of them that derives a demand, the rule whose body asks.
    asked_by: Vec<Option<usize>>,
    seen: FxHashSet<Rule>,
}

/// A place in a rule's body, with what is known by then.
#[derive(Clone)]
struct Progress<'r> {
    rule: usize,
    guard: Option<Atom>,
    /// The literals that gave variables their values, each with the variables that it needed.
    binders: Vec<(&'r Literal, Vec<Variable>)>,
    known: FxHashMap<Variable, Option<usize>>,
}

impl Progress<'_> {
    fn knows(&self, term: &Term) -> bool {
        match term {
            Term::Variable(variable) => self.known.contains_key(variable),
            Term::Constant(_) => true,
            Term::Wildcard => false,
        }
    }

    /// The guard, and the literals that lead to the values of `atom`.
    fn support(&self, atom: &Atom) -> Vec<Literal> {
        let mut is_needed = vec![false; self.binders.len()];
        let mut wanted: Vec<_> = atom.variables().collect();
        while let Some(variable) = wanted.pop() {
            if let Some(binder) = self.known[&variable]
                && !std::mem::replace(&mut is_needed[binder], true)
            {
                wanted.extend(&self.binders[binder].1);
            }
        }
        let binders = self.binders.iter().zip(is_needed).filter(|it| it.1);
        let guard = self.guard.clone().map(Literal::Holds);
        (binders.map(|((it, _), _)| (*it).clone()).chain(guard)).collect()
    }
}

impl<'c> Rewrite<'c> {
    fn run(context: &'c Context<'c>, goals: &[Symbol]) -> Self {
        let mut rewrite = Self {
            context,
            patterns: FxHashMap::default(),
            whole: FxHashSet::default(),
            pending: Vec::new(),
            rules: Vec::new(),
            asked_by: Vec::new(),
            seen: FxHashSet::default(),
        };
        goals.iter().for_each(|goal| rewrite.ask_for_whole(goal));
        while let Some((relation, pattern)) = rewrite.pending.pop() {
            let definition = context.definitions.get(&relation);
            for &index in definition.into_iter().flat_map(|(_, rules)| rules) {
                rewrite.add_rule(index, pattern.as_ref());
            }
        }
        rewrite
    }

    /// Whether a relation was restricted before it turned out to be needed whole.
    fn is_outdated(&self) -> bool {
        self.patterns.keys().any(|it| self.whole.contains(it))
    }

    fn finish(self) -> Demand {
        let is_restricted = |rule: &&Rule| self.patterns.contains_key(&rule.head.relation);
        let retracted = self.context.rules.iter().filter(is_restricted);
        let added = (self.rules.iter()).filter(|rule| !self.whole.contains(&rule.head.relation));
        let program = |rules| Program {
            facts: Vec::new(),
            rules,
        };
        Demand {
            added: program(added.cloned().collect()),
            retracted: program(retracted.cloned().collect()),
        }
    }

    fn add_rule(&mut self, index: usize, pattern: Option<&Pattern>) {
        let rule = &self.context.rules[index];
        let guard = pattern.map(|pattern| guard(&rule.head, pattern));
        let mut guarded = rule.clone();
        guarded.body.extend(guard.clone().map(Literal::Holds));
        self.rules.push(guarded);
        self.asked_by.push(None);
        let given = guard.iter().flat_map(Atom::variables);
        let progress = Progress {
            rule: index,
            known: given.map(|variable| (variable, None)).collect(),
            binders: Vec::new(),
            guard,
        };
        self.pass_through(&rule.body, progress);
    }

    /// Asks for each atom of a body, in the order that knows most of its arguments.
    fn pass_through(&mut self, body: &'c [Literal], mut progress: Progress<'c>) {
        let mut left: Vec<&Literal> = body.iter().collect();
        while let Some(next) = self.next_binder(&left, &progress) {
            let literal = left.remove(next);
            literal.atoms().for_each(|atom| self.ask(atom, &progress));
            let is_derived = |atom: &Atom| self.context.definitions.contains_key(&atom.relation);
            if self.context.cautious[progress.rule] && literal.atoms().any(is_derived) {
                continue;
            }
            let variables = literal.variables().into_iter();
            let (old, new): (Vec<_>, Vec<_>) =
                variables.partition(|it| progress.known.contains_key(it));
            let binder = Some(progress.binders.len());
            (progress.known).extend(new.into_iter().map(|variable| (variable, binder)));
            progress.binders.push((literal, old));
        }
        for literal in left {
            match literal {
                Literal::Aggregate(it) => self.pass_through(&it.body, progress.clone()),
                _ => literal.atoms().for_each(|atom| self.ask(atom, &progress)),
            }
        }
    }

    /// The best of the literals that are tied to something known.
    fn next_binder(&self, left: &[&Literal], progress: &Progress) -> Option<usize> {
        let component = |atom: &Atom| self.context.definitions.get(&atom.relation).map(|it| it.0);
        let own = component(&self.context.rules[progress.rule].head);
        let cost = |literal: &Literal| match literal {
            Literal::Compare(Expression::Term(a), Comparison::Equal, Expression::Term(b)) => {
                (progress.knows(a) != progress.knows(b)).then_some((false, false, 0, false))
            }
            Literal::Holds(atom) => {
                let open = atom
                    .arguments
                    .iter()
                    .filter(|it| !progress.knows(it))
                    .count();
                let is_apart = !atom.variables().any(|it| progress.known.contains_key(&it));
                let cost = (
                    is_apart,
                    component(atom) == own,
                    open,
                    component(atom).is_some(),
                );
                (0 < open && open < atom.arguments.len()).then_some(cost)
            }
            _ => None,
        };
        if left.len() > MAX_PASSING_BODY {
            return None;
        }
        let costs = left.iter().enumerate();
        let best = costs.filter_map(|(at, it)| Some((cost(it)?, at))).min();
        best.map(|(_, at)| at)
    }

    fn ask(&mut self, atom: &Atom, progress: &Progress) {
        if !self.context.definitions.contains_key(&atom.relation) {
            return;
        }
        let known: Pattern = atom.arguments.iter().map(|it| progress.knows(it)).collect();
        let Some(pattern) = self.choose_pattern(&atom.relation, known) else {
            return self.ask_for_whole(&atom.relation);
        };
        let source = &self.context.rules[progress.rule];
        let head = guard(atom, &pattern);
        let rule = Rule {
            body: progress.support(&head),
            head,
            variables: source.variables.clone(),
            origin: source.origin,
        };
        if progress.guard.as_ref() != Some(&rule.head) && self.seen.insert(rule.clone()) {
            self.rules.push(rule);
            self.asked_by.push(Some(progress.rule));
        }
    }

    /// A pattern that needs no more than what is known, or `None` to ask for the whole relation.
    fn choose_pattern(&mut self, relation: &Symbol, known: Pattern) -> Option<Pattern> {
        let is_whole =
            self.context.unrestricted.contains(relation) || self.whole.contains(relation);
        if is_whole || !known.contains(&true) {
            return None;
        }
        let patterns = self.patterns.entry(relation.clone()).or_default();
        if !patterns.contains(&known) {
            if patterns.len() == MAX_PATTERNS {
                let fits = |it: &&Pattern| it.iter().zip(&known).all(|(needs, has)| needs <= has);
                return patterns.iter().find(fits).cloned();
            }
            patterns.push(known.clone());
            self.pending.push((relation.clone(), Some(known.clone())));
        }
        Some(known)
    }

    fn ask_for_whole(&mut self, relation: &Symbol) {
        if self.whole.insert(relation.clone()) {
            self.pending.push((relation.clone(), None));
        }
    }
}

/// The atom that says which values `atom` is asked for.
fn guard(atom: &Atom, pattern: &Pattern) -> Atom {
    let letters = pattern.iter().map(|&known| if known { 'b' } else { 'f' });
    let name = format!(
        "{GUARD_PREFIX}{} {}",
        String::from_iter(letters),
        atom.relation
    );
    let known = atom.arguments.iter().zip(pattern).filter(|it| *it.1);
    Atom {
        relation: name.into(),
        arguments: known.map(|(term, _)| term.clone()).collect(),
    }
}
