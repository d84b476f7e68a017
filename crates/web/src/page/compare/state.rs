//! The pinned run and the runs so far. They outlast every change of case.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{Case, Catalog, Status, field, link};
use ascope_web::SimulationJob;
use yew::prelude::*;

use crate::editor::{EditorHandle, EditorProxy};
use crate::engine::{self, Failure, Run};
use crate::hooks::use_answer;

const LONGEST_HISTORY: usize = 100;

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
    pub case: Case,
    /// With its source's defaults spelled out.
    pub full_case: Case,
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
    // A run that is pinned here need not run again, and keeps its files.
    let held = use_mut_ref(|| None::<(String, Rc<Run>)>);
    let fragment = editor
        .draft
        .companions()
        .get(field::PINNED)
        .map(str::to_owned);
    let (known, catalog) = (held.borrow().clone(), editor.catalog.clone());
    let answer = use_answer(fragment.clone(), async move |fragment| {
        let fragment = fragment?;
        Some(match known.filter(|(own, _)| *own == fragment) {
            Some((_, run)) => Ok(run),
            None => run(&catalog, &fragment).await,
        })
    });
    let pinned = match answer.flatten() {
        _ if fragment.is_none() => Pinned::Nothing,
        None => Pinned::Running,
        Some(Ok(run)) => Pinned::Finished(run),
        Some(Err(failure)) => Pinned::Failed(failure),
    };
    let proxy = EditorProxy::of(editor);
    let on_pin = Callback::from(move |run: Option<Rc<Run>>| {
        let pin = run.map(|run| (link::fragment(&run.full_case()), run));
        held.replace(pin.clone());
        match pin {
            Some((fragment, _)) => proxy.setter(field::PINNED).emit(fragment),
            None => proxy.remove(field::PINNED),
        }
    });
    let history = use_history(last_run);
    Comparison {
        pinned,
        history,
        on_pin,
    }
}

async fn run(catalog: &Catalog, fragment: &str) -> Result<Rc<Run>, Failure> {
    let opened = link::open(fragment).map_err(Failure::Refused)?;
    if let Some(notice) = opened.notice {
        return Err(Failure::Refused(notice));
    }
    let case = catalog.case_of(&opened.draft).map_err(Failure::Refused)?;
    let files = BTreeMap::new();
    engine::run(SimulationJob { case, files }, Callback::noop()).await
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
    let is_new = last.is_none_or(|last| last.case != run.job.case);
    let Some(timing) = run.report.timing.as_ref().filter(|_| is_new) else {
        return;
    };
    history.push(Rc::new(HistoryEntry {
        number: last.map_or(1, |last| last.number + 1),
        case: run.job.case.clone(),
        full_case: run.full_case(),
        status: run.report.status(),
        cycles: timing.cycles,
    }));
    if history.len() > LONGEST_HISTORY {
        history.remove(0);
    }
}
