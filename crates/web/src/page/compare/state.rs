//! The pinned run and the runs so far. They outlast every change of case.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::{Catalog, Status, field, link};
use ascope_web::{Attachments, SimulationJob};
use yew::prelude::*;

use crate::editor::{Edit, EditorHandle};
use crate::engine::{self, Failure, Run};
use crate::hooks::use_answer;

const LONGEST_HISTORY: usize = 100;

/// The fragment of the pinned case's link, and its files.
type Pin = (String, Attachments);

#[derive(Clone, PartialEq)]
pub struct Comparison {
    pub pinned: Pinned,
    /// The oldest first.
    pub history: Vec<Rc<HistoryEntry>>,
    /// None takes the pin away.
    pub on_pin: Callback<Option<Rc<Run>>>,
}

#[derive(Clone, PartialEq)]
pub enum Pinned {
    Nothing,
    Running,
    Failed(Failure),
    Finished(Rc<Run>),
}

/// A run that was timed.
pub struct HistoryEntry {
    /// Counted from 1, over all that there ever were.
    pub number: usize,
    pub job: Rc<SimulationJob>,
    /// With its source's defaults spelled out.
    pub full_job: SimulationJob,
    pub status: Status,
    pub cycles: u64,
}

/// The number tells them apart, which spares every render a walk through a hundred sources.
impl PartialEq for HistoryEntry {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

#[hook]
pub fn use_comparison(editor: &EditorHandle, last_run: Option<Rc<Run>>) -> Comparison {
    // A run that is pinned here need not run again.
    let held = use_mut_ref(|| None::<(Pin, Rc<Run>)>);
    let fragment = editor
        .draft
        .get(field::PINNED)
        .filter(|it| !it.trim().is_empty());
    let pin = fragment.map(|it| (it.to_owned(), editor.pinned_files.clone()));
    let known = held
        .borrow()
        .clone()
        .filter(|(own, _)| Some(own) == pin.as_ref());
    let catalog = editor.catalog.clone();
    let unknown = pin.clone().filter(|_| known.is_none());
    let answer = use_answer(unknown, async move |pin| Some(run(&catalog, pin?).await));
    let pinned = match known.map(|(_, run)| Ok(run)).or(answer.flatten()) {
        _ if pin.is_none() => Pinned::Nothing,
        None => Pinned::Running,
        Some(Ok(run)) => Pinned::Finished(run),
        Some(Err(failure)) => Pinned::Failed(failure),
    };
    let editor = editor.dispatcher();
    let on_pin = Callback::from(move |run: Option<Rc<Run>>| {
        let job = run.as_ref().map(|run| run.full_job());
        let pin = (job.as_ref()).map(|job| (link::fragment(&job.case), job.files.clone()));
        held.replace(pin.zip(run));
        editor.dispatch(Edit::Pin(job));
    });
    let history = use_history(last_run);
    Comparison {
        pinned,
        history,
        on_pin,
    }
}

async fn run(catalog: &Catalog, (fragment, files): Pin) -> Result<Rc<Run>, Failure> {
    let opened = link::open(&fragment)?;
    if let Some(notice) = opened.notice {
        return Err(notice.into());
    }
    let case = catalog.case_of(&opened.draft)?;
    engine::run(SimulationJob { case, files }.into(), Callback::noop()).await
}

#[hook]
fn use_history(last_run: Option<Rc<Run>>) -> Vec<Rc<HistoryEntry>> {
    let history = use_memo((), |()| RefCell::new(Vec::new()));
    use_memo(last_run, |run| {
        run.as_ref()
            .map(|run| record(&mut history.borrow_mut(), run))
    });
    history.borrow().clone()
}

fn record(history: &mut Vec<Rc<HistoryEntry>>, run: &Run) {
    let last = history.last();
    let is_new = last.is_none_or(|last| last.job != run.job);
    let Some(timing) = run.report.timing.as_ref().filter(|_| is_new) else {
        return;
    };
    history.push(Rc::new(HistoryEntry {
        number: last.map_or(1, |last| last.number + 1),
        job: run.job.clone(),
        full_job: run.full_job(),
        status: run.report.status(),
        cycles: timing.cycles,
    }));
    if history.len() > LONGEST_HISTORY {
        history.remove(0);
    }
}
