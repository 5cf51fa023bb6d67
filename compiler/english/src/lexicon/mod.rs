//! The words that a user declares.

mod entry;
mod format;

use std::sync::Arc;

use acec_drs::{Diagnostic, Source, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

pub use entry::{Entry, Gender, Kind, WordClass};

/// The user's entries, by form and by lemma. A clone shares them until one side changes.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    by_form: Arc<Index>,
    by_lemma: Arc<Index>,
    remembered_by_form: Arc<Index>,
    remembered_by_lemma: Arc<Index>,
    lacks_wordnet: bool,
}

type Index = FxHashMap<Symbol, Arc<[Entry]>>;

fn append(index: &mut Arc<Index>, key: &Symbol, entry: &Entry) {
    let entries = Arc::make_mut(index).entry(Arc::clone(key)).or_default();
    *entries = entries.iter().chain([entry]).cloned().collect();
}

impl Lexicon {
    /// Adds all entries of a file in APE's format, or none if one is malformed.
    ///
    /// They hide the entries of the same form and kind that were there before. Within the file,
    /// the first such entry is tried first.
    pub fn load(&mut self, source: &Arc<Source>) -> Vec<Diagnostic> {
        let entries = match format::read(source) {
            Ok(entries) => entries,
            Err(diagnostics) => return diagnostics,
        };
        let mut declared = FxHashSet::default();
        for entry in entries {
            if declared.insert((Arc::clone(&entry.form), entry.kind)) {
                self.hide(&entry.form, entry.kind);
            }
            self.add(entry);
        }
        Vec::new()
    }

    /// Adds an entry after those that its form already has.
    pub fn add(&mut self, entry: Entry) {
        if self.by_form(&entry.form).contains(&entry) {
            return;
        }
        append(&mut self.by_form, &entry.form, &entry);
        append(&mut self.by_lemma, &entry.lemma, &entry);
    }

    /// Notes the entries that an accepted text relied on, without declaring them. Later texts then
    /// give its words the same lemmas and names, and are checked against them for misspellings.
    pub fn remember(&mut self, entries: &[Entry]) {
        for entry in entries {
            let known = [self.by_form(&entry.form), self.remembered_as(&entry.form)];
            if !known.iter().any(|known| known.contains(entry)) {
                append(&mut self.remembered_by_form, &entry.form, entry);
                append(&mut self.remembered_by_lemma, &entry.lemma, entry);
            }
        }
    }

    /// Drops some entries, whether they were declared or remembered.
    pub fn forget(&mut self, is_gone: impl Fn(&Entry) -> bool) {
        for index in [
            &mut self.by_form,
            &mut self.by_lemma,
            &mut self.remembered_by_form,
            &mut self.remembered_by_lemma,
        ] {
            Arc::make_mut(index).retain(|_, entries| {
                if entries.iter().any(&is_gone) {
                    *entries = entries.iter().filter(|it| !is_gone(it)).cloned().collect();
                }
                !entries.is_empty()
            });
        }
    }

    /// All remembered entries, in no particular order.
    pub fn remembered(&self) -> impl Iterator<Item = &Entry> {
        self.remembered_by_form.values().flat_map(|it| it.iter())
    }

    pub(crate) fn remembered_as(&self, form: &str) -> &[Entry] {
        self.remembered_by_form.get(form).map_or(&[], |it| it)
    }

    /// The same lexicon, with only the core of the built-in vocabulary behind it.
    pub fn without_wordnet(self) -> Self {
        Self {
            lacks_wordnet: true,
            ..self
        }
    }

    pub(crate) fn uses_wordnet(&self) -> bool {
        !self.lacks_wordnet
    }

    fn hide(&mut self, form: &str, kind: Kind) {
        let entries = self.by_form(form).iter();
        let hidden: Vec<Entry> = entries.filter(|e| e.kind == kind).cloned().collect();
        for entry in &hidden {
            for (index, key) in [
                (&mut self.by_form, &entry.form),
                (&mut self.by_lemma, &entry.lemma),
            ] {
                if let Some(entries) = Arc::make_mut(index).get_mut(key) {
                    *entries = entries.iter().filter(|e| *e != entry).cloned().collect();
                }
            }
        }
    }

    /// The entries of a word as a text spells it, in the order of their declaration.
    pub fn by_form(&self, form: &str) -> &[Entry] {
        self.by_form.get(form).map_or(&[], |entries| entries)
    }

    pub(crate) fn shared(&self, form: &str) -> Arc<[Entry]> {
        self.by_form.get(form).cloned().unwrap_or_default()
    }

    /// The entries of all forms of a symbol, in the order of their declaration. If none is declared,
    /// the remembered ones.
    pub fn by_lemma(&self, lemma: &str) -> &[Entry] {
        let entries = self.by_lemma.get(lemma);
        let entries = entries.or_else(|| self.remembered_by_lemma.get(lemma));
        entries.map_or(&[], |entries| entries)
    }

    /// All entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.by_form.values().flat_map(|entries| entries.iter())
    }

    pub fn is_empty(&self) -> bool {
        self.by_form.is_empty()
    }
}
