//! Work for the cube: groups of matrix products, as a row of tiles.

use std::ops::Range;

use ascope_sim::isa::Fold;

use super::blocking::Blocking;
use super::{IterateOrder, LayoutInfo, LayoutMode};
use crate::GlobalTensor;

/// Row-major matrices in GM.
#[derive(Clone, Copy, Debug)]
pub struct Matrices {
    pub start: GlobalTensor,
    pub layout: LayoutMode,
    pub info: LayoutInfo,
    /// How many of them belong to each group.
    pub batch: u32,
}

impl Matrices {
    /// One to a group, each straight after the last.
    pub fn dense(start: GlobalTensor, rows: u32, pitch: u32) -> Self {
        let (s, d) = (rows, pitch);
        Self {
            start,
            layout: LayoutMode::Normal,
            info: LayoutInfo {
                b: 1,
                s,
                n: 1,
                g: 1,
                d,
            },
            batch: 1,
        }
    }

    pub fn pitch(&self) -> u64 {
        self.info.pitch(self.layout)
    }

    /// The elements from a matrix to the next in its group.
    pub fn step(&self) -> u64 {
        self.info.offset(self.layout, 1)
    }

    pub fn element(&self, group: u64, member: u32, row: u32, column: u32) -> GlobalTensor {
        let matrix = group * u64::from(self.batch) + u64::from(member);
        let first = self.start.at(self.info.offset(self.layout, matrix));
        first
            .at(self.pitch().saturating_mul(row.into()))
            .at(column.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub matrices: Matrices,
    /// Whether its rows run along M or N, so that K counts them. So do those of a bias.
    pub has_k_rows: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub matrices: Matrices,
    /// Whether each tile is dense, and has the room of a base tile after the one before.
    pub is_sequential: bool,
    pub atomic: Option<Fold>,
    /// How many products in a row go to one matrix.
    pub summed: u32,
}

/// When the cube core tells the vector core how far it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notification {
    Never,
    AtTheEnd,
    EachGroup,
    EachTile,
}

#[derive(Clone, Debug)]
pub struct Product {
    pub blocking: Blocking,
    /// M, N and K. None is zero.
    pub size: [u32; 3],
    /// A, B and the bias.
    pub inputs: [Option<Input>; 3],
    /// Without one, the result stays in L0C for the next product to add to.
    pub output: Option<Output>,
    /// Whether it adds to what the last product left in L0C.
    pub accumulates: bool,
    /// The products in a group.
    pub batch: u32,
    /// Those to compute, counted through all matrices of all groups.
    pub tiles: Range<u64>,
    pub answer: Notification,
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub group: u64,
    /// Its product's place in the group.
    pub member: u32,
    /// Its first row and column in C, and how many it has.
    pub start: [u32; 2],
    pub size: [u32; 2],
}

impl Product {
    pub fn tiles_in_matrix(&self) -> u64 {
        self.tiles_along(0) * self.tiles_along(1)
    }

    pub fn tiles_in_group(&self) -> u64 {
        self.tiles_in_matrix().saturating_mul(self.batch.into())
    }

    pub fn tile(&self, index: u64) -> Tile {
        let (matrix, within) = (
            index / self.tiles_in_matrix(),
            index % self.tiles_in_matrix(),
        );
        let place = match self.blocking.order {
            IterateOrder::FirstM => [within % self.tiles_along(0), within / self.tiles_along(0)],
            IterateOrder::FirstN => [within / self.tiles_along(1), within % self.tiles_along(1)],
        };
        let start = [0, 1].map(|axis| place[axis] as u32 * self.blocking.base[axis]);
        Tile {
            group: matrix / u64::from(self.batch),
            member: (matrix % u64::from(self.batch)) as u32,
            start,
            size: [0, 1].map(|axis| self.blocking.base[axis].min(self.size[axis] - start[axis])),
        }
    }

    /// Which of its group's `matrices` a tile uses. Neighbouring products share one.
    pub fn member_of(&self, matrices: &Matrices, tile: &Tile) -> u32 {
        (u64::from(tile.member) * u64::from(matrices.batch) / u64::from(self.batch)) as u32
    }

    /// Where a tile's results start, and the elements from a row of them to the next.
    pub fn place(&self, output: &Output, index: u64) -> (GlobalTensor, u64) {
        let (tile, matrices) = (self.tile(index), &output.matrices);
        if output.is_sequential {
            let [base_m, base_n, _] = self.blocking.base.map(u64::from);
            let before = (index - self.tiles.start).saturating_mul(base_m * base_n);
            return (matrices.start.at(before), tile.size[1].into());
        }
        let (member, [row, column]) = (tile.member / output.summed, tile.start);
        (
            matrices.element(tile.group, member, row, column),
            matrices.pitch(),
        )
    }

    pub fn answers_after(&self, index: u64) -> bool {
        match self.answer {
            Notification::Never => false,
            Notification::AtTheEnd => index + 1 == self.tiles.end,
            Notification::EachGroup => (index + 1).is_multiple_of(self.tiles_in_group()),
            Notification::EachTile => true,
        }
    }

    fn tiles_along(&self, axis: usize) -> u64 {
        self.size[axis].div_ceil(self.blocking.base[axis]).into()
    }
}

/// How far Iterate has got.
#[derive(Default)]
pub struct Cursor {
    pub next: u64,
    /// The products that add up to the tile in hand. They are sent when its destination is known.
    pub terms: Vec<Product>,
    /// All the tiles, if an asynchronous Iterate has sent them to the workspace.
    pub ahead: Option<Product>,
}

impl Cursor {
    /// Keeps the terms, so that a partial sum can go on with other tensors.
    pub fn restart(&mut self) {
        (self.next, self.ahead) = (0, None);
    }
}
