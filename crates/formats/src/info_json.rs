//! The `.info.json` that yt-dlp writes beside a download.

use crate::{FormatError, Read, encoding, error::Warnings, json};

/// With comments, such a file can reach tens of megabytes.
pub const MAX_BYTES: u64 = 64 << 20;

/// Empty where the file does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub title: String,
    pub author: String,
    pub link: String,
    pub licence: String,
    pub category: String,
}

pub fn read(bytes: &[u8]) -> Result<Read<Info>, FormatError> {
    let mut warnings = Warnings::default();
    let root = json::parse_from_python(&encoding::decode(bytes, None, &mut warnings)?.normalized())?;
    let first_of = |names: &[&str]| {
        let values = names.iter().map(|name| json::member(&root, name));
        let mut texts = values.filter_map(|value| value.as_str().or(value[0].as_str())).map(str::trim);
        texts.find(|text| !text.is_empty()).unwrap_or_default().to_owned()
    };
    Ok(warnings.with(Info {
        title: first_of(&["title", "fulltitle"]),
        author: first_of(&["uploader", "channel", "creators", "creator"]),
        link: first_of(&["webpage_url", "original_url"]),
        licence: first_of(&["license"]),
        category: first_of(&["categories"]),
    }))
}
