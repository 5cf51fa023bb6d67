//! The identifiers that stand for predicates and variables, in Datalog and in printed phrases.

use acec_drs::{Degree, Keyword, Target};
use acec_engine::{Comparison, TextTest};
use rustc_hash::FxHashSet;

use super::{Internal, Modifier, Phrase, Predicate, Shape, Standing, Var, Word};

/// The variable's name with a capital, and with a number if `taken` has it. It is added to `taken`.
pub fn unused_name(var: &Var, taken: &mut FxHashSet<String>) -> String {
    let word = identifier(&var.name.0);
    let mut letters = word.chars();
    let initial = letters.next().unwrap_or('X').to_uppercase();
    let preferred: String = initial.chain(letters).collect();
    let numbered = (2..).map(|number| format!("{preferred}{number}"));
    let mut candidates = [preferred.clone()].into_iter().chain(numbered);
    candidates
        .find(|it| taken.insert(it.clone()))
        .expect("numbers never run out")
}

/// The name that a predicate gets if no other has it.
pub fn preferred_name(predicate: &Predicate) -> String {
    let mut words: Vec<String> = Vec::new();
    words.extend(predicate.in_clause.then(|| "that".into()));
    words.extend(predicate.modals.iter().map(|it| it.keyword().into()));
    let copula = (predicate.describes() && !predicate.modals.is_empty()).then_some("be");
    words.extend(match predicate.standing {
        Standing::Claimed => copula.map(String::from),
        Standing::Mentioned => Some("mention".into()),
        Standing::Firm => Some("firm".into()),
    });
    words.push(word(&predicate.word));
    words.extend(predicate.modifiers.iter().map(|modifier| match modifier {
        Modifier::Preposition(preposition) => preposition.to_string(),
        Modifier::Adverb(adverb, degree) => graded(adverb, *degree),
        Modifier::Asked(word) => word.keyword().into(),
    }));
    identifier(&words.join("_"))
}

fn identifier(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "_")
}

fn graded(lemma: &str, degree: Degree) -> String {
    match degree {
        Degree::Positive => lemma.into(),
        Degree::Comparative => format!("more_{lemma}"),
        Degree::Superlative => format!("most_{lemma}"),
        Degree::MoreThan => format!("more_{lemma}_than"),
        Degree::AsMuchAs => format!("as_{lemma}_as"),
    }
}

fn word(word: &Word) -> String {
    match word {
        Word::Noun(lemma) | Word::Verb { lemma, .. } => lemma.to_string(),
        Word::NounOf(noun) => format!("{}_of", noun.as_deref().unwrap_or("something")),
        Word::Adjective {
            lemma,
            degree,
            target,
            ..
        } => {
            let of = if *target == Some(Target::Object) {
                "_object"
            } else {
                ""
            };
            graded(lemma, *degree) + of
        }
        Word::Comparison(comparison) => match comparison {
            Comparison::Equal => "equal",
            Comparison::NotEqual => "unequal",
            Comparison::Less => "less",
            Comparison::AtMost => "at_most",
            Comparison::Greater => "greater",
            Comparison::AtLeast => "at_least",
            Comparison::Passes(TextTest::StartsWith) => "starts_with",
            Comparison::Passes(TextTest::EndsWith) => "ends_with",
            Comparison::Passes(TextTest::Contains) => "contains",
            Comparison::Passes(TextTest::Matches) => "matches",
            Comparison::Passes(TextTest::InNetwork) => "in_network",
            Comparison::Fails(_) => "fails_test",
        }
        .into(),
        Word::Opaque(shape) => format!("says_{}", main_word(&shape.phrase)),
        Word::Internal(internal) => self::internal(internal),
    }
}

fn internal(internal: &Internal) -> String {
    let negated = |prefix: &str, shape: &Shape| {
        let modals: String = shape
            .modals
            .iter()
            .map(|it| format!("{}_", it.keyword()))
            .collect();
        format!("{prefix}{modals}not_{}", main_word(&shape.phrase))
    };
    match internal {
        Internal::Thing => "any_thing".into(),
        Internal::Anything => "any_thing_or_asked".into(),
        Internal::Period(super::Period::Year) => "named_year".into(),
        Internal::Period(super::Period::Month) => "named_month".into(),
        Internal::MonthOfNamedYear => "month_of_named_year".into(),
        Internal::Individual => "is_individual".into(),
        Internal::Size => "group_size".into(),
        Internal::Amount => "portion_amount".into(),
        Internal::AmountOver => "portion_over".into(),
        Internal::Row(block) => format!("table_{block}_row"),
        Internal::Witness { maker, .. } => match maker.split(['#', '?']).next() {
            Some("") | None => "witness".into(),
            Some(noun) => format!("{noun}_witness"),
        },
        Internal::Denied(shape) => negated("stated_", shape),
        Internal::Refuted(refuted) => negated("", &refuted.shape),
        Internal::Helper { kind, key } => format!("{}_{}", kind.name(), key.1),
        Internal::Piece { of, kind, .. } => format!("{of}_{}", kind.name()),
    }
}

/// The word that a phrase is mostly about: its verb, if it has one.
fn main_word(phrase: &Phrase) -> String {
    let mut atoms = Vec::new();
    phrase.visit(&mut |part| atoms.extend(part.as_atom()));
    let main = atoms
        .iter()
        .find(|it| !it.predicate.describes())
        .or(atoms.first());
    main.map_or("so".into(), |atom| preferred_name(&atom.predicate))
}
