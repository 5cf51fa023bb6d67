//! A question, or a policy's condition, about something that no sentence or table supplies.
//!
//! A policy names cases that today's data does not have, on one side of an "or" or after "unless".
//! Those pass in silence, unless the word may be a slip or another wording of one that is given.

use std::cell::OnceCell;

use acec_drs::{Degree, QueryWord};
use acec_engine::Symbol;
use acec_lower::logic::{Modifier, Predicate, Word};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::{CHOSEN_MEANING, NO_GRANT, UNSUPPLIED};
use rustc_hash::FxHashSet;

use super::grants;
use super::index::Index;
use super::likeness::{GivenWords, is_in_dictionary};
use super::speech::{qualified, spoken};
use crate::answers::Verdict;
use crate::reasoning::usage::claims::{Claim, Sense, lemma};
use crate::reasoning::usage::gaps::{Gap, gaps};
use crate::reasoning::{Question, Theory};

/// A missing table can leave every rule unsupplied, and then more warnings say nothing new.
const MAX_NAMED: usize = 20;

impl Theory {
    /// Outside a policy "not provable" says that nothing is known, where a 0 or an empty list does not.
    /// It then needs a warning only for some words that the theory never uses.
    pub(super) fn unsupplied_in(
        &self,
        question: &Question,
        verdict: Option<Verdict>,
    ) -> Vec<Problem> {
        let (mut found, mut seen) = (
            gaps(&question.logic.phrase, self.linked()),
            FxHashSet::default(),
        );
        let matters = |gap: &Gap| match verdict {
            None => true,
            Some(Verdict::NotProvable) if self.fails_for_a_new_word(gap) => true,
            Some(Verdict::Yes) if gap.setting.is_general => false,
            Some(Verdict::No) => gap.setting.is_tallied && !gap.setting.is_general,
            Some(_) => self.is_policy() || gap.setting.is_tallied && !gap.setting.is_general,
        };
        let is_exact = (question.logic.asked.iter()).any(|it| it.word == QueryWord::HowMany);
        found.retain(|it| {
            !(it.setting.is_tallied && self.linked().converts_to(&it.predicate, is_exact))
        });
        found.retain(|it| matters(it) && seen.insert(it.predicate.clone()));
        let site = |gap: &Gap| Site {
            block: 0,
            place: gap.place,
        };
        if found.is_empty() {
            return Vec::new();
        }
        let index = Index::unmerged(self);
        if !self.is_policy() {
            return Vec::from_iter(
                found
                    .iter()
                    .map(|it| unsupplied_in_ace(it, site(it), &index)),
            );
        }
        let judge = GapJudge::new(self, &index);
        Vec::from_iter(
            found
                .iter()
                .filter_map(|it| judge.of_question(it, site(it))),
        )
    }

    /// Whether a question needs a word that no sentence states, denies or tests. An adjective seems to
    /// follow from other words. A noun or verb counts only if it looks like one of them.
    fn fails_for_a_new_word(&self, gap: &Gap) -> bool {
        let (own, setting) = (&gap.predicate.word, gap.setting);
        let survey = &self.linked().background.survey;
        if setting.is_general || setting.is_absent || setting.has_other_side || !survey.has_data {
            return false;
        }
        if compares(&gap.predicate) {
            return true;
        }
        let is_it = |word: &Word| match (word, own) {
            (Word::Verb { lemma: a, .. }, Word::Verb { lemma: b, .. }) => a == b,
            _ => word == own || own.noun().is_some() && word.noun() == own.noun(),
        };
        let index = Index::unmerged(self);
        let claims = lemma(&gap.predicate).map_or(Vec::new(), |it| index.claims(it));
        let tested = index.usages.iter().flat_map(|it| it.tested.keys());
        let claimed = claims.iter().map(|it| &it.predicate);
        let mut used = survey.supplied.iter().chain(tested).chain(claimed);
        let is_like_another = |term: &Symbol| GivenWords::of(self, &index).like(term).is_some();
        !used.any(|it| is_it(&it.word))
            && (matches!(own, Word::Adjective { .. })
                || lemma(&gap.predicate).is_some_and(is_like_another))
    }

    /// A policy with no facts at all gets no warning, since its rules only wait for their data.
    pub(super) fn unsupplied_in_policy(&self, index: &Index) -> Vec<Problem> {
        let (judge, mut problems) = (GapJudge::new(self, index), Vec::new());
        let mut reported = FxHashSet::default();
        let rules = self.units().flat_map(|it| &it.implications);
        for rule in rules.filter(|_| self.linked().background.survey.has_data) {
            for gap in gaps(&rule.conditions, self.linked()) {
                let site = Site {
                    place: gap.place,
                    ..rule.site
                };
                if !reported.contains(&gap.predicate)
                    && let Some(problem) = judge.of_rule(&gap, site)
                {
                    reported.insert(gap.predicate);
                    problems.push(problem);
                }
            }
            if problems.len() >= MAX_NAMED {
                break;
            }
        }
        problems
    }
}

/// Whether a preposition seems to compare its object with a value that is given.
fn compares(predicate: &Predicate) -> bool {
    let is_comparing = |it: &str| {
        matches!(
            it,
            "before" | "after" | "over" | "under" | "above" | "below"
        )
    };
    predicate.modals.is_empty()
        && predicate
            .modifiers
            .iter()
            .any(|it| matches!(it, Modifier::Preposition(it) if is_comparing(it)))
}

/// ACE relates neither a comparative to a value, nor an adjective to its opposite.
fn unsupplied_in_ace(gap: &Gap, site: Site, index: &Index) -> Problem {
    let (word, problem) = (
        &gap.predicate.word,
        Problem::unsupplied(&gap.predicate, site),
    );
    if matches!(word, Word::Adjective { degree, places: 2.., .. } if *degree != Degree::Positive) {
        return problem.help(
            "a comparative compares no values until a rule says which, as in `If the age of X is A \
             and the age of Y is B and A > B then X is older than Y.`",
        );
    }
    if compares(&gap.predicate) {
        return problem.help("a preposition compares nothing; name the value and compare it, as in `applies on D and D > 2031-03-01`");
    }
    let mut opposites = index.opposites(word);
    opposites.extend(index.antonyms(word));
    let stated = opposites.iter().find(|it| it.sense == Sense::Affirmed);
    let Some((claims, opposite)) = stated.and_then(|it| Some((it, lemma(&it.predicate)?))) else {
        return problem;
    };
    let mut problem = problem.help(format!(
        "an opposite is a word of its own; ask with `not provably {opposite}`"
    ));
    (problem.labels).push((claims.examples[0].site, format!("this says `{opposite}`")));
    problem
}

struct GapJudge<'a> {
    theory: &'a Theory,
    index: &'a Index<'a>,
    given: OnceCell<GivenWords>,
}

impl<'a> GapJudge<'a> {
    fn new(theory: &'a Theory, index: &'a Index<'a>) -> Self {
        Self {
            theory,
            index,
            given: OnceCell::new(),
        }
    }

    fn of_question(&self, gap: &Gap, site: Site) -> Option<Problem> {
        // A grant with fewer qualifiers answers it.
        let is_granted = gap.setting.has_other_side && !gap.predicate.modifiers.is_empty();
        if is_granted && !gap.predicate.modals.is_empty() {
            return None;
        }
        let told = grants::only_qualified(&gap.predicate, site, self.index);
        let told = told.or_else(|| {
            self.only_denied(gap, site)
                .filter(|_| !gap.setting.is_absent)
        });
        told.or_else(|| self.unsupplied(gap, site, gap.setting.has_other_side))
    }

    fn of_rule(&self, gap: &Gap, site: Site) -> Option<Problem> {
        // A value that nothing has lets every thing escape an exception.
        let is_open_case = gap.setting.has_other_side
            || gap.setting.is_absent && !gap.is_valued && !gap.setting.is_tallied;
        let told = grants::only_qualified(&gap.predicate, site, self.index);
        let told = told.or_else(|| self.absent_or_denied(gap, site));
        told.or_else(|| self.unsupplied(gap, site, is_open_case))
    }

    fn unsupplied(&self, gap: &Gap, site: Site, is_open_case: bool) -> Option<Problem> {
        // A test of dates tries each way in which they may be given.
        let is_one_way =
            gap.predicate.is_dated() && (gap.setting.is_absent || gap.setting.has_other_side);
        let term = lemma(&gap.predicate).filter(|_| !is_one_way)?;
        let given = self
            .given
            .get_or_init(|| GivenWords::of(self.theory, self.index));
        let like = given.like(term);
        let is_asked_for = gap.is_valued || gap.setting.is_tallied;
        let is_asked_for = is_asked_for && self.theory.asks_for(&gap.predicate);
        if like.is_none() && (is_asked_for || is_open_case && is_in_dictionary(term)) {
            return None;
        }
        let effect = match site.block {
            0 => "nothing can match it",
            _ => "this condition matches nothing",
        };
        let said = qualified(&gap.predicate);
        let message = format!("no sentence or table says that anything `{said}`, so {effect}");
        let help = match like {
            Some(_) => "if the two mean the same, use one wording in both places",
            None => "state it somewhere, load it with --data, or check the spelling",
        };
        let mut problem = Problem::new(UNSUPPLIED, site, message).help(help);
        (problem.labels).extend(like.map(|it| (it.site, format!("this has `{}`", it.term))));
        Some(problem)
    }

    fn denials(&self, predicate: &Predicate) -> Vec<&'a Claim> {
        let mut groups = self.index.same_deed(predicate);
        groups.retain(|it| it.sense == Sense::Denied && it.predicate.modals == predicate.modals);
        groups.iter().flat_map(|it| &it.examples).collect()
    }

    /// "Only managers may approve claims", and then "May Mia approve Taxi?"
    fn only_denied(&self, gap: &Gap, site: Site) -> Option<Problem> {
        let denials = self.denials(&gap.predicate);
        let rule = denials.iter().find(|it| it.source.is_rule())?;
        let said = spoken(&gap.predicate, Sense::Affirmed);
        let message = format!(
            "the policy says when something `{}`, and never when it `{said}`",
            spoken(&gap.predicate, Sense::Denied)
        );
        let help = format!("if the other cases are meant to pass, add a rule that says `{said}`");
        let mut problem = Problem::new(NO_GRANT, site, message).help(help);
        (problem.labels).push((rule.site, "this rules cases out, and grants nothing".into()));
        Some(problem)
    }

    /// "An item that is not repairable", where the facts only ever say "is not repairable".
    fn absent_or_denied(&self, gap: &Gap, site: Site) -> Option<Problem> {
        let denials = self.denials(&gap.predicate);
        let fact = denials.iter().find(|it| !it.source.is_rule());
        let fact = fact.filter(|_| gap.setting.is_absent)?;
        let [said, denied] = [Sense::Affirmed, Sense::Denied].map(|it| spoken(&gap.predicate, it));
        let message = format!(
            "`{denied}` also holds where nothing is said, and no sentence or table says `{said}`"
        );
        let help =
            format!("state `{said}` of the other things, or give this case a word of its own");
        let mut problem = Problem::new(CHOSEN_MEANING, site, message).help(help);
        problem
            .labels
            .push((fact.site, "the facts only deny it".into()));
        Some(problem)
    }
}
