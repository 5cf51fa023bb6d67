//! The files that a policy takes tables from. Their lines follow its own text in one source, so
//! whatever keeps the text keeps them too.

use crate::source::{Location, Source, Span};

/// It opens the line before each file. Two names follow: as the text writes it, and as messages do.
const MARK: &str = "\n\u{1c}table\u{1c}";
const BETWEEN_NAMES: char = '\u{1c}';

/// What to put after a text so that it holds a file. `lines` has each row at its line of the file.
pub fn attachment(written_name: &str, shown_name: &str, lines: &str) -> String {
    let names = format!("{written_name}{BETWEEN_NAMES}{shown_name}").replace('\n', " ");
    format!("{MARK}{names}\n{lines}")
}

impl Source {
    /// Where each attachment starts.
    fn attachments(&self) -> &[usize] {
        let find = || self.text().match_indices(MARK).map(|it| it.0).collect();
        self.attachments.get_or_init(find)
    }

    /// The text without its attachments.
    pub fn own_text(&self) -> &str {
        let end = self.attachments().first();
        end.map_or(self.text(), |it| &self.text()[..*it])
    }

    /// The two names of an attachment, and the span of its lines.
    fn attachment(&self, index: usize) -> Option<(&str, &str, Span)> {
        let start = self.attachments()[index] + MARK.len();
        let end = (self.attachments().get(index + 1)).map_or(self.text().len(), |it| *it);
        let (names, lines) = self.text()[start..end].split_once('\n')?;
        let (written, shown) = names.split_once(BETWEEN_NAMES)?;
        let start = end - lines.len();
        Some((written, shown, Span { start, end }))
    }

    /// The lines of an attached file that are not empty. There is at least one.
    pub fn attached_lines(&self, written_name: &str) -> Option<Vec<Span>> {
        let mut all = (0..self.attachments().len()).filter_map(|it| self.attachment(it));
        let (_, _, whole) = all.find(|it| it.0 == written_name)?;
        let (mut lines, mut start) = (Vec::new(), whole.start);
        for line in whole.of(self.text()).split('\n') {
            let end = start + line.len();
            lines.extend(line.starts_with('|').then_some(Span { start, end }));
            start = end + 1;
        }
        (!lines.is_empty()).then_some(lines)
    }
}

impl Location {
    /// The same place as a part of the attached file in which it lies, if it lies in one.
    pub fn in_attachment(&self) -> Option<Self> {
        let (source, Span { start, end }) = (&self.source, self.span);
        let index = source.attachments().partition_point(|it| *it < start);
        let (_, name, whole) = source.attachment(index.checked_sub(1)?)?;
        let text = source.text();
        let first = text[..start].rfind('\n')? + 1;
        let last = text[end..].find('\n').map_or(text.len(), |it| end + it);
        let lines = [start, whole.start].map(|it| source.line_and_column(it).0);
        Some(Self {
            source: Source::excerpt(
                name,
                &text[first..last],
                lines[0].checked_sub(lines[1])? + 1,
            ),
            span: Span {
                start: start - first,
                end: end - first,
            },
            sentence: self.sentence,
        })
    }

    /// The place as its author knows it.
    pub fn in_own_file(self) -> Self {
        self.in_attachment().unwrap_or(self)
    }
}
