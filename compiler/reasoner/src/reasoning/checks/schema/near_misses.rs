//! Names and texts that are nearly the same, where one thing is likely to be meant.

use acec_engine::Value;
use acec_lower::Site;
use acec_lower::logic::{Phrase, Predicate, Word};
use acec_lower::schema::{Holder, Manner, Meeting, Node, Source};
use acec_stdlib::messages::NEAR_MISS;
use rustc_hash::{FxHashMap, FxHashSet};

use super::judge::{Judge, Warning};
use super::yes_and_no::yes_or_no;
use crate::blocks::{Content, PartId};
use crate::reasoning::inferred::News;
use crate::reasoning::name_list::{At, NameList, Occurrence, is_same_but_for_case, spelling};

/// A column with more rows is searched only for names that a rule brings together with its own.
const MAX_ROWS_SEARCHED_FREELY: usize = 10_000;

/// Whether two values are both names or both texts, and differ.
pub(super) fn are_rivals(a: &Value, b: &Value) -> bool {
    a != b && std::mem::discriminant(a) == std::mem::discriminant(b)
}

impl Judge<'_> {
    pub fn near_misses_of_change(&self, news: &News) -> Vec<Warning> {
        let (schema, written) = (&self.inferred.schema, &self.inferred.written);
        let fresh = Vec::from_iter(news.parts.iter().flat_map(|it| &it.names));
        let stated = fresh.iter().map(|it| it.len()).sum::<usize>();
        let in_rules = if news.circles.is_some() && stated < written.len() {
            let new = fresh.iter().flat_map(|it| it.all());
            let close = |it: Occurrence| [written.like(it.spelling()), written.near(it.spelling())];
            Vec::from_iter(new.flat_map(close).flatten())
        } else {
            Vec::from_iter(written.all())
        };
        let mut seen = FxHashSet::default();
        let is_first = |it: &&Occurrence| {
            let manner = self
                .meeting(it)
                .map(|it| std::mem::discriminant(&it.manner));
            seen.insert((it.value.clone(), self.circle(&it.at), manner))
        };
        let misses = in_rules
            .iter()
            .filter(is_first)
            .filter_map(|it| self.miss_in_rule(it));
        let mut warnings = self.first_new(misses);

        let touched = || (schema.meetings().iter()).filter(|it| news.touches(schema, it.right));
        let as_nouns =
            touched().filter_map(|it| self.name_for_word(it.right, self.view.constant(it.left)?));
        let places = schema.domains().filter(|it| news.touches(schema, it.0));
        let stated = places.flat_map(|(place, it)| it.few.iter().map(move |it| (place, it)));
        let in_texts = stated.filter(|it| matches!(it.1.source, Source::Sentence(_)));
        let as_nouns = as_nouns.chain(in_texts.filter_map(|it| self.name_for_word(it.0, it.1)));
        warnings.extend(self.first_new(as_nouns));
        let mut seen = FxHashSet::default();
        let joins = touched().filter(|it| it.is_excepted && seen.insert((it.left, it.right)));
        let mut sorted = FxHashMap::default();
        let strangers = joins.filter_map(|it| self.stranger_in_exception(it, &mut sorted));
        warnings.extend(self.first_new(strangers));

        // A new rule may bring a long column together with names that were there before.
        let is_new = |list: &NameList| {
            fresh.iter().any(|it| std::ptr::eq(*it, list))
                || news.circles.is_none() && is_long(list)
        };
        let (new, old): (Vec<_>, Vec<_>) = self.inferred.lists().partition(|it| is_new(it));
        let pairs = (new.iter().enumerate())
            .flat_map(|(at, a)| old.iter().chain(&new[..=at]).map(move |b| (*a, *b)));
        warnings.extend(self.first_new(pairs.flat_map(|(a, b)| self.case_variants(a, b))));
        warnings
    }

    fn meeting(&self, occurrence: &Occurrence) -> Option<&Meeting> {
        match occurrence.at {
            At::Meeting(index) => Some(&self.inferred.schema.meetings()[index]),
            At::Place(..) | At::Elsewhere => None,
        }
    }

    fn node(&self, at: &At) -> Option<Node> {
        let schema = &self.inferred.schema;
        match at {
            At::Place(predicate, position) => schema.place(predicate, *position),
            At::Meeting(index) => Some(schema.meetings()[*index].left),
            At::Elsewhere => None,
        }
    }

    fn circle(&self, at: &At) -> Option<u32> {
        self.inferred.schema.circle(self.node(at)?)
    }

    fn are_joined(&self, a: &At, b: &At) -> bool {
        self.circle(a).is_some_and(|it| Some(it) == self.circle(b))
    }

    pub fn is_label(&self, occurrence: &Occurrence) -> bool {
        matches!(occurrence.value, Value::Text(_))
            || yes_or_no(&occurrence.value).is_some()
            || (self.node(&occurrence.at)).is_some_and(|it| self.inferred.schema.holds_labels(it))
    }

    /// The `Open` of one attribute has nothing to do with the `open` of another.
    fn may_be_one(&self, a: &Occurrence, b: &Occurrence) -> bool {
        self.are_joined(&a.at, &b.at) || !(self.is_label(a) && self.is_label(b))
    }

    fn is_concluded(&self, occurrence: &Occurrence) -> bool {
        (self.meeting(occurrence)).is_some_and(|it| it.manner == Manner::Concluded)
    }

    /// Where a fact or a cell has a value.
    pub fn stated<'a>(&'a self, value: &'a Value) -> impl Iterator<Item = Occurrence> {
        let like = |it: &NameList| it.like(spelling(value).unwrap_or_default());
        let found = self.inferred.lists().flat_map(like);
        found.filter(move |it| it.value == *value)
    }

    /// Whether a value may be stated where no list shows it: in a store, or with a request.
    pub fn is_stated_elsewhere(&self, value: &Value) -> bool {
        let on_disk = self.theory.parts.values().any(|part| match &part.content {
            Content::StoredTable(_, it) => it.sample.as_ref().is_none_or(|it| (it.mentions)(value)),
            _ => false,
        });
        on_disk
            || self.inferred.unseen(self.theory).any(|unit| {
                let mut columns = unit.columns.iter();
                unit.things.iter().any(|it| it.0 == *value)
                    || columns.any(|it| it.is_many || it.few.iter().any(|it| it.value == *value))
            })
    }

    fn miss_in_rule(&self, own: &Occurrence) -> Option<Warning> {
        let (word, written) = (own.spelling(), &self.inferred.written);
        let is_joined = |at: &At| self.are_joined(&own.at, at);
        let lists = || {
            (self.inferred.lists()).filter(|it| !is_long(it) || it.column().is_some_and(is_joined))
        };
        let stated = Vec::from_iter(lists().flat_map(|it| it.like(word)));
        if (stated.iter()).any(|it| it.value == own.value && self.may_be_one(own, it)) {
            return None;
        }
        // Of two spellings that only rules have, the first one that is concluded is taken as right.
        let leads = |it: &Occurrence| match (self.is_concluded(it), self.is_concluded(own)) {
            (true, false) => true,
            (false, true) => false,
            (true, true) | (false, false) => it.source < own.source,
        };
        let in_rules = written.like(word);
        let mut variants = stated.iter().chain(in_rules.iter().filter(|it| leads(it)));
        let is_rival = |it: &Occurrence| are_rivals(&own.value, &it.value);
        if let Some(other) = variants.find(|it| is_rival(it) && self.may_be_one(own, it)) {
            return (!self.is_stated_elsewhere(&own.value)).then(|| self.miss(own, other));
        }
        let same = || in_rules.iter().filter(|it| it.value == own.value);
        let is_settled = same().any(|it| self.is_concluded(it))
            && same().any(|it| sentence(it.source) != sentence(own.source));
        let is_tested = self.meeting(own)?.manner == Manner::Same;
        let is_relevant = |it: &Occurrence| {
            is_joined(&it.at) || !(is_tested || self.is_label(own) || self.is_label(it))
        };
        let concluded = || {
            let near = written.near(word).into_iter();
            near.filter(|it| self.is_concluded(it) && leads(it) && is_joined(&it.at))
                .find(|it| is_rival(it) && !is_settled)
        };
        let mut near = lists().flat_map(|it| it.near(word));
        let other = near
            .find(|it| is_rival(it) && is_relevant(it))
            .or_else(concluded)?;
        let is_known =
            self.stated(&own.value).next().is_some() || self.is_stated_elsewhere(&own.value);
        (!is_known).then(|| self.miss(own, &other))
    }

    pub fn near_misses_of_question(&self, phrase: &Phrase) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let mut seen = FxHashSet::default();
        for meeting in self.view.asked() {
            for (node, other) in [(meeting.left, meeting.right), (meeting.right, meeting.left)] {
                if let Some(constant) = self.view.constant(node).filter(|it| seen.insert(&it.value))
                {
                    let miss = self.miss_in_question(&constant.value, constant.source);
                    warnings.extend(miss.or_else(|| self.name_for_word(other, constant)));
                }
            }
        }
        let (block, place) = (0, phrase.place());
        let others = phrase.names().into_iter().filter(|it| seen.insert(*it));
        let source = Source::Sentence(Site { block, place });
        warnings.extend(others.filter_map(|it| self.miss_in_question(it, source)));
        warnings
    }

    fn miss_in_question(&self, value: &Value, source: Source) -> Option<Warning> {
        let own = Occurrence::of(value, source, At::Elsewhere)?;
        let lists = || self.inferred.lists().chain([&*self.inferred.written]);
        // The model tells at once that it has met a value, and spares a long column its index.
        if lists().any(is_long) && self.theory.database().has_met(value) {
            return None;
        }
        let mut like = Vec::new();
        for list in lists() {
            like.extend(list.like(own.spelling()));
            if like.iter().any(|it| it.value == *value) {
                return None;
            }
        }
        let near = lists().flat_map(|it| it.near(own.spelling()));
        let other = (like.into_iter().chain(near)).find(|it| are_rivals(value, &it.value))?;
        (!self.is_stated_elsewhere(value)).then(|| self.miss(&own, &other))
    }

    fn case_variants<'a>(
        &'a self,
        a: &'a NameList,
        b: &'a NameList,
    ) -> impl Iterator<Item = Warning> {
        let reaches = |long: &NameList, short: &NameList| {
            let is_joined = |at| short.places().any(|it| self.are_joined(at, it));
            !is_long(long) || is_long(short) || long.column().is_some_and(is_joined)
        };
        let is_searched = a.may_differ_in_case_from(b) && reaches(a, b) && reaches(b, a);
        let words = is_searched
            .then(|| a.case_variants(b))
            .into_iter()
            .flatten();
        words.flat_map(|places| {
            let mut places = places.concat();
            places.sort_by_key(|it| it.source);
            let mut seen = FxHashSet::default();
            let miss = |(at, own): (usize, &Occurrence)| {
                let first = places[..at].iter().find(|it| {
                    are_rivals(&own.value, &it.value)
                        && is_same_but_for_case(own.spelling(), it.spelling())
                        && self.may_be_one(own, it)
                })?;
                seen.insert(own.value.clone())
                    .then(|| self.miss(own, first))
            };
            Vec::from_iter(places.iter().enumerate().filter_map(miss))
        })
    }

    /// A name that only an exception's facts have, one edit from a thing that the rule is about.
    /// `sorted` remembers which names are of a kind.
    fn stranger_in_exception(
        &self,
        meeting: &Meeting,
        sorted: &mut FxHashMap<Value, bool>,
    ) -> Option<Warning> {
        let Holder::Place(kind, 0) = self.view.holder(meeting.left) else {
            return None;
        };
        if !matches!(kind.word, Word::Noun(_)) || self.theory.has_stored_tables() {
            return None;
        }
        // The model tells which names are of the kind, and spares a long column its index.
        let relation = self.theory.linked().names.find(kind)?;
        let database = self
            .inferred
            .lists()
            .any(is_long)
            .then(|| self.theory.require(std::slice::from_ref(relation)).ok())
            .flatten();
        let known = self.view.seen(meeting.left).examples;
        let is_member = |value: &Value| {
            known.iter().any(|it| it.value == *value)
                || database
                    .as_ref()
                    .is_some_and(|it| it.count_matching(relation, &[Some(value.clone())]) > 0)
        };
        let circle = self.inferred.schema.circle(meeting.left);
        let is_joined = |at: &At| self.circle(at) == circle;
        let lists = || (self.inferred.lists()).filter(|it| it.column().is_none_or(is_joined));
        let seen = self.view.seen(meeting.right);
        seen.examples.iter().find_map(|example| {
            let own = Occurrence::of(&example.value, example.source, At::Elsewhere)?;
            (!is_member(&own.value)).then_some(())?;
            let is_alone = || self.stated(&own.value).all(|it| it.source == own.source);
            let mut near = lists().flat_map(|it| it.near(own.spelling()));
            let is_other = |it: &Occurrence| {
                is_joined(&it.at) && seen.examples.iter().all(|seen| seen.value != it.value)
            };
            let is_of_a_kind = sorted
                .entry(own.value.clone())
                .or_insert_with(|| self.is_of_a_kind(&own.value));
            (!*is_of_a_kind && is_alone()).then_some(())?;
            Some(self.miss(
                &own,
                &near.find(|it| are_rivals(&own.value, &it.value) && is_other(it))?,
            ))
        })
    }

    /// Whether a fact says a noun of a name, or a table whose template says one has it.
    pub fn is_of_a_kind(&self, value: &Value) -> bool {
        let is_noun = |it: &Predicate| matches!(it.word, Word::Noun(_));
        self.stated(value).any(|it| match (&it.at, it.source) {
            (At::Place(_, column), Source::Cell { block, .. }) => {
                let unit = self.theory.unit(PartId(block));
                unit.is_some_and(|it| it.says_a_noun_of(*column))
            }
            (At::Place(predicate, position), _) => is_noun(predicate) && *position == 0,
            (At::Meeting(_) | At::Elsewhere, _) => false,
        })
    }

    fn miss(&self, own: &Occurrence, other: &Occurrence) -> Warning {
        let (wrong, right) = (self.quoted(&own.value), self.quoted(&other.value));
        let how = match is_same_but_for_case(own.spelling(), other.spelling()) {
            true => "differs only in case from",
            false => "is one letter from",
        };
        let message = format!("{wrong} {how} {right}, but they are two different values");
        let help = match own.source {
            Source::Sentence(_) => format!(
                "if they are one, write {} here",
                self.as_written(&other.value)
            ),
            Source::Cell { .. } => "if they are one, use one spelling in both places".into(),
        };
        let label = (other.source, format!("{right} is written here"));
        self.warning(NEAR_MISS, own.source, (message, help), [label])
    }
}

fn is_long(list: &NameList) -> bool {
    list.column().is_some() && list.len() > MAX_ROWS_SEARCHED_FREELY
}

pub(super) fn sentence(source: Source) -> Source {
    match source {
        Source::Sentence(site) => Source::Sentence(site.origin().into()),
        Source::Cell { .. } => source,
    }
}
