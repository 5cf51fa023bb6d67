//! Values as 32-bit ids. A small integer is its own id, so such ids order as their integers do.
//! Any other value is numbered on first sight, which keeps sets of names dense.

use std::borrow::Cow;
use std::sync::Arc;

use dashu::base::BitTest;

use super::Dictionary;
use crate::value::{Number, Symbol, Value};

/// Equal ids are equal values, within one database and its clones.
pub(crate) type Id = u32;

const ZERO: i64 = 1 << 30;
const FIRST_INTERNED: Id = 7 << 29;

pub(crate) fn is_inline(id: Id) -> bool {
    id < FIRST_INTERNED
}

pub(crate) fn inline_integer(id: Id) -> Option<i64> {
    is_inline(id).then(|| i64::from(id) - ZERO)
}

pub(crate) fn inline_id(integer: i64) -> Option<Id> {
    let id = Id::try_from(integer.checked_add(ZERO)?).ok()?;
    is_inline(id).then_some(id)
}

/// Most interned values are symbols, which need a quarter of the room of a `Value`.
#[derive(Clone)]
enum Stored {
    Symbol(Symbol),
    Other(Arc<Value>),
}

#[derive(Clone, Default)]
pub(crate) struct Interner {
    stored: Dictionary<Stored>,
    bytes: usize,
}

impl Interner {
    /// About how much memory the values take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn value(&self, id: Id) -> Cow<'_, Value> {
        match inline_integer(id) {
            Some(integer) => Cow::Owned(integer.into()),
            None => match self.stored.get(id - FIRST_INTERNED) {
                Stored::Symbol(name) => Cow::Owned(Value::Symbol(name.clone())),
                Stored::Other(value) => Cow::Borrowed(value),
            },
        }
    }

    pub fn symbol(&self, id: Id) -> Option<&str> {
        match self.stored.get(id.checked_sub(FIRST_INTERNED)?) {
            Stored::Symbol(name) => Some(name),
            Stored::Other(_) => None,
        }
    }

    pub fn find(&self, value: &Value) -> Option<Id> {
        if let Value::Symbol(name) = value {
            return self.find_symbol(name);
        }
        if let Value::Number(number) = value
            && number.is_int()
            && let Some(id) = i64::try_from(number.numerator()).ok().and_then(inline_id)
        {
            return Some(id);
        }
        let is_value = |stored: &Stored| matches!(stored, Stored::Other(it) if **it == *value);
        Some(FIRST_INTERNED + self.stored.find(value, is_value)?)
    }

    fn find_symbol(&self, name: &str) -> Option<Id> {
        let is_name = |stored: &Stored| matches!(stored, Stored::Symbol(it) if **it == *name);
        Some(FIRST_INTERNED + self.stored.find(name, is_name)?)
    }

    pub fn intern(&mut self, value: &Value) -> Id {
        self.find(value).unwrap_or_else(|| match value {
            Value::Symbol(name) => self.add_symbol(name.clone()),
            _ => {
                let index = (self.stored).add(value, Stored::Other(Arc::new(value.clone())));
                self.added(index, bytes_of(value))
            }
        })
    }

    pub fn intern_symbol(&mut self, name: &str) -> Id {
        (self.find_symbol(name)).unwrap_or_else(|| self.add_symbol(name.into()))
    }

    pub fn intern_integer(&mut self, integer: i64) -> Id {
        inline_id(integer).unwrap_or_else(|| self.intern(&integer.into()))
    }

    fn add_symbol(&mut self, name: Symbol) -> Id {
        let index = self.stored.add(&*name, Stored::Symbol(name.clone()));
        self.added(index, name.len())
    }

    fn added(&mut self, index: u32, bytes: usize) -> Id {
        const OVERHEAD: usize = 80;
        self.bytes += OVERHEAD + bytes;
        (FIRST_INTERNED.checked_add(index))
            .expect("memory runs out before 2^29 values are interned")
    }
}

/// What is nested more deeply was interned before, and is shared.
fn bytes_of(value: &Value) -> usize {
    let digits = |it: &Number| (it.numerator().bit_len() + it.denominator().bit_len()) / 8;
    let own = |value: &Value| match value {
        Value::Number(amount) | Value::Quantity { amount, .. } => digits(amount),
        Value::Symbol(text) | Value::Text(text) => text.len(),
        Value::Date(_)
        | Value::List(_)
        | Value::Set(_)
        | Value::Group(_)
        | Value::Unnamed { .. } => 0,
    };
    let values = std::iter::once(value).chain(value.parts());
    values.map(|it| size_of::<Value>() + own(it)).sum()
}
