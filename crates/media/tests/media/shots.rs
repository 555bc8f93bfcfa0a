//! Cuts are found at the exact frame; flashes, motion, and fades that open or close a video are not cuts.

use std::path::Path;

use clipwright_media::{Video, find_shots};

use crate::ffmpeg::{Workshop, shared};

const QUICK: &str = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p";

fn cuts(path: &Path) -> Vec<u32> {
    let video = Video::open(path, None).unwrap();
    let found = find_shots(&video, &|_| true).unwrap().transitions();
    let inner = found.iter().filter(|at| at.frames.start > 0 && at.frames.end < video.index().frame_count());
    inner.map(|transition| transition.cut).collect()
}

#[test]
fn the_labelled_cuts_of_a_battle() {
    let (Some(path), Some(manifest)) = (shared("tears-of-steel-battle.webm"), shared("manifest.json")) else {
        return;
    };
    let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(manifest).unwrap()).unwrap();
    let labels = |name: &str| -> Vec<u32> {
        serde_json::from_value(manifest["tears-of-steel-battle.webm"]["cuts"][name].clone()).unwrap()
    };
    let (found, labelled, unsure) = (cuts(&path), labels("model_labelled"), labels("unsure"));
    assert!(labelled.iter().all(|cut| found.contains(cut)), "{found:?}");
    let others: Vec<_> =
        found.iter().filter(|cut| !labelled.contains(cut) && !unsure.contains(cut)).collect();
    // The labels miss this one, from the gunner to the pillars.
    assert_eq!(others, [&1472]);
}

#[test]
fn cuts_between_scenes_and_between_plain_colours() {
    let scenes = ["testsrc2=", "smptebars=", "mandelbrot=", "color=c=red:", "color=c=blue:", "testsrc="];
    let lengths = [20, 4, 30, 12, 12, 2];
    let shots = scenes.iter().zip(lengths).enumerate();
    let graph: String = shots
        .map(|(n, (scene, length))| format!("{scene}s=320x180:r=25,trim=end_frame={length}[s{n}];"))
        .collect();
    let workshop = Workshop::new();
    let path =
        workshop.make(&format!("-filter_complex {graph}[s0][s1][s2][s3][s4][s5]concat=n=6 {QUICK}"), "a.mp4");
    assert_eq!(cuts(&path), [20, 24, 54, 66, 78]);
}

#[test]
fn what_happens_inside_a_shot_is_no_cut() {
    let Some(path) = shared("friday.mp4") else { return };
    let workshop = Workshop::new();
    std::fs::copy(path, workshop.path("one-shot.mp4")).unwrap();
    for (name, filter) in [
        ("white", "drawbox=c=white:t=fill:enable='eq(n,20)+between(n,60,63)+between(n,100,106)'"),
        ("lamp", "eq=brightness=0.3:enable='gt(n,50)'"),
        ("strobe", "eq=brightness=0.4:enable='lt(mod(n,6),2)'"),
        ("fades", "fade=in:0:20,fade=out:150:25"),
        ("whip", "crop=320:240:'clip((n-50)*40,0,320)':100"),
        ("stutter", "fps=6,fps=30"),
    ] {
        let path = workshop
            .make(&format!("-i one-shot.mp4 -an -vf {filter},scale=320:240 {QUICK}"), &format!("{name}.mp4"));
        assert_eq!(cuts(&path), [0u32; 0], "{name}");
    }
}
