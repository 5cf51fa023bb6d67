//! Counts a gate's cases, and shows all that fail at once.

use std::fmt::Display;

/// How many failures a gate prints, unless `ACEC_SHOW` gives another number.
const SHOWN: usize = 25;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failures: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, case: impl Display, outcome: Result<(), String>) {
        match outcome {
            Ok(()) => self.passed += 1,
            Err(reason) => self.failures.push(format!("{case}\n    {reason}")),
        }
    }

    /// Fails unless exactly this many cases ran, and all passed.
    #[track_caller]
    pub fn expect(mut self, count: usize) {
        let limit = std::env::var("ACEC_SHOW")
            .ok()
            .and_then(|it| it.parse().ok());
        let failed = self.failures.len();
        self.failures.sort_by_key(String::len);
        self.failures.truncate(limit.unwrap_or(SHOWN));
        assert!(
            failed == 0 && self.passed == count,
            "{}\n{} of {count} passed, and {failed} failed",
            self.failures.join("\n"),
            self.passed,
        );
    }
}

/// `Ok` if the condition holds, else the reason.
pub fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason()) }
}
