//! The XML parts of a ZIP archive, read in bounded memory.

use std::borrow::Cow;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::Damage;
use super::sheet::Allowance;

/// The bytes of one tag or one run of text.
const MAX_TOKEN: u64 = 16 << 20;
const MAX_DEPTH: usize = 256;

pub(super) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// Names are without their namespace.
pub(super) enum Token<'a> {
    Open(&'a str, &'a Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    /// The attribute with this name. A name with no prefix matches under any.
    pub fn get(&self, name: &str) -> Result<Option<Cow<'_, str>>, Damage> {
        for attribute in self.0.attributes().with_checks(false) {
            let attribute = attribute?;
            if attribute.key.as_ref() == name || attribute.key.local_name().as_ref() == name {
                return Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0)?));
            }
        }
        Ok(None)
    }
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Damage> {
        Ok(Self(ZipArchive::new(Cursor::new(bytes))?))
    }

    /// Writers differ in the case of a part's name, and in its slashes.
    fn index(&self, part: &str) -> Option<usize> {
        let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(part);
        (self.0.file_names()).position(|it| it.is_ok_and(|it| is_it(it.trim_start_matches('/'))))
    }

    pub fn has(&self, part: &str) -> bool {
        self.index(part).is_some()
    }

    /// Unpacks every part to nowhere, since the sizes that an archive states may be false.
    pub fn check_size(&mut self, allowance: &Allowance) -> Result<(), Damage> {
        let mut left = allowance.whole() as u64;
        for index in 0..self.0.len() {
            // Damage to a part that is never read does no harm.
            let Ok(part) = self.0.by_index(index) else {
                continue;
            };
            let mut part = part.take(left);
            drop(std::io::copy(&mut part, &mut std::io::sink()));
            left = part.limit();
            if left == 0 {
                return Err(allowance.exceeded());
            }
        }
        Ok(())
    }

    pub fn visit(
        &mut self,
        part: &str,
        mut take: impl FnMut(Token) -> Result<(), Damage>,
    ) -> Result<(), Damage> {
        let index = self
            .index(part)
            .ok_or_else(|| format!("it lacks its part `{part}`"))?;
        let mut reader = Reader::from_reader(BufReader::new(self.0.by_index(index)?).take(0));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut depth) = (Vec::new(), 0);
        loop {
            buffer.clear();
            reader.get_mut().set_limit(MAX_TOKEN);
            let event = reader.read_event_into(&mut buffer);
            if reader.get_mut().limit() == 0 || depth > MAX_DEPTH {
                return Err(format!("`{part}` has markup that is too long or too deep").into());
            }
            match event? {
                Event::Start(tag) => {
                    depth += 1;
                    let tag = Tag(tag);
                    take(Token::Open(tag.0.local_name().as_ref(), &tag))?;
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    take(Token::Close(tag.local_name().as_ref()))?;
                }
                Event::Text(text) => take(Token::Text(&text.xml10_content()))?,
                Event::CData(text) => take(Token::Text(&text.xml10_content()))?,
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    take(Token::Text(&quick_xml::escape::unescape(&entity)?))?;
                }
                Event::Eof if depth > 0 => return Err(format!("`{part}` is cut short").into()),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}
