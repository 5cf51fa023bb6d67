//! Adds what some sentences say to a glossary.

use std::sync::Arc;

use acec_drs::{Symbol, Term, with_stack};
use rustc_hash::FxHashMap;

use super::{ANY_KIND, Form, Glossary, Named, Usage};
use crate::policy::meaning::{Item, Meaning, Modifier, Said, ScopeId, Sort, Style, WHOLE, Word};
use crate::policy::words::classes::MOMENTS;
use crate::policy::words::classes::{LABELS, MEASURING, OCCASIONS, STATES};
use acec_drs::Referent;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stance {
    Given,
    Denied,
    Tested,
    Mentioned,
}

/// A word as one sentence uses it.
struct Use<'m> {
    meaning: &'m Meaning,
    /// Tells the cells of one template from those of another.
    text: usize,
    said: &'m Said,
    stance: Stance,
    is_by_rule: bool,
}

impl<'m> Use<'m> {
    /// The name or cell that an argument is.
    fn name(&self, term: &Term) -> Option<Symbol> {
        match self.meaning.resolved(term) {
            Term::Named(name) => Some(name.clone()),
            Term::Cell(cell) => Some(format!("{} {}", self.text, cell.pattern).into()),
            _ => None,
        }
    }

    /// Whether a modifier gives a day that is looked up or worked out.
    fn is_day(&self, modifier: &Modifier) -> bool {
        let is_moment = |it: Referent| {
            self.meaning
                .things
                .get(it.0 as usize)
                .is_some_and(|it| it.kinds.iter().any(|it| MOMENTS.has_head(it)))
        };
        matches!(modifier, Modifier::Preposition(word, day) if &**word == "on" && (matches!(day, Term::Expression(..)) || day.as_referent().is_some_and(is_moment)))
    }

    /// Whether a modifier says when a claim holds, so that the claim does not hold without it.
    fn is_limited_by(&self, modifier: &Modifier) -> bool {
        let Modifier::Preposition(preposition, object) = modifier else {
            return false;
        };
        let is_recurring = match self.meaning.resolved(object) {
            Term::Named(name) => OCCASIONS.has(name.to_lowercase().trim_end_matches('s')),
            other => other
                .as_referent()
                .and_then(|it| self.meaning.things.get(it.0 as usize))
                .is_some_and(|it| it.kinds.iter().any(|it| OCCASIONS.has_head(it))),
        };
        let is_state = matches!(self.said.word, Word::Adjective(_));
        let is_later = matches!(&**preposition, "after" | "upon" | "following");
        let is_span = &**preposition == "for"
            && matches!(object, Term::Number(_, Some(unit)) if matches!(&**unit, "hour" | "day" | "week" | "month" | "year"));
        let is_passing = matches!(&**preposition, "during" | "before")
            || is_recurring
            || self.is_by_rule
                && (is_span || STATES.has(self.said.word.lemma()) && self.is_day(modifier));
        self.said.modal.is_none()
            && (is_later && self.is_by_rule
                || is_state
                    && (is_passing || is_later)
                    && (self.is_by_rule
                        || self.said.verb.is_none()
                        || STATES.has(self.said.word.lemma())))
    }

    fn collect(&self, scope: ScopeId, uses: &mut Vec<Self>) {
        let meaning = self.meaning;
        let inside = |scope, stance, is_by_rule, uses: &mut Vec<Self>| {
            with_stack(|| {
                Self {
                    stance,
                    is_by_rule,
                    ..*self
                }
                .collect(scope, uses)
            });
        };
        let denial = if self.stance == Stance::Given {
            Stance::Denied
        } else {
            Stance::Tested
        };
        for item in &meaning[scope].items {
            match item {
                Item::Thing(thing) if meaning[*thing].alias.is_some() => {}
                Item::Thing(thing) => {
                    let stance = if self.stance == Stance::Denied && meaning[scope].items.len() > 1
                    {
                        Stance::Tested
                    } else {
                        self.stance
                    };
                    inside(meaning[*thing].description, stance, self.is_by_rule, uses);
                }
                Item::Said(said) => {
                    uses.push(Self { said, ..*self });
                    said.mentions
                        .into_iter()
                        .for_each(|it| inside(it, Stance::Mentioned, false, uses));
                }
                Item::Denied(inner) => inside(*inner, denial, self.is_by_rule, uses),
                Item::Rule {
                    condition,
                    conclusion,
                    otherwise,
                } => {
                    inside(*condition, Stance::Tested, false, uses);
                    let is_by_rule = self.is_by_rule || !meaning.is_idle(*condition);
                    for claim in [*conclusion].into_iter().chain(*otherwise) {
                        inside(claim, self.stance, is_by_rule, uses);
                    }
                }
                Item::Total { over: inner, .. } | Item::Unprovable(inner) | Item::Not(inner) => {
                    inside(*inner, Stance::Tested, false, uses)
                }
                _ => item
                    .scopes()
                    .into_iter()
                    .for_each(|it| inside(it, self.stance, self.is_by_rule, uses)),
            }
        }
    }
}

impl Glossary {
    /// Takes in the sentences, each with the number of its text. Questions add nothing.
    pub(crate) fn learn<'m>(&mut self, meanings: impl Iterator<Item = (usize, &'m Meaning)>) {
        let nothing = Said::new(Word::Placed(ANY_KIND.into()), Vec::new(), 0);
        let (mut uses, mut particulars, mut people) = (Vec::new(), Vec::new(), Vec::new());
        for (text, meaning) in meanings.filter(|it| !it.1.is_question) {
            Use {
                meaning,
                text,
                said: &nothing,
                stance: Stance::Given,
                is_by_rule: false,
            }
            .collect(WHOLE, &mut uses);
            people.extend(meaning.people.iter().cloned());
            particulars.extend(meaning.things.iter().filter_map(|it| match &it.alias {
                Some(Term::Named(name)) if it.kinds.first() == Some(name) => Some(name.clone()),
                _ => None,
            }));
        }
        let mut usage = Usage::clone(&self.usage);
        usage.particulars.extend(particulars);
        usage.people.extend(people);
        let cells = self.learn_kinds(&uses, &mut usage);
        let before = std::mem::replace(
            &mut self.usage,
            Arc::new(Usage {
                broader: usage.broader.clone(),
                ..Usage::default()
            }),
        );
        let mut widened = FxHashMap::default();
        for used in &uses {
            let kinds = used.said.bearers().map(|term| {
                let kinds = match (used.name(term), term.as_referent()) {
                    (Some(name), _) => cells
                        .get(&name)
                        .map_or_else(|| self.kinds_of(&name), |it| it.kinds.clone()),
                    (None, thing) => thing.map_or(Vec::new(), |it| used.meaning[it].kinds.clone()),
                };
                let widen = |kinds: &Vec<Symbol>| {
                    if kinds.is_empty() {
                        vec![ANY_KIND.into()]
                    } else {
                        self.widened(kinds)
                    }
                };
                Arc::clone(
                    widened
                        .entry(kinds)
                        .or_insert_with_key(|it| Arc::<[Symbol]>::from(widen(it))),
                )
            });
            usage.note(used, &Vec::from_iter(kinds));
        }
        if usage.words.values().any(super::Uses::is_dated) {
            let stated = uses
                .iter()
                .filter(|it| matches!(it.stance, Stance::Given | Stance::Tested));
            let stated = stated.map(|it| (it.meaning, it.said, it.stance == Stance::Tested));
            usage.note_what_follows_dates(&Vec::from_iter(stated));
        }
        self.usage = if usage == *before {
            before
        } else {
            Arc::new(usage)
        };
    }

    /// Notes the nouns of each name, and which nouns go together. Returns those of the cells.
    fn learn_kinds(&mut self, uses: &[Use], usage: &mut Usage) -> FxHashMap<Symbol, Named> {
        let (mut names, mut cells) =
            <(FxHashMap<Symbol, Named>, FxHashMap<Symbol, Named>)>::default();
        for used in uses {
            let (said, is_given) = (
                used.said,
                used.stance == Stance::Given && used.said.modal.is_none(),
            );
            for (place, term) in said.arguments.iter().enumerate() {
                let Some(name) = used.name(term) else {
                    continue;
                };
                let layer = if matches!(term, Term::Cell(_)) {
                    &mut cells
                } else {
                    &mut names
                };
                let named = layer.entry(name).or_default();
                let list = match (&said.word, place) {
                    (Word::Noun(_) | Word::Owned(_), 0) if is_given => &mut named.kinds,
                    (Word::Owned(_), 1)
                        if is_given && matches!(said.arguments[0], Term::Named(_)) =>
                    {
                        &mut named.owns
                    }
                    _ => continue,
                };
                if !list.contains(said.word.lemma()) {
                    list.push(said.word.lemma().clone());
                }
            }
            if let (Word::Noun(noun), Some(thing), true) =
                (&said.word, said.arguments[0].as_referent(), is_given)
            {
                for kind in used.meaning[thing].kinds.iter().filter(|it| *it != noun) {
                    usage
                        .broader
                        .entry(kind.clone())
                        .or_default()
                        .insert(noun.clone());
                    usage
                        .broader
                        .entry(noun.clone())
                        .or_default()
                        .insert(kind.clone());
                }
            }
        }
        while let Some(last) = self.names.pop_if(|it| it.len() < 2 * names.len()) {
            for (name, earlier) in Arc::unwrap_or_clone(last) {
                let named = names.entry(name).or_default();
                for (own, earlier) in [
                    (&mut named.kinds, earlier.kinds),
                    (&mut named.owns, earlier.owns),
                ] {
                    let later = std::mem::replace(own, earlier);
                    let new = Vec::from_iter(later.into_iter().filter(|it| !own.contains(it)));
                    own.extend(new);
                }
            }
        }
        self.names
            .extend((!names.is_empty()).then(|| Arc::new(names)));
        cells
    }
}

impl Usage {
    /// `kinds` are those of the word's bearers.
    fn note(&mut self, used: &Use, kinds: &[Arc<[Symbol]>]) {
        if let (Stance::Mentioned, Word::Noun(term)) = (used.stance, &used.said.word)
            && let Some(noun) = super::broader_term(term)
        {
            self.terms.entry(noun).or_default().insert(term.clone());
        }
        if used.stance == Stance::Mentioned
            || used.said.style == Style::Entailed && used.stance != Stance::Given
        {
            return;
        }
        let stated;
        let mut said = used.said;
        if used.stance == Stance::Given && said.bounded.is_some() {
            stated = said.with_stated_bound(|_, limit| limit.clone());
            said = &stated;
        }
        let uses = self.words.entry(said.word.clone()).or_default();
        let is_numbered = used.said.bounded.is_some()
            || used
                .said
                .arguments
                .iter()
                .any(|it| matches!(it, Term::Number(..) | Term::Expression(..)));
        let is_numbered = is_numbered && said.modal.is_some();
        uses.is_rationed |= is_numbered && used.stance == Stance::Given;
        uses.is_capped |= is_numbered && used.stance == Stance::Denied;
        for (bearers, kinds) in uses.bearers.iter_mut().zip(kinds) {
            bearers.extend(kinds.iter().cloned());
        }
        let first = said.arguments.first().map(|it| used.meaning.resolved(it));
        let thing = first
            .and_then(Term::as_referent)
            .map(|it| &used.meaning[it]);
        let sort = said.sort.clone().or_else(|| thing?.sort.clone());
        if used.stance != Stance::Tested {
            uses.timing.note_occasions(said, used.meaning);
        }
        match used.stance {
            Stance::Given => {}
            Stance::Denied => return uses.denied.extend([(said.modal, used.is_by_rule)]),
            Stance::Tested | Stance::Mentioned => {
                uses.is_tested = true;
                uses.is_ranged_over |= thing.is_some_and(|it| !it.is_definite);
                return uses
                    .compared_with
                    .extend(sort.filter(|it| *it != Sort::Thing));
            }
        }
        uses.given.insert(Form::of(said, used.is_by_rule));
        uses.starts_on_a_day |= used.is_by_rule
            && !STATES.has(said.word.lemma())
            && said.modal.is_none()
            && said.modifiers.iter().any(|it| used.is_day(it));
        uses.limited_by.extend(
            said.modifiers
                .iter()
                .filter(|it| used.is_limited_by(it))
                .filter_map(Modifier::word)
                .cloned(),
        );
        self.note_timing(said, used.meaning, &kinds[0]);
        if said.modal.is_none() && matches!(said.word, Word::Verb(_)) {
            // What weighs something has a weight.
            let measured = MEASURING
                .iter()
                .find(|it| *it.0 == **said.word.lemma())
                .zip(said.sort.clone());
            if let Some(((_, attribute), sort)) = measured {
                kinds[0].iter().for_each(|kind| {
                    self.attributes
                        .entry(kind.clone())
                        .or_default()
                        .extend([Symbol::from(*attribute)])
                });
                self.words
                    .entry(Word::Owned((*attribute).into()))
                    .or_default()
                    .sorts
                    .insert(sort);
            }
            for argument in &said.arguments {
                argument.visit(&mut |term| {
                    if let Term::Number(_, Some(unit)) = term {
                        self.units.insert(unit.clone());
                    }
                });
            }
        }
        if said.modal.is_some() || !matches!(said.word, Word::Noun(_) | Word::Owned(_)) {
            return;
        }
        let uses = self.words.entry(said.word.clone()).or_default();
        uses.is_relation |= said.style == Style::Plain;
        let is_invented = thing.is_some_and(|it| it.token == said.token);
        let is_named = matches!(first, Some(Term::Named(_)));
        if let Some(Sort::Quantity(unit)) = &sort {
            self.units.insert(unit.clone());
        }
        uses.sorts.extend(sort.or(is_named.then_some(Sort::Thing)));
        if let (Some(Term::Named(name)), Word::Noun(_), 0..2) =
            (first, &said.word, uses.instances.len())
        {
            uses.instances.insert(name.clone());
        }
        uses.is_from_cells |= matches!(first, Some(Term::Cell(_)));
        uses.is_amount |= said.style == Style::Amount;
        uses.has_words |=
            matches!(said.arguments[0], Term::Named(ref it) if it.starts_with(char::is_lowercase));
        uses.has_instances |= !is_invented && uses.sort().is_none_or(|it| *it == Sort::Thing);
        if let Word::Owned(attribute) = &said.word {
            for part in used.meaning.totalled_attributes(&said.arguments[0]) {
                let whole = attribute
                    .strip_suffix(&**part)
                    .and_then(|it| it.strip_suffix('-'));
                if let Some(whole) = kinds[0].iter().find(|it| Some(&***it) == whole) {
                    self.totalled
                        .entry(part.clone())
                        .or_default()
                        .insert(whole.clone());
                }
            }
            for kind in kinds[0].iter() {
                self.attributes
                    .entry(kind.clone())
                    .or_default()
                    .insert(attribute.clone());
            }
            if let Some(Term::Named(value)) = first.filter(|_| LABELS.has_head(attribute)) {
                let word = value.to_lowercase().replace(' ', "-").into();
                self.labels
                    .entry(word)
                    .or_default()
                    .insert((attribute.clone(), value.clone()));
            }
        }
    }
}
