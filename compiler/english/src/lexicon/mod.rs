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
}

type Index = FxHashMap<Symbol, Arc<[Entry]>>;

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
        for (index, key) in [
            (&mut self.by_form, &entry.form),
            (&mut self.by_lemma, &entry.lemma),
        ] {
            let entries = Arc::make_mut(index).entry(Arc::clone(key)).or_default();
            *entries = entries.iter().chain([&entry]).cloned().collect();
        }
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

    /// The entries of all forms of a symbol, in the order of their declaration.
    pub fn by_lemma(&self, lemma: &str) -> &[Entry] {
        self.by_lemma.get(lemma).map_or(&[], |entries| entries)
    }

    /// All entries, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.by_form.values().flat_map(|entries| entries.iter())
    }

    pub fn is_empty(&self) -> bool {
        self.by_form.is_empty()
    }
}
