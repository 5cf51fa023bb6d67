//! Sentences that are each in order, and together say less than they seem to: two wordings of one
//! thing, a denial that meets no grant, a limit that is dropped, a fact that was meant as a rule.
//!
//! Each check compares words, and gives [`Suspicion`]s. Where the words alone would raise false
//! alarms, a suspicion is reported only if the model has an example.

mod absence;
mod adjectives;
mod attributes;
mod bands;
mod denials;
mod generic;
mod grants;
mod index;
mod invented;
mod kinship;
mod likeness;
mod limits;
mod numbered;
mod rivals;
mod speech;
mod unrestricted;
mod unsupplied;

use acec_drs::Diagnostic;
use acec_lower::logic::{Arg, Form, Part, Phrase, Var};
use acec_lower::{Conclusion, Implication, Problem, Site};
use acec_stdlib::messages::{GENERIC, QUALIFIED_GRANT};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::answers::Verdict;
use crate::diagnostics;
use crate::reasoning::answering::Answering;
use crate::reasoning::inquiry::Inquiry;
use crate::reasoning::usage::claims::is_permission;
use crate::reasoning::usage::conditions::{self, Asker};
use crate::reasoning::{Question, Theory};
use index::Index;

/// How many conditions are reported for one sentence that they all miss.
const MAX_PER_CAUSE: usize = 3;
/// How many conditions are looked up in the model for one sentence that they may all miss.
const MAX_TRIES_PER_CAUSE: usize = 12;
/// Up to this many values and rules, each new fact has the whole theory checked again.
const ALWAYS_CHECKED: usize = 1000;
/// A larger theory is checked again whenever it has grown by this factor, so the work stays linear.
const GROWTH: f64 = 1.125;

struct Suspicion {
    problem: Problem,
    /// `None` if the words are enough.
    evidence: Option<Evidence>,
    /// The verdict of a question that this problem cannot have caused.
    harmless_at: Option<Verdict>,
}

struct Evidence {
    sought: Phrase,
    /// What the message cites of a match, after `lead`.
    shown: Phrase,
    lead: &'static str,
}

impl Suspicion {
    /// A problem at one place, with a label at the other.
    fn new(mut problem: Problem, other: Site, label: impl Into<String>) -> Self {
        problem.labels.push((other, label.into()));
        Self {
            problem,
            evidence: None,
            harmless_at: None,
        }
    }

    /// Makes the report depend on a match of all these parts.
    fn if_found(mut self, parts: Vec<Part>, lead: &'static str, shown: Phrase) -> Self {
        let mut sought = Phrase::of(parts);
        sought.locals = sought.free_vars().into_iter().collect();
        self.evidence = Some(Evidence {
            sought,
            shown,
            lead,
        });
        self
    }

    /// The problem, if it is real. A search that fails or passes a limit shows nothing.
    fn confirmed(self, inquiry: &mut Inquiry) -> Option<Problem> {
        let mut problem = self.problem;
        let Some(evidence) = self.evidence else {
            return Some(problem);
        };
        let mut hit = inquiry.first(&evidence.sought).ok()??;
        let free = evidence.shown.free_vars();
        hit.values
            .retain(|id, _| free.iter().any(|it| it.id == *id));
        let words = inquiry.theory.words(&hit.found.database);
        let example =
            (words.with(inquiry.question)).quoted(&evidence.shown.instantiated(&hit.values));
        problem.diagnostic.message += &format!("{} {example}", evidence.lead);
        Some(problem)
    }
}

impl Theory {
    /// The warnings about wording that a change may have given cause for.
    pub(in crate::reasoning) fn wording_problems(
        &self,
        before: &Self,
        is_due: bool,
    ) -> Vec<Problem> {
        if !is_due
            && self
                .weight_class()
                .is_some_and(|it| Some(it) == before.weight_class())
        {
            let (index, added) = (Index::unmerged(self), self.units_not_in(before));
            let usages = added.iter().filter_map(|it| self.usage(it.block));
            let found = usages.flat_map(|it| generic::suspicions(it, &index));
            return found.map(|it| it.problem).collect();
        }
        let index = Index::merged(self);
        let mut suspicions = denials::suspicions(&index);
        suspicions.extend(numbered::suspicions(&index, self));
        for usage in &index.usages {
            suspicions.extend(generic::suspicions(usage, &index));
            suspicions.extend(invented::suspicions(usage, &index));
        }
        for implication in self.units().flat_map(|it| &it.implications) {
            let asker = Asker::Rule(implication.site.block);
            let sentence = self.wording_at(implication.site);
            let used = concluded_things(implication);
            suspicions.extend(of_conditions(
                &implication.conditions,
                asker,
                (sentence, &used),
                &index,
            ));
        }

        let mut problems = Vec::new();
        if index.is_policy {
            suspicions.extend(self.beaten_grants(&index));
            problems = self.unsupplied_in_policy(&index);
        } else {
            suspicions.extend(bands::suspicions(self));
        }

        let mut inquiry = Inquiry::new(self, Site::default());
        let mut counts = FxHashMap::<_, (usize, usize)>::default();
        for suspicion in suspicions {
            let (id, site) = (
                suspicion.problem.diagnostic.entry.id,
                suspicion.problem.site,
            );
            if self.reported.contains(&(id, site)) || self.allows(id, site) {
                continue;
            }
            let (tried, found) = counts
                .entry((id, suspicion.problem.labels[0].0))
                .or_default();
            if *tried < MAX_TRIES_PER_CAUSE && *found < MAX_PER_CAUSE {
                let problem = suspicion.confirmed(&mut inquiry);
                *tried += 1;
                *found += usize::from(problem.is_some());
                problems.extend(problem);
            }
        }
        problems
    }

    /// A number that changes whenever a large theory has grown by [`GROWTH`]. `None` for a small one.
    fn weight_class(&self) -> Option<u32> {
        let weights = self.lowered.values();
        let weight: usize = weights.map(|it| it.size + it.unit.implications.len()).sum();
        (weight > ALWAYS_CHECKED).then(|| (weight as f64).log(GROWTH) as u32)
    }

    fn allows(&self, id: &str, site: Site) -> bool {
        let text = self.content(site.block).and_then(|it| it.text());
        let sentence = text.and_then(|it| it.discourse.sentence(site.place.sentence));
        sentence.is_some_and(|it| it.allowed.iter().any(|allowed| **allowed == *id))
    }

    /// The sentence at a site as it is written. Empty if it has no text.
    fn wording_at(&self, site: Site) -> &str {
        let discourse = self
            .content(site.block)
            .and_then(|it| Some(&it.text()?.discourse));
        let written = discourse
            .and_then(|it| Some(it.sentence(site.place.sentence)?.span.of(it.source.text())));
        written.unwrap_or_default()
    }

    fn suspicions_of(&self, question: &Question) -> Vec<Suspicion> {
        let asked = question.logic.asked.iter();
        let asked: Vec<Var> = asked.filter_map(|it| it.answer.as_var().cloned()).collect();
        let index = Index::unmerged(self);
        let used = Vec::from_iter(asked.iter().map(Var::arg));
        let (phrase, asker) = (&question.logic.phrase, Asker::Question(&asked));
        let mut found = of_conditions(phrase, asker, (&question.wording, &used), &index);
        found.extend(unrestricted::suspicion(question, self));
        found
    }

    /// What checking a question's wording may look for, so that a store can bring in those rows.
    pub(in crate::reasoning) fn wording_goals(&self, question: &Question) -> Vec<Part> {
        let inquiry = Inquiry::of(self, question);
        let sought = self.suspicions_of(question).into_iter();
        sought
            .filter_map(|it| Some(it.evidence?.sought))
            .filter(|it| inquiry.compile(it, &[], &[]).is_ok())
            .map(|it| Form::Unprovable(it).at(question.logic.place))
            .collect()
    }
}

fn concluded_things(rule: &Implication) -> Vec<Arg> {
    let things = |conclusion: &Conclusion| match conclusion {
        Conclusion::Atom(atom) => atom.args.clone(),
        Conclusion::Witness(witness) => witness.atom.args.clone(),
        Conclusion::Denial(_, phrase) => phrase.free_vars().iter().map(Var::arg).collect(),
        Conclusion::Check(part) => part.free_vars().iter().map(Var::arg).collect(),
    };
    rule.conclusions.iter().flat_map(things).collect()
}

/// `sentence` is the text that has the conditions, and `used` what it concludes or asks of.
fn of_conditions(
    conditions: &Phrase,
    asker: Asker,
    (sentence, used): (&str, &[Arg]),
    index: &Index,
) -> Vec<Suspicion> {
    let mut found = Vec::new();
    conditions::visit(conditions, asker, &mut |tested| {
        found.extend(rivals::suspicions(tested, index));
        found.extend(
            match index.is_policy && is_permission(&tested.atom.predicate) {
                true => grants::missed_qualifiers(tested, index),
                false => limits::suspicions(tested, index),
            },
        );
        found.extend(absence::suspicion(tested, index));
        found.extend(adjectives::suspicions(tested, index));
        found.extend(attributes::one_of_several(tested, sentence, used));
        found.extend(attributes::default_without_period(tested, index));
    });
    found
}

impl Answering<'_> {
    /// Warns where the question's wording may have decided its answer.
    pub(in crate::reasoning) fn check_wording(&mut self) {
        let (theory, verdict) = (self.inquiry.theory, self.answer.verdict);
        let mut problems = theory.unsupplied_in(self.question, verdict);
        problems.extend(acec_lower::collective(&self.question.logic.phrase, 0));
        // What holds of one shared value also holds where each has its own.
        let has_answer =
            self.answer.has_rows() == Some(true) || self.answer.count.is_some_and(|it| it > 0);
        if verdict != Some(Verdict::Yes) && !has_answer {
            let logic = &self.question.logic;
            problems.extend(acec_lower::shared_by_all(&logic.phrase, &logic.asked, 0));
        }
        let mut reported = FxHashSet::default();
        for problem in problems {
            reported.insert((problem.diagnostic.entry.id, problem.site));
            let warning = self.inquiry.diagnostic(problem);
            (self.answer.diagnostics).push(diagnostics::Diagnostic(warning));
        }
        // A prohibition that answers a question leaves no grant to miss.
        let is_settled = |id| id == QUALIFIED_GRANT.id && verdict == Some(Verdict::No);
        for suspicion in theory.suspicions_of(self.question) {
            let key = (
                suspicion.problem.diagnostic.entry.id,
                suspicion.problem.site,
            );
            if reported.contains(&key)
                || is_settled(key.0)
                || verdict.is_some() && verdict == suspicion.harmless_at
            {
                continue;
            }
            if let Some(problem) = suspicion.confirmed(&mut self.inquiry) {
                reported.insert(key);
                let warning = self.inquiry.diagnostic(problem);
                (self.answer.diagnostics).push(diagnostics::Diagnostic(warning));
            }
        }
    }
}

/// Drops each warning that a fact was meant as a rule, if reading its sentence has said so already.
pub(crate) fn drop_repeated_generics(findings: &mut Vec<Diagnostic>, read: &[Diagnostic]) {
    let sentence = |it: &Diagnostic| {
        let location = it.location.as_ref().filter(|_| it.entry == GENERIC)?;
        Some((location.source.name().to_owned(), location.sentence?))
    };
    let said: FxHashSet<_> = read.iter().filter_map(sentence).collect();
    findings.retain(|it| sentence(it).is_none_or(|it| !said.contains(&it)));
}
