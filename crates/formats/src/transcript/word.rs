//! The text of a Word document (.docx), in which Teams, Otter and Descript hand out transcripts.

use crate::{
    FormatError,
    sheet::archive,
    xml::{self, Step},
};

/// None for another kind of ZIP file.
pub fn text(bytes: &[u8]) -> Result<Option<String>, FormatError> {
    let Some(document) = archive::text_of(&mut archive::open(bytes)?, "word/document.xml")? else {
        return Ok(None);
    };
    let (mut text, mut in_run, mut in_text) = (String::new(), false, false);
    xml::walk(&document, |step| match step {
        Step::Open(element) => match element.name {
            "w:r" => in_run = true,
            "w:t" => in_text = true,
            "w:tab" if in_run => text.push('\t'),
            "w:br" | "w:cr" => text.push('\n'),
            _ => {}
        },
        Step::Text(words) if in_text => text += words,
        Step::Close("w:r") => in_run = false,
        Step::Close("w:t") => in_text = false,
        Step::Close("w:p") => text.push('\n'),
        _ => {}
    })?;
    Ok(Some(text))
}
