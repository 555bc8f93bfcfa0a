//! A judge's verdicts, from files, laid beside a run's rows.

use std::{
    collections::{HashMap, VecDeque},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::RunId,
    scoring::{Row, Verdicts},
    text::count,
};
use clipwright_formats::{
    Read,
    run::{MAX_BYTES, verdicts},
};

use super::RunError;
use crate::{
    Result,
    diagnostic::{Code, Diagnostic, remarks_on},
    fs,
};

#[derive(Default)]
pub struct Judged {
    pub verdicts: Vec<Verdicts>,
    pub warnings: Vec<Diagnostic>,
}

impl Judged {
    pub fn read(paths: &[PathBuf], run: RunId, rows: &[Row]) -> Result<Self> {
        let mut judged = Self::default();
        paths.iter().try_for_each(|path| judged.add(path, run, rows))?;
        Ok(judged)
    }

    /// The file's name is the judge's. Where an id is repeated, verdicts and rows pair off in order.
    fn add(&mut self, path: &Path, run: RunId, rows: &[Row]) -> Result<()> {
        let Read { content: columns, warnings } = fs::read(path, MAX_BYTES, verdicts::read)?;
        let (judge, mut misfits) = (fs::name_of(path), Vec::new());
        for verdicts::Column { aspect, passed } in columns {
            let mut by_name: HashMap<&str, VecDeque<Option<bool>>> = HashMap::new();
            passed.iter().for_each(|(name, passed)| by_name.entry(name).or_default().push_back(*passed));
            let beside: Vec<_> =
                rows.iter().map(|row| by_name.get_mut(row.name.as_str())?.pop_front()).collect();
            if beside.iter().all(Option::is_none) {
                return Err(RunError::OtherVerdicts(path.to_owned()).into());
            }
            let beside: Vec<_> = beside.into_iter().map(Option::flatten).collect();
            let (unjudged, stray) = (
                beside.iter().filter(|passed| passed.is_none()).count(),
                by_name.values().map(VecDeque::len).sum(),
            );
            if unjudged > 0 {
                misfits.push(format!("no verdict on {}", count(unjudged, "reply")));
            }
            if stray > 0 {
                misfits.push(format!(
                    "{} for ids that the run does not have, or not as often",
                    count(stray, "verdict")
                ));
            }
            self.verdicts.push(Verdicts::new(run, aspect, &judge, beside));
        }
        misfits.dedup();
        let misfits = misfits.iter().map(|misfit| Code::RunDoesNotFit.about_file(path, misfit));
        let all = remarks_on(path, warnings).into_iter().chain(misfits);
        self.warnings.extend(all.map(|warning| warning.headed(&judge)));
        Ok(())
    }
}
