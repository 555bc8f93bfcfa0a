//! Warnings that hold for many rows, each said once.

use crate::error::Warnings;

const PLACES_LISTED: usize = 10;

#[derive(Default)]
pub struct Remarks(Vec<Remark>);

struct Remark {
    message: &'static str,
    places: Vec<String>,
    rows: usize,
}

impl Remarks {
    /// `place` is such as "line 7".
    pub fn add(&mut self, message: &'static str, place: impl FnOnce() -> String) {
        let at = self.0.iter().position(|remark| remark.message == message).unwrap_or_else(|| {
            self.0.push(Remark { message, places: Vec::new(), rows: 0 });
            self.0.len() - 1
        });
        let remark = &mut self.0[at];
        remark.rows += 1;
        remark.places.extend((remark.rows <= PLACES_LISTED).then(place));
    }

    pub fn report(self, warnings: &mut Warnings) {
        for Remark { message, places, rows } in self.0 {
            let (places, more) = (places.join(", "), if rows > PLACES_LISTED { ", …" } else { "" });
            warnings.add(match rows {
                1 => format!("{places}: {message}"),
                _ => format!("{}: {message} ({places}{more})", clipwright_core::text::count(rows, "row")),
            });
        }
    }
}
