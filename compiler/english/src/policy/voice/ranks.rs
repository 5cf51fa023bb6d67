//! Gives the sentences of a paraphrase their labels and ranks, which no DRS holds.

use acec_drs::{Cited, Discourse, Ranking, Relation, Sentence};

/// Whether only the author's words keep the sentence's rank. One that is about other clauses has no
/// other words, and "however" ties exactly two sentences.
pub(super) fn must_stand(sentence: &Sentence, said: Option<&str>) -> bool {
    let ranking = &sentence.ranking;
    let is_tied = ranking.precedes_exception || is_contrast(ranking);
    ranking.is_about_clauses() || is_tied && said.is_none_or(|it| it.contains('\n'))
}

fn is_contrast(ranking: &Ranking) -> bool {
    ranking.ranks.iter().any(|it| it.cited == Cited::Previous)
}

/// Each line, with the words that rank it.
pub(super) fn with_ranks(sentence: Option<&Sentence>, said: &str) -> String {
    let Some(ranking) = sentence.map(|it| &it.ranking) else {
        return said.to_owned();
    };
    let mut opening = String::from(if is_contrast(ranking) {
        "however, "
    } else {
        ""
    });
    for rank in &ranking.ranks {
        let cited = match &rank.cited {
            Cited::Label(label) => format!("clause {label}"),
            Cited::Range(first, last) => format!("clauses {first} to {last}"),
            Cited::ThisSection => "this section".into(),
            Cited::ThisClause => "this clause".into(),
            Cited::Others => "any other provision".into(),
            Cited::Earlier => "the foregoing".into(),
            Cited::Previous => continue,
        };
        opening += &match rank.relation {
            Relation::YieldsTo => format!("subject to {cited}, "),
            _ => format!("notwithstanding {cited}, "),
        };
    }
    if opening.is_empty() {
        return said.to_owned();
    }
    opening[..1].make_ascii_uppercase();
    let line = |line: &str| {
        let mut line = line.to_owned();
        let first = line.split(' ').next().unwrap_or_default().to_lowercase();
        if first == "by" || acec_stdlib::vocabulary::is_function_word(&first) {
            line[..1].make_ascii_lowercase();
        }
        format!("{opening}{line}")
    };
    Vec::from_iter(said.lines().map(line)).join("\n")
}

/// The lines of the sentences with these numbers, each clause under its label.
pub(super) fn with_labels(
    discourse: &Discourse,
    lines: impl Iterator<Item = (u32, String)>,
) -> String {
    let (mut text, mut open) = (Vec::new(), None);
    for (number, line) in lines {
        let label = discourse
            .sentence(number)
            .and_then(|it| it.ranking.label.as_ref());
        let goes_on = discourse
            .sentence(number)
            .is_some_and(|it| it.ranking.continues);
        text.push(match label {
            Some(_) if label == open && goes_on => line,
            Some(label) if label.ends_with(')') => format!("{label} {line}"),
            Some(label) => format!("{label}. {line}"),
            // Only an empty line ends a clause.
            None if open.is_some() => format!("\n{line}"),
            None => line,
        });
        open = label;
    }
    text.join("\n")
}
