//! The hash that names unnamed things and orders the parts of a shape.
//!
//! Users see it in labels such as `car#8c1f…`, so it must not vary with the Rust version, the word
//! size or a dependency's layout. `std::hash` promises none of that. The digest is therefore
//! SipHash-1-3, with a key of zeros, of the bytes that this file spells out:
//!
//! | What | Bytes |
//! |---|---|
//! | An integer | Little-endian. A `usize` has 8 bytes, and a `bool` 1 |
//! | A string | Its UTF-8, then `0xff` |
//! | A list | Its length, then its items |
//! | A struct or tuple | Its fields in order, less those in an `Aside` |
//! | An enum | Its variant's tag in 8 bytes, then the variant's fields |
//!
//! A new variant takes an unused tag. Changing a tag renames unnamed things.

use std::hash::Hasher;
use std::sync::Arc;

use acec_drs::{Degree, Modal, QueryWord, Target, TotalKind};
use acec_engine::{Comparison, Function, Number, Test, TextTest, Value};
use dashu::integer::UBig;
use siphasher::sip::SipHasher13;

use super::{
    Arg, Bound, Form, Internal, Modifier, Part, Phrase, Predicate, Shape, Standing, Var, Word,
};

pub fn digest(value: &impl Encode) -> u64 {
    let mut hasher = SipHasher13::new_with_keys(0, 0);
    value.encode(&mut hasher);
    hasher.finish()
}

pub trait Encode {
    fn encode(&self, out: &mut SipHasher13);
}

fn variant(tag: u64, fields: impl Encode, out: &mut SipHasher13) {
    (tag, fields).encode(out);
}

macro_rules! encode_integers {
    ($($integer:ty),*) => {$(
        impl Encode for $integer {
            fn encode(&self, out: &mut SipHasher13) {
                out.write(&self.to_le_bytes());
            }
        }
    )*};
}

encode_integers!(u8, i8, i16, u32, u64);

macro_rules! encode_tuples {
    ($(($($item:ident $at:tt),*))*) => {$(
        impl<$($item: Encode),*> Encode for ($($item,)*) {
            fn encode(&self, out: &mut SipHasher13) {
                $(self.$at.encode(out);)*
            }
        }
    )*};
}

encode_tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

macro_rules! encode_tags {
    ($($set:ident { $($variant:ident $tag:literal),* })*) => {$(
        impl Encode for $set {
            fn encode(&self, out: &mut SipHasher13) {
                variant(match self { $(Self::$variant => $tag),* }, (), out);
            }
        }
    )*};
}

encode_tags! {
    Degree { Positive 0, Comparative 1, Superlative 2, MoreThan 3, AsMuchAs 4 }
    Modal { Can 0, Must 1, Should 2, May 3 }
    QueryWord { Who 0, What 1, Which 2, HowMany 3, Where 4, When 5, How 6 }
    Standing { Claimed 0, Mentioned 1, Firm 2 }
    Target { Subject 0, Object 1 }
    Test { Named 0, Symbol 1, Group 2, Ordered 3 }
    TextTest { StartsWith 0, EndsWith 1, Contains 2, Matches 3, InNetwork 4 }
    TotalKind { Sum 0, Maximum 1, Minimum 2, Average 3, Number 4 }
}

impl Encode for Comparison {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Equal => variant(0, (), out),
            Self::NotEqual => variant(1, (), out),
            Self::Less => variant(2, (), out),
            Self::AtMost => variant(3, (), out),
            Self::Greater => variant(4, (), out),
            Self::AtLeast => variant(5, (), out),
            Self::Passes(test) => variant(6, test, out),
            Self::Fails(test) => variant(7, test, out),
        }
    }
}

impl Encode for () {
    fn encode(&self, _: &mut SipHasher13) {}
}

impl Encode for bool {
    fn encode(&self, out: &mut SipHasher13) {
        u8::from(*self).encode(out);
    }
}

impl Encode for usize {
    fn encode(&self, out: &mut SipHasher13) {
        (*self as u64).encode(out);
    }
}

impl Encode for str {
    fn encode(&self, out: &mut SipHasher13) {
        out.write(self.as_bytes());
        0xff_u8.encode(out);
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut SipHasher13) {
        self.len().encode(out);
        self.iter().for_each(|it| it.encode(out));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut SipHasher13) {
        self.as_slice().encode(out);
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            None => variant(0, (), out),
            Some(value) => variant(1, value, out),
        }
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, out: &mut SipHasher13) {
        T::encode(self, out);
    }
}

impl<T: Encode + ?Sized> Encode for Arc<T> {
    fn encode(&self, out: &mut SipHasher13) {
        T::encode(self, out);
    }
}

/// The numerator, then the denominator, in lowest terms. Each is a tag for its sign, then a list of
/// its digits in base 2^64, the lowest first.
impl Encode for Number {
    fn encode(&self, out: &mut SipHasher13) {
        let mut integer = |is_negative: bool, magnitude: &UBig| {
            let mut bytes = magnitude.to_le_bytes().into_vec();
            bytes.resize(bytes.len().next_multiple_of(8), 0);
            variant(is_negative.into(), bytes.len() / 8, out);
            out.write(&bytes);
        };
        let (sign, numerator) = self.numerator().clone().into_parts();
        integer(sign == dashu::base::Sign::Negative, &numerator);
        integer(false, self.denominator());
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Number(number) => variant(0, number, out),
            Self::Symbol(name) => variant(1, name, out),
            Self::Text(text) => variant(2, text, out),
            Self::Quantity { amount, unit } => variant(3, (amount, unit), out),
            Self::Date(date) => variant(4, (date.year(), date.month(), date.day()), out),
            Self::List(members) => variant(5, members, out),
            Self::Set(members) => variant(6, members, out),
            Self::Group(members) => variant(7, members, out),
            Self::Unnamed { maker, arguments } => variant(8, (maker, arguments), out),
        }
    }
}

impl Encode for Function {
    fn encode(&self, out: &mut SipHasher13) {
        let tag = match self {
            Self::Add => 0,
            Self::Subtract => 1,
            Self::Multiply => 2,
            Self::Divide => 3,
            Self::Quotient => 4,
            Self::Remainder => 5,
            Self::Power => 6,
            Self::Concatenate => 7,
            Self::Round => 8,
            Self::RoundUp => 9,
            Self::RoundDown => 10,
            Self::List => 11,
            Self::Set => 12,
            Self::Group => 13,
            Self::Unnamed(maker) => return variant(14, maker, out),
            Self::Calendar(function) => 32 + *function as u64,
        };
        variant(tag, (), out);
    }
}

impl Encode for Var {
    fn encode(&self, out: &mut SipHasher13) {
        self.id.encode(out);
    }
}

impl Encode for Arg {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Var(var) => variant(0, var, out),
            Self::Value(value) => variant(1, value, out),
            Self::Apply(function, arguments) => variant(2, (function, arguments), out),
        }
    }
}

impl Encode for Predicate {
    fn encode(&self, out: &mut SipHasher13) {
        let Self {
            word,
            modals,
            modifiers,
            standing,
            in_clause,
        } = self;
        (word, modals, modifiers, (standing, in_clause)).encode(out);
    }
}

impl Encode for Word {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Noun(noun) => variant(0, noun, out),
            Self::NounOf(noun) => variant(1, noun, out),
            Self::Adjective {
                lemma,
                degree,
                places,
                target,
            } => variant(2, (lemma, degree, places, target), out),
            Self::Verb { lemma, places } => variant(3, (lemma, places), out),
            Self::Comparison(comparison) => variant(4, comparison, out),
            Self::Opaque(shape) => variant(5, shape, out),
            Self::Internal(internal) => variant(6, internal, out),
        }
    }
}

impl Encode for Modifier {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Preposition(preposition) => variant(0, preposition, out),
            Self::Adverb(adverb, degree) => variant(1, (adverb, degree), out),
            Self::Asked(word) => variant(2, word, out),
        }
    }
}

impl Encode for Internal {
    fn encode(&self, out: &mut SipHasher13) {
        match self {
            Self::Thing => variant(0, (), out),
            Self::Anything => variant(1, (), out),
            Self::Individual => variant(2, (), out),
            Self::Size => variant(3, (), out),
            Self::Amount => variant(4, (), out),
            Self::AmountOver => variant(5, (), out),
            Self::Row(block) => variant(6, block, out),
            Self::Witness { maker, made } => variant(7, (maker, made), out),
            Self::Denied(shape) => variant(8, shape, out),
            Self::Refuted(it) => variant(9, (&it.shape, it.is_asked, it.is_complete), out),
            Self::Helper { kind, key } => variant(10, (kind.name(), key), out),
            Self::MonthOfNamedYear => variant(13, (), out),
            Self::Period(period) => variant(12, *period == super::Period::Year, out),
            Self::Piece { of, kind, number } => variant(11, (of, kind.name(), number), out),
        }
    }
}

impl Encode for Shape {
    fn encode(&self, out: &mut SipHasher13) {
        (&self.modals, &self.parameters, &self.phrase).encode(out);
    }
}

impl Encode for Phrase {
    fn encode(&self, out: &mut SipHasher13) {
        (&self.locals, &self.parts).encode(out);
    }
}

impl Encode for Bound {
    fn encode(&self, out: &mut SipHasher13) {
        (&self.least, self.exceeded).encode(out);
    }
}

impl Form {
    pub(super) fn tag(&self) -> u64 {
        match self {
            Self::Atom(_) => 0,
            Self::Compare(..) => 1,
            Self::Element(..) => 2,
            Self::Member(..) => 3,
            Self::Is(..) => 4,
            Self::Given(_) => 5,
            Self::Size(..) => 6,
            Self::AtLeast(_) => 7,
            Self::Below(_) => 8,
            Self::Not(..) => 9,
            Self::Unprovable(_) => 10,
            Self::Every(..) => 11,
            Self::Or(_) => 12,
            Self::Total(_) => 13,
            Self::Default(_) => 14,
        }
    }
}

impl Encode for Part {
    fn encode(&self, out: &mut SipHasher13) {
        self.form.tag().encode(out);
        match &self.form {
            Form::Atom(atom) => (&atom.predicate, &atom.args).encode(out),
            Form::Compare(left, comparison, right) => (left, comparison, right).encode(out),
            Form::Element(one, all) | Form::Member(one, all) => (one, all).encode(out),
            Form::Is(test, passes, operand) => (test, passes, operand).encode(out),
            Form::Given(thing) => thing.encode(out),
            Form::Size(thing, bound) => (thing, bound).encode(out),
            Form::AtLeast(it) | Form::Below(it) => (&it.var, &it.bound, &it.body).encode(out),
            Form::Not(modals, denied) => (modals, denied).encode(out),
            Form::Unprovable(inner) | Form::Default(inner) => inner.encode(out),
            Form::Every(restriction, scope) => (restriction, scope).encode(out),
            Form::Or(sides) => sides.encode(out),
            Form::Total(it) => (&it.result, it.kind, &it.of, &it.over).encode(out),
        }
    }
}
