//! The conformance corpus is well formed, complete and fresh. The tests of `acec` play it.
//!
//! With `UPDATE_CORPUS=1`, these tests write the compiled programs, and a first draft of each
//! missing case.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs};

use acec_drs::classify;
use acec_reasoner::{Document, KnowledgeBase, Language, Notation, Options};
use acec_stdlib::constructs::{self, Construct, Level};
use acec_stdlib::messages::{self, Example};
use serde_json::{Value, json};

use crate::constructs::reading;

const UPDATE: &str = "UPDATE_CORPUS=1 cargo test -p acec-gates corpus::";

fn path(name: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus");
    root.join(name)
}

fn read(file: &Path) -> Value {
    let parsed = serde_json::from_str(&fs::read_to_string(file).unwrap());
    parsed.unwrap_or_else(|cause| panic!("{}: {cause}", file.display()))
}

fn json_files(folder: &str) -> BTreeSet<PathBuf> {
    let files = fs::read_dir(path(folder))
        .unwrap()
        .map(|it| it.unwrap().path());
    files
        .filter(|it| it.extension() == Some("json".as_ref()))
        .collect()
}

fn members(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn committed_cases() -> Vec<Value> {
    let cases = |file: PathBuf| Vec::from_iter(members(&read(&file)["cases"]).cloned());
    json_files("playable").into_iter().flat_map(cases).collect()
}

/// The playable cases, after the update if one is asked for.
pub fn playable() -> Vec<Value> {
    static UPDATED: Once = Once::new();
    if env::var_os("UPDATE_CORPUS").is_some() {
        UPDATED.call_once(|| {
            missing(&committed_cases()).into_iter().for_each(scaffold);
            fs::write(path("playable/programs.jsonl"), compile(&committed_cases())).unwrap();
        });
    }
    committed_cases()
}

pub fn source(case: &Value) -> Option<Document> {
    let lines = members(case.get("source")?).filter_map(Value::as_str);
    Some(Document::ace(
        "source.ace",
        &Vec::from_iter(lines).join("\n"),
    ))
}

/// The source of a case, or the policy that a case about a policy's wording starts by adding.
pub fn theory(case: &Value) -> Option<Document> {
    let is_policy = case["id"].as_str()?.starts_with("policy/");
    let added = case["dialogue"][0]["text"].as_str().filter(|_| is_policy);
    source(case).or_else(|| Some(Document::ace("source.ace", added?)))
}

fn compile(cases: &[Value]) -> String {
    let line = |case: &Value| {
        let id = &case["id"];
        let mut knowledge = KnowledgeBase::new(Options::new().today("2031-03-10").unwrap());
        let added = knowledge.add(source(case)?);
        let program = added.and_then(|_| knowledge.emit(Notation::Json));
        let program = program.unwrap_or_else(|error| panic!("{id}: {error}"));
        Some(format!(
            "{{\"id\":{id},\"program\":{}}}\n",
            program.trim_end()
        ))
    };
    cases.iter().filter_map(line).collect()
}

fn ids() -> impl Iterator<Item = &'static str> {
    let constructs = constructs::all().map(|it| it.id);
    constructs.chain(messages::all().map(|it| it.id))
}

fn missing(cases: &[Value]) -> Vec<&'static str> {
    let excused = read(&path("unplayable.json"));
    let has_case = |id: &str| cases.iter().any(|case| case["id"] == id);
    ids()
        .filter(|id| !has_case(id) && excused["ids"].get(id).is_none())
        .collect()
}

/// Appends a case that adds the example of the construct table or of the message catalogue.
fn scaffold(id: &str) {
    let construct = constructs::find(id);
    let (text, language) = match (construct, messages::find(id).map(|it| it.example)) {
        (Some(construct), _) => (construct.examples[0], Language::Ace),
        (None, Some(Example::Ace(text))) => (text, Language::Ace),
        (None, Some(Example::Datalog(text))) => (text, Language::Datalog),
        (None, Some(Example::Described(_)) | None) => return,
    };
    let added = KnowledgeBase::default().add(Document::new(language, "<text>", text));
    let status = added.map_or_else(|error| error.status(), |report| report.status());
    let mut expect = json!({"status": status});
    if construct.is_none_or(|it| !it.supported) {
        expect["raises"] = json!([id]);
    }
    let language = if language == Language::Datalog {
        r#""language": "datalog", "#
    } else {
        ""
    };
    let step = format!(
        r#"{{"send": "add", {language}"text": {}, "expect": {expect}}}"#,
        json!(text)
    );

    let family = id.split('/').next().unwrap();
    let file = path(&format!("playable/{family}.json"));
    let start = match fs::read_to_string(&file) {
        Ok(text) => format!(
            "{},",
            text.trim_end().strip_suffix("]}").unwrap().trim_end()
        ),
        Err(_) => r#"{"version": 1, "cases": ["#.to_owned(),
    };
    let case = format!("  {{\"id\": \"{id}\",\n   \"dialogue\": [\n    {step}]}}");
    fs::write(file, format!("{start}\n{case}\n]}}\n")).unwrap();
}

#[test]
fn every_id_has_a_case_or_a_reason() {
    let cases = playable();
    let missing = missing(&cases);
    assert!(
        missing.is_empty(),
        "{missing:?} need a case in corpus/playable or a reason in corpus/unplayable.json; \
         `{UPDATE}` drafts the cases of those whose example is a text"
    );
    for id in read(&path("unplayable.json"))["ids"]
        .as_object()
        .unwrap()
        .keys()
    {
        assert!(messages::find(id).is_some(), "{id} is no message");
        assert!(
            cases.iter().all(|case| case["id"] != *id),
            "{id} has a case"
        );
    }
}

#[test]
fn the_start_of_an_id_names_the_file_of_its_case() {
    playable();
    for file in json_files("playable") {
        for case in members(&read(&file)["cases"]) {
            let family = case["id"].as_str().unwrap().split('/').next().unwrap();
            assert_eq!(file.file_stem().unwrap(), family, "{}", case["id"]);
        }
    }
}

fn uses(text: &str, construct: &Construct) -> bool {
    let found = classify(&reading(text, Default::default()).discourse.drs);
    found.iter().any(|it| it.construct.id == construct.id)
}

fn shows_its_id(case: &Value) -> bool {
    let steps = || members(&case["dialogue"]);
    let id = case["id"].as_str().unwrap();
    let Some(construct) = constructs::find(id).filter(|it| it.supported) else {
        let mut raised = steps().flat_map(|step| members(&step["expect"]["raises"]));
        return ids().any(|known| known == id) && raised.any(|it| it == id);
    };
    let is_present = match construct.level {
        // No text holds it: it shows in an answer.
        _ if id == constructs::POLICY_UNKNOWN.id => {
            steps().any(|step| step["expect"]["verdict"] == "undetermined")
        }
        // A compiled program has lost its wording.
        Level::Wording => steps().any(|step| step["send"] == "add"),
        Level::Drs | Level::Context => {
            source(case).is_some_and(|source| uses(source.text(), construct))
                || (steps().filter_map(|step| step["text"].as_str())).any(|it| uses(it, construct))
        }
    };
    is_present && steps().any(|step| step["send"] == "ask" || step["send"] == "why")
}

#[test]
fn every_case_raises_its_id_or_asks_about_its_construct() {
    let cases = playable();
    let astray = cases.iter().filter(|case| !shows_its_id(case));
    assert_eq!(
        Vec::from_iter(astray.map(|case| case["id"].to_string())),
        [""; 0]
    );
}

#[test]
fn every_source_compiles_to_its_committed_program() {
    let compiled = compile(&playable());
    let committed = fs::read_to_string(path("playable/programs.jsonl")).unwrap();
    assert!(compiled == committed, "run `{UPDATE}`, and read the change");
}

fn validator(name: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&read(&path(&format!("schema/{name}.schema.json")))).unwrap()
}

#[track_caller]
fn assert_valid(validator: &jsonschema::Validator, name: impl std::fmt::Debug, value: &Value) {
    let errors = validator.iter_errors(value);
    let errors: Vec<_> = errors
        .map(|it| format!("{}: {it}", it.instance_path()))
        .collect();
    assert!(errors.is_empty(), "{name:?}: {errors:#?}");
}

#[test]
fn every_file_of_cases_fits_the_schema() {
    playable();
    let validator = validator("cases");
    let others = ["readable/cases.json", "unplayable.json"].map(path);
    for file in json_files("playable").into_iter().chain(others) {
        assert_valid(&validator, &file, &read(&file));
    }
    for step in [
        json!({"send": "dance"}),
        json!({"send": "ask", "text": "Who waits?"}),
        json!({"send": "ask", "text": "Who waits?", "expect": {"verdict": "maybe"}}),
    ] {
        let file = json!({"version": 1, "cases": [{"id": "a", "dialogue": [step]}]});
        assert!(!validator.is_valid(&file), "{file}");
    }
}

#[test]
fn the_schema_of_programs_agrees_with_the_corpus() {
    playable();
    let validator = validator("program");
    for line in fs::read_to_string(path("playable/programs.jsonl"))
        .unwrap()
        .lines()
    {
        let compiled: Value = serde_json::from_str(line).unwrap();
        assert_valid(&validator, &compiled["id"], &compiled["program"]);
    }
    for case in members(&read(&path("readable/cases.json"))["cases"]) {
        let file = path("readable").join(case["program"].as_str().unwrap());
        let mut text = fs::read_to_string(file).unwrap();
        if let Some(replace) = case["edit"]["replace"].as_str() {
            text = text.replace(replace, case["edit"]["with"].as_str().unwrap());
        }
        let fits = serde_json::from_str(&text).is_ok_and(|it| validator.is_valid(&it));
        match case["refuse"].as_str() {
            Some("foreign" | "too-new" | "malformed") => assert!(!fits, "{case}"),
            // No schema can see into the strings of a block.
            Some(_) | None => assert!(fits, "{case}"),
        }
    }
}
