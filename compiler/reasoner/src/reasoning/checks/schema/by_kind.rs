//! A word whose values have one sort for one kind of thing, and another for another. The sorts of
//! the whole word then hide a condition that no thing of the rule's kind can meet.

use acec_lower::logic::{Predicate, Word};
use acec_lower::schema::{Example, Holder, Manner, Meeting, Sort, Source};
use acec_stdlib::messages::SORTS_NEVER_MEET;

use super::judge::{Judge, Warning};
use super::sorts::{effect, many, one};

impl Judge<'_> {
    /// A noun that a sentence says of another argument of a predicate, and that argument's position.
    pub fn kind_beside(
        &self,
        predicate: &Predicate,
        position: usize,
        sentence: &[Meeting],
    ) -> Option<(&Predicate, usize)> {
        let is_beside = |own: &Predicate, at| own == predicate && at != position;
        sentence.iter().find_map(|it| {
            let (left, right) = (self.view.holder(it.left), self.view.holder(it.right));
            let (Holder::Place(a, i), Holder::Place(b, j)) = (left, right) else {
                return None;
            };
            match (&a.word, &b.word) {
                (Word::Noun(_), _) if i == 0 && is_beside(b, j) => Some((a, j)),
                (_, Word::Noun(_)) if j == 0 && is_beside(a, i) => Some((b, i)),
                _ => None,
            }
        })
    }

    /// `sentence` has all the meetings of the sentence, which say what kind the rule is about.
    pub fn sorts_never_meet_in_kind(
        &self,
        meeting: &Meeting,
        sentence: &[Meeting],
    ) -> Option<Warning> {
        let (constant, sorts) = (
            self.view.constant(meeting.left)?,
            self.view.sorts(meeting.right),
        );
        let clash = |sort: &Sort| {
            let [own, other] = [&constant.sort, sort].map(std::slice::from_ref);
            meeting.manner.clash(own, other)
        };
        let is_mixed = Sort::telling(sorts).any(|it| clash(it).is_some())
            && self.view.clash(meeting).is_none();
        if !is_mixed
            || !matches!(meeting.manner, Manner::Same | Manner::Ordered)
            || self.theory.has_stored_tables()
        {
            return None;
        }
        let Holder::Place(predicate, position) = self.view.holder(meeting.right) else {
            return None;
        };
        let (kind, owner) = self.kind_beside(predicate, position, sentence)?;
        let noun = kind.word.noun()?;
        let names = &self.theory.linked().names;
        let (things, relation) = (names.find(kind)?, names.find(predicate)?);
        let database = (self.theory.require(&[things.clone(), relation.clone()])).ok()?;
        let seen = self.view.seen(meeting.right);
        let mut first = None;
        for mut thing in database.rows(things) {
            let mut pattern = vec![None; predicate.arity()];
            pattern[owner] = thing.pop();
            for row in database.matching(relation, &pattern) {
                // Only a value that is seen where it is written is known to be a percentage.
                let written = seen.examples.iter().find(|it| it.value == row[position]);
                let sort = written.map_or_else(|| Sort::of(&row[position]), |it| it.sort.clone());
                let clash = clash(&sort)?;
                first.get_or_insert((row, clash));
            }
        }
        let (row, clash) = first?;
        let example = Example {
            value: row[position].clone(),
            sort: clash.1.clone(),
            source: self.first_mention(&row[owner])?,
        };
        let (own, theirs) = (self.shown(constant), self.shown(&example));
        let message = format!(
            "{own} is {}, but for the kind `{noun}`, {} holds {}, such as {theirs}: {}",
            one(&clash.0),
            self.place_name(predicate, position),
            many(&clash.1),
            effect(meeting, &clash)
        );
        let label = format!("{} has {theirs}", self.quoted(&row[owner]));
        let (source, words) = (
            Source::Sentence(meeting.site),
            (message, self.help(meeting, &clash)),
        );
        Some(self.warning(SORTS_NEVER_MEET, source, words, [(example.source, label)]))
    }
}
