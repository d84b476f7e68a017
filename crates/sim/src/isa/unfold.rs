//! LoadData in 3D: a part of the matrix whose rows are the windows of a convolution.
//!
//! The feature map lies in L1 as planes of pixels, and a pixel of a plane is one block of
//! channels. A row of the matrix has, plane by plane, the blocks under the filter.

use std::ops::Range;

use super::cube::{FRACTAL, FRACTAL_SIDE};
use super::{LocalPointer, Memory};
use crate::{BLOCK, Footprint};

/// How the filter moves along the height or the width.
#[derive(Clone, Copy, Debug)]
pub struct WindowAxis {
    pub pixels: u32,
    /// Before and after them.
    pub padding: [u32; 2],
    pub filter: u32,
    pub stride: u32,
    pub dilation: u32,
}

impl WindowAxis {
    pub fn windows(self) -> u32 {
        let padded = self.pixels + self.padding[0] + self.padding[1];
        let spare = padded.checked_sub((self.filter - 1) * self.dilation + 1);
        spare.map_or(0, |spare| spare / self.stride.max(1) + 1)
    }

    /// The pixel under one point of the filter. It may be in the padding.
    fn place(self, window: u32, tap: u32) -> i64 {
        i64::from(window * self.stride + tap * self.dilation) - i64::from(self.padding[0])
    }

    pub fn pixel(self, window: u32, tap: u32) -> Option<u32> {
        let place = u32::try_from(self.place(window, tap)).ok();
        place.filter(|&place| place < self.pixels)
    }

    fn nearest(self, window: u32, tap: u32) -> u32 {
        self.place(window, tap).clamp(0, i64::from(self.pixels) - 1) as u32
    }
}

#[derive(Clone, Debug)]
pub struct Img2Col {
    pub dst: LocalPointer,
    pub src: LocalPointer,
    /// Of an element, in bytes.
    pub size: u32,
    pub height: WindowAxis,
    pub width: WindowAxis,
    pub planes: u32,
    /// The rows to move, and the blocks of each.
    pub rows: Range<u32>,
    pub blocks: Range<u32>,
    pub transposes: bool,
    /// The bits of an element of padding.
    pub padding: u64,
}

impl Img2Col {
    /// Where in L1 a block of the matrix comes from. None is padding.
    pub fn source(&self, row: u32, block: u32) -> Option<u64> {
        let (plane, tap) = (block / self.taps(), block % self.taps());
        let (across, filter) = (self.width.windows(), self.width.filter);
        let y = self.height.pixel(row / across, tap / filter)?;
        let x = self.width.pixel(row % across, tap % filter)?;
        let is_inside = plane < self.planes && row < self.windows();
        is_inside.then(|| u64::from(self.src.offset()) + self.distance(plane, y, x))
    }

    /// Where an element goes, in bytes from `dst`. Both count from the first that is moved.
    pub fn target(&self, row: u32, column: u32) -> u32 {
        let depth = BLOCK / self.size;
        let [rows, columns] = self.extent();
        let (fractal, line, within) = match (self.dst.memory(), self.transposes) {
            (Memory::L0b, _) => {
                let fractal = row / depth * (columns / FRACTAL_SIDE) + column / FRACTAL_SIDE;
                (fractal, column, row)
            }
            (_, true) => (
                column / FRACTAL_SIDE * (rows / depth) + row / depth,
                column,
                row,
            ),
            (_, false) => (
                row / FRACTAL_SIDE * (columns / depth) + column / depth,
                row,
                column,
            ),
        };
        fractal * FRACTAL + line % FRACTAL_SIDE * BLOCK + within % depth * self.size
    }

    /// The rows and the columns that are written, which are whole fractals.
    pub fn extent(&self) -> [u32; 2] {
        let columns = self.blocks.len() as u32 * (BLOCK / self.size);
        let is_turned = self.transposes || self.dst.memory() == Memory::L0b;
        [
            (self.rows.len() as u32).next_multiple_of(FRACTAL_SIDE),
            columns.next_multiple_of(if is_turned { FRACTAL_SIDE } else { 1 }),
        ]
    }

    pub fn dst_footprint(&self) -> Footprint {
        let [rows, columns] = self.extent().map(u64::from);
        Footprint::new(
            self.dst.address.into(),
            rows * columns * u64::from(self.size),
        )
    }

    /// In each plane, from the first pixel that it reads to the last.
    pub fn src_footprint(&self) -> Footprint {
        let (height, width, across) = (self.height, self.width, self.width.windows());
        let corner = |row: u32, [down, right]: [u32; 2], edge: u32| {
            let is_padding = height.pixel(row / across, down).is_none();
            let x = if is_padding {
                edge
            } else {
                width.nearest(row % across, right)
            };
            self.distance(0, height.nearest(row / across, down), x)
        };
        let last_row = self.rows.end.min(self.windows()) - 1;
        let first = corner(self.rows.start, [0, 0], 0);
        let last = corner(
            last_row,
            [height.filter - 1, width.filter - 1],
            width.pixels - 1,
        );
        let first_plane = self.blocks.start / self.taps();
        let end_plane = self.blocks.end.div_ceil(self.taps()).min(self.planes);
        let start = u64::from(self.src.address) + self.distance(first_plane, 0, 0) + first;
        Footprint::new(start, last.saturating_sub(first) + u64::from(BLOCK))
            .repeated((end_plane - first_plane).into(), self.distance(1, 0, 0))
    }

    /// The rows of the whole matrix.
    pub fn windows(&self) -> u32 {
        self.height.windows() * self.width.windows()
    }

    /// The points of the filter.
    pub fn taps(&self) -> u32 {
        self.height.filter * self.width.filter
    }

    fn distance(&self, plane: u32, y: u32, x: u32) -> u64 {
        let [height, width] = [self.height.pixels, self.width.pixels].map(u64::from);
        ((u64::from(plane) * height + u64::from(y)) * width + u64::from(x)) * u64::from(BLOCK)
    }
}
