//! Finding out what a run was asked, where its file does not say.

use std::sync::Arc;

use clipwright_core::{
    id::ReleaseId,
    release::Release,
    scoring::{Reader, Row, Run, bank::Bank},
    taxonomy::Taxonomy,
    text::count,
};

use crate::{Result, project::Snapshot};

/// How many of the newest are tried, where none is named.
const MOST_RELEASES: usize = 10;
const MOST_IMPORTS: usize = 5;

/// What a run could have been asked from.
pub struct Banks {
    /// Our own before the imports, and the newest first.
    releases: Vec<(Release, Bank)>,
    /// Absent where a release was named.
    items: Option<Bank>,
    pub(crate) taxonomy: Arc<Taxonomy>,
}

impl Snapshot {
    /// With a release, that alone. Without, the newest releases and the items, for each run to find its own among.
    pub fn banks(&self, release: Option<ReleaseId>) -> Result<Banks> {
        let newest =
            |is_import: bool| self.releases().into_iter().rev().filter(move |one| one.is_import == is_import);
        let releases = match release {
            Some(id) => vec![self.release(id)?],
            None => newest(false).take(MOST_RELEASES).chain(newest(true).take(MOST_IMPORTS)).collect(),
        };
        let with_bank = |release: Release| self.bank(Some(release.id)).map(|bank| (release, bank));
        Ok(Banks {
            releases: releases.into_iter().map(with_bank).collect::<Result<_>>()?,
            items: release.is_none().then(|| self.bank(None)).transpose()?,
            taxonomy: self.records.taxonomy.clone(),
        })
    }
}

impl Banks {
    pub(crate) fn of(&self, run: &Run) -> Option<&Bank> {
        let asked = self.releases.iter().find(|(release, _)| Some(release.id) == run.release);
        asked.map(|(_, bank)| bank).or(self.items.as_ref())
    }

    /// The release that was named, if one was.
    pub(crate) fn named(&self) -> Option<&(Release, Bank)> {
        self.releases.first().filter(|_| self.items.is_none())
    }

    /// Whose keys count: that release's, or today's.
    pub(crate) fn keys(&self) -> Option<&Bank> {
        self.named().map(|(_, bank)| bank).or(self.items.as_ref())
    }

    /// Those that explain the rows best.
    fn fitting(&self, rows: &[Row]) -> Vec<&(Release, Bank)> {
        let Some(items) = &self.items else { return self.releases.iter().collect() };
        // An import lacks the items that were written here.
        let among_items = items.explains(rows).map_or(0, |fit| fit.rows);
        let fit_of = |(release, bank): &(Release, Bank)| {
            bank.explains(rows).filter(|fit| !release.is_import || fit.rows >= among_items)
        };
        let fits: Vec<_> = self.releases.iter().filter_map(|one| Some((one, fit_of(one)?))).collect();
        let best = fits.iter().map(|&(_, fit)| fit).max();
        fits.into_iter().filter_map(|(one, fit)| (Some(fit) == best).then_some(one)).collect()
    }

    /// Finds what the run was asked, and fills in what its file leaves out. Gives what is amiss, or as the error two
    /// releases that it may equally have been asked.
    pub(super) fn complete(&self, run: &mut Run, rows: &mut [Row]) -> Result<Vec<String>, [String; 2]> {
        let fitting = self.fitting(rows);
        if let Some(rival) = rival(&fitting, rows) {
            return Err([fitting[0].0.name.clone(), rival.name.clone()]);
        }
        let (asked, mut misfits) = (fitting.first().map(|(release, _)| release), Vec::new());
        run.release = asked.map(|release| release.id);
        let completed = self.of(run).map(|bank| bank.complete(rows)).unwrap_or_default();
        if completed.borrowed > 0 && self.items.is_some() {
            let source =
                asked.map_or("the items as they are now".into(), |release| format!("“{}”", release.name));
            misfits.push(format!(
                "the file does not list the options of {}, so those of {source} are taken",
                count(completed.borrowed, "row")
            ));
        }
        if completed.unlike * 2 > completed.linked {
            misfits.push("most rows ask something else than the item with their id. Check that the run belongs to this project".into());
        }
        Ok(misfits)
    }
}

/// Another than the first, by whose options the replies' letters would mean something else. What went out from here
/// is likelier to have been asked than what came in, unless the replies are right more often by that.
fn rival<'a>(fitting: &[&'a (Release, Bank)], rows: &[Row]) -> Option<&'a Release> {
    let ((likeliest, bank), others) = fitting.split_first()?;
    if others.is_empty() || rows.iter().all(|row| !row.keys.is_empty()) {
        return None;
    }
    let completed = |bank: &Bank| {
        let mut rows = rows.to_vec();
        bank.complete(&mut rows);
        rows
    };
    let right = |rows: &[Row]| {
        rows.iter().filter(|row| !row.keys.is_empty() && Reader::Careful.read(row).picked == row.keys).count()
    };
    let differ = |(one, other): (&Row, &Row)| {
        !one.keys.is_empty()
            && !other.keys.is_empty()
            && one.keys != other.keys
            && one.options != other.options
    };
    let ours = completed(bank);
    let is_rival = |(other, bank): &(Release, Bank)| {
        let theirs = completed(bank);
        ours.iter().zip(&theirs).any(differ)
            && (other.is_import == likeliest.is_import || right(&theirs) > right(&ours))
    };
    others.iter().copied().find(|other| is_rival(other)).map(|(release, _)| release)
}
