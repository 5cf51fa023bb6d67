//! Compares two evaluators by the facts that they print.

use std::collections::BTreeSet;
use std::fmt;

use acec_engine::testing::{load, model, relations};
use acec_engine::{Fact, Origin, Program, syntax};

/// How two evaluators differ on a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The facts that only the first evaluator has, in order.
    pub only_first: Vec<String>,
    /// The facts that only the second has.
    pub only_second: Vec<String>,
    /// Why one of them gave no model, or what was wrong with its reply.
    pub failure: Option<String>,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(failure) = &self.failure {
            return out.write_str(failure);
        }
        let (first, second) = (self.only_first.join(" "), self.only_second.join(" "));
        write!(
            out,
            "only the first has [{first}]; only the second has [{second}]"
        )
    }
}

impl std::error::Error for Disagreement {}

fn read(text: &str) -> Result<Program, String> {
    let unit = syntax::parse(text).map_err(|faults| faults[0].message.clone())?;
    Ok(unit.program)
}

/// acec's own evaluator: every fact of the program's model, each on a line.
pub fn evaluate(program: &str) -> Result<String, String> {
    let program = read(program)?;
    let computed = load(&program, 1).and_then(|mut db| model(&mut db, &relations(&program)));
    let mut text = String::new();
    for (relation, rows) in computed.map_err(|error| error.to_string())? {
        for values in rows {
            let (relation, origin) = (relation.clone(), Origin::default());
            let fact = Fact {
                relation,
                values,
                origin,
            };
            text += &format!("{fact}\n");
        }
    }
    Ok(text)
}

/// Checks that both evaluators give the program the same model, or that both give it none.
///
/// Each takes a program and gives facts, in any order and spelling. Values of different kinds
/// never agree: `1`, `"1"` and `@text("1")` are three values, but `0.50` is `@divide(1, 2)`.
pub fn check_twin(
    program: &str,
    first: impl FnOnce(&str) -> Result<String, String>,
    second: impl FnOnce(&str) -> Result<String, String>,
) -> Result<(), Disagreement> {
    let failed = |failure| Disagreement {
        failure: Some(failure),
        ..Disagreement::default()
    };
    let facts = |which: &str, reply: Result<String, String>| {
        let reply = reply.map_err(|why| failed(format!("only the {which} fails: {why}")))?;
        match read(&reply) {
            Ok(it) if it.rules.is_empty() => Ok(it.facts.iter().map(Fact::to_string).collect()),
            Ok(_) => Err(failed(format!("the {which} gives rules, not just facts"))),
            Err(why) => Err(failed(format!("the {which} gives no facts: {why}"))),
        }
    };
    let (first, second): (BTreeSet<String>, _) = match (first(program), second(program)) {
        (Err(_), Err(_)) => return Ok(()),
        (first, second) => (facts("first", first)?, facts("second", second)?),
    };
    if first == second {
        return Ok(());
    }
    Err(Disagreement {
        only_first: first.difference(&second).cloned().collect(),
        only_second: second.difference(&first).cloned().collect(),
        failure: None,
    })
}
