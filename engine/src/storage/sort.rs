//! Sorting rows: by the digits of the first column while there are many, then by comparison.

use rayon::prelude::*;

use super::Id;
use crate::workers::worth_sharing;

/// Below this, counting costs more than comparing.
const FEW_ROWS: usize = 192;
const DIGIT_BITS: u32 = 10;

/// Sorts the rows that lie one after another in `cells`, and drops repeats.
pub(crate) fn sort_rows(cells: &mut Vec<Id>, width: usize) {
    let pair = |a: Id, b: Id| u64::from(a) << 32 | u64::from(b);
    match width {
        2 => sort_distinct(cells, |&[a, b]| pair(a, b)),
        3 => sort_distinct(cells, |&[a, b, c]| (pair(a, b), c)),
        4 => sort_distinct(cells, |&[a, b, c, d]| (pair(a, b), pair(c, d))),
        _ => {
            let mut rows: Vec<&[Id]> = cells.chunks_exact(width).collect();
            rows.sort_unstable();
            rows.dedup();
            *cells = rows.concat();
        }
    }
}

fn sort_distinct<const WIDTH: usize, K: Ord>(
    cells: &mut Vec<Id>,
    key: impl Fn(&[Id; WIDTH]) -> K + Sync,
) {
    let (rows, _) = cells.as_chunks_mut::<WIDTH>();
    sort_by_first(rows, |row| row[0], &|run| run.sort_unstable_by_key(&key));
    let mut kept = rows.len().min(1);
    for next in 1..rows.len() {
        let (row, is_new) = (rows[next], key(&rows[next]) != key(&rows[next - 1]));
        rows[kept] = row;
        kept += usize::from(is_new);
    }
    cells.truncate(kept * WIDTH);
}

/// Sorts by `first`, leaving it to `finish` to sort runs that are short or agree on `first`.
pub(crate) fn sort_by_first<T: Copy + Send + Sync>(
    rows: &mut [T],
    first: impl Fn(&T) -> Id + Copy + Sync,
    finish: &(impl Fn(&mut [T]) + Sync),
) {
    if rows.len() < FEW_ROWS {
        return finish(rows);
    }
    if rows.is_sorted_by_key(first) {
        let runs = rows.chunk_by_mut(|a, b| first(a) == first(b));
        return runs.filter(|run| run.len() > 1).for_each(finish);
    }
    let widen = |(low, high): (Id, Id), id: Id| (low.min(id), high.max(id));
    let (low, high) = rows.iter().map(first).fold((Id::MAX, 0), widen);
    let shift = ((high - low).ilog2() + 1).saturating_sub(DIGIT_BITS.min(rows.len().ilog2() + 1));
    let digit = |row: &T| ((first(row) - low) >> shift) as usize % (1 << DIGIT_BITS);

    let mut ends = [0; 1 << DIGIT_BITS];
    rows.iter().for_each(|row| ends[digit(row)] += 1);
    let (buckets, mut total) = (((high - low) >> shift) as usize + 1, 0);
    for end in &mut ends[..buckets] {
        total += std::mem::replace(end, total);
    }
    let unsorted = rows.to_vec();
    for row in unsorted {
        let end = &mut ends[digit(&row)];
        rows[*end] = row;
        *end += 1;
    }

    let (count, mut rest, mut start) = (rows.len(), rows, 0);
    let buckets = ends[..buckets].iter().filter_map(|&end| {
        let bucket = rest.split_off_mut(..end - std::mem::replace(&mut start, end))?;
        (bucket.len() > 1).then_some(bucket)
    });
    let sort = |bucket: &mut [T]| sort_by_first(bucket, first, finish);
    match worth_sharing(count) {
        true => buckets.collect::<Vec<_>>().into_par_iter().for_each(sort),
        false => buckets.for_each(sort),
    }
}
