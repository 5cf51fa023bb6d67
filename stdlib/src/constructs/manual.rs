//! The manual's page of constructs.

use std::collections::BTreeMap;

use super::{Construct, Family, all};

const INTRODUCTION: &str = "\
# Constructs

A construct is a form of sentence or phrase, such as a negation or a count. acec gives a text its whole
meaning or refuses it. A refusal has the message `ace/unsupported`, and names one of the constructs under
[Refused](#refused). The later sections list every construct that is accepted.
[Writing rules](rules.md) explains their meaning with examples.

This page is generated from the table in `stdlib/src/constructs`. To write it again, run
`UPDATE_DOCS=1 cargo test -p acec-gates manual`.
";

const POLICIES: &str = "\
These need the heading `Policy: TITLE`. [Policies](policies.md) explains them.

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
        if family == Family::Policy {
            page += POLICIES;
        }
        page += "| Id | Meaning | Example |\n|---|---|---|\n";
        for Construct {
            id,
            summary,
            examples,
            ..
        } in constructs
        {
            let without_heading = examples[0].rsplit("\n\n").next().unwrap_or_default();
            let example = without_heading
                .replace('|', "\\|")
                .replace("\n\\|", "`<br>`\\|");
            page += &format!("| `{id}` | {summary} | `{example}` |\n");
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
