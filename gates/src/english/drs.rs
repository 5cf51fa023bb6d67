//! Well-formed DRSs.
//!
//! A sketch is drawn first, with indices where referents will stand. Filling it in picks each from
//! those that are accessible there, so every sketch, and every shrunk one, is well formed.

use acec_drs::{
    Atom, Comparison, Condition, Degree, Drs, Keyword, Modal, NounClass, Number, Object, Operator,
    Place, Property, Quantifier, Referent, Symbol, Term, Total, TotalKind,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A well-formed DRS in APE's notation, with acec's extensions. Its names and strings hold any
/// characters. It need not be one that an ACE text has, or one that acec gives a meaning.
pub fn drs_notations() -> impl Strategy<Value = String> {
    vec(sketch(), 1..4).prop_map(|sketches| Filler::default().boxes(&[&sketches])[0].to_string())
}

#[derive(Clone, Debug)]
enum Sketch {
    Thing(Noun),
    Verb(&'static str, Vec<Argument>, Option<Argument>),
    Adjective(Argument, &'static str, Option<Argument>),
    Formula(Argument, Comparison, Argument),
    Unary(fn(Drs) -> Condition, Vec<Sketch>),
    Binary(fn(Drs, Drs) -> Condition, Vec<Sketch>, Vec<Sketch>),
    Clause(Argument, Vec<Sketch>),
    Bounded(&'static str, Quantifier, Argument),
    Total(TotalKind),
}

#[derive(Clone, Debug)]
struct Noun {
    lemma: &'static str,
    count: usize,
    adjective: Option<&'static str>,
    owner: Option<Argument>,
}

/// An accessible thing, if one is asked for and there is one; else the value.
#[derive(Clone, Debug)]
struct Argument(Option<Index>, Term);

fn value() -> impl Strategy<Value = Term> {
    let number =
        "-?[0-9]{1,25}(\\.[0-9]{1,4})?".prop_map(|it| Number::parse(&it).expect("it is a number"));
    let unit = option::weighted(0.3, select(&["kg", "cm", "EUR"][..]).prop_map(Symbol::from));
    let number = (number, unit)
        .prop_map(|(number, unit)| Term::Number(number, unit))
        .boxed();
    let operators = Vec::from_iter(
        Operator::ALL
            .iter()
            .copied()
            .take_while(|&it| it != Operator::Concatenate),
    );
    let arithmetic = number.clone().prop_recursive(3, 6, 2, move |inner| {
        (select(operators.clone()), inner.clone(), inner).prop_map(|(operator, left, right)| {
            Term::Expression(operator, left.into(), right.into())
        })
    });
    let single = prop_oneof![
        6 => select(&["Ann", "Tom", "Order-1"][..]).prop_map(|name| Term::Named(name.into())),
        1 => "[^\\s\\pC]{1,6}".prop_map(|name| Term::Named(name.into())),
        1 => "(?s).{0,6}".prop_map(|text| Term::String(text.into())),
        1 => "20[0-9]{2}-0[1-9]-1[0-9]".prop_map(|day| Term::Date(day.into())),
        1 => Just(Term::Today),
        2 => number,
    ]
    .boxed();
    prop_oneof![
        12 => single.clone(),
        1 => arithmetic,
        1 => vec(single.clone(), 0..3).prop_map(Term::List),
        1 => vec(single, 0..3).prop_map(Term::Set),
    ]
}

fn sketch() -> impl Strategy<Value = Sketch> {
    let argument = (option::weighted(0.8, any::<Index>()), value())
        .prop_map(|(index, value)| Argument(index, value))
        .boxed();
    let argument = move || argument.clone();
    let lemma = || select(&["clerk", "order", "badge"][..]);
    let adjective = || select(&["busy", "urgent"][..]);
    let count = prop_oneof![4 => Just(1), 1 => 2..5_usize];
    let noun = (
        lemma(),
        count,
        option::weighted(0.3, adjective()),
        option::weighted(0.2, argument()),
    )
        .prop_map(|(lemma, count, adjective, owner)| Noun {
            lemma,
            count,
            adjective,
            owner,
        });
    let frames = select(&[("wait", 1), ("know", 2), ("sign", 2), ("give", 3)][..]);
    let verb = (
        frames,
        vec(argument(), 3),
        option::weighted(0.2, argument()),
    )
        .prop_map(|((verb, arity), arguments, place)| {
            Sketch::Verb(verb, arguments[..arity].to_vec(), place)
        });
    let bounds = select(
        &[
            Quantifier::AtMost,
            Quantifier::LessThan,
            Quantifier::Exactly,
        ][..],
    );
    let leaf = prop_oneof![
        6 => noun.prop_map(Sketch::Thing),
        8 => verb,
        2 => (argument(), adjective(), option::of(argument())).prop_map(|(a, b, c)| Sketch::Adjective(a, b, c)),
        1 => (argument(), select(ace_comparisons()), argument()).prop_map(|(a, b, c)| Sketch::Formula(a, b, c)),
        1 => (lemma(), bounds, argument()).prop_map(|(a, b, c)| Sketch::Bounded(a, b, c)),
        1 => select(TotalKind::ALL).prop_map(Sketch::Total),
    ];
    let unary: &[fn(Drs) -> Condition] = &[
        Condition::Not,
        Condition::NotProvable,
        |inner| Condition::Modal(Modal::Can, inner),
        |inner| Condition::Modal(Modal::Must, inner),
    ];
    let binary: &[fn(Drs, Drs) -> Condition] =
        &[Condition::Or, |antecedent, consequent| Condition::Implies {
            antecedent,
            consequent,
        }];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        let inner = || vec(inner.clone(), 1..4);
        prop_oneof![
            3 => (select(unary), inner()).prop_map(|(a, b)| Sketch::Unary(a, b)),
            4 => (select(binary), inner(), inner()).prop_map(|(a, b, c)| Sketch::Binary(a, b, c)),
            1 => (argument(), inner()).prop_map(|(a, b)| Sketch::Clause(a, b)),
        ]
    })
}

#[derive(Default)]
struct Filler {
    next: u32,
    accessible: Vec<Referent>,
}

fn state(drs: &mut Drs, atom: Atom) {
    let place = Place {
        sentence: 1,
        token: None,
    };
    drs.conditions.push(Condition::Atom(atom, place));
}

impl Filler {
    /// Fills boxes of which each sees the earlier ones.
    fn boxes(&mut self, sketches: &[&[Sketch]]) -> Vec<Drs> {
        let outer = self.accessible.len();
        let mut boxes = vec![Drs::default(); sketches.len()];
        for (drs, sketches) in boxes.iter_mut().zip(sketches) {
            sketches.iter().for_each(|sketch| self.fill(drs, sketch));
        }
        self.accessible.truncate(outer);
        boxes
    }

    fn declare(&mut self, drs: &mut Drs) -> Referent {
        self.next += 1;
        drs.referents.push(Referent(self.next));
        Referent(self.next)
    }

    fn term(&self, Argument(index, value): &Argument) -> Term {
        match index {
            Some(index) if !self.accessible.is_empty() => {
                Term::Referent(*index.get(&self.accessible))
            }
            _ => value.clone(),
        }
    }

    fn noun(
        &mut self,
        drs: &mut Drs,
        lemma: &str,
        quantifier: Quantifier,
        count: usize,
    ) -> Referent {
        let referent = self.declare(drs);
        let quantity = Some((quantifier, count.into()));
        let object = Object {
            referent,
            noun: lemma.into(),
            class: NounClass::Countable,
            unit: None,
            quantity,
        };
        state(drs, Atom::Object(object));
        referent
    }

    fn verb(&mut self, drs: &mut Drs, verb: &str, arguments: Vec<Term>) -> Referent {
        let event = self.declare(drs);
        state(
            drs,
            Atom::Predicate {
                event,
                verb: verb.into(),
                arguments,
            },
        );
        event
    }

    fn fill(&mut self, drs: &mut Drs, sketch: &Sketch) {
        match sketch {
            Sketch::Thing(noun) => {
                let thing = self.noun(drs, noun.lemma, Quantifier::Equal, noun.count);
                if let Some(adjective) = noun.adjective {
                    state(drs, property(thing, adjective, None));
                }
                if let Some(owner) = &noun.owner {
                    state(
                        drs,
                        Atom::Of {
                            owned: Term::Referent(thing),
                            owner: self.term(owner),
                        },
                    );
                }
                self.accessible.push(thing);
            }
            Sketch::Verb(verb, arguments, place) => {
                let event = self.verb(
                    drs,
                    verb,
                    arguments.iter().map(|it| self.term(it)).collect(),
                );
                if let Some(place) = place {
                    state(
                        drs,
                        Atom::Preposition {
                            event,
                            preposition: "near".into(),
                            object: self.term(place),
                        },
                    );
                }
            }
            Sketch::Adjective(subject, adjective, other) => {
                let complement = self.declare(drs);
                state(
                    drs,
                    property(
                        complement,
                        adjective,
                        other.as_ref().map(|it| self.term(it)),
                    ),
                );
                self.verb(
                    drs,
                    "be",
                    vec![self.term(subject), Term::Referent(complement)],
                );
            }
            Sketch::Formula(left, comparison, right) => {
                state(
                    drs,
                    Atom::Formula {
                        left: self.term(left),
                        comparison: *comparison,
                        right: self.term(right),
                    },
                );
            }
            Sketch::Unary(operator, inner) => drs
                .conditions
                .extend(self.boxes(&[inner]).pop().map(operator)),
            Sketch::Binary(operator, first, second) => {
                let mut boxes = self.boxes(&[first, second]);
                drs.conditions
                    .push(operator(boxes.remove(0), boxes.remove(0)));
            }
            Sketch::Clause(subject, inner) => {
                let label = self.declare(drs);
                self.verb(
                    drs,
                    "believe",
                    vec![self.term(subject), Term::Referent(label)],
                );
                drs.conditions
                    .push(Condition::Clause(label, self.boxes(&[inner]).remove(0)));
            }
            Sketch::Bounded(lemma, quantifier, subject) => {
                let start = drs.conditions.len();
                let counted = self.noun(drs, lemma, *quantifier, 3);
                self.verb(
                    drs,
                    "know",
                    vec![self.term(subject), Term::Referent(counted)],
                );
                let listed = drs.conditions.split_off(start);
                drs.conditions.push(Condition::List(listed));
            }
            Sketch::Total(kind) => {
                let (result, mut over) = (self.declare(drs), Drs::default());
                let of = self.noun(&mut over, "price", Quantifier::Equal, 1);
                state(
                    &mut over,
                    Atom::Of {
                        owned: Term::Referent(of),
                        owner: Term::Named("Order-1".into()),
                    },
                );
                drs.conditions.push(Condition::Total(Total {
                    result,
                    kind: *kind,
                    of,
                    over,
                }));
                self.verb(
                    drs,
                    "be",
                    vec![Term::Referent(result), Term::Number(5.into(), None)],
                );
            }
        }
    }
}

fn property(subject: Referent, adjective: &str, complement: Option<Term>) -> Atom {
    Atom::Property(Property {
        subject: Term::Referent(subject),
        adjective: adjective.into(),
        degree: if complement.is_some() {
            Degree::MoreThan
        } else {
            Degree::Positive
        },
        complement,
        compared: None,
    })
}

fn ace_comparisons() -> Vec<Comparison> {
    let all = Comparison::ALL.iter().copied();
    all.filter(|it| !it.tests_text()).collect()
}
