//! `ascope judge`.

mod json;
mod list;
mod search;
mod settings;
mod text;

use std::process::ExitCode;

use ascope_case::judge::{JudgeSettings, Judgement, TestCase};
use ascope_case::{Case, link};
use ascope_engine::judge::{BaseCase, case_of};
use ascope_engine::request::LoadedCase;

pub use self::settings::{check_shared, settings};
use crate::Failure;
use crate::arguments::JudgeArguments;
use crate::files::System;

pub fn command(arguments: &JudgeArguments) -> Result<ExitCode, Failure> {
    arguments.case.check_writes_nothing()?;
    let loaded = arguments.case.request().load(&System)?;
    let base = BaseCase::new(&loaded.case, &loaded.files)?;
    // A line may give what the source still needs, so only names are checked.
    loaded.check_names(base.description())?;
    loaded.note_skipped(&mut base.description().clone(), &System);
    let context = Context {
        arguments,
        loaded: &loaded,
        settings: settings(JudgeSettings::of(&loaded.companions), &arguments.sharing)?,
    };
    match arguments.find_failing_shape {
        true => search::run(&context),
        false => list::run(&context, &base),
    }
}

struct Context<'a> {
    arguments: &'a JudgeArguments,
    loaded: &'a LoadedCase,
    settings: JudgeSettings,
}

/// A case of the list, once it has run.
struct JudgedCase {
    row: TestCase,
    case: Case,
    judgement: Judgement,
    link: Option<String>,
}

impl Context<'_> {
    /// None if the case needs a file, which a link cannot hold.
    fn link(&self, row: &TestCase) -> Option<String> {
        let (case, files) = (case_of(row, &self.loaded.case).ok()?, &self.loaded.files);
        if !files.is_empty() || case.uses_files() {
            return None;
        }
        let case = ascope_engine::describe(&case, files).ok()?.pin(&case);
        let companions = self.settings.fields().collect();
        link::share_with(&self.arguments.sharing.base, &case, &companions).ok()
    }
}
