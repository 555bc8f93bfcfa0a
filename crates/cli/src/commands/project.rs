//! `new`, `open`, `copy` and `check`.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use clap::Args;
use clipwright_app::{AppError, Project, Result};
use serde_json::json;

use crate::{Context, output::Output};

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
        let create = if self.demo { Project::create_demo } else { Project::create };
        let status = create(&self.project, &context.profile, context.author.as_deref())?.status()?;
        Ok(Output::new(&status, format!("Made {}", status.path)))
    }
}

#[derive(Args)]
pub struct Copy {
    /// The project file
    project: PathBuf,
    /// The file to make
    copy: PathBuf,
}

impl Copy {
    pub fn run(self, context: &Context) -> Result<Output> {
        context.open(&self.project)?.save_copy(&self.copy)?;
        let path = self.copy.display().to_string();
        Ok(Output::new(&json!({ "path": path }), format!("Saved a copy as {path}")))
    }
}

/// Opens the file here first, so that a bad one is refused in the terminal.
pub fn open(path: &Path, context: &Context) -> Result<Output> {
    let mut project = context.open(path)?;
    let status = project.status()?;
    let has_screen = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    if !has_screen {
        let output = Output::new(&status, format!("{} is a project that this version can open", status.path));
        return Ok(output.warnings(&["there is no display to show the window on".into()]));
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
    let findings = Project::check_file(path, &context.profile)?;
    let text = match &findings[..] {
        [] => format!("{} is sound", path.display()),
        _ => format!("{} is damaged. Go back to a copy of it.\n{}", path.display(), findings.join("\n")),
    };
    Ok(Output::new(&json!({ "ok": findings.is_empty(), "findings": findings }), text)
        .findings(!findings.is_empty()))
}
