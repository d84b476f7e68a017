//! Lazy arrays: a shape, and a way to compute any run of its elements.
//!
//! Nothing is stored but what would otherwise be computed many times over, such as a reduction
//! that is then broadcast. Sums run in index order, so no value depends on how runs are cut.

mod fold;
mod ledger;
mod product;
mod view;

use std::cell::OnceCell;
use std::rc::Rc;

use ascope_base::{Message, Shape, grouped, limits};

pub use self::fold::Fold;
pub use self::ledger::Ledger;
pub use self::view::{Dimension, broadcast_shapes};

/// The most elements computed at a time.
const RUN: u64 = 4096;

type Reader<'a> = dyn Fn(u64, &mut [f64]) + 'a;

#[derive(Clone)]
pub struct Array<'a> {
    pub shape: Shape,
    /// Steps to compute one element.
    cost: u64,
    /// Whether an element takes many others to compute.
    gathers: bool,
    reader: Rc<Reader<'a>>,
    ledger: &'a Ledger,
}

impl<'a> Array<'a> {
    pub fn source(ledger: &'a Ledger, shape: Shape, reader: impl Fn(u64, &mut [f64]) + 'a) -> Self {
        Self {
            shape,
            cost: 1,
            gathers: false,
            reader: Rc::new(reader),
            ledger,
        }
    }

    /// An array that reads one element of each operand, at most, for each of its own.
    fn derived(operands: &[Self], shape: Shape, reader: impl Fn(u64, &mut [f64]) + 'a) -> Self {
        let costs = operands.iter().map(|operand| operand.cost);
        Self {
            cost: costs.fold(1, u64::saturating_add),
            gathers: operands.iter().any(|operand| operand.gathers),
            ..Self::source(operands[0].ledger, shape, reader)
        }
    }

    pub fn checked(self) -> Result<Self, Message> {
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
        let mut buffer = vec![0.0; count.min(RUN) as usize];
        let mut done = 0;
        while done < count {
            let run = &mut buffer[..(count - done).min(RUN) as usize];
            self.read(start + done, run);
            sink(run);
            done += run.len() as u64;
        }
    }

    pub fn values(&self) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.elements() as usize);
        self.stream(0, self.elements(), |run| values.extend_from_slice(run));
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
    fn stored(&self, finish: impl Fn(&mut [f64]) + 'a) -> Self {
        self.ledger.store(self);
        let (array, store) = (self.clone(), OnceCell::new());
        Self::source(self.ledger, self.shape.clone(), move |start, values| {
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
    ) -> Result<Self, Message> {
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
                let mut runs = vec![0.0; N * count];
                for (operand, run) in operands.iter().zip(runs.chunks_mut(count)) {
                    operand.read(start, run);
                }
                for (index, value) in values.iter_mut().enumerate() {
                    *value = function(std::array::from_fn(|which| runs[which * count + index]));
                }
            },
        ))
    }

    /// Joins arrays of one shape along a new first dimension.
    pub fn stack(items: Vec<Self>) -> Result<Self, Message> {
        let Some(first) = items.first() else {
            return Err(Message::new("formula.no-elements"));
        };
        if items.iter().any(|item| item.shape != first.shape) {
            return Err(Message::new("formula.ragged"));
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
pub fn check_shape(shape: &Shape) -> Result<(), Message> {
    let message = match shape.elements() {
        0 => Message::new("formula.no-elements"),
        count if count > limits::ELEMENTS => {
            Message::new("formula.elements").with("max", grouped(limits::ELEMENTS))
        }
        _ if shape.rank() > limits::RANK => Message::new("formula.rank").with("max", limits::RANK),
        _ => return Ok(()),
    };
    Err(message.with("shape", shape))
}

/// Cuts a run where rows of `width` elements end, and gives `fill` each part's row and column.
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
