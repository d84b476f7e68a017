//! A run's timeline in the Trace Event Format: a process for each core, a thread for each pipe.

use std::io::{self, Write};

use ascope_case::{Activity, CoreKind, Lang, Span, Timing};
use serde_json::{Value, json};

use crate::Run;

impl Run {
    /// Writes every instruction and wait. A run that did not end has no events.
    pub fn write_trace(&self, writer: impl Write, lang: Lang) -> io::Result<()> {
        super::write_events(writer, r#""displayTimeUnit":"ns""#, |add| {
            if let Some(trace) = &self.trace {
                names(&trace.timing).for_each(&mut *add);
                trace.visit_spans(|span| add(event(&span, &trace.timing, lang)));
            }
        })
    }
}

fn names(timing: &Timing) -> impl Iterator<Item = Value> {
    timing.cores.iter().enumerate().flat_map(|(pid, core)| {
        let name = move |what: &str, tid: usize, name: &str| {
            json!({ "ph": "M", "name": what, "pid": pid, "tid": tid, "args": { "name": name } })
        };
        let kind = match core.kind {
            CoreKind::Vector => "core",
            CoreKind::Cube => "cube",
        };
        let process = name("process_name", 0, &format!("{kind}{}", core.number));
        let pipes = core.kind.pipes().iter();
        let threads = pipes.map(move |pipe| name("thread_name", pipe.index(), pipe.name()));
        threads.chain([process])
    })
}

fn event(span: &Span, timing: &Timing, lang: Lang) -> Value {
    let instruction = |index: u8| timing.instruction_names[usize::from(index)].clone();
    let (category, name) = match span.activity() {
        Activity::Work(index) => ("work", instruction(index)),
        Activity::Issue(index) => ("issue", instruction(index)),
        Activity::Wait(wait) => ("wait", wait.reason().text(lang)),
    };
    let cycles = span.end - span.start;
    let line = timing.lines[usize::from(span.line)].location.to_string();
    json!({
        "ph": "X",
        "cat": category,
        "name": name,
        "pid": span.core,
        "tid": span.pipe().index(),
        "ts": timing.microseconds(span.start as f64),
        "dur": timing.microseconds(cycles as f64),
        "args": { "line": line, "cycles": cycles },
    })
}
