//! Ctrl+C and its kin.

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::desk::{Desk, P, assert_mentions};

pub fn start(desk: &Desk, arguments: &[&str]) -> Child {
    desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends the signal once `is_ready`, and gives what the command said as it ended by it.
pub fn interrupt(mut child: Child, signal: i32, is_ready: impl Fn() -> bool) -> String {
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        thread::sleep(Duration::from_millis(1));
    }
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_write_is_rolled_back_and_leaves_no_journal() {
    let desk = Desk::new();
    let rows: String = (0..20_000).map(|id| format!("{id},Why {id}?,x,y,A\n")).collect();
    desk.write("many.csv", format!("id,question,A,B,answer\n{rows}"));
    let (before, journal) = (fs::read(desk.path(P)).unwrap(), desk.path(&format!("{P}-journal")));
    for signal in [2, 15] {
        let said = interrupt(start(&desk, &["import", P, "many.csv"]), signal, || journal.exists());
        assert_mentions(&said, &["Nothing was changed"]);
        assert!(!journal.exists() && before == fs::read(desk.path(P)).unwrap());
    }
}

#[test]
fn a_command_that_waits_for_input_ends_too() {
    let desk = Desk::new();
    assert!(Command::new("mkfifo").arg(desk.path("pipe.csv")).status().unwrap().success());
    let child = start(&desk, &["import", P, "pipe.csv"]);
    // Opens once the command is reading, and then gives it nothing.
    let _silent = fs::File::options().write(true).open(desk.path("pipe.csv")).unwrap();
    assert_mentions(&interrupt(child, 2, || true), &["Nothing was changed"]);
}

#[test]
fn a_packet_takes_its_scratch_folder_away() {
    let desk = Desk::new();
    let rows: String = (0..4000).map(|id| format!("{id},Why {id}?,x,y,A\n")).collect();
    desk.write("many.csv", format!("id,question,A,B,answer\n{rows}"));
    desk.json(&["import", P, "many.csv"]);
    fs::create_dir(desk.path("out")).unwrap();
    let has_anything = || fs::read_dir(desk.path("out")).unwrap().next().is_some();
    interrupt(start(&desk, &["packet", P, "out/Ann", "--for", "Ann"]), 2, has_anything);
    assert!(!has_anything());
}

#[test]
fn evidence_that_was_cut_short_does_not_pass_for_finished() {
    let desk = Desk::new();
    desk.json(&["new", "demo", "--demo"]);
    interrupt(start(&desk, &["evidence", "demo", "out"]), 2, || desk.path("out").exists());
    let mut left = fs::read_dir(desk.path("out")).into_iter().flatten().map(|entry| entry.unwrap().path());
    assert!(left.all(|path| path.extension().is_none_or(|extension| extension != "part")));
}
