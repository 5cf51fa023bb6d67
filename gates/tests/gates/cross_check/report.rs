//! Writes `gates/cross-check.md`.

use super::case::{Limit, MAX_FOLDED, MAX_SIZE};
use super::section::Section;

type Rows<'a> = [(&'a str, &'a Section)];

const LIMITS: [(Limit, &str); 4] = [
    (Limit::Rejected, "Rejected"),
    (Limit::Refused, "Refused"),
    (Limit::Contradiction, "Contradiction"),
    (Limit::TooLarge, "Too large"),
];

fn table(rows: &Rows) -> String {
    let limits = LIMITS.map(|(_, heading)| heading).join(" | ");
    let mut text = format!(
        "| Cases | All | {limits} | Comparable | Twin agrees | clingo agrees \
         | Slow in clingo | Derive something | Derived facts |\n|---|{}\n",
        "--:|".repeat(LIMITS.len() + 7)
    );
    for (title, it) in rows {
        let limited = LIMITS.map(|(limit, _)| it.limited.get(&limit).copied().unwrap_or(0));
        let compared = [
            it.comparable,
            it.twin_agrees,
            it.clingo_agrees,
            it.slow_in_clingo,
            it.deriving,
            it.derived_facts,
        ];
        let counts = [&[it.cases()][..], &limited, &compared].concat();
        let cells = Vec::from_iter(counts.iter().map(usize::to_string));
        text += &format!("| {title} | {} |\n", cells.join(" | "));
    }
    text
}

pub fn write(own: &Rows, foreign: &Rows, recorded: &[&str]) -> String {
    let (own, foreign) = (table(own), table(foreign));
    let recorded = match recorded {
        [] => "None.".to_owned(),
        names => format!("- {}", names.join("\n- ")),
    };
    format!(
        "\
# Cross-check

Each program runs through acec's engine, through a twin on datafrog that has its own joins, strata
and arithmetic, and through clingo as `--emit asp` prints it. They agree on a case if their models
have the same facts, with the kinds of values kept apart.

This command writes the page. Without `UPDATE_DOCS` it fails if the page is stale, and so does
`.ci/run`. It needs `clingo`, from Debian's `gringo` package, and APE's corpus at `$ACEC_APE_DIR`.

```sh
UPDATE_DOCS=1 cargo test -p acec-gates --test gates -- --ignored cross_check
```

A text is compiled once, and all three evaluators get that program. So this checks its evaluation,
not the compiler. Where a text derives nothing, facts that meet the conditions of its rules are added.

## Our own cases

The texts are those of the [corpus](../corpus/README.md) that are meant to be accepted. The generated
programs are seeded. They have recursion, negation, aggregates, recursive counts, arithmetic and
every kind of value.

{own}
## Texts that nobody here wrote

These are the runnable texts of [APE](https://github.com/Attempto/APE)'s regression corpus, by the
Attempto group, at commit 5f4d5354.

{foreign}
## Limits

A case under a limit is not compared, so it could hide a disagreement.

| Limit | Meaning |
|---|---|
| Rejected | acec does not read the text, so there is no program |
| Refused | acec gives the text no meaning, so there is no program |
| Contradiction | The text states something and its negation, so acec does not take it |
| Too large | The model has over {MAX_SIZE} derived facts, or a rule's atoms have that many matches |
| Slow in clingo | A sum, minimum or maximum has over {MAX_FOLDED} matches. Only the twin is compared |

## Recorded disagreements

{recorded}
"
    )
}
