//! Plain text: indented, wrapped, or made safe to show.

use std::borrow::Cow;

/// The text with each character spelt out that would steer a terminal or reorder a line, as
/// `\u001b`. That is also its escape in JSON. Tabs and line feeds stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    let steers = |sign: char| {
        (sign.is_control() && !matches!(sign, '\n' | '\t'))
            || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let shown = text.chars().map(|sign| match steers(sign) {
        true => format!("\\u{:04x}", u32::from(sign)),
        false => sign.to_string(),
    });
    shown.collect()
}

/// A text with each of its lines moved to the right.
pub fn indented(text: &impl ToString, columns: usize) -> String {
    let indent = |line: &str| format!("{:columns$}{line}", "").trim_end().to_owned();
    Vec::from_iter(text.to_string().lines().map(indent)).join("\n")
}

/// A text with its lines broken between words, so that each is shorter than `width` if it can be.
pub fn wrapped(text: &str, width: usize) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if line.len() + word.len() >= width && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            } else if !line.is_empty() {
                line.push(' ');
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.join("\n")
}
