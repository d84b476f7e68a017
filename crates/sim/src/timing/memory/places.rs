//! Where in GM each copy is. A record has room for eight bytes of that, and copies have few shapes.

use rustc_hash::FxHashMap;

use crate::L2_LINE;
use crate::isa::GmRows;
use crate::timing::record::Place;

/// The GM side of a whole instruction: `matrices` sets of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GmCopy {
    pub rows: GmRows,
    pub matrices: u32,
    pub matrix_step: u64,
}

impl GmCopy {
    pub fn each_matrix(&self) -> impl Iterator<Item = GmRows> {
        (0..u64::from(self.matrices)).map(|matrix| self.rows.shifted(matrix * self.matrix_step))
    }

    pub fn bytes(&self) -> u64 {
        self.rows.bytes() * u64::from(self.matrices)
    }

    pub fn first_line(&self) -> u64 {
        self.rows.address / u64::from(L2_LINE)
    }
}

impl From<GmRows> for GmCopy {
    fn from(rows: GmRows) -> Self {
        Self {
            rows,
            matrices: 1,
            matrix_step: 0,
        }
    }
}

#[derive(Default)]
pub struct Places {
    shapes: Vec<GmCopy>,
    numbers: FxHashMap<GmCopy, u32>,
}

impl Places {
    pub fn add(&mut self, mut copy: GmCopy) -> Place {
        let offset = copy.rows.address as u32;
        copy.rows.address -= u64::from(offset);
        let shape = *self.numbers.entry(copy).or_insert_with(|| {
            self.shapes.push(copy);
            self.shapes.len() as u32 - 1
        });
        Place { shape, offset }
    }

    pub fn get(&self, place: Place) -> GmCopy {
        let mut copy = self.shapes[place.shape as usize];
        copy.rows.address += u64::from(place.offset);
        copy
    }
}
