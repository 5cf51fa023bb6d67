//! ACE texts over made-up words, each with the lexicon that declares them.
//!
//! The grammar here is written apart from acec's parser and verbaliser, so it can test both. A
//! content word is `<`, the letter of its class, and its number, until the stems are drawn.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// A text, and a lexicon in APE's format that declares all its content words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AceText {
    pub text: String,
    pub lexicon: String,
}

const WORDS_PER_CLASS: usize = 3;

/// The letter of each class, and its entries with `@` for the word.
const CLASSES: [(char, &str); 7] = [
    ('n', "noun_sg(@, @, GENDER). noun_pl(@s, @, GENDER)."),
    ('i', "iv_finsg(@s, @). iv_infpl(@, @)."),
    ('t', "tv_finsg(@s, @). tv_infpl(@, @). tv_pp(@ed, @)."),
    (
        'd',
        "dv_finsg(@s, @, to). dv_infpl(@, @, to). dv_pp(@ed, @, to).",
    ),
    ('a', "adj_itr(@, @)."),
    ('b', "adv(@, @)."),
    ('p', "prep(@, @)."),
];

/// A few sentences and questions of ACE 6.7. Under its lexicon the text needs no other words and
/// no extension. acec may still refuse to give it a meaning.
pub fn ace_texts() -> impl Strategy<Value = AceText> {
    let stems = vec("[bdgkpz][aeiou][lmnr]", CLASSES.len() * WORDS_PER_CLASS);
    (vec(utterance(), 1..4), stems).prop_map(|(sentences, stems)| {
        let (mut text, mut lexicon) = (sentences.join("\n"), String::from("prep(to, to).\n"));
        for (index, stem) in stems.iter().enumerate() {
            let ((class, entries), number) =
                (CLASSES[index / WORDS_PER_CLASS], index % WORDS_PER_CLASS);
            let word = format!("{stem}{class}{}", ["ock", "ump", "ult"][number]);
            text = text.replace(&format!("<{class}{number}"), &word);
            lexicon += &entries
                .replace('@', &word)
                .replace("GENDER", ["neutr", "fem", "human"][number]);
            lexicon.push('\n');
        }
        AceText { text, lexicon }
    })
}

type Words = BoxedStrategy<String>;

/// Fills each `_` of a pattern with the next of the parts.
fn phrase(pattern: &'static str, parts: &[&Words]) -> Words {
    let parts = Vec::from_iter(parts.iter().copied().cloned());
    let fill = move |parts: Vec<String>| {
        parts
            .iter()
            .fold(pattern.to_owned(), |text, part| text.replacen('_', part, 1))
    };
    parts.prop_map(fill).boxed()
}

fn one_of(words: &'static [&'static str]) -> Words {
    select(words).prop_map(str::to_owned).boxed()
}

fn word(class: char) -> Words {
    (0..WORDS_PER_CLASS)
        .prop_map(move |number| format!("<{class}{number}"))
        .boxed()
}

/// A verb with its complements and modifiers. `ending` follows the verb.
fn verbal(ending: &'static [&'static str], object: &Words) -> Words {
    let ending = one_of(ending);
    let bare = prop_oneof![
        2 => phrase("__", &[&word('i'), &ending]),
        4 => phrase("__ _", &[&word('t'), &ending, object]),
        1 => phrase("__ _ to _", &[&word('d'), &ending, object, object]),
    ]
    .boxed();
    prop_oneof![
        6 => bare.clone(),
        1 => phrase("_ _", &[&word('b'), &bare]),
        1 => phrase("_ _ _", &[&bare, &word('p'), object]),
    ]
    .boxed()
}

/// A verb phrase for a singular subject.
fn verb_phrase(object: &Words) -> Words {
    let auxiliary = one_of(&[
        "does not",
        "does not provably",
        "can",
        "cannot",
        "must",
        "may not",
    ]);
    let copula = one_of(&["is", "is not", "must be"]);
    prop_oneof![
        5 => verbal(&["s"], object),
        2 => phrase("_ _", &[&auxiliary, &verbal(&[""], object)]),
        2 => phrase("_ _", &[&copula, &word('a')]),
        1 => phrase("_ a _", &[&copula, &word('n')]),
        1 => phrase("is _ed by _", &[&word('t'), object]),
    ]
    .boxed()
}

/// A noun phrase of either number.
fn object(singular: &Words) -> Words {
    let count = one_of(&[
        "some",
        "3",
        "at least 2",
        "more than 4",
        "at most 2",
        "exactly 5",
    ]);
    prop_oneof![6 => singular.clone(), 1 => phrase("_ _s", &[&count, &word('n')])].boxed()
}

fn singular() -> Words {
    let determiner = one_of(&["a", "a", "the", "every", "no"]);
    let noun = prop_oneof![3 => word('n'), 1 => phrase("_ _", &[&word('a'), &word('n')])].boxed();
    let common = phrase("_ _", &[&determiner, &noun]);
    let whole = one_of(&[
        "Ann",
        "Tom",
        "Unit-7",
        "somebody",
        "everything",
        "12",
        "\"a word\"",
    ]);
    let leaf = prop_oneof![2 => common.clone(), 1 => whole];
    let leaf = leaf.boxed();
    prop_oneof![
    8 => leaf.clone(),
    1 => phrase("_ of _", &[&common, &leaf]),
    2 => phrase("_ that _", &[&common, &verb_phrase(&object(&leaf))]),
    ]
    .boxed()
}

fn utterance() -> Words {
    let subject = singular();
    let object = object(&subject);
    let predicate = verb_phrase(&object);
    let connective = one_of(&["and", "or"]);
    let simple = prop_oneof![
        6 => phrase("_ _", &[&subject, &predicate]),
        2 => phrase("_ _ _ _", &[&subject, &predicate, &connective, &predicate]),
        1 => phrase("there is a _", &[&word('n')]),
    ];
    let frame = one_of(&["false", "not provable", "possible", "necessary"]);
    let sentence = simple.prop_recursive(2, 4, 2, move |inner| {
        let inner = inner.boxed();
        prop_oneof![
            3 => phrase("if _ then _", &[&inner, &inner]),
            2 => phrase("_ _ _", &[&inner, &connective, &inner]),
            1 => phrase("it is _ that _", &[&frame, &inner]),
        ]
    });
    prop_oneof![
        8 => phrase("_.", &[&sentence.boxed()]),
        1 => phrase("who _?", &[&predicate]),
        1 => phrase("does _ _?", &[&subject, &verbal(&[""], &object)]),
    ]
    .boxed()
}
