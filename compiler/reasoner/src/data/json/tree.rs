//! Opens JSON a level at a time. Values stay as text until they are needed, so that numbers stay
//! exact and each has its place in the file.

use std::sync::Arc;

use acec_drs::{Location, Span};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Records, yaml};
use crate::data::rows::{Cell, malformed};
use crate::diagnostics::Error;

/// One level of a JSON value.
pub(super) enum Node<'a> {
    Object(Vec<String>, Vec<&'a RawValue>),
    Array(Vec<&'a RawValue>),
    Scalar(Scalar),
}

#[derive(Clone)]
pub(super) enum Scalar {
    Text(String),
    Number(String),
}

impl Records {
    fn json(&self) -> &str {
        self.yaml.as_ref().map_or(self.source.text(), |it| &it.json)
    }

    /// The values of the file: one for JSON, and one a line for JSON Lines.
    pub(super) fn values(&self) -> Result<Vec<&RawValue>, Error> {
        let text = self.json();
        let values = serde_json::Deserializer::from_str(text).into_iter();
        values
            .collect::<Result<_, _>>()
            .map_err(|cause| self.syntax_error(text, &cause))
    }

    pub(super) fn node<'a>(&self, value: &'a RawValue) -> Result<Node<'a>, Error> {
        let text = value.get();
        let node = match text.as_bytes()[0] {
            b'{' => {
                serde_json::from_str(text).map(|Members(keys, values)| Node::Object(keys, values))
            }
            b'[' => serde_json::from_str(text).map(Node::Array),
            b'"' => serde_json::from_str(text).map(|text| Node::Scalar(Scalar::Text(text))),
            b'n' => Ok(Node::Scalar(Scalar::EMPTY)),
            b't' | b'f' => Ok(Node::Scalar(Scalar::Text(text.to_owned()))),
            _ => Ok(Node::Scalar(Scalar::Number(text.to_owned()))),
        };
        node.map_err(|cause| self.syntax_error(text, &cause))
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.json().as_ptr().addr()
    }

    /// Each record with its line.
    pub(super) fn numbered<'a>(
        &self,
        records: &[&'a RawValue],
    ) -> impl Iterator<Item = (usize, &'a RawValue)> {
        let (mut line, mut passed) = (1, 0);
        records.iter().map(move |&record| {
            let start = self.offset(record.get());
            if let Some(yaml) = &self.yaml {
                return (yaml.place(start).line(), record);
            }
            line += self.source.text()[passed..start].matches('\n').count();
            passed = start;
            (line, record)
        })
    }

    /// The first line of a value.
    pub(super) fn locate(&self, value: &RawValue) -> Location {
        let start = self.offset(value.get());
        self.at(start, value.get().find('\n').unwrap_or(value.get().len()))
    }

    fn at(&self, start: usize, length: usize) -> Location {
        if let Some(translation) = &self.yaml {
            return yaml::locate(&self.source, translation.place(start));
        }
        let span = Span {
            start,
            end: start + length,
        };
        Location {
            source: Arc::clone(&self.source),
            span,
            sentence: None,
        }
    }

    pub(super) fn error(
        &self,
        value: &RawValue,
        message: impl Into<String>,
        help: Option<&str>,
    ) -> Error {
        malformed(self.locate(value), message, help)
    }

    fn syntax_error(&self, part: &str, cause: &serde_json::Error) -> Error {
        let before = part
            .split_inclusive('\n')
            .take(cause.line().saturating_sub(1));
        let offset = before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        let location = self.at(self.offset(part) + part.floor_char_boundary(offset), 0);
        let cause = cause.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        malformed(location, format!("this is not JSON: {cause}"), None)
    }
}

pub(super) fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

pub(super) fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

pub(super) fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['{', '['])
}

pub(super) fn is_table(value: &RawValue) -> bool {
    let inside = value.get().strip_prefix('[');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['{', '[']))
}

impl Scalar {
    pub const EMPTY: Self = Self::Text(String::new());

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text),
            Self::Number(text) => Cell::Number(text),
        }
    }
}

/// An object's keys and values in order, repeats included.
struct Members<'a>(Vec<String>, Vec<&'a RawValue>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new(), Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push(key);
            self.1.push(value);
        }
        Ok(self)
    }
}
