//! Tells the narrator from the others by their voiceprints. Taking the narrator for the work would leak an answer,
//! so doubt goes to the narrator or stays unsure.

use super::{Hearing, hearing::Direction};
use crate::{
    cue::Voice,
    spans::Spans,
    time::{NANOS_PER_MS, Nanos, Span},
};

/// A print joins a voice with this likeness, and this share of what is usual for that voice.
const JOINS: f32 = 0.5;
const JOINS_SHARE: f32 = 0.7;
/// A poor example, such as one under loud music, is like little. Until a voice has this many prints, the nearest join
/// it from a lower likeness.
const ESTABLISHED: usize = 12;
const JOINS_AT_FIRST: f32 = 0.35;
const ROUNDS: usize = 6;
/// A voice that is known from fewer prints can't show that any other is not the same.
const FEWEST_TO_JUDGE_BY: usize = 3;
/// Fits, as shares of the likeness that is usual for the narrator.
const NARRATOR_FROM: f32 = 0.6;
const WORK_UP_TO: f32 = 0.42;
/// Between the two, a print goes with the others of its breath: with the work's only up to this.
const WORK_IN_COMPANY_UP_TO: f32 = 0.54;
/// A single word tells little, so it must be plainly another's.
const WORD: Nanos = 700 * NANOS_PER_MS;
const WORK_IN_A_WORD_UP_TO: f32 = 0.3;
/// What is doubtful this near the narrator is theirs.
const BREATH: Nanos = 700 * NANOS_PER_MS;
/// The detector misses soft beginnings and endings, and quiet words between loud ones.
const SOFT_EDGE: Nanos = 350 * NANOS_PER_MS;
const NARRATORS_PAUSE: Nanos = 1200 * NANOS_PER_MS;
const WORKS_PAUSE: Nanos = 500 * NANOS_PER_MS;
/// How far from any speech a person may point.
const NEAR: Nanos = 1000 * NANOS_PER_MS;
/// For a proposal, this many voices are tried, and each is looked for in this many parts of the source.
const CANDIDATES: usize = 24;
const PARTS: usize = 6;

/// What people have said of the narrator. With nothing, the voice that is heard most, all through, is proposed.
#[derive(Default)]
pub struct Examples<'a> {
    /// Each may be of another narrator.
    pub moments: &'a [Nanos],
    /// Serve where there are no moments.
    pub marked: Spans,
}

pub struct Attribution {
    pub spans: Vec<(Span, Option<Voice>)>,
    pub proposal: Option<Span>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct NobodySpeaksAt(pub Nanos);

struct Print {
    span: Span,
    direction: Direction,
}

/// One voice, learned from a few prints and then from all that are like them.
struct Speaker<'a> {
    centre: Direction,
    usual: f32,
    prints: Vec<&'a Print>,
}

impl Hearing {
    pub fn attribute(&self, examples: &Examples<'_>) -> Result<Attribution, NobodySpeaksAt> {
        let print = |print: &super::Voiceprint| Print { span: print.span, direction: Direction::of(print) };
        let prints: Vec<_> = self.prints.iter().map(print).collect();
        let mut narrators = Vec::new();
        for &moment in examples.moments {
            let is_near =
                |print: &&Print| print.span.widened(NEAR).overlaps(Span { start_ns: moment, end_ns: moment });
            let distance = |print: &&Print| {
                let Span { start_ns, end_ns } = print.span;
                (moment.abs_diff(moment.clamp(start_ns, end_ns)), moment.abs_diff(print.span.middle()))
            };
            let nearest = prints.iter().filter(is_near).min_by_key(distance).ok_or(NobodySpeaksAt(moment))?;
            narrators.push(Speaker::learn(with_its_breath(nearest, &prints), &prints));
        }
        let is_marked = |print: &&Print| 2 * examples.marked.length_within(print.span) > print.span.length();
        let marked: Vec<_> = prints.iter().filter(is_marked).collect();
        if narrators.is_empty() && !marked.is_empty() {
            narrators.push(Speaker::learn(marked, &prints));
        }
        let proposed = narrators.is_empty().then(|| most_heard(&prints)).flatten();
        let proposal = proposed.as_ref().and_then(Speaker::typical_span);
        narrators.extend(proposed);

        let fit =
            |print: &Print| (print.span, narrators.iter().map(|one| one.fit(print)).fold(0.0, f32::max));
        let mut spans = spans_of(&self.speech, &prints.iter().map(fit).collect::<Vec<_>>());
        if narrators.iter().all(|one| one.prints.len() < FEWEST_TO_JUDGE_BY) {
            spans.iter_mut().for_each(|(_, voice)| *voice = voice.filter(|&voice| voice == Voice::Narrator));
        }
        Ok(Attribution { spans, proposal })
    }
}

/// One print is a poor example, so those beside it that resemble it go with it.
fn with_its_breath<'a>(example: &'a Print, prints: &'a [Print]) -> Vec<&'a Print> {
    let is_near = |print: &&Print| print.span.overlaps(example.span.widened(2 * BREATH));
    prints
        .iter()
        .filter(is_near)
        .filter(|print| print.direction.likeness(&example.direction) >= JOINS)
        .collect()
}

fn most_heard(prints: &[Print]) -> Option<Speaker<'_>> {
    let whole = Span { start_ns: prints.first()?.span.start_ns, end_ns: prints.last()?.span.end_ns };
    let presence = |speaker: &Speaker<'_>| {
        let heard: Spans = speaker.prints.iter().map(|print| print.span).collect();
        let part = |at| Span { start_ns: whole.part_way(at, PARTS), end_ns: whole.part_way(at + 1, PARTS) };
        heard.length_within(whole)
            * (0..PARTS).filter(|&at| heard.length_within(part(at)) > 0).count() as Nanos
    };
    let candidates = prints.iter().step_by(prints.len().div_ceil(CANDIDATES));
    candidates.map(|print| Speaker::learn(vec![print], prints)).max_by_key(presence)
}

impl<'a> Speaker<'a> {
    fn learn(examples: Vec<&'a Print>, all: &'a [Print]) -> Self {
        let (mut speaker, mut least) = (Self::of(examples), JOINS);
        for _ in 0..ROUNDS {
            let mut ranked: Vec<_> =
                all.iter().map(|print| (print.direction.likeness(&speaker.centre), print)).collect();
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            let joins = |(rank, (likeness, _)): &(usize, (f32, &Print))| {
                *likeness
                    >= if *rank < ESTABLISHED && speaker.prints.len() < ESTABLISHED {
                        JOINS_AT_FIRST
                    } else {
                        least
                    }
            };
            let alike: Vec<_> =
                ranked.into_iter().enumerate().take_while(joins).map(|(_, (_, print))| print).collect();
            if !alike.is_empty() {
                speaker = Self::of(alike);
            }
            least = JOINS.max(JOINS_SHARE * speaker.usual);
        }
        speaker
    }

    fn of(prints: Vec<&'a Print>) -> Self {
        let centre = Direction::mean(prints.iter().map(|print| &print.direction));
        let mut likenesses: Vec<_> = prints.iter().map(|print| print.direction.likeness(&centre)).collect();
        likenesses.sort_by(f32::total_cmp);
        Self { usual: likenesses.get(likenesses.len() / 2).copied().unwrap_or(1.0), centre, prints }
    }

    /// 1 for a print that is as like this voice as usual. A short one is less like any voice, its own too.
    fn fit(&self, print: &Print) -> f32 {
        let clarity = |seconds: f32| (seconds / (seconds + 0.5)).sqrt();
        print.direction.likeness(&self.centre) / self.usual * clarity(1.5)
            / clarity(print.span.length() as f32 / 1e9)
    }

    fn typical_span(&self) -> Option<Span> {
        let likeness = |print: &Print| print.direction.likeness(&self.centre);
        self.prints
            .iter()
            .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
            .map(|print| print.span)
    }
}

fn spans_of(speech: &[Span], fits: &[(Span, f32)]) -> Vec<(Span, Option<Voice>)> {
    let sure = |&(span, fit): &(Span, f32)| match fit {
        NARRATOR_FROM.. => Some(Voice::Narrator),
        _ => (fit <= if span.length() < WORD { WORK_IN_A_WORD_UP_TO } else { WORK_UP_TO })
            .then_some(Voice::Work),
    };
    let surely =
        |voice| fits.iter().filter(|fit| sure(fit) == Some(voice)).map(|fit| fit.0).collect::<Spans>();
    let (narrator, work) = (surely(Voice::Narrator), surely(Voice::Work));
    let is_beside = |others: &Spans, span: Span| !others.overlapping(span).is_empty();
    let (mut narrated, mut spoken) = (narrator.to_vec(), work.to_vec());
    // Windows overlap, so a run of doubtful ones is one breath.
    let doubtful: Vec<_> = fits.iter().filter(|fit| sure(fit).is_none()).collect();
    for run in doubtful.chunk_by(|one, next| one.0.overlaps(next.0)) {
        let span = Span { start_ns: run[0].0.start_ns, end_ns: run[run.len() - 1].0.end_ns };
        let is_word = span.length() < WORD;
        let may_be_work = run.iter().all(|fit| fit.1 <= WORK_IN_COMPANY_UP_TO)
            && is_beside(&work, span.widened(if is_word { WORKS_PAUSE } else { 0 }));
        let reach = if may_be_work && !is_word { 0 } else { BREATH };
        if is_beside(&narrator, span.widened(reach)) {
            narrated.push(span);
        } else if may_be_work {
            spoken.push(span);
        }
    }
    let narrated = Spans::from_iter(narrated);
    let others = Spans::from_iter(speech.iter().copied()).without(&narrated);
    let unsure = others.without(&spoken.into_iter().collect());

    let pauses = narrated.windows(2).map(|pair| Span { start_ns: pair[0].end_ns, end_ns: pair[1].start_ns });
    let pauses = pauses.filter(|&pause| pause.length() <= NARRATORS_PAUSE && !is_beside(&others, pause));
    let narrated = narrated
        .widened(SOFT_EDGE)
        .with(&pauses.collect())
        .without(&others.widened(SOFT_EDGE / 4))
        .with(&narrated);
    let narrated = narrated.within(Span { start_ns: 0, end_ns: Nanos::MAX });
    let work = others.without(&unsure).joined(WORKS_PAUSE).without(&narrated).without(&unsure);

    let all = [(narrated, Some(Voice::Narrator)), (work, Some(Voice::Work)), (unsure, None)];
    let mut spans: Vec<_> =
        all.iter().flat_map(|(spans, voice)| spans.iter().map(|&span| (span, *voice))).collect();
    spans.sort_by_key(|&(span, _)| span);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::voices::Voiceprint;

    const ESSAYIST: [f32; 3] = [1.0, 0.0, 0.0];
    const ACTOR: [f32; 3] = [0.0, 1.0, 0.0];
    const EITHER: [f32; 3] = [0.5, 0.0, 0.87];
    const DROWNED: [f32; 3] = [0.4, 0.0, -0.92];

    /// Lines of a second and a half, each at its second.
    fn hearing(lines: &[(i64, [f32; 3])]) -> Hearing {
        let span = |second: i64| Span::from_ms(1000 * second, 1000 * second + 1500);
        Hearing {
            speech: lines.iter().map(|line| span(line.0)).collect(),
            prints: lines.iter().map(|line| Voiceprint::new(span(line.0), &line.1)).collect(),
        }
    }

    fn initials(attribution: &Attribution) -> String {
        let initial =
            |voice: Option<Voice>| voice.map_or('?', |voice| if voice == Voice::Work { 'W' } else { 'N' });
        attribution.spans.iter().map(|&(_, voice)| initial(voice)).collect()
    }

    #[test]
    fn the_voice_heard_all_through_is_proposed_until_a_person_points_at_one() {
        let actor = (0..14).map(|line| (10 + 2 * line, ACTOR));
        let essayist = (0..13).map(|line| (50 + 2 * line, ESSAYIST));
        let lines =
            [(1, ESSAYIST)].into_iter().chain(actor).chain(essayist).chain([(90, EITHER), (120, ESSAYIST)]);
        let heard = hearing(&lines.collect::<Vec<_>>());
        let proposed = heard.attribute(&Examples::default()).unwrap();
        assert_eq!((initials(&proposed).as_str(), proposed.proposal.is_some()), ("NWN?N", true));

        let pointed =
            |ms: i64| heard.attribute(&Examples { moments: &[ms * NANOS_PER_MS], ..Examples::default() });
        let other = pointed(12_500).unwrap();
        assert_eq!((initials(&other).as_str(), other.proposal), ("WNWWW", None));
        assert_eq!(pointed(100_000).err(), Some(NobodySpeaksAt(100_000 * NANOS_PER_MS)));
    }

    #[test]
    fn a_poor_example_never_gives_the_narrator_to_the_work() {
        let from = |example| {
            let heard = hearing(&[(1, example), (5, ESSAYIST), (10, ESSAYIST), (15, ACTOR), (20, ESSAYIST)]);
            initials(
                &heard
                    .attribute(&Examples { moments: &[1500 * NANOS_PER_MS], ..Examples::default() })
                    .unwrap(),
            )
        };
        assert_eq!(from(DROWNED), "NNNWN");
        assert_eq!(from([0.0, 0.0, 1.0]), "N????");
    }

    #[test]
    fn the_narrators_soft_edges_stop_short_of_the_works_words() {
        let mut heard = hearing(&[(1, ESSAYIST), (3, ACTOR)]);
        heard.speech[1].start_ns = 2700 * NANOS_PER_MS;
        heard.prints[1].span = heard.speech[1];
        let marked = [Span::from_ms(1000, 2500)].into_iter().collect();
        let [(narrated, _), (spoken, _)] =
            heard.attribute(&Examples { moments: &[], marked }).unwrap().spans[..]
        else {
            panic!("there are two lines")
        };
        assert_eq!((narrated.start_ms(), narrated.end_ms(), spoken.start_ms()), (650, 2612, 2700));
    }
}
