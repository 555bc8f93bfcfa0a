//! A benchmark of GIFs is a benchmark of videos.

use serde_json::{Value, json};

use crate::desk::{Desk, P};

#[test]
fn a_gif_goes_out_as_a_clip_even_if_it_came_after_its_item() {
    for comes_first in [true, false] {
        let desk = Desk::new();
        let make = || desk.make("-f lavfi -i testsrc2=s=96x64:r=10:d=1.2 a.gif");
        let item = json!({ "id": "q", "question": "What moves?", "options": ["A bar", "A car"], "answer": ["A"], "media": "a.gif" });
        desk.write("items.jsonl", item.to_string());
        comes_first.then(make);
        desk.json(&["import", P, "items.jsonl"]);
        (!comes_first).then(make);

        desk.json(&["export", P, "out", "--format", "inspect", "--as-is"]);
        let sample: Value = serde_json::from_str(&desk.read("out/samples.jsonl")).unwrap();
        let media = &sample["input"][0]["content"][0];
        assert_eq!(media["type"], "video", "{sample}");
        assert_eq!(desk.frame_times(&format!("out/{}", media["video"].as_str().unwrap()), "v").len(), 12);
    }
}
