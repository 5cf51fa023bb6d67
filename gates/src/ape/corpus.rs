//! Reads `acetexts.pl`: one fact a line, `text_drs_eval(Evaluation, Id, Text, DRS, …)`.

use std::fmt;

use acec_drs::Drs;

/// It is stored like a rejection, but APE accepts a text of comments alone.
const COMMENTS_ONLY: u32 = 14;

/// The accepted cases that need a word from APE's large lexicon.
const BEYOND_LEXICON: [u32; 131] = [
    1204, 2009, 2044, 2262, 2717, 2882, 2883, 2884, 2885, 2886, 2912, 2932, 2938, 3004, 3006, 3007,
    3008, 3011, 3012, 3018, 3021, 3023, 3024, 3025, 3027, 3033, 3034, 3043, 3054, 3074, 3075, 3078,
    3079, 3084, 3087, 3135, 3136, 3137, 3138, 3139, 3184, 3185, 3223, 3224, 3225, 3226, 3227, 3229,
    3231, 3236, 3243, 3244, 3245, 3246, 3274, 3275, 3280, 3285, 3286, 3289, 3290, 3291, 3292, 3293,
    3294, 3295, 3296, 3297, 3298, 3299, 3300, 3301, 3302, 3304, 3305, 3306, 3311, 3312, 3336, 3337,
    3338, 3339, 3340, 3341, 3342, 3343, 3344, 3347, 3348, 3359, 3360, 3362, 3363, 3364, 3394, 3400,
    3409, 3422, 3423, 3424, 3428, 3429, 3430, 3434, 3463, 3471, 3472, 3473, 3496, 3499, 3500, 3534,
    3535, 3536, 3537, 3538, 3580, 3585, 3586, 3588, 3598, 3622, 3623, 3674, 3683, 3728, 3729, 3734,
    3749, 3750, 3777,
];

/// A text of the corpus.
pub struct Case {
    pub id: u32,
    pub text: String,
    /// APE's DRS, with its names in the current form. It is empty for a rejection.
    pub drs: Drs,
    pub expectation: Expectation,
}

/// What should become of a case under APE's small lexicon, with no guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// It gives its DRS.
    Runnable,
    Rejected,
    /// It is ACE, but has a word outside the lexicon.
    UnknownWord,
    /// It has no sentence.
    Empty,
    /// The corpus marks APE's own result as wrong.
    Unreliable,
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {:?}", self.id, self.text)
    }
}

pub(super) fn read(file: &str) -> Vec<Case> {
    let facts = file
        .lines()
        .filter_map(|line| line.strip_prefix("text_drs_eval("));
    let mut cases: Vec<Case> = facts.map(case).collect();
    cases.sort_by_key(|case| case.id);
    cases
}

/// Reads no further than the DRS: the later columns hold personal data upstream.
fn case(mut columns: &str) -> Case {
    let [evaluation, id, text, notation] = std::array::from_fn(|_| next_column(&mut columns));
    let id = id.parse().expect("an id is a number");
    let drs = super::drs(notation);
    let expectation = match evaluation {
        "0" if id == COMMENTS_ONLY => Expectation::Empty,
        "0" if drs.conditions.is_empty() => Expectation::Rejected,
        "0" if BEYOND_LEXICON.contains(&id) => Expectation::UnknownWord,
        "0" => Expectation::Runnable,
        _ => Expectation::Unreliable,
    };
    Case {
        id,
        text: unquote(text),
        drs,
        expectation,
    }
}

/// Takes the text up to the next comma that is outside all quotes and brackets.
fn next_column<'a>(rest: &mut &'a str) -> &'a str {
    let (mut depth, mut is_quoted) = (0, false);
    let mut bytes = rest.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, is_quoted) {
            (b'\'', _) => is_quoted = !is_quoted,
            (b'\\', true) => drop(bytes.next()),
            (b'(' | b'[', false) => depth += 1,
            (b')' | b']', false) => depth -= 1,
            (b',', false) if depth == 0 => {
                let column = rest[..at].trim();
                *rest = &rest[at + 1..];
                return column;
            }
            _ => {}
        }
    }
    panic!("a fact of the corpus ends early: {rest}")
}

fn unquote(atom: &str) -> String {
    let inner = atom
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    let mut characters = inner.expect("a text is quoted").chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some(escaped @ ('\'' | '\\')) => escaped,
                other => panic!("the corpus has no escape {other:?}: {atom}"),
            },
            plain => plain,
        });
    }
    text
}
