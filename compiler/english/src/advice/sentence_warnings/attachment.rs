//! Phrases that ACE attaches to another word than a reader would.

use acec_stdlib::messages;

use super::{SentenceCheck, noun_of};
use crate::syntax::{
    Complement, Core, Determiner, Modifier, NounForm, NounPhrase, Number, Relative, Series, Value,
    VerbPhrase, Word,
};
use crate::token::Keyword;
use crate::verbalise::article;

/// The prepositions that often pick out some of a noun's things, each with the verbs that it
/// belongs to instead.
const RESTRICTING: [(&str, &str); 9] = [
    (
        "from",
        "accept bar borrow buy collect copy delete download exclude exempt export fetch get hide import \
        inherit keep lease move obtain order protect purchase receive remove rent request require retrieve \
        separate take transfer withdraw",
    ),
    (
        "in",
        "archive deposit enrol enroll enter file hold include invest keep leave list log pay place publish put \
        record register save store write",
    ),
    (
        "with",
        "associate combine compare discuss encrypt equip fill link open pay protect provide register \
        replace share sign supply",
    ),
    (
        "for",
        "ask book charge compensate hold keep pay reimburse reserve retain store thank use",
    ),
    ("about", "ask inform notify tell warn"),
    ("without", ""),
    ("over", ""),
    ("above", ""),
    ("below", ""),
];

impl SentenceCheck<'_, '_> {
    /// Warns of "Every user in Finance is …", where ACE gives "in Finance" to the verb.
    pub(super) fn modifier_of_subject(&mut self, subject: &NounPhrase, predicate: &VerbPhrase) {
        if let Some(Modifier::Phrase(preposition, object)) = predicate.before.first()
            && preposition.token == subject.tokens.end
            && let NounForm::Common(_, nominal) = &subject.form
            && nominal.relatives.is_empty()
        {
            self.misattached(subject, preposition, object);
        }
    }

    /// Warns of "reviews every invoice from Finance", where ACE gives "from Finance" to the verb.
    pub(super) fn modifier_of_object(&mut self, phrase: &VerbPhrase) {
        let (Core::Verb { verb, objects, .. }, Some(Modifier::Phrase(preposition, object))) =
            (&phrase.core, phrase.after.first())
        else {
            return;
        };
        let Some((_, last)) = objects.last() else {
            return;
        };
        let NounForm::Common(determiner, nominal) = &last.form else {
            return;
        };
        let Some((_, verbs)) = RESTRICTING
            .iter()
            .find(|(it, _)| *it == &*preposition.entry.lemma)
        else {
            return;
        };
        let is_universal = matches!(
            determiner,
            Determiner::Every | Determiner::No | Determiner::NotEvery
        );
        let is_bound = verbs.is_empty() && is_number(object);
        let belongs_to_verb = verbs.split(' ').any(|it| it == &*verb.entry.lemma);
        if (is_universal || is_bound)
            && !belongs_to_verb
            && nominal.relatives.is_empty()
            && preposition.token == last.tokens.end
        {
            self.misattached(last, preposition, object);
        }
    }

    /// "Is signed in Oslo by Ines" has an adjective, and so says nothing of who signs.
    pub(super) fn distant_agent(&mut self, phrase: &VerbPhrase) {
        let Core::Copula(_, Complement::Adjectives(adjectives)) = &phrase.core else {
            return;
        };
        let agent = phrase
            .after
            .iter()
            .skip(1)
            .find_map(|modifier| match modifier {
                Modifier::Phrase(by, agent) if &*by.entry.lemma == "by" => Some((by.token, agent)),
                _ => None,
            });
        let ([adjective], Some((by, agent))) = (&adjectives[..], agent) else {
            return;
        };
        let Word { token, entry } = &adjective.word;
        if matches!(agent.form, NounForm::Value(_)) || !self.repairer.is_participle(&entry.form) {
            return;
        }
        let words = by..agent.tokens.end;
        let message = format!(
            "`{}` is read as an adjective, so `{}` names no agent",
            entry.form,
            self.text(words.clone())
        );
        let moved = vec![
            (token + 1..token + 1, self.text(words.clone())),
            (words.clone(), String::new()),
        ];
        let help = "a passive has `by` straight after its verb";
        self.report(
            messages::ATTACHMENT,
            words,
            message,
            help,
            vec![self.with_edits(moved)],
        );
    }

    fn misattached(&mut self, noun: &NounPhrase, preposition: &Word, object: &NounPhrase) {
        let NounForm::Common(_, nominal) = &noun.form else {
            return;
        };
        let is_plural = noun.number == Number::Plural;
        let [is, has, does] = if is_plural {
            ["are", "have", "do"]
        } else {
            ["is", "has", "does"]
        };
        let at = preposition.token;
        let (tokens, clause) = match &*preposition.entry.lemma {
            "with" => (at..at + 1, format!("that {has}")),
            "without" => (at..at + 1, format!("that {does} not provably have")),
            _ => (at..at, format!("that {is}")),
        };
        let words = at..object.tokens.end;
        let head = nominal.head.token();
        let message = format!(
            "`{}` belongs to the verb, so it does not narrow down `{}`",
            self.text(words.clone()),
            self.text(noun.tokens.start..head + 1)
        );
        let rewrite = match nominal.of {
            None => self.with(tokens, clause),
            Some(_) => self.with_edits(vec![self.of_as_clause(noun), (tokens, clause)]),
        };
        self.report(
            messages::ATTACHMENT,
            words,
            message,
            "only a relative clause describes a noun",
            vec![rewrite],
        );
    }

    /// "Every employee of Acme who is active": a name needs no narrowing down.
    pub(super) fn relative_on_owner(&mut self, phrase: &NounPhrase) {
        let NounForm::Common(_, nominal) = &phrase.form else {
            return;
        };
        let Some(NounForm::Name(name, relatives)) = nominal.of.as_ref().map(|it| &it.form) else {
            return;
        };
        let Some((_, relative)) = relatives.first() else {
            return;
        };
        let message = format!(
            "`{}` is about `{}`, not `{}`",
            self.text(relative.tokens.clone()),
            name.entry.form,
            self.text(phrase.tokens.start..nominal.head.token() + 1)
        );
        let (tokens, text) = self.of_as_clause(phrase);
        let rewrite = self.with(tokens.start..relative.tokens.start, text);
        let help = "a relative clause is about the nearest noun or name";
        self.report(
            messages::ATTACHMENT,
            relative.tokens.clone(),
            message,
            help,
            vec![rewrite],
        );
    }

    /// Says "of Acme" as "that is an employee of Acme and", so that a further clause can follow.
    fn of_as_clause(&self, phrase: &NounPhrase) -> super::Edit {
        let NounForm::Common(_, nominal) = &phrase.form else {
            unreachable!("the callers have a noun")
        };
        let owner = nominal.of.as_ref().expect("the callers have an of-phrase");
        let end = match &owner.form {
            NounForm::Name(name, _) => name.token + 1,
            _ => owner.tokens.end,
        };
        let noun = noun_of(phrase).map_or("thing", |it| &it.entry.lemma);
        let copula = if phrase.number == Number::Plural {
            "are"
        } else {
            "is"
        };
        let of = owner.tokens.start - 1..end;
        (
            of.clone(),
            format!(
                "that {copula} {} {noun} {} and",
                article(noun),
                self.text(of)
            ),
        )
    }

    /// "Signs an order that is late and is urgent": the signer is urgent.
    pub(super) fn verb_after_relative(&mut self, predicates: &Series<VerbPhrase>) {
        for pair in predicates.windows(2) {
            let ((_, first), (_, next)) = (&pair[0], &pair[1]);
            let Some(relative) = last_relative(first) else {
                continue;
            };
            let is_parallel =
                has_same_verb(&relative.predicate, next) && !has_same_verb(first, next);
            let has_comma = self.keyword(first.tokens.end) == Some(Keyword::Comma);
            if !is_parallel
                || has_comma
                || relative.fronted.is_some()
                || relative.tokens.end != first.tokens.end
            {
                continue;
            }
            let at = next.tokens.start;
            let pronoun = self.text(relative.tokens.start..relative.predicate.tokens.start);
            let message = format!(
                "`{}` is about the subject, and no part of the clause with `{pronoun}`",
                self.text(next.tokens.clone())
            );
            let help = "each verb of a relative clause needs its own pronoun";
            self.report(
                messages::ATTACHMENT,
                next.tokens.clone(),
                message,
                help,
                vec![self.with(at..at, pronoun)],
            );
        }
    }
}

fn last_relative(phrase: &VerbPhrase) -> Option<&Relative> {
    let object = match phrase.after.last() {
        Some(modifier) => modifier.object()?,
        None => phrase.core.objects().pop()?,
    };
    match &object.form {
        NounForm::Common(_, nominal) => Some(&nominal.relatives.last()?.1),
        _ => None,
    }
}

fn has_same_verb(one: &VerbPhrase, other: &VerbPhrase) -> bool {
    use crate::syntax::ArgumentRole::Agent;
    let is_copula = |core: &Core| match core {
        Core::Copula(_, complement) => !matches!(complement, Complement::None),
        Core::Verb { subject, .. } => *subject != Agent,
        Core::Bounds(..) => true,
        Core::Report(..) | Core::Infinitive(..) => false,
    };
    match (&one.core, &other.core) {
        (one, other) if is_copula(one) && is_copula(other) => true,
        (Core::Verb { verb: one, .. }, Core::Verb { verb: other, .. }) => {
            one.entry.lemma == other.entry.lemma
        }
        _ => false,
    }
}

/// Whether it is a number or an amount with no unit of time, which would make it a duration.
pub(super) fn is_number(phrase: &NounPhrase) -> bool {
    matches!(&phrase.form, NounForm::Value(value) if matches!(**value, Value::Literal(acec_drs::Term::Number(..), None)))
}
