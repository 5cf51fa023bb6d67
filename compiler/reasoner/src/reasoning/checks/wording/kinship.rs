//! Words that say one thing in two ways, and how their arguments correspond.

use acec_drs::Degree;
use acec_lower::logic::{Arg, Atom, Modifier, Predicate, VarSupply, Word};
use acec_stdlib::vocabulary::{Inflection, inflect, lemmas};

use super::index::Index;
use crate::reasoning::usage::claims::{Claims, lemma};

/// The adjectives that "dis" denies. Most others only look so: "discovered", "discharged".
const DENIED_BY_DIS: [&str; 8] = [
    "allowed",
    "approved",
    "connected",
    "honest",
    "loyal",
    "obedient",
    "qualified",
    "satisfied",
];
/// The adjectives that "in" or "im" does not deny.
const KEPT_BY_IN: [&str; 8] = [
    "bound",
    "coming",
    "different",
    "famous",
    "flammable",
    "pending",
    "tense",
    "valuable",
];

/// Adjectives that exclude each other, though no prefix shows it.
const ANTONYMS: [[&str; 2]; 24] = [
    ["absent", "present"],
    ["accepted", "rejected"],
    ["allowed", "forbidden"],
    ["approved", "rejected"],
    ["automatic", "manual"],
    ["closed", "open"],
    ["compulsory", "optional"],
    ["confidential", "public"],
    ["dangerous", "safe"],
    ["disabled", "enabled"],
    ["domestic", "foreign"],
    ["domestic", "international"],
    ["exempt", "taxable"],
    ["expired", "valid"],
    ["external", "internal"],
    ["full-time", "part-time"],
    ["hidden", "visible"],
    ["junior", "senior"],
    ["mandatory", "optional"],
    ["offline", "online"],
    ["optional", "required"],
    ["permanent", "temporary"],
    ["private", "public"],
    ["public", "secret"],
];

/// Verbs that authors put for one another in a permission.
const SYNONYMS: [&str; 7] = [
    "access enter visit",
    "access open read see use view",
    "alter amend change edit modify update",
    "approve authorise authorize",
    "delete erase remove",
    "buy order purchase",
    "drive operate use",
];

pub fn are_synonyms(a: &str, b: &str) -> bool {
    let has = |verbs: &str, verb| verbs.split(' ').any(|it| it == verb);
    SYNONYMS.iter().any(|verbs| has(verbs, a) && has(verbs, b))
}

pub fn plain_adjective(word: &Word) -> Option<&str> {
    match word {
        Word::Adjective {
            lemma,
            degree: Degree::Positive,
            places: 1,
            ..
        } => Some(lemma),
        _ => None,
    }
}

impl<'a> Index<'a> {
    /// The claims with this word, and those with its passive or its active.
    pub fn same_deed(&self, predicate: &Predicate) -> Vec<&'a Claims> {
        let word = &predicate.word;
        let mut found = lemma(predicate).map_or(Vec::new(), |it| self.claims(it));
        found.retain(|it| it.predicate.word == *word);
        if let Word::Verb { lemma, places: 2.. } = word {
            let passives = self.claims(&inflect(lemma, Inflection::Participle));
            let is_passive = |it: &&Claims| plain_adjective(&it.predicate.word).is_some();
            found.extend(passives.into_iter().filter(is_passive));
        } else if let Some(participle) = plain_adjective(word) {
            let verbs = lemmas(participle, Inflection::Participle);
            let actives = verbs.iter().flat_map(|it| self.claims(it));
            found.extend(
                actives.filter(|it| matches!(it.predicate.word, Word::Verb { places: 2.., .. })),
            );
        }
        found
    }

    /// The claims with the adjective that a prefix makes the opposite of this one.
    pub fn opposites(&self, word: &Word) -> Vec<&'a Claims> {
        let spellings = plain_adjective(word).map_or(Vec::new(), opposite_spellings);
        self.adjectives(spellings.iter().map(String::as_str))
    }

    /// The claims with another adjective that excludes this one.
    pub fn antonyms(&self, word: &Word) -> Vec<&'a Claims> {
        let own = plain_adjective(word);
        let pairs = ANTONYMS.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
        self.adjectives(pairs.filter(|it| Some(it.0) == own).map(|it| it.1))
    }

    fn adjectives<'s>(&self, spellings: impl Iterator<Item = &'s str>) -> Vec<&'a Claims> {
        let mut found = Vec::from_iter(spellings.flat_map(|it| self.claims(it)));
        found.retain(|it| plain_adjective(&it.predicate.word).is_some());
        found
    }
}

/// What an adjective may be with a prefix that denies it, or without its own.
pub fn opposite_spellings(adjective: &str) -> Vec<String> {
    let mut spellings = Vec::new();
    for prefix in ["un", "non-", "non", "in", "im", "ir", "il", "dis"] {
        spellings.extend(denies(prefix, adjective).then(|| [prefix, adjective].concat()));
        let stem = adjective
            .strip_prefix(prefix)
            .filter(|it| denies(prefix, it));
        spellings.extend(stem.map(str::to_owned));
    }
    spellings
}

fn denies(prefix: &str, stem: &str) -> bool {
    match prefix {
        "un" | "non-" | "non" => true,
        "dis" => DENIED_BY_DIS.contains(&stem),
        // "Informed" and "improved" are verbs of their own.
        _ => stem == "experienced" || !stem.ends_with("ed") && !KEPT_BY_IN.contains(&stem),
    }
}

/// For each argument of `other`, the argument of `own` that plays its part.
pub fn alignment(own: &Predicate, other: &Predicate) -> Vec<Option<usize>> {
    let is_verb = |it: &Predicate| matches!(it.word, Word::Verb { .. });
    let places = (0..other.word.places()).map(|at| match (is_verb(own), is_verb(other)) {
        (true, false) => Some(1),
        (false, true) => (at == 1).then_some(0),
        (true, true) | (false, false) => (at < own.word.places()).then_some(at),
    });
    let objects = other.modifiers.iter().filter(|it| it.has_object());
    let objects = objects.map(|modifier| {
        let mut own_objects = own.modifiers.iter().filter(|it| it.has_object());
        Some(own.word.places() + own_objects.position(|it| it == modifier)?)
    });
    places.chain(objects).collect()
}

/// The atom in the words of other claims, with a new variable for what only they speak of.
pub fn reworded(atom: &Atom, other: &Claims, supply: &mut VarSupply) -> Atom {
    let arg = |at: Option<usize>| -> Arg {
        at.map_or_else(|| supply.fresh("thing").arg(), |at| atom.args[at].clone())
    };
    let args = alignment(&atom.predicate, &other.predicate)
        .into_iter()
        .map(arg);
    Atom::new(other.predicate.clone(), args.collect())
}

/// The modifiers of `own` that `other` does not have.
pub fn modifiers_beyond<'a>(own: &'a Predicate, other: &Predicate) -> Vec<&'a Modifier> {
    let modifiers = own.modifiers.iter();
    modifiers
        .filter(|it| !other.modifiers.contains(it))
        .collect()
}
