//! How a policy uses its words: what it gives, denies and tests, and of which kinds of things.
//!
//! Sentences and templates add to it, and rows of data never do. It only grows.

mod saved;
mod survey;
mod timing;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acec_drs::{Modal, Symbol};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::meaning::{Said, Sort, Word};
use super::words::classes;
use acec_stdlib::vocabulary::{Inflection, lemmas};

/// The kind of a thing to which the policy gives no noun.
const ANY_KIND: &str = "";
/// How many broader kinds of a noun are followed, so that a sentence's work stays bounded.
const MAX_KINDS: usize = 24;

/// How a policy uses its words. It is cheap to clone. Stores and compiled programs keep it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Glossary {
    usage: Arc<Usage>,
    /// Each layer is at most half the size of the one before, so a change copies little.
    #[serde(with = "saved::names")]
    names: Vec<Arc<FxHashMap<Symbol, Named>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Usage {
    #[serde(with = "saved::pairs")]
    words: BTreeMap<Word, Uses>,
    /// The nouns that a thing of each noun may also have.
    broader: BTreeMap<Symbol, BTreeSet<Symbol>>,
    /// The terms of several words that end in each noun.
    terms: BTreeMap<Symbol, BTreeSet<Symbol>>,
    /// The attributes that are given to each kind.
    attributes: BTreeMap<Symbol, BTreeSet<Symbol>>,
    /// The attributes that have each word as a value, by that word in lower case.
    labels: BTreeMap<Symbol, BTreeSet<(Symbol, Symbol)>>,
    /// The nouns that name one particular thing: "the library".
    particulars: BTreeSet<Symbol>,
    /// The nouns that may be for people.
    people: BTreeSet<Symbol>,
    /// For each attribute, the kinds whose own is a total of others': "order" for "weight".
    totalled: BTreeMap<Symbol, BTreeSet<Symbol>>,
    /// The units of the quantities that attributes are given.
    units: BTreeSet<Symbol>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Uses {
    pub given: BTreeSet<Form>,
    /// The modals under which it is denied, and whether a rule does so.
    pub denied: BTreeSet<(Option<Modal>, bool)>,
    pub is_tested: bool,
    /// The kinds of its subject or owner, and of its object.
    bearers: [BTreeSet<Symbol>; 2],
    /// The sorts of the values that it is given, and of those that it is compared with.
    pub sorts: BTreeSet<Sort>,
    compared_with: BTreeSet<Sort>,
    /// Whether it is said of something that has a name.
    pub has_instances: bool,
    /// Whether a rule speaks of any such thing, as in "a claimant is eligible if".
    #[serde(default)]
    pub is_ranged_over: bool,
    /// One or two of the names that it is said of.
    pub instances: BTreeSet<Symbol>,
    pub is_from_cells: bool,

    /// Whether it is given as one of several, as in "Pen is an item of Order1".
    pub is_relation: bool,
    /// The prepositions with which it is given for some times only: "closed on Mondays".
    pub limited_by: BTreeSet<Symbol>,
    /// Whether a modal gives it with a number, and whether one denies it with a number.
    pub is_rationed: bool,
    pub is_capped: bool,
    /// Whether it is given a quoted word as its value.
    pub has_words: bool,
    /// Whether it is given with an amount: "a fee of $5".
    pub is_amount: bool,
    /// Whether a rule gives it from a day that it looks up or works out.
    pub starts_on_a_day: bool,
    pub timing: timing::Timing,
}

/// One way in which a word is stated or concluded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Form {
    pub arity: usize,
    pub modal: Option<Modal>,
    /// Sorted.
    pub modifiers: Vec<Symbol>,
    pub is_by_rule: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Named {
    kinds: Vec<Symbol>,
    /// The nouns of the named things that it is said to have.
    owns: Vec<Symbol>,
}

static UNUSED: std::sync::LazyLock<Uses> = std::sync::LazyLock::new(Uses::default);

impl Form {
    pub fn of(said: &Said, is_by_rule: bool) -> Self {
        let mut modifiers =
            Vec::from_iter(said.modifiers.iter().filter_map(|it| it.word().cloned()));
        modifiers.retain(|it| !acec_stdlib::time::picks_a_day(it));
        modifiers.sort();
        Self {
            arity: said.arguments.len(),
            modal: said.modal,
            modifiers,
            is_by_rule,
        }
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|it| **it == *modifier)
    }

    /// Whether what is given in this form meets a test in the other. A permission keeps its qualifiers.
    fn meets(&self, tested: &Self) -> bool {
        (self.arity, self.modal) == (tested.arity, tested.modal)
            && tested.modifiers.iter().all(|it| self.has(it))
            && (self.modal != Some(Modal::May) || self.modifiers.len() == tested.modifiers.len())
    }
}

impl Uses {
    pub fn is_given(&self) -> bool {
        !self.given.is_empty()
    }

    pub fn is_known(&self) -> bool {
        self.is_given() || self.is_tested || !self.denied.is_empty()
    }

    pub fn is_given_with(&self, modifier: &str) -> bool {
        self.given.iter().any(|it| it.has(modifier))
    }

    /// Whether nothing gives it with another number of arguments only.
    pub fn takes(&self, arity: usize) -> bool {
        !self.is_given() || self.given.iter().any(|it| it.arity == arity)
    }

    pub fn is_denied(&self, modal: Option<Modal>) -> bool {
        self.denied.iter().any(|it| it.0 == modal)
    }

    /// Whether a rule says when it holds, with no modal.
    pub fn is_concluded(&self) -> bool {
        self.given
            .iter()
            .any(|it| it.is_by_rule && it.modal.is_none())
    }

    /// The sort of an attribute's values, as far as the policy shows it.
    pub fn sort(&self) -> Option<&Sort> {
        self.sorts.last().or(self.compared_with.last())
    }
}

impl Glossary {
    pub(crate) fn uses(&self, word: &Word) -> &Uses {
        self.usage.words.get(word).unwrap_or(&UNUSED)
    }

    /// Whether a sentence or template gives what would meet this test.
    pub(crate) fn gives(&self, said: &Said) -> bool {
        let tested = Form::of(said, false);
        let is_met = self
            .uses(&said.word)
            .given
            .iter()
            .any(|it| it.meets(&tested));
        let as_owned = Form { arity: 2, ..tested };
        is_met
            || matches!(&said.word, Word::Noun(noun) if self.owned(noun).given.iter().any(|it| it.meets(&as_owned)))
    }

    pub(crate) fn noun(&self, noun: &Symbol) -> &Uses {
        self.uses(&Word::Noun(noun.clone()))
    }

    pub(crate) fn owned(&self, noun: &Symbol) -> &Uses {
        self.uses(&Word::Owned(noun.clone()))
    }

    /// Whether the policy says who is the owner of something by saying who owns it, or the like.
    pub(super) fn gives_by_verb(&self, noun: &str) -> bool {
        classes::AGENTS
            .iter()
            .any(|it| it.1 == noun && self.uses(&Word::Verb(it.0.into())).is_given())
    }

    pub(super) fn gives_owned(&self, noun: &Symbol) -> bool {
        self.owned(noun).is_given() || self.gives_by_verb(noun)
    }

    /// Whether something with a name has the noun, or a rule says what does.
    pub(crate) fn has_instances(&self, noun: &Symbol) -> bool {
        self.noun(noun).has_instances || self.owned(noun).has_instances
    }

    /// Whether the policy has facts at all, so that a noun which lacks them is telling.
    pub(crate) fn has_any_instances(&self) -> bool {
        !self.usage.attributes.is_empty() || !self.names.is_empty()
    }

    /// Each word that is given or denied under a modal.
    pub(crate) fn words_under(&self, modal: Modal) -> impl Iterator<Item = (&Word, &Uses)> {
        let is_under = move |uses: &Uses| {
            uses.is_denied(Some(modal)) || uses.given.iter().any(|it| it.modal == Some(modal))
        };
        self.usage.words.iter().filter(move |it| is_under(it.1))
    }

    /// The nouns, with those that their things may also have.
    fn widened(&self, kinds: &[Symbol]) -> Vec<Symbol> {
        let (mut all, mut next) = (kinds.to_vec(), 0);
        while let Some(kind) = all.get(next).filter(|_| all.len() < MAX_KINDS).cloned() {
            next += 1;
            let broader = self
                .usage
                .broader
                .get(&kind)
                .into_iter()
                .flatten()
                .take(MAX_KINDS)
                .cloned();
            for other in broader.chain(broader_term(&kind)) {
                if !all.contains(&other) {
                    all.push(other);
                }
            }
        }
        all
    }

    /// Whether the policy says the word of a thing of these kinds, as its subject or owner (place 0)
    /// or as its object (place 1).
    pub(crate) fn is_said_of(&self, word: &Word, place: usize, kinds: &[Symbol]) -> bool {
        let bearers = &self.uses(word).bearers[place];
        !bearers.is_empty() && self.widened(kinds).iter().any(|it| bearers.contains(it))
    }

    pub(super) fn is_kind_of(&self, noun: &Symbol, broader: &Symbol) -> bool {
        std::iter::successors(Some(noun.clone()), |it| broader_term(it)).any(|it| it == *broader)
            || self
                .usage
                .broader
                .get(noun)
                .is_some_and(|it| it.contains(broader))
    }

    /// As [`Self::is_said_of`], but a thing of no known kind may be of any.
    pub(crate) fn may_be_said_of(&self, word: &Word, place: usize, kinds: &[Symbol]) -> bool {
        let bearers = &self.uses(word).bearers[place];
        bearers.contains(ANY_KIND)
            || kinds.is_empty() && !bearers.is_empty()
            || self.is_said_of(word, place, kinds)
    }

    /// The attributes that say when a verb happens to such a thing: "expiry date" for "expire".
    pub(super) fn moments_of(&self, verb: &str, kinds: &[Symbol]) -> Vec<&Symbol> {
        let is_its_moment = |it: &&Symbol| {
            classes::MOMENTS.has_head(it) && it.split('-').any(|it| is_noun_for(verb, it))
        };
        self.attributes(kinds)
            .into_iter()
            .filter(is_its_moment)
            .collect()
    }

    /// The verbs and participles whose event a noun names, and that are given with their day.
    pub(super) fn dated_events(&self, noun: &str) -> Vec<&Word> {
        let stem = noun.get(..3).unwrap_or(noun);
        let near = |word: fn(Symbol) -> Word| {
            self.usage
                .words
                .range(word(stem.into())..)
                .take_while(move |it| it.0.lemma().starts_with(stem))
        };
        let is_its_event = |word: &Word| match word {
            Word::Verb(verb) => is_noun_for(verb, noun),
            other => lemmas(other.lemma(), Inflection::Participle)
                .iter()
                .any(|it| is_noun_for(it, noun)),
        };
        let words = near(Word::Adjective).chain(near(Word::Verb));
        words
            .filter(|it| it.1.is_given_with("on") && is_its_event(it.0))
            .map(|it| it.0)
            .collect()
    }

    /// "Collection date" for "collection", if such a thing has one or is said to be collected on a day.
    pub(super) fn day_of_event(&self, event: &str, kinds: &[Symbol]) -> Option<Symbol> {
        let names = [format!("{event}-date"), format!("date-of-{event}")].map(Symbol::from);
        let is_given = |it: &&Symbol| {
            self.owned(it).is_given() && self.may_be_said_of(&Word::Owned((*it).clone()), 0, kinds)
        };
        let is_dated = || {
            self.dated_events(event)
                .iter()
                .any(|it| self.may_be_said_of(it, 0, kinds))
        };
        names
            .iter()
            .find(is_given)
            .or_else(|| is_dated().then_some(&names[0]))
            .cloned()
    }

    /// "Tower crane" for "crane", where a permission or a duty speaks of one in general.
    pub(super) fn terms_under(&self, noun: &str) -> impl Iterator<Item = &Symbol> {
        self.usage
            .terms
            .get(noun)
            .into_iter()
            .flatten()
            .take(MAX_KINDS)
    }

    /// The terms that start with a word and go on with a kind of `noun`.
    pub(super) fn narrower_terms(&self, first: &str, noun: &Symbol) -> Vec<Symbol> {
        let front = format!("{first}-");
        let terms = self
            .usage
            .words
            .range(Word::Noun(front.as_str().into())..)
            .take(MAX_KINDS);
        let rests =
            terms.map_while(|(word, _)| Some((word.lemma(), word.lemma().strip_prefix(&front)?)));
        rests
            .filter(|it| {
                self.widened(&[it.1.into()]).contains(noun) && broader_term(it.1).is_none()
            })
            .map(|it| it.0.clone())
            .collect()
    }

    /// The kinds of which the policy says a word. None, if it also says it of things of no known kind.
    pub(super) fn kinds_that_bear(&self, word: &Word, is_of_people: bool) -> Vec<Symbol> {
        let bearers = &self.uses(word).bearers[0];
        let people = self
            .usage
            .people
            .iter()
            .filter(|_| is_of_people && !self.uses(word).is_concluded());
        let kinds = BTreeSet::from_iter(
            bearers
                .iter()
                .chain(people)
                .filter(|it| self.has_instances(it)),
        );
        let acts = |(word, uses): (&Word, &Uses)| {
            matches!(word, Word::Verb(_))
                && uses.given.iter().any(|it| !it.is_by_rule)
                && uses.bearers[0].contains(ANY_KIND)
        };
        let are_all_sorted = !bearers.contains(ANY_KIND)
            || is_of_people
                && !self.uses(word).is_concluded()
                && !self.usage.words.iter().any(acts);
        let is_known = !bearers.is_empty()
            && are_all_sorted
            && kinds.len() <= MAX_KINDS
            && (is_of_people || self.uses(word).is_concluded());
        kinds.into_iter().filter(|_| is_known).cloned().collect()
    }

    /// The attributes that things of these kinds are given, or else those of things of no known kind.
    pub(crate) fn attributes(&self, kinds: &[Symbol]) -> Vec<&Symbol> {
        let of = |kind: &str| self.usage.attributes.get(kind).into_iter().flatten();
        let own = BTreeSet::from_iter(self.widened(kinds).iter().flat_map(|it| of(it)));
        if own.is_empty() {
            of(ANY_KIND).collect()
        } else {
            own.into_iter().collect()
        }
    }

    /// Each attribute that is given a word as its value, with that value's spelling.
    pub(crate) fn labelled(&self, word: &str) -> impl Iterator<Item = &(Symbol, Symbol)> {
        self.usage.labels.get(word).into_iter().flatten()
    }

    /// "Order weight" for the weight of a thing that may be an order, and whether it surely is one.
    pub(super) fn totals_of(&self, attribute: &Symbol, kinds: &[Symbol]) -> (Vec<Symbol>, bool) {
        let Some(wholes) = self.usage.totalled.get(attribute) else {
            return (Vec::new(), false);
        };
        let is_its =
            |whole: &&Symbol| kinds.is_empty() || kinds.iter().any(|it| self.is_kind_of(it, whole));
        let terms = Vec::from_iter(
            wholes
                .iter()
                .filter(is_its)
                .map(|it| Symbol::from(format!("{it}-{attribute}"))),
        );
        let is_sure = !kinds.is_empty() && !terms.is_empty();
        (terms, is_sure)
    }

    /// Whether an attribute is given as a number of such things: "70 points".
    pub(crate) fn counts_in(&self, noun: &str) -> bool {
        self.usage.units.contains(noun)
    }

    pub(crate) fn is_particular(&self, noun: &str) -> bool {
        self.usage.particulars.contains(noun)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Named> {
        self.names.iter().filter_map(move |layer| layer.get(name))
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub(crate) fn kinds_of(&self, name: &str) -> Vec<Symbol> {
        self.named(name)
            .flat_map(|it| it.kinds.iter().cloned())
            .collect()
    }

    pub(crate) fn is_said_to_have(&self, name: &str, noun: &Symbol) -> bool {
        self.named(name).any(|it| it.owns.contains(noun))
    }

    /// Whether the same words are given in the same forms.
    pub(crate) fn gives_like(&self, other: &Self) -> bool {
        let mut words = self.usage.words.iter();
        self.usage.attributes == other.usage.attributes
            && words.all(|(word, uses)| {
                // A total counts as a plain number until the sort of its parts is known.
                let earlier = other.uses(word);
                uses.given == earlier.given
                    && (earlier.sort() != Some(&Sort::Number) || uses.sort() == earlier.sort())
            })
    }

    /// Whether a sentence would be read the same with either glossary, names aside.
    pub fn reads_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.usage, &other.usage) || self.usage == other.usage
    }

    /// Whether it says what some name is that an earlier glossary knew, but not as anything.
    pub fn sorts_names_of(&self, earlier: &Self) -> bool {
        let is_new = |layer: &&Arc<_>| !earlier.names.iter().any(|it| Arc::ptr_eq(it, layer));
        let mut names = self.names.iter().filter(is_new).flat_map(|it| it.iter());
        names.any(|(name, named)| {
            !named.kinds.is_empty() && earlier.has_name(name) && earlier.kinds_of(name).is_empty()
        })
    }
}

/// The term without its first word, where that still says what a thing is: "order" for
/// "purchase-order", and none for "former-employee".
pub(crate) fn broader_term(term: &str) -> Option<Symbol> {
    let (first, rest) = term.split_once('-')?;
    let is_complement = ["of-", "to-", "per-", "on-", "in-"]
        .iter()
        .any(|it| rest.starts_with(it));
    let is_particle = classes::PARTICLES.has(rest) || classes::STRANDED_PARTICLES.has(rest);
    (!classes::PRIVATIVE.has(first) && !is_particle && first.len() > 1).then(|| {
        if is_complement {
            first.into()
        } else {
            rest.into()
        }
    })
}

/// Whether a noun names the event of a verb, as "submission" and "expiry" do.
fn is_noun_for(verb: &str, noun: &str) -> bool {
    let shared = verb
        .bytes()
        .zip(noun.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    matches!(
        (verb, noun),
        ("bear", "birth") | ("begin", "start") | ("receive", "receipt")
    ) || shared + 1 >= verb.len() && shared >= 3 && noun.len() <= verb.len() + 6
}
