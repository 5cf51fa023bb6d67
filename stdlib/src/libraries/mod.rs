//! Rule libraries, written in ACE. Each declares all of its words.

/// A text of rules with its lexicon.
#[derive(Debug)]
#[non_exhaustive]
pub struct Library {
    pub name: &'static str,
    pub rules: &'static str,
    pub lexicon: &'static str,
}

macro_rules! libraries {
    ($($name:literal),*) => {
        &[$(Library {
            name: $name,
            rules: include_str!(concat!($name, ".ace")),
            lexicon: include_str!(concat!($name, ".ulex")),
        }),*]
    };
}

pub const ALL: &[Library] = libraries!("kinship", "parts", "roles");
