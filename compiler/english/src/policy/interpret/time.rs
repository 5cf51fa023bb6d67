//! Gives the days, periods and rates in a meaning their effect, once the whole sentence is known.

use acec_drs::{Comparison, Referent, Symbol, Term, with_stack};

use super::{Context, Done, Fault, Interpretation, fault, interpret_timelessly, spoken};
use crate::policy::calendar::Days;
use crate::policy::glossary::{Glossary, Uses};
use crate::policy::meaning::{
    Compare, Item, Meaning, Modifier, Said, ScopeId, Sort, Style, WHOLE, Word,
};
use crate::policy::syntax::Sentence;
use crate::policy::words::classes::MOMENTS;

/// Where a statement or comparison stands.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub scope: ScopeId,
    pub index: usize,
    /// For a claim, the condition of the innermost rule around it.
    pub condition: Option<ScopeId>,
    pub is_denied: bool,
    pub is_in_rule: bool,
    pub is_in_description: bool,
    pub is_in_total: bool,
    /// Under "not" or "or", where it gives a variable no value.
    pub is_optional: bool,
}

pub(super) struct Timer<'t> {
    pub meaning: &'t mut Meaning,
    pub glossary: &'t Glossary,
    pub words: &'t [crate::policy::words::Word],
    pub is_surveying: bool,
    pub warnings: &'t mut Vec<Fault>,
    pub spots: Vec<Spot>,
    pub is_dependent: bool,
}

pub(crate) fn interpret(sentence: &Sentence, context: Context) -> Interpretation {
    match sentence {
        Sentence::Dated(dated) if matches!(*dated.sentence, Sentence::Question(_)) => {
            super::time_questions::on_its_day(dated, context)
        }
        Sentence::Dated(dated) => within(&dated.sentence, &dated.days, context),
        _ => within(sentence, &Days::default(), context),
    }
}

pub(super) fn within(sentence: &Sentence, days: &Days, context: Context) -> Interpretation {
    let mut read = interpret_timelessly(sentence, context);
    let Ok(meaning) = &mut read.meaning else {
        return read;
    };
    let mut timer = Timer {
        spots: spots(meaning),
        meaning,
        glossary: context.glossary,
        words: context.words,
        is_surveying: context.is_surveying,
        warnings: &mut read.warnings,
        is_dependent: false,
    };
    let done = timer.run(days);
    read.is_dependent |= timer.is_dependent;
    if let Err(fault) = done {
        read.meaning = Err(fault);
    }
    read
}

pub(super) fn spots(meaning: &Meaning) -> Vec<Spot> {
    let (is_denied, is_in_rule, is_in_description, is_in_total, is_optional) = Default::default();
    let whole = Spot {
        scope: WHOLE,
        index: 0,
        condition: (!meaning.is_question).then_some(WHOLE),
        is_denied,
        is_in_rule,
        is_in_description,
        is_in_total,
        is_optional,
    };
    let mut found = Vec::new();
    collect(meaning, whole, &mut found);
    found
}

fn collect(meaning: &Meaning, outer: Spot, found: &mut Vec<Spot>) {
    for (index, item) in meaning[outer.scope].items.iter().enumerate() {
        let (here, tested) = (
            Spot { index, ..outer },
            Spot {
                condition: None,
                ..outer
            },
        );
        let mut inside =
            |scope, spot| with_stack(|| collect(meaning, Spot { scope, ..spot }, found));
        match item {
            Item::Said(_) | Item::Compare(_) => found.push(here),
            Item::Thing(thing) if meaning[*thing].alias.is_some() => {}
            Item::Thing(thing) => inside(
                meaning[*thing].description,
                Spot {
                    is_in_description: true,
                    ..here
                },
            ),
            Item::Denied(inner) => inside(
                *inner,
                Spot {
                    is_denied: true,
                    ..here
                },
            ),
            Item::Not(inner) | Item::Unprovable(inner) => inside(
                *inner,
                Spot {
                    is_optional: true,
                    ..tested
                },
            ),
            Item::Or(sides) => sides.iter().for_each(|it| {
                inside(
                    *it,
                    Spot {
                        is_optional: true,
                        ..here
                    },
                )
            }),
            Item::Total { over, .. } => inside(
                *over,
                Spot {
                    is_in_total: true,
                    ..tested
                },
            ),
            Item::Count { over, .. } if here.condition.is_none() => inside(
                *over,
                Spot {
                    is_in_total: true,
                    ..here
                },
            ),
            Item::Rule {
                condition,
                conclusion,
                otherwise,
            } => {
                let is_optional = here.condition.is_none();
                inside(
                    *condition,
                    Spot {
                        is_optional,
                        ..tested
                    },
                );
                let concluded = Spot {
                    condition: here.condition.map(|_| *condition),
                    is_in_rule: here.is_in_rule || !meaning.is_idle(*condition),
                    is_optional,
                    ..here
                };
                inside(*conclusion, concluded);
                otherwise.iter().for_each(|it| inside(*it, concluded));
            }
            _ => item.scopes().into_iter().for_each(|it| inside(it, here)),
        }
    }
}

/// The position and the object of the first of these prepositions that a statement has.
pub(super) fn object<'s>(said: &'s Said, prepositions: &[&str]) -> Option<(usize, &'s Term)> {
    let mut modifiers = said.modifiers.iter().enumerate();
    modifiers.find_map(|(at, it)| match it {
        Modifier::Preposition(word, object) if prepositions.contains(&&**word) => {
            Some((at, object))
        }
        _ => None,
    })
}

pub(super) fn preposition(word: &str, object: Term) -> Modifier {
    Modifier::Preposition(word.into(), object)
}

pub(super) fn equality(left: Term, right: Term, token: usize) -> Item {
    Item::Compare(Compare {
        left,
        comparison: Comparison::Equal,
        right,
        modal: None,
        token,
    })
}

pub(super) fn is_attribute(said: &Said) -> bool {
    said.style == Style::Attribute
        || said.style == Style::Amount && matches!(said.word, Word::Owned(_))
}

impl<'t> Timer<'t> {
    fn run(&mut self, days: &Days) -> Done {
        self.is_dependent = self.spots.iter().any(|it| it.condition.is_none());
        let things = self.meaning.things.len();
        self.date_claims(days)?;
        self.date_tests(days)?;
        let has_periods = self.relate_periods(days)?;
        self.convert_rates()?;
        self.read_the_calendar()?;
        if !has_periods && things == self.meaning.things.len() {
            return Ok(());
        }
        self.meaning.close().or_else(|token| {
            fault(
                token,
                "it is not clear which period this is said of",
                "say `in the year` or `in the month` after each value",
            )
        })
    }

    pub(super) fn said(&self, spot: Spot) -> Option<&Said> {
        match &self.meaning[spot.scope].items[spot.index] {
            Item::Said(said) => Some(said),
            _ => None,
        }
    }

    pub(super) fn put(&mut self, spot: Spot, item: Item) {
        self.meaning[spot.scope].items[spot.index] = item;
    }

    /// Leaves an empty scope in an item's place, so that the other spots stay where they are.
    pub(super) fn remove(&mut self, spot: Spot) {
        let each = self
            .meaning
            .open(spot.scope, self.meaning[spot.scope].purpose);
        let (some, things) = Default::default();
        self.put(spot, Item::Generic { each, some, things });
    }

    pub(super) fn change(&mut self, spot: Spot, change: impl FnOnce(&mut Said)) {
        if let Item::Said(said) = &mut self.meaning[spot.scope].items[spot.index] {
            change(said);
        }
    }

    /// A copy of each statement that is claimed, or of each that is tested.
    pub(super) fn statements(&self, are_claimed: bool) -> Vec<(Spot, Said)> {
        let spots = self
            .spots
            .iter()
            .filter(|it| it.condition.is_some() == are_claimed);
        spots
            .filter_map(|it| Some((*it, self.said(*it)?.clone())))
            .collect()
    }

    /// The uses of a statement's word, and of the words that give the same.
    pub(super) fn uses(&self, said: &Said) -> Vec<&'t Uses> {
        let lemma = said.word.lemma();
        let kin = match &said.word {
            Word::Noun(_) => vec![Word::Owned(lemma.clone()), Word::Adjective(lemma.clone())],
            Word::Adjective(_) => vec![
                said.verb
                    .clone()
                    .map_or(Word::Noun(lemma.clone()), Word::Verb),
            ],
            Word::Verb(verb) => vec![Word::Adjective(super::verbs::participle(verb))],
            Word::Owned(_) | Word::Placed(_) => Vec::new(),
        };
        let glossary = self.glossary;
        [&said.word]
            .into_iter()
            .chain(&kin)
            .map(|it| glossary.uses(it))
            .collect()
    }

    pub(super) fn kinds(&self, term: &Term) -> Vec<Symbol> {
        match self.meaning.resolved(term) {
            Term::Referent(thing) => self
                .meaning
                .things
                .get(thing.0 as usize)
                .map_or(Vec::new(), |it| it.kinds.clone()),
            Term::Named(name) => self.glossary.kinds_of(name),
            _ => Vec::new(),
        }
    }

    pub(super) fn holds_days(&self, attribute: &Symbol) -> bool {
        let sort = self.glossary.owned(attribute).sort();
        sort.map_or(MOMENTS.has_head(attribute), |it| *it == Sort::Date)
    }

    /// Whether a term is a day or an instant, as far as its words and the policy show.
    pub(super) fn is_day(&self, term: &Term) -> bool {
        use acec_drs::Operator::{Add, FirstDay, LastDay, Subtract};
        match self.meaning.resolved(term) {
            Term::Date(_) | Term::Today | Term::Now | Term::Expression(FirstDay | LastDay, ..) => {
                true
            }
            Term::Expression(Add | Subtract, left, right) => {
                with_stack(|| self.is_day(left) != self.is_day(right))
            }
            Term::Referent(_) => self
                .kinds(term)
                .first()
                .is_some_and(|it| self.holds_days(it)),
            _ => false,
        }
    }

    /// Looks up the day of a thing: its date, or else the one day that such things are given.
    pub(super) fn day_of(
        &mut self,
        thing: &Term,
        scope: ScopeId,
        token: usize,
    ) -> Done<Option<Term>> {
        let kinds = self.kinds(thing);
        let mut days = self.glossary.attributes(&kinds);
        days.retain(|it| self.holds_days(it));
        let attribute = match (days.iter().find(|it| &****it == "date"), &days[..]) {
            (Some(only), _) | (None, [only]) => (*only).clone(),
            (None, [first, second, ..]) if !self.is_surveying => {
                let [first, second] = [first, second].map(|it| spoken(it));
                let message = format!("this may speak of the {first} or of the {second}");
                return fault(
                    token,
                    message,
                    format!("name it, as in `whose {first} is in 2031`"),
                );
            }
            _ => return Ok(None),
        };
        Ok(Some(Term::Referent(
            self.look_up(attribute, thing, scope, token),
        )))
    }

    pub(super) fn look_up(
        &mut self,
        attribute: Symbol,
        owner: &Term,
        scope: ScopeId,
        token: usize,
    ) -> Referent {
        let value = self.meaning.introduce(scope, token);
        (self.meaning[value].kinds, self.meaning[value].is_definite) =
            (vec![attribute.clone()], true);
        let arguments = vec![Term::Referent(value), owner.clone()];
        let description = self.meaning[value].description;
        self.meaning.say(
            description,
            Said::new(Word::Owned(attribute), arguments, token),
        );
        value
    }
}
