//! CSV that a spreadsheet shows as it is written.

use std::io::{self, Write};

pub struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    pub fn new(writer: W) -> Self {
        Self(csv::Writer::from_writer(writer))
    }

    /// The row is written at once, so a table that is cut short has all that came before.
    pub fn add(&mut self, row: Vec<String>) -> io::Result<()> {
        self.0.write_record(row.into_iter().map(inert))?;
        self.0.flush()
    }
}

/// A spreadsheet would take such text for a formula.
fn inert(cell: String) -> String {
    match cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err() {
        true => format!("'{cell}"),
        false => cell,
    }
}
