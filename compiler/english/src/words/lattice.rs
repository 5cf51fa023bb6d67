//! A sentence with every entry that each of its tokens might have.

use std::rc::Rc;
use std::sync::Arc;

use acec_drs::Symbol;
use acec_stdlib::vocabulary::is_preposition;

use super::candidate::{Candidate, Layer, PartOfSpeech};
use super::{TextWords, guess, names, units};
use crate::lexicon::{Entry, Kind};
use crate::token::{Keyword, Origin, Token, TokenKind};

/// The candidates of one word.
#[derive(Debug)]
pub(crate) struct Choices {
    pub candidates: Vec<Candidate>,
    /// The entries that are not rare.
    pub usual: Arc<[Entry]>,
    pub all: Arc<[Entry]>,
}

impl Choices {
    pub fn new(candidates: Vec<Candidate>) -> Rc<Self> {
        let usual = candidates.iter().filter(|it| !it.is_rare);
        Rc::new(Self {
            usual: usual.map(|it| it.entry.clone()).collect(),
            all: candidates.iter().map(|it| it.entry.clone()).collect(),
            candidates,
        })
    }

    /// The candidate that an entry came from. Its gender may have been narrowed since.
    pub fn find(&self, entry: &Entry) -> Option<&Candidate> {
        self.candidates.iter().find(|Candidate { entry: own, .. }| {
            (own.kind, &own.lemma, &own.preposition)
                == (entry.kind, &entry.lemma, &entry.preposition)
        })
    }

    pub fn has_rare(&self) -> bool {
        self.usual.len() < self.all.len()
    }

    pub fn without(self: Rc<Self>, is_out: impl Fn(&Candidate) -> bool) -> Rc<Self> {
        if !self.candidates.iter().any(&is_out) {
            return self;
        }
        Self::new(
            self.candidates
                .iter()
                .filter(|it| !is_out(it))
                .cloned()
                .collect(),
        )
    }
}

pub(crate) struct Lattice {
    pub tokens: Vec<Token>,
    /// The tokens whose entries are open to choice, in order.
    pub choices: Vec<(usize, Rc<Choices>)>,
}

impl Lattice {
    pub fn choices_at(&self, token: usize) -> Option<&Rc<Choices>> {
        let at = self.choices.binary_search_by_key(&token, |(at, _)| *at);
        Some(&self.choices[at.ok()?].1)
    }
}

impl TextWords<'_> {
    /// Gives the tokens all their possible entries.
    ///
    /// With `keeps_classes`, a guess has only the class that other sentences have given it.
    pub(crate) fn lattice(&mut self, mut tokens: Vec<Token>, keeps_classes: bool) -> Lattice {
        if let Some(first) = tokens.first_mut() {
            read_capital_preposition(first);
        }
        let mut choices = Vec::new();
        let mut may_be_infinitive = false;
        for at in 0..tokens.len() {
            may_be_infinitive |= tokens[at].keyword.is_some_and(governs_infinitive);
            let token = &mut tokens[at];
            if token.kind == TokenKind::Quoted && token.origin != Origin::Capital {
                choices.push((at, self.quoted(token)));
            } else if token.kind == TokenKind::Word && !token.text.starts_with(char::is_uppercase) {
                let mut own = self.dictionary.choices(&token.text);
                if token.origin == Origin::Capital || own.all.is_empty() {
                    continue;
                }
                if !may_be_infinitive {
                    own = own.without(is_inflected_infinitive);
                }
                if keeps_classes {
                    own = own.without(|candidate| self.has_other_class(candidate));
                }
                choices.push((at, units::in_context(own, &tokens, at, self.measures_nouns)));
            }
        }
        Lattice { tokens, choices }
    }

    /// A backquoted word is a name, if the lexicon does not say otherwise.
    fn quoted(&self, token: &Token) -> Rc<Choices> {
        let candidate = |is_rare| {
            move |entry| Candidate {
                entry,
                layer: Layer::Declared,
                is_rare,
            }
        };
        let declared = token.entries.iter().cloned().map(candidate(false));
        let name = names::entries(&token.text, &token.text);
        let name = name.into_iter().map(candidate(!token.entries.is_empty()));
        Choices::new(declared.chain(name).collect())
    }

    fn has_other_class(&self, Candidate { entry, layer, .. }: &Candidate) -> bool {
        let part = |entry: &Entry| PartOfSpeech::of(entry.kind);
        let earlier = || self.lexicon().by_lemma(&entry.lemma).first().map(part);
        let fixed = self
            .guessed_parts
            .get(&entry.lemma)
            .map(|(fixed, _)| *fixed);
        *layer == Layer::Guessed && fixed.or_else(earlier).is_some_and(|it| it != part(entry))
    }
}

/// Lets a sentence's first word be a built-in preposition.
///
/// The scanner takes "In" for a name, since it knows only the declared prepositions.
fn read_capital_preposition(first: &mut Token) {
    if first.kind != TokenKind::Word || !first.text.starts_with(char::is_uppercase) {
        return;
    }
    let word: Symbol = first.text.to_lowercase().into();
    if first.text.get(1..) == word.get(1..) && &*word != "of" && is_preposition(&word) {
        let entry = Entry::new(Kind::Preposition, word.clone(), word);
        first.entries = first.entries.iter().cloned().chain([entry]).collect();
        first.origin = Origin::Declared;
    }
}

/// Whether a guess takes a form such as "zorps" for an infinitive or a plural verb. That is allowed
/// only after "to" or an auxiliary, so that "some men zorps" is rejected.
fn is_inflected_infinitive(
    Candidate {
        entry,
        layer,
        is_rare,
    }: &Candidate,
) -> bool {
    *is_rare
        && *layer == Layer::Guessed
        && PartOfSpeech::of(entry.kind) == PartOfSpeech::Verb
        && guess::looks_inflected(entry)
}

fn governs_infinitive(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, To | Do | Does | Can | Must | Should | May)
}
