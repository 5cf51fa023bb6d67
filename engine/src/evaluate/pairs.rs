//! Two nested loops as one, where most turns of the outer have only a few keys for the inner. The
//! keys of a whole block are filtered and looked up together, and a turn that finds nothing is
//! never entered.

use super::blocks::Turns;
use super::machine::{Halt, Machine};
use crate::plan::{Cursor, Loop, SetLoop, Step};
use crate::storage::{Id, Trie, View};

/// A turn with more rows for the inner loop than this fills blocks of its own.
const FEW_ROWS: usize = 32;
const CACHED_ROWS: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Pairs<'a> {
    inner: &'a Loop,
    /// The outer loop's cursor under which the inner keys lie.
    pub near: Cursor,
    /// The cursor in which the inner keys are looked up. The outer loop does not move it.
    far: Cursor,
    /// The keys of `far` as a bitmap, which turns lookups away cheaply.
    far_keys: Option<Trie>,
    /// If many lookups are likely to fail, how many more come before `far_keys` is made. A loop
    /// that ends at its first match must not pay for it.
    patience: Option<usize>,
    /// The inner keys of a block, the turn that each is for, and what `far` has under it.
    keys: Vec<Id>,
    owners: Vec<u8>,
    found: Vec<View<'a>>,
}

impl<'a> Pairs<'a> {
    pub fn new(machine: &Machine<'a>, turns: &Turns<'a>) -> Option<Self> {
        let (outer, cursors) = (turns.each, &*machine.cursors);
        let [Step::Each(inner), ..] = turns.rest else {
            return None;
        };
        let mut nears = std::iter::once(turns.driver).chain(outer.cursors.iter().copied());
        let near = nears.find(|it| inner.cursors.contains(&(it + 1)))?;
        let is_still = |&cursor: &Cursor| outer.cursors.iter().all(|it| it + 1 != cursor);
        let far = match inner.over_sets {
            Some(SetLoop::Gather(source)) => Some(source).filter(is_still)?,
            Some(SetLoop::Scatter) | None => (inner.cursors.iter().copied().filter(is_still))
                .max_by_key(|&it| cursors[it].len())?,
        };
        let (outer_keys, far_keys) = (cursors[turns.driver].keys(), cursors[far].keys());
        // Where lookups are many to a turn, succeed and are in the cache, gathering alone is faster.
        let gathers_well = matches!(inner.over_sets, Some(SetLoop::Gather(_)))
            && cursors[near].len() > 4 * cursors[near].keys()
            && far_keys >= outer_keys
            && cursors[far].len() < CACHED_ROWS;
        let are_many = outer_keys.min(far_keys) > FEW_ROWS;
        (are_many && !gathers_well).then(|| Self {
            inner,
            near,
            far,
            far_keys: None,
            patience: (far_keys < outer_keys).then_some(far_keys / 16),
            keys: Vec::new(),
            owners: Vec::new(),
            found: Vec::new(),
        })
    }

    /// Lists the inner keys of the next turn. False if they are too many.
    #[inline(always)]
    pub fn add(
        &mut self,
        machine: &mut Machine<'a>,
        turns: &Turns,
        key: Id,
        rows: View<'a>,
    ) -> bool {
        let rows = match self.near == turns.driver {
            true => rows,
            false => machine.cursors[self.near].get(key),
        };
        if rows.len() > FEW_ROWS {
            return false;
        }
        rows.append_keys(&mut self.keys);
        self.owners.extend([turns.len as u8; FEW_ROWS]);
        self.owners.truncate(self.keys.len());
        true
    }

    pub fn flush(&mut self, machine: &mut Machine<'a>, turns: &Turns<'a>) -> Result<(), Halt> {
        let (outer, inner) = (turns.each, self.inner);
        machine.counters.probes += self.keys.len() as u64;
        if let Some(patience) = self.patience {
            self.patience = patience.checked_sub(self.keys.len());
            if self.patience.is_none() {
                self.far_keys = machine.cursors[self.far].keys_as_bitmap();
            }
        }
        if let Some(Trie::Bitmap(bitmap)) = &self.far_keys {
            retain(&mut self.keys, &mut self.owners, |key, _| {
                bitmap.contains(key)
            });
        }
        if !inner.comparisons.is_empty() {
            retain(&mut self.keys, &mut self.owners, |key, owner| {
                machine.registers[outer.variable] = turns.keys[owner];
                machine.may_allow(inner, key)
            });
        }
        (self.found).resize(self.found.len().max(self.keys.len()), View::EMPTY);
        machine.cursors[self.far].get_each(&self.keys, &mut self.found);

        if machine.head.first() == Some(&outer.variable) {
            self.prefetch_known(machine, turns);
        }

        let (mut entered, mut is_allowed) = (None, false);
        for ((&key, &owner), &rows) in self.keys.iter().zip(&self.owners).zip(&self.found) {
            if rows.is_empty() {
                continue;
            }
            if entered.replace(owner) != Some(owner) {
                let key = turns.keys[usize::from(owner)];
                machine.cursors[turns.driver + 1] = turns.rows[usize::from(owner)];
                is_allowed = machine.may_allow(outer, key)
                    && machine.enter(outer, key, |it| it == turns.driver);
            }
            if is_allowed && self.enter(machine, key, rows) {
                machine.run(&turns.rest[1..])?;
            }
        }
        self.keys.clear();
        self.owners.clear();
        machine.keep_to_budget()
    }

    /// What a turn concludes is checked against the known rows under its key.
    fn prefetch_known(&self, machine: &Machine, turns: &Turns) {
        let found = self.owners.iter().zip(&self.found);
        let mut fruitful = found.fold(0_u64, |turns, (owner, rows)| {
            turns | u64::from(!rows.is_empty()) << owner
        });
        let (mut keys, len) = (turns.keys, fruitful.count_ones() as usize);
        for key in &mut keys[..len] {
            *key = turns.keys[fruitful.trailing_zeros() as usize];
            fruitful &= fruitful - 1;
        }
        machine.output.known.prefetch(&keys[..len]);
    }

    /// Enters a turn of the inner loop. `far` has `rows` under `key`.
    #[inline]
    fn enter(&self, machine: &mut Machine<'a>, key: Id, rows: View<'a>) -> bool {
        let near = self.near + 1;
        let is_last_column = machine.cursors[near].width() == 1;
        machine.cursors[near + 1] = View::UNIT;
        machine.cursors[self.far + 1] = rows;
        let has_moved = |it| it == self.far || (it == near && is_last_column);
        machine.enter(self.inner, key, has_moved)
    }
}

/// Has no branch to mispredict.
#[inline]
fn retain(keys: &mut Vec<Id>, owners: &mut Vec<u8>, mut keep: impl FnMut(Id, usize) -> bool) {
    let mut kept = 0;
    let (key_slots, owner_slots) = (&mut keys[..], &mut owners[..]);
    for next in 0..key_slots.len() {
        let (key, owner) = (key_slots[next], owner_slots[next]);
        (key_slots[kept], owner_slots[kept]) = (key, owner);
        kept += usize::from(keep(key, owner.into()));
    }
    keys.truncate(kept);
    owners.truncate(kept);
}
