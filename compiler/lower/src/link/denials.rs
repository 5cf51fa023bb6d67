//! Which denials refute a tested phrase, and what is then left to look up in the model.

use acec_drs::Modal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::WiderKinds;
use super::matching::{Search, matchables};
use crate::logic::{Arg, Atom, Form, Internal, Phrase, Shape, Stage, Var, VarSupply, Word};
use crate::problem::Site;
use crate::unit::{Conclusion, Survey, Unit};

/// A negated phrase, and the conditions under which it is concluded.
#[derive(Clone, Debug)]
pub struct Denial {
    /// `None` for stated denials, which share a shape and are told apart by their facts.
    pub site: Option<Site>,
    pub conditions: Phrase,
    pub modals: Vec<Modal>,
    pub phrase: Phrase,
}

impl Denial {
    /// Its conditions and its phrase, with fresh variables.
    fn renamed(&self, supply: &mut VarSupply) -> (Phrase, Phrase) {
        let renaming = (self.conditions.clone().and(self.phrase.clone())).renaming(supply);
        (
            self.conditions.substituted(&renaming),
            self.phrase.substituted(&renaming),
        )
    }
}

/// With how many denials of its word a grant is compared, so that the work stays linear.
const MAX_COMPARED: usize = 32;

#[derive(Debug, Default)]
pub struct Denials {
    pub all: Vec<Denial>,
    by_word: FxHashMap<Word, Vec<usize>>,
    /// Empty unless there is a policy.
    kinds: WiderKinds,
    is_policy: bool,
}

/// One way in which a denial refutes a phrase.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub site: Option<Site>,
    /// What each parameter of the phrase must be.
    pub arguments: Vec<Arg>,
    /// What must hold in the model.
    pub remainder: Phrase,
}

impl Denials {
    pub fn of(units: &[&Unit], survey: &Survey) -> Self {
        let mut denials = Self {
            is_policy: survey.is_policy,
            ..Self::default()
        };
        let mut supply = VarSupply::of(Stage::StatedDenials);
        for predicate in &survey.supplied {
            if let Word::Internal(Internal::Denied(shape)) = &predicate.word {
                let locals: Vec<Var> = shape.parameters.iter().map(|it| supply.like(it)).collect();
                let args: Vec<Arg> = locals.iter().map(Var::arg).collect();
                let phrase = shape.instance(&args, &mut supply);
                let stated = Form::Atom(Atom::new(predicate.clone(), args)).at(Default::default());
                let conditions = Phrase {
                    locals,
                    parts: vec![stated],
                };
                denials.push(Denial {
                    site: None,
                    conditions,
                    modals: shape.modals.clone(),
                    phrase,
                });
            }
        }
        for implication in units.iter().flat_map(|unit| &unit.implications) {
            for conclusion in &implication.conclusions {
                if let Conclusion::Denial(modals, phrase) = conclusion {
                    let (modals, phrase) = (modals.clone(), phrase.clone());
                    let conditions = implication.conditions.clone();
                    denials.push(Denial {
                        site: Some(implication.site),
                        conditions,
                        modals,
                        phrase,
                    });
                }
            }
        }
        if survey.is_policy && !denials.all.is_empty() {
            denials.kinds = WiderKinds::of(units);
        }
        denials
    }

    fn push(&mut self, denial: Denial) {
        let words: FxHashSet<Word> = [true, false]
            .into_iter()
            .flat_map(|opened| matchables(&denial.phrase, opened, &mut Vec::new()))
            .map(|matchable| matchable.atom.predicate.word.clone())
            .collect();
        for word in words {
            self.by_word.entry(word).or_default().push(self.all.len());
        }
        self.all.push(denial);
    }

    /// A rule that denies an atom wherever some conditions hold, as their words alone show.
    pub fn always_denying(&self, atom: &Atom, conditions: &Phrase) -> Option<Site> {
        let mut own = Vec::new();
        let whole = conditions.clone().with(Form::Atom(atom.clone()));
        let tested = matchables(&whole, true, &mut own);
        let own: FxHashSet<u32> = own.iter().map(|it| it.id).collect();
        let mut supply = VarSupply::of(Stage::Linking);
        let is_tested =
            |noun: &_| (tested.iter()).any(|it| it.atom.predicate.word.noun() == Some(noun));
        let has_nouns_of = |denial: &Denial| {
            denial.conditions.parts.iter().all(|part| match &part.form {
                Form::Atom(atom) => atom.predicate.word.noun().is_none_or(is_tested),
                _ => true,
            })
        };
        let candidates = self.by_word.get(&atom.predicate.word)?.iter();
        let candidates = candidates.take(MAX_COMPARED).map(|&at| &self.all[at]);
        candidates
            .filter(|it| it.modals.is_empty() && has_nouns_of(it))
            .find_map(|denial| {
                let (conditions, phrase) = denial.renamed(&mut supply);
                let mut search = Search::new(&phrase, &conditions, false, &tested, &own);
                search.run(false)?;
                denial.site.filter(|_| search.refutes_outright())
            })
    }

    /// The refutations of a shape, over its own parameters. `None` if there are too many ways.
    pub fn refute(
        &self,
        shape: &Shape,
        is_asked: bool,
        supply: &mut VarSupply,
    ) -> Option<Vec<Refutation>> {
        let mut own = Vec::new();
        let mut tested = matchables(&self.kinds.widened(&shape.phrase), true, &mut own);
        // A count may also be matched whole, by a denial that has the same one.
        let whole = matchables(&shape.phrase, false, &mut Vec::new()).into_iter();
        tested.extend(whole.filter(|it| matches!(it.part.form, Form::AtLeast(_))));
        let words = tested
            .iter()
            .flat_map(|it| it.atom.predicate.word.entailed());
        let mut candidates: Vec<usize> = words
            .filter_map(|it| self.by_word.get(&it))
            .flatten()
            .copied()
            .collect();
        candidates.sort_unstable();
        candidates.dedup();

        let own: FxHashSet<u32> = own.iter().map(|it| it.id).collect();
        // A policy's permission holds only until it is forbidden, so it shows nothing else to be false.
        let permits = |phrase: &Phrase| {
            phrase.has(|it| matches!(it, Form::Atom(it) if it.predicate.modals == [Modal::May]))
        };
        let runs_backwards =
            |it: &Denial| self.is_policy && permits(&it.phrase) && !permits(&shape.phrase);
        let mut refutations = Vec::new();
        for denial in candidates
            .into_iter()
            .map(|at| &self.all[at])
            .filter(|it| it.modals == shape.modals && !runs_backwards(it))
        {
            let (conditions, phrase) = denial.renamed(supply);
            let has_count = phrase
                .parts
                .iter()
                .any(|it| matches!(it.form, Form::AtLeast(_)));
            for opened in [false].into_iter().chain(has_count.then_some(true)) {
                let mut search = Search::new(&phrase, &conditions, opened, &tested, &own);
                search.run(is_asked)?;
                refutations.extend(search.refutations(shape, denial.site));
            }
        }
        Some(refutations)
    }
}
