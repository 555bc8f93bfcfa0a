use clipwright_app::jobs::{JobId, JobProgress};

use super::Open;

/// Absent before the job has started, and after it has ended.
#[tauri::command]
#[specta::specta]
pub fn job_progress(session: Open<'_>, job: JobId) -> Option<JobProgress> {
    session.jobs.progress(job)
}

#[tauri::command]
#[specta::specta]
pub fn cancel_job(session: Open<'_>, job: JobId) {
    session.jobs.cancel(job);
}
