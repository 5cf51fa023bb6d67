//! What each column of a table is about.

use acec_drs::Span;
use acec_stdlib::units;

use super::grid::Grid;
use super::lead::Owner;
use super::{Flaw, TableReader, flaw};
use crate::token::is_currency;

/// The headings of columns that are only for the reader.
const REMARKS: [&str; 9] = [
    "#", "row", "rule", "note", "notes", "comment", "comments", "remark", "remarks",
];
const COUNTS: [&str; 6] = ["age", "number", "count", "year", "years", "quantity"];

#[derive(Clone)]
pub(super) struct Heading {
    pub column: usize,
    pub span: Span,
    /// In lower case, and without its unit.
    pub name: String,
    /// What a bare number in the column measures: `kg`, `$` or `%`.
    pub unit: Option<String>,
    pub is_plural: bool,
}

/// The words as they would stand inside a sentence: "Start_Date" is "start date".
pub(super) fn plain(words: &str) -> String {
    let is_shouted = !words.contains(char::is_lowercase);
    let lowered = |word: &str| {
        let is_acronym = !is_shouted && word.chars().skip(1).any(char::is_uppercase);
        match is_acronym {
            true => word.to_owned(),
            false => word.to_lowercase(),
        }
    };
    let words = words.split(|it: char| it.is_whitespace() || it == '_');
    Vec::from_iter(words.filter(|it| !it.is_empty()).map(lowered)).join(" ")
}

fn without_unit(heading: &str) -> (&str, Option<&str>) {
    let is_sign = |it: &str| matches!(it, "$" | "€" | "£" | "%");
    let is_unit = |it: &str| is_sign(it) || is_currency(it) || units::find(it).is_some();
    let bracketed = heading.strip_suffix([')', ']']);
    let split = (bracketed.and_then(|it| it.rsplit_once(['(', '['])))
        .or_else(|| heading.rsplit_once(" in ").filter(|it| is_unit(it.1)))
        .or_else(|| heading.rsplit_once(' ').filter(|it| is_sign(it.1)));
    split.map_or((heading, None), |(name, unit)| {
        (name, Some(unit.trim().trim_start_matches("in ")))
    })
}

impl Heading {
    /// Whether it names an attribute of the lead, or ends as that does.
    pub fn names(&self, attribute: &str) -> bool {
        let attribute = plain(attribute).replace('-', " ");
        self.name.replace('-', " ").trim_start_matches("the ") == attribute
    }

    /// Whether the values of its column can only be whole numbers, as far as its words show.
    pub fn counts(&self) -> bool {
        self.name.split(' ').any(|it| COUNTS.contains(&it))
            || self.is_plural && units::find(&self.name).is_none_or(|_| self.name == "days")
    }

    pub fn verb(&self) -> &'static str {
        if self.is_plural { "are" } else { "is" }
    }
}

impl TableReader<'_, '_> {
    pub(super) fn headings(&mut self, grid: &Grid) -> Result<Vec<Heading>, Flaw> {
        let mut headings = Vec::<Heading>::new();
        for (column, &span) in grid.header.cells.iter().enumerate() {
            let (name, unit) = without_unit(span.of(self.text()));
            let name = plain(name.trim_end_matches('?'));
            if REMARKS.contains(&&*name) && !plain(self.lead.given.of(self.text())).ends_with(&name)
            {
                continue;
            }
            let is_word = |it: char| it.is_alphanumeric() || " -'’".contains(it);
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_word) {
                let help = "a heading names an attribute in words, such as `weight`";
                return Err(flaw(span, "this is no heading", help));
            }
            if headings.iter().any(|it| it.name == name) {
                let message = format!("two columns have the heading `{name}`");
                let help = "put a range in one cell, as in `over 2 kg up to 5 kg`";
                return Err(flaw(span, message, help));
            }
            headings.push(Heading {
                column,
                span,
                is_plural: self.is_plural(&name),
                name,
                unit: unit.map(str::to_owned),
            });
        }
        Ok(headings)
    }

    pub(super) fn is_plural(&mut self, term: &str) -> bool {
        self.singular(term).is_some()
    }

    /// The singular of a term that is plural: "year of service".
    pub(super) fn singular(&mut self, term: &str) -> Option<String> {
        let end = term.find(" of ").unwrap_or(term.len());
        let start = term[..end].rfind(' ').map_or(0, |it| it + 1);
        let senses = self.dictionary.senses(&term[start..end]);
        let plural = senses.plural.as_ref()?;
        let is_plural = (senses.singular.as_ref()).is_none_or(|it| plural.cost < it.cost);
        is_plural.then(|| [&term[..start], &plural.lemma, &term[end..]].concat())
    }

    /// The words that look an attribute up: "the weight of the parcel".
    pub(super) fn look_up(&self, attribute: &str) -> String {
        let first = attribute.split(' ').next().unwrap_or_default();
        let bare = attribute.strip_prefix("the ").unwrap_or(attribute);
        let has_owner = ["'s ", "’s ", " of the "]
            .iter()
            .any(|it| bare.contains(it));
        match &self.lead.owner {
            _ if matches!(first, "its" | "their" | "his" | "her") => attribute.to_owned(),
            Owner::Phrase(owner) if !has_owner => format!("the {bare} of {owner}"),
            Owner::Pronoun(pronoun) if !has_owner => format!("{pronoun} {bare}"),
            _ => format!("the {bare}"),
        }
    }

    /// What a column of "yes" and "no" says of the subject: "the parcel is not fragile".
    pub(super) fn yes_or_no(&mut self, heading: &Heading, holds: bool) -> Result<String, Flaw> {
        let name = heading.name.as_str();
        let not = if holds { "" } else { "not " };
        let Owner::Phrase(owner) = &self.lead.owner else {
            let message = format!("it is not clear who or what is `{name}`");
            let help = "name it before the table, as in `The fee of a parcel`";
            return Err(flaw(heading.span, message, help));
        };
        let last = name.rsplit(' ').next().unwrap_or_default();
        let senses = self.dictionary.senses(last);
        let is_noun = senses.singular.as_ref().is_some_and(|it| it.cost == 0)
            && senses.adjective.as_ref().is_none_or(|it| it.cost > 0);
        Ok(match name.split_once(' ') {
            Some(("is", rest)) => format!("{owner} is {not}{rest}"),
            Some(("has", rest)) if holds => format!("{owner} has {rest}"),
            Some(("has", rest)) => format!("{owner} does not have {rest}"),
            Some(("on" | "in", _)) => format!("{owner} is {not}{name}"),
            _ if !is_noun => format!("{owner} is {not}{name}"),
            _ => {
                let message = format!("`{name}` may be what {owner} is, or what it has");
                let help = format!("write `is a {name}` or `has a {name}`");
                return Err(flaw(heading.span, message, help));
            }
        })
    }
}
