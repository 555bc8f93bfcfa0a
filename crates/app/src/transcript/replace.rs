//! Find and replace in the text of cues. What a person types is plain text, never a pattern.

use std::{collections::HashSet, ops::Range, sync::LazyLock};

use clipwright_core::{
    cue::Cue,
    id::{CueId, SourceId},
    text::excerpt,
    time::Span,
};
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use crate::{AppError, Project, Result, project::Snapshot};

/// Two letters of one word. Scripts that are written without spaces do not show where a word ends.
static INSIDE_A_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}";
    Regex::new(&format!(r"^[\w--[{unspaced}]][\w--[{unspaced}]]")).expect("the pattern is valid")
});

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct CueReplacement {
    pub find: String,
    pub with: String,
    pub match_case: bool,
    pub inside_words: bool,
    /// Absent for every transcript.
    pub source: Option<SourceId>,
    /// Cues to leave as they are.
    pub except: Vec<CueId>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ReplacePreview {
    /// How many would be replaced, and in how many cues. Neither counts the cues that are left as they are.
    pub matches: usize,
    pub cues: usize,
    /// How many cues have a match, of which `listed` holds the first.
    pub found: usize,
    pub listed: Vec<MatchedCue>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct MatchedCue {
    pub id: CueId,
    pub source: SourceId,
    pub source_name: String,
    pub span: Span,
    /// The whole text. Every second part is a match, and the first and the last are none.
    pub parts: Vec<String>,
}

impl MatchedCue {
    pub fn replaced(&self, with: &str) -> String {
        self.parts.iter().step_by(2).map(String::as_str).collect::<Vec<_>>().join(with)
    }
}

impl Snapshot {
    /// What [`Project::replace_in_cues`] would do.
    pub fn preview_replacement(
        &self,
        replacement: &CueReplacement,
        most_listed: usize,
    ) -> Result<ReplacePreview> {
        let mut listed = self.matched_cues(replacement)?;
        let except: HashSet<_> = replacement.except.iter().collect();
        let chosen = || listed.iter().filter(|cue| !except.contains(&cue.id));
        let matches = chosen().map(|cue| cue.parts.len() / 2).sum();
        let (cues, found) = (chosen().count(), listed.len());
        listed.truncate(most_listed);
        Ok(ReplacePreview { matches, cues, found, listed })
    }

    fn matched_cues(&self, replacement: &CueReplacement) -> Result<Vec<MatchedCue>> {
        let pattern = replacement.pattern()?;
        let cues: Vec<&Cue> = match replacement.source {
            Some(source) => self.cues(self.source(source)?.id).iter().collect(),
            None => self.records.cues.all().collect(),
        };
        let matched = cues.into_iter().filter_map(|cue| {
            let parts = replacement.parts(&pattern, &cue.text)?;
            let source_name = self.source(cue.source).ok()?.name.clone();
            Some(MatchedCue { id: cue.id, source: cue.source, source_name, span: cue.span, parts })
        });
        let mut matched: Vec<_> = matched.collect();
        matched.sort_by(|a, b| (&a.source_name, a.source, a.span).cmp(&(&b.source_name, b.source, b.span)));
        Ok(matched)
    }
}

impl Project {
    /// One undo step. A cue that loses all its text stays, since it may be what silences the narrator.
    pub fn replace_in_cues(&self, replacement: &CueReplacement) -> Result<ReplacePreview> {
        let label = format!("Replace “{}” in cues", excerpt(&replacement.find, 40));
        self.edit(&label, |snapshot, edit| {
            let done = snapshot.preview_replacement(replacement, usize::MAX)?;
            for matched in done.listed.iter().filter(|cue| !replacement.except.contains(&cue.id)) {
                let cue = edit.read().get::<Cue>(matched.id)?.ok_or(AppError::Gone("cue"))?;
                edit.put(&Cue { text: matched.replaced(&replacement.with), ..cue })?;
            }
            Ok(done)
        })
    }
}

impl CueReplacement {
    /// Subtitles break their lines anywhere, and a keyboard has only one kind of apostrophe.
    fn pattern(&self) -> Result<Regex> {
        if self.find.trim().is_empty() {
            return Err(AppError::NothingToFind);
        }
        let literal = regex::escape(&self.find).replace('’', "'").replace('\'', "['’]");
        let pattern = literal.replace(char::is_whitespace, r"\s+");
        RegexBuilder::new(&pattern)
            .case_insensitive(!self.match_case)
            .build()
            .map_err(|_| AppError::TooMuchToFind)
    }

    /// As [`MatchedCue::parts`]; nothing if the text would stay the same.
    fn parts(&self, pattern: &Regex, text: &str) -> Option<Vec<String>> {
        let (mut parts, mut done, mut from) = (Vec::new(), 0, 0);
        while let Some(found) = pattern.find_at(text, from) {
            if !self.inside_words && (splits_a_word(text, found.start()) || splits_a_word(text, found.end()))
            {
                from = text.ceil_char_boundary(found.start() + 1);
                continue;
            }
            from = found.end();
            if found.as_str() != self.with {
                let range = if self.with.is_empty() {
                    with_its_space(text, found.range(), done)
                } else {
                    found.range()
                };
                parts.extend([text[done..range.start].to_owned(), text[range.clone()].to_owned()]);
                (done, from) = (range.end, range.end);
            }
        }
        (!parts.is_empty()).then(|| [parts, vec![text[done..].to_owned()]].concat())
    }
}

fn splits_a_word(text: &str, at: usize) -> bool {
    text[..at].char_indices().next_back().is_some_and(|(before, _)| INSIDE_A_WORD.is_match(&text[before..]))
}

/// Removing a word leaves neither two spaces nor one at an end. The text before `free` is spoken for.
fn with_its_space(text: &str, word: Range<usize>, free: usize) -> Range<usize> {
    let (before, after) = (&text[..word.start], &text[word.end..]);
    if after.starts_with(' ') && before.chars().next_back().is_none_or(char::is_whitespace) {
        word.start..word.end + 1
    } else if before[free..].ends_with(' ') && !after.starts_with(char::is_alphanumeric) {
        word.start - 1..word.end
    } else {
        word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(find: &str, with: &str) -> CueReplacement {
        CueReplacement { find: find.into(), with: with.into(), ..CueReplacement::default() }
    }

    #[track_caller]
    fn replaced(text: &str, replacement: &CueReplacement) -> Option<String> {
        let parts = replacement.parts(&replacement.pattern().unwrap(), text)?;
        assert_eq!(parts.concat(), text);
        Some(parts.into_iter().step_by(2).collect::<Vec<_>>().join(&replacement.with))
    }

    #[test]
    fn both_texts_are_plain() {
        assert_eq!(replaced("a.c abc", &plain("a.c", "$0\\1")).unwrap(), "$0\\1 abc");
        assert_eq!(
            replaced("[music] costs $5 (or so)", &plain("$5 (or", "<b>")).unwrap(),
            "[music] costs <b> so)"
        );
        assert_eq!(replaced("anything", &plain(".*", "x")), None);
        assert_eq!(replaced("a a", &plain("a", "a a")).unwrap(), "a a a a");
    }

    #[test]
    fn case_line_breaks_and_the_kind_of_apostrophe_do_not_hide_a_match() {
        assert_eq!(replaced("ÉRIC\nROMER’s", &plain("éric romer's", "Rohmer's")).unwrap(), "Rohmer's");
        let exact = CueReplacement { match_case: true, ..plain("bill", "Will") };
        assert_eq!(replaced("Bill's bill", &exact).unwrap(), "Bill's Will");
        assert_eq!(replaced("Kubrick", &plain("kubrick", "Kubrick")), None);
    }

    #[test]
    fn only_whole_words_match_in_scripts_that_show_them() {
        assert_eq!(replaced("art, start, arté", &plain("art", "X")).unwrap(), "X, start, arté");
        assert_eq!(replaced("éla la la", &plain("la la", "X")).unwrap(), "éla X");
        assert_eq!(
            replaced("start", &CueReplacement { inside_words: true, ..plain("art", "op") }).unwrap(),
            "stop"
        );
        assert_eq!(replaced("これは黒沢のfilmです", &plain("黒沢", "黒澤")).unwrap(), "これは黒澤のfilmです");
        assert_eq!(replaced("黒沢のfilmです", &plain("film", "映画")).unwrap(), "黒沢の映画です");
    }

    #[test]
    fn a_word_that_is_removed_takes_one_space_along() {
        assert_eq!(replaced("um so um um it ends um.", &plain("um", "")).unwrap(), "so it ends.");
    }

    #[test]
    fn an_empty_search_is_refused() {
        assert!(matches!(plain(" \n", "x").pattern(), Err(AppError::NothingToFind)));
    }
}
