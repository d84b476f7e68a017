//! Answers the judge's requests.

use std::cell::RefCell;

use ascope_case::Message;
use ascope_engine::judge::{self, BaseCase, Search, TRIES, no_files};
use wasm_bindgen::JsValue;

use super::tensor_files::load_all;
use crate::encode;
use crate::judging::{JudgeRequest, TestList};
use crate::worker::progress_reporter;

thread_local! {
    static SEARCH: RefCell<Option<Search>> = const { RefCell::new(None) };
}

pub fn answer(request: JudgeRequest) -> Result<JsValue, Message> {
    match request {
        JudgeRequest::ExpandList { base, list } => {
            let files = load_all(&base)?;
            let subject = BaseCase::new(&base.case, &files)?;
            let defaults = subject.defaults(&[]);
            let rows = subject.rows(list.as_ref().unwrap_or(&defaults.cases), &no_files);
            Ok(encode(&TestList { defaults, rows }))
        }
        JudgeRequest::Judge { job, limit_us } => {
            let judgement = judge::judge(&job.case, load_all(&job)?, limit_us, progress_reporter());
            Ok(encode(&judgement?))
        }
        JudgeRequest::BeginSearch(job) => {
            let search = Search::new(job.case.clone(), load_all(&job)?, TRIES)?;
            let report = encode(search.report());
            SEARCH.set(Some(search));
            Ok(report)
        }
        JudgeRequest::ContinueSearch => {
            let mut search = SEARCH.take().expect("the page began a search");
            let report = encode(search.step());
            SEARCH.set(Some(search).filter(|search| !search.report().is_done));
            Ok(report)
        }
    }
}
