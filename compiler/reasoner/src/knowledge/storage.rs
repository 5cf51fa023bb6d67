//! What a knowledge base needs of a store.

use acec_drs::Diagnostic;
use acec_english::Lexicon;

use super::{Draft, KnowledgeBase};
use crate::answers::{Answer, Report};
use crate::blocks::BlockId;
use crate::diagnostics::Error;
use crate::reading::Text;
use crate::reasoning::Question;

/// Facts that stay outside memory until a question or a change needs them.
///
/// Each method is given the part of the knowledge that is in memory.
pub(crate) trait Storage: Send + Sync {
    /// Takes a change, as [`KnowledgeBase::change`] does in memory. After an error, `knowledge` is
    /// not to be used.
    fn change(&self, knowledge: &mut KnowledgeBase, draft: Draft) -> Result<Report, Error>;

    fn block_names(&self) -> Result<Vec<(BlockId, String)>, Error>;

    /// Answers a question from the stored facts that it can depend on.
    fn answer(
        &self,
        knowledge: &KnowledgeBase,
        question: &Question,
        why: bool,
    ) -> Result<Answer, Error>;

    /// The same knowledge with no storage: every fact is in memory, and so are the rules that the
    /// words of `texts` need.
    fn load_all(&self, knowledge: &KnowledgeBase, texts: &[&Text]) -> Result<KnowledgeBase, Error>;

    /// Gives the names in a text that is not added the spellings that they have in the store. The
    /// note says what was chosen for words that could mean several things.
    fn resolve_names(
        &self,
        text: &mut Text,
        lexicon: &Lexicon,
    ) -> Result<Option<Diagnostic>, Error>;
}
