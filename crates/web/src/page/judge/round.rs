//! Has the list worked out as it is edited, and runs its rows one by one when asked.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::judge::{Judgement, Row, Sheet, time_limit};
use ascope_case::{Catalog, Message, Progress};
use ascope_web::Job;
use ascope_web::judging::Plan;
use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::engine::{self, Failure};
use crate::hooks::{Store, Task, use_store};
use crate::runner::SOURCE_PAUSE_MS;

#[derive(Clone, PartialEq)]
pub struct Question {
    pub base: Rc<Job>,
    pub sheet: Sheet,
}

#[derive(PartialEq)]
pub struct Planned {
    question: Question,
    pub plan: Result<Plan, Failure>,
}

/// One pass through the list.
#[derive(Clone, PartialEq)]
pub struct Round {
    question: Question,
    /// Each with its row's text.
    pub results: Vec<Rc<(String, Result<Judgement, Failure>)>>,
    pub progress: Option<Progress>,
    pub is_running: bool,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    planned: Option<Rc<Planned>>,
    round: Option<Round>,
}

pub struct Judging {
    question: Question,
    /// The latest, which may be for an earlier question.
    pub planned: Option<Rc<Planned>>,
    /// The latest of this operator.
    pub round: Option<Round>,
    pub toggle: Callback<()>,
}

impl Judging {
    pub fn plan(&self) -> Option<&Plan> {
        self.planned.as_ref()?.plan.as_ref().ok()
    }

    pub fn is_planned(&self) -> bool {
        (self.planned.as_ref()).is_some_and(|it| it.question == self.question)
    }

    pub fn is_outdated(&self) -> bool {
        (self.round.as_ref()).is_some_and(|it| it.question != self.question)
    }

    pub fn is_running(&self) -> bool {
        self.round.as_ref().is_some_and(|it| it.is_running) && !self.is_outdated()
    }

    pub fn limit_us(&self) -> Result<Option<f64>, Message> {
        limit_us(&self.question.sheet, self.plan())
    }
}

fn limit_us(sheet: &Sheet, plan: Option<&Plan>) -> Result<Option<f64>, Message> {
    let default = plan.and_then(|plan| plan.defaults.time_limit_us);
    sheet.time_limit.as_deref().map_or(Ok(default), time_limit)
}

#[hook]
pub fn use_judging(question: Question, catalog: Rc<Catalog>, is_shown: bool) -> Judging {
    let store = use_store(question.base.case.name().to_owned(), State::default);
    let State { planned, round } = store.get();
    let mut judging = Judging {
        question: question.clone(),
        planned,
        round,
        toggle: Callback::noop(),
    };

    let pause_ms = judging.planned.as_ref().map_or(0, |_| SOURCE_PAUSE_MS);
    let unplanned = (is_shown && !judging.is_planned()).then(|| question.clone());
    let planner = store.clone();
    use_effect_with(unplanned, move |question| {
        let task = question.clone().map(|question| {
            Task::spawn(async move {
                TimeoutFuture::new(pause_ms).await;
                plan(&planner, question).await;
            })
        });
        || drop(task)
    });

    // A change of the case or the list ends the round, by dropping its task.
    let task = use_memo(question.clone(), |_| RefCell::new(None));
    let (stopper, is_running) = (store.clone(), judging.is_running());
    use_effect_with(question.clone(), move |_| {
        update_round(&stopper, |round| round.is_running = false);
    });
    judging.toggle = Callback::from(move |()| {
        let round = run(store.clone(), question.clone(), catalog.clone());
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

/// A plan that failed is asked for again.
async fn plan(store: &Store<State>, question: Question) -> Rc<Planned> {
    let known = store.get().planned;
    if let Some(known) = known.filter(|it| it.question == question && it.plan.is_ok()) {
        return known;
    }
    let (base, list) = (Job::clone(&question.base), question.sheet.cases.clone());
    let plan = engine::judge::plan(base, list).await;
    let planned = Rc::new(Planned { question, plan });
    update(store, |state| state.planned = Some(planned.clone()));
    planned
}

async fn run(store: Store<State>, question: Question, catalog: Rc<Catalog>) {
    let round = Round {
        question: question.clone(),
        results: Vec::new(),
        progress: None,
        is_running: true,
    };
    update(&store, |state| state.round = Some(round));
    let planned = plan(&store, question.clone()).await;
    let plan = planned.plan.as_ref().ok();
    let rows = plan.and_then(|plan| plan.rows.as_ref().ok());
    let (Some(rows), Ok(limit_us)) = (rows, limit_us(&question.sheet, plan)) else {
        return update(&store, |state| state.round = None);
    };
    let watcher = store.clone();
    let on_progress =
        Callback::from(move |now| update_round(&watcher, |round| round.progress = Some(now)));
    for row in rows {
        let result = match job_of(row, &question.base, &catalog) {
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

fn job_of(row: &Row, base: &Job, catalog: &Catalog) -> Result<Job, Message> {
    Ok(Job {
        case: catalog.case_of(&row.draft(&base.case))?,
        files: base.files.clone(),
    })
}
