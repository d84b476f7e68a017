//! The memory and the work that a plan will take, counted before any is taken.

use std::cell::Cell;

use ascope_base::{Message, byte_size, grouped, limits};

use super::Array;

/// Enough for the product of two 4096 × 4096 matrices.
const MAX_STEPS: u64 = 100_000_000_000;

#[derive(Default)]
pub struct Ledger {
    stored_elements: Cell<u64>,
    steps: Cell<u64>,
}

impl Ledger {
    pub(super) fn store(&self, array: &Array) {
        let stored = self.stored_elements.get();
        self.stored_elements
            .set(stored.saturating_add(array.elements()));
        self.compute(array);
    }

    fn compute(&self, array: &Array) {
        let steps = array.elements().saturating_mul(array.cost);
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// Counts the computing of `array`, and refuses it if the totals are then past the limits.
    pub fn admit(&self, array: &Array) -> Result<(), Message> {
        self.compute(array);
        let stored = self.stored_elements.get();
        let bytes = stored.saturating_mul(size_of::<f64>() as u64);
        if bytes > limits::TENSOR_BYTES {
            return Err(Message::new("formula.memory")
                .with("size", byte_size(bytes))
                .with("max", byte_size(limits::TENSOR_BYTES)));
        }
        if self.steps.get() > MAX_STEPS {
            return Err(Message::new("formula.work")
                .with("steps", grouped(self.steps.get()))
                .with("max", grouped(MAX_STEPS)));
        }
        Ok(())
    }
}
