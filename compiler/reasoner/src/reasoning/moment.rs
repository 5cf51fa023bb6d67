//! The same theory at another moment.

use acec_lower::Moment;
use jiff::civil::Date;

use super::{Edit, Question, Theory};
use crate::diagnostics::Error;
use crate::options::Options;

impl Question {
    /// The day of which it is asked, if it names one.
    pub(crate) fn day(&self) -> Option<Date> {
        self.logic.day
    }
}

impl Theory {
    pub(super) fn moment(&self) -> Moment {
        let midnight = Moment::from(self.today);
        let now = self.options.now.map_or(midnight.now, |it| it.as_second());
        Moment { now, ..midnight }
    }

    /// Takes "Today" and "Now" from the options. Only the parts that speak of them are lowered again.
    pub fn set_moment(&mut self, options: &Options) -> Result<(), Error> {
        self.today = options.today.unwrap_or(self.today);
        self.options = options.clone();
        let mut parts = Vec::from_iter(self.parts.values().cloned());
        parts.retain(|it| self.unit(it.id).is_some_and(|it| it.reads_the_clock));
        if parts.is_empty() {
            return Ok(());
        }
        self.start_clock();
        self.change_quietly(Edit {
            retracted: parts.iter().map(|it| it.id).collect(),
            added: parts,
        })
    }
}
