//! Questions as the rows of a file: with their labels, and without what is for authors alone.

use std::collections::HashMap;

use clipwright_core::{
    asked::Asked,
    clips::Caption,
    id::ItemId,
    item::{ExtraColumn, Item},
    text::fold,
    time::NANOS_PER_SECOND,
};
use clipwright_formats::benchmark::{
    Entry, EntryOption,
    writer::{MediaLayout, Reader, vlmevalkit},
};

use super::{EvidenceForm, ExportOptions, planner::Planner, private_paths::public_cell};
use crate::{
    Result,
    exchange::{
        cut_from::{self, CutFrom},
        import::lists_files,
        label_columns,
    },
    project::Snapshot,
};

/// Gives the questions the order and the names that they will have in the file, for the release to keep. Says
/// whether they were renamed.
pub fn adapt(questions: &mut [Asked], options: &ExportOptions, snapshot: &Snapshot) -> bool {
    let guide = options.format.guide();
    if guide.layout == MediaLayout::ByVideo {
        // Harnesses number the questions in the order in which they are filed.
        let mut places = HashMap::new();
        questions.sort_by_cached_key(|asked| {
            let next = places.len();
            let cut = |item: &Item| {
                item.evidence
                    .map(|evidence| evidence.span)
                    .filter(|_| options.evidence != Some(EvidenceForm::Original))
            };
            let video = snapshot.find_item(asked.item).and_then(|item| Some((item.source?, cut(item))));
            *places.entry(video).or_insert(next)
        });
    }
    let names = (guide.rename)(questions, options.arrangement.circular);
    let is_renamed = names.is_some();
    questions.iter_mut().zip(names.into_iter().flatten()).for_each(|(asked, name)| asked.name = name);
    is_renamed
}

pub fn entries(
    (questions, is_renamed): (Vec<Asked>, bool),
    snapshot: &Snapshot,
    options: &ExportOptions,
    planner: &mut Planner<'_>,
) -> Result<Vec<Entry>> {
    let firsts = questions.iter().filter(|asked| options.arrangement.circular && asked.rotation == 0);
    let groups: HashMap<ItemId, String> = firsts.map(|asked| (asked.item, asked.name.clone())).collect();
    let entry = |(at, asked): (usize, Asked)| {
        let item = snapshot.item(asked.item)?;
        let mut own = Vec::new();
        if let Some(group) = groups.get(&item.id) {
            own.push(text_column("g_index", group.clone()));
            own.push(ExtraColumn { is_json: true, ..text_column("rotation", asked.rotation.to_string()) });
        }
        if is_renamed {
            let rotation = if asked.rotation == 0 { String::new() } else { format!("~r{}", asked.rotation) };
            own.push(text_column(vlmevalkit::OWN_ID, item.public_id() + &rotation));
        }
        if options.with_captions && item.extra.iter().all(|column| column.name != "video_caption") {
            own.extend(captions(snapshot, item).map(|text| text_column("video_caption", text)));
        }
        let (media, evidence) = planner.media_of(item, at);
        let is_for_editing = options.format.guide().reader == Reader::Editor;
        if let Some(source) = snapshot.source_of(item).filter(|_| is_for_editing && planner.cuts(item)) {
            own.extend(CutFrom::column(item, source));
        }
        let is_as_it_came = media.as_ref().is_some_and(|media| media.files.is_empty());
        let is_kept = |column: &&ExtraColumn| {
            own.iter().all(|own| own.name != column.name)
                && is_shared(&column.name, options)
                && !options.without_columns.contains(&column.name)
                && (is_for_editing || column.name != cut_from::COLUMN)
                && (is_as_it_came || !lists_files(column))
        };
        let mut extra = label_columns::of(item, &asked.options, options.with_notes);
        extra.extend(item.extra.iter().filter(is_kept).map(|column| ExtraColumn {
            name: column.name.clone(),
            text: public_cell(&column.text).into_owned(),
            is_json: column.is_json,
        }));
        extra.append(&mut own);
        Ok(Entry {
            id: Some(asked.name),
            stem: asked.stem,
            options: asked
                .options
                .into_iter()
                .map(|option| EntryOption { text: option.text, key: option.key })
                .collect(),
            withholds_answer: false,
            multi_select: Some(asked.multi_select),
            category: Some(asked.category),
            sub_domain: Some(item.sub_domain.clone()),
            media,
            evidence,
            notes: options.with_notes.then(|| item.notes.clone()),
            extra,
        })
    };
    questions.into_iter().enumerate().map(entry).collect()
}

fn text_column(name: &str, text: String) -> ExtraColumn {
    ExtraColumn { name: name.to_owned(), text, is_json: false }
}

/// An imported column that is named like what stays home, stays home too.
pub fn is_shared(column: &str, options: &ExportOptions) -> bool {
    let name = fold(column);
    let is_about = |topics: &[&str]| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| topics.contains(&word.trim_end_matches('s')))
    };
    (options.with_notes || !is_about(&["note", "narration"]))
        && (options.with_captions || !is_about(&["caption"]))
        && (options.with_names || !is_about(&["reviewer", "annotator", "rater"]))
}

/// Of the clips that the evidence reaches into.
fn captions(snapshot: &Snapshot, item: &Item) -> Option<String> {
    let source = item.source?;
    let mut captions: Vec<&Caption> = snapshot.records.captions.of(source).iter().collect();
    captions.retain(|caption| {
        let length = i64::from(caption.clip_seconds) * NANOS_PER_SECOND;
        let start = i64::from(caption.clip).saturating_mul(length);
        item.evidence.is_none_or(|evidence| {
            start < evidence.span.end_ns && evidence.span.start_ns < start.saturating_add(length)
        })
    });
    let parts = captions
        .iter()
        .flat_map(|caption| [&caption.context, &caption.composition, &caption.colour, &caption.motion]);
    let parts: Vec<&str> = parts.map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
    (!parts.is_empty()).then(|| parts.join("\n"))
}
