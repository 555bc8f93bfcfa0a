//! YouTube's transcript panel. Copying it also takes the label that screen readers say, so that a line comes as
//! `1:231 minute, 23 secondsListen`.

/// For hours, minutes and seconds, in the languages whose labels start with the number.
const UNITS: [&[&str]; 3] = [
    &["hour", "hours", "Stunde", "Stunden", "heure", "heures", "hora", "horas", "ora", "ore", "uur"],
    &["minute", "minutes", "Minute", "Minuten", "minuto", "minutos", "minuti", "minuut", "minuten"],
    &[
        "second", "seconds", "Sekunde", "Sekunden", "seconde", "secondes", "seconden", "segundo", "segundos",
        "secondo", "secondi",
    ],
];
const JOINERS: [&str; 6] = [", ", " and ", " und ", " et ", " y ", " e "];

/// The time in seconds, and the words after its label.
pub fn fused(line: &str) -> Option<(i64, &str)> {
    let colon = line.find(':').filter(|at| (1..=2).contains(at))?;
    let length = if line.as_bytes().get(colon + 3) == Some(&b':') { colon + 6 } else { colon + 3 };
    let (time, rest) = line.split_at_checked(length)?;
    let seconds =
        time.split(':').try_fold(0, |sum, part| Some(sum * 60 + i64::from(part.parse::<u8>().ok()?)))?;
    Some((seconds, after_label(rest, seconds)?))
}

/// What follows the label for this time.
pub fn after_label(mut text: &str, seconds: i64) -> Option<&str> {
    let numbers = [seconds / 3600, seconds / 60 % 60, seconds % 60];
    let said = (0..3).filter(|&at| numbers[at] > 0 || at == 2 && seconds == 0);
    for (place, at) in said.enumerate() {
        if place > 0 {
            text = JOINERS.iter().find_map(|joiner| text.strip_prefix(joiner))?;
        }
        let rest = text.strip_prefix(&numbers[at].to_string())?.strip_prefix(' ')?;
        // In "1 secondso we", the "s" is spoken.
        let units = UNITS[at].iter().filter(|unit| rest.starts_with(**unit)).map(|unit| unit.len());
        text = &rest[if numbers[at] == 1 { units.min() } else { units.max() }?..];
    }
    Some(text)
}

/// The panel's own heading for a part of the video.
pub fn is_chapter(line: &str) -> bool {
    let heading =
        line.trim_start_matches(['#', ' ']).split_once(':').and_then(|(heading, _)| heading.split_once(' '));
    heading.is_some_and(|(word, number)| {
        ["Chapter", "Kapitel", "Chapitre", "Capítulo", "Capitolo", "Hoofdstuk"].contains(&word)
            && number.trim().parse::<u32>().is_ok()
    })
}
