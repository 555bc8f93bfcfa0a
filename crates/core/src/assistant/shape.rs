//! The form of a reply, from which come its JSON Schema, its description in the prompt, and its validation.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::{
    scoring::after_reasoning,
    text::{excerpt, fold},
};

#[derive(Clone, Debug)]
pub enum Shape {
    /// Not blank, and of at most so many characters.
    Text(usize),
    Flag,
    /// From 0 to 1.
    Fraction,
    Whole(RangeInclusive<u32>),
    OneOf(Vec<String>),
    List(RangeInclusive<usize>, Box<Shape>),
    /// Each field's name, meaning and shape. A model writes them in this order.
    Object(Vec<(&'static str, &'static str, Shape)>),
}

impl Shape {
    pub fn list(length: RangeInclusive<usize>, of: Self) -> Self {
        Self::List(length, Box::new(of))
    }

    /// Within what OpenAI's strict mode allows: every field required, and no others.
    pub fn schema(&self) -> Value {
        match self {
            Self::Text(most) => json!({ "type": "string", "minLength": 1, "maxLength": most }),
            Self::Flag => json!({ "type": "boolean" }),
            Self::Fraction => json!({ "type": "number", "minimum": 0, "maximum": 1 }),
            Self::Whole(range) => {
                json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
            }
            Self::OneOf(names) => json!({ "type": "string", "enum": names }),
            Self::List(length, of) => {
                json!({ "type": "array", "items": of.schema(), "minItems": length.start(), "maxItems": length.end() })
            }
            Self::Object(fields) => {
                let properties: Map<_, _> =
                    fields.iter().map(|(name, _, shape)| (name.to_string(), shape.schema())).collect();
                let required: Vec<_> = properties.keys().collect();
                json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
            }
        }
    }

    /// Servers hold a model to the schema without showing it, so the prompt has to say the same. It is prose,
    /// since small models copy whatever looks like JSON.
    pub fn description(&self) -> String {
        match self {
            Self::Text(most) => format!("text of up to {most} characters"),
            Self::Flag => "true or false".into(),
            Self::Fraction => "a number from 0 to 1".into(),
            Self::Whole(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Self::OneOf(names) => format!("one of {}", json!(names)),
            Self::List(length, of) if length.start() == length.end() => {
                format!("a list of exactly {}, each {}", length.end(), of.description())
            }
            Self::List(length, of) => {
                format!("a list of {} to {}, each {}", length.start(), length.end(), of.description())
            }
            Self::Object(fields) => {
                let field = |(name, meaning, shape): &(_, _, Self)| {
                    format!(" In {name}, give {meaning} ({}).", shape.description())
                };
                format!("a JSON object.{}", fields.iter().map(field).collect::<String>())
            }
        }
    }

    /// The object in a reply, which may follow the model's thinking or sit in a code block. The error is for
    /// the model as well as for people.
    pub fn read(&self, reply: &str) -> Result<Value, String> {
        let reply = reply.trim();
        let answer = if reply.starts_with('{') { reply } else { after_reasoning(reply) };
        let json = &answer[answer.find('{').ok_or("it holds no JSON object")?..];
        let value = serde_json::Deserializer::from_str(json).into_iter::<Value>().next().and_then(Result::ok);
        self.checked(&value.ok_or("its JSON is broken")?, "the reply")
    }

    /// With texts trimmed, and without fields that were not asked for.
    fn checked(&self, value: &Value, place: &str) -> Result<Value, String> {
        let wrong = || {
            format!(
                "{place} is {}, not {}",
                excerpt(&value.to_string(), 40),
                excerpt(&self.description(), 80)
            )
        };
        let keep = |is_right: bool| if is_right { Ok(value.clone()) } else { Err(wrong()) };
        match (self, value) {
            (Self::Text(most), Value::String(text)) if (1..=*most).contains(&text.trim().chars().count()) => {
                Ok(text
                    .replace(char::is_control, " ")
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
                    .into())
            }
            (Self::Flag, Value::Bool(_)) => keep(true),
            (Self::Fraction, _) => keep(value.as_f64().is_some_and(|number| (0.0..=1.0).contains(&number))),
            (Self::Whole(range), _) => keep(
                value
                    .as_u64()
                    .and_then(|number| u32::try_from(number).ok())
                    .is_some_and(|number| range.contains(&number)),
            ),
            (Self::OneOf(names), Value::String(text)) => {
                let name = names.iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
                name.map(|name| name.as_str().into()).ok_or_else(wrong)
            }
            (Self::List(length, of), Value::Array(entries)) if length.contains(&entries.len()) => {
                entries.iter().map(|entry| of.checked(entry, &format!("an entry of {place}"))).collect()
            }
            (Self::Object(fields), Value::Object(object)) => {
                let field = |(name, meaning, shape): &(&str, &str, Self)| {
                    let value = object.get(*name).ok_or_else(|| format!("{place} lacks \"{name}\""))?;
                    // Small models fill a field with what they were told of it.
                    let is_echo = |text: &str| {
                        fold(text.trim_end_matches('.')) == *meaning || text.contains(&shape.description())
                    };
                    if value.as_str().is_some_and(is_echo) {
                        return Err(format!("\"{name}\" only repeats the instructions"));
                    }
                    Ok((name.to_string(), shape.checked(value, &format!("\"{name}\""))?))
                };
                fields.iter().map(field).collect::<Result<Map<_, _>, String>>().map(Value::Object)
            }
            _ => Err(wrong()),
        }
    }
}
