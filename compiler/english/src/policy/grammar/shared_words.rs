//! What the phrases of a list share: an article, a head, or their form.

use crate::lexicon::Gender;
use crate::policy::syntax::{Determiner, Name, Nominal, Noun, Number, Phrase};
use acec_drs::Term;
use std::rc::Rc;

/// The phrases of a list, where "a student or pensioner" has one article for both.
pub(super) fn with_shared_determiner(mut phrases: Vec<Rc<Phrase>>) -> Vec<Rc<Phrase>> {
    share_head(&mut phrases);
    // "Position 1 or 2"
    if let Phrase::Name(first) = &*Rc::clone(&phrases[0])
        && let Some((noun, _)) = first
            .name
            .rsplit_once(' ')
            .filter(|it| it.1.parse::<u32>().is_ok())
    {
        for phrase in &mut phrases[1..] {
            if let Phrase::Literal(literal) = &**phrase
                && let Term::Number(number, None) = &literal.term
            {
                *phrase = Rc::new(Phrase::Name(Name {
                    name: format!("{noun} {}", number.as_str()).into(),
                    token: literal.token,
                    ..first.clone()
                }));
            }
        }
    }
    let Some(first) = phrases[0]
        .noun()
        .filter(|it| !matches!(it.determiner, Determiner::Count(_)))
        .cloned()
    else {
        return phrases;
    };
    for phrase in &mut phrases[1..] {
        if let Phrase::Noun(noun) = &**phrase
            && matches!(noun.determiner, Determiner::Bare)
            && (noun.nominal.number.agrees_with(first.nominal.number)
                || !matches!(first.determiner, Determiner::A))
        {
            let owner = noun
                .owner
                .clone()
                .or(first.owner.clone().filter(|_| first.is_definite()));
            *phrase = Rc::new(Phrase::Noun(Noun {
                determiner: first.determiner.clone(),
                owner,
                ..noun.clone()
            }));
        }
    }
    phrases
}

/// Gives "gold" in "gold and platinum members" the head of the last term.
fn share_head(phrases: &mut [Rc<Phrase>]) {
    let (last, others) = phrases.split_last_mut().expect("a list has items");
    let is_term = |it: &&Noun| {
        matches!(it.determiner, Determiner::Bare)
            && it.nominal.words.len() == 2
            && it.nominal.number == Number::Plural
    };
    let Some(last) = last.noun().filter(is_term) else {
        return;
    };
    for phrase in others {
        let word = match &**phrase {
            Phrase::Name(name) => name.as_noun.clone(),
            Phrase::Noun(noun)
                if noun.owner.is_none() && !matches!(noun.determiner, Determiner::A) =>
            {
                Some(Rc::clone(&noun.nominal))
            }
            _ => None,
        };
        // "Chest pain or breathing difficulties" and "a passport or travel documents" share nothing.
        let opens = matches!(&**phrase, Phrase::Name(_))
            || phrase
                .noun()
                .is_some_and(|it| !matches!(it.determiner, Determiner::Bare));
        if let Some(word) = word.filter(|it| {
            opens
                && it.words.len() == 1
                && it.number == Number::Singular
                && it.gender != Some(Gender::Human)
        }) {
            let words = vec![word.words[0].clone(), last.nominal.words[1].clone()];
            let determiner = phrase
                .noun()
                .map_or(Determiner::Bare, |it| it.determiner.clone());
            *phrase = Rc::new(Phrase::Noun(Noun::new(
                determiner,
                Nominal {
                    words,
                    token: word.token,
                    ..(*last.nominal).clone()
                },
            )));
        }
    }
}

/// What it costs to join two phrases, which people make alike.
pub(super) fn contrast(first: &Phrase, second: &Phrase) -> u16 {
    let form = |phrase: &Phrase| match phrase.core() {
        Phrase::Noun(noun) if noun.owner.is_some() && noun.is_definite() => 0,
        Phrase::Noun(noun) if noun.nominal.number == Number::Plural => 1,
        Phrase::Noun(_) => 2,
        other if other.is_calculable() => 3,
        Phrase::Name(name) if name.as_noun.is_some() => 5,
        _ => 4,
    };
    match (form(first), form(second)) {
        (a, b) if a == b => 0,
        (5, 2 | 4) => 0,
        (5, 1) | (1, 2) | (2, 1) | (0, 2) | (2, 0) | (0, 3) | (3, 0) => 1,
        _ => 2,
    }
}
