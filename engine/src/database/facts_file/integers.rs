//! The fastest way through a fact file: rows of small integers, which need no interner and so can
//! be read on several threads.

use rayon::prelude::*;

use crate::storage::{Id, inline_id};
use crate::workers::worth_sharing;

const PART_BYTES: usize = 1 << 15;

/// Appends the cells of the rows that `bytes` start with, and returns the bytes from the first row
/// that needs more care.
pub(super) fn read_integer_rows<'a>(
    bytes: &'a [u8],
    width: usize,
    cells: &mut Vec<Id>,
) -> &'a [u8] {
    if !worth_sharing(bytes.len() / 8) {
        return &bytes[read_part(bytes, 0, bytes.len(), width, cells)..];
    }
    let line_from = |at: usize| {
        let rest = bytes.iter().skip(at - 1).position(|&byte| byte == b'\n');
        rest.map_or(bytes.len(), |len| at + len)
    };
    let mut starts = vec![0];
    while let Some(&last) = starts.last().filter(|&&it| it < bytes.len()) {
        starts.push(line_from(last + PART_BYTES));
    }
    let read = |ends: &[usize]| {
        let mut cells = Vec::with_capacity(PART_BYTES / 4);
        (read_part(bytes, ends[0], ends[1], width, &mut cells), cells)
    };
    let parts: Vec<_> = starts.par_windows(2).map(read).collect();
    for ((reached, part), &end) in parts.into_iter().zip(&starts[1..]) {
        cells.extend(part);
        if reached < end {
            return &bytes[reached..];
        }
    }
    &[]
}

/// Reads rows from `at` to `end`, and returns how far it came.
fn read_part(bytes: &[u8], mut at: usize, end: usize, width: usize, cells: &mut Vec<Id>) -> usize {
    while at < end {
        let before = cells.len();
        let row_end = (1..=width).try_fold(at, |at, column| {
            let (integer, digits) = leading_integer(&bytes[at..])?;
            cells.push(inline_id(integer)?);
            Some(at + digits + separator(&bytes[at + digits..], column == width)?)
        });
        match row_end {
            Some(row_end) => at = row_end,
            None => {
                cells.truncate(before);
                break;
            }
        }
    }
    at
}

/// The length of what must follow a field, if `bytes` start with that.
#[inline(always)]
pub(super) fn separator(bytes: &[u8], ends_row: bool) -> Option<usize> {
    match (ends_row, bytes) {
        (false, [b'\t', ..]) | (true, [b'\n', ..]) => Some(1),
        (true, [b'\r', b'\n', ..]) => Some(2),
        _ => None,
    }
}

/// The number that `bytes` start with, and how many digits it has. Near their end, `None`.
#[inline(always)]
pub(super) fn leading_integer(bytes: &[u8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    // Eight digits at once, since a loop's end is mispredicted.
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    let not_digits = (word.wrapping_add(EACH_BYTE * (0x80 - 10)) | word) & (EACH_BYTE * 0x80);
    let mut digits = not_digits.trailing_zeros() as usize / 8;
    let word = word.checked_shl(64 - 8 * digits as u32)?;
    let twos = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let mut integer = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64;
    while let digit @ 0..=9 = bytes.get(digits)?.wrapping_sub(b'0') {
        integer = integer.checked_mul(10)?.checked_add(digit.into())?;
        digits += 1;
    }
    Some((integer, digits))
}
