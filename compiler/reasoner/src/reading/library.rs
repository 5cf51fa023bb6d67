//! The rule libraries that ship with acec.

use acec_stdlib::libraries::ALL;
use acec_stdlib::messages::UNSUPPLIED;

use super::document::{Document, Language};
use crate::diagnostics::Error;

/// The lexicon and the rules of a library: `kinship`, `parts` or `roles`.
///
/// ```
/// use acec_reasoner::{Change, Document, KnowledgeBase, library};
///
/// let family = Document::ace("family", "Ann is a mother of Bob. Bob is a father of Cy.");
/// let documents = library("kinship")?.into_iter().chain([family]);
/// let mut kb = KnowledgeBase::default();
/// kb.change(documents.fold(Change::new(), Change::add_document))?;
/// assert_eq!(kb.ask("Who is a grandmother of Cy?")?.to_string(), "Ann is a grandmother of Cy.");
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
pub fn library(name: &str) -> Result<Vec<Document>, Error> {
    let library = ALL
        .iter()
        .find(|library| library.name == name)
        .ok_or_else(|| {
            let names: Vec<_> = ALL.iter().map(|library| library.name).collect();
            Error::usage(format!(
                "there is no library `{name}`; there are {}",
                names.join(", ")
            ))
        })?;
    Ok(vec![
        Document::new(
            Language::Lexicon,
            &format!("<words of {name}>"),
            library.lexicon,
        ),
        // Few users need all of a library's rules.
        Document {
            allowed: Some(UNSUPPLIED.id),
            ..Document::ace(&format!("<{name}>"), library.rules)
        },
    ])
}
