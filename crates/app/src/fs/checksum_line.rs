//! A last line by which we know a file that we wrote beside an export, and that nobody has edited since.

use std::{fs, io, path::Path};

use clipwright_core::id::RawId;

fn line_for(path: &Path, text: &str) -> String {
    let mark = format!("clipwright {}", &RawId::derive(&[text.as_bytes()]).to_string()[..12]);
    match path.extension().is_some_and(|extension| extension == "py") {
        true => format!("# {mark}\n"),
        false => format!("<!-- {mark} -->\n"),
    }
}

pub fn append(path: &Path) -> io::Result<()> {
    let text = fs::read_to_string(path)? + "\n";
    fs::write(path, format!("{text}{}", line_for(path, &text)))
}

pub fn is_intact(path: &Path) -> bool {
    let whole = path.is_file().then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
    let last_line = whole.trim_end().rfind('\n').map_or(0, |end| end + 1);
    whole[last_line..] == line_for(path, &whole[..last_line])
}
