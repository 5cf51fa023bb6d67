//! The errors and warnings of lowering. They name a block and a sentence, and the reasoner turns
//! that into a place in a file.

use std::fmt;

use acec_drs::{Diagnostic, Place};
use acec_engine::Origin;
use acec_stdlib::constructs::Construct;
use acec_stdlib::messages::{LIMIT, Message, UNSUPPORTED, UNYIELDING_DEFAULT, WITNESS_FORCED};

/// A place in one of a theory's blocks. Block 0 is the question, or no block at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub block: u32,
    pub place: Place,
}

impl Site {
    /// The engine's tag for this site's sentence.
    pub fn origin(self) -> Origin {
        Origin(u64::from(self.block) << 32 | u64::from(self.place.sentence))
    }
}

/// `block:sentence`.
impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.block, self.place.sentence)
    }
}

impl From<Origin> for Site {
    fn from(origin: Origin) -> Self {
        Self {
            block: (origin.0 >> 32) as u32,
            place: Place {
                sentence: origin.0 as u32,
                token: None,
            },
        }
    }
}

/// What a sentence has too many of to be compiled.
#[derive(Clone, Copy)]
pub enum Excess {
    NestedConditions,
    NestedEachOf,
    NegatedAlternatives,
    NegationMatches,
    RepeatedPreposition,
}

/// Why a rule cannot test whether a known thing already satisfies its conclusion.
#[derive(Clone, Copy)]
pub enum Untestable {
    /// The test would depend on the rule's own conclusion.
    Cyclic,
    /// The conclusion holds a rule, a default or a negation.
    HoldsRule,
}

/// A diagnostic whose places are still sites.
#[derive(Clone, Debug)]
pub struct Problem {
    pub diagnostic: Box<Diagnostic>,
    pub site: Site,
    pub labels: Vec<(Site, String)>,
}

impl Problem {
    pub fn new(entry: &'static Message, site: Site, message: impl Into<String>) -> Self {
        Self {
            diagnostic: Box::new(Diagnostic::new(entry, message)),
            site,
            labels: Vec::new(),
        }
    }

    /// Refuses a construct, with the repair that the construct table gives.
    pub(crate) fn refusal(
        construct: &'static Construct,
        site: Site,
        message: impl Into<String>,
    ) -> Self {
        let mut problem = Self::new(UNSUPPORTED, site, message);
        problem.diagnostic.construct = Some(construct.id);
        problem.diagnostic.help = construct.repair.map(String::from);
        problem
    }

    pub(crate) fn too_complex(site: Site, excess: Excess) -> Self {
        let what = match excess {
            Excess::NestedConditions => "nested conditions",
            Excess::NestedEachOf => "nested uses of `each of`",
            Excess::NegatedAlternatives => "negated alternatives",
            Excess::NegationMatches => "ways to match a negation",
            Excess::RepeatedPreposition => "uses of one preposition",
        };
        Self::new(LIMIT, site, format!("this sentence has too many {what}"))
            .help("split it into several sentences")
    }

    pub(crate) fn forced_witness(site: Site, obstacle: Untestable) -> Self {
        let why = match obstacle {
            Untestable::Cyclic => "whether one fits depends on this sentence itself",
            Untestable::HoldsRule => "the conclusion holds a rule or a negation about it",
        };
        let message =
            format!("this always makes an unnamed thing, even where a known one fits: {why}");
        Self::new(WITNESS_FORCED, site, message)
    }

    pub(crate) fn unyielding_default(site: Site) -> Self {
        let message = "this default holds beside any other count, amount or place, since whether there is another depends on the default itself";
        Self::new(UNYIELDING_DEFAULT, site, message)
            .help("use another verb in the rule that follows from it, or name its exceptions with `unless`")
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic.help = Some(help.into());
        self
    }
}
