//! A run's timeline in the layout of the trace.json that the vendor's simulator writes for all cores.

use std::io::{self, Write};

use ascope_case::{Activity, CoreKind, CoreLoad, Lang, Pipe, Span, Timing, Wait};
use serde_json::{Value, json};

use crate::Run;

const FIELDS: &str = r#""displayTimeUnit":"ns","profilingType":"op","schemaVersion":2"#;

impl Run {
    /// A run that did not end has no events.
    pub fn write_trace(&self, writer: impl Write, lang: Lang) -> io::Result<()> {
        write_events(writer, |add| {
            let Some(trace) = &self.trace else { return };
            let timing = &trace.timing;
            let mut events = Events {
                timing,
                processes: timing.cores.iter().map(process).collect(),
                flags: 0,
                lang,
                add,
            };
            events.order();
            trace.visit_spans(|span| events.span(&span));
        })
    }
}

/// Writes a JSON object with [`FIELDS`], and then a list `traceEvents` of all that `fill` adds.
fn write_events(
    mut writer: impl Write,
    fill: impl FnOnce(&mut dyn FnMut(Value)),
) -> io::Result<()> {
    let mut separator = "";
    let mut outcome = write!(writer, r#"{{{FIELDS},"traceEvents":["#);
    fill(&mut |event| {
        if outcome.is_ok() {
            outcome = write!(writer, "{separator}\n{event}");
            separator = ",";
        }
    });
    outcome?;
    writeln!(writer, "\n]}}")?;
    writer.flush()
}

struct Events<'a> {
    timing: &'a Timing,
    /// By core.
    processes: Vec<String>,
    /// Counts the waits for a flag, each of which has its number as an id.
    flags: u64,
    lang: Lang,
    add: &'a mut dyn FnMut(Value),
}

/// An AI Core has one cube core and two vector cores.
fn process(core: &CoreLoad) -> String {
    match core.kind {
        CoreKind::Vector => format!("core{}.veccore{}", core.number / 2, core.number % 2),
        CoreKind::Cube => format!("core{}.cubecore0", core.number),
    }
}

const fn thread(pipe: Pipe) -> &'static str {
    ["SCALAR", "MTE2", "MTE1", "CUBE", "VECTOR", "FIXP", "MTE3"][pipe.index()]
}

/// Names from the trace viewer's own palette.
const fn colour(pipe: Pipe) -> &'static str {
    match pipe {
        Pipe::Scalar => "startup",
        Pipe::Mte2 | Pipe::Mte1 => "rail_response",
        Pipe::Cube | Pipe::Vector => "thread_state_iowait",
        Pipe::Fixpipe | Pipe::Mte3 => "thread_state_running",
    }
}

impl Events<'_> {
    fn order(&mut self) {
        for (core, pid) in self.timing.cores.iter().zip(&self.processes) {
            let index = match core.kind {
                CoreKind::Cube => 3 * core.number,
                CoreKind::Vector => 3 * (core.number / 2) + 1 + core.number % 2,
            };
            let args = json!({ "sort_index": index });
            (self.add)(
                json!({ "ph": "M", "name": "process_sort_index", "pid": pid, "args": args }),
            );
            for &pipe in core.kind.pipes() {
                let (tid, args) = (thread(pipe), json!({ "sort_index": pipe.index() }));
                let name = "thread_sort_index";
                (self.add)(
                    json!({ "ph": "M", "name": name, "pid": pid, "tid": tid, "args": args }),
                );
            }
        }
    }

    fn span(&mut self, span: &Span) {
        let instruction = |index: u8| self.timing.instruction_names[usize::from(index)].as_str();
        let (name, detail) = match span.activity() {
            Activity::Wait(Wait::Flag(setter)) => return self.flag(span, setter),
            Activity::Wait(Wait::Barrier) => ("BAR", Wait::Barrier.reason().text(self.lang)),
            Activity::Wait(wait) => ("WAIT", wait.reason().text(self.lang)),
            Activity::Issue(index) => ("ISSUE", instruction(index).to_owned()),
            Activity::Work(index) => (instruction(index), String::new()),
        };
        let start = self.nanoseconds(span.start);
        let mut event = self.event(span, span.pipe(), start, "X", name);
        event["dur"] = json!((self.nanoseconds(span.end) - start) / 1e3);
        event["cname"] = json!(if span.busy > 0 {
            colour(span.pipe())
        } else {
            "grey"
        });
        let cycles = (span.end - span.start).to_string();
        event["args"] = json!({ "code": self.code(span.line), "detail": detail, "cycles": cycles });
        (self.add)(event);
    }

    /// The wait, and an arrow to its end from the setting of the flag.
    fn flag(&mut self, span: &Span, setter: Pipe) {
        self.flags += 1;
        let waiter = span.pipe();
        let detail = format!("PIPE:{},TRIGGERPIPE:{},", thread(setter), thread(waiter));
        // Perfetto takes an end before all else of its moment, so nothing here may share that.
        let end = self.nanoseconds(span.end);
        let set = end - 1.0;
        let start = self.nanoseconds(span.start).min(set);
        let ends = [
            ("SET_FLAG", setter, set, span.cause_line, "s"),
            ("WAIT_FLAG", waiter, start, span.line, "t"),
        ];
        for (name, pipe, start, line, arrow_phase) in ends {
            let mut begin = self.event(span, pipe, start, "B", name);
            begin["args"] = json!({ "code": self.code(line), "detail": detail });
            let mut arrow = self.event(span, pipe, set, arrow_phase, "flow");
            arrow["cat"] = json!(format!("{}To{}", thread(setter), thread(waiter)));
            for mut event in [begin, arrow, self.event(span, pipe, end, "E", name)] {
                event["id"] = json!(self.flags);
                (self.add)(event);
            }
        }
    }

    fn event(&self, span: &Span, pipe: Pipe, nanoseconds: f64, phase: &str, name: &str) -> Value {
        json!({
            "ph": phase,
            "name": name,
            "pid": self.processes[usize::from(span.core)],
            "tid": thread(pipe),
            "ts": nanoseconds / 1e3,
        })
    }

    /// Viewers count whole ones. Neighbours that they rounded for themselves could overlap.
    fn nanoseconds(&self, cycle: u64) -> f64 {
        (self.timing.microseconds(cycle as f64) * 1e3).round()
    }

    fn code(&self, line: u16) -> String {
        self.timing.lines[usize::from(line)].location.to_string()
    }
}
