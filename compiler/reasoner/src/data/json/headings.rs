//! The columns that the records of a JSON file have.

use serde_json::value::RawValue;

use super::tree::Node;
use super::{MAX_DEPTH, Records};
use crate::diagnostics::Error;

/// A field that none of so many records has is left out.
const RECORDS_READ: usize = 1000;

impl Records {
    /// The dotted name of each field, in the order of their first appearance.
    pub(super) fn field_names(&self) -> Result<Vec<String>, Error> {
        let records = self.find(&[])?.records;
        let mut names = Vec::new();
        if let Some(first) = records.first()
            && let Node::Array(header) = self.node(first)?
        {
            for heading in header {
                if let Node::Scalar(heading) = self.node(heading)? {
                    names.push(heading.cell().text().to_owned());
                }
            }
            return Ok(names);
        }
        for record in records.into_iter().take(RECORDS_READ) {
            self.add_names(record, "", 0, &mut names)?;
        }
        // A `null` may stand for an object that other records have.
        let all = names.clone();
        names.retain(|name| !all.iter().any(|it| it.starts_with(&format!("{name}."))));
        Ok(names)
    }

    fn add_names(
        &self,
        value: &RawValue,
        path: &str,
        depth: usize,
        names: &mut Vec<String>,
    ) -> Result<(), Error> {
        match self.node(value)? {
            _ if depth > MAX_DEPTH => {}
            Node::Object(keys, values) => {
                for (key, value) in keys.iter().zip(values) {
                    let dot = if path.is_empty() { "" } else { "." };
                    self.add_names(value, &format!("{path}{dot}{key}"), depth + 1, names)?;
                }
            }
            Node::Array(items) => {
                (items.into_iter()).try_for_each(|it| self.add_names(it, path, depth + 1, names))?
            }
            Node::Scalar(_) if path.is_empty() || names.iter().any(|it| it == path) => {}
            Node::Scalar(_) => names.push(path.to_owned()),
        }
        Ok(())
    }
}
