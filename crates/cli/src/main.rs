//! `clipwright`: arguments in, text or JSON out.

mod commands;
mod interrupt;
mod output;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{Arc, OnceLock},
};

use clap::{Args, CommandFactory, Parser, Subcommand};
use clipwright_app::{AppError, Profile, Project, Result, review::ReviewError};

use crate::{
    commands::{
        assist, audit, benchmark, evidence, history, lint, media, project, refine, scoring, taxonomy,
        transcript,
    },
    interrupt::Interrupt,
    output::Output,
};

/// With the system's, a third of a large import's or export's time goes on finding free memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Build multiple-choice benchmarks about video. `clipwright-app` is the window.
///
/// Exits with 0 when done, 1 when done with findings, and 2 on wrong use or bad input, with nothing changed.
#[derive(Parser)]
#[command(name = "clipwright", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    json: bool,
    /// Who is acting [default: the name set in the window, else the login name]
    #[arg(long, global = true, value_name = "NAME")]
    author: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project
    New(project::New),
    /// Open a project in the window
    Open(ProjectArg),
    /// Save a copy of a project, with its history
    Copy(project::Copy),
    /// Verify a project file
    Check(ProjectArg),
    /// Make a new project from the newest sound backup of one
    Restore(ProjectArg),
    /// Add a benchmark's items to a project
    Import(commands::import::Import),
    /// List a project's items
    Items(benchmark::Items),
    /// Count a project's items by category, options, key position, length and more
    Stats(ProjectArg),
    /// List what keeps items from being exported
    Ready(commands::ready::Ready),
    /// Keep blocked items out of exports until they are mended
    SetAside(commands::ready::SetAside),
    /// Write a project's items as a benchmark, and record it as a release
    Export(commands::export::Export),
    /// The frozen questions of each export, and what changed between them
    #[command(subcommand)]
    Release(commands::release::Command),
    /// Write the items' evidence without the narrator, and its ablations
    Evidence(evidence::Evidence),
    /// Show or set how many frames of a clip exports and the assistant give a model
    Frames(commands::frames::Frames),
    /// Take back your last change
    Undo(ProjectArg),
    /// Make a change again that you took back
    Redo(ProjectArg),
    /// List every change, newest first
    Log(ProjectArg),
    /// Videos, stills and sound files
    #[command(subcommand)]
    Media(media::Command),
    /// Subtitles and transcripts
    #[command(subcommand)]
    Transcript(transcript::Command),
    /// Find who speaks when in a source, or say that it has no narrator
    Narrator(commands::narrator::Narrator),
    /// The models that run on this computer
    #[command(subcommand)]
    Models(commands::models::Command),
    /// Categories, their subclasses and their terms
    #[command(subcommand)]
    Taxonomy(taxonomy::Command),
    /// Label shots with the taxonomy's terms, and make questions of the labels
    #[command(subcommand)]
    Labels(commands::labels::Command),
    /// Rebuild option sets so that the options exclude each other
    Refine(refine::Refine),
    /// List the faults that the checks find
    Lint(lint::Lint),
    /// List the checks; choose the project's profile, or switch a check off
    Checks(lint::Checks),
    /// Accept the fixes that a check offers
    Fix(lint::Fix),
    /// Record why a check, or what blocks an item, does not apply to it
    Waive(lint::Waive),
    /// Measure what a guesser scores without the media
    Audit(audit::Audit),
    /// Have a model screen, caption, draft, answer and judge, on a server of your choosing
    Assist(assist::Assist),
    /// Score a file of a model's replies
    Score(scoring::score::Score),
    /// Keep models' runs in a project; see and correct how their replies are read
    Runs(scoring::runs::Runs),
    /// Show or save the leaderboard, or another table or plot of a project's runs
    Results(scoring::results::Results),
    /// Write all results as one HTML file
    Report(scoring::results::Report),
    /// List the items that the runs put in doubt, or send them to review
    Suspects(scoring::results::Suspects),
    /// Show where the project stands, and the next thing to do
    Overview(commands::overview::Overview),
    /// Rounds, people's progress, suggestions, and accepting items
    #[command(subcommand)]
    Review(commands::review::Command),
    /// Measure how far raters agree, in a project or a table
    Agreement(commands::agreement::Agreement),
    /// Hand out one person's items, to be worked on apart
    Packet(commands::team::Packet),
    /// Take in the work done in other copies and packets
    Merge(commands::team::Merge),
    /// List what merged copies disagree on, or settle it
    Conflicts(commands::team::Conflicts),
    /// Print the script that lets a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn is_blind(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Open(_)
                | Copy(_)
                | Check(_)
                | Import(_)
                | Items(_)
                | Undo(_)
                | Redo(_)
                | Log(_)
                | Media(_)
                | Review(_)
        )
    }
}

#[derive(Args)]
struct ProjectArg {
    /// The project file
    project: PathBuf,
}

/// Who is acting, and in which form they want the answer.
struct Context {
    profile: Profile,
    author: Option<String>,
    json: bool,
    /// The command can tell nothing of a key, so it may open a packet for rating.
    is_blind: bool,
    /// The project in hand, for offering its backup.
    opened: Arc<OnceLock<PathBuf>>,
}

impl Context {
    fn open(&self, project: &Path) -> Result<Project> {
        self.opened.get_or_init(|| project.to_owned());
        let project = Project::open(project, &self.profile, self.author.as_deref())?;
        if !self.is_blind && project.is_for_rating()? {
            return Err(ReviewError::OnlyForRating.into());
        }
        Ok(project.reporting_to(Arc::new(Interrupt)))
    }
}

fn main() -> ExitCode {
    clipwright_app::media::run_worker_if_asked();
    clipwright_app::models::run_helper_if_asked();
    let Cli { command, json, author } = Cli::parse();
    let context = Context {
        profile: Profile::of_user(),
        author,
        json,
        is_blind: command.is_blind(),
        opened: Arc::default(),
    };
    interrupt::listen(context.opened.clone());
    let outcome = run(command, &context);
    if let Some(failure) = context.profile.take_backup_failure() {
        output::warn(&failure);
    }
    match outcome {
        Ok(output) => {
            let code = output.print(json);
            interrupt::end_if_cut_short();
            code
        }
        Err(error) => {
            interrupt::end_if_interrupted(&context.opened);
            let damaged = context.opened.get().filter(|path| error.is_damage_to(path));
            let offer = damaged.map(|path| project::backup_offer(path, &context)).unwrap_or_default();
            output::refuse(&format!("{error}{}{offer}", flags_that_help(&error)))
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "clipwright", &mut script);
    let script = String::from_utf8_lossy(&script);
    Output::new(&script, script.as_ref())
}

fn run(command: Command, context: &Context) -> Result<Output> {
    match command {
        Command::New(new) => new.run(context),
        Command::Open(ProjectArg { project }) => project::open(&project, context),
        Command::Copy(copy) => copy.run(context),
        Command::Check(ProjectArg { project }) => project::check(&project, context),
        Command::Restore(ProjectArg { project }) => project::restore(&project, context),
        Command::Completions { shell } => Ok(completions(shell)),
        Command::Import(import) => import.run(context),
        Command::Items(items) => items.run(context),
        Command::Stats(ProjectArg { project }) => benchmark::statistics(&context.open(&project)?),
        Command::Ready(ready) => ready.run(context),
        Command::SetAside(set_aside) => set_aside.run(context),
        Command::Export(export) => export.run(context),
        Command::Release(command) => command.run(context),
        Command::Frames(frames) => frames.run(context),
        Command::Evidence(evidence) => evidence.run(context),
        Command::Undo(ProjectArg { project }) => Ok(history::stepped(&context.open(&project)?.undo()?)),
        Command::Redo(ProjectArg { project }) => Ok(history::stepped(&context.open(&project)?.redo()?)),
        Command::Log(ProjectArg { project }) => history::log(&context.open(&project)?),
        Command::Media(command) => command.run(context),
        Command::Transcript(command) => command.run(context),
        Command::Narrator(narrator) => narrator.run(context),
        Command::Models(command) => command.run(context),
        Command::Taxonomy(command) => command.run(context),
        Command::Labels(command) => command.run(context),
        Command::Refine(refine) => refine.run(context),
        Command::Lint(lint) => lint.run(context),
        Command::Checks(checks) => checks.run(context),
        Command::Fix(fix) => fix.run(context),
        Command::Waive(waive) => waive.run(context),
        Command::Audit(audit) => audit.run(context),
        Command::Assist(assist) => assist.run(context),
        Command::Score(score) => score.run(context),
        Command::Runs(runs) => runs.run(context),
        Command::Results(results) => results.run(context),
        Command::Report(report) => report.run(context),
        Command::Suspects(suspects) => suspects.run(context),
        Command::Overview(overview) => overview.run(context),
        Command::Review(command) => command.run(context),
        Command::Agreement(agreement) => agreement.run(context),
        Command::Packet(packet) => packet.run(context),
        Command::Merge(merge) => merge.run(context),
        Command::Conflicts(conflicts) => conflicts.run(context),
    }
}

/// The messages serve the window too, so they name no flags themselves.
fn flags_that_help(error: &AppError) -> &'static str {
    match error {
        AppError::IdsTaken { .. } => " Add --update, or --collection NAME.",
        AppError::Blocked(blocked) if !blocked.outside_folders.is_empty() => {
            " `clipwright media allow P FOLDER` allows a folder, and `clipwright ready P` lists all that is blocked. \
            --ready-only leaves those items out."
        }
        AppError::Blocked(_) => {
            " `clipwright ready P` lists them all, `clipwright waive P ITEM --reason TEXT` waives one, and --ready-only \
            leaves them out. To convert someone else's benchmark, add --as-is. Who speaks is settled with \
            `clipwright narrator P MEDIA --like S`, `clipwright transcript mark` or `clipwright narrator --none`."
        }
        AppError::MediaOutside { .. } => " `clipwright media allow P FOLDER` does so.",
        AppError::Import(error) => commands::import::flags_that_help(error),
        AppError::Label(error) => commands::labels::flags_that_help(error),
        AppError::NoSuch { what: "release", .. } => " `clipwright release list` lists them.",
        AppError::ModelNotHere(_) => " Add --yes to do so, or name a model with --model.",
        AppError::ModelsMissing(_) => {
            " `clipwright models get narrator` downloads them, and `clipwright models add PATH` takes them from a folder."
        }
        AppError::NoMeaningModel => {
            " `clipwright models get meaning` downloads it (746 MB), and `clipwright models add PATH` takes it from a folder."
        }
        AppError::MeaningSwitchedOff => " `clipwright checks P --on same-meaning` does so.",
        AppError::Assistant(error) => assist::hint(error),
        AppError::CuesPastTheEnd { .. } => " Give the shift in seconds with --shift.",
        AppError::Review(ReviewError::OnlyAuthors(_)) => " --imported-too does so.",
        AppError::Review(ReviewError::NoSuggestion(_)) => " `clipwright review suggestions P` prints it.",
        AppError::Exists(_) => " Or add --force to replace it.",
        AppError::NoSuch { what: "check", .. } => " `clipwright checks` lists them.",
        _ => "",
    }
}
