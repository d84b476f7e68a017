//! The memory and the work that a plan will take, counted before any is taken.

use std::cell::Cell;

use ascope_base::{Bytes, Count, limits};

use super::Array;
use crate::error::{Error, located_messages};

/// Enough for the product of two 4096 × 4096 matrices.
const MAX_STEPS: u64 = 100_000_000_000;

located_messages! {
    pub enum OverBudget {
        Memory { size: Bytes, max: Bytes } = "formula.memory";
        Work { steps: Count, max: Count } = "formula.work";
    }
}

#[derive(Default)]
pub struct Budget {
    stored_elements: Cell<u64>,
    steps: Cell<u64>,
}

impl Budget {
    pub(super) fn reserve(&self, array: &Array) {
        let stored = self.stored_elements.get();
        self.stored_elements
            .set(stored.saturating_add(array.elements()));
        self.count_steps(array);
    }

    fn count_steps(&self, array: &Array) {
        let steps = array.elements().saturating_mul(array.cost);
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// Counts the computing of `array`, and refuses it if the totals are then past the limits.
    pub fn charge(&self, array: &Array) -> Result<(), Error> {
        self.count_steps(array);
        let stored = self.stored_elements.get();
        let bytes = stored.saturating_mul(size_of::<f64>() as u64);
        if bytes > limits::TENSOR_BYTES {
            let (size, max) = (Bytes(bytes), Bytes(limits::TENSOR_BYTES));
            return Err(OverBudget::Memory { size, max }.into());
        }
        if self.steps.get() > MAX_STEPS {
            let (steps, max) = (Count(self.steps.get()), Count(MAX_STEPS));
            return Err(OverBudget::Work { steps, max }.into());
        }
        Ok(())
    }
}
