//! Options that are listed in running text: at the end of a question, or all in one cell.

use super::options::{in_order, without_label};

type Lettered = Vec<(char, String)>;

/// What may stand between a question and its options.
const HEADINGS: [&str; 4] = ["options:", "option:", "choices:", "candidates:"];
/// How a letter is set off: `(a)`, `A.`, `A)` or `A:`.
const MARKS: [(&str, &str); 4] = [("(", ")"), ("", ". "), ("", ") "), ("", ": ")];

/// The question itself, and the options that it ends in.
pub fn in_question(text: &str) -> Option<(&str, Lettered)> {
    let (before, options) = on_last_lines(text).or_else(|| {
        let last_line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
        let (start, options) = in_a_run(&text[last_line..])?;
        Some((&text[..last_line + start], options))
    })?;
    let before = before.trim_end();
    let without = |heading: &&str| {
        let (rest, end) = before.split_at_checked(before.len().checked_sub(heading.len())?)?;
        (end.eq_ignore_ascii_case(heading) && rest.ends_with(['\n', '?', '.']) | rest.ends_with("? "))
            .then_some(rest)
    };
    Some((HEADINGS.iter().find_map(without).unwrap_or(before).trim_end(), options))
}

/// Lettered, or else parted by line breaks, bars or semicolons.
pub fn in_text(text: &str) -> Option<Lettered> {
    let text = text.trim();
    if without_label(text, 'A').is_some() {
        let run = || in_a_run(text).filter(|(start, _)| *start == 0).map(|(_, options)| options);
        return one_a_line(text.lines()).or_else(run);
    }
    // A list that is broken must not pass for plain text.
    let separator =
        ['\n', '|', ';'].into_iter().find(|mark| text.contains(*mark) && !text.starts_with(['[', '{']))?;
    let texts = text.split(separator).map(str::trim).filter(|text| !text.is_empty()).map(String::from);
    in_order(texts.collect()).ok().filter(|options| options.len() > 1)
}

fn one_a_line<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Lettered> {
    let mut letters = 'A'..='Z';
    let option = |line: &str| {
        let letter = letters.next()?;
        Some((letter, without_label(line, letter)?.to_owned()))
    };
    let options: Lettered =
        lines.map(str::trim).filter(|line| !line.is_empty()).map(option).collect::<Option<_>>()?;
    (options.len() > 1).then_some(options)
}

/// From the last line that is lettered A. A last line such as "Answer with the letter." is for the model.
fn on_last_lines(text: &str) -> Option<(&str, Lettered)> {
    let mut starts = text.rmatch_indices('\n').map(|(at, _)| at);
    let start = starts.find(|&at| without_label(text[at + 1..].trim_start_matches(' '), 'A').is_some())?;
    let listed = text[start..].trim();
    let without_instruction = || {
        let (options, last) = listed.rsplit_once('\n')?;
        let is_lettered = ('A'..='Z').any(|letter| without_label(last.trim(), letter).is_some());
        let is_instruction = ["answer", "option"].iter().any(|word| last.to_lowercase().contains(word));
        one_a_line(options.lines()).filter(|_| is_instruction && !is_lettered)
    };
    Some((&text[..start], one_a_line(listed.lines()).or_else(without_instruction)?))
}

/// Where `(a) x (b) y` starts, and its options. None if a letter comes twice, since either could be meant.
fn in_a_run(text: &str) -> Option<(usize, Lettered)> {
    let styles = MARKS.into_iter().flat_map(|marks| [(marks, 'A'..='Z'), (marks, 'a'..='z')]);
    styles.into_iter().find_map(|((open, close), letters)| {
        let mut marks: Vec<(usize, usize)> = Vec::new();
        for letter in letters {
            let (mark, from) = (format!("{open}{letter}{close}"), marks.last().map_or(0, |(_, end)| *end));
            let stands_alone = |at: &usize| {
                text[..*at].chars().next_back().is_none_or(|c| c.is_whitespace() || ",;|?".contains(c))
            };
            let mut places = text[from..].match_indices(&mark).map(|(at, _)| from + at).filter(stands_alone);
            match (places.next(), places.next()) {
                (Some(at), None) => marks.push((at, at + mark.len())),
                (None, _) => break,
                _ => return None,
            }
        }
        let ends = marks.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
        let texts = marks.iter().zip(ends).map(|((_, start), end)| {
            text[*start..end].trim().trim_end_matches([',', ';', '|']).trim_end().to_owned()
        });
        let options: Lettered = ('A'..='Z').zip(texts).collect();
        (options.len() > 1 && options.iter().all(|(_, text)| !text.is_empty())).then(|| (marks[0].0, options))
    })
}
