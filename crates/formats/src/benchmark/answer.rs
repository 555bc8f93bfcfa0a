//! An answer cell to the letters of the keys.

use clipwright_core::text::{excerpt, fold};

/// Each answer is a letter, several ("A,C"), or an option's own text.
pub fn keys(answers: &[String], options: &[(char, String)]) -> Result<Vec<char>, String> {
    let mut keys = Vec::new();
    for answer in answers {
        keys.extend(letters_of(answer, options)?);
    }
    Ok(keys)
}

/// "B", "b", "(B)" or "B.".
pub fn letter(text: &str) -> Option<char> {
    let letter: char = fold(text).trim_matches(['(', ')', '.', ' ']).parse().ok()?;
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase())
}

fn letters_of(answer: &str, options: &[(char, String)]) -> Result<Vec<char>, String> {
    let folded = fold(answer);
    let offered = |letters: &Vec<char>| {
        !letters.is_empty() && letters.iter().all(|key| options.iter().any(|(letter, _)| letter == key))
    };
    let words = folded.split([',', ';', '/', '|', '&', '+', ' ']).filter(|word| !matches!(*word, "" | "and"));
    if let Some(letters) = words.map(letter).collect::<Option<Vec<_>>>().filter(offered) {
        return Ok(letters);
    }
    let shown = excerpt(answer, 40);
    let named: Vec<char> =
        options.iter().filter(|(_, text)| fold(text) == folded).map(|(letter, _)| *letter).collect();
    if folded.parse::<usize>().is_ok_and(|number| number <= options.len()) {
        return Err(format!(
            "the answer “{shown}” is a number, which could count from 0 or from 1. Write the option's letter."
        ));
    }
    // "AC", but not a word such as "BAD" or "Cab".
    let run: Vec<char> = answer.trim().chars().collect();
    match named.len() {
        1 => Ok(named),
        0 if options.is_empty() => {
            Err(format!("this row has the answer “{shown}” but no options. Fill them in."))
        }
        0 if run.is_sorted() && offered(&run) => Ok(run),
        0 => {
            let letters: Vec<String> = options.iter().map(|(letter, _)| letter.to_string()).collect();
            Err(format!(
                "the answer “{shown}” is none of this row's options ({}). Correct it.",
                letters.join(", ")
            ))
        }
        _ => Err(format!("the answer “{shown}” is the text of several options. Write the letter.")),
    }
}
