//! `undo`, `redo` and `log`.

use clipwright_app::{Project, Result, history::Stepped};
use jiff::{Timestamp, tz::TimeZone};

use crate::output::{Output, table};

pub fn stepped(stepped: &Stepped) -> Output {
    Output::new(stepped, &stepped.summary)
}

pub fn log(project: &Project) -> Result<Output> {
    let entries = project.log(u32::MAX)?;
    let zone = TimeZone::system();
    let rows = entries.iter().map(|entry| {
        let time = Timestamp::from_millisecond(entry.time_ms).unwrap_or_default().to_zoned(zone.clone());
        [time.strftime("%F %T").to_string(), entry.author.clone(), entry.action.clone(), entry.label.clone()]
    });
    Ok(Output::new(&entries, table(["time", "author", "action", "change"], rows)))
}
