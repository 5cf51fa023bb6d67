//! The stated rows of one relation, as a multiset by origin. A row stays until each statement of
//! it is retracted.

use std::sync::Arc;

use crate::program::Origin;
use crate::storage::{Id, Table, Trie};

/// A change to a set of rows: `added` were not in it, and `removed` were.
#[derive(Clone, Default)]
pub(crate) struct Delta {
    pub added: Table,
    pub removed: Table,
}

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }
}

/// One statement or retraction of a row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence {
    pub row: Vec<Id>,
    pub origin: Origin,
    pub is_added: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Stated {
    rows: Trie,
    /// Rows that came singly. Each is followed by the halves of its origin, then by how many times
    /// that origin stated it.
    singles: Trie,
    /// Rows that came in bulk. A row that an origin loaded n times is in n of its layers.
    layers: Arc<Vec<(Origin, Trie)>>,
}

const TAG_COLUMNS: usize = 3;

impl Stated {
    pub fn rows(&self) -> &Trie {
        &self.rows
    }

    /// The least origin that states `row`.
    pub fn origin(&self, row: &[Id]) -> Option<Origin> {
        let under = |rows: &Trie| !rows.view().under(row.iter().copied()).is_empty();
        if !under(&self.rows) {
            return None;
        }
        let mut tags = self.singles.view().under(row.iter().copied()).rows();
        let single =
            (tags.next_row()).map(|tag| Origin(u64::from(tag[0]) << 32 | u64::from(tag[1])));
        let layers = self.layers.iter().filter(|(_, rows)| under(rows));
        layers.map(|(origin, _)| *origin).chain(single).min()
    }

    /// Retractions come first. One of a row that is not stated does nothing.
    pub fn change(&mut self, mut occurrences: Vec<Occurrence>, arity: usize) -> Delta {
        occurrences.sort_unstable();
        let (mut outdated, mut current) = (Vec::new(), Vec::new());
        let mut from_layers = Trie::EMPTY;
        for run in occurrences.chunk_by(|a, b| (&a.row, a.origin) == (&b.row, b.origin)) {
            let Occurrence { row, origin, .. } = &run[0];
            let key = (row.iter().copied()).chain([(origin.0 >> 32) as Id, origin.0 as Id]);
            let times = self.singles.view().under(key.clone());
            let before = if times.is_empty() {
                0
            } else {
                times.bounds().0
            };
            let retracted = run.partition_point(|it| !it.is_added) as u32;
            let after = before.saturating_sub(retracted) + (run.len() as u32 - retracted);
            for (cells, times) in [(&mut outdated, before), (&mut current, after)] {
                if times > 0 {
                    cells.extend(key.clone().chain([times]));
                }
            }
            for _ in before..retracted {
                from_layers.absorb(self.peel(*origin, Trie::of_row(row)));
            }
        }
        let [outdated, current] =
            [outdated, current].map(|mut it| Trie::of_rows(&mut it, arity + TAG_COLUMNS));
        self.singles.remove_all(outdated.view());
        self.singles.insert_all(current.view());
        let columns: Vec<_> = (0..arity as u32).collect();
        let [mut doubtful, stated] =
            [outdated, current].map(|it| Trie::projection(it.view(), &columns));
        doubtful.absorb(from_layers);
        Delta {
            added: self.gain(&stated),
            removed: self.lose(doubtful),
        }
    }

    pub fn load(&mut self, origin: Origin, rows: &Trie) -> Delta {
        let layers = Arc::make_mut(&mut self.layers);
        let mut unplaced = rows.clone();
        for (_, layer) in layers.iter_mut().filter(|(it, _)| *it == origin) {
            let repeated = unplaced.intersection(layer);
            layer.absorb(std::mem::replace(&mut unplaced, repeated));
        }
        if !unplaced.is_empty() {
            layers.push((origin, unplaced));
        }
        Delta {
            added: self.gain(rows),
            ..Delta::default()
        }
    }

    /// Retracts one load of each of `rows`, or with `None`, all that `origin` loaded.
    pub fn unload(&mut self, origin: Origin, rows: Option<Trie>) -> Delta {
        let mut doubtful = Trie::EMPTY;
        match rows {
            Some(rows) => doubtful = self.peel(origin, rows),
            None => (Arc::make_mut(&mut self.layers).extract_if(.., |(it, _)| *it == origin))
                .for_each(|(_, layer)| doubtful.absorb(layer)),
        }
        Delta {
            removed: self.lose(doubtful),
            ..Delta::default()
        }
    }

    /// Takes each of `rows` from one layer of `origin`. Returns those that were in one.
    fn peel(&mut self, origin: Origin, mut rows: Trie) -> Trie {
        let layers = Arc::make_mut(&mut self.layers);
        let mut taken = Trie::EMPTY;
        for (_, layer) in layers.iter_mut().rev().filter(|(it, _)| *it == origin) {
            let found = rows.intersection(layer);
            layer.remove_all(found.view());
            rows.remove_all(found.view());
            taken.absorb(found);
        }
        layers.retain(|(_, layer)| !layer.is_empty());
        taken
    }

    fn gain(&mut self, rows: &Trie) -> Table {
        let added = rows.difference(&self.rows);
        self.rows.insert_all(added.view());
        added.into()
    }

    /// Drops those of `rows` that nothing states any more.
    fn lose(&mut self, mut rows: Trie) -> Table {
        (self.layers.iter()).for_each(|(_, layer)| rows.remove_all(layer.view()));
        if !self.singles.is_empty() {
            let singles = self.singles.view();
            rows = rows.filter(|row| singles.under(row.iter().copied()).is_empty());
        }
        self.rows.remove_all(rows.view());
        rows.into()
    }
}
