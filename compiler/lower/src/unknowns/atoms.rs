//! The ways in which an atom, or its absence, may hold.

use acec_engine::{Atom, Comparison, Literal, Symbol, Term, Variable};

use super::chain::{
    Chain, Conditions, Matches, Variables, against_unknown, among, equal, unknown, visit_atom,
};
use super::{Doubt, Lack, SUBJECTS, settled};
use crate::link::visit_literal;
use crate::logic::{HelperKind, Internal, Word};
use crate::rules::Compiled;

impl Chain<'_> {
    /// Whether an unknown can reach the body of a rule.
    pub fn may_doubt(&self, rule: &Compiled) -> bool {
        let mut atoms = rule.rule.body.iter().flat_map(Literal::atoms);
        atoms.any(|atom| {
            let relation = &atom.relation;
            self.twin(relation).is_some()
                || self.opening.asked.contains(relation)
                || self.opening.attributes.contains(relation) && self.rules.is_read(rule, atom)
                || self.opening.cells.iter().any(|it| it.0 == *relation)
                || self.is_doubtful_helper(relation)
        }) || (rule.lookups.iter()).any(|it| self.opening.attributes.contains(&it.fact.relation))
    }

    pub fn is_doubtful_helper(&self, relation: &str) -> bool {
        self.rules.helper_kind(relation).is_some()
            && self
                .rules
                .concluding(relation)
                .iter()
                .any(|it| self.may_doubt(it))
    }

    /// Whether an interview asks this of a thing that the rule concludes something about.
    pub fn is_asked_of_head(&self, atom: &Atom) -> bool {
        self.opening.asked.contains(&atom.relation)
            && matches!(&atom.arguments[..], [only] if self.head.arguments.contains(only))
    }

    pub fn holds(
        &mut self,
        atom: &Atom,
        conditions: &Conditions,
        mut matches: Matches,
        live: &Variables,
    ) -> Matches {
        if let Some(fact) = conditions.looked_up_by(atom) {
            return self.look_up(atom, fact, matches, live);
        }
        if self.is_doubtful_helper(&atom.relation) {
            return self.through_helper(atom, matches, live);
        }
        matches.is_recursive |= self.component.contains(&*atom.relation);
        let variables = Vec::from_iter(atom.variables());
        let is_read = conditions.reads.contains(atom);
        let known = self.stated_or_possible(atom, matches.knowing(&variables), is_read);
        let mut ways = vec![self.with_empty_cells(atom, conditions, known, live)];
        ways.extend(matches.lacking(&variables));
        if is_read && self.opening.attributes.contains(&atom.relation) {
            ways.extend(self.without_value(atom, matches));
        } else if self.opening.asked.contains(&atom.relation) && !self.is_looking_up {
            ways.extend(self.not_yet_asked(atom, &matches));
        }
        let lower = ways[0].lower.clone();
        let mut merged = self.merge(ways, live);
        if !is_read {
            merged.lower = lower;
        }
        merged
    }

    /// The rows of the atom's twin, or else of its own relation. An unknown in a row matches anything.
    fn stated_or_possible(&mut self, atom: &Atom, mut matches: Matches, is_read: bool) -> Matches {
        let (mut possible, mut loose) = (atom.clone(), Vec::new());
        if let Some(twin) = self.twin(&atom.relation).cloned() {
            possible.relation = twin.name;
            let places = possible.arguments.iter_mut().zip(twin.shaky);
            for (term, _) in places.filter(|it| it.1) {
                let is_once = atom.arguments.iter().filter(|it| *it == term).count() == 1;
                match *term {
                    Term::Wildcard => {}
                    Term::Variable(it) if is_once && !matches.bound.contains(&it) => {
                        matches.shaky.insert(it);
                    }
                    _ => {
                        let value = Term::Variable(self.fresh("Value".into()));
                        loose.push((value.clone(), std::mem::replace(term, value)));
                    }
                }
            }
            matches = matches.doubting(Doubt::Through(possible.clone()));
        }
        let is_helper = self.rules.helper_kind(&atom.relation).is_some();
        if !is_read && !is_helper && !self.component.contains(&*atom.relation) {
            matches.lower.push(possible.clone());
        }
        matches = matches.with(Literal::Holds(possible));
        for (value, wanted) in loose {
            matches = match wanted.variable().filter(|it| !matches.bound.contains(it)) {
                Some(unbound) => {
                    matches.shaky.insert(unbound);
                    matches.with(equal(wanted, value))
                }
                None => matches.with(among(value, [wanted, unknown()])),
            };
        }
        matches
    }

    /// The matches with a value for the owner and the period of a read, if there is a range for each.
    pub fn with_owners(&mut self, read: &Atom, mut matches: Matches) -> Option<Matches> {
        for (at, owner) in self.rules.keys(read).enumerate() {
            let Some(owner) = owner.variable().filter(|it| !matches.bound.contains(it)) else {
                continue;
            };
            matches = match self.periods.get(&owner) {
                Some(length) => matches.with(Literal::Holds(Atom {
                    relation: self.rules.names.find(&length.range())?.clone(),
                    arguments: vec![Term::Variable(owner)],
                })),
                None if at == 0 && self.ranges_over_names => self.with_name(matches, owner),
                None => return None,
            };
        }
        Some(matches)
    }

    /// The way in which a read may hold because its owner has no value.
    fn without_value(&mut self, read: &Atom, matches: Matches) -> Option<Matches> {
        let owners = Vec::from_iter(self.rules.keys(read).filter_map(Term::variable));
        let matches = self.with_owners(read, matches)?;
        let mut any = read.clone();
        any.arguments[self.rules.value_place(&read.relation)] = Term::Wildcard;
        let input = Doubt::Input(
            Lack::Value,
            self.rules.predicate(&read.relation)?.clone(),
            any.clone(),
        );
        let absent = [any].into_iter().chain(self.rules.in_other_words(read));
        let lacking = (absent.map(Literal::Absent)).fold(matches.knowing(&owners), Matches::with);
        Some(lacking.doubting(input).with_unknown(read.variables()))
    }

    /// Makes each empty yes/no cell that a template's rule tests an unknown value.
    fn with_empty_cells(
        &mut self,
        row: &Atom,
        conditions: &Conditions,
        mut matches: Matches,
        live: &Variables,
    ) -> Matches {
        let opening = self.opening.clone();
        let columns = opening.cells.iter().filter(|it| it.0 == row.relation);
        for cell in columns.filter_map(|it| row.arguments[it.1].variable()) {
            let is_test =
                |it: &Literal| !matches!(it, Literal::Holds(_)) && it.variables().contains(&cell);
            if !conditions.literals.iter().any(is_test) {
                continue;
            }
            let filled = matches
                .clone()
                .with(against_unknown(cell, Comparison::NotEqual));
            let mut empty = matches.with(against_unknown(cell, Comparison::Equal));
            empty.shaky.insert(cell);
            empty.is_doubtful = true;
            let mut live = live.clone();
            live.extend(row.variables());
            let empty = self.asking_for_head(row, cell, empty);
            matches = self.merge(vec![filled, empty], &live);
        }
        matches
    }

    /// Whether the rule that is being followed is one of the template of this row.
    fn concludes_from(&self, row: &Atom) -> bool {
        let word = |atom: &Atom| self.rules.predicate(&atom.relation).map(|it| &it.word);
        let is_said = word(&self.head).is_some_and(
            |it| !matches!(it, Word::Internal(it) if !matches!(it, Internal::Witness { .. })),
        );
        is_said && word(row) == Some(&Word::Internal(Internal::Row(self.block())))
    }

    /// What an empty cell leaves open is its rule's conclusion.
    fn asking_for_head(&mut self, row: &Atom, cell: Variable, mut empty: Matches) -> Matches {
        let Some(mut predicate) = self.rules.predicate(&self.head.relation) else {
            return empty;
        };
        let mut head = self.head.clone();
        if !self.concludes_from(row) {
            // The cell is tested for a denial, which has no relation of its own.
            let Some(table) = self.rules.predicate(&row.relation) else {
                return empty;
            };
            (head, predicate) = (row.clone(), table);
            let own = head
                .arguments
                .iter_mut()
                .filter(|it| it.variable() == Some(cell));
            own.for_each(|it| *it = Term::Wildcard);
        }
        for term in &mut head.arguments {
            if term.variable().is_some_and(|it| !empty.bound.contains(&it)) {
                *term = Term::Wildcard;
            }
        }
        if !self.opening.asked.is_empty() {
            let (relation, arguments) = (settled(&head.relation), head.arguments.clone());
            empty = empty.with(Literal::Absent(Atom {
                relation,
                arguments,
            }));
        }
        empty.doubting(Doubt::Input(Lack::Cell, predicate.clone(), head))
    }

    /// The ways in which an input may hold of a subject of the interview, who has not been asked.
    fn not_yet_asked(&mut self, atom: &Atom, matches: &Matches) -> Vec<Matches> {
        let Some(predicate) = self.rules.predicate(&atom.relation) else {
            return Vec::new();
        };
        let is_bound = |it: &Term| {
            *it != Term::Wildcard && it.variable().is_none_or(|it| matches.bound.contains(&it))
        };
        let mut subjects = Vec::from_iter(atom.arguments.iter().filter(|it| is_bound(it)));
        let own = &atom.arguments[usize::from(matches!(predicate.word, Word::NounOf(_)))];
        if !is_bound(own)
            && *own != Term::Wildcard
            && subjects.iter().all(|it| it.variable().is_none())
        {
            subjects.push(own);
        }
        let way = |subject: &Term| {
            let with_open = |open: Term, is_open: &dyn Fn(usize, &Term) -> bool| {
                let terms = atom.arguments.iter().enumerate();
                Vec::from_iter(terms.map(|(at, it)| {
                    if is_open(at, it) {
                        open.clone()
                    } else {
                        it.clone()
                    }
                }))
            };
            let of = |relation: Symbol, arguments| Atom {
                relation,
                arguments,
            };
            let is_open = |_, it: &Term| !is_bound(it) && it != subject;
            let question = of(atom.relation.clone(), with_open(Term::Wildcard, &is_open));
            let mut way = matches.knowing(&Vec::from_iter(atom.variables()));
            way = way.with(Literal::Holds(of(SUBJECTS.into(), vec![subject.clone()])));
            let mut closers = vec![with_open(unknown(), &is_open)];
            if !question.arguments.contains(&Term::Wildcard) {
                // "No other" also answers each question about one more.
                let places = (0..atom.arguments.len()).filter(|_| atom.arguments.len() > 1);
                closers.extend(places.map(|place| with_open(unknown(), &|at, _| at == place)));
            } else if self.opening.attributes.contains(&atom.relation)
                && question.arguments[self.rules.value_place(&atom.relation)] == Term::Wildcard
            {
                way = way.with(Literal::Absent(question.clone()));
            }
            for closer in closers {
                way = way.with(Literal::Absent(of(settled(&atom.relation), closer)));
            }
            way.doubting(Doubt::Input(Lack::Answer, predicate.clone(), question))
                .with_unknown(atom.variables())
        };
        subjects.into_iter().map(way).collect()
    }

    /// The variables of a call whose values the helper takes from the rule around it.
    pub fn inputs_of(&self, call: &Atom) -> Vec<Variable> {
        let mut inputs = Vec::new();
        for compiled in self.rules.concluding(&call.relation) {
            let literals = compiled.rule.body.iter().zip(&compiled.steps);
            let repeats = literals.filter(|it| it.1.is_repeat);
            let ranged = Vec::from_iter(repeats.flat_map(|it| it.0.variables()));
            let columns = compiled.rule.head.arguments.iter().zip(&call.arguments);
            let taken = columns.filter(|it| it.0.variable().is_some_and(|it| ranged.contains(&it)));
            inputs.extend(taken.filter_map(|it| it.1.variable()));
        }
        inputs
    }

    /// Whether an interview can follow a helper for the things that are bound, and have it find the
    /// rest. Then it asks what an owner has, and not about each thing that it could have.
    pub fn finds_its_inputs(&self, call: &Atom, is_bound: impl Fn(Variable) -> bool) -> bool {
        let finds = |compiled: &&Compiled| {
            let literals = compiled.rule.body.iter().zip(&compiled.steps);
            let own = literals.filter(|it| !it.1.is_repeat && matches!(it.0, Literal::Holds(_)));
            let found = Vec::from_iter(own.flat_map(|it| it.0.variables()));
            let mut columns = compiled.rule.head.arguments.iter().zip(&call.arguments);
            columns.all(|(own, passed)| {
                passed.variable().is_none_or(&is_bound)
                    || own.variable().is_some_and(|it| found.contains(&it))
            })
        };
        !self.opening.asked.is_empty()
            && self.rules.helper_kind(&call.relation) == Some(HelperKind::Either)
            && call.variables().any(&is_bound)
            && self.rules.concluding(&call.relation).iter().all(finds)
    }

    /// Follows each rule of a helper from the matches so far, which give its owners their values.
    pub fn through_helper(&mut self, call: &Atom, matches: Matches, live: &Variables) -> Matches {
        let mut ways = Vec::new();
        let has_inputs = self
            .inputs_of(call)
            .iter()
            .all(|it| matches.bound.contains(it))
            || self.finds_its_inputs(call, |it| matches.bound.contains(&it));
        for compiled in self.rules.concluding(&call.relation) {
            let names = compiled.rule.variables.iter();
            let mut renamed = Vec::from_iter(names.map(|it| self.fresh(it.clone())));
            let mut pairs = Vec::new();
            for (own, passed) in compiled.rule.head.arguments.iter().zip(&call.arguments) {
                match (own, passed) {
                    (_, Term::Wildcard) => {}
                    (Term::Variable(own), Term::Variable(passed)) => renamed[own.index()] = *passed,
                    (Term::Variable(own), _) => {
                        pairs.push((Term::Variable(renamed[own.index()]), passed))
                    }
                    (_, _) => pairs.push((passed.clone(), own)),
                }
            }
            let mut conditions = self.conditions(compiled);
            if has_inputs {
                // They would range over other owners, and take on the doubts of those.
                let mut steps = compiled.steps.iter();
                (conditions.literals).retain(|_| steps.next().is_none_or(|it| !it.is_repeat));
            }
            let mut rename = |it: &mut Variable| *it = renamed[it.index()];
            let literals = conditions
                .literals
                .iter_mut()
                .chain(&mut conditions.unguarded);
            literals.for_each(|it| visit_literal(it, &mut rename));
            conditions
                .reads
                .iter_mut()
                .for_each(|it| visit_atom(it, &mut rename));
            conditions.floors.iter_mut().for_each(&mut rename);
            conditions
                .limits
                .iter_mut()
                .for_each(|it| rename(&mut it.count));
            conditions
                .lookups
                .iter_mut()
                .for_each(|it| visit_atom(&mut it.fact, &mut rename));
            self.note_periods(compiled, |it| renamed[it]);
            (conditions.literals).extend(pairs.into_iter().map(|(a, b)| equal(a, b.clone())));
            ways.push(self.follow(&conditions, matches.clone(), live).1);
        }
        self.merge(ways, live)
    }

    /// An absence may hold unless the atom is certain. It is certain unless the atom may hold.
    pub fn absent(
        &mut self,
        atom: &Atom,
        conditions: &Conditions,
        certain: &mut Vec<Literal>,
        mut matches: Matches,
    ) -> Matches {
        let literal = Literal::Absent(atom.clone());
        if !conditions.unguarded.contains(&literal) {
            let variables = atom.variables().collect();
            let blockers = self.trying(|chain| {
                let context = chain.context(&matches, &variables);
                let found = chain.holds(atom, conditions, context, &variables);
                (found.is_doubtful).then(|| chain.relation("maybe", vec![found], &variables))
            });
            if let Some(blockers) = blockers {
                certain.push(Literal::Absent(blockers.clone()));
                matches = matches.doubting(Doubt::Unless(blockers));
            }
        }
        matches.with(literal)
    }
}
