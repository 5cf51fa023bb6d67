//! What is measured. A case does its set-up, and gives back the work itself, so that the counter
//! benches and the timed ones measure the same thing.

use acec_engine::{Counters, Database, Program, Symbol, syntax};
use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, KnowledgeBase, Language, Options};

use crate::baseline::Counts;
use crate::workloads::{BUSINESSES, Business, POLICY, WORKLOADS, Workload, handbook, template};

/// The scale of the counter benches.
pub const SMALL: f64 = 0.03;

pub type Work = Box<dyn Fn() -> Counts>;

pub struct Case {
    pub name: String,
    pub set_up: Box<dyn Fn(f64) -> Work>,
}

pub fn all() -> Vec<Case> {
    let case = |name: &str, set_up: Box<dyn Fn(f64) -> Work>| Case {
        name: name.into(),
        set_up,
    };
    let mut cases = vec![
        case(
            "parser/facts",
            Box::new(|scale| compile(facts(scale), "Who enters a room?")),
        ),
        case(
            "compiler/rules",
            Box::new(|scale| compile(rules(scale), "Who is a n:kind-0?")),
        ),
        case(
            "compiler/policy",
            Box::new(|scale| compile(handbook((8000.0 * scale) as usize), "What is payable?")),
        ),
        case("compiler/rbac", Box::new(rbac_in_english)),
    ];
    for (name, _) in WORKLOADS {
        let set_up = move |scale| evaluate(Workload::named(name, scale).expect("it is listed"));
        cases.push(case(&format!("engine/{name}"), Box::new(set_up)));
    }
    for business in &BUSINESSES {
        for (form, heading) in [("ace", ""), ("policy", "Policy: Benchmark\n")] {
            let set_up = move |scale| -> Work {
                Box::new(move || decide(business, (200_000.0 * scale) as usize, heading))
            };
            cases.push(case(
                &format!("tables/{}-{form}", business.name),
                Box::new(set_up),
            ));
        }
    }
    for (name, workload, clause, is_added) in UPDATES {
        let set_up = move |scale| Update::new(workload, scale, clause, is_added).into_work();
        cases.push(case(&format!("updates/{name}"), Box::new(set_up)));
    }
    cases
}

pub const JOINS_ROW: &str = r#"joins("User-0-7", "Group-0-59")."#;
const AUDIT_RULE: &str = r#"plays(u, "Role-0-39") :- suspended(u). .decl suspended(x: symbol)"#;

const UPDATES: [(&str, &str, &str, bool); 6] = [
    ("add-row", "rbac", JOINS_ROW, true),
    ("retract-row", "rbac", JOINS_ROW, false),
    ("add-rule", "rbac", AUDIT_RULE, true),
    ("retract-rule", "rbac", AUDIT_RULE, false),
    (
        "add-edge",
        "andersen",
        "assign(1, 2). address_of(2, 3).",
        true,
    ),
    (
        "retract-edge",
        "andersen",
        "assign(1, 2). address_of(2, 3).",
        false,
    ),
];

fn counts(counters: serde_json::Value, results: usize) -> Counts {
    let mut counts: Counts = serde_json::from_value(counters).expect("counters are numbers");
    counts.insert("results".into(), results as u64);
    counts.retain(|_, count| *count > 0);
    counts
}

fn evaluate(workload: Workload) -> Work {
    Box::new(move || {
        let (rules, outputs) = workload.rules();
        let mut database = workload.load(&rules, 1);
        database.require(&outputs).expect("it is within the limits");
        let results = outputs.iter().map(|it| database.len(it)).sum();
        counts(serde_json::json!(database.counters()), results)
    })
}

/// One change to a full model.
pub struct Update {
    before: Database,
    added: Program,
    retracted: Program,
    outputs: Vec<Symbol>,
}

impl Update {
    pub fn new(workload: &str, scale: f64, clauses: &str, is_added: bool) -> Self {
        let workload = Workload::named(workload, scale).expect("it is listed");
        let (rules, outputs) = workload.rules();
        let mut added = syntax::parse(clauses).expect("they are valid").program;
        let mut retracted = Program::default();
        if !is_added {
            std::mem::swap(&mut added, &mut retracted);
        }
        let mut before = workload.load(&rules, 1);
        (before.change(&retracted, &Program::default())).expect("it is stratified");
        before.require(&outputs).expect("it is within the limits");
        Self {
            before,
            added,
            retracted,
            outputs,
        }
    }

    /// The work of computing the model.
    pub fn full_run(&self) -> Counters {
        self.before.counters()
    }

    /// The work of the change, and by how many rows the printed relations grew or shrank.
    pub fn run(&self) -> (Counters, usize) {
        let mut after = self.before.clone();
        (after.change(&self.added, &self.retracted)).expect("it is stratified");
        after
            .require(&self.outputs)
            .expect("it is within the limits");
        let difference = |it: &Symbol| after.len(it).abs_diff(self.before.len(it));
        (
            after.counters() - self.full_run(),
            self.outputs.iter().map(difference).sum(),
        )
    }

    fn into_work(self) -> Work {
        Box::new(move || {
            let (counters, changed) = self.run();
            counts(serde_json::json!(counters), changed)
        })
    }
}

/// Sentences with relative clauses, coordination and anaphora: 10,000 at scale 1.
fn facts(scale: f64) -> String {
    let pair = |n| {
        format!(
            "Clerk-{n} who owns a red card and a code enters a room. \
             The room is large and contains a desk that Clerk-{n} uses.\n"
        )
    };
    (0..(5000.0 * scale) as usize).map(pair).collect()
}

/// A tree of kinds, with joins and exceptions: 10,000 rules at scale 1.
pub fn rules(scale: f64) -> String {
    let count = (10_000.0 * scale) as usize;
    let rule = |n: usize| match (n % 4, (n - 1) / 2) {
        (0, parent) => format!("Every n:kind-{n} that owns a card is a n:kind-{parent}.\n"),
        (1, parent) => {
            format!("Every n:kind-{n} that is not provably absent is a n:kind-{parent}.\n")
        }
        (_, parent) => format!("Every n:kind-{n} is a n:kind-{parent}.\n"),
    };
    let members =
        (0..100).map(|n| format!("Thing-{n} is a n:kind-{} and owns a card.\n", count - n));
    (1..=count).map(rule).chain(members).collect()
}

fn compile(text: String, question: &'static str) -> Work {
    Box::new(move || {
        let change = Change::new().add_document(Document::ace("text.ace", &text));
        answer(change, question)
    })
}

fn rbac_in_english(scale: f64) -> Work {
    let workload = Workload::named("rbac", scale).expect("it is listed");
    Box::new(move || answer(rbac_change(&workload), "Who is privileged?"))
}

/// The `rbac` workload as an ACE policy with its tables.
pub fn rbac_change(workload: &Workload) -> Change {
    let mut change = Change::new()
        .add_document(Document::new(Language::Lexicon, "rbac.ulex", POLICY.1))
        .add_document(Document::ace("rbac.ace", POLICY.0));
    for input in &workload.inputs {
        let (name, rows) = (format!("{}.facts", input.relation), input.facts.clone());
        let table = Table::decode(&name, rows.into(), &template(input.relation));
        change = change.add_table(table.expect("the rows are text"));
    }
    change
}

/// Loads a business's tables, and lists the answers to its questions.
pub fn decide(business: &Business, rows: usize, heading: &str) -> Counts {
    let (change, questions) = business.at(rows, heading);
    let mut base = KnowledgeBase::new(Options::new().threads(1));
    base.change(change).expect("the text is accepted");
    let list = |question: &String| {
        let question = base
            .read_questions(question)
            .expect("it is accepted")
            .remove(0);
        base.answer(&question.without_sentences())
            .expect("it is within the limits")
    };
    let answers = Vec::from_iter(questions.iter().map(list));
    let mut counters = base.counters();
    answers.iter().for_each(|it| counters += it.counters());
    let results = answers.iter().filter_map(|it| it.values()).map(<[_]>::len);
    counts(serde_json::json!(counters), results.sum())
}

fn answer(change: Change, question: &str) -> Counts {
    let mut base = KnowledgeBase::new(Options::new().threads(1));
    base.change(change).expect("the text is accepted");
    let answer = base.ask(question).expect("the question is accepted");
    let mut counters = base.counters();
    counters += answer.counters();
    counts(
        serde_json::json!(counters),
        answer.values().map_or(0, <[_]>::len),
    )
}
