//! A text file in any encoding, such as a prompt.

use crate::{FormatError, Read, encoding, error::Warnings};

pub fn read(bytes: &[u8]) -> Result<Read<String>, FormatError> {
    let mut warnings = Warnings::default();
    let text = encoding::decode(bytes, None, &mut warnings)?.normalized();
    Ok(warnings.with(text.into_owned()))
}
