//! What a reply says of each option that it mentions.

use super::{
    Row,
    cues::{Around, heads_line},
    mentions::{self, Mention, Naming},
    phrases::Phrases,
    tokens::Tokens,
    words,
};

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// "Not A", "A is wrong".
    Rejected,
    /// "Option A has strings", "I hear a banjo".
    Named,
    /// "It might be A".
    Tentative,
    /// "So it is a banjo".
    Described,
    /// "C. Because…", "…, so C".
    Put,
    /// "C is correct".
    Affirmed,
    /// The whole of the first or the last line.
    Alone,
    /// "The answer is C", "I pick C".
    Declared,
}

pub struct Claim {
    pub mention: Mention,
    pub stance: Stance,
    /// It heads one of several lines that go through the options.
    pub is_entry: bool,
}

pub fn find(tokens: &Tokens<'_>, row: &Row, phrases: &Phrases) -> Vec<Claim> {
    let mentions = mentions::find(tokens, row, phrases);
    let mut heads = mentions.iter().filter(|mention| heads_line(tokens, mention));
    let has_entries = heads.next().is_some_and(|first| heads.any(|other| other.letters != first.letters));
    let (is_one_of_several, mut claims) = (mentions.len() > 1, Vec::<Claim>::new());
    for mention in mentions {
        let is_entry = has_entries && heads_line(tokens, &mention);
        let around = Around { tokens, mention: &mention, is_entry, is_one_of_several };
        let Some(mut stance) = around.stance() else { continue };
        let since = claims.last().map_or(usize::MAX, |last| last.mention.words.end);
        if stance >= Stance::Described
            && (since..mention.words.start).any(|at| words::is_correcting(tokens.word(at)))
        {
            stance = Stance::Declared;
        }
        // The options, repeated from the question.
        let is_echo =
            mention.by == Naming::LetterAndText && mention.letters == row.letters() && !mention.is_torn;
        claims.push(Claim {
            mention,
            stance: if is_echo { stance.min(Stance::Named) } else { stance },
            is_entry,
        });
    }
    claims
}
