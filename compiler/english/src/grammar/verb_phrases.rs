//! Verb phrases: auxiliaries, verbs with their objects, passives and modifiers.

use std::rc::Rc;

use acec_drs::Modal;

use super::sentences::COPULAS;
use super::slot::Slot;
use super::{ItemRule, Parser, Rule, Then};
use crate::extension::Extension;
use crate::lexicon::Kind;
use crate::parser::{At, Features, Gap};
use crate::syntax::{
    Adverb, ArgumentRole, Complement, Core, Modifier, NounForm, NounPhrase, Number, VerbPhrase,
    Word, Wrapper,
};
use crate::token::Keyword as K;

impl Features for VerbPhrase {}

#[derive(Clone, Copy)]
pub(super) struct Auxiliary {
    token: usize,
    pub number: Number,
    kind: AuxiliaryKind,
}

#[derive(Clone, Copy)]
enum AuxiliaryKind {
    Do,
    Be,
    Modal(Modal),
}

const AUXILIARIES: [(K, AuxiliaryKind, Number); 8] = [
    (K::Is, AuxiliaryKind::Be, Number::Singular),
    (K::Are, AuxiliaryKind::Be, Number::Plural),
    (K::Does, AuxiliaryKind::Do, Number::Singular),
    (K::Do, AuxiliaryKind::Do, Number::Plural),
    (K::Can, AuxiliaryKind::Modal(Modal::Can), Number::Either),
    (K::Must, AuxiliaryKind::Modal(Modal::Must), Number::Either),
    (
        K::Should,
        AuxiliaryKind::Modal(Modal::Should),
        Number::Either,
    ),
    (K::May, AuxiliaryKind::Modal(Modal::May), Number::Either),
];

/// The intransitive, transitive and ditransitive kind of one verb form.
type Forms = [Kind; 3];
const SINGULAR: Forms = [
    Kind::IntransitiveSingular,
    Kind::TransitiveSingular,
    Kind::DitransitiveSingular,
];
const PLURAL: Forms = [
    Kind::IntransitivePlural,
    Kind::TransitivePlural,
    Kind::DitransitivePlural,
];

/// A negated modal. Without its first box, it is the modal alone.
fn negated(modal: Modal) -> &'static [Wrapper] {
    match modal {
        Modal::Can => &[Wrapper::Not, Wrapper::Modal(Modal::Can)],
        Modal::Must => &[Wrapper::Not, Wrapper::Modal(Modal::Must)],
        Modal::Should => &[Wrapper::Not, Wrapper::Modal(Modal::Should)],
        Modal::May => &[Wrapper::Not, Wrapper::Modal(Modal::May)],
    }
}

fn plain(modal: Modal) -> &'static [Wrapper] {
    &negated(modal)[1..]
}

impl Parser<'_> {
    /// A finite verb phrase whose subject has this number.
    pub(super) fn verb_phrase(
        &mut self,
        start: At,
        number: Number,
        then: Then<Rc<VerbPhrase>>,
    ) -> bool {
        self.memoised(Rule::VerbPhrase(number), start, then, |p, then| {
            if let Some((auxiliary, at)) = p.auxiliary(start, number)
                && p.after_auxiliary(at, auxiliary, then)
            {
                return true;
            }
            for (have, _) in [(K::Has, Number::Singular), (K::Have, Number::Plural)]
                .iter()
                .filter(|(_, n)| n.agrees(number))
            {
                if let Some(at) = p.keywords(start, &[*have, K::To])
                    && p.governed(start.index(), at, plain(Modal::Must), true, then)
                {
                    return true;
                }
            }
            p.modifiers_before(start, &mut |p, before, at| {
                let core = |p: &mut Parser, at, then: Then<Core>| {
                    p.finite_core(at, number, !before.is_empty(), then)
                };
                p.with_core(start.index(), at, &[], &before, &core, then)
            })
        })
    }

    fn finite_core(&mut self, at: At, number: Number, is_modified: bool, then: Then<Core>) -> bool {
        let mut copulas = COPULAS
            .iter()
            .filter(|(_, form)| is_modified && form.agrees(number));
        copulas.any(|&(copula, _)| {
            self.keyword(at, copula)
                .is_some_and(|next| self.predicative(next, at.index(), then))
        }) || (number.agrees(Number::Singular) && self.verb(at, SINGULAR, then))
            || (number.agrees(Number::Plural) && self.verb(at, PLURAL, then))
    }

    pub(super) fn auxiliary(&mut self, at: At, number: Number) -> Option<(Auxiliary, At)> {
        let mut agreeing = AUXILIARIES
            .iter()
            .filter(|(_, _, form)| form.agrees(number));
        agreeing.find_map(|&(keyword, kind, number)| {
            Some((
                Auxiliary {
                    token: at.index(),
                    number,
                    kind,
                },
                self.keyword(at, keyword)?,
            ))
        })
    }

    /// The rest of a verb phrase. In a question, the subject stands between the two.
    pub(super) fn after_auxiliary(
        &mut self,
        at: At,
        auxiliary: Auxiliary,
        then: Then<Rc<VerbPhrase>>,
    ) -> bool {
        let start = auxiliary.token;
        match auxiliary.kind {
            AuxiliaryKind::Be => {
                let (wrappers, at) = self.negation(at);
                self.after_copula(start, at, start, wrappers, &[], then)
            }
            AuxiliaryKind::Do => {
                let (wrappers, at) = self.negation(at);
                if !wrappers.contains(&Wrapper::NotProvable)
                    && let Some(at) = self.keywords(at, &[K::Have, K::To])
                {
                    let must = if wrappers.is_empty() {
                        plain(Modal::Must)
                    } else {
                        negated(Modal::Must)
                    };
                    if self.governed(start, at, must, true, then) {
                        return true;
                    }
                }
                self.governed(start, at, wrappers, false, then)
            }
            AuxiliaryKind::Modal(Modal::Must) => {
                match self.extended(at, Extension::MustNot, &[K::Not]) {
                    Some(at) => self.governed(
                        start,
                        at,
                        &[Wrapper::Modal(Modal::Must), Wrapper::Not],
                        true,
                        then,
                    ),
                    None => self.governed(start, at, plain(Modal::Must), true, then),
                }
            }
            AuxiliaryKind::Modal(modal) => match self.keyword(at, K::Not) {
                Some(at) => self.governed(start, at, negated(modal), true, then),
                None => self.governed(start, at, plain(modal), true, then),
            },
        }
    }

    fn negation(&mut self, at: At) -> (&'static [Wrapper], At) {
        let forms: [(&[K], &[Wrapper]); 3] = [
            (
                &[K::Not, K::Provably, K::Not],
                &[Wrapper::NotProvable, Wrapper::Not],
            ),
            (&[K::Not, K::Provably], &[Wrapper::NotProvable]),
            (&[K::Not], &[Wrapper::Not]),
        ];
        self.one_phrase_of(at, &forms).unwrap_or((&[], at))
    }

    pub(super) fn imperative(&mut self, start: At, then: Then<Rc<VerbPhrase>>) -> bool {
        self.keywords(start, &[K::Do, K::Not])
            .is_some_and(|at| self.governed(start.index(), at, &[Wrapper::Not], false, then))
            || self.infinitive(start, false, then)
    }

    /// An infinitive under an auxiliary that starts at `start`.
    fn governed(
        &mut self,
        start: usize,
        at: At,
        wrappers: &'static [Wrapper],
        copula: bool,
        then: Then<Rc<VerbPhrase>>,
    ) -> bool {
        self.infinitive(at, copula, &mut |p, phrase, at| {
            then(
                p,
                Rc::new(VerbPhrase {
                    tokens: start..at.index(),
                    wrappers,
                    ..(*phrase).clone()
                }),
                at,
            )
        })
    }

    fn infinitive(&mut self, start: At, copula: bool, then: Then<Rc<VerbPhrase>>) -> bool {
        self.memoised(Rule::Infinitive { copula }, start, then, |p, then| {
            p.modifiers_before(start, &mut |p, before, at| {
                (copula
                    && p.keyword(at, K::Be).is_some_and(|next| {
                        p.after_copula(start.index(), next, at.index(), &[], &before, then)
                    }))
                    || p.with_core(
                        start.index(),
                        at,
                        &[],
                        &before,
                        &|p, at, then| p.verb(at, PLURAL, then),
                        then,
                    )
            })
        })
    }

    /// A passive, or else a predicative. Modifiers before the copula force the latter.
    fn after_copula(
        &mut self,
        start: usize,
        at: At,
        copula: usize,
        wrappers: &'static [Wrapper],
        before: &[Modifier],
        then: Then<Rc<VerbPhrase>>,
    ) -> bool {
        (before.is_empty()
            && self.modifiers_before(at, &mut |p, before, at| {
                p.with_core(
                    start,
                    at,
                    wrappers,
                    &before,
                    &|p, at, then| p.passive(at, then),
                    then,
                )
            }))
            || self.with_core(
                start,
                at,
                wrappers,
                before,
                &|p, at, then| p.predicative(at, copula, then),
                then,
            )
    }

    /// A verb with its complements, and the modifiers after them.
    fn with_core(
        &mut self,
        start: usize,
        at: At,
        wrappers: &'static [Wrapper],
        before: &[Modifier],
        core: ItemRule<Core>,
        then: Then<Rc<VerbPhrase>>,
    ) -> bool {
        core(self, at, &mut |p, core, at| {
            let finish: Then<Vec<Modifier>> = &mut |p, after, mut at| {
                let fits = match &core {
                    Core::Bounds(..) => before.is_empty() && after.is_empty(),
                    Core::Copula(_, Complement::None) => {
                        after.first().is_some_and(can_be_predicative)
                    }
                    _ => true,
                };
                at.after_clause = true;
                let (tokens, before, core) = (start..at.index(), before.to_vec(), core.clone());
                fits && then(
                    p,
                    Rc::new(VerbPhrase {
                        tokens,
                        wrappers,
                        before,
                        core,
                        after,
                    }),
                    at,
                )
            };
            match at.gap {
                // Modifiers after a that-clause or an infinitive belong to it.
                _ if matches!(core, Core::Report(..) | Core::Infinitive(..)) => {
                    finish(p, Vec::new(), at)
                }
                Gap::Adverb if at.after_clause => false,
                Gap::Adverb | Gap::Prepositional => {
                    let mut paid = at.with_gap(Gap::None);
                    paid.after_adverb = at.gap == Gap::Adverb;
                    p.modifiers_after(paid, &core, vec![Modifier::Gap], finish)
                }
                _ => p.modifiers_after(at, &core, Vec::new(), finish),
            }
        })
    }

    /// The frames, in the order in which a verb tries them.
    fn verb(
        &mut self,
        at: At,
        [intransitive, transitive, ditransitive]: Forms,
        then: Then<Core>,
    ) -> bool {
        let active = |verb: &Word, objects| Core::Verb {
            verb: verb.clone(),
            subject: ArgumentRole::Agent,
            objects,
        };
        let next = at.next();
        let has_preposition = |verb: &Word| verb.entry.preposition.is_some();
        self.words(at, ditransitive)
            .filter(has_preposition)
            .any(|verb| {
                self.noun_phrase(next, Slot::OBJECT, &mut |p, direct, at| {
                    p.dependent_object(at, &verb, &mut |p, indirect, at| {
                        then(
                            p,
                            active(
                                &verb,
                                vec![
                                    (ArgumentRole::Direct, Rc::clone(&direct)),
                                    (ArgumentRole::Indirect, indirect),
                                ],
                            ),
                            at,
                        )
                    })
                })
            })
            || self.word(at, transitive).is_some_and(|(verb, at)| {
                self.noun_phrase(at, Slot::OBJECT, &mut |p, direct, at| {
                    then(p, active(&verb, vec![(ArgumentRole::Direct, direct)]), at)
                }) || self.clause_complement(at, &verb, then)
            })
            || self
                .words(at, ditransitive)
                .find(|verb| !has_preposition(verb))
                .is_some_and(|verb| {
                    self.noun_phrase(next, Slot::COMPLEMENT, &mut |p, indirect, at| {
                        p.noun_phrase(at, Slot::OBJECT, &mut |p, direct, at| {
                            then(
                                p,
                                active(
                                    &verb,
                                    vec![
                                        (ArgumentRole::Indirect, Rc::clone(&indirect)),
                                        (ArgumentRole::Direct, direct),
                                    ],
                                ),
                                at,
                            )
                        })
                    })
                })
            || self
                .word(at, intransitive)
                .is_some_and(|(verb, at)| then(self, active(&verb, Vec::new()), at))
    }

    fn dependent_object(&mut self, at: At, verb: &Word, then: Then<Rc<NounPhrase>>) -> bool {
        self.dependent_preposition(at, verb)
            .is_some_and(|at| self.noun_phrase(at, Slot::OBJECT, then))
    }

    fn clause_complement(&mut self, at: At, verb: &Word, then: Then<Core>) -> bool {
        // "Have to" is always the modal.
        let is_have = matches!(self.keyword_at(verb.token), Some(K::Has | K::Have));
        self.that_clauses(at, &mut |p, sentences, at| {
            then(p, Core::Report(verb.clone(), sentences), at)
        }) || (!is_have
            && self.keyword(at, K::To).is_some_and(|at| {
                let then: Then<_> =
                    &mut |p, phrase, at| then(p, Core::Infinitive(verb.clone(), phrase), at);
                self.subordinate(at, then, |p, at, then| p.infinitive(at, true, then))
            }))
    }

    /// A participle, its other object if it has one, and the agent after "by".
    fn passive(&mut self, at: At, then: Then<Core>) -> bool {
        let mut agent = |p: &mut Parser,
                         verb: &Word,
                         subject,
                         other: Option<(ArgumentRole, Rc<NounPhrase>)>,
                         at| {
            p.keyword(at, K::By).is_some_and(|at| {
                p.noun_phrase(at, Slot::OBJECT, &mut |p, agent, at| {
                    let objects = other
                        .iter()
                        .cloned()
                        .chain([(ArgumentRole::Agent, agent)])
                        .collect();
                    then(
                        p,
                        Core::Verb {
                            verb: verb.clone(),
                            subject,
                            objects,
                        },
                        at,
                    )
                })
            })
        };
        let next = at.next();
        self.word(at, Kind::TransitiveParticiple)
            .is_some_and(|(verb, at)| agent(self, &verb, ArgumentRole::Direct, None, at))
            || self.words(at, Kind::DitransitiveParticiple).any(|verb| {
                if verb.entry.preposition.is_some() {
                    self.dependent_object(next, &verb, &mut |p, indirect, at| {
                        agent(
                            p,
                            &verb,
                            ArgumentRole::Direct,
                            Some((ArgumentRole::Indirect, indirect)),
                            at,
                        )
                    })
                } else {
                    self.noun_phrase(next, Slot::OBJECT, &mut |p, direct, at| {
                        agent(
                            p,
                            &verb,
                            ArgumentRole::Indirect,
                            Some((ArgumentRole::Direct, direct)),
                            at,
                        )
                    })
                }
            })
    }

    fn modifiers_before(&mut self, at: At, then: Then<Vec<Modifier>>) -> bool {
        self.island(at, then, |p, at, then| {
            p.repeat(at, Vec::new(), &|p, at, then| p.modifier(at, then), then)
        })
    }

    /// What follows a modifier with the gap in it goes to the next verb, if there is one.
    fn modifiers_after(
        &mut self,
        at: At,
        core: &Core,
        modifiers: Vec<Modifier>,
        then: Then<Vec<Modifier>>,
    ) -> bool {
        let yields = |_: &Parser, modifiers: &[Modifier], _| match modifiers.last() {
            Some(Modifier::Gap) => !matches!(core, Core::Copula(_, Complement::None)),
            Some(Modifier::Phrase(_, object)) => matches!(object.form, NounForm::Gap),
            Some(Modifier::Adverbs(_)) | None => false,
        };
        let modifier =
            |p: &mut Parser, at: At, then: Then<Modifier>| !at.after_clause && p.modifier(at, then);
        self.repeat_or_yield(at, modifiers, &modifier, &yields, then)
    }

    pub(super) fn modifier(&mut self, at: At, then: Then<Modifier>) -> bool {
        // Adjacent adverbs need "and".
        (!at.after_adverb
            && self.adverbs(at, &mut |p, adverbs, mut at| {
                at.after_adverb = true;
                then(p, Modifier::Adverbs(adverbs), at)
            }))
            || self
                .word(at, Kind::Preposition)
                .is_some_and(|(preposition, at)| {
                    self.noun_phrase(at, Slot::OBJECT, &mut |p, object, at| {
                        then(p, Modifier::Phrase(preposition.clone(), object), at)
                    })
                })
    }
}

/// "Is in a park" and "is where" are whole, but "is quickly" is not.
fn can_be_predicative(modifier: &Modifier) -> bool {
    match modifier {
        Modifier::Adverbs(adverbs) => matches!(adverbs[0], Adverb::Query(..)),
        Modifier::Phrase(..) | Modifier::Gap => true,
    }
}
