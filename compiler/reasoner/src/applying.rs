//! Applies a change that has been read to a knowledge base's parts and its theory.

use std::sync::Arc;

use acec_stdlib::messages;

use crate::change::{BlockId, Content, Draft};
use crate::error::Error;
use crate::knowledge::{KnowledgeBase, Part, Report, theory};
use crate::reasoning::{self, Block, Outcome, Text};

/// A change in the theory's terms.
#[derive(Clone)]
pub(crate) struct Edit {
    pub added: Vec<(reasoning::BlockId, Block)>,
    pub retracted: Vec<reasoning::BlockId>,
    /// The parts afterwards.
    pub parts: Vec<Part>,
    pub blocks: Vec<BlockId>,
}

impl KnowledgeBase {
    pub(crate) fn apply(&mut self, mut draft: Draft) -> Result<Report, Error> {
        #[cfg(feature = "store")]
        if self.stored.is_some() {
            return self.apply_to_stored(draft);
        }
        if self
            .parts
            .iter()
            .all(|part| matches!(part.content, Content::Lexicon(_)))
        {
            self.theory = theory(&draft.reader.options, &draft.reader.lexicon);
        }
        let edit = self.edit(&mut draft, |_| false)?;
        let before = self
            .reader
            .options
            .deny_warnings
            .then(|| self.theory.clone());
        let outcome = self.theory.change(edit.added.clone(), &edit.retracted);
        self.conclude(draft, edit, outcome).inspect_err(|_| {
            if let Some(before) = before {
                self.theory = before;
            }
        })
    }

    /// `is_elsewhere` tells the blocks that exist though no part is theirs.
    pub(crate) fn edit(
        &mut self,
        draft: &mut Draft,
        is_elsewhere: impl Fn(BlockId) -> bool,
    ) -> Result<Edit, Error> {
        let exists = |block: &&BlockId| {
            is_elsewhere(**block) || self.parts.iter().any(|part| part.block == **block)
        };
        if let Some(unknown) = draft.removed.iter().find(|block| !exists(block)) {
            return Err(Error::usage(format!("there is no block {unknown}")));
        }
        let mut edit = Edit {
            added: Vec::new(),
            retracted: Vec::new(),
            parts: Vec::new(),
            blocks: Vec::new(),
        };
        let mut fresh = Vec::new();
        for part in &self.parts {
            let remainder = match &part.content {
                _ if draft.removed.contains(&part.block) => None,
                Content::Text(text)
                    if let Some(rest) = draft.retracted.take_from(&text.discourse) =>
                {
                    Some(Text {
                        discourse: Arc::new(rest),
                        entries: text.entries.clone(),
                    })
                }
                _ => {
                    edit.parts.push(part.clone());
                    continue;
                }
            };
            if !matches!(part.content, Content::Lexicon(_)) {
                edit.retracted.push(part.id);
            }
            fresh.extend(remainder.map(|text| (part.block, Content::Text(text))));
        }
        for (number, entry) in (self.last_block + 1..).zip(&draft.added) {
            edit.blocks.push(BlockId(number));
            fresh.extend(
                entry
                    .contents
                    .iter()
                    .map(|content| (BlockId(number), content.clone())),
            );
        }
        for (block, content) in fresh {
            let id = self.new_part_id();
            edit.added.extend(content.block().map(|block| (id, block)));
            edit.parts.push(Part { block, id, content });
        }
        edit.parts.sort_by_key(|part| part.block);
        Ok(edit)
    }

    /// Records a change that the theory has been given.
    pub(crate) fn conclude(
        &mut self,
        draft: Draft,
        edit: Edit,
        outcome: Outcome,
    ) -> Result<Report, Error> {
        let mut diagnostics = draft.diagnostics;
        diagnostics.extend(draft.retracted.missing().map(|location| {
            acec_drs::Diagnostic::new(
                messages::NOT_STATED,
                "no text states this, so it was not retracted",
            )
            .at(location)
            .help("to withdraw a conclusion, retract what it rests on")
        }));
        let report = self.report(outcome, diagnostics, &edit.parts)?;
        let lexicons = |parts: &[Part]| {
            parts
                .iter()
                .filter(|part| matches!(part.content, Content::Lexicon(_)))
                .count()
        };
        let added = draft.added.iter().flat_map(|entry| &entry.contents);
        let expected = lexicons(&self.parts)
            + added
                .filter(|content| matches!(content, Content::Lexicon(_)))
                .count();
        self.parts = edit.parts;
        (self.reader, self.words, self.spellings) = (draft.reader, draft.words, draft.spellings);
        if lexicons(&self.parts) < expected {
            self.relearn_words();
        }
        self.last_block += edit.blocks.len() as u64;
        self.work.parser_steps += draft.steps;
        Ok(Report {
            blocks: edit.blocks,
            ..report
        })
    }

    /// Replaces the theory with an empty one that knows the lexicon.
    #[cfg(feature = "store")]
    pub(crate) fn start_theory(&mut self) {
        self.theory = theory(&self.reader.options, &self.reader.lexicon);
    }

    pub(crate) fn relearn_words(&mut self) {
        (self.reader.lexicon, self.words) = Default::default();
        for part in &self.parts {
            crate::change::learn(&part.content, &mut self.reader, &mut self.words);
        }
    }

    pub(crate) fn new_part_id(&mut self) -> reasoning::BlockId {
        self.last_part += 1;
        reasoning::BlockId(self.last_part)
    }
}
