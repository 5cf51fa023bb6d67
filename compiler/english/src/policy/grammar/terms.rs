//! Terms of several words, and names.

use std::rc::Rc;

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::{Parser, Rule};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Nominal, Number, TermWord};
use crate::policy::words::classes::{DESCRIBING, ENTITLEMENTS, HEDGES, MEASURES, MONEY, POSTPOSED};
use crate::policy::words::{Capital, Sense, Senses, Word};
use crate::token::TokenKind;

const MAX_TERM_WORDS: usize = 6;

/// Nouns that name several people, and take either verb.
pub(super) const COLLECTIVE: [&str; 5] = ["staff", "crew", "personnel", "police", "data"];

/// Words that calculate or compare where a term could go on.
const OPERATORS: [&str; 11] = [
    "increased",
    "reduced",
    "times",
    "x",
    "divided",
    "multiplied",
    "rounded",
    "capped",
    "exceeds",
    "equals",
    "provided",
];

impl Parser<'_> {
    /// Each term that starts here.
    pub(super) fn nominals(&mut self, at: Cursor) -> Found<Nominal> {
        self.every(Rule::Nominal, at, |p, mut at| {
            let (mut found, mut words) = (Found::new(), Vec::new());
            if p.ends_a_bound(at) && p.written(at.next()).is_none_or(|it| !it.senses.is_noun()) {
                return found;
            }
            while words.len() < MAX_TERM_WORDS {
                if let Some((head, end)) = p.head(at, &words) {
                    found.extend(p.with_complement(&head, end));
                    found.push((Rc::new(head), end));
                }
                let Some(next) = p.modifier(at, &mut words) else {
                    break;
                };
                at = next;
            }
            found
        })
    }

    /// The term that ends in the word at this position.
    fn head(&mut self, at: Cursor, before: &[TermWord]) -> Option<(Nominal, Cursor)> {
        let token = self.want_word(at, Kind::NounSingular)?;
        self.want_word(at, Kind::NounPlural);
        let (word, text) = (self.written(at)?, &*token.text);
        let senses = &word.senses;
        let follows_noun = before.last().is_some_and(|it| !it.is_adjective);
        let follows_measure = before.last().is_some_and(|it| {
            &*it.lemma == "time"
                || MEASURES.has(&it.lemma)
                || MONEY.has(&it.lemma)
                || self.words[at.index() - 1].senses.unit.is_some()
        });
        let (lemma, number, cost) = match (word.capital, &senses.singular, &senses.plural) {
            (Capital::Variable, ..) => return None,
            _ if text == "will"
                && at.index() > 0
                && matches!(
                    &*self.words[at.index() - 1].spelling.to_lowercase(),
                    "a" | "the" | "their" | "'s" | "every"
                ) =>
            {
                (text.into(), Number::Singular, 0)
            }
            _ if token.kind == TokenKind::Code && !before.is_empty() => return None,
            _ if text == "next" && self.text(at.next().next()) == "kin" => {
                (text.into(), Number::Either, 0)
            }
            _ if matches!(text, "one" | "ones") => {
                let number = if text == "one" {
                    Number::Singular
                } else {
                    Number::Plural
                };
                (self.repeated_noun(at, before)?, number, 1)
            }
            (Capital::Name, ..) if is_acronym(text) => match text.strip_suffix('s') {
                Some(singular) => (singular.into(), Number::Plural, 1),
                None => (text.into(), Number::Singular, 1),
            },
            (_, Some(singular), Some(plural)) if singular.cost <= plural.cost => {
                (plural.lemma.clone(), Number::Either, plural.cost)
            }
            (_, _, Some(plural)) => (plural.lemma.clone(), Number::Plural, plural.cost),
            (_, Some(singular), _)
                if COLLECTIVE.contains(&&*singular.lemma)
                    || text.ends_with("ings")
                    || matches!(
                        text,
                        "arrears" | "premises" | "proceeds" | "goods" | "funds"
                    ) =>
            {
                (singular.lemma.clone(), Number::Either, 0)
            }
            (_, Some(singular), _) => (singular.lemma.clone(), Number::Singular, singular.cost),
            _ if senses.gerund.is_some() => (text.to_lowercase().into(), Number::Singular, 1),
            _ if before.is_empty()
                && self.text(at.next()) == "of"
                && super::values::total_kind(text).is_some() =>
            {
                (text.into(), Number::Singular, 0)
            }
            // "Is a consumable"
            _ if senses.adjective.is_some()
                && before.is_empty()
                && at.index() > 0
                && matches!(&*self.words[at.index() - 1].spelling, "a" | "an")
                && matches!(self.text(at.next()), "." | "?" | "if") =>
            {
                (text.into(), Number::Singular, 2)
            }
            // "The hours worked", "its amount due"
            _ if follows_noun && (senses.participle.is_some() || POSTPOSED.has(text)) => {
                let is_counted = at.index() > 2
                    && &*self.words[at.index() - 3].spelling == "number"
                    && self.words[at.index() - 1].senses.plural.is_some();
                (
                    text.into(),
                    if is_counted {
                        Number::Plural
                    } else {
                        Number::Either
                    },
                    u16::from(!follows_measure),
                )
            }
            _ => return None,
        };
        let is_postposed = follows_noun && POSTPOSED.has(text);
        let number = if is_postposed { Number::Either } else { number };
        let unusual =
            2 * u16::from(word.capital == Capital::Name) + 3 * u16::from(OPERATORS.contains(&text));
        // A plain adjective seldom ends a term, though WordNet lists most as nouns too.
        let adjectival =
            u16::from(senses.adjective.as_ref().is_some_and(|it| it.cost < cost) && !is_postposed);
        let mut words = before.to_vec();
        words.extend(parts(&lemma, word));
        let nominal = Nominal {
            words,
            complement: None,
            number,
            gender: senses.gender,
            token: at.index(),
        };
        Some((nominal, at.next().costing(cost + unusual + adjectival)))
    }

    /// The noun that "one" stands for in "a routine one": the only one before it with a modifier.
    fn repeated_noun(&self, at: Cursor, modifiers: &[TermWord]) -> Option<Symbol> {
        let earlier = self
            .words
            .get(..at.index().checked_sub(modifiers.len())?)
            .filter(|_| !modifiers.is_empty())?;
        let is_plain = |it: &Word| !it.senses.is_reserved && !it.senses.is_preposition;
        let describes = |it: &Word| {
            is_plain(it) && (it.senses.adjective.is_some() || it.senses.participle.is_some())
        };
        let pairs = earlier
            .windows(2)
            .filter(|it| describes(&it[0]) && is_plain(&it[1]));
        let nouns = pairs.filter_map(|it| {
            it[1]
                .senses
                .plural
                .as_ref()
                .or(it[1].senses.singular.as_ref())
        });
        let mut nouns = nouns
            .map(|it| &it.lemma)
            .filter(|it| !MONEY.has(it) && !MEASURES.has(it));
        let first = nouns.next()?;
        nouns.all(|it| it == first).then(|| first.clone())
    }

    /// Adds the word at this position to those before a head.
    fn modifier(&mut self, at: Cursor, words: &mut Vec<TermWord>) -> Option<Cursor> {
        let (token, word) = (self.want_word(at, Kind::Adjective)?, self.written(at)?);
        let is_title = word.capital == Capital::Name
            && !word.senses.is_reserved
            && token.text.chars().skip(1).any(char::is_lowercase);
        let lower_case = is_title.then(|| token.text.to_lowercase());
        let (senses, text) = (&word.senses, lower_case.as_deref().unwrap_or(&token.text));
        let at = at.costing(u16::from(is_title));
        let adjective = |lemma: Symbol, verb| TermWord {
            lemma,
            is_adjective: true,
            verb,
            alternatives: Vec::new(),
            is_listed: false,
        };
        let is_first = words.is_empty();
        let (added, cost) = match word.capital {
            Capital::Variable => return None,
            _ if token.kind == TokenKind::Code && text.ends_with(char::is_alphabetic) => {
                (vec![adjective(text.into(), None)], 0)
            }
            Capital::Name if !is_title => (vec![TermWord::noun(text.into())], 1),
            // "A tier 1 supplier"
            _ if token.kind == TokenKind::Number
                && !is_first
                && self.words[at.index() - 1].senses.singular.is_some()
                && self.unit(at.next()).is_none() =>
            {
                (vec![TermWord::noun(text.into())], 3)
            }
            _ if senses.is_reserved || OPERATORS.contains(&text) && !is_first => return None,
            _ if DESCRIBING.has(text) && !is_first => (vec![TermWord::noun(text.into())], 3),
            // How many "most" or "several" are, no rule can tell.
            _ if matches!(text, "most" | "few" | "several" | "numerous")
                && is_first
                && at
                    .index()
                    .checked_sub(1)
                    .is_none_or(|it| !self.words[it].spelling.eq_ignore_ascii_case("the")) =>
            {
                return None;
            }
            _ if text.ends_with("ly") && senses.adjective.is_none() && !senses.is_noun()
                || HEDGES.has(text) =>
            {
                let next = self
                    .written(at.next())
                    .filter(|it| it.senses.adjective.is_some() || it.senses.participle.is_some())?;
                words.push(adjective(format!("{text}-{}", next.spelling).into(), None));
                return Some(at.next().next().costing(1));
            }
            _ => match (
                &senses.participle,
                &senses.adjective,
                &senses.singular,
                &senses.plural,
            ) {
                (Some(verb), _, None, _) => {
                    let lemma = inflect(&verb.lemma, Inflection::Participle).into();
                    // After a noun, a participle more likely starts a clause.
                    (
                        vec![adjective(lemma, Some(verb.lemma.clone()))],
                        2 * u16::from(words.last().is_some_and(|it| !it.is_adjective)),
                    )
                }
                (_, Some(sense), singular, _) if is_adjective(senses) => (
                    vec![adjective(text.into(), None)],
                    if singular.is_some() { 0 } else { sense.cost },
                ),
                (_, _, Some(sense), None) => {
                    (parts(&text.into(), word), sense.cost.saturating_sub(1) * 2)
                } // "The hours worked", "the days overdue"
                (.., Some(_)) if senses.unit.is_some() || self.is_counted_event(at) => {
                    (vec![TermWord::noun(text.into())], 0)
                }
                (.., Some(sense)) => (vec![TermWord::noun(text.into())], 2.max(sense.cost + 1)),
                _ if senses.gerund.is_some() => (vec![TermWord::noun(text.into())], 0),
                _ => return None,
            },
        };
        words.extend(added);
        let end = at.next().costing(cost);
        Some(self.further_adjectives(end, words).unwrap_or(end))
    }

    /// Whether a plural here starts a term such as "goals scored", after "the" or an owner.
    fn is_counted_event(&self, at: Cursor) -> bool {
        let before = at
            .index()
            .checked_sub(1)
            .map_or("", |it| &self.words[it].spelling);
        let is_participle = self
            .written(at.next())
            .is_some_and(|it| it.senses.participle.is_some());
        let is_counted =
            before == "of" && at.index() > 1 && &*self.words[at.index() - 2].spelling == "number";
        is_participle
            && (is_counted
                || matches!(before, "its" | "their" | "'s")
                || self.text(at.next().next()) == "of")
    }

    /// "Damaged or faulty" and "signed and dated", where a noun follows.
    fn further_adjectives(&mut self, at: Cursor, words: &mut Vec<TermWord>) -> Option<Cursor> {
        let conjunction = self.text(at);
        if !matches!(conjunction, "or" | "and" | ",")
            || !words.last()?.is_adjective
            || words.len() > MAX_TERM_WORDS
        {
            return None;
        }
        let mut further = Vec::new();
        let start = if conjunction == "," && matches!(self.text(at.next()), "or" | "and") {
            at.next()
        } else {
            at
        };
        let end = self.modifier(start.next(), &mut further)?;
        let is_adjectives =
            further.iter().all(|it| it.is_adjective) && self.written(end)?.senses.is_noun();
        // "Full-time and part-time employees" are two kinds, and "a signed and dated form" is one.
        let is_plural = |at: Cursor| {
            self.written(at)
                .is_some_and(|it| it.senses.plural.is_some())
        };
        let is_listed = self.text(start) == "and"
            && (is_plural(end)
                || is_plural(end.next())
                    && self
                        .written(end.next())
                        .is_some_and(|it| it.senses.third.is_none()));
        words.last_mut()?.is_listed = is_listed;
        let is_or = is_listed
            || self.text(start) == "or"
            || further
                .first()
                .is_some_and(|it| !it.alternatives.is_empty());
        if !is_adjectives || is_or && further.len() > 1 {
            return None;
        }
        match is_or {
            true => {
                let mut other = further.pop()?;
                let own = &mut words.last_mut()?.alternatives;
                own.append(&mut other.alternatives);
                own.insert(0, other);
            }
            false => words.extend(further),
        }
        Some(end)
    }

    /// "Date of birth", "permission to park"
    fn with_complement(&mut self, head: &Nominal, at: Cursor) -> Found<Nominal> {
        let with = |complement: String, end| {
            (
                Rc::new(Nominal {
                    complement: Some(complement.into()),
                    ..head.clone()
                }),
                end,
            )
        };
        if self.text(at) == "to" && ENTITLEMENTS.has(head.head()) {
            let verb = self
                .written(at.next())
                .filter(|it| it.capital == Capital::None && it.senses.base.is_some());
            return Vec::from_iter(
                verb.map(|it| with(format!("to-{}", it.spelling), at.next().next())),
            );
        }
        // "Price per night", "quantity on hand"
        let is_measure = MEASURES.has(head.head())
            || MONEY.has(head.head())
            || self.words[head.token].senses.unit.is_some();
        let noun = self.written(at.next()).filter(|it| {
            it.capital == Capital::None && it.senses.singular.is_some() && &*it.spelling != "excess"
        });
        let is_closed = matches!(
            self.text(at.next().next()),
            "of" | "is" | "are" | "times" | "exceeds"
        );
        if let Some(noun) = noun.filter(|_| {
            is_measure
                && (self.text(at) == "per" || matches!(self.text(at), "on" | "in") && is_closed)
        }) {
            return vec![with(
                format!("{}-{}", self.text(at), noun.spelling),
                at.next().next(),
            )];
        }
        if self.text(at) != "of"
            || self
                .written(at.next())
                .is_none_or(|it| it.capital != Capital::None)
        {
            return Found::new();
        }
        let mut found = Found::new();
        for (nominal, end) in self.nominals(at.next()) {
            if nominal.number != Number::Plural {
                found.push(with(format!("of-{}", nominal.whole()), end));
            }
        }
        found
    }

    /// Each name that starts here: "Ann", "Weights Room", "Year 7".
    pub(super) fn names(&mut self, start: Cursor) -> Vec<(Symbol, Cursor)> {
        let (mut found, mut at, mut name) = (Vec::new(), start, String::new());
        while let (Some(token), Some(word)) =
            (self.want_word(at, Kind::NameSingular), self.written(at))
        {
            let is_first = at.index() == start.index();
            let may_be_name = matches!(self.text(at), "may" | "will")
                || matches!(self.text(at.next()), "is" | "and" | ",")
                    && matches!(self.text(at), "plus" | "one" | "zero" | "over" | "under")
                || self.text(at) == "per"
                    && matches!(self.text(at.next()), "is" | "has" | "and" | ",");
            let is_part = match word.capital {
                Capital::Name | Capital::OpeningName => true,
                Capital::Opening => {
                    !word.senses.is_reserved && !word.senses.is_preposition || may_be_name
                }
                Capital::Variable => false,
                Capital::None => {
                    !is_first && matches!(token.kind, TokenKind::Number | TokenKind::Code)
                }
            };
            if !is_part
                || word.capital == Capital::OpeningName && word.senses.is_reserved && !may_be_name
            {
                break;
            }
            name = if is_first {
                word.spelling.to_string()
            } else {
                format!("{name} {}", word.spelling)
            };
            at = at.next();
            // "The Dean's Prize"
            if self.text(at) == "'s"
                && self
                    .written(at.next())
                    .is_some_and(|it| it.capital == Capital::Name && it.senses.is_noun())
                && start.index() > 0
                && &*self.words[start.index() - 1].spelling == "the"
            {
                (name, at) = (format!("{name}'s"), at.next());
            }
            // A name seldom ends where another word with a capital follows.
            let goes_on = self
                .written(at)
                .is_some_and(|it| it.capital == Capital::Name);
            found.push((name.as_str().into(), at.costing(u16::from(goes_on))));
        }
        found
    }
}

fn is_acronym(word: &str) -> bool {
    let letters = word.strip_suffix('s').unwrap_or(word);
    letters.len() > 1 && letters.chars().all(char::is_uppercase)
}

/// Whether a word before a noun is an adjective, and no part of its term.
pub(super) fn is_adjective(senses: &Senses) -> bool {
    let is_likelier = |adjective: &Sense| {
        senses
            .singular
            .as_ref()
            .is_none_or(|it| it.cost >= adjective.cost)
    };
    senses.adjective.as_ref().is_some_and(is_likelier) && !senses.is_compound
}

/// The words that a noun with hyphens joins, so that it is the same term without them.
fn parts(lemma: &Symbol, word: &Word) -> Vec<TermWord> {
    match word.senses.is_compound {
        true => lemma
            .split('-')
            .map(|it| TermWord::noun(it.into()))
            .collect(),
        false => vec![TermWord::noun(lemma.clone())],
    }
}
