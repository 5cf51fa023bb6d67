//! Decides which claims give way to which: by exceptions, by written ranks, and among defaults by
//! the narrower conditions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acec_drs::{Place, with_stack};
use acec_stdlib::messages::{IDLE_RANK, LIMIT, NO_MEANING};
use rustc_hash::FxHashMap;

use super::claims::{Claim, claims, describes};
use super::conflicts::{Overlap, overlaps};
use super::contest::{Contest, NO_CONTEST, Ranks, place_of};
use super::guards::{Guard, guarded, holds_firmly, under, unless};
use super::inclusion::Kinds;
use super::limits::{self, Binder, Thing, things_of_claim, things_of_limit};
use super::order::{Order, cycle, sentence};
use crate::logic::{Arg, Atom, Form, Internal, Phrase, Stage, Standing, Var, VarSupply, Word};
use crate::problem::{Problem, Site};
use crate::unit::{Conclusion, Implication, Limit, LimitKind, Unit};

/// How many times one claim may give way to another, in a whole policy.
const MAX_CONTESTS: usize = 100_000;

/// Where a claim comes from: an implication of a unit, or else the facts of its sentence.
type Origin = (usize, Option<usize>);

pub(crate) fn rank(units: &[&Unit]) -> Result<Ranks, Vec<Problem>> {
    let defaults = units
        .iter()
        .flat_map(|it| &it.implications)
        .filter(|it| it.is_default);
    let cites = |unit: &&Unit| unit.clauses.values().any(|it| !it.ranking.ranks.is_empty());
    if !units.iter().any(|it| it.survey.is_policy)
        || (defaults.count() < 2 && !units.iter().any(cites))
    {
        return Ok(Ranks::default());
    }
    let mut ranker = Ranker::new(units, Order::of(units)?);
    let decided = ranker
        .apply_limits()
        .and_then(|()| ranker.apply_ranks())
        .and_then(|()| ranker.settle_defaults());
    decided.map_err(|it| vec![it])?;
    ranker.finish()
}

struct Ranker<'a> {
    units: &'a [&'a Unit],
    order: Order,
    kinds: Kinds<'a>,
    supply: VarSupply,
    claims: Vec<Claim>,
    origins: Vec<Origin>,
    by_word: FxHashMap<Word, Vec<usize>>,
    /// For each claim, where it does not apply, and then where it gives way.
    guards: Vec<Vec<Guard>>,
    /// Each claim as it stands beside its exceptions, whatever outranks it.
    applicable: Vec<Vec<Claim>>,
    /// For each claim, the rules that are to follow it.
    added: Vec<Vec<Implication>>,
    /// The default denials that conflict with default conclusions, each with those conclusions.
    disputed: BTreeMap<usize, Vec<usize>>,
    /// Each limit with its sentence and conditions, under each sentence that it is about.
    limits: BTreeMap<Site, Vec<(&'a Limit, &'a Implication)>>,
    ranks: Ranks,
}

impl<'a> Ranker<'a> {
    fn new(units: &'a [&'a Unit], order: Order) -> Self {
        let mut supply = VarSupply::of(Stage::Ranking);
        let (mut all, mut origins, mut limits) =
            (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (at, unit) in units.iter().enumerate() {
            for (index, rule) in unit
                .implications
                .iter()
                .enumerate()
                .filter(|it| describes(it.1).is_none())
            {
                all.extend(claims(rule, &unit.implications[index + 1..]));
                origins.resize(all.len(), (at, Some(index)));
            }
            for facts in unit.facts.chunk_by(|a, b| a.sentence == b.sentence) {
                if unit
                    .clauses
                    .get(&facts[0].sentence)
                    .is_some_and(|it| it.ranking.ranks_facts())
                {
                    let mut rule = unit.rule_of(&facts[0], &mut supply);
                    rule.conclusions.extend(
                        facts[1..]
                            .iter()
                            .flat_map(|it| unit.rule_of(it, &mut supply).conclusions),
                    );
                    all.extend(claims(&rule, &[]));
                    origins.resize(all.len(), (at, None));
                }
            }
            for limit in &unit.limits {
                let rule = &unit.implications[limit.rule];
                for target in order
                    .limited
                    .get(&sentence(rule.site))
                    .into_iter()
                    .flatten()
                {
                    limits.entry(*target).or_default().push((limit, rule));
                }
            }
        }
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        for (index, claim) in all.iter().enumerate() {
            claim
                .words()
                .into_iter()
                .for_each(|it| by_word.entry(it).or_default().push(index));
        }
        Self {
            units,
            order,
            kinds: Kinds::of(units),
            supply,
            guards: vec![Vec::new(); all.len()],
            added: vec![Vec::new(); all.len()],
            applicable: Vec::new(),
            claims: all,
            origins,
            by_word,
            disputed: BTreeMap::new(),
            limits,
            ranks: Ranks::default(),
        }
    }

    fn site(&self, claim: usize) -> Site {
        sentence(self.claims[claim].rule.site)
    }

    /// The other claims that share a word with one.
    fn rivals(&self, claim: usize) -> BTreeSet<usize> {
        let words = self.claims[claim].words().into_iter();
        let rivals = words.flat_map(|it| &self.by_word[&it]).copied();
        rivals.filter(|it| *it != claim).collect()
    }

    fn record(&mut self, contest: Contest) -> Result<Place, Problem> {
        if self.ranks.contests.len() >= MAX_CONTESTS {
            let problem = Problem::new(
                LIMIT,
                contest.loser,
                "too many rules give way to each other",
            );
            return Err(problem.help("give the values in a table"));
        }
        self.ranks.contests.push(contest);
        Ok(place_of(self.ranks.contests.len() - 1))
    }

    /// Makes a claim give way where it overlaps with what another sentence says.
    fn guard(
        &mut self,
        loser: usize,
        winner: Site,
        mut overlap: Overlap,
        is_tie: bool,
    ) -> Result<(), Problem> {
        let claim = &self.claims[loser];
        // Places in another sentence, or another file, would mislead a message about this rule.
        overlap.test = overlap.test.placed_at(claim.rule.site.place);
        let mut meeting = claim.conditions().and(overlap.anywhere(claim));
        meeting
            .parts
            .extend(overlap.difference().map(|it| it.at(claim.rule.site.place)));
        let said = match &claim.rule.conclusions[0] {
            Conclusion::Denial(modals, denied) => {
                Phrase::default().with(Form::Not(modals.clone(), denied.renamed(&mut self.supply)))
            }
            Conclusion::Check(part) => part.clone().into(),
            Conclusion::Atom(_) | Conclusion::Witness(_) => claim.said.renamed(&mut self.supply),
        };
        let (winning, loser_site) = (overlap.winning.clone(), self.site(loser));
        let place = self.record(Contest {
            loser: loser_site,
            winner,
            meeting,
            said,
            winning,
            is_tie,
        })?;
        self.guards[loser].push(Guard { overlap, place });
        Ok(())
    }

    fn apply_limits(&mut self) -> Result<(), Problem> {
        for index in 0..self.claims.len() {
            let (site, claim) = (self.site(index), self.claims[index].clone());
            if self.limits.contains_key(&site) && !self.only_defines(index) {
                let things = things_of_claim(&claim);
                for (winner, test) in self.exclusions(site, &things, &mut vec![site])? {
                    if let Some(overlap) = limits::overlap(&claim, test) {
                        self.guard(index, winner, overlap, false)?;
                    }
                }
            }
            let mut bare = claim;
            bare.rule.conditions = bare.conditions();
            self.applicable
                .push(under(&bare, &self.guards[index], &mut self.supply));
        }
        Ok(())
    }

    /// Whether a claim is one such as "Students are members" that merely follows a clause.
    fn only_defines(&self, index: usize) -> bool {
        let clause = &self.units[self.origins[index].0].clauses[&self.site(index).place.sentence];
        let claim = &self.claims[index];
        let is_kind = |it: &Atom| {
            matches!(
                (&it.predicate.word, &it.args[..]),
                (Word::Noun(_), [Arg::Var(_)])
            )
        };
        let are_kinds = |it: &Phrase| it.parts.iter().all(|it| it.as_atom().is_some_and(is_kind));
        clause.ranking.continues
            && !claim.is_denial
            && are_kinds(&claim.said)
            && are_kinds(&claim.rule.conditions)
    }

    /// Where a sentence with these things does not apply, and which sentence says so. `open` has it
    /// and the sentences that it is an exception to.
    fn exclusions(
        &mut self,
        target: Site,
        things: &[Thing],
        open: &mut Vec<Site>,
    ) -> Result<Vec<(Site, Phrase)>, Problem> {
        let (mut found, limits) = (
            Vec::new(),
            self.limits.get(&target).cloned().unwrap_or_default(),
        );
        for &(limit, rule) in limits.iter().filter(|it| it.0.kind != LimitKind::Restores) {
            let site = sentence(rule.site);
            let lifts = |it: &&(&Limit, &Implication)| {
                it.0.kind == LimitKind::Restores && self.order.outranks(it.1.site, site)
            };
            let lifting = Vec::from_iter(limits.iter().filter(lifts).copied());
            for mut test in self.limit_tests(limit, rule, things, open)? {
                let meeting = test.clone();
                for &(other, own) in &lifting {
                    for lifted in self.limit_tests(other, own, things, open)? {
                        test.parts
                            .push(self.lift(site, &meeting, sentence(own.site), &lifted)?);
                    }
                }
                found.push((site, test));
            }
        }
        Ok(found)
    }

    /// Where one limit holds of some things, less its own exceptions.
    fn limit_tests(
        &mut self,
        limit: &Limit,
        rule: &Implication,
        things: &[Thing],
        open: &mut Vec<Site>,
    ) -> Result<Vec<Phrase>, Problem> {
        let site = sentence(rule.site);
        if let Some(start) = open.iter().position(|it| *it == site) {
            return Err(cycle(open[start..].iter().copied().collect()));
        }
        open.push(site);
        let mut conditions = rule.conditions.clone();
        let own = things_of_limit(limit, &conditions);
        for (winner, mut test) in with_stack(|| self.exclusions(site, &own, open))? {
            // What both require is tested once, so that it cannot be unknown on both sides.
            if !test
                .parts
                .iter()
                .all(|it| rule.conditions.parts.contains(it))
            {
                test.parts.retain(|it| !rule.conditions.parts.contains(it));
            }
            conditions
                .parts
                .push(self.lift(site, &rule.conditions, winner, &test)?);
        }
        open.pop();
        let (kinds, supply) = (&self.kinds, &mut self.supply);
        Ok(Binder {
            kinds,
            supply,
            things,
        }
        .tests(limit, &conditions))
    }

    /// The condition that an exception is not itself set aside.
    fn lift(
        &mut self,
        loser: Site,
        conditions: &Phrase,
        winner: Site,
        test: &Phrase,
    ) -> Result<crate::logic::Part, Problem> {
        let (meeting, said) = (conditions.clone().and(test.clone()), Phrase::default());
        let place = self.record(Contest {
            loser,
            winner,
            meeting,
            said,
            winning: None,
            is_tie: false,
        })?;
        Ok(unless(test, place, &mut self.supply))
    }

    /// Where one claim conflicts with another that applies.
    fn overlaps(&mut self, loser: usize, winner: usize) -> Vec<Overlap> {
        let (loser, supply) = (&self.claims[loser], &mut self.supply);
        let forms = self.applicable[winner].iter();
        forms
            .flat_map(|it| overlaps(loser, it, &it.rule.conditions, supply))
            .collect()
    }

    /// Whether the conditions of `narrow` include those of `wide`, wherever the two conflict.
    fn includes(&mut self, narrow: usize, wide: usize) -> bool {
        let (narrow, wide) = (&self.claims[narrow], &self.claims[wide]);
        let found = overlaps(wide, narrow, &narrow.conditions(), &mut self.supply);
        !found.is_empty()
            && found
                .iter()
                .all(|it| self.kinds.covers(wide, it, &mut self.supply))
    }

    fn is_narrower(&mut self, narrow: usize, wide: usize) -> bool {
        let has_more_names = self.claims[narrow].names() > self.claims[wide].names();
        self.includes(narrow, wide) && (has_more_names || !self.includes(wide, narrow))
    }

    fn apply_ranks(&mut self) -> Result<(), Problem> {
        for loser in 0..self.claims.len() {
            let site = self.site(loser);
            if !self.order.is_outranked(site) {
                continue;
            }
            for winner in self.rivals(loser) {
                let above = self.site(winner);
                // "However" makes no exception of a value that is given to a wider kind.
                let gives_values = self.claims[loser].is_denial == self.claims[winner].is_denial;
                if !self.order.outranks(above, site)
                    || (gives_values
                        && self.order.is_contrast(above, site)
                        && self.is_narrower(loser, winner))
                {
                    continue;
                }
                for overlap in self.overlaps(loser, winner) {
                    self.guard(loser, above, overlap, false)?;
                }
            }
        }
        Ok(())
    }

    fn settle_defaults(&mut self) -> Result<(), Problem> {
        let mut tied = Vec::new();
        for own in
            Vec::from_iter((0..self.claims.len()).filter(|it| self.claims[*it].rule.is_default))
        {
            for other in self.rivals(own) {
                let (a, b) = (&self.claims[own], &self.claims[other]);
                // A grant is a default only in that it yields to a prohibition.
                if !b.rule.is_default || (a.is_permission() && b.is_permission()) {
                    continue;
                }
                let is_disputed = a.is_denial && !b.is_denial;
                let found = self.overlaps(own, other);
                if found.is_empty() {
                    continue;
                } else if is_disputed {
                    self.disputed.entry(own).or_default().push(other);
                }
                let (site, rival) = (self.site(own), self.site(other));
                if self.order.outranks(site, rival)
                    || self.order.outranks(rival, site)
                    || self.is_narrower(own, other)
                {
                    continue;
                } else if self.is_narrower(other, own) {
                    found
                        .into_iter()
                        .try_for_each(|it| self.guard(own, rival, it, false))?;
                } else {
                    tied.push((own, other));
                }
            }
        }
        self.let_denials_hold_beside_defaults();
        self.report_ties(&tied)
    }

    /// A default denial and a default conclusion would each test the other's absence. So the denial
    /// yields only to what is no default, and its guards do the rest.
    fn let_denials_hold_beside_defaults(&mut self) {
        for (denial, rivals) in self.disputed.clone() {
            let rivals = Vec::from_iter(rivals.iter().map(|it| &self.claims[*it]));
            let firm = holds_firmly(&self.claims[denial], &rivals);
            let rule = &mut self.claims[denial].rule;
            rule.conditions.parts.retain(|it| !it.is_default_test());
            rule.conditions
                .parts
                .push(unless(&firm, NO_CONTEST, &mut self.supply));
        }
    }

    /// Makes a contradiction of each case in which two defaults conflict and neither has given way.
    fn report_ties(&mut self, tied: &[(usize, usize)]) -> Result<(), Problem> {
        let mut standing = BTreeMap::new();
        for &(own, _) in tied {
            standing.entry(own).or_insert_with(|| {
                let claim = &self.claims[own];
                guarded(
                    claim,
                    claim.rule.conditions.clone(),
                    &self.guards[own],
                    &mut self.supply,
                )
            });
        }
        for &(own, other) in tied {
            let (claim, rival) = (self.claims[own].clone(), self.claims[other].clone());
            let Some(conditions) = standing.get(&other).filter(|_| !claim.is_denial) else {
                continue;
            };
            for mut overlap in overlaps(&claim, &rival, conditions, &mut self.supply) {
                if rival.is_denial {
                    let rule = self.despite_denial(own, &standing[&own], &overlap);
                    self.added[own].push(rule);
                } else if let Some(differ) = overlap
                    .difference()
                    .filter(|_| may_meet(&standing[&own], &overlap))
                {
                    overlap.test = overlap.test.with(differ);
                    let (meeting, winning) = (
                        standing[&own].clone().and(overlap.test.clone()),
                        overlap.winning.clone(),
                    );
                    self.guard(own, self.site(other), overlap, true)?;
                    let place = place_of(self.ranks.contests.len() - 1);
                    let alike = claim.said.atoms().find(|it| {
                        winning
                            .as_ref()
                            .is_some_and(|other| other.predicate == it.predicate)
                    });
                    let both = alike
                        .cloned()
                        .into_iter()
                        .chain(winning)
                        .map(|it| Form::Atom(it).at(place));
                    if own < other {
                        self.ranks.ties.push((
                            claim.rule.site,
                            meeting,
                            Phrase::of(both.collect()),
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    /// The rule by which a default's conclusion holds beside a default's denial of it, unless
    /// something firm denies it too.
    fn despite_denial(
        &mut self,
        index: usize,
        conditions: &Phrase,
        overlap: &Overlap,
    ) -> Implication {
        let claim = &self.claims[index];
        let mut conditions = conditions.clone();
        conditions
            .parts
            .retain(|it| !matches!(it.form, Form::Default(_)));
        conditions.append(overlap.test.placed_at(claim.rule.site.place));
        let rivals = self
            .rivals(index)
            .into_iter()
            .filter(|it| self.claims[*it].is_denial && !self.claims[*it].rule.is_default);
        let mut firm = Vec::from_iter(
            rivals.flat_map(|it| under(&self.claims[it], &self.guards[it], &mut self.supply)),
        );
        let supplied = self.units.iter().flat_map(|it| &it.survey.supplied);
        for predicate in supplied {
            if let Word::Internal(Internal::Denied(shape)) = &predicate.word {
                let locals: Vec<Var> = shape
                    .parameters
                    .iter()
                    .map(|it| self.supply.like(it))
                    .collect();
                let args: Vec<Arg> = locals.iter().map(Var::arg).collect();
                let denied = Conclusion::Denial(
                    shape.modals.clone(),
                    shape.instance(&args, &mut self.supply),
                );
                let stated = Phrase {
                    locals,
                    parts: Vec::new(),
                }
                .with(Form::Atom(Atom::new(predicate.clone(), args)));
                firm.extend(claims(
                    &Implication {
                        conditions: stated,
                        conclusions: vec![denied],
                        ..claim.rule.clone()
                    },
                    &[],
                ));
            }
        }
        for denial in &firm {
            for found in overlaps(claim, denial, &denial.rule.conditions, &mut self.supply) {
                let place = claim.rule.site.place;
                conditions.parts.push(unless(
                    &found.test.placed_at(place),
                    place,
                    &mut self.supply,
                ));
            }
        }
        Implication {
            conditions,
            ..claim.rule.clone()
        }
    }

    /// An error for each exception that is about nothing, and a warning for each rank between
    /// clauses that never conflict.
    fn idle_citations(&self) -> (Vec<Problem>, Vec<Problem>) {
        let contests =
            BTreeSet::from_iter(self.ranks.contests.iter().map(|it| (it.loser, it.winner)));
        let winners = BTreeSet::from_iter(contests.iter().map(|it| it.1));
        let idle = self
            .order
            .limited
            .iter()
            .filter(|it| !it.1.is_empty() && !winners.contains(it.0));
        let errors = idle.map(|(site, targets)| {
            let is_own = |it: &&(&Limit, &Implication)| sentence(it.1.site) == *site;
            let limit = self.limits.get(&targets[0]).into_iter().flatten().find(is_own);
            let (message, help) = match limit.map(|it| it.0.kind) {
                Some(LimitKind::Restores) => ("this does not say whether the clause applies to anything else", "write `applies only`; or, to lift an exception, start with `Notwithstanding` and its label"),
                _ => ("this exception is about nothing that the cited clause speaks of", "use the nouns of that clause, or add the exception to it with `unless`"),
            };
            let mut problem = Problem::new(NO_MEANING, *site, message).help(help);
            problem.labels.push((targets[0], "this is the cited clause".into()));
            problem
        });
        let is_limit = |it: &Site| self.order.limited.contains_key(it);
        let mut warnings = Vec::new();
        for step in &self.order.steps {
            let is_under = |site: &Site| {
                step.lower
                    .iter()
                    .any(|it| it == site || self.order.outranks(*it, *site))
            };
            let is_over = |site: &Site| {
                step.higher
                    .iter()
                    .any(|it| it == site || self.order.outranks(*site, *it))
            };
            let Some(cited) = step
                .lower
                .iter()
                .chain(&step.higher)
                .find(|it| **it != step.citing)
            else {
                continue;
            };
            if !step.lower.iter().chain(&step.higher).any(is_limit)
                && !contests.iter().any(|it| is_under(&it.0) && is_over(&it.1))
            {
                let mut problem = Problem::new(IDLE_RANK, step.citing, "these clauses never conflict, so their rank has no effect")
                    .help("let one deny what the other concludes, in the same words, or write `Clause … does not apply to …`");
                problem
                    .labels
                    .push((*cited, "this is the cited clause".into()));
                warnings.push(problem);
            }
        }
        (errors.collect(), warnings)
    }

    fn finish(mut self) -> Result<Ranks, Vec<Problem>> {
        let (errors, warnings) = self.idle_citations();
        if !errors.is_empty() {
            return Err(errors);
        }
        let key = |it: usize| (self.origins[it], self.site(it));
        let is_changed = |it: &usize| {
            !self.guards[*it].is_empty()
                || !self.added[*it].is_empty()
                || self.disputed.contains_key(it)
        };
        let changed = (0..self.claims.len()).filter(is_changed);
        let mut rewritten = BTreeMap::from_iter(changed.map(|it| (key(it), Vec::new())));
        let keys = Vec::from_iter((0..self.claims.len()).map(key));
        for (index, claim) in self.claims.iter().enumerate() {
            if let Some(rules) = rewritten.get_mut(&keys[index]) {
                rules.extend(
                    under(claim, &self.guards[index], &mut self.supply)
                        .into_iter()
                        .map(|it| it.rule),
                );
                rules.append(&mut self.added[index]);
            }
        }
        let mut units = BTreeMap::<usize, Unit>::new();
        // From the last to the first, so that the indices stay right.
        for (((at, index), site), rules) in rewritten.into_iter().rev() {
            let unit = units.entry(at).or_insert_with(|| self.units[at].clone());
            match index {
                Some(index) => drop(unit.implications.splice(index..=index, rules)),
                None => {
                    unit.facts.retain(|it| it.sentence != site.place.sentence);
                    unit.implications.extend(rules);
                    self.ranks.displaced.insert(site);
                }
            }
        }
        for (denial, rivals) in &self.disputed {
            let concluded = rivals
                .iter()
                .flat_map(|it| &self.claims[*it].beside)
                .map(|it| Arc::clone(&it.predicate));
            let mut firm = Vec::from_iter(
                concluded.filter(|it| !it.is_internal() && it.standing == Standing::Claimed),
            );
            self.claims[*denial].rule.conditions.visit(&mut |part| {
                let tested = part
                    .as_atom()
                    .filter(|it| it.predicate.standing == Standing::Firm);
                firm.extend(
                    tested.map(|it| Arc::new(it.predicate.with_standing(Standing::Claimed))),
                );
            });
            units
                .entry(self.origins[*denial].0)
                .and_modify(|it| it.survey.defaulted.extend(firm));
        }
        self.ranks.units = units
            .into_values()
            .map(|it| (it.block, Arc::new(it)))
            .collect();
        Ok(Ranks {
            warnings,
            ..self.ranks
        })
    }
}

/// False if two defaults give the same value, or ask for two values of one attribute.
fn may_meet(conditions: &Phrase, overlap: &Overlap) -> bool {
    let excludes = |own: &Atom, other: &Atom| {
        own.is_attribute.0
            && own.predicate == other.predicate
            && own.args[1..] == other.args[1..]
            && matches!((&own.args[0], &other.args[0]), (Arg::Value(a), Arg::Value(b)) if a != b)
    };
    overlap.values.as_ref().is_none_or(|it| it[0] != it[1])
        && !conditions
            .atoms()
            .any(|own| overlap.test.atoms().any(|other| excludes(own, other)))
}
