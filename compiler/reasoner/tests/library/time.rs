//! Dates, periods, rates and the calendar in a policy.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, KnowledgeBase, Language, Notation, Options, Reader};
use jiff::ToSpan;
use jiff::civil::{Date, Weekday, date};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;

use crate::{ace, ask, doubts, explained, fixture, ids};

#[derive(Deserialize)]
struct Case {
    name: String,
    text: String,
    today: String,
    /// The template and the rows of each table.
    tables: Vec<(String, String)>,
    /// Each question with its answer in short.
    answers: Vec<(String, String)>,
}

impl Case {
    fn all() -> Vec<Self> {
        let lines = std::fs::read_to_string(fixture("time.jsonl")).unwrap();
        let cases = Vec::from_iter(lines.lines().map(|it| serde_json::from_str(it).unwrap()));
        assert!(cases.len() > 50);
        cases
    }

    fn options(&self) -> Options {
        Options::new().today(&self.today).unwrap()
    }

    fn change(&self) -> Change {
        let table = |it: &(String, String)| Table::decode("rows.csv", it.1.clone().into(), &it.0);
        let tables = self.tables.iter().map(|it| table(it).unwrap());
        tables.fold(
            Change::new().add_document(policy(&self.text)),
            Change::add_table,
        )
    }

    fn knowledge(&self, change: Change) -> KnowledgeBase {
        let mut knowledge = KnowledgeBase::new(self.options());
        let report = knowledge
            .change(change)
            .unwrap_or_else(|error| panic!("{}: {error}", self.name));
        assert_eq!(doubts(report.diagnostics()), [""; 0], "{}", self.name);
        knowledge
    }

    fn check(&self, knowledge: &KnowledgeBase, way: &str) {
        for (question, answer) in &self.answers {
            assert_eq!(
                ask(knowledge, question),
                *answer,
                "{}, {way}: {question}",
                self.name
            );
        }
    }
}

fn policy(text: &str) -> Document {
    ace(&format!("Policy: Time\n\n{text}"))
}

fn knowing(text: &str) -> KnowledgeBase {
    let mut knowledge = KnowledgeBase::new(Options::new().today("2031-03-10").unwrap());
    knowledge.add(policy(text)).unwrap();
    knowledge
}

#[test]
fn each_case_is_answered_as_written_compiled_and_paraphrased() {
    for case in Case::all() {
        let knowledge = case.knowledge(case.change());
        case.check(&knowledge, "as written");
        let json = knowledge.emit(Notation::Json).unwrap();
        let compiled = Document::new(Language::Compiled, "program.json", &json);
        case.check(
            &case.knowledge(Change::new().add_document(compiled)),
            "compiled",
        );
        // With variables alone, nothing shows that this case's surplus is an amount.
        if case.tables.is_empty() && case.name != "rate-derived" {
            let reading = Reader::new(case.options())
                .read(&policy(&case.text))
                .unwrap();
            let said = reading.paraphrase().unwrap();
            let mut again = KnowledgeBase::new(case.options());
            again.add(ace(&said)).unwrap();
            case.check(&again, &said);
        }
    }
}

#[cfg(feature = "store")]
#[test]
fn each_case_is_answered_from_a_store() {
    for case in Case::all() {
        let folder = tempfile::tempdir().unwrap();
        let store =
            acec_reasoner::Store::open_or_create(folder.path().join("kb.db"), case.options())
                .unwrap();
        store.change(case.change()).unwrap();
        case.check(&store.load().unwrap().0, "stored");
    }
}

#[test]
fn what_has_no_one_meaning_is_an_error() {
    for text in [
        "A home is cheap if its rent is under $5 per month. The rent of H1 is $1 per week.",
        "A home is cheap if its rent is under $5 per month. The rent of H1 is $1 per week. The rent of H2 is $1 per month.",
        "A home is cheap if its rent is under $5. The rent of H1 is $1 per year. The rent of H2 is $1 per month.",
        "The rate is 10%. From 2015-01-01, the rate is 15%.",
        "Ann is a manager from 2020-06-30 until 2020-01-01.",
        "Ann was a manager.",
        "Ann is a manager until 2020-01-01. Managers are officers. Anyone who was an officer is honoured.",
        "Easter is a holiday. The end of a case is 2 working days after its date.",
        "A child is a baby if they are under 6 months old. The date of birth of Al is 2031-01-01.",
        "The tax of a person in a year is 10% of their wage in the year. The wage of Al is $5 in May 2017.",
    ] {
        let error = KnowledgeBase::default().add(policy(text)).expect_err(text);
        assert_eq!(ids(error.diagnostics()), ["ace/no-meaning"], "{text}");
    }
}

#[test]
fn the_value_of_today_for_a_thing_with_a_date_gets_a_warning() {
    let warnings = |rate: &str| {
        let text = format!(
            "From 2011-01-04, the rate is 20%. The tax of a sale is its price times {rate}. S1 is a sale. The price of S1 is $5. The date of S1 is 2005-01-01."
        );
        let report = KnowledgeBase::default().add(policy(&text)).unwrap();
        doubts(report.diagnostics()).join(" ")
    };
    assert_eq!(warnings("the rate"), "ace/w-chosen-meaning");
    assert_eq!(warnings("the rate today"), "");
}

#[test]
fn today_and_now_are_set_for_some_questions() {
    let knowledge = knowing(
        "A ticket is late if Now is after its due time. T1 is a ticket. The due time of T1 is 2031-03-10T09:00:00Z. Ann is a manager until 2031-03-10.",
    );
    let at = |moment, question| ask(&knowledge.at(moment).unwrap(), question);
    assert_eq!(at("2031-03-10T09:00:00Z", "What is late?"), "");
    assert_eq!(at("2031-03-10T09:00:01Z", "What is late?"), "T1");
    assert_eq!(at("2031-03-11T00:30:00+01:00", "Who is a manager?"), "");
    assert_eq!(at("2031-03-11", "Who is a manager on 2031-03-10?"), "Ann");
    assert_eq!(ask(&knowledge, "Who is a manager?"), "Ann");
    assert!(knowledge.at("2031-03-10T09:00").is_err());
    let prepared = knowledge
        .prepare("Is {{name}} a manager on 2031-03-11?")
        .unwrap();
    assert_eq!(
        prepared.verdict(&["Ann"]).unwrap().to_string(),
        "not-provable"
    );
}

#[test]
fn a_proof_gives_the_dates_in_plain_words() {
    let knowledge = knowing("From 2014-01-01, the rate is 14%. From 2015-01-01, the rate is 15%.");
    let proof = explained(&knowledge, "What is the rate on 2014-06-01?");
    for step in [
        "The rate is 14% from 2014-01-01.",
        "No later value holds on 2014-06-01.",
    ] {
        assert!(proof.contains(step), "{proof}");
    }
}

#[test]
fn the_calendar_is_written_as_datalog_and_refused_for_clingo() {
    let knowledge = knowing("The vintage of a sale is the year of its date.");
    let datalog = knowledge.emit(Notation::Datalog).unwrap();
    assert!(datalog.contains("@date_number("), "{datalog}");
    let program = Document::new(Language::Datalog, "rules.dl", &datalog);
    KnowledgeBase::default().add(program).unwrap();
    let refusal = knowledge.emit(Notation::Asp).unwrap_err().to_string();
    assert!(refusal.contains("calendar"), "{refusal}");
}

fn is_worked(day: Date, holidays: &[Date]) -> bool {
    !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday) && !holidays.contains(&day)
}

/// Walks a day at a time, forward if `step` is 1.
fn after_working_days(mut day: Date, count: usize, step: i64, holidays: &[Date]) -> Date {
    for _ in 0..count {
        day += step.days();
        while !is_worked(day, holidays) {
            day += step.days();
        }
    }
    day
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_calendar_and_working_days_equal_a_direct_computation(
        spans in prop::collection::vec((0..45i64, 0..1500i64), 8),
        holidays in prop::collection::vec(-15..60i64, 0..25),
        year in 1998..2030i16,
        count in 1..15usize,
    ) {
        let day = |offset: i64| date(year, 1, 25) + offset.days();
        let holidays = Vec::from_iter(holidays.into_iter().map(day));
        let mut text = format!(
            "The deadline of a case is {count} working days after its start.
             The notice date of a case is {count} working days before its start.
             The effort of a case is the number of working days between its start and its end.
             The tenure of a case is the number of years between its start and its end.
             The length of a case is the number of months between its start and its end.
             The span of a case is the number of weeks between its start and its end.
             The renewal date of a case is the first day of the month after its end.
             The closing date of a case is the last day of the month of its start.
             The label of a case is the weekday of its end.
             The vintage of a case is the year of its end.\n"
        );
        text.extend(holidays.iter().map(|it| format!("{it} is a holiday.\n")));
        let spans = Vec::from_iter(spans.into_iter().map(|it| (day(it.0), day(it.0 + it.1))));
        for (at, (start, end)) in spans.iter().enumerate() {
            text += &format!("C{at} is a case. The start of C{at} is {start}. The end of C{at} is {end}.\n");
        }
        let knowledge = knowing(&text);
        for (at, &(start, end)) in spans.iter().enumerate() {
            let steps = |step: fn(i64) -> jiff::Span| (1..).take_while(|it| start + step(*it) <= end).count();
            let days = (1..=steps(|it| it.days()) as i64).map(|it| start + it.days());
            let first_after = |day: Date| (1..).map(|it: i64| day + it.days()).find(|it| it.day() == 1).unwrap();
            for (attribute, value) in [
                ("deadline", after_working_days(start, count, 1, &holidays).to_string()),
                ("notice date", after_working_days(start, count, -1, &holidays).to_string()),
                ("effort", days.filter(|it| is_worked(*it, &holidays)).count().to_string()),
                ("tenure", steps(|it| it.years()).to_string()),
                ("length", steps(|it| it.months()).to_string()),
                ("span", steps(|it| it.weeks()).to_string()),
                ("renewal date", first_after(end).to_string()),
                ("closing date", (first_after(start) - 1.day()).to_string()),
                ("label", format!("{:?}", end.weekday())),
                ("vintage", end.year().to_string()),
            ] {
                let question = format!("What is the {attribute} of C{at}?");
                prop_assert_eq!(ask(&knowledge, &question), value, "{}", question);
            }
        }
    }
}

#[test]
fn a_time_that_is_not_followed_gets_a_warning() {
    let knowledge =
        knowing("Gardeners may dig. Gardeners may not dig at weekends. Stan is a gardener.");
    let answer = knowledge.ask("May Stan dig on 2031-03-09?").unwrap();
    assert_eq!(ids(answer.diagnostics()), ["ace/w-chosen-meaning"]);
    let rows = "name,room,start,end\nAl,Hall,2031-01-01,\n";
    let template = "{{name}} books {{room}} from {{start}} until {{end}}.";
    let table = Table::decode("rows.csv", rows.into(), template).unwrap();
    let report = knowledge
        .clone()
        .change(Change::new().add_table(table))
        .unwrap();
    assert!(ids(report.diagnostics()).contains(&"ace/w-chosen-meaning"));
}

#[test]
fn the_words_of_a_statute_keep_their_meaning() {
    let knowledge = knowing(
        "The surcharge of a sale is nil unless it is additional. The tax of a sale is its price plus its surcharge.
         A sale is exempt if its buyer is married to its seller. Ann is married to Gus.
         The Registrar may register a sale if it is exempt. The Registrar must not register a late sale.
         S1 is a sale. The price of S1 is £100. The buyer of S1 is Gus. The seller of S1 is Ann.",
    );
    assert_eq!(ask(&knowledge, "What is the tax of S1?"), "100 GBP");
    assert_eq!(ask(&knowledge, "May the Registrar register S1?"), "yes");
    assert_eq!(ask(&knowledge, "Is S1 late?"), "not-provable");
    let waiver = "The penalty of a late sale is £100. However, no penalty is payable if the sale is excused.";
    let error = KnowledgeBase::default().add(policy(waiver)).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("nothing makes the penalty payable"),
        "{error}"
    );
}
