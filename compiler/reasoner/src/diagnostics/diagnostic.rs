//! Errors, warnings and notes, as callers see them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use acec_drs::{Location, Source, Span};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

/// An error, warning or note about an input.
///
/// It serialises to the object that `acec --format json` prints.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(crate) acec_drs::Diagnostic);

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// The input was not taken, or it contradicts itself.
    Error,
    /// The input was taken, but may not say what its author meant.
    Warning,
    /// Something worth knowing.
    Note,
}

/// A part of a file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a>(&'a Location);

impl Diagnostic {
    /// The id, such as `ace/syntax`. [`explain`](crate::explain) says what it means.
    pub fn id(&self) -> &str {
        self.0.entry.id
    }

    /// How much it matters.
    pub fn class(&self) -> Class {
        Class::of(self.0.entry.class)
    }

    /// The id of the construct that was refused, such as `naf/unstratified`.
    pub fn construct(&self) -> Option<&str> {
        self.0.construct
    }

    /// What happened. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The words and word classes that could have come next.
    pub fn expected(&self) -> &[String] {
        &self.0.expected
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&str> {
        Some(self.0.location.as_ref()?.source.name())
    }

    /// Where it happened, unless it is about a whole file.
    pub fn place(&self) -> Option<Place<'_>> {
        Place::of(self.0.location.as_ref()?)
    }

    /// Further places that it speaks of, each with a remark.
    pub fn labels(&self) -> impl Iterator<Item = (Place<'_>, &str)> {
        let labels = self.0.labels.iter();
        labels.filter_map(|label| Some((Place::of(&label.location)?, label.message.as_str())))
    }

    /// Ways to mend the input, the likeliest first. Each is a range of [`Place::source`] and what to
    /// put there, and only one of them should be applied.
    pub fn repairs(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        let repairs = self.0.repairs.iter();
        repairs.map(|edit| (edit.span.start..edit.span.end, edit.replacement.as_str()))
    }
}

pub(crate) fn publish(diagnostics: Vec<acec_drs::Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let published = |mut it: acec_drs::Diagnostic| {
        // The rows of a table share its headings, and so what is wrong with those.
        if let Some(at) = it.location.as_ref().filter(|at| at.sentence.is_some()) {
            let key = (
                Arc::as_ptr(&at.source),
                at.span,
                it.entry.id,
                it.message.clone(),
            );
            let is_shared = at.source.text()[..at.span.start].trim_end().ends_with('|');
            (!is_shared || seen.insert(key)).then_some(())?;
        }
        if let Some(location) = it.location.as_ref().and_then(Location::in_attachment) {
            (it.location, it.repairs) = (Some(location), Vec::new());
        }
        for label in &mut it.labels {
            label.location = label.location.clone().in_own_file();
        }
        Some(Diagnostic(it))
    };
    diagnostics.into_iter().filter_map(published).collect()
}

/// A quotation of an author's words, with its lines joined.
pub(crate) fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The location of a whole file. It is on line 0, so it has no [`Place`].
pub(crate) fn whole_file(name: &str) -> Location {
    Location {
        source: Source::excerpt(name, "", 0),
        span: Span::default(),
        sentence: None,
    }
}

impl Class {
    pub(crate) fn of(class: messages::Class) -> Self {
        match class {
            messages::Class::Error => Self::Error,
            messages::Class::Warning => Self::Warning,
            messages::Class::Note => Self::Note,
        }
    }
}

impl<'a> Place<'a> {
    pub(crate) fn of(location: &'a Location) -> Option<Self> {
        (location.source.first_line() > 0).then_some(Self(location))
    }

    /// The name of the file.
    pub fn file(self) -> &'a str {
        self.0.source.name()
    }

    /// The line, counted from 1.
    pub fn line(self) -> usize {
        self.0.line_and_column().0
    }

    /// The column, counted in characters from 1.
    pub fn column(self) -> usize {
        self.0.line_and_column().1
    }

    /// The number of the sentence, counted from 1.
    pub fn sentence(self) -> Option<usize> {
        self.0.sentence.map(|number| number as usize)
    }

    /// The text around the place, as it was decoded: the whole file, or one row of a table.
    pub fn source(self) -> &'a str {
        self.0.source.text()
    }

    /// The line of the file on which [`source`](Self::source) starts.
    pub fn first_line(self) -> usize {
        self.0.source.first_line()
    }

    /// The bytes of [`source`](Self::source) that the place covers.
    pub fn range(self) -> Range<usize> {
        self.0.span.start..self.0.span.end
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

/// One line: the place, class, id and message.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}[{}]: {}", self.class(), self.id(), self.message())
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            id: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            construct: Option<&'a str>,
            class: Class,
            #[serde(skip_serializing_if = "Option::is_none")]
            file: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            sentence: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<usize>,
            message: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            help: Option<&'a str>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            expected: &'a [String],
            #[serde(skip_serializing_if = "Vec::is_empty")]
            labels: Vec<Label<'a>>,
        }

        #[derive(Serialize)]
        struct Label<'a> {
            file: &'a str,
            line: usize,
            column: usize,
            message: &'a str,
        }

        let labels = self.labels().map(|(place, message)| Label {
            file: place.file(),
            line: place.line(),
            column: place.column(),
            message,
        });
        let place = self.place();
        let json = Json {
            id: self.id(),
            construct: self.construct(),
            class: self.class(),
            file: self.file(),
            sentence: place.and_then(Place::sentence),
            line: place.map(Place::line),
            column: place.map(Place::column),
            message: self.message(),
            help: self.help(),
            expected: self.expected(),
            labels: labels.collect(),
        };
        json.serialize(serializer)
    }
}
