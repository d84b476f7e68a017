//! The user's own case, which each row of the judge starts from.

use std::rc::Rc;

use ascope_case::judge::TestCase;
use ascope_web::SimulationJob;
use yew::prelude::*;

use crate::editor::{EditorProxy, Opening};
use crate::engine::Run;
use crate::verdict;

#[derive(Clone, PartialEq)]
pub struct BaseCase {
    /// While a field of the form is bad, the last that was not.
    pub job: Rc<SimulationJob>,
    pub proxy: EditorProxy,
}

#[hook]
pub fn use_base_case(proxy: &EditorProxy, run: &Run) -> BaseCase {
    let last = use_mut_ref(|| run.job.clone());
    if let Some(job) = &proxy.base_job {
        last.replace(job.clone());
    }
    let (job, proxy) = (last.borrow().clone(), proxy.clone());
    BaseCase { job, proxy }
}

impl BaseCase {
    pub const fn is_valid(&self) -> bool {
        self.proxy.base_job.is_some()
    }

    /// The row's text, as a button that shows it in the form.
    pub fn opener(&self, row: &TestCase, title: String) -> Html {
        let is_open = self.proxy.open_row.as_ref() == Some(&row.text);
        let (proxy, own) = (self.proxy.clone(), row.clone());
        let onclick = move |_| {
            proxy.open(Opening::Row(own.fields.clone(), own.text.clone()));
            verdict::reveal();
        };
        html! {
            <button class="location" {title} aria-current={is_open.then_some("true")} {onclick}>
                { &row.text }
            </button>
        }
    }
}
