//! Prints a DRS, on one line or indented.
//!
//! Referents are named A, B, … in order of first occurrence, so two DRSs that differ only in
//! their referents' numbers print alike.

use std::fmt::{self, Display, Write};

use rustc_hash::FxHashMap;

use super::Keyword;
use crate::structure::{Atom, Condition, Drs, Object, Property};
use crate::term::{CellKind, Number, Referent, Term};

impl Display for Drs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&print(self, None))
    }
}

/// APE's notation with one condition to a line, indented by box.
pub fn pretty(drs: &Drs) -> String {
    print(drs, Some(0))
}

fn print(drs: &Drs, indent: Option<usize>) -> String {
    let mut printer = Printer {
        out: String::new(),
        names: FxHashMap::default(),
        indent,
    };
    printer.drs(drs);
    printer.out
}

struct Printer {
    out: String,
    names: FxHashMap<Referent, usize>,
    /// `None` keeps all on one line.
    indent: Option<usize>,
}

/// One argument of a compound.
#[derive(Clone, Copy)]
enum Part<'a> {
    Fixed(&'a str),
    Word(&'a str),
    Referent(Referent),
    Number(&'a Number),
    Term(&'a Term),
    Terms(&'a [Term]),
    Box(&'a Drs),
}

impl Printer {
    fn write(&mut self, text: impl Display) {
        write!(self.out, "{text}").expect("a string takes any text");
    }

    fn new_line(&mut self) {
        if let Some(indent) = self.indent {
            self.write(format_args!("\n{:width$}", "", width = 2 * indent));
        }
    }

    fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, each: impl Fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.push(',');
            }
            each(self, item);
        }
    }

    fn compound<'a>(&mut self, functor: &str, parts: impl IntoIterator<Item = Part<'a>>) {
        self.out.push_str(functor);
        self.out.push('(');
        self.separated(parts, Self::part);
        self.out.push(')');
    }

    fn part(&mut self, part: Part) {
        match part {
            Part::Fixed(text) => self.out.push_str(text),
            Part::Word(word) => self.word(word),
            Part::Referent(referent) => self.referent(referent),
            Part::Number(number) => self.out.push_str(number.as_str()),
            Part::Term(term) => self.term(term),
            Part::Terms(terms) => {
                self.out.push('[');
                self.separated(terms, Self::term);
                self.out.push(']');
            }
            Part::Box(drs) => self.drs(drs),
        }
    }

    fn drs(&mut self, drs: &Drs) {
        self.out.push_str("drs([");
        self.separated(drs.referents.iter().copied(), Self::referent);
        self.out.push_str("],");
        self.conditions(&drs.conditions);
        self.out.push(')');
    }

    fn conditions(&mut self, conditions: &[Condition]) {
        self.out.push('[');
        let outer = self.indent;
        self.indent = outer.map(|indent| indent + 1);
        self.separated(conditions, Self::condition);
        self.indent = outer;
        if !conditions.is_empty() {
            self.new_line();
        }
        self.out.push(']');
    }

    fn condition(&mut self, condition: &Condition) {
        self.new_line();
        let functor = match condition {
            Condition::Atom(atom, place) => {
                self.atom(atom);
                return match place.token {
                    Some(token) => self.write(format_args!("-{}/{token}", place.sentence)),
                    None => self.write(format_args!("-{}/''", place.sentence)),
                };
            }
            Condition::List(conditions) => return self.conditions(conditions),
            Condition::Clause(label, inner) => {
                self.referent(*label);
                self.out.push(':');
                return self.drs(inner);
            }
            Condition::Total(total) => {
                let parts = [
                    Part::Referent(total.result),
                    Part::Fixed(total.kind.keyword()),
                    Part::Referent(total.of),
                    Part::Box(&total.over),
                ];
                return self.compound("total", parts);
            }
            Condition::Not(_) => "-",
            Condition::NotProvable(_) => "~",
            Condition::Implies { .. } => "=>",
            Condition::Or(..) => "v",
            Condition::Modal(modal, _) => modal.keyword(),
            Condition::Question(_) => "question",
            Condition::Command(_) => "command",
            Condition::Default(_) => "default",
        };
        self.compound(functor, condition.boxes().map(Part::Box));
    }

    fn atom(&mut self, atom: &Atom) {
        use Part::{Fixed, Referent, Term, Word};
        match atom {
            Atom::Object(object) => self.object(object),
            Atom::Property(property) => self.property(property),
            Atom::Predicate {
                event,
                verb,
                arguments,
            } => {
                let head = [Referent(*event), Word(verb)];
                self.compound(
                    "predicate",
                    head.into_iter().chain(arguments.iter().map(Term)),
                );
            }
            Atom::Of { owned, owner } => {
                self.compound("relation", [Term(owned), Fixed("of"), Term(owner)]);
            }
            Atom::Adverb {
                event,
                adverb,
                degree,
            } => {
                let parts = [Referent(*event), Word(adverb), Fixed(degree.keyword())];
                self.compound("modifier_adv", parts);
            }
            Atom::Preposition {
                event,
                preposition,
                object,
            } => {
                let parts = [Referent(*event), Word(preposition), Term(object)];
                self.compound("modifier_pp", parts);
            }
            Atom::HasPart { group, member } => {
                self.compound("has_part", [Term(group), Term(member)])
            }
            Atom::Query { referent, word } => {
                self.compound("query", [Referent(*referent), Fixed(word.keyword())]);
            }
            Atom::Formula {
                left,
                comparison,
                right,
            } => {
                self.compound(
                    "formula",
                    [Term(left), Fixed(comparison.keyword()), Term(right)],
                );
            }
        }
    }

    fn object(&mut self, object: &Object) {
        let absent = Part::Fixed("na");
        let quantity = object.quantity.as_ref();
        let parts = [
            Part::Referent(object.referent),
            Part::Word(&object.noun),
            Part::Fixed(object.class.keyword()),
            match object.unit.as_deref() {
                None => absent,
                Some("na") => Part::Fixed("'na'"),
                Some(unit) => Part::Word(unit),
            },
            quantity.map_or(absent, |(quantifier, _)| Part::Fixed(quantifier.keyword())),
            quantity.map_or(absent, |(_, count)| Part::Number(count)),
        ];
        self.compound("object", parts);
    }

    fn property(&mut self, property: &Property) {
        let mut parts = vec![
            Part::Term(&property.subject),
            Part::Word(&property.adjective),
        ];
        let degree = Part::Fixed(property.degree.keyword());
        let complement = property.complement.as_ref().map(Part::Term);
        match &property.compared {
            Some((target, other)) => {
                parts.extend(complement);
                parts.extend([degree, Part::Fixed(target.keyword()), Part::Term(other)]);
            }
            None => parts.extend([degree].into_iter().chain(complement)),
        }
        self.compound("property", parts);
    }

    fn term(&mut self, term: &Term) {
        match term {
            Term::Referent(referent) => self.referent(*referent),
            Term::Named(name) => self.compound("named", [Part::Word(name)]),
            Term::Number(number, unit) => {
                let functor = if number.is_real() { "real" } else { "int" };
                let unit = unit.as_deref().map(Part::Word);
                self.compound(functor, [Part::Number(number)].into_iter().chain(unit));
            }
            Term::String(text) => self.compound("string", [Part::Word(text)]),
            Term::List(items) => self.compound("list", [Part::Terms(items)]),
            Term::Set(items) => self.compound("set", [Part::Terms(items)]),
            Term::Expression(operator, left, right) => {
                let parts = [
                    Part::Fixed(operator.keyword()),
                    Part::Term(left),
                    Part::Term(right),
                ];
                self.compound("expr", parts);
            }
            Term::Date(day) => self.compound("date", [Part::Word(day)]),
            Term::Today => self.out.push_str("today"),
            Term::Now => self.out.push_str("now"),
            Term::Cell(cell) => {
                let pattern = Part::Word(&cell.pattern);
                match &cell.kind {
                    CellKind::Value => self.compound("cell", [pattern]),
                    CellKind::String => self.compound("string_cell", [pattern]),
                    CellKind::Quoted => self.compound("quoted_cell", [pattern]),
                    CellKind::YesOrNo => self.compound("yes_no_cell", [pattern]),
                    CellKind::Measured(unit) => self.compound("cell", [pattern, Part::Word(unit)]),
                }
            }
        }
    }

    fn referent(&mut self, referent: Referent) {
        let next = self.names.len();
        let index = *self.names.entry(referent).or_insert(next);
        self.out.push(char::from(b'A' + (index % 26) as u8));
        if index >= 26 {
            self.write(index / 26);
        }
    }

    fn word(&mut self, word: &str) {
        let is_bare = word.starts_with(|first: char| first.is_ascii_lowercase())
            && word
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_bare {
            return self.out.push_str(word);
        }
        self.out.push('\'');
        for character in word.chars() {
            match character {
                '\'' | '\\' => self.out.extend(['\\', character]),
                '\n' => self.out.push_str("\\n"),
                '\t' => self.out.push_str("\\t"),
                _ if character.is_control() => {
                    self.write(format_args!("\\x{:x}\\", character as u32))
                }
                _ => self.out.push(character),
            }
        }
        self.out.push('\'');
    }
}
