//! Where a noun phrase ends, and whether it is a subject.

use super::*;

impl Tagger<'_> {
    /// Reads one noun phrase, and returns its end.
    pub(super) fn phrase(&mut self, start: usize) -> usize {
        let is_determiner = |at: usize| {
            self.is(at, DETERMINERS)
                || self.is(at, POSSESSIVES)
                || self.is_count(at)
                || (at == start && self.is(at, "that|'s|'"))
                || (at > start
                    && self.is(at, "own|said")
                    && self.test(at + 1, DraftWord::is_content))
        };
        let content = (self.bound(start)..).find(|&at| !is_determiner(at));
        let content = content.expect("the words end");
        let phrase = match self.head(start, content) {
            Some(head) => self.common(start, content, head),
            None => self.term(start, content),
        };
        self.place(phrase.as_subject());
        let end = phrase.words.end;
        self.phrases.push(phrase);
        end
    }

    /// Records what a new phrase is to the clauses around it.
    fn place(&mut self, clause: TaggedClause) {
        let at = clause.subject;
        let is_last = |open: &TaggedClause| {
            self.phrases
                .last()
                .is_some_and(|it| it.words.start == open.subject)
        };
        let touches_subject = self.waiting.last().is_some_and(is_last);
        if self.is(at, "'s|'") {
            let owner = self
                .candidate
                .as_mut()
                .or(self.waiting.last_mut().filter(|_| touches_subject));
            owner
                .into_iter()
                .for_each(|it| it.is_plural = clause.is_plural);
        } else if self.expect == Expect::Subject {
            self.waiting.push(clause);
        } else if touches_subject && self.is(at - 1, "and") {
            self.waiting
                .last_mut()
                .into_iter()
                .for_each(|it| it.is_plural = true);
        } else if self.follows_connective(at) {
            self.candidate = Some(clause).filter(|_| self.waiting.is_empty());
        } else if touches_subject && self.follows(at, &[SentencePart::Noun]) {
            self.candidate = Some(clause).filter(|_| self.precedes_two_verbs(at));
        } else if self.waiting.is_empty()
            && !self.follows(at, &[SentencePart::Preposition])
            && (self.candidate.is_none()
                || self.follows(at, &[SentencePart::Noun, SentencePart::Term]))
        {
            let is_object = self.follows(at, &[SentencePart::Verb, SentencePart::Copula]);
            self.candidate = Some(clause).filter(|_| !is_object || self.lacks_then(at));
        }
        self.expect = Expect::Anything;
    }

    fn precedes_two_verbs(&self, at: usize) -> bool {
        let is_verb =
            |&it: &usize| self.is_auxiliary(it) || self.words[it].senses.third_person_of.is_some();
        let clause = (at..self.words.len())
            .take_while(|&it| !self.is(it, OPENERS) && !self.is(it, "and|or"));
        clause.filter(is_verb).count() > 1
    }

    fn lacks_then(&self, at: usize) -> bool {
        self.is(0, "if")
            && !self.words[at..].iter().any(|word| word.is("then|,"))
            && !self.words[..at].iter().any(|word| word.is("then|,"))
    }

    /// The likeliest noun among the content words that follow the determiners.
    fn head(&self, start: usize, content: usize) -> Option<usize> {
        let is_joint = |at: usize| {
            at > content
                && self.is(at, "and|or|,")
                && (content..at)
                    .all(|it| self.words[it].senses.describes() || !self.words[it].is_content())
                && self.test(at + 1, |next| next.is_content() && next.senses.describes())
                && self.test(at + 2, |next| next.is_content() || next.is("and|or|,"))
        };
        let is_label = |at: usize| {
            at == content
                && content > start
                && self.test(at, |word| word.shape == WordShape::Name)
                && self.test(at + 1, |next| next.is_content() && next.senses.is_singular)
        };
        let is_inside = |&at: &usize| {
            (self.test(at, DraftWord::is_content) && !self.is(at, "has|have"))
                || is_joint(at)
                || is_label(at)
                || self.is(at, "very|more|most")
                    && self.test(at + 1, |next| next.senses.is_adjective)
        };
        let end = (content..).find(|at| !is_inside(at))?;
        let heads = (content..end).filter(|&at| self.words[at].senses.is_noun());
        heads
            .rev()
            .max_by_key(|&head| self.score(start, content, head, end))
    }

    /// How well a word does as the noun of a phrase whose content words run on to `end`.
    fn score(&self, start: usize, content: usize, head: usize, end: usize) -> i32 {
        let noun = &self.words[head].senses;
        let is_plural = noun.plural_of.is_some() && !noun.is_singular;
        let mut score = 0;
        for modifier in self.words[content..head]
            .iter()
            .filter(|word| word.is_content())
        {
            score -= match &modifier.senses {
                senses if senses.is_adjective => 0,
                senses if senses.is_singular || senses.is_mass || senses.describes() => 1,
                _ => 4,
            };
        }
        if is_plural && self.is(start, "a|an|every|each|this|that|another|one|1") {
            score -= 3;
        }
        let is_free =
            self.follows_connective(start) || self.lacks_then(start) || self.candidate.is_some();
        let wants_verb = self.expect == Expect::Subject || !self.waiting.is_empty();
        if head + 1 == end {
            let is_complete =
                self.is_auxiliary(end) || self.is(end, "who|which|that|whose|of|'s|'");
            return score + if is_complete || !wants_verb { 3 } else { 1 };
        }
        let next = &self.words[head + 1].senses;
        let agrees = if is_plural {
            next.is_infinitive
        } else {
            next.third_person_of.is_some()
        };
        let has_bare_singular = head + 2 < end && self.words[end - 1].senses.plural_of.is_none();
        score
            + match () {
                _ if !self.words[head + 1].is_content() => -2,
                _ if !next.is_noun() && !next.is_finite() => 3,
                _ if !next.is_finite() => -2,
                _ if self.is_auxiliary(head + 2) && self.waiting.len() < 2 && next.is_noun() => -2,
                _ if !(wants_verb || is_free) => {
                    if next.is_noun() {
                        -1
                    } else {
                        2
                    }
                }
                _ if agrees || next.past_of.is_some() => 4 - i32::from(has_bare_singular),
                _ => 1,
            }
    }

    fn common(&mut self, start: usize, content: usize, head: usize) -> DraftPhrase {
        for (at, word) in self.words.iter_mut().enumerate().take(head + 1).skip(start) {
            word.part = match () {
                _ if at < content => SentencePart::Determiner,
                _ if at == head || word.shape == WordShape::Name => SentencePart::Noun,
                _ if !word.is_content() => SentencePart::Other,
                _ if word.senses.is_noun() && !word.senses.is_adjective => SentencePart::Noun,
                _ => SentencePart::Adjective,
            };
        }
        let has_variable = self.test(head + 1, |word| word.shape == WordShape::Variable);
        if has_variable {
            self.words[head + 1].part = SentencePart::Term;
        }
        let noun = &self.words[head].senses;
        let is_marked = self.is(start, "all|some|these|those") && !noun.is_mass;
        DraftPhrase {
            words: start..head + 1 + usize::from(has_variable),
            content,
            head,
            is_plural: noun.plural_of.is_some()
                && (is_marked || !(noun.is_singular || noun.is_mass)),
        }
    }

    /// A phrase with no noun: a name, a value, a pronoun, or a determiner on its own.
    fn term(&mut self, start: usize, content: usize) -> DraftPhrase {
        let is_name = |at: usize| self.test(at, |word| word.shape == WordShape::Name);
        let end = if is_name(content) {
            (content..).find(|&at| !is_name(at)).expect("the words end")
        } else if content > start {
            content
        } else {
            let has_unit = self.words[start].shape == WordShape::Number
                && self.test(start + 1, |unit| unit.senses.is_unit);
            start + 1 + usize::from(has_unit)
        };
        let end = end.min(self.words.len());
        self.words[start..end]
            .iter_mut()
            .for_each(|word| word.part = SentencePart::Term);
        DraftPhrase {
            words: start..end,
            content: start,
            head: end - 1,
            is_plural: self.is(start, "they|them|we|you|these|those|both"),
        }
    }
}
