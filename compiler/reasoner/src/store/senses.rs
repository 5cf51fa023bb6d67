//! Binding the words of texts to Wikidata's entities.
//!
//! Reading never looks at the store. Afterwards each name is respelt as its item's one name, and
//! each noun is tied to its class and its property by rules that are themselves ACE, so that proofs
//! can quote them.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_drs::{Atom, Diagnostic, Discourse, Drs, Place, Source, Symbol, Term};
use acec_english::Lexicon;
use acec_stdlib::messages;
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stored::Stored;
use super::tables::StoredRows;
use super::wikidata::{Entity, INSTANCE_OF, LabelSense, Names, SUBCLASS_OF, WordUse, superclasses};
use crate::blocks::Content;
use crate::diagnostics::Error;
use crate::knowledge::Draft;
use crate::reading::statements::{change_atoms, change_terms, visit_atoms};
use crate::reading::{Document, ReadingLog, Text};

/// A note lists this many words, and counts the rest.
const MAX_ANNOUNCED: usize = 20;
/// The nouns for Wikidata's own two relations. No label binds them.
const INSTANCE: &str = "instance";
const SUBCLASS: &str = "subclass";
const INHERITANCE: &str =
    "If X is an n:instance of C and C is a n:subclass of D then X is an n:instance of D.";

/// The words that have been bound since the store was loaded.
#[derive(Clone, Default)]
pub(super) struct Bindings {
    /// Each word that has its rules, with its prefix.
    tied: FxHashSet<(char, Symbol)>,
    /// The nouns that stand for classes, each with its class and all above that.
    classes: Vec<(Symbol, Entity, Arc<FxHashSet<Entity>>)>,
    /// The senses that are not yet in the store.
    senses: BTreeMap<(Symbol, WordUse), Option<Entity>>,
}

/// The rules and tables that tie some words to the store.
#[derive(Default)]
struct Ties {
    rules: Vec<String>,
    /// The template of each table, and the property whose claims are its rows.
    tables: Vec<(String, Entity)>,
}

impl Stored {
    /// Respells the names of a change's texts, announces their words and ties them to the store.
    pub fn resolve_words(&mut self, draft: &mut Draft) -> Result<(), Error> {
        let Some(bindings) = &mut self.disk.bindings else {
            return Ok(());
        };
        let mut names = Names::new(&self.disk.database, &self.memory.vocabulary.declared);
        let mut texts = Vec::new();
        let added = draft.added.iter_mut().flat_map(|it| &mut it.contents);
        let revised = draft.revised.iter_mut().map(|it| &mut it.text);
        for text in added.filter_map(Content::text_mut).chain(revised) {
            draft
                .log
                .diagnostics
                .extend(bindings.resolve(text, &mut names)?);
            texts.push(text.clone());
        }
        draft
            .retracted
            .change_each(|statement| respell(statement, &mut names))?;
        self.bind_words(&texts)
    }

    /// Gives the theory the rules and tables for the words of these texts.
    pub fn bind_words<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a Text>,
    ) -> Result<(), Error> {
        let (database, Some(bindings)) = (&self.disk.database, &mut self.disk.bindings) else {
            return Ok(());
        };
        let mut names = Names::new(database, &self.memory.vocabulary.declared);
        let mut ties = Ties::default();
        if bindings.tied.is_empty() {
            bindings
                .tied
                .extend([('n', INSTANCE.into()), ('n', SUBCLASS.into())]);
            ties.rules.push(INHERITANCE.to_owned());
            ties.tables
                .push(("{{1}} is an n:instance of {{2}}.".to_owned(), INSTANCE_OF));
            ties.tables
                .push(("{{1}} is a n:subclass of {{2}}.".to_owned(), SUBCLASS_OF));
        }
        for (prefix, word) in texts
            .into_iter()
            .flat_map(|text| content_words(&text.discourse.drs))
        {
            if !bindings.tied.insert((prefix, word.clone())) {
                continue;
            }
            let (class, property) = match prefix {
                'n' => (
                    names.meaning(&word, WordUse::Class)?.entity,
                    names.meaning(&word, WordUse::Relation)?.entity,
                ),
                // A verb or an adjective never takes a label, but it may be an id.
                'a' => (Entity::parse(&word).filter(|id| !id.is_property()), None),
                _ => (None, Entity::parse(&word).filter(|id| id.is_property())),
            };
            let spelt = prefixed(prefix, &word);
            let phrase = if prefix == 'n' {
                format!("a {spelt}")
            } else {
                spelt.clone()
            };
            ties.tables.extend(property.map(|property| match prefix {
                'n' => (format!("{{{{2}}}} is {phrase} of {{{{1}}}}."), property),
                _ => (format!("{{{{1}}}} {spelt} {{{{2}}}}."), property),
            }));
            let Some(class) = class else { continue };
            ties.rules.push(format!(
                "If X is an n:instance of {} then X is {phrase}.",
                prefixed('p', &names.name(class)?)
            ));
            if prefix == 'n' {
                ties.rules
                    .extend(bindings.add_class(word, class, superclasses(database, class)?));
            }
        }
        self.tie(ties)
    }

    fn tie(&mut self, ties: Ties) -> Result<(), Error> {
        let mut parts = Vec::new();
        for (template, property) in ties.tables {
            let rows = StoredRows::Claims(property.0);
            parts.push(self.add_table(generated(&template)?, rows, Vec::new()));
        }
        if !ties.rules.is_empty() {
            let content = Content::Text(generated(&ties.rules.join("\n\n"))?);
            parts.push(self.memory.new_part(None, content));
        }
        if !parts.is_empty() {
            self.memory.theory.suppose(parts)?;
        }
        Ok(())
    }

    pub fn record_senses(&self) -> Result<(), Error> {
        for ((word, role), entity) in self
            .disk
            .bindings
            .iter()
            .flat_map(|bindings| &bindings.senses)
        {
            let values = params![&**word, role.key(), entity.map(|entity| entity.0)];
            self.disk
                .database
                .execute("INSERT OR IGNORE INTO sense VALUES (?, ?, ?)", values)?;
        }
        Ok(())
    }
}

impl Bindings {
    /// Respells a text's names, and notes the sense of each word that could have several.
    pub fn resolve(
        &mut self,
        text: &mut Text,
        names: &mut Names,
    ) -> Result<Option<Diagnostic>, Error> {
        let (mut lines, mut first) = (Vec::new(), None);
        for (word, mut role, place) in labelled_words(&text.discourse.drs) {
            let mut meaning = names.meaning(&word, role)?;
            if role == WordUse::Relation && meaning.entity.is_none() {
                (role, meaning) = (WordUse::Class, names.meaning(&word, WordUse::Class)?);
            }
            if meaning.carriers.is_none()
                || self
                    .senses
                    .insert((word.clone(), role), meaning.entity)
                    .is_some()
            {
                continue;
            }
            if let Some(entity) = meaning.entity.filter(|_| role == WordUse::Name) {
                self.senses
                    .insert((names.name(entity)?, role), Some(entity));
            }
            if let Some(line) = announcement(&word, role, meaning, names.is_declared(&word)) {
                lines.push(line);
                first = first.or(Some(place));
            }
        }
        let mut discourse = Discourse::clone(&text.discourse);
        respell(&mut discourse.drs, names)?;
        text.discourse = Arc::new(discourse);
        if lines.len() > MAX_ANNOUNCED {
            let more = lines.drain(MAX_ANNOUNCED..).count();
            lines.push(format!("and {more} more"));
        }
        Ok(first.map(|place| {
            Diagnostic::new(messages::WORD_SENSES, lines.join("; ")).at(text.discourse.locate(place)).help(
                "`acec kb senses STORE WORD` lists the carriers of a label; write `p:Q…` or `n:Q…` for another",
            )
        }))
    }

    /// The rules that put a new class among the others.
    fn add_class(&mut self, noun: Symbol, class: Entity, above: FxHashSet<Entity>) -> Vec<String> {
        let rule = |lower: &str, upper: &str| {
            format!(
                "Every {} is a {}.",
                prefixed('n', lower),
                prefixed('n', upper)
            )
        };
        let mut rules = Vec::new();
        for (other, other_class, above_other) in &self.classes {
            rules.extend(above.contains(other_class).then(|| rule(&noun, other)));
            rules.extend(above_other.contains(&class).then(|| rule(other, &noun)));
        }
        self.classes.push((noun, class, Arc::new(above)));
        rules
    }
}

/// A label that only one entity carries is no ambiguity, and a declared word is no news.
fn announcement(
    word: &str,
    role: WordUse,
    meaning: LabelSense,
    is_declared: bool,
) -> Option<String> {
    Some(match (meaning.entity, meaning.carriers?) {
        (None, _) if is_declared => return None,
        (None, _) if role == WordUse::Name => format!("`{word}` is a new individual"),
        (None, _) => format!("`{word}` is a new noun, as no item carries the label"),
        (Some(_), 0 | 1) => return None,
        (Some(entity), 2) => format!("`{word}` is {entity} (1 other entity carries the label)"),
        (Some(entity), all) => format!(
            "`{word}` is {entity} ({} other entities carry the label)",
            all - 1
        ),
    })
}

fn respell(drs: &mut Drs, names: &mut Names) -> Result<(), Error> {
    let mut spellings = FxHashMap::default();
    for (word, role, _) in labelled_words(drs) {
        if role == WordUse::Name
            && let Some(entity) = names.meaning(&word, role)?.entity
        {
            spellings.insert(word, names.name(entity)?);
        }
    }
    change_atoms(&mut drs.conditions, &mut |atom, _| {
        change_terms(atom, &mut |term| {
            if let Term::Named(name) = term
                && let Some(spelling) = spellings.get(name)
            {
                *name = spelling.clone();
            }
        });
    });
    Ok(())
}

/// The names and nouns of a box, each once in each role, in the order of the sentences.
fn labelled_words(drs: &Drs) -> Vec<(Symbol, WordUse, Place)> {
    let mut owned = FxHashSet::default();
    visit_atoms(drs, |atom, _| {
        if let Atom::Of {
            owned: Term::Referent(referent),
            ..
        } = atom
        {
            owned.insert(*referent);
        }
    });
    let mut words = Vec::new();
    visit_atoms(drs, |atom, place| {
        if let Atom::Object(object) = atom
            && is_noun(object)
        {
            let role = if owned.contains(&object.referent) {
                WordUse::Relation
            } else {
                WordUse::Class
            };
            words.push((object.noun.clone(), role, place));
        }
        for term in atom.terms() {
            term.visit(&mut |term| {
                if let Term::Named(name) = term {
                    words.push((name.clone(), WordUse::Name, place));
                }
            });
        }
    });
    words.sort_by_key(|(.., place)| *place);
    let mut seen = FxHashSet::default();
    words.retain(|(word, role, _)| seen.insert((word.clone(), *role)));
    words
}

/// The nouns, verbs and adjectives of a box, each with the prefix of its class.
fn content_words(drs: &Drs) -> Vec<(char, Symbol)> {
    let mut words = Vec::new();
    visit_atoms(drs, |atom, _| match atom {
        Atom::Object(object) if is_noun(object) => words.push(('n', object.noun.clone())),
        Atom::Predicate { verb, .. } => words.push(('v', verb.clone())),
        Atom::Property(property) => words.push(('a', property.adjective.clone())),
        _ => {}
    });
    words
}

fn is_noun(object: &acec_drs::Object) -> bool {
    !object.is_coordination()
        && !object.is_indefinite_pronoun()
        && ![INSTANCE, SUBCLASS].contains(&&*object.noun)
}

fn prefixed(prefix: char, word: &str) -> String {
    if word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return format!("{prefix}:{word}");
    }
    format!(
        "{prefix}:`{}`",
        word.replace('\\', "\\\\").replace('`', "\\`")
    )
}

/// Reads a text in which every content word has a prefix. It brings no entries of its own.
fn generated(text: &str) -> Result<Text, Error> {
    let options = acec_english::Options {
        strict: false,
        exact_lexicon: true,
        template: true,
    };
    // The names are spelt as the store has them, so they are not normalised as a document's are.
    let document = Document {
        source: Source::new("<Wikidata>", text),
        ..Document::ace("", "")
    };
    let mut text = Text::read(
        &document,
        &Lexicon::default(),
        options,
        &mut ReadingLog::default(),
    )?;
    text.entries = Arc::default();
    Ok(text)
}
