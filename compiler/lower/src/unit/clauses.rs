//! The sentences of a policy that have a label or a rank, and those that say where a clause applies.

use std::collections::BTreeMap;

use acec_drs::{Discourse, Ranking, Relation};
use acec_engine::Value;
use acec_stdlib::messages::NO_MEANING;

use super::{Conclusion, Implication, Unit};
use crate::logic::{Arg, Atom, Form, Internal, Part, Phrase, Stage, Var, VarSupply, Word};
use crate::problem::Problem;

#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub ranking: Ranking,
    /// False once all that it says has been retracted.
    pub stands: bool,
}

/// What a sentence such as "Clause 1 does not apply to a repeated sale" says.
#[derive(Clone, Debug)]
pub(crate) struct Limit {
    /// The index of an implication that has its conditions, and no conclusion.
    pub rule: usize,
    /// What the clause does not apply to.
    pub topic: Option<Arg>,
    /// The things that it writes with "the", which are those of the cited clause.
    pub definites: Vec<Var>,
    pub kind: LimitKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LimitKind {
    Excludes,
    /// "Applies only to", whose conditions hold of everything else.
    Confines,
    /// "Applies to", which lifts an exclusion.
    Restores,
}

/// By the number of the sentence.
pub(super) fn clauses(discourse: &Discourse) -> BTreeMap<u32, Clause> {
    let mut clauses = BTreeMap::new();
    for (sentence, number) in discourse.sentences.iter().zip(1..) {
        if !sentence.ranking.is_empty() {
            let (ranking, stands) = (sentence.ranking.clone(), false);
            clauses.insert(number, Clause { ranking, stands });
        }
    }
    if !clauses.is_empty() {
        let places = discourse
            .drs
            .conditions
            .iter()
            .filter_map(|it| it.first_place());
        for place in places {
            clauses
                .entry(place.sentence)
                .and_modify(|it| it.stands = true);
        }
    }
    clauses
}

/// The verb that stands for "does not apply". Its lemma is the whole citation, with hyphens.
fn citation(atom: &Atom) -> Option<&str> {
    match &atom.predicate.word {
        Word::Verb { lemma, .. } if lemma.contains("-appl") => Some(lemma),
        _ => None,
    }
}

impl Unit {
    /// Turns all that the sentences about other clauses conclude into limits.
    pub(super) fn take_limits(&mut self) -> Result<(), Vec<Problem>> {
        let clauses = self.clauses.iter();
        let about = clauses.filter(|it| it.1.ranking.is_about_clauses());
        let about = BTreeMap::from_iter(about.map(|(number, it)| (*number, it.ranking.clone())));
        if about.is_empty() {
            return Ok(());
        }
        let mut supply = VarSupply::of(Stage::Limiting);
        let facts = self
            .facts
            .extract_if(.., |it| about.contains_key(&it.sentence));
        for fact in Vec::from_iter(facts) {
            let is_rank = about[&fact.sentence].has(Relation::Higher);
            let rule = (!is_rank).then(|| self.rule_of(&fact, &mut supply));
            self.implications.extend(rule);
        }
        let mut problems = Vec::new();
        for (index, rule) in self.implications.iter_mut().enumerate() {
            let Some(ranking) = about.get(&rule.site.place.sentence) else {
                continue;
            };
            match limit(rule, index, ranking, &mut supply) {
                Some(limit) => self.limits.push(limit),
                None => problems.push(
                    Problem::new(NO_MEANING, rule.site, "this says more than where a clause applies")
                        .help("write `Clause 1 does not apply to …` or `… does not apply if …`, and the rest as a sentence of its own"),
                ),
            }
        }
        self.things
            .retain(|it| !about.contains_key(&it.1) || !is_clause(&it.0));
        problems.dedup_by_key(|it| it.site.origin());
        if problems.is_empty() {
            Ok(())
        } else {
            Err(problems)
        }
    }

    /// A fact as an implication with no conditions.
    pub(crate) fn rule_of(&self, fact: &super::Stated, supply: &mut VarSupply) -> Implication {
        let args = Vec::from_iter(fact.values.iter().cloned().map(Arg::Value));
        let conclusion = match &fact.predicate.word {
            Word::Internal(Internal::Denied(shape)) => {
                Conclusion::Denial(shape.modals.clone(), shape.instance(&args, supply))
            }
            _ => {
                let mut atom = Atom::new(fact.predicate.clone(), args);
                atom.is_attribute.0 = self.survey.attributes.contains_key(&fact.predicate);
                Conclusion::Atom(atom)
            }
        };
        let (sentence, token) = (fact.sentence, None);
        Implication {
            site: self.site(acec_drs::Place { sentence, token }),
            conditions: Phrase::default(),
            conclusions: vec![conclusion],
            is_default: false,
        }
    }
}

/// Whether a name is that of a cited clause, such as `clause-1`.
fn is_clause(name: &Value) -> bool {
    matches!(name, Value::Symbol(it) if it.starts_with('§') || it.starts_with(char::is_lowercase) && it.contains('-'))
}

fn limit(
    rule: &mut Implication,
    index: usize,
    ranking: &Ranking,
    supply: &mut VarSupply,
) -> Option<Limit> {
    let [conclusion] = std::mem::take(&mut rule.conclusions).try_into().ok()?;
    let conditions = &mut rule.conditions;
    let excludes = ranking.has(Relation::Excludes);
    let (verb, kind) = match conclusion {
        Conclusion::Atom(verb) if excludes => (verb, LimitKind::Excludes),
        Conclusion::Atom(verb) => (verb, LimitKind::Restores),
        Conclusion::Denial(_, mut denied) if !excludes => {
            let is_verb = |it: &Part| it.as_atom().and_then(citation).is_some();
            let verb = denied.parts.remove(denied.parts.iter().position(is_verb)?);
            conditions.append(denied);
            (verb.as_atom()?.clone(), LimitKind::Confines)
        }
        _ => return None,
    };
    let ([subject], cited, false) = (&verb.args[..], citation(&verb)?, rule.is_default) else {
        return None;
    };
    let mut topic = Some(subject.clone());
    if matches!(subject, Arg::Value(Value::Symbol(name)) if cited.starts_with(&format!("{name}-")))
    {
        // In "does not apply if the price exceeds $5", the price is that of the clause's subject.
        let owner = supply.fresh("thing");
        for part in &mut conditions.parts {
            part.rewrite_args(&mut |arg| {
                if arg == subject {
                    *arg = owner.arg();
                }
            });
        }
        topic = conditions
            .parts
            .iter()
            .any(|it| it.mentions(&owner))
            .then(|| owner.arg());
        conditions.locals.extend(topic.is_some().then_some(owner));
    }
    Some(Limit {
        rule: index,
        topic,
        definites: hoist_definites(conditions, &ranking.definites),
        kind,
    })
}

/// Declares each thing that is written with "the" at the top, also where it stands under "unless".
fn hoist_definites(conditions: &mut Phrase, tokens: &[u32]) -> Vec<Var> {
    let mut nouns = Vec::new();
    conditions.visit(&mut |part| {
        if let Form::Atom(atom) = &part.form
            && let (Word::Noun(_), [Arg::Var(var)]) = (&atom.predicate.word, &atom.args[..])
            && part.place().token.is_some_and(|it| tokens.contains(&it))
        {
            nouns.push((var.clone(), part.clone()));
        }
    });
    fn undeclare(phrase: &mut Phrase, var: &Var) {
        phrase.locals.retain(|it| it != var);
        let inner = phrase.parts.iter_mut().flat_map(|it| it.contents_mut().1);
        inner.for_each(|it| undeclare(it, var));
    }
    let mut definites = Vec::new();
    for (var, noun) in nouns {
        if !conditions.locals.contains(&var) {
            undeclare(conditions, &var);
            conditions.locals.push(var.clone());
            conditions.parts.insert(0, noun);
        }
        if !definites.contains(&var) {
            definites.push(var);
        }
    }
    definites
}
