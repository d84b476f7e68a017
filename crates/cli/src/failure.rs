//! Why a command ends without a result.

use std::io;

use ascope_case::Lang;
use ascope_case::judge::{LineError, SearchReport};
use ascope_engine::request::Refusal;
use rust_i18n::t;

pub enum Failure {
    Refused(Refusal),
    BadList(Vec<LineError>),
    /// A search in which every case was refused.
    NothingTried(Box<SearchReport>),
    Output(io::Error),
}

impl Failure {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Refused(refusal) => refusal.text(lang),
            Self::BadList(errors) => {
                let lines: Vec<_> = errors.iter().map(|error| error.text(lang)).collect();
                lines.join("\n")
            }
            Self::NothingTried(report) => report.sentences(lang).join("\n"),
            Self::Output(error) => t!("output.unwritable", cause = error).into(),
        }
    }
}

impl<T: Into<Refusal>> From<T> for Failure {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}
