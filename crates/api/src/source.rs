//! What an interpreter of Ascend C needs beyond a Rust kernel: its own lines, raw addresses and
//! bits, and a way to report.

use ascope_base::{DType, Finding, Location};
use ascope_sim::isa::LocalPointer;
use ascope_sim::{Cores, Site, Work};

use crate::{Core, GlobalTensor, LocalTensor};

impl LocalTensor {
    /// A tensor that the kernel has placed itself. Accesses are checked against `pointer`'s buffer.
    pub fn placed(pointer: LocalPointer, dtype: DType) -> Self {
        Self { pointer, dtype }
    }

    pub fn pointer(self) -> LocalPointer {
        self.pointer
    }
}

impl Core {
    /// The number of a line of source, for [`Core::reach`].
    pub fn site(&self, location: &Location) -> Site {
        self.block.site(location)
    }

    /// From here on, instructions count for this line and not for their Rust callers.
    pub fn reach(&self, line: Site) {
        self.block.reach(line);
    }

    /// What the simulator has done for any core since this was last asked.
    pub fn take_work(&self) -> Work {
        self.block.take_work()
    }

    /// The kinds of core in this launch.
    pub fn cores(&self) -> Cores {
        self.block.grid.cores
    }

    /// Whether a fault or a limit has ended the run. Calls do nothing after that.
    pub fn is_halted(&self) -> bool {
        self.block.is_halted()
    }

    /// Reports something that the kernel survives.
    #[track_caller]
    pub fn report(&self, finding: impl Into<Finding>) {
        self.block.step(|step| step.report(finding));
    }

    /// Reports an error that ends the run.
    #[track_caller]
    pub fn halt(&self, finding: impl Into<Finding>) {
        self.block.step(|step| step.halt(finding));
    }

    /// GetValue, as `size` bytes of any type.
    #[track_caller]
    pub fn read_local(&self, pointer: LocalPointer, size: u32) -> u64 {
        self.block.step(|step| step.read_ub(pointer, size))
    }

    #[track_caller]
    pub fn write_local(&self, pointer: LocalPointer, size: u32, bits: u64) {
        self.block.step(|step| step.write_ub(pointer, size, bits));
    }

    #[track_caller]
    pub fn read_global(&self, address: u64, size: u32) -> u64 {
        self.block.step(|step| step.read_gm(address, size))
    }

    /// A copy of a struct, such as the tiling data, which is one burst. It is empty after a fault.
    #[track_caller]
    pub fn read_global_bytes(&self, address: u64, length: u32) -> Vec<u8> {
        let span = address..address.saturating_add(length.into());
        self.block.step(|step| step.read_gm_span(span))
    }

    #[track_caller]
    pub fn write_global(&self, address: u64, size: u32, bits: u64) {
        self.block.step(|step| step.write_gm(address, size, bits));
    }

    /// DataCacheCleanAndInvalid, for the line in which the tensor starts.
    #[track_caller]
    pub fn clean_data_cache_line(&self, tensor: GlobalTensor) {
        self.block
            .step(|step| step.clean_cache_line(tensor.address));
    }

    /// DumpTensor: the bytes of `count` elements, if the run holds them. It takes no time.
    #[track_caller]
    pub fn dump_local(&self, tensor: LocalTensor, count: u32) -> Option<Vec<u8>> {
        let length = u64::from(count) * u64::from(tensor.dtype.size());
        self.block.step(|step| step.peek_ub(tensor.pointer, length))
    }

    #[track_caller]
    pub fn dump_global(&self, tensor: GlobalTensor, count: u32) -> Option<Vec<u8>> {
        let length = u64::from(count) * u64::from(tensor.dtype.size());
        self.block.step(|step| step.peek_gm(tensor.address, length))
    }
}
