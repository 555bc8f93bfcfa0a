//! Transcripts in and out.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    cue::{
        Cue, Retiming, marks,
        timing::{self, Misfit},
    },
    id::{CueId, SourceId},
    source::{MediaKind, Source},
    text::count,
    time::{NANOS_PER_MS, Nanos, Span},
};
pub use clipwright_formats::transcript::{TimedText, Transcript, clock};
use clipwright_formats::{
    Read,
    transcript::{self, embedded},
};
use clipwright_media::{SubtitleCoding, SubtitleStream, probe_afresh, subtitle_packets, subtitle_streams};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, Project, Result,
    diagnostic::{About, Code, Diagnostic, remarks_on},
    fs,
    project::Snapshot,
    transcript::cues::in_order,
};

const CUES_IN_PREVIEW: usize = 6;

const LOST_CUE: &str =
    "[The file's times for a line here are broken. Set this cue's start and end, or delete it.]";
const LAST_GAP_NS: Nanos = 5_000_000_000;

/// A person's answers where a file leaves a choice.
#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct Reading {
    /// ELAN tiers or subtitle streams; by default, the first.
    pub tiers: Vec<String>,
    pub encoding: Option<String>,
    /// Moves the cues onto the media's clock. Those that then lie outside the media are left out.
    pub shift_ms: Option<i64>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TranscriptPreview {
    pub cues: usize,
    pub first_texts: Vec<String>,
    /// Each with whether it was read.
    pub tiers: Vec<(String, bool)>,
    pub guessed_encoding: Option<String>,
    /// Before any shift.
    pub misfit: Option<Misfit>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Attached {
    pub cues: usize,
    /// How many of them took over a mark from the transcript before.
    pub marked: usize,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum SubtitleFormat {
    Srt,
    Vtt,
}

/// Reads a transcript file, or the subtitles inside a video.
pub fn read(path: &Path, reading: &Reading) -> Result<Read<Transcript>> {
    if MediaKind::usual_for(&fs::name_of(path)).is_some() {
        return read_embedded(path, &reading.tiers);
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let must_be_timed = !["docx", "txt"].contains(&extension.as_str())
        && transcript::EXTENSIONS.contains(&extension.as_str());
    let options =
        transcript::Options { tiers: &reading.tiers, encoding: reading.encoding.as_deref(), must_be_timed };
    fs::read(path, transcript::MAX_BYTES, |bytes| transcript::read_with(bytes, &options))
}

/// `length` is that of the media that it is meant for.
pub fn preview(path: &Path, reading: &Reading, length: Option<Nanos>) -> Result<TranscriptPreview> {
    let Transcript { cues, tiers, guessed_encoding, .. } = read(path, reading)?.content;
    // Plain ASCII looks the same in every encoding, so it would show nothing.
    let mut texts: Vec<&String> = cues.iter().map(|cue| &cue.text).collect();
    texts.sort_by_key(|text| (guessed_encoding.is_some() || reading.encoding.is_some()) && text.is_ascii());
    let first_texts = texts.into_iter().take(CUES_IN_PREVIEW).cloned().collect();
    Ok(TranscriptPreview {
        cues: cues.len(),
        first_texts,
        misfit: length.and_then(|length| timing::misfit(cues.iter().map(|cue| cue.span), length)),
        tiers,
        guessed_encoding: guessed_encoding.map(String::from),
    })
}

fn read_embedded(path: &Path, asked: &[String]) -> Result<Read<Transcript>> {
    let streams = subtitle_streams(path)?;
    let name = |stream: &SubtitleStream| {
        format!("{}: {}", stream.number, stream.language.as_deref().unwrap_or("subtitles"))
    };
    let chosen = embedded::choose(streams.iter().map(name).collect(), asked);
    let chosen = chosen.map_err(|source| AppError::Format { path: path.to_owned(), source })?;
    let mut cues = Vec::new();
    for (stream, _) in streams.iter().zip(&chosen.content).filter(|(_, (_, wanted))| *wanted) {
        let payload = match stream.coding {
            SubtitleCoding::Plain => embedded::Payload::Plain,
            SubtitleCoding::Markup => embedded::Payload::Markup,
            SubtitleCoding::Webm => embedded::Payload::Webm,
            SubtitleCoding::Ass => embedded::Payload::Ass,
        };
        cues.extend(
            subtitle_packets(path, stream.number)?
                .iter()
                .map(|(span, packet)| embedded::cue(payload, *span, packet)),
        );
    }
    Ok(embedded::transcript(chosen, cues))
}

/// A transcript that has been read, which needs no project and is slow for subtitles inside a long video.
pub struct Loaded {
    path: PathBuf,
    read: Read<Transcript>,
    shift_ms: Option<i64>,
}

pub fn load(path: &Path, reading: &Reading) -> Result<Loaded> {
    let read = read(path, reading)?;
    match read.content.cues.is_empty() {
        true => Err(AppError::NoCues(path.to_owned())),
        false => Ok(Loaded { path: path.to_owned(), read, shift_ms: reading.shift_ms }),
    }
}

impl Loaded {
    pub(crate) fn has_times(&self) -> bool {
        self.read.content.cues.iter().any(|cue| cue.span.length() > 0)
    }

    /// The cues on the clock of media of this length.
    pub(crate) fn fitted(&self, length: Option<Nanos>) -> Result<(Transcript, Vec<Diagnostic>)> {
        let (mut content, mut warnings) = (self.read.content.clone(), self.warnings());
        let cues = &mut content.cues;
        let open_ended = content.gaps.iter_mut().filter(|gap| gap.end_ns == Nanos::MAX);
        open_ended.for_each(|gap| gap.end_ns = gap.start_ns + LAST_GAP_NS);
        if content.untimed {
            transcript::spread(cues, Span { start_ns: 0, end_ns: length.unwrap_or(0) });
        } else if let Some(shift_ms) = self.shift_ms {
            let shift = Retiming { shift_ms, stretch: 1.0 };
            if !shift.is_usable() {
                return Err(AppError::OddRetiming);
            }
            cues.iter_mut().for_each(|cue| cue.span = shift.apply(cue.span));
            content.gaps.iter_mut().for_each(|gap| *gap = shift.apply(*gap));
            cues.retain(|cue| cue.span.overlaps(Span { start_ns: 0, end_ns: length.unwrap_or(Nanos::MAX) }));
            match self.read.content.cues.len() - cues.len() {
                _ if cues.is_empty() => return Err(AppError::ShiftedAway),
                0 => {}
                outside => {
                    let message = format!("left out {} outside the media", count(outside, "cue"));
                    warnings.push(Code::LeftOut.about_file(&self.path, message));
                }
            }
        } else if let Some(misfit) =
            length.and_then(|end| timing::misfit(cues.iter().map(|cue| cue.span), end))
        {
            return Err(AppError::CuesPastTheEnd { path: self.path.clone(), misfit });
        }
        content.gaps.iter_mut().for_each(|gap| gap.end_ns = gap.end_ns.min(length.unwrap_or(Nanos::MAX)));
        content.gaps.retain(|gap| gap.length() > 0);
        Ok((content, warnings))
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        remarks_on(&self.path, self.read.warnings.clone())
    }
}

pub(crate) fn explain(misfit: &Misfit) -> String {
    let time = |time: Nanos| clock(time / NANOS_PER_MS, '.');
    let advice = match misfit.shift_ms {
        Some(ms) => format!(
            "It seems to come from an editor's timeline: a shift of {} s would fit it.",
            ms as f64 / 1e3
        ),
        None => {
            "If the media is an excerpt, shift the cues back by the time at which it starts, which may be 0. \
                 Otherwise, check that this is its transcript."
                .into()
        }
    };
    format!(
        "{} of {} would lie past the media's end at {}; the first cue is at {}. {advice}",
        misfit.past_the_end,
        count(misfit.cues, "cue"),
        time(misfit.length_ns),
        time(misfit.first_ns),
    )
}

impl Snapshot {
    /// Says how many cues it wrote.
    pub fn export_transcript(
        &self,
        source: SourceId,
        path: &Path,
        format: SubtitleFormat,
        replace: bool,
    ) -> Result<usize> {
        let cues = self.cues(source).iter().filter(|cue| !cue.text.trim().is_empty());
        let cues: Vec<_> =
            cues.cloned().map(|Cue { span, text, speaker, .. }| TimedText { span, text, speaker }).collect();
        let text = match format {
            SubtitleFormat::Srt => transcript::srt::write(&cues),
            SubtitleFormat::Vtt => transcript::vtt::write(&cues),
        };
        fs::write(path, text.as_bytes(), &self.guard(replace)).map(|()| cues.len())
    }
}

impl Project {
    /// Replaces the source's transcript, as one undo step. Marks carry over, and cues that stay the same keep their
    /// history.
    pub fn attach_transcript(&self, source: SourceId, loaded: Loaded) -> Result<Attached> {
        let source = self.snapshot()?.source_as_it_is(source)?;
        let (content, warnings) = loaded.fitted(source.length())?;
        let label = format!("Attach {}", fs::name_of(&loaded.path));
        let mut attached = self.put_transcript(source.id, content, &label)?;
        attached.warnings.splice(..0, warnings);
        Ok(attached)
    }

    /// As [`Self::attach_transcript`], adding the media to the library first if it is not there.
    pub fn attach_transcript_to_file(
        &self,
        media: &Path,
        path: &Path,
        reading: &Reading,
    ) -> Result<Attached> {
        // First, so that a bad transcript changes nothing.
        let loaded = load(path, reading)?;
        let source = match self.snapshot()?.source_meant(media) {
            Some(source) => source,
            None => {
                let facts = Some(probe_afresh(media, &self.media_cache())?.facts);
                loaded.fitted(Source { facts, ..Source::default() }.length())?;
                self.add_one(media)?
            }
        };
        self.attach_transcript(source, loaded)
    }

    pub fn remove_transcript(&self, source: SourceId) -> Result<()> {
        self.edit("Remove a transcript", |_, edit| {
            for cue in edit.read().children::<Cue>(source)? {
                edit.remove::<Cue>(cue.id)?;
            }
            Ok(())
        })
    }

    pub(crate) fn put_transcript(
        &self,
        id: SourceId,
        transcript: Transcript,
        label: &str,
    ) -> Result<Attached> {
        let facts = self.snapshot()?.source_as_it_is(id)?;
        self.edit(label, |snapshot, edit| {
            let source = Source { kind: facts.kind, facts: facts.facts, ..snapshot.source(id)?.clone() };
            edit.put(&source)?;
            let old = in_order(edit.read(), id)?;
            let mut unclaimed: HashMap<_, Vec<CueId>> = HashMap::new();
            for cue in &old {
                unclaimed.entry((cue.span, cue.text.clone())).or_default().push(cue.id);
            }
            let guessed_times = transcript.untimed;
            let cue = |TimedText { span, text, speaker }| {
                let same = unclaimed.get_mut(&(span, text.clone())).and_then(Vec::pop);
                Cue { id: same.unwrap_or_else(CueId::random), source: id, span, text, speaker, voice: None, guessed_times }
            };
            let mut new: Vec<_> = transcript.cues.into_iter().map(cue).collect();
            let kept: HashSet<_> = marks::carry_over(&source, &old, &mut new).iter().map(|cue| cue.id).collect();
            for cue in &new {
                edit.put(cue)?;
            }
            // The narrator may speak there. Guessed times block the source's items until someone has listened.
            for span in transcript.gaps {
                let text = LOST_CUE.into();
                edit.put(&Cue { id: CueId::random(), source: id, span, text, speaker: None, voice: None, guessed_times: true })?;
            }
            for cue in unclaimed.into_values().flatten().filter(|cue| !kept.contains(cue)) {
                edit.remove::<Cue>(cue)?;
            }
            let kept = (!kept.is_empty()).then(|| {
                let cues = count(kept.len(), "cue");
                let message = format!("kept {cues} of the narrator's that the new transcript lacks, so that the narrator stays silent there");
                Code::CheckTranscript.about(About::Source(source.id), message)
            });
            let marked = new.iter().filter(|cue| cue.voice.is_some()).count();
            Ok(Attached { cues: new.len(), marked, warnings: kept.into_iter().collect() })
        })
    }
}

/// Transcripts beside the media with its name (`talk.srt`, and `talk.en.vtt` as downloaders write it), then the
/// media itself if it has subtitles inside.
pub fn offers(media: &Path) -> Vec<PathBuf> {
    let stem = media.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let rank = |path: &Path| {
        let name = fs::name_of(path).to_lowercase();
        let rest = name.strip_prefix(&stem)?.strip_prefix('.').filter(|rest| !rest.ends_with("info.json"))?;
        let format =
            transcript::EXTENSIONS.iter().position(|extension| rest.rsplit('.').next() == Some(extension))?;
        Some((format, rest.len()))
    };
    let siblings = media.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut offers: Vec<_> =
        siblings.filter_map(|entry| Some((rank(&entry.path())?, entry.path()))).collect();
    offers.sort();
    let inside = subtitle_streams(media).is_ok_and(|streams| !streams.is_empty()).then(|| media.to_owned());
    offers.into_iter().map(|(_, path)| path).chain(inside).collect()
}
