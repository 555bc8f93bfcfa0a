//! Carries people's marks from a transcript to the one that replaces it. Doubt never makes a cue the work's.

use std::collections::{HashMap, HashSet};

use super::{Cue, Voice, timing};
use crate::{
    source::Source,
    text::fold,
    time::{NANOS_PER_MS, NANOS_PER_SECOND, Nanos, Span},
};

/// Two transcripts of the same words differ by this much at a cue's edge.
const SLIVER: Nanos = 500 * NANOS_PER_MS;

/// Marks the `new` cues as the `old` ones, which are in order, were marked. Gives the old narration that no new
/// cue stands for: without it the narrator would be heard there.
pub fn carry_over(source: &Source, old: &[Cue], new: &mut [Cue]) -> Vec<Cue> {
    let on_the_clock = timing::misfit_of(source, old).is_none();
    let timed = old.iter().zip(timing::guesses(source, old)).filter(|(_, guessed)| on_the_clock && !guessed);
    let earlier = Timeline::new(timed.map(|(cue, _)| cue));
    let mut by_words: HashMap<Vec<String>, Option<Voice>> = HashMap::new();
    for cue in old {
        let voice = by_words.entry(words(cue)).or_insert(cue.voice);
        *voice = safer(*voice, cue.voice);
    }
    for cue in new.iter_mut() {
        let own = words(cue);
        let anywhere = by_words.get(&own).copied().flatten();
        cue.voice = match cue.guessed_times || earlier.cues.is_empty() {
            true => anywhere,
            false => earlier.voice_of(cue.span, &own, anywhere),
        };
    }

    let said: HashSet<_> = new.iter().map(words).collect();
    let narration = Timeline::new(new.iter().filter(|cue| cue.is_narration()));
    let is_lost = |cue: &&Cue| {
        let covered: Nanos = narration.during(cue.span).map(|new| new.span.shared_with(cue.span)).sum();
        cue.is_narration() && 2 * covered < cue.span.length() && !said.contains(&words(cue))
    };
    earlier.cues.iter().copied().filter(is_lost).cloned().collect()
}

fn safer(one: Option<Voice>, other: Option<Voice>) -> Option<Voice> {
    match (one, other) {
        (Some(Voice::Narrator), _) | (_, Some(Voice::Narrator)) => Some(Voice::Narrator),
        _ => one.and(other),
    }
}

/// Without case and punctuation. Scripts that have no spaces count letter by letter.
fn words(cue: &Cue) -> Vec<String> {
    let mut words = Vec::new();
    for word in fold(&cue.text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match word.chars().any(|c| ('\u{2e80}'..='\u{9fff}').contains(&c)) {
            true => words.extend(word.chars().map(String::from)),
            false => words.push(word.to_owned()),
        }
    }
    words
}

struct Timeline<'a> {
    /// By start.
    cues: Vec<&'a Cue>,
    /// The latest end among the cues up to each.
    ends: Vec<Nanos>,
}

impl<'a> Timeline<'a> {
    fn new(cues: impl Iterator<Item = &'a Cue>) -> Self {
        let mut cues: Vec<_> = cues.collect();
        cues.sort_by_key(|cue| cue.span);
        let latest = |end: &mut Nanos, cue: &&Cue| {
            *end = cue.span.end_ns.max(*end);
            Some(*end)
        };
        Self { ends: cues.iter().scan(0, latest).collect(), cues }
    }

    fn during(&self, span: Span) -> impl Iterator<Item = &'a Cue> {
        let from = self.cues[self.ends.partition_point(|&end| end <= span.start_ns)..].iter().copied();
        from.take_while(move |cue| cue.span.start_ns < span.end_ns).filter(move |cue| cue.span.overlaps(span))
    }

    /// `anywhere` is how the same words were marked at any time.
    fn voice_of(&self, span: Span, own: &[String], anywhere: Option<Voice>) -> Option<Voice> {
        let twins = self.during(span.widened(NANOS_PER_SECOND)).filter(|cue| words(cue) == own);
        let (same, near): (Vec<_>, Vec<_>) = twins.partition(|cue| cue.span == span);
        let twins = if same.is_empty() { near } else { same };
        if let Some(voice) = twins.iter().map(|cue| cue.voice).reduce(safer) {
            return voice;
        }
        let (work, others): (Vec<_>, Vec<_>) =
            self.during(span).partition(|cue| cue.voice == Some(Voice::Work));
        let words_of = |cues: &[&Cue]| cues.iter().flat_map(|cue| words(cue)).collect::<HashSet<_>>();
        let (works_words, other_words) = (words_of(&work), words_of(&others));
        let unknown: Vec<_> = own.iter().filter(|word| !works_words.contains(*word)).collect();
        let shared = |cue: &&Cue| cue.span.shared_with(span);
        let is_in_place = |cue: &&Cue| {
            (cue.span.start_ns - span.start_ns).abs().max((cue.span.end_ns - span.end_ns).abs()) <= SLIVER
        };
        let is_work = anywhere != Some(Voice::Narrator)
            && 2 * work.iter().map(shared).sum::<Nanos>() > span.length()
            && others.iter().all(|cue| shared(cue) <= SLIVER && 2 * shared(cue) < cue.span.length())
            && !unknown.iter().any(|word| other_words.contains(*word))
            && (3 * unknown.len() <= own.len() || work.iter().any(is_in_place));
        let narrated: Nanos = others.iter().filter(|cue| cue.is_narration()).map(shared).sum();
        match is_work {
            true => Some(Voice::Work),
            false if narrated > SLIVER.min(span.length() / 4) => Some(Voice::Narrator),
            false => anywhere.filter(|&voice| voice == Voice::Narrator),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NARRATOR: Option<Voice> = Some(Voice::Narrator);
    const WORK: Option<Voice> = Some(Voice::Work);

    fn cue(start: i64, end: i64, text: &str, voice: Option<Voice>) -> Cue {
        Cue { span: Span::from_ms(start, end), text: text.into(), voice, ..Cue::default() }
    }

    fn old() -> [Cue; 3] {
        [
            cue(0, 3000, "Note the lite here", NARRATOR),
            cue(3000, 6000, "Who goes their at night?", WORK),
            cue(6000, 9000, "Nobody has marked this", None),
        ]
    }

    fn carried(old: &[Cue], new: &[(i64, i64, &str)]) -> (Vec<Option<Voice>>, usize) {
        let mut new: Vec<_> = new.iter().map(|&(start, end, text)| cue(start, end, text, None)).collect();
        let kept = carry_over(&Source::default(), old, &mut new);
        (new.iter().map(|cue| cue.voice).collect(), kept.len())
    }

    #[test]
    fn corrected_words_and_times_keep_their_marks() {
        let new = [
            (0, 1200, "Note the"),
            (1200, 2600, "light here."),
            (2600, 5600, "Who goes there at night?"),
            (5600, 8600, "Nobody marked this"),
        ];
        assert_eq!(carried(&old(), &new), (vec![NARRATOR, NARRATOR, WORK, None], 0));
    }

    #[test]
    fn doubt_never_gives_the_work() {
        for (new, voice) in [
            ((1500, 6000, "lite here. Who goes there at night?"), NARRATOR),
            ((2700, 6000, "here. Who goes there at night?"), None),
            ((3000, 6000, "Note the lite here"), NARRATOR),
            ((4000, 5000, "An aside that was missed"), None),
            ((3000, 8000, "Who goes there at night? Nobody has"), None),
        ] {
            assert_eq!(carried(&old(), &[new]).0, [voice], "{new:?}");
        }
    }

    #[test]
    fn narration_that_the_new_transcript_lacks_is_kept() {
        assert_eq!(carried(&old(), &[(3000, 6000, "Who goes there at night?")]), (vec![WORK], 1));
    }

    #[test]
    fn guessed_times_carry_nothing_but_the_same_words_do() {
        let guessed = old().map(|cue| Cue { guessed_times: true, ..cue });
        let new = [
            (3000, 6000, "Other words"),
            (7000, 8000, "Who goes their at night"),
            (9000, 9900, "Note the lite here"),
        ];
        assert_eq!(carried(&guessed, &new), (vec![None, WORK, NARRATOR], 0));
    }
}
