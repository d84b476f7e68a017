//! Checks an instruction's accesses to GM against those of other pipes and cores.

use std::mem;
use std::ops::Range;

use ascope_base::{Count, Pipe, findings};

use super::Step;
use crate::check::{GmAccess, HappensBefore, MOST_STRETCHES};
use crate::isa::GmRows;
use crate::machine::Shared;
use crate::{Access, work};

findings! {
    enum ShadowLimit {
        Full { limit: Count } = "limit.sharing", Note(Limit);
    }
}

/// Where the data is that an access is about to store.
#[derive(Clone, Copy)]
pub enum Stored<'a> {
    /// It stores none, or has done so already.
    Nothing,
    InUb(usize),
    Bytes(&'a [u8]),
}

impl Shared {
    /// Reports the stores over other blocks' values, once their block has stopped running.
    pub(crate) fn settle_disputes(&mut self) {
        for (finding, at) in self.sharing.settle(&mut self.gm) {
            self.findings.add(finding, at, &self.sites);
        }
    }
}

impl Step<'_> {
    /// For the latest instruction on `pipe`. `stored` is given the index of a row.
    pub(super) fn share_rows<'a>(
        &mut self,
        pipe: Pipe,
        access: Access,
        rows: GmRows,
        stored: impl Fn(u32) -> Stored<'a>,
    ) {
        let span = rows.footprint().span();
        if !self.is_watched(rows.address) {
            if access == Access::Read {
                self.check_gm_written(access, span);
            }
            return;
        }
        let gm_access = GmAccess {
            atomic: access == Access::Write && self.core.program.atomic.is_some(),
            ..self.gm_access(pipe)
        };
        for row in 0..rows.count {
            let start = rows.address + u64::from(row) * rows.step;
            let bytes = start..start + u64::from(rows.length);
            if access == Access::Read || gm_access.atomic {
                self.check_flushed(&bytes, true);
                self.check_gm_written(access, bytes.clone());
            }
            self.visit_gm(gm_access, access, bytes.clone(), stored(row));
            if access == Access::Write {
                self.shared.gm.note_write(bytes);
            }
        }
    }

    pub(super) fn is_watched(&self, address: u64) -> bool {
        self.shared
            .gm
            .region(address)
            .is_some_and(|region| region.watched)
    }

    /// The latest instruction on `pipe`.
    pub(super) fn gm_access(&self, pipe: Pipe) -> GmAccess {
        GmAccess {
            block_id: self.core.program.block_id,
            pipe,
            // The scalar pipe counts only its raw stores to UB and its cross-core flags.
            number: match pipe {
                Pipe::Scalar => 0,
                _ => self.core.program.order.issued(pipe),
            },
            site: self.site,
            atomic: false,
            rewrites: false,
            is_late: false,
        }
    }

    /// Checks an access to `bytes` of GM against earlier ones.
    pub(super) fn visit_gm(
        &mut self,
        mut gm_access: GmAccess,
        access: Access,
        bytes: Range<u64>,
        stored: Stored,
    ) {
        if self.shared.sharing.is_full() {
            self.shared.settle_disputes();
            self.shared.sharing.forget();
            let limit = Count(MOST_STRETCHES as u64);
            self.report(ShadowLimit::Full { limit });
        }
        gm_access.rewrites = access == Access::Write
            && !gm_access.atomic
            && !self.changes(&bytes, bytes.start, stored)
            && self.shared.sharing.is_written(&bytes);
        let program = &self.core.program;
        let seen = HappensBefore {
            own: program.order.seen_by(gm_access.pipe),
            others: &program.block_clocks,
        };
        let conflicts = (self.shared.sharing).visit(gm_access, &seen, access, bytes.clone());
        let neighbours = mem::take(&mut self.shared.sharing.neighbours);
        let compared = work::bytes(bytes.end - bytes.start);
        let entry = work::shadow_entry(self.shared.sharing.stretches());
        self.charge(entry + neighbours * work::SHADOW_NEIGHBOUR + compared);
        for conflict in conflicts {
            let is_get_value = gm_access.pipe == Pipe::Scalar && access == Access::Read;
            if is_get_value && conflict.earlier.block_id == gm_access.block_id {
                self.auto_sync(conflict.earlier.pipe);
                continue;
            }
            // That read has been suspected of being stale.
            if gm_access.is_late && conflict.earlier_access == Access::Read {
                continue;
            }
            let changes_value =
                gm_access.atomic || self.changes(&conflict.bytes, bytes.start, stored);
            // Every block may clear the same bytes, as the SyncAll that polls GM asks for.
            if !changes_value
                && conflict.is_between_copies(&gm_access)
                && self.holds_zeros(&conflict.bytes)
            {
                continue;
            }
            let Shared {
                gm,
                sharing,
                findings,
                sites,
                ..
            } = &mut *self.shared;
            if changes_value
                && !matches!(stored, Stored::Nothing)
                && conflict.is_between_copies(&gm_access)
                && let Some(held) = gm.held(conflict.bytes.start)
            {
                let length = (conflict.bytes.end - conflict.bytes.start) as usize;
                sharing.dispute(conflict, gm_access, held[..length].to_vec());
                continue;
            }
            let (finding, at) = conflict.finding(&gm_access, access, gm, changes_value);
            findings.add(finding, at, sites);
        }
    }

    fn holds_zeros(&mut self, bytes: &Range<u64>) -> bool {
        let length = (bytes.end - bytes.start) as usize;
        (self.shared.gm.held(bytes.start))
            .is_some_and(|held| held[..length].iter().all(|&it| it == 0))
    }

    /// Whether a store that starts at `start` puts other values in `bytes` than are there.
    fn changes(&mut self, bytes: &Range<u64>, start: u64, stored: Stored) -> bool {
        let data = match stored {
            Stored::Nothing => return true,
            Stored::InUb(address) => &self.core.ub[address..],
            Stored::Bytes(data) => data,
        };
        let length = (bytes.end - bytes.start) as usize;
        let data = &data[(bytes.start - start) as usize..][..length];
        (self.shared.gm.held(bytes.start)).is_none_or(|held| held[..length] != *data)
    }
}
