//! Words of open gender. No pronoun may choose between two antecedents by such a word in silence.

use std::collections::hash_map;

use acec_drs::{Diagnostic, Location, Place, Symbol};
use acec_stdlib::messages;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Layer, PartOfSpeech};
use super::{Words, declarations, names, with_gender};
use crate::grammar;
use crate::lexicon::{Entry, Gender};
use crate::reading::Attempt;
use crate::translate::{Antecedent, Narrowing, Translation, translate};

/// A gender that is fixed may let a pronoun fix another. Longer chains are reported as ambiguous.
const ROUNDS: usize = 4;

impl Words<'_> {
    /// Translates a text, with the genders that "who", "which" and its pronouns fix for all of it.
    pub(crate) fn translate(&mut self, attempts: &mut [Attempt]) -> Translation {
        let mut unfixable = FxHashSet::default();
        let mut round = 0;
        loop {
            let parses = attempts
                .iter()
                .map(|it| (&it.sentence, it.result.as_ref().ok()));
            let translation = translate(self.source, self.options.strict, parses);
            let genders = self.fixed_genders(&translation, attempts, &mut unfixable);
            round += 1;
            if genders.is_empty() || round > ROUNDS {
                self.check_pronouns(&translation, attempts);
                return translation;
            }
            self.steps += translation.steps;
            self.apply_genders(&genders, attempts);
        }
    }

    fn is_open_noun(&self, entry: &Entry) -> bool {
        entry.gender == Gender::Open
            && PartOfSpeech::of(entry.kind) == PartOfSpeech::Noun
            && self.dictionary.layer_of(entry) != Layer::Declared
    }

    /// Whether each open noun is a person or a thing, where the text leaves no doubt.
    fn fixed_genders(
        &mut self,
        translation: &Translation,
        attempts: &[Attempt],
        unfixable: &mut FxHashSet<Symbol>,
    ) -> FxHashMap<Symbol, (Gender, Place)> {
        let doubtful = translation
            .resolutions
            .iter()
            .filter(|it| it.rival.is_some());
        let doubtful: FxHashSet<_> = doubtful.map(|it| it.anaphor).collect();
        let mut genders = FxHashMap::default();
        for Narrowing {
            place,
            entry,
            gender,
        } in &translation.narrowings
        {
            if !self.is_open_noun(entry)
                || doubtful.contains(place)
                || unfixable.contains(&entry.lemma)
            {
                continue;
            }
            // One "he" makes a noun a person's, but says nothing of the next such person.
            let gender = if *gender == Gender::Neuter {
                Gender::Neuter
            } else {
                Gender::Human
            };
            match genders.entry(entry.lemma.clone()) {
                hash_map::Entry::Vacant(slot) => drop(slot.insert((gender, *place))),
                hash_map::Entry::Occupied(slot) if slot.get().0 != gender => {
                    let (lemma, (_, there)) = slot.remove_entry();
                    if self.dictionary.layer_of(entry) == Layer::Guessed {
                        let places = [*place, there].map(|at| self.place(attempts, at));
                        self.diagnostics.push(gender_conflict(entry, places));
                    }
                    unfixable.insert(lemma);
                }
                hash_map::Entry::Occupied(_) => {}
            }
        }
        genders
    }

    fn apply_genders(
        &mut self,
        genders: &FxHashMap<Symbol, (Gender, Place)>,
        attempts: &mut [Attempt],
    ) {
        for Attempt { sentence, result } in attempts.iter_mut().filter(|it| it.result.is_ok()) {
            let mut is_changed = false;
            for token in &mut sentence.tokens {
                let fixed = |entry: &Entry| {
                    let (gender, _) = genders.get(&entry.lemma)?;
                    self.is_open_noun(entry)
                        .then(|| with_gender(entry, *gender))
                };
                if token.entries.iter().any(|entry| fixed(entry).is_some()) {
                    let entries = token.entries.iter();
                    token.entries = entries
                        .map(|it| fixed(it).unwrap_or_else(|| it.clone()))
                        .collect();
                    is_changed = true;
                }
            }
            if is_changed {
                *result = grammar::parse(&sentence.tokens, self.options, &mut self.steps);
            }
        }
    }

    fn check_pronouns(&mut self, translation: &Translation, attempts: &[Attempt]) {
        let narrowings = translation.narrowings.iter();
        let narrowings: FxHashMap<_, _> = narrowings.map(|it| (it.place, it)).collect();
        for resolution in &translation.resolutions {
            let (Some(taken), Some(rival), Some(Narrowing { entry, gender, .. })) = (
                &resolution.antecedent,
                &resolution.rival,
                narrowings.get(&resolution.anaphor),
            ) else {
                continue;
            };
            let pronoun = self.place(attempts, resolution.anaphor);
            let [near, far] = [taken, rival].map(|it: &Antecedent| self.place(attempts, it.place));
            let doubt = Doubt {
                pronoun,
                near,
                far,
                entry,
                gender: *gender,
            };
            if names::is_name(entry) && self.lexicon().by_form(&entry.form).is_empty() {
                self.diagnostics.push(doubt.of_name());
            } else if self.is_open_noun(entry) && taken.gender == Gender::Open {
                self.diagnostics.push(doubt.of_noun());
            }
        }
    }

    fn place(&self, attempts: &[Attempt], place: Place) -> Location {
        let sentence = &attempts[place.sentence as usize - 1].sentence;
        match place.token {
            Some(token) => self.locate(sentence, token as usize - 1),
            None => sentence.locate(self.source, sentence.span),
        }
    }
}

fn gender_conflict(entry: &Entry, [here, there]: [Location; 2]) -> Diagnostic {
    let message = format!(
        "`{}` is guessed to be both a person and a thing",
        entry.lemma
    );
    Diagnostic::new(messages::GUESS_CONFLICT, message)
        .label(there, "this says the opposite")
        .at(here)
        .help(format!(
            "if it can be either, declare {}",
            declarations([entry])
        ))
}

/// A pronoun that has taken a word of open gender, although an older one fits.
struct Doubt<'a> {
    pronoun: Location,
    near: Location,
    far: Location,
    entry: &'a Entry,
    /// The gender that the pronoun asks for.
    gender: Gender,
}

impl Doubt<'_> {
    fn of_name(self) -> Diagnostic {
        let (pronoun, near, far) = (self.pronoun.text(), self.near.text(), self.far.text());
        let message = format!(
            "`{pronoun}` is taken to mean `{near}`, whose gender is not known, and not `{far}`"
        );
        let help = format!(
            "if that is right, declare {}; if not, write out who or what is meant",
            declarations([&with_gender(self.entry, self.gender)])
        );
        self.diagnostic(Diagnostic::new(messages::NAME_GENDER, message).help(help))
    }

    fn of_noun(self) -> Diagnostic {
        let (pronoun, near, far) = (self.pronoun.text(), self.near.text(), self.far.text());
        let message = format!(
            "`{pronoun}` can mean `{near}` or `{far}`, since `{near}` may be a person or a thing"
        );
        let mut diagnostic = Diagnostic::new(messages::GUESS_AMBIGUOUS, message);
        let [person, thing] = [("h", Gender::Human), ("n", Gender::Neuter)];
        let options = if self.gender == Gender::Neuter {
            [thing, person]
        } else {
            [person, thing]
        };
        let mut helps = Vec::new();
        for (meant, (prefix, gender)) in [near, far].into_iter().zip(options) {
            let entry = with_gender(self.entry, gender);
            helps.push(format!(
                "for `{meant}`, write `{prefix}:{near}` or declare {}",
                declarations([&entry])
            ));
            diagnostic = diagnostic.repair(self.near.span, format!("{prefix}:{near}"));
        }
        self.diagnostic(diagnostic.help(helps.join("\n")))
    }

    fn diagnostic(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
            .at(self.pronoun.clone())
            .label(self.near.clone(), "the nearest candidate")
            .label(self.far.clone(), "this fits too")
    }
}
