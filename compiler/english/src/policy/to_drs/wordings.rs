//! One fact, many wordings: the ways in which a policy may give what a test asks for.

use acec_drs::{Comparison, Modal, Referent, Symbol, Term};
use acec_stdlib::vocabulary::{Inflection, inflect, lemmas};

use super::{Stance, Writer};
use crate::policy::calendar::Grain;
use crate::policy::glossary::Form;
use crate::policy::glossary::broader_term;
use crate::policy::meaning::{Bounded, Modifier, Said, Sort, Style, Word};
use crate::policy::occasions::Occasion;
use crate::policy::words::classes::{
    AGENTS, MEASURING, PLACES, PLACING, PRIVATIVE, RANKING, RECIPROCAL, WHOLE, head,
};

/// Verbs that make their object one of the subject's own: an order that contains Pen has Pen as an item.
const HOLDING: [&str; 11] = [
    "file", "lodge", "raise", "book", "contain", "include", "hold", "make", "submit", "place",
    "keep",
];

/// A day lies in one time of each kind, so no question needs more.
const MAX_TIMES: usize = 6;

const REQUIRED: [&str; 5] = ["required", "needed", "mandatory", "compulsory", "necessary"];

/// Statements and comparisons that together meet a test.
#[derive(Clone)]
pub(super) struct Way {
    pub locals: Vec<Referent>,
    /// The first is the one that words the test.
    pub said: Vec<Said>,
    pub limits: Vec<(Term, Comparison, Term)>,
    /// The test's own wording, if a denial of that must beat this one.
    pub unless_denied: Option<Said>,
    pub token: usize,
}

impl From<Said> for Way {
    fn from(said: Said) -> Self {
        Self {
            locals: Vec::new(),
            token: said.token,
            said: vec![said],
            limits: Vec::new(),
            unless_denied: None,
        }
    }
}

impl Way {
    pub fn is_plain(&self) -> bool {
        self.locals.is_empty()
            && self.said.len() == 1
            && self.limits.is_empty()
            && self.unless_denied.is_none()
    }

    pub(super) fn with_main(&self, main: Said) -> Self {
        let mut way = self.clone();
        way.said[0] = main;
        way
    }

    /// The way with its bound as a value and comparisons.
    pub(super) fn exact(mut self) -> Self {
        if let Some(Bounded { value, limits, .. }) = self.said[0].bounded.take() {
            self.locals.push(value);
            self.limits.extend(
                limits
                    .into_iter()
                    .map(|(comparison, limit)| (Term::Referent(value), comparison, limit)),
            );
        }
        self
    }
}

fn reworded(said: &Said, word: Word, arguments: Vec<Term>) -> Said {
    Said {
        word,
        arguments,
        verb: None,
        style: Style::Plain,
        ..said.clone()
    }
}

impl Writer<'_> {
    pub(super) fn ways(&mut self, said: &Said, stance: Stance) -> Vec<Way> {
        let canonical = || vec![Way::from(said.clone()).exact()];
        match stance {
            Stance::Claimed => vec![said.with_stated_bound(|_, limit| limit.clone()).into()],
            Stance::Quoted | Stance::Denied => canonical(),
            Stance::Restricting => {
                let mut ways = self.given_ways(said);
                ways.extend(
                    canonical()
                        .into_iter()
                        .filter(|it| !self.glossary.gives(&it.said[0])),
                );
                let terms = self
                    .glossary
                    .terms_under(said.word.lemma())
                    .filter(|_| matches!(said.word, Word::Noun(_)));
                ways.extend(terms.map(|it| {
                    Way::from(reworded(
                        said,
                        Word::Noun(it.clone()),
                        said.arguments.clone(),
                    ))
                }));
                ways
            }
            Stance::Tested => Some(self.given_ways(said))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(canonical),
        }
    }

    /// The ways to meet a test that some sentence or template gives.
    pub(super) fn given_ways(&mut self, said: &Said) -> Vec<Way> {
        let mut wordings = vec![Way::from(said.clone())];
        wordings.extend(self.equivalents(said));
        if let Word::Owned(attribute) = &said.word {
            let (totals, is_sure) = self
                .glossary
                .totals_of(attribute, &self.kinds(&said.arguments[1]));
            wordings.retain(|_| !is_sure);
            wordings.extend(totals.into_iter().map(|it| {
                Way::from(Said {
                    word: Word::Owned(it),
                    ..said.clone()
                })
            }));
        }
        let wordings = wordings.into_iter().flat_map(|it| self.at_each_time(it));
        let mut given = self.given_among(wordings.collect());
        if given.is_empty() || matches!(said.word, Word::Placed(_)) {
            let looser = self.likely_equivalents(said);
            given.extend(self.given_among(looser));
        }
        if said.bounded.is_none() && self.glossary.uses(&said.word).is_denied(said.modal) {
            let is_own = |it: &Way| {
                it.said.first().is_some_and(|it| {
                    (&it.word, &it.arguments, &it.modifiers)
                        == (&said.word, &said.arguments, &said.modifiers)
                })
            };
            given
                .iter_mut()
                .filter(|it| !is_own(it))
                .for_each(|it| it.unless_denied = Some(said.clone()));
            // An answer is worded by the first way.
            let is_asked = self.meaning.is_question && said.modal.is_some();
            if is_asked && !given.is_empty() && !given.iter().any(is_own) {
                given.insert(0, said.clone().into());
            }
        }
        given
    }

    /// What may be done in July may be done on a Friday in July. So a wording with times gives one
    /// for each choice of them that the policy has.
    fn at_each_time(&self, way: Way) -> Vec<Way> {
        let Some(main) = way
            .said
            .first()
            .filter(|it| it.modal.is_some() && self.meaning.is_question)
        else {
            return vec![way];
        };
        let uses = self.glossary.uses(&main.word);
        let modifiers = main.modifiers.iter().cloned();
        let (times, rest): (Vec<_>, Vec<_>) =
            modifiers.partition(|it| Occasion::of(it, self.meaning).is_some());
        if times.is_empty() || times.len() > MAX_TIMES || uses.timing.occasions.is_empty() {
            return vec![way];
        }
        let choice = |bits: usize| {
            let chosen = times.iter().enumerate().filter(|it| bits >> it.0 & 1 == 1);
            let modifiers = rest.iter().chain(chosen.map(|it| it.1)).cloned().collect();
            Said {
                modifiers,
                ..main.clone()
            }
        };
        let of_time = |form: &Form| {
            ["in", "on"].map(|word| form.modifiers.iter().filter(|it| &***it == word).count())
        };
        let is_given = |said: &Said| {
            let own = of_time(&Form::of(said, false));
            (uses.given.iter()).any(|it| it.modal == said.modal && of_time(it) == own)
        };
        let choices = (0..1 << times.len()).map(choice).filter(is_given);
        let ways = Vec::from_iter(choices.map(|it| way.with_main(it)));
        if ways.is_empty() { vec![way] } else { ways }
    }

    fn given_among(&mut self, wordings: Vec<Way>) -> Vec<Way> {
        let mut given = Vec::new();
        for wording in wordings {
            let ways = if wording.said.is_empty() {
                vec![wording]
            } else {
                self.with_values(wording)
            };
            for way in ways {
                let is_same = |other: &Way| {
                    way.is_plain() && other.is_plain() && {
                        let [a, b] = [&way, other].map(|it| &it.said[0]);
                        a.modal.is_some()
                            && (&a.word, &a.arguments, &a.modifiers)
                                == (&b.word, &b.arguments, &b.modifiers)
                    }
                };
                if way.said.iter().all(|it| self.glossary.gives(it)) && !given.iter().any(is_same) {
                    given.push(way);
                }
            }
        }
        given
    }

    fn kinds(&self, term: &Term) -> Vec<Symbol> {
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

    /// The other wordings that say the same.
    fn equivalents(&mut self, said: &Said) -> Vec<Way> {
        let (glossary, mut ways) = (self.glossary, Vec::new());
        let arguments = &said.arguments;
        let as_word = |word: Word| Way::from(reworded(said, word, arguments.clone()));
        let reversed = |word: Word| {
            Way::from(reworded(
                said,
                word,
                arguments.iter().rev().cloned().collect(),
            ))
        };
        let plain = |word: Word, arguments: Vec<Term>| Said::new(word, arguments, said.token);
        match (&said.word, &arguments[..]) {
            (Word::Noun(noun), [thing]) => {
                ways.push(as_word(Word::Adjective(noun.clone())));
                if matches!(&**noun, "staff" | "crew") {
                    ways.extend(
                        [format!("member-of-{noun}"), format!("{noun}-member")]
                            .map(|it| as_word(Word::Noun(it.into()))),
                    );
                }
                if glossary.is_particular(noun) && said.modifiers.is_empty() && said.modal.is_none()
                {
                    let limits =
                        vec![(thing.clone(), Comparison::Equal, Term::Named(noun.clone()))];
                    ways.push(Way {
                        said: Vec::new(),
                        limits,
                        ..said.clone().into()
                    });
                }
                let rest = broader_term(noun).or_else(|| {
                    noun.split_once('-')
                        .filter(|it| PRIVATIVE.has(it.0))
                        .map(|it| it.1.into())
                });
                if let Some(((first, _), rest)) = noun.split_once('-').zip(rest) {
                    let mut firsts = self.labelled(first, thing, said);
                    firsts.push(plain(Word::Adjective(first.into()), vec![thing.clone()]));
                    // A diesel van is a diesel vehicle.
                    ways.extend(
                        glossary
                            .narrower_terms(first, &rest)
                            .into_iter()
                            .filter(|it| it != noun)
                            .map(|it| Way {
                                said: vec![
                                    reworded(said, Word::Noun(it), arguments.clone()),
                                    plain(Word::Noun(rest.clone()), vec![thing.clone()]),
                                ],
                                ..said.clone().into()
                            }),
                    );
                    ways.extend(firsts.into_iter().map(|first| Way {
                        said: vec![
                            reworded(said, Word::Noun(rest.clone()), arguments.clone()),
                            first,
                        ],
                        ..said.clone().into()
                    }));
                }
            }
            (Word::Adjective(adjective), [thing]) => {
                ways.extend(
                    glossary
                        .noun(adjective)
                        .has_instances
                        .then(|| as_word(Word::Noun(adjective.clone()))),
                );
                ways.extend(
                    self.labelled(adjective, thing, said)
                        .into_iter()
                        .map(Way::from),
                );
                if let [Modifier::Preposition(to, other), rest @ ..] = &said.modifiers[..]
                    && &**to == "to"
                    && RECIPROCAL.has(adjective)
                {
                    let to = Modifier::Preposition(to.clone(), thing.clone());
                    ways.push(Way::from(Said {
                        arguments: vec![other.clone()],
                        modifiers: [&[to], rest].concat(),
                        ..said.clone()
                    }));
                }
                if let Some(verb) = said
                    .verb
                    .as_ref()
                    .filter(|_| said.modal.is_some() || !glossary.uses(&said.word).is_concluded())
                {
                    let agent = self.local();
                    let active = reworded(
                        said,
                        Word::Verb(verb.clone()),
                        vec![Term::Referent(agent), thing.clone()],
                    );
                    ways.push(Way {
                        locals: vec![agent],
                        ..active.into()
                    });
                    // What expires on a day has not expired before it.
                    let given = &glossary.uses(&Word::Verb(verb.clone())).given;
                    let is_done = !said.modifiers.is_empty()
                        || given.iter().all(|it| it.modifiers.is_empty());
                    ways.extend(
                        (is_done && given.iter().all(|it| it.arity == 1))
                            .then(|| as_word(Word::Verb(verb.clone()))),
                    );
                }
            }
            (Word::Owned(noun), [thing, owner]) => {
                let had = reworded(
                    said,
                    Word::Verb("have".into()),
                    vec![owner.clone(), thing.clone()],
                );
                let kind = plain(Word::Noun(noun.clone()), vec![thing.clone()]);
                // A delivery of Bo that is premium is a premium delivery of Bo.
                if let Some(((first, _), rest)) =
                    noun.split_once('-').zip(broader_term(noun)).filter(|it| {
                        glossary.has_instances(&it.1)
                            && !RANKING.has(it.0.0)
                            && !glossary.owned(noun).is_given()
                    })
                {
                    let qualities = [Word::Adjective(first.into()), Word::Noun(noun.clone())]
                        .map(|it| plain(it, vec![thing.clone()]));
                    ways.extend(qualities.map(|it| Way {
                        said: vec![
                            reworded(said, Word::Owned(rest.clone()), arguments.clone()),
                            it,
                        ],
                        ..said.clone().into()
                    }));
                }
                let owned = Said {
                    word: Word::Verb("own".into()),
                    ..had.clone()
                };
                // The region of a claim is no region that the claim owns, where nothing else is a region.
                let is_kind = glossary.noun(noun).is_given()
                    || glossary.owned(noun).is_relation
                    || !glossary.owned(noun).is_given();
                for verb in [had, owned].into_iter().filter(|it| {
                    is_kind && glossary.may_be_said_of(&it.word, 1, std::slice::from_ref(noun))
                }) {
                    ways.push(Way {
                        said: vec![verb, kind.clone()],
                        ..said.clone().into()
                    });
                }
                ways.extend(
                    AGENTS
                        .iter()
                        .filter(|it| *it.1 == **noun)
                        .map(|it| as_word(Word::Verb(it.0.into()))),
                );
                ways.extend(
                    MEASURING
                        .iter()
                        .filter(|it| *it.1 == **noun)
                        .map(|it| reversed(Word::Verb(it.0.into()))),
                );
            }
            (Word::Verb(verb), [subject, object]) => {
                ways.extend(
                    AGENTS
                        .iter()
                        .filter(|it| *it.0 == **verb)
                        .map(|it| as_word(Word::Owned(it.1.into()))),
                );
                ways.extend(
                    MEASURING
                        .iter()
                        .filter(|it| *it.0 == **verb)
                        .map(|it| reversed(Word::Owned(it.1.into()))),
                );
                if &**verb == "have" {
                    ways.extend(
                        self.kinds(object)
                            .into_iter()
                            .map(|it| reversed(Word::Owned(it))),
                    );
                }
                let is_anybody = subject.as_referent().is_some()
                    && self.kinds(subject).is_empty()
                    && self.is_used_once(subject);
                if is_anybody || said.modal == Some(Modal::May) {
                    let done = reworded(
                        said,
                        Word::Adjective(inflect(verb, Inflection::Participle).into()),
                        vec![object.clone()],
                    );
                    ways.push(done.into());
                }
            }
            (Word::Verb(verb), [_]) => {
                // "Is standing for election" may have been read as an adjective.
                let forms = [Inflection::Participle, Inflection::Gerund];
                ways.extend(forms.map(|it| as_word(Word::Adjective(inflect(verb, it).into()))));
            }
            _ => {}
        }
        ways
    }

    fn is_used_once(&self, term: &Term) -> bool {
        let all = self.meaning.referents_in(crate::policy::meaning::WHOLE);
        let thing = term
            .as_referent()
            .and_then(|it| self.meaning.things.get(it.0 as usize));
        thing.is_some_and(|it| it.asked.is_none())
            && all
                .iter()
                .filter(|it| Some(**it) == term.as_referent())
                .count()
                == 1
    }

    /// "Its status is Cancelled", for "is cancelled".
    fn labelled(&self, word: &str, thing: &Term, said: &Said) -> Vec<Said> {
        let is_fit = |it: &&(Symbol, Symbol)| {
            said.modal.is_none()
                && said.modifiers.is_empty()
                && self
                    .glossary
                    .may_be_said_of(&Word::Owned(it.0.clone()), 0, &self.kinds(thing))
        };
        let valued = |(attribute, value): &(Symbol, Symbol)| Said {
            style: Style::Attribute,
            ..Said::new(
                Word::Owned(attribute.clone()),
                vec![Term::Named(value.clone()), thing.clone()],
                said.token,
            )
        };
        self.glossary
            .labelled(word)
            .filter(is_fit)
            .map(valued)
            .collect()
    }

    /// The wordings that say the same of things of these kinds, though not of all.
    fn likely_equivalents(&mut self, said: &Said) -> Vec<Way> {
        let (glossary, mut ways) = (self.glossary, Vec::new());
        let Some(subject) = said.bearers().next().cloned() else {
            return ways;
        };
        let kinds = self.kinds(&subject);
        let fits = |word: &Word| glossary.may_be_said_of(word, 0, &kinds);
        let attribute = |attribute: &Symbol, value: &Term| {
            Way::from(Said {
                modifiers: Vec::new(),
                ..reworded(
                    said,
                    Word::Owned(attribute.clone()),
                    vec![value.clone(), subject.clone()],
                )
            })
        };
        let only = match &said.modifiers[..] {
            [Modifier::Preposition(preposition, object)] if said.arguments.len() == 1 => {
                Some((&**preposition, object))
            }
            _ => None,
        };
        match (&said.word, only) {
            (Word::Placed(_), Some((preposition, place))) => {
                let verbs = PLACING
                    .words()
                    .flat_map(|it| [Word::Verb(it.into()), Word::Adjective(it.into())]);
                ways.extend(
                    verbs
                        .filter(fits)
                        .map(|it| Way::from(reworded(said, it, said.arguments.clone()))),
                );
                // "R1 is a request for 12 days"
                ways.extend(kinds.iter().map(|it| {
                    Way::from(reworded(
                        said,
                        Word::Noun(it.clone()),
                        said.arguments.clone(),
                    ))
                }));
                let names_it = |it: &&Symbol| match preposition {
                    "in" | "at" => PLACES.has_head(it),
                    "to" => it.split('-').any(|it| it == "destination"),
                    "from" => it.split('-').any(|it| it == "origin"),
                    _ => false,
                };
                let is_of_place = |it: &&Symbol| {
                    self.kinds(place).contains(it)
                        && matches!(preposition, "in" | "at" | "on" | "for")
                };
                ways.extend(
                    glossary
                        .attributes(&kinds)
                        .into_iter()
                        .filter(|it| names_it(it) || is_of_place(it))
                        .map(|it| attribute(it, place)),
                );
            }
            (Word::Verb(word) | Word::Adjective(word), Some((preposition, object))) => {
                // A permit is required for a job that requires one.
                if preposition == "for" && REQUIRED.contains(&&**word) {
                    let needs = ["require", "need"].map(|it| {
                        reworded(
                            said,
                            Word::Verb(it.into()),
                            vec![object.clone(), subject.clone()],
                        )
                    });
                    ways.extend(needs.map(|it| {
                        Way::from(Said {
                            modifiers: Vec::new(),
                            ..it
                        })
                    }));
                }
                if PLACING.has(word) {
                    ways.push(
                        reworded(
                            said,
                            Word::Placed(preposition.into()),
                            said.arguments.clone(),
                        )
                        .into(),
                    );
                }
                let stem = said.verb.as_ref().unwrap_or(word);
                let moments = glossary
                    .moments_of(stem, &kinds)
                    .into_iter()
                    .filter(|_| matches!(preposition, "on" | "at"));
                ways.extend(moments.map(|it| attribute(it, object)));
            }
            // What a rule gives for no period holds in each.
            (Word::Owned(noun), _)
                if let [Modifier::Preposition(word, period)] = &said.modifiers[..]
                    && &**word == "in"
                    && Grain::of(period, self.meaning).is_some()
                    && glossary.owned(noun).given.iter().all(|it| it.is_by_rule)
                    && !glossary.owned(noun).timing.follows_dates =>
            {
                ways.push(attribute(noun, &said.arguments[0]));
            }
            (Word::Verb(verb), _)
                if matches!(&**verb, "require" | "need")
                    && said.modifiers.is_empty()
                    && let [_, object] = &said.arguments[..] =>
            {
                let modifiers = vec![Modifier::Preposition("for".into(), subject.clone())];
                let required = REQUIRED
                    .map(|it| reworded(said, Word::Adjective(it.into()), vec![object.clone()]));
                ways.extend(required.map(|it| {
                    Way::from(Said {
                        modifiers: modifiers.clone(),
                        ..it
                    })
                }));
                ways.extend(["require", "need"].map(|it| {
                    Way::from(Said {
                        word: Word::Verb(it.into()),
                        ..said.clone()
                    })
                }));
            }
            (Word::Owned(noun), _) if said.modifiers.is_empty() => {
                let (thing, kind) = (
                    &said.arguments[0],
                    Said::new(
                        Word::Noun(noun.clone()),
                        said.arguments[..1].to_vec(),
                        said.token,
                    ),
                );
                let is_held =
                    |it: &Word| fits(it) && glossary.is_said_of(it, 1, std::slice::from_ref(noun));
                let mut held = Vec::from_iter(
                    HOLDING
                        .iter()
                        .map(|it| Word::Verb((*it).into()))
                        .filter(is_held)
                        .map(|it| reworded(said, it, vec![subject.clone(), thing.clone()])),
                );
                let owners = ["owner", "holder"]
                    .map(|it| Word::Owned(it.into()))
                    .into_iter()
                    .filter(|it| glossary.is_said_of(it, 0, std::slice::from_ref(noun)));
                held.extend(
                    owners.map(|it| reworded(said, it, vec![subject.clone(), thing.clone()])),
                );
                for (word, preposition) in [
                    (Word::Verb("belong".into()), "to"),
                    (Word::Placed("in".into()), "in"),
                    (Word::Placed("on".into()), "on"),
                    (Word::Placed("for".into()), "for"),
                ] {
                    let modifiers =
                        vec![Modifier::Preposition(preposition.into(), subject.clone())];
                    held.extend(
                        (glossary.is_said_of(&word, 0, std::slice::from_ref(noun))
                            && glossary.may_be_said_of(&word, 1, &kinds))
                        .then(|| Said {
                            modifiers,
                            ..reworded(said, word.clone(), vec![thing.clone()])
                        }),
                    );
                }
                // Rows settle no kinds, so a name has the things that any of their links ties to it.
                let links = glossary.attributes(std::slice::from_ref(noun)).into_iter();
                let is_link = |it: &&Symbol| {
                    let uses = glossary.owned(it);
                    uses.is_from_cells && uses.sort().is_none_or(|it| *it == Sort::Thing)
                };
                let is_name = matches!(self.meaning.resolved(&subject), Term::Named(_));
                held.extend(links.filter(|it| is_name && is_link(it)).map(|it| {
                    reworded(
                        said,
                        Word::Owned(it.clone()),
                        vec![subject.clone(), thing.clone()],
                    )
                }));
                // The members of a team are those whose team it is.
                let inverses = kinds.iter().map(|it| Symbol::from(head(it))).filter(|it| {
                    glossary.may_be_said_of(&Word::Owned(it.clone()), 0, std::slice::from_ref(noun))
                });
                held.extend(inverses.map(|it| {
                    reworded(
                        said,
                        Word::Owned(it.clone()),
                        vec![subject.clone(), thing.clone()],
                    )
                }));
                ways.extend(held.into_iter().map(|it| Way {
                    said: vec![it, kind.clone()],
                    ..said.clone().into()
                }));
                // The amount paid by Ann is what Ann pays.
                let verbs = noun
                    .rsplit_once('-')
                    .map_or(Vec::new(), |it| lemmas(it.1, Inflection::Participle));
                ways.extend(verbs.into_iter().map(|it| {
                    Way::from(reworded(
                        said,
                        Word::Verb(it.into()),
                        vec![subject.clone(), thing.clone()],
                    ))
                }));
                // The collection date of a sample is the day on which it is collected.
                let event = noun.strip_suffix("-date").or(noun.strip_prefix("date-of-"));
                for word in event
                    .map_or(Vec::new(), |it| glossary.dated_events(it))
                    .into_iter()
                    .filter(|it| fits(it))
                {
                    let modifiers = vec![Modifier::Preposition("on".into(), thing.clone())];
                    ways.push(
                        Said {
                            modifiers,
                            ..reworded(said, word.clone(), vec![subject.clone()])
                        }
                        .into(),
                    );
                }
                let unstressed = noun.split_once('-').filter(|it| WHOLE.has(it.0));
                ways.extend(unstressed.map(|it| {
                    Way::from(Said {
                        word: Word::Owned(it.1.into()),
                        ..said.clone()
                    })
                }));
                // The order total of an order is its total.
                for kind in &kinds {
                    let shorter = noun
                        .strip_prefix(head(kind))
                        .and_then(|it| it.strip_prefix('-'))
                        .map(Symbol::from);
                    let other = shorter.unwrap_or_else(|| format!("{}-{noun}", head(kind)).into());
                    ways.push(
                        Said {
                            word: Word::Owned(other),
                            ..said.clone()
                        }
                        .into(),
                    );
                }
            }
            _ => {}
        }
        ways
    }
}
