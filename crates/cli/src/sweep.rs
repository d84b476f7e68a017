//! `ascope sweep`.

use std::io;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use ascope_base::{List, messages};
use ascope_case::sweep::{Axis, Measurement, SearchRun, Sweep, TilingSearch, parameters};
use ascope_case::{Case, Catalog, Description, Message, Severity, Status, field};
use ascope_engine::Files;
use ascope_engine::export::table::Table;
use ascope_engine::request::LoadedCase;
use rayon::ThreadPoolBuilder;
use serde_json::{Value, json};

use crate::arguments::SweepArguments;
use crate::files::System;
use crate::progress::Display;
use crate::terminal::{between_frames, note, print_json, unless_unread};
use crate::{BAD_INPUT, Failure, exit_code, lang};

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
    // The sweep may give what the source still needs, so only names are checked.
    let description = ascope_engine::describe(&loaded.case, &loaded.files)?;
    loaded.check_names(&description)?;
    let runs = Runs {
        arguments,
        catalog: &catalog,
        files: &loaded.files,
    };
    let outcome = match arguments.find_best_tiling {
        true => runs.search(TilingSearch::new(
            &catalog,
            &loaded.case,
            Some(&description),
        )?),
        false => runs.sweep(&sweep_of(arguments, &catalog, &loaded, &description)?),
    };
    match outcome {
        Err(Failure::Output(error)) => unless_unread(Err(error)).map(|()| ExitCode::SUCCESS),
        outcome => outcome,
    }
}

fn sweep_of(
    arguments: &SweepArguments,
    catalog: &Catalog,
    loaded: &LoadedCase,
    description: &Description,
) -> Result<Sweep, Failure> {
    let case = &loaded.case;
    let parameters = parameters(catalog, case, Some(description));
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

struct Runs<'a> {
    arguments: &'a SweepArguments,
    catalog: &'a Catalog,
    files: &'a Files,
}

impl Runs<'_> {
    /// Unless JSON is wanted, each row is printed once those before it are.
    fn sweep(&self, sweep: &Sweep) -> Result<ExitCode, Failure> {
        let mut add_row = self.table(sweep)?;
        let case = |point| sweep.case(self.catalog, point);
        let measurements = self.all(sweep.points(), case, &mut add_row)?;
        if self.arguments.case.json {
            print_json(&as_json(sweep, &measurements))?;
        }
        Ok(worst_exit_code(&measurements))
    }

    /// The table comes at the end, as a full run may change a row.
    fn search(&self, mut search: TilingSearch) -> Result<ExitCode, Failure> {
        let mut runs = search.first_runs();
        while !runs.is_empty() {
            let case = |place: usize| search.case(self.catalog, runs[place]);
            let measurements = self.all(runs.len(), case, |_, _| Ok(()))?;
            for (run, measurement) in runs.into_iter().zip(measurements) {
                search.record(run, measurement);
            }
            runs = Vec::<SearchRun>::from_iter(search.next_check(1));
        }
        let measurements: Vec<_> = search.measurements.iter().flatten().cloned().collect();
        let mut add_row = self.table(&search.sweep)?;
        for (point, measurement) in measurements.iter().enumerate() {
            add_row(point, measurement).map_err(Failure::Output)?;
        }
        if self.arguments.case.json {
            let mut json = as_json(&search.sweep, &measurements);
            json["best"] = search.ranking().first().copied().into();
            print_json(&json)?;
        }
        note(&search.conclusion().text(lang()));
        Ok(ExitCode::from(u8::from(!search.has_answer())))
    }

    /// Prints the header, and gives the function that prints a row. With JSON there is neither.
    fn table(
        &self,
        sweep: &Sweep,
    ) -> Result<impl FnMut(usize, &Measurement) -> io::Result<()>, Failure> {
        let mut table = (!self.arguments.case.json).then(|| Table::new(io::stdout()));
        let mut add = move |row| table.as_mut().map_or(Ok(()), |it| it.add(row));
        add(sweep.header()).map_err(Failure::Output)?;
        Ok(move |point, measurement: &Measurement| add(sweep.row(point, measurement, lang())))
    }

    /// Runs `count` cases side by side, and shows their measurements to `visit` in order.
    fn all(
        &self,
        count: usize,
        case: impl Fn(usize) -> Result<Case, Message> + Sync,
        mut visit: impl FnMut(usize, &Measurement) -> io::Result<()>,
    ) -> Result<Vec<Measurement>, Failure> {
        let processors = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = (self.arguments.jobs).map_or(processors.min(MOST_JOBS_UNASKED), usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(jobs.min(count))
            .stack_size(STACK_BYTES);
        let pool = pool
            .build()
            .map_err(|it| Failure::Output(io::Error::other(it)))?;
        let display = Display::counter(count);
        let wanted = AtomicBool::new(true);
        let measurements = pool.in_place_scope_fifo(|scope| {
            let (bar, wanted, case) = (&display.bar, &wanted, &case);
            let start = |place| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| {
                    if wanted.load(Ordering::Relaxed) {
                        _ = sender.send(self.one(case(place)));
                        bar.inc(1);
                    }
                });
                receiver
            };
            let pending: Vec<_> = (0..count).map(start).collect();
            let rows = pending.iter().enumerate().map(|(place, receiver)| {
                let measurement = receiver.recv().map_err(io::Error::other)?;
                between_frames(|| visit(place, &measurement)).map(|()| measurement)
            });
            let measurements: io::Result<_> = rows.collect();
            wanted.store(false, Ordering::Relaxed);
            measurements
        });
        measurements.map_err(Failure::Output)
    }

    fn one(&self, case: Result<Case, Message>) -> Measurement {
        let run = case.and_then(|case| ascope_engine::run(&case, self.files.clone(), |_| {}));
        run.map_or_else(Measurement::refused, |run| Measurement::of(&run.report))
    }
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

/// A refused point is bad input. Otherwise the status that outranks the others decides.
fn worst_exit_code(measurements: &[Measurement]) -> ExitCode {
    let statuses = measurements.iter().map(|measurement| measurement.status);
    statuses
        .min()
        .flatten()
        .map_or(ExitCode::from(BAD_INPUT), exit_code)
}
