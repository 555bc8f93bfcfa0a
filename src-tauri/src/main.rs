//! `clipwright-app [PROJECT or MEDIA]`: the window.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bindings;
mod commands;
mod error;
mod finder;
mod logging;
mod player;
mod state;
mod thumbnails;
#[cfg(debug_assertions)]
mod ui_folder;
mod webview;

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
};

use clipwright_app::Profile;
use tauri::{Manager, RunEvent};

use crate::state::Session;

const USAGE: &str = "Usage: clipwright-app [PROJECT or MEDIA]\n       clipwright-app --demo";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    clipwright_app::media::run_worker_if_asked();
    clipwright_app::models::run_helper_if_asked();
    let argument = env::args_os().nth(1).map(PathBuf::from);
    let bindings = bindings::builder();
    match argument.as_ref().and_then(|argument| argument.to_str()) {
        Some("--help" | "-h") => return Ok(writeln!(io::stdout(), "{USAGE}")?),
        Some("--version" | "-V") => {
            return Ok(writeln!(io::stdout(), "clipwright-app {}", env!("CARGO_PKG_VERSION"))?);
        }
        #[cfg(debug_assertions)]
        Some("--write-bindings") => return bindings::write(&bindings, env::args_os().nth(2)),
        _ => {}
    }
    webview::prepare_environment();
    clipwright_app::media::share_memory_between_threads();
    #[cfg(target_os = "linux")]
    // SAFETY: no thread has been started.
    unsafe {
        clipwright_app::media::start_processes(
            argument.as_ref().is_some_and(|path| !clipwright_app::Project::is_meant(path)),
        );
    }

    let profile = Profile::of_user();
    if let Err(error) = logging::start(&profile.log_folder()) {
        writeln!(io::stderr(), "warning: no log is kept: {error}")?;
    }

    let context = tauri::generate_context!();
    #[cfg(debug_assertions)]
    let context = ui_folder::use_if_asked(context);
    tauri::Builder::default()
        .manage(Session::start(profile, argument))
        .manage(player::Players::default())
        .plugin(tauri_plugin_dialog::init())
        .register_asynchronous_uri_scheme_protocol("thumbnail", thumbnails::serve)
        .invoke_handler(player::pictures::before(bindings.invoke_handler()))
        .setup(|app| Ok(webview::open_window(app)?))
        .build(context)?
        .run(|app, event| match event {
            RunEvent::Exit => app.state::<Session>().close(),
            #[cfg(target_os = "macos")]
            RunEvent::Opened { urls } => finder::opened(app, &urls),
            _ => {}
        });
    Ok(())
}
