//! Tests of text. ACE has no words for them, so the rules here are DRSs.

use acec_reasoner::{Document, KnowledgeBase, Language, Notation};

use crate::{ask, explained, ids, knowing, said};

const CODES: &str = "Ann is a clerk. Bob is a clerk. Cy is a clerk. \
    The code of Ann is 90210. The code of Bob is \"10.1.2.3\". The code of Cy is Abc.";

fn drs(text: &str) -> Document {
    Document::new(Language::Drs, "rules.drs", text)
}

/// A rule about each clerk `A` with a code `B`.
fn rule(condition: &str, conclusion: &str) -> Document {
    drs(&format!(
        "drs([],[=>(drs([A,B],[object(A,clerk,countable,na,eq,1)-1/2,\
         object(B,code,countable,na,eq,1)-1/4,relation(B,of,A)-1/3{condition}]),{conclusion})])"
    ))
}

fn waits_if(condition: &str) -> Document {
    rule(
        &format!(",{condition}"),
        "drs([E],[predicate(E,wait,A)-1/9])",
    )
}

fn test(name: &str, pattern: &str) -> String {
    format!("formula(B,{name},string('{pattern}'))-1/6")
}

fn not(condition: &str) -> String {
    format!("-(drs([],[{condition}]))")
}

fn with(facts: &str, rule: Document) -> KnowledgeBase {
    let mut knowledge = knowing(facts);
    knowledge.add(rule).unwrap();
    knowledge
}

#[test]
fn a_test_takes_names_strings_and_digits_and_is_refuted_where_it_is_false() {
    for (condition, passing, failing) in [
        (test("starts_with", "90"), "Ann", "Bob; Cy"),
        (test("ends_with", "bc"), "Cy", "Ann; Bob"),
        (test("contains", "1"), "Ann; Bob", "Cy"),
        (test("matches", "[0-9]+"), "Ann", "Bob; Cy"),
        (test("in_network", "10.0.0.0/8"), "Bob", ""),
        (test("in_network", "11.0.0.0/8"), "", "Bob"),
        (
            "formula(B,starts_with,named('A'))-1/6".into(),
            "Cy",
            "Ann; Bob",
        ),
        ("formula(B,ends_with,int(10))-1/6".into(), "Ann", "Bob; Cy"),
    ] {
        let waiting = |it: &str| ask(&with(CODES, waits_if(it)), "Who waits?");
        assert_eq!(waiting(&condition), passing, "{condition}");
        assert_eq!(waiting(&not(&condition)), failing, "not {condition}");
    }
}

#[test]
fn a_pattern_may_come_from_the_facts_and_a_bad_one_is_reported() {
    let rule = drs(
        "drs([],[=>(drs([A,B,P],[object(A,clerk,countable,na,eq,1)-1,\
        object(B,code,countable,na,eq,1)-1,relation(B,of,A)-1,\
        object(P,format,countable,na,eq,1)-1,relation(P,of,A)-1,formula(B,matches,P)-1]),\
        drs([E],[predicate(E,wait,A)-1]))])",
    );
    let formats =
        r#"The format of Ann is "9.*". The format of Bob is "9.*". The format of Cy is "("."#;
    let mut knowledge = knowing(&format!("{CODES} {formats}"));
    let warnings = said(knowledge.add(rule).unwrap().diagnostics());
    assert_eq!(ask(&knowledge, "Who waits?"), "Ann");
    assert!(
        warnings.contains(r#"`Abc matches "("` has no value"#),
        "{warnings}"
    );
}

#[test]
fn a_bad_written_pattern_is_an_error() {
    for (condition, message) in [
        (
            test("matches", "[a-z"),
            "\"[a-z\" is no regular expression: unclosed character class",
        ),
        (
            not(&test("in_network", "10.0.0/8")),
            "\"10.0.0/8\" is no network",
        ),
        (
            "formula(B,contains,real(2.5))-1/6".into(),
            "a test of text needs",
        ),
    ] {
        let error = knowing(CODES).add(waits_if(&condition)).unwrap_err();
        assert_eq!(ids(error.diagnostics()), ["ace/bad-pattern"]);
        assert!(said(error.diagnostics()).contains(message), "{error}");
    }
}

#[test]
fn reasons_word_each_test() {
    for (condition, who, words) in [
        (
            test("starts_with", "90"),
            "Ann",
            r#"90210 starts with "90"."#,
        ),
        (test("starts_with", "90"), "Cy", r#"Abc starts with "90"."#),
        (test("ends_with", "bc"), "Cy", r#"Abc ends with "bc"."#),
        (test("contains", "b"), "Cy", r#"Abc contains "b"."#),
        (test("matches", "A.*"), "Cy", r#"Abc matches "A.*"."#),
        (
            test("in_network", "10.0.0.0/8"),
            "Bob",
            r#""10.1.2.3" is in "10.0.0.0/8"."#,
        ),
        (
            not(&test("starts_with", "90")),
            "Cy",
            r#"Abc does not start with "90"."#,
        ),
        (
            not(&test("starts_with", "90")),
            "Ann",
            r#"90210 does not start with "90". (fails)"#,
        ),
        (
            not(&test("in_network", "::/0")),
            "Bob",
            r#""10.1.2.3" is not in "::/0"."#,
        ),
    ] {
        let knowledge = with(CODES, waits_if(&condition));
        let reasons = explained(&knowledge, &format!("Does {who} wait?"));
        assert!(reasons.contains(words), "{words}\n{reasons}");
    }
}

#[test]
fn a_false_test_contradicts_a_statement_or_a_conclusion() {
    let stated = |pattern| {
        drs(&format!(
            "drs([],[formula(named('Abc'),contains,string({pattern}))-1])"
        ))
    };
    assert!(KnowledgeBase::default().add(stated("b")).is_ok());
    let error = KnowledgeBase::default().add(stated("x")).unwrap_err();
    assert_eq!(ids(error.diagnostics()), ["ace/contradiction"]);

    let concluded = rule("", &format!("drs([],[{}])", test("contains", "1")));
    let report = knowing(CODES).add(concluded).unwrap();
    assert_eq!(ids(report.diagnostics()), ["ace/contradiction-derived"]);
    let message = said(report.diagnostics());
    assert!(message.contains(r#"Abc contains "1""#), "{message}");
}

#[test]
fn the_schema_objects_only_to_values_that_have_no_spelling() {
    let raised = |code: &str| {
        let mut knowledge = knowing(&format!("Bob is a clerk. The code of Ann is {code}."));
        let report = knowledge.add(waits_if(&test("starts_with", "20"))).unwrap();
        said(report.diagnostics())
    };
    assert_eq!(["20", "2031", "Abc", "\"x\""].map(raised), [""; 4]);
    let message = raised("2031-03-10");
    assert!(message.contains("a test of text takes only"), "{message}");
}

#[test]
fn a_text_that_nothing_gives_is_refused() {
    let rule = drs("drs([],[=>(drs([A],[object(A,something,dom,na,na,na)-1,\
        formula(A,contains,string(a))-1]),drs([E],[predicate(E,wait,A)-1]))])");
    let error = knowing(CODES).add(rule).unwrap_err();
    assert_eq!(error.diagnostics()[0].construct(), Some("rule/unsafe"));
}

#[test]
fn a_test_is_written_as_datalog_and_as_json_but_not_for_clingo() {
    let knowledge = with(CODES, waits_if(&not(&test("starts_with", "90"))));
    let datalog = knowledge.emit(Notation::Datalog).unwrap();
    assert!(
        datalog.contains(r#"!@starts_with(Code, @text("90"))"#),
        "{datalog}"
    );

    let (mut loaded, json) = (
        KnowledgeBase::default(),
        knowledge.emit(Notation::Json).unwrap(),
    );
    loaded
        .add(Document::new(Language::Compiled, "a.json", &json))
        .unwrap();
    assert_eq!(ask(&loaded, "Who waits?"), "Bob; Cy");

    let error = knowledge.emit(Notation::Asp).unwrap_err().to_string();
    assert!(
        error.contains("test of text") && error.contains("rules.drs"),
        "{error}"
    );
}
