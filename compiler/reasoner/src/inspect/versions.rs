//! What it takes to compare two versions of a policy: their statements and their conclusions.

use std::borrow::Cow;
use std::sync::Arc;

use acec_drs::{Drs, Place, Rank};

use super::Sentence;
use crate::answers::Reason;
use crate::blocks::Content;
use crate::diagnostics::Error;
use crate::knowledge::KnowledgeBase;
use crate::reading::Text;
use crate::reading::statements::{self, SoughtStatements};
use crate::reasoning::{Conclusion, Conclusions, Edit};

/// A fact or rule of a text: the least part of it that can be retracted on its own.
#[derive(Clone, Debug)]
pub struct Statement {
    text: Text,
    drs: Drs,
}

/// The statements of one version, by whether another version has them too.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StatementComparison {
    /// The statements that the other version has, in any wording with the same meaning.
    pub shared: Vec<Statement>,
    /// Each sentence that states something more, with what that is.
    pub own: Vec<(Sentence, Vec<Statement>)>,
}

impl KnowledgeBase {
    /// The same knowledge with every fact of its store in memory, which spares each later call
    /// that needs them all from reading them again.
    pub fn loaded(&self) -> Result<Cow<'_, Self>, Error> {
        self.in_memory(&[])
    }

    /// All that the facts and rules state, conclude or deny, in an order that is the same on every run.
    pub fn conclusions(&self) -> Result<Vec<Conclusion>, Error> {
        Ok(self.conclusion_set()?.iter().collect())
    }

    /// The same [`conclusions`](Self::conclusions), to be tested or read one at a time.
    pub fn conclusion_set(&self) -> Result<Conclusions, Error> {
        self.loaded()?.theory.conclusions()
    }

    /// One of the [`conclusions`](Self::conclusions) in ACE.
    pub fn say(&self, conclusion: &Conclusion) -> String {
        conclusion.sentence(&self.theory)
    }

    /// The proof of a conclusion, which may be another version's, or why it does not hold here.
    pub fn reasons_for(&self, conclusion: &Conclusion) -> Result<Vec<Reason>, Error> {
        conclusion.why(&self.loaded()?.theory)
    }

    /// Sorts the statements of the texts by whether `other` has them too. Tables, Datalog and the
    /// plain facts of a store are not compared.
    pub fn compare(&self, other: &Self) -> StatementComparison {
        // A statement that cites other clauses than before is another statement.
        let mut theirs = Vec::<(&[Rank], SoughtStatements)>::new();
        for text in other.prose() {
            let all = statements::split(&text.discourse.drs);
            for run in all.chunk_by(|a, b| ranks(text, a) == ranks(text, b)) {
                let mut sought = match theirs.iter().position(|it| it.0 == ranks(text, &run[0])) {
                    Some(at) => theirs.swap_remove(at).1,
                    None => SoughtStatements::default(),
                };
                sought.add_statements(&text.discourse, run.to_vec());
                theirs.push((ranks(text, &run[0]), sought));
            }
        }
        let mut comparison = StatementComparison::default();
        for text in self.prose() {
            let mut by_sentence = std::collections::BTreeMap::<u32, Vec<Statement>>::new();
            let all = statements::split(&text.discourse.drs).into_iter();
            for drs in all.filter(|it| !statements::is_question(it)) {
                let alike = theirs.iter_mut().find(|it| it.0 == ranks(text, &drs));
                let home = if alike.is_some_and(|it| it.1.take(&drs)) {
                    &mut comparison.shared
                } else {
                    let sentence = statements::sentences(&drs).first().copied();
                    by_sentence.entry(sentence.unwrap_or_default()).or_default()
                };
                let text = text.clone();
                home.push(Statement { text, drs });
            }
            for (sentence, statements) in by_sentence {
                let token = None;
                let location = text.discourse.locate(Place { sentence, token });
                comparison.own.push((Sentence::at(&location), statements));
            }
        }
        comparison
    }

    /// A knowledge base with the same tables and Datalog, and these statements in place of the
    /// texts. They may come from several versions. No warnings are looked for.
    pub fn restated<'a>(
        &self,
        statements: impl IntoIterator<Item = &'a Statement>,
    ) -> Result<Self, Error> {
        let mut by_text: Vec<(&Text, Vec<Drs>)> = Vec::new();
        for Statement { text, drs } in statements {
            let is_same = |own: &Text| Arc::ptr_eq(&own.discourse, &text.discourse);
            match by_text.iter_mut().find(|(own, _)| is_same(own)) {
                Some((_, kept)) => kept.push(drs.clone()),
                None => by_text.push((text, vec![drs.clone()])),
            }
        }
        let mut restated = self.loaded()?.into_owned();
        let parts = restated.theory.parts().into_iter();
        let texts = parts.filter(|part| part.content.prose().is_some());
        let retracted = texts.map(|part| part.id).collect();
        let added = by_text.into_iter().map(|(text, kept)| {
            let text = text.with(statements::keep(&text.discourse, kept));
            restated.new_part(None, Content::Text(text))
        });
        let added = added.collect();
        restated.theory.change_quietly(Edit { added, retracted })?;
        Ok(restated)
    }

    fn prose(&self) -> impl Iterator<Item = &Text> {
        let parts = self.theory.parts().into_iter();
        parts.filter_map(|part| part.content.prose())
    }
}

/// The clauses that a statement's sentence cites.
fn ranks<'t>(text: &'t Text, statement: &Drs) -> &'t [Rank] {
    let place = statement.conditions.iter().find_map(|it| it.first_place());
    let sentence = place.and_then(|it| text.discourse.sentence(it.sentence));
    sentence.map_or(&[], |it| &it.ranking.ranks)
}
