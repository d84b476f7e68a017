//! Names where the mismatches lie: in a stretch, in some rows or columns, or with a period.

use std::ops::Range;

use ascope_case::mismatch::Positions;
use ascope_case::{Accuracy, Message, Shape, grouped};

use super::periods;
use super::region::{Counts, Region, counted, listed, ln, ln_choose, most_telling};

/// The share of wrong elements from which the rest are taken to match by accident.
const NEARLY_ALL: f64 = 0.9;

pub fn pattern(accuracy: &Accuracy, shape: &Shape) -> Option<Message> {
    let (elements, wrong) = (accuracy.elements, accuracy.mismatches);
    if wrong == elements {
        return (elements > 1).then(|| Message::new("pattern.all"));
    }
    let (positions, counts) = (&accuracy.mismatched, Counts { elements, wrong });
    let span = positions.iter().next()?..positions.iter().next_back()? + 1;
    let mut regions = periods::regions(positions, counts);
    regions.push(stretch(&span, shape));
    if accuracy.map.rows > 1 {
        regions.extend(of_matrix(
            positions,
            accuracy.map.rows,
            accuracy.map.columns,
        ));
    }
    let nearly_all = (wrong as f64 >= NEARLY_ALL * elements as f64).then(|| {
        Message::new("pattern.nearly-all")
            .with("wrong", grouped(wrong))
            .with("size", grouped(elements))
    });
    most_telling(regions, counts).or(nearly_all)
}

fn stretch(span: &Range<u64>, shape: &Shape) -> Region {
    let (size, elements) = (span.end - span.start, shape.elements());
    let free_ends = u8::from(span.start > 0) + u8::from(span.end < elements);
    let message = match (span.start == 0, span.end == elements) {
        (true, _) => counted(size, ["pattern.first-one", "pattern.first"]),
        (_, true) if size <= elements / 2 => counted(size, ["pattern.last-one", "pattern.last"]),
        (_, true) => Message::new("pattern.from"),
        _ => Message::new("pattern.between"),
    };
    let index = |position| format!("{:?}", shape.unravel(position));
    Region {
        size,
        rivals: f64::from(free_ends) * ln(elements),
        is_plain: size > 1 || free_ends < 2,
        message: message
            .with("first", index(span.start))
            .with("last", index(span.end - 1)),
    }
}

fn of_matrix(positions: &Positions, height: u64, width: u64) -> [Region; 3] {
    let (mut rows, mut columns) = (Positions::default(), Positions::default());
    for position in positions.iter() {
        rows.insert(position / width, height);
        columns.insert(position % width, width);
    }
    let (rows, columns) = (Lines::new(&rows, height), Lines::new(&columns, width));
    let whole_rows = Region {
        size: rows.count * width,
        rivals: rows.rivals,
        is_plain: rows.only_run.is_some(),
        message: counted(rows.count, ["pattern.row", "pattern.rows"]).with("rows", &rows.list),
    };
    let keys = match &columns.only_run {
        Some(run) if run.end == width => ["pattern.row-end-one", "pattern.row-end"],
        Some(run) if run.start == 0 => ["pattern.row-start-one", "pattern.row-start"],
        _ => ["pattern.column", "pattern.columns"],
    };
    let whole_columns = Region {
        size: columns.count * height,
        rivals: columns.rivals,
        is_plain: columns.only_run.is_some(),
        message: counted(columns.count, keys).with("columns", &columns.list),
    };
    let crossing = Region {
        size: rows.count * columns.count,
        // The constant lets a plainer name for the same elements win.
        rivals: rows.rivals + columns.rivals + 1.0,
        is_plain: false,
        message: Message::new("pattern.crossing")
            .with("rows", &rows.list)
            .with("columns", &columns.list),
    };
    [whole_rows, whole_columns, crossing]
}

/// The rows, or the columns, that have a mismatch.
struct Lines {
    count: u64,
    only_run: Option<Range<u64>>,
    rivals: f64,
    list: String,
}

impl Lines {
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
