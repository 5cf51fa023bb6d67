//! What a reply must say. No wording is ever compared.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Why a reader refuses a compiled program.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Refusal {
    Foreign,
    TooNew,
    Malformed,
    BadBlock,
    NoMeaning,
    Contradiction,
}

/// The default is a reply that is accepted, and that has no answer.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expectation {
    status: Option<String>,
    #[serde(skip)]
    reason: Option<Refusal>,
    verdict: Option<String>,
    values: Option<Vec<Vec<Option<String>>>>,
    count: Option<u64>,
    basis: Option<String>,
    /// Ids of messages and of refused constructs.
    raises: Vec<String>,
    lacks: Vec<String>,
    /// Each `file:line` that the reasons cite.
    cites: Option<BTreeSet<String>>,
}

impl Expectation {
    pub fn refusal(reason: Refusal) -> Self {
        let status = match reason {
            Refusal::Foreign | Refusal::TooNew | Refusal::Malformed | Refusal::BadBlock => "usage",
            Refusal::NoMeaning => "refused",
            Refusal::Contradiction => "contradiction",
        };
        Self {
            status: Some(status.to_owned()),
            reason: Some(reason),
            ..Self::default()
        }
    }

    /// Every way in which a reply falls short.
    pub fn faults(&self, reply: &Value) -> Vec<String> {
        let is_answer = self.verdict.is_some() || self.values.is_some() || self.count.is_some();
        let basis = self.basis.as_deref().or(is_answer.then_some("proved"));
        let fields = [
            (
                "status",
                json!(self.status.as_deref().unwrap_or("accepted")),
            ),
            ("reason", json!(self.reason)),
            ("verdict", json!(self.verdict)),
            ("values", json!(self.values)),
            ("count", json!(self.count)),
            ("basis", json!(basis)),
        ];
        let mut faults: Vec<_> = (fields.into_iter())
            .filter(|(name, wanted)| reply[name] != *wanted)
            .map(|(name, wanted)| format!("`{name}` is {}, and should be {wanted}", reply[name]))
            .collect();

        let raised: BTreeSet<_> = members(&reply["diagnostics"])
            .flat_map(|it| [&it["id"], &it["construct"]])
            .filter_map(Value::as_str)
            .collect();
        for id in self.raises.iter().filter(|id| !raised.contains(&***id)) {
            faults.push(format!("`{id}` is not among the raised {raised:?}"));
        }
        for id in self.lacks.iter().filter(|id| raised.contains(&***id)) {
            faults.push(format!("`{id}` is raised, and should not be"));
        }

        let cited = citations(&reply["why"]);
        if let Some(wanted) = self.cites.as_ref().filter(|wanted| **wanted != cited) {
            faults.push(format!("it cites {cited:?}, and should cite {wanted:?}"));
        }
        faults
    }
}

pub(super) fn members(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn citations(reasons: &Value) -> BTreeSet<String> {
    let mut cited = BTreeSet::new();
    let mut open: Vec<_> = members(reasons).collect();
    while let Some(reason) = open.pop() {
        if let (Some(file), Some(line)) = (reason["file"].as_str(), reason["line"].as_u64()) {
            cited.insert(format!("{file}:{line}"));
        }
        open.extend(members(&reason["because"]));
    }
    cited
}
