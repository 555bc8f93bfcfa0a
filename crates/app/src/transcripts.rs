//! Transcripts in and out.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use clipwright_core::{
    cue::Cue,
    id::{CueId, SourceId},
    source::MediaKind,
    time::Span,
};
pub use clipwright_formats::transcript::{TimedText, Transcript, clock};
use clipwright_formats::{
    Read,
    transcript::{self, embedded},
};
use clipwright_media::{SubtitleCoding, SubtitleStream, subtitle_packets, subtitle_streams};
use serde::{Deserialize, Serialize};

use crate::{AppError, Project, Result, fs};

const CUES_IN_PREVIEW: usize = 6;

/// A person's answers where a file leaves a choice.
#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct Reading {
    /// ELAN tiers or subtitle streams; by default, the first.
    pub tiers: Vec<String>,
    pub encoding: Option<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct TranscriptPreview {
    pub cues: usize,
    pub first_texts: Vec<String>,
    /// Each with whether it was read.
    pub tiers: Vec<(String, bool)>,
    pub guessed_encoding: Option<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Attached {
    pub cues: usize,
    pub warnings: Vec<String>,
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
    let must_be_timed = extension != "txt" && transcript::EXTENSIONS.contains(&extension.as_str());
    let options =
        transcript::Options { tiers: &reading.tiers, encoding: reading.encoding.as_deref(), must_be_timed };
    fs::read(path, transcript::MAX_BYTES, |bytes| transcript::read_with(bytes, &options))
}

pub fn preview(path: &Path, reading: &Reading) -> Result<TranscriptPreview> {
    let Transcript { cues, tiers, guessed_encoding, .. } = read(path, reading)?.content;
    // Plain ASCII looks the same in every encoding, so it would show nothing.
    let mut texts: Vec<&String> = cues.iter().map(|cue| &cue.text).collect();
    texts.sort_by_key(|text| (guessed_encoding.is_some() || reading.encoding.is_some()) && text.is_ascii());
    let first_texts = texts.into_iter().take(CUES_IN_PREVIEW).cloned().collect();
    Ok(TranscriptPreview {
        cues: cues.len(),
        first_texts,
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
    name: String,
    read: Read<Transcript>,
}

pub fn load(path: &Path, reading: &Reading) -> Result<Loaded> {
    let read = read(path, reading)?;
    match read.content.cues.is_empty() {
        true => Err(AppError::NoCues(path.to_owned())),
        false => Ok(Loaded { name: fs::name_of(path), read }),
    }
}

impl Project {
    /// Replaces the source's transcript, as one undo step. Cues that stay the same keep their history.
    pub fn attach_transcript(&mut self, source: SourceId, Loaded { name, read }: Loaded) -> Result<Attached> {
        let Read { content: Transcript { mut cues, untimed, .. }, warnings } = read;
        if let Some(facts) = self.catalog()?.source(source)?.facts.as_ref().filter(|_| untimed) {
            transcript::spread(&mut cues, Span { start_ns: 0, end_ns: facts.duration_ns });
        }
        let attached = Attached { cues: cues.len(), warnings };
        self.put_transcript(source, cues, &format!("Attach {name}"))?;
        Ok(attached)
    }

    /// As [`Self::attach_transcript`], adding the media to the library first if it is not there.
    pub fn attach_transcript_to_file(
        &mut self,
        media: &Path,
        path: &Path,
        reading: &Reading,
    ) -> Result<Attached> {
        // First, so that a bad transcript changes nothing.
        let loaded = load(path, reading)?;
        let source = self.source_meant(media)?.map_or_else(|| self.add_one(media), Ok)?;
        self.attach_transcript(source, loaded)
    }

    pub fn remove_transcript(&mut self, source: SourceId) -> Result<()> {
        self.put_transcript(source, Vec::new(), "Remove a transcript")
    }

    pub(crate) fn put_transcript(
        &mut self,
        source: SourceId,
        cues: Vec<TimedText>,
        label: &str,
    ) -> Result<()> {
        self.edit(label, |catalog, edit| {
            catalog.source(source)?;
            let mut earlier: HashMap<_, Vec<Cue>> = HashMap::new();
            for cue in edit.read().children::<Cue>(source)? {
                earlier.entry((cue.span, cue.text.clone())).or_default().push(cue);
            }
            for TimedText { span, text, speaker } in cues {
                let same = earlier.get_mut(&(span, text.clone())).and_then(Vec::pop);
                let (id, voice) = same.map_or_else(|| (CueId::random(), None), |cue| (cue.id, cue.voice));
                edit.put(&Cue { id, source, span, text, speaker, voice })?;
            }
            for cue in earlier.into_values().flatten() {
                edit.remove::<Cue>(cue.id)?;
            }
            Ok(())
        })
    }

    /// Says how many cues it wrote.
    pub fn export_transcript(
        &self,
        source: SourceId,
        path: &Path,
        format: SubtitleFormat,
        replace: bool,
    ) -> Result<usize> {
        let cues = self.cues(source)?.into_iter().filter(|cue| !cue.text.trim().is_empty());
        let cues: Vec<_> =
            cues.map(|Cue { span, text, speaker, .. }| TimedText { span, text, speaker }).collect();
        let text = match format {
            SubtitleFormat::Srt => transcript::srt::write(&cues),
            SubtitleFormat::Vtt => transcript::vtt::write(&cues),
        };
        fs::write(path, text.as_bytes(), replace).map(|()| cues.len())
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
