//! From text to items. After a bad item, reading goes on with the next.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::spelling::unquote;
use super::tree::{Direction, Item, Word};
use super::{Fault, FaultKind, MAX_FAULTS, MAX_NESTING, Span, clauses};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

/// A match of a grammar rule, in an item that starts at `offset` of the text.
#[derive(Clone)]
pub(super) struct Node<'t> {
    pub pair: pest::iterators::Pair<'t, Rule>,
    pub offset: usize,
}

impl<'t> Node<'t> {
    pub fn rule(&self) -> Rule {
        match self.pair.as_rule() {
            Rule::plain_call => Rule::call,
            rule => rule,
        }
    }

    pub fn text(&self) -> &'t str {
        self.pair.as_str().trim_end()
    }

    pub fn span(&self) -> Span {
        let start = self.offset + self.pair.as_span().start();
        start..start + self.text().len()
    }

    /// The matches inside this one, less punctuation.
    pub fn children(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let offset = self.offset;
        let pairs = self.pair.clone().into_inner();
        let pairs = pairs.filter(|pair| punctuation(pair.as_rule()).is_none());
        pairs.map(move |pair| Node { pair, offset })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Node<'t>> {
        self.all(rule).next()
    }

    pub fn first(&self) -> Node<'t> {
        self.children().next().expect("the grammar has a child")
    }

    /// A name, or a string, with its quotes and escapes decoded.
    pub fn word(&self) -> Result<Word, Fault> {
        let (token, span) = (self.text(), self.span());
        let bad_escape = |at: usize| {
            let fault = Fault::syntax(&(span.start + at..span.start + at + 1), "unknown escape");
            fault.help("write `\\\\` for a backslash")
        };
        let text = match token.starts_with(['"', '`']) {
            true => unquote(token).map_err(bad_escape)?.into(),
            false => token.into(),
        };
        Ok(Word { text, span })
    }

    fn words(&self) -> Result<Vec<Word>, Fault> {
        self.all(Rule::name).map(|name| name.word()).collect()
    }
}

pub(super) fn read(text: &str) -> Result<Vec<Item>, Vec<Fault>> {
    check_nesting(text).map_err(|fault| vec![fault])?;
    let (mut items, mut faults) = (Vec::new(), Vec::new());
    let mut offset = 0;
    while faults.len() < MAX_FAULTS {
        let rest = &text[offset..];
        let fault = match Grammar::parse(Rule::next, rest).map(|mut pairs| pairs.next()) {
            Ok(Some(pair)) if pair.as_rule() != Rule::EOI => {
                let node = Node { pair, offset };
                match add_item(&node, &mut items) {
                    Ok(()) => {
                        offset = node.span().end;
                        continue;
                    }
                    Err(fault) => fault,
                }
            }
            Ok(_) => break,
            Err(error) => unexpected(&error, text, offset),
        };
        offset = resume(text, fault.span.start);
        // The body of a component is no list of items.
        let is_final = text[fault.span.clone()] == *".comp";
        faults.push(fault);
        if is_final {
            break;
        }
    }
    match faults.is_empty() {
        true => Ok(items),
        false => Err(faults),
    }
}

/// Where the first item after a fault may start.
fn resume(text: &str, fault: usize) -> usize {
    let rest = &text[fault..];
    let skipped = if rest.starts_with('#') {
        rest.find('\n')
    } else if rest.starts_with('.') && !rest[1..].starts_with(char::is_alphabetic) {
        Some(1)
    } else {
        let debris = Grammar::parse(Rule::debris, rest);
        debris.ok().map(|pairs| pairs.as_str().len())
    };
    fault + skipped.unwrap_or(rest.len())
}

/// Keeps the parser's recursion within the stack.
fn check_nesting(text: &str) -> Result<(), Fault> {
    let bytes = text.as_bytes();
    let (mut at, mut depth) = (0, 0usize);
    while let Some(&byte) = bytes.get(at) {
        match (byte, bytes.get(at + 1)) {
            (b'/', Some(b'/')) => at += text[at..].find('\n').unwrap_or(text.len()),
            (b'/', Some(b'*')) => match text[at + 2..].find("*/") {
                Some(length) => at += length + 3,
                None => return Err(Fault::syntax(&(at..at + 2), "this comment never ends")),
            },
            (b'"' | b'`', _) => {
                let start = at;
                at += 1;
                while bytes.get(at).is_some_and(|&it| it != byte && it != b'\n') {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                if bytes.get(at) != Some(&byte) {
                    let message = "this quote is not closed on its line";
                    return Err(Fault::syntax(&(start..start + 1), message));
                }
            }
            (b'(' | b'{' | b'[', _) if depth == MAX_NESTING => {
                let message = format!("brackets nest more than {MAX_NESTING} deep");
                return Err(Fault::new(FaultKind::Limit, &(at..at + 1), message));
            }
            (b'(' | b'{' | b'[', _) => depth += 1,
            (b')' | b'}' | b']', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

fn add_item(node: &Node, items: &mut Vec<Item>) -> Result<(), Fault> {
    match node.rule() {
        Rule::clause => items.push(Item::Clause(clauses::clause(node)?)),
        Rule::declaration => add_declaration(node, items)?,
        Rule::type_declaration => items.push(type_declaration(node)?),
        Rule::transfer => {
            if let Some(parameter) = node.find(Rule::parameter) {
                let fault = Fault::unsupported(&parameter.span(), "I/O parameters");
                return Err(fault.help("files are `NAME.facts` and `NAME.csv`, with tabs"));
            }
            add_transfers(node, &node.first().text()[1..], items)?;
        }
        Rule::magic_pragma => {}
        _ => return Err(foreign_item(node)),
    }
    Ok(())
}

fn declared_names(node: &Node) -> Result<Vec<Word>, Fault> {
    node.find(Rule::names).expect("it has names").words()
}

/// Does nothing if `word` is no direction.
fn add_transfers(node: &Node, word: &str, items: &mut Vec<Item>) -> Result<(), Fault> {
    let direction = match word {
        "input" => Direction::Input,
        "output" => Direction::Output,
        "printsize" => Direction::Size,
        _ => return Ok(()),
    };
    let names = declared_names(node)?.into_iter();
    items.extend(names.map(|name| Item::Transfer(direction, name)));
    Ok(())
}

fn add_declaration(node: &Node, items: &mut Vec<Item>) -> Result<(), Fault> {
    let columns = node.all(Rule::column).map(|it| Ok(it.words()?.remove(1)));
    let columns = columns.collect::<Result<Vec<Word>, Fault>>()?;
    for name in declared_names(node)? {
        let columns = columns.clone();
        items.push(Item::Relation { name, columns });
    }
    for qualifier in node.all(Rule::qualifier) {
        let refuse = |feature| Fault::unsupported(&qualifier.span(), feature);
        match qualifier.text() {
            "choice-domain" => return Err(refuse("choice domains")),
            "eqrel" => {
                let help = "write the rules of reflexivity, symmetry and transitivity";
                return Err(refuse("equivalence relations (`eqrel`)").help(help));
            }
            word => add_transfers(node, word, items)?,
        }
    }
    Ok(())
}

fn type_declaration(node: &Node) -> Result<Item, Fault> {
    if let Some(foreign) = node.find(Rule::foreign_type) {
        let feature = match foreign.text() {
            "[" => "records",
            _ => "algebraic data types (ADTs)",
        };
        return Err(Fault::unsupported(&foreign.span(), feature));
    }
    let mut members = node.words()?;
    let name = members.remove(0);
    if members.is_empty() {
        let is_number = node.first().text() == ".number_type";
        members.push(Word {
            text: if is_number { "number" } else { "symbol" }.into(),
            span: node.span(),
        });
    }
    Ok(Item::Type { name, members })
}

fn foreign_item(node: &Node) -> Fault {
    let (word, span) = (node.text(), node.span());
    let feature = match word {
        ".comp" | ".init" | ".override" => "components",
        ".functor" => "user-defined functors",
        ".pragma" => "pragmas",
        ".plan" => "query plans",
        ".limitsize" => "size limits on relations",
        ".lattice" => "lattices",
        ".include" | ".once" => "the preprocessor",
        _ if word.starts_with('#') => "the preprocessor",
        _ => {
            let help = "the directives are `.decl`, `.type`, `.input`, `.output` and `.printsize`";
            return Fault::syntax(&span, format!("`{word}` is no directive")).help(help);
        }
    };
    Fault::unsupported(&span, &format!("{feature} (`{word}`)"))
}

fn punctuation(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::open => "`(`",
        Rule::close => "`)`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::comma => "`,`",
        Rule::semicolon => "`;`",
        Rule::colon => "`:`",
        Rule::neck => "`:-`",
        Rule::stop => "`.`",
        _ => return None,
    })
}

fn description(rule: Rule) -> Option<&'static str> {
    punctuation(rule).or(match rule {
        Rule::name | Rule::names | Rule::column => Some("a name"),
        Rule::clause | Rule::EOI => Some("a fact, rule or directive"),
        Rule::disjunction | Rule::conjunction | Rule::condition => Some("a condition"),
        Rule::expression | Rule::target | Rule::number => Some("a value or variable"),
        Rule::add | Rule::comparison => Some("an operator"),
        _ => None,
    })
}

fn unexpected(error: &Error<Rule>, text: &str, offset: usize) -> Fault {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let mut expected: Vec<&str> = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => {
            positives.iter().filter_map(|&it| description(it)).collect()
        }
        ErrorVariant::CustomError { .. } => Vec::new(),
    };
    expected.sort_unstable();
    expected.dedup();
    let expected = match expected.split_last() {
        None => "expected an atom".to_owned(),
        Some((only, [])) => format!("expected {only}"),
        Some((last, others)) => format!("expected {} or {last}", others.join(", ")),
    };
    let start = offset + at;
    let rest = &text[start..];
    let Some(first) = rest.chars().next() else {
        return Fault::syntax(&(start..start), format!("{expected}, but the text ends"));
    };
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
    let found = &rest[..word.unwrap_or(rest.len()).max(first.len_utf8())];
    let message = format!("{expected}, but found `{}`", found.escape_debug());
    Fault::syntax(&(start..start + found.len()), message)
}
