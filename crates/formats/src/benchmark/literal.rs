//! A flat list or dictionary written into a cell, as JSON or as Python prints it. Parsed, never evaluated.

use serde_json::{Map, Value};

pub fn parse(text: &str) -> Option<Value> {
    let mut cursor = Cursor(text.trim());
    let value = if cursor.take('[') {
        let mut values = Vec::new();
        cursor.until(']', |cursor| cursor.scalar().map(|text| values.push(text.into())))?;
        Value::Array(values)
    } else if cursor.take('{') {
        let mut members = Map::new();
        cursor.until('}', |cursor| {
            let name = cursor.scalar().filter(|_| cursor.take(':'))?;
            // A repeated name would silently lose an option.
            members.insert(name, cursor.scalar()?.into()).is_none().then_some(())
        })?;
        Value::Object(members)
    } else {
        return None;
    };
    cursor.0.is_empty().then_some(value)
}

/// `['a.jpg', 'b.jpg']`, as Python's `repr` writes it.
pub fn python_list<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    let quoted = |text: T| {
        let text = text.as_ref();
        let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
        let mut quoted = String::from(quote);
        for c in text.chars() {
            match c {
                _ if c == quote || c == '\\' => quoted.extend(['\\', c]),
                _ if c.is_control() => quoted += &format!("\\x{:02x}", u32::from(c)),
                _ => quoted.push(c),
            }
        }
        quoted.push(quote);
        quoted
    };
    format!("[{}]", texts.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}

struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn take(&mut self, mark: char) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn until(&mut self, close: char, mut element: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while !self.take(close) {
            element(self)?;
            // NumPy prints no commas.
            let is_spaced = self.0.starts_with([' ', '\n']) && self.0.trim_start().starts_with(['\'', '"']);
            if !self.take(',') && !is_spaced {
                return self.take(close).then_some(());
            }
        }
        Some(())
    }

    /// A quoted text, or a number as it was typed.
    fn scalar(&mut self) -> Option<String> {
        if let Some(quote) = ['"', '\''].into_iter().find(|&quote| self.take(quote)) {
            return self.quoted(quote);
        }
        let (number, rest) = self.0.split_at(self.0.find([',', ':', ']', '}'])?);
        self.0 = rest;
        number.trim().parse::<f64>().is_ok_and(f64::is_finite).then(|| number.trim().to_owned())
    }

    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' => match self.next()? {
                    'n' => text.push('\n'),
                    'r' => text.push('\r'),
                    't' => text.push('\t'),
                    'b' => text.push('\u{8}'),
                    'f' => text.push('\u{c}'),
                    'x' => text.push(char::from_u32(self.hex(2)?)?),
                    'u' => text.push(self.utf16()?),
                    'U' => text.push(char::from_u32(self.hex(8)?)?),
                    mark @ ('\\' | '\'' | '"' | '/') => text.push(mark),
                    other => text.extend(['\\', other]),
                },
                c if c == quote => return Some(text),
                c => text.push(c),
            }
        }
    }

    fn utf16(&mut self) -> Option<char> {
        let first = self.hex(4)?;
        char::from_u32(first).or_else(|| {
            self.0 = self.0.strip_prefix("\\u")?;
            char::decode_utf16([first as u16, self.hex(4)? as u16]).next()?.ok()
        })
    }

    fn hex(&mut self, digits: usize) -> Option<u32> {
        (0..digits).try_fold(0, |number, _| Some(number << 4 | self.next()?.to_digit(16)?))
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.0.chars();
        let next = chars.next();
        self.0 = chars.as_str();
        next
    }
}
