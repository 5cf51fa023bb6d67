//! Tries against `BTreeSet`, on data that takes every shape: sparse, dense, clustered and huge ids.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::groups::Set;
use super::{Groups, Id, Table, Trie, Union, View};

type Reference = BTreeSet<Vec<Id>>;

/// For each column, where its ids lie.
fn ranges(random: &mut TestRng, width: usize) -> Vec<(Id, Id)> {
    let starts = [0, 200, 65_000, 1 << 30, Id::MAX - 50];
    let spans = [1, 4, 40, 700, 9000, 1 << 20, Id::MAX];
    let mut pick = |from: &[Id]| from[random.random_range(0..from.len())];
    (0..width).map(|_| (pick(&starts), pick(&spans))).collect()
}

fn rows(random: &mut TestRng, ranges: &[(Id, Id)]) -> Vec<Vec<Id>> {
    let count = [1, 3, 20, 150, 2000][random.random_range(0..5)];
    let mut id = |&(start, span): &(Id, Id)| start.wrapping_add(random.random_range(0..span));
    (0..count)
        .map(|_| ranges.iter().map(&mut id).collect())
        .collect()
}

fn assert_same(trie: &Trie, expected: &Reference) {
    let (mut rows, mut expected_rows) = (trie.view().rows(), expected.iter());
    while let Some(row) = rows.next_row() {
        assert_eq!(Some(row), expected_rows.next().map(Vec::as_slice));
        assert!(!trie.view().under(row.iter().copied()).is_empty());
    }
    assert_eq!(expected_rows.next(), None);
    assert_eq!(
        (trie.len(), trie.is_empty()),
        (expected.len(), expected.is_empty())
    );
    let mut keys: Vec<Id> = expected.iter().map(|row| row[0]).collect();
    keys.dedup();
    let mut visited = Vec::new();
    trie.view().append_keys(&mut visited);
    assert_eq!((trie.view().keys(), visited), (keys.len(), keys));
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

#[test]
fn changes_agree_with_a_btree_and_leave_clones_alone() {
    let random = &mut seeded();
    for case in 0..120 {
        let width = [1, 1, 2, 2, 3, 5][case % 6];
        let mut where_ids_lie = ranges(random, width);
        let (mut trie, mut expected) = (Trie::EMPTY, Reference::new());
        for _ in 0..8 {
            if random.random_ratio(1, 4) {
                where_ids_lie = ranges(random, width);
            }
            let mut change = rows(random, &where_ids_lie);
            let stride = [1, 3, 200, 5000][random.random_range(0..4)];
            change.extend(expected.iter().step_by(stride).cloned());
            let other = Trie::of_rows(&mut change.concat(), width);
            let (clone, rows_before) = (trie.clone(), expected.len());
            if random.random_ratio(2, 3) {
                trie.insert_all(other.view());
                expected.extend(change);
            } else {
                trie.remove_all(other.view());
                change.iter().for_each(|row| _ = expected.remove(row));
            }
            assert_same(&trie, &expected);
            assert_eq!(clone.len(), rows_before);
        }
    }
}

#[test]
fn sets_under_keys_make_the_same_trie_as_their_rows() {
    let random = &mut seeded();
    for case in 0..40 {
        let (keys, last) = (ranges(random, 1 + case % 2), ranges(random, 1));
        let (mut groups, mut expected) = (Groups::default(), Reference::new());
        for key in rows(random, &keys)
            .into_iter()
            .take(if case % 4 == 0 { 150 } else { 12 })
        {
            let mut set = rows(random, &last);
            set.truncate(if case % 4 == 0 { 9 } else { usize::MAX });
            groups.push(&key, Set::Built(Trie::of_rows(&mut set.concat(), 1)));
            expected.extend(set.into_iter().map(|id| [key.clone(), id].concat()));
        }
        assert_same(&groups.take(&mut Union::default(), View::EMPTY), &expected);
    }
}

#[test]
fn an_index_follows_its_table() {
    let random = &mut seeded();
    let ranges = [(0, 300), (1 << 30, 40), (9, 9)];
    let (mut table, mut expected) = (Table::default(), Reference::new());
    for step in 0..20 {
        let change = rows(random, &ranges);
        let other = Table::from(Trie::of_rows(&mut change.concat(), 3));
        let turned = change.iter().map(|row| vec![row[2], row[0], row[1]]);
        if step % 3 == 2 {
            table.remove_all(&other);
            turned.for_each(|row| _ = expected.remove(&row));
        } else {
            table.insert_all(&other);
            expected.extend(turned);
        }
        assert_same(&table.ordered(&[2, 0, 1]).to_trie(), &expected);
    }
    assert_eq!(table.orders().count(), 1);
}
