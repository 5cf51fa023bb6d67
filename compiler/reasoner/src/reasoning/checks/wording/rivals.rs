//! A condition or question that misses what another sentence says in other words.

use acec_engine::Test;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Stage, VarSupply, Word};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::{TWO_WORDINGS, UNNAMED_PERMISSION};
use acec_stdlib::vocabulary::{Class, Gender, Layer, look_up};

use super::Suspicion;
use super::index::Index;
use super::kinship::{modifiers_beyond, plain_adjective, reworded};
use super::speech::{indefinite, spoken, valued};
use crate::answers::Verdict;
use crate::reasoning::usage::claims::{
    Claim, Claims, Expression, Sense, Source, is_permission, lemma, prohibits,
};
use crate::reasoning::usage::conditions::{Asker, Tested};
use crate::reasoning::usage::{CLASSIFIERS, Status, status_word};

/// Another way to say what is tested.
struct Rival {
    atom: Atom,
    sense: Sense,
    /// What must hold beside the atom.
    also: Option<Atom>,
    site: Site,
    /// Whether it is known without the model that the two are about the same things.
    is_certain: bool,
    /// The tested wording, then the rival one.
    wordings: [String; 2],
    /// A rule that concludes the tested wording from the rival one.
    bridge: Option<String>,
}

pub fn suspicions(tested: &Tested, index: &Index) -> Vec<Suspicion> {
    let mut search = Search {
        tested,
        sense: tested.sense,
        index,
        supply: VarSupply::of(Stage::Lookup),
        found: Vec::new(),
    };
    search.modals_and_voices();
    search.opposites();
    if tested.atom.predicate.modals.is_empty() {
        search.having();
        search.statuses();
    }
    // A policy grants each thing of the kind, beside the unnamed one.
    if tested.sense == Sense::Affirmed && is_permission(&tested.atom.predicate) && !index.is_policy
    {
        search.unnamed_objects();
    }
    if tested.decides_verdict() {
        search.sense = Sense::Denied;
        search.modals_and_voices();
        search.opposites();
    }
    search.found
}

fn is_person(noun: &str) -> bool {
    let head = noun.rsplit('-').next().unwrap_or(noun);
    look_up(head, Layer::WordNet).iter().any(|it| {
        matches!(
            it.class,
            Class::Noun(_, Gender::Human | Gender::Masculine | Gender::Feminine)
        )
    })
}

struct Search<'a> {
    tested: &'a Tested<'a>,
    /// A yes/no question also tests the denial of what it asks.
    sense: Sense,
    index: &'a Index<'a>,
    supply: VarSupply,
    found: Vec<Suspicion>,
}

impl Search<'_> {
    /// "May" beside "can", "must not" beside "cannot", and "rejects" beside "is rejected".
    fn modals_and_voices(&mut self) {
        let (atom, sense) = (self.tested.atom, self.sense);
        let own = &*atom.predicate;
        for claims in self.index.same_deed(own) {
            let other = &*claims.predicate;
            let has_like_modals =
                own.modals == other.modals || is_permission(own) && is_permission(other);
            let is_alike = sense == claims.sense && has_like_modals
                || prohibits(own, sense) && prohibits(other, claims.sense);
            let is_passive = |it: &Predicate| plain_adjective(&it.word).is_some();
            // That a thing is rejected does not say by whom. It matters all the same where an
            // exception would be missed, unless a rule derives it from what is tested.
            let is_exception = || {
                let own = Expression::of(own, sense);
                !self.tested.is_positive && !self.index.is_bridged(&own, &claims.expression())
            };
            let says_as_much = match (is_passive(own), is_passive(other), sense) {
                (false, true, Sense::Affirmed) => {
                    is_permission(own) || self.is_anybody(&atom.args[0]) || is_exception()
                }
                // One refusal does not deny that a thing is approved.
                (true, false, Sense::Denied | Sense::Forbidden(_)) => false,
                _ => true,
            };
            if is_alike && says_as_much && claims.expression() != Expression::of(own, sense) {
                let is_active =
                    is_passive(own) && other.word.places() == 2 && own.modals.is_empty();
                let bridge = is_active.then(|| {
                    let (active, passive) = (spoken(other, sense), spoken(own, sense));
                    format!("If X {active} Y then Y {passive}.")
                });
                self.reworded(claims, bridge);
            }
        }
    }

    fn is_anybody(&self, arg: &Arg) -> bool {
        let is_asked = |var| matches!(self.tested.asker, Asker::Question(all) if all.contains(var));
        arg.as_var().is_some_and(|it| !is_asked(it))
            && !self.tested.is_beside(|it| it.args.contains(arg))
    }

    /// "Ineligible" beside "not eligible".
    fn opposites(&mut self) {
        let own = &self.tested.atom.predicate;
        for claims in self.index.opposites(&own.word) {
            let is_prefixed =
                lemma(own).map(|it| it.len()) > lemma(&claims.predicate).map(|it| it.len());
            let is_alike = match (self.sense, claims.sense) {
                (Sense::Affirmed, Sense::Denied) => is_prefixed,
                (Sense::Denied, Sense::Affirmed) => true,
                _ => false,
            };
            if is_alike && claims.predicate.modals == own.modals {
                self.reworded(claims, None);
            }
        }
    }

    fn reworded(&mut self, claims: &Claims, bridge: Option<String>) {
        let own = &self.tested.atom.predicate;
        if !modifiers_beyond(own, &claims.predicate).is_empty() {
            return;
        }
        let atom = reworded(self.tested.atom, claims, &mut self.supply);
        let Some((site, is_certain)) = self.best(claims.fitting(&atom.args), &atom) else {
            return;
        };
        self.report(Rival {
            wordings: [
                spoken(own, self.sense),
                spoken(&atom.predicate, claims.sense),
            ],
            atom,
            sense: claims.sense,
            also: None,
            site,
            is_certain,
            bridge,
        });
    }

    /// The claim to cite, and whether it is surely about the things that are tested.
    fn best<'c>(
        &self,
        claims: impl Iterator<Item = &'c Claim>,
        atom: &Atom,
    ) -> Option<(Site, bool)> {
        let is_certain = |claim: &Claim| {
            let mut pairs = claim.fillers.iter().zip(&atom.args);
            let shares_a_thing = pairs.any(|(filler, arg)| {
                let nouns = self.tested.nouns(arg);
                filler.constant.is_some() && filler.constant.as_ref() == arg.as_value()
                    || filler.nouns().any(|it| nouns.contains(&it))
            });
            claim.source == Source::StoredRow || claim.source.is_rule() && shares_a_thing
        };
        let others = claims.filter(|it| it.site.origin() != self.tested.site.origin());
        let judged = others.map(|it| (it.site, is_certain(it)));
        judged.min_by_key(|(_, is_certain)| !is_certain)
    }

    /// "Has a child" beside "a child of".
    fn having(&mut self) {
        let (atom, sense) = (self.tested.atom, self.sense);
        let have = Word::Verb {
            lemma: "have".into(),
            places: 2,
        };
        let fits = |claims: &&Claims, word: &Word| {
            claims.sense == sense && *claims.predicate == Predicate::plain(word.clone())
        };
        let swapped = |claims: &Claims| {
            let args = vec![atom.args[1].clone(), atom.args[0].clone()];
            Atom::new(claims.predicate.clone(), args)
        };
        if atom.predicate.word == have {
            for noun in self.tested.nouns(&atom.args[1]) {
                let (of, a_noun) = (Word::NounOf(Some(noun.clone())), indefinite(noun));
                for claims in self.index.claims(noun).iter().filter(|it| fits(it, &of)) {
                    let atom = swapped(claims);
                    if let Some((site, is_certain)) = self.best(claims.fitting(&atom.args), &atom) {
                        self.report(Rival {
                            atom,
                            sense,
                            also: None,
                            site,
                            is_certain,
                            wordings: [format!("has {a_noun}"), format!("{a_noun} of")],
                            bridge: Some(format!("If Y is {a_noun} of X then X has Y.")),
                        });
                    }
                }
            }
        } else if let (Word::NounOf(Some(noun)), Sense::Affirmed) = (&atom.predicate.word, sense) {
            let (kind, a_noun) = (Word::Noun(noun.clone()), indefinite(noun));
            for claims in self
                .index
                .claims("have")
                .iter()
                .filter(|it| fits(it, &have))
            {
                let is_stated_alone = self.index.claims(noun).iter().any(|it| fits(it, &kind));
                let is_named = |claim: &Claim| claim.fillers[1].nouns().any(|it| it == noun);
                let is_open =
                    |claim: &Claim| is_stated_alone && claim.fillers[1].nouns().count() == 0;
                let rival = swapped(claims);
                let named = self.best(
                    claims.fitting(&rival.args).filter(|it| is_named(it)),
                    &rival,
                );
                let open = claims.fitting(&rival.args).find(|it| is_open(it));
                if let Some((site, is_certain)) = named.or(open.map(|it| (it.site, false))) {
                    let thing = vec![atom.args[0].clone()];
                    self.report(Rival {
                        atom: rival,
                        sense,
                        also: Some(Atom::new(Predicate::plain(kind.clone()), thing)),
                        site,
                        is_certain,
                        wordings: [format!("{a_noun} of"), format!("has {a_noun}")],
                        bridge: Some(format!("If X has {a_noun} Y then Y is {a_noun} of X.")),
                    });
                }
            }
        }
    }

    /// "Is cancelled" beside "the status of … is Cancelled".
    fn statuses(&mut self) {
        let (atom, own) = (self.tested.atom, &self.tested.atom.predicate);
        let describes = |word: &Word, attribute: &str| match word {
            Word::Noun(_) => CLASSIFIERS.contains(&attribute),
            word => plain_adjective(word).is_some(),
        };
        let (Some(word), Sense::Affirmed) = (lemma(own), self.sense) else {
            return;
        };
        if let [thing] = &atom.args[..] {
            let stored = match self.tested.is_asked() {
                true => self.index.stored_statuses(word),
                false => Vec::new(),
            };
            for status in self.index.statuses(word).into_iter().chain(&stored) {
                let attribute = lemma(&status.attribute).map_or("", |it| it);
                if describes(&own.word, attribute)
                    && status.attribute.arity() == 2
                    && !self.would_make_a_person(status)
                {
                    let args = vec![Arg::Value(status.value.clone()), thing.clone()];
                    let wordings = [
                        spoken(own, Sense::Affirmed),
                        valued(&status.attribute, &status.value),
                    ];
                    self.report(Rival {
                        atom: Atom::new(status.attribute.clone(), args),
                        sense: Sense::Affirmed,
                        also: None,
                        site: status.site,
                        is_certain: false,
                        bridge: Some(format!("If {} then X {}.", wordings[1], wordings[0])),
                        wordings,
                    });
                }
            }
        } else if let (Word::NounOf(_), [Arg::Value(value), owner]) = (&own.word, &atom.args[..]) {
            for claims in status_word(value).map_or(Vec::new(), |it| self.index.claims(&it)) {
                let other = &claims.predicate;
                if claims.sense == Sense::Affirmed
                    && describes(&other.word, word)
                    && other.modals.is_empty()
                    && other.arity() == 1
                {
                    let wordings = [valued(own, value), spoken(other, Sense::Affirmed)];
                    self.report(Rival {
                        atom: Atom::new(other.clone(), vec![owner.clone()]),
                        sense: Sense::Affirmed,
                        also: None,
                        site: claims.examples[0].site,
                        is_certain: false,
                        bridge: Some(format!("If X {} then {}.", wordings[1], wordings[0])),
                        wordings,
                    });
                }
            }
        }
    }

    /// Whether a policy tests a noun for people, and gives this status only to things. An account whose
    /// role is "user" is no user.
    fn would_make_a_person(&self, status: &Status) -> bool {
        let tested = self.tested.atom.predicate.word.noun();
        if !self.index.is_policy || !tested.is_some_and(|it| is_person(it)) {
            return false;
        }
        let claims = lemma(&status.attribute).map_or(Vec::new(), |it| self.index.claims(it));
        let own = claims.iter().filter(|it| it.predicate == status.attribute);
        let owners = own.flat_map(|it| &it.examples).map(|it| &it.fillers[1]);
        let names = Vec::from_iter(owners.clone().filter_map(|it| it.constant.as_ref()));
        let is_of_an_owner =
            |it: &Claim| (it.fillers[0].constant.as_ref()).is_some_and(|it| names.contains(&it));
        let all = self
            .index
            .usages
            .iter()
            .flat_map(|it| it.claims.values().flatten());
        let stated =
            all.filter(|it| it.predicate.arity() == 1 && it.examples.iter().any(is_of_an_owner));
        let stated = stated.filter_map(|it| it.predicate.word.noun());
        let nouns = Vec::from_iter(owners.flat_map(|it| it.nouns()).chain(stated));
        !nouns.is_empty() && !nouns.iter().any(|it| is_person(it))
    }

    fn report(&mut self, rival: Rival) {
        let tested = self.tested;
        let own = Expression::of(&tested.atom.predicate, self.sense);
        let other = Expression::of(&rival.atom.predicate, rival.sense);
        let is_rival = |it: &Atom| {
            it.predicate == rival.atom.predicate
                && it.args.iter().any(|arg| tested.atom.args.contains(arg))
        };
        // A rule that joins the two wordings must itself test one of them.
        let joins_them =
            !tested.is_asked() && self.index.is_bridged(&own, &other) && rival.is_certain;
        if tested.is_beside(is_rival) || self.index.is_bridged(&other, &own) || joins_them {
            return;
        }
        let [own, other] = &rival.wordings;
        let message = format!("`{own}` and `{other}` are different relations");
        let help = match rival.bridge {
            Some(rule) => format!("use one wording in both places, or join them: `{rule}`"),
            None => format!("write `{own}` in both places, or `{other}` in both"),
        };
        let problem = Problem::new(TWO_WORDINGS, tested.site, message).help(help);
        let mut suspicion = Suspicion::new(problem, rival.site, format!("this says `{other}`"));
        // A policy joins most wordings, so only an example shows that it has missed one.
        if rival.is_certain && !tested.is_asked() && !self.index.is_policy {
            suspicion.problem.diagnostic.message += ", so this misses what the other sentence says";
            return self.found.push(suspicion);
        }
        // "Owned by Cy" states both wordings, and is not missed.
        let is_active = matches!(tested.atom.predicate.word, Word::Verb { places: 2, .. });
        let has_no_agent = (self.index.is_policy
            && is_active
            && plain_adjective(&rival.atom.predicate.word).is_some())
        .then(|| {
            let (agent, mut deed) = (self.supply.fresh("agent"), tested.atom.clone());
            deed.args[0] = agent.arg();
            let mut by_anybody = Phrase::from(self.sense.test(deed));
            by_anybody.locals.push(agent);
            Form::Unprovable(by_anybody).at(tested.site.place)
        });
        let has_no_agent = has_no_agent.filter(|_| tested.atom.predicate.modals.is_empty());
        let mut shown = Phrase::from(rival.sense.test(rival.atom));
        shown
            .parts
            .extend(rival.also.map(|it| Sense::Affirmed.test(it)));
        self.push(
            suspicion,
            shown.parts.iter().cloned().chain(has_no_agent).collect(),
            ", so this misses that",
            shown,
        );
    }

    /// Keeps a suspicion for the case that `parts` hold where the tested atom does not.
    fn push(&mut self, suspicion: Suspicion, parts: Vec<Part>, lead: &'static str, shown: Phrase) {
        let tested = self.tested;
        let missed = Form::Unprovable(self.sense.test(tested.atom.clone()).into());
        let parts = [tested.setting(), parts, vec![missed.at(tested.site.place)]].concat();
        let mut suspicion = suspicion.if_found(parts, lead, shown);
        suspicion.harmless_at = match self.sense == tested.sense {
            true => tested.is_positive.then_some(Verdict::Yes),
            false => Some(Verdict::No),
        };
        self.found.push(suspicion);
    }

    /// "Can approve a claim", tested of a named claim.
    fn unnamed_objects(&mut self) {
        let (tested, own) = (self.tested, &self.tested.atom.predicate);
        let is_particular = |arg: &Arg| match (arg.as_var(), tested.asker) {
            (Some(var), Asker::Question(asked)) => !var.imagined.0 || asked.contains(var),
            (Some(var), Asker::Rule(_)) => !var.imagined.0,
            (None, _) => true,
        };
        let groups = lemma(own).map_or(Vec::new(), |it| self.index.claims(it));
        let grants = groups
            .into_iter()
            .filter(|it| it.has_unnamed && it.sense == Sense::Affirmed && it.predicate == *own);
        for claim in grants.flat_map(|it| it.fitting(&tested.atom.args)) {
            for (at, filler) in claim.fillers.iter().enumerate() {
                let thing = &tested.atom.args[at];
                let Some(noun) = (filler.nouns().next()).filter(|_| filler.is_unnamed) else {
                    continue;
                };
                if !is_particular(thing) {
                    continue;
                }
                let unnamed = self.supply.fresh(noun.clone()).arg();
                let mut granted = tested.atom.clone();
                granted.args[at] = unnamed.clone();
                let mut parts = vec![Sense::Affirmed.test(granted)];
                for word in &filler.descriptions {
                    let word = word
                        .noun()
                        .map_or(word.clone(), |it| Word::Noun(it.clone()));
                    let described = Atom::new(Predicate::plain(word), vec![thing.clone()]);
                    parts.push(Sense::Affirmed.test(described));
                }
                parts.push(Form::Is(Test::Named, false, unnamed).at(tested.site.place));
                let (deed, a_noun) = (spoken(own, Sense::Affirmed), indefinite(noun));
                let message = format!("`{deed}` is granted for one unnamed {noun}");
                let help =
                    format!("to cover each, write `every {noun}` for `{a_noun}` in the grant");
                let problem = Problem::new(UNNAMED_PERMISSION, tested.site, message).help(help);
                let suspicion =
                    Suspicion::new(problem, claim.site, format!("this says `{a_noun}`"));
                let shown = Sense::Affirmed.test(tested.atom.clone()).into();
                self.push(suspicion, parts, ", so it does not follow that", shown);
            }
        }
    }
}
