//! Strided views, which do all broadcasting, transposing and slicing.

use ascope_base::Shape;

use super::{Array, CHUNK, ShapeError, check_shape, for_each_row};
use crate::error::Error;

#[derive(Clone, Copy)]
pub struct Dimension {
    pub size: u64,
    /// In elements of the array that is viewed.
    pub stride: i64,
}

impl Dimension {
    pub const fn repeated(size: u64) -> Self {
        Self { size, stride: 0 }
    }
}

pub fn broadcast_shapes(left: &Shape, right: &Shape) -> Result<Shape, Error> {
    let (longer, shorter) = match left.rank() >= right.rank() {
        true => (left, right),
        false => (right, left),
    };
    let mut sizes = longer.0.clone();
    for (size, &other) in sizes.iter_mut().rev().zip(shorter.0.iter().rev()) {
        if *size != other && *size != 1 && other != 1 {
            return Err(mismatch(left, right));
        }
        *size = other.max(*size);
    }
    Ok(Shape(sizes))
}

fn mismatch(left: &Shape, right: &Shape) -> Error {
    ShapeError::Broadcast {
        left: left.clone(),
        right: right.clone(),
    }
    .into()
}

impl Array<'_> {
    pub fn dimensions(&self) -> Vec<Dimension> {
        let mut stride = self.elements() as i64;
        let dimension = |&size: &u64| {
            stride /= size as i64;
            Dimension { size, stride }
        };
        self.shape.0.iter().map(dimension).collect()
    }

    pub fn broadcast(&self, shape: &Shape) -> Result<Self, Error> {
        if broadcast_shapes(&self.shape, shape)? != *shape {
            return Err(mismatch(&self.shape, shape));
        }
        let mut own = self.dimensions();
        let from_last = shape.0.iter().rev().map(|&size| match own.pop() {
            Some(dimension) if dimension.size == size => dimension,
            _ => Dimension::repeated(size),
        });
        let mut dimensions: Vec<_> = from_last.collect();
        dimensions.reverse();
        self.view(0, dimensions)
    }

    pub fn view(&self, offset: i64, dimensions: Vec<Dimension>) -> Result<Self, Error> {
        let shape = Shape(dimensions.iter().map(|dimension| dimension.size).collect());
        check_shape(&shape)?;
        let mut outer = coalesced(dimensions);
        let row = outer.pop().unwrap_or(Dimension { size: 1, stride: 1 });
        if outer.is_empty() && row.stride == 1 && row.size == self.elements() {
            return Ok(self.reshaped(shape));
        }
        let repeats = shape.elements() > self.elements();
        let source = match repeats && (self.is_aggregate || self.elements() <= CHUNK) {
            true => self.materialized(|_| ()),
            false => self.clone(),
        };
        let operands = [source.clone()];
        Ok(Self::derived(&operands, shape, move |start, values| {
            for_each_row(start, values, row.size, |index, column, part| {
                let first = offset + offset_of(&outer, index) + column as i64 * row.stride;
                source.read_strided(first, row.stride, part);
            })
        }))
    }

    fn read_strided(&self, first: i64, stride: i64, values: &mut [f64]) {
        match stride {
            1 => self.read(first as u64, values),
            0 => {
                self.read(first as u64, &mut values[..1]);
                values.fill(values[0]);
            }
            _ => {
                for (step, value) in (0..).zip(values.chunks_mut(1)) {
                    self.read((first + step * stride) as u64, value);
                }
            }
        }
    }
}

/// The fewest dimensions that visit the same elements, so that rows are as long as they can be.
fn coalesced(dimensions: Vec<Dimension>) -> Vec<Dimension> {
    let mut coalesced: Vec<Dimension> = Vec::new();
    for inner in dimensions.into_iter().filter(|next| next.size > 1) {
        match coalesced.last_mut() {
            Some(outer) if outer.stride == inner.stride * inner.size as i64 => {
                outer.size *= inner.size;
                outer.stride = inner.stride;
            }
            _ => coalesced.push(inner),
        }
    }
    coalesced
}

fn offset_of(dimensions: &[Dimension], mut position: u64) -> i64 {
    let mut offset = 0;
    for dimension in dimensions.iter().rev() {
        offset += (position % dimension.size) as i64 * dimension.stride;
        position /= dimension.size;
    }
    offset
}
