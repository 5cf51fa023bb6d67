//! The unnamed things that a sentence brings in with "the", as if they were known.

use acec_drs::Place;
use acec_engine::Symbol;
use acec_lower::Site;
use acec_lower::logic::{Arg, Atom, Standing};
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::claims::Source;
use super::tokens::{is_among, tokens};
use crate::blocks::Content;

const DEFINITE: [&str; 10] = [
    "the", "own", "his", "her", "his/her", "its", "their", "s", "'s", "’s",
];
const INDEFINITE: [&str; 6] = ["a", "an", "some", "no", "every", "each"];

/// An unnamed thing that is written as if it were known.
pub struct Invention {
    pub noun: Symbol,
    pub owner: Arg,
    pub site: Site,
    pub source: Source,
}

/// The invention in an of-phrase whose owned thing has no name, if its article is a definite one.
pub fn invention(atom: &Atom, site: Site, source: Source, content: &Content) -> Option<Invention> {
    let (noun, sentence) = (atom.predicate.word.noun()?, site.place.sentence);
    // "Must be the owner of" says what a thing is, and brings in nothing.
    let is_complement =
        atom.predicate.standing == Standing::Claimed && !atom.predicate.modals.is_empty();
    if atom.predicate.in_clause || is_complement {
        return None;
    }
    let words = Vec::from_iter(tokens(&content.text()?.discourse, sentence));
    let plural = inflect(noun, Inflection::Plural);
    let at =
        (words.iter()).rposition(|it| is_among(it.trim_start_matches("n:"), &[noun, &plural]))?;
    let is_article = |it: &&&str| {
        is_among(it, &DEFINITE) || is_among(it, &INDEFINITE) || it.parse::<u32>().is_ok()
    };
    let article = words[..at].iter().rfind(is_article)?;
    let token = Some(at as u32 + 1);
    is_among(article, &DEFINITE).then(|| Invention {
        noun: noun.clone(),
        owner: atom.args[1].clone(),
        site: Site {
            place: Place { sentence, token },
            ..site
        },
        source,
    })
}
