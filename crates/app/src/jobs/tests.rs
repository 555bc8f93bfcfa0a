use super::*;
use crate::{
    AppError,
    exchange::import::ImportOptions,
    project::workshop::{Workshop, stems},
};

#[test]
fn of_two_jobs_each_is_watched_and_cancelled_alone() {
    let (workshop, jobs) = (Workshop::with_items(0), Jobs::default());
    let project = workshop.open_as("Ann");
    let [cancelled, kept] = [1, 2].map(|id| jobs.start(JobId(id)));
    kept.report(3, 4);
    assert_eq!([1, 2].map(|id| jobs.progress(JobId(id)).unwrap().done), [0, 3]);

    jobs.cancel(JobId(1));
    let import = |job: Arc<Job>, rows| {
        project.reporting_to(job.clone()).import(workshop.sheet(rows), &ImportOptions::default(), &*job)
    };
    assert!(matches!(import(cancelled, 0..5), Err(AppError::Cancelled)));
    assert_eq!(import(kept, 5..6).unwrap().added, 1);
    assert_eq!(stems(&project), ["Why 5?"]);
    assert_eq!([1, 2].map(|id| jobs.progress(JobId(id))), [None, None]);
}
