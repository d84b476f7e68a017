//! `ascope sweep`.

use std::io;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use ascope_base::{List, messages};
use ascope_case::sweep::{Axis, Measurement, Sweep, parameters};
use ascope_case::{Catalog, Severity, Status, field, grouped};
use ascope_engine::Files;
use ascope_engine::export::table::Table;
use ascope_engine::request::LoadedCase;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rust_i18n::t;
use serde_json::{Value, json};

use crate::arguments::SweepArguments;
use crate::files::System;
use crate::{BAD_INPUT, Failure, exit_code, lang, note, print};

/// Each run may hold a gigabyte of tensors.
const MOST_JOBS_UNASKED: usize = 8;
/// The compiler recurses as deeply as it does on the main thread.
const STACK_BYTES: usize = 8 << 20;

messages! {
    enum SweepError {
        NothingToVary { choices: List } = "sweep.nothing-to-vary";
    }
}

pub fn command(arguments: &SweepArguments) -> Result<ExitCode, Failure> {
    arguments.case.check_writes_nothing()?;
    let catalog = ascope_engine::catalog();
    let loaded = arguments.case.request().load(&System)?;
    let sweep = sweep_of(arguments, &catalog, &loaded)?;
    let runs = Runs {
        catalog,
        sweep,
        files: loaded.files,
    };
    let measurements = match runs.all(arguments) {
        Ok(measurements) => measurements,
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
        Err(error) => return Err(Failure::Output(error)),
    };
    if arguments.case.json {
        print(&format!("{:#}", as_json(&runs.sweep, &measurements)))?;
    }
    match arguments.find_best_tiling {
        true => Ok(name_the_quickest(&runs.sweep, &measurements)),
        false => Ok(worst_exit_code(&measurements)),
    }
}

fn sweep_of(
    arguments: &SweepArguments,
    catalog: &Catalog,
    loaded: &LoadedCase,
) -> Result<Sweep, Failure> {
    let case = &loaded.case;
    // The sweep may give what the source still needs, so only names are checked.
    let description = ascope_engine::describe(case, &loaded.files)?;
    loaded.check_names(&description)?;
    if arguments.find_best_tiling {
        return Ok(Sweep::of_knobs(catalog, case, Some(&description))?);
    }
    let parameters = parameters(catalog, case, Some(&description));
    let mut texts: Vec<_> = arguments.over.iter().map(String::as_str).collect();
    if texts.is_empty() {
        texts.extend(
            [field::EACH, field::OVER]
                .iter()
                .filter_map(|it| loaded.companions.get(it)),
        );
    }
    if texts.is_empty() {
        let choices = parameters.iter().map(|it| it.name.clone()).collect();
        return Err(SweepError::NothingToVary { choices }.into());
    }
    let axes = texts.into_iter().map(|text| Axis::read(text, &parameters));
    // A source that does not compile seems to have no arguments and no tensors.
    let mut found = description.diagnostics.iter();
    let cause = found
        .find(|it| it.severity == Severity::Error)
        .map(|it| it.message.clone());
    let axes = axes
        .collect::<Result<_, _>>()
        .map_err(|why| why.then_some(cause))?;
    Ok(Sweep::new(catalog, case, axes)?)
}

struct Runs {
    catalog: Catalog,
    sweep: Sweep,
    files: Files,
}

impl Runs {
    /// Unless JSON is wanted, each row is printed once those before it are.
    fn all(&self, arguments: &SweepArguments) -> io::Result<Vec<Measurement>> {
        let processors = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = (arguments.jobs).map_or(processors.min(MOST_JOBS_UNASKED), usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(jobs)
            .stack_size(STACK_BYTES);
        let pool = pool.build().map_err(io::Error::other)?;
        let bar = progress_bar(self.sweep.points());
        let mut table = (!arguments.case.json).then(|| Table::new(io::stdout()));
        let mut print = |row| bar.suspend(|| table.as_mut().map_or(Ok(()), |it| it.add(row)));
        print(self.sweep.header())?;
        let wanted = AtomicBool::new(true);
        let measurements = pool.in_place_scope_fifo(|scope| {
            let (bar, wanted) = (&bar, &wanted);
            let start = |point| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| {
                    if wanted.load(Ordering::Relaxed) {
                        _ = sender.send(self.one(point));
                        bar.inc(1);
                    }
                });
                receiver
            };
            let pending: Vec<_> = (0..self.sweep.points()).map(start).collect();
            let rows = pending.iter().enumerate().map(|(point, receiver)| {
                let measurement = receiver.recv().map_err(io::Error::other)?;
                print(self.sweep.row(point, &measurement, lang())).map(|()| measurement)
            });
            let measurements: io::Result<_> = rows.collect();
            wanted.store(false, Ordering::Relaxed);
            measurements
        });
        bar.finish_and_clear();
        measurements
    }

    fn one(&self, point: usize) -> Measurement {
        let case = self.sweep.case(&self.catalog, point);
        let run = case.and_then(|case| ascope_engine::run(&case, self.files.clone(), |_| {}));
        run.map_or_else(Measurement::refused, |run| Measurement::of(&run.report))
    }
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(points: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}  {elapsed} + {eta}");
    ProgressBar::new(points as u64).with_style(style.expect("the template is sound"))
}

fn as_json(sweep: &Sweep, measurements: &[Measurement]) -> Value {
    let point = |(point, measurement): (usize, &Measurement)| {
        let names = sweep.axes.iter().map(|axis| axis.parameter.name.as_str());
        json!({
            "values": names.zip(sweep.values(point)).collect::<Value>(),
            "status": measurement.status.map_or("refused", Status::name),
            "cycles": measurement.cycles,
            "time_us": measurement.time_us,
            "max_abs": measurement.max_abs,
            "max_rel": measurement.max_rel,
            "max_ulp": measurement.max_ulp,
            "mismatches": measurement.mismatches,
            "message": measurement.problem.as_ref().map(|problem| problem.text(lang())),
        })
    };
    json!({ "points": measurements.iter().enumerate().map(point).collect::<Value>() })
}

fn name_the_quickest(sweep: &Sweep, measurements: &[Measurement]) -> ExitCode {
    let timed = measurements.iter().enumerate();
    let Some((cycles, point)) = timed
        .filter_map(|(at, it)| Some((it.sound_cycles()?, at)))
        .min()
    else {
        eprintln!("{}", t!("error", text = t!("sweep.none-sound")));
        return ExitCode::FAILURE;
    };
    let text = t!(
        "sweep.quickest",
        settings = sweep.settings(point),
        cycles = grouped(cycles)
    );
    note(&text);
    ExitCode::SUCCESS
}

/// A refused point is bad input. Otherwise the status that outranks the others decides.
fn worst_exit_code(measurements: &[Measurement]) -> ExitCode {
    let statuses = measurements.iter().map(|measurement| measurement.status);
    statuses
        .min()
        .flatten()
        .map_or(ExitCode::from(BAD_INPUT), exit_code)
}
