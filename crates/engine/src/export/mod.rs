//! A run as files that other programs read.

pub mod archive;
pub mod json;
mod msprof_trace;
mod pipe_table;
pub mod table;
mod trace_events;

use std::io::{self, Write};

use serde_json::Value;

/// Writes a JSON object with `fields`, and then a list `traceEvents` of all that `fill` adds.
fn write_events(
    mut writer: impl Write,
    fields: &str,
    fill: impl FnOnce(&mut dyn FnMut(Value)),
) -> io::Result<()> {
    let mut separator = "";
    let mut outcome = write!(writer, r#"{{{fields},"traceEvents":["#);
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
