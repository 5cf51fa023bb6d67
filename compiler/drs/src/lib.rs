//! Discourse representation structures (DRSs) in APE's form, and diagnostics.
//! An inner crate of acec: its API may change in any release.

mod diagnostic;
mod source;
mod structure;
mod term;

pub use diagnostic::{Diagnostic, Label, Repair};
pub use source::{Discourse, Location, Sentence, Source, Span};
pub use structure::{
    Atom, Comparison, Condition, Degree, Drs, Modal, NounClass, Object, Place, Property,
    Quantifier, QueryWord, Target, Total, TotalKind,
};
pub use term::{Cell, CellKind, Number, Operator, Referent, Symbol, Term};
