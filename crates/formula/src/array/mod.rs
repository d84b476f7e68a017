//! Lazy arrays: a shape, and a way to compute any chunk of consecutive elements.
//!
//! Nothing is materialised but what would otherwise be computed many times over, such as a
//! reduction that is then broadcast. Sums run in index order, so no value depends on how chunks are
//! cut.

mod budget;
mod fold;
mod product;
mod view;

use std::cell::OnceCell;
use std::rc::Rc;

use ascope_base::{Count, Shape, limits};

pub use self::budget::Budget;
pub use self::fold::Fold;
pub use self::view::{Dimension, broadcast_shapes};
use crate::error::{Error, located_messages};

located_messages! {
    /// An operation has no result for the shapes of its operands, or one that is past the limits.
    pub enum ShapeError {
        Broadcast { left: Shape, right: Shape } = "formula.broadcast";
        Matmul { left: Shape, right: Shape } = "formula.matmul";
        Ragged = "formula.ragged";
        NoElements = "formula.no-elements";
        TooManyDimensions { shape: Shape, max: usize } = "formula.rank";
        TooManyElements { shape: Shape, max: Count } = "formula.elements";
    }
}

/// The most elements computed at a time.
const CHUNK: u64 = 4096;

type Reader<'a> = dyn Fn(u64, &mut [f64]) + 'a;

#[derive(Clone)]
pub struct Array<'a> {
    pub shape: Shape,
    /// Steps to compute one element.
    cost: u64,
    /// Whether an element aggregates many others, as in a reduction or a matrix product.
    is_aggregate: bool,
    reader: Rc<Reader<'a>>,
    budget: &'a Budget,
}

impl<'a> Array<'a> {
    pub fn source(budget: &'a Budget, shape: Shape, reader: impl Fn(u64, &mut [f64]) + 'a) -> Self {
        Self {
            shape,
            cost: 1,
            is_aggregate: false,
            reader: Rc::new(reader),
            budget,
        }
    }

    /// An array that reads one element of each operand, at most, for each of its own.
    fn derived(operands: &[Self], shape: Shape, reader: impl Fn(u64, &mut [f64]) + 'a) -> Self {
        let costs = operands.iter().map(|operand| operand.cost);
        Self {
            cost: costs.fold(1, u64::saturating_add),
            is_aggregate: operands.iter().any(|operand| operand.is_aggregate),
            ..Self::source(operands[0].budget, shape, reader)
        }
    }

    pub fn checked(self) -> Result<Self, Error> {
        check_shape(&self.shape)?;
        Ok(self)
    }

    pub fn elements(&self) -> u64 {
        self.shape.elements()
    }

    fn read(&self, start: u64, values: &mut [f64]) {
        (self.reader)(start, values);
    }

    pub fn stream(&self, start: u64, count: u64, mut sink: impl FnMut(&[f64])) {
        let mut buffer = vec![0.0; count.min(CHUNK) as usize];
        let mut done = 0;
        while done < count {
            let chunk = &mut buffer[..(count - done).min(CHUNK) as usize];
            self.read(start + done, chunk);
            sink(chunk);
            done += chunk.len() as u64;
        }
    }

    pub fn values(&self) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.elements() as usize);
        self.stream(0, self.elements(), |chunk| values.extend_from_slice(chunk));
        values
    }

    /// The same elements in another shape of the same size.
    pub fn reshaped(&self, shape: Shape) -> Self {
        Self {
            shape,
            ..self.clone()
        }
    }

    /// Computes every element on first use, passes them all through `finish`, and keeps them.
    fn materialized(&self, finish: impl Fn(&mut [f64]) + 'a) -> Self {
        self.budget.reserve(self);
        let (array, store) = (self.clone(), OnceCell::new());
        Self::source(self.budget, self.shape.clone(), move |start, values| {
            let stored = store.get_or_init(|| {
                let mut all = array.values();
                finish(&mut all);
                all
            });
            values.copy_from_slice(&stored[start as usize..][..values.len()]);
        })
    }

    pub fn map(&self, function: impl Fn(f64) -> f64 + 'a) -> Self {
        self.map_indexed(move |_, value| function(value))
    }

    /// `function` also takes the element's row-major position.
    pub fn map_indexed(&self, function: impl Fn(u64, f64) -> f64 + 'a) -> Self {
        let array = self.clone();
        let reader = move |start, values: &mut [f64]| {
            array.read(start, values);
            for (position, value) in (start..).zip(values) {
                *value = function(position, *value);
            }
        };
        Self::derived(std::slice::from_ref(self), self.shape.clone(), reader)
    }

    /// Applies `function` to each element of the operands, which broadcast together.
    pub fn zip<const N: usize>(
        operands: [&Self; N],
        function: impl Fn([f64; N]) -> f64 + 'a,
    ) -> Result<Self, Error> {
        let mut shape = Shape::default();
        for operand in operands {
            shape = broadcast_shapes(&shape, &operand.shape)?;
        }
        let broadcast = operands.iter().map(|operand| operand.broadcast(&shape));
        let operands: Vec<_> = broadcast.collect::<Result<_, _>>()?;
        Ok(Self::derived(
            &operands.clone(),
            shape,
            move |start, values| {
                let count = values.len();
                let mut chunks = vec![0.0; N * count];
                for (operand, chunk) in operands.iter().zip(chunks.chunks_mut(count)) {
                    operand.read(start, chunk);
                }
                for (index, value) in values.iter_mut().enumerate() {
                    *value = function(std::array::from_fn(|which| chunks[which * count + index]));
                }
            },
        ))
    }

    /// Joins arrays of one shape along a new first dimension.
    pub fn stack(items: Vec<Self>) -> Result<Self, Error> {
        let Some(first) = items.first() else {
            return Err(ShapeError::NoElements.into());
        };
        if items.iter().any(|item| item.shape != first.shape) {
            return Err(ShapeError::Ragged.into());
        }
        let size = first.elements();
        let shape = Shape([&[items.len() as u64], &first.shape.0[..]].concat());
        Ok(Self::derived(
            &items.clone(),
            shape,
            move |start, values| {
                for_each_row(start, values, size, |row, column, part| {
                    items[row as usize].read(column, part)
                })
            },
        ))
    }
}

/// Refuses a shape past the limits, within which no position or stride overflows.
pub fn check_shape(shape: &Shape) -> Result<(), Error> {
    Err(Error::from(match shape.elements() {
        0 => ShapeError::NoElements,
        count if count > limits::ELEMENTS => ShapeError::TooManyElements {
            shape: shape.clone(),
            max: Count(limits::ELEMENTS),
        },
        _ if shape.rank() > limits::RANK => ShapeError::TooManyDimensions {
            shape: shape.clone(),
            max: limits::RANK,
        },
        _ => return Ok(()),
    }))
}

/// Cuts a chunk where rows of `width` elements end, and gives `fill` each part's row and column.
fn for_each_row(
    mut start: u64,
    mut values: &mut [f64],
    width: u64,
    mut fill: impl FnMut(u64, u64, &mut [f64]),
) {
    while !values.is_empty() {
        let (row, column) = (start / width, start % width);
        let count = (width - column).min(values.len() as u64);
        let (part, rest) = values.split_at_mut(count as usize);
        fill(row, column, part);
        (start, values) = (start + count, rest);
    }
}
