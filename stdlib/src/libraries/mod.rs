//! Rule libraries, written in ACE. Each declares all of its words.

/// A text of rules with its lexicon.
#[derive(Debug)]
#[non_exhaustive]
pub struct Library {
    pub name: &'static str,
    pub rules: &'static str,
    pub lexicon: &'static str,
}

/// What a policy says otherwise than ACE. It has no adjectives with a hyphen before their
/// preposition, and takes a letter that stands once for a name. There "has" may also say what is a
/// member of what, so a permission that is had would depend on its own absence.
const POLICY_WORDINGS: [(&str, &str); 6] = [
    ("located-in", "located in"),
    ("barred-from", "barred from"),
    ("then X has P", "then P is a permission of X"),
    ("If X holds R then R", "If something holds R then R"),
    ("If R grants P then P", "If something grants P then P"),
    ("If R denies P then P", "If something denies P then P"),
];

/// The rules of a library in the words of a policy, line for line.
pub fn in_policy(rules: &str) -> String {
    let reword = |text: String, (ace, policy): &(&str, &str)| text.replace(ace, policy);
    POLICY_WORDINGS.iter().fold(rules.to_owned(), reword)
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
