//! `ascope sweep`.

use std::io;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use ascope_case::sweep::{Axis, Measure, Sweep, dials};
use ascope_case::{Catalog, Severity, SourceInfo, Status, field, grouped};
use ascope_engine::Files;
use ascope_engine::export::table::Table;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rust_i18n::t;
use serde_json::{Value, json};

use crate::arguments::SweepArguments;
use crate::request::Request;
use crate::{BAD_INPUT, Failure, exit_code, lang, print, source_tensors};

/// Each run may hold a gigabyte of tensors.
const MOST_JOBS_UNASKED: usize = 8;
/// The compiler recurses as deeply as it does on the main thread.
const STACK_BYTES: usize = 8 << 20;

pub fn command(arguments: &SweepArguments) -> Result<ExitCode, Failure> {
    if arguments.case.writes_files() {
        return Err(Failure(t!("input.saves-nothing").into()));
    }
    let catalog = ascope_engine::catalog();
    let request = Request::read(&arguments.case)?;
    let sweep = plan(arguments, &catalog, &request)?;
    let runs = Runs {
        catalog,
        sweep,
        files: request.files,
    };
    let measures = match runs.all(arguments) {
        Ok(measures) => measures,
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
        Err(error) => return Err(Failure(error.to_string())),
    };
    if arguments.case.json {
        print(&format!("{:#}", as_json(&runs.sweep, &measures)))?;
    }
    match arguments.find_best_tiling {
        true => Ok(name_the_quickest(&runs.sweep, &measures)),
        false => Ok(worst_exit_code(&measures)),
    }
}

fn plan(
    arguments: &SweepArguments,
    catalog: &Catalog,
    request: &Request,
) -> Result<Sweep, Failure> {
    let case = &request.case;
    let info = describe(arguments, request)?;
    if arguments.find_best_tiling {
        return Ok(Sweep::of_knobs(catalog, case, info.as_ref())?);
    }
    let dials = dials(catalog, case, info.as_ref());
    let mut texts: Vec<_> = arguments.over.iter().map(String::as_str).collect();
    if texts.is_empty() {
        texts.extend(
            [field::EACH, field::OVER]
                .iter()
                .filter_map(|it| request.companions.get(it)),
        );
    }
    if texts.is_empty() {
        let names: Vec<_> = dials.iter().map(|dial| dial.name.as_str()).collect();
        return Err(Failure(
            t!("sweep.nothing-to-vary", choices = names.join(", ")).into(),
        ));
    }
    let axes = texts.into_iter().map(|text| Axis::read(text, &dials));
    // A source that does not compile seems to have no arguments and no tensors.
    let mut found = info.iter().flat_map(|info| &info.diagnostics);
    let cause = found
        .find(|it| it.severity == Severity::Error)
        .map(|it| it.message.clone());
    let axes = axes
        .collect::<Result<_, _>>()
        .map_err(|why| why.then_some(cause))?;
    Ok(Sweep::new(catalog, case, axes)?)
}

fn describe(arguments: &SweepArguments, request: &Request) -> Result<Option<SourceInfo>, Failure> {
    if request.case.source().is_none() {
        return Ok(None);
    }
    let mut info = ascope_engine::describe(&request.case, &request.files)?;
    // The sweep may give what the source still needs.
    info.errors.clear();
    source_tensors::check(&arguments.case, &info)?;
    Ok(Some(info))
}

struct Runs {
    catalog: Catalog,
    sweep: Sweep,
    files: Files,
}

impl Runs {
    /// Unless JSON is wanted, each row is printed once those before it are.
    fn all(&self, arguments: &SweepArguments) -> io::Result<Vec<Measure>> {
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
        let measures = pool.in_place_scope_fifo(|scope| {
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
                let measure = receiver.recv().map_err(io::Error::other)?;
                print(self.sweep.row(point, &measure, lang())).map(|()| measure)
            });
            let measures: io::Result<_> = rows.collect();
            wanted.store(false, Ordering::Relaxed);
            measures
        });
        bar.finish_and_clear();
        measures
    }

    fn one(&self, point: usize) -> Measure {
        let case = self.sweep.case(&self.catalog, point);
        let run = case.and_then(|case| ascope_engine::run(&case, self.files.clone(), |_| {}));
        run.map_or_else(Measure::refused, |run| Measure::of(&run.report))
    }
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(points: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}  {elapsed} + {eta}");
    ProgressBar::new(points as u64).with_style(style.expect("the template is sound"))
}

fn as_json(sweep: &Sweep, measures: &[Measure]) -> Value {
    let point = |(point, measure): (usize, &Measure)| {
        let names = sweep.axes.iter().map(|axis| axis.parameter.name.as_str());
        json!({
            "values": names.zip(sweep.values(point)).collect::<Value>(),
            "status": measure.status.map_or("refused", Status::name),
            "cycles": measure.cycles,
            "time_us": measure.time_us,
            "max_abs": measure.max_abs,
            "max_rel": measure.max_rel,
            "max_ulp": measure.max_ulp,
            "mismatches": measure.mismatches,
            "message": measure.problem.as_ref().map(|problem| problem.text(lang())),
        })
    };
    json!({ "points": measures.iter().enumerate().map(point).collect::<Value>() })
}

fn name_the_quickest(sweep: &Sweep, measures: &[Measure]) -> ExitCode {
    let timed = measures.iter().enumerate();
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
    eprintln!("{}", t!("note", text = text));
    ExitCode::SUCCESS
}

/// A refused point is bad input. Otherwise the status that outranks the others decides.
fn worst_exit_code(measures: &[Measure]) -> ExitCode {
    let statuses = measures.iter().map(|measure| measure.status);
    statuses
        .min()
        .flatten()
        .map_or(ExitCode::from(BAD_INPUT), exit_code)
}
