//! Reads boxes and their conditions.

use std::sync::Arc;

use acec_stdlib::messages;
use pest::Parser;
use pest::error::InputLocation;

use super::Keyword;
use super::arguments::{Arguments, keyword, parts};
use crate::diagnostic::Diagnostic;
use crate::source::{Location, Source, Span};
use crate::structure::{Condition, Drs, Modal, Place, Total};

/// How deep boxes, lists and expressions may lie inside one another.
pub const MAX_NESTING: usize = 500;

/// A box opens up to three brackets, and a simple condition with its value two more.
const MAX_BRACKETS: usize = 3 * MAX_NESTING + 2;

/// The generated parser recurses once per bracket.
const STACK_PER_BRACKET: usize = 32 * 1024;

#[derive(pest_derive::Parser)]
#[grammar = "notation/drs.pest"]
struct Notation;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Why a text is no DRS.
pub(super) enum Fault {
    Invalid(Span, String),
    Limit(Span, String),
}

impl Fault {
    pub(super) fn expected(wanted: &str, found: &Pair) -> Self {
        Self::Invalid(span_of(found), format!("expected {wanted}"))
    }

    fn too_deep(span: Span) -> Self {
        let message = format!("the DRS is nested more than {MAX_NESTING} levels deep");
        Self::Limit(span, message)
    }
}

pub(super) fn span_of(pair: &Pair) -> Span {
    Span {
        start: pair.as_span().start(),
        end: pair.as_span().end(),
    }
}

/// The depth inside `pair`, which itself lies at `depth`.
pub(super) fn descend(depth: usize, pair: &Pair) -> Result<usize, Fault> {
    if depth < MAX_NESTING {
        Ok(depth + 1)
    } else {
        Err(Fault::too_deep(span_of(pair)))
    }
}

/// Reads a DRS, with its operators written infix, prefix or as functors.
///
/// A name in APE's older form, `object(X,'John',named,na,eq,1)` in the top box, becomes
/// `named('John')` wherever `X` stands.
#[allow(clippy::result_large_err, reason = "it returns once per file")]
pub fn read_drs(source: &Arc<Source>) -> Result<Drs, Diagnostic> {
    read(source.text()).map_err(|fault| {
        let (entry, span, message) = match fault {
            Fault::Invalid(span, reason) => {
                (messages::BAD_DRS, span, format!("this is no DRS: {reason}"))
            }
            Fault::Limit(span, message) => (messages::LIMIT, span, message),
        };
        Diagnostic::new(entry, message).at(Location {
            source: Arc::clone(source),
            span,
            sentence: None,
        })
    })
}

fn read(text: &str) -> Result<Drs, Fault> {
    let (brackets, deepest) = bracket_depth(text);
    if brackets > MAX_BRACKETS {
        return Err(Fault::too_deep(deepest));
    }
    let stack = (brackets + 2) * STACK_PER_BRACKET;
    stacker::maybe_grow(stack, stack, || parse(text))
}

/// The greatest number of open brackets outside quotes, and where it is reached.
fn bracket_depth(text: &str) -> (usize, Span) {
    let (mut depth, mut greatest, mut start) = (0_usize, 0, 0);
    let mut is_quoted = false;
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'\'' => is_quoted = !is_quoted,
            b'\\' if is_quoted => at += escape_length(&bytes[at + 1..]),
            b'(' | b'[' if !is_quoted => depth += 1,
            b')' | b']' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > greatest {
            (greatest, start) = (depth, at);
        }
        at += 1;
    }
    let end = start + 1;
    (greatest, Span { start, end })
}

/// How many bytes after a backslash belong to its escape. A character code ends in a backslash.
fn escape_length(rest: &[u8]) -> usize {
    let (prefix, radix) = if rest.starts_with(b"x") {
        (1, 16)
    } else {
        (0, 8)
    };
    let is_digit = |byte: &&u8| char::from(**byte).is_digit(radix);
    let digits = rest[prefix..].iter().take_while(is_digit).count();
    if digits > 0 && rest.get(prefix + digits) == Some(&b'\\') {
        prefix + digits + 1
    } else {
        1
    }
}

fn parse(text: &str) -> Result<Drs, Fault> {
    let mut pairs = Notation::parse(Rule::document, text).map_err(syntax_fault)?;
    let [top] = parts(&pairs.next().expect("a document was matched"));
    let mut reader = Reader::default();
    let [_, conditions] = parts(&top);
    for condition in conditions.into_inner() {
        reader.arguments.note_name(&condition)?;
    }
    reader.drs(&top, 0)
}

fn syntax_fault(error: pest::error::Error<Rule>) -> Fault {
    let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
    let error = error.renamed_rules(|rule| {
        match rule {
            Rule::document | Rule::drs => "`drs([…],[…])`",
            Rule::domain | Rule::conditions | Rule::list => "a list",
            Rule::connective => "`=>` or `v`",
            Rule::modifier => "a condition",
            Rule::referent => "a referent",
            Rule::index | Rule::number => "a number",
            Rule::word => "a word",
            Rule::quoted => "a quoted word",
            Rule::symbol => "an operator",
            Rule::EOI => "the end of the text",
            Rule::verbatim | Rule::hexadecimal | Rule::octal | Rule::unicode | Rule::escape => {
                "the rest of the quoted word"
            }
            _ => "a whole condition",
        }
        .to_owned()
    });
    let span = Span { start, end: start };
    Fault::Invalid(span, error.variant.message().into_owned())
}

#[derive(Default)]
struct Reader<'a> {
    arguments: Arguments<'a>,
}

impl<'a> Reader<'a> {
    fn drs(&mut self, pair: &Pair<'a>, depth: usize) -> Result<Drs, Fault> {
        let [domain, conditions] = parts(pair);
        Ok(Drs {
            referents: (domain.into_inner())
                .filter_map(|referent| self.arguments.referent(&referent).ok())
                .collect(),
            conditions: self.conditions(&conditions, depth)?,
        })
    }

    fn conditions(&mut self, list: &Pair<'a>, depth: usize) -> Result<Vec<Condition>, Fault> {
        let depth = descend(depth, list)?;
        let mut conditions = Vec::new();
        for pair in list.clone().into_inner() {
            if depth > 1 || !Arguments::is_name(&pair) {
                conditions.push(self.condition(&pair, depth)?);
            }
        }
        Ok(conditions)
    }

    fn condition(&mut self, pair: &Pair<'a>, depth: usize) -> Result<Condition, Fault> {
        Ok(match pair.as_rule() {
            Rule::conditions => Condition::List(self.conditions(pair, depth)?),
            Rule::infix => {
                let [left, connective, right] = parts(pair);
                connect(
                    &connective,
                    self.drs(&left, depth)?,
                    self.drs(&right, depth)?,
                )
            }
            Rule::binary => {
                let [connective, left, right] = parts(pair);
                connect(
                    &connective,
                    self.drs(&left, depth)?,
                    self.drs(&right, depth)?,
                )
            }
            Rule::unary => {
                let [modifier, inner] = parts(pair);
                modify(&modifier, self.drs(&inner, depth)?)
            }
            Rule::clause => {
                let [label, inner] = parts(pair);
                Condition::Clause(self.arguments.referent(&label)?, self.drs(&inner, depth)?)
            }
            Rule::total => {
                let [result, kind, of, over] = parts(pair);
                Condition::Total(Total {
                    result: self.arguments.referent(&result)?,
                    kind: keyword(&kind)?,
                    of: self.arguments.referent(&of)?,
                    over: self.drs(&over, depth)?,
                })
            }
            _ => {
                let [compound, sentence] = parts(pair);
                let token = pair.clone().into_inner().nth(2);
                let place = Place {
                    sentence: index(&sentence)?,
                    token: token.as_ref().map(index).transpose()?,
                };
                Condition::Atom(self.arguments.atom(&compound, depth)?, place)
            }
        })
    }
}

fn connect(connective: &Pair, left: Drs, right: Drs) -> Condition {
    match connective.as_str() {
        "v" => Condition::Or(left, right),
        _ => Condition::Implies {
            antecedent: left,
            consequent: right,
        },
    }
}

fn modify(modifier: &Pair, inner: Drs) -> Condition {
    match modifier.as_str() {
        "-" => Condition::Not(inner),
        "~" => Condition::NotProvable(inner),
        "question" => Condition::Question(inner),
        "command" => Condition::Command(inner),
        "default" => Condition::Default(inner),
        word => Condition::Modal(
            Modal::from_keyword(word).expect("the other modifiers are modals"),
            inner,
        ),
    }
}

fn index(pair: &Pair) -> Result<u32, Fault> {
    (pair.as_str().parse()).map_err(|_| Fault::expected("a smaller number", pair))
}
