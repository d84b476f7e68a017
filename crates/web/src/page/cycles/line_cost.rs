//! What a line of source cost, as the listing and the editor show it in their margins.

use ascope_case::{Lang, LineCost, Pipe, Report, grouped};

use crate::widgets::pipe_colour;
use crate::words::say;

pub fn all(report: &Report) -> impl Iterator<Item = &LineCost> {
    report.timing.iter().flat_map(|timing| &timing.lines)
}

/// A line's busy cycles over all pipes.
pub fn busy(cost: &LineCost) -> u64 {
    cost.busy.iter().sum()
}

/// The busy cycles of the hottest line in any file, which fill a bar.
pub fn most_busy(report: &Report) -> u64 {
    all(report).map(busy).fold(1, u64::max)
}

/// For each pipe that worked, its colour and its width in percent.
pub fn bars(cost: &LineCost, most_busy: u64) -> impl Iterator<Item = (String, f64)> {
    let percent = move |cycles| cycles as f64 / most_busy as f64 * 100.0;
    busy_pipes(cost).map(move |(pipe, cycles)| (pipe_colour(pipe), percent(cycles)))
}

pub fn summary(cost: &LineCost, lang: Lang) -> String {
    say!(
        lang,
        "source.line-cost",
        line = cost.location.line,
        busy = grouped(busy(cost)),
        waited = grouped(cost.waited),
        instructions = grouped(cost.instructions),
    )
}

/// A new line for each pipe that worked.
pub fn by_pipe(cost: &LineCost) -> String {
    let line = |(pipe, cycles): (Pipe, u64)| format!("\n{} {}", pipe.name(), grouped(cycles));
    busy_pipes(cost).map(line).collect()
}

fn busy_pipes(cost: &LineCost) -> impl Iterator<Item = (Pipe, u64)> {
    let pipes = Pipe::ALL.into_iter().zip(cost.busy);
    pipes.filter(|(_, cycles)| *cycles > 0)
}
