//! `ascope judge`.

mod json;
mod list;
mod search;
mod sheet;
mod text;

use std::process::ExitCode;

use ascope_case::judge::{Row, Sheet};
use ascope_case::{Case, link};
use ascope_engine::Files;
use ascope_engine::judge::{Subject, case_of};
use rust_i18n::t;

pub use self::sheet::{check_shared, sheet};
use crate::arguments::JudgeArguments;
use crate::request::Request;
use crate::{Failure, source_files, source_tensors};

pub fn command(arguments: &JudgeArguments) -> Result<ExitCode, Failure> {
    let of_case = &arguments.case;
    if of_case.writes_files() {
        return Err(Failure(t!("input.saves-nothing").into()));
    }
    let request = Request::read(of_case)?;
    let subject = Subject::new(&request.case, &request.files)?;
    if let Some(mut info) = subject.info().cloned() {
        // A line may give what the source still needs.
        info.errors.clear();
        source_tensors::check(of_case, &info)?;
        info.files_skipped.extend(request.skipped.clone());
        source_files::note_skipped(&info);
    }
    let context = Context {
        arguments,
        base: &request.case,
        files: &request.files,
        sheet: sheet(Sheet::of(&request.companions), &arguments.sharing)?,
    };
    match arguments.find_failing_shape {
        true => search::run(&context),
        false => list::run(&context, &subject),
    }
}

struct Context<'a> {
    arguments: &'a JudgeArguments,
    base: &'a Case,
    files: &'a Files,
    sheet: Sheet,
}

impl Context<'_> {
    /// None if the case needs a file, which a link cannot hold.
    fn link(&self, row: &Row) -> Option<String> {
        let mut case = case_of(row, self.base).ok()?;
        if !self.files.is_empty() || case.uses_files() {
            return None;
        }
        if case.source().is_some() {
            case = ascope_engine::describe(&case, self.files).ok()?.pin(&case);
        }
        let companions = self.sheet.fields().collect();
        link::share_with(&self.arguments.sharing.base, &case, &companions).ok()
    }
}
