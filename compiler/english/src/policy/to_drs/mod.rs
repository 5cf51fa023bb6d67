//! From a meaning to a DRS. Here a claim becomes its one canonical form, and a test each of the
//! wordings in which the policy gives it.

mod atoms;
mod entries;
mod stated_bounds;
mod wordings;

use acec_drs::{
    Atom, Comparison, Condition, Drs, Modal, Place, Quantifier, Referent, Symbol, Term, Total,
    TotalKind, with_stack,
};
use rustc_hash::FxHashMap;

use super::glossary::Glossary;
use super::meaning::{Item, Limits, Meaning, Said, ScopeId, Style, WHOLE, Word};
use super::words::classes::denied_by;
pub(crate) use entries::entries;

/// The DRS of a text, as far as its sentences have been added.
#[derive(Default)]
pub(crate) struct Output {
    pub drs: Drs,
    pub variables: Vec<(Referent, Symbol)>,
    pub definites: Vec<Referent>,
    next_referent: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stance {
    Claimed,
    Tested,
    /// Inside a modal or a denial that is asked about, where words match only themselves.
    Quoted,
    /// Inside a denial that is claimed.
    Denied,
    /// In the description of a thing inside such a denial, which covers the thing in any wording.
    Restricting,
}

struct Writer<'w> {
    meaning: &'w Meaning,
    glossary: &'w Glossary,
    output: &'w mut Output,
    sentence: u32,
    /// The referent of the DRS for each of the sentence's own.
    referents: FxHashMap<Referent, Referent>,
    /// The next number for a referent that no thing has.
    next_local: u32,
    /// The nouns that the conditions around require, which a conclusion need not repeat.
    required: Vec<(Term, Symbol)>,
}

impl Output {
    pub fn add(&mut self, meaning: &Meaning, sentence: u32, glossary: &Glossary) {
        let (referents, required, next_local) = (
            FxHashMap::default(),
            Vec::new(),
            meaning.things.len() as u32,
        );
        let mut writer = Writer {
            meaning,
            glossary,
            output: self,
            sentence,
            referents,
            next_local,
            required,
        };
        let drs = writer.boxed(
            WHOLE,
            if meaning.is_question {
                Stance::Tested
            } else {
                Stance::Claimed
            },
        );
        match meaning.is_question {
            true => self.drs.conditions.push(Condition::Question(drs)),
            false => append(&mut self.drs, drs),
        }
    }
}

fn append(drs: &mut Drs, mut other: Drs) {
    drs.referents.append(&mut other.referents);
    drs.conditions.append(&mut other.conditions);
}

fn holding(condition: Condition) -> Drs {
    Drs {
        referents: Vec::new(),
        conditions: vec![condition],
    }
}

/// The sides as nested disjunctions.
fn either(mut sides: Vec<Drs>) -> Drs {
    let last = sides.pop().unwrap_or_default();
    sides
        .into_iter()
        .rfold(last, |rest, side| holding(Condition::Or(side, rest)))
}

/// A rule, with a rule that is its whole conclusion merged into it, and a default outside.
fn implies(mut antecedent: Drs, mut consequent: Drs, stance: Stance) -> Drs {
    if antecedent == Drs::default() || consequent == Drs::default() {
        return consequent;
    }
    // That each director is not sanctioned is that none is.
    if let ([], [Condition::NotProvable(absent)], Stance::Tested) = (
        &consequent.referents[..],
        &consequent.conditions[..],
        stance,
    ) {
        append(&mut antecedent, absent.clone());
        return holding(Condition::NotProvable(antecedent));
    }
    if consequent.referents.is_empty()
        && consequent.conditions.len() == 1
        && stance == Stance::Claimed
    {
        match consequent.conditions.pop().expect("there is one") {
            Condition::Implies {
                antecedent: inner,
                consequent,
            } => {
                append(&mut antecedent, inner);
                return implies(antecedent, consequent, stance);
            }
            Condition::Default(inner) => {
                return holding(Condition::Default(implies(antecedent, inner, stance)));
            }
            other => consequent.conditions.push(other),
        }
    }
    holding(Condition::Implies {
        antecedent,
        consequent,
    })
}

fn by_default(drs: Drs) -> Drs {
    match &drs.conditions[..] {
        [Condition::Default(_)] | [] => drs,
        _ => holding(Condition::Default(drs)),
    }
}

impl Writer<'_> {
    fn place(&self, token: usize) -> Place {
        Place {
            sentence: self.sentence,
            token: Some(token as u32 + 1),
        }
    }

    fn fresh(&mut self) -> Referent {
        self.output.next_referent += 1;
        Referent(self.output.next_referent - 1)
    }

    /// A referent of the sentence's own that no thing has.
    fn local(&mut self) -> Referent {
        self.next_local += 1;
        Referent(self.next_local - 1)
    }

    fn declare(&mut self, local: Referent, out: &mut Drs) -> Referent {
        let referent = self.fresh();
        self.referents.insert(local, referent);
        out.referents.push(referent);
        referent
    }

    fn term(&self, term: &Term) -> Term {
        match self.meaning.resolved(term) {
            Term::Referent(local) if Term::Referent(*local) != *term => {
                self.term(&Term::Referent(*local))
            }
            Term::Referent(local) => Term::Referent(self.referents[local]),
            Term::Expression(operator, left, right) => with_stack(|| {
                Term::Expression(*operator, self.term(left).into(), self.term(right).into())
            }),
            other => other.clone(),
        }
    }

    fn boxed(&mut self, scope: ScopeId, stance: Stance) -> Drs {
        let mut drs = Drs::default();
        self.fill(scope, stance, &mut drs);
        drs
    }

    fn fill(&mut self, scope: ScopeId, stance: Stance, out: &mut Drs) {
        self.declare_things(scope, out);
        self.items(scope, stance, out);
    }

    /// Declares the things of a box first, since one may be spoken of before its place.
    fn declare_things(&mut self, scope: ScopeId, out: &mut Drs) {
        let meaning = self.meaning;
        for item in &meaning[scope].items {
            if let Item::Thing(thing) = item
                && meaning[*thing].alias.is_none()
            {
                let referent = self.declare(*thing, out);
                self.output.variables.extend(
                    meaning[*thing]
                        .variable
                        .clone()
                        .filter(|it| &**it != super::syntax::YOU)
                        .map(|it| (referent, it)),
                );
                self.output
                    .definites
                    .extend(meaning[*thing].is_definite.then_some(referent));
                with_stack(|| self.declare_things(meaning[*thing].description, out));
            }
        }
    }

    fn items(&mut self, scope: ScopeId, stance: Stance, out: &mut Drs) {
        let meaning = self.meaning;
        for item in &meaning[scope].items {
            with_stack(|| self.item(item, stance, out));
        }
    }

    fn item(&mut self, item: &Item, stance: Stance, out: &mut Drs) {
        match item {
            Item::Thing(thing) if stance == Stance::Denied => {
                self.thing(*thing, None, Stance::Restricting, out)
            }
            Item::Thing(thing) => self.thing(*thing, None, stance, out),
            Item::Said(said) => self.said(said, stance, out),
            Item::Compare(compare) => self.compare(compare, out),
            Item::Not(inner) => self.absent(*inner, out),
            Item::Denied(inner) => {
                let denied = self.boxed(
                    *inner,
                    if stance == Stance::Claimed {
                        Stance::Denied
                    } else {
                        Stance::Quoted
                    },
                );
                out.conditions.push(Condition::Not(denied));
            }
            Item::Unprovable(inner) => {
                let absent = self.boxed(*inner, Stance::Tested);
                out.conditions.push(Condition::NotProvable(absent));
            }
            Item::Or(sides) => {
                let sides = sides.iter().map(|it| self.boxed(*it, stance)).collect();
                append(out, either(sides));
            }
            Item::Rule {
                condition,
                conclusion,
                otherwise,
            } => {
                let known = self.required.len();
                let antecedent = self.boxed(*condition, Stance::Tested);
                self.note_required(*condition);
                let consequent = self.boxed(*conclusion, stance);
                self.required.truncate(known);
                append(out, implies(antecedent, consequent, stance));
                if let Some(otherwise) = otherwise {
                    let mut fails = Drs::default();
                    self.absent(*condition, &mut fails);
                    let consequent = self.boxed(*otherwise, stance);
                    append(out, implies(fails, consequent, stance));
                }
            }
            Item::Default(inner) => {
                let inner = self.boxed(*inner, stance);
                append(out, by_default(inner));
            }
            Item::Generic { each, some, things } => {
                let is_particular = things.iter().any(|it| self.meaning[*it].is_referred_to);
                let some = some.filter(|_| !is_particular);
                if some.is_none()
                    || things
                        .iter()
                        .all(|it| self.can_be_met(self.meaning[*it].description))
                {
                    self.fill(*each, stance, out);
                }
                some.into_iter().for_each(|it| self.fill(it, stance, out));
            }
            Item::Count {
                thing,
                limits,
                over,
            } => self.count(*thing, limits, *over, stance, out),
            Item::Total {
                result,
                kind,
                of,
                over,
            } => {
                let over = self.boxed(*over, Stance::Tested);
                let (result, of) = (self.referents[result], self.referents[of]);
                out.conditions.push(Condition::Total(Total {
                    result,
                    kind: *kind,
                    of,
                    over,
                }));
            }
        }
    }

    fn note_required(&mut self, scope: ScopeId) {
        let meaning = self.meaning;
        for item in &meaning[scope].items {
            match item {
                Item::Thing(thing) => self.note_required(meaning[*thing].description),
                Item::Said(
                    said @ Said {
                        word: Word::Noun(noun) | Word::Owned(noun),
                        modal: None,
                        ..
                    },
                ) => self
                    .required
                    .push((said.arguments[0].clone(), noun.clone())),
                _ => {}
            }
        }
    }

    /// Whether the policy gives each word of a description, in some wording.
    fn can_be_met(&mut self, scope: ScopeId) -> bool {
        let meaning = self.meaning;
        meaning[scope].items.iter().all(|item| match item {
            Item::Said(said) => {
                said.style == Style::Entailed
                    || !self.given_ways(said).is_empty()
                    || self.denial_of(said).is_some()
            }
            Item::Thing(thing) => self.can_be_met(meaning[*thing].description),
            _ => true,
        })
    }

    /// "Not" in a test: absence, unless the policy can only deny the thing.
    fn absent(&mut self, scope: ScopeId, out: &mut Drs) {
        let meaning = self.meaning;
        let main = match &meaning[scope].items[..] {
            [Item::Compare(compare)]
                if compare.modal.is_none() && compare.comparison == Comparison::Equal =>
            {
                return self.compare(
                    &super::meaning::Compare {
                        comparison: Comparison::NotEqual,
                        ..compare.clone()
                    },
                    out,
                );
            }
            [.., Item::Said(said)] => Some(said),
            _ => None,
        };
        if let Some(said) = main {
            let uses = self.glossary.uses(&said.word);
            let is_denied = meaning.is_question && uses.is_denied(said.modal);
            let is_given = !self.given_ways(said).is_empty();
            let opposite = self
                .opposite_word(said)
                .filter(|_| !is_given && meaning[scope].items.len() == 1);
            if let Some(opposite) = opposite {
                return self.said(&opposite, Stance::Tested, out);
            } else if is_denied && (!is_given || self.asks_who_is_exempt(said)) {
                let denied = self.boxed(scope, Stance::Quoted);
                return out.conditions.push(Condition::Not(denied));
            }
        }
        let absent = self.boxed(scope, Stance::Tested);
        out.conditions.push(Condition::NotProvable(absent));
    }

    /// "Who need not register?" asks for those who are let off, and not for all else that has a name.
    fn asks_who_is_exempt(&self, said: &Said) -> bool {
        let subject = said.arguments.first().and_then(Term::as_referent);
        let subject = subject.and_then(|it| self.meaning.things.get(it.0 as usize));
        said.modal == Some(Modal::Must)
            && subject.is_some_and(|it| it.asked.is_some() && it.kinds.is_empty())
    }

    /// "Ineligible" for "eligible", if the policy gives it.
    fn opposite_word(&self, said: &Said) -> Option<Said> {
        let Word::Adjective(plain) = &said.word else {
            return None;
        };
        let words = ["un", "in", "non-", "non", "im", "il", "ir"]
            .map(|prefix| Symbol::from(format!("{prefix}{plain}")));
        let word = words
            .into_iter()
            .filter(|it| denied_by(it) == Some(plain))
            .map(Word::Adjective)
            .find(|it| self.glossary.uses(it).is_given())?;
        Some(Said {
            word,
            verb: None,
            ..said.clone()
        })
    }

    /// "Paid" for "unpaid", where the policy has that word too.
    fn denial_of(&self, said: &Said) -> Option<Said> {
        let Word::Adjective(word) = &said.word else {
            return None;
        };
        let plain = denied_by(word).filter(|_| said.modal.is_none())?;
        let verb =
            acec_stdlib::vocabulary::lemmas(plain, acec_stdlib::vocabulary::Inflection::Participle)
                .into_iter()
                .map(Symbol::from)
                .find(|it| self.glossary.uses(&Word::Verb(it.clone())).is_given());
        let word = Word::Adjective(plain.into());
        (self.glossary.uses(&word).is_known() || verb.is_some()).then(|| Said {
            word,
            verb,
            ..said.clone()
        })
    }

    fn said(&mut self, said: &Said, stance: Stance, out: &mut Drs) {
        let is_required = || matches!(&said.word, Word::Noun(noun) if self.required.contains(&(said.arguments[0].clone(), noun.clone())));
        if said.style == Style::Entailed && (stance != Stance::Claimed || said.modal.is_some()) {
            return;
        }
        if stance == Stance::Claimed
            && said.modal.is_none()
            && said.modifiers.is_empty()
            && said.bounded.is_none()
            && is_required()
        {
            return;
        }
        if let Some(plain) = self.denial_of(said) {
            let is_absence = matches!(stance, Stance::Tested | Stance::Restricting)
                && !self.glossary.uses(&said.word).is_concluded()
                && !self.given_ways(&plain).is_empty();
            let mut inner = Drs::default();
            self.said(
                &plain,
                if is_absence {
                    Stance::Tested
                } else {
                    Stance::Quoted
                },
                &mut inner,
            );
            return out.conditions.push(if is_absence {
                Condition::NotProvable(inner)
            } else {
                Condition::Not(inner)
            });
        }
        let ways = self.ways(said, stance);
        let drs = either(ways.iter().map(|it| self.way(it, stance)).collect());
        // A prohibition beats any grant.
        let gives_way = stance == Stance::Claimed
            && said.modal == Some(Modal::May)
            && self.glossary.uses(&said.word).is_denied(said.modal);
        append(out, if gives_way { by_default(drs) } else { drs });
    }

    fn count(
        &mut self,
        thing: Referent,
        limits: &Limits,
        over: ScopeId,
        stance: Stance,
        out: &mut Drs,
    ) {
        let quantity = match &limits[..] {
            [(Comparison::AtLeast, Term::Number(number, None))] => {
                Some((Quantifier::AtLeast, number.clone()))
            }
            [(Comparison::Greater, Term::Number(number, None))] => {
                Some((Quantifier::MoreThan, number.clone()))
            }
            [(Comparison::Equal, Term::Number(number, None))] if stance != Stance::Tested => {
                Some((Quantifier::Equal, number.clone()))
            }
            _ => None,
        };
        // ACE's count holds all else the same, so it serves only where there is nothing else.
        let mut others = 0;
        self.meaning.visit(over, &mut |item| {
            others += usize::from(
                !matches!(item, Item::Said(said) if said.bounded.is_none() && said.verb.is_none()),
            )
        });
        let meaning = self.meaning;
        if let Some(quantity) = quantity.filter(|it| {
            !it.1.is_real()
                && !it.1.as_str().starts_with('-')
                && (stance == Stance::Claimed || others == 1)
        }) {
            self.declare_things(over, out);
            for item in &meaning[over].items {
                match item {
                    Item::Thing(it) if *it == thing => {
                        self.thing(thing, Some(quantity.clone()), stance, out)
                    }
                    _ => self.item(item, stance, out),
                }
            }
            return;
        }
        let (result, place) = (self.fresh(), self.place(meaning[thing].token));
        let over = self.boxed(over, Stance::Tested);
        out.referents.push(result);
        out.conditions.push(Condition::Total(Total {
            result,
            kind: TotalKind::Number,
            of: self.referents[&thing],
            over,
        }));
        for (comparison, limit) in limits {
            let formula = Atom::Formula {
                left: Term::Referent(result),
                comparison: *comparison,
                right: self.term(limit),
            };
            out.conditions.push(Condition::Atom(formula, place));
        }
    }
}
