//! `labels set` and `labels remove`

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use clipwright_app::{
    Result, Snapshot,
    labels::{LabelError, Labelling, SheetShot, ShotChoice},
};
use clipwright_core::time::{NANOS_PER_MS, Span};

use crate::{Context, commands::seconds, interrupt::Interrupt, output::Output};

#[derive(Args)]
#[command(group(ArgGroup::new("which")))]
struct Shots {
    /// The project file
    project: PathBuf,
    /// A video or a still of the project. For a video of several shots, also say which
    media: PathBuf,
    /// The shot that is on screen at this second
    #[arg(long, value_name = "S", value_parser = seconds, group = "which")]
    at: Option<i64>,
    /// The shot with this number, counted from 1
    #[arg(long, value_name = "N", group = "which")]
    shot: Option<usize>,
    /// The start of a span of your own, whatever the cuts are
    #[arg(long, value_name = "S", value_parser = seconds, group = "which", requires = "to")]
    from: Option<i64>,
    /// …and its end
    #[arg(long, value_name = "S", value_parser = seconds, requires = "from", conflicts_with_all = ["at", "shot", "all"])]
    to: Option<i64>,
    /// Every shot
    #[arg(long, group = "which")]
    all: bool,
    /// Decide between people's labels that differ, and leave their own as they are
    #[arg(long)]
    settle: bool,
}

#[derive(Args)]
pub struct Set {
    #[command(flatten)]
    shots: Shots,
    /// A term, as "Close Up". Name its category or subclass where that is needed: "shot size=Wide", "pan=none",
    /// "pitch=can't tell"
    #[arg(value_name = "LABEL", required_unless_present = "proposed")]
    labels: Vec<String>,
    /// Confirm the camera moves that `labels shots` proposes, where they can mean only one thing
    #[arg(long, conflicts_with_all = ["labels", "from", "settle"])]
    proposed: bool,
}

#[derive(Args)]
pub struct Remove {
    #[command(flatten)]
    shots: Shots,
    /// Only those of these categories or subclasses
    #[arg(value_name = "NAME")]
    about: Vec<String>,
}

impl Set {
    pub fn run(self, context: &Context) -> Result<Output> {
        self.shots.label(context, |snapshot| {
            let answers = snapshot.answers_called(&self.labels)?;
            let shots = self.shots.chosen(snapshot)?;
            if self.proposed {
                let confirmed: Vec<_> = shots.iter().flat_map(SheetShot::confirming).collect();
                return if confirmed.is_empty() { Err(LabelError::NoProposal.into()) } else { Ok(confirmed) };
            }
            let labellings = shots.iter().flat_map(|shot| {
                answers.iter().map(move |(subclass, answer)| shot.labelling(*subclass, Some(answer.clone())))
            });
            Ok(labellings.collect())
        })
    }
}

impl Remove {
    pub fn run(self, context: &Context) -> Result<Output> {
        self.shots.label(context, |snapshot| {
            let (subclasses, shots) =
                (snapshot.subclasses_called(&self.about)?, self.shots.chosen(snapshot)?);
            Ok(shots
                .iter()
                .flat_map(|shot| subclasses.iter().map(move |&id| shot.labelling(id, None)))
                .collect())
        })
    }
}

impl Shots {
    fn chosen(&self, snapshot: &Snapshot) -> Result<Vec<SheetShot>> {
        let choice = match (self.at, self.shot, self.from.zip(self.to)) {
            (Some(ms), ..) => ShotChoice::At(ms * NANOS_PER_MS),
            (_, Some(number), _) => ShotChoice::Number(number),
            (.., Some((from, to))) => ShotChoice::Span(Span::from_ms(from, to)),
            _ if self.all => ShotChoice::All,
            _ => ShotChoice::Only,
        };
        snapshot.shots_chosen(snapshot.source_named(&self.media)?, choice, &Interrupt)
    }

    fn label(
        &self,
        context: &Context,
        plan: impl FnOnce(&Snapshot) -> Result<Vec<Labelling>>,
    ) -> Result<Output> {
        let project = context.open(&self.project)?;
        let labellings = plan(&*project.snapshot()?)?;
        let report = project.set_labels(&labellings, self.settle)?;
        Ok(Output::report(&report, &report.summary).warnings(&report.warnings))
    }
}
