//! Each public item of the testing kit 0.1.0, less the hidden module `ape`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use acec_gates::conformance::{Corpus, CorpusError, Implementation, Outcome, Process, Report};
use acec_gates::datalog::{self, Disagreement};
use acec_gates::english::{self, AceText};
use acec_gates::provider::{ProviderFault, Recorder, Replay, built_in, check_provider};
use acec_gates::{CodecFault, check_codec};
use acec_reasoner::data::{Provider, Table};
use proptest::strategy::Strategy;

use super::{PlainData, Shareable};

type Strings = Vec<String>;
type Model = Result<String, String>;

has!(AceText, Outcome: Clone + Debug + Eq + PlainData);
has!(CodecFault, CorpusError, ProviderFault: Clone + Eq + Error + PlainData);
has!(Corpus: Debug + PlainData);
has!(Disagreement: Clone + Default + Eq + Error + PlainData);
has!(Process: Debug + Implementation + Send + Unpin);
has!(Recorder: Clone + Provider + Shareable);
has!(Replay: Clone + Debug + Provider + PlainData);
has!(Report: Clone + Debug + Display + PlainData);

fields!(AceText {
    text: String,
    lexicon: String
});
fields!(Disagreement { only_first: Strings, only_second: Strings, failure: Option<String> });

signatures! {
    Corpus::play: fn(&Corpus, &mut dyn Implementation) -> Report;
    Process::new: fn(Command) -> Process;
    Process::patience: fn(Process, Duration) -> Process;
    Report::all_passed: fn(&Report) -> bool;
    Report::any_failed: fn(&Report) -> bool;
    Outcome::NotYetPlayable: fn(Strings) -> Outcome;
    Outcome::Failed: fn(Strings) -> Outcome;

    datalog::evaluate: fn(&str) -> Model;

    built_in: fn(Table) -> Box<dyn Provider>;
    check_provider: fn(&dyn Provider, &[&str], &[&[&str]]) -> Vec<ProviderFault>;
    Recorder::new: fn(Box<dyn Provider>) -> Recorder;
    Recorder::log: fn(&Recorder) -> String;
    Replay::new: fn(&str) -> Result<Replay, acec_reasoner::Error>;
    ProviderFault::NoNumber: fn(String) -> ProviderFault;
    ProviderFault::NamelessRefusal: fn(String) -> ProviderFault;
}

const _: Outcome = Outcome::Passed;
const _: [ProviderFault; 3] = [
    ProviderFault::Unstable,
    ProviderFault::NoLine,
    ProviderFault::NoRefusal,
];
const _: [fn(String, String) -> CodecFault; 3] = [
    |printed, reason| CodecFault::Unreadable { printed, reason },
    |printed, read| CodecFault::Changed { printed, read },
    |printed, reprinted| CodecFault::Unstable { printed, reprinted },
];
const _: fn(Strings, String) -> ProviderFault =
    |columns, reason| ProviderFault::Unreachable { columns, reason };
const _: [fn(Strings, Strings) -> ProviderFault; 2] = [
    |columns, row| ProviderFault::Missing { columns, row },
    |columns, row| ProviderFault::Invented { columns, row },
];

/// An implementation needs this one method, and no other method or trait.
struct Echo;

impl Implementation for Echo {
    fn exchange(&mut self, request: &str) -> io::Result<String> {
        Ok(request.to_owned())
    }
}

has!(Echo: Implementation);

/// Each generic function, given parameters of which only the released bounds are known.
#[expect(dead_code, reason = "compiling is the test")]
mod generic {
    use super::*;

    fn codec<T: PartialEq + Debug, E: Display>(
        value: &T,
        print: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<(), CodecFault> {
        check_codec::<T, E>(value, print, read)
    }

    fn corpus(folder: impl AsRef<Path>) -> Result<Corpus, CorpusError> {
        Corpus::open(folder)
    }

    fn closure(exchange: impl FnMut(&str) -> io::Result<String>) -> impl Implementation {
        exchange
    }

    fn outcomes(of: &Report) -> impl Iterator<Item = (&str, &Outcome)> + PlainData {
        of.outcomes()
    }

    fn twins(
        first: impl FnOnce(&str) -> Model,
        second: impl FnOnce(&str) -> Model,
    ) -> Result<(), Disagreement> {
        datalog::check_twin("", first, second)
    }

    fn strategies(pattern: &str) {
        fn of<T>(_: impl Strategy<Value = T> + 'static) {}
        of::<String>(datalog::names());
        of::<String>(datalog::numbers());
        of::<String>(datalog::strings());
        of::<String>(datalog::values());
        of::<String>(datalog::atoms());
        of::<String>(datalog::patterns());
        of::<String>(datalog::instances(pattern));
        of::<String>(datalog::programs());
        of::<String>(english::drs_notations());
        of::<AceText>(english::ace_texts());
    }
}
