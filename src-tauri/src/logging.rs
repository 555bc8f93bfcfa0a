//! The log that goes with a bug report.
//!
//! It says where in the program something went wrong, and of what kind it was. Messages stay out, since any of them
//! may quote an item, a path or a key.

use std::{
    backtrace::Backtrace,
    fmt::Debug,
    io, panic,
    path::{Path, PathBuf},
};

use tracing::level_filters::LevelFilter;
use tracing_appender::rolling::{InitError, RollingFileAppender, Rotation};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

const DAYS_KEPT: usize = 7;
const LINES_SHOWN: usize = 500;

#[derive(serde::Serialize, specta::Type)]
pub struct Log {
    pub folder: PathBuf,
    /// The newest lines, oldest first.
    pub text: String,
}

pub fn start(folder: &Path) -> Result<(), InitError> {
    // The appender would make it too, but complains first.
    std::fs::create_dir_all(folder).ok();
    let days = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
    let lines = tracing_subscriber::fmt::layer().with_writer(days.filename_suffix("log").build(folder)?);
    // Other people's libraries make no promise about what they write.
    let ours = Targets::new().with_target("clipwright", LevelFilter::INFO);
    tracing_subscriber::registry().with(lines.with_target(false)).with(ours).init();

    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // Only a message that is written out in the source is sure to quote nothing.
        let message = panic.payload().downcast_ref::<&'static str>().unwrap_or(&"(message withheld)");
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("panic at {place}: {message}\n{}", Backtrace::force_capture());
        print(panic);
    }));
    let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
    tracing::info!("Clipwright {} started on {system} {processor}", env!("CARGO_PKG_VERSION"));
    Ok(())
}

pub fn read(folder: PathBuf) -> io::Result<Log> {
    let mut days = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    days.retain(|day| day.extension().is_some_and(|ending| ending == "log"));
    days.sort();
    let all = days.iter().map(std::fs::read_to_string).collect::<io::Result<String>>()?;
    let lines: Vec<_> = all.lines().collect();
    Ok(Log { folder, text: lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n") })
}

/// The names of the variants that an error is nested in, without any of its data: `Store::Damaged`.
pub fn kind_of(error: &impl Debug) -> String {
    let described = format!("{error:?}");
    let names = described.split(|c: char| !c.is_ascii_alphabetic() && c != '(').next().unwrap_or_default();
    names.trim_end_matches('(').replace('(', "::")
}

/// The command that a closure was written in.
pub fn command_of<Closure>(_: &Closure) -> &'static str {
    std::any::type_name::<Closure>().split("::{{").next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use clipwright_app::AppError;

    use super::*;

    #[test]
    fn an_error_is_logged_by_its_kind_alone() {
        assert_eq!(kind_of(&AppError::NoSuch { what: "item", name: "Secret".into() }), "NoSuch");
        assert_eq!(kind_of(&Some(AppError::MediaMissing("Secret(Film".into()))), "Some::MediaMissing");
    }

    #[test]
    fn a_panic_is_logged_with_its_place_and_without_the_text_that_it_quotes() {
        let folder = tempfile::tempdir().unwrap();
        start(folder.path()).unwrap();
        let stem = String::from("Où est la caméra ?");
        panic::catch_unwind(|| stem[..2].len()).unwrap_err();
        panic::catch_unwind(|| panic!("the index is empty")).unwrap_err();
        tracing::info!(target: "another_library", "Bearer key");

        let Log { text, .. } = read(folder.path().into()).unwrap();
        assert_eq!(text.matches(concat!("panic at ", file!())).count(), 2, "{text}");
        assert!(text.contains("the index is empty") && text.contains("started on"), "{text}");
        assert!(!text.contains("caméra") && !text.contains("Bearer"), "{text}");
    }
}
