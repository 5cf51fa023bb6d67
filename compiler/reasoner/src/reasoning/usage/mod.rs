//! How one block uses its words. It is worked out once, when a check first needs it.

pub mod claims;
pub mod conditions;
pub mod gaps;
pub mod indefinites;
pub mod inventions;
pub mod roles;
mod tokens;

use std::sync::Arc;

use acec_drs::{Modal, Place};
use acec_engine::{Function, Symbol, Test, Value};
use acec_lower::logic::{Arg, Atom, Form, Internal, Phrase, Predicate, Stage, VarSupply, Word};
use acec_lower::{Conclusion, Implication, Site, Stated, Unit};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::blocks::Content;
use crate::data::{Datum, Values};
use claims::{Claim, Claims, Expression, Filler, Sense, Source, is_denied_in, lemma};
use conditions::Asker;
use indefinites::{Indefinite, indefinites};
use inventions::{Invention, invention};
use roles::{Role, roles};

/// How many claims of one wording are told apart by their constants.
const MAX_EXAMPLES: usize = 16;
/// A column with more words than this holds no status.
const MAX_STATUSES: usize = 64;
/// In how many rows a cell's sample is sought.
const SAMPLED_ROWS: usize = 64;

/// The attributes whose value says what kind of thing their owner is.
pub const CLASSIFIERS: [&str; 11] = [
    "category", "class", "job", "kind", "position", "rank", "role", "state", "status", "title",
    "type",
];

#[derive(Default)]
pub struct Usage {
    /// By lemma.
    pub claims: FxHashMap<Symbol, Vec<Claims>>,
    /// The words that are values of attributes, by their lower case.
    pub statuses: FxHashMap<String, Vec<Status>>,
    /// The attributes among [`CLASSIFIERS`] whose values only a store has.
    pub stored_classifiers: Vec<(Arc<Predicate>, Site)>,
    /// What conditions test, and the first place where each does.
    pub tested: FxHashMap<Arc<Predicate>, Site>,
    /// What a sentence concludes or denies, with what it tests.
    pub bridges: FxHashSet<(Expression, Expression)>,
    /// The words whose denial a sentence tests with "not provable".
    pub weighed_denials: FxHashSet<Word>,
    pub indefinites: Vec<Indefinite>,
    pub inventions: Vec<Invention>,
    pub roles: Vec<Role>,
}

/// A word as the value of an attribute.
pub struct Status {
    pub attribute: Arc<Predicate>,
    pub value: Value,
    pub site: Site,
}

impl Usage {
    pub fn of(unit: &Unit, content: &Content) -> Self {
        let mut reader = Reader {
            unit,
            content,
            usage: Self::default(),
            descriptions: FxHashMap::default(),
            unnamed: FxHashSet::default(),
        };
        reader.note_things();
        let mut denials = FxHashMap::default();
        for fact in &unit.facts {
            reader.fact(fact, &mut denials);
        }
        let sentence = |it: &Implication| it.site.place.sentence;
        for rules in unit
            .implications
            .chunk_by(|a, b| sentence(a) == sentence(b))
        {
            reader.sentence(rules);
        }
        if let Some(text) = content.prose() {
            reader.usage.indefinites = indefinites(&text.discourse, unit);
        }
        reader.usage.roles = roles(unit);
        reader.usage
    }
}

struct Reader<'a> {
    unit: &'a Unit,
    content: &'a Content,
    usage: Usage,
    /// The nouns and adjectives of each variable and individual.
    descriptions: FxHashMap<Arg, Vec<Word>>,
    /// The variables that stand for witnesses and individuals.
    unnamed: FxHashSet<u32>,
}

impl Reader<'_> {
    fn note_things(&mut self) {
        let unit = self.unit;
        for fact in &unit.facts {
            if let Some(thing @ Value::Unnamed { .. }) = fact.values.first() {
                self.describe(&Arg::Value(thing.clone()), &fact.predicate.word);
            }
        }
        for rule in &unit.implications {
            let mut atoms = Vec::from_iter(rule.conditions.atoms());
            for conclusion in &rule.conclusions {
                match conclusion {
                    Conclusion::Atom(atom) => atoms.push(atom),
                    Conclusion::Denial(_, phrase) => {
                        atoms.extend(phrase.atoms().filter(|it| !is_denied_in(it, phrase)))
                    }
                    Conclusion::Check(_) | Conclusion::Witness(_) => {}
                }
            }
            for atom in atoms {
                match (&atom.predicate.word, atom.args.first()) {
                    (Word::Internal(Internal::Witness { made, .. }), _) => {
                        let witnesses = atom.args.iter().rev().take(*made);
                        (self.unnamed).extend(witnesses.filter_map(|it| Some(it.as_var()?.id)));
                    }
                    (word, Some(thing @ Arg::Var(_))) => self.describe(thing, word),
                    _ => {}
                }
            }
            for part in &rule.conditions.parts {
                if let Form::Compare(Arg::Var(var), _, Arg::Apply(Function::Unnamed(_), _)) =
                    &part.form
                {
                    self.unnamed.insert(var.id);
                }
            }
        }
    }

    fn describe(&mut self, thing: &Arg, word: &Word) {
        if word.noun().is_some() || matches!(word, Word::Adjective { places: 1, .. }) {
            let words = self.descriptions.entry(thing.clone()).or_default();
            if words.len() < MAX_EXAMPLES && !words.contains(word) {
                words.push(word.clone());
            }
        }
    }

    /// `denials` counts the stated denials of each shape.
    fn fact<'f>(&mut self, fact: &'f Stated, denials: &mut FxHashMap<&'f Predicate, usize>) {
        let site = self.unit.site(Place {
            sentence: fact.sentence,
            token: None,
        });
        let args = Vec::from_iter(fact.values.iter().cloned().map(Arg::Value));
        if let Word::Internal(Internal::Denied(shape)) = &fact.predicate.word {
            let count = denials.entry(&fact.predicate).or_default();
            *count += 1;
            if *count <= MAX_EXAMPLES + 1 {
                let phrase = shape.instance(&args, &mut VarSupply::of(Stage::Lookup));
                let described = phrase.atoms().filter(|it| !is_denied_in(it, &phrase));
                for atom in described.filter(|it| it.predicate.modals.is_empty()) {
                    if let [thing @ Arg::Var(_)] = &atom.args[..] {
                        self.describe(thing, &atom.predicate.word);
                    }
                }
                self.denial(&shape.modals, &phrase, site, Source::Fact);
                // The next stated denial has the same variables.
                for local in &phrase.locals {
                    self.descriptions.remove(&local.arg());
                }
            }
        } else {
            let atom = Atom::new(fact.predicate.clone(), args);
            self.claim(&atom, Sense::Affirmed, site, Source::Fact);
        }
    }

    /// Notes the rules that one sentence gives.
    fn sentence(&mut self, rules: &[Implication]) {
        let (mut tests, mut is_default) = (Vec::new(), false);
        for rule in rules {
            is_default |= rule.is_default;
            conditions::visit(
                &rule.conditions,
                Asker::Rule(self.unit.block),
                &mut |tested| {
                    let predicate = &tested.atom.predicate;
                    tests.push(Expression::of(predicate, tested.sense));
                    (self.usage.tested.entry(predicate.clone())).or_insert(tested.site);
                    if let Word::NounOf(Some(noun)) = &predicate.word {
                        let kind = Arc::new(Predicate::plain(Word::Noun(noun.clone())));
                        self.usage.tested.entry(kind).or_insert(tested.site);
                    }
                    if tested.sense == Sense::Denied
                        && !tested.is_positive
                        && says_provable(self.content, tested.site)
                    {
                        self.usage.weighed_denials.insert(predicate.word.clone());
                    }
                },
            );
        }
        let source = match self.content {
            _ if is_default => Source::Default,
            _ if !tests.is_empty() => Source::Rule,
            Content::StoredTable(..) => Source::StoredRow,
            Content::Table(..) => Source::Row,
            Content::Text(_) | Content::Datalog(_) | Content::Lexicon(_) => Source::Rule,
        };
        let mut claimed = Vec::new();
        for rule in rules {
            for conclusion in &rule.conclusions {
                match conclusion {
                    Conclusion::Atom(atom) => {
                        claimed.push(Expression::of(&atom.predicate, Sense::Affirmed));
                        self.claim(atom, Sense::Affirmed, rule.site, source);
                    }
                    Conclusion::Denial(modals, phrase) => {
                        let sense = Sense::of_negation(modals);
                        let denied = phrase.atoms().filter(|it| is_denied_in(it, phrase));
                        claimed.extend(denied.map(|it| Expression::of(&it.predicate, sense)));
                        self.denial(modals, phrase, rule.site, source);
                    }
                    Conclusion::Check(_) | Conclusion::Witness(_) => {}
                }
            }
        }
        for claim in claimed.iter().take(MAX_EXAMPLES) {
            let pairs = tests.iter().map(|test| (claim.clone(), test.clone()));
            self.usage.bridges.extend(pairs);
        }
    }

    fn denial(&mut self, modals: &[Modal], phrase: &Phrase, site: Site, source: Source) {
        for atom in phrase.atoms().filter(|it| is_denied_in(it, phrase)) {
            self.claim(atom, Sense::of_negation(modals), site, source);
        }
    }

    fn is_unnamed(&self, arg: &Arg) -> bool {
        match arg {
            Arg::Var(var) => self.unnamed.contains(&var.id),
            Arg::Value(value) => !Test::Named.holds(value),
            Arg::Apply(..) => false,
        }
    }

    fn claim(&mut self, atom: &Atom, sense: Sense, site: Site, source: Source) {
        if sense == Sense::Affirmed && matches!(atom.predicate.word, Word::NounOf(Some(_))) {
            if self.is_unnamed(&atom.args[0]) {
                let invention = invention(atom, site, source, self.content);
                self.usage.inventions.extend(invention);
            } else if atom.predicate.modals.is_empty() && !atom.predicate.in_clause {
                self.note_statuses(atom, site);
            }
        }
        let Some(lemma) = lemma(&atom.predicate) else {
            return;
        };
        let has_unnamed = atom.args.iter().any(|it| self.is_unnamed(it));
        let groups = self.usage.claims.entry(lemma.clone()).or_default();
        let is_it = |it: &Claims| {
            (it.sense, it.has_unnamed) == (sense, has_unnamed) && it.predicate == atom.predicate
        };
        let at = groups.iter().position(is_it).unwrap_or_else(|| {
            groups.push(Claims {
                predicate: atom.predicate.clone(),
                sense,
                has_unnamed,
                examples: Vec::new(),
            });
            groups.len() - 1
        });
        let count = groups[at].examples.len();
        if count > MAX_EXAMPLES {
            return;
        }
        let mut fillers = Vec::from_iter(atom.args.iter().map(|it| self.filler(it)));
        if count == MAX_EXAMPLES {
            for filler in &mut fillers {
                filler.constant = None;
                filler.descriptions.clear();
            }
        }
        let groups = self.usage.claims.entry(lemma.clone()).or_default();
        groups[at].examples.push(Claim {
            site,
            source,
            fillers,
        });
    }

    fn filler(&self, arg: &Arg) -> Filler {
        let is_unnamed = self.is_unnamed(arg);
        let constant = arg.as_value().filter(|_| !is_unnamed).cloned();
        let in_rows = || {
            let (rows, position) = self.column(arg)?;
            let mut buffer = String::new();
            (0..rows.len().min(SAMPLED_ROWS))
                .find_map(|row| rows.datum(row, position, &mut buffer).value())
        };
        Filler {
            sample: constant.clone().or_else(in_rows),
            constant,
            descriptions: self.descriptions.get(arg).cloned().unwrap_or_default(),
            is_unnamed,
        }
    }

    /// The rows, and the position in them, that fill a cell's variable.
    fn column(&self, arg: &Arg) -> Option<(&dyn Values, usize)> {
        let Content::Table(_, rows) = self.content else {
            return None;
        };
        let (cell, _) = (self.unit.cells.iter()).find(|it| arg.as_var() == Some(&it.1))?;
        Some((&**rows, rows.position(cell)))
    }

    fn note_statuses(&mut self, atom: &Atom, site: Site) {
        if matches!(self.content, Content::StoredTable(..))
            && lemma(&atom.predicate).is_some_and(|it| CLASSIFIERS.contains(&&**it))
        {
            self.usage
                .stored_classifiers
                .push((atom.predicate.clone(), site));
        }
        let values = match self.column(&atom.args[0]) {
            Some((rows, position)) => words_in(rows, position),
            None => Vec::from_iter(atom.args[0].as_value().cloned()),
        };
        for value in values {
            let Some(word) = status_word(&value) else {
                continue;
            };
            let known = self.usage.statuses.entry(word).or_default();
            if !(known.iter()).any(|it| it.attribute == atom.predicate && it.value == value) {
                known.push(Status {
                    attribute: atom.predicate.clone(),
                    value,
                    site,
                });
            }
        }
    }
}

/// The adjective or noun that a name or string spells.
pub fn status_word(value: &Value) -> Option<String> {
    let (Value::Symbol(text) | Value::Text(text)) = value else {
        return None;
    };
    (text.ends_with(char::is_alphabetic)).then(|| text.to_lowercase().replace([' ', '_'], "-"))
}

/// The distinct names and strings of a column, up to the first cell that shows it holds no status.
fn words_in(rows: &dyn Values, position: usize) -> Vec<Value> {
    let (mut seen, mut words) = (FxHashSet::<String>::default(), Vec::new());
    let mut buffer = String::new();
    for row in 0..rows.len() {
        match rows.datum(row, position, &mut buffer) {
            Datum::Empty => {}
            Datum::Name(text) | Datum::String(text) if seen.contains(text) => {}
            datum @ (Datum::Name(text) | Datum::String(text)) if seen.len() < MAX_STATUSES => {
                seen.insert(text.to_owned());
                words.extend(datum.value());
            }
            Datum::Name(_)
            | Datum::String(_)
            | Datum::Number(_)
            | Datum::Amount(..)
            | Datum::Date(_) => break,
        }
    }
    words
}

/// Tells "it is not provable that" from "unless", which give the same condition.
fn says_provable(content: &Content, site: Site) -> bool {
    content.text().is_some_and(|text| {
        let discourse = &text.discourse;
        let sentence = discourse.sentence(site.place.sentence);
        sentence.is_none_or(|it| it.span.of(discourse.source.text()).contains("provabl"))
    })
}
