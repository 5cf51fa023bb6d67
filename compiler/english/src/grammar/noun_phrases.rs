//! Noun phrases: coordination, pronouns, names, genitives and exceptions.

use std::rc::Rc;

use acec_drs::QueryWord;

use super::nominals::ANY_NOUN;
use super::slot::{PhraseSort, Slot};
use super::{Parser, Rule, Then};
use crate::lexicon::{Gender, Kind};
use crate::parser::{At, Features, Gap, TokenClass};
use crate::syntax::{Determiner, Head, NounForm, NounPhrase, Number, Pronoun, Value, Word};
use crate::token::{Keyword as K, TokenKind};

impl Features for NounPhrase {
    fn features(&self) -> u8 {
        (PhraseSort::of(self) as u8) << 2 | self.number as u8
    }
}

const fn third(gender: Gender, number: Number) -> Pronoun {
    Pronoun {
        gender,
        number,
        is_second_person: false,
        is_reflexive: false,
    }
}

const fn reflexive(pronoun: Pronoun) -> Pronoun {
    Pronoun {
        is_reflexive: true,
        ..pronoun
    }
}

const HE: Pronoun = third(Gender::Masculine, Number::Singular);
const SHE: Pronoun = third(Gender::Feminine, Number::Singular);
const IT: Pronoun = third(Gender::Neuter, Number::Singular);
const HE_SHE: Pronoun = third(Gender::Human, Number::Singular);
const THEY: Pronoun = third(Gender::Open, Number::Plural);
const YOU: Pronoun = Pronoun {
    is_second_person: true,
    ..third(Gender::Open, Number::Either)
};

const SUBJECT_PRONOUNS: [(K, Pronoun); 5] = [
    (K::He, HE),
    (K::She, SHE),
    (K::It, IT),
    (K::HeShe, HE_SHE),
    (K::They, THEY),
];

const OBJECT_PRONOUNS: [(K, Pronoun); 13] = [
    (K::Him, HE),
    (K::Her, SHE),
    (K::It, IT),
    (K::HimHer, HE_SHE),
    (K::Them, THEY),
    (K::You, YOU),
    (K::Himself, reflexive(HE)),
    (K::Herself, reflexive(SHE)),
    (K::Itself, reflexive(IT)),
    (K::HimselfHerself, reflexive(HE_SHE)),
    (K::Themselves, reflexive(THEY)),
    (
        K::Yourself,
        reflexive(Pronoun {
            number: Number::Singular,
            ..YOU
        }),
    ),
    (
        K::Yourselves,
        reflexive(Pronoun {
            number: Number::Plural,
            ..YOU
        }),
    ),
];

const POSSESSIVES: [(K, Pronoun); 6] = [
    (K::His, HE),
    (K::Her, SHE),
    (K::Its, IT),
    (K::HisHer, HE_SHE),
    (K::Their, THEY),
    (K::Your, YOU),
];

pub(super) fn noun_phrase(start: At, end: At, number: Number, form: NounForm) -> Rc<NounPhrase> {
    Rc::new(NounPhrase {
        tokens: start.index()..end.index(),
        number,
        form,
    })
}

impl Parser<'_> {
    pub(super) fn noun_phrase(
        &mut self,
        start: At,
        slot: Slot,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        self.memoised(Rule::NounPhrase(slot), start, then, |p, then| {
            if let Gap::Pronoun(number) = start.gap {
                return p.relative_pronoun(start, number, then)
                    || p.single_phrase(start, slot, then);
            }
            let written: Then<Rc<NounPhrase>> = &mut |p, first, at| {
                let may_join =
                    slot.takes(PhraseSort::Group) && slot.conjunct().takes(PhraseSort::of(&first));
                (may_join && p.group(start, at, slot, &first, then)) || then(p, first, at)
            };
            p.island(start, written, |p, at, then| {
                p.single_phrase(at, slot, then)
            }) || (start.gap == Gap::NounPhrase
                && slot.takes(PhraseSort::Gap)
                && then(
                    p,
                    noun_phrase(start, start, Number::Either, NounForm::Gap),
                    start.with_gap(Gap::None),
                ))
        })
    }

    /// The rest of a coordination, after its first member.
    fn group(
        &mut self,
        start: At,
        at: At,
        slot: Slot,
        first: &Rc<NounPhrase>,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        if self.keyword(at, K::And).is_none() {
            return false;
        }
        let slot = slot.conjunct();
        let member = |p: &mut Parser, at, then: Then<Rc<NounPhrase>>| {
            p.keyword(at, K::And).is_some_and(|at| {
                p.island(at, then, |p, at, then| {
                    p.memoised(Rule::Conjunct(slot), at, then, |p, then| {
                        p.single_phrase(at, slot, then)
                    })
                })
            })
        };
        self.repeat(
            at,
            vec![Rc::clone(first)],
            &member,
            &mut |p, members, at| {
                members.len() > 1
                    && then(
                        p,
                        noun_phrase(start, at, Number::Plural, NounForm::Group(members)),
                        at,
                    )
            },
        )
    }

    /// A noun phrase that is no coordination.
    fn single_phrase(&mut self, at: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        // "The sum of the prices" is a total before it is a common phrase.
        let is_value_first = self.keyword_at(at.index()) == Some(K::The);
        (slot.takes(PhraseSort::Value) && is_value_first && self.value_phrase(at, slot, then))
            || self.each_of(at, slot, then)
            || (slot.takes(PhraseSort::Only) && self.only(at, then))
            || self.common_phrase(at, slot, then)
            || (slot.takes(PhraseSort::Value)
                && !is_value_first
                && self.value_phrase(at, slot, then))
            || self.pronoun(at, slot, then)
            || self.possessive(at, &mut |p, owner, at| p.owned(owner, at, slot, then))
            || self.variable_phrase(at, slot, then)
            || self.name_phrase(at, slot, then)
            || self.query(at, slot, then)
    }

    fn value_phrase(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        self.value(
            start,
            slot.takes(PhraseSort::Rounded),
            &mut |p, value, at| {
                let fits = match *value {
                    // A lone name or variable is a noun phrase in its own right.
                    Value::Phrase(_) => false,
                    Value::Chain(..) => !slot.is_operand,
                    _ => true,
                };
                fits && then(
                    p,
                    noun_phrase(start, at, Number::Singular, NounForm::Value(value)),
                    at,
                )
            },
        )
    }

    fn each_of(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        let forms: [(&[K], _); 2] = [
            (&[K::Each, K::Of], PhraseSort::EachOf),
            (&[K::Not, K::Each, K::Of], PhraseSort::NotEachOf),
        ];
        let mut taken = forms.iter().filter(|(_, sort)| slot.takes(*sort));
        let Some((sort, at)) =
            taken.find_map(|&(words, sort)| Some((sort, self.keywords(start, words)?)))
        else {
            return false;
        };
        self.noun_phrase(at, Slot::MEMBERS, &mut |p, group, at| {
            let is_plural =
                group.number.agrees(Number::Plural) && PhraseSort::of(&group) != PhraseSort::Name;
            let form = NounForm::EachOf {
                negated: sort == PhraseSort::NotEachOf,
                group,
            };
            is_plural && then(p, noun_phrase(start, at, Number::Singular, form), at)
        })
    }

    /// "Nothing but apples", "no dog but Rex".
    fn only(&mut self, start: At, then: Then<Rc<NounPhrase>>) -> bool {
        let mut after_head = |p: &mut Parser, head: Head, at| {
            p.keyword(at, K::But).is_some_and(|at| {
                p.exception(at, &mut |p, exception, at| {
                    let number = exception.number;
                    then(
                        p,
                        noun_phrase(
                            start,
                            at,
                            number,
                            NounForm::Only {
                                head: head.clone(),
                                exception,
                            },
                        ),
                        at,
                    )
                })
            })
        };
        if let Some((head, at)) = self.indefinite_pronoun(start, &Determiner::No)
            && after_head(self, head, at)
        {
            return true;
        }
        self.keyword(start, K::No).is_some_and(|at| {
            ANY_NOUN.iter().any(|&kind| {
                self.word(at, kind)
                    .is_some_and(|(noun, at)| after_head(self, Head::Noun(noun), at))
            })
        })
    }

    fn exception(&mut self, start: At, then: Then<Rc<NounPhrase>>) -> bool {
        self.nominal(
            start,
            &[Kind::NounPlural, Kind::NounMass],
            &mut |p, nominal, at| {
                let number = nominal.head.number();
                p.after_noun(
                    nominal,
                    at,
                    number,
                    Slot::COMPLEMENT,
                    &mut |p, nominal, at| {
                        then(
                            p,
                            noun_phrase(
                                start,
                                at,
                                number,
                                NounForm::Common(Determiner::Bare, nominal),
                            ),
                            at,
                        )
                    },
                )
            },
        ) || self.name(start, &mut |p, name, at| {
            p.after_name(start, name, at, then)
        })
    }

    fn pronoun(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        let table: &[_] = if slot.is_subject {
            &SUBJECT_PRONOUNS
        } else {
            &OBJECT_PRONOUNS
        };
        slot.takes(PhraseSort::Pronoun)
            && self.one_of(start, table).is_some_and(|(pronoun, at)| {
                then(
                    self,
                    noun_phrase(start, at, pronoun.number, NounForm::Pronoun(pronoun)),
                    at,
                )
            })
    }

    /// "His", "his own", or "whose" in a question: an owner that needs no genitive.
    pub(super) fn possessive(&mut self, start: At, then: Then<Rc<NounPhrase>>) -> bool {
        if let Some((pronoun, at)) = self.one_of(start, &POSSESSIVES) {
            let own = self.keyword(at, K::Own).map(|at| (reflexive(pronoun), at));
            return own.into_iter().chain([(pronoun, at)]).any(|(pronoun, at)| {
                then(
                    self,
                    noun_phrase(start, at, pronoun.number, NounForm::Pronoun(pronoun)),
                    at,
                )
            });
        }
        start
            .asked()
            .and_then(|at| self.keyword(at, K::Whose))
            .is_some_and(|at| {
                then(
                    self,
                    noun_phrase(start, at, Number::Either, NounForm::Query(QueryWord::What)),
                    at,
                )
            })
    }

    /// What is owned, after a genitive or possessive.
    pub(super) fn owned(
        &mut self,
        owner: Rc<NounPhrase>,
        at: At,
        slot: Slot,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        slot.takes(PhraseSort::of(&owner).owning())
            && self.nominal(at, &ANY_NOUN, &mut |p, owned, at| {
                let number = owned.head.number();
                let phrase = |owned, end: At| {
                    let (tokens, owner) = (owner.tokens.start..end.index(), Rc::clone(&owner));
                    Rc::new(NounPhrase {
                        tokens,
                        number,
                        form: NounForm::Owned { owner, owned },
                    })
                };
                // Genitives do not chain, but a question's "whose" is no genitive.
                if matches!(owner.form, NounForm::Query(_))
                    && let Some(next) = p.keyword(at, K::Genitive)
                {
                    return p.owned(phrase(owned, at), next, slot, then);
                }
                p.after_noun(owned, at, number, slot, &mut |p, owned, at| {
                    then(p, phrase(owned, at), at)
                })
            })
    }

    fn variable_phrase(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        if !slot.starts_with(PhraseSort::Variable) {
            return false;
        }
        let Some((_, at)) = self.class(start, TokenClass::Variable) else {
            return false;
        };
        let variable = |number| noun_phrase(start, at, number, NounForm::Variable);
        if let Some(at) = self.keyword(at, K::Genitive) {
            return self.owned(variable(Number::Either), at, slot, then);
        }
        // A modal, before or after its subject, shows no number.
        let mut neighbours = [start.index().wrapping_sub(1), at.index()]
            .into_iter()
            .filter_map(|index| self.keyword_at(index));
        let has_modal =
            neighbours.any(|word| matches!(word, K::Can | K::Must | K::Should | K::May));
        let numbers = if has_modal {
            &[Number::Either]
        } else {
            slot.numbers()
        };
        slot.takes(PhraseSort::Variable)
            && numbers
                .iter()
                .any(|&number| then(self, variable(number), at))
    }

    fn name_phrase(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        if !slot.starts_with(PhraseSort::Name) {
            return false;
        }
        if self
            .token(start.index())
            .is_some_and(|token| token.kind == TokenKind::Cell)
        {
            return self.cell(start, &mut |p, cell, at| {
                let cell = noun_phrase(start, at, Number::Singular, NounForm::Value(cell));
                match p.keyword(at, K::Genitive) {
                    Some(at) => p.owned(cell, at, slot, then),
                    None => slot.takes(PhraseSort::Name) && then(p, cell, at),
                }
            });
        }
        self.name(start, &mut |p, name, at| match p.keyword(at, K::Genitive) {
            Some(next) => p.owned(bare_name(start, name, at), next, slot, then),
            None => slot.takes(PhraseSort::Name) && p.after_name(start, name, at, then),
        })
    }

    pub(super) fn name(&mut self, at: At, then: Then<Word>) -> bool {
        let mut of_kinds = |p: &mut Parser, at, kinds: [Kind; 2]| {
            kinds
                .into_iter()
                .any(|kind| p.word(at, kind).is_some_and(|(name, at)| then(p, name, at)))
        };
        of_kinds(self, at, [Kind::NameSingular, Kind::NamePlural])
            || self.keyword(at, K::The).is_some_and(|at| {
                of_kinds(
                    self,
                    at,
                    [Kind::DefiniteNameSingular, Kind::DefiniteNamePlural],
                )
            })
    }

    fn after_name(&mut self, start: At, name: Word, at: At, then: Then<Rc<NounPhrase>>) -> bool {
        let number = Number::of(name.entry.kind);
        self.relatives(at, number, &mut |p, relatives, at| {
            then(
                p,
                noun_phrase(start, at, number, NounForm::Name(name.clone(), relatives)),
                at,
            )
        }) || then(self, bare_name(start, name, at), at)
    }

    fn query(&mut self, start: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        let words = [(K::Who, QueryWord::Who), (K::What, QueryWord::What)];
        slot.takes(PhraseSort::Indefinite)
            && start
                .asked()
                .and_then(|at| self.one_of(at, &words))
                .is_some_and(|(word, at)| {
                    slot.numbers().iter().any(|&number| {
                        then(
                            self,
                            noun_phrase(start, at, number, NounForm::Query(word)),
                            at,
                        )
                    })
                })
    }
}

pub(super) fn bare_name(start: At, name: Word, end: At) -> Rc<NounPhrase> {
    noun_phrase(
        start,
        end,
        Number::of(name.entry.kind),
        NounForm::Name(name, Vec::new()),
    )
}
