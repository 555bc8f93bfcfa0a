//! XML as a flat series of events. No entity is ever fetched or expanded beyond HTML's own.

use quick_xml::{Reader, events::Event};

use crate::FormatError;

pub enum Step<'a> {
    Open(Element<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Element<'a> {
    pub name: &'a str,
    pub line: usize,
    attributes: Vec<(String, String)>,
}

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// Whatever prefix its namespace has.
    pub fn get_local(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| local(own) == name).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.trim().parse().ok()
    }
}

/// `p` for `tt:p`.
pub fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Whether the document's first element is one of these.
pub fn has_root(text: &str, names: &[&str]) -> bool {
    let first = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    let name = first.and_then(|tag| tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next());
    text.trim_start().starts_with('<') && name.is_some_and(|name| names.contains(&name))
}

pub fn walk(text: &str, mut visit: impl FnMut(Step<'_>)) -> Result<(), FormatError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted, mut depth) = (1, 0, 0usize);
    loop {
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let broken = |cause: &dyn std::fmt::Display| {
            FormatError::at(line, format!("this is not valid XML ({cause}). Save or download it again."))
        };
        match reader.read_event().map_err(|error| broken(&error))? {
            Event::Start(tag) => {
                depth += 1;
                let mut attributes = tag.attributes();
                // Looking for repeats takes time by the square of their number.
                let attributes = attributes
                    .with_checks(false)
                    .map(|one| {
                        one.map(|one| (one.key.as_ref().to_owned(), htmlize::unescape(one.value).into()))
                    })
                    .collect::<Result<_, _>>()
                    .map_err(|error| broken(&error))?;
                visit(Step::Open(Element { name: tag.name().as_ref(), line, attributes }));
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Step::Close(tag.name().as_ref()));
            }
            Event::Text(text) => visit(Step::Text(&text)),
            Event::CData(text) => visit(Step::Text(&text)),
            Event::GeneralRef(name) => visit(Step::Text(&htmlize::unescape(format!("&{};", &*name)))),
            Event::Eof if depth > 0 => return Err(broken(&"it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
