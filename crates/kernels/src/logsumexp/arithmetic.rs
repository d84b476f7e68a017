//! What the tiled kernels need of UB and of time, and the plain tiling of `vector`.

use ascope_api::Chip;

use crate::matrix::{LANES, PER_BLOCK};
use crate::reduction::estimate::{binary, call, gather, repeats, sweep};
use crate::reduction::{Arithmetic, Layout, Pass, Tiling};

const VECTOR_TILE_ELEMENTS: u32 = 8192;

pub struct MaxAndSum;

/// The rows of a tile that are each reduced through a strip and a block of their own.
pub fn long_rows(tiling: &Tiling) -> u32 {
    match tiling.layout {
        Layout::LastAxis => tiling.slabs,
        _ => 0,
    }
}

impl Arithmetic for MaxAndSum {
    fn adopt(&self, outline: Tiling, _: u64) -> Option<Tiling> {
        Some(Tiling {
            spreads: true,
            ..outline
        })
    }

    fn ub_bytes(&self, tiling: &Tiling) -> u32 {
        let floats = 3 * tiling.result_room() + long_rows(tiling) * (LANES + PER_BLOCK);
        tiling.transfer_bytes() + 4 * floats
    }

    fn cycles(&self, tiling: &Tiling, chip: &Chip) -> (f64, f64) {
        let tile = tiling.full_tile();
        let extent = tiling.extent(&tile);
        let exp = 2.0 * repeats(extent.rows * extent.pitch) + call(chip);
        let along_rows = match long_rows(tiling) {
            0 => 0.0,
            rows => 4.25 * f64::from(rows) + 4.0 * call(chip) + gather(PER_BLOCK * rows, chip),
        };
        let on_results = binary(tiling.results(&tile), chip);
        let updates = if tiling.job_rows > tile.rows.into() {
            9.0
        } else {
            4.0
        };
        (
            3.0 * sweep(extent, chip) + exp + along_rows + updates * on_results,
            3.0 * on_results,
        )
    }
}

/// `vector` takes whole rows where they fit, and one slab at a time for an inner axis.
pub fn plain_tiling(pass: Pass) -> Tiling {
    let at_most = |count: u64, most: u32| count.min(most.into()) as u32;
    let (layout, slabs, rows, columns) = if pass.columns == 1 {
        let rows = at_most(pass.rows, VECTOR_TILE_ELEMENTS);
        let slabs = VECTOR_TILE_ELEMENTS / rows.next_multiple_of(LANES);
        (Layout::LastAxis, at_most(pass.slabs, slabs), rows, 1)
    } else {
        let columns = at_most(pass.columns, 16 * LANES);
        let rows = VECTOR_TILE_ELEMENTS / columns.next_multiple_of(16);
        (Layout::InnerAxis, 1, at_most(pass.rows, rows), columns)
    };
    Tiling {
        slabs,
        rows,
        columns,
        spreads: true,
        ..Tiling::least(pass, layout)
    }
}
