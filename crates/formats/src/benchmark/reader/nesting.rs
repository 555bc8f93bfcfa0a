//! What the groups around a question in JSON say of it.

use serde_json::{Map, Value};

use crate::{bare, benchmark::columns::names_media};

/// The column that a question gets from the name of its list, where a file has several lists.
pub const GROUP: &str = "group";

#[derive(Clone, Default)]
pub struct Around {
    pub fields: Map<String, Value>,
    /// The names of the objects that it is filed in, and its own, outermost first.
    pub keys: Vec<String>,
    /// The name of its list, where that says more than "questions".
    pub list: Option<String>,
    /// The outermost name, in a file that is arranged by video.
    pub video: Option<String>,
}

/// Videos have names such as `bakery_01`. Splits and tasks are called by words.
pub fn are_videos(names: &[&str]) -> bool {
    names.iter().filter(|name| name.contains(|c: char| c.is_ascii_digit())).count() * 2 > names.len()
}

pub fn is_telling(list: &str) -> bool {
    let name = bare(list);
    !name.contains("question")
        && !["qa", "qapair", "mcq", "data", "item", "annotation", "sample"]
            .contains(&name.trim_end_matches('s'))
}

impl Around {
    /// A question that is filed under a name is known by it: `abcdEFGH_task0`. A group's id is not its questions'.
    /// `place` is the question's own, if it is in a list.
    pub fn pass_on(&self, record: &mut Map<String, Value>, place: Option<usize>) {
        for (name, value) in &self.fields {
            let name = if name.eq_ignore_ascii_case("id") { "group_id" } else { name };
            record.entry(name).or_insert_with(|| value.clone());
        }
        if self.keys.is_empty() && self.list.is_none() && self.video.is_none() {
            return;
        }
        let names: Vec<String> = record.keys().map(|name| bare(name)).collect();
        let has = |wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
        let id = match (place, &self.video) {
            (None, _) => {
                (self.keys.len() > usize::from(!self.fields.is_empty())).then(|| self.keys.join("_"))
            }
            (Some(place), Some(video)) => self.list.as_ref().map(|list| format!("{video}_{list}_{place}")),
            (Some(_), None) => None,
        };
        if let Some(id) = id.filter(|_| !has(&["id", "index", "questionid", "qid"])) {
            record.insert("id".into(), id.into());
        }
        let video = match self.keys.len() > 1 {
            true if has(&["candidates"]) => self.keys.first(),
            is_inside => self.video.as_ref().filter(|_| is_inside || place.is_some()),
        };
        if let Some(video) = video.filter(|_| !names.iter().any(|name| names_media(name))) {
            record.insert("video_id".into(), video.as_str().into());
        }
        if !self.keys.is_empty() && has(&["videopath"]) {
            record.shift_remove("video_id");
        }
        let heading = if self.video.is_some() && !has(&["category"]) { "category" } else { GROUP };
        if let Some(list) = self.list.as_ref().filter(|_| !has(&[heading])) {
            record.insert(heading.into(), list.as_str().into());
        }
    }
}
