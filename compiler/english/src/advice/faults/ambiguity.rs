//! Tells the author of a sentence's two readings, and how to pick each.

use acec_drs::{Diagnostic, Span};
use acec_stdlib::messages;

use super::{Explainer, explain_finding};
use crate::advice::entries::{declarations, describe, prefix};
use crate::grammar;
use crate::lexicon::Lexicon;
use crate::reading::{LatticeParse, differences};
use crate::syntax::Word;
use crate::token::{Prefix, SentenceTokens};
use crate::translate::translate;
use crate::verbalise::verbalise;
use crate::words::is_joined_name;

impl Explainer<'_> {
    pub(super) fn ambiguity(
        &mut self,
        sentence: &SentenceTokens,
        readings: &[LatticeParse; 2],
    ) -> Diagnostic {
        let [one, other] = readings;
        if one.tokens.len() != other.tokens.len() {
            return self.ambiguous_run(sentence, one, other);
        }
        let pairs = differences(&one.parse, &other.parse);
        let [first, rival] = pairs[0];
        let message = format!(
            "this sentence has two readings: `{}` can be {} or {}",
            first.entry.form,
            describe(&first.entry),
            describe(&rival.entry),
        );
        let place = sentence.locate(self.source, one.tokens[first.token].span);
        let mut diagnostic = Diagnostic::new(messages::GUESS_AMBIGUOUS, message).at(place);
        let mut helps = Vec::new();
        for (side, found) in readings.iter().enumerate() {
            let words: Vec<&Word> = pairs.iter().map(|pair| pair[side]).collect();
            let roles = words
                .iter()
                .map(|Word { entry, .. }| format!("`{}` as {}", entry.form, describe(entry)));
            let mut help = format!("for {}", roles.collect::<Vec<_>>().join(" and "));
            if let Some(paraphrase) = self.paraphrase(sentence, found) {
                help += &format!(" (\"{paraphrase}\")");
            }
            help += &format!(
                ", declare {}",
                declarations(words.iter().map(|it| &it.entry))
            );
            if let Some(prefixed) = self.with_prefixes(sentence.span, found, &words) {
                help += &format!(" or write `{prefixed}`");
                diagnostic = diagnostic.repair(sentence.span, prefixed);
            }
            helps.push(help);
        }
        diagnostic.help(helps.join("\n"))
    }

    fn ambiguous_run(
        &self,
        sentence: &SentenceTokens,
        apart: &LatticeParse,
        joined: &LatticeParse,
    ) -> Diagnostic {
        let mut runs = joined.tokens.iter().filter(|it| is_joined_name(it));
        let run = runs
            .find(|it| !self.words.is_known_name(it))
            .expect("a known name is no ambiguity");
        let name = &run.text;
        let message =
            format!("this sentence has two readings: `{name}` can be one name or several");
        let words: Vec<_> = name.split(' ').map(|word| format!("`{word}`")).collect();
        let (one, several) = (name.replace(' ', "-"), words.join(" "));
        let said = |found| {
            let paraphrase = self.paraphrase(sentence, found);
            paraphrase.map_or(String::new(), |text| format!(" (\"{text}\")"))
        };
        let help = format!(
            "for one name{}, write {one}\nfor several{}, write {several}",
            said(joined),
            said(apart),
        );
        Diagnostic::new(messages::GUESS_AMBIGUOUS, message)
            .at(sentence.locate(self.source, run.span))
            .help(help)
            .repair(run.span, one)
            .repair(run.span, several)
    }

    /// The paraphrase of a reading, unless the reading depends on the sentences before it.
    fn paraphrase(&self, sentence: &SentenceTokens, found: &LatticeParse) -> Option<String> {
        let alone = SentenceTokens {
            tokens: found.tokens.clone(),
            ..sentence.clone()
        };
        let translation = translate(
            self.source,
            self.options.strict,
            [(&alone, Some(&found.parse))],
        );
        if translation
            .findings
            .iter()
            .any(|it| explain_finding(it).is_error())
        {
            return None;
        }
        let mut lexicon = Lexicon::default();
        for word in found.parse.words() {
            lexicon.add(word.entry.clone());
        }
        let text = verbalise(&translation.drs, &lexicon, self.options)?;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The sentence with a prefix on each of `words`, if the prefixes give it the reading `found`.
    fn with_prefixes(
        &mut self,
        sentence: Span,
        found: &LatticeParse,
        words: &[&Word],
    ) -> Option<String> {
        let mut tokens = found.tokens.clone();
        let mut text = sentence.of(self.source.text()).to_owned();
        for Word { token, entry } in words.iter().rev() {
            // A prefixed word keeps its spelling, so an inflected one would be a word apart.
            let letter = prefix(entry).filter(|_| entry.form == entry.lemma)?;
            let token = &mut tokens[*token];
            token.entries = Prefix::spelt(letter)?.entries(&token.text);
            text.insert_str(token.span.start - sentence.start, &format!("{letter}:"));
        }
        let parse = grammar::parse(&tokens, self.options, self.steps).ok()?;
        differences(&parse, &found.parse).is_empty().then_some(text)
    }
}
