//! Takes the narrator out of one clip in the best way there is, and goes down the list wherever their words are
//! still heard in the file that was written.

use std::path::Path;

use clipwright_core::{
    narration::{FADE, Silences},
    spans::Spans,
    time::{NANOS_PER_SECOND, Nanos, Span},
};
use clipwright_media::{
    Media, Problem, Sound,
    cut::{Mix, Pcm, Share, Watcher, write_sound},
};
use clipwright_models::{
    Helper,
    catalogue::{Model, SEPARATOR},
    separation::Separate,
};

use super::{Verdict, listen_back::Listener, verdict::Method};
use crate::{AppError, Result, evidence::Recipe};

/// One leaked word costs no more of the work's own sound than this.
const LONGEST_STRETCH: Nanos = 4 * NANOS_PER_SECOND;
/// The model needs a moment to learn what the background is like.
const CONTEXT: Nanos = NANOS_PER_SECOND;
/// Ten minutes of stereo. The narrator of a longer clip is silenced, which needs no memory.
const MOST_SAMPLES: usize = 2 * 48_000 * 602;
/// After this many tries, a leak is silenced at once.
const PATIENT_TRIES: usize = 3;
/// Shares of the progress.
const SEPARATED: f64 = 0.45;
const WRITTEN: f64 = 0.8;

pub struct Removal<'a> {
    recipe: &'a Recipe,
    sound: &'a Sound,
    clip: Span,
    watch: Watcher<'a>,
    /// Absent where there is nothing but silence to put in the narrator's place.
    original: Option<Pcm>,
    passages: Vec<Passage>,
    /// The passages, cut up.
    stretches: Vec<(Span, Method)>,
}

/// Unbroken narration, and the sound that can take its place.
struct Passage {
    span: Span,
    versions: Vec<(Method, Pcm)>,
}

impl<'a> Removal<'a> {
    pub fn plan(recipe: &'a Recipe, sound: &'a Sound, clip: Span, watch: Watcher<'a>) -> Result<Self> {
        let (means, still) = (&recipe.means, |_| watch(0.0));
        let narration = recipe.narration.stretches(sound, &still)?.within(clip.widened(2 * FADE));
        let original = match means.keeps_sound() && !narration.is_empty() {
            true => Pcm::read(sound, clip.widened(CONTEXT), MOST_SAMPLES, &still)?,
            false => None,
        };
        let clean = means.clean.as_ref().filter(|_| original.is_some());
        let clean = clean.map(|clean| clean.open(sound, &recipe.profile.media_cache())).transpose()?;
        let mut removal =
            Self { recipe, sound, clip, watch, original, passages: Vec::new(), stretches: Vec::new() };
        for &span in narration.iter() {
            let mut versions = Vec::new();
            if let Some((original, clean)) = removal.original.as_ref().zip(clean.as_ref()) {
                let (found, share) = original.during(span.widened(CONTEXT)).find(clean, &still)?;
                let fits = matches!(share, Share::Part | Share::Unknown);
                versions.extend(fits.then_some((Method::CleanTrack, found)));
            }
            let method =
                if versions.is_empty() { removal.after(Method::CleanTrack) } else { Method::CleanTrack };
            let parts = (span.length() as u64).div_ceil(LONGEST_STRETCH as u64) as usize;
            let part = |at| Span { start_ns: span.part_way(at, parts), end_ns: span.part_way(at + 1, parts) };
            removal.stretches.extend((0..parts).map(|at| (part(at), method)));
            removal.passages.push(Passage { span, versions });
        }
        Ok(removal)
    }

    /// `write` makes the file at `to`, and is called again for as long as the narrator is heard in it. Where that is
    /// slow, as with a picture, the sound `is_rehearsed` by itself first.
    pub fn carry_out<T>(
        mut self,
        to: &Path,
        is_rehearsed: bool,
        helper: &mut Helper,
        write: impl Fn(Mix, Watcher) -> Result<T>,
    ) -> Result<(T, Option<Verdict>)> {
        let (sound, clip, watch) = (self.sound, self.clip, self.watch);
        let mut listener = Listener::new(&self.recipe.profile, sound, clip, &self.stretches);
        if is_rehearsed && self.checker().is_some() {
            let write = |mix| Ok(write_sound(sound, clip, &mix, to, &|_| watch(SEPARATED))?);
            self.write_until_clean(to, (helper, &mut listener), SEPARATED, write)?;
            std::fs::remove_file(to).map_err(AppError::io(to))?;
            listener.start_again();
        }
        let (from, until) = if self.original.is_some() { (SEPARATED, WRITTEN) } else { (0.0, 1.0) };
        let write = |mix| write(mix, &|share| watch(from + share * (until - from)));
        let written = self.write_until_clean(to, (helper, &mut listener), until, write)?;
        Ok((written, Verdict::new(clip, &self.stretches, self.checker().map(|model| model.title))))
    }

    /// `done` is the progress to show while listening.
    fn write_until_clean<T>(
        &mut self,
        to: &Path,
        (helper, listener): (&mut Helper, &mut Listener<'_>),
        done: f64,
        write: impl Fn(Mix) -> Result<T>,
    ) -> Result<T> {
        let mut tries = 0;
        loop {
            self.separate(helper)?;
            let written = write(self.mix())?;
            let Some(checker) = self.checker() else { return Ok(written) };
            let file = Media::open(to, None)?.sound().ok_or_else(|| Problem::NoSound.at(to))?;
            let leaks = listener.leaks(&file, &self.stretches, checker, helper, &|_| (self.watch)(done))?;
            if leaks.is_empty() {
                return Ok(written);
            }
            std::fs::remove_file(to).map_err(AppError::io(to))?;
            tries += 1;
            for leak in leaks {
                let method = self.stretches[leak].1;
                self.stretches[leak].1 =
                    if tries < PATIENT_TRIES { self.after(method) } else { Method::Silenced };
            }
        }
    }

    /// Absent too where all is silenced, which leaves nothing to listen to.
    fn checker(&self) -> Option<&'static Model> {
        self.recipe
            .means
            .checker
            .filter(|_| self.stretches.iter().any(|stretch| stretch.1 != Method::Silenced))
    }

    fn after(&self, method: Method) -> Method {
        match method {
            Method::CleanTrack if self.recipe.means.can_separate && self.original.is_some() => {
                Method::Separated
            }
            Method::Separated => Method::Masked,
            _ => Method::Silenced,
        }
    }

    fn treated_by(&self, is_meant: impl Fn(Method) -> bool) -> Spans {
        self.stretches.iter().filter(|stretch| is_meant(stretch.1)).map(|stretch| stretch.0).collect()
    }

    /// The passages that have come to need it.
    fn separate(&mut self, helper: &mut Helper) -> Result<()> {
        let Some(original) = &self.original else { return Ok(()) };
        let wanted = self.treated_by(|method| method == Method::Separated);
        for Passage { span, versions } in &mut self.passages {
            if wanted.overlapping(*span).is_empty()
                || versions.iter().any(|version| version.0 == Method::Separated)
            {
                continue;
            }
            let done =
                SEPARATED * (span.start_ns - self.clip.start_ns).max(0) as f64 / self.clip.length() as f64;
            let mixed =
                original.during(Span { start_ns: span.start_ns - CONTEXT, end_ns: span.end_ns + 4 * FADE });
            let (separator, channels) = (self.recipe.profile.model_folder(&SEPARATOR)?, mixed.channels.len());
            let task = Separate { separator, rate: mixed.rate, channels };
            let ((), both) = helper.exchange(task, &mixed.channels.concat(), &|| !(self.watch)(done))?;
            for (method, samples) in
                [Method::Separated, Method::Masked].into_iter().zip(both.chunks(both.len() / 2))
            {
                let channels = samples.chunks(mixed.length()).map(<[f32]>::to_vec).collect();
                versions.push((method, Pcm { start: mixed.start, rate: mixed.rate, channels }));
            }
        }
        Ok(())
    }

    fn mix(&self) -> Mix {
        let mut treated = self.original.clone();
        if let Some(treated) = &mut treated {
            for Passage { span, versions } in &self.passages {
                for (method, version) in versions {
                    treated.splice(version, self.treated_by(|own| own == *method).within(*span));
                }
            }
        }
        let silenced = self.treated_by(|method| method == Method::Silenced);
        Mix { silences: Silences(silenced.with(&self.recipe.narration.beyond())), treated }
    }
}
