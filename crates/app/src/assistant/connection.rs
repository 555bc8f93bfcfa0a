//! Finding out what an endpoint can do. Nothing of any project is sent.

use std::path::Path;

use clipwright_assist::endpoint::{Attachment, EndpointError, Request};
use clipwright_core::assistant::Shape;
use clipwright_media::{
    Rgba, Size,
    cut::{Treatment, sample},
};
use serde::Serialize;

use super::{
    Endpoint,
    model::{Model, Waiting},
};
use crate::{Profile, Result, jobs::Onlooker};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Connection {
    pub model: String,
    pub json: Ability,
    pub pictures: Ability,
    pub sound: Ability,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Ability {
    pub works: bool,
    pub detail: String,
}

impl Profile {
    pub fn models(&self, endpoint: &Endpoint, onlooker: &dyn Onlooker) -> Result<Vec<String>> {
        Ok(self.client(endpoint)?.models(&Waiting(onlooker))?)
    }

    /// Sends a question, a grey square and a second of silence.
    pub fn test_endpoint(&self, endpoint: &Endpoint, onlooker: &dyn Onlooker) -> Result<Connection> {
        let model = Model::at(endpoint, self, onlooker)?;
        let shape = Shape::Object(vec![("ready", "whether you can read this", Shape::Flag)]);
        let (text, schema) = (format!("Reply with only {}", shape.description()), shape.schema());
        let most_tokens = endpoint.limits.reply_tokens;
        let request =
            Request { text: &text, attachments: &[], schema: Some(&schema), temperature: 0.0, most_tokens };
        onlooker.doing("Asking for JSON");
        let (works, detail) = match shape.read(&model.reply(request)?.text) {
            Err(why) => (false, format!("The reply could not be used: {why}. Most jobs will fail.")),
            Ok(_) if model.client.takes_schemas() => {
                (true, "It replies in the form that is asked for.".into())
            }
            Ok(_) => {
                (true, "The server takes no schema, so more replies will have to be asked for again.".into())
            }
        };

        let accepts = |what: &str, attachment| {
            onlooker.doing(&format!("Sending {what}"));
            let attachments = &[attachment];
            match model.chat(&Request {
                text: "What is this, in one word?",
                attachments,
                schema: None,
                ..request
            }) {
                Ok(_) => Ok(Ability { works: true, detail: format!("It accepted {what}.") }),
                Err(EndpointError::Cancelled) => Err(EndpointError::Cancelled),
                Err(error) => Ok(Ability { works: false, detail: error.to_string() }),
            }
        };
        let grey = Rgba { size: Size { width: 64, height: 64 }, bytes: [128, 128, 128, 255].repeat(64 * 64) };
        let grey = sample::still_jpeg(Path::new("the test picture"), &grey, &Treatment::default())?;
        Ok(Connection {
            json: Ability { works, detail },
            pictures: accepts("a picture", Attachment::Jpeg(grey))?,
            sound: accepts("a sound", Attachment::Wav(sample::wav(&[0; 16_000])))?,
            model: model.name,
        })
    }
}
