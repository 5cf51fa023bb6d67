//! Wikidata's entities: their labels, their claims, and the names that texts know them by.
//!
//! Invariant: an item has one name. It is its label if that word means this item, and else its id.

use std::fmt;

use acec_drs::Symbol;
use acec_engine::Value;
use acec_english::{Lexicon, WordClass};
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::database::Database;
use crate::data::{Datum, SavedRow};
use crate::diagnostics::Error;

pub(super) const INSTANCE_OF: Entity = Entity(-31);
pub(super) const SUBCLASS_OF: Entity = Entity(-279);
const GIVEN_NAME: Entity = Entity(-735);
/// Disambiguation, category, list and template pages. They carry labels, but are no things.
const PAGE_CLASSES: [i64; 4] = [4_167_410, 4_167_836, 13_406_463, 11_266_439];
/// Given names: in general, male, female and unisex.
const GIVEN_NAME_CLASSES: [i64; 4] = [202_444, 12_308_941, 11_879_590, 3_409_032];
/// The claims about an item are counted up to here.
const WELL_CONNECTED: i64 = 10_000;

/// A Q-number, or a P-number negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Entity(pub i64);

impl Entity {
    pub fn parse(id: &str) -> Option<Self> {
        let (letter, digits) = id.split_at_checked(1)?;
        let number: i64 = digits
            .parse()
            .ok()
            .filter(|_| digits.starts_with(|c| matches!(c, '1'..='9')))?;
        match letter {
            "Q" => Some(Self(number)),
            "P" => Some(Self(-number)),
            _ => None,
        }
    }

    pub fn is_property(self) -> bool {
        self.0 < 0
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.is_property() { 'P' } else { 'Q' },
            self.0.unsigned_abs()
        )
    }
}

/// The part that a word plays in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum WordUse {
    Name,
    /// A noun, as a class of items.
    Class,
    /// A noun with "of", as a property.
    Relation,
}

impl WordUse {
    pub fn key(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Class => "class",
            Self::Relation => "relation",
        }
    }
}

/// A Wikidata entity that carries some label.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sense {
    /// Its id, such as `Q64` or `P50`.
    pub id: String,
    /// Its label, as Wikidata spells it.
    pub label: String,
    /// The label of a class that it is an instance or subclass of.
    pub class: Option<String>,
}

pub(super) fn senses(database: &Database, word: &str) -> Result<Vec<Sense>, Error> {
    let describe = |entity: Entity| {
        let classes = [
            objects(database, entity, INSTANCE_OF)?,
            objects(database, entity, SUBCLASS_OF)?,
        ]
        .concat();
        Ok(Sense {
            id: entity.to_string(),
            label: label(database, entity)?.unwrap_or_default(),
            class: classes
                .first()
                .map(|&class| label(database, class))
                .transpose()?
                .flatten(),
        })
    };
    carriers(database, word)?
        .into_iter()
        .map(describe)
        .collect()
}

/// The entities with this label, pages aside. Hyphens and spaces are alike.
pub(super) fn carriers(database: &Database, word: &str) -> Result<Vec<Entity>, Error> {
    let sql = "SELECT id FROM entity WHERE replace(label, '-', ' ') = ? ORDER BY id > 0, abs(id)";
    let mut carriers = Vec::new();
    for entity in database
        .column(sql, [word.replace('-', " ")])?
        .into_iter()
        .map(Entity)
    {
        if !is_instance(database, entity, &PAGE_CLASSES)? {
            carriers.push(entity);
        }
    }
    Ok(carriers)
}

/// A class, and all that it is a subclass of.
pub(super) fn superclasses(database: &Database, class: Entity) -> Result<FxHashSet<Entity>, Error> {
    let (mut reached, mut pending) = (FxHashSet::default(), vec![class]);
    while let Some(class) = pending.pop() {
        if reached.insert(class) {
            pending.extend(objects(database, class, SUBCLASS_OF)?);
        }
    }
    Ok(reached)
}

fn objects(database: &Database, subject: Entity, property: Entity) -> Result<Vec<Entity>, Error> {
    let sql = "SELECT object FROM claim WHERE subject = ? AND property = ?";
    database.all(sql, [subject.0, property.0], |row| row.get(0).map(Entity))
}

fn is_instance(database: &Database, entity: Entity, classes: &[i64]) -> Result<bool, Error> {
    Ok(objects(database, entity, INSTANCE_OF)?
        .iter()
        .any(|class| classes.contains(&class.0)))
}

fn label(database: &Database, entity: Entity) -> Result<Option<String>, Error> {
    Ok(database
        .column("SELECT label FROM entity WHERE id = ?", [entity.0])?
        .pop()
        .flatten())
}

/// What a word means, and how that came about.
#[derive(Clone, Copy, Debug)]
pub(super) struct LabelSense {
    pub entity: Option<Entity>,
    /// The number of entities that carry the label, if it was looked up just now.
    pub carriers: Option<usize>,
}

/// Between words and entities.
pub(super) struct Names<'a> {
    database: &'a Database,
    lexicon: &'a Lexicon,
    known: FxHashMap<Entity, Symbol>,
}

impl<'a> Names<'a> {
    pub fn new(database: &'a Database, lexicon: &'a Lexicon) -> Self {
        Self {
            database,
            lexicon,
            known: FxHashMap::default(),
        }
    }

    /// An explicit id; or else the word's recorded sense; or else, unless it is a declared name,
    /// the lowest id among the carriers of the label.
    pub fn meaning(&self, word: &str, role: WordUse) -> Result<LabelSense, Error> {
        let settled = |entity| {
            Ok(LabelSense {
                entity,
                carriers: None,
            })
        };
        let fits = |entity: &Entity| entity.is_property() == (role == WordUse::Relation);
        if let Some(entity) = Entity::parse(word) {
            return settled(Some(entity).filter(fits));
        }
        let sql = "SELECT entity FROM sense WHERE word = ? AND role = ?";
        if let Some(entity) = self
            .database
            .column::<Option<i64>>(sql, [word, role.key()])?
            .pop()
        {
            return settled(entity.map(Entity));
        }
        let mut carriers = carriers(self.database, word)?;
        if role == WordUse::Name && !carriers.iter().any(fits) {
            carriers = self::carriers(self.database, &format!("The {word}"))?;
        }
        let count = carriers.len();
        carriers.retain(fits);
        let is_own =
            role == WordUse::Name && (self.is_declared(word) || self.is_given_name(&carriers)?);
        Ok(LabelSense {
            entity: carriers.first().copied().filter(|_| !is_own),
            carriers: Some(count),
        })
    }

    pub fn is_declared(&self, word: &str) -> bool {
        self.lexicon
            .by_form(word)
            .iter()
            .any(|entry| *entry.lemma == *word && entry.kind.class() != WordClass::Unit)
    }

    /// "Eugene" is more often somebody's name than the city.
    fn is_given_name(&self, carriers: &[Entity]) -> Result<bool, Error> {
        let mut names = Vec::new();
        for &entity in carriers {
            names
                .extend(is_instance(self.database, entity, &GIVEN_NAME_CLASSES)?.then_some(entity));
        }
        if names.is_empty() {
            return Ok(false);
        }
        let sql = "SELECT count(*) FROM (SELECT 1 FROM claim WHERE subject = ?1 UNION ALL \
                   SELECT 1 FROM claim WHERE property IN (SELECT id FROM entity WHERE id < 0 UNION SELECT ?2) \
                   AND object = ?1 LIMIT ?3)";
        let mut best = (-1, false);
        for entity in carriers {
            let degree: i64 = self
                .database
                .one(sql, [entity.0, GIVEN_NAME.0, WELL_CONNECTED])?;
            if degree > best.0 {
                best = (degree, names.contains(entity));
            }
        }
        Ok(best.1)
    }

    pub fn name(&mut self, entity: Entity) -> Result<Symbol, Error> {
        if let Some(name) = self.known.get(&entity) {
            return Ok(name.clone());
        }
        let name = match label(self.database, entity)? {
            Some(label) if self.meaning(&label, WordUse::Name)?.entity == Some(entity) => label,
            _ => entity.to_string(),
        };
        Ok(self.known.entry(entity).or_insert(name.into()).clone())
    }

    /// The claims with a property, as rows of a subject's and an object's name. `None` if there are
    /// `limit` or more.
    pub fn claims(
        &mut self,
        property: i64,
        pattern: &[Option<Value>],
        limit: i64,
    ) -> Result<Option<Vec<SavedRow>>, Error> {
        let mut sql = "SELECT subject, object, block.name, entity.line FROM claim \
                       CROSS JOIN entity ON entity.id = subject CROSS JOIN block ON block.id = entity.block \
                       WHERE property = ?1".to_owned();
        let mut ends = [0; 2];
        for ((value, end), test) in pattern
            .iter()
            .zip(&mut ends)
            .zip([" AND subject = ?2", " AND object = ?3"])
        {
            let entity = match value {
                None => continue,
                Some(Value::Symbol(name)) => self.meaning(name, WordUse::Name)?.entity,
                Some(_) => None,
            };
            let Some(entity) = entity else {
                return Ok(Some(Vec::new()));
            };
            *end = entity.0;
            sql += test;
        }
        let read = |row: &rusqlite::Row| {
            Ok((
                [row.get(0)?, row.get(1)?],
                row.get::<_, String>(2)?,
                row.get::<_, u32>(3)?,
            ))
        };
        let found = self.database.all(
            &(sql + " LIMIT ?4"),
            params![property, ends[0], ends[1], limit],
            read,
        )?;
        if found.len() as i64 == limit {
            return Ok(None);
        }
        let rows = found.into_iter().map(|(ends, file, line)| {
            let names = ends
                .iter()
                .map(|&end| Ok(Datum::Name(&self.name(Entity(end))?).to_string()));
            Ok(SavedRow {
                file: file.into(),
                line: line as usize,
                values: names.collect::<Result<_, Error>>()?,
                sentence: None,
            })
        });
        rows.collect::<Result<_, _>>().map(Some)
    }
}
