//! A value of the wrong sort in a rule on which an answer rests. The rule's own warning is given
//! once, but each question that it can mislead is told.

use acec_engine::{Origin, Value};
use acec_lower::logic::{Phrase, Word};
use acec_lower::schema::{Clash, Example, Holder, Meeting, Sort, Source};
use acec_lower::{Conclusion, Implication, Site};
use acec_stdlib::messages::SORTS_NEVER_MEET;
use rustc_hash::{FxHashMap, FxHashSet};

use super::judge::{Judge, Warning};
use super::sorts::{effect, one, repair};

impl Judge<'_> {
    pub fn wrong_sort_met(&self, question: &Phrase) -> Option<Warning> {
        let (suspects, meetings) = (self.inferred.suspects(), self.inferred.schema.meetings());
        // A request's own facts may have the very sort that the others lack.
        if suspects.is_empty() || self.inferred.unseen(self.theory).next().is_some() {
            return None;
        }
        let (sentences, names) = (self.sentences_behind(question), question.names());
        let behind =
            (suspects.iter()).filter(|it| sentences.contains(&meetings[**it].site.origin()));
        let warning = |&index: &usize| {
            let meeting = Some(&meetings[index]).filter(|it| !self.holds_in_any_month(it))?;
            self.sorts_never_meet(meeting).or_else(|| {
                let is_other = |it: &Meeting| it.site.origin() != meeting.site.origin();
                let start = meetings[..index]
                    .iter()
                    .rposition(is_other)
                    .map_or(0, |it| it + 1);
                let sentence = meetings[start..].split(is_other).next()?;
                self.odd_value(meeting, sentence, &names)
            })
        };
        let mut found = behind.filter_map(warning);
        let rule = found
            .find(|it| !self.theory.silences(&it.diagnostic))?
            .diagnostic;
        let site = Site {
            block: 0,
            place: self.question?.logic.place,
        };
        let message = format!("this answer rests on a rule in which {}", rule.message);
        let (source, words) = (Source::Sentence(site), (message, rule.help?));
        let mut warning = self.warning(SORTS_NEVER_MEET, source, words, []);
        warning.diagnostic = warning.diagnostic.label(rule.location?, "the rule");
        warning.diagnostic.labels.extend(rule.labels);
        Some(warning)
    }

    /// A value that fails a meeting which other values pass. It belongs to one of the `names`, or
    /// to anything if there are none.
    fn odd_value(
        &self,
        meeting: &Meeting,
        sentence: &[Meeting],
        names: &[&Value],
    ) -> Option<Warning> {
        let (left, right) = (meeting.left, meeting.right);
        [(right, left), (left, right)]
            .into_iter()
            .find_map(|(own, other)| {
                let Holder::Place(predicate, position) = self.view.holder(own) else {
                    return None;
                };
                let clash = |sort: &Sort| {
                    let (sorts, theirs) = (std::slice::from_ref(sort), self.view.sorts(other));
                    match own == left {
                        true => meeting.manner.clash(sorts, theirs),
                        false => (meeting.manner.clash(theirs, sorts)).map(|it| Clash(it.1, it.0)),
                    }
                };
                let seen = self.view.seen(own).examples.into_iter();
                let odd = Vec::from_iter(seen.filter(|it| clash(&it.sort).is_some()));
                let relations = &self.theory.linked().names;
                let relation = relations.find(predicate).filter(|_| !odd.is_empty())?;
                let kind = self.kind_beside(predicate, position, sentence);
                let kind = kind.and_then(|(kind, at)| Some((relations.find(kind)?, at)));
                let needed = [relation].into_iter().chain(kind.map(|it| it.0)).cloned();
                let database = self.theory.require(&Vec::from_iter(needed)).ok()?;
                let pattern = |at: usize, value: &Value| {
                    let mut pattern = vec![None; predicate.arity()];
                    pattern[at] = Some(value.clone());
                    pattern
                };
                let others = (0..predicate.arity()).filter(|it| *it != position);
                let patterns = match names {
                    [] => Vec::from_iter(odd.iter().map(|it| pattern(position, &it.value))),
                    _ => others
                        .flat_map(|at| names.iter().map(move |it| pattern(at, it)))
                        .collect(),
                };
                let mut rows = patterns
                    .iter()
                    .flat_map(|it| database.matching(relation, it));
                let example = rows.find_map(|row| {
                    let is_of_kind = kind.is_none_or(|(things, at)| {
                        database.count_matching(things, &[Some(row[at].clone())]) > 0
                    });
                    let (value, sort) = (&row[position], Sort::of(&row[position]));
                    let written = odd.iter().find(|it| it.value == *value);
                    let like = written.or_else(|| odd.iter().find(|it| it.sort == sort));
                    let value = value.clone();
                    like.filter(|_| is_of_kind).map(|it| Example {
                        value,
                        ..(*it).clone()
                    })
                })?;
                let clash = clash(&example.sort)?;
                let theirs = self.side(other, &clash.1);
                let said = format!("{} is {}", self.shown(&example), one(&example.sort));
                let place = self.place_name(predicate, position);
                let message = format!(
                    "{place} has a value of another sort. {said}, but {}: {}",
                    theirs.said,
                    effect(meeting, &clash)
                );
                let label = (
                    example.source,
                    format!("{place} is given {} here", one(&example.sort)),
                );
                let (source, words) = (
                    Source::Sentence(meeting.site),
                    (message, repair(&clash).into()),
                );
                Some(self.warning(SORTS_NEVER_MEET, source, words, [label]))
            })
    }

    /// The sentences that conclude or deny a word of the phrase, or a word that those test in turn.
    fn sentences_behind(&self, phrase: &Phrase) -> FxHashSet<Origin> {
        // An of-phrase entails its noun.
        let key = |word: &Word| {
            word.noun()
                .map_or_else(|| word.clone(), |it| Word::Noun(it.clone()))
        };
        let mut by_word = FxHashMap::<Word, Vec<&Implication>>::default();
        for rule in self.theory.units().flat_map(|it| &it.implications) {
            for conclusion in &rule.conclusions {
                let mut note = |word| by_word.entry(key(word)).or_default().push(rule);
                match conclusion {
                    Conclusion::Atom(atom) => note(&atom.predicate.word),
                    Conclusion::Witness(it) => note(&it.atom.predicate.word),
                    Conclusion::Denial(_, it) => it.atoms().for_each(|it| note(&it.predicate.word)),
                    Conclusion::Check(_) => {}
                }
            }
        }
        let (mut pending, mut sentences) = (vec![phrase], FxHashSet::default());
        while let Some(phrase) = pending.pop() {
            phrase.visit(&mut |part| {
                let rules = part
                    .as_atom()
                    .and_then(|it| by_word.remove(&key(&it.predicate.word)));
                for rule in rules.unwrap_or_default() {
                    sentences.insert(rule.site.origin());
                    pending.push(&rule.conditions);
                }
            });
        }
        sentences
    }
}
