//! Runs the points of a sweep on several workers, and shows each result as it arrives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ascope_case::sweep::{Measurement, SearchRun, Sweep, TilingSearch};
use ascope_case::{Case, Catalog, Status, messages};
use ascope_web::SimulationJob;
use futures::{StreamExt, stream};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::editor::EditorProxy;
use crate::engine::{self, Failure, Run};
use crate::hooks::Task;

/// Each worker may hold a gigabyte of tensors.
const MOST_WORKERS: f64 = 4.0;
/// Results that arrive within this time are drawn together.
const REDRAW_MS: u32 = 120;
/// A search goes on until so many settings have passed.
pub const RANKS_SHOWN: usize = 5;

messages! {
    enum PointError {
        WorkerLost = "sweep.lost";
    }
}

#[derive(Clone)]
pub enum Plan {
    Sweep(Sweep),
    Search(TilingSearch),
}

pub struct Round {
    pub sweep: Sweep,
    /// It decides which points run, and how.
    pub search: Option<RefCell<TilingSearch>>,
    pub base: Rc<SimulationJob>,
    /// By point.
    pub measurements: RefCell<Vec<Option<Measurement>>>,
    /// The points that were opened, each with its case.
    pub opened: RefCell<Vec<(usize, Case)>>,
    is_running: Cell<bool>,
    is_redraw_due: Cell<bool>,
}

impl Round {
    pub fn is_running(&self) -> bool {
        self.is_running.get()
    }

    /// The point that the form has, if it was opened from this round.
    pub fn point_of(&self, proxy: &EditorProxy) -> Option<usize> {
        let job = proxy
            .job
            .as_ref()
            .filter(|job| job.files == self.base.files)?;
        let opened = self.opened.borrow();
        opened
            .iter()
            .find(|(_, case)| *case == job.case)
            .map(|(point, _)| *point)
    }

    /// Whether the form has the case that it began with, or one of its points.
    pub fn is_current(&self, proxy: &EditorProxy) -> bool {
        proxy.job.as_ref() == Some(&self.base) || self.point_of(proxy).is_some()
    }

    /// Among those that passed, once all have run. By time, as two devices have different clocks.
    pub fn quickest(&self) -> Option<usize> {
        if self.done() < self.sweep.points() {
            return None;
        }
        let measurements = self.measurements.borrow();
        let passed = measurements.iter().enumerate().filter_map(|(point, it)| {
            let passed = it.as_ref().filter(|it| it.status == Some(Status::Pass))?;
            Some((point, passed.time_us?))
        });
        passed
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(point, _)| point)
    }

    pub fn done(&self) -> usize {
        self.measurements.borrow().iter().flatten().count()
    }
}

pub struct Rounds {
    /// The latest of this operator.
    pub latest: Option<Rc<Round>>,
    pub start: Callback<Plan>,
    pub stop: Callback<()>,
}

impl Rounds {
    pub fn is_running(&self) -> bool {
        self.latest.as_ref().is_some_and(|round| round.is_running())
    }

    /// Stops the round if there is one, and otherwise starts `plan`.
    pub fn toggle(&self, plan: Option<Plan>) -> Callback<()> {
        match plan.filter(|_| !self.is_running()) {
            Some(plan) => self.start.reform(move |()| plan.clone()),
            None => self.stop.clone(),
        }
    }
}

/// Dropping it ends the workers.
struct ActiveRound {
    round: Rc<Round>,
    _task: Task,
}

impl Drop for ActiveRound {
    fn drop(&mut self) {
        self.round.is_running.set(false);
    }
}

/// Each round starts from the form's case, and ends once it is no longer [current](Round::is_current).
#[hook]
pub fn use_rounds(proxy: &EditorProxy, run: &Run) -> Rounds {
    let latest = use_memo(run.job.case.name().to_owned(), |_| RefCell::new(None));
    let running = use_mut_ref(|| None::<ActiveRound>);
    running
        .borrow_mut()
        .take_if(|it| !it.round.is_current(proxy));
    let redraw = use_force_update();
    let shown = latest.borrow().clone();
    let (stopped, redraw_stopped) = (running.clone(), redraw.clone());
    let (base, catalog) = (proxy.job.clone(), proxy.catalog.clone());
    Rounds {
        latest: shown,
        start: Callback::from(move |plan| {
            let (sweep, search) = match plan {
                Plan::Sweep(sweep) => (sweep, None),
                Plan::Search(search) => (search.sweep.clone(), Some(search.into())),
            };
            let Some(base) = base.clone() else { return };
            let round = Rc::new(Round {
                measurements: vec![None; sweep.points()].into(),
                sweep,
                search,
                base,
                opened: RefCell::default(),
                is_running: true.into(),
                is_redraw_due: false.into(),
            });
            latest.replace(Some(round.clone()));
            let _task = Task::spawn(measure_all(round.clone(), catalog.clone(), redraw.clone()));
            running.replace(Some(ActiveRound { round, _task }));
            redraw.force_update();
        }),
        stop: Callback::from(move |()| {
            stopped.take();
            redraw_stopped.force_update();
        }),
    }
}

async fn measure_all(round: Rc<Round>, catalog: Rc<Catalog>, redraw: UseForceUpdateHandle) {
    let processors = gloo_utils::window().navigator().hardware_concurrency();
    let workers = processors.clamp(1.0, MOST_WORKERS) as usize;
    let search = round.search.as_ref();
    let points = || (0..round.sweep.points()).map(SearchRun::Full).collect();
    let runs = search.map_or_else(points, |search| search.borrow().first_runs());
    let runs = stream::iter(runs).map(|run| measure(&round, &catalog, run, &redraw));
    runs.buffer_unordered(workers).count().await;
    while let Some(run) = search.and_then(|it| it.borrow().next_check(RANKS_SHOWN)) {
        measure(&round, &catalog, run, &redraw).await;
    }
    round.is_running.set(false);
    redraw.force_update();
}

async fn measure(
    round: &Rc<Round>,
    catalog: &Catalog,
    run: SearchRun,
    redraw: &UseForceUpdateHandle,
) {
    let case = match (&round.search, run.point()) {
        (Some(search), _) => search.borrow().case(catalog, run),
        (None, point) => round.sweep.case(catalog, point.unwrap_or_default()),
    };
    let files = round.base.files.clone();
    let finished = match case {
        Ok(case) => engine::run(SimulationJob { case, files }.into(), Callback::noop()).await,
        Err(message) => Err(Failure::Refused(message)),
    };
    let measurement = match finished {
        Ok(finished) => Measurement::of(&finished.report),
        Err(Failure::Refused(message)) => Measurement::refused(message),
        Err(_) => Measurement::refused(PointError::WorkerLost.into()),
    };
    if let Some(search) = &round.search {
        search.borrow_mut().record(run, measurement.clone());
    }
    if let Some(point) = run.point() {
        round.measurements.borrow_mut()[point] = Some(measurement);
    }
    if !round.is_redraw_due.replace(true) {
        let (round, redraw) = (round.clone(), redraw.clone());
        let draw = move || {
            round.is_redraw_due.set(false);
            redraw.force_update();
        };
        Timeout::new(REDRAW_MS, draw).forget();
    }
}
