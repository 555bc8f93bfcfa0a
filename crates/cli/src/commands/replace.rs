//! `transcript replace`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Result,
    transcript::{CueReplacement, clock},
};
use clipwright_core::text::count;
use serde_json::{Value, json};

use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Replace {
    /// The project file
    project: PathBuf,
    /// The words to find, as plain text
    find: String,
    /// What to put in their place; "" removes them
    with: String,
    /// Only in this media file's transcript [default: in all]
    #[arg(long, value_name = "MEDIA")]
    media: Option<PathBuf>,
    /// Tell capital letters from small ones
    #[arg(long)]
    match_case: bool,
    /// Also match a part of a longer word
    #[arg(long)]
    inside_words: bool,
    /// List the changes, and make none
    #[arg(long)]
    dry_run: bool,
}

impl Replace {
    pub fn run(self, context: &Context) -> Result<Output> {
        let Self { project, find, with, media, match_case, inside_words, dry_run } = self;
        let project = context.open(&project)?;
        let snapshot = project.snapshot()?;
        let source = media.map(|media| snapshot.source_named(&media)).transpose()?;
        let replacement = CueReplacement { find, with, match_case, inside_words, source, except: Vec::new() };
        let found = if dry_run {
            snapshot.preview_replacement(&replacement, usize::MAX)?
        } else {
            project.replace_in_cues(&replacement)?
        };

        let changes =
            found.listed.iter().map(|cue| (cue, cue.parts.concat(), cue.replaced(&replacement.with)));
        let described = changes.clone().map(|(cue, before, after)| {
            json!({ "media": cue.source_name, "start_ms": cue.span.start_ms(), "before": before, "after": after })
        });
        let json = json!({ "matches": found.matches, "cues": described.collect::<Value>() });
        if found.matches == 0 {
            return Ok(Output::new(&json, "No cue would change."));
        }
        let rows = changes.map(|(cue, before, after)| {
            [cue.source_name.clone(), clock(cue.span.start_ms(), '.'), before, after]
        });
        let amount = format!("{} in {}", count(found.matches, "occurrence"), count(found.cues, "cue"));
        let summary = format!("{} {amount}", if dry_run { "Would replace" } else { "Replaced" });
        Ok(Output::new(&json, format!("{}\n{summary}", table(["media", "start", "before", "after"], rows))))
    }
}
