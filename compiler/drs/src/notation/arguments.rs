//! Reads simple conditions and their arguments, and puts names in for the older form's referents.

use rustc_hash::FxHashMap;

use super::Keyword;
use super::read::{Fault, Pair, Rule, descend, span_of};
use crate::structure::{Atom, Object, Property};
use crate::term::{Cell, CellKind, Number, Referent, Symbol, Term};

/// APE's reals are 64-bit floats, whose exponents are smaller than this.
const MAX_EXPONENT: usize = 400;

/// The first `N` parts of a pair, which the grammar guarantees.
pub(super) fn parts<'a, const N: usize>(pair: &Pair<'a>) -> [Pair<'a>; N] {
    let mut inner = pair.clone().into_inner();
    std::array::from_fn(|_| inner.next().expect("the grammar gives this rule its parts"))
}

/// The functor and arguments of a compound. Anything else has the empty functor.
fn open<'a>(pair: &Pair<'a>) -> (&'a str, Vec<Pair<'a>>) {
    if pair.as_rule() != Rule::compound {
        return ("", Vec::new());
    }
    let [functor] = parts(pair);
    (
        functor.as_str(),
        pair.clone().into_inner().skip(1).collect(),
    )
}

#[derive(Default)]
pub(super) struct Arguments<'a> {
    referents: FxHashMap<&'a str, Referent>,
    names: FxHashMap<&'a str, Symbol>,
}

impl<'a> Arguments<'a> {
    /// The referent and name of `object(X,Name,named,_,_,_)`.
    fn as_name(condition: &Pair<'a>) -> Option<(Pair<'a>, Pair<'a>)> {
        let (functor, arguments) = open(&condition.clone().into_inner().next()?);
        match (condition.as_rule(), functor, arguments.as_slice()) {
            (Rule::simple, "object", [referent, name, class, _, _, _])
                if referent.as_rule() == Rule::referent && class.as_str() == "named" =>
            {
                Some((referent.clone(), name.clone()))
            }
            _ => None,
        }
    }

    pub(super) fn is_name(condition: &Pair<'a>) -> bool {
        Self::as_name(condition).is_some()
    }

    pub(super) fn note_name(&mut self, condition: &Pair<'a>) -> Result<(), Fault> {
        let Some((referent, written)) = Self::as_name(condition) else {
            return Ok(());
        };
        let name = symbol(&written)?;
        match self.names.insert(referent.as_str(), name.clone()) {
            Some(other) if other != name => {
                let wanted = format!("`{other}`, since a referent has one name");
                Err(Fault::expected(&wanted, &written))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn referent(&mut self, pair: &Pair<'a>) -> Result<Referent, Fault> {
        if pair.as_rule() != Rule::referent || self.names.contains_key(pair.as_str()) {
            return Err(Fault::expected("a referent that is no name", pair));
        }
        let next = Referent(self.referents.len() as u32);
        Ok(*self.referents.entry(pair.as_str()).or_insert(next))
    }

    pub(super) fn atom(&mut self, pair: &Pair<'a>, depth: usize) -> Result<Atom, Fault> {
        let (functor, arguments) = open(pair);
        Ok(match (functor, arguments.as_slice()) {
            ("object", [referent, noun, class, unit, quantifier, count]) => Atom::Object(Object {
                referent: self.referent(referent)?,
                noun: symbol(noun)?,
                class: keyword(class)?,
                unit: (unit.as_str() != "na").then(|| symbol(unit)).transpose()?,
                quantity: match (quantifier.as_str(), count.as_str()) {
                    ("na", "na") => None,
                    _ => Some((keyword(quantifier)?, number(count)?)),
                },
            }),
            ("property", [subject, adjective, rest @ ..]) if matches!(rest.len(), 1 | 2 | 4) => {
                Atom::Property(self.property(subject, adjective, rest, depth)?)
            }
            ("predicate", [event, verb, rest @ ..]) if matches!(rest.len(), 1..=3) => {
                Atom::Predicate {
                    event: self.referent(event)?,
                    verb: symbol(verb)?,
                    arguments: self.terms(rest, depth)?,
                }
            }
            ("relation", [owned, of, owner]) if of.as_str() == "of" => Atom::Of {
                owned: self.term(owned, depth)?,
                owner: self.term(owner, depth)?,
            },
            ("modifier_adv", [event, adverb, degree]) => Atom::Adverb {
                event: self.referent(event)?,
                adverb: symbol(adverb)?,
                degree: keyword(degree)?,
            },
            ("modifier_pp", [event, preposition, object]) => Atom::Preposition {
                event: self.referent(event)?,
                preposition: symbol(preposition)?,
                object: self.term(object, depth)?,
            },
            ("has_part", [group, member]) => Atom::HasPart {
                group: self.term(group, depth)?,
                member: self.term(member, depth)?,
            },
            ("query", [referent, word]) => Atom::Query {
                referent: self.referent(referent)?,
                word: keyword(word)?,
            },
            ("formula", [left, comparison, right]) => Atom::Formula {
                left: self.term(left, depth)?,
                comparison: keyword(comparison)?,
                right: self.term(right, depth)?,
            },
            _ => {
                let found = format!("`{functor}` with {} arguments", arguments.len());
                return Err(Fault::expected(&format!("a condition, not {found}"), pair));
            }
        })
    }

    fn property(
        &mut self,
        subject: &Pair<'a>,
        adjective: &Pair<'a>,
        rest: &[Pair<'a>],
        depth: usize,
    ) -> Result<Property, Fault> {
        let subject = self.term(subject, depth)?;
        let (degree, complement, compared) = match rest {
            [object, degree, target, other] => (
                degree,
                Some(self.term(object, depth)?),
                Some((keyword(target)?, self.term(other, depth)?)),
            ),
            [degree, complement] => (degree, Some(self.term(complement, depth)?), None),
            _ => (&rest[0], None, None),
        };
        Ok(Property {
            subject,
            adjective: symbol(adjective)?,
            degree: keyword(degree)?,
            complement,
            compared,
        })
    }

    fn terms(&mut self, pairs: &[Pair<'a>], depth: usize) -> Result<Vec<Term>, Fault> {
        pairs.iter().map(|pair| self.term(pair, depth)).collect()
    }

    fn term(&mut self, pair: &Pair<'a>, depth: usize) -> Result<Term, Fault> {
        if pair.as_rule() == Rule::referent {
            return match self.names.get(pair.as_str()) {
                Some(name) => Ok(Term::Named(name.clone())),
                None => self.referent(pair).map(Term::Referent),
            };
        }
        let (functor, arguments) = open(pair);
        Ok(match (functor, arguments.as_slice()) {
            ("", []) if pair.as_str() == "today" => Term::Today,
            ("", []) if pair.as_str() == "now" => Term::Now,
            ("named", [name]) => Term::Named(symbol(name)?),
            ("string", [text]) => Term::String(symbol(text)?),
            ("date", [day]) => Term::Date(date(day)?),
            ("int" | "real", [value, unit @ ..]) if unit.len() <= 1 => {
                Term::Number(number(value)?, unit.first().map(symbol).transpose()?)
            }
            ("list" | "set", [list]) if list.as_rule() == Rule::list => {
                let items: Vec<_> = list.clone().into_inner().collect();
                let items = self.terms(&items, descend(depth, pair)?)?;
                match functor {
                    "list" => Term::List(items),
                    _ => Term::Set(items),
                }
            }
            ("expr", [operator, left, right]) => {
                let depth = descend(depth, pair)?;
                Term::Expression(
                    keyword(operator)?,
                    Box::new(self.term(left, depth)?),
                    Box::new(self.term(right, depth)?),
                )
            }
            ("cell" | "string_cell" | "quoted_cell" | "yes_no_cell", [pattern])
            | ("cell", [pattern, _]) => Term::Cell(Cell {
                pattern: symbol(pattern)?,
                kind: match arguments.get(1) {
                    Some(unit) => CellKind::Measured(symbol(unit)?),
                    None if functor == "cell" => CellKind::Value,
                    None if functor == "quoted_cell" => CellKind::Quoted,
                    None if functor == "yes_no_cell" => CellKind::YesOrNo,
                    None => CellKind::String,
                },
            }),
            _ => return Err(Fault::expected("a referent or a value", pair)),
        })
    }
}

pub(super) fn keyword<K: Keyword>(pair: &Pair) -> Result<K, Fault> {
    K::from_keyword(&symbol(pair)?).ok_or_else(|| {
        let words: Vec<_> = K::ALL.iter().map(|it| it.keyword()).collect();
        Fault::expected(&format!("one of `{}`", words.join("`, `")), pair)
    })
}

fn symbol(pair: &Pair) -> Result<Symbol, Fault> {
    match pair.as_rule() {
        Rule::word | Rule::symbol => Ok(pair.as_str().into()),
        Rule::quoted => {
            let mut text = String::new();
            for part in pair.clone().into_inner() {
                match part.as_rule() {
                    Rule::verbatim => text.push_str(part.as_str()),
                    _ => text.push(
                        unescape(&part).ok_or_else(|| Fault::expected("a character", &part))?,
                    ),
                }
            }
            Ok(text.into())
        }
        _ => Err(Fault::expected("a word", pair)),
    }
}

fn unescape(part: &Pair) -> Option<char> {
    let body = &part.as_str()[1..];
    let code = |digits: &str, radix| {
        char::from_u32(u32::from_str_radix(digits.trim_end_matches('\\'), radix).ok()?)
    };
    match (part.as_rule(), body) {
        (Rule::hexadecimal | Rule::unicode, _) => code(&body[1..], 16),
        (Rule::octal, _) => code(body, 8),
        (_, "a") => Some('\x07'),
        (_, "b") => Some('\x08'),
        (_, "e") => Some('\x1b'),
        (_, "f") => Some('\x0c'),
        (_, "n") => Some('\n'),
        (_, "r") => Some('\r'),
        (_, "t") => Some('\t'),
        (_, "v") => Some('\x0b'),
        _ => body.chars().next(),
    }
}

fn number(pair: &Pair) -> Result<Number, Fault> {
    let text = pair.as_str();
    let past = |limit| Fault::Limit(span_of(pair), format!("this number has {limit}"));
    match text.split_once(['e', 'E']) {
        _ if pair.as_rule() != Rule::number => Err(Fault::expected("a number", pair)),
        _ if text.len() > Number::MAX_DIGITS => {
            Err(past(format!("more than {} digits", Number::MAX_DIGITS)))
        }
        Some((mantissa, exponent)) => scale(mantissa, exponent)
            .ok_or_else(|| past(format!("an exponent past {MAX_EXPONENT}"))),
        None => Ok(Number::parse(text).expect("the grammar has only decimals")),
    }
}

/// Moves the point of `mantissa` by `exponent` places.
fn scale(mantissa: &str, exponent: &str) -> Option<Number> {
    let exponent: isize = exponent.parse().ok()?;
    if exponent.unsigned_abs() > MAX_EXPONENT {
        return None;
    }
    let (sign, digits) = mantissa.split_at(usize::from(mantissa.starts_with('-')));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = "0".repeat(exponent.unsigned_abs() + 1);
    let padded = format!("{zeros}{whole}{fraction}{zeros}");
    let (whole, fraction) =
        padded.split_at((zeros.len() + whole.len()).checked_add_signed(exponent)?);
    Number::parse(&format!("{sign}{whole}.{fraction}"))
}

fn date(pair: &Pair) -> Result<Symbol, Fault> {
    let text = symbol(pair)?;
    match text.parse::<jiff::civil::Date>() {
        Ok(day) if day.year() >= 0 && day.to_string() == *text => Ok(text),
        _ => Err(Fault::expected("a date such as '2031-03-10'", pair)),
    }
}
