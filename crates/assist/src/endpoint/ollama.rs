//! Ollama makes a message of each picture, drops the first messages until the rest fit its context, and answers
//! anyway. Only its count of the prompt's tokens shows that, beside what the text and each picture count for.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use clipwright_core::text::count;
use serde_json::Value;

use super::{
    chat::{Attachment, Request},
    error::{EndpointError, Result},
};

#[derive(Default)]
pub(super) struct PictureCount {
    /// By the pictures' size.
    costs: RefCell<HashMap<Vec<u8>, Cost>>,
    last_shortfall: Cell<Option<Shortfall>>,
}

/// In tokens.
#[derive(Clone, Copy)]
struct Cost {
    first: u64,
    each_further: u64,
}

#[derive(Clone, Copy)]
struct Shortfall {
    text_bytes: usize,
    kept: usize,
}

impl PictureCount {
    /// Spares the model a request that it has just shown to be too long.
    pub fn foresee(&self, request: &Request<'_>) -> Result<()> {
        let sent = pictures(request).len();
        match self.last_shortfall.get() {
            Some(Shortfall { text_bytes, kept }) if request.text.len() == text_bytes && sent > kept => {
                Err(too_many(kept, sent))
            }
            _ => Ok(()),
        }
    }

    pub fn verify(
        &self,
        request: &Request<'_>,
        answer: &Value,
        ask: impl Fn(&Request<'_>) -> Result<Value>,
    ) -> Result<()> {
        let (pictures, read) = (pictures(request), prompt_tokens(answer));
        let Some(&picture) =
            pictures.first().filter(|_| answer["system_fingerprint"] == "fp_ollama" && read > 0)
        else {
            return Ok(());
        };
        let tokens = |text: &str, copies: usize| {
            let attachments = &vec![Attachment::Jpeg(picture.to_vec()); copies];
            ask(&Request { text, attachments, most_tokens: 1, ..*request })
                .map(|answer| prompt_tokens(&answer))
        };
        let known = self.costs.borrow().get(size_of(picture)).copied();
        let cost = match known {
            Some(cost) => cost,
            None => {
                let [none, one, two] = [tokens("?", 0)?, tokens("?", 1)?, tokens("?", 2)?];
                let first = one.saturating_sub(none);
                // A context may hold only one.
                let each_further = Some(two.saturating_sub(one)).filter(|&more| more > 0).unwrap_or(first);
                Cost { first, each_further }
            }
        };
        self.costs.borrow_mut().insert(size_of(picture).to_vec(), cost);
        let (sent, kept) = (pictures.len(), cost.pictures_in(read.saturating_sub(tokens(request.text, 0)?)));
        if kept >= sent {
            return Ok(());
        }
        self.last_shortfall.set(Some(Shortfall { text_bytes: request.text.len(), kept }));
        Err(too_many(kept, sent))
    }
}

impl Cost {
    /// To the nearest, since the tokens between two messages vary a little.
    fn pictures_in(self, tokens: u64) -> usize {
        let further = (tokens + self.each_further / 2).checked_sub(self.first);
        further
            .and_then(|further| further.checked_div(self.each_further))
            .map_or(0, |further| further as usize + 1)
    }
}

fn pictures<'a>(request: &Request<'a>) -> Vec<&'a [u8]> {
    let jpeg = |attachment: &'a Attachment| match attachment {
        Attachment::Jpeg(bytes) => Some(&bytes[..]),
        Attachment::Wav(_) => None,
    };
    request.attachments.iter().filter_map(jpeg).collect()
}

/// The JPEG's frame header, as far as its height and width.
fn size_of(jpeg: &[u8]) -> &[u8] {
    jpeg.windows(9).find(|header| header.starts_with(&[0xFF, 0xC0, 0])).unwrap_or(jpeg)
}

fn prompt_tokens(answer: &Value) -> u64 {
    answer["usage"]["prompt_tokens"].as_u64().unwrap_or(0).min(u32::MAX.into())
}

fn too_many(kept: usize, sent: usize) -> EndpointError {
    EndpointError::TooLong { said: format!("Ollama kept only {kept} of {}", count(sent, "picture")) }
}
