//! Proposes a template for a table, from its headings and cells.

mod columns;
mod wording;

use acec_reasoner::data::{Scan, Table};
use acec_reasoner::{Document, Error, KnowledgeBase, Status};

use crate::project::{Inputs, TableSource};
use crate::reply::Reply;
use columns::Column;
use wording::Wording;

/// A template, and what it makes of the table.
#[derive(Default)]
pub struct Proposal {
    /// The noun of the things that the rows are.
    pub kind: String,
    /// One sentence on each line. It is read as part of a policy.
    pub template: String,
    /// What it states of the first row.
    pub first_row: Vec<String>,
    /// What the template misses of some columns. Each starts with the column's name.
    pub remarks: Vec<String>,
}

/// The source's own template is not looked at. `reply` gets what there is to say about the cells.
pub fn propose(
    inputs: &Inputs,
    source: &TableSource,
    reply: &mut Reply<Proposal>,
) -> Result<(), Error> {
    let open = |template: &str| {
        let template = template.to_owned();
        inputs.open_table(&TableSource {
            template,
            ..source.clone()
        })
    };
    let mut knowledge = KnowledgeBase::new(inputs.options()?);
    knowledge.add(Document::ace("policy.ace", "Policy: Rows"))?;
    let table = open("")?;
    let name = table.name().to_owned();
    let (columns, mut remarks) = read_columns(table)?;
    remarks.extend(columns.iter().filter_map(Column::remark));
    let stem = source
        .file_and_part(&inputs.host)
        .0
        .file_stem()
        .unwrap_or_default();
    let wording = Wording::new(&knowledge, &stem.to_string_lossy(), &columns);
    let template = wording.template(&columns);

    let (rows, report) = knowledge.row_by_row(open(&template)?)?;
    reply.note(Status::Accepted, report.diagnostics());
    if rows.lines().next().is_none() {
        return Err(Error::usage(format!(
            "`{name}` has no rows, so nothing shows what its columns hold"
        )));
    }
    let (knowledge, _) = rows.with_first_record()?;
    let mut first_row = Vec::from_iter(knowledge.conclusions()?.iter().map(|it| knowledge.say(it)));
    first_row.retain(|it| !it.is_empty());
    first_row.sort();
    reply.body = Proposal {
        kind: wording.kind,
        template,
        first_row,
        remarks,
    };
    Ok(())
}

fn read_columns(table: Table) -> Result<(Vec<Column>, Vec<String>), Error> {
    let provider = table.into_provider();
    let mut columns = Column::named(&provider.headings()?);
    if columns.is_empty() {
        return Err(Error::usage(format!(
            "`{}` has no columns",
            provider.name()
        )));
    }
    let scan = |columns: &[Column]| {
        Scan::run(
            &*provider,
            &Vec::from_iter(columns.iter().map(|it| &*it.name)),
        )
    };
    let mut left_out = Vec::new();
    let scan = scan(&columns).or_else(|error| {
        columns.retain(|it| {
            let cause = scan(std::slice::from_ref(it)).err();
            let first = cause.as_ref().and_then(|it| it.diagnostics().first());
            left_out.extend(
                first.map(|cause| format!("`{}` is left out: {}", it.name, cause.message())),
            );
            cause.is_none()
        });
        if columns.is_empty() {
            Err(error)
        } else {
            scan(&columns)
        }
    })?;
    for (at, column) in columns.iter_mut().enumerate() {
        column.survey(
            scan.rows
                .iter()
                .enumerate()
                .map(|(row, (_, cells))| (scan.record(row), cells[at].text())),
        );
    }
    Ok((columns, left_out))
}

impl Proposal {
    /// The `[[data]]` of an `acec.toml` for a table with this template.
    pub fn as_toml(&self, source: &TableSource) -> String {
        // A string of JSON is one of TOML too.
        let quoted = |text: &str| serde_json::to_string(text).expect("a string serialises");
        let mut lines = vec![format!(
            "[[data]]\nfile = {}",
            quoted(&source.file.to_string_lossy())
        )];
        lines.extend(
            source
                .part
                .iter()
                .map(|it| format!("part = {}", quoted(it))),
        );
        lines.extend(
            source
                .decimal_mark
                .map(|it| format!("decimal-mark = \"{}\"", it.name())),
        );
        lines.extend(
            source
                .date_order
                .map(|it| format!("date-order = \"{}\"", it.name())),
        );
        let template = self
            .template
            .replace('\\', "\\\\")
            .replace("\"\"\"", "\"\"\\\"");
        lines.push(format!("as = \"\"\"\n{template}\"\"\"\n"));
        lines.join("\n")
    }
}
