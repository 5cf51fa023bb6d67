//! Verbs with their auxiliaries and objects.

use std::rc::Rc;

use acec_drs::{Symbol, Term};

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Determiner, Head, Joiner, Noun, Number, Phrase, Predicate, Relative, RelativeKind,
    Simple, Tail,
};
use crate::policy::words::classes::{
    CONTROLLING, EMPHATIC, GIVING, MEASURES, MONEY, PARTICLES, PHRASAL, STRANDED_PARTICLES, Scale,
    TAKING_OF, TELLING_OF, USUAL,
};
use crate::policy::words::{Sense, Senses};

/// A verb as it has been read.
pub(super) struct Verb {
    pub lemma: Symbol,
    pub token: usize,
    /// What it costs to have no object, and to have one.
    pub frames: [u16; 2],
}

impl<'t> Parser<'t> {
    pub(super) fn predicates(
        &mut self,
        at: Cursor,
        form: Form,
        gapped: Gapped,
    ) -> Found<Predicate> {
        self.every(Rule::Predicates(form, gapped), at, |p, at| {
            let level = 1 + u8::from(!matches!(form, Form::Finite(_)));
            let mut found = p.coordinated(at, level, &|p, at| p.predicate(at, form, gapped));
            found.extend(p.verbs_with_one_object(at, form, gapped));
            found
        })
    }

    pub(super) fn predicate(&mut self, at: Cursor, form: Form, gapped: Gapped) -> Found<Predicate> {
        self.every(Rule::Predicate(form, gapped), at, |p, at| {
            let mut found = p.after_adverb(at, &|p, at| p.predicate(at, form, gapped));
            found.extend(p.with_auxiliary(at, form, gapped));
            found.extend(p.comparing_verb(at, form));
            if let Some((verb, end)) = p.verb(at, form) {
                found.extend(p.special_verb(&verb, end, gapped));
                // The clause reads these of two values, which are more than each one alone.
                let is_joint = matches!(
                    (&*verb.lemma, p.text(end)),
                    ("differ", "by")
                        | ("pass" | "elapse", "since")
                        | ("total" | "average", _)
                        | ("add", "up")
                );
                let is_special = is_joint
                    || matches!(
                        &*verb.lemma,
                        "lack" | "exceed" | "constitute" | "top" | "surpass"
                    )
                    || matches!(
                        (&*verb.lemma, p.text(end)),
                        ("fall", "short" | "due")
                            | ("count" | "qualify" | "rank", "as")
                            | ("consist", "of")
                            | ("increase" | "decrease" | "rise" | "drop", "to")
                    );
                found.extend(p.verb_phrase(verb, end.costing(2 * u16::from(is_special)), gapped));
            }
            found
        })
    }

    /// What `rest` reads after an adverb, with the adverb applied to it.
    pub(super) fn after_adverb(
        &mut self,
        at: Cursor,
        rest: &dyn Fn(&mut Self, Cursor) -> Found<Predicate>,
    ) -> Found<Predicate> {
        let word = self.text(at);
        if let Some(next) = self.spelt_any(at, &["never", "no longer"]) {
            return mapped(rest(self, next), Predicate::Not);
        }
        if EMPHATIC.has(word) {
            return rest(self, at.next());
        }
        // "Have both signed" is said of each, but "are not all valid" is not.
        if matches!(word, "both" | "each" | "all" | "itself" | "themselves")
            && at.index() > 0
            && !matches!(&*self.words[at.index() - 1].spelling, "not" | "never")
        {
            return rest(self, at.next().costing(2));
        }
        let is_ordinal = matches!(word, "last" | "first")
            && self
                .written(at.next())
                .is_some_and(|it| it.senses.participle.is_some() || it.senses.past.is_some());
        if !(word.ends_with("ly") || is_ordinal)
            || self
                .senses(at, Kind::Adverb)
                .is_none_or(|it| it.adverb.is_none())
        {
            return Found::new();
        }
        let modified = |(predicate, end): (Rc<Predicate>, Cursor)| {
            let Predicate::Simple(simple) = &*predicate else {
                return None;
            };
            let mut simple = simple.clone();
            simple.tails.push(Tail::Adverb(word.into(), at.index()));
            (!matches!(simple.head, Head::Is) || USUAL.has(word)).then(|| (simple.into(), end))
        };
        rest(self, at.next())
            .into_iter()
            .filter_map(modified)
            .collect()
    }

    fn verb(&mut self, at: Cursor, form: Form) -> Option<(Verb, Cursor)> {
        let kind = match form {
            Form::Finite(Number::Singular) => Kind::TransitiveSingular,
            Form::Participle => Kind::TransitiveParticiple,
            _ => Kind::TransitivePlural,
        };
        let senses = self.senses(at, kind)?;
        let (sense, cost) = verb_sense(senses, form)?;
        let frames = [
            u16::from(!senses.is_intransitive),
            u16::from(!senses.is_transitive),
        ];
        let verb = Verb {
            lemma: sense.lemma.clone(),
            token: at.index(),
            frames,
        };
        let end = at.choosing(Choice::Verb).next().costing(sense.cost + cost);
        Some((verb, end))
    }

    /// The verbs that only say what their subject is, and those that take an infinitive.
    fn special_verb(&mut self, verb: &Verb, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let infinitive = |p: &mut Self| match p.spelt(at, "to") {
            Some(next) => p.predicates(next, Form::Base, gapped),
            None => Found::new(),
        };
        match &*verb.lemma {
            "become" | "remain" | "constitute" => self.complements(at, gapped),
            "prove" | "turn" => (self.spelt_any(at, &["to be", "out to be"]))
                .map_or(Found::new(), |at| self.complements(at, gapped)),
            "consist" | "comprise" => {
                let start = self.past(at, "of");
                let mut found = self.complements(start, gapped);
                found.retain(|it| matches!(&*it.0, Predicate::Simple(Simple { head: Head::Is, objects, .. }) if matches!(**objects[0].noun().and_then(|it| it.amount.as_ref()).unwrap_or(&objects[0]), Phrase::Calculation(_))));
                found
            }
            "increase" | "decrease" => self
                .spelt(at, "to")
                .map_or(Found::new(), |it| self.new_value(it, verb.token)),
            "rise" | "drop"
                if self.text(at) == "to"
                    && let found @ [_, ..] = &self.new_value(at.next(), verb.token)[..] =>
            {
                found.to_vec()
            }
            "fall" if self.text(at) == "due" => self.complements(at, gapped),
            // "Falls below", "goes over", "stays open"
            "fall" | "go" | "rise" | "drop" | "stay" | "come" | "amount" | "total" | "stand" => {
                let start = self
                    .spelt_any(at, &["to", "at", "on"])
                    .filter(|_| !matches!(&*verb.lemma, "go" | "stay"))
                    .unwrap_or(at);
                let is_joint = &*verb.lemma == "total";
                let start = if self.text(start) == "or" { at } else { start };
                let mut found = self.complements(start.costing(2 * u16::from(is_joint)), gapped);
                let is_bound = |it: &Phrase| matches!(it, Phrase::Bound(it) if it.scale != Scale::Time || &*verb.lemma == "fall");
                let takes_values =
                    matches!(&*verb.lemma, "fall" | "come" | "amount" | "total" | "stand");
                let is_value = |it: &Phrase| {
                    if &*verb.lemma == "stay" {
                        false
                    } else {
                        is_bound(it)
                            || takes_values
                                && it.is_calculable()
                                && (&*verb.lemma != "come" || self.text(at) == "to")
                    }
                };
                let is_level = |it: &Tail| {
                    matches!(it, Tail::Prepositional { preposition, object, .. }
                    if matches!(&**preposition, "above" | "below" | "over" | "under") && object.noun().is_some_and(|it| {
                        let head = it.nominal.head();
                        it.is_definite() && (MEASURES.has(head) || MONEY.has(head) || matches!(head, "level" | "point" | "target"))
                    }))
                };
                found.retain(|(it, _)| match &**it {
                    Predicate::Simple(Simple {
                        head: Head::Is,
                        objects,
                        ..
                    }) => is_value(&objects[0]),
                    Predicate::Simple(Simple {
                        head: Head::Placed,
                        tails,
                        ..
                    }) => is_level(&tails[0]),
                    _ => false,
                });
                found
            }
            "count" | "qualify" | "rank" => {
                (self.spelt(at, "as")).map_or(Found::new(), |at| self.complements(at, gapped))
            }
            "mean" => mapped(self.subject(at), Predicate::Defined),
            "need" => mapped(infinitive(self), |it| {
                Predicate::Modal(Auxiliary::Needs, it)
            }),
            "fail" => mapped(infinitive(self), Predicate::Not),
            "lack" => {
                let have = Verb {
                    lemma: "have".into(),
                    token: verb.token,
                    frames: [u16::MAX, 0],
                };
                mapped(self.verb_phrase(have, at, gapped), Predicate::Not)
            }
            lemma if CONTROLLING.has(lemma) => self.with_infinitive(lemma, at, gapped, Head::Verb),
            _ => Found::new(),
        }
    }

    /// The value in "rises to $5".
    fn new_value(&mut self, at: Cursor, token: usize) -> Found<Predicate> {
        let mut found = Found::new();
        for (value, end) in self.literal(at) {
            self.finish(
                &Simple::new(Head::Is, token),
                &[value],
                end,
                Gapped::No,
                &mut found,
            );
        }
        found
    }

    /// "Agrees to pay" as one verb, and "ready to ship" as one adjective.
    pub(super) fn with_infinitive(
        &mut self,
        word: &str,
        at: Cursor,
        gapped: Gapped,
        head: fn(Symbol) -> Head,
    ) -> Found<Predicate> {
        let Some(next) = self.spelt(at, "to") else {
            return Found::new();
        };
        let joined = |(predicate, end): (Rc<Predicate>, Cursor)| match &*predicate {
            Predicate::Simple(
                simple @ Simple {
                    head: Head::Verb(verb),
                    ..
                },
            ) => {
                let head = head(format!("{word}-to-{verb}").into());
                Some((
                    Simple {
                        head,
                        ..simple.clone()
                    }
                    .into(),
                    end,
                ))
            }
            _ => None,
        };
        self.predicate(next, Form::Base, gapped)
            .into_iter()
            .filter_map(joined)
            .collect()
    }

    /// The word that makes one verb with the one before it, as in "checks in" and "takes out a loan".
    pub(super) fn particle(&mut self, verb: &str, at: Cursor) -> Option<(Symbol, Cursor)> {
        let (word, next) = (self.text(at), at.next());
        let is_stranded = |p: &mut Self| {
            p.phrase(next).iter().all(|(it, _)| {
                matches!(**it, Phrase::Bound(_)) || it.is_moment() && !matches!(word, "on")
            })
        };
        let is_particle = match word {
            "up" if self.text(next) == "to" => false,
            "on" if self.text(next) == "or" => false,
            "place" => verb == "take",
            _ if STRANDED_PARTICLES.has(word) => {
                PHRASAL.has(&format!("{verb}-{word}")) || is_stranded(self)
            }
            _ => PARTICLES.has(word),
        };
        is_particle.then(|| (format!("{verb}-{word}").into(), next))
    }

    pub(super) fn verb_phrase(
        &mut self,
        verb: Verb,
        at: Cursor,
        gapped: Gapped,
    ) -> Found<Predicate> {
        let mut found = Found::new();
        if let Some((lemma, next)) = self
            .particle(&verb.lemma, at)
            .filter(|_| &*verb.lemma != "have")
        {
            found = self.verb_phrase(
                Verb {
                    lemma,
                    frames: [0, 0],
                    ..verb
                },
                next.costing(u16::from(gapped == Gapped::Yes)),
                gapped,
            );
        }
        let [bare, transitive] = verb.frames;
        let simple = Simple::new(Head::Verb(verb.lemma.clone()), verb.token);
        if bare < u16::MAX {
            self.finish(&simple, &[], at.costing(bare), gapped, &mut found);
        }
        if gapped == Gapped::Yes {
            self.finish(
                &simple,
                &[Rc::new(Phrase::Gap)],
                at.costing(transitive),
                Gapped::No,
                &mut found,
            );
        }
        if !self.distance(at).is_empty() {
            return found;
        }
        self.with_of(&simple, at, gapped, &mut found);
        for (object, end) in self.object(at) {
            // Any verb may take a measure, as in "works 45 hours".
            let end = end.costing(if object.is_calculable() {
                0
            } else {
                transitive
            });
            self.with_of(
                &Simple {
                    objects: vec![Rc::clone(&object)],
                    ..simple.clone()
                },
                end.costing(1).choosing(Choice::FarTail),
                gapped,
                &mut found,
            );
            if GIVING.has(&verb.lemma) && !object.is_calculable() {
                for (second, end) in self.object(end) {
                    // In "sends an invoice X", the letter stands for the invoice.
                    if matches!(*second, Phrase::Variable(..))
                        && object
                            .noun()
                            .is_some_and(|it| it.label.is_none() && !it.is_definite())
                    {
                        continue;
                    }
                    let is_marked = !matches!(second.noun(), Some(it) if matches!(it.determiner, Determiner::Bare));
                    let end = end.costing(if is_marked { 0 } else { 3 });
                    self.finish(
                        &simple,
                        &[Rc::clone(&object), second],
                        end,
                        gapped,
                        &mut found,
                    );
                }
                if gapped == Gapped::Yes {
                    self.finish(
                        &simple,
                        &[Rc::clone(&object), Rc::new(Phrase::Gap)],
                        end.costing(1),
                        Gapped::No,
                        &mut found,
                    );
                }
            }
            // "Turns it off"
            let is_phrasal = PARTICLES.has(self.text(end))
                || PHRASAL.has(&format!("{}-{}", verb.lemma, self.text(end)));
            if let Some((lemma, next)) = self
                .particle(&verb.lemma, end)
                .filter(|it| is_phrasal && self.phrase(it.1).is_empty())
            {
                self.finish(
                    &Simple::new(Head::Verb(lemma), verb.token),
                    &[Rc::clone(&object)],
                    next,
                    gapped,
                    &mut found,
                );
            }
            // Who accuses a person of a crime accuses nobody who is the crime's.
            let takes_of = matches!(&*verb.lemma, "accuse" | "convict" | "deprive" | "suspect")
                && object.noun().is_some_and(|it| {
                    it.owner
                        .as_ref()
                        .is_some_and(|owner| owner.token() > it.nominal.token)
                });
            self.finish(
                &simple,
                &[object],
                end.costing(3 * u16::from(takes_of)),
                gapped,
                &mut found,
            );
        }
        found
    }

    /// The phrases that can be an object. A day is none, so that "starts after 22:00" says when.
    pub(super) fn object(&mut self, at: Cursor) -> Found<Phrase> {
        if let Some(start) = self.spelt(at, "only") {
            return mapped(self.phrase(start), |it| Phrase::Only(it, at.index()));
        }
        let mut found = self.contrasted_phrase(at);
        found.retain(|(it, _)| match &**it {
            Phrase::Bound(bound) => bound.scale != Scale::Time && !bound.counts_things(),
            // "Has one" stands for a noun, which is not looked for.
            Phrase::Literal(literal) => {
                !matches!(literal.term, Term::Today | Term::Date(_))
                    && (self.text(at) != "one"
                        || self.text(at.next()) == "."
                            && self.words.iter().any(|it| &*it.spelling == ";")
                        || matches!(literal.term, Term::Number(_, Some(_))))
            }
            Phrase::Calculation(calculation) => !calculation.is_moment,
            Phrase::Joined(_, phrases) => {
                !phrases.iter().any(|it| super::tails::is_bound_in_time(it))
            }
            _ => true,
        });
        found
    }

    /// A phrase, and with "but not …" also what the verb is denied of.
    pub(super) fn contrasted_phrase(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = self.phrase(at);
        for (first, end) in found.clone().into_iter().filter(|it| !it.0.is_calculable()) {
            if let Some(start) = self.spelt_any(
                end,
                &[
                    ", but no other",
                    "but no other",
                    ", and no other",
                    "and no other",
                ],
            ) {
                found.extend(mapped(self.nominals(start), |kind| {
                    let rest = Tail::Relative(
                        Relative::excepting(&first, RelativeKind::Describing),
                        start.index() - 1,
                    );
                    let others = Phrase::Tailed(
                        Rc::new(Phrase::Noun(Noun::new(Determiner::Any, kind))),
                        vec![rest],
                    );
                    Phrase::Joined(
                        Joiner::And,
                        vec![Rc::clone(&first), Rc::new(Phrase::NoneOf(Rc::new(others)))],
                    )
                }));
            }
            let Some(start) = self.spelt_any(end, &["but not", ", but not"]) else {
                continue;
            };
            found.extend(mapped(self.phrase(start), |second| {
                let rest = Tail::Relative(
                    Relative::excepting(&second, RelativeKind::Describing),
                    start.index() - 1,
                );
                let is_general = first.noun().is_some_and(|it| {
                    it.nominal.number != Number::Singular
                        || matches!(it.determiner, Determiner::Every | Determiner::Any)
                });
                let first = if is_general {
                    Rc::new(Phrase::Tailed(Rc::clone(&first), vec![rest]))
                } else {
                    Rc::clone(&first)
                };
                Phrase::Joined(Joiner::And, vec![first, Rc::new(Phrase::NoneOf(second))])
            }));
        }
        found
    }

    /// Adds the predicate with these objects, and with each run of tails that follows.
    pub(super) fn finish(
        &mut self,
        simple: &Simple,
        objects: &[Rc<Phrase>],
        at: Cursor,
        gapped: Gapped,
        found: &mut Found<Predicate>,
    ) {
        for (tails, end) in self.tails(at, gapped) {
            let starts_with_relative = matches!(tails.first(), Some(Tail::Relative(it, _)) if it.kind == RelativeKind::Describing);
            // "$5 for each guest" is a rate.
            let is_each = |it: &Phrase| {
                it.noun()
                    .is_some_and(|it| matches!(it.determiner, Determiner::Every))
            };
            let is_rate = matches!(tails.first(), Some(Tail::Prepositional { preposition, object, .. }) if &**preposition == "for" && is_each(object))
                && objects.last().is_some_and(|it| {
                    it.is_calculable()
                        || it.noun().is_some_and(|it| {
                            matches!(it.determiner, Determiner::Count(_)) || it.amount.is_some()
                        })
                });
            // "Is 15 minutes late" says how late, and "late" is no adverb there.
            let has_adverb = matches!(
                (&simple.head, tails.first()),
                (Head::Is, Some(Tail::Adverb(..)))
            );
            // In "$5 plus $2 per mile", only the $2 is per mile.
            let is_price = |it: &Rc<Phrase>| {
                ends_in_a_price(it)
                    || matches!(
                        (&simple.head, &**it),
                        (Head::Is, Phrase::Literal(_) | Phrase::Rate(_))
                    )
            };
            let is_last_rate = objects.last().is_some_and(is_price)
                && matches!(tails.first(), Some(Tail::Prepositional { preposition, object, .. }) if &**preposition == "per" && !matches!(&**object, Phrase::Literal(it) if matches!(&it.term, Term::Named(it) if matches!(&**it, "week" | "month" | "quarter" | "year"))));
            let end = end.costing(2 * u16::from(is_rate || is_last_rate || has_adverb));
            let has_of = matches!(simple.tails.last(), Some(Tail::Prepositional { preposition, .. }) if &**preposition == "of");
            if !starts_with_relative
                || has_of
                || objects.last().is_some_and(|it| super::tails::has_noun(it))
            {
                let tails = simple.tails.iter().chain(tails.iter()).cloned().collect();
                let whole = Simple {
                    objects: objects.to_vec(),
                    tails,
                    ..simple.clone()
                };
                found.extend(
                    self.with_other_tail(&whole, end)
                        .into_iter()
                        .filter(|_| gapped == Gapped::No),
                );
                found.extend(self.with_only_last(&whole, end));
                found.push((whole.into(), end));
            }
        }
    }

    /// "Disposes of waste", "notifies the police of a theft"
    fn with_of(
        &mut self,
        simple: &Simple,
        at: Cursor,
        gapped: Gapped,
        found: &mut Found<Predicate>,
    ) {
        let class = if simple.objects.is_empty() {
            TAKING_OF
        } else {
            TELLING_OF
        };
        if self.text(at) != "of" || !matches!(&simple.head, Head::Verb(verb) if class.has(verb)) {
            return;
        }
        for (object, end) in self.phrase(at.next()) {
            let tails = vec![Tail::Prepositional {
                preposition: "of".into(),
                object,
                token: at.index(),
            }];
            self.finish(
                &Simple {
                    tails,
                    ..simple.clone()
                },
                &simple.objects,
                end,
                gapped,
                found,
            );
        }
    }

    /// "May ski on green runs only"
    fn with_only_last(&mut self, simple: &Simple, at: Cursor) -> Option<(Rc<Predicate>, Cursor)> {
        let end = (self.text(at) == "only"
            && matches!(self.text(at.next()), "." | ";" | "," | "unless"))
        .then(|| at.next())?;
        let mut simple = simple.clone();
        let last = match simple.tails.last_mut() {
            Some(Tail::Prepositional { object, .. }) => object,
            Some(_) => return None,
            None => simple.objects.last_mut()?,
        };
        *last = Rc::new(Phrase::Only(Rc::clone(last), at.index()));
        Some((simple.into(), end))
    }

    /// "Is paid by card or by cheque"
    fn with_other_tail(&mut self, first: &Simple, at: Cursor) -> Found<Predicate> {
        let is_open = matches!(first.tails.last(), Some(Tail::Prepositional { .. }))
            && !matches!(first.head, Head::Is);
        let link = at.choosing(Choice::Joins(8, first.token)).costing(1);
        let joiners = [("or", Joiner::Or), ("and", Joiner::And)];
        let but_not = self.spelt_any(link, &["but not", ", but not"]);
        let Some((joiner, start)) = is_open
            .then(|| {
                but_not
                    .map(|it| (Joiner::And, it))
                    .or_else(|| self.meaning(link, &joiners))
            })
            .flatten()
        else {
            return Found::new();
        };
        let mut tails = self.tails(start, Gapped::No);
        tails.retain(|it| {
            matches!(
                it.0[..],
                [Tail::Prepositional { .. }] | [Tail::Prepositional { .. }, Tail::Relative(..)]
            )
        });
        mapped(tails, |tails| {
            let mut second = first.clone();
            second.tails.pop();
            second.tails.extend(tails.iter().cloned());
            let second = if but_not.is_some() {
                Rc::new(Predicate::Not(second.into()))
            } else {
                second.into()
            };
            Predicate::Joined(joiner, vec![first.clone().into(), second])
        })
    }

    /// "Read, edit and delete documents"
    fn verbs_with_one_object(
        &mut self,
        start: Cursor,
        form: Form,
        gapped: Gapped,
    ) -> Found<Predicate> {
        let (mut verbs, mut at) = (
            Vec::new(),
            self.spelt_any(start, &["either", "both"]).unwrap_or(start),
        );
        let joiner = loop {
            let Some((verb, end)) = self.verb(at, form).filter(|it| it.0.frames[1] == 0) else {
                return Found::new();
            };
            verbs.push(verb);
            let end = end.choosing(Choice::Joins(3, start.index()));
            let comma = self.spelt(end, ",");
            match (
                self.meaning(
                    comma.unwrap_or(end),
                    &[("and", Joiner::And), ("or", Joiner::Or)],
                ),
                comma,
            ) {
                (Some((joiner, next)), _) => {
                    at = next;
                    break joiner;
                }
                (None, Some(next)) => at = next,
                (None, None) => return Found::new(),
            }
        };
        let shared = |(last, end): (Rc<Predicate>, Cursor)| {
            let Predicate::Simple(
                simple @ Simple {
                    head: Head::Verb(_),
                    ..
                },
            ) = &*last
            else {
                return None;
            };
            let mut simple = simple.clone();
            for object in &mut simple.objects {
                if let Some(same) = object.noun().filter(|it| {
                    matches!(it.determiner, Determiner::Same) && matches!(**object, Phrase::Noun(_))
                }) {
                    *object = Rc::new(Phrase::Noun(Noun {
                        determiner: Determiner::A,
                        ..same.clone()
                    }));
                }
            }
            let last: Rc<Predicate> = simple.clone().into();
            let with_object = |verb: &Verb| {
                Simple {
                    head: Head::Verb(verb.lemma.clone()),
                    token: verb.token,
                    ..simple.clone()
                }
                .into()
            };
            let all = verbs
                .iter()
                .map(with_object)
                .chain([Rc::clone(&last)])
                .collect();
            (!simple.objects.is_empty() || !simple.tails.is_empty())
                .then(|| (Rc::new(Predicate::Joined(joiner, all)), end))
        };
        self.predicate(at, form, gapped)
            .into_iter()
            .filter_map(shared)
            .collect()
    }
}

/// The sense of a word as a verb of a form, and what that form costs.
fn verb_sense(senses: &Senses, form: Form) -> Option<(&Sense, u16)> {
    let present = match form {
        Form::Finite(Number::Singular) => senses.third.as_ref(),
        Form::Finite(Number::Either) => senses.third.as_ref().or(senses.base.as_ref()),
        Form::Finite(Number::Plural) | Form::Base => senses.base.as_ref(),
        Form::Participle => senses.participle.as_ref(),
        Form::Gerund => senses.gerund.as_ref(),
    };
    let past = senses.past.as_ref().or(senses.participle.as_ref());
    let past = past.filter(|_| matches!(form, Form::Finite(_)));
    present.map(|it| (it, 0)).or(past.map(|it| (it, 1)))
}

/// Whether a sum or a named amount ends in a number.
fn ends_in_a_price(phrase: &Phrase) -> bool {
    let last = match phrase {
        Phrase::Calculation(it) if it.operator == acec_drs::Operator::Add => Some(&it.operands[1]),
        Phrase::Noun(it) => it
            .amount
            .as_ref()
            .filter(|amount| amount.token() > it.nominal.token),
        _ => None,
    };
    last.is_some_and(|it| matches!(**it, Phrase::Literal(_)))
}
