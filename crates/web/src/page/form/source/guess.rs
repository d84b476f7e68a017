//! Likely values for the scalar arguments of a kernel alone, by their names.

use ascope_case::description::{ArgumentInfo, ArgumentKind, SourceKind};
use ascope_case::{Description, Draft, Shape, field};

/// What the vendor's first sample cuts each block's share into.
const USUAL_TILES: u64 = 8;

/// None if no argument lacks a value.
pub fn missing_arguments(info: &Description) -> Option<Draft> {
    let spec = info
        .tensors
        .iter()
        .find_map(|tensor| tensor.spec.as_ref())?;
    let blocks = info
        .arguments
        .iter()
        .find(|argument| argument.name == field::BLOCKS);
    let blocks = blocks.and_then(|blocks| blocks.value.as_ref()?.parse().ok());
    let missing = info
        .arguments
        .iter()
        .filter(|argument| argument.value.is_none());
    let guesses = missing.map(|argument| {
        let value = likely(argument, &spec.shape, blocks.unwrap_or(1));
        (field::argument(&argument.name), value)
    });
    let guesses: Draft = guesses.collect();
    (info.kind == Some(SourceKind::Kernel) && guesses != Draft::default()).then_some(guesses)
}

fn likely(argument: &ArgumentInfo, shape: &Shape, blocks: u64) -> String {
    match argument.kind {
        ArgumentKind::Int => likely_count(&argument.name, shape, blocks).to_string(),
        ArgumentKind::Bool | ArgumentKind::Bools => "false".to_owned(),
        _ => "1".to_owned(),
    }
}

fn likely_count(name: &str, shape: &Shape, blocks: u64) -> u64 {
    let name = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
    // Otherwise "tilenum" would have "len" in it.
    let name = name.replace("tile", "tile_");
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_length = has(&["len", "size", "count", "elem", "total", "data"]) || name == "n";
    let elements = shape.elements();
    let columns = shape.0.last().copied().unwrap_or(1).max(1);
    let share = elements / blocks.max(1);
    let rules = [
        (has(&["row"]) && !has(&["len", "size"]), elements / columns),
        (has(&["row", "col"]), columns),
        (
            has(&["tile"]) && has(&["len", "size", "data"]),
            share / USUAL_TILES,
        ),
        (has(&["tile"]), USUAL_TILES),
        (has(&["block", "core"]) && is_length, share),
        (has(&["block", "core"]), blocks),
        (is_length, elements),
    ];
    rules
        .into_iter()
        .find(|(applies, _)| *applies)
        .map_or(1, |(_, count)| count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_follow_the_usual_names() {
        let names = [
            "tiling.totalLength",
            "tileNum",
            "tileLength",
            "blockLength",
            "coreNum",
            "rows",
            "rowSize",
            "mode",
        ];
        let counts = names.map(|name| likely_count(name, &Shape(vec![6, 2048]), 4));
        assert_eq!(counts, [12_288, 8, 384, 3072, 4, 6, 2048, 1]);
    }
}
