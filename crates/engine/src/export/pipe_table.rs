//! Each core's busy times, under the column names of the vendor's PipeUtilization.csv.

use std::io::{self, Write};
use std::ops::Range;

use ascope_case::{CoreKind, CoreLoad, Pipe, Timing};

use super::table::Table;
use crate::Run;

/// As the vendor's table has it where a core lacks a pipe.
const ABSENT: &str = "NA";

/// In the vendor's order, with the vendor's spelling.
type Pipes = &'static [(Pipe, &'static str)];

/// Each kind's prefix, and its pipes.
const KINDS: [(CoreKind, &str, Pipes); 2] = [
    (
        CoreKind::Cube,
        "aic",
        &[
            (Pipe::Cube, "cube"),
            (Pipe::Mte1, "mte1"),
            (Pipe::Mte2, "mte2"),
            (Pipe::Mte3, "mte3"),
            (Pipe::Fixpipe, "fixpipe"),
            (Pipe::Scalar, "scalar"),
        ],
    ),
    (
        CoreKind::Vector,
        "aiv",
        &[
            (Pipe::Vector, "vec"),
            (Pipe::Mte2, "mte2"),
            (Pipe::Mte3, "mte3"),
            (Pipe::Scalar, "scalar"),
        ],
    ),
];

impl Run {
    /// A row for each core. A run that did not end has none.
    pub fn write_pipe_table(&self, writer: impl Write) -> io::Result<()> {
        let mut table = Table::new(writer);
        table.add(header())?;
        let Some(trace) = &self.trace else {
            return Ok(());
        };
        let timing = &trace.timing;
        let mut lives: Vec<Option<Range<u64>>> = vec![None; timing.cores.len()];
        trace.visit_spans(|span| {
            let life = lives[usize::from(span.core)].get_or_insert(span.start..span.end);
            *life = life.start.min(span.start)..life.end.max(span.end);
        });
        for (core, life) in timing.cores.iter().zip(lives) {
            table.add(row(
                timing,
                core,
                life.map_or(0, |life| life.end - life.start),
            ))?;
        }
        Ok(())
    }
}

fn header() -> Vec<String> {
    let mut names = vec!["block_id".to_owned(), "sub_block_id".to_owned()];
    for (_, kind, pipes) in KINDS {
        names.extend([format!("{kind}_time(us)"), format!("{kind}_total_cycles")]);
        for (_, pipe) in pipes {
            names.extend(["time(us)", "ratio"].map(|what| format!("{kind}_{pipe}_{what}")));
        }
    }
    names
}

/// `cycles` run from the core's first instruction to the end of its last.
fn row(timing: &Timing, core: &CoreLoad, cycles: u64) -> Vec<String> {
    let is_mixed = timing.cores.iter().any(|it| it.kind == CoreKind::Cube);
    let (block, part) = match core.kind {
        CoreKind::Cube => (core.number, "cube0".to_owned()),
        CoreKind::Vector if is_mixed => (core.number / 2, format!("vector{}", core.number % 2)),
        CoreKind::Vector => (core.number, "vector0".to_owned()),
    };
    let time = |cycles: u64| format!("{:.6}", timing.microseconds(cycles as f64));
    let mut cells = vec![block.to_string(), part];
    for (kind, _, pipes) in KINDS {
        let mut own = vec![time(cycles), cycles.to_string()];
        for (pipe, _) in pipes {
            let busy = core.busy[pipe.index()];
            own.extend([
                time(busy),
                format!("{:.6}", busy as f64 / cycles.max(1) as f64),
            ]);
        }
        if kind != core.kind {
            own.fill(ABSENT.to_owned());
        }
        cells.extend(own);
    }
    cells
}
