//! All that the command prints goes through here.
//!
//! Any of it may quote a stranger's source or link, so it is stripped of what would drive a terminal.
//! A stream that is closed or full makes no panic, and a progress bar gets out of the way.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use ascope_base::{is_unprintable, printable};
use indicatif::ProgressBar;
use rust_i18n::t;
use serde_json::Value;

use crate::Failure;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn print(text: &str) -> Result<(), Failure> {
    unless_unread(between_frames(|| {
        writeln!(io::stdout(), "{}", printable(text))
    }))
}

/// JSON has escapes, so its strings lose nothing.
pub fn print_json(value: &Value) -> Result<(), Failure> {
    let mut text = String::new();
    for letter in format!("{value:#}").chars() {
        match is_unprintable(letter) {
            true => text += &format!("\\u{:04x}", u32::from(letter)),
            false => text.push(letter),
        }
    }
    print(&text)
}

pub fn note(text: &str) {
    complain(&t!("note", text = text));
}

pub fn error(text: &str) {
    complain(&t!("error", text = text));
}

/// On standard error. If that fails there is nowhere left to say so, and the exit status still holds.
pub fn complain(text: &str) {
    _ = between_frames(|| writeln!(io::stderr(), "{}", printable(text)));
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn unless_unread(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

/// The bar that printing is to work around.
pub fn set_bar(bar: Option<ProgressBar>) {
    *BAR.lock().unwrap_or_else(PoisonError::into_inner) = bar;
}

pub fn between_frames<T>(write: impl FnOnce() -> T) -> T {
    let bar = BAR.lock().unwrap_or_else(PoisonError::into_inner).clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
