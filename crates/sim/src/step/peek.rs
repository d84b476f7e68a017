//! A debugger's view of memory. It takes no time and orders nothing, so looking hides no race.

use super::Step;
use crate::check::operands;
use crate::isa::{Name, UbPointer};
use crate::{Access, work};

impl Step<'_> {
    /// None if the bytes are out of bounds, which ends the run, or if the run does not hold them.
    pub fn peek_ub(&mut self, pointer: UbPointer, length: u64) -> Option<Vec<u8>> {
        let local = operands::dense(pointer, Access::Read, length.max(1));
        let checked = self.check_bounds(Name::DumpTensor, &[local]);
        checked.map_err(|fault| self.halt(fault)).ok()?;
        self.charge(work::bytes(length));
        let is_known = !self.unknown(local.footprint.span()).contains(&true);
        is_known.then(|| self.core.ub[pointer.address as usize..][..length as usize].to_vec())
    }

    /// The same for GM, past the scalar cache.
    pub fn peek_gm(&mut self, address: u64, length: u64) -> Option<Vec<u8>> {
        let checked = self.check_gm_bounds(&(address..address.saturating_add(length)));
        checked.map_err(|fault| self.halt(fault)).ok()?;
        self.charge(work::bytes(length));
        Some(self.shared.gm.held(address)?[..length as usize].to_vec())
    }
}
