use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

/// The project that every desk starts with.
pub const P: &str = "p.clipwright";
const OWN_MODELS: &str = ".hub";

/// A working folder that is also a home folder, so each test is a person of their own.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.json(&["new", P]);
        desk
    }

    /// Has none of the models that other tests install, which the audit would use.
    pub fn without_shared_models() -> Self {
        let desk = Self::new();
        fs::create_dir(desk.path(OWN_MODELS)).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clipwright"));
        command.args(arguments).current_dir(self.0.path()).env("USER", "user");
        command.env("XDG_DATA_HOME", self.path(".data")).env("XDG_CACHE_HOME", self.path(".cache"));
        // Shared between tests, since GStreamer takes seconds to list its plugins.
        command.env("GST_REGISTRY", concat!(env!("CARGO_TARGET_TMPDIR"), "/gstreamer-registry.bin"));
        command.env(
            "HF_HUB_CACHE",
            Some(self.path(OWN_MODELS)).filter(|own| own.exists()).unwrap_or_else(model_cache),
        );
        // Never the key or the keyring of whoever runs the tests.
        command.env_remove("CLIPWRIGHT_API_KEY").env_remove("CLIPWRIGHT_MODELS");
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.path("no-bus").display()));
        command
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        self.json_with_code(0, arguments)
    }

    pub fn json_with_code(&self, code: i32, arguments: &[&str]) -> Value {
        let output = self.run(&[arguments, &["--json"]].concat());
        assert_eq!(
            output.status.code(),
            Some(code),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Expects exit code 2 and an unchanged project, and gives the message.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let before = fs::read(self.path(P)).unwrap();
        let output = self.run(arguments);
        assert_eq!(
            output.status.code(),
            Some(2),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stdout)
        );
        assert!(before == fs::read(self.path(P)).unwrap(), "{arguments:?} changed the project");
        String::from_utf8(output.stderr).unwrap()
    }

    /// How many were exported or frozen.
    pub fn own_releases(&self) -> usize {
        let releases = self.json(&["release", "list", P]);
        releases.as_array().unwrap().iter().filter(|release| release["is_import"] == false).count()
    }

    pub fn items(&self) -> Vec<Value> {
        serde_json::from_value(self.json(&["items", P])).unwrap()
    }
}

/// Shared between tests, so that a speech model is downloaded once.
pub fn model_cache() -> PathBuf {
    let ours = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("huggingface");
    std::env::var_os("HF_HOME").map_or_else(ours, PathBuf::from).join("hub")
}

pub fn data(name: &str) -> Option<String> {
    clipwright_testing::sample(name).map(|path| path.to_str().unwrap().to_owned())
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}
