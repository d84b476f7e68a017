//! `ascope judge`.

mod json;
mod list;
mod search;
mod settings;
mod text;

use std::cell::Cell;
use std::process::ExitCode;

use ascope_case::judge::{JudgeSettings, Judgement, TestCase};
use ascope_case::{Case, link};
use ascope_engine::judge::{BaseCase, case_of};
use ascope_engine::request::LoadedCase;
use rust_i18n::t;

pub use self::settings::{check_shared, settings};
use crate::Failure;
use crate::arguments::JudgeArguments;
use crate::files::System;
use crate::progress::Display;
use crate::terminal::note;

/// A longer link would bury the findings around it.
const SHORT_LINK: usize = 300;

pub fn command(arguments: &JudgeArguments) -> Result<ExitCode, Failure> {
    arguments.case.check_writes_nothing()?;
    let display = Display::spinner();
    let loaded = arguments.case.request().load(&System)?;
    let base = BaseCase::new(&loaded.case, &loaded.files)?;
    // A line may give what the source still needs, so only names are checked.
    loaded.check_names(base.description())?;
    loaded.note_skipped(&mut base.description().clone(), &System);
    let context = Context {
        arguments,
        loaded: &loaded,
        settings: settings(JudgeSettings::of(&loaded.companions), &arguments.sharing)?,
        display,
        has_withheld_link: Cell::new(false),
    };
    let status = match arguments.find_failing_shape {
        true => search::run(&context),
        false => list::run(&context, &base),
    }?;
    if context.has_withheld_link.get() {
        note(&t!("judge.links-withheld"));
    }
    Ok(status)
}

struct Context<'a> {
    arguments: &'a JudgeArguments,
    loaded: &'a LoadedCase,
    settings: JudgeSettings,
    display: Display,
    has_withheld_link: Cell<bool>,
}

/// A case of the list, once it has run.
struct JudgedCase {
    row: TestCase,
    case: Case,
    judgement: Judgement,
    link: Option<String>,
}

impl Context<'_> {
    /// None if the case needs a file, which a link cannot hold, or if it is long and was not asked for.
    fn link(&self, row: &TestCase) -> Option<String> {
        let (case, files) = (case_of(row, &self.loaded.case).ok()?, &self.loaded.files);
        if !files.is_empty() || case.uses_files() {
            return None;
        }
        let is_wanted = self.arguments.links || self.arguments.case.json;
        // One that holds source is long, and takes a compilation to make.
        if is_wanted || case.source().is_none() {
            let case = ascope_engine::describe(&case, files).ok()?.pin(&case);
            let companions = self.settings.fields().collect();
            let link = link::share_with(&self.arguments.sharing.base, &case, &companions).ok()?;
            if is_wanted || link.len() <= SHORT_LINK {
                return Some(link);
            }
        }
        self.has_withheld_link.set(true);
        None
    }
}
