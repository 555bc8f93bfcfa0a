//! Bytes to text, in whichever encoding they were saved.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{FormatError, error::Warnings};

pub struct Decoded {
    /// With `\n` for every kind of line end, and no byte-order mark.
    pub text: String,
    pub guessed: Option<&'static str>,
    /// Bytes that the encoding does not have, which became U+FFFD.
    damage: Option<FormatError>,
}

/// Refuses damaged text.
pub fn decode(bytes: &[u8], warnings: &mut Warnings) -> Result<String, FormatError> {
    let decoded = decode_as(bytes, None, warnings)?;
    decoded.damage.map_or(Ok(decoded.text), Err)
}

/// As [`decode`], but UTF-8 whose lines end in `\n` is taken as it is: a carriage return there belongs to a cell.
pub fn decode_exactly<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Cow<'a, str>, FormatError> {
    let is_clean = |text: &&str| {
        let first_line = text.split('\n').next().unwrap_or_default();
        !first_line.contains(['\r', '\0', '\u{feff}']) && !text.contains("\n\u{feff}") && !is_binary(bytes)
    };
    match std::str::from_utf8(bytes).ok().map(|text| text.trim_start_matches('\u{feff}')).filter(is_clean) {
        Some(text) => Ok(text.into()),
        None => decode(bytes, warnings).map(Cow::Owned),
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(4096)];
    start.iter().filter(|&&byte| byte < 9).count() * 50 > start.len()
}

/// Only warns of damaged text. `label` names the encoding instead of detection.
pub fn decode_leniently(
    bytes: &[u8],
    label: Option<&str>,
    warnings: &mut Warnings,
) -> Result<Decoded, FormatError> {
    let decoded = decode_as(bytes, label, warnings)?;
    decoded.damage.iter().for_each(|damage| warnings.add(damage.to_string()));
    Ok(decoded)
}

fn decode_as(bytes: &[u8], label: Option<&str>, warnings: &mut Warnings) -> Result<Decoded, FormatError> {
    let mut decoded = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, 1..=0x7f, 0, 0, 0, ..] => {
            utf32(bytes, u32::from_le_bytes)?
        }
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, 0, 0, 0, 1..=0x7f, ..] => {
            utf32(bytes, u32::from_be_bytes)?
        }
        _ => {
            // A byte-order mark is certain, whatever was named.
            let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
            match marked.or(label.map(named).transpose()?).or_else(|| unmarked_utf16(bytes)) {
                Some(encoding) => with(encoding, bytes),
                None => unmarked(bytes, warnings)?,
            }
        }
    };
    // A second mark is what joining two files leaves; "\r\r\n" is what a text-mode write of "\r\n" does.
    if decoded.text.contains(['\r', '\u{feff}']) {
        decoded.text = decoded
            .text
            .replace('\u{feff}', "")
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    Ok(decoded)
}

fn named(label: &str) -> Result<&'static Encoding, FormatError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        FormatError::new(format!(
            "“{label}” is no encoding that we know. Name one such as windows-1252, shift_jis or gbk."
        ))
    })
}

fn unmarked(bytes: &[u8], warnings: &mut Warnings) -> Result<Decoded, FormatError> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(FormatError::new(
            "this is a workbook, a document or an archive. Save it as CSV or plain text, in UTF-8.",
        ));
    }
    if is_binary(bytes) {
        return Err(FormatError::new("this is not a text file. Check that it is the file you meant."));
    }
    if is_mostly_utf8(bytes) {
        return Ok(with(UTF_8, bytes));
    }
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    let encoding = detector.guess(None, false);
    warnings.add(format!(
        "the file is not UTF-8 and was read as {}; if letters look wrong, save it as UTF-8",
        encoding.name()
    ));
    Ok(Decoded { guessed: Some(encoding.name()), ..with(encoding, bytes) })
}

/// A few bad bytes among many good sequences are damage. Guessing another encoding would garble the rest.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        bad += usize::from(!chunk.invalid().is_empty());
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
    }
    good >= bad * 4
}

/// Our formats are full of ASCII digits and separators, so UTF-16 has zeros on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    let lopsided = |side: usize| zeros(side) * 5 > pairs.len() && zeros(side) > zeros(1 - side) * 8;
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| lopsided(side)).map(|(_, encoding)| encoding)
}

fn with(encoding: &'static Encoding, bytes: &[u8]) -> Decoded {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    let damage = damaged.then(|| {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        FormatError::at(
            line,
            format!("some bytes are not valid {}. Mend that line and save as UTF-8.", encoding.name()),
        )
    });
    Decoded { text: text.into_owned(), guessed: None, damage }
}

fn utf32(bytes: &[u8], number: fn([u8; 4]) -> u32) -> Result<Decoded, FormatError> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().map(|&unit| char::from_u32(number(unit))).collect();
    let text = text
        .filter(|_| rest.is_empty())
        .ok_or_else(|| FormatError::new("some bytes are not valid UTF-32. Save it as UTF-8."))?;
    Ok(Decoded { text, guessed: None, damage: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, FormatError> {
        decode(bytes, &mut Warnings::default())
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "1,Où est la caméra ?\n2,Très près de l'été\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let utf32: Vec<u8> =
            format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_be_bytes()).collect();
        let saved = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            utf16(u16::to_be_bytes, ""),
            utf32,
        ];
        for bytes in saved {
            assert_eq!(read(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn damaged_utf8_is_refused_at_its_line() {
        assert_eq!(read(&["ééééé\né".as_bytes(), b"\xff"].concat()).unwrap_err().line, Some(2));
    }
}
