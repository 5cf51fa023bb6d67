//! Turns a draft into the parts to add and to retract, and reports how that went.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_drs::Condition;
use acec_stdlib::messages;

use super::KnowledgeBase;
use super::draft::Draft;
use super::headings::mixed_headings;
use crate::answers::Report;
use crate::blocks::{BlockId, Content, Part, PartId};
use crate::diagnostics::{Error, publish};
use crate::reading::Text;
use crate::reading::statements::SoughtStatements;
use crate::reasoning::checks::drop_repeated_generics;
use crate::reasoning::{Edit, Findings};

impl KnowledgeBase {
    /// The parts that a draft adds and retracts. `is_elsewhere` tells the blocks that exist though
    /// no part is theirs, as a store's blocks of plain facts do.
    pub(crate) fn edit(
        &mut self,
        draft: &mut Draft,
        is_elsewhere: impl Fn(BlockId) -> bool,
    ) -> Result<Edit, Error> {
        let parts = self.theory.parts();
        let exists = |block| is_elsewhere(block) || parts.iter().any(|it| it.block == Some(block));
        if let Some(unknown) = draft.removed.iter().find(|block| !exists(**block)) {
            return Err(Error::usage(format!("there is no block {unknown}")));
        }
        let (mut retracted, mut fresh) = (Vec::new(), Vec::new());
        let mut revised =
            BTreeMap::from_iter(draft.revised.iter().map(|it| (it.passage.id, (it, None))));
        for part in &parts {
            if part.block.is_some_and(|it| draft.removed.contains(&it)) {
                draft.removes_a_lexicon |= part.content.is_lexicon();
                retracted.push(part.id);
                continue;
            }
            if draft.heading.is_some()
                && let Some(text) = part
                    .content
                    .text()
                    .filter(|it| part.block.is_some() && states(it))
            {
                return Err(mixed_headings(
                    text.discourse.source.name(),
                    draft.heading.clone(),
                ));
            }
            let remainder = remainder(&part.content, &mut draft.retracted);
            if let Some((_, old)) = part.content.passage().and_then(|it| revised.get_mut(&it)) {
                retracted.push(part.id);
                *old = Some(&part.content);
            } else if let Some(remainder) = remainder {
                retracted.push(part.id);
                fresh.push((part.block, remainder));
            }
        }
        for (revision, old) in revised.into_values() {
            fresh.push((revision.passage.block, revision.applied_to(old)?));
        }
        for (block, new) in self.next_blocks().zip(&draft.added) {
            fresh.extend(new.contents.iter().map(|it| (Some(block), it.clone())));
            if let Some(policy) = &mut self.vocabulary.policy {
                policy.assign(&new.passages, block);
            }
        }
        if parts.iter().all(|part| part.content.is_lexicon()) {
            self.theory.restart(self.vocabulary.declared.clone());
        }
        let added = fresh.into_iter();
        let added = added.map(|(block, content)| self.new_part(block, content));
        Ok(Edit {
            added: added.collect(),
            retracted,
        })
    }

    /// Records a change that the theory has been given, with all there is to say about it.
    pub(crate) fn report(
        &mut self,
        draft: Draft,
        findings: Result<Findings, Error>,
    ) -> Result<Report, Error> {
        let mut diagnostics = draft.log.diagnostics;
        diagnostics.extend(draft.retracted.missing().map(not_stated));
        let mut findings = match findings {
            Ok(findings) => findings,
            Err(mut error) => {
                error.diagnostics.splice(..0, publish(diagnostics));
                return Err(error);
            }
        };
        drop_repeated_generics(&mut findings.diagnostics, &diagnostics);
        self.theory.drop_sound_percentage_sums(&mut diagnostics);
        diagnostics.extend(findings.diagnostics);
        if let Some(policy) = &mut self.vocabulary.policy {
            let sources = || draft.revised.iter().map(|it| &it.text.discourse.source);
            let is_revised =
                |at: &acec_drs::Location| sources().any(|it| Arc::ptr_eq(it, &at.source));
            diagnostics
                .retain(|it| policy.tell(it) || !it.location.as_ref().is_some_and(is_revised));
        }
        let diagnostics = publish(self.options.admit(diagnostics)?);
        if draft.removes_a_lexicon {
            let parts = self.theory.parts().into_iter();
            self.vocabulary.relearn(parts.map(|part| &part.content));
        }
        let blocks = Vec::from_iter(self.next_blocks().take(draft.added.len()));
        self.last_block += blocks.len() as u64;
        self.work.parser_steps += draft.log.parser_steps;
        Ok(Report {
            status: findings.status,
            diagnostics,
            blocks,
        })
    }

    fn next_blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        (self.last_block + 1..).map(BlockId)
    }

    pub(crate) fn new_part(&mut self, block: Option<BlockId>, content: Content) -> Part {
        self.last_part += 1;
        let id = PartId(self.last_part);
        Part { id, block, content }
    }
}

fn states(text: &Text) -> bool {
    let mut conditions = text.discourse.drs.conditions.iter();
    conditions.any(|it| !matches!(it, Condition::Question(_)))
}

/// What is left of a text, if it states something that is retracted.
fn remainder(content: &Content, retracted: &mut SoughtStatements) -> Option<Content> {
    let text = content.prose()?;
    Some(Content::Text(
        text.with(retracted.take_from(&text.discourse)?),
    ))
}

fn not_stated(location: acec_drs::Location) -> acec_drs::Diagnostic {
    let message = "no text states this, so it was not retracted";
    acec_drs::Diagnostic::new(messages::NOT_STATED, message)
        .at(location)
        .help("to withdraw a conclusion, retract what it rests on")
}
