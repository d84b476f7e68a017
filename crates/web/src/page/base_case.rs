//! The case that the judge or a sweep starts from. It is the form's, but opening a row does not change it.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::judge::TestCase;
use ascope_case::{Case, Draft};
use ascope_web::SimulationJob;
use yew::prelude::*;

use crate::editor::EditorProxy;
use crate::engine::Run;

#[derive(Clone, PartialEq)]
pub struct BaseCase {
    pub job: Rc<SimulationJob>,
    pub proxy: EditorProxy,
    opened_rows: Rc<RefCell<OpenedRows>>,
}

/// A base, and the rows that were opened from it.
#[derive(PartialEq)]
struct OpenedRows {
    base: Rc<SimulationJob>,
    opened: Vec<Case>,
}

#[hook]
pub fn use_base_case(proxy: &EditorProxy, run: &Rc<Run>) -> BaseCase {
    let opened_rows = use_mut_ref(|| OpenedRows {
        base: Rc::new(run.job.clone()),
        opened: Vec::new(),
    });
    let has_moved_on = |job: &&Rc<SimulationJob>| {
        let opened_rows = opened_rows.borrow();
        **job != opened_rows.base && !opened_rows.opened.contains(&job.case)
    };
    if let Some(job) = proxy.job.as_ref().filter(has_moved_on) {
        opened_rows.replace(OpenedRows {
            base: job.clone(),
            opened: Vec::new(),
        });
    }
    let job = opened_rows.borrow().base.clone();
    let proxy = proxy.clone();
    BaseCase {
        job,
        proxy,
        opened_rows,
    }
}

impl BaseCase {
    /// False while a field of the form is bad.
    pub fn is_valid(&self) -> bool {
        self.proxy.job.is_some()
    }

    /// The row's text, as a button that makes it the form's case.
    pub fn opener(&self, row: &TestCase, title: String) -> Html {
        let draft = row.draft(&self.job.case);
        let case = self.proxy.catalog.resolve(&draft).ok();
        let base_case = self.clone();
        let onclick = move |_| {
            base_case.open(draft.clone());
            show_verdict();
        };
        html! {
            <button class="location" {title} aria-current={self.is_open(case.as_ref()).then_some("true")} {onclick}>
                { &row.text }
            </button>
        }
    }

    pub fn open(&self, draft: Draft) {
        let case = self.proxy.catalog.resolve(&draft);
        self.opened_rows.borrow_mut().opened.extend(case.ok());
        self.proxy.open_row(draft);
    }

    fn is_open(&self, case: Option<&Case>) -> bool {
        self.proxy.job.as_ref().map(|job| &job.case) == case
    }
}

/// The explanation is at the top of the results, which may be out of sight.
fn show_verdict() {
    if let Ok(Some(results)) = gloo_utils::document().query_selector(".results") {
        results.scroll_into_view();
    }
}
