//! Which backups are kept.

use std::collections::HashSet;

use jiff::{Timestamp, civil::Date, tz::TimeZone};

const NEWEST: usize = 3;
/// So many that were followed by a pause. Quick commands make none, and so push none out.
const BEFORE_A_PAUSE: usize = 4;
const PAUSE_MS: i64 = 60_000;

type Period = fn(Date) -> (i16, i16);

/// The last of each of so many days, weeks and months. Only those with a backup count, so a break costs none.
const PERIODS: [(usize, Period); 3] = [
    (7, |date| (date.year(), date.day_of_year())),
    (4, |date| (date.iso_week_date().year(), date.iso_week_date().week().into())),
    (6, |date| (date.year(), date.month().into())),
];

/// `times` are newest first. The first backup of the newest day is kept too.
pub fn times_to_keep(times: &[i64], zone: &TimeZone) -> HashSet<i64> {
    let date = |ms: i64| zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default()).date();
    let mut kept: HashSet<i64> = times.iter().copied().take(NEWEST).collect();
    let before_a_pause = times.windows(2).filter(|pair| pair[0] - pair[1] >= PAUSE_MS).map(|pair| pair[1]);
    kept.extend(before_a_pause.take(BEFORE_A_PAUSE));
    kept.extend(times.iter().take_while(|&&time| date(time) == date(times[0])).last());
    for (most, period) in PERIODS {
        let mut seen = HashSet::new();
        kept.extend(times.iter().filter(|&&time| seen.insert(period(date(time)))).take(most));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR_MS: i64 = 3_600_000;

    /// What is left, newest first, when they are thinned as each is made.
    fn left_of(made: impl IntoIterator<Item = i64>) -> Vec<i64> {
        made.into_iter().fold(Vec::new(), |mut times, time| {
            times.insert(0, time);
            let kept = times_to_keep(&times, &TimeZone::UTC);
            times.retain(|time| kept.contains(time));
            times
        })
    }

    #[test]
    fn quick_commands_push_out_only_each_other() {
        let work = [1, 2, 3, 4].map(|hour| hour * HOUR_MS);
        let left = left_of(work.into_iter().chain((0..500).map(|second| 5 * HOUR_MS + second * 1000)));
        assert_eq!(left.len(), NEWEST + work.len());
        assert!(work.iter().all(|time| left.contains(time)));
    }

    #[test]
    fn a_year_of_work_leaves_days_weeks_and_months() {
        let left = left_of((0..365 * 24).map(|hour| hour * HOUR_MS));
        let mut days_ago: Vec<_> = left.iter().map(|time| 364 - time / (24 * HOUR_MS)).collect();
        days_ago.dedup();
        // 1970 ended on a Thursday.
        assert_eq!(days_ago, [0, 1, 2, 3, 4, 5, 6, 11, 18, 31, 61, 92, 122, 153]);
    }
}
