//! Finds the constructs that a DRS holds, and refuses those that have no meaning.

mod atoms;
mod shapes;

use acec_stdlib::constructs::{self as table, Construct};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use self::shapes::Contents;
use crate::diagnostic::Diagnostic;
use crate::source::{Discourse, Location};
use crate::structure::{Atom, Condition, Drs, Modal, Place, TotalKind};

/// A construct, and the first simple condition of the part that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub construct: &'static Construct,
    pub place: Place,
}

/// Every DRS-level construct, once for each time that it occurs.
pub fn classify(drs: &Drs) -> Vec<Occurrence> {
    let mut classifier = Classifier::default();
    classifier.drs(drs, Context::TOP);
    classifier.found
}

/// A refusal for each sentence and DRS-level construct in it that has no meaning.
pub fn refusals(discourse: &Discourse) -> Vec<Diagnostic> {
    let mut found = classify(&discourse.drs);
    let mut seen = FxHashSet::default();
    found.retain(|it| !it.construct.supported && seen.insert((it.place.sentence, it.construct.id)));
    found.sort_by_key(|it| (it.place.sentence, it.construct.id));
    let refuse = |Occurrence { construct, place }| {
        refusal(
            construct,
            discourse.locate(Place {
                token: None,
                ..place
            }),
        )
    };
    found.into_iter().map(refuse).collect()
}

/// The refusal of a construct, with the table's reason and repair.
pub fn refusal(construct: &'static Construct, location: Location) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(messages::UNSUPPORTED, construct.summary).at(location);
    diagnostic.construct = Some(construct.id);
    diagnostic.help = construct
        .repair
        .map(|repair| match construct.counter_examples {
            [example, ..] => format!("{repair} For example: {example}"),
            [] => repair.to_owned(),
        });
    diagnostic
}

/// What a box is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoxPurpose {
    Statement,
    Condition,
    Conclusion,
    YesNoQuestion,
    WhQuestion,
}

/// The condition that a box belongs to, where that changes the ids of what it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Text,
    NotEvery,
    Other,
}

#[derive(Clone, Copy)]
struct Context {
    purpose: BoxPurpose,
    holder: Holder,
    /// Inside a condition or question, at any depth. Unlike the purpose, a then-box keeps this.
    is_tested: bool,
    in_clause: bool,
}

impl Context {
    const TOP: Self = Self {
        purpose: BoxPurpose::Statement,
        holder: Holder::Text,
        is_tested: false,
        in_clause: false,
    };

    fn is_question(self) -> bool {
        matches!(
            self.purpose,
            BoxPurpose::YesNoQuestion | BoxPurpose::WhQuestion
        )
    }

    /// The context of an inner box. All that a question holds stays part of the question.
    fn enter(self, purpose: BoxPurpose) -> Self {
        Self {
            purpose: if self.is_question() {
                self.purpose
            } else {
                purpose
            },
            holder: Holder::Other,
            is_tested: self.is_tested
                || !matches!(purpose, BoxPurpose::Statement | BoxPurpose::Conclusion),
            in_clause: self.in_clause,
        }
    }

    /// The context inside a modal or that-clause, which in a condition is a test.
    fn embed(self) -> Self {
        match self.purpose {
            BoxPurpose::Condition => self.enter(BoxPurpose::Condition),
            _ => self.enter(BoxPurpose::Statement),
        }
    }
}

#[derive(Default)]
struct Classifier {
    found: Vec<Occurrence>,
    /// The place of the condition in hand.
    place: Place,
}

impl Classifier {
    fn note(&mut self, construct: &'static Construct) {
        let place = self.place;
        self.found.push(Occurrence { construct, place });
    }

    fn drs(&mut self, drs: &Drs, context: Context) {
        let contents = Contents::of(drs);
        if let Some(place) = contents.linked_counts(context.is_tested) {
            self.place = place;
            self.note(table::OBJECT_TWO_COUNTS);
        }
        self.conditions(&drs.conditions, &contents, context);
    }

    fn conditions(&mut self, conditions: &[Condition], contents: &Contents, context: Context) {
        for condition in conditions {
            self.place = condition.first_place().unwrap_or(self.place);
            match condition {
                Condition::Atom(atom, _) => self.atom(atom, contents, context),
                Condition::List(inner) => {
                    self.note(table::GROUP_CONDITION_LIST);
                    self.conditions(inner, contents, context);
                }
                Condition::Not(inner) => self.negation(inner, context),
                Condition::NotProvable(inner) => self.not_provable(inner, context),
                Condition::Implies {
                    antecedent,
                    consequent,
                } => {
                    self.rule(antecedent, consequent, context);
                }
                Condition::Or(left, right) => {
                    self.note(match context.purpose {
                        BoxPurpose::Statement | BoxPurpose::Conclusion => {
                            table::OR_IN_HEAD_OR_STATEMENT
                        }
                        BoxPurpose::Condition => table::OR_IN_BODY,
                        BoxPurpose::YesNoQuestion | BoxPurpose::WhQuestion => table::OR_IN_QUESTION,
                    });
                    self.drs(left, context.enter(context.purpose));
                    self.drs(right, context.enter(context.purpose));
                }
                Condition::Modal(modal, inner) => self.modal(*modal, inner, context),
                Condition::Question(inner) => self.question(inner, context),
                Condition::Command(inner) => {
                    self.note(table::COMMAND_IMPERATIVE);
                    self.drs(inner, context.enter(BoxPurpose::Statement));
                }
                Condition::Clause(_, inner) => {
                    self.note(table::SUB_THAT_CLAUSE);
                    self.drs(
                        inner,
                        Context {
                            in_clause: true,
                            ..context.embed()
                        },
                    );
                }
                Condition::Default(inner) => {
                    self.note(table::RULE_DEFAULT);
                    self.drs(inner, context.enter(context.purpose));
                }
                Condition::Total(total) => {
                    self.note(match total.kind {
                        TotalKind::Sum => table::TOTAL_SUM,
                        TotalKind::Maximum => table::TOTAL_MAXIMUM,
                        TotalKind::Minimum => table::TOTAL_MINIMUM,
                        TotalKind::Average => table::TOTAL_AVERAGE,
                        TotalKind::Number => table::TOTAL_NUMBER,
                    });
                    self.drs(&total.over, context.enter(BoxPurpose::Condition));
                }
            }
        }
    }

    fn rule(&mut self, antecedent: &Drs, consequent: &Drs, context: Context) {
        let brings_in_things = |drs| Contents::of(drs).has_things();
        if context.in_clause {
            match [antecedent, consequent].map(brings_in_things) {
                [false, false] => self.note(table::SUB_GROUND_CONDITIONAL),
                [in_body, in_head] => {
                    in_body.then(|| self.note(table::SUB_CONDITIONAL_IN_BODY));
                    in_head.then(|| self.note(table::SUB_CONDITIONAL_IN_HEAD));
                }
            }
        } else {
            self.note(match context.purpose {
                _ if context.holder == Holder::NotEvery => table::RULE_NEGATED,
                BoxPurpose::Statement => table::RULE_HORN,
                BoxPurpose::Condition => table::RULE_IN_BODY,
                BoxPurpose::Conclusion => table::RULE_NESTED,
                BoxPurpose::YesNoQuestion => table::RULE_IN_QUESTION,
                BoxPurpose::WhQuestion => table::RULE_IN_WH_QUESTION,
            });
            if !context.is_tested && brings_in_things(consequent) {
                self.note(table::RULE_GENERATIVE_HEAD);
            }
        }
        self.drs(antecedent, context.enter(BoxPurpose::Condition));
        self.drs(consequent, context.enter(BoxPurpose::Conclusion));
    }

    fn negation(&mut self, inner: &Drs, context: Context) {
        let is_atom = Contents::of(inner).is_one_fact();
        let mut inside = context.enter(BoxPurpose::Condition);
        self.note(match (context.purpose, inner.conditions.as_slice()) {
            (_, [Condition::Atom(Atom::Formula { .. }, _)]) => table::NEG_FORMULA,
            (BoxPurpose::Statement, [Condition::Implies { .. }]) => {
                inside.holder = Holder::NotEvery;
                table::NEG_NOT_EVERY
            }
            (BoxPurpose::Statement, _) if is_atom => table::NEG_FACT,
            (BoxPurpose::Statement, _) => table::NEG_STATEMENT,
            (BoxPurpose::Conclusion, _) => table::NEG_IN_HEAD,
            (BoxPurpose::Condition, _) if is_atom => table::NEG_ATOM_IN_BODY,
            (BoxPurpose::Condition, _) => table::NEG_COMPLEX_IN_BODY,
            (BoxPurpose::YesNoQuestion | BoxPurpose::WhQuestion, _) if is_atom => {
                table::NEG_ATOM_IN_QUESTION
            }
            (BoxPurpose::YesNoQuestion | BoxPurpose::WhQuestion, _) => {
                table::NEG_COMPLEX_IN_QUESTION
            }
        });
        self.drs(inner, inside);
    }

    fn not_provable(&mut self, inner: &Drs, context: Context) {
        let mut is_nested = false;
        inner.visit(&mut |it| {
            is_nested |= matches!(it, Condition::NotProvable(_) | Condition::Implies { .. });
        });
        self.note(match (context.purpose, inner.conditions.as_slice()) {
            (BoxPurpose::Statement | BoxPurpose::Conclusion, _) => table::NAF_TOP_LEVEL,
            (_, [Condition::Atom(Atom::Formula { .. }, _)]) => table::NAF_FORMULA,
            (BoxPurpose::YesNoQuestion | BoxPurpose::WhQuestion, _) => table::NAF_IN_QUESTION,
            (BoxPurpose::Condition, _) if is_nested => table::NAF_NESTED_IN_BODY,
            (BoxPurpose::Condition, _) if Contents::of(inner).is_one_fact() => {
                table::NAF_ATOM_IN_BODY
            }
            (BoxPurpose::Condition, _) => table::NAF_COMPLEX_IN_BODY,
        });
        self.drs(inner, context.enter(BoxPurpose::Condition));
    }

    fn modal(&mut self, modal: Modal, inner: &Drs, context: Context) {
        self.note(match modal {
            Modal::Can => table::MODAL_CAN,
            Modal::Must => table::MODAL_MUST,
            Modal::Should => table::MODAL_SHOULD,
            Modal::May => table::MODAL_MAY,
        });
        if shapes::verbs_share_a_thing(inner, context.is_tested) {
            self.note(table::MODAL_RELATIVE_CLAUSE);
        }
        if shapes::restricts_under(modal, inner) {
            self.note(table::MODAL_INNER_RESTRICTION);
        }
        self.drs(inner, context.embed());
    }

    fn question(&mut self, inner: &Drs, context: Context) {
        let mut is_wh = false;
        inner.visit(&mut |it| is_wh |= matches!(it, Condition::Atom(Atom::Query { .. }, _)));
        if !is_wh {
            self.note(table::QUESTION_YES_NO);
        }
        let purpose = if is_wh {
            BoxPurpose::WhQuestion
        } else {
            BoxPurpose::YesNoQuestion
        };
        self.drs(inner, context.enter(purpose));
    }
}
