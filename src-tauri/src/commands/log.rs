use super::Open;
use crate::{
    error::{Failure, Reply},
    logging::{self, Log},
};

const LONGEST_TRACE: usize = 4000;

#[tauri::command]
#[specta::specta]
pub async fn read_log(session: Open<'_>) -> Reply<Log> {
    session.run(|session| logging::read(session.profile.log_folder()).map_err(Failure::other)).await
}

/// `trace` names the kind of error and places in the page's code, and is without the error's message.
#[tauri::command]
#[specta::specta]
pub fn log_page_fault(trace: String) {
    tracing::error!("fault in the page: {}", &trace[..trace.floor_char_boundary(LONGEST_TRACE)]);
}
