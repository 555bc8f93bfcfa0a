//! `undo`, `redo` and `log`.

use clipwright_app::{Project, Result, project::Stepped};
use jiff::{Timestamp, tz::TimeZone};

use crate::output::{Output, table};

pub fn stepped(stepped: &Stepped) -> Output {
    Output::new(stepped, &stepped.summary)
}

pub fn log(project: &Project) -> Result<Output> {
    let entries = project.log(u32::MAX)?;
    let rows = entries.iter().map(|entry| {
        [local_time(entry.time_ms), entry.author.clone(), entry.action.clone(), entry.label.clone()]
    });
    Ok(Output::new(&entries, table(["time", "author", "action", "change"], rows)))
}

pub fn local_time(time_ms: i64) -> String {
    let time = Timestamp::from_millisecond(time_ms).unwrap_or_default();
    time.to_zoned(TimeZone::system()).strftime("%F %T").to_string()
}
