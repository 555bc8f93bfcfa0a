//! `new`, `open`, `copy`, `check` and `restore`.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Arc,
};

use clap::Args;
use clipwright_app::{AppError, FileCheck, Project, Result};
use serde_json::json;

use super::history::local_time;
use crate::{Context, interrupt::Interrupt, output::Output};

#[derive(Args)]
pub struct New {
    /// The file to make, usually NAME.clipwright
    project: PathBuf,
    /// Fill it with a short film, a taxonomy and a dozen items
    #[arg(long)]
    demo: bool,
}

impl New {
    pub fn run(self, context: &Context) -> Result<Output> {
        context.opened.get_or_init(|| self.project.clone());
        let create = if self.demo { Project::create_demo } else { Project::create };
        let project = create(&self.project, &context.profile, context.author.as_deref())?;
        let status = project.status(&*project.snapshot()?);
        Ok(Output::new(&status, format!("Made {}", status.path)))
    }
}

#[derive(Args)]
pub struct Copy {
    /// The project file
    project: PathBuf,
    /// The file to make
    copy: PathBuf,
    /// Leave out all that was deleted, undone or typed over
    #[arg(long)]
    without_history: bool,
    /// Replace COPY if it exists, and is not a project
    #[arg(long)]
    force: bool,
}

impl Copy {
    pub fn run(self, context: &Context) -> Result<Output> {
        let save = if self.without_history { Project::save_copy_without_history } else { Project::save_copy };
        let project = context.open(&self.project)?;
        let guard = project.snapshot()?.guard(self.force);
        save(&project, &self.copy, &guard)?;
        let path = self.copy.display().to_string();
        Ok(Output::new(&json!({ "path": path }), format!("Saved a copy as {path}")))
    }
}

/// Opens the file here first, so that a bad one is refused in the terminal.
pub fn open(path: &Path, context: &Context) -> Result<Output> {
    let project = context.open(path)?;
    let status = project.status(&*project.snapshot()?);
    let has_screen = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    if !has_screen {
        let output = Output::new(&status, format!("{} is a project that this version can open", status.path));
        return Ok(output.warnings(&["there is no display to show the window on"]));
    }
    let name = format!("clipwright-app{}", env::consts::EXE_SUFFIX);
    let window = env::current_exe()
        .map(|own| own.with_file_name(&name))
        .ok()
        .filter(|beside| beside.is_file())
        .unwrap_or(name.into());
    let started = Command::new(&window)
        .arg(project.path())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    started.map_err(|source| AppError::Io { path: window, source })?;
    Ok(Output::new(&status, format!("Opening {}", status.path)))
}

pub fn check(path: &Path, context: &Context) -> Result<Output> {
    let FileCheck { findings, needs_journal } = Project::check_file(path, Arc::new(Interrupt))?;
    let text = match &findings[..] {
        [] => format!("{} is sound", path.display()),
        _ => format!(
            "{} is damaged. Go back to a copy of it.{}\n{}",
            path.display(),
            backup_offer(path, context),
            findings.join("\n")
        ),
    };
    let unfinished = needs_journal.then(|| {
        format!(
            "a write to {0} was cut short, so it is whole only with {0}-journal. Run any other command on it \
             before you copy or send it.",
            path.display()
        )
    });
    Ok(Output::new(&json!({ "ok": findings.is_empty(), "findings": findings }), text)
        .warnings(unfinished.as_slice())
        .findings(!findings.is_empty()))
}

pub fn restore(path: &Path, context: &Context) -> Result<Output> {
    let restored = context.profile.restore(path, None)?;
    let text =
        format!("Restored the backup of {} as {}", local_time(restored.time_ms), restored.path.display());
    Ok(Output::new(&restored, text))
}

/// A sentence to add to bad news about the file, or nothing.
pub fn backup_offer(path: &Path, context: &Context) -> String {
    context.profile.backups(path).first().map_or_else(String::new, |backup| {
        format!(
            " There is a backup of {}: `clipwright restore` makes a project of it.",
            local_time(backup.time_ms)
        )
    })
}
