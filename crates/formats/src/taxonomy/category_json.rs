//! RefineShot's taxonomy file: `{category: {all: [terms], breakdown: {subclass: [terms]}}}`.
//!
//! We add optional members to a category, which RefineShot's code passes over. [`write`] lists them.

use clipwright_core::{
    id::CategoryId,
    taxonomy::{Category, Subclass, Taxonomy, Term},
    text::fold,
};
use serde_json::{Map, Value};

use super::outline::{Outline, TermEntry, names};
use crate::{FormatError, error::Warnings, json};

const LAYOUT: &str =
    r#"A taxonomy looks like {"lighting": {"breakdown": {"quality": ["Hard light", "Soft light"]}}}."#;

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Outline, FormatError> {
    let root = json::parse(text)?;
    let root = root.as_object().ok_or_else(|| layout_error("the file is not a JSON object"))?;
    if !root.values().any(Value::is_object) {
        return Err(layout_error("the file holds no category"));
    }
    let mut outline = Outline::default();
    for (name, body) in root {
        match body.as_object().filter(|_| !name.trim().is_empty()) {
            None => warnings.add(format!("“{name}” is no category with subclasses, and was passed over")),
            Some(_) if outline.has_category(name) => {
                return Err(FormatError::new(format!("the category “{name}” is there twice. Keep one.")));
            }
            Some(body) => {
                let body = Body { category: outline.category(name).id, place: name, members: body };
                body.read_terms(&mut outline, warnings)?;
                body.read_details(&mut outline, warnings)?;
            }
        }
    }
    Ok(outline)
}

struct Body<'a> {
    category: CategoryId,
    place: &'a str,
    members: &'a Map<String, Value>,
}

impl Body<'_> {
    fn member(&self, wanted: &str) -> Option<&Value> {
        self.members
            .iter()
            .find(|(name, value)| fold(name) == wanted && !value.is_null())
            .map(|(_, value)| value)
    }

    fn read_terms(&self, outline: &mut Outline, warnings: &mut Warnings) -> Result<(), FormatError> {
        let place = self.place;
        let breakdown = self.member("breakdown").and_then(Value::as_object);
        for (name, list) in
            breakdown.ok_or_else(|| layout_error(&format!("“{place}” has no “breakdown” into subclasses")))?
        {
            if outline.find_subclass(self.category, name).is_some() {
                return Err(FormatError::new(format!(
                    "“{place}” has the subclass “{name}” twice. Keep one."
                )));
            }
            let subclass = outline.subclass(self.category, name).id;
            for text in texts(list)
                .ok_or_else(|| layout_error(&format!("“{name}” in “{place}” is not a list of terms")))?
            {
                outline.term(subclass, &text, None, warnings)?;
            }
        }
        for text in self.member("all").and_then(texts).into_iter().flatten() {
            if outline.find_term(self.category, &text).is_none() {
                warnings.add(format!("in “{place}”, “{text}” is in no subclass and was left out"));
            }
        }
        Ok(())
    }

    fn read_details(&self, outline: &mut Outline, warnings: &mut Warnings) -> Result<(), FormatError> {
        type Setter = fn(&mut TermEntry, &Value) -> Option<()>;
        let by_term: [(&str, Setter); 6] = [
            ("definitions", |entry, value| text(value).map(|text| entry.term.definition = text)),
            ("aliases", |entry, value| texts(value).map(|texts| entry.term.aliases = texts)),
            ("implies", |entry, value| texts(value).map(|texts| entry.implies = texts)),
            ("overlaps", |entry, value| texts(value).map(|texts| entry.overlaps = texts)),
            ("excludes", |entry, value| texts(value).map(|texts| entry.excludes = texts)),
            ("questions", |entry, value| text(value).map(|text| entry.term.question = text)),
        ];
        let mut stray = |member: &str, name: &str| {
            warnings
                .add(format!("“{member}” in “{}” names “{name}”, which is not in its breakdown", self.place));
        };
        for (member, set) in by_term {
            for (name, value) in self.entries(member)? {
                match outline.find_term(self.category, name) {
                    Some(entry) => set(entry, value).ok_or_else(|| self.misshapen(member))?,
                    None => stray(member, name),
                }
            }
        }
        type Field = fn(&mut Subclass) -> &mut String;
        let by_subclass: [(&str, Field); 2] = [
            ("subclass_definitions", |one| &mut one.definition),
            ("subclass_questions", |one| &mut one.question),
        ];
        for (member, field) in by_subclass {
            for (name, value) in self.entries(member)? {
                match outline.find_subclass(self.category, name) {
                    Some(subclass) => *field(subclass) = text(value).ok_or_else(|| self.misshapen(member))?,
                    None => stray(member, name),
                }
            }
        }
        type Marker = fn(&mut Subclass);
        let lists: [(&str, Marker); 4] = [
            ("not_exclusive", |one| one.exclusive = false),
            ("mixable", |one| one.mixable = true),
            ("ordered", |one| one.ordered = true),
            ("close_neighbours", |one| (one.ordered, one.close_neighbours) = (true, true)),
        ];
        for (member, mark) in lists {
            for name in
                self.member(member).map_or(Some(Vec::new()), texts).ok_or_else(|| self.misshapen(member))?
            {
                match outline.find_subclass(self.category, &name) {
                    Some(subclass) => mark(subclass),
                    None => stray(member, &name),
                }
            }
        }
        let category = outline.category(self.place);
        category.definition = self.member("definition").and_then(text).unwrap_or_default();
        category.question = self.member("question").and_then(text).unwrap_or_default();
        Ok(())
    }

    fn entries(&self, member: &str) -> Result<impl Iterator<Item = (&String, &Value)>, FormatError> {
        let object = self.member(member).map(|value| value.as_object().ok_or_else(|| self.misshapen(member)));
        Ok(object.transpose()?.into_iter().flatten().filter(|(_, value)| !value.is_null()))
    }

    fn misshapen(&self, member: &str) -> FormatError {
        let shape = match member {
            "not_exclusive" | "mixable" | "ordered" | "close_neighbours" => r#"["subclass", …]"#,
            "definitions" | "subclass_definitions" | "questions" | "subclass_questions" => {
                r#"{"name": "text", …}"#
            }
            _ => r#"{"term": ["text", …], …}"#,
        };
        FormatError::new(format!("“{member}” in “{}” cannot be read. Write it as {shape}.", self.place))
    }
}

fn text(value: &Value) -> Option<String> {
    Some(value.as_str()?.trim().to_owned())
}

/// A count, such as 2, is a term too.
fn texts(list: &Value) -> Option<Vec<String>> {
    let term = |value: &Value| text(value).or_else(|| value.as_i64().map(|count| count.to_string()));
    list.as_array()?.iter().map(|value| term(value).filter(|text| !text.is_empty())).collect()
}

fn layout_error(cause: &str) -> FormatError {
    FormatError::new(format!("{cause}. {LAYOUT}"))
}

pub fn write(taxonomy: &Taxonomy) -> String {
    let categories =
        taxonomy.categories().iter().map(|category| (category.name.clone(), body(taxonomy, category)));
    format!("{:#}\n", Value::Object(categories.collect()))
}

fn body(taxonomy: &Taxonomy, category: &Category) -> Value {
    let subclasses = || taxonomy.subclasses_of(category.id).iter();
    let by_term = |value: &dyn Fn(&Term) -> Value| {
        said(taxonomy.terms_in(category.id).map(|term| (term.name.as_str(), value(term))))
    };
    let by_subclass =
        |text: fn(&Subclass) -> &str| said(subclasses().map(|one| (one.name.as_str(), text(one).into())));
    let those =
        |is: fn(&Subclass) -> bool| subclasses().filter(|one| is(one)).map(|one| one.name.as_str()).collect();
    let listed = |terms: &[Term]| terms.iter().map(|term| term.name.as_str()).collect::<Value>();
    let mut body = Map::from_iter([
        ("all".into(), taxonomy.terms_in(category.id).map(|term| term.name.as_str()).collect()),
        (
            "breakdown".into(),
            subclasses()
                .map(|subclass| (subclass.name.as_str(), listed(taxonomy.terms_of(subclass.id))))
                .collect(),
        ),
    ]);
    let ours = [
        ("definition", category.definition.as_str().into()),
        ("question", category.question.as_str().into()),
        ("subclass_definitions", by_subclass(|one| &one.definition)),
        ("subclass_questions", by_subclass(|one| &one.question)),
        ("not_exclusive", those(|one| !one.exclusive)),
        ("mixable", those(|one| one.mixable)),
        ("ordered", those(|one| one.ordered)),
        ("close_neighbours", those(|one| one.close_neighbours)),
        ("definitions", by_term(&|term| term.definition.as_str().into())),
        ("aliases", by_term(&|term| term.aliases.clone().into())),
        ("implies", by_term(&|term| names(taxonomy, &term.implies).into())),
        ("overlaps", by_term(&|term| names(taxonomy, &term.overlaps).into())),
        ("excludes", by_term(&|term| names(taxonomy, &term.excludes).into())),
        ("questions", by_term(&|term| term.question.as_str().into())),
    ];
    body.extend(
        ours.into_iter().filter(|(_, value)| !is_empty(value)).map(|(name, value)| (name.into(), value)),
    );
    body.into()
}

/// An object of the members that say something.
fn said<'a>(members: impl Iterator<Item = (&'a str, Value)>) -> Value {
    members.filter(|(_, value)| !is_empty(value)).collect()
}

fn is_empty(value: &Value) -> bool {
    value == "" || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}
