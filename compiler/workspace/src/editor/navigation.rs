//! What an editor asks about a text's words and sentences. A buffer that is not English has none.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use acec_reasoner::inspect::{Meaning, Outline, Word, WordKind};
use acec_reasoner::{Answer, Document};

use super::analyst::Analyst;
use super::buffer::Buffer;
use crate::testing::written_answer;

/// The characters of an answer that fit beside its question.
const MAX_HINT: usize = 80;
/// The sentences of an answer that its tooltip has.
const MAX_TOOLTIP: usize = 20;

/// The answer to a question, to show beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Where the question ends.
    pub offset: usize,
    /// The answer as a test file would give it, cut to fit.
    pub label: String,
    /// The answer's first sentences.
    pub tooltip: String,
}

impl Analyst {
    /// The sentence at an offset, and how it was understood.
    pub fn meaning(&mut self, buffer: &Buffer, offset: usize) -> Option<(Range<usize>, Meaning)> {
        let (outline, offset) = (self.english_outline(buffer)?, buffer.read_offset(offset));
        let sentence = outline.sentences.iter().find(|it| it.contains(&offset))?;
        let (analysis, name) = (self.analysis(buffer), buffer.document.name());
        let in_project = analysis
            .knowledge
            .as_ref()
            .and_then(|it| it.meaning(name, offset));
        // An error elsewhere need not hide what this sentence means.
        let meaning = in_project.or_else(|| {
            let text = Document::ace(name, &buffer.document.text()[sentence.clone()]);
            self.sources(buffer).alone(text).ok()?.meaning(name, 0)
        })?;
        Some((buffer.typed_range(sentence), meaning))
    }

    /// The word that the word at an offset refers back to.
    pub fn antecedent(&mut self, buffer: &Buffer, offset: usize) -> Option<Range<usize>> {
        let outline = self.english_outline(buffer)?;
        let word = word_at(&outline, buffer.read_offset(offset))?;
        Some(buffer.typed_range(word.antecedent.as_ref()?))
    }

    /// Every form of a content word in the project. For a variable or pronoun, every word in the
    /// buffer that stands for the same thing.
    pub fn references(
        &mut self,
        buffer: &Arc<Buffer>,
        offset: usize,
    ) -> Option<Vec<(Arc<Buffer>, Range<usize>)>> {
        let outline = self.english_outline(buffer)?;
        let word = word_at(&outline, buffer.read_offset(offset))?;
        let first_mention = |word: &Word| word.antecedent.as_ref().unwrap_or(&word.range).start;
        let is_same = |other: &&Word| match word.lemma {
            Some(_) => (other.kind, &other.lemma) == (word.kind, &word.lemma),
            None => first_mention(other) == first_mention(word),
        };
        let mut buffers = vec![Arc::clone(buffer)];
        if word.lemma.is_some() {
            buffers.extend(self.neighbours(buffer));
        }
        let mut places = Vec::new();
        for buffer in buffers {
            let outline = self.outline(&buffer);
            let same = outline.words.iter().filter(is_same);
            places.extend(same.map(|it| (Arc::clone(&buffer), buffer.typed_range(&it.range))));
        }
        Some(places)
    }

    /// Each word and value in order, with what it was read as.
    pub fn words(&mut self, buffer: &Buffer) -> Option<Vec<(Range<usize>, WordKind)>> {
        let outline = self.english_outline(buffer)?;
        let words = outline.words.iter();
        Some(
            words
                .map(|it| (buffer.typed_range(&it.range), it.kind))
                .collect(),
        )
    }

    /// The answer to each question in the buffer.
    pub fn hints(&mut self, buffer: &Buffer) -> Option<Vec<Hint>> {
        buffer.is_english().then_some(())?;
        if !buffer.document.text().contains('?') {
            return Some(Vec::new());
        }
        let analysis = self.analysis(buffer);
        let own = analysis
            .answers
            .iter()
            .filter(|it| it.0 == buffer.document.name());
        let hints = own.map(|(_, end, answer)| Hint {
            offset: buffer.typed_range(&(*end..*end)).end,
            label: label(answer),
            tooltip: tooltip(answer),
        });
        Some(hints.collect())
    }

    fn english_outline(&mut self, buffer: &Buffer) -> Option<Arc<Outline>> {
        buffer.is_english().then(|| self.outline(buffer))
    }

    /// The other English files of a buffer's project, open or not.
    fn neighbours(&self, buffer: &Buffer) -> Vec<Arc<Buffer>> {
        let as_buffer = |document: &Document| {
            let mut open = self.open.iter();
            match open.find(|it| it.document.name() == document.name()) {
                Some(open) => Some(Arc::clone(open)),
                None => self.closed_buffer(document).map(Arc::new),
            }
        };
        let documents = self.sources(buffer).documents();
        let buffers = documents.iter().flatten().filter_map(as_buffer);
        Vec::from_iter(buffers.filter(|it| it.is_english() && it.path != buffer.path))
    }

    /// A document's file as an editor would show it. A library has no file.
    fn closed_buffer(&self, document: &Document) -> Option<Buffer> {
        let path = Path::new(document.name());
        let bytes = self
            .host
            .is_file(path)
            .then(|| self.host.files.read(path))?
            .ok()?;
        let text = str::from_utf8(&bytes).unwrap_or(document.text());
        Some(Buffer::new(path, text.trim_start_matches('\u{feff}')))
    }
}

/// The word that the cursor is on, or else just after.
fn word_at(outline: &Outline, offset: usize) -> Option<&Word> {
    let started = outline.words.partition_point(|it| it.range.start <= offset);
    outline.words[..started]
        .last()
        .filter(|it| offset <= it.range.end)
}

fn label(answer: &Answer) -> String {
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
