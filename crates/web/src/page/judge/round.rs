//! Has the list worked out as it is edited, and runs its rows one by one when asked.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::judge::{JudgeSettings, Judgement, TestCase, time_limit};
use ascope_case::{Catalog, Message, Progress};
use ascope_web::SimulationJob;
use ascope_web::judging::TestList;
use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::engine::{self, Failure};
use crate::hooks::{Store, Task, use_store};
use crate::runner::SOURCE_PAUSE_MS;

#[derive(Clone, PartialEq)]
pub struct JudgeInput {
    pub base: Rc<SimulationJob>,
    pub settings: JudgeSettings,
}

#[derive(PartialEq)]
pub struct Expansion {
    input: JudgeInput,
    pub test_list: Result<TestList, Failure>,
}

/// One pass through the list.
#[derive(Clone, PartialEq)]
pub struct Round {
    input: JudgeInput,
    /// Each with its row's text.
    pub results: Vec<Rc<(String, Result<Judgement, Failure>)>>,
    pub progress: Option<Progress>,
    pub is_running: bool,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    expansion: Option<Rc<Expansion>>,
    round: Option<Round>,
}

pub struct Judging {
    input: JudgeInput,
    /// The latest, which may be for an earlier input.
    pub expansion: Option<Rc<Expansion>>,
    /// The latest of this operator.
    pub round: Option<Round>,
    pub toggle: Callback<()>,
}

impl Judging {
    pub fn test_list(&self) -> Option<&TestList> {
        self.expansion.as_ref()?.test_list.as_ref().ok()
    }

    pub fn is_expanded(&self) -> bool {
        (self.expansion.as_ref()).is_some_and(|it| it.input == self.input)
    }

    pub fn is_outdated(&self) -> bool {
        (self.round.as_ref()).is_some_and(|it| it.input != self.input)
    }

    pub fn is_running(&self) -> bool {
        self.round.as_ref().is_some_and(|it| it.is_running) && !self.is_outdated()
    }

    pub fn limit_us(&self) -> Result<Option<f64>, Message> {
        limit_us(&self.input.settings, self.test_list())
    }
}

fn limit_us(
    settings: &JudgeSettings,
    test_list: Option<&TestList>,
) -> Result<Option<f64>, Message> {
    let default = test_list.and_then(|test_list| test_list.defaults.time_limit_us);
    settings
        .time_limit
        .as_deref()
        .map_or(Ok(default), time_limit)
}

#[hook]
pub fn use_judging(input: JudgeInput, catalog: Rc<Catalog>, is_shown: bool) -> Judging {
    let store = use_store(input.base.case.name().to_owned(), State::default);
    let State { expansion, round } = store.get();
    let mut judging = Judging {
        input: input.clone(),
        expansion,
        round,
        toggle: Callback::noop(),
    };

    let pause_ms = judging.expansion.as_ref().map_or(0, |_| SOURCE_PAUSE_MS);
    let unexpanded = (is_shown && !judging.is_expanded()).then(|| input.clone());
    let expander = store.clone();
    use_effect_with(unexpanded, move |input| {
        let task = input.clone().map(|input| {
            Task::spawn(async move {
                TimeoutFuture::new(pause_ms).await;
                expand_list(&expander, input).await;
            })
        });
        || drop(task)
    });

    // A change of the case or the list ends the round, by dropping its task.
    let task = use_memo(input.clone(), |_| RefCell::new(None));
    let (stopper, is_running) = (store.clone(), judging.is_running());
    use_effect_with(input.clone(), move |_| {
        update_round(&stopper, |round| round.is_running = false);
    });
    judging.toggle = Callback::from(move |()| {
        let round = run(store.clone(), input.clone(), catalog.clone());
        task.replace((!is_running).then(|| Task::spawn(round)));
        update_round(&store, |round| round.is_running = false);
    });
    judging
}

fn update(store: &Store<State>, change: impl FnOnce(&mut State)) {
    let mut state = store.get();
    change(&mut state);
    store.set(state);
}

fn update_round(store: &Store<State>, change: impl FnOnce(&mut Round)) {
    update(store, |state| _ = state.round.as_mut().map(change));
}

/// An expansion that failed is asked for again.
async fn expand_list(store: &Store<State>, input: JudgeInput) -> Rc<Expansion> {
    let known = store.get().expansion;
    if let Some(known) = known.filter(|it| it.input == input && it.test_list.is_ok()) {
        return known;
    }
    let (base, list) = (
        SimulationJob::clone(&input.base),
        input.settings.cases.clone(),
    );
    let test_list = engine::judge::expand_list(base, list).await;
    let expansion = Rc::new(Expansion { input, test_list });
    update(store, |state| state.expansion = Some(expansion.clone()));
    expansion
}

async fn run(store: Store<State>, input: JudgeInput, catalog: Rc<Catalog>) {
    let round = Round {
        input: input.clone(),
        results: Vec::new(),
        progress: None,
        is_running: true,
    };
    update(&store, |state| state.round = Some(round));
    let expansion = expand_list(&store, input.clone()).await;
    let test_list = expansion.test_list.as_ref().ok();
    let rows = test_list.and_then(|test_list| test_list.rows.as_ref().ok());
    let (Some(rows), Ok(limit_us)) = (rows, limit_us(&input.settings, test_list)) else {
        return update(&store, |state| state.round = None);
    };
    let watcher = store.clone();
    let on_progress =
        Callback::from(move |now| update_round(&watcher, |round| round.progress = Some(now)));
    for row in rows {
        let result = match job_of(row, &input.base, &catalog) {
            Ok(job) => engine::judge::judge(job, limit_us, on_progress.clone()).await,
            Err(message) => Err(Failure::Refused(message)),
        };
        update_round(&store, |round| {
            round.results.push(Rc::new((row.text.clone(), result)));
            round.progress = None;
        });
    }
    update_round(&store, |round| round.is_running = false);
}

fn job_of(
    row: &TestCase,
    base: &SimulationJob,
    catalog: &Catalog,
) -> Result<SimulationJob, Message> {
    Ok(SimulationJob {
        case: catalog.case_of(&row.draft(&base.case))?,
        files: base.files.clone(),
    })
}
