//! Names, pronouns, and nouns with their determiners and owners.

use std::rc::Rc;

use acec_drs::{QueryWord, Term, TotalKind};

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Gender;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Case, Determiner, Joiner, Name, Nominal, Noun, Number, Person, Phrase, Pronoun, Relative,
    RelativeKind, Tail, TermWord, YOU,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::Scale;
use crate::token::TokenKind;

/// A determiner as the table has it, with the number that its noun must have.
type Article = (fn() -> Determiner, Number);

const DETERMINERS: &[(&str, Article)] = &[
    ("a different", (|| Determiner::Another, Number::Singular)),
    ("another", (|| Determiner::Another, Number::Singular)),
    ("any other", (|| Determiner::Another, Number::Either)),
    ("all other", (|| Determiner::Remaining, Number::Plural)),
    ("every other", (|| Determiner::Remaining, Number::Singular)),
    ("other", (|| Determiner::Remaining, Number::Plural)),
    ("the same", (|| Determiner::Same, Number::Either)),
    (
        "the eldest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Age),
            Number::Singular,
        ),
    ),
    (
        "the oldest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Age),
            Number::Singular,
        ),
    ),
    (
        "the youngest",
        (
            || Determiner::Superlative(TotalKind::Minimum, Scale::Age),
            Number::Singular,
        ),
    ),
    (
        "the heaviest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Weight),
            Number::Singular,
        ),
    ),
    (
        "the longest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Length),
            Number::Singular,
        ),
    ),
    (
        "the shortest",
        (
            || Determiner::Superlative(TotalKind::Minimum, Scale::Length),
            Number::Singular,
        ),
    ),
    (
        "the cheapest",
        (
            || Determiner::Superlative(TotalKind::Minimum, Scale::Price),
            Number::Singular,
        ),
    ),
    (
        "the lightest",
        (
            || Determiner::Superlative(TotalKind::Minimum, Scale::Weight),
            Number::Singular,
        ),
    ),
    (
        "the deepest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Depth),
            Number::Singular,
        ),
    ),
    (
        "the widest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Width),
            Number::Singular,
        ),
    ),
    (
        "the tallest",
        (
            || Determiner::Superlative(TotalKind::Maximum, Scale::Height),
            Number::Singular,
        ),
    ),
    ("a", (|| Determiner::A, Number::Singular)),
    ("an", (|| Determiner::A, Number::Singular)),
    ("some", (|| Determiner::A, Number::Either)),
    ("the", (|| Determiner::The, Number::Either)),
    ("that", (|| Determiner::The, Number::Singular)),
    ("this", (|| Determiner::The, Number::Singular)),
    ("those", (|| Determiner::The, Number::Plural)),
    ("our", (|| Determiner::Bare, Number::Plural)),
    ("any one", (|| Determiner::Any, Number::Singular)),
    ("these", (|| Determiner::The, Number::Plural)),
    ("every", (|| Determiner::Every, Number::Singular)),
    ("each", (|| Determiner::Every, Number::Singular)),
    ("all", (|| Determiner::Every, Number::Either)),
    ("any", (|| Determiner::Any, Number::Either)),
    ("no", (|| Determiner::No, Number::Either)),
    (
        "which",
        (|| Determiner::Asked(QueryWord::Which), Number::Either),
    ),
    (
        "what",
        (|| Determiner::Asked(QueryWord::Which), Number::Either),
    ),
    (
        "how many",
        (|| Determiner::Asked(QueryWord::HowMany), Number::Plural),
    ),
];

/// A determiner, and whether it speaks of a person.
type Quantifier = (fn() -> Determiner, bool);

/// The words that are a determiner and a noun in one.
const QUANTIFIERS: &[(&str, Quantifier)] = &[
    ("somebody else", (|| Determiner::Another, true)),
    ("everybody else", (|| Determiner::Remaining, true)),
    ("all others", (|| Determiner::Remaining, false)),
    ("all the others", (|| Determiner::Remaining, false)),
    ("the rest", (|| Determiner::Remaining, false)),
    ("everyone else", (|| Determiner::Remaining, true)),
    ("everything else", (|| Determiner::Remaining, false)),
    ("someone else", (|| Determiner::Another, true)),
    ("somebody", (|| Determiner::A, true)),
    ("someone", (|| Determiner::A, true)),
    ("something", (|| Determiner::A, false)),
    ("anybody", (|| Determiner::Any, true)),
    ("anyone", (|| Determiner::Any, true)),
    ("anything", (|| Determiner::Any, false)),
    ("everybody", (|| Determiner::Every, true)),
    ("everyone", (|| Determiner::Every, true)),
    ("everything", (|| Determiner::Every, false)),
    ("nobody", (|| Determiner::No, true)),
    ("no one", (|| Determiner::No, true)),
    ("no-one", (|| Determiner::No, true)),
    ("nothing", (|| Determiner::No, false)),
];

const PRONOUNS: &[(&str, (Person, Case))] = &[
    ("it", (Person::It, Case::Subject)),
    ("he", (Person::HeOrShe, Case::Subject)),
    ("she", (Person::HeOrShe, Case::Subject)),
    ("they", (Person::They, Case::Subject)),
    ("him", (Person::HeOrShe, Case::Object)),
    ("her", (Person::HeOrShe, Case::Object)),
    ("them", (Person::They, Case::Object)),
    ("theirs", (Person::They, Case::Possessive)),
    ("itself", (Person::It, Case::Reflexive)),
    ("himself", (Person::HeOrShe, Case::Reflexive)),
    ("herself", (Person::HeOrShe, Case::Reflexive)),
    ("themselves", (Person::They, Case::Reflexive)),
];

const POSSESSIVES: &[(&str, Person)] = &[
    ("its", Person::It),
    ("his", Person::HeOrShe),
    ("her", Person::HeOrShe),
    ("their", Person::They),
];

/// "All of its reviewers"
const PARTITIVES: &[(&str, Article)] = &[
    ("all of", (|| Determiner::Every, Number::Plural)),
    ("all", (|| Determiner::Every, Number::Plural)),
    ("each of", (|| Determiner::Every, Number::Either)),
    ("both of", (|| Determiner::Every, Number::Plural)),
    ("both", (|| Determiner::Every, Number::Plural)),
    ("either of", (|| Determiner::Any, Number::Either)),
    ("neither of", (|| Determiner::No, Number::Either)),
    ("every one of", (|| Determiner::Every, Number::Either)),
    ("any of", (|| Determiner::Any, Number::Either)),
    ("one of", (|| Determiner::A, Number::Singular)),
    ("at least one of", (|| Determiner::A, Number::Either)),
    ("some of", (|| Determiner::A, Number::Plural)),
    ("none of", (|| Determiner::No, Number::Either)),
    (
        "which of",
        (|| Determiner::Asked(QueryWord::Which), Number::Either),
    ),
    (
        "how many of",
        (|| Determiner::Asked(QueryWord::HowMany), Number::Plural),
    ),
];

impl Parser<'_> {
    /// Operands with conjunctions. Any but the last may have tails of its own.
    pub(super) fn phrase(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Phrase, at, |p, at| {
            let mut found = p.coordinated(at, super::coordination::PHRASES, &|p, at| {
                let mut found = p.operand(at);
                for (phrase, end) in found.clone() {
                    let mut tailed = p.with_tails(&phrase, end.costing(2));
                    tailed.retain(|(_, end)| matches!(p.text(*end), "and" | "or" | "," | "nor"));
                    found.extend(tailed);
                }
                found
            });
            found.retain(|(phrase, _)| match &**phrase {
                Phrase::Joined(_, phrases) => {
                    !matches!(phrases.last().map(|it| &**it), Some(Phrase::Tailed(..)))
                }
                other => !matches!(other, Phrase::Tailed(..)) || p.text(at) == "whoever",
            });
            found
        })
    }

    pub(super) fn noun_phrase(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::NounPhrase, at, |p, at| {
            let mut found = p.simple_phrase(at);
            if p.text(at.next()) == "'s"
                && p.token(at.index())
                    .is_some_and(|it| it.kind == TokenKind::Cell)
            {
                found.extend(p.literal(at));
            }
            let follows_than =
                at.index() > 0 && matches!(&*p.words[at.index() - 1].spelling, "than" | "exceeds");
            if follows_than && let Some(start) = p.spelt(at, "that of") {
                let owners = p.noun_phrase(start).into_iter();
                return owners
                    .map(|(it, end)| (same_attribute_of(it, at.index()), end))
                    .collect();
            }
            let mut next = 0;
            while let Some((owner, end)) = found.get(next).cloned() {
                next += 1;
                if let Some(start) = p.spelt(end, "'s") {
                    // "The payout of Ann's claims" is not the claims of Ann's payout.
                    let has_of = matches!(*owner, Phrase::Total(..))
                        || owner.noun().is_some_and(|noun| {
                            noun.owner
                                .as_ref()
                                .is_some_and(|it| it.token() > noun.nominal.token)
                        });
                    let start = p.past(start, "own").costing(3 * u16::from(has_of));
                    found.extend(p.possessed(&owner, start));
                    if follows_than && p.nominals(start).is_empty() {
                        found.push((same_attribute_of(owner.clone(), end.index()), start));
                    }
                    found.extend(p.with_genitive_term(&owner, start));
                }
            }
            found.extend(p.partitive(at));
            found
        })
    }

    fn simple_phrase(&mut self, at: Cursor) -> Found<Phrase> {
        let (token, mut found) = (at.index(), self.named(at));
        if let Some(word) = self
            .written(at)
            .filter(|it| it.capital == Capital::Variable)
        {
            return vec![(
                Rc::new(Phrase::Variable(word.spelling.clone(), token)),
                at.next(),
            )];
        }
        if let Some(((person, case), end)) = self.meaning(at, PRONOUNS) {
            found.push((
                Rc::new(Phrase::Pronoun(Pronoun { person, case }, token)),
                end,
            ));
        }
        if self.text(at) == "both" && matches!(self.text(at.next()), "have" | "share") {
            let they = Pronoun {
                person: Person::They,
                case: Case::Subject,
            };
            found.push((Rc::new(Phrase::Pronoun(they, token)), at.next()));
        }
        found.extend(self.another_one(at));
        let you = Rc::new(Phrase::Variable(YOU.into(), token));
        found.extend(
            self.spelt_any(at, &["you", "yourself"])
                .map(|end| (Rc::clone(&you), end)),
        );
        if let Some(next) = self.spelt_any(at, &["your own", "your"]) {
            found.extend(self.possessed(&you, next));
        }
        if let Some(end) = self.spelt_any(at, &["one", "any"]).filter(|it| {
            matches!(
                self.text(*it),
                "that" | "who" | "which" | "whose" | "with" | "without"
            )
        }) {
            found.push((
                Rc::new(Phrase::Noun(Noun::new(
                    Determiner::A,
                    Nominal {
                        number: Number::Either,
                        ..Nominal::empty(None, token)
                    },
                ))),
                end,
            ));
        }
        if let Some(end) = self.spelt_any(at, &["we", "us"]) {
            found.push((Phrase::literal(Term::Named("We".into()), token), end));
        }
        if let Some((person, next)) = self.meaning(at, POSSESSIVES) {
            let own = self.spelt(next, "own");
            let case = if own.is_some() {
                Case::Reflexive
            } else {
                Case::Possessive
            };
            let owner = Rc::new(Phrase::Pronoun(Pronoun { person, case }, token));
            found.extend(self.possessed(&owner, own.unwrap_or(next)));
        }
        let empty = |determiner, is_person: bool, number| {
            let nominal = Nominal {
                number,
                ..Nominal::empty(is_person.then_some(Gender::Human), token)
            };
            Noun::new(determiner, nominal)
        };
        if token == 0
            && self.is_asking()
            && let Some(next) = self.spelt(at, "whose")
        {
            found.extend(self.possessed(
                &Rc::new(Phrase::Noun(empty(
                    Determiner::Asked(QueryWord::Who),
                    false,
                    Number::Either,
                ))),
                next,
            ));
        }
        if let Some(((determiner, is_person), end)) = self.meaning(at, QUANTIFIERS) {
            let is_several = matches!(self.text(at), "all" | "the");
            let number = if is_several {
                Number::Plural
            } else {
                Number::Singular
            };
            if self.text(end) != "of" || !is_several {
                found.extend(self.labelled(empty(determiner(), is_person, number), end));
                if is_several && self.nominals(end).is_empty() {
                    return found;
                }
            }
        } else if let Some((word, end)) = self
            .meaning(
                at,
                &[
                    ("who", QueryWord::Who),
                    ("whom", QueryWord::Who),
                    ("what", QueryWord::What),
                ],
            )
            .filter(|_| self.is_asking())
        {
            found.push((
                Rc::new(Phrase::Noun(empty(
                    Determiner::Asked(word),
                    false,
                    Number::Either,
                ))),
                end,
            ));
        } else if let Some(start) = self.spelt(at, "whoever") {
            let anybody = Rc::new(Phrase::Noun(empty(Determiner::Any, true, Number::Singular)));
            let who = |it| {
                vec![Tail::Relative(
                    Relative::saying(it, RelativeKind::Describing),
                    token + 1,
                )]
            };
            found.extend(mapped(
                self.predicates(start, Form::Finite(Number::Singular), Gapped::No),
                |it| Phrase::Tailed(Rc::clone(&anybody), who(it)),
            ));
        } else if let Some(end) = self.spelt(at, "those") {
            found.push((
                Rc::new(Phrase::Noun(empty(Determiner::Bare, false, Number::Plural))),
                end.costing(1),
            ));
        }
        match self.meaning(at, DETERMINERS) {
            Some(((determiner, _), _))
                if matches!(determiner(), Determiner::Asked(_)) && !self.is_asking() => {}
            // "How many deals does each rep own?" has an answer for each.
            Some(((_, number), next))
                if self.text(at) == "each"
                    && matches!(&*self.words[0].spelling, "How" | "What")
                    && self.is_asking()
                    && &*self.words[token - 1].spelling != "for" =>
            {
                found.extend(self.determined(Determiner::Asked(QueryWord::Which), number, next));
            }
            Some(((_, number), next))
                if self.text(at) == "any"
                    && self.text(at.next()) == "other"
                    && self.opens_a_case(at) =>
            {
                found.extend(self.determined(Determiner::Remaining, number, next));
            }
            Some(((determiner, number), next)) => {
                let next = next.costing(2 * u16::from(self.text(at) == "that"));
                found.extend(self.determined(determiner(), number, next));
                if self.text(at) == "our" {
                    found.extend(self.determined(
                        Determiner::The,
                        Number::Singular,
                        next.costing(1),
                    ));
                }
                // "No single gift" only stresses "no", unless the policy has single gifts.
                if matches!(self.text(at), "no" | "any") && self.text(next) == "single" {
                    let mut things = self.determined(
                        determiner(),
                        number,
                        next.next().costing(1).choosing(Choice::Name),
                    );
                    things.retain(|it| {
                        it.0.noun()
                            .is_some_and(|it| it.nominal.gender != Some(Gender::Human))
                    });
                    found.extend(things);
                }
                // "Is the heaviest"
                if matches!(determiner(), Determiner::Superlative(..))
                    && token > 0
                    && &*self.words[token - 1].spelling == "is"
                    && self.nominals(next).is_empty()
                {
                    found.push((
                        Rc::new(Phrase::Noun(empty(determiner(), false, number))),
                        next,
                    ));
                }
            }
            None => found.extend(self.bare(at)),
        }
        found
    }

    /// "Another" with no noun, after "one member".
    fn another_one(&mut self, at: Cursor) -> Option<(Rc<Phrase>, Cursor)> {
        let end = (self.text(at) == "another" && self.nominals(at.next()).is_empty())
            .then(|| at.next())?;
        let one = self.words[..at.index()]
            .windows(2)
            .rfind(|it| &*it[0].spelling == "one")?;
        let noun = Nominal::of(one[1].senses.singular.as_ref()?.lemma.clone(), at.index());
        Some((
            Rc::new(Phrase::Noun(Noun::new(Determiner::Another, noun))),
            end,
        ))
    }

    fn opens_a_case(&self, at: Cursor) -> bool {
        let noun = self.text(at.next().next());
        let is_first = self.words[..at.index()]
            .iter()
            .all(|it| *it.spelling != *noun);
        is_first
            && at.index() > 0
            && &*self.words[at.index() - 1].spelling == "of"
            && &*self.words[0].spelling == "The"
            || at
                .index()
                .checked_sub(1)
                .is_none_or(|it| matches!(&*self.words[it].spelling.to_lowercase(), ";" | "for"))
    }

    fn is_asking(&self) -> bool {
        self.words.last().is_none_or(|it| &*it.spelling != ".")
    }

    pub(super) fn named(&mut self, at: Cursor) -> Found<Phrase> {
        let article = self.spelt(at, "the");
        let (start, mut found) = (article.unwrap_or(at), Found::new());
        if let Some(token) = self.token(at.index()).filter(|it| {
            it.kind == TokenKind::Quoted && !matches!(Term::quoted(&it.text), Term::Named(_))
        }) {
            return vec![(
                Phrase::literal(Term::quoted(&token.text), at.index()),
                at.next(),
            )];
        }
        for (name, end) in self.names(start) {
            let word = self.written(start).expect("a name has a word");
            let is_one_word = end.index() == start.index() + 1;
            let is_doubtful = word.capital == Capital::Opening && is_one_word;
            // "Managers may" speaks of managers, unless the policy has a name of that spelling.
            let is_of_people = ["ers", "ors", "ees", "ists", "ants", "ents", "ians"]
                .iter()
                .any(|it| word.spelling.ends_with(it));
            let is_plural = is_doubtful
                && (word.senses.plural.is_some() && (!word.senses.is_guessed || is_of_people)
                    || super::terms::COLLECTIVE.contains(&self.text(start)));
            // "Purchase orders" is more likely a term than a name with its verb.
            let starts_a_term = is_doubtful
                && word.senses.is_noun()
                && !word.senses.is_guessed
                && self
                    .written(end)
                    .is_some_and(|it| it.senses.plural.is_some());
            let cost = 2 * u16::from(is_plural)
                + u16::from(starts_a_term)
                + u16::from(is_doubtful && word.senses.is_reserved);
            let noun = word
                .senses
                .singular
                .as_ref()
                .filter(|_| is_one_word && word.capital != Capital::Name);
            let as_noun = noun.map(|it| {
                Rc::new(Nominal {
                    words: vec![TermWord {
                        is_adjective: super::terms::is_adjective(&word.senses),
                        ..TermWord::noun(it.lemma.clone())
                    }],
                    ..Nominal::empty(word.senses.gender, start.index())
                })
            });
            let name = Name {
                name,
                token: start.index(),
                has_article: article.is_some(),
                as_noun,
            };
            found.push((
                Rc::new(Phrase::Name(name)),
                end.costing(cost).choosing(Choice::Name),
            ));
        }
        found.extend(self.numbered(at));
        found
    }

    /// "Zone 2" and "grade A", where the noun has no capital.
    fn numbered(&mut self, at: Cursor) -> Option<(Rc<Phrase>, Cursor)> {
        let noun = self
            .written(at)
            .filter(|it| it.capital == Capital::None && it.senses.singular.is_some())?;
        let (token, label) = (self.token(at.index() + 1)?, self.written(at.next())?);
        let is_label = matches!(token.kind, TokenKind::Number | TokenKind::Code)
            || label.capital == Capital::Name && label.spelling.len() <= 2;
        let name = format!("{} {}", noun.spelling, label.spelling).into();
        let name = Name {
            name,
            token: at.index(),
            has_article: false,
            as_noun: None,
        };
        is_label.then(|| (Rc::new(Phrase::Name(name)), at.next().next().costing(1)))
    }

    fn is_second_verb(&self, at: Cursor) -> bool {
        let before = &self.words[..at.index()];
        before.last().is_some_and(|it| &*it.spelling == "and")
            && matches!(
                (self.text(at), self.text(at.next())),
                ("report" | "return" | "reply" | "appeal" | "travel", "to")
                    | ("register" | "check", "with")
            )
            && before
                .iter()
                .any(|it| matches!(&*it.spelling, "must" | "may" | "shall" | "should" | "can"))
    }

    /// A term with no determiner.
    fn bare(&mut self, at: Cursor) -> Found<Phrase> {
        let Some(first) = self.written(at) else {
            self.nominals(at);
            return Found::new();
        };
        let mut found = Found::new();
        for (nominal, end) in self.nominals(at) {
            let is_alone = nominal.words.len() == 1 && nominal.complement.is_none();
            let cost = match first.capital {
                Capital::Name if is_alone && nominal.number != Number::Plural => continue,
                // A name that could be a noun keeps that reading with it.
                Capital::Opening | Capital::OpeningName
                    if is_alone && nominal.number == Number::Singular =>
                {
                    continue;
                }
                Capital::OpeningName if is_alone => 2,
                Capital::OpeningName => 1,
                // "Must fly a flag and report to customs"
                _ if is_alone && self.is_second_verb(at) => 3,
                _ => u16::from(nominal.number == Number::Singular),
            };
            found.extend(self.with_owner(Noun::new(Determiner::Bare, nominal), end.costing(cost)));
        }
        found
    }

    pub(super) fn determined(
        &mut self,
        determiner: Determiner,
        number: Number,
        at: Cursor,
    ) -> Found<Phrase> {
        let mut starts = vec![(None, at)];
        // "A $25 fee", "a 10% discount"
        if matches!(determiner, Determiner::A | Determiner::The) {
            let amounts = self
                .literal(at)
                .into_iter()
                .filter(|it| it.0.is_calculable() && !is_plain_number(&it.0));
            starts.extend(amounts.map(|(amount, end)| (Some(amount), end)));
        }
        let mut found = Found::new();
        for (amount, start) in starts {
            for (nominal, end) in self.nominals(start) {
                if nominal.number.agrees_with(number) {
                    let number = if nominal.number == Number::Either {
                        number
                    } else {
                        nominal.number
                    };
                    let nominal = Nominal {
                        number,
                        ..(*nominal).clone()
                    };
                    let noun = Noun {
                        amount: amount.clone(),
                        ..Noun::new(determiner.clone(), nominal)
                    };
                    // "A $15 credit for each friend"
                    let rates = amount
                        .as_ref()
                        .filter(|_| self.text(end) == "for")
                        .map_or(Found::new(), |it| self.rate(it, end));
                    found.extend(mapped(rates, |it| {
                        Phrase::Noun(Noun {
                            amount: Some(it),
                            ..noun.clone()
                        })
                    }));
                    found.extend(self.with_owner(noun, end));
                }
            }
        }
        found
    }

    fn partitive(&mut self, at: Cursor) -> Found<Phrase> {
        let Some(((determiner, number), start)) = self.meaning(at, PARTITIVES) else {
            return Found::new();
        };
        if matches!(determiner(), Determiner::Asked(_)) && !self.is_asking() {
            return Found::new();
        }
        let mut found = Found::new();
        for (whole, end) in self.noun_phrase(start) {
            if let Some(noun) = whole
                .noun()
                .filter(|it| it.is_definite() && it.nominal.number != Number::Singular)
            {
                let nominal = Rc::new(Nominal {
                    number,
                    ..(*noun.nominal).clone()
                });
                found.push((
                    Rc::new(Phrase::Noun(Noun {
                        determiner: determiner(),
                        nominal,
                        ..noun.clone()
                    })),
                    end,
                ));
            }
        }
        if self.text(at) == "each" {
            found.extend(
                self.phrase(start)
                    .into_iter()
                    .filter(|it| matches!(*it.0, Phrase::Joined(Joiner::And, _))),
            );
        }
        found
    }
}

pub(super) fn is_plain_number(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Literal(it) if matches!(it.term, Term::Number(_, None)) && !it.is_percentage)
}

impl Nominal {
    /// The term without its first word.
    pub(super) fn rest(&self) -> Self {
        let words: Vec<TermWord> = self.words[1..].to_vec();
        Self {
            words,
            ..self.clone()
        }
    }
}

/// "Bob's" after "than", whose noun is that of the value that is compared with it.
fn same_attribute_of(owner: Rc<Phrase>, token: usize) -> Rc<Phrase> {
    let noun = Noun::new(Determiner::The, Nominal::empty(None, token));
    Rc::new(Phrase::Noun(Noun {
        owner: Some(owner),
        ..noun
    }))
}
