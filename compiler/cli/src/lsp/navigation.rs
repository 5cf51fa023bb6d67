//! The requests about a text's words and sentences.

use std::path::Path;
use std::sync::Arc;

use acec_reasoner::tools::{self, Meaning, Outline, Word, WordKind};
use acec_reasoner::{Answer, Document};
use gen_lsp_types::{
    DefinitionParams, Hover, HoverParams, InlayHint, InlayHintParams, Location, MarkupContent,
    MarkupKind, ReferenceParams, SemanticToken, SemanticTokens, SemanticTokensParams,
};

use super::analyst::Analyst;
use super::buffer::Buffer;
use super::project;
use crate::testing::written_answer;

/// Each kind of word takes the colour of a standard token type, which every theme has.
pub const TOKEN_TYPES: [(WordKind, &str); 8] = [
    (WordKind::FunctionWord, "keyword"),
    (WordKind::Noun, "type"),
    (WordKind::Name, "enumMember"),
    (WordKind::Verb, "function"),
    (WordKind::Modifier, "property"),
    (WordKind::Variable, "variable"),
    (WordKind::Number, "number"),
    (WordKind::String, "string"),
];

/// The characters of an answer that fit beside its question.
const MAX_HINT: usize = 80;
/// The sentences of an answer that its tooltip has.
const MAX_TOOLTIP: usize = 20;

impl Analyst {
    pub fn hover(&mut self, params: HoverParams) -> Option<Hover> {
        let at = params.text_document_position_params;
        let buffer = self.english_buffer(&at.text_document.uri)?;
        let (outline, offset) = (self.outline(&buffer), buffer.offset(at.position));
        let sentence = outline.sentences.iter().find(|it| it.contains(&offset))?;
        let (analysis, name) = (self.analysis(&buffer), buffer.document.name());
        let in_project =
            (analysis.knowledge.as_ref()).and_then(|it| tools::meaning(it, name, offset));
        // An error elsewhere need not hide what this sentence means.
        let Meaning {
            paraphrase,
            datalog,
            ..
        } = in_project.or_else(|| {
            let text = Document::ace(name, &buffer.document.text()[sentence.clone()]);
            let alone = project::alone(&project::root(&buffer), &self.buffers, text).ok()?;
            tools::meaning(&alone, name, 0)
        })?;
        let paraphrase = paraphrase.map(|it| format!("```ace\n{}\n```", it.trim_end()));
        let rules =
            (!datalog.is_empty()).then(|| format!("```prolog\n{}\n```", datalog.join("\n")));
        let value = Vec::from_iter(paraphrase.into_iter().chain(rules)).join("\n\n");
        Some(Hover {
            contents: MarkupContent::new(MarkupKind::Markdown, value).into(),
            range: Some(buffer.range(sentence)),
        })
    }

    pub fn antecedent(&mut self, params: DefinitionParams) -> Option<Location> {
        let at = params.text_document_position_params;
        let buffer = self.english_buffer(&at.text_document.uri)?;
        let outline = self.outline(&buffer);
        let word = word_at(&outline, buffer.offset(at.position))?;
        let range = buffer.range(word.antecedent.as_ref()?);
        Some(Location::new(buffer.uri.clone(), range))
    }

    /// Every form of a content word in the project. For a variable or pronoun, all that means the same.
    pub fn references(&mut self, params: ReferenceParams) -> Option<Vec<Location>> {
        let at = params.text_document_position_params;
        let buffer = self.english_buffer(&at.text_document.uri)?;
        let outline = self.outline(&buffer);
        let word = word_at(&outline, buffer.offset(at.position))?;
        let first_mention = |word: &Word| word.antecedent.as_ref().unwrap_or(&word.range).start;
        let is_same = |other: &&Word| match word.lemma {
            Some(_) => (other.kind, &other.lemma) == (word.kind, &word.lemma),
            None => first_mention(other) == first_mention(word),
        };
        let mut buffers = vec![Arc::clone(&buffer)];
        if word.lemma.is_some() {
            buffers.extend(self.neighbours(&buffer));
        }
        let mut locations = Vec::new();
        for buffer in buffers {
            let outline = self.outline(&buffer);
            let ranges = outline
                .words
                .iter()
                .filter(is_same)
                .map(|it| buffer.range(&it.range));
            locations.extend(ranges.map(|range| Location::new(buffer.uri.clone(), range)));
        }
        Some(locations)
    }

    /// The other English files of a buffer's project.
    fn neighbours(&self, buffer: &Buffer) -> Vec<Arc<Buffer>> {
        let documents = project::documents(&project::root(buffer), &self.buffers);
        let as_buffer = |document: &Document| {
            let mut open = self.buffers.iter();
            match open.find(|it| it.document.name() == document.name()) {
                Some(open) => Some(Arc::clone(open)),
                None => (Path::new(document.name()).is_file())
                    .then(|| Arc::new(Buffer::closed(document))),
            }
        };
        let buffers = documents.iter().flatten().filter_map(as_buffer);
        Vec::from_iter(buffers.filter(|it| it.is_english() && it.uri != buffer.uri))
    }

    pub fn colours(&mut self, params: SemanticTokensParams) -> Option<SemanticTokens> {
        let buffer = self.english_buffer(&params.text_document.uri)?;
        let (mut data, mut previous) = (Vec::new(), gen_lsp_types::Position::default());
        for word in &self.outline(&buffer).words {
            let gen_lsp_types::Range { start, end } = buffer.range(&word.range);
            let token_type = TOKEN_TYPES.iter().position(|it| it.0 == word.kind);
            // A token cannot span lines, though a string can.
            let Some(token_type) = token_type.filter(|_| start.line == end.line) else {
                continue;
            };
            let is_on_same_line = start.line == previous.line;
            data.push(SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character
                    - if is_on_same_line {
                        previous.character
                    } else {
                        0
                    },
                length: end.character - start.character,
                token_type: token_type as u32,
                token_modifiers_bitset: 0,
            });
            previous = start;
        }
        Some(SemanticTokens {
            result_id: None,
            data,
        })
    }

    pub fn answers(&mut self, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        let buffer = self.english_buffer(&params.text_document.uri)?;
        if !buffer.document.text().contains('?') {
            return Some(Vec::new());
        }
        let analysis = self.analysis(&buffer);
        let own = analysis
            .answers
            .iter()
            .filter(|it| it.0 == buffer.document.name());
        let hints = own.map(|(_, end, answer)| InlayHint {
            position: buffer.range(&(*end..*end)).end,
            label: hint(answer).into(),
            tooltip: Some(tooltip(answer).into()),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            padding_right: None,
            data: None,
        });
        let wanted = params.range.start..=params.range.end;
        Some(hints.filter(|it| wanted.contains(&it.position)).collect())
    }
}

/// The word that the cursor is on, or else just after.
fn word_at(outline: &Outline, offset: usize) -> Option<&Word> {
    let started = outline.words.partition_point(|it| it.range.start <= offset);
    outline.words[..started]
        .last()
        .filter(|it| offset <= it.range.end)
}

fn hint(answer: &Answer) -> String {
    let written = written_answer(answer);
    match written.char_indices().nth(MAX_HINT) {
        Some((end, _)) => format!("{}…", &written[..end]),
        None => written,
    }
}

fn tooltip(answer: &Answer) -> String {
    let text = answer.to_string();
    let mut lines = Vec::from_iter(text.lines().take(MAX_TOOLTIP));
    lines.extend(text.lines().nth(MAX_TOOLTIP).map(|_| "…"));
    lines.join("\n")
}
