//! The step budget, which all the host code and kernels of a run draw on.
//!
//! It has to end an endless loop in seconds, and yet let a large kernel take the minute that it needs.
//! So the simulator's work is given back whenever a kernel gets further through its tensors, and
//! counts only while none does. The interpreter's work always counts.

use ascope_base::limits::TICKS_PER_STEP;
use ascope_sim::Work;

/// In [ticks](TICKS_PER_STEP).
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    total: u64,
    /// What is spent for good.
    spent: u64,
    /// The simulator's work since a kernel last advanced.
    pending: u64,
    refunded: u64,
}

impl Budget {
    pub const fn new(steps: u64) -> Self {
        Self {
            total: steps.saturating_mul(TICKS_PER_STEP),
            spent: 0,
            pending: 0,
            refunded: 0,
        }
    }

    pub const fn ticks_left(self) -> u64 {
        self.total.saturating_sub(self.spent + self.pending)
    }

    pub const fn steps_left(self) -> u64 {
        self.ticks_left() / TICKS_PER_STEP
    }

    /// With what was given back.
    pub const fn steps_taken(self) -> u64 {
        (self.spent + self.pending + self.refunded) / TICKS_PER_STEP
    }

    /// The interpreter's next instruction finds out if it was too much.
    pub(crate) const fn charge(&mut self, ticks: u64) {
        self.spent += ticks;
    }

    pub(crate) const fn charge_simulator(&mut self, work: Work) {
        self.pending += work.ticks;
        if work.has_advanced {
            self.refunded += self.pending;
            self.pending = 0;
        }
    }
}
