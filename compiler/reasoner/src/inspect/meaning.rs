//! How one sentence was understood.

use acec_drs::Location;

use crate::knowledge::KnowledgeBase;
use crate::reading::statements;

/// How one sentence was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Meaning {
    /// The sentence said again, with those whose things it refers to.
    pub paraphrase: Option<String>,
    /// Its facts and rules in Datalog.
    pub datalog: Vec<String>,
}

impl KnowledgeBase {
    /// The meaning of the sentence that holds a byte of one of the documents.
    pub fn meaning(&self, file: &str, offset: usize) -> Option<Meaning> {
        let parts = self.theory.parts().into_iter();
        let mut texts = parts
            .filter(|it| it.block.is_some())
            .filter_map(|it| it.content.text());
        let text = texts.find(|text| text.discourse.source.name() == file)?;
        let mut spans = text.discourse.sentences.iter().map(|it| it.span);
        let number = spans.position(|it| (it.start..it.end).contains(&offset))? as u32 + 1;

        let mut own = statements::split(&text.discourse.drs);
        own.retain(|statement| statements::sentences(statement).contains(&number));
        let own = statements::keep(&text.discourse, own);
        let declared = &self.vocabulary.declared;
        let paraphrase = match self.vocabulary.glossary() {
            Some(glossary) => (text.explicit(&own, declared, Some(glossary)))
                .filter(|it| it.unchanged == 0)
                .map(|it| it.sentences),
            None => text.paraphrase(&own.drs, declared, self.options.english),
        };

        let is_own = |at: &Location| at.source.name() == file && at.sentence == Some(number);
        let mut datalog = Vec::new();
        for section in self.theory.compiled() {
            if section.location.as_ref().is_some_and(is_own) {
                datalog.extend(section.program.facts.iter().map(ToString::to_string));
                datalog.extend(section.program.rules.iter().map(ToString::to_string));
            }
        }
        Some(Meaning {
            paraphrase,
            datalog,
        })
    }
}
