//! Pronouns and relative clauses that a reader of a rule may give to another noun than ACE does.

use acec_drs::{Place, Symbol};
use acec_stdlib::messages;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{SentenceCheck, noun_of, token_at};
use crate::lexicon::Gender;
use crate::syntax::{
    Complement, Core, Determiner, Node, NounForm, NounPhrase, Number, Pronoun, SentenceForm,
    Utterance, VerbPhrase, Word,
};
use crate::token::{Keyword, Token};
use crate::translate::Translation;
use crate::verbalise::article;

/// A subject with one of its verb phrases.
type Clause<'t> = (&'t NounPhrase, &'t VerbPhrase);

impl<'t> SentenceCheck<'_, 't> {
    /// Warns of "If a claim has a receipt then it is approved", where the receipt is approved.
    pub(super) fn pronouns_with_two_owners(
        &mut self,
        mut pronouns: Vec<(usize, Pronoun)>,
        translation: &Translation,
    ) {
        pronouns.retain(|(_, it)| !it.is_reflexive && !it.is_second_person);
        if pronouns.is_empty() || !self.is_general() {
            return;
        }
        let (origins, clauses) = (self.origins(translation), self.clauses());
        let phrases = Vec::from_iter(self.noun_phrases());
        for (at, pronoun) in pronouns {
            let excluded = no_rivals(at, &clauses, &origins);
            let rivals = phrases
                .iter()
                .filter(|it| !excluded.contains(&origins[head_of(it)]));
            let rivals = rivals.filter_map(|it| fitting_word(it, pronoun));
            if let Some(rival) = rivals.filter(|it| it.token < at).min_by_key(|it| it.token) {
                self.report_pronoun(at, origins[at], rival);
            }
        }
    }

    fn report_pronoun(&mut self, at: usize, taken: Place, rival: &Word) {
        let taken_word = self.locate(taken).text().to_owned();
        let is_possessive = self.noun_phrases().any(
            |it| matches!(&it.form, NounForm::Owned { owner, .. } if owner.tokens.start == at),
        );
        let spelt_out = |word: &str| {
            let the = if word.starts_with(char::is_lowercase) {
                "the "
            } else {
                ""
            };
            let genitive = if is_possessive { "'s" } else { "" };
            self.with(at..at + 1, format!("{the}{word}{genitive}"))
        };
        let rival_word = self.text(rival.token..rival.token + 1);
        // In "the amount of it", ACE takes the amount for its own owner.
        let is_own_owner =
            at >= 2 && taken == self.place(at - 2) && self.keyword(at - 1) == Some(Keyword::Of);
        let meant = [&rival_word]
            .into_iter()
            .chain((!is_own_owner).then_some(&taken_word));
        let (help, rewrites) = if rival_word == taken_word {
            (
                "give each of the two a variable, and write the one that you mean",
                Vec::new(),
            )
        } else {
            (
                "repeat the noun that you mean",
                meant.map(|it| spelt_out(it)).collect(),
            )
        };
        let message = format!(
            "`{}` means `{taken_word}` here, although it could be read as `{rival_word}`",
            self.text(at..at + 1)
        );
        self.report(messages::TWO_OWNERS, at..at + 1, message, help, rewrites);
        self.label_place(taken, "it means this");
        self.label(rival.token..rival.token + 1, "and not this");
    }

    /// Warns of "If an employee manages an employee then the employee is a manager", where the
    /// second employee is.
    pub(super) fn definites_with_two_owners(
        &mut self,
        phrases: &[&NounPhrase],
        translation: &Translation,
    ) {
        let resolutions = self.own(&translation.resolutions, |it| it.anaphor);
        if resolutions.is_empty() {
            return;
        }
        for phrase in phrases {
            let NounForm::Common(Determiner::Definite, nominal) = &phrase.form else {
                continue;
            };
            let (Some(noun), 1) = (noun_of(phrase), nominal.tokens().len()) else {
                continue;
            };
            let resolution = resolutions
                .iter()
                .find(|it| it.anaphor == self.place(noun.token));
            let Some(taken) = resolution
                .and_then(|it| it.antecedent.as_ref())
                .map(|it| it.place)
            else {
                continue;
            };
            let is_out_of_reach = |it: &&NounPhrase| {
                matches!(
                    it.form,
                    NounForm::Common(Determiner::Every | Determiner::No, _)
                ) && it.tokens.start < phrase.tokens.start
                    && noun_of(it).is_some_and(|it| it.entry.form == noun.entry.form)
            };
            if taken.sentence < self.sentence.number && phrases.iter().any(is_out_of_reach) {
                let message = format!(
                    "`{}` means one from an earlier sentence, since the one in this sentence is out of its reach",
                    self.text(phrase.tokens.clone())
                );
                let help = format!(
                    "start with `If there is {} {} then …`",
                    article(&noun.entry.lemma),
                    noun.entry.lemma
                );
                self.report(
                    messages::TWO_OWNERS,
                    phrase.tokens.clone(),
                    message,
                    &help,
                    Vec::new(),
                );
                self.label_place(taken, "it means this one");
            }
            let is_rival = |it: &&&NounPhrase| {
                matches!(&it.form, NounForm::Common(Determiner::Indefinite | Determiner::Every | Determiner::No, other) if other.variable.is_none() && other.adjectives.is_empty())
                    && noun_of(it).is_some_and(|it| {
                        it.entry.form == noun.entry.form && self.place(it.token) < taken
                    })
                    && self
                        .keyword(it.tokens.start.saturating_sub(1))
                        .is_none_or(|it| it != Keyword::Not)
            };
            if taken.sentence == self.sentence.number
                && let Some(rival) = phrases.iter().find(is_rival)
                && !self.is_complement(token_at(taken))
                && self.is_general()
            {
                let message = format!(
                    "`{}` means the later `{}` of two, although it could be read as the earlier",
                    self.text(phrase.tokens.clone()),
                    noun.entry.form
                );
                let help = format!(
                    "give each a variable, as in `{} {1} X` and `{0} {1} Y`, and write the one that you mean",
                    article(&noun.entry.lemma),
                    noun.entry.lemma
                );
                self.report(
                    messages::TWO_OWNERS,
                    phrase.tokens.clone(),
                    message,
                    &help,
                    Vec::new(),
                );
                self.label_place(taken, "it means this");
                return self.label(head_of(rival)..head_of(rival) + 1, "and not this");
            }
        }
    }

    /// Whether the noun at a token only says what its subject is, as in "that is an item of Order1".
    fn is_complement(&self, noun: usize) -> bool {
        self.clauses().iter().any(|(subject, verb)| {
            matches!(&verb.core, Core::Copula(_, Complement::Phrase(it)) if head_of(it) == noun)
                && subject.nominal().is_some()
        })
    }

    /// Warns of "Every item of an order that is damaged", where the order is damaged.
    ///
    /// It looks at universal phrases wherever they stand, and at indefinite ones as subjects.
    pub(super) fn clause_with_two_owners(&mut self, phrase: &NounPhrase, is_subject: bool) {
        let NounForm::Common(determiner, nominal) = &phrase.form else {
            return;
        };
        let Some(owner) = &nominal.of else { return };
        let NounForm::Common(Determiner::Indefinite, described) = &owner.form else {
            return;
        };
        let (Some(noun), Some(near), Some((_, clause))) =
            (noun_of(phrase), noun_of(owner), described.relatives.first())
        else {
            return;
        };
        let is_checked = match is_subject {
            true => matches!(determiner, Determiner::Indefinite) && self.is_general(),
            false => matches!(determiner, Determiner::Every | Determiner::No),
        };
        // A reader gives "who" to a person, and "that" to a thing rather than to a person.
        let fits_both = match self.keyword(clause.tokens.start) {
            Some(Keyword::Who) => noun.entry.gender != Gender::Neuter,
            Some(Keyword::That) if noun.entry.gender == Gender::Neuter => true,
            _ => noun.entry.gender == near.entry.gender,
        };
        if !is_checked || !fits_both || phrase.number != owner.number {
            return;
        }
        let message = format!(
            "`{}` is about `{}`, although it could be read as about `{}`",
            self.text(clause.tokens.clone()),
            near.entry.form,
            noun.entry.form
        );
        let of = owner.tokens.start - 1..clause.tokens.start;
        let lemma = &noun.entry.lemma;
        let pronoun = match self.keyword(clause.tokens.start) {
            Some(Keyword::Who | Keyword::Which) => {
                self.text(clause.tokens.start..clause.tokens.start + 1)
            }
            _ => "that".into(),
        };
        let copula = if phrase.number == Number::Plural {
            "are"
        } else {
            "is"
        };
        let article = article(lemma);
        let rewrite = self.with(
            of.clone(),
            format!("{pronoun} {copula} {article} {lemma} {} and", self.text(of)),
        );
        let help = format!(
            "if it is about `{0}`, start with `If there is {1} then …` and go on with `the {0}`; \
             otherwise give `{2}` both clauses",
            near.entry.form,
            self.text(owner.tokens.clone()),
            noun.entry.form
        );
        self.report(
            messages::TWO_OWNERS,
            clause.tokens.clone(),
            message,
            &help,
            vec![rewrite],
        );
        self.label(near.token..near.token + 1, "it describes this");
        self.label(noun.token..noun.token + 1, "and not this");
    }

    /// Whether the sentence is a rule or a question, and so tells no story.
    fn is_general(&self) -> bool {
        let is_plain = matches!(
            &self.parse.utterance,
            Utterance::Command { .. }
                | Utterance::Statement {
                    by_default: false,
                    exception: None,
                    ..
                }
        );
        !is_plain
            || self.parse.nodes().any(|node| match node {
                Node::Sentence(it) => matches!(it.form, SentenceForm::Conditional { .. }),
                Node::NounPhrase(it) => matches!(
                    it.form,
                    NounForm::Common(Determiner::Every | Determiner::No, _)
                ),
                _ => false,
            })
    }

    /// Every clause of the sentence. A relative pronoun gives way to the phrase that it stands for.
    fn clauses(&self) -> Vec<Clause<'t>> {
        let mut clauses = Vec::new();
        for node in self.parse.nodes() {
            match node {
                Node::Sentence(sentence) => {
                    if let SentenceForm::Simple {
                        subject,
                        predicates,
                        ..
                    } = &sentence.form
                    {
                        clauses.extend(predicates.iter().map(|(_, it)| (&**subject, &**it)));
                    }
                }
                Node::NounPhrase(phrase) => {
                    for (_, clause) in phrase.nominal().into_iter().flat_map(|it| &it.relatives) {
                        let is_head = matches!(clause.subject.form, NounForm::RelativePronoun(_));
                        clauses.push((
                            if is_head { phrase } else { &*clause.subject },
                            &*clause.predicate,
                        ));
                    }
                }
                _ => {}
            }
        }
        clauses
    }

    /// For each token, the place of the word that introduced the thing that it stands for.
    fn origins(&self, translation: &Translation) -> Vec<Place> {
        let tokens = &self.sentence.tokens;
        let mut nouns = FxHashMap::default();
        for nominal in self.noun_phrases().filter_map(NounPhrase::nominal) {
            nouns.extend(nominal.variable.map(|it| (it, nominal.head.token())));
        }
        let mut first_mentions = FxHashMap::default();
        let origin = |(at, token): (usize, &'t Token)| {
            let first = match token.text.starts_with(char::is_uppercase) {
                true => *first_mentions.entry(&token.text).or_insert(at),
                false => at,
            };
            self.place(nouns.get(&first).copied().unwrap_or(first))
        };
        let mut origins = Vec::from_iter(tokens.iter().enumerate().map(origin));
        for resolution in self.own(&translation.resolutions, |it| it.anaphor) {
            let Some(antecedent) = &resolution.antecedent else {
                continue;
            };
            // A name counts from its first mention, which may be in an earlier sentence.
            let mention = first_mentions.get(&Symbol::from(self.locate(antecedent.place).text()));
            origins[token_at(resolution.anaphor)] =
                mention.map_or(antecedent.place, |&at| origins[at]);
        }
        origins
    }
}

/// The things that no reader takes the pronoun at a token for, if ACE does not: the subject of its
/// own clause, the attributes that are given a value, and whatever is the thing that ACE takes.
fn no_rivals(pronoun: usize, clauses: &[Clause], origins: &[Place]) -> FxHashSet<Place> {
    let thing = |it: &NounPhrase| origins[head_of(it)];
    let taken = origins[pronoun];
    let mut excluded = FxHashSet::from_iter([taken]);
    let around = clauses
        .iter()
        .filter(|(_, verb)| verb.tokens.contains(&pronoun));
    let own = around.min_by_key(|(_, verb)| verb.tokens.len());
    excluded.extend(own.map(|(subject, _)| thing(subject)));
    for (subject, verb) in clauses {
        match &verb.core {
            Core::Copula(_, Complement::Phrase(complement)) => {
                let is_attribute = complement.nominal().is_none() && has_owner(subject);
                if is_attribute || thing(complement) == taken {
                    excluded.insert(thing(subject));
                }
                if matches!(complement.form, NounForm::Common(Determiner::Indefinite, _))
                    || is_attribute
                {
                    excluded.insert(thing(complement));
                }
            }
            Core::Bounds(..) => {
                excluded.insert(thing(subject));
            }
            _ => {}
        }
    }
    excluded
}

fn head_of(phrase: &NounPhrase) -> usize {
    phrase
        .nominal()
        .map_or(phrase.tokens.start, |it| it.head.token())
}

fn has_owner(phrase: &NounPhrase) -> bool {
    matches!(phrase.form, NounForm::Owned { .. })
        || phrase.nominal().is_some_and(|it| it.of.is_some())
}

/// The noun or name of a phrase that a pronoun could stand for.
fn fitting_word(phrase: &NounPhrase, pronoun: Pronoun) -> Option<&Word> {
    let word = match &phrase.form {
        // Nothing but a digit shows that a name of unknown gender is a thing's.
        NounForm::Name(name, _) if name.entry.gender == Gender::Open => {
            let is_thing = name.entry.form.contains(|it: char| it.is_ascii_digit());
            Some(name).filter(|_| is_thing && pronoun.gender == Gender::Neuter)
        }
        NounForm::Name(name, _) => Some(name),
        _ => noun_of(phrase),
    }?;
    (word.entry.gender.meet(pronoun.gender).is_some() && phrase.number.agrees(pronoun.number))
        .then_some(word)
}
