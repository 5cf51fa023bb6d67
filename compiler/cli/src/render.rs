//! Diagnostics for a person at a terminal.

use std::ops::Range;

use acec_reasoner::{Class, Diagnostic, Place};
use acec_workspace::formats::visible;
use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};

/// More expected words than this would hide the message.
const MAX_EXPECTED: usize = 12;

type Mark<'a> = (Place<'a>, AnnotationKind, Option<&'a str>);

/// The diagnostic with its lines quoted and its words underlined, in colour.
pub fn diagnostic(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.class() {
        Class::Error => Level::ERROR,
        Class::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let title = level
        .primary_title(visible(diagnostic.message()))
        .id(diagnostic.id());
    let mut group = title.elements(snippets(diagnostic));
    if !diagnostic.expected().is_empty() {
        group = group
            .element(Level::NOTE.message(visible(&expected(diagnostic.expected())).into_owned()));
    }
    if let Some(construct) = diagnostic.construct() {
        let note = format!("`acec explain {construct}` says more");
        group = group.element(Level::NOTE.message(note));
    }
    if let Some(help) = diagnostic.help() {
        group = group.element(Level::HELP.message(visible(help)));
    }
    // The renderer shows the usual control characters of a quoted line as pictures, but not all.
    let rendered = Renderer::styled().render(&[group]);
    Vec::from_iter(rendered.split('\u{1b}').map(visible)).join("\u{1b}")
}

/// A snippet per source, that of the diagnostic's own place first.
fn snippets(diagnostic: &Diagnostic) -> Vec<Snippet<'_, Annotation<'_>>> {
    let primary = diagnostic
        .place()
        .map(|place| (place, AnnotationKind::Primary, None));
    let labels = diagnostic.labels();
    let labels = labels.map(|(place, label)| (place, AnnotationKind::Context, Some(label)));
    let mut sources: Vec<Vec<Mark>> = Vec::new();
    for mark in primary.into_iter().chain(labels) {
        let is_same = |marks: &&mut Vec<Mark>| std::ptr::eq(marks[0].0.source(), mark.0.source());
        match sources.iter_mut().find(is_same) {
            Some(marks) => marks.push(mark),
            None => sources.push(vec![mark]),
        }
    }
    sources.iter().map(|marks| snippet(marks)).collect()
}

/// Quotes only the lines from the first mark to the last, so that the cost is not the file's.
fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let places = || marks.iter().map(|mark| mark.0);
    let first = places().min_by_key(|place| place.range().start);
    let first = first.expect("a source has a mark");
    let end = places().fold(0, |end, place| place.range().end.max(end));
    let quoted = whole_lines(first.source(), first.range().start..end);
    let annotations = marks.iter().map(|&(place, kind, label)| {
        let Range { start, end } = place.range();
        kind.span(start - quoted.start..end - quoted.start)
            .label(label.map(visible))
    });
    Snippet::source(&first.source()[quoted.clone()])
        .path(visible(first.file()))
        .line_start(first.line())
        .annotations(annotations)
}

fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[range.end..]
        .find('\n')
        .map_or(text.len(), |at| range.end + at);
    start..end
}

fn expected(words: &[String]) -> String {
    let (shown, hidden) = words.split_at(words.len().min(MAX_EXPECTED));
    match hidden.len() {
        0 => format!("what could come next: {}", shown.join(", ")),
        more => format!("what could come next: {} and {more} more", shown.join(", ")),
    }
}
