//! The manual's page of constructs.

use std::collections::BTreeMap;

use super::{Construct, Family, all};

const INTRODUCTION: &str = "\
# Constructs

A text is either given its whole meaning or refused. A refusal is `ace/unsupported`, with one of the
ids under [Refused](#refused). The sections after it list all that is accepted.

This page is generated from the table in `stdlib/src/constructs`. To write it again, run
`UPDATE_DOCS=1 cargo test -p acec-gates manual`.
";

/// The text of `docs/constructs.md`.
pub fn manual_page() -> String {
    let mut page = format!("{INTRODUCTION}\n## Refused\n");
    let mut families = BTreeMap::<Family, Vec<&Construct>>::new();
    for construct in all() {
        match construct.repair {
            Some(repair) => page += &refusal(construct, repair),
            None => families
                .entry(construct.family)
                .or_default()
                .push(construct),
        }
    }
    for (family, constructs) in families {
        page += &format!("\n## {}\n\n", family.title());
        page += "| Id | Meaning | Example |\n|---|---|---|\n";
        for Construct {
            id,
            summary,
            examples,
            ..
        } in constructs
        {
            page += &format!("| `{id}` | {summary} | `{}` |\n", examples[0]);
        }
    }
    page
}

fn refusal(construct: &Construct, repair: &str) -> String {
    let Construct {
        id,
        summary,
        examples,
        counter_examples,
        ..
    } = construct;
    format!(
        "\n### `{id}`\n\n{summary} {repair}\n\n- Refused: `{}`\n- Accepted: `{}`\n",
        examples[0], counter_examples[0]
    )
}
