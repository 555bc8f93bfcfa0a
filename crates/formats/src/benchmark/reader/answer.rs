//! All that one answer cell could mean among its row's options. Its whole column says which: see `key_column`.

use clipwright_core::text::{excerpt, fold};
use serde_json::Value;

use super::{AnswerKind, cell, options};

/// One bit for each option that is a key.
pub type Keys = u32;

type Offered = [(char, String)];

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Empty for an empty cell.
    pub shown: String,
    /// The keys that it names as each [`AnswerKind`], where it can be one.
    as_kind: [Option<Keys>; 4],
    pub is_number: bool,
    /// It is an option's text, to the letter.
    pub spells_option: bool,
    /// Several options have its text, and the first stands for them.
    pub is_repeated: bool,
    /// How the file itself names the options: by letter, or by a number in each one's heading.
    pub usual: Option<AnswerKind>,
    /// Why it names no option.
    fault: Option<String>,
}

impl Answer {
    /// Each answer is a letter, several ("A,C"), an option's own text, or its number.
    pub fn read(answer: &Value, options: &Offered, usual: Option<AnswerKind>) -> Self {
        let whole = cell::plain(answer);
        // An option may itself look like a list.
        let named = if answer.is_string() { with_text(&whole, options) } else { 0 };
        let answers = if named == 0 { cell::list(answer) } else { vec![whole.to_string()] };
        if answers.is_empty() {
            return Self::default();
        }
        let each = |read: &dyn Fn(&str) -> Option<Keys>| {
            answers.iter().try_fold(0, |keys, answer| Some(keys | read(answer)?))
        };
        let numbers = numbers(&answers, options);
        let counted = |first: u32| {
            let letter = |number: &u32| char::from_u32(number.checked_sub(first)? + u32::from('A'));
            with_letters(&numbers.as_ref()?.iter().map(letter).collect::<Option<Vec<_>>>()?, options)
        };
        let (mut letters, mut text) =
            (each(&|answer| as_letters(answer, options)), each(&|answer| as_text(answer, options)));
        if letters.is_none() && text.is_none() {
            letters = each(&|answer| {
                as_letters(answer, options)
                    .or_else(|| as_text(answer, options))
                    .or_else(|| as_both(answer, options))
            });
            text = letters;
        }
        let mut read = Self {
            shown: excerpt(&whole, 40),
            as_kind: [letters, text, counted(0), counted(1)],
            is_number: numbers.is_some(),
            spells_option: options.iter().any(|(_, text)| *text == whole),
            is_repeated: named.count_ones() > 1,
            usual,
            fault: None,
        };
        read.fault = (!read.is_readable()).then(|| none_of(&read.shown, options));
        read
    }

    /// For a layout that says which options are right, and has no answer to read.
    pub fn certain(keys: Keys) -> Self {
        let keys = Some(keys).filter(|keys| *keys != 0);
        Self { as_kind: [keys, keys, None, None], ..Self::default() }
    }

    /// For a column whose name, such as `answer_index`, says that its numbers are places.
    pub fn into_place(mut self) -> Self {
        if self.fits(AnswerKind::FromZero) || self.fits(AnswerKind::FromOne) {
            self.as_kind[AnswerKind::Text as usize] = None;
        }
        self
    }

    pub fn is_readable(&self) -> bool {
        self.as_kind.iter().any(Option::is_some)
    }

    pub fn fits(&self, kind: AnswerKind) -> bool {
        self.as_kind[kind as usize].is_some()
    }

    /// In a column of this kind. A cell that can mean only one thing means that in any column, unless it is a place.
    pub fn keys(&self, kind: AnswerKind) -> Option<Keys> {
        let [letters, text, from_zero, from_one] = self.as_kind;
        let is_place = from_zero.or(from_one).is_some();
        match kind {
            AnswerKind::FromZero if is_place => from_zero,
            AnswerKind::FromOne if is_place => from_one,
            AnswerKind::Text => text.or(letters),
            _ => letters.or(text),
        }
    }

    /// Whether the column's kind makes a difference to it.
    pub fn is_open(&self) -> bool {
        AnswerKind::ALL.iter().any(|kind| self.keys(*kind) != self.keys(AnswerKind::Text))
    }

    /// Why it has no keys in a column of this kind, unless it is empty.
    pub fn fault(&self, kind: AnswerKind) -> Option<String> {
        let (shown, meaning) = (&self.shown, kind.meaning());
        let misfit =
            || format!("the answer “{shown}”, read as {meaning}, is none of this row's options. Correct it.");
        (!shown.is_empty()).then(|| self.fault.clone().unwrap_or_else(misfit))
    }
}

/// "B", "b", "(B)" or "B.".
pub fn letter(text: &str) -> Option<char> {
    let letter: char = fold(text).trim_matches(['(', ')', '.', ' ']).parse().ok()?;
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase())
}

fn words(answer: &str) -> impl Iterator<Item = &str> {
    let words = answer.split([',', ';', '/', '|', '&', '+', ' ', '、', '，']);
    words.filter(|word| {
        !["", "and", "option", "choice", "answer"].iter().any(|filler| word.eq_ignore_ascii_case(filler))
    })
}

/// Whether it could only point into a list of options: "B", "A,C", "2" or "B. Two".
pub fn is_pointer(answer: &str) -> bool {
    ('A'..='H').any(|letter| options::without_label(answer, letter).is_some())
        || words(answer).all(|word| letter(word).is_some() || matches!(word.as_bytes(), [b'0'..=b'9']))
}

/// "2", "2.0" as pandas writes it, or "1,3". Not "007", nor "1/2" where an option says just that.
fn numbers(answers: &[String], options: &Offered) -> Option<Vec<u32>> {
    let number = |word: &str| {
        let digits = word.strip_suffix(".0").unwrap_or(word);
        digits.parse().ok().filter(|number: &u32| *number < 1000 && number.to_string() == digits)
    };
    let numbers: Vec<u32> =
        answers.iter().flat_map(|answer| words(answer)).map(number).collect::<Option<_>>()?;
    let is_phrase =
        matches!(answers, [only] if number(only.trim()).is_none() && with_text(only, options) != 0);
    (!numbers.is_empty() && !is_phrase).then_some(numbers)
}

fn with_letters(letters: &[char], options: &Offered) -> Option<Keys> {
    let place = |key: &char| options.iter().position(|(letter, _)| letter == key);
    letters.iter().try_fold(0, |keys, key| Some(keys | 1 << place(key)?)).filter(|keys| *keys != 0)
}

fn without_stop(text: &str) -> String {
    fold(text).trim_end_matches(['.', '。', ' ']).to_owned()
}

/// Letter case, spacing and a last full stop count only where they tell options apart.
fn with_text(answer: &str, options: &Offered) -> Keys {
    let forms: [fn(&str) -> String; 3] = [str::to_owned, fold, without_stop];
    // Spares folding every option for an answer that is a letter.
    let is_near = |text: &str| text.trim().len() <= 4 * answer.len() + 4;
    let matching = |form: fn(&str) -> String| {
        let wanted = form(answer);
        let same = options.iter().enumerate().filter(|(_, (_, text))| is_near(text) && form(text) == wanted);
        if wanted.trim().is_empty() { 0 } else { same.fold(0, |keys, (at, _)| keys | 1 << at) }
    };
    forms.into_iter().map(matching).find(|keys| *keys != 0).unwrap_or(0)
}

fn as_letters(answer: &str, options: &Offered) -> Option<Keys> {
    // "AC", but not a word such as "BAD" or "Cab".
    let run = || Some(Vec::from_iter(answer.trim().chars())).filter(|run| run.is_sorted());
    with_letters(&words(answer).map(letter).collect::<Option<Vec<_>>>().or_else(run)?, options)
}

fn as_text(answer: &str, options: &Offered) -> Option<Keys> {
    let first = |text: &str| {
        let named = with_text(text, options);
        (named != 0).then(|| 1 << named.trailing_zeros())
    };
    let several =
        || answer.split([';', '|', '\n']).try_fold(0, |keys, text| Some(keys | first(text.trim())?));
    first(answer)
        .or_else(|| first(answer.strip_suffix(".0")?))
        .or_else(|| answer.contains([';', '|', '\n']).then(several)?)
}

/// "B. Two.", where B is that.
fn as_both(answer: &str, options: &Offered) -> Option<Keys> {
    let place = options.iter().position(|(letter, text)| {
        let rest = options::without_label(answer.trim(), *letter);
        rest.is_some_and(|rest| without_stop(rest) == without_stop(text))
    });
    place.map(|at| 1 << at)
}

fn none_of(shown: &str, options: &Offered) -> String {
    let letters: Vec<String> = options.iter().map(|(letter, _)| letter.to_string()).collect();
    match letters.is_empty() {
        true => format!("this row has the answer “{shown}” but no options. Fill them in."),
        false => format!(
            "the answer “{shown}” is none of this row's options ({}). Correct it.",
            letters.join(", ")
        ),
    }
}
