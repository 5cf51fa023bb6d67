//! A loop over the keys that lie between two values.
//!
//! Invariant: a key is passed over only if it has an order with each bound, and fails one of them.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::compute::compare;
use super::machine::{Halt, Machine};
use super::memo::Key;
use crate::plan::{Band, Bound, Cursor, Loop, Step};
use crate::storage::{Id, Interner, View, is_name, order_as_ids};
use crate::value::{Small, Unit, Value};

/// The keys under the cursors that a run has searched so far, by the way that leads there.
pub(super) type SortedKeys = FxHashMap<(Cursor, Key), Arc<[(Option<Class>, Vec<Id>)]>>;

/// Values that all have an order with each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Amount(Unit),
    Date,
    Name,
    Text,
}

#[derive(Clone)]
enum Point {
    Small(Small),
    Other(Value),
}

impl Point {
    #[inline]
    fn of(id: Id, values: &Interner) -> Self {
        (values.small(id)).map_or_else(|| Self::Other(values.value(id).into_owned()), Self::Small)
    }

    fn class(&self) -> Option<Class> {
        match self {
            Self::Small(small) => Some(small.unit().map_or(Class::Date, Class::Amount)),
            Self::Other(Value::Symbol(_)) => Some(Class::Name),
            Self::Other(Value::Text(_)) => Some(Class::Text),
            Self::Other(_) => None,
        }
    }

    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let order = match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.order(*b),
            (Self::Other(a), Self::Other(b)) => a.order(b),
            _ => None,
        };
        order.expect("they are of one class")
    }
}

fn sort_keys(keys: View, values: &Interner) -> Arc<[(Option<Class>, Vec<Id>)]> {
    let mut ids = Vec::new();
    keys.append_keys(&mut ids);
    let class = |id| Point::of(id, values).class();
    if order_as_ids(ids[0], ids[ids.len() - 1]) {
        return [(class(ids[0]), ids)].into();
    }
    let mut classes = Vec::<(Option<Class>, Vec<Id>)>::new();
    for id in ids {
        let class = class(id);
        match classes.iter_mut().find(|it| it.0 == class) {
            Some((_, ids)) => ids.push(id),
            None => classes.push((class, vec![id])),
        }
    }
    for (_, ids) in classes.iter_mut().filter(|it| it.0.is_some()) {
        ids.sort_by(|&a, &b| match is_name(a) {
            true => values.symbol(a).cmp(&values.symbol(b)),
            false => Point::of(a, values).order(&Point::of(b, values)),
        });
    }
    classes.into()
}

impl<'a> Machine<'a> {
    #[inline(never)]
    pub(super) fn each_in_band(
        &mut self,
        (each, band): (&'a Loop, &'a Band),
        driver: Cursor,
        rest: &'a [Step],
    ) -> Result<(), Halt> {
        let keys = self.cursors[driver];
        let at = each.cursors.iter().position(|&it| it == driver);
        let path = band.paths[at.expect("the driver is a cursor of the loop")].iter();
        let place = (driver, path.map(|&it| self.registers[it]).collect());
        let sorted = self.sorted_keys.entry(place);
        let sorted = Arc::clone(sorted.or_insert_with(|| sort_keys(keys, self.values.get())));
        let points: SmallVec<[_; 2]> = band.bounds.iter().map(|it| self.point(it)).collect();
        for (class, ids) in sorted.iter() {
            let mut ids = &ids[..];
            let is_alike = |it: &Option<Point>| it.as_ref().and_then(Point::class) == *class;
            if class.is_some() && points.iter().all(is_alike) {
                for (bound, point) in band.bounds.iter().zip(points.iter().flatten()) {
                    let is_before = |&id: &Id| {
                        let order = Point::of(id, self.values.get()).order(point);
                        compare(order, bound.comparison, Ordering::Equal) != bound.is_lower()
                    };
                    ids = match bound.is_lower() {
                        true => &ids[ids.partition_point(is_before)..],
                        false => &ids[..gallop(ids, is_before)],
                    };
                }
            }
            for &key in ids {
                self.turn(each, driver, key, keys.get(key), rest)?;
            }
        }
        self.keep_to_budget()
    }

    fn point(&self, bound: &Bound) -> Option<Point> {
        let small = self.small(&bound.operand);
        if small.is_some() || bound.is_rearranged {
            return small.map(Point::Small);
        }
        let value = self.compute(&bound.operand).ok()?;
        let small = self.values.get().narrow(&value);
        Some(small.map_or_else(|| Point::Other(value.into_owned()), Point::Small))
    }
}

/// As `partition_point`, in fewer steps if the point is near the start.
fn gallop(ids: &[Id], is_before: impl Fn(&Id) -> bool) -> usize {
    let (mut start, mut end) = (0, 1);
    while ids.get(end - 1).is_some_and(&is_before) {
        (start, end) = (end, 2 * end);
    }
    start + ids[start..ids.len().min(end - 1)].partition_point(is_before)
}
