//! A schema in English.

use std::fmt;

use super::{Argument, Kind, Line, Relation, Role, Schema, Sort, WordClass};

/// How many places are cited for one relation.
const MAX_CITED: usize = 5;

impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sections = Vec::new();
        let kinds = self.kinds.iter().map(|it| self.kind(it));
        sections.push(("Kinds", String::from_iter(kinds)));
        for (heading, role) in [
            ("Inputs", Role::Input),
            ("Conclusions", Role::Concluded),
            ("Stated, and read by no rule", Role::Unread),
        ] {
            let relations = self.relations.iter().filter(|it| it.role == role);
            sections.push((heading, relations.map(relation).collect()));
        }
        sections.retain(|it| !it.1.is_empty());
        let shown = sections
            .iter()
            .map(|(heading, text)| format!("{heading}\n{text}"));
        // A cell may hold control characters, which must not reach a terminal.
        let is_kept = |c: char| c == '\n' || !c.is_control();
        let text = Vec::from_iter(shown).join("\n");
        text.chars().try_for_each(|c| match is_kept(c) {
            true => write!(f, "{c}"),
            false => write!(f, "{}", c.escape_default()),
        })
    }
}

impl Schema {
    fn kind(&self, kind: &Kind) -> String {
        let relations = kind.attributes.iter().chain(&kind.relations);
        let wordings = relations.filter_map(|it| self.relation(it));
        let lines =
            String::from_iter(wordings.map(|it| format!("    {}.\n", said_of(it, &kind.name))));
        format!("  {}\n{lines}", kind.name)
    }
}

/// A relation's wording, with "the claim" for the first variable that stands for a claim.
fn said_of(relation: &Relation, noun: &str) -> String {
    let mut owners = relation
        .arguments
        .iter()
        .skip(usize::from(relation.class == WordClass::Attribute));
    let own = owners.find(|it| it.kinds.iter().any(|it| it == noun));
    let word =
        |(index, word): (usize, &str)| match (own.is_some_and(|it| it.variable == word), index) {
            (true, 0) => format!("The {noun}"),
            (true, _) => format!("the {noun}"),
            (false, _) => word.to_owned(),
        };
    Vec::from_iter(relation.wording.split(' ').enumerate().map(word)).join(" ")
}

fn relation(relation: &Relation) -> String {
    let mut lines = Vec::from_iter(relation.arguments.iter().filter_map(argument));
    lines.push(match (cited(&relation.supplied), relation.role) {
        (None, _) => "Nothing supplies it.".into(),
        (Some(places), Role::Concluded) => format!("It is concluded or stated at {places}."),
        (Some(places), Role::Input | Role::Unread) => format!("It is supplied by {places}."),
    });
    lines.extend(cited(&relation.read).map(|it| format!("It is read at {it}.")));
    let lines = String::from_iter(lines.iter().map(|it| format!("    {it}\n")));
    format!("  {}.\n{lines}", relation.wording)
}

fn argument(argument: &Argument) -> Option<String> {
    let sorts = Vec::from_iter(argument.sorts.iter().map(Sort::to_string));
    let mut line = format!("{} is {}", argument.variable, sorts.join(" or "));
    if !argument.kinds.is_empty() {
        line += &format!(" ({})", argument.kinds.join(", "));
    }
    if let Some(values) = &argument.values {
        line += &format!(": {}", values.join(", ").replace('\n', " "));
    }
    (!sorts.is_empty()).then(|| line + ".")
}

fn cited(lines: &[Line]) -> Option<String> {
    let shown = lines.iter().take(MAX_CITED);
    let shown = Vec::from_iter(shown.map(|it| format!("{}:{}", it.file, it.line))).join(", ");
    match lines.len() {
        0 => None,
        1..=MAX_CITED => Some(shown),
        all => Some(format!("{shown} and {} more", all - MAX_CITED)),
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thing => f.write_str("a thing"),
            Self::Text => f.write_str("a text"),
            Self::YesNo => f.write_str("yes or no"),
            Self::Number => f.write_str("a number"),
            Self::Percentage => f.write_str("a percentage"),
            Self::Amount(currency) => write!(f, "an amount of {currency}"),
            Self::Quantity(dimension) => write!(f, "a quantity of {dimension}"),
            Self::Date => f.write_str("a date"),
            Self::Time => f.write_str("a time of day"),
            Self::Collection => f.write_str("a list or set"),
        }
    }
}
