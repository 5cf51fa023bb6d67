//! Misspellings. A misspelt word is a new relation, so a rule that has it never fires.

use acec_drs::Diagnostic;
use acec_stdlib::messages;
use acec_stdlib::vocabulary::{inflect, lemmas};
use rustc_hash::FxHashMap;

use super::{WordCheck, WordUse};
use crate::advice::entries::declarations;
use crate::advice::spelling::{core_entries, one_edit_from};
use crate::lexicon::Entry;
use crate::token::TokenKind;
use crate::words::{INFLECTIONS, Layer, PartOfSpeech};

/// How a text uses one lemma in one class.
struct Usage<'a> {
    first: &'a WordUse<'a>,
    order: usize,
    count: usize,
}

/// The usage behind each lemma and form of a text.
struct UsageIndex<'a> {
    usages: Vec<Usage<'a>>,
    by_spelling: FxHashMap<(&'a str, PartOfSpeech), usize>,
}

impl<'a> UsageIndex<'a> {
    fn new(uses: &'a [WordUse<'a>]) -> Self {
        let (mut usages, mut by_lemma) = (Vec::new(), FxHashMap::default());
        let mut by_spelling = FxHashMap::default();
        for used in uses
            .iter()
            .filter(|it| it.part_of_speech() != PartOfSpeech::Name)
        {
            let (Entry { form, lemma, .. }, part) = (used.entry(), used.part_of_speech());
            let order = *by_lemma.entry((&**lemma, part)).or_insert(usages.len());
            if order == usages.len() {
                usages.push(Usage {
                    first: used,
                    order,
                    count: 0,
                });
            }
            usages[order].count += 1;
            by_spelling.entry((&**form, part)).or_insert(order);
        }
        by_spelling.extend(by_lemma);
        Self {
            usages,
            by_spelling,
        }
    }

    fn find(&self, word: &str, part: PartOfSpeech) -> Option<&Usage<'a>> {
        // The key is rebuilt so that the word need not live as long as the text.
        let by_spelling: &FxHashMap<(&str, _), _> = &self.by_spelling;
        Some(&self.usages[*by_spelling.get(&(word, part))?])
    }
}

impl Usage<'_> {
    /// Of two words that are one edit apart, the one with the higher suspicion is the misspelling.
    fn suspicion(&self) -> impl Ord {
        (self.first.layer, std::cmp::Reverse(self.count), self.order)
    }
}

impl WordCheck<'_> {
    pub(super) fn warn_of_misspellings(&mut self, uses: &[WordUse]) {
        let is_prefixed = |used: &WordUse| {
            matches!(
                used.sentence.tokens[used.word.token].kind,
                TokenKind::Prefixed(_)
            )
        };
        if !uses
            .iter()
            .any(|it| it.layer >= Layer::WordNet || is_prefixed(it))
        {
            return;
        }
        let index = UsageIndex::new(uses);
        for usage in &index.usages {
            let warning = if is_prefixed(usage.first) {
                self.split_lemma(usage.first, &index)
            } else {
                self.misspelling(usage, &index)
            };
            self.diagnostics.extend(warning);
        }
    }

    fn misspelling(&self, usage: &Usage, index: &UsageIndex) -> Option<Diagnostic> {
        let used = usage.first;
        let (Entry { form, lemma, .. }, part) = (used.entry(), used.part_of_speech());
        let is_own_class = |entry: &Entry| PartOfSpeech::of(entry.kind) == part;
        if used.layer < Layer::WordNet
            || self
                .words
                .lexicon()
                .by_lemma(lemma)
                .iter()
                .any(is_own_class)
        {
            return None;
        }
        let is_other = |entry: &Entry| is_own_class(entry) && entry.lemma != *lemma;
        let in_text = |word: &str| {
            index
                .find(word, part)
                .filter(|it| it.suspicion() < usage.suspicion())
        };
        let is_known = |word: &str| {
            let lexicon = self.words.lexicon();
            let known = [
                lexicon.by_form(word),
                lexicon.remembered_as(word),
                lexicon.by_lemma(word),
            ];
            let is_own_form = || INFLECTIONS.iter().any(|&it| inflect(lemma, it) == word);
            (in_text(word).is_some() || known.into_iter().flatten().any(is_other)) && !is_own_form()
        };
        let is_core = |word: &str| {
            used.layer == Layer::Guessed && core_entries(self.words, word).iter().any(is_other)
        };
        let meant = one_edit_from(form, is_known)
            .or_else(|| one_edit_from(lemma, is_known).filter(|_| lemma != form))
            .or_else(|| one_edit_from(form, is_core))?;
        let message = format!("`{form}` is one letter from `{meant}`; did you mean that?");
        let help = format!("correct it, or declare {}", declarations([used.entry()]));
        let mut warning = Diagnostic::new(messages::DID_YOU_MEAN, message).help(help);
        if let Some(other) = in_text(&meant) {
            warning = warning.label(other.first.locate(self.source), "the other word");
        }
        let place = used.locate(self.source);
        if one_edit_from(form, |word| word == meant).is_some() {
            warning = warning.repair(place.span, meant);
        }
        Some(warning.at(place))
    }

    /// A prefixed word keeps its ending, so `v:zorps` is not the verb of "must zorp".
    fn split_lemma(&self, used: &WordUse, index: &UsageIndex) -> Option<Diagnostic> {
        let form = &used.entry().form;
        let mut stems = INFLECTIONS
            .iter()
            .flat_map(|&inflection| lemmas(form, inflection));
        let is_inflected = matches!(
            used.part_of_speech(),
            PartOfSpeech::Noun | PartOfSpeech::Verb
        );
        let other = stems.find_map(|stem| {
            let other = index.find(&stem, used.part_of_speech())?.first;
            (is_inflected && *other.entry().lemma == *stem && *stem != **form).then_some(other)
        })?;
        let (place, lemma) = (used.locate(self.source), &other.entry().lemma);
        let message = format!(
            "`{}` keeps its ending, so it is not the word `{lemma}`",
            place.text()
        );
        let entry = Entry {
            lemma: lemma.clone(),
            ..used.entry().clone()
        };
        let warning = Diagnostic::new(messages::DID_YOU_MEAN, message)
            .label(other.locate(self.source), "the other word")
            .help(format!(
                "drop the prefix, and declare {}",
                declarations([&entry])
            ));
        Some(warning.at(place))
    }
}
