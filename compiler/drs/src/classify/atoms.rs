//! The constructs of simple conditions and their arguments.

use acec_stdlib::constructs as table;

use super::shapes::Contents;
use super::{Classifier, Context, Holder};
use crate::structure::{
    Atom, Comparison, Degree, NounClass, Object, Property, Quantifier, QueryWord,
};
use crate::term::{Operator, Referent, Term};

impl Classifier {
    pub(super) fn atom(&mut self, atom: &Atom, contents: &Contents, context: Context) {
        match atom {
            Atom::Object(object) => {
                if context.holder == Holder::Text && !contents.is_complement(object.referent) {
                    self.note(table::INDIVIDUAL_TOP_LEVEL);
                }
                self.object(object);
            }
            Atom::Property(property) => self.property(property),
            Atom::Predicate {
                event,
                verb,
                arguments,
            } if &**verb == "be" => {
                self.copula(*event, arguments, contents);
            }
            Atom::Predicate { arguments, .. } => self.note(match arguments.len() {
                0 | 1 => table::VERB_INTRANSITIVE,
                2 => table::VERB_TRANSITIVE,
                _ => table::VERB_DITRANSITIVE,
            }),
            Atom::Of { .. } => self.note(table::OF_RELATION),
            Atom::Adverb {
                degree: Degree::Positive,
                ..
            } => self.note(table::MOD_ADVERB),
            Atom::Adverb { .. } => self.note(table::MOD_ADVERB_DEGREE),
            Atom::Preposition { .. } => self.note(table::MOD_PP),
            Atom::HasPart { .. } => self.note(table::OBJECT_GROUP),
            Atom::Query { word, .. } => self.note(match word {
                QueryWord::Who | QueryWord::What | QueryWord::Which => table::QUESTION_WH,
                QueryWord::HowMany => table::QUESTION_HOW_MANY,
                QueryWord::Where | QueryWord::When | QueryWord::How => {
                    table::QUESTION_WHERE_WHEN_HOW
                }
            }),
            Atom::Formula {
                left,
                comparison,
                right,
            } => {
                self.note(match comparison {
                    Comparison::Equal | Comparison::NotEqual => table::FORMULA_IDENTITY,
                    Comparison::Less
                    | Comparison::Greater
                    | Comparison::AtMost
                    | Comparison::AtLeast => table::FORMULA_COMPARE,
                    Comparison::StartsWith
                    | Comparison::EndsWith
                    | Comparison::Contains
                    | Comparison::Matches
                    | Comparison::InNetwork => table::FORMULA_TEXT,
                });
                let is_no_number = |term: &Term| {
                    matches!(
                        term,
                        Term::Named(_) | Term::String(_) | Term::List(_) | Term::Set(_)
                    )
                };
                if !comparison.tests_text() && (is_no_number(left) || is_no_number(right)) {
                    self.note(table::FORMULA_NON_NUMERIC);
                }
            }
        }
        for term in atom.terms() {
            term.visit(&mut |part| self.term(part));
        }
    }

    fn object(&mut self, object: &Object) {
        if object.is_coordination() {
            return self.note(table::OBJECT_GROUP);
        }
        if object.is_indefinite_pronoun() {
            return self.note(table::OBJECT_SOMETHING);
        }
        if object.unit.is_some() {
            self.note(table::OBJECT_MEASURE);
        }
        self.note(match (object.class, &object.quantity) {
            (NounClass::Countable, Some((quantifier, count))) => match quantifier {
                Quantifier::Equal if !count.is_real() && !matches!(count.as_str(), "0" | "1") => {
                    table::OBJECT_PLURAL_COUNT
                }
                _ if object.unit.is_some() => return,
                Quantifier::Equal => table::OBJECT_COUNT,
                Quantifier::AtLeast | Quantifier::MoreThan | Quantifier::Exactly => {
                    table::OBJECT_AT_LEAST
                }
                Quantifier::AtMost | Quantifier::LessThan => table::OBJECT_AT_MOST,
            },
            _ if object.unit.is_some() => return,
            _ => table::OBJECT_MASS,
        });
    }

    fn property(&mut self, property: &Property) {
        let compares = matches!(property.degree, Degree::MoreThan | Degree::AsMuchAs);
        let is_transitive =
            property.compared.is_some() || property.complement.is_some() && !compares;
        if is_transitive {
            self.note(table::ADJ_TRANSITIVE);
        }
        match property.degree {
            Degree::Positive if is_transitive => {}
            Degree::Positive => self.note(table::ADJ_POSITIVE),
            Degree::Comparative => self.note(table::ADJ_COMPARATIVE),
            Degree::Superlative => self.note(table::ADJ_SUPERLATIVE),
            Degree::MoreThan | Degree::AsMuchAs => self.note(table::ADJ_COMPARISON),
        }
    }

    fn copula(&mut self, event: Referent, arguments: &[Term], contents: &Contents) {
        let Some(complement) = arguments.get(1) else {
            return self.note(match contents.preposition_objects(event).len() {
                0 => return,
                1 => table::COPULA_LOCATED,
                _ => table::COPULA_LOCATED_MANY,
            });
        };
        match complement
            .as_referent()
            .filter(|&it| contents.is_complement(it))
        {
            Some(described) if contents.object(described).is_some() => {
                self.note(table::COPULA_NOUN)
            }
            Some(_) => {}
            None => self.note(table::COPULA_IDENTITY),
        }
    }

    fn term(&mut self, term: &Term) {
        self.note(match term {
            Term::Referent(_) | Term::Cell(_) => return,
            Term::Named(_) => table::NAME_PROPER,
            Term::Number(_, Some(unit)) if is_currency_code(unit) => table::DATA_MONEY,
            Term::Number(_, Some(_)) => table::DATA_MEASURED,
            Term::Number(number, None) if number.is_real() => table::DATA_REAL,
            Term::Number(_, None) => table::DATA_INTEGER,
            Term::String(_) => table::DATA_STRING,
            Term::List(_) => table::DATA_LIST,
            Term::Set(_) => table::DATA_SET,
            Term::Date(_) => table::DATA_DATE,
            Term::Today | Term::Now => table::DATA_TODAY,
            Term::Expression(operator, ..) => match operator {
                Operator::Add
                | Operator::Subtract
                | Operator::Multiply
                | Operator::Divide
                | Operator::Power => table::EXPR_ARITH,
                crate::calendar_operator!() => table::DATA_DATE,
                Operator::Concatenate => table::EXPR_CONCAT,
                Operator::Round | Operator::RoundUp | Operator::RoundDown => table::EXPR_ROUND,
            },
        });
    }
}

fn is_currency_code(unit: &str) -> bool {
    unit.len() == 3 && unit.bytes().all(|byte| byte.is_ascii_uppercase())
}
