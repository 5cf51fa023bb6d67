//! Phrases joined by "and" and "or".

use std::rc::Rc;

use super::{ItemRule, Parser, Then};
use crate::parser::At;
use crate::syntax::{Connective, Series};
use crate::token::Keyword;

impl Parser<'_> {
    /// One or more items, joined by "and" and "or".
    pub(super) fn series<T>(
        &mut self,
        at: At,
        item: ItemRule<Rc<T>>,
        then: Then<Series<T>>,
    ) -> bool {
        item(self, at, &mut |p, first, at| {
            p.repeat(
                at,
                vec![(Connective::And, first)],
                &|p, at, then| p.joined(at, item, then),
                then,
            )
        })
    }

    /// A connective and an item.
    pub(super) fn joined<T>(
        &mut self,
        at: At,
        item: ItemRule<T>,
        then: Then<(Connective, T)>,
    ) -> bool {
        use Keyword::{And, Comma, Or};
        let connectives: [(&[Keyword], _); 4] = [
            (&[And], Connective::And),
            (&[Or], Connective::Or),
            (&[Comma, And], Connective::CommaAnd),
            (&[Comma, Or], Connective::CommaOr),
        ];
        self.one_phrase_of(at, &connectives)
            .is_some_and(|(connective, at)| {
                item(self, at, &mut |p, item, at| then(p, (connective, item), at))
            })
    }
}
