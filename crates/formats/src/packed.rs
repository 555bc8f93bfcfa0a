//! Bulk that a project file keeps whole and never edits: deflated, and written as base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::sheet::MAX_BYTES;

pub fn pack(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(deflated.expect("writing to memory cannot fail"))
}

/// Nothing if it is damaged.
pub fn unpack(packed: &str) -> Option<Vec<u8>> {
    let (deflated, mut bytes) = (BASE64_STANDARD.decode(packed).ok()?, Vec::new());
    ZlibDecoder::new(&deflated[..]).take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
