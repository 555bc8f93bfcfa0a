//! Reviewers' blind answers as runs: one for each stage at which any were given.

use clipwright_core::{
    id::RawId,
    review::Stage,
    scoring::{Given, Letters, Reply, Row, Run},
};

use crate::{Result, project::Snapshot, review::BlindReply};

const NAME: &str = "People";

impl Snapshot {
    /// With all the evidence first.
    pub(super) fn people_runs(&self) -> Result<Vec<(Run, Vec<Row>)>> {
        let replies = self.blind_answers();
        let row = |BlindReply { item, chosen, .. }: &BlindReply| {
            let item = self.find_item(*item)?;
            let picked = item.options.iter().enumerate().filter(|(_, option)| chosen.contains(&option.id));
            let picked: Letters = picked.map(|(position, _)| Letters::at(position)).collect();
            let text = if picked.is_empty() { "I can't tell.".into() } else { picked.to_string() };
            Some(Row { reply: Reply::Text(text), ..Row::of_item(item) })
        };
        let run = |stage: Stage| {
            let rows: Vec<_> = replies.iter().filter(|reply| reply.stage == stage).filter_map(row).collect();
            (!rows.is_empty()).then(|| (described(stage, rows.len()), rows))
        };
        Ok(Stage::ALL.into_iter().rev().filter_map(run).collect())
    }
}

fn described(stage: Stage, rows: usize) -> Run {
    let given = match stage {
        Stage::Text => Given::Text,
        Stage::Frame => Given::Frames,
        Stage::Silent => Given::Picture,
        Stage::Full => Given::Clip,
    };
    Run {
        id: RawId::derive(&[b"people", &[stage as u8]]).into(),
        name: if stage == Stage::Full {
            NAME.into()
        } else {
            format!("{NAME}, {}", stage.title().to_lowercase())
        },
        model: NAME.into(),
        given,
        origin: "reviewers' blind answers".into(),
        rows,
        ..Run::default()
    }
}
