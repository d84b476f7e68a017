//! `./x fidelity [ID...]`. With no ID it runs every row, and rewrites the manual's tables and the
//! page's data. Otherwise it only prints the rows whose ids start so.

use std::time::Instant;
use std::{env, fs, io};

use ascope_fidelity::{Comparison, MANUAL, RESULTS, groups, in_repository, tables};

fn main() -> io::Result<()> {
    let ids: Vec<_> = env::args().skip(1).collect();
    let is_chosen = |id: &str| ids.is_empty() || ids.iter().any(|start| id.starts_with(start));
    let mut all = Vec::new();
    for group in groups() {
        for row in group.rows.iter().filter(|row| is_chosen(&row.id)) {
            let start = Instant::now();
            let comparison = Comparison::run(&group, row);
            print(&comparison, start.elapsed().as_secs_f64());
            all.push(comparison);
        }
    }
    if ids.is_empty() {
        let lines: Result<Vec<_>, _> = all.iter().map(serde_json::to_string).collect();
        fs::write(
            in_repository(RESULTS),
            format!("[\n{}\n]\n", lines?.join(",\n")),
        )?;
        let manual = fs::read_to_string(in_repository(MANUAL))?;
        fs::write(in_repository(MANUAL), tables::rewritten(&manual, &all))?;
    }
    Ok(())
}

fn print(row: &Comparison, seconds: f64) {
    let (id, total) = (&row.id, row.total);
    print!(
        "{id:27} {:11.1} µs {:+6.1}%  in {seconds:4.1} s ",
        total.predicted,
        total.error()
    );
    for (name, figures) in &row.pipes {
        print!(" {name} {:+.0}%", figures.error());
    }
    println!();
}
