//! Bytes to text. `encoding_rs` decodes, and `chardetng` guesses what is neither marked, named nor UTF-8.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

use crate::{FormatError, error::Warnings};

/// Guessing is slow, and a video that was picked by mistake should be refused at once.
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub guessed: Option<&'static str>,
}

impl<'a> Decoded<'a> {
    /// With `\n` for every kind of line end, and without the byte-order marks that joining files leaves.
    pub fn normalized(self) -> Cow<'a, str> {
        if !self.text.contains(['\r', '\u{feff}']) {
            return self.text;
        }
        // "\r\r\n" is what a text-mode write of "\r\n" gives.
        let text = self.text.replace('\u{feff}', "").replace("\r\r\n", "\n");
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    }
}

/// `label` names the encoding. A byte-order mark overrules it.
pub fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
    warnings: &mut Warnings,
) -> Result<Decoded<'a>, FormatError> {
    let stated = Encoding::for_bom(bytes).map(|(marked, _)| marked).or(label.map(named).transpose()?);
    let (text, encoding, is_damaged) = stated.unwrap_or_else(|| guess(bytes)).decode(bytes);
    let (name, line_at) = (encoding.name(), |at: usize| text[..at].matches('\n').count() + 1);
    if let Some(at) = text.find('\0') {
        let message = "there is a zero byte, so this is not a text file, or it is UTF-32 or unmarked UTF-16. \
                       Save it as CSV or plain text, in UTF-8.";
        return Err(FormatError::at(line_at(at), message));
    }
    if is_damaged {
        let message = format!("some bytes are not valid {name}. Mend that line and save as UTF-8.");
        return Err(FormatError { line: text.find('\u{fffd}').map(line_at), message });
    }
    let guessed = (stated.is_none() && encoding != UTF_8).then_some(name);
    if guessed.is_some() {
        warnings.add(format!(
            "the file is not UTF-8 and was read as {name}; if letters look wrong, save it as UTF-8"
        ));
    }
    Ok(Decoded { text, guessed })
}

fn named(label: &str) -> Result<&'static Encoding, FormatError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        FormatError::new(format!(
            "“{label}” is no encoding that we know. Name one such as windows-1252, shift_jis or gbk."
        ))
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let end = bytes.len().min(error.valid_up_to() + SAMPLE_BYTES);
    // The detector rules UTF-8 out at one stray byte, and would garble every other letter of a damaged file.
    let letters =
        bytes[..end].utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii());
    if letters.count() >= 4 * bytes[..end].utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, false)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "1,Où est la caméra ?\n2,Très près de l'été\n";

    fn read(bytes: &[u8]) -> Result<String, FormatError> {
        Ok(decode(bytes, None, &mut Warnings::default())?.normalized().into_owned())
    }

    fn utf16(bytes: fn(u16) -> [u8; 2], mark: &str) -> Vec<u8> {
        format!("{mark}{TEXT}").encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for bytes in [
            format!("\u{feff}{}", TEXT.replace('\n', "\r\n")).into_bytes(),
            encoding_rs::WINDOWS_1252.encode(TEXT).0.into_owned(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
        ] {
            assert_eq!(read(&bytes).unwrap(), TEXT);
        }
    }

    #[test]
    fn utf32_and_unmarked_utf16_are_refused() {
        let utf32 = |bytes: fn(u32) -> [u8; 4]| -> Vec<u8> {
            format!("\u{feff}{TEXT}").chars().flat_map(|c| bytes(c.into())).collect()
        };
        for bytes in [
            utf16(u16::to_le_bytes, ""),
            utf16(u16::to_be_bytes, ""),
            utf32(u32::to_le_bytes),
            utf32(u32::to_be_bytes),
        ] {
            assert!(read(&bytes).unwrap_err().message.contains("UTF-32 or unmarked UTF-16"));
        }
    }

    #[test]
    fn unmarked_utf16_can_be_named() {
        let bytes = utf16(u16::to_le_bytes, "");
        assert_eq!(decode(&bytes, Some("utf-16le"), &mut Warnings::default()).unwrap().text, TEXT);
    }

    #[test]
    fn damaged_utf8_is_refused_at_its_line() {
        for text in ["\u{feff}ééééé\né", "ééééé\né"] {
            assert_eq!(read(&[text.as_bytes(), b"\xff"].concat()).unwrap_err().line, Some(2));
        }
    }

    #[test]
    fn a_guess_is_always_told() {
        let (bytes, mut warnings) = (encoding_rs::WINDOWS_1252.encode(TEXT).0, Warnings::default());
        let guessed = decode(&bytes, None, &mut warnings).unwrap().guessed.unwrap();
        assert!(warnings.with(()).warnings[0].contains(guessed));
    }
}
