//! Reports each guess: of a word's class, of its lemma, and of where a name or a compound ends.

use acec_drs::Diagnostic;
use acec_stdlib::messages;
use acec_stdlib::vocabulary::{Inflection, inflect, is_core_lemma};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{WordCheck, WordUse};
use crate::advice::entries::declarations;
use crate::lexicon::{Entry, Kind};
use crate::words::{Layer, PartOfSpeech, is_joined_name, looks_inflected};

impl WordCheck<'_> {
    pub(super) fn warn_of_joined_names(&mut self, uses: &[WordUse]) {
        let mut seen = FxHashSet::default();
        for used in uses {
            let token = &used.sentence.tokens[used.word.token];
            if is_joined_name(token) && !self.words.is_attested(token) && seen.insert(&token.text) {
                let name = &token.text;
                let help = format!(
                    "if it is one, write it in backquotes, or declare {}",
                    declarations([used.entry()])
                );
                let warning =
                    Diagnostic::new(messages::MULTIWORD, format!("`{name}` is read as one name"));
                let warning = warning.at(used.locate(self.source)).help(help);
                self.diagnostics
                    .push(warning.repair(token.span, format!("`{name}`")));
            }
        }
    }

    /// Warns, once for each entry, of a form whose ending or lemma may have been misread.
    pub(super) fn warn_of_doubtful_forms(&mut self, uses: &[WordUse]) {
        let mut seen = FxHashSet::default();
        for used in uses.iter().filter(|it| it.layer != Layer::Declared) {
            if seen.insert(used.entry()) {
                self.diagnostics.extend(
                    [self.misread_ending(used), self.doubtful_lemma(used)]
                        .into_iter()
                        .flatten(),
                );
            }
        }
    }

    /// Warns of an adjective and a noun that are one word elsewhere, with a hyphen.
    pub(super) fn warn_of_compounds(&mut self, uses: &[WordUse]) {
        let compounds: Vec<_> = uses
            .windows(2)
            .filter_map(|pair| self.compound(&pair[0], &pair[1]))
            .collect();
        self.diagnostics.extend(compounds);
    }

    pub(super) fn warn_of_guesses(&mut self, uses: &[WordUse]) {
        let mut firsts = Vec::new();
        let mut entries = FxHashMap::<_, Vec<&Entry>>::default();
        for used in uses.iter().filter(|it| it.layer == Layer::Guessed) {
            let own = entries.entry(&used.entry().lemma).or_default();
            if own.is_empty() {
                firsts.push(used);
            }
            if !own.contains(&used.entry()) {
                own.push(used.entry());
            }
        }
        for used in firsts {
            let (lemma, part) = (&used.entry().lemma, used.part_of_speech());
            let mut earlier = self.words.lexicon().by_lemma(lemma).iter();
            let is_remembered =
                |it: &Entry| self.words.lexicon().remembered_as(&it.form).contains(it);
            if earlier.any(|it| PartOfSpeech::of(it.kind) == part && is_remembered(it)) {
                continue;
            }
            let message = format!(
                "`{lemma}` is in no lexicon, and is read as {}",
                part.description()
            );
            let help = format!(
                "if that is right, declare {} in a lexicon (`acec check --emit-lexicon` prints one)",
                declarations(entries[lemma].iter().copied())
            );
            let warning = Diagnostic::new(messages::GUESSED, message).help(help);
            self.diagnostics.push(warning.at(used.locate(self.source)));
        }
    }

    fn misread_ending(&self, used: &WordUse) -> Option<Diagnostic> {
        let entry = used.entry();
        let mut entries = used.sentence.tokens[used.word.token].entries.iter();
        let is_listed_plural = used.layer == Layer::WordNet
            && used.part_of_speech() == PartOfSpeech::Noun
            && entries.any(|it| it.kind == Kind::NounPlural && it.lemma != entry.lemma);
        ((used.layer == Layer::Guessed || is_listed_plural) && looks_inflected(entry)).then(|| {
            let message = format!(
                "`{}` looks inflected, but can only be {} here",
                entry.form,
                entry.kind.description()
            );
            let help = format!("correct its ending, or declare {}", declarations([entry]));
            Diagnostic::new(messages::GUESS_READING, message)
                .at(used.locate(self.source))
                .help(help)
        })
    }

    fn doubtful_lemma(&self, used: &WordUse) -> Option<Diagnostic> {
        let entry = used.entry();
        let other = self.words.dictionary.other_lemma(entry)?;
        let message = format!(
            "`{}` is read as a form of `{}`, but may be one of `{other}`",
            entry.form, entry.lemma
        );
        let instead = Entry {
            lemma: other.clone(),
            ..entry.clone()
        };
        let help = format!(
            "declare {} or {}",
            declarations([entry]),
            declarations([&instead])
        );
        Some(
            Diagnostic::new(messages::LEMMA, message)
                .at(used.locate(self.source))
                .help(help),
        )
    }

    fn compound(&self, adjective: &WordUse, noun: &WordUse) -> Option<Diagnostic> {
        let is_pair = adjective.layer != Layer::Declared
            && adjective.part_of_speech() == PartOfSpeech::Adjective
            && noun.part_of_speech() == PartOfSpeech::Noun
            && (adjective.sentence.number, adjective.word.token + 1)
                == (noun.sentence.number, noun.word.token);
        if !is_pair {
            return None;
        }
        let (first, Entry { form, lemma, .. }) = (&adjective.entry().form, noun.entry());
        let is_word = |last: &str| {
            let word = format!("{first}-{last}");
            self.words.dictionary.spellings.contains(&*word)
                || !self.words.lexicon().by_form(&word).is_empty()
                || !self.words.lexicon().by_lemma(&word).is_empty()
                || is_core_lemma(&word)
        };
        (is_word(form) || is_word(lemma) || is_word(&inflect(lemma, Inflection::Plural))).then(|| {
            let place = noun.sentence.locate_tokens(self.source, adjective.word.token..noun.word.token + 1);
            let message = format!("`{first} {form}` is read as an adjective and a noun, and not as `{first}-{form}`");
            Diagnostic::new(messages::COMPOUND, message)
                .help(format!("write `{first}-{form}`, or `a:{first} {form}` if the adjective is meant"))
                .repair(place.span, format!("{first}-{form}"))
                .at(place)
        })
    }
}
