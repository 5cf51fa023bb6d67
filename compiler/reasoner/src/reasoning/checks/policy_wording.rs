//! What the checks say, as a policy's owner is to read it, and the warnings that stop a policy.

use acec_drs::Diagnostic;
use acec_stdlib::messages::{
    LOOSE_ADJECTIVE, SEVERAL_UNITS, SORTS_DIFFER, SORTS_NEVER_MEET, TWO_MEANINGS, UNREAD_ATTRIBUTE,
    VARIABLE_OR_NAME,
};

/// Makes an error of a warning about a sentence that cannot mean what its owner wrote.
pub fn harden(diagnostic: &mut Diagnostic) {
    if diagnostic.entry == SORTS_NEVER_MEET {
        diagnostic.entry = SORTS_DIFFER;
    } else if diagnostic.entry == SEVERAL_UNITS {
        diagnostic.entry = TWO_MEANINGS;
        diagnostic.help = Some("name the unit, as in `rounded up to a whole kg`".into());
    }
}

/// Spells terms and names as a policy does, and replaces advice that only ACE needs.
pub fn reword(diagnostic: &mut Diagnostic) {
    if diagnostic.entry == VARIABLE_OR_NAME {
        let help = "put the name in double quotes; for a variable, choose another letter";
        diagnostic.help = Some(help.into());
    } else if diagnostic.entry == UNREAD_ATTRIBUTE {
        let help = "give the value by a rule of its own, as in `The fee of an item is its price.`";
        diagnostic.help = Some(help.into());
    }
    let cited = diagnostic.labels.iter().map(|it| &it.location);
    let sources =
        Vec::from_iter((diagnostic.location.iter().chain(cited)).map(|it| it.source.clone()));
    let is_written = |word: &str| sources.iter().any(|it| it.text().contains(word));
    let labels = diagnostic.labels.iter_mut().map(|it| &mut it.message);
    // The hyphen is what this warning advises.
    let help = (diagnostic.help.as_mut()).filter(|_| diagnostic.entry != LOOSE_ADJECTIVE);
    for text in labels.chain([&mut diagnostic.message]).chain(help) {
        let pieces = text.split('`').enumerate().map(|(at, piece)| match at % 2 {
            0 => piece.to_owned(),
            _ => Vec::from_iter(piece.split(' ').map(|it| respelt(it, &is_written))).join(" "),
        });
        *text = Vec::from_iter(pieces).join("`");
    }
}

/// A term loses the hyphens that its author did not write, and `p:name` becomes `"name"`.
fn respelt(word: &str, is_written: &impl Fn(&str) -> bool) -> String {
    let bare = word.trim_end_matches(['.', ',']);
    if let Some(name) = bare.strip_prefix("p:") {
        return format!("\"{name}\"{}", &word[bare.len()..]);
    }
    let is_word = |it: &str| !it.is_empty() && it.chars().all(char::is_lowercase);
    match bare.contains('-') && bare.split('-').all(is_word) && !is_written(bare) {
        true => word.replace('-', " "),
        false => word.to_owned(),
    }
}
