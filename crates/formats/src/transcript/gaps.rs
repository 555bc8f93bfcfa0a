//! Where a cue with broken times must have been: between the good ones around it in the file.

use clipwright_core::time::{Nanos, Span};

#[derive(Default)]
pub struct Gaps {
    found: Vec<Span>,
    last_end_ns: Nanos,
    is_open: bool,
}

impl Gaps {
    pub fn note_broken_cue(&mut self) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.found.push(Span { start_ns: self.last_end_ns, end_ns: Nanos::MAX });
        }
    }

    pub fn note_good_cue(&mut self, span: Span) {
        if let Some(gap) = self.found.last_mut().filter(|_| self.is_open) {
            gap.end_ns = span.start_ns;
        }
        (self.last_end_ns, self.is_open) = (span.end_ns, false);
    }

    /// Neighbours that touch leave no room for speech.
    pub fn into_spans(self) -> Vec<Span> {
        self.found.into_iter().filter(|gap| gap.end_ns > gap.start_ns).collect()
    }
}
