//! The logic between a DRS and Datalog: no copula, no events, and every word in its relation.

mod digest;
mod internal;
mod predicate;
mod print;
mod shape;
mod spelling;
mod time;
mod total;
mod var;
mod walk;

use std::sync::Arc;

use acec_drs::{Modal, Place};
use acec_engine::{Comparison, Function, Number, Test, Value};

use crate::operators::FunctionKind;

pub use crate::operators::{is_ordering, is_partial};
pub(crate) use digest::digest;
pub use internal::{HelperKind, Internal, PieceKind, Refuted};
pub use predicate::{Modifier, Predicate, Standing, Word};
pub(crate) use print::Printer;
pub use shape::{Repeats, Shape};
pub use spelling::preferred_name;
pub(crate) use spelling::unused_name;
pub use time::Period;
pub use total::Total;
pub use var::{Aside, Stage, Var, VarSupply};
pub use walk::{Substitution, Vars};

/// The preposition whose object is an upper bound.
pub(crate) const WITHIN: &str = "within";

impl Var {
    pub fn arg(&self) -> Arg {
        Arg::Var(self.clone())
    }
}

/// A term. An `Apply` stands only in comparisons and collections, never in an atom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Var(Var),
    Value(Value),
    Apply(Function, Vec<Arg>),
}

impl Arg {
    pub fn as_var(&self) -> Option<&Var> {
        match self {
            Self::Var(var) => Some(var),
            Self::Value(_) | Self::Apply(..) => None,
        }
    }

    pub fn as_value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Var(_) | Self::Apply(..) => None,
        }
    }

    /// The amount in "an amount times 0", which is how a rule gets the zero of an amount's sort.
    fn zeroed(&self) -> Option<&Arg> {
        match self {
            Self::Apply(Function::Multiply, sides) if sides[1] == Self::Value(0.into()) => {
                Some(&sides[0])
            }
            _ => None,
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        !matches!(self, Self::Apply(..))
    }

    /// Whether the term calculates or joins, at any depth, and so may have no value.
    pub fn calculates(&self) -> bool {
        match self {
            Self::Var(_) | Self::Value(_) => false,
            Self::Apply(function, arguments) => match FunctionKind::of(function) {
                FunctionKind::Arithmetic | FunctionKind::Rounding | FunctionKind::Joining => true,
                FunctionKind::Constructor => arguments.iter().any(Self::calculates),
            },
        }
    }

    /// Applies a function, at once if all its arguments are values. A calculation that has no value
    /// stays an `Apply`.
    pub(crate) fn apply(function: Function, arguments: Vec<Arg>) -> Self {
        let values: Option<Vec<Value>> =
            arguments.iter().map(|it| it.as_value().cloned()).collect();
        // How a quantity rounds depends on its unit, which a value does not keep.
        let waits = |values: &[Value]| {
            FunctionKind::of(&function) == FunctionKind::Rounding
                && matches!(values.first(), Some(Value::Quantity { .. }))
        };
        match values.filter(|it| !waits(it)).map(|it| function.apply(&it)) {
            Some(Ok(value)) => Self::Value(value),
            Some(Err(_)) | None => Self::Apply(function, arguments),
        }
    }
}

/// A predicate with its arguments: the word's own, then one per preposition, then the enclosing
/// that-clause.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atom {
    pub predicate: Arc<Predicate>,
    pub args: Vec<Arg>,
    /// Written as "the fee of the order is 5", with the owned noun as the subject.
    pub is_attribute: Aside<bool>,
}

impl Atom {
    pub fn new(predicate: impl Into<Arc<Predicate>>, args: Vec<Arg>) -> Self {
        Self {
            predicate: predicate.into(),
            args,
            is_attribute: Aside(false),
        }
    }

    pub fn internal(internal: Internal, args: Vec<Arg>) -> Self {
        Self::new(Predicate::plain(Word::Internal(internal)), args)
    }
}

/// Parts that hold together, for some values of the locals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub locals: Vec<Var>,
    pub parts: Vec<Part>,
}

impl Phrase {
    pub fn of(parts: Vec<Part>) -> Self {
        Self {
            locals: Vec::new(),
            parts,
        }
    }

    pub fn append(&mut self, other: Phrase) {
        self.locals.extend(other.locals);
        self.parts.extend(other.parts);
    }

    pub fn and(mut self, other: Phrase) -> Self {
        self.append(other);
        self
    }

    pub fn with(mut self, form: Form) -> Self {
        self.parts.push(form.at(self.place()));
        self
    }

    pub fn place(&self) -> Place {
        self.parts.first().map(Part::place).unwrap_or_default()
    }

    /// The phrase as if it stood at another place. A part of no sentence keeps its place.
    pub(crate) fn placed_at(&self, place: Place) -> Self {
        let mut phrase = self.clone();
        for part in &mut phrase.parts {
            if part.place.0.sentence > 0 {
                part.place.0 = place;
            }
            let inner = part.contents_mut().1.into_iter();
            inner.for_each(|it| *it = it.placed_at(place));
        }
        phrase
    }

    /// Turns a stated phrase into a test: each group with a stated size becomes a count, so that
    /// enough named things satisfy it too.
    pub fn with_sizes_counted(mut self) -> Self {
        let sizes: Vec<Part> = self
            .parts
            .extract_if(.., |it| matches!(it.form, Form::Size(..)))
            .collect();
        for size in sizes {
            let place = size.place();
            let form = match size.form {
                Form::Size(Arg::Var(var), bound) if self.locals.contains(&var) => {
                    self.locals.retain(|it| *it != var);
                    let body =
                        Phrase::of(self.parts.extract_if(.., |it| it.mentions(&var)).collect());
                    Form::AtLeast(Box::new(Count { var, bound, body }))
                }
                form => form,
            };
            self.parts.push(form.at(place));
        }
        self
    }

    /// The phrase with each upper bound read as "it is false that there are more", which only a
    /// sentence can establish.
    pub fn with_stated_bounds(mut self) -> Self {
        for part in &mut self.parts {
            if let Form::Below(count) = &part.form {
                part.form = Form::not(Form::AtLeast(count.clone()).at(part.place()).into());
            }
        }
        self
    }
}

impl From<Part> for Phrase {
    fn from(part: Part) -> Self {
        Self::of(vec![part])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub form: Form,
    place: Aside<Place>,
}

impl Part {
    pub fn place(&self) -> Place {
        self.place.0
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        match &self.form {
            Form::Atom(atom) => Some(atom),
            _ => None,
        }
    }

    /// The truth of a comparison or membership among values. `None` for any other part.
    pub(crate) fn evaluate(&self) -> Option<bool> {
        use Arg::Value as Known;
        match &self.form {
            Form::Compare(Known(Value::Symbol(_)), comparison, _) if is_ordering(*comparison) => {
                None
            }
            Form::Compare(Known(left), comparison, Known(right)) => comparison.holds(left, right),
            Form::Element(Known(element), Known(all)) => Some(all.elements()?.contains(element)),
            _ => None,
        }
    }

    /// The arguments to which this part may give a value: an equality's sides, or a total's result.
    pub(crate) fn definable(&self) -> Vec<&Arg> {
        match &self.form {
            Form::Compare(left, Comparison::Equal, right) => vec![left, right],
            Form::Total(total) => vec![&total.result],
            _ => Vec::new(),
        }
    }

    /// Whether the part says what a thing is, as a noun phrase does.
    pub(crate) fn describes(&self) -> bool {
        self.as_atom().is_some_and(|it| it.predicate.describes())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Atom(Atom),
    Compare(Arg, Comparison, Arg),
    /// Membership in a list or set.
    Element(Arg, Arg),
    /// A member of a group. Anything but a coordination is its own member.
    Member(Arg, Arg),
    /// A value passes, or fails, a test of its kind.
    Is(Test, bool, Arg),
    /// A named thing or an individual.
    Given(Arg),
    /// A stated group or portion has at least this size.
    Size(Arg, Bound),
    AtLeast(Box<Count>),
    /// The count does not reach its bound.
    Below(Box<Count>),
    /// Refuted by a denial under the same modals.
    Not(Vec<Modal>, Phrase),
    Unprovable(Phrase),
    Every(Phrase, Phrase),
    Or(Vec<Phrase>),
    Total(Box<Total>),
    /// As a conclusion, a default. As a condition, that the default's phrase is not refuted.
    Default(Phrase),
}

impl Form {
    pub fn at(self, place: Place) -> Part {
        Part {
            form: self,
            place: Aside(place),
        }
    }

    pub fn not(phrase: Phrase) -> Self {
        Self::Not(Vec::new(), phrase)
    }

    pub fn equal(left: Arg, right: Arg) -> Self {
        Self::Compare(left, Comparison::Equal, right)
    }

    /// The test that two amounts are of one sort, which is so where they have the same zero.
    pub fn same_sort(left: Arg, right: Arg) -> Self {
        let zero = |it| Arg::apply(Function::Multiply, vec![it, Arg::Value(0.into())]);
        Self::equal(zero(left), zero(right))
    }

    /// Whether this is a test that [`same_sort`](Self::same_sort) has made of a variable.
    pub fn is_same_sort(&self) -> bool {
        let is_zero = |it: &Arg| match it {
            Arg::Value(Value::Number(amount) | Value::Quantity { amount, .. }) => amount.is_zero(),
            _ => it.zeroed().is_some(),
        };
        matches!(self, Self::Compare(left, Comparison::Equal, right) if left.zeroed().is_some() && is_zero(right))
    }

    /// Whether this says that an amount is not the zero of its sort, as "has a balance" does.
    pub fn is_not_zero(&self) -> bool {
        matches!(self, Self::Compare(left, Comparison::NotEqual, right) if right.zeroed() == Some(left))
    }
}

/// A lower bound on a number of things or on a quantity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bound {
    pub least: Value,
    /// Whether `least` itself is too little. This is never set for a number of things, where
    /// "more than 2" is "at least 3".
    pub exceeded: bool,
    /// Whether the author wrote "at least" or "more than". A plain number means the same, but an
    /// answer must not drop the words.
    pub is_open: Aside<bool>,
    /// Whether `least` is one more than the number that the author wrote. "More than 1 week" is
    /// "at least 2 weeks", and yet 10 days are enough.
    pub is_next: Aside<bool>,
}

impl Bound {
    /// The bound of a plain number or quantity.
    pub fn of(least: Value) -> Self {
        Self {
            least,
            exceeded: false,
            is_open: Aside(false),
            is_next: Aside(false),
        }
    }

    pub(crate) fn things(&self) -> Option<&Number> {
        match &self.least {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn is_at_most(&self, things: u8) -> bool {
        self.things().is_some_and(|it| *it <= Number::from(things))
    }

    /// The atom that gives a group or portion this size.
    pub(crate) fn stated_of(&self, thing: Arg) -> Atom {
        let relation = match (self.things(), self.exceeded) {
            (Some(_), _) => Internal::Size,
            (None, false) => Internal::Amount,
            (None, true) => Internal::AmountOver,
        };
        Atom::internal(relation, vec![thing, Arg::Value(self.least.clone())])
    }

    /// Whether whatever reaches this bound reaches the other.
    pub(crate) fn entails(&self, other: &Bound) -> bool {
        let order = self.least.order(&other.least);
        order.is_some_and(|it| it.is_gt() || it.is_eq() && (self.exceeded || !other.exceeded))
    }
}

/// The things `var` for which `body` holds. The body's locals are not held fixed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub var: Var,
    pub bound: Bound,
    pub body: Phrase,
}

impl Count {
    /// The body, with the counted thing among its locals.
    pub fn matches(&self) -> Phrase {
        let mut phrase = self.body.clone();
        phrase.locals.insert(0, self.var.clone());
        phrase
    }

    /// The phrase that says there is one group which satisfies the body and reaches the bound.
    pub(crate) fn group(&self) -> Phrase {
        match self.bound.is_at_most(1) {
            true => self.matches(),
            false => (self.matches()).with(Form::Size(self.var.arg(), self.bound.clone())),
        }
    }
}
