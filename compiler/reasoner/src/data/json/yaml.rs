//! YAML as the JSON that says the same, with the place that each value came from.
//!
//! Only a value that JSON would spell alike is a number, so `007` and `no` stay as they are written.

use std::rc::Rc;
use std::sync::Arc;

use acec_drs::{Location, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Tag};

use crate::data::rows::malformed;
use crate::diagnostics::Error;

const MAX_NESTING: usize = 128;
/// Aliases may make a file this many times as long, or else as long as `LEAST_ROOM`.
const MAX_GROWTH: usize = 50;
const LEAST_ROOM: usize = 16 << 20;

pub(super) struct Translation {
    /// One value for each document.
    pub json: String,
    /// The offset of each value in the JSON, in order, and its place in the YAML.
    places: Vec<(usize, Marker)>,
}

struct Node {
    place: Marker,
    kind: Kind,
    /// An upper bound on the bytes that it takes once its aliases are spelt out.
    size: usize,
    depth: usize,
}

enum Kind {
    /// Its text, and whether that was written with no quotes.
    Scalar(String, bool),
    Sequence(Vec<Rc<Node>>),
    /// Keys and values in turn.
    Mapping(Vec<Rc<Node>>),
    Alias(Rc<Node>),
}

type Fault = (Marker, String);

impl Translation {
    pub fn of(source: &Arc<Source>) -> Result<Self, Error> {
        let (json, places) = (String::new(), Vec::new());
        let mut translation = Self { json, places };
        match translation.read(source.text()) {
            Ok(()) => Ok(translation),
            Err((place, message)) => Err(malformed(locate(source, place), message, None)),
        }
    }

    /// Where the value at this offset of the JSON was written.
    pub fn place(&self, offset: usize) -> Marker {
        let after = self.places.partition_point(|it| it.0 <= offset);
        self.places[after.saturating_sub(1)].1
    }

    fn read(&mut self, yaml: &str) -> Result<(), Fault> {
        let mut room = yaml.len().saturating_mul(MAX_GROWTH).max(LEAST_ROOM);
        let mut anchors = FxHashMap::<usize, Rc<Node>>::default();
        let mut open = Vec::<(Marker, usize, Vec<Rc<Node>>)>::new();
        for event in Parser::new_from_str(yaml) {
            let (event, span) =
                event.map_err(|it| (*it.marker(), format!("this is not YAML: {}", it.info())))?;
            let (place, anchor, kind) = match event {
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    open.push((span.start, anchor, Vec::new()));
                    continue;
                }
                Event::SequenceEnd if let Some((place, anchor, items)) = open.pop() => {
                    (place, anchor, Kind::Sequence(items))
                }
                Event::MappingEnd if let Some((place, anchor, items)) = open.pop() => {
                    (place, anchor, Kind::Mapping(items))
                }
                Event::Scalar(text, style, anchor, tag) => {
                    (span.start, anchor, scalar(&text, style, tag.as_deref()))
                }
                Event::Alias(anchor) => match anchors.get(&anchor) {
                    Some(node) => (span.start, 0, Kind::Alias(Rc::clone(node))),
                    None => return Err((span.start, "this alias is inside its own anchor".into())),
                },
                _ => continue,
            };
            let node = Rc::new(Node::new(place, kind));
            if node.depth > MAX_NESTING {
                return Err((place, "this value is nested too deeply".into()));
            } else if node.size > room {
                return Err((place, "the aliases in here repeat too much".into()));
            }
            anchors.extend((anchor > 0).then(|| (anchor, Rc::clone(&node))));
            match open.last_mut() {
                Some((_, _, items)) => items.push(node),
                // A document may hold only comments.
                None if matches!(&node.kind, Kind::Scalar(text, true) if is_null(text)) => {}
                None => {
                    room -= node.size;
                    self.write(&node, node.place)?;
                    self.json.push('\n');
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, node: &Node, place: Marker) -> Result<(), Fault> {
        self.places.push((self.json.len(), place));
        match &node.resolved().kind {
            Kind::Scalar(text, true) if is_null(text) => self.json.push_str("null"),
            Kind::Scalar(text, true) if is_number(text) => self.json.push_str(text),
            Kind::Scalar(text, _) => self.write_string(text),
            Kind::Sequence(items) => {
                self.json.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.json.extend((index > 0).then_some(','));
                    self.write(item, item.place)?;
                }
                self.json.push(']');
            }
            Kind::Mapping(_) | Kind::Alias(_) => {
                self.json.push('{');
                for (index, (key, value)) in node.fields()?.into_iter().enumerate() {
                    self.json.extend((index > 0).then_some(','));
                    self.write_string(key);
                    self.json.push(':');
                    self.write(value, value.place)?;
                }
                self.json.push('}');
            }
        }
        Ok(())
    }

    fn write_string(&mut self, text: &str) {
        self.json += &serde_json::to_string(text).expect("JSON can hold any text");
    }
}

impl Node {
    fn new(place: Marker, kind: Kind) -> Self {
        let (size, depth) = match &kind {
            Kind::Scalar(text, _) => (text.len() + size_of::<Marker>(), 0),
            Kind::Alias(node) => (node.size, node.depth),
            Kind::Sequence(items) | Kind::Mapping(items) => {
                let add = |(size, depth): (usize, usize), it: &Rc<Self>| {
                    (size.saturating_add(it.size), depth.max(it.depth + 1))
                };
                items.iter().fold((size_of::<Marker>(), 1), add)
            }
        };
        Self {
            place,
            kind,
            size,
            depth,
        }
    }

    fn resolved(&self) -> &Self {
        match &self.kind {
            Kind::Alias(node) => node,
            _ => self,
        }
    }

    /// A mapping's own fields, and then those that `<<` brings and it lacks.
    fn fields(&self) -> Result<Vec<(&str, &Self)>, Fault> {
        let Kind::Mapping(items) = &self.resolved().kind else {
            return Err((self.place, "`<<` takes a mapping, or a list of them".into()));
        };
        let (mut fields, mut merged) = (Vec::new(), Vec::new());
        for [key, value] in items.as_chunks().0 {
            match (&key.resolved().kind, &value.resolved().kind) {
                (Kind::Scalar(key, true), Kind::Sequence(all)) if key == "<<" => merged.extend(all),
                (Kind::Scalar(key, true), _) if key == "<<" => merged.push(value),
                (Kind::Scalar(key, _), _) => fields.push((&**key, &**value)),
                _ => return Err((key.place, "this key is no single value".into())),
            }
        }
        let mut known = FxHashSet::from_iter(fields.iter().map(|it| it.0));
        for mapping in merged {
            fields.extend(
                mapping
                    .fields()?
                    .into_iter()
                    .filter(|it| known.insert(it.0)),
            );
        }
        Ok(fields)
    }
}

/// A program's own tag stays, since `!Ref Bucket` does not mean `Bucket`.
fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Kind {
    let is_plain = style == ScalarStyle::Plain;
    match tag {
        Some(tag) if tag.is_yaml_core_schema() => {
            Kind::Scalar(text.into(), is_plain && tag.suffix != "str")
        }
        Some(tag) => Kind::Scalar(format!("{tag} {text}"), false),
        None => Kind::Scalar(text.into(), is_plain),
    }
}

fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

/// `12e3` is more often part of a hash than a number.
fn is_number(text: &str) -> bool {
    text.starts_with(|it: char| it == '-' || it.is_ascii_digit())
        && (!text.contains(['e', 'E']) || text.contains(['.', '+', '-']))
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// From a place to the end of its line.
pub(super) fn locate(source: &Arc<Source>, place: Marker) -> Location {
    let mut lines = source.text().split_inclusive('\n');
    let start: usize = lines
        .by_ref()
        .take(place.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let line = lines.next().unwrap_or_default().trim_end();
    let column = line
        .char_indices()
        .nth(place.col())
        .map_or(line.len(), |it| it.0);
    let span = Span {
        start: start + column,
        end: start + line.len(),
    };
    Location {
        source: Arc::clone(source),
        span,
        sentence: None,
    }
}
