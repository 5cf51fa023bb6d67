//! Several arrays of values in one record. They may be the columns of a table, or lists that have
//! nothing to do with each other.

use acec_drs::Diagnostic;
use acec_stdlib::messages;
use serde_json::value::RawValue;

use super::tree::{is_array, is_table};
use super::{Partial, Records};
use crate::diagnostics::Error;

/// What the caller said of such arrays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrays {
    /// The first elements make one row, the second another, and so on.
    Paired,
    /// Each combination of elements is a row.
    Crossed,
}

impl Arrays {
    /// The pointer and the choice in a part such as `/data#paired`.
    pub fn split(part: &str) -> (Option<&str>, Option<Self>) {
        let (pointer, last) = part
            .rsplit_once('#')
            .map_or((None, part), |it| (Some(it.0), it.1));
        match last {
            "paired" => (pointer, Some(Self::Paired)),
            "crossed" => (pointer, Some(Self::Crossed)),
            _ => (Some(part), None),
        }
    }
}

/// What the records have shown of their arrays.
#[derive(Default)]
pub(super) struct Lengths<'a> {
    /// The first object whose arrays have one length, of more than one.
    alike: Option<&'a RawValue>,
    differ: bool,
    is_lone: bool,
}

impl Lengths<'_> {
    pub fn new(is_lone: bool) -> Self {
        Self {
            is_lone,
            ..Self::default()
        }
    }
}

/// A member of an object, and the rows that it gives.
pub(super) type Member<'a> = (&'a RawValue, Vec<Partial>);

impl Records {
    /// Makes one member of those that are arrays of values, if they are to be paired.
    pub(super) fn pair<'a>(
        &self,
        object: &'a RawValue,
        members: &mut Vec<Member<'a>>,
        lengths: &mut Lengths<'a>,
    ) -> Result<(), Error> {
        let is_list = |it: &Member| is_array(it.0) && !is_table(it.0);
        let mut lists = members
            .iter()
            .filter(|it| is_list(it))
            .map(|it| it.1.len())
            .peekable();
        let Some(length) = lists.next().filter(|_| lists.peek().is_some()) else {
            return Ok(());
        };
        let are_alike = lists.all(|it| it == length);
        match self.arrays {
            Some(Arrays::Crossed) => {}
            None if are_alike && length > 1 && lengths.is_lone => {
                let message =
                    "the arrays in here have one length, and may be the columns of a table";
                return Err(self.error(object, message, Some(&self.choices())));
            }
            None if are_alike => lengths.alike = lengths.alike.or((length > 1).then_some(object)),
            None => lengths.differ = true,
            Some(Arrays::Paired) if are_alike => {
                let mut rows = vec![Partial::new(); length];
                for (_, parts) in members.extract_if(.., |it| is_list(it)) {
                    rows.iter_mut()
                        .zip(parts)
                        .for_each(|(row, part)| row.extend(part));
                }
                members.push((object, rows));
            }
            Some(Arrays::Paired) => {
                let message = "the arrays in here differ in length, so they cannot be paired";
                return Err(self.error(object, message, None));
            }
        }
        Ok(())
    }

    /// Warns if the arrays look like columns in every record.
    pub(super) fn doubt(&self, lengths: &Lengths) -> Option<Diagnostic> {
        let object = lengths.alike.filter(|_| !lengths.differ)?;
        let message = "the arrays of each record have one length, but every combination was read";
        let warning = Diagnostic::new(messages::CELL_READING, message);
        Some(warning.at(self.locate(object)).help(self.choices()))
    }

    fn choices(&self) -> String {
        let pointer = self.pointer.as_ref().map(|it| format!("#{it}"));
        let file = format!("{}{}", self.source.name(), pointer.unwrap_or_default());
        format!(
            "write `{file}#paired` for a row of the first elements, one of the second and so on, \
             or `{file}#crossed` for every combination"
        )
    }
}
