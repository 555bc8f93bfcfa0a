//! What a model is told. Exports and runs both use this, so that their scores can be compared.

use crate::asked::Asked;

/// As in MuseBench, it says whether there are several keys, and never how many.
pub fn instruction(multi_select: bool) -> &'static str {
    match multi_select {
        true => {
            "More than one option may be right. Answer with the letters of all that are, separated by commas."
        }
        false => "Exactly one option is right. Answer with its letter.",
    }
}

pub fn prompt<'a>(stem: &str, options: impl IntoIterator<Item = &'a str>, multi_select: bool) -> String {
    let lines = ('A'..='Z').zip(options).map(|(letter, text)| format!("{letter}. {text}\n"));
    format!("{stem}\n{}{}", lines.collect::<String>(), instruction(multi_select))
}

impl Asked {
    pub fn prompt(&self) -> String {
        prompt(&self.stem, self.options.iter().map(|option| option.text.as_str()), self.multi_select)
    }
}
