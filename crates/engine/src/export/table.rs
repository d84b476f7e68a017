//! CSV that a spreadsheet shows as it is written.

use std::io::{self, Write};

use ascope_base::printable;
use ascope_case::parse;

pub struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    pub fn new(writer: W) -> Self {
        Self(csv::Writer::from_writer(writer))
    }

    /// The row is written at once, so a table that is cut short has all that came before.
    pub fn add(&mut self, row: Vec<String>) -> io::Result<()> {
        self.0
            .write_record(row.into_iter().map(|cell| inert(&cell)))?;
        self.0.flush()
    }
}

/// A spreadsheet takes text that starts with a sign for a formula, even after spaces, or at the full
/// width of a Chinese keyboard. To it `-inf` is no number.
fn inert(cell: &str) -> String {
    let cell = printable(cell);
    let is_number = cell.parse().is_ok_and(f64::is_finite);
    let has_sign = parse::plain(&cell).starts_with(['=', '+', '-', '@']);
    match (has_sign || cell.starts_with('\t')) && !is_number {
        true => format!("'{cell}"),
        false => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn a_cell_is_neither_a_formula_nor_an_escape_code() {
        for formula in ["=1+1", " =A1", "\n@SUM(1)", "＝A1", "-inf", "-1,0", "\tx"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
        for plain in ["-1", "+2.5e-3", "a=1", "昇腾", ""] {
            assert_eq!(inert(plain), plain);
        }
        assert_eq!(inert("\x1b\r=A1\u{9b}"), "'=A1");
    }
}
