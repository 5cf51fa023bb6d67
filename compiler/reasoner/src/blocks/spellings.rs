//! `Ann Lee` and `Ann-Lee` are one name, in whichever files, cells and questions they stand.
//!
//! The first spelling that a knowledge base meets is the one that it keeps. Ids alone stay apart.

use std::sync::Arc;

use acec_drs::{Cell, Discourse, Location, Symbol, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::part::Content;
use crate::data::{Datum, Stretch, Values, cells_in, is_exact};
use crate::diagnostics::Error;
use crate::reading::statements::{change_atoms, change_terms, visit_atoms};

/// Spellings by their form with spaces.
pub(crate) type Layer = FxHashMap<String, Symbol>;
/// Finds the spelling that a store has for a form with spaces.
pub(crate) type StoredSpellings = Arc<dyn Fn(&str) -> Result<Option<Symbol>, Error> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Spellings {
    /// Clones share the layers, and only ever add to one of their own.
    pub layers: Vec<Arc<Layer>>,
    pub stored: Option<StoredSpellings>,
}

impl Spellings {
    /// The known spelling of a name, if it is a run of words and there is one.
    pub fn find(&self, name: &str) -> Result<Option<Symbol>, Error> {
        if !is_run(name) {
            return Ok(None);
        }
        match self.get(&name.replace('-', " "))? {
            Some(other) if *other != *name => Ok(self.get(&id_key(name))?.or(Some(other))),
            known => Ok(known),
        }
    }

    fn get(&self, key: &str) -> Result<Option<Symbol>, Error> {
        match (
            self.layers.iter().find_map(|layer| layer.get(key)),
            &self.stored,
        ) {
            (None, Some(stored)) => stored(key),
            (found, _) => Ok(found.cloned()),
        }
    }

    fn insert(&mut self, key: String, name: &str) {
        if self.layers.last_mut().and_then(Arc::get_mut).is_none() {
            self.layers.push(Arc::default());
        }
        let own = self.layers.last_mut().and_then(Arc::get_mut);
        (own.expect("the last layer is not shared")).insert(key, name.into());
    }

    /// The known spelling of a name, if that differs. A new name becomes the known spelling.
    fn spelling_to_take(&mut self, name: &str) -> Result<Option<Symbol>, Error> {
        let known = self.find(name)?;
        if known.is_none() && is_run(name) {
            self.insert(name.replace('-', " "), name);
        }
        Ok(known.filter(|known| **known != *name))
    }

    /// Forgets the names that are in none of these contents.
    pub fn relearn(&mut self, contents: Vec<Content>) -> Result<(), Error> {
        self.layers.clear();
        (contents.into_iter()).try_for_each(|mut it| self.respell_content(&mut it))
    }

    pub fn respell_content(&mut self, content: &mut Content) -> Result<(), Error> {
        let (text, table) = match content {
            Content::Text(text) => return self.respell(&mut text.discourse),
            Content::Table(text, table) => (text, table),
            Content::StoredTable(..) | Content::Datalog(_) | Content::Lexicon(_) => return Ok(()),
        };
        self.respell(&mut text.discourse)?;
        let (mut changes, mut buffer) = (FxHashMap::default(), String::new());
        let cells = cells_in(&text.discourse.drs, "");
        let mut positions =
            Vec::from_iter(cells.iter().map(|it| (!is_exact(it), table.position(it))));
        // Ids come first, so that no other column gives one of them another spelling.
        positions.sort_unstable();
        for (may_change, position) in positions {
            for row in table
                .stretches(position)
                .iter()
                .flat_map(Stretch::rows_with_long_names)
            {
                if let Datum::Name(name) = table.datum(row, position, &mut buffer) {
                    if !may_change {
                        if is_run(name) {
                            self.insert(id_key(name), name);
                        }
                        continue;
                    }
                    changes.extend(
                        self.spelling_to_take(name)?
                            .map(|spelling| (name.to_owned(), spelling)),
                    );
                }
            }
        }
        if !changes.is_empty() {
            *table = Arc::new(Respelt {
                table: Arc::clone(table),
                changes,
            });
        }
        Ok(())
    }

    /// Respells the names of a text. Two spellings in one DRS were backquoted to keep them apart.
    pub fn respell(&mut self, discourse: &mut Arc<Discourse>) -> Result<(), Error> {
        let mut names = Vec::new();
        visit_atoms(&discourse.drs, |atom, _| {
            for term in atom.terms() {
                term.visit(&mut |term| match term {
                    Term::Named(name) if is_run(name) => names.push(name.clone()),
                    _ => {}
                });
            }
        });
        let mut changes = FxHashMap::default();
        for name in &names {
            changes.extend(
                self.spelling_to_take(name)?
                    .map(|spelling| (name, spelling)),
            );
        }
        let own: FxHashSet<_> = names.iter().collect();
        changes.retain(|_, spelling| !own.contains(spelling));
        if !changes.is_empty() {
            change_atoms(
                &mut Arc::make_mut(discourse).drs.conditions,
                &mut |atom, _| {
                    change_terms(atom, &mut |term| {
                        if let Term::Named(name) = term
                            && let Some(spelling) = changes.get(name)
                        {
                            *name = spelling.clone();
                        }
                    });
                },
            );
        }
        Ok(())
    }
}

/// The key under which an id of a table keeps its own spelling.
fn id_key(name: &str) -> String {
    format!("={name}")
}

/// Whether a name is several capitalised words, so that a text may write it either way.
fn is_run(name: &str) -> bool {
    // Most names in tables are identifiers that end in a digit.
    let words = || name.split([' ', '-']);
    !name.ends_with(|c: char| c.is_ascii_digit())
        && words().nth(1).is_some()
        && words().all(|word| word.starts_with(char::is_uppercase))
}

/// A table in which some names take another spelling.
struct Respelt {
    table: Arc<dyn Values>,
    changes: FxHashMap<String, Symbol>,
}

impl Values for Respelt {
    fn position(&self, cell: &Cell) -> usize {
        self.table.position(cell)
    }

    fn len(&self) -> usize {
        self.table.len()
    }

    fn datum<'a>(&'a self, row: usize, position: usize, buffer: &'a mut String) -> Datum<'a> {
        match self.table.datum(row, position, buffer) {
            Datum::Name(name) => {
                Datum::Name(self.changes.get(name).map_or(name, |spelling| spelling))
            }
            other => other,
        }
    }

    /// No plain name is a run of words, so none is respelt.
    fn stretches(&self, position: usize) -> Vec<Stretch<'_>> {
        self.table.stretches(position)
    }

    fn is_percentage(&self, row: usize, position: usize) -> bool {
        self.table.is_percentage(row, position)
    }

    fn origin(&self, row: usize) -> (&str, usize) {
        self.table.origin(row)
    }

    fn locate(&self, row: usize) -> Location {
        self.table.locate(row)
    }
}
