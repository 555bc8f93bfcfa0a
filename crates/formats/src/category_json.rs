//! RefineShot's taxonomy file: `{category: {all: [terms], breakdown: {subclass: [terms]}}}`.
//!
//! A category may also have `definitions: {term: text}`, which is our addition.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    taxonomy::{Category, Subclass, Taxonomy, Term},
    text::fold,
};
use serde_json::{Map, Value};

use crate::{FormatError, Read, encoding, error::Warnings, json};

/// ShotBench's taxonomy is 1.3 KB.
pub const MAX_BYTES: u64 = 16 << 20;
const LAYOUT: &str =
    r#"A taxonomy looks like {"lighting": {"breakdown": {"quality": ["Hard light", "Soft light"]}}}."#;

pub fn read(bytes: &[u8]) -> Result<Read<Taxonomy>, FormatError> {
    let mut warnings = Warnings::default();
    let root = json::parse(&encoding::decode(bytes, &mut warnings)?)?;
    let root = root.as_object().ok_or_else(|| layout_error("the file is not a JSON object"))?;
    let (mut categories, mut subclasses, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for ((name, body), position) in root.iter().zip(0..) {
        let Some(body) = body.as_object() else {
            warnings.add(format!("“{name}” has no subclasses and was passed over"));
            continue;
        };
        let category = Category::named(name.trim(), position);
        if !seen.insert(category.id) {
            return Err(FormatError::new(format!("the category “{name}” is there twice. Keep one.")));
        }
        read_category(&category, body, &mut subclasses, &mut terms, &mut warnings)?;
        categories.push(category);
    }
    if categories.is_empty() {
        return Err(layout_error("the file holds no category"));
    }
    Ok(warnings.with(Taxonomy::new(categories, subclasses, terms)))
}

fn read_category(
    category: &Category,
    body: &Map<String, Value>,
    subclasses: &mut Vec<Subclass>,
    terms: &mut Vec<Term>,
    warnings: &mut Warnings,
) -> Result<(), FormatError> {
    let member = |wanted: &str| body.iter().find(|(name, _)| fold(name) == wanted).map(|(_, value)| value);
    let place = &category.name;
    let breakdown = member("breakdown").and_then(Value::as_object);
    let breakdown =
        breakdown.ok_or_else(|| layout_error(&format!("“{place}” has no “breakdown” into subclasses")))?;
    let definitions = member("definitions").and_then(Value::as_object).into_iter().flatten();
    let definitions: HashMap<_, _> =
        definitions.filter_map(|(term, text)| Some((fold(term), text.as_str()?))).collect();

    let mut homes = HashMap::new();
    let mut seen = HashSet::new();
    for ((name, list), position) in breakdown.iter().zip(0..) {
        let subclass = Subclass::named(category.id, name.trim(), position);
        if !seen.insert(subclass.id) {
            return Err(FormatError::new(format!("“{place}” has the subclass “{name}” twice. Keep one.")));
        }
        let texts = texts(list)
            .ok_or_else(|| layout_error(&format!("“{name}” in “{place}” is not a list of terms")))?;
        for (text, position) in texts.into_iter().zip(0..) {
            match homes.insert(fold(text), name) {
                None => {
                    let definition = definitions.get(&fold(text)).map_or("", |text| text.trim()).to_owned();
                    terms.push(Term { definition, ..Term::named(&subclass, text, position) });
                }
                Some(home) if home == name => {
                    warnings.add(format!("“{name}” in “{place}” lists “{text}” twice"))
                }
                Some(home) => {
                    let message = format!(
                        "in “{place}”, “{text}” is under both “{home}” and “{name}”. Keep it in one."
                    );
                    return Err(FormatError::new(message));
                }
            }
        }
        subclasses.push(subclass);
    }
    for text in
        member("all").and_then(texts).into_iter().flatten().filter(|text| !homes.contains_key(&fold(text)))
    {
        warnings.add(format!("in “{place}”, “{text}” is in no subclass and was left out"));
    }
    Ok(())
}

fn texts(list: &Value) -> Option<Vec<&str>> {
    list.as_array()?.iter().map(|term| term.as_str().map(str::trim).filter(|text| !text.is_empty())).collect()
}

fn layout_error(cause: &str) -> FormatError {
    FormatError::new(format!("{cause}. {LAYOUT}"))
}
