//! What evaluation has found, and what that took.

use super::RuleId;
use crate::settings::Counters;
use crate::storage::{Interner, Paged, Tables};

/// Invariant: a computed relation reads only computed ones. Any other holds just its stated rows.
#[derive(Clone, Default)]
pub(crate) struct Model {
    pub tables: Tables,
    pub is_computed: Paged<bool, 1024>,
    pub values: Interner,
    pub ledger: Ledger,
}

impl Model {
    /// Makes room for relations that were declared. With no rules, they count as computed.
    pub fn extend_to(&mut self, relations: usize) {
        while self.is_computed.len() < relations {
            self.is_computed.push(true);
            self.tables.add();
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub total: Counters,
    accounts: Paged<Account>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Account {
    pub counters: Counters,
    /// Whether an expression of the rule has no value for some match of its atoms.
    pub lacks_value: bool,
}

impl Ledger {
    pub fn account(&mut self, rule: RuleId) -> &mut Account {
        while self.accounts.len() <= rule.0 as usize {
            self.accounts.push(Account::default());
        }
        &mut self.accounts[rule.0 as usize]
    }

    pub fn accounts(&self) -> impl Iterator<Item = (RuleId, &Account)> {
        (0..).map(RuleId).zip(self.accounts.iter())
    }
}
