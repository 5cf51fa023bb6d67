//! ACE to DRS and back. An inner crate of acec: its API may change in any release.
//!
//! [`read`] is the way in. Each module imports only modules that come before it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `options`, `limits`, `extension` | Which language is read, and within what bounds |
//! | `lexicon` | The words that a user declares |
//! | `token` | A text as sentences of tokens |
//! | `words` | The entries that an undeclared word might have |
//! | `syntax` | The syntax tree of a sentence |
//! | `parser` | The parsing machine, which knows no grammar |
//! | `grammar` | ACE's rules, from tokens to a syntax tree |
//! | `translate` | From syntax trees to a DRS, with anaphors resolved |
//! | `reading` | Runs those stages on a text, and records its faults as data |
//! | `verbalise` | From a DRS to ACE |
//! | `advice` | Every error, warning and repair that a text gets |
//! | `marks`, `pipeline`, `paraphrase` | What other crates call |
//! | `policy` | The second grammar, for texts with the heading `Policy:`, from tokens to a DRS |

mod advice;
mod extension;
mod grammar;
mod lexicon;
mod limits;
mod marks;
mod options;
mod paraphrase;
mod parser;
mod pipeline;
mod policy;
mod reading;
mod syntax;
mod token;
mod translate;
mod verbalise;
mod words;

pub use advice::strict_heading;
pub use lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
pub use limits::{MAX_NESTING, MAX_SENTENCE_TOKENS};
pub use marks::{Mark, TokenRole};
pub use options::Options;
pub use paraphrase::paraphrase;
pub use parser::{LookAhead, TokenClass};
pub use pipeline::{Reading, read, read_marked, read_plainly};
pub use policy::{
    ExplicitPolicy, Glossary, Habits, PERCENT, PolicyReading, PolicyText, Voice, agent_nouns,
    instant, look_ahead_in_policy, measured_attributes, paraphrase_policy, read_policy,
    read_policy_marked, read_policy_without, suggest_policy, table_files, time_of_day,
};
pub use reading::look_ahead;
pub use token::heading;
pub use verbalise::{verbalise, verbalise_denial};
