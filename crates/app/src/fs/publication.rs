//! Moving an export's files into a folder that may hold earlier exports and people's own files. Only what an
//! export wrote, and nobody has changed, is replaced or removed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::text::count;

use super::{
    Content, Destination, Guard, Scratch, is_inside, is_taken,
    manifest::{Entry, MANIFEST, Manifest, NamedByContent},
    moves::Moves,
    name_of,
};
use crate::{AppError, Result};

pub struct Publication<'a> {
    folder: PathBuf,
    /// As the manifest names this export.
    export: Option<String>,
    guard: &'a Guard,
    is_named_by_content: NamedByContent,
    earlier: Manifest,
}

/// What becomes of one of the new files.
enum Placing<'a> {
    Put,
    /// One that is as good is there, and an export wrote it.
    Share(&'a Entry),
    /// One that is as good is there, and is not ours ever to remove.
    Leave,
}

impl<'a> Publication<'a> {
    pub fn new(to: &'a Destination, is_named_by_content: NamedByContent) -> Result<Self> {
        let (folder, export) = (to.media_folder(), (!to.is_folder).then(|| name_of(&to.path)));
        to.guard.protect(&folder.join(MANIFEST))?;
        let earlier = Manifest::read(&folder, is_named_by_content)?;
        Ok(Self { folder, export, guard: &to.guard, is_named_by_content, earlier })
    }

    /// Whether a file of this name could be put in, whatever its content turns out to be.
    pub fn check(&self, file: &str) -> Result<()> {
        self.placing(file, None).map(drop)
    }

    /// Moves in the `files` of `staging`, and gives remarks on what it found in the folder.
    pub fn carry_out(
        mut self,
        staging: &Path,
        files: &BTreeMap<String, Content>,
        scratch: &Scratch,
        moves: &mut Moves,
    ) -> Result<Vec<String>> {
        self.notice_copies();
        let (mut put, mut listed) = (BTreeSet::new(), Vec::new());
        for (file, content) in files {
            let entry = |content: &Content, unverified| Entry {
                file: file.clone(),
                content: content.clone(),
                export: self.export.clone(),
                unverified,
            };
            match self.placing(file, Some(content))? {
                Placing::Put => {
                    put.insert(file.as_str());
                    listed.push(entry(content, false));
                }
                Placing::Share(there) => {
                    // A file that equals what would be written now has been changed by nobody.
                    listed.push(entry(&there.content, there.unverified && there.content != *content));
                }
                Placing::Leave => {}
            }
        }
        let (outdated, changed) = self.left_over(files);
        let kept =
            |file| format!("{file} is no longer part of the export. It was kept, since someone changed it");
        let mut remarks: Vec<_> = changed.iter().map(kept).collect();

        // A crash between the moves leaves old files beside new ones, and all have to be known as ours.
        let during = self.earlier.entries().chain(&listed).cloned().collect();
        self.write_manifest(&during, scratch, moves)?;
        remarks.extend(self.set_aside_unverified(put.iter().chain(&outdated).copied(), moves)?);
        // The file that names the others comes after them.
        let (main, others): (Vec<&str>, _) = put.iter().copied().partition(|file| self.is_main(file));
        for file in others.into_iter().chain(main) {
            moves.replace(&staging.join(file), &self.folder.join(file))?;
        }
        for file in &outdated {
            moves.discard(&self.folder.join(file))?;
        }
        let staying = self.earlier.entries().filter(|entry| {
            entry.export != self.export
                || changed.contains(entry.file.as_str())
                || !self.guard.is_forced() && !files.contains_key(&entry.file)
        });
        let as_now = staying.cloned().map(|entry| match put.contains(entry.file.as_str()) {
            true => Entry { content: files[&entry.file].clone(), unverified: false, ..entry },
            false => entry,
        });
        self.write_manifest(&as_now.chain(listed).collect(), scratch, moves)?;
        for file in outdated {
            let mut above = Path::new(file).ancestors().skip(1).filter(|part| *part != Path::new(""));
            // Ends at the first that is not empty.
            above.try_for_each(|part| fs::remove_dir(self.folder.join(part))).ok();
        }
        Ok(remarks)
    }

    fn is_main(&self, file: &str) -> bool {
        self.export.as_deref() == Some(file)
    }

    fn is_shared(&self, file: &str) -> bool {
        self.earlier.of_file(file).iter().any(|entry| entry.export != self.export)
    }

    /// The manifest's entry for the file, if nobody has changed it.
    fn unchanged(&self, file: &str) -> Option<&Entry> {
        self.earlier.of_file(file).iter().find(|entry| entry.content.is_at(&self.folder.join(file)))
    }

    fn placing(&self, file: &str, new: Option<&Content>) -> Result<Placing<'_>> {
        let target = self.folder.join(file);
        if !is_taken(&target) {
            return Ok(Placing::Put);
        }
        // The person named this very file, so force is their word on it.
        if self.is_main(file) {
            return self.guard.check(&target).map(|()| Placing::Put);
        }
        let protection = self.guard.protect(&target);
        let there = protection.is_ok().then(|| self.unchanged(file)).flatten();
        if new.is_some_and(|new| new.is_at(&target)) {
            return Ok(there.map_or(Placing::Leave, Placing::Share));
        }
        protection?;
        let (is_as_good, is_shared) = ((self.is_named_by_content)(file), self.is_shared(file));
        match there {
            Some(_) if self.guard.is_forced() && (is_as_good || !is_shared) => Ok(Placing::Put),
            Some(there) if is_as_good => Ok(Placing::Share(there)),
            Some(_) if is_shared => Err(AppError::OfAnotherExport(target)),
            Some(_) => Err(AppError::Exists(target)),
            None if is_as_good && target.is_file() && self.earlier.of_file(file).is_empty() => {
                Ok(Placing::Leave)
            }
            None => Err(AppError::InTheWay(target)),
        }
    }

    /// A copy of the earlier export, or that export renamed, still needs its media.
    fn notice_copies(&mut self) {
        let Some(name) = &self.export else { return };
        let own: Vec<Entry> =
            self.earlier.entries().filter(|entry| entry.export == self.export).cloned().collect();
        let Some(main) = own.iter().find(|entry| entry.file == *name) else { return };
        for path in self.folder.read_dir().into_iter().flatten().flatten().map(|beside| beside.path()) {
            let copy = name_of(&path);
            if copy != *name && main.content.is_at(&path) {
                for entry in own.iter().cloned() {
                    let file = if entry.file == *name { copy.clone() } else { entry.file };
                    self.earlier.add(Entry { file, export: Some(copy.clone()), ..entry });
                }
            }
        }
    }

    /// The files that only the earlier export named and that may go; and those that would, had nobody changed them.
    fn left_over(&self, new: &BTreeMap<String, Content>) -> (BTreeSet<&str>, BTreeSet<&str>) {
        let own =
            self.earlier.entries().filter(|entry| self.guard.is_forced() && entry.export == self.export);
        let mut files: BTreeSet<&str> = own.map(|entry| entry.file.as_str()).collect();
        files.retain(|&file| {
            !new.contains_key(file)
                && !self.is_shared(file)
                && is_inside(&self.folder, file)
                && self.guard.protect(&self.folder.join(file)).is_ok()
        });
        files.into_iter().partition(|file| self.unchanged(file).is_some())
    }

    /// Moves those of the files that someone may have changed to a new folder beside this one, and says so.
    fn set_aside_unverified<'f>(
        &self,
        files: impl Iterator<Item = &'f str>,
        moves: &mut Moves,
    ) -> Result<Option<String>> {
        let is_unverified = |file: &&str| {
            self.earlier.of_file(file).iter().any(|entry| entry.unverified)
                && is_taken(&self.folder.join(file))
        };
        let files: Vec<_> = files.filter(is_unverified).collect();
        if files.is_empty() {
            return Ok(None);
        }
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(" {number}")));
        let mut names = numbers.map(|number| format!("{} earlier export{number}", name_of(&self.folder)));
        let free = names.find(|name| !is_taken(&self.folder.with_file_name(name))).unwrap_or_default();
        let aside = self.folder.with_file_name(free);
        for file in &files {
            moves.rename(&self.folder.join(file), &aside.join(file))?;
        }
        Ok(Some(format!(
            "moved {} of the earlier export to {}, since that export kept no record of their content. \
             Delete the folder if you changed none of them",
            count(files.len(), "file"),
            aside.display()
        )))
    }

    fn write_manifest(&self, manifest: &Manifest, scratch: &Scratch, moves: &mut Moves) -> Result<()> {
        let (made, path) = (scratch.join(MANIFEST), self.folder.join(MANIFEST));
        // Single files that name no media need no list.
        if manifest.entries().all(|entry| entry.export.as_ref() == Some(&entry.file)) {
            return moves.discard(&path);
        }
        fs::write(&made, manifest.text()).map_err(AppError::io(&path))?;
        moves.replace(&made, &path)
    }
}
