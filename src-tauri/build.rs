//! Builds the page first, so that `cargo build` alone gives a window with its UI inside.

use std::{path::Path, process::Command};

const UI: &str = "../ui";

fn main() {
    for input in ["src", "index.html", "vite.config.ts", "package-lock.json"] {
        println!("cargo::rerun-if-changed={UI}/{input}");
    }
    let modified =
        |file: &str| Path::new(UI).join(file).metadata().and_then(|metadata| metadata.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(UI).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "`npm {}` failed in ui/ ({status:?}). scripts/setup.sh says what is missing.",
        arguments.join(" ")
    );
}
