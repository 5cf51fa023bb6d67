//! Mutates whole words. Few mutations of bytes leave a text that gets past its parser.

use std::ops::Range;

use fastrand::Rng;

const LONGEST_RUN: usize = 10;

/// Makes a target mutate words as well as bytes.
#[macro_export]
macro_rules! mutate_words {
    () => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            if seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(data, size, most);
            }
            let text = data[..size].to_vec();
            $crate::words::splice(&text, &text, &mut data[..most], seed)
        });
        libfuzzer_sys::fuzz_crossover!(|text: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            $crate::words::splice(text, donor, out, seed)
        });
    };
}

/// Writes `text` with a run of its words replaced by a run of the donor's, and gives the length.
///
/// Where it can, it takes runs that start alike and are followed alike, as those often play one part.
pub fn splice(text: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let (text, donor) = (words(text), words(donor));
    let start = random.usize(..text.len());
    let end = random.usize(start..text.len().min(start + LONGEST_RUN));
    let mut alike = |word: &[u8], among: Range<usize>| {
        let found = Vec::from_iter(among.clone().filter(|&at| donor[at] == word));
        random.choice(found).unwrap_or_else(|| random.usize(among))
    };
    let from = alike(text[start], 0..donor.len());
    let to = alike(text[end], from..donor.len().min(from + 4 * LONGEST_RUN));
    let spliced = [&text[..start], &donor[from..to], &text[end..]]
        .concat()
        .concat();
    let length = spliced.len().min(out.len());
    out[..length].copy_from_slice(&spliced[..length]);
    length
}

/// Each word with the space before it, each sign, and an empty word for the end.
fn words(text: &[u8]) -> Vec<&[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || *byte == b'_';
    let words = text.chunk_by(|one, next| *one == b' ' || (is_letter(one) && is_letter(next)));
    words.chain([&[][..]]).collect()
}
