//! Taking all that an export needs out of the snapshot, and saying what is amiss before anything is written.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::Path,
    thread,
};

use clipwright_core::{
    asked::Asked,
    audit::Figures,
    checks::{Rule, Severity},
    item::Item,
    release::arrange,
    text::{count, excerpt, quoted_list},
};
use clipwright_formats::benchmark::{
    Entry,
    writer::{Benchmark, MediaLayout},
};
use serde::Serialize;

use super::{
    EvidenceForm, ExportError, ExportOptions, agreement, card, entry, media::Wanted, planner::Planner,
    spare_clips::SpareClips,
};
use crate::{
    Result,
    diagnostic::{About, Code, Diagnostic, leave_out},
    exchange::{
        cut_from,
        release::{ReleaseError, Unrecorded, blocked_yet_released, named},
    },
    fs::Destination,
    project::{ItemIndex, Snapshot},
    quality::{Blocked, Findings, Gated},
};

const EXAMPLES: usize = 3;

pub struct ExportPlan {
    pub(super) options: ExportOptions,
    pub(super) out: Destination,
    /// The project's, as files and tasks can have it.
    pub(super) name: String,
    pub(super) entries: Vec<Entry>,
    pub(super) wanted: Vec<Wanted>,
    pub(super) card: String,
    pub(super) release: Unrecorded,
    pub(super) preview: ExportPreview,
    pub(super) spare_clips: SpareClips,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct ExportPreview {
    /// Those that go out; where blocked items stop the export, those that are ready.
    pub items: usize,
    pub questions: usize,
    /// The name that the release gets unless it is given one.
    pub usual_name: String,
    /// What is left out, or what the format cannot hold.
    pub warnings: Vec<Diagnostic>,
    pub blocked: Blocked,
    /// Whether the blocked items keep anything from being written.
    pub is_stopped: bool,
    /// What guessers score on these very questions.
    pub blind: Option<Figures>,
    /// All that the file will have.
    pub columns: Vec<String>,
    /// Those that came with an import and show nowhere else, whether or not they have been left out.
    pub imported_columns: Vec<String>,
    /// What the checks find in these items and nobody has waived, the gravest first.
    pub faults: Vec<OpenFault>,
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct OpenFault {
    pub rule: String,
    pub title: String,
    pub severity: Severity,
    pub items: usize,
}

impl ExportPreview {
    /// The warnings, and the faults as one more.
    pub fn lines(&self) -> Vec<Diagnostic> {
        let faults: Vec<_> =
            self.faults.iter().map(|fault| format!("{} ({})", fault.title, fault.items)).collect();
        let faults = (!faults.is_empty()).then(|| format!("open faults: {}", faults.join(", ")));
        self.warnings
            .iter()
            .cloned()
            .chain(faults.map(|line| Code::OpenFaults.about(About::Project, line)))
            .collect()
    }
}

impl ExportOptions {
    pub(super) fn evidence_form(&self) -> Result<EvidenceForm> {
        let guide = self.format.guide();
        let form = self.evidence.unwrap_or(guide.evidence[0]);
        if guide.evidence.contains(&form) {
            return Ok(form);
        }
        let offered = guide.evidence.iter().map(|form| form.name()).collect::<Vec<_>>().join(", ");
        Err(ExportError::NoSuchEvidence { format: guide.title, wanted: form.name(), offered }.into())
    }
}

/// The questions that would go out, and all that is known of them.
struct Draft<'a> {
    /// With those that stop the export.
    considered: Vec<&'a Item>,
    items: Vec<&'a Item>,
    questions: Vec<Asked>,
    is_renamed: bool,
    planner: Planner<'a>,
    preview: ExportPreview,
}

impl Snapshot {
    /// Changes nothing, and needs no destination.
    pub fn preview_export(&self, options: &ExportOptions) -> Result<ExportPreview> {
        let mut draft = self.draft(options, &self.folder())?;
        let audit = self.audit_as_asked(&draft.questions, options.selection.balanced)?;
        let entries = draft.entries(self, options)?;
        let benchmark = Benchmark {
            name: "",
            entries: &entries,
            is_circular: options.arrangement.circular,
            as_table: false,
            read_file: &|_| Ok(Vec::new()),
        };
        Ok(ExportPreview {
            faults: open_faults(&self.findings(), &draft.considered),
            blind: audit.overall,
            columns: (options.format.guide().columns)(&benchmark),
            ..draft.preview
        })
    }

    /// Quick, unlike [`ExportPlan::write`].
    pub fn plan_export(&self, path: &Path, options: &ExportOptions) -> Result<ExportPlan> {
        self.free_release_name(options.release.as_deref())?;
        let guide = options.format.guide();
        let mut out = Destination::new(path, guide.names_a_file(path), self.guard(options.replace))?;
        let agreement = agreement::described(&self.agreement(None, None)?, options.with_names);
        let mut draft = self.draft(options, &out.media_folder())?;
        if guide.layout == MediaLayout::Timelines
            && out.needs_folder_for(draft.planner.timelines(&draft.items))
        {
            draft = self.draft(options, &out.media_folder())?;
        }
        let blocked =
            Gated { blocked: draft.preview.blocked.clone(), stops: draft.preview.is_stopped }.passed()?;
        if draft.items.is_empty() {
            return Err(ReleaseError::no_items(&draft.preview.warnings).into());
        }
        let form = options.evidence_form()?;
        let (items, questions) = (&draft.items, &draft.questions);
        let unready = blocked_yet_released(&options.selection, &blocked);
        // Each of these reads every word of every item.
        let (findings, release, audit) = thread::scope(|scope| {
            let audit = scope.spawn(|| self.audit_as_asked(questions, options.selection.balanced));
            let release = scope.spawn(|| Unrecorded::new(self, questions, options.arrangement, unready));
            (self.findings(), joined(release), joined(audit))
        });
        draft.preview.faults = open_faults(&findings, items);
        let (mut release, audit) = (release?, audit?);
        (release.release.format, release.release.evidence) =
            (Some(guide.name.into()), Some(form.name().into()));
        let card = card::Card {
            title: &self.name(),
            options,
            form,
            release: &release.release,
            items: &draft.items,
            questions: &draft.questions,
            snapshot: self,
            audit: &audit,
            agreement: &agreement,
            blocked: &blocked,
        }
        .text();
        draft.preview.blind = audit.overall;
        let entries = draft.entries(self, options)?;
        let plan = ExportPlan {
            options: options.clone(),
            out,
            name: slug(&self.name()),
            entries,
            wanted: draft.planner.wanted.into_values().collect(),
            card,
            release,
            preview: draft.preview,
            spare_clips: SpareClips(self.profile().spare_clips_folder()),
        };
        Ok(plan)
    }

    /// Paths to media count from `folder`.
    fn draft(&self, options: &ExportOptions, folder: &Path) -> Result<Draft<'_>> {
        let (selection, mut warnings) = (&options.selection, Vec::new());
        let mut items = selection.candidates(self, Some(options.format), &mut warnings);
        let planner = Planner::new(self, options, folder)?;
        if options.with_media_only {
            warnings
                .extend(leave_out(&mut items, "having no media at hand", |item| planner.has_evidence(item)));
        }
        let candidates = items.clone();
        let Gated { blocked, stops } =
            planner.readiness.gate(&mut items, selection.if_blocked, &mut warnings);
        let left_out = selection.balance(self, &mut items, options.arrangement, &mut warnings)?;

        let mut questions = arrange(named(&items, &mut warnings), options.arrangement);
        warnings.extend(not_rearranged(&questions, options));
        let is_renamed = entry::adapt(&mut questions, options, self);
        let preview = ExportPreview {
            items: items.len(),
            questions: questions.len(),
            usual_name: self.free_release_name(None)?,
            imported_columns: imported_columns(self.items(), &items, options)?,
            is_stopped: stops,
            blocked,
            left_out,
            warnings,
            ..ExportPreview::default()
        };
        let considered = if stops { candidates } else { items.clone() };
        Ok(Draft { considered, items, questions, is_renamed, planner, preview })
    }
}

impl Draft<'_> {
    /// Uses up the questions, and completes the preview.
    fn entries(&mut self, snapshot: &Snapshot, options: &ExportOptions) -> Result<Vec<Entry>> {
        let questions = (std::mem::take(&mut self.questions), self.is_renamed);
        let entries = entry::entries(questions, snapshot, options, &mut self.planner)?;
        for caution in (options.format.guide().cautions)(&entries) {
            let firsts = caution
                .entries
                .iter()
                .filter(|entry| !options.arrangement.circular || entry.column("rotation") == Some("0"));
            let ids: Vec<_> = firsts.filter_map(|entry| entry.id.as_deref()).collect();
            let examples = quoted_list(ids.iter().take(EXAMPLES).map(|id| excerpt(id, 12)));
            let lead = if ids.len() > EXAMPLES { "such as " } else { "" };
            let line = format!("{} ({lead}{examples}): {}", count(ids.len(), "item"), caution.what);
            self.preview
                .warnings
                .extend((!ids.is_empty()).then(|| Code::FormatLimit.about(About::Project, line)));
        }
        Ok(entries)
    }
}

/// Of the chosen items. A misspelt name is refused, or the column that it meant would go out.
fn imported_columns(all: &ItemIndex, chosen: &[&Item], options: &ExportOptions) -> Result<Vec<String>> {
    let is_known =
        |name: &&String| all.iter().flat_map(|item| &item.extra).any(|column| column.name == **name);
    if let Some(name) = options.without_columns.iter().find(|name| !is_known(name)) {
        return Err(ExportError::NoColumn(name.clone()).into());
    }
    let names: BTreeSet<_> = chosen.iter().flat_map(|item| &item.extra).map(|column| &column.name).collect();
    Ok(names
        .into_iter()
        .filter(|name| *name != cut_from::COLUMN && entry::is_shared(name, options))
        .cloned()
        .collect())
}

fn not_rearranged(questions: &[Asked], options: &ExportOptions) -> impl Iterator<Item = Diagnostic> {
    let how = options.arrangement;
    let firsts = || questions.iter().filter(|asked| asked.rotation == 0);
    let rotated: HashSet<_> =
        questions.iter().filter(|asked| asked.rotation == 1).map(|asked| asked.item).collect();
    let unrotated = firsts().filter(|asked| how.circular && !rotated.contains(&asked.item));
    let plain = firsts()
        .filter(|asked| how.irrelevant_option && asked.options.iter().all(|option| option.choice.is_some()));
    [
        Code::NotRearranged.about_items(
            unrotated.map(|asked| asked.item),
            "not rotated, being multi-select or having an option that points at others",
        ),
        Code::NotRearranged.about_items(
            plain.map(|asked| asked.item),
            "no irrelevant option, since an option points at the others or the letters run out",
        ),
    ]
    .into_iter()
    .flatten()
}

fn joined<T>(work: thread::ScopedJoinHandle<'_, T>) -> T {
    work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn open_faults(findings: &Findings, items: &[&Item]) -> Vec<OpenFault> {
    let mut faults = BTreeMap::new();
    for finding in items.iter().flat_map(|item| findings.of(item.id)).filter(|finding| !finding.waived) {
        faults.entry(finding.rule.name).or_insert((finding.rule, 0)).1 += 1;
    }
    let fault = |(rule, items): (&Rule, usize)| OpenFault {
        rule: rule.name.into(),
        title: rule.doc().title.to_string(),
        severity: rule.meta.severity,
        items,
    };
    let mut faults: Vec<_> = faults.into_values().map(fault).collect();
    faults.sort_by_key(|fault| (fault.severity, std::cmp::Reverse(fault.items)));
    faults
}

/// Begins with our name, so that it is none of a harness's own tasks or data sets.
fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    ["clipwright"].into_iter().chain(words.take(8)).collect::<Vec<_>>().join("_")
}
