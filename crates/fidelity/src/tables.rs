//! The comparisons as a part of the manual.

use std::collections::BTreeMap;

use crate::{Comparability, Comparison, Figures, Summary};

const START: &str = "<!-- ./x fidelity writes from here -->\n";
const END: &str = "<!-- to here -->";

const CHIPS: [&str; 2] = ["a2", "200i"];
/// A pipe that works for less of the time says little about the total.
const TELLING_SHARE: f64 = 0.1;

/// The manual with its tables written anew.
pub fn rewritten(manual: &str, all: &[Comparison]) -> String {
    let (before, rest) = manual.split_once(START).expect("the manual has the mark");
    let (_, after) = rest.split_once(END).expect("the manual has the mark");
    let tables = [summary(all), totals(all)].join("\n");
    format!("{before}{START}\n{tables}\n{END}{after}")
}

fn summary(all: &[Comparison]) -> String {
    let mut lines = Vec::new();
    let mut add = |name: String,
                   Summary {
                       rows,
                       median,
                       largest,
                   }| {
        lines.push(format!(
            "| {name} | {rows} | {median:.1}% | {largest:.1}% |\n"
        ));
    };
    for device in CHIPS {
        add(format!("`{device}`, total"), Summary::exact(all, device));
        let unfitted = all.iter().filter(|it| !it.is_fitted);
        add(
            "Of those, not fitted".to_owned(),
            Summary::exact(unfitted, device),
        );
    }
    let mut by_pipe = BTreeMap::<_, Vec<_>>::new();
    for row in all.iter().filter(|it| it.standing == Comparability::Exact) {
        let is_telling =
            |(_, it): &(_, &Figures)| it.measured >= TELLING_SHARE * row.total.measured;
        for (name, &figures) in row.pipes.iter().filter(is_telling) {
            by_pipe.entry(name).or_default().push(figures);
        }
    }
    for (name, figures) in by_pipe {
        add(
            format!("`a2`, busy time of `{name}`"),
            Summary::of(figures.into_iter()),
        );
    }
    "| Exact rows | Count | Median error | Largest |\n|---|--:|--:|--:|\n".to_owned()
        + &lines.concat()
}

fn totals(all: &[Comparison]) -> String {
    let mut table =
        "| Workload | Measured, µs | Predicted, µs | Error | Pipes: measured → predicted, µs |\n"
            .to_owned();
    table += "|---|--:|--:|--:|---|\n";
    for rows in all.chunk_by(|a, b| a.group == b.group) {
        let first = &rows[0];
        let standing = format!("{:?}", first.standing).to_lowercase();
        let (title, source, device) = (&first.group.en, &first.source, first.device());
        table += &format!("| **[{title}]({source})** (`{device}`, {standing}) | | | | |\n");
        table.extend(rows.iter().map(line));
    }
    table
}

fn line(row: &Comparison) -> String {
    let pipe = |(name, it): (&String, &Figures)| {
        format!(
            "{name} {} → {}",
            rounded(it.measured),
            rounded(it.predicted)
        )
    };
    format!(
        "| {}{} | {} | {} | {:+.1}% | {} |\n",
        row.title.en,
        if row.is_fitted { " \\*" } else { "" },
        rounded(row.total.measured),
        rounded(row.total.predicted),
        row.total.error(),
        row.pipes.iter().map(pipe).collect::<Vec<_>>().join(", "),
    )
}

fn rounded(us: f64) -> String {
    match us {
        ..10.0 => format!("{us:.2}"),
        ..1000.0 => format!("{us:.1}"),
        _ => format!("{us:.0}"),
    }
}
