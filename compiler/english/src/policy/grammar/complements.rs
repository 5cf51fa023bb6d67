//! What follows "is".

use std::rc::Rc;

use acec_drs::Comparison;

use super::{Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Bound, Determiner, Head, Joiner, Nominal, Noun, Number, Phrase, Predicate, Simple,
    Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::{GIVING, HEDGES, Scale};

const MODAL_PHRASES: &[(&str, Auxiliary)] = &[
    ("allowed to", Auxiliary::May),
    ("permitted to", Auxiliary::May),
    ("able to", Auxiliary::May),
    ("entitled to", Auxiliary::May),
    ("eligible to", Auxiliary::May),
    ("authorised to", Auxiliary::May),
    ("authorized to", Auxiliary::May),
    ("free to", Auxiliary::May),
    ("required to", Auxiliary::Needs),
    ("obliged to", Auxiliary::Needs),
    ("obligated to", Auxiliary::Needs),
];

const PROHIBITIONS: &[(&str, Form)] = &[
    ("prohibited from", Form::Gerund),
    ("forbidden from", Form::Gerund),
    ("barred from", Form::Gerund),
    ("banned from", Form::Gerund),
    ("forbidden to", Form::Base),
    ("prohibited to", Form::Base),
    ("unable to", Form::Base),
    ("ineligible to", Form::Base),
];

/// Words after which a complement says what the subject is.
const CLASSING: &[&str] = &[
    "considered to be",
    "considered as",
    "considered",
    "deemed to be",
    "deemed",
    "treated as",
    "classed as",
    "classified as",
    "categorised as",
    "categorized as",
    "regarded as",
    "counted as",
    "marked as",
    "flagged as",
    "rated as",
    "recorded as",
    "defined as",
    "calculated as",
    "found to be",
    "shown to be",
    "graded as",
    "labelled as",
    "designated as",
    "worked out as",
    "made up of",
    "fixed at",
    "set to",
    "set at",
    "worth",
];

impl Parser<'_> {
    /// `past` is the token of "was" or "been".
    pub(super) fn after_be(
        &mut self,
        at: Cursor,
        past: Option<usize>,
        gapped: Gapped,
    ) -> Found<Predicate> {
        if let Some(start) = self.spelt_any(
            at,
            &[
                "anything other than",
                "anything but",
                "anything except",
                "other than",
            ],
        ) {
            return mapped(self.complements(start, gapped), Predicate::Not);
        }
        let found = self.perhaps_negated(at, &|p, at| {
            let mut found = p.complements(at, gapped);
            found.extend(p.list(at, &|p, at| p.complements(at, Gapped::No)));
            found
        });
        match past {
            Some(token) => mapped(found, |it| Predicate::Former(token, it)),
            None => found,
        }
    }

    pub(super) fn complements(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        self.every(Rule::Complements(gapped), at, |p, start| {
            p.coordinated(start, 4, &|p, at| match at.index() == start.index() {
                true => p.complement(at, gapped),
                false => p.later_complement(at, gapped),
            })
        })
    }

    /// Whether the item before the conjunction is a short object of a preposition.
    fn follows_a_preposition(&self, at: Cursor) -> bool {
        self.words[..at.index()]
            .iter()
            .rev()
            .take(5)
            .any(|it| it.senses.is_preposition)
    }

    /// A complement after a conjunction. Names and values are joined as phrases instead.
    fn later_complement(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let mut found = self.perhaps_negated(at, &|p, at| p.complement(at, gapped));
        for (complement, end) in &mut found {
            let is_phrase = matches!(
                &**complement,
                Predicate::Simple(Simple { head: Head::Is, .. })
            );
            let is_noun = self.written(at).is_some_and(|it| {
                it.senses.adjective.is_none()
                    && it.senses.participle.is_none()
                    && it.senses.gerund.is_none()
                    && it.senses.is_noun()
            });
            *end = end.costing(
                2 * u16::from(is_phrase) + 3 * u16::from(is_noun && self.follows_a_preposition(at)),
            );
        }
        found
    }

    pub(super) fn complement(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        self.every(Rule::Complement(gapped), at, |p, at| {
            let mut found = p.modal_complement(at, gapped);
            if !p.distance(at).is_empty() {
                p.placed(at, gapped, &mut found);
            }
            if !found.is_empty() {
                return found;
            }
            if let Some(next) = p.spelt_any(at, CLASSING) {
                found = p.complements(next, gapped);
            }
            found.extend(p.paraphrased(at));
            found.extend(p.worked_out(at));
            if let Some(next) = p.spelt(at, "to").filter(|it| p.starts_an_action(*it)) {
                let actions = p.predicates(next, Form::Base, gapped);
                found.extend(mapped(actions, |it| Predicate::Modal(Auxiliary::Must, it)));
            }
            let at = at.costing(4 * u16::from(!found.is_empty()));
            let compares = !p.bound(at).is_empty();
            found.extend(p.adjectival(at.costing(2 * u16::from(compares)), gapped));
            if !HEDGES.has(p.text(at)) {
                found.extend(p.after_adverb(at, &|p, at| p.complement(at, gapped)));
            }
            found.extend(p.measured_adjective(at, gapped));
            p.nominal_complement(at, gapped, &mut found);
            p.placed(at, gapped, &mut found);
            found.extend(p.progressive(at, gapped));
            for (range, end) in p.bare_range(at) {
                p.finish(
                    &Simple::new(Head::Is, at.index()),
                    &[range],
                    end,
                    gapped,
                    &mut found,
                );
            }
            found
        })
    }

    fn modal_complement(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        if let Some((auxiliary, next)) = self.meaning(at, MODAL_PHRASES) {
            let mut found = self.predicates(next, Form::Base, gapped);
            // "Entitled to leave" and "entitled to free delivery" speak of a thing.
            let is_noun = self
                .written(next)
                .is_some_and(|it| it.senses.is_noun() || it.senses.adjective.is_some());
            if self.text(at) == "entitled" && is_noun {
                let is_marked = |it: &Rc<Phrase>| {
                    it.noun()
                        .is_none_or(|it| !matches!(it.determiner, Determiner::Bare))
                };
                found.retain(|(it, _)| matches!(&**it, Predicate::Simple(it) if it.objects.iter().any(is_marked)));
            }
            return mapped(found, |it| Predicate::Modal(auxiliary, it));
        }
        let Some((form, next)) = self.meaning(at, PROHIBITIONS) else {
            return Found::new();
        };
        let permitted = mapped(self.predicates(next, form, gapped), |it| {
            Predicate::Modal(Auxiliary::May, it)
        });
        mapped(permitted, Predicate::Not)
    }

    /// Whether a verb follows "is to", and no place that something leads to.
    fn starts_an_action(&self, at: Cursor) -> bool {
        let has_more = !matches!(
            self.text(at.next()),
            "." | "?" | "," | "and" | "or" | "if" | "then"
        );
        let is_verb = self.written(at).is_some_and(|it| {
            it.capital == Capital::None
                && it.senses.base.is_some()
                && (has_more || !it.senses.is_noun())
        });
        is_verb || matches!(self.text(at), "be" | "have")
    }

    /// "Calculated by multiplying A by B", "reduced to $5"
    fn worked_out(&mut self, at: Cursor) -> Found<Predicate> {
        let methods = [
            "calculated by",
            "worked out by",
            "found by",
            "obtained by",
            "determined by",
            "computed by",
        ];
        let mut values = self
            .spelt_any(at, &methods)
            .map_or(Found::new(), |it| self.operations(it));
        if let Some(start) = self.spelt_any(at, crate::token::CHANGED_TO) {
            values.extend(
                self.operand(start)
                    .into_iter()
                    .filter(|it| it.0.is_calculable()),
            );
        }
        let mut found = Found::new();
        for (value, end) in values {
            self.finish(
                &Simple::new(Head::Is, at.index()),
                &[value],
                end,
                Gapped::No,
                &mut found,
            );
        }
        found
    }

    /// Complements that say what a thing has, lacks or is not: "priced above $5", "missing a label".
    pub(super) fn paraphrased(&mut self, at: Cursor) -> Found<Predicate> {
        let have = |object| {
            Predicate::Simple(Simple {
                objects: vec![object],
                ..Simple::new(Head::Verb("have".into()), at.index())
            })
        };
        if let Some(start) = self.spelt_any(at, &["missing", "lacking"]) {
            let mut objects = self.phrase(start);
            objects.retain(|it| {
                it.0.noun()
                    .is_some_and(|it| !matches!(it.determiner, Determiner::Bare))
            });
            return mapped(objects, |it| Predicate::Not(Rc::new(have(it))));
        }
        if let Some(end) = self
            .spelt(at, "the same")
            .filter(|it| self.text(*it) != "as" && self.nominals(*it).is_empty())
        {
            return vec![(
                Simple::new(Head::Adjective("same".into()), at.index() + 1).into(),
                end,
            )];
        }
        let Some((attribute, start)) = self.meaning(
            at,
            &[
                ("priced", "price"),
                ("valued", "value"),
                ("rated", "rating"),
            ],
        ) else {
            return Found::new();
        };
        let mut amounts = self.operand(start);
        amounts.extend(
            self.spelt(start, "at")
                .map_or(Found::new(), |it| self.operand(it)),
        );
        amounts.retain(|it| it.0.is_calculable());
        let noun = Noun::new(Determiner::A, Nominal::of(attribute.into(), at.index()));
        mapped(amounts, |it| {
            have(Rc::new(Phrase::Noun(Noun {
                amount: Some(it),
                ..noun.clone()
            })))
        })
    }

    /// The adjectives and participles that stand here, as heads.
    pub(super) fn adjective_heads(&mut self, at: Cursor) -> Vec<(Head, Cursor)> {
        let (word, next) = (self.text(at), at.next());
        let Some(senses) = self
            .senses(at, Kind::Adjective)
            .filter(|it| !it.is_reserved || HEDGES.has(word))
        else {
            return Vec::new();
        };
        let is_preposition = matches!((word, self.text(next)), ("next" | "close", "to"));
        if is_preposition || self.ends_a_bound(at) {
            return Vec::new();
        }
        if HEDGES.has(word) {
            let is_adjective = self
                .written(next)
                .is_some_and(|it| it.senses.adjective.is_some() || it.senses.participle.is_some());
            let hedged = Head::Adjective(format!("{word}-{}", self.text(next)).into());
            return Vec::from_iter(is_adjective.then_some((hedged, next.next())));
        }
        if let Some(verb) = senses.participle.as_ref() {
            let mut heads = vec![(Head::Passive(verb.lemma.clone()), next)];
            let is_paid_for = word == "paid"
                && self.text(next) == "for"
                && matches!(
                    self.text(next.next()),
                    "." | "," | "?" | "if" | "and" | "or" | "then"
                );
            heads.extend(is_paid_for.then(|| (Head::Passive(verb.lemma.clone()), next.next())));
            heads.extend(
                self.particle(&verb.lemma, next)
                    .map(|(verb, end)| (Head::Passive(verb), end)),
            );
            return heads;
        }
        let bare_noun = senses
            .singular
            .as_ref()
            .filter(|it| *it.lemma == *word)
            .map(|it| it.cost.saturating_sub(1) * 2);
        let cost = senses
            .adjective
            .as_ref()
            .map(|it| it.cost.min(1) * 2 * u16::from(senses.is_preposition));
        let cost = cost
            .or(bare_noun)
            .or(senses.adverb.as_ref().map(|_| 1))
            .or(senses.gerund.as_ref().map(|_| 2));
        // "Is working" is a verb, though there is a noun "working".
        let cost = cost.map(|it| {
            if senses.gerund.is_some() && senses.adjective.is_none() {
                2
            } else {
                it
            }
        });
        Vec::from_iter(cost.map(|cost| (Head::Adjective(word.into()), next.costing(cost))))
    }

    pub(super) fn adjectival(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let mut found = Found::new();
        for (head, end) in self.adjective_heads(at) {
            let simple = Simple::new(head.clone(), at.index());
            self.finish(&simple, &[], end, gapped, &mut found);
            if let Some(next) = self.spelt(end, "of") {
                for (object, end) in self.phrase(next) {
                    let tails = vec![Tail::Prepositional {
                        preposition: "of".into(),
                        object,
                        token: next.index() - 1,
                    }];
                    self.finish(
                        &Simple {
                            tails,
                            ..simple.clone()
                        },
                        &[],
                        end.costing(1),
                        gapped,
                        &mut found,
                    );
                }
            }
            found.extend(self.with_infinitive(
                self.text(at),
                end.costing(1),
                gapped,
                Head::Adjective,
            ));
            let takes_object = match &head {
                Head::Passive(verb) => GIVING.has(verb),
                _ => matches!(self.text(at), "due" | "worth"),
            };
            if takes_object {
                for (object, end) in self.object(end) {
                    self.finish(&simple, &[object], end, gapped, &mut found);
                }
                if gapped == Gapped::Yes {
                    self.finish(
                        &simple,
                        &[Rc::new(Phrase::Gap)],
                        end,
                        Gapped::No,
                        &mut found,
                    );
                }
            }
        }
        found
    }

    /// "19 years old", "more than 30 days overdue", "aged 18 or over"
    pub(super) fn measured_adjective(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let mut found = Found::new();
        let aged = self.spelt(at, "aged");
        let mut measures = self.operand(aged.unwrap_or(at));
        measures.extend(aged.map_or(Found::new(), |it| self.bare_range(it)));
        for (measure, end) in measures {
            if !measure.is_calculable() && !matches!(&*measure, Phrase::Literal(_)) {
                continue;
            }
            let named = self
                .spelt_any(end, &["old", "of age"])
                .map(|end| (Scale::Age, end));
            let named = named.or_else(|| Some((Scale::of_adjective(self.text(end))?, end.next())));
            if let Some((scale, end)) = named.or(aged.map(|_| (Scale::Age, end))) {
                let mut bound = on_scale(measure, scale);
                let end = self.open_ended(&mut bound, end);
                self.finish(
                    &Simple::new(Head::Is, at.index()),
                    &[Rc::new(Phrase::Bound(bound))],
                    end,
                    gapped,
                    &mut found,
                );
                continue;
            }
            for (head, next) in self
                .adjective_heads(end)
                .into_iter()
                .filter(|it| matches!(it.0, Head::Adjective(_)))
            {
                let tails = vec![Tail::Prepositional {
                    preposition: "by".into(),
                    object: Rc::clone(&measure),
                    token: at.index(),
                }];
                let is_plain = self.written(end).is_some_and(|it| {
                    it.senses.adjective.is_some()
                        && !it.senses.is_preposition
                        && super::rates::period_of(&it.spelling).is_none()
                });
                if is_plain
                    && match &*measure {
                        Phrase::Bound(bound) => bound.limits.iter().all(|it| it.1.is_calculable()),
                        other => matches!(other, Phrase::Literal(_)),
                    }
                {
                    self.finish(
                        &Simple {
                            tails,
                            ..Simple::new(head, end.index())
                        },
                        &[],
                        next.costing(1),
                        gapped,
                        &mut found,
                    );
                }
            }
        }
        found
    }

    fn nominal_complement(&mut self, at: Cursor, gapped: Gapped, found: &mut Found<Predicate>) {
        for (phrase, end) in self.phrase(at) {
            // "Is taking antibiotics" has a verb, since one thing is no plural.
            let is_plural = phrase.noun().is_some_and(|it| {
                matches!(it.determiner, Determiner::Bare)
                    && it.nominal.number == Number::Plural
                    && it.nominal.words.len() > 1
            });
            let end = end.costing(
                4 * u16::from(
                    is_plural && at.index() > 0 && &*self.words[at.index() - 1].spelling == "is",
                ),
            );
            let bare = |it: &Phrase| {
                it.noun()
                    .filter(|it| {
                        matches!(it.determiner, Determiner::Bare)
                            && it.nominal.number != Number::Plural
                            && it.owner.is_none()
                            && it.amount.is_none()
                    })
                    .cloned()
            };
            match (&*phrase, bare(&phrase)) {
                // One bare word is read as an adjective, and several as an adjective with hyphens.
                (_, Some(noun))
                    if noun.nominal.words.len() == 1
                        && noun.nominal.complement.is_none()
                        && noun.nominal.number == Number::Singular => {}
                (Phrase::Joined(_, phrases), _) if phrases.iter().all(|it| bare(it).is_some()) => {}
                (_, Some(noun)) if noun.nominal.number == Number::Singular => {
                    let head = Head::Adjective(noun.nominal.whole());
                    self.finish(
                        &Simple::new(head, noun.nominal.token),
                        &[],
                        end.costing(1),
                        gapped,
                        found,
                    );
                }
                _ => self.finish(
                    &Simple::new(Head::Is, phrase.token()),
                    &[Rc::clone(&phrase)],
                    end,
                    gapped,
                    found,
                ),
            }
        }
        let bracketed = self.meaning(
            at,
            &[
                ("in {", "}"),
                ("in [", "]"),
                ("one of {", "}"),
                ("one of [", "]"),
                ("an element of {", "}"),
                ("an element of [", "]"),
            ],
        );
        if let Some((closer, mut next)) = bracketed {
            let mut values = Vec::new();
            while let Some((value, end)) = self.primary(next).pop() {
                values.push(value);
                let any = Simple::is(Rc::new(Phrase::Joined(Joiner::Or, values.clone())));
                found.extend(self.spelt(end, closer).map(|end| (any.into(), end)));
                let Some(comma) = self.spelt(end, ",") else {
                    break;
                };
                next = comma;
            }
        }
        if let Some(next) = self.spelt_any(at, &["one of", "any of"]) {
            let next = self.past(next, ":");
            found.extend(self.values_with_commas(next));
            for (phrase, end) in self.phrase(next) {
                if let Phrase::Joined(_, phrases) = &*phrase {
                    let any = Phrase::Joined(Joiner::Or, phrases.clone());
                    found.push((Simple::is(Rc::new(any)).into(), end));
                }
            }
        }
    }

    fn values_with_commas(&mut self, mut at: Cursor) -> Found<Predicate> {
        let (mut values, mut found) = (Vec::new(), Found::new());
        while let Some((value, end)) = self
            .primary(at)
            .into_iter()
            .find(|it| matches!(*it.0, Phrase::Name(_) | Phrase::Literal(_)))
        {
            values.push(value);
            let any = Simple::is(Rc::new(Phrase::Joined(Joiner::Or, values.clone())));
            found.extend((values.len() > 1).then(|| (any.into(), end.costing(1))));
            let Some(comma) = self.spelt(end, ",") else {
                break;
            };
            at = comma;
        }
        found
    }

    /// "On leave", "in Finance"
    fn placed(&mut self, at: Cursor, gapped: Gapped, found: &mut Found<Predicate>) {
        for (tails, end) in self.tails(at, gapped) {
            if matches!(tails.first(), Some(Tail::Prepositional { .. })) {
                let tails = tails.to_vec();
                found.push((
                    Simple {
                        tails,
                        ..Simple::new(Head::Placed, at.index())
                    }
                    .into(),
                    end,
                ));
            }
        }
    }

    /// "Is wearing a helmet". With no object, "is pending" is an adjective.
    fn progressive(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let Some(word) = self
            .written(at)
            .filter(|it| it.senses.gerund.is_some() || &*it.spelling == "being")
        else {
            return Found::new();
        };
        let cost = if word.senses.adjective.is_some() {
            2
        } else {
            0
        };
        self.predicate(at.costing(cost), Form::Gerund, gapped)
    }
}

/// A value or a bound as one on a scale: "19 years old".
fn on_scale(measure: Rc<Phrase>, scale: Scale) -> Bound {
    match &*measure {
        Phrase::Bound(bound) => Bound {
            scale,
            ..bound.clone()
        },
        _ => Bound {
            token: measure.token(),
            limits: vec![(Comparison::Equal, measure)],
            scale,
            wording: None,
        },
    }
}
