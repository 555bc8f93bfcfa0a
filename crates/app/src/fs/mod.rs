//! Reading people's files within a limit, and every write outside the project file and the cache.
//!
//! Output is made in a [`Scratch`] folder and gets its name only when it is whole, and a [`Guard`] allows it.

mod append_log;
mod checksum_line;
mod content;
mod destination;
mod guard;
mod manifest;
mod moves;
mod new_files;
mod paths;
mod publication;
mod read;
mod scratch;
pub(crate) mod shares;
mod shorten;
mod staged_output;
mod write;

use std::path::{Component, Path};

pub use self::guard::Guard;
pub(crate) use self::{
    append_log::AppendLog,
    content::Content,
    destination::Destination,
    new_files::NewFiles,
    paths::{absolute, folder_of, relative},
    read::read,
    scratch::Scratch,
    shorten::{open_growing, shorten},
    staged_output::{Published, StagedOutput},
    write::{make_folder, remove, replace, write, write_with},
};

/// For labels and lists.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether a path from a list that anyone could have written leads to something in `folder`, links and all.
fn is_inside(folder: &Path, file: &str) -> bool {
    let is_plain = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    let real = |path: &Path| path.canonicalize().ok();
    let ends = real(folder).zip(real(&folder.join(file)));
    is_plain && ends.is_some_and(|(folder, file)| file != folder && file.starts_with(folder))
}

/// A link counts, even one that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
