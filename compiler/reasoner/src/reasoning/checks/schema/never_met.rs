//! Conditions that nothing can meet: they contradict themselves, or have the wrong preposition.

use acec_engine::Value;
use acec_lower::Site;
use acec_lower::logic::{Modifier, Phrase, Predicate, Word, preferred_name};
use acec_lower::schema::{Holder, Impossible, Manner, Meeting, Source, impossible};
use acec_stdlib::messages::NEVER_MET;

use super::judge::{Judge, Warning};

/// Prepositions that authors put for one another. "To" and "from" say different things.
const LOOSE: [&str; 5] = ["in", "at", "for", "on", "with"];

/// The preposition whose object stands at a position, if it is a loose one.
fn loose_preposition(predicate: &Predicate, position: usize) -> Option<&str> {
    let mut objects = predicate.modifiers.iter().filter(|it| it.has_object());
    match objects.nth(position.checked_sub(predicate.word.places())?)? {
        Modifier::Preposition(it) => Some(&**it).filter(|it| LOOSE.contains(it)),
        Modifier::Adverb(..) | Modifier::Asked(_) => None,
    }
}

impl Judge<'_> {
    /// "Works in Finance", where others work in other places, and Finance is only worked for.
    pub fn other_preposition(&self, meeting: &Meeting) -> Option<Warning> {
        let own = self
            .view
            .constant(meeting.left)
            .filter(|it| matches!(it.value, Value::Symbol(_)))?;
        let Holder::Place(tested, position) = self.view.holder(meeting.right) else {
            return None;
        };
        let wanted = loose_preposition(tested, position)?;
        let schema = &self.inferred.schema;
        let is_test = meeting.manner == Manner::Same && matches!(tested.word, Word::Verb { .. });
        let siblings = schema
            .with_word(&tested.word)
            .iter()
            .filter(|it| is_test && it.modals == tested.modals);
        let mut places = siblings.flat_map(|it| (0..it.arity()).map(move |at| (it, at)));
        let (preposition, source) = places.find_map(|(predicate, at)| {
            let preposition = loose_preposition(predicate, at).filter(|it| *it != wanted)?;
            let seen = self.view.seen(schema.place(predicate, at)?);
            let example = seen.examples.iter().find(|it| it.value == own.value)?;
            Some((preposition, example.source))
        })?;
        // Where nothing at all has the tested preposition, another warning says so.
        let seen = self.view.seen(meeting.right);
        if seen.is_partial
            || seen.examples.is_empty()
            || seen.examples.iter().any(|it| it.value == own.value)
        {
            return None;
        }
        let (name, verb) = (
            self.shown(own),
            preferred_name(&Predicate::plain(tested.word.clone())),
        );
        let message = format!(
            "no sentence or table has {name} after `{verb} {wanted}`, only after `{verb} {preposition}`, so this condition matches nothing"
        );
        let help = format!("if they mean the same, write `{preposition}` here");
        let label = (source, format!("{name} stands after `{preposition}` here"));
        Some(self.warning(NEVER_MET, own.source, (message, help), [label]))
    }

    pub fn never_met(&self, conditions: &Phrase, block: u32) -> Vec<Warning> {
        let source = |place| Source::Sentence(Site { block, place });
        let warning = |found| {
            let (place, other, message, help) = match found {
                Impossible::AgainstItself(place) => (
                    place,
                    None,
                    "this compares a value with itself, so it never holds",
                    "give each of the two values a variable of its own, as in `A > B`",
                ),
                Impossible::Bounds(place, other) => (
                    place,
                    Some((other, "the other comparison")),
                    "no value passes both this comparison and the other, so the condition never holds",
                    "join them with `or` if either is enough, or turn one of them round",
                ),
                Impossible::BothWays(place, other) => (
                    place,
                    Some((other, "it is required here")),
                    "the condition both requires this and excepts it, so it never holds",
                    "leave out the requirement or the exception",
                ),
            };
            let label = other.map(|(place, label)| (source(place), label.to_owned()));
            self.warning(
                NEVER_MET,
                source(place),
                (message.into(), help.into()),
                label,
            )
        };
        impossible(conditions).into_iter().map(warning).collect()
    }
}
