//! The records of an xls file, and the numbers and strings in them. [MS-XLS] gives their layout.

use encoding_rs::Encoding;

use super::Damage;

const CONTINUE: u16 = 0x3C;

/// How a workbook stores its strings.
#[derive(Clone, Copy)]
pub(super) enum Strings {
    /// Since Excel 97.
    Unicode,
    Legacy(&'static Encoding),
}

/// What is still unread of a record and of the records that continue it.
pub(super) struct Record<'a> {
    pub kind: u16,
    data: &'a [u8],
    continuations: &'a [u8],
}

fn cut_short() -> Damage {
    "it is damaged: a record is cut short".into()
}

/// Takes one record off a stream, as its kind and its data.
fn split_off<'a>(stream: &mut &'a [u8]) -> Result<(u16, &'a [u8]), Damage> {
    let (&[a, b, c, d], rest) = stream.split_first_chunk().ok_or_else(cut_short)?;
    let split = rest.split_at_checked(u16::from_le_bytes([c, d]).into());
    let (data, rest) = split.ok_or_else(cut_short)?;
    *stream = rest;
    Ok((u16::from_le_bytes([a, b]), data))
}

impl<'a> Record<'a> {
    pub fn next_in(stream: &mut &'a [u8]) -> Result<Self, Damage> {
        let (kind, data) = split_off(stream)?;
        let after = *stream;
        while stream.starts_with(&CONTINUE.to_le_bytes()) {
            split_off(stream)?;
        }
        Ok(Self {
            kind,
            data,
            continuations: &after[..after.len() - stream.len()],
        })
    }

    /// The unread bytes before any continuation.
    pub fn rest(&self) -> &'a [u8] {
        self.data
    }

    pub fn is_read(&self) -> bool {
        self.data.is_empty() && self.continuations.is_empty()
    }

    /// Up to `most` bytes, and at least one.
    fn some_bytes(&mut self, most: usize) -> Result<&'a [u8], Damage> {
        while self.data.is_empty() {
            self.data = split_off(&mut self.continuations)?.1;
        }
        let (taken, rest) = self.data.split_at(most.min(self.data.len()));
        self.data = rest;
        Ok(taken)
    }

    pub fn skip(&mut self, mut count: usize) -> Result<(), Damage> {
        while count > 0 {
            count -= self.some_bytes(count)?.len();
        }
        Ok(())
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            *byte = self.u8()?;
        }
        Ok(bytes)
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        Ok(self.some_bytes(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A number in the short form that is called RK.
    pub fn short_number(&mut self) -> Result<f64, Damage> {
        let bits = self.u32()?;
        let number = match bits & 2 {
            0 => f64::from_bits(u64::from(bits & !3) << 32),
            _ => f64::from(bits.cast_signed() >> 2),
        };
        Ok(if bits & 1 == 0 {
            number
        } else {
            number / 100.0
        })
    }

    /// A string whose length comes first, in two bytes.
    pub fn string(&mut self, strings: Strings) -> Result<String, Damage> {
        let length = self.u16()?;
        self.characters(length.into(), strings)
    }

    /// A string whose length comes first, in one byte.
    pub fn short_string(&mut self, strings: Strings) -> Result<String, Damage> {
        let length = self.u8()?;
        self.characters(length.into(), strings)
    }

    fn characters(&mut self, length: usize, strings: Strings) -> Result<String, Damage> {
        if length == 0 && self.is_read() {
            return Ok(String::new());
        }
        if let Strings::Legacy(encoding) = strings {
            let bytes = (0..length)
                .map(|_| self.u8())
                .collect::<Result<Vec<_>, _>>()?;
            return Ok(encoding.decode_without_bom_handling(&bytes).0.into_owned());
        }
        let mut flags = self.u8()?;
        let styled_runs = if flags & 8 == 0 { 0 } else { self.u16()? };
        let phonetic_bytes = if flags & 4 == 0 { 0 } else { self.u32()? };
        let mut units = Vec::with_capacity(length);
        while units.len() < length {
            // Each continuation says anew whether a character has one byte or two.
            if self.data.is_empty() {
                flags = self.u8()?;
            }
            units.push(if flags & 1 == 0 {
                self.u8()?.into()
            } else {
                self.u16()?
            });
        }
        self.skip(4 * usize::from(styled_runs))?;
        self.skip(phonetic_bytes as usize)?;
        Ok(String::from_utf16_lossy(&units))
    }
}
