//! How far a thing is from another: "2 km from the school", "within 5 m of a hydrant".

use std::rc::Rc;

use acec_drs::{Comparison, Term};

use super::{Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Bound, Phrase, Tail};
use crate::policy::words::classes::Scale;

fn is_length(phrase: &Phrase) -> bool {
    let is_metric = |unit: &str| acec_stdlib::units::find(unit).is_some_and(|it| it.base == "m");
    match phrase {
        Phrase::Literal(it) => match &it.term {
            Term::Number(_, Some(unit)) => is_metric(unit),
            Term::Cell(cell) => {
                matches!(&cell.kind, acec_drs::CellKind::Measured(unit) if is_metric(unit))
            }
            _ => false,
        },
        Phrase::Bound(it) => it.limits.iter().all(|it| is_length(&it.1)),
        _ => false,
    }
}

impl Parser<'_> {
    /// The place after "from", and the length after "by", whichever way they are worded.
    pub(super) fn distance(&mut self, at: Cursor) -> Found<Vec<Tail>> {
        let (token, mut found) = (at.index(), Found::new());
        let within = (self.text(at) == "within").then(|| at.next());
        let has_link = self.words[token.min(self.words.len())..]
            .iter()
            .take(8)
            .any(|it| &*it.spelling == "from");
        let mut lengths = match within {
            Some(start) => self.literal(start),
            None if has_link && self.follows_a_placing(at) => {
                [self.literal(at), self.bound(at)].concat()
            }
            None => return found,
        };
        lengths.retain(|it| is_length(&it.0));
        for (length, end) in lengths {
            let links: &[_] = if within.is_some() {
                &["of", "from"]
            } else {
                &["from", "away from"]
            };
            let Some(start) = self.spelt_any(end, links) else {
                continue;
            };
            let length = match within {
                Some(_) => Rc::new(Phrase::Bound(Bound {
                    limits: vec![(Comparison::AtMost, length)],
                    scale: Scale::Any,
                    wording: None,
                    token,
                })),
                None => length,
            };
            let tail = |preposition: &str, object, token| Tail::Prepositional {
                preposition: preposition.into(),
                object,
                token,
            };
            found.extend(mapped(self.phrase(start), |place| {
                vec![
                    tail("from", place, end.index()),
                    tail("by", Rc::clone(&length), token),
                ]
            }));
        }
        found
    }

    /// Whether the length says where something is, and not how far it goes.
    fn follows_a_placing(&self, at: Cursor) -> bool {
        let Some(before) = at.index().checked_sub(1).map(|it| &self.words[it]) else {
            return false;
        };
        let verbs = [
            &before.senses.base,
            &before.senses.third,
            &before.senses.past,
        ];
        let mut verbs = verbs
            .into_iter()
            .flatten()
            .map(|it| &*it.lemma)
            .chain([&*before.spelling]);

        let is_motion = |it: &str| {
            matches!(
                it,
                "come"
                    | "fly"
                    | "go"
                    | "travel"
                    | "drive"
                    | "walk"
                    | "move"
                    | "cycle"
                    | "run"
                    | "sail"
            )
        };
        !verbs.any(is_motion) && !before.senses.is_preposition
    }
}
