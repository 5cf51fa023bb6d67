//! The lines of a table as cells.

use acec_drs::Span;

use super::{Flaw, flaw};

pub(super) struct Grid {
    pub header: Line,
    pub rows: Vec<Line>,
}

pub(super) struct Line {
    pub span: Span,
    /// Each without the spaces around it.
    pub cells: Vec<Span>,
}

/// The span of a slice of `text`.
pub(super) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span {
        start,
        end: start + part.len(),
    }
}

impl Line {
    fn of(span: Span, text: &str) -> Self {
        let line = span.of(text).trim();
        let bars = line.match_indices('|').map(|it| it.0);
        let mut bars = Vec::from_iter(bars.filter(|it| !line[..*it].ends_with('\\')));
        let rest = line[bars.last().map_or(0, |it| it + 1)..].trim();
        if !rest.is_empty() && !rest.starts_with('#') {
            bars.push(line.len());
        }
        let cell = |bars: &[usize]| {
            let cell = line[bars[0] + 1..bars[1]].trim();
            let bold = cell.strip_prefix("**").and_then(|it| it.strip_suffix("**"));
            span_in(text, bold.unwrap_or(cell))
        };
        Self {
            span: span_in(text, line),
            cells: bars.windows(2).map(cell).collect(),
        }
    }

    /// Whether it is the `|---|---|` under the headings.
    fn is_rule(&self, text: &str) -> bool {
        let line = self.span.of(text);
        let has_only_dashes = line.chars().all(|it| "|-:+= \t".contains(it));
        has_only_dashes && line.contains(['-', '='])
    }
}

impl Grid {
    pub fn of(lines: &[Span], text: &str) -> Result<Self, Flaw> {
        let mut lines = lines.iter().map(|it| Line::of(*it, text)).peekable();
        let header = lines.next().expect("a table has a line");
        lines.next_if(|it| it.is_rule(text));
        let rows = Vec::from_iter(lines);
        for row in &rows {
            if row.is_rule(text) {
                return Err(flaw(
                    row.span,
                    "a line of dashes stands only under the headings",
                    "remove it, or give the second table a sentence of its own",
                ));
            }
            let (has, needs) = (row.cells.len(), header.cells.len());
            if has != needs {
                return Err(flaw(
                    row.span,
                    format!("the headings are {needs}, and the cells of this row are {has}"),
                    "give the row one cell for each heading",
                ));
            }
        }
        if rows.is_empty() || header.cells.len() < 2 {
            return Err(flaw(
                header.span,
                "this table has too little in it",
                "it needs a column of conditions, a column of results, and a row under the headings",
            ));
        }
        Ok(Self { header, rows })
    }
}
