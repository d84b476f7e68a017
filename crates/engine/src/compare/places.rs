//! Names where the mismatches lie: in a stretch, in some rows or columns, or with a period.

use std::ops::Range;

use ascope_base::{Count, messages};
use ascope_case::mismatch::Positions;
use ascope_case::{Accuracy, Message, Shape};

use super::periods;
use super::region::{Counts, Region, listed, ln, ln_choose, most_telling};

/// The share of wrong elements from which the rest are taken to match by accident.
const NEARLY_ALL: f64 = 0.9;

messages! {
    enum Stretch {
        All = "pattern.all";
        NearlyAll { wrong: Count, size: Count } = "pattern.nearly-all";
        FirstOne = "pattern.first-one";
        First { count: Count, wrong: Count, size: Count } = "pattern.first";
        LastOne = "pattern.last-one";
        Last { count: Count, first: String, wrong: Count, size: Count } = "pattern.last";
        From { first: String, wrong: Count, size: Count } = "pattern.from";
        Between { first: String, last: String, wrong: Count, size: Count } = "pattern.between";
    }
}

messages! {
    enum MatrixPart {
        Row { rows: String, wrong: Count, size: Count } = "pattern.row";
        Rows { rows: String, wrong: Count, size: Count } = "pattern.rows";
        Column { columns: String, wrong: Count, size: Count } = "pattern.column";
        Columns { columns: String, wrong: Count, size: Count } = "pattern.columns";
        Crossing { rows: String, columns: String, wrong: Count, size: Count } = "pattern.crossing";
        RowStartOne { wrong: Count, size: Count } = "pattern.row-start-one";
        RowStart { count: Count, wrong: Count, size: Count } = "pattern.row-start";
        RowEndOne { wrong: Count, size: Count } = "pattern.row-end-one";
        RowEnd { count: Count, wrong: Count, size: Count } = "pattern.row-end";
    }
}

pub fn pattern(accuracy: &Accuracy, shape: &Shape) -> Option<Message> {
    let (elements, wrong) = (accuracy.elements, accuracy.mismatches);
    if wrong == elements {
        return (elements > 1).then(|| Stretch::All.into());
    }
    let (positions, counts) = (&accuracy.mismatched, Counts { elements, wrong });
    let span = positions.iter().next()?..positions.iter().next_back()? + 1;
    let mut regions = periods::regions(positions, counts);
    regions.push(stretch(&span, shape, Count(wrong)));
    if accuracy.map.rows > 1 {
        regions.extend(of_matrix(
            positions,
            accuracy.map.rows,
            accuracy.map.columns,
            Count(wrong),
        ));
    }
    let nearly_all = (wrong as f64 >= NEARLY_ALL * elements as f64).then(|| {
        let (wrong, size) = (Count(wrong), Count(elements));
        Stretch::NearlyAll { wrong, size }.into()
    });
    most_telling(regions, counts).or(nearly_all)
}

fn stretch(span: &Range<u64>, shape: &Shape, wrong: Count) -> Region {
    let (length, elements) = (span.end - span.start, shape.elements());
    let free_ends = u8::from(span.start > 0) + u8::from(span.end < elements);
    let [first, last] = [span.start, span.end - 1].map(|it| format!("{:?}", shape.unravel(it)));
    let (count, size) = (Count(length), Count(length));
    let is_short = length <= elements / 2;
    let pattern = match (span.start == 0, span.end == elements) {
        (true, _) if length == 1 => Stretch::FirstOne,
        (true, _) => Stretch::First { count, wrong, size },
        (_, true) if is_short && length == 1 => Stretch::LastOne,
        (_, true) if is_short => Stretch::Last {
            count,
            first,
            wrong,
            size,
        },
        (_, true) => Stretch::From { first, wrong, size },
        _ => Stretch::Between {
            first,
            last,
            wrong,
            size,
        },
    };
    Region {
        size: length,
        rivals: f64::from(free_ends) * ln(elements),
        is_plain: length > 1 || free_ends < 2,
        message: pattern.into(),
    }
}

fn of_matrix(positions: &Positions, height: u64, width: u64, wrong: Count) -> [Region; 3] {
    let (mut rows, mut columns) = (Positions::default(), Positions::default());
    for position in positions.iter() {
        rows.insert(position / width, height);
        columns.insert(position % width, width);
    }
    let (rows, columns) = (Lines::new(&rows, height), Lines::new(&columns, width));
    [
        whole_rows(&rows, width, wrong),
        whole_columns(&columns, height, width, wrong),
        crossing(rows, columns, wrong),
    ]
}

fn whole_rows(lines: &Lines, width: u64, wrong: Count) -> Region {
    let (rows, size) = (lines.list.clone(), Count(lines.count * width));
    lines.region(
        size,
        match lines.count {
            1 => MatrixPart::Row { rows, wrong, size },
            _ => MatrixPart::Rows { rows, wrong, size },
        },
    )
}

fn whole_columns(lines: &Lines, height: u64, width: u64, wrong: Count) -> Region {
    let (columns, count) = (lines.list.clone(), Count(lines.count));
    let size = Count(lines.count * height);
    lines.region(
        size,
        match (&lines.only_run, lines.count) {
            (Some(run), 1) if run.end == width => MatrixPart::RowEndOne { wrong, size },
            (Some(run), _) if run.end == width => MatrixPart::RowEnd { count, wrong, size },
            (Some(run), 1) if run.start == 0 => MatrixPart::RowStartOne { wrong, size },
            (Some(run), _) if run.start == 0 => MatrixPart::RowStart { count, wrong, size },
            (_, 1) => MatrixPart::Column {
                columns,
                wrong,
                size,
            },
            _ => MatrixPart::Columns {
                columns,
                wrong,
                size,
            },
        },
    )
}

fn crossing(rows: Lines, columns: Lines, wrong: Count) -> Region {
    let size = rows.count * columns.count;
    Region {
        size,
        // The constant lets a plainer name for the same elements win.
        rivals: rows.rivals + columns.rivals + 1.0,
        is_plain: false,
        message: MatrixPart::Crossing {
            rows: rows.list,
            columns: columns.list,
            wrong,
            size: Count(size),
        }
        .into(),
    }
}

/// The rows, or the columns, that have a mismatch.
struct Lines {
    count: u64,
    only_run: Option<Range<u64>>,
    rivals: f64,
    list: String,
}

impl Lines {
    fn region(&self, Count(size): Count, pattern: MatrixPart) -> Region {
        Region {
            size,
            rivals: self.rivals,
            is_plain: self.only_run.is_some(),
            message: pattern.into(),
        }
    }

    fn new(wrong: &Positions, all: u64) -> Self {
        let count = wrong.count_within(&(0..all));
        let ends = wrong.runs().flat_map(|run| [run.start, run.end]);
        let free_ends = ends.filter(|&end| end > 0 && end < all).count();
        let (by_ends, one_by_one) = (free_ends as f64 * ln(all), ln(all) + ln_choose(all, count));
        Self {
            count,
            only_run: wrong
                .runs()
                .next()
                .filter(|run| run.end - run.start == count),
            rivals: by_ends.min(one_by_one),
            list: listed(wrong.runs()),
        }
    }
}
