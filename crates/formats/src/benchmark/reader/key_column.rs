//! The one way to read keys, in benchmarks and in runs.
//!
//! `c` may be the third option or the one that says "c", and `1` the first, the second or the one that says "1". So
//! a column is read as the kind that fits its cells, a second column that gives the answer again breaks a tie, and
//! what is still open is asked.

use super::{
    AnswerKind::{self, FromOne, FromZero, Letters, Text},
    answer::{Answer, Keys},
};

/// What test splits have in place of their answers.
const WITHHELD: [&str; 4] = ["-1", "-1.0", "?", "hidden"];
/// A kind fits a column if at most one cell in this many is something else.
const CELLS_A_MISFIT: usize = 10;
/// A kind with this many times the misfits of the best is no rival to it.
const RIVAL_MISFITS: usize = 4;

/// The answers of a file's rows, and beside each the cell that gives it again, or an empty one.
#[derive(Default)]
pub struct KeyColumn {
    main: Vec<Answer>,
    second: Vec<Answer>,
}

#[derive(Default)]
pub struct Key {
    /// None for a row without an answer.
    pub keys: Keys,
    pub remark: Option<&'static str>,
}

pub struct Settled {
    /// One for each row.
    pub keys: Vec<Result<Key, String>>,
    pub kind: AnswerKind,
    /// What was guessed, where a person should know.
    pub remark: Option<String>,
}

pub struct Unsettled {
    /// The first that it matters for.
    pub row: usize,
    pub cause: String,
    pub matter: Matter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matter {
    Numbers,
    Letters,
    TwoColumns,
}

impl KeyColumn {
    pub fn push(&mut self, [main, second]: [Answer; 2]) {
        self.main.push(main);
        self.second.push(second);
    }

    /// The kinds that would make a difference, for a person to choose among.
    pub fn choices(&self) -> Vec<AnswerKind> {
        choices(self.main.iter().chain(&self.second))
    }

    pub fn is_withheld(&self) -> bool {
        let mut given = self.main.iter().filter(|answer| !answer.shown.is_empty()).peekable();
        given.peek().is_some()
            && given.all(|answer| !answer.is_readable() && WITHHELD.contains(&answer.shown.as_str()))
    }

    /// `told` is what a person has said.
    pub fn settle(&self, told: Option<AnswerKind>) -> Result<Settled, Unsettled> {
        let kinds_of = |column: &[Answer]| told.map_or_else(|| fitting_kinds(column), |kind| vec![kind]);
        let (of_main, of_second) = (kinds_of(&self.main), kinds_of(&self.second));
        let mut readings = self.best_pairings(&of_main, &of_second);
        if told.is_none() && readings[0].mostly_clashes() {
            // A few cells can make a column look like another kind.
            let any = self.best_pairings(&AnswerKind::ALL, &AnswerKind::ALL);
            readings = if any[0].mostly_clashes() || any[0].agreeing * 2 <= self.main.len() {
                readings
            } else {
                any
            };
        }
        let best = &readings[0];
        let rows = 0..self.main.len();
        if let Some(row) =
            rows.clone().find(|&row| readings.iter().any(|other| other.keys(row) != best.keys(row)))
        {
            return Err(self.question_about(row, &[of_main, of_second].concat()));
        }
        if let Some(row) = rows.clone().find(|&row| best.clashes(row)).filter(|_| best.mostly_clashes()) {
            let [main, second] = [&self.main, &self.second].map(|column| &column[row].shown);
            let cause =
                format!("two columns give the answer, and mostly differ, as “{main}” and “{second}” do");
            return Err(Unsettled { row, cause, matter: Matter::TwoColumns });
        }
        let is_withheld = self.is_withheld();
        let keys = rows.map(|row| best.key(row).or_else(|fault| is_withheld.then(Key::default).ok_or(fault)));
        let (column, kind) = best.ranked[0];
        let is_guess = told.is_none()
            && matches!(kind, FromZero | FromOne)
            && best.agreeing == 0
            && column.iter().all(|answer| answer.usual != Some(kind));
        let remark =
            is_guess.then(|| format!("the answers were read as {}, the only way that fits", kind.meaning()));
        Ok(Settled { keys: keys.collect(), kind, remark })
    }

    /// Those in which the two columns agree most often.
    fn best_pairings(&self, of_main: &[AnswerKind], of_second: &[AnswerKind]) -> Vec<Pairing<'_>> {
        let pairs = of_main.iter().flat_map(|main| of_second.iter().map(move |second| [*main, *second]));
        let mut pairings: Vec<_> = pairs.map(|kinds| Pairing::new(self, kinds)).collect();
        let most = pairings.iter().map(|pairing| pairing.agreeing).max().unwrap_or(0);
        pairings.retain(|pairing| pairing.agreeing == most);
        pairings
    }

    fn question_about(&self, row: usize, kinds: &[AnswerKind]) -> Unsettled {
        let answer = if self.main[row].is_open() { &self.main[row] } else { &self.second[row] };
        let shown = &answer.shown;
        if !answer.is_number {
            let cause = format!("the answer “{shown}” could be an option's letter or another option's text");
            return Unsettled { row, cause, matter: Matter::Letters };
        }
        let may_be_text = answer.fits(Text) && kinds.contains(&Text);
        let or_text = if may_be_text { ", or be an option's text" } else { "" };
        let cause = format!("the answer “{shown}” is a number, which could count from 0 or from 1{or_text}");
        Unsettled { row, cause, matter: Matter::Numbers }
    }
}

/// Both columns, each read as one kind.
struct Pairing<'a> {
    /// The one that decides comes first. A letter or number beats a text, since harnesses score by it.
    ranked: [(&'a [Answer], AnswerKind); 2],
    agreeing: usize,
}

impl<'a> Pairing<'a> {
    fn new(columns: &'a KeyColumn, [main, second]: [AnswerKind; 2]) -> Self {
        let mut ranked = [(&columns.main[..], main), (&columns.second[..], second)];
        let places = |(column, kind): (&[Answer], AnswerKind)| {
            column.iter().filter(|answer| kind != Text && answer.fits(kind)).count()
        };
        if places(ranked[1]) > places(ranked[0]) {
            ranked.reverse();
        }
        let mut pairing = Self { ranked, agreeing: 0 };
        let agrees = |row: &usize| matches!(pairing.both(*row), [Some(one), Some(other)] if one == other);
        pairing.agreeing = (0..columns.main.len()).filter(agrees).count();
        pairing
    }

    fn both(&self, row: usize) -> [Option<Keys>; 2] {
        self.ranked.map(|(column, kind)| column[row].keys(kind))
    }

    fn keys(&self, row: usize) -> Option<Keys> {
        let [first, other] = self.both(row);
        first.or(other)
    }

    fn clashes(&self, row: usize) -> bool {
        matches!(self.both(row), [Some(one), Some(other)] if one != other)
            && !self.ranked[1].0[row].is_repeated
    }

    fn mostly_clashes(&self) -> bool {
        (0..self.ranked[0].0.len()).filter(|&row| self.clashes(row)).count() > self.agreeing
    }

    fn key(&self, row: usize) -> Result<Key, String> {
        let Some(keys) = self.keys(row) else {
            let fault = self.ranked.iter().find_map(|(column, kind)| column[row].fault(*kind));
            return fault.map_or_else(|| Ok(Key::default()), Err);
        };
        let (column, kind) = self.ranked[0];
        let remark = if self.clashes(row) {
            Some("two columns give different answers, and the letter or number was taken")
        } else if column[row].is_repeated
            && column[row].keys(Text) == Some(keys)
            && (kind == Text || !column[row].fits(kind))
        {
            Some("several options have the answer's text, and the first was taken as the key")
        } else {
            None
        };
        Ok(Key { keys, remark })
    }
}

fn choices<'a>(answers: impl Iterator<Item = &'a Answer>) -> Vec<AnswerKind> {
    let (numbers, letters): (Vec<_>, Vec<_>) =
        answers.filter(|answer| answer.is_open()).partition(|answer| answer.is_number);
    let matters = |kind: &AnswerKind| match kind {
        Letters => !letters.is_empty(),
        Text => !letters.is_empty() || !numbers.is_empty(),
        FromZero | FromOne => !numbers.is_empty(),
    };
    [Letters, FromZero, FromOne, Text].into_iter().filter(matters).collect()
}

/// The kinds that a column could be, going by itself alone. There is at least one.
fn fitting_kinds(column: &[Answer]) -> Vec<AnswerKind> {
    let readable: Vec<_> = column.iter().filter(|answer| answer.is_readable()).collect();
    let open: Vec<_> = readable.iter().copied().filter(|answer| answer.is_open()).collect();
    let Some(usual) = open.first().map(|answer| answer.usual) else { return vec![Letters] };
    let misfits = AnswerKind::ALL.map(|kind| readable.iter().filter(|answer| !answer.fits(kind)).count());
    let fewest = misfits.into_iter().min().unwrap_or(0);
    if fewest * CELLS_A_MISFIT > readable.len() {
        // Letters and numbers side by side, as in a sheet that several people filled in.
        let fits_numbers =
            |kind: &AnswerKind| open.iter().all(|answer| answer.is_number && answer.fits(*kind));
        let evident = [Some(Text), usual].into_iter().flatten().find(fits_numbers);
        return evident.map_or_else(|| choices(open.iter().copied()), |kind| vec![kind]);
    }
    let is_rival = |kind: &AnswerKind| misfits[*kind as usize] <= fewest * RIVAL_MISFITS;
    let kinds: Vec<_> = AnswerKind::ALL.into_iter().filter(is_rival).collect();
    let are_spelled = open.iter().all(|answer| answer.spells_option);
    match (&kinds[..], usual) {
        ([FromZero, FromOne], Some(usual @ (FromZero | FromOne))) => vec![usual],
        ([Letters, Text], _)
            if are_spelled && open.iter().all(|answer| answer.shown.contains(char::is_lowercase)) =>
        {
            vec![Text]
        }
        ([Letters, Text], _) if !are_spelled || usual.is_some() => vec![Letters],
        _ => kinds,
    }
}
