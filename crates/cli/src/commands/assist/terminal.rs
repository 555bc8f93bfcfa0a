//! What the assistant says on standard error while it works.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use clipwright_app::{
    Progress, Result,
    assistant::{Endpoint, KEY_VARIABLE},
    jobs::Onlooker,
};
use clipwright_core::text::excerpt;

use crate::{Context, interrupt::Interrupt};

/// The saved endpoint, after saying so if it is not on this machine.
pub fn announced(context: &Context, model: Option<String>) -> Result<Endpoint> {
    let card = context.profile.required_endpoint()?;
    if let Some(server) = &card.key_withheld_for {
        eprintln!("notice: {}", withheld(server));
    }
    let endpoint = card.endpoint.with_model(model);
    if let Some(notice) = endpoint.notice()? {
        eprintln!("notice: {}", excerpt(&notice, usize::MAX));
    }
    Ok(endpoint)
}

pub fn withheld(server: &str) -> String {
    format!(
        "the key in {KEY_VARIABLE} belongs to {server}, so it is not sent here. If it is this server's, run \
         `clipwright assist key --from-environment`."
    )
}

/// One line of a terminal, gone when the work is. Logs get only what holds the work up.
#[derive(Default)]
pub struct StatusLine {
    percent: AtomicUsize,
}

fn show(line: &str) {
    if io::stderr().is_terminal() {
        write!(io::stderr(), "\r\x1b[K{line}").ok();
    }
}

impl Progress for StatusLine {
    fn report(&self, done: usize, total: usize) {
        self.percent.store(100 * done / total.max(1), Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        Interrupt.is_cancelled()
    }
}

impl Onlooker for StatusLine {
    fn doing(&self, what: &str) {
        show(&format!("{:3}%  {}", self.percent.load(Relaxed), excerpt(what, 70)));
    }

    fn held_up(&self, why: Option<&str>) {
        if let Some(why) = why {
            show("");
            writeln!(io::stderr(), "{why}").ok();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        show("");
    }
}
