//! Which words are verbs, and which subject each has.

use super::*;

impl Tagger<'_> {
    /// Gives a finite verb its subject.
    pub(super) fn finite(&mut self, at: usize) {
        let shared = self.last.map(|(clause, _)| clause);
        let clause = if self.follows_connective(at) && !self.follows_apposition(at) {
            shared
        } else {
            // In "believes Tom is rich", what looked like an object is the subject.
            let object = self
                .phrases
                .last()
                .filter(|it| it.words.end == at)
                .map(DraftPhrase::as_subject);
            self.candidate
                .take()
                .or_else(|| self.waiting.pop())
                .or(object)
        };
        self.words[at].clause = clause;
        self.last = clause.map(|clause| (clause, at));
        self.expect = Expect::Anything;
    }

    fn follows_apposition(&self, at: usize) -> bool {
        at > 0 && self.is(at - 1, ",") && !self.waiting.is_empty()
    }

    pub(super) fn auxiliary(&mut self, at: usize) -> Option<SentencePart> {
        let (part, expect) = if self.is(at, COPULAS) {
            (SentencePart::Copula, Expect::Complement)
        } else if self.is(at, "has|have|had") {
            let is_adverb = |word: &DraftWord| word.is(ADVERBS) || word.text.ends_with("ly");
            let mut rest = self.words[at + 1..].iter().filter(|word| !is_adverb(word));
            let next = rest.next()?;
            let is_adjective = rest
                .next()
                .is_some_and(|noun| noun.is_content() && noun.senses.is_singular);
            let is_perfect = next.senses.participle_of.is_some() && !is_adjective;
            (is_perfect || next.is("been|to"))
                .then_some((SentencePart::Auxiliary, Expect::Infinitive))?
        } else if self.is_auxiliary(at) {
            (SentencePart::Auxiliary, Expect::Infinitive)
        } else {
            return None;
        };
        let is_inverted = self.expect == Expect::Subject;
        if self.expect != Expect::Infinitive && !self.is(at, "be|been|being") {
            self.finite(at);
        }
        self.expect = if is_inverted { Expect::Subject } else { expect };
        Some(part)
    }

    /// The part of a content word, unless it starts a noun phrase.
    pub(super) fn content_word(&mut self, at: usize) -> Option<SentencePart> {
        let senses = self.words[at].senses.clone();
        let has_object = self.opens_phrase(at + 1);
        let precedes_noun = self.test(at + 1, |next| next.is_content() && next.senses.is_noun());
        let precedes_content = self.test(at + 1, DraftWord::is_content);
        let is_mere_adverb = senses.is_adverb && !senses.is_noun() && !senses.is_adjective;
        let is_verb = senses.is_finite() || senses.participle_of.is_some();
        if is_mere_adverb && !is_verb {
            return Some(SentencePart::Adverb);
        }
        let part = match self.expect {
            Expect::Subject => return None,
            Expect::Infinitive if senses.is_adverb && !is_verb => {
                return Some(SentencePart::Adverb);
            }
            Expect::Infinitive => is_verb.then_some(SentencePart::Verb)?,
            Expect::Complement
                if senses.gerund_of.is_some() && (has_object || !senses.is_adjective) =>
            {
                SentencePart::Verb
            }
            Expect::Complement => {
                let is_verb_next = !self.waiting.is_empty()
                    && self.test(at + 1, |next| next.senses.is_finite())
                    && !self.is_auxiliary(at + 2);
                let is_attribute = precedes_noun && !is_verb_next;
                (senses.describes() && !is_attribute).then_some(SentencePart::Predicative)?
            }
            Expect::Anything if self.follows_connective(at) && !self.follows_apposition(at) => {
                return self.conjunct(at);
            }
            Expect::Anything if self.follows(at, &[SentencePart::Preposition]) => {
                (senses.gerund_of.is_some() && (has_object || !senses.is_noun()))
                    .then_some(SentencePart::Verb)?
            }
            Expect::Anything => {
                let has_subject = !self.waiting.is_empty() || self.candidate.is_some();
                let is_object = self.follows(at, &[SentencePart::Verb])
                    && senses.is_noun()
                    && (self.is_auxiliary(at + 1) || (precedes_content && !has_object));
                if has_subject && senses.is_finite() && !is_object && !self.is_reduced(at) {
                    self.finite(at);
                    SentencePart::Verb
                } else if self.follows(at, &[SentencePart::Noun, SentencePart::Term])
                    && senses.gerund_of.is_some()
                {
                    SentencePart::Verb
                } else if senses.is_adverb && !precedes_content && !senses.is_noun() {
                    SentencePart::Adverb
                } else {
                    (senses.describes() && !precedes_noun && !senses.is_noun())
                        .then_some(SentencePart::Predicative)?
                }
            }
        };
        self.expect = Expect::Anything;
        Some(part)
    }

    /// Whether a participle stands for a relative clause: "an order signed by a clerk is …".
    fn is_reduced(&self, at: usize) -> bool {
        let senses = &self.words[at].senses;
        let mut clause = (at + 1..self.words.len())
            .take_while(|&it| !self.is(it, OPENERS) && !self.is(it, "and|or|who|which|that|,"));
        senses.participle_of.is_some()
            && !senses.is_present()
            && self.test(at + 1, |next| next.senses.is_preposition)
            && (self.is(at + 1, "by") || clause.any(|it| self.is_auxiliary(it)))
    }

    /// The part of a content word after "and" or "or", unless it starts a noun phrase.
    fn conjunct(&mut self, at: usize) -> Option<SentencePart> {
        let senses = self.words[at].senses.clone();
        let left = self.words[..at]
            .iter()
            .rfind(|word| !matches!(word.part, SentencePart::Other | SentencePart::Adverb));
        let left = left?.part;
        let has_object = self.opens_phrase(at + 1);
        let precedes_content = self.test(at + 1, DraftWord::is_content);
        if left == SentencePart::Predicative
            && senses.describes()
            && !has_object
            && !precedes_content
        {
            return Some(SentencePart::Predicative);
        }
        let (_, verb) = self.last?;
        // In "is blocked by a clerk or suspended", it is still the subject that is suspended.
        if self.words[verb].part == SentencePart::Copula
            && senses.participle_of.is_some()
            && !senses.is_present()
            && !has_object
            && !self.is(at + 1, "to")
        {
            return Some(SentencePart::Predicative);
        }
        let after_auxiliary = self.words[verb].part == SentencePart::Auxiliary;
        let has_form = match self.words[verb].clause?.is_plural {
            true => senses.is_infinitive,
            false => senses.third_person_of.is_some() || (senses.is_infinitive && after_auxiliary),
        };
        let is_subject = self.is_auxiliary(at + 1) && self.waiting.is_empty();
        let is_likely =
            left == SentencePart::Verb || left == SentencePart::Predicative || precedes_content;
        let is_verb = senses.is_finite()
            && (has_object
                || (!senses.is_noun() && !is_subject)
                || (has_form && is_likely && !is_subject));
        if is_verb && !(after_auxiliary && senses.is_infinitive) {
            self.finite(at);
        }
        is_verb.then_some(SentencePart::Verb)
    }
}
