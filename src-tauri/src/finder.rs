//! Files that macOS asks the running program to open. Other systems start a program, with the file as its argument.

use std::{path::PathBuf, sync::Mutex};

use clipwright_app::project::locked;

/// They wait here, since the first come before there is a page.
static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[cfg(target_os = "macos")]
pub fn opened(app: &tauri::AppHandle, urls: &[tauri::Url]) {
    locked(&OPENED).extend(urls.iter().filter_map(|url| url.to_file_path().ok()));
    tauri::Emitter::emit(app, "files-opened", ()).ok();
}

#[tauri::command]
#[specta::specta]
pub fn take_opened_files() -> Vec<PathBuf> {
    std::mem::take(&mut locked(&OPENED))
}
