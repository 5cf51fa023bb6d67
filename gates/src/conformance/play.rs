//! Holding one dialogue with an implementation.

use std::collections::BTreeSet;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::expectation::{Expectation, members};
use super::report::Outcome;

const PROTOCOL: u64 = 1;

/// Something that speaks the session protocol: a [`Process`](super::Process), or a closure.
pub trait Implementation {
    /// Gives the reply to a request. Each is one line of JSON.
    fn exchange(&mut self, request: &str) -> io::Result<String>;
}

impl<F: FnMut(&str) -> io::Result<String>> Implementation for F {
    fn exchange(&mut self, request: &str) -> io::Result<String> {
        self(request)
    }
}

#[derive(Debug)]
pub(super) struct Case {
    pub name: String,
    pub options: Map<String, Value>,
    pub steps: Vec<Step>,
}

/// It serialises to its request. The harness passes on sends and fields that it does not know.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Step {
    send: String,
    #[serde(default, skip_serializing)]
    expect: Expectation,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

impl Step {
    pub fn load(program: String, expect: Expectation) -> Self {
        Self {
            send: "load".to_owned(),
            expect,
            fields: Map::from_iter([("text".to_owned(), program.into())]),
        }
    }

    fn needs(&self) -> impl Iterator<Item = &str> {
        let language = self.fields.get("language").and_then(Value::as_str);
        [self.send.as_str()].into_iter().chain(language)
    }

    fn is_question(&self) -> bool {
        matches!(self.send.as_str(), "ask" | "why")
    }

    fn title(&self) -> String {
        match self.fields.get("text") {
            Some(text) if self.send != "load" => format!("{} {text}", self.send),
            _ => self.send.clone(),
        }
    }
}

impl Case {
    pub fn play(&self, implementation: &mut dyn Implementation) -> Outcome {
        let features = match self.start(implementation) {
            Ok(features) => features,
            Err(fault) => return Outcome::Failed(vec![format!("start: {fault}")]),
        };
        let needs: BTreeSet<_> = self.steps.iter().flat_map(Step::needs).collect();
        let lacking: Vec<_> = (needs.into_iter().map(str::to_owned))
            .filter(|need| !features.contains(need))
            .collect();
        if !lacking.is_empty() {
            return Outcome::NotYetPlayable(lacking);
        }
        let mut reasons = Vec::new();
        for step in &self.steps {
            let (faults, goes_on) = match exchange(implementation, &json!(step)) {
                Ok(reply) => {
                    let faults = step.expect.faults(&reply);
                    // After a change that went wrong, the state is one that the case does not describe.
                    let goes_on = faults.is_empty() || step.is_question();
                    (faults, goes_on)
                }
                Err(fault) => (vec![fault], false),
            };
            reasons.extend(faults.iter().map(|it| format!("{}: {it}", step.title())));
            if !goes_on {
                break;
            }
        }
        if reasons.is_empty() {
            Outcome::Passed
        } else {
            Outcome::Failed(reasons)
        }
    }

    /// The features that the implementation declares.
    fn start(&self, implementation: &mut dyn Implementation) -> Result<Vec<String>, String> {
        let request = json!({"send": "start", "protocol": PROTOCOL, "options": self.options});
        let reply = exchange(implementation, &request)?;
        if reply["status"] != "accepted" || !reply["features"].is_array() {
            return Err(format!(
                "the reply should accept and list features: {reply}"
            ));
        }
        let features = members(&reply["features"]).filter_map(Value::as_str);
        Ok(features.map(str::to_owned).collect())
    }
}

fn exchange(implementation: &mut dyn Implementation, request: &Value) -> Result<Value, String> {
    let line = (implementation.exchange(&request.to_string()))
        .map_err(|cause| format!("there is no reply: {cause}"))?;
    let reply = serde_json::from_str(&line).ok().filter(Value::is_object);
    reply.ok_or_else(|| format!("the reply is no JSON object: {line:?}"))
}
