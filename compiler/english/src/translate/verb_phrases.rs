//! Verb phrases. Their conditions go into the innermost box that their phrases have opened.

use std::sync::Arc;

use acec_drs::{Atom, Property, Referent, Symbol, Term};

use super::boxes::ScopeKind;
use super::fronted::phrases_of;
use super::things::ThingId;
use super::{ClauseContext, Translator};
use crate::syntax::{
    Adverb, ArgumentRole, Complement, Core, Fronted, Modifier, NounPhrase, VerbPhrase, Word,
};

/// A modifier with its object translated, waiting for its event.
enum Pending<'t> {
    Adverb(&'t Adverb),
    Phrase(&'t Word, Term),
}

/// A verb with its arguments translated.
struct Call<'t> {
    verb: Symbol,
    token: usize,
    arguments: Vec<Term>,
    /// The adjectives after a copula. They describe a further, last argument.
    adjectives: Option<Adjectives<'t>>,
}

struct Adjectives<'t> {
    complement: &'t Complement,
    object: Option<Term>,
    standard: Option<Term>,
}

impl<'t> Translator<'t> {
    pub(super) fn verb_phrase(&mut self, subject: ThingId, phrase: &'t VerbPhrase) {
        self.scoped(|this| {
            this.wrap(phrase.wrappers);
            if this.clause.fronted.is_some() {
                this.read_fronted_if_in_this_box(phrases_of(phrase));
            }
            let mut modifiers = Vec::new();
            this.modifiers(&phrase.before, &mut modifiers);
            if let Some(call) = this.core(subject, &phrase.core) {
                this.modifiers(&phrase.after, &mut modifiers);
                let event = this.call(call);
                modifiers
                    .into_iter()
                    .for_each(|modifier| this.modify(event, modifier));
            }
        });
    }

    fn argument(&mut self, phrase: &'t NounPhrase) -> Term {
        let thing = self.noun_phrase(phrase);
        self.things.term(thing)
    }

    /// Translates the complements. A comparison has no event, and is then complete.
    fn core(&mut self, subject: ThingId, core: &'t Core) -> Option<Call<'t>> {
        let first = self.things.term(subject);
        let call = |verb: &Word, arguments| Call {
            verb: Arc::clone(&verb.entry.lemma),
            token: verb.token,
            arguments,
            adjectives: None,
        };
        Some(match core {
            Core::Verb {
                verb,
                subject: role,
                objects,
            } => {
                let mut arguments: Vec<(ArgumentRole, Term)> = vec![(*role, first)];
                arguments.extend(
                    objects
                        .iter()
                        .map(|(role, object)| (*role, self.argument(object))),
                );
                arguments.sort_by_key(|(role, _)| *role);
                call(verb, arguments.into_iter().map(|(_, term)| term).collect())
            }
            Core::Report(verb, sentences) => call(
                verb,
                vec![first, self.labelled(|this| this.sentences(sentences))],
            ),
            Core::Infinitive(verb, phrase) => {
                // Any pronoun may mean the subject of an infinitive.
                let clause = ClauseContext {
                    subject: self.clause.subject,
                    ..ClauseContext::default()
                };
                let label = self.in_clause(clause, |this| {
                    this.labelled(|this| this.verb_phrase(subject, phrase))
                });
                call(verb, vec![first, label])
            }
            Core::Copula(token, complement) => self.copula(first, *token, complement),
            Core::Bounds(token, bounds) => {
                for (comparison, bound) in bounds {
                    let right = self.value(bound);
                    self.add(
                        Atom::Formula {
                            left: first.clone(),
                            comparison: *comparison,
                            right,
                        },
                        *token,
                    );
                }
                return None;
            }
        })
    }

    /// A box for a that-clause or an infinitive, and the referent that stands for it.
    fn labelled(&mut self, fill: impl FnOnce(&mut Self)) -> Term {
        let label = self.new_referent();
        self.scoped(|this| {
            this.open(ScopeKind::Clause(label));
            fill(this);
        });
        Term::Referent(label)
    }

    fn copula(&mut self, subject: Term, token: usize, complement: &'t Complement) -> Call<'t> {
        let mut call = Call {
            verb: "be".into(),
            token,
            arguments: vec![subject],
            adjectives: None,
        };
        match complement {
            Complement::None => {}
            Complement::Phrase(phrase) => call.arguments.push(self.argument(phrase)),
            Complement::Adjectives(_) => {
                call.adjectives = Some(Adjectives {
                    complement,
                    object: None,
                    standard: None,
                })
            }
            Complement::Adjective {
                object, standard, ..
            } => {
                let object = object.as_ref().map(|object| self.argument(object));
                let standard = standard
                    .as_ref()
                    .map(|(_, standard)| self.argument(standard));
                call.adjectives = Some(Adjectives {
                    complement,
                    object,
                    standard,
                });
            }
        }
        call
    }

    fn call(
        &mut self,
        Call {
            verb,
            token,
            mut arguments,
            adjectives,
        }: Call,
    ) -> Referent {
        arguments.extend(adjectives.map(|adjectives| self.predicative(adjectives)));
        let event = self.new_referent();
        self.add(
            Atom::Predicate {
                event,
                verb,
                arguments,
            },
            token,
        );
        event
    }

    /// A new referent that has the properties.
    fn predicative(
        &mut self,
        Adjectives {
            complement,
            object,
            standard,
        }: Adjectives,
    ) -> Term {
        let subject = Term::Referent(self.new_referent());
        match complement {
            Complement::Adjectives(adjectives) => self.properties(&subject, adjectives),
            Complement::Adjective {
                adjective,
                standard: compared,
                ..
            } => {
                let target = compared.as_ref().map(|(target, _)| *target);
                let (complement, compared) = match object {
                    Some(object) => (Some(object), target.zip(standard)),
                    None => (standard, None),
                };
                let (word, degree) = (&adjective.word, adjective.degree);
                let adjective = Arc::clone(&word.entry.lemma);
                self.add(
                    Atom::Property(Property {
                        subject: subject.clone(),
                        adjective,
                        degree,
                        complement,
                        compared,
                    }),
                    word.token,
                );
            }
            Complement::None | Complement::Phrase(_) => {}
        }
        subject
    }

    fn modifiers(&mut self, modifiers: &'t [Modifier], pending: &mut Vec<Pending<'t>>) {
        for modifier in modifiers {
            match (modifier, self.clause.fronted) {
                (Modifier::Adverbs(adverbs), _) => {
                    pending.extend(adverbs.iter().map(Pending::Adverb))
                }
                (Modifier::Phrase(preposition, object), _) => {
                    pending.push(Pending::Phrase(preposition, self.argument(object)))
                }
                (Modifier::Gap, Some(Fronted::Modifier(Modifier::Phrase(preposition, _)))) => {
                    let object = self.fill_gap();
                    pending.push(Pending::Phrase(preposition, self.things.term(object)));
                }
                (Modifier::Gap, Some(Fronted::Modifier(fronted))) => {
                    self.modifiers(std::slice::from_ref(fronted), pending)
                }
                (Modifier::Gap, _) => unreachable!("a gap has a fronted modifier"),
            }
        }
    }

    fn modify(&mut self, event: Referent, modifier: Pending) {
        match modifier {
            Pending::Adverb(Adverb::Word(graded)) => {
                let adverb = Arc::clone(&graded.word.entry.lemma);
                self.add(
                    Atom::Adverb {
                        event,
                        adverb,
                        degree: graded.degree,
                    },
                    graded.word.token,
                );
            }
            Pending::Adverb(&Adverb::Query(token, word)) => self.add(
                Atom::Query {
                    referent: event,
                    word,
                },
                token,
            ),
            Pending::Phrase(word, object) => {
                let preposition = Arc::clone(&word.entry.lemma);
                self.add(
                    Atom::Preposition {
                        event,
                        preposition,
                        object,
                    },
                    word.token,
                );
            }
        }
    }
}
