//! Turns the engine's proof into steps in the author's words.

use acec_drs::Location;
use acec_engine::{Comparison, Fact, Instance, Limit, Premise, Proof, Rule, StepId, Test, Value};
use acec_lower::logic::{
    Arg, Atom, Form, Internal, Part, Phrase, Predicate, Standing, Substitution, Word,
};
use acec_lower::{Compiled, Maker, ProofRole, Query, Site, StepPlan};
use rustc_hash::FxHashSet;

use super::Theory;
use super::inquiry::{Found, Inquiry, substitution};
use super::own_words::{are_wordings, is_description};
use super::words::Words;
use crate::answers::{Reason, Remark};
use crate::blocks::{Content, PartId};
use crate::diagnostics::Error;

/// A deeper proof goes on under a question of its own. No reader of the tree then runs out of stack.
const MAX_DEPTH: usize = 60;

/// How many facts and rule instances are looked at for the first steps of a proof.
const SKETCH_EFFORT: usize = 1_000;

/// How far back a step is looked for before it is listed again. A group's noun and its size, for
/// one, read the same.
const REPEATS_LOOKED_BACK: usize = 2;

impl Inquiry<'_> {
    /// Why a row answers the query.
    pub fn proof(&self, found: &Found, row: &[Value]) -> Result<Vec<Reason>, Error> {
        let words = self.theory.words(&found.database).with(self.question);
        let reasons = words.reasons(
            Some(&found.query),
            &found.query.goal.rule.head.relation,
            row,
        )?;
        // A question's noun is often a condition of the rule that answers it too.
        let is_repeated = |it: &&Reason| {
            let mut steps = reasons.iter().flat_map(|other| &other.because);
            it.because.is_empty() && steps.any(|step| step.statement == it.statement)
        };
        Ok(reasons
            .iter()
            .filter(|it| !is_repeated(it))
            .cloned()
            .collect())
    }
}

impl Words<'_> {
    pub fn reasons(
        &self,
        query: Option<&Query>,
        relation: &str,
        row: &[Value],
    ) -> Result<Vec<Reason>, Error> {
        self.tell(query, acec_engine::try_prove(self.database, relation, row))
    }

    /// Reasons whose first steps are right. Far enough down, a step may rest on nothing. A whole
    /// proof through a transitive rule can cost far more than the model did.
    pub fn first_reasons(&self, relation: &str, row: &[Value]) -> Result<Vec<Reason>, Error> {
        self.tell(
            None,
            acec_engine::sketch_proof(self.database, relation, row, SKETCH_EFFORT),
        )
    }

    fn tell(
        &self,
        query: Option<&Query>,
        proof: Result<Option<Proof>, Limit>,
    ) -> Result<Vec<Reason>, Error> {
        let Some(proof) = proof.map_err(super::interrupted)? else {
            return Ok(Vec::new());
        };
        let mut teller = Teller {
            words: self,
            query,
            proof: &proof,
            told: FxHashSet::default(),
            depth: 0,
        };
        Ok(teller.fact(StepId(0), &[]).reasons)
    }
}

impl Words<'_> {
    /// Marks the steps that prove one side of an "or", unless the author wrote no "or".
    fn tell_side(&self, or: &Part, values: &Substitution, steps: &mut Vec<Reason>) {
        if let (Form::Or(sides), true) = (&or.form, self.theory.is_policy()) {
            if let Some(said) = self.extreme(sides, values) {
                let because = self.calculations(&sides[0].parts[0], values);
                return *steps = vec![Reason {
                    because,
                    ..Reason::new(said)
                }];
            } else if are_wordings(sides) {
                return;
            }
        }
        if let Some(first) = steps.first_mut() {
            first.remark.get_or_insert(Remark::SideHolds);
        }
    }

    /// A step for each side of a comparison that is calculated, with its result. An equation that
    /// has its result on one side needs none.
    pub fn calculations(&self, part: &Part, values: &Substitution) -> Vec<Reason> {
        let (Form::Compare(left, comparison, right), false) = (&part.form, part.form.is_not_zero())
        else {
            return Vec::new();
        };
        let result = |side: &Arg| side.substituted(values);
        if *comparison == Comparison::Equal
            && result(left) == result(right)
            && [left, right].iter().any(|side| !side.calculates())
        {
            return Vec::new();
        }
        let calculated = [left, right].into_iter().filter(|side| side.calculates());
        let known = calculated.filter(|side| result(side).as_value().is_some());
        let equations = known.map(|side| Form::equal(result(side), side.clone()).at(part.place()));
        equations
            .map(|it| Reason::new(self.worked(&it, values)))
            .collect()
    }
}

impl Theory {
    /// A step that a sentence stands behind.
    pub(super) fn cited(&self, statement: String, site: Option<Site>) -> Reason {
        let sentence = |site: Site| {
            let text = self.content(site.block)?.prose()?;
            text.discourse.sentence(site.place.sentence)
        };
        let is_supposed = |site: &Site| {
            self.content(site.block).is_none() && self.unit(PartId(site.block)).is_some()
        };
        let clause = site.and_then(sentence);
        Reason {
            statement,
            remark: site.filter(is_supposed).map(|_| Remark::Supposed),
            location: site.and_then(|it| self.locate_sentence(it)),
            clause: clause.and_then(|it| it.clause.as_deref()).map(String::from),
            because: Vec::new(),
        }
    }
}

/// Steps, and the sentence or row that the step above them should name.
#[derive(Default)]
struct Support {
    reasons: Vec<Reason>,
    site: Option<Site>,
    row: Option<Location>,
}

impl Support {
    fn absorb(&mut self, other: Support) {
        for reason in other.reasons {
            let mut recent = self.reasons.iter().rev().take(REPEATS_LOOKED_BACK);
            if !recent.any(|it| it.statement == reason.statement) {
                self.reasons.push(reason);
            }
        }
        self.site = self.site.or(other.site);
        self.row = self.row.take().or(other.row);
    }
}

impl From<Reason> for Support {
    fn from(reason: Reason) -> Self {
        Self {
            reasons: vec![reason],
            ..Self::default()
        }
    }
}

struct Teller<'a> {
    words: &'a Words<'a>,
    query: Option<&'a Query>,
    proof: &'a Proof,
    told: FxHashSet<StepId>,
    depth: usize,
}

impl<'a> Teller<'a> {
    fn predicate(&self, relation: &str) -> Option<&'a std::sync::Arc<Predicate>> {
        let names = self
            .query
            .map_or(&*self.words.theory.linked().names, |it| &it.names);
        let predicate = names.predicate(relation)?;
        match &predicate.word {
            Word::Internal(Internal::Piece { of, .. }) => self.predicate(of),
            _ => Some(predicate),
        }
    }

    fn compiled(&self, rule: &Rule) -> Option<&'a Compiled> {
        let mut own = self
            .query
            .into_iter()
            .flat_map(|it| [&it.goal].into_iter().chain(&it.helpers));
        own.find(|it| it.rule == *rule)
            .or_else(|| self.words.theory.rules.compiled(rule))
            .or_else(|| self.words.theory.guards.compiled(rule))
    }

    fn atom(&self, id: StepId) -> Option<Atom> {
        let step = self.proof.step(id);
        let predicate = self
            .predicate(&step.relation)
            .filter(|it| !it.is_internal())?;
        Some(Atom::new(
            predicate.clone(),
            step.row.iter().cloned().map(Arg::Value).collect(),
        ))
    }

    fn only_premise(&self, id: StepId) -> Option<StepId> {
        match &self.proof.step(id).reason {
            acec_engine::Reason::Derived { instance, .. }
                if let [Premise::Fact(only)] = instance.premises[..] =>
            {
                Some(only)
            }
            _ => None,
        }
    }

    /// The sentence that states or concludes a fact.
    fn origin(&self, mut id: StepId) -> Option<Site> {
        loop {
            let (rule, instance) = match &self.proof.step(id).reason {
                acec_engine::Reason::Stated(origin) => return Some((*origin).into()),
                acec_engine::Reason::Unexplored => return None,
                acec_engine::Reason::Derived { rule, instance } => (rule, instance),
            };
            match (self.compiled(rule)?.cites, &instance.premises[..]) {
                (None, [Premise::Fact(source)]) => id = *source,
                (cited, _) => return cited.map(|it| it.origin().into()),
            }
        }
    }

    /// The facts among some premises, each with the one that says it too, if there is one. "Ann gets
    /// a refund" says that there is a refund, if the same sentence gives both.
    fn facts(&self, premises: &[Premise]) -> Vec<(StepId, Atom, Option<StepId>)> {
        let facts = Vec::from_iter(premises.iter().filter_map(|it| match it {
            Premise::Fact(id) if self.words.theory.is_policy() => {
                let described = || self.atom(self.only_premise(*id)?).filter(is_description);
                Some((*id, self.atom(*id).or_else(described)?))
            }
            _ => None,
        }));
        let host = |id: StepId, atom: &Atom| {
            let is_unnamed = |it: &&Arg| it.as_value().is_some_and(|it| !Test::Named.holds(it));
            let thing = atom
                .args
                .first()
                .filter(|_| is_description(atom))
                .filter(is_unnamed)?;
            let mut others = facts
                .iter()
                .filter(|it| !is_description(&it.1) && it.1.args.contains(thing));
            others
                .find(|it| self.origin(it.0) == self.origin(id))
                .map(|it| it.0)
        };
        facts
            .iter()
            .map(|(id, atom)| (*id, atom.clone(), host(*id, atom)))
            .collect()
    }

    /// `descriptions` are the nouns and adjectives of its unnamed things.
    fn fact(&mut self, id: StepId, descriptions: &[Atom]) -> Support {
        let step = self.proof.step(id);
        let args = Vec::from_iter(step.row.iter().cloned().map(Arg::Value));
        let Some(predicate) = self.predicate(&step.relation) else {
            let (relation, values) = (step.relation.clone(), step.row.clone());
            return self
                .stated(
                    Fact {
                        relation,
                        values,
                        origin: Default::default(),
                    }
                    .to_string(),
                    id,
                )
                .into();
        };
        // What is only spoken of is worded with the verb that speaks of it.
        let is_imagined = step
            .row
            .first()
            .and_then(Maker::of)
            .is_some_and(|it| it.is_imagined);
        let is_size = matches!(
            predicate.word,
            Word::Internal(Internal::Size | Internal::Amount | Internal::AmountOver)
        );
        if predicate.in_clause
            || predicate.standing == Standing::Mentioned
            || is_size
                && (is_imagined || self.words.theory.is_policy() || Test::Named.holds(&step.row[0]))
        {
            return Support::default();
        }
        let form = match &predicate.word {
            Word::Internal(Internal::Row(block)) => {
                return Support {
                    row: self.row(*block, &step.row),
                    ..Support::default()
                };
            }
            Word::Internal(
                Internal::Thing
                | Internal::Anything
                | Internal::Period(_)
                | Internal::MonthOfNamedYear
                | Internal::Individual,
            ) => {
                return Support::default();
            }
            Word::Internal(
                Internal::Helper { .. } | Internal::Refuted(_) | Internal::Witness { .. },
            ) => return self.support(id),
            // Mentioning the group is enough: its wording gives its size.
            Word::Internal(Internal::Size | Internal::Amount | Internal::AmountOver) => {
                Form::Is(Test::Named, false, args[0].clone())
            }
            _ => Form::Atom(Atom::new(predicate.clone(), args)),
        };
        let forms = descriptions.iter().cloned().map(Form::Atom).chain([form]);
        let said = forms.fold(Phrase::default(), Phrase::with);
        let mut reason = self.stated(self.words.sentence(&said), id);
        self.words.theory.tell_who_gave_way(&mut reason, &said);
        reason.into()
    }

    /// The step that gives a statement for a fact.
    fn stated(&mut self, statement: String, id: StepId) -> Reason {
        let is_long = self.proof.step(id).height > 1;
        if is_long && self.depth >= MAX_DEPTH {
            return Reason {
                remark: Some(Remark::TooDeep),
                ..Reason::new(statement)
            };
        }
        let is_repeat = is_long && !self.told.insert(id);
        if is_repeat {
            return Reason {
                remark: Some(Remark::ShownAbove),
                ..Reason::new(statement)
            };
        }
        self.depth += 1;
        let support = self.support(id);
        self.depth -= 1;
        self.reason(statement, support)
    }

    fn reason(&self, statement: String, mut support: Support) -> Reason {
        let says_the_same = matches!(&support.reasons[..], [only] if only.statement == statement);
        if says_the_same && support.site.is_none() {
            return support.reasons.remove(0);
        }
        let cited = self.words.theory.cited(statement, support.site);
        Reason {
            location: support.row.or(cited.location.clone()),
            because: support.reasons,
            ..cited
        }
    }

    fn support(&mut self, id: StepId) -> Support {
        let (rule, instance) = match &self.proof.step(id).reason {
            acec_engine::Reason::Stated(origin) => {
                return Support {
                    site: Some((*origin).into()),
                    ..Support::default()
                };
            }
            acec_engine::Reason::Unexplored => return Support::default(),
            acec_engine::Reason::Derived { rule, instance } => (rule, instance),
        };
        let Some(compiled) = self.compiled(rule) else {
            return Support::default();
        };
        if let (true, [Premise::Fact(source)]) = (compiled.is_copy, &instance.premises[..]) {
            return self.support(*source);
        }
        let mut support = self.instance(compiled, &compiled.steps, instance);
        support.site = compiled.cites.or(support.site);
        support
    }

    fn instance(
        &mut self,
        compiled: &Compiled,
        steps: &[StepPlan],
        instance: &Instance,
    ) -> Support {
        let values = substitution(&compiled.vars, &instance.bindings);
        let (mut all, facts) = (Support::default(), self.facts(&instance.premises));
        let words = self
            .words
            .among(facts.iter().map(|it| it.1.clone()).collect());
        for (step, premise) in steps.iter().zip(&instance.premises) {
            if matches!(step.role, ProofRole::Silent | ProofRole::WitnessTest(_)) {
                continue;
            }
            let mut support = Support::default();
            match premise {
                Premise::Fact(id) if facts.iter().any(|it| it.0 == *id && it.2.is_some()) => {}
                Premise::Fact(id) => {
                    let hosted = facts.iter().filter(|it| it.2 == Some(*id));
                    support = self.fact(*id, &Vec::from_iter(hosted.map(|it| it.1.clone())));
                }
                Premise::Aggregate(matches) => matches
                    .iter()
                    .for_each(|it| support.absorb(self.instance(compiled, &step.inner, it))),
                Premise::Absent(_) | Premise::Computed => {}
            }
            match &step.role {
                ProofRole::Shown(part) => {
                    support = self.shown(&words, part, &values, support).into()
                }
                ProofRole::Side(or) => words.tell_side(or, &values, &mut support.reasons),
                ProofRole::Through | ProofRole::Silent | ProofRole::WitnessTest(_) => {}
            }
            all.absorb(support);
        }
        all
    }

    fn shown(&self, words: &Words, part: &Part, values: &Substitution, support: Support) -> Reason {
        if let Some(contest) = words.theory.contest(part) {
            return words
                .theory
                .not_applying(contest, &part.substituted(values));
        }
        let remark = match &part.form {
            Form::Every(..) if support.reasons.is_empty() => Some(Remark::NoInstance),
            Form::Default(_) => Some(Remark::DefaultApplies),
            Form::Unprovable(_) if part.rival().is_some() => Some(Remark::OtherThanByDefault),
            Form::Unprovable(_) if words.theory.is_policy() => Some(Remark::Absent),
            _ => None,
        };
        let mut reason = self.reason(words.worked(part, values), support);
        reason.remark = remark.or(reason.remark);
        reason.because.extend(words.calculations(part, values));
        if let Form::Not(_, denied) = &part.form {
            words
                .theory
                .tell_who_gave_way(&mut reason, &denied.substituted(values));
        }
        reason
    }

    fn row(&self, block: u32, row: &[Value]) -> Option<Location> {
        let theory = self.words.theory;
        let Content::Table(_, rows) = theory.content(block)? else {
            return None;
        };
        let cells = Vec::from_iter(
            theory
                .unit(PartId(block))?
                .cells
                .iter()
                .map(|it| it.0.clone()),
        );
        let values = Vec::from_iter(
            row.iter()
                .map(|it| (*it != acec_lower::gap()).then(|| it.clone())),
        );
        (theory.lowered.get(&PartId(block))?.row_finder).find(&**rows, &cells, &values)
    }
}
