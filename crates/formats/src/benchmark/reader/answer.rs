//! An answer cell to the keys among a row's options.

use clipwright_core::text::{excerpt, fold};
use serde_json::Value;

use super::{Numbers, cell, options};

/// One bit for each option that is a key.
pub type Keys = u32;

pub enum Answer {
    Certain(Keys),
    /// What the number gives in each of [`WAYS`], where that is possible. The whole file decides.
    Number {
        shown: String,
        keys: [Option<Keys>; 3],
    },
}

pub const WAYS: [Numbers; 3] = [Numbers::FromZero, Numbers::FromOne, Numbers::Text];

type Offered = [(char, String)];

/// Each answer is a letter, several ("A,C"), an option's own text, or its number.
pub fn read(answer: &Value, options: &Offered) -> Result<Answer, String> {
    let whole = cell::plain(answer);
    let is_an_option =
        answer.is_string() && !is_letters(&whole) && with_text(&whole, options).count_ones() == 1;
    // An option may itself look like a list.
    let answers =
        if is_an_option && !whole.trim().is_empty() { vec![whole.to_string()] } else { cell::list(answer) };
    if let Some(numbers) = numbers(&answers, options) {
        let counted = |first: u32| {
            let letters =
                numbers.iter().map(|number| char::from_u32(number.checked_sub(first)? + u32::from('A')));
            with_letters(&letters.collect::<Option<Vec<_>>>()?, options)
        };
        let named = answers.iter().try_fold(0, |keys, answer| {
            let named = [with_text(answer, options), with_text(answer.trim_end_matches(".0"), options)];
            named.into_iter().find(|named| named.count_ones() == 1).map(|named| keys | named)
        });
        match [counted(0), counted(1), named] {
            [None, None, None] => {}
            [None, None, Some(keys)] => return Ok(Answer::Certain(keys)),
            keys => return Ok(Answer::Number { shown: excerpt(&whole, 40), keys }),
        }
    }
    answers.iter().try_fold(0, |keys, answer| Ok(keys | worded(answer, options)?)).map(Answer::Certain)
}

/// The letters of the keys, where nobody can be asked what a number means.
pub fn keys(answers: &[String], options: &Offered) -> Result<Vec<char>, String> {
    match read(&answers.into(), options)? {
        Answer::Certain(keys) => Ok(options
            .iter()
            .enumerate()
            .filter(|(at, _)| keys >> at & 1 == 1)
            .map(|(_, (letter, _))| *letter)
            .collect()),
        Answer::Number { shown, .. } => Err(format!(
            "the answer “{shown}” is a number, which could count from 0 or from 1. Write the option's letter."
        )),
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

fn is_letters(answer: &str) -> bool {
    words(answer).all(|word| letter(word).is_some())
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

/// Letter case and spacing count only where they tell options apart.
fn with_text(answer: &str, options: &Offered) -> Keys {
    let matching = |is_same: &dyn Fn(&str) -> bool| {
        options
            .iter()
            .enumerate()
            .filter(|(_, (_, text))| is_same(text))
            .fold(0, |keys, (at, _)| keys | 1 << at)
    };
    match matching(&|text| text == answer) {
        0 => {
            let folded = fold(answer);
            matching(&|text| fold(text) == folded)
        }
        exact => exact,
    }
}

fn worded(answer: &str, options: &Offered) -> Result<Keys, String> {
    let letters = words(answer).map(letter).collect::<Option<Vec<_>>>();
    if let Some(keys) = letters.and_then(|letters| with_letters(&letters, options)) {
        return Ok(keys);
    }
    let shown = excerpt(answer, 40);
    match with_text(answer, options) {
        0 => {}
        keys if keys.count_ones() == 1 => return Ok(keys),
        _ => return Err(format!("the answer “{shown}” is the text of several options. Write the letter.")),
    }
    // "B. Two.", where B is that.
    let labelled = options.iter().position(|(letter, text)| {
        options::without_letter(answer.trim(), *letter).is_some_and(|rest| fold(rest) == fold(text))
    });
    // "AC", but not a word such as "BAD" or "Cab".
    let run: Vec<char> = answer.trim().chars().collect();
    let run = || with_letters(&run, options).filter(|_| run.is_sorted());
    let several_texts = || {
        let named = answer.split([';', '|', '\n']).map(|text| with_text(text.trim(), options));
        named.into_iter().try_fold(0, |keys, named| (named.count_ones() == 1).then_some(keys | named))
    };
    labelled.map(|at| 1 << at).or_else(run).or_else(several_texts).ok_or_else(|| {
        let letters: Vec<String> = options.iter().map(|(letter, _)| letter.to_string()).collect();
        match letters.is_empty() {
            true => format!("this row has the answer “{shown}” but no options. Fill them in."),
            false => format!(
                "the answer “{shown}” is none of this row's options ({}). Correct it.",
                letters.join(", ")
            ),
        }
    })
}
