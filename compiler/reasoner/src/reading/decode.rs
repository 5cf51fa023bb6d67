//! Bytes as people save them, to text.
//!
//! Invariant: every step keeps the number of each line.

use std::borrow::Cow;

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_stdlib::messages;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostics::whole_file;
use crate::diagnostics::{Error, Status};

/// The end-of-file mark that DOS tools append.
const END_OF_FILE: char = '\u{1a}';

pub(crate) struct Decoded {
    pub text: String,
    /// Says so if the encoding was guessed.
    pub note: Option<Diagnostic>,
}

/// Decodes a file, and ends each line with a line feed alone.
pub(crate) fn decode(name: &str, bytes: Vec<u8>) -> Result<Decoded, Error> {
    let marked = Encoding::for_bom(&bytes).or_else(|| Some((unmarked_utf16(&bytes)?, 0)));
    let (text, note) = match marked {
        Some((encoding, mark)) => (decode_as(encoding, name, &bytes[mark..])?, None),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => decode_by_guess(name, error.as_bytes())?,
        },
    };
    if text.contains('\0') {
        let problem = Diagnostic::new(messages::ENCODING, format!("`{name}` is not a text file"));
        let problem = problem
            .at(whole_file(name))
            .help("save it as plain text in UTF-8");
        return Err(Error::single(Status::Usage, problem));
    }
    let mut text = with_line_feeds(text);
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    Ok(Decoded { text, note })
}

/// In UTF-16, text that is mostly ASCII has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(512)];
    let zeros = |from| {
        sample
            .iter()
            .skip(from)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    let is_frequent = 4 * even.max(odd) > sample.len();
    is_frequent.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

fn decode_by_guess(name: &str, bytes: &[u8]) -> Result<(String, Option<Diagnostic>), Error> {
    let (mut wide, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    // Any other encoding would garble the sound part of a damaged UTF-8 file.
    let encoding = if wide >= broken {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let message = format!("`{name}` is not UTF-8, and was read as {}", encoding.name());
    let note = Diagnostic::new(messages::ENCODING_GUESSED, message).at(whole_file(name));
    Ok((decode_as(encoding, name, bytes)?, Some(note)))
}

fn decode_as(encoding: &'static Encoding, name: &str, bytes: &[u8]) -> Result<String, Error> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.expect("the file fits in memory"));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if result == DecoderResult::InputEmpty {
        return Ok(text);
    }
    let mut text = with_line_feeds(text);
    let start = text.len();
    text.push(char::REPLACEMENT_CHARACTER);
    let span = Span {
        start,
        end: text.len(),
    };
    let location = Location {
        source: Source::new(name, text),
        span,
        sentence: None,
    };
    let message = format!("the bytes here are not {}", encoding.name());
    let problem = Diagnostic::new(messages::ENCODING, message).at(location);
    let problem = problem.help("type the character again, and save the file as UTF-8");
    Err(Error::single(Status::Usage, problem))
}

pub(crate) fn with_line_feeds(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    // A text-mode write of CRLF on Windows doubles the carriage return.
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Gives one spelling to what looks alike: accents composed, spaces and digits plain, invisible marks gone.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = text.chars().filter_map(|c| match c {
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}' | '\u{2011}' | '－' => Some('-'),
        '．' => Some('.'),
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    });
    Cow::Owned(plain.nfc().collect())
}

/// The `ace` code blocks of a Markdown text, each at its own line and column, and any table that the
/// last sentence of a block leads. All else is blank.
pub(crate) fn ace_blocks(markdown: &str) -> Option<String> {
    let (mut text, mut copied) = (String::new(), 0);
    let (mut found, mut inside) = (false, false);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let is_led_table = matches!(event, Event::Start(Tag::Paragraph))
            && markdown[range.clone()].starts_with('|')
            && markdown[copied..range.start]
                .trim_matches(['`', '~', ' ', '\n'])
                .is_empty()
            && (text.trim_end().ends_with(':') || text.trim_end().ends_with(" below."));
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let language = info.split([' ', ',']).next().unwrap_or_default();
                inside = language.eq_ignore_ascii_case("ace");
                found |= inside;
            }
            Event::End(TagEnd::CodeBlock) => inside = false,
            _ if is_led_table || inside && matches!(event, Event::Text(_)) => {
                let skipped = &markdown[copied..range.start];
                let indent = skipped.chars().rev().take_while(|&c| c != '\n');
                text.extend(skipped.matches('\n'));
                text.extend(indent.map(|_| ' '));
                copied = range.end;
                text.push_str(&markdown[range]);
            }
            _ => {}
        }
    }
    found.then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Zoë owes €3.\nRené waits.";

    fn decoded(bytes: impl Into<Vec<u8>>) -> Result<String, String> {
        let result = decode("p.ace", bytes.into());
        result
            .map(|decoded| decoded.text)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            b"Zo\xeb owes \x803.\r\nRen\xe9 waits.\x1a".to_vec(),
            TEXT.replace('\n', "\r").into_bytes(),
        ] {
            assert_eq!(decoded(bytes).as_deref(), Ok(TEXT));
        }
    }

    #[test]
    fn a_stray_byte_in_utf8_is_an_error_at_its_place() {
        let bytes = [TEXT.as_bytes(), b" \xff"].concat();
        let wanted = "p.ace:2:13: error[ace/encoding]: the bytes here are not UTF-8";
        assert_eq!(decoded(bytes), Err(wanted.to_owned()));
    }

    #[test]
    fn a_binary_file_is_no_text() {
        let error = decoded(*b"PK\x03\x04\x14\x00 and the rest of an archive").unwrap_err();
        assert!(error.contains("not a text file"), "{error}");
    }

    #[test]
    fn look_alikes_get_one_spelling() {
        assert_eq!(
            normalise("Zoe\u{308}\u{a0}Ann\u{2011}Lee\u{200b}"),
            "Zoë Ann-Lee"
        );
    }

    #[test]
    fn markdown_blocks_keep_their_lines_and_columns() {
        let markdown =
            "# Rules\n```ace\nAnn waits.\n```\n```sh\nls\n```\n> ~~~ace\n> Bob waits.\n> ~~~\n";
        let wanted = "\n\nAnn waits.\n\n\n\n\n\n  Bob waits.\n";
        assert_eq!(ace_blocks(markdown).as_deref(), Some(wanted));
        assert_eq!(ace_blocks("No code."), None);
    }
}
