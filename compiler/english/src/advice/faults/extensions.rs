//! Says that a strict text uses a form that acec adds to ACE 6.7.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use crate::extension::Extension;

pub(super) fn explain(extension: Extension, location: Location) -> Diagnostic {
    let (name, substitute) = name_and_substitute(extension);
    Diagnostic::new(
        messages::EXTENSION,
        format!("{name} is an extension of ACE 6.7"),
    )
    .at(location)
    .help(format!("read the text without `--strict`, or {substitute}"))
}

/// The extension in a message's words, and what ACE 6.7 has in its place.
fn name_and_substitute(extension: Extension) -> (&'static str, &'static str) {
    match extension {
        Extension::CommaBeforeThen => ("a comma before `then`", "leave out the comma"),
        Extension::ComparisonSign => ("this comparison sign", "write `=<`, `>=` or `\\=`"),
        Extension::CurlyQuote => ("a curly quote", "use straight quotes"),
        Extension::ClauseNumber => ("a clause number", "move the number into a comment"),
        Extension::Letter => ("a letter beyond Latin-1", "put the word in backquotes"),
        Extension::Comparison => ("a comparison in words", "write `is X and X >= 18`"),
        Extension::Between => ("`is between`", "write `is X and X >= 1 and X =< 5`"),
        Extension::MustNot => ("`must not`", "write `it is necessary that … does not …`"),
        Extension::Unless => ("`unless`", "add the condition `it is not provable that …`"),
        Extension::ByDefault => (
            "`by default`",
            "add a condition with `it is not provable that`",
        ),
        Extension::Total => ("a total over a plural phrase", "state the total as a fact"),
        Extension::Today => ("`today`", "state the date as a fact"),
        Extension::Percentage => ("a percentage", "write `0.15` for `15%`"),
        Extension::Money => (
            "an amount of money",
            "write the number alone, or declare a unit",
        ),
        Extension::Rounding => ("rounding", "leave the number unrounded"),
    }
}
