//! Taking all that an export needs out of the project, and saying what is amiss before anything is written.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
    thread,
};

use clipwright_core::{
    asked::Asked,
    checks::{Rule, Severity},
    item::Item,
    release::arrange,
    text::{count, excerpt, quoted_list},
};
use clipwright_formats::benchmark::{Entry, writer::Format};
use serde::Serialize;

use super::{
    EvidenceForm, ExportError, ExportOptions, agreement, card, entry, formats::guide, media::Wanted,
    planner::Planner,
};
use crate::{
    Project, Result,
    findings::Findings,
    fs::Destination,
    release::{ReleaseError, Remarks, Selection, Unrecorded, named},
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
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct ExportPreview {
    pub items: usize,
    pub questions: usize,
    /// The name that the release gets unless it is given one.
    pub usual_name: String,
    /// What is left out, or what the format cannot hold.
    pub warnings: Vec<String>,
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
    pub fn lines(&self) -> Vec<String> {
        let faults: Vec<_> =
            self.faults.iter().map(|fault| format!("{} ({})", fault.rule, fault.items)).collect();
        let faults = (!faults.is_empty()).then(|| format!("open faults: {}", faults.join(", ")));
        self.warnings.iter().cloned().chain(faults).collect()
    }
}

impl ExportOptions {
    pub(super) fn evidence_form(&self) -> Result<EvidenceForm> {
        let guide = guide(self.format);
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
    items: Vec<&'a Item>,
    questions: Vec<Asked>,
    planner: Planner<'a>,
    remarks: Remarks,
    preview: ExportPreview,
}

impl Project {
    /// Changes nothing, and needs no destination.
    pub fn preview_export(&mut self, options: &ExportOptions) -> Result<ExportPreview> {
        self.checked()?;
        let folder = self.folder();
        let mut draft = self.draft(options, &folder)?;
        draft.entries(self, options)?;
        Ok(ExportPreview { faults: open_faults(&self.findings, &draft.items), ..draft.preview })
    }

    /// Quick, unlike [`ExportPlan::write`].
    pub fn plan_export(&mut self, path: &Path, options: &ExportOptions) -> Result<ExportPlan> {
        self.free_release_name(options.release.as_deref())?;
        let mut out =
            Destination::new(path, guide(options.format).names_a_file(path), self.guard(options.replace)?)?;
        let agreement = agreement::described(&self.agreement(None, None)?, options.with_names);
        self.catalog()?;
        // Lent out, since the draft borrows the rest of the project. After a failure they are found again.
        let mut findings = std::mem::take(&mut self.findings);
        let mut draft = self.draft(options, &out.media_folder())?;
        if options.format == Format::Elan && out.needs_folder_for(draft.planner.timelines(&draft.items)) {
            draft = self.draft(options, &out.media_folder())?;
        }
        if draft.items.is_empty() {
            return Err(ReleaseError::no_items(&draft.remarks).into());
        }
        let (catalog, form) = (&self.catalog, options.evidence_form()?);
        let (items, questions, how, taxonomy) =
            (&draft.items, &draft.questions, options.arrangement, catalog.taxonomy());
        // Each of these reads every word of every item.
        let (checked, release, audit) = thread::scope(|scope| {
            let audit = scope.spawn(|| card::audit_as_asked(items, questions, how, taxonomy));
            let release = scope.spawn(|| Unrecorded::new(items, questions, how));
            let checked = findings.refresh(catalog, self.store.read());
            (checked, joined(release), joined(audit))
        });
        checked?;
        draft.preview.faults = open_faults(&findings, items);
        let mut release = release?;
        (release.release.format, release.release.evidence) =
            (Some(guide(options.format).name.into()), Some(form.name().into()));
        let card = card::Card {
            title: &self.name(),
            options,
            form,
            release: &release.release,
            items: &draft.items,
            questions: &draft.questions,
            catalog,
            audit: &audit,
            agreement: &agreement,
        }
        .text();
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
        };
        self.findings = findings;
        Ok(plan)
    }

    /// Reads the catalog as it is. Paths to media count from `folder`.
    fn draft(&self, options: &ExportOptions, folder: &Path) -> Result<Draft<'_>> {
        let (guide, mut remarks) = (guide(options.format), Remarks::default());
        let selection = Selection {
            with_drafts: options.selection.with_drafts && guide.takes_drafts,
            ..options.selection.clone()
        };
        let mut items = selection.items(&self.catalog, &mut remarks);
        if options.format == Format::Vlmevalkit {
            remarks.keep(&mut items, "as multi-select, which VLMEvalKit cannot score", |item| {
                !item.multi_select
            });
        }
        let planner = Planner::new(self, &items, options, folder)?;
        if options.with_media_only {
            remarks.keep(&mut items, "having no media at hand", |item| planner.has_evidence(item));
        }
        let left_out = selection.balance(&mut items, &mut remarks);
        planner.remark(&items, &mut remarks);

        let mut questions = arrange(named(&items, &mut remarks), options.arrangement);
        remark_on_arrangement(&questions, options, &mut remarks);
        entry::adapt(&mut questions, options, &self.catalog);
        let preview = ExportPreview {
            items: items.len(),
            questions: questions.len(),
            usual_name: self.free_release_name(None)?,
            faults: Vec::new(),
            left_out,
            warnings: Vec::new(),
        };
        Ok(Draft { items, questions, planner, remarks, preview })
    }
}

impl Draft<'_> {
    /// Uses up the questions, and completes the preview.
    fn entries(&mut self, project: &Project, options: &ExportOptions) -> Result<Vec<Entry>> {
        let entries =
            entry::entries(std::mem::take(&mut self.questions), project, options, &mut self.planner)?;
        for caution in options.format.cautions(&entries) {
            let firsts = caution
                .entries
                .iter()
                .filter(|entry| !options.arrangement.circular || entry.column("rotation") == Some("0"));
            let ids: Vec<_> = firsts.filter_map(|entry| entry.id.as_deref()).collect();
            let examples = quoted_list(ids.iter().take(EXAMPLES).map(|id| excerpt(id, 12)));
            let lead = if ids.len() > EXAMPLES { "such as " } else { "" };
            self.remarks.0.push(format!("{} ({lead}{examples}): {}", count(ids.len(), "item"), caution.what));
        }
        self.preview.warnings = std::mem::take(&mut self.remarks.0);
        Ok(entries)
    }
}

fn remark_on_arrangement(questions: &[Asked], options: &ExportOptions, remarks: &mut Remarks) {
    let firsts = || questions.iter().filter(|asked| asked.rotation == 0);
    if options.arrangement.circular {
        let rotated: HashSet<_> =
            questions.iter().filter(|asked| asked.rotation == 1).map(|asked| asked.item).collect();
        remarks.add(
            firsts().count() - rotated.len(),
            "not rotated, being multi-select or having an option that points at others",
        );
    }
    if options.arrangement.irrelevant_option {
        let plain = firsts().filter(|asked| asked.options.iter().all(|option| option.choice.is_some()));
        remarks.add(
            plain.count(),
            "no irrelevant option, since an option points at the others or the letters run out",
        );
    }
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
