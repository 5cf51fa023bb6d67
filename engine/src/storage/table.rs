//! The rows of a relation, and the same rows in each other order of columns that was asked for.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::statistics::Statistics;
use super::{Trie, View};

/// Columns of a table, in the order in which a trie holds them.
pub(crate) type Order = SmallVec<[u32; 4]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    rows: Trie,
    indexes: Indexes,
    statistics: OnceLock<Statistics>,
}

/// A list that grows behind a shared reference, so readers on many threads take no lock.
type Indexes = OnceLock<Box<Index>>;

#[derive(Clone, Debug)]
struct Index {
    order: Order,
    rows: Trie,
    next: Indexes,
}

impl From<Trie> for Table {
    fn from(rows: Trie) -> Self {
        Self {
            rows,
            ..Self::default()
        }
    }
}

impl Table {
    pub fn rows(&self) -> &Trie {
        &self.rows
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.indexes().map(|it| it.rows.bytes()).sum::<usize>()
    }

    fn indexes(&self) -> impl Iterator<Item = &Index> {
        std::iter::successors(self.indexes.get(), |index| index.next.get()).map(|it| &**it)
    }

    /// The orders that are ready, beside the natural one.
    pub fn orders(&self) -> impl Iterator<Item = &Order> {
        self.indexes().map(|index| &index.order)
    }

    /// The rows in this order, if that takes no work.
    #[inline]
    pub fn ready(&self, order: &[u32]) -> Option<View<'_>> {
        if order.is_sorted() || self.is_empty() {
            return Some(self.rows.view());
        }
        let index = self.indexes().find(|index| *index.order == *order)?;
        Some(index.rows.view())
    }

    /// The rows in this order, which from now on is kept up to date.
    pub fn ordered(&self, order: &[u32]) -> View<'_> {
        if let Some(view) = self.ready(order) {
            return view;
        }
        let rows = Trie::projection(self.rows.view(), order);
        let mut link = &self.indexes;
        loop {
            let index = link.get_or_init(|| {
                Box::new(Index {
                    order: order.into(),
                    rows: rows.clone(),
                    next: Indexes::new(),
                })
            });
            if *index.order == *order {
                return index.rows.view();
            }
            link = &index.next;
        }
    }

    pub fn retain_orders(&mut self, is_wanted: impl Fn(&Order) -> bool) {
        let mut rest = self.indexes.take();
        let mut link = &self.indexes;
        while let Some(mut index) = rest {
            rest = index.next.take();
            if is_wanted(&index.order) {
                link = &link.get_or_init(|| index).next;
            }
        }
    }

    pub fn insert_all(&mut self, other: &Self) {
        self.rows.insert_all(other.rows.view());
        self.edit_indexes(other, Trie::insert_all);
    }

    pub fn remove_all(&mut self, other: &Self) {
        self.rows.remove_all(other.rows.view());
        self.edit_indexes(other, Trie::remove_all);
    }

    /// Takes `rows`, which are the present ones after this change, so as to share them.
    pub fn replace(&mut self, rows: Trie, added: &Self, removed: &Self) {
        self.rows = rows;
        self.edit_indexes(removed, Trie::remove_all);
        self.edit_indexes(added, Trie::insert_all);
    }

    fn edit_indexes(&mut self, other: &Self, operation: fn(&mut Trie, View)) {
        let mut link = &mut self.indexes;
        while let Some(index) = link.get_mut() {
            operation(&mut index.rows, other.ordered(&index.order));
            link = &mut index.next;
        }
        let rows = self.len();
        if (self.statistics.get()).is_some_and(|it| rows > 2 * it.rows || it.rows > 2 * rows) {
            self.statistics.take();
        }
    }

    /// About how many different ids `column` holds. At least 1.
    pub fn distinct(&self, column: usize) -> f64 {
        let rows = self.rows.view();
        let leading = || self.indexes().find(|it| it.order[0] as usize == column);
        if rows.len() <= 1 {
            1.0
        } else if column == 0 {
            rows.keys() as f64
        } else if let Some(index) = leading() {
            index.rows.view().keys() as f64
        } else {
            let statistics = (self.statistics).get_or_init(|| Statistics::of(rows, rows.width()));
            statistics.distinct[column].min(rows.len() as f64)
        }
    }
}
