//! What the host does: allocate tensors and launch kernels.

mod transfer;

use std::rc::Rc;

use ascope_base::{DType, Location, TilingStep};
use ascope_sim::{
    Chip, Cores, Grid, LeastTraffic, Observer, Options, Outcome, Probe, Region, Simulator,
};

use crate::{Core, GlobalTensor};

pub struct Host {
    simulator: Simulator,
}

impl Host {
    pub fn new(options: Options) -> Self {
        Self {
            simulator: Simulator::new(options),
        }
    }

    pub fn chip(&self) -> &'static Chip {
        self.simulator.chip()
    }

    /// A tensor with the given values, which even a timing-only run holds.
    pub fn input(&mut self, name: &str, dtype: DType, bytes: Vec<u8>) -> GlobalTensor {
        self.allocate(Region::input(name, bytes), dtype)
    }

    /// An output or a workspace. It holds garbage, or in a timing-only run nothing.
    pub fn blank(&mut self, name: &str, dtype: DType, elements: u64) -> GlobalTensor {
        let bytes = elements * u64::from(dtype.size());
        let region = match self.simulator.is_timing_only() {
            true => Region::phantom(name, bytes),
            false => Region::blank(name, bytes),
        };
        self.allocate(region, dtype)
    }

    fn allocate(&mut self, region: Region, dtype: DType) -> GlobalTensor {
        let address = self.simulator.allocate(region);
        GlobalTensor::new(address, dtype)
    }

    pub fn observe(&mut self, observer: Option<Observer>) {
        self.simulator.observe(observer);
    }

    pub fn probe(&mut self, probe: Option<Probe>) {
        self.simulator.probe(probe);
    }

    /// Progress is measured against the bytes that the launches will read from GM.
    pub fn expect_reads(&mut self, bytes: u64) {
        self.simulator.expect_reads(bytes);
    }

    /// The next launch is of interpreted source, and its kernels start at this line.
    pub fn enter_at(&mut self, location: &Location) {
        self.simulator.enter_at(location);
    }

    /// Runs `kernel` on a vector core for each block. `tiling` describes the launch to the reader.
    #[track_caller]
    pub fn launch(&mut self, blocks: u32, tiling: Vec<TilingStep>, kernel: impl AsyncFn(&Core)) {
        let cores = Cores::Vector;
        self.launch_on(Grid { cores, blocks }, tiling, kernel);
    }

    /// Runs `kernel` on every core of every block. [`Core::kind`] tells them apart.
    #[track_caller]
    pub fn launch_on(&mut self, grid: Grid, tiling: Vec<TilingStep>, kernel: impl AsyncFn(&Core)) {
        let (kernel, mailbox) = (&kernel, &Rc::default());
        self.simulator.launch_on(grid, tiling, |block| async move {
            kernel(&Core::new(block, Rc::clone(mailbox))).await
        });
    }

    /// Times the launches. `needed` is for the memory roof.
    pub fn finish(self, needed: impl Into<LeastTraffic>) -> Outcome {
        self.simulator.finish(needed)
    }
}
