//! Each public item of `acec-reasoner` 0.1.0 with all its features, less the hidden ones.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::ops::{AddAssign, Range};
use std::path::Path;

use acec_reasoner::data::{Cell, DateOrder, DecimalMark, Provider, Rows, Table};
use acec_reasoner::{
    Answer, Basis, BlockId, Breach, Change, Class, Cost, Counters, DatalogRun, Diagnostic,
    Document, Error, Explanation, Imported, KnowledgeBase, Language, LookAhead, Notation, Options,
    Place, Prepared, Question, Reader, Reading, Reason, Report, Sense, Status, Store, StoredBlock,
    Verdict, explain, explanations, library,
};
use serde::Serialize;
use serde_json::json;

use super::{PlainData, Shareable};

type Fallible<T> = Result<T, Error>;

has!(Answer: Clone + Debug + Display + Serialize + PlainData);
has!(Basis: Copy + Debug + Eq + Hash + Serialize + PlainData);
has!(BlockId: Copy + Debug + Display + Ord + Hash + From<u64> + Serialize + PlainData);
has!(Breach: Clone + Debug + Serialize + PlainData);
has!(Cell<'static>: Copy + Debug + Eq + PlainData);
has!(Change: Debug + Default + Shareable);
has!(Class, Verdict: Copy + Debug + Display + Eq + Hash + Serialize + PlainData);
has!(Cost, Sense, StoredBlock: Clone + Debug + Serialize + PlainData);
has!(Counters: Copy + Debug + Default + Eq + AddAssign + Serialize + PlainData);
has!(DatalogRun: Debug + Shareable);
has!(DateOrder, DecimalMark, Language, Notation: Copy + Debug + Eq + Hash + PlainData);
has!(Diagnostic, Reason: Clone + Debug + Display + Serialize + PlainData);
has!(Document, Explanation: Clone + Debug + PlainData);
has!(Error: Clone + std::error::Error + PlainData);
has!(Imported: Copy + Debug + Serialize + PlainData);
has!(KnowledgeBase: Clone + Debug + Default + Shareable);
has!(LookAhead, Report: Clone + Debug + Default + PlainData);
has!(Options, Reader: Clone + Debug + Default + Shareable);
has!(Place<'static>: Copy + Debug + Display + PlainData);
has!(Prepared, Reading, Store: Clone + Debug + Shareable);
has!(Question: Clone + Debug + PlainData);
has!(Rows: Shareable);
has!(Status: Copy + Debug + Default + Eq + Hash + Serialize + PlainData);
has!(Table: Debug + Shareable);
has!(Box<dyn Provider>: Shareable);

fields!(Cost {
    file: String,
    line: usize,
    sentence: String,
    counters: Counters
});
fields!(Counters {
    parser_steps: u64,
    stored_rows: u64,
    rounds: u64,
    firings: u64,
    probes: u64,
    produced: u64,
    new: u64,
    indexed: u64,
});
fields!(Explanation {
    id: &'static str,
    class: Option<Class>,
    text: String,
    examples: &'static [&'static str],
    alternatives: &'static [&'static str],
});
fields!(Imported {
    block: BlockId,
    entities: u64,
    claims: u64,
    other_claims: u64
});
fields!(LookAhead { words: Vec<String>, classes: Vec<&'static str> });
fields!(Sense { id: String, label: String, class: Option<String> });
fields!(StoredBlock {
    id: BlockId,
    name: String,
    added: String,
    statements: u64
});

signatures! {
    explain: fn(&str) -> Option<Explanation>;
    library: fn(&str) -> Fallible<Vec<Document>>;

    Answer::verdict: fn(&Answer) -> Option<Verdict>;
    Answer::values: fn(&Answer) -> Option<&[Vec<Option<String>>]>;
    Answer::count: fn(&Answer) -> Option<u64>;
    Answer::basis: fn(&Answer) -> Basis;
    Answer::sentences: fn(&Answer) -> &[String];
    Answer::reasons: fn(&Answer) -> &[Reason];
    Answer::diagnostics: fn(&Answer) -> &[Diagnostic];
    Answer::counters: fn(&Answer) -> Counters;

    Breach::message: fn(&Breach) -> &str;
    Breach::reason: fn(&Breach) -> &Reason;

    Change::new: fn() -> Change;
    Change::add_document: fn(Change, Document) -> Change;
    Change::add_table: fn(Change, Table) -> Change;
    Change::retract: fn(Change, Document) -> Change;
    Change::remove_block: fn(Change, BlockId) -> Change;

    DatalogRun::diagnostics: fn(&DatalogRun) -> &[Diagnostic];
    DatalogRun::counters: fn(&DatalogRun) -> Counters;
    DatalogRun::costs: fn(&DatalogRun) -> Vec<Cost>;

    Diagnostic::id: fn(&Diagnostic) -> &str;
    Diagnostic::class: fn(&Diagnostic) -> Class;
    Diagnostic::construct: fn(&Diagnostic) -> Option<&str>;
    Diagnostic::message: fn(&Diagnostic) -> &str;
    Diagnostic::help: fn(&Diagnostic) -> Option<&str>;
    Diagnostic::expected: fn(&Diagnostic) -> &[String];
    Diagnostic::file: fn(&Diagnostic) -> Option<&str>;
    Diagnostic::place: fn(&Diagnostic) -> Option<Place<'_>>;

    Document::new: fn(Language, &str, &str) -> Document;
    Document::ace: fn(&str, &str) -> Document;
    Document::decode: fn(Language, &str, Vec<u8>) -> Fallible<Document>;
    Document::language: fn(&Document) -> Language;
    Document::name: fn(&Document) -> &str;
    Document::text: fn(&Document) -> &str;

    Error::status: fn(&Error) -> Status;
    Error::diagnostics: fn(&Error) -> &[Diagnostic];

    KnowledgeBase::new: fn(Options) -> KnowledgeBase;
    KnowledgeBase::add: fn(&mut KnowledgeBase, Document) -> Fallible<Report>;
    KnowledgeBase::retract: fn(&mut KnowledgeBase, Document) -> Fallible<Report>;
    KnowledgeBase::change: fn(&mut KnowledgeBase, Change) -> Fallible<Report>;
    KnowledgeBase::check: fn(&mut KnowledgeBase) -> Fallible<Report>;
    KnowledgeBase::duties: fn(&KnowledgeBase) -> Fallible<Vec<Breach>>;
    KnowledgeBase::reader: fn(&KnowledgeBase) -> Reader;
    KnowledgeBase::counters: fn(&KnowledgeBase) -> Counters;
    KnowledgeBase::ask: fn(&KnowledgeBase, &str) -> Fallible<Answer>;
    KnowledgeBase::why: fn(&KnowledgeBase, &str) -> Fallible<Answer>;
    KnowledgeBase::questions: fn(&KnowledgeBase, BlockId) -> Vec<Question>;
    KnowledgeBase::read_questions: fn(&KnowledgeBase, &str) -> Fallible<Vec<Question>>;
    KnowledgeBase::answer: fn(&KnowledgeBase, &Question) -> Fallible<Answer>;
    KnowledgeBase::answer_with_reasons: fn(&KnowledgeBase, &Question) -> Fallible<Answer>;
    KnowledgeBase::emit: fn(&KnowledgeBase, Notation) -> Fallible<String>;
    KnowledgeBase::prepare: fn(&KnowledgeBase, &str) -> Fallible<Prepared>;
    KnowledgeBase::prepare_given: fn(&KnowledgeBase, &str, &str) -> Fallible<Prepared>;

    Options::new: fn() -> Options;
    Options::strict: fn(Options, bool) -> Options;
    Options::exact_lexicon: fn(Options, bool) -> Options;
    Options::deny_warnings: fn(Options, bool) -> Options;
    Options::threads: fn(Options, usize) -> Options;
    Options::max_facts: fn(Options, u64) -> Options;
    Options::today: fn(Options, &str) -> Fallible<Options>;

    Place::file: fn(Place<'static>) -> &'static str;
    Place::line: fn(Place<'static>) -> usize;
    Place::column: fn(Place<'static>) -> usize;
    Place::sentence: fn(Place<'static>) -> Option<usize>;
    Place::source: fn(Place<'static>) -> &'static str;
    Place::first_line: fn(Place<'static>) -> usize;
    Place::range: fn(Place<'static>) -> Range<usize>;

    Prepared::parameters: fn(&Prepared) -> &[String];
    Prepared::diagnostics: fn(&Prepared) -> &[Diagnostic];
    Prepared::verdict: fn(&Prepared, &[&str]) -> Fallible<Verdict>;
    Prepared::answer: fn(&Prepared, &[&str]) -> Fallible<Answer>;
    Prepared::answer_with_reasons: fn(&Prepared, &[&str]) -> Fallible<Answer>;

    Question::text: fn(&Question) -> &str;
    Question::place: fn(&Question) -> Option<Place<'_>>;

    Reader::new: fn(Options) -> Reader;
    Reader::add_lexicon: fn(&mut Reader, &Document) -> Fallible<Vec<Diagnostic>>;
    Reader::read: fn(&Reader, &Document) -> Fallible<Reading>;
    Reader::look_ahead: fn(&Reader, &str) -> LookAhead;

    Reading::status: fn(&Reading) -> Status;
    Reading::diagnostics: fn(&Reading) -> &[Diagnostic];
    Reading::drs: fn(&Reading) -> String;
    Reading::pretty_drs: fn(&Reading) -> String;
    Reading::paraphrase: fn(&Reading) -> Fallible<String>;

    Reason::statement: fn(&Reason) -> &str;
    Reason::remark: fn(&Reason) -> Option<&str>;
    Reason::place: fn(&Reason) -> Option<Place<'_>>;
    Reason::clause: fn(&Reason) -> Option<&str>;
    Reason::because: fn(&Reason) -> &[Reason];

    Report::status: fn(&Report) -> Status;
    Report::diagnostics: fn(&Report) -> &[Diagnostic];
    Report::blocks: fn(&Report) -> &[BlockId];

    Rows::columns: fn(&Rows) -> &[String];

    Status::exit_code: fn(Status) -> u8;
    Status::and: fn(Status, Status) -> Status;

    Store::load: fn(&Store) -> Fallible<(KnowledgeBase, Report)>;
    Store::change: fn(&Store, Change) -> Fallible<Report>;
    Store::blocks: fn(&Store) -> Fallible<Vec<StoredBlock>>;
    Store::source: fn(&Store, BlockId) -> Fallible<String>;
    Store::senses: fn(&Store, &str) -> Fallible<Vec<Sense>>;

    Table::decode: fn(&str, Vec<u8>, &str) -> Fallible<Table>;
    Table::name: fn(&Table) -> &str;
    Table::decimal_mark: fn(Table, DecimalMark) -> Table;
    Table::date_order: fn(Table, DateOrder) -> Table;

    Cell::Text: fn(&'static str) -> Cell<'static>;
    Cell::Number: fn(&'static str) -> Cell<'static>;
}

/// Each generic function, given parameters of which only the released bounds are known.
#[expect(dead_code, reason = "compiling is the test")]
mod generic {
    use super::*;

    fn paths<P: AsRef<Path>>() {
        let _: fn(P) -> Language = Language::of;
        let _: fn(P) -> Fallible<Document> = Document::open;
        let _: fn(Language, P) -> Fallible<Document> = Document::open_as;
        let _: fn(&Document, P, &Options) -> Fallible<DatalogRun> = DatalogRun::new;
        let _: fn(&DatalogRun, P) -> Fallible<()> = DatalogRun::write_files;
        let _: fn(P, Options) -> Fallible<Store> = Store::open;
        let _: fn(P, Options) -> Fallible<Store> = Store::open_or_create;
        let _: fn(P) -> bool = Store::is_store;
        let _: fn(P, &str) -> Fallible<Table> = Table::open;
        let _: fn(P, &str, &str) -> Fallible<Table> = Table::open_part;
    }

    fn streams<R: Read, W: Write>() {
        let _: fn(&Store, &str, R) -> Fallible<Imported> = Store::import_wikidata;
        let _: fn(&DatalogRun, W) -> io::Result<()> = DatalogRun::write_tables;
    }

    fn errors<M: Into<String>, C: Display>() {
        let _: fn(M) -> Error = Error::usage;
        let _: fn(&str, C) -> Error = Error::unreadable;
        let _: fn(&str, C) -> Error = Error::unwritable;
    }

    fn callbacks<F: Fn(u64) + Send + Sync + 'static, P: Provider + 'static>() {
        let _: fn(Options, F) -> Options = Options::progress;
        let _: fn(P, &str) -> Table = Table::new;
    }

    fn sequences<'a, A: IntoIterator<Item = &'a Answer>, C: IntoIterator<Item = Cell<'a>>>() {
        let _: fn(&KnowledgeBase, A) -> Vec<Cost> = KnowledgeBase::costs;
        let _: fn(&mut Rows, usize, C) -> Fallible<()> = Rows::push;
    }

    fn all_explanations() -> impl Iterator<Item = Explanation> + PlainData {
        explanations()
    }

    fn labels(of: &Diagnostic) -> impl Iterator<Item = (Place<'_>, &str)> + PlainData {
        of.labels()
    }

    fn repairs(of: &Diagnostic) -> impl Iterator<Item = (Range<usize>, &str)> + PlainData {
        of.repairs()
    }

    fn sizes(of: &DatalogRun) -> impl Iterator<Item = (&str, usize)> + Shareable {
        of.sizes()
    }
}

/// A provider needs these two methods, and no other method or trait.
struct NoRows;

impl Provider for NoRows {
    fn name(&self) -> &str {
        "nothing"
    }

    fn provide(&self, _: &mut Rows) -> Fallible<()> {
        Ok(())
    }
}

has!(NoRows: Provider);

const _: Cell = Cell::Empty;

#[test]
fn variants_keep_their_numbers() {
    use Language::{Ace, Compiled, Datalog, Drs, Lexicon, Markdown};
    let languages = [Ace, Markdown, Lexicon, Datalog, Drs, Compiled];
    assert_eq!(languages.map(|it| it as u8), [0, 1, 2, 3, 4, 5]);
    let notations = [
        Notation::Datalog,
        Notation::Asp,
        Notation::Json,
        Notation::Ace,
        Notation::Lexicon,
    ];
    assert_eq!(notations.map(|it| it as u8), [0, 1, 2, 3, 4]);
    assert_eq!([DecimalMark::Point as u8, DecimalMark::Comma as u8], [0, 1]);
    assert_eq!(
        [DateOrder::DayFirst as u8, DateOrder::MonthFirst as u8],
        [0, 1]
    );
    assert_eq!(STATUSES.map(|it| it as u8), [0, 1, 2, 3, 4, 5]);
    assert_eq!(STATUSES.map(Status::exit_code), [0, 1, 2, 3, 4, 5]);
    assert_eq!(VERDICTS.map(|it| it as u8), [0, 1, 2, 3]);
    assert_eq!(BASES.map(|it| it as u8), [0, 1]);
    assert_eq!(CLASSES.map(|it| it as u8), [0, 1, 2]);
}

#[test]
fn variants_keep_their_names_in_json() {
    let statuses = [
        "accepted",
        "rejected",
        "usage",
        "refused",
        "contradiction",
        "limit",
    ];
    assert_eq!(json!(STATUSES), json!(statuses));
    assert_eq!(
        json!(VERDICTS),
        json!(["yes", "no", "not-provable", "contradictory"])
    );
    assert_eq!(json!(BASES), json!(["proved", "checked"]));
    assert_eq!(json!(CLASSES), json!(["error", "warning", "note"]));
}

const STATUSES: [Status; 6] = [
    Status::Accepted,
    Status::Rejected,
    Status::Usage,
    Status::Refused,
    Status::Contradiction,
    Status::Limit,
];
const VERDICTS: [Verdict; 4] = [
    Verdict::Yes,
    Verdict::No,
    Verdict::NotProvable,
    Verdict::Contradictory,
];
const BASES: [Basis; 2] = [Basis::Proved, Basis::Checked];
const CLASSES: [Class; 3] = [Class::Error, Class::Warning, Class::Note];
