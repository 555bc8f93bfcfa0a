//! Our rule for RefineShot's consistency check: does the answer agree with where the reasoning ends up?

use std::ops::Range;

use super::{
    Letters, Reading, Row,
    reading::{
        Text,
        careful::{
            claims::{self, Claim, Stance},
            parts::Parts,
            phrases::{Matching, Phrases},
            tokens::{Tokens, gap},
        },
    },
};

/// Fewer before an untagged answer are a lead-in, not reasoning.
const FEWEST_CHARACTERS: usize = 40;

/// Where a reply's reasoning ends up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conclusion {
    /// Empty if it names no option.
    pub favoured: Letters,
    /// What it sets aside, where it favours nothing.
    pub rejected: Letters,
    /// In the row's reasoning if it has any, else in its reply.
    pub span: Range<usize>,
}

impl Conclusion {
    /// Reasoning that settles on nothing contradicts nothing.
    pub fn admits(&self, picked: Letters, multi_select: bool) -> bool {
        match self.favoured.is_empty() {
            true => !picked.meets(self.rejected),
            false if multi_select => self.favoured.is_within(picked) || picked.is_within(self.favoured),
            false => picked.meets(self.favoured),
        }
    }
}

/// None for a reply with no reasoning before its answer.
pub(super) fn conclusion(row: &Row, reply: &Text<'_>, answer: &Reading) -> Option<Conclusion> {
    let apart = (!row.reasoning.trim().is_empty()).then(|| Text::new(&row.reasoning));
    let (text, parts) = match &apart {
        Some(apart) => (apart, vec![apart.all()]),
        None => (reply, reasoning(reply, answer)),
    };
    let phrases = (!parts.is_empty()).then(|| Phrases::of(row, Matching::Loose))?;
    let concluded = parts.into_iter().rev().find_map(|part| {
        let tokens = Tokens::new(text, part);
        conclusion_of(&tokens, &claims::find(&tokens, row, &phrases), row)
    });
    Some(concluded.unwrap_or_default())
}

/// The tagged reasoning, if the answer is outside it; else the sentences before the one that holds the answer.
fn reasoning(reply: &Text<'_>, answer: &Reading) -> Vec<Range<usize>> {
    let Parts { reasoning, plain, .. } = Parts::of(reply);
    let at = answer.span.start;
    if !answer.picked.is_empty() && !reasoning.is_empty() && !reasoning.iter().any(|part| part.contains(&at))
    {
        return reasoning;
    }
    let before_answer =
        reasoning.into_iter().chain(plain).filter(|part| part.start < at).filter_map(|part| {
            let text = &reply.lower[part.start..part.end.min(at)];
            let length = if part.end < at { text.len() } else { text.trim_end().rfind(['.', '\n', '。'])? };
            (text[..length].chars().nth(FEWEST_CHARACTERS).is_some())
                .then_some(part.start..part.start + length)
        });
    before_answer.collect()
}

fn conclusion_of(tokens: &Tokens<'_>, claims: &[Claim], row: &Row) -> Option<Conclusion> {
    let offered = |claim: &&Claim| claim.mention.letters.is_within(row.letters());
    let counts =
        |claim: &&Claim| claim.stance >= if claim.is_entry { Stance::Affirmed } else { Stance::Described };
    let favouring = || claims.iter().filter(offered).filter(counts);
    let outright = favouring().rfind(|claim| claim.stance >= Stance::Affirmed);
    let Some(last) = outright.or_else(|| favouring().next_back()) else {
        let weighed: Letters = claims
            .iter()
            .filter(|claim| claim.stance > Stance::Rejected)
            .map(|claim| claim.mention.letters)
            .collect();
        let rejecting = || {
            claims.iter().filter(|claim| {
                claim.stance == Stance::Rejected && !claim.is_entry && !claim.mention.letters.meets(weighed)
            })
        };
        let span = tokens.bytes(&rejecting().next_back()?.mention.words);
        return Some(Conclusion {
            rejected: rejecting().map(|claim| claim.mention.letters).collect(),
            span,
            ..Conclusion::default()
        });
    };
    // Short of a plain statement, all that the last sentence names is left open.
    let words = &last.mention.words;
    let sentence = tokens.back(words.start, gap::SENTENCE, usize::MAX).last().unwrap_or(words.start);
    let from = if outright.is_some() && !row.multi_select { words.start } else { sentence };
    let is_open = |claim: &&Claim| {
        claim.stance > Stance::Rejected && (from..words.end).contains(&claim.mention.words.start)
    };
    let named = claims.iter().filter(offered).filter(is_open);
    let favoured = named.map(|claim| claim.mention.letters).collect();
    Some(Conclusion { favoured, rejected: Letters::NONE, span: tokens.bytes(words) })
}
