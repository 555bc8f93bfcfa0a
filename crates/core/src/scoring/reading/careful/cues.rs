//! The words round a mention, which say whether it is the answer.

use super::{
    claims::Stance,
    mentions::{Mention, Naming},
    tokens::{Tokens, gap},
    words,
};

/// How many words away a cue still counts.
const REACH: usize = 16;

/// Where the mention starts, with "option" before it.
fn start(tokens: &Tokens<'_>, mention: &Mention) -> usize {
    let leads = |&at: &usize| words::is_option(tokens.word(at)) || words::is_article(tokens.word(at));
    tokens.back(mention.words.start, gap::CLAUSE, 2).take_while(leads).last().unwrap_or(mention.words.start)
}

pub fn heads_line(tokens: &Tokens<'_>, mention: &Mention) -> bool {
    let at = start(tokens, mention);
    let is_numbered =
        at > 0 && tokens.follows(at - 1, gap::LINE) && tokens.word(at - 1).parse::<u8>().is_ok();
    (tokens.follows(at, gap::LINE) || is_numbered)
        && tokens.follows(mention.words.end, gap::CLAUSE | gap::OPEN)
}

pub struct Around<'a> {
    pub tokens: &'a Tokens<'a>,
    pub mention: &'a Mention,
    pub is_entry: bool,
    pub is_one_of_several: bool,
}

impl Around<'_> {
    /// None for what only looks like a mention: "plan B", "no doubt", or a question.
    pub fn stance(&self) -> Option<Stance> {
        let Self { tokens, mention, .. } = *self;
        let (first, end) = (start(tokens, mention), mention.words.end);
        let is_whole = first == 0 && end == tokens.count();
        if tokens.follows(end, gap::QUESTION) && !is_whole {
            return None;
        }
        let (before, after) = (self.lead_in(), self.verdict());
        let ends_clause = tokens.follows(end, gap::CLAUSE | gap::OPEN)
            || matches!(tokens.word(end), "because" | "since" | "as");
        let is_put = ends_clause && tokens.follows(first, gap::SENTENCE)
            || tokens.follows(end, gap::SENTENCE)
                && tokens.follows(first, gap::CLAUSE)
                && mention.by != Naming::Text;
        let is_alone = tokens.follows(first, gap::LINE)
            && tokens.follows(end, gap::LINE)
            && (first == 0 || end == tokens.count());
        let stance = match (before, after) {
            (Some(Stance::Rejected), _) | (_, Some(false)) => Stance::Rejected,
            (Some(Stance::Declared), _) => Stance::Declared,
            _ if self.is_under_negation() => Stance::Rejected,
            _ if is_alone => Stance::Alone,
            (_, Some(true)) => Stance::Affirmed,
            (Some(Stance::Put), _) if ends_clause || mention.by == Naming::Text => Stance::Put,
            _ if is_put => Stance::Put,
            _ => Stance::Named,
        };
        let is_word_like =
            mention.words.len() == 1 && matches!(tokens.word(end - 1), "yes" | "no" | "true" | "false" | "1");
        let is_meant = match mention.by {
            Naming::Text if is_word_like => ends_clause && stance >= Stance::Put || is_put && first == 0,
            Naming::Faint => stance >= Stance::Put && (ends_clause || stance == Stance::Affirmed),
            Naming::Letter if stance == Stance::Named => {
                first < mention.words.start
                    || tokens.follows(first, gap::OPEN | gap::MARKUP | gap::CLAUSE)
                    || before.is_some()
                    || words::is_joining(tokens.word_before(first))
                    || words::cannot_follow_article(tokens.word(end))
                        && crate::words::is_function_word(tokens.word_before(first))
                    || ends_clause && words::points_at(tokens.word_before(first))
                    || mention.letters.len() > 1
            }
            _ => true,
        };
        is_meant.then(|| match stance {
            Stance::Rejected | Stance::Named => stance,
            _ if self.is_in_doubt() => Stance::Tentative,
            Stance::Put | Stance::Affirmed | Stance::Alone if mention.by == Naming::Text => Stance::Described,
            _ => stance,
        })
    }

    /// What the words that lead straight up to the mention make of it.
    fn lead_in(&self) -> Option<Stance> {
        let (tokens, first) = (self.tokens, self.mention.words.start);
        let (mut is_linked, mut concludes) = (false, false);
        for at in tokens.back(first, gap::STOP | gap::SEMICOLON, REACH) {
            let word = tokens.word(at);
            let is_set_off = tokens.follows(at + 1, gap::COLON | gap::LINE | gap::DASH);
            if tokens.follows(at + 1, gap::LINE) && !self.is_announced_by(at) {
                break;
            }
            is_linked |= is_set_off;
            if self.negates(at) {
                return (!tokens.follows(at + 1, gap::CLAUSE))
                    .then_some(Stance::Rejected)
                    .or(concludes.then_some(Stance::Put));
            } else if words::is_answer(word) && !self.is_enumerated(at, is_linked) || words::is_choosing(word)
            {
                return Some(self.qualified(at).unwrap_or(Stance::Declared));
            } else if is_linked
                && (words::is_option(word) || matches!(word, "correct" | "incorrect" | "wrong"))
            {
                if let Some(stance) = self.qualified(at + 1) {
                    return Some(stance);
                }
            } else if words::is_believing(word) {
                return Some(
                    self.qualified(at).filter(|&stance| stance == Stance::Rejected).unwrap_or(Stance::Put),
                );
            } else if words::is_linking(word) {
                (is_linked, concludes) = (true, true);
            } else if words::is_turning(word) && word != "therefore" && !is_linked {
                return Some(Stance::Put).filter(|_| words::is_concluding(word));
            } else if words::is_concluding(word) || words::is_grading(word) {
                concludes = true;
            } else if !(words::is_filler(word) || words::is_option(word) || words::is_doubting(word)) {
                return is_linked
                    .then(|| self.far_subject(at))
                    .flatten()
                    .or(concludes.then_some(Stance::Put));
            }
        }
        concludes.then_some(Stance::Put)
    }

    /// Whether the line that ends with this word announces the next.
    fn is_announced_by(&self, at: usize) -> bool {
        let word = self.tokens.word(at);
        words::is_answer(word) || words::is_linking(word) || self.tokens.follows(at + 1, gap::COLON)
    }

    /// "Answer A has strings" names an option.
    fn is_enumerated(&self, noun: usize, is_linked: bool) -> bool {
        let (tokens, end) = (self.tokens, self.mention.words.end);
        !is_linked && noun + 1 == self.mention.words.start && !tokens.follows(end, gap::CLAUSE)
    }

    fn negates(&self, at: usize) -> bool {
        let (word, next) = (self.tokens.word(at), self.tokens.word(at + 1));
        words::is_negation(word) && !matches!(next, "doubt" | "only")
            || words::sets_aside(self.tokens.word_before(at), word)
    }

    /// What the few words before a cue make of it: "the wrong answer", "would not pick", "the best option".
    fn qualified(&self, cue: usize) -> Option<Stance> {
        let tokens = self.tokens;
        let from = cue - usize::from(tokens.follows(cue, gap::CLAUSE) && cue > 0 && !self.is_cue(cue));
        let near = tokens.back(from, gap::CLAUSE, 4).chain((from < cue).then_some(from));
        let mut stance = None;
        for at in near.take_while(|&at| !words::is_turning(tokens.word(at))) {
            let word = tokens.word(at);
            if words::is_disapproving(word) || self.negates(at) && self.holds_as_far_as(at, from) {
                return Some(Stance::Rejected);
            }
            stance = stance
                .or((words::is_approving(word) || words::is_choosing(word)).then_some(Stance::Declared));
        }
        stance
    }

    fn is_cue(&self, at: usize) -> bool {
        let word = self.tokens.word(at);
        at < self.mention.words.start
            && (words::is_answer(word) || words::is_choosing(word) || words::is_believing(word))
    }

    /// In "with no guitar the answer is C", the negation has ended before the cue.
    fn holds_as_far_as(&self, negation: usize, cue: usize) -> bool {
        (negation + 1..cue).map(|at| self.tokens.word(at)).all(|word| {
            words::is_filler(word) || words::is_believing(word) || words::is_approving(word) || word == "that"
        })
    }

    /// "The option that best describes the shot is C".
    fn far_subject(&self, from: usize) -> Option<Stance> {
        let tokens = self.tokens;
        let crosses_line = tokens.follows(start(tokens, self.mention), gap::LINE);
        if crosses_line && !tokens.follows(self.mention.words.end, gap::LINE)
            || self.mention.by == Naming::Text && !tokens.follows(self.mention.words.end, gap::CLAUSE)
        {
            return None;
        }
        let clause: Vec<_> = tokens
            .back(from + 1, gap::STOP | gap::SEMICOLON, REACH)
            .take_while(|&at| {
                (at == from || !tokens.follows(at + 1, gap::LINE | gap::COLON))
                    && !words::is_turning(tokens.word(at))
            })
            .collect();
        let has = |is: fn(&str) -> bool| clause.iter().any(|&at| is(tokens.word(at)));
        let names_answer =
            clause.iter().any(|&at| words::is_answer(tokens.word(at)) && tokens.word_before(at) != "to");
        let is_subject = names_answer
            || has(words::is_approving)
                && (has(words::is_option) || has(words::is_superlative) || self.mention.by != Naming::Text);
        (is_subject && !has(words::is_disapproving) && !has(words::is_negation)).then_some(Stance::Declared)
    }

    /// Whether the words after the mention call it right or wrong.
    fn verdict(&self) -> Option<bool> {
        let (tokens, end) = (self.tokens, self.mention.words.end);
        let bare = match tokens.word(end) {
            "correct" | "true" | "yes" => Some(true),
            "incorrect" | "wrong" | "false" | "no" => Some(false),
            _ => None,
        };
        if bare.is_some()
            && self.is_one_of_several
            && tokens.follows(end + 1, gap::CLAUSE)
            && !tokens.follows(end, gap::LINE)
        {
            return bare;
        }
        let mut has_verb = false;
        for at in (end..end + REACH / 2)
            .take_while(|&at| !tokens.follows(at, gap::SENTENCE | gap::COMMA | gap::SEMICOLON))
        {
            let word = tokens.word(at);
            if words::is_disapproving(word) || has_verb && self.negates(at) || word == "cannot" {
                return Some(false);
            } else if words::is_approving(word) && (has_verb || matches!(word, "best" | "fits" | "matches"))
                || has_verb && words::is_answer(word)
            {
                return Some(true);
            } else if words::is_linking(word)
                || matches!(word, "isn" | "aren" | "wasn" | "does" | "doesn" | "do" | "don" | "can" | "would")
            {
                has_verb = true;
            } else if !(words::is_filler(word) || words::is_concluding(word) && has_verb) {
                break;
            }
        }
        self.is_entry.then(|| self.verdict_of_line())?
    }

    fn verdict_of_line(&self) -> Option<bool> {
        let tokens = self.tokens;
        let line = || (self.mention.words.end..).take_while(|&at| !tokens.follows(at, gap::LINE));
        if line().any(|at| {
            self.negates(at) || matches!(tokens.word(at), "wrong" | "incorrect" | "unlikely" | "absent")
        }) {
            return Some(false);
        }
        line().any(|at| tokens.word(at) == "correct").then_some(true)
    }

    /// "There is no sign of panning, tilting or zooming".
    fn is_under_negation(&self) -> bool {
        let tokens = self.tokens;
        let starts_afresh = |at: usize| {
            tokens.follows(at, gap::COMMA)
                && (self.mention.by != Naming::Text
                    || at == self.mention.words.start
                        && tokens.follows(self.mention.words.end, gap::SENTENCE)
                    || matches!(
                        tokens.word(at),
                        "it" | "this" | "the" | "i" | "we" | "which" | "there" | "just" | "only"
                    )
                    || tokens.word(at).ends_with("ing")
                        && at != self.mention.words.start
                        && !tokens.follows(at + 1, gap::COMMA))
        };
        tokens
            .back(self.mention.words.start, gap::SENTENCE | gap::SEMICOLON | gap::COLON, REACH)
            .take_while(|&at| !starts_afresh(at + 1) && !words::is_turning(tokens.word(at)))
            .any(|at| self.negates(at) && !tokens.follows(at + 1, gap::COMMA | gap::DASH))
    }

    fn is_in_doubt(&self) -> bool {
        let (tokens, end) = (self.tokens, self.mention.words.end);
        let before = tokens.back(self.mention.words.start, gap::SENTENCE | gap::SEMICOLON, REACH);
        let after = (end..end + 3).take_while(|&at| !tokens.follows(at, gap::CLAUSE));
        let before = before.take_while(|&at| !words::is_turning(tokens.word(at)));
        before
            .chain(after)
            .any(|at| words::is_doubting(tokens.word(at)) && tokens.word_before(at) != "second")
    }
}
