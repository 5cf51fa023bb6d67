//! The operators of a DRS and those of the engine, each in terms of the other.
//!
//! No match here has a wildcard, so a new operator on either side compiles only once it is handled.

use acec_drs::Operator;
use acec_engine::{Calendar, Comparison, Function, TextTest};

pub fn comparison_from_drs(comparison: acec_drs::Comparison) -> Comparison {
    match comparison {
        acec_drs::Comparison::Equal => Comparison::Equal,
        acec_drs::Comparison::NotEqual => Comparison::NotEqual,
        acec_drs::Comparison::Less => Comparison::Less,
        acec_drs::Comparison::Greater => Comparison::Greater,
        acec_drs::Comparison::AtMost => Comparison::AtMost,
        acec_drs::Comparison::AtLeast => Comparison::AtLeast,
        acec_drs::Comparison::StartsWith => Comparison::Passes(TextTest::StartsWith),
        acec_drs::Comparison::EndsWith => Comparison::Passes(TextTest::EndsWith),
        acec_drs::Comparison::Contains => Comparison::Passes(TextTest::Contains),
        acec_drs::Comparison::Matches => Comparison::Passes(TextTest::Matches),
        acec_drs::Comparison::InNetwork => Comparison::Passes(TextTest::InNetwork),
    }
}

/// `None` for a failed test of text, which a DRS says with a negation.
pub fn comparison_to_drs(comparison: Comparison) -> Option<acec_drs::Comparison> {
    Some(match comparison {
        Comparison::Equal => acec_drs::Comparison::Equal,
        Comparison::NotEqual => acec_drs::Comparison::NotEqual,
        Comparison::Less => acec_drs::Comparison::Less,
        Comparison::Greater => acec_drs::Comparison::Greater,
        Comparison::AtMost => acec_drs::Comparison::AtMost,
        Comparison::AtLeast => acec_drs::Comparison::AtLeast,
        Comparison::Passes(TextTest::StartsWith) => acec_drs::Comparison::StartsWith,
        Comparison::Passes(TextTest::EndsWith) => acec_drs::Comparison::EndsWith,
        Comparison::Passes(TextTest::Contains) => acec_drs::Comparison::Contains,
        Comparison::Passes(TextTest::Matches) => acec_drs::Comparison::Matches,
        Comparison::Passes(TextTest::InNetwork) => acec_drs::Comparison::InNetwork,
        Comparison::Fails(_) => return None,
    })
}

/// Whether the comparison needs values that have an order, which names do not.
pub fn is_ordering(comparison: Comparison) -> bool {
    match comparison {
        Comparison::Equal | Comparison::NotEqual | Comparison::Passes(_) | Comparison::Fails(_) => {
            false
        }
        Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast => true,
    }
}

/// Whether there are values of which the comparison is neither true nor false.
pub fn is_partial(comparison: Comparison) -> bool {
    is_ordering(comparison) || comparison.text_test().is_some()
}

pub fn function_from_drs(operator: Operator) -> Function {
    match operator {
        Operator::Add => Function::Add,
        Operator::Subtract => Function::Subtract,
        Operator::Multiply => Function::Multiply,
        Operator::Divide => Function::Divide,
        Operator::Power => Function::Power,
        Operator::Concatenate => Function::Concatenate,
        Operator::Round => Function::Round,
        Operator::RoundUp => Function::RoundUp,
        Operator::RoundDown => Function::RoundDown,
        Operator::DateNumber => Function::Calendar(Calendar::Number),
        Operator::DateName => Function::Calendar(Calendar::Name),
        Operator::FirstDay => Function::Calendar(Calendar::FirstDay),
        Operator::LastDay => Function::Calendar(Calendar::LastDay),
        Operator::TimeOfDay => Function::Calendar(Calendar::TimeOfDay),
        Operator::YearsBetween => Function::Calendar(Calendar::Years),
        Operator::MonthsBetween => Function::Calendar(Calendar::Months),
        Operator::WeeksBetween => Function::Calendar(Calendar::Weeks),
        Operator::WeekdaysBetween => Function::Calendar(Calendar::Weekdays),
        Operator::PeriodsIn => Function::Calendar(Calendar::Periods),
    }
}

/// How a DRS writes the result of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrsSpelling {
    Expression(Operator),
    List,
    Set,
    Coordination,
    /// English has no term for the result, so it is "something".
    Something,
}

pub fn function_to_drs(function: &Function) -> DrsSpelling {
    match function {
        Function::Add => DrsSpelling::Expression(Operator::Add),
        Function::Subtract => DrsSpelling::Expression(Operator::Subtract),
        Function::Multiply => DrsSpelling::Expression(Operator::Multiply),
        Function::Divide => DrsSpelling::Expression(Operator::Divide),
        Function::Power => DrsSpelling::Expression(Operator::Power),
        Function::Concatenate => DrsSpelling::Expression(Operator::Concatenate),
        Function::Round => DrsSpelling::Expression(Operator::Round),
        Function::RoundUp => DrsSpelling::Expression(Operator::RoundUp),
        Function::RoundDown => DrsSpelling::Expression(Operator::RoundDown),
        Function::Calendar(function) => DrsSpelling::Expression(match function {
            Calendar::Number => Operator::DateNumber,
            Calendar::Name => Operator::DateName,
            Calendar::FirstDay => Operator::FirstDay,
            Calendar::LastDay => Operator::LastDay,
            Calendar::TimeOfDay => Operator::TimeOfDay,
            Calendar::Years => Operator::YearsBetween,
            Calendar::Months => Operator::MonthsBetween,
            Calendar::Weeks => Operator::WeeksBetween,
            Calendar::Weekdays => Operator::WeekdaysBetween,
            Calendar::Periods => Operator::PeriodsIn,
        }),
        Function::List => DrsSpelling::List,
        Function::Set => DrsSpelling::Set,
        Function::Group => DrsSpelling::Coordination,
        Function::Quotient | Function::Remainder | Function::Unnamed(_) => DrsSpelling::Something,
    }
}

/// What a function does with its arguments, as far as lowering must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// Takes numbers, quantities or dates, and has no value for a name.
    Arithmetic,
    /// Arithmetic whose result, for a quantity, depends on the unit in which that prints.
    Rounding,
    /// Takes strings and names, and has no value for an unnamed thing.
    Joining,
    /// Wraps any values in a new one: a collection, or an unnamed thing.
    Constructor,
}

impl FunctionKind {
    pub fn of(function: &Function) -> Self {
        match function {
            Function::Add
            | Function::Subtract
            | Function::Multiply
            | Function::Divide
            | Function::Quotient
            | Function::Remainder
            | Function::Calendar(_)
            | Function::Power => Self::Arithmetic,
            Function::Round | Function::RoundUp | Function::RoundDown => Self::Rounding,
            Function::Concatenate => Self::Joining,
            Function::List | Function::Set | Function::Group | Function::Unnamed(_) => {
                Self::Constructor
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use acec_drs::Keyword;

    use super::*;

    #[test]
    fn each_operator_of_a_drs_comes_back_as_itself() {
        for &comparison in acec_drs::Comparison::ALL {
            assert_eq!(
                comparison_to_drs(comparison_from_drs(comparison)),
                Some(comparison)
            );
        }
        for &operator in Operator::ALL {
            let spelling = function_to_drs(&function_from_drs(operator));
            assert_eq!(spelling, DrsSpelling::Expression(operator));
        }
    }
}
