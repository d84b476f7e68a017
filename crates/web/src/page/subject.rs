//! The case that the judge or a sweep starts from. It is the form's, but opening a row does not change it.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::judge::Row;
use ascope_case::{Case, Draft};
use ascope_web::Job;
use yew::prelude::*;

use crate::editor::Remote;
use crate::engine::Run;

#[derive(Clone, PartialEq)]
pub struct Subject {
    pub base: Rc<Job>,
    pub remote: Remote,
    trail: Rc<RefCell<Trail>>,
}

/// A base, and the rows that were opened from it.
#[derive(PartialEq)]
struct Trail {
    base: Rc<Job>,
    opened: Vec<Case>,
}

#[hook]
pub fn use_subject(remote: &Remote, run: &Rc<Run>) -> Subject {
    let trail = use_mut_ref(|| Trail {
        base: Rc::new(run.job.clone()),
        opened: Vec::new(),
    });
    let has_moved_on = |job: &&Rc<Job>| {
        let trail = trail.borrow();
        **job != trail.base && !trail.opened.contains(&job.case)
    };
    if let Some(job) = remote.job.as_ref().filter(has_moved_on) {
        trail.replace(Trail {
            base: job.clone(),
            opened: Vec::new(),
        });
    }
    let base = trail.borrow().base.clone();
    let remote = remote.clone();
    Subject {
        base,
        remote,
        trail,
    }
}

impl Subject {
    /// False while a field of the form is bad.
    pub fn is_valid(&self) -> bool {
        self.remote.job.is_some()
    }

    /// The row's text, as a button that makes it the form's case.
    pub fn opener(&self, row: &Row, title: String) -> Html {
        let draft = row.draft(&self.base.case);
        let case = self.remote.catalog.resolve(&draft).ok();
        let subject = self.clone();
        let onclick = move |_| {
            subject.open(draft.clone());
            show_verdict();
        };
        html! {
            <button class="location" {title} aria-current={self.is_open(case.as_ref()).then_some("true")} {onclick}>
                { &row.text }
            </button>
        }
    }

    pub fn open(&self, draft: Draft) {
        let case = self.remote.catalog.resolve(&draft);
        self.trail.borrow_mut().opened.extend(case.ok());
        self.remote.open_row(draft);
    }

    fn is_open(&self, case: Option<&Case>) -> bool {
        self.remote.job.as_ref().map(|job| &job.case) == case
    }
}

/// The explanation is at the top of the results, which may be out of sight.
fn show_verdict() {
    if let Ok(Some(results)) = gloo_utils::document().query_selector(".results") {
        results.scroll_into_view();
    }
}
