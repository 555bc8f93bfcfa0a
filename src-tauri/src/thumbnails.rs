//! `thumbnail://localhost/SOURCE_ID`, so that the page can use plain `<img>` elements. With `?NANOSECONDS`,
//! the frame at that time instead of the poster.

use std::sync::Mutex;

use clipwright_app::media;
use clipwright_core::id::RawId;
use tauri::{
    Manager, UriSchemeContext, UriSchemeResponder, Wry,
    http::{HeaderValue, Request, Response, StatusCode, header::CONTENT_TYPE},
};

use crate::session::{Session, locked};

/// A screenful of new thumbnails must not start a screenful of decoders.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub fn serve(context: UriSchemeContext<'_, Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let session = context.app_handle().state::<Session>().inner().clone();
    tauri::async_runtime::spawn_blocking(move || {
        let jpeg = jpeg(&session, request.uri().path().trim_start_matches('/'), request.uri().query());
        let status = if jpeg.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
        let mut response = Response::new(jpeg.unwrap_or_default());
        *response.status_mut() = status;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("image/jpeg"));
        responder.respond(response);
    });
}

fn jpeg(session: &Session, source: &str, at_ns: Option<&str>) -> Option<Vec<u8>> {
    let path = session.project().as_mut()?.media_path(source.parse::<RawId>().ok()?.into()).ok()?;
    let (fingerprint, cache) = (media::fingerprint(&path).ok()?, session.profile.media_cache());
    let _turn =
        (at_ns.is_some() || !media::has_poster(&path, &fingerprint, &cache)).then(|| locked(&ONE_AT_A_TIME));
    // The poster is made in a worker process, so a file that crashes its decoder never gets as far as this one.
    let poster = media::poster(&path, &fingerprint, &cache).ok()??;
    at_ns.map_or(Some(poster), |at_ns| media::snapshot(&path, at_ns.parse().ok()?).ok())
}
