//! Runs programs through clingo, as `--emit asp` prints them.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use acec_engine::{Literal, Program, Symbol, asp};

use super::case::Case;

/// An answer set, in clingo's spelling.
pub type Atoms = BTreeSet<String>;

/// The atoms that a batch has too many or too few, or what went wrong.
pub type Verdict = Result<(), String>;

/// Whether clingo is installed. If not, says that the test is skipped, or panics if `CI` is `true`.
pub fn is_ready() -> bool {
    let is_installed = Command::new("clingo").arg("--version").output().is_ok();
    if !is_installed {
        acec_gates::ape::skip("clingo is missing; install Debian's gringo");
    }
    is_installed
}

/// Checks each program against its model. They run as one, each with relations of its own, since
/// starting clingo costs more than most of them do. A batch that fails is split.
pub fn check(cases: &[&Case]) -> Vec<Verdict> {
    if cases.is_empty() {
        return Vec::new();
    }
    let (mut together, mut wanted) = (Program::default(), Atoms::new());
    for (number, Case { program, model, .. }) in cases.iter().enumerate() {
        let rename = |name: &Symbol| match cases.len() {
            1 => name.clone(),
            _ => format!("c{number}_{name}").into(),
        };
        let mut copy = program.clone();
        (copy.facts.iter_mut()).for_each(|fact| fact.relation = rename(&fact.relation));
        for rule in &mut copy.rules {
            rule.head.relation = rename(&rule.head.relation);
            rename_body(&mut rule.body, &rename);
        }
        together.facts.extend(copy.facts);
        together.rules.extend(copy.rules);
        for (relation, rows) in model {
            wanted.extend(
                rows.iter()
                    .map(|row| asp::ground_atom(&rename(relation), row)),
            );
        }
    }
    let printed = asp::print(&together).map_err(|it| format!("{it:?}"));
    let verdict = printed.and_then(|it| solve(&it)).and_then(|found| {
        let differing = Vec::from_iter(found.symmetric_difference(&wanted).take(5));
        (differing.is_empty().then_some(())).ok_or(format!("differs on {differing:?}"))
    });
    match verdict {
        Err(_) if cases.len() > 1 => cases
            .chunks(cases.len().div_ceil(4))
            .flat_map(check)
            .collect(),
        verdict => vec![verdict; cases.len()],
    }
}

fn rename_body(body: &mut [Literal], rename: &impl Fn(&Symbol) -> Symbol) {
    for literal in body {
        match literal {
            Literal::Holds(atom) | Literal::Absent(atom) => atom.relation = rename(&atom.relation),
            Literal::Aggregate(aggregate) => rename_body(&mut aggregate.body, rename),
            Literal::Compare(..) | Literal::Test { .. } | Literal::Element { .. } => {}
        }
    }
}

/// The one answer set of a program.
fn solve(program: &str) -> Result<Atoms, String> {
    let mut child = Command::new("clingo")
        .args(["--models=2", "--verbose=0", "--warn=none", "--out-ifs=\\n"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("clingo is installed");
    // If clingo stops reading, its own message says why.
    let _ = (child.stdin.take().expect("it is piped")).write_all(program.as_bytes());
    let output = child.wait_with_output().expect("clingo ends");
    let text = String::from_utf8_lossy(&output.stdout);
    let Some(atoms) = text
        .strip_suffix("SATISFIABLE\n")
        .and_then(|it| it.strip_suffix('\n'))
    else {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("gives no answer set: {}", errors.trim()));
    };
    let atoms = Vec::from_iter(atoms.split('\n').filter(|it| !it.is_empty()));
    let distinct = Atoms::from_iter(atoms.iter().map(|it| it.to_string()));
    // A second answer set repeats the facts of the first.
    (distinct.len() == atoms.len())
        .then_some(distinct)
        .ok_or("gives two answer sets".into())
}
