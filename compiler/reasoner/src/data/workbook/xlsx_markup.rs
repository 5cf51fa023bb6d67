//! What calamine does not tell of an xlsx file in its pass over the values: merged cells, formulas
//! with no result, and digits that a float loses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Damage;
use super::archive::{Archive, Token};
use super::content::is_long;
use super::sheet::{Allowance, Area};

/// What an entry in one of the maps and lists takes, in bytes.
const ENTRY_SIZE: usize = 64;

type Place = (u32, u32);

#[derive(Default)]
pub(super) struct Book {
    /// The part of each sheet, by its title.
    parts: FxHashMap<String, String>,
    /// Programs that cannot calculate ask the spreadsheet to do so, and may store 0 meanwhile.
    awaits_calculation: bool,
}

#[derive(Default)]
pub(super) struct Markup {
    pub merges: Vec<Area>,
    pub uncalculated: Vec<Place>,
    pub long_numbers: FxHashMap<Place, String>,
}

impl Book {
    pub fn read(archive: &mut Archive) -> Result<Self, Damage> {
        let is_main = |kind: &str| kind.ends_with("/officeDocument");
        let main = targets(archive, "", is_main)
            .ok()
            .and_then(|it| it.into_values().next());
        let main = main
            .filter(|it| archive.has(it))
            .unwrap_or("xl/workbook.xml".to_owned());
        let (mut targets, mut book) = (targets(archive, &main, |_| true)?, Self::default());
        archive.visit(&main, |token| {
            match token {
                Token::Open("sheet", tag) => {
                    let part = tag.get("id")?.and_then(|id| targets.remove(&*id));
                    book.parts
                        .extend(tag.get("name")?.map(String::from).zip(part));
                }
                Token::Open("calcPr", tag) => {
                    let flag = tag.get("fullCalcOnLoad")?;
                    book.awaits_calculation = matches!(flag.as_deref(), Some("1" | "true"));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(book)
    }

    pub fn markup(
        &self,
        archive: &mut Archive,
        title: &str,
        allowance: &Allowance,
    ) -> Result<Markup, Damage> {
        let part = self.parts.get(title).ok_or("its part is missing")?;
        let (mut markup, mut zeros) = (Markup::default(), Vec::new());
        let mut calculated_columns = FxHashSet::default();
        let (mut place, mut value) = ((0u32, 0u32), String::new());
        let (mut is_formula, mut is_text, mut has_value, mut is_in_value) = Default::default();
        archive.visit(part, |token| {
            match token {
                Token::Open("row", tag) => {
                    let number = tag.get("r")?.and_then(|it| it.parse::<u32>().ok());
                    place = (number.map_or(place.0, |it| it.saturating_sub(1)), 0);
                }
                Token::Close("row") => place.0 = place.0.saturating_add(1),
                Token::Open("c", tag) => {
                    place = tag.get("r")?.and_then(|it| place_of(&it)).unwrap_or(place);
                    is_text = matches!(tag.get("t")?.as_deref(), Some("str" | "s" | "inlineStr"));
                    (is_formula, has_value) = (false, false);
                    value.clear();
                }
                Token::Open("f", _) => is_formula = true,
                Token::Open(name @ ("v" | "is"), _) => {
                    (has_value, is_in_value) = (true, name == "v")
                }
                Token::Text(text) if is_in_value => value.push_str(text),
                Token::Close("v") => is_in_value = false,
                Token::Close("c") => {
                    let value = value.trim();
                    if is_formula {
                        allowance.spend(size_of::<Place>())?;
                        if !has_value || value.is_empty() && !is_text {
                            markup.uncalculated.push(place);
                        } else if value.is_empty() || value.parse() == Ok(0.0) {
                            zeros.push(place);
                        } else {
                            calculated_columns.insert(place.1);
                        }
                    } else if !is_text && is_long(value) {
                        allowance.spend(ENTRY_SIZE + value.len())?;
                        markup.long_numbers.insert(place, value.to_owned());
                    }
                    place.1 = place.1.saturating_add(1);
                }
                Token::Open("mergeCell", tag) => {
                    let ends = tag.get("ref")?.unwrap_or_default();
                    let (start, end) = ends.split_once(':').unwrap_or((&ends, &ends));
                    let ends = place_of(start).zip(place_of(end));
                    let (start, end) = ends.ok_or("a merged area has no place")?;
                    markup.merges.push(Area::between(start, end));
                }
                _ => {}
            }
            Ok(())
        })?;
        zeros.retain(|it| self.awaits_calculation && !calculated_columns.contains(&it.1));
        markup.uncalculated.append(&mut zeros);
        Ok(markup)
    }
}

/// The parts of the wanted kinds that a part refers to, by the id of the reference.
fn targets(
    archive: &mut Archive,
    part: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<FxHashMap<String, String>, Damage> {
    let (folder, file) = part.split_at(part.rfind('/').map_or(0, |it| it + 1));
    let mut targets = FxHashMap::default();
    let mut written = Vec::new();
    archive.visit(&format!("{folder}_rels/{file}.rels"), |token| {
        if let Token::Open("Relationship", tag) = token
            && is_wanted(&tag.get("Type")?.unwrap_or_default())
            && let (Some(id), Some(target)) = (tag.get("Id")?, tag.get("Target")?)
        {
            written.push((id.into_owned(), target.replace('\\', "/")));
        }
        Ok(())
    })?;
    for (id, target) in written {
        let start = if target.starts_with('/') { "" } else { folder };
        let mut steps = Vec::new();
        for step in start.split('/').chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop()),
                step => steps.push(step),
            }
        }
        // Some writers leave out the slash before a path from the root.
        let is_from_root = !folder.is_empty() && target.starts_with(folder);
        targets.insert(
            id,
            if is_from_root {
                target.clone()
            } else {
                steps.join("/")
            },
        );
    }
    Ok(targets)
}

/// The row and column of `B7`, counted from 0.
fn place_of(name: &str) -> Option<Place> {
    let name = name.replace('$', "");
    let (letters, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
    let column = letters.chars().try_fold(0u32, |sum, letter| {
        let digit = letter.to_digit(36)?.checked_sub(9)?;
        sum.checked_mul(26)?.checked_add(digit)
    });
    Some((
        digits.parse::<u32>().ok()?.checked_sub(1)?,
        column?.checked_sub(1)?,
    ))
}
