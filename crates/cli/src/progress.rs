//! Shows that a command is at work. It is drawn on standard error, and only if that is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ascope_base::printable;
use ascope_case::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rust_i18n::t;

use crate::{lang, terminal};

/// A command that ends sooner shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// A line that is there until this is dropped.
pub struct Display {
    pub bar: ProgressBar,
    /// It keeps the line moving while a run reports nothing, as in an endless loop.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Display {
    /// The task, its stage and the time so far.
    pub fn spinner() -> Self {
        let display = Self::new("{spinner} {elapsed} {prefix}{wide_msg}", DELAY);
        display.begin("");
        display
    }

    pub fn counter(total: usize) -> Self {
        let display = Self::new("{bar:40} {pos}/{len}  {elapsed} + {eta}", Duration::ZERO);
        display.bar.set_length(total as u64);
        display
    }

    fn new(template: &str, delay: Duration) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is sound");
        let bar = ProgressBar::hidden().with_style(style);
        terminal::set_bar(Some(bar.clone()));
        let (target, painted) = (ProgressDrawTarget::stderr(), bar.clone());
        let (sender, receiver) = mpsc::channel();
        let goes_on = move |time| receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        let painter = (!target.is_hidden()).then(|| {
            thread::Builder::new().spawn(move || {
                if goes_on(delay) {
                    painted.set_draw_target(target);
                    painted.tick();
                    while goes_on(FRAME) {
                        painted.tick();
                    }
                }
            })
        });
        let painter = painter.and_then(Result::ok).map(|it| (sender, it));
        Self { bar, painter }
    }

    /// Starts on one of several runs.
    pub fn begin(&self, task: &str) {
        let task = printable(task).replace(['\n', '\t'], " ");
        self.bar.set_prefix(task + "  ");
        self.bar.set_message(t!("progress.running"));
    }

    /// What a run reports to. Between its stages, and past the end of one, nothing more is known.
    pub fn listener(&self) -> impl Fn(Progress) + use<> {
        let bar = self.bar.clone();
        move |Progress { stage, fraction }| {
            let percent = (fraction * 100.0).round();
            match percent < 99.0 {
                true => bar.set_message(format!("{} {percent}%", stage.label().text(lang()))),
                false => bar.set_message(t!("progress.running")),
            }
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.painter.take() {
            drop(sender);
            _ = painter.join();
        }
        self.bar.finish_and_clear();
        terminal::set_bar(None);
    }
}
