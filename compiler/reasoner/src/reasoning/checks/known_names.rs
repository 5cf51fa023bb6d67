//! Variables of rules and questions that are spelt like a name that the theory has.
//!
//! The reader of English already warns of a variable that is used once, stands in a fact or has
//! several digits. What is left can be told from a sound variable only by knowing the names.

use acec_drs::{Atom, Condition, Diagnostic, Discourse, Location, NounClass, Place, Symbol};
use acec_engine::{Database, Value};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::VARIABLE_OR_NAME;
use rustc_hash::FxHashMap;

use crate::blocks::Content;
use crate::data::Datum;
use crate::diagnostics;
use crate::reasoning::{Question, Theory};

/// The signs beside which a variable plainly stands for a number.
const CALCULATING: [&str; 12] = [
    "+", "-", "*", "/", "^", "<", ">", "=<", "<=", ">=", "≤", "≥",
];

impl Theory {
    /// The warnings for every text, unless the change since `before` can have brought none.
    pub(in crate::reasoning) fn variables_spelt_as_names(
        &self,
        before: &Self,
        has_new_rules: bool,
    ) -> Vec<Problem> {
        let brings_names = self.units_not_in(before).into_iter().any(|unit| {
            let is_short = |it: &Value| matches!(it, Value::Symbol(name) if name.len() <= 2);
            !unit.cells.is_empty() || unit.things.iter().any(|(it, _)| is_short(it))
        });
        if !has_new_rules && !brings_names {
            return Vec::new();
        }
        let mut names = KnownNames::new(self);
        let mut problems = Vec::new();
        for (id, part) in &self.parts {
            let Some(text) = part.content.text() else {
                continue;
            };
            let is_rule =
                |it: &&Condition| !matches!(it, Condition::Atom(..) | Condition::Question(_));
            let rules = text.discourse.drs.conditions.iter().filter(is_rule);
            for (place, warning) in names.warnings(&text.discourse, rules) {
                problems.push(Problem {
                    diagnostic: Box::new(warning),
                    site: Site { block: id.0, place },
                    labels: Vec::new(),
                });
            }
        }
        problems
    }

    pub(in crate::reasoning) fn asked_variables_spelt_as_names(
        &self,
        question: &Question,
    ) -> Vec<diagnostics::Diagnostic> {
        let discourse = &question.context.discourse;
        let is_asked = |it: &&Condition| {
            matches!(it, Condition::Question(_))
                && it.first_place().map(|it| it.sentence) == question.location.sentence
        };
        // Most questions have no word that is spelt like a variable, in a text of any length.
        let mut words = question
            .location
            .text()
            .split(|it: char| !it.is_alphanumeric());
        if !words.any(|it| matches!(it.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9'])) {
            return Vec::new();
        }
        let asked = discourse.drs.conditions.iter().filter(is_asked);
        let warnings = KnownNames::new(self).warnings(discourse, asked).into_iter();
        warnings
            .map(|(place, it)| diagnostics::Diagnostic(it.at(discourse.locate(place))))
            .collect()
    }
}

/// Finds where a theory has a name, and looks for each name once.
struct KnownNames<'a> {
    theory: &'a Theory,
    database: Database,
    found: FxHashMap<Symbol, Option<Location>>,
}

impl<'a> KnownNames<'a> {
    fn new(theory: &'a Theory) -> Self {
        Self {
            theory,
            database: theory.database(),
            found: FxHashMap::default(),
        }
    }

    /// A warning, and its place, for each doubtful variable that some conditions introduce.
    fn warnings<'d>(
        &mut self,
        discourse: &'d Discourse,
        conditions: impl Iterator<Item = &'d Condition>,
    ) -> Vec<(Place, Diagnostic)> {
        let variables = discourse.variables.iter();
        let suspects: FxHashMap<_, _> = variables
            .filter(|(_, name)| name.len() <= 2 && self.database.may_have(&named(name)))
            .cloned()
            .collect();
        let mut warnings = Vec::new();
        for condition in conditions.take_while(|_| !suspects.is_empty()) {
            condition.visit(&mut |inner| {
                if let Condition::Atom(Atom::Object(object), place) = inner
                    && let Some(name) = suspects.get(&object.referent)
                    // "A manager M" says what it is, where "a building B2" may be that building.
                    && (object.class == NounClass::Dom || name.len() > 1)
                    && let Some(place) = doubtful_use(discourse, *place, name)
                    && let Some(location) = self.locate(name)
                {
                    warnings.push((place, warning(name, location)));
                }
            });
        }
        warnings
    }

    fn locate(&mut self, name: &Symbol) -> Option<Location> {
        let found = self.found.entry(name.clone());
        found
            .or_insert_with(|| first_use(self.theory, name))
            .clone()
    }
}

fn named(name: &str) -> Value {
    Value::Symbol(name.into())
}

fn warning(name: &str, known: Location) -> Diagnostic {
    let message =
        format!("`{name}` is a variable here, and does not mean the thing that is named {name}");
    Diagnostic::new(VARIABLE_OR_NAME, message)
        .label(known, format!("this has the name {name}"))
        .help(format!(
            "the name is spelt `p:{name}`; for a variable, choose another letter"
        ))
}

/// The first use of a variable from its noun on, if the sentence uses it again and a name would
/// fit everywhere.
fn doubtful_use(discourse: &Discourse, noun: Place, name: &str) -> Option<Place> {
    let spans = &discourse.sentence(noun.sentence)?.tokens;
    let word = |at: usize| {
        spans
            .get(at)
            .map_or("", |it| it.of(discourse.source.text()))
    };
    let start = (noun.token? as usize).checked_sub(1)?;
    let uses = Vec::from_iter((start..spans.len()).filter(|&at| word(at) == name));
    let before = |at: usize| at.checked_sub(1).map_or("", word);
    let is_number =
        |&at: &usize| CALCULATING.contains(&before(at)) || CALCULATING.contains(&word(at + 1));
    let is_value = |&at: &usize| matches!(before(at), "is" | "not" | "=");
    // X, Y and Z are everybody's variables, unless they only ever stand where a Y/N flag would.
    let is_customary = matches!(name, "X" | "Y" | "Z") && !uses.iter().all(is_value);
    (uses.len() > 1 && !is_customary && !uses.iter().any(is_number)).then(|| Place {
        token: Some(uses[0] as u32 + 1),
        ..noun
    })
}

/// The first sentence or row that has a name.
fn first_use(theory: &Theory, name: &str) -> Option<Location> {
    let value = named(name);
    theory.parts.values().find_map(|part| {
        let unit = theory.unit(part.id)?;
        if let Some(&(_, sentence)) = unit.things.iter().find(|(it, _)| *it == value) {
            let place = Place {
                sentence,
                token: None,
            };
            return theory.locate(Site {
                block: unit.block,
                place,
            });
        }
        let Content::Table(_, rows) = &part.content else {
            return None;
        };
        let positions = Vec::from_iter(unit.cells.iter().map(|(cell, _)| rows.position(cell)));
        let mut buffer = String::new();
        let has_name = |&row: &usize| {
            (positions.iter()).any(|&at| rows.datum(row, at, &mut buffer) == Datum::Name(name))
        };
        Some(rows.locate((0..rows.len()).find(has_name)?))
    })
}
