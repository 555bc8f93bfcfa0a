//! What a killed job leaves is swept away by the next write to that place, and a running job's work is not.

use std::{fs, process::Stdio, thread, time::Duration};

use clipwright_app::{
    Profile, Project,
    team::{PacketMedia, PacketRequest},
};

use super::{names_in, three_items, words};
use crate::{
    cut::PICTURE,
    desk::{Desk, P},
};

fn unfinished(desk: &Desk, folder: &str) -> usize {
    names_in(desk, folder).iter().filter(|name| name.ends_with(".part")).count()
}

#[test]
fn the_next_write_sweeps_away_what_a_killed_command_left() {
    let desk = three_items();
    desk.make(&format!("{PICTURE} -t 60 -vf scale=320:180 -preset ultrafast long.mp4"));
    desk.json(&["media", "add", P, "long.mp4"]);
    desk.write(
        "long.csv",
        "id,question,A,B,answer,media,start_s,end_s\nlong,Which way?,Up,Down,A,long.mp4,0,59\n",
    );
    desk.json(&["import", P, "long.csv"]);
    for (folder, killed, next) in [
        (
            "a",
            "export p.clipwright a/out --format inspect",
            "export p.clipwright a/out --format inspect --category a",
        ),
        (
            "b",
            "export p.clipwright b --format inspect",
            "export p.clipwright b --format inspect --category a",
        ),
        ("c", "media cut long.mp4 0 1400 c/cut.mp4", "media frame long.mp4 0 c/frame.png"),
        ("d", "packet p.clipwright d/ann --for Ann", "copy p.clipwright d/copy.clipwright"),
        ("e", "evidence p.clipwright e", "evidence p.clipwright e --item a"),
    ] {
        fs::create_dir(desk.path(folder)).unwrap();
        let mut job = desk.command(&words(killed)).stdout(Stdio::null()).spawn().unwrap();
        while unfinished(&desk, folder) == 0 && job.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(2));
        }
        job.kill().unwrap();
        job.wait().unwrap();
        assert_eq!(unfinished(&desk, folder), 1, "{killed}");
        desk.json(&words(next));
        assert_eq!(unfinished(&desk, folder), 0, "{next}");
    }
}

#[test]
fn a_running_jobs_unfinished_work_is_left_alone() {
    let desk = three_items();
    let project = Project::open(&desk.path(P), &Profile::in_folder(&desk.path("profile")), None).unwrap();
    let request =
        PacketRequest { name: "Ann".into(), media: Some(PacketMedia::None), ..PacketRequest::default() };
    let running = project.plan_packet(&request, &desk.path("ann")).unwrap();
    desk.json(&["copy", P, "copy.clipwright"]);
    assert_eq!(unfinished(&desk, ""), 1);
    assert!(running.finish(&()).unwrap().project.exists());
    assert_eq!(unfinished(&desk, ""), 0);
}
