//! All that each form of a text might be, from every layer, with one lemma for each inflection.

use std::rc::Rc;

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{self, Inflection, inflect, is_likely_lemma, is_preposition, lemmas};
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Candidate, Layer, PartOfSpeech, inflection};
use super::lattice::Choices;
use super::{built_in, guess};
use crate::lexicon::{Entry, Gender, Kind, Lexicon};

pub(crate) const INFLECTIONS: [Inflection; 6] = [
    Inflection::Plural,
    Inflection::ThirdSingular,
    Inflection::Participle,
    Inflection::Gerund,
    Inflection::Comparative,
    Inflection::Superlative,
];

pub(crate) struct Dictionary<'t> {
    pub lexicon: &'t Lexicon,
    /// Every word of the text, as it is spelt.
    pub spellings: FxHashSet<Symbol>,
    choices: FxHashMap<Symbol, Rc<Choices>>,
    /// Where two lemmas of a form had equal evidence: from the form and the chosen lemma to the
    /// other.
    tied_lemmas: FxHashMap<(Symbol, Symbol), Symbol>,
}

impl<'t> Dictionary<'t> {
    pub fn new(lexicon: &'t Lexicon) -> Self {
        Self {
            lexicon,
            spellings: FxHashSet::default(),
            choices: FxHashMap::default(),
            tied_lemmas: FxHashMap::default(),
        }
    }

    pub fn choices(&mut self, form: &Symbol) -> Rc<Choices> {
        if let Some(known) = self.choices.get(form) {
            return Rc::clone(known);
        }
        let choices = Choices::new(self.candidates(form));
        self.choices.insert(form.clone(), Rc::clone(&choices));
        choices
    }

    /// The layer of an entry that a parse has used. A name counts as declared.
    pub fn layer_of(&self, entry: &Entry) -> Layer {
        let choices = self.choices.get(&entry.form);
        let candidate = choices.and_then(|choices| choices.find(entry));
        candidate.map_or(Layer::Declared, |candidate| candidate.layer)
    }

    /// Another lemma that the entry's form might as well have had.
    pub fn other_lemma(&self, entry: &Entry) -> Option<&Symbol> {
        inflection(entry.kind)?;
        self.tied_lemmas
            .get(&(entry.form.clone(), entry.lemma.clone()))
    }

    pub fn built_in(&self, form: &str) -> Vec<Candidate> {
        let deepest = if self.lexicon.uses_wordnet() {
            vocabulary::Layer::WordNet
        } else {
            vocabulary::Layer::Core
        };
        built_in::candidates(&form.into(), deepest)
    }

    /// The verb of which this is the form in -ing, if a lexicon, the vocabulary or the text has it.
    pub fn verb_of_gerund(&self, form: &str) -> Option<String> {
        let is_verb = |entry: &Entry| PartOfSpeech::of(entry.kind) == PartOfSpeech::Verb;
        lemmas(form, Inflection::Gerund).into_iter().find(|lemma| {
            let finite = inflect(lemma, Inflection::ThirdSingular);
            self.lexicon.by_lemma(lemma).iter().any(is_verb)
                || self.built_in(lemma).iter().any(|it| is_verb(&it.entry))
                || self.spellings.contains(&*finite)
        })
    }

    fn candidates(&mut self, form: &Symbol) -> Vec<Candidate> {
        let declared = self.lexicon.by_form(form);
        let mut found = self.built_in(form);
        let is_known = !declared.is_empty() || !found.is_empty();
        // Anyone may coin "logs-in" or "is logged-in", whatever else the parts spell.
        let is_open_ended = declared.is_empty() && form.contains('-');
        if guess::is_guessable(form) && (!is_known || is_open_ended) {
            let mut guesses = self.guesses(form);
            guesses.retain(|guess| !has_class(&found, &guess.entry));
            guesses.iter_mut().for_each(|it| it.is_rare |= is_known);
            found.append(&mut guesses);
        } else if let Some(listed) = found.first()
            && self.verb_of_gerund(form).is_some()
        {
            let entry = Entry::new(Kind::Adjective, form.clone(), form.clone());
            if !has_class(&found, &entry) {
                let (layer, is_rare) = (listed.layer.max(Layer::WordNet), true);
                found.push(Candidate {
                    entry,
                    layer,
                    is_rare,
                });
            }
        }
        self.choose_lemmas(&mut found);

        // What the user declares replaces its own class, and comes before the others.
        let part = |entry: &Entry| PartOfSpeech::of(entry.kind);
        found.retain(|it| declared.iter().all(|own| part(own) != part(&it.entry)));
        found
            .iter_mut()
            .for_each(|it| it.is_rare |= !declared.is_empty());
        let declared = declared.iter().map(|entry| Candidate {
            entry: entry.clone(),
            layer: Layer::Declared,
            is_rare: false,
        });
        declared.chain(found).collect()
    }

    /// The guesses for a form. A compound noun has the gender of its head.
    pub fn guesses(&self, form: &Symbol) -> Vec<Candidate> {
        let mut guesses = guess::candidates(form);
        for Candidate { entry, .. } in &mut guesses {
            if PartOfSpeech::of(entry.kind) == PartOfSpeech::Noun {
                entry.gender = self.gender_of_head(&entry.lemma).unwrap_or(Gender::Open);
            }
        }
        guesses
    }

    fn gender_of_head(&self, compound: &str) -> Option<Gender> {
        let parts: Vec<_> = compound.split('-').collect();
        let head = match parts[1..].iter().position(|part| is_preposition(part)) {
            Some(before) if before + 2 < parts.len() => parts[before],
            None if parts.len() > 1 => parts[parts.len() - 1],
            _ => return None,
        };
        let listed = self.built_in(head).into_iter().map(|it| it.entry);
        let mut entries = self.lexicon.by_form(head).iter().cloned().chain(listed);
        let noun = entries.find(|entry| PartOfSpeech::of(entry.kind) == PartOfSpeech::Noun)?;
        Some(noun.gender)
    }

    /// Keeps one lemma for each inflection: the one that the text or a lexicon bears out, else the
    /// best known, else the likeliest.
    fn choose_lemmas(&mut self, candidates: &mut Vec<Candidate>) {
        let slot = |it: &Candidate| (PartOfSpeech::of(it.entry.kind), inflection(it.entry.kind));
        let mut slots: Vec<_> = candidates.iter().map(slot).collect();
        slots.dedup();
        for own in slots {
            let mut rivals: Vec<_> = candidates.iter().filter(|it| slot(it) == own).collect();
            rivals.dedup_by_key(|it| it.entry.lemma.clone());
            rivals.sort_by_cached_key(|it| self.rank(it));
            let [best, next, ..] = rivals[..] else {
                continue;
            };
            let Entry { form, lemma, .. } = best.entry.clone();
            if self.rank(best) == self.rank(next) {
                let other = next.entry.lemma.clone();
                self.tied_lemmas.insert((form, lemma.clone()), other);
            }
            candidates.retain(|it| slot(it) != own || it.entry.lemma == lemma);
        }
    }

    /// Ranks the evidence for a candidate's lemma. The lowest rank is the best.
    fn rank(&self, candidate: &Candidate) -> impl Ord + use<> {
        let Entry { form, lemma, .. } = &candidate.entry;
        let is_other_spelling = |word: &str| word != &**form && self.spellings.contains(word);
        let is_named = is_other_spelling(lemma) || !self.lexicon.by_lemma(lemma).is_empty();
        let mut forms = INFLECTIONS.iter().map(|&it| inflect(lemma, it));
        let is_inflected = forms.any(|other| is_other_spelling(&other));
        let is_likely = candidate.layer != Layer::Guessed || is_likely_lemma(lemma);
        (!is_named, !is_inflected, candidate.layer, !is_likely)
    }
}

fn has_class(candidates: &[Candidate], entry: &Entry) -> bool {
    let class = entry.kind.class();
    candidates.iter().any(|it| it.entry.kind.class() == class)
}
