//! Discourse representation structures (DRSs) in APE's form, and diagnostics.
//! An inner crate of acec: its API may change in any release.

mod attachments;
mod classify;
mod column;
mod diagnostic;
mod equivalence;
mod notation;
mod ranking;
mod source;
mod stack;
mod structure;
mod term;
mod walk;
mod well_formed;

pub use attachments::attachment;
pub use classify::{Occurrence, classify, refusal, refusals};
pub use column::{Column, ColumnSort, Separators};
pub use diagnostic::{Diagnostic, Label, Repair};
pub use equivalence::{SentenceNumbers, Verdict, compare, equivalent};
pub use notation::{Keyword, MAX_NESTING, pretty, read_drs};
pub use ranking::{ASKED_CLAUSE, Cited, Rank, Ranking, Relation};
pub use source::{Discourse, Location, Sentence, Source, Span};
pub use stack::with_stack;
pub use structure::{
    Atom, Comparison, Condition, Degree, Drs, Modal, NounClass, Object, Place, Property,
    Quantifier, QueryWord, Target, Total, TotalKind,
};
pub use term::{Cell, CellKind, Number, Operator, Referent, Symbol, Term};
pub use well_formed::{Flaw, Malformed, check_well_formed};
