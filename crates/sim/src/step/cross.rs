//! Steps that order one core after another.

use std::cmp::Ordering;
use std::mem;
use std::ops::Range;

use ascope_base::{Count, Finding, Message, Pipe, findings};

use super::Step;
use crate::check::bounds::LocalAccess;
use crate::check::{BlockId, HappensBefore};
use crate::cross::{CounterMistake, Route};
use crate::isa::{LocalPointer, Name};
use crate::timing::RecordKind;
use crate::{Access, BLOCK, CrossFlag, CrossMode, Footprint, work};

findings! {
    enum CrossFlagMistake {
        NoPartner = "cross.no-partner", Error(BadArgument);
        NeverSet { id: u8 } = "cross.never-set", Error(Deadlock);
        SyncAllNotReached = "cross.sync-all", Error(Deadlock);
        TakenBySyncAll { id: u8 } = "cross.taken-by-sync-all", Error(FlagMisuse);
        SoftTooSmall { needed: Count, size: Count } = "cross.soft-too-small", Error(OutOfBounds);
        SoftNotZeroed = "cross.soft-not-zeroed", Error(Uninitialized);
        SoftZeroedByOther { other: BlockId } = "cross.soft-zeroed-by-other", Error(CoreOverlap);
        SoftNotZero = "cross.soft-not-zero", Warning(BadArgument);
        MatmulNeverAnswers = "matmul.never-answered", Error(Deadlock);
    }
}

/// In a mixed launch SyncAll is this flag, so that it leaves the other kind of core alone.
pub const MIXED_SYNC_ALL: CrossFlag = CrossFlag {
    mode: CrossMode::AllOfKind,
    id: CrossFlag::IDS,
};

impl CrossFlag {
    /// The first id that is free for a library.
    pub const LIBRARY_ID: u8 = MIXED_SYNC_ALL.id + 1;
}

impl Step<'_> {
    /// The flag counts as set when `pipe` has finished its earlier work.
    pub fn set_cross_flag(&mut self, flag: CrossFlag, pipe: Pipe) {
        if !self.has(Name::CrossCoreSetFlag) {
            return;
        }
        self.catch_up_fully();
        self.publish_unflushed();
        self.core.program.order.issue_in_order();
        let program = &self.core.program;
        let Some(route) = Route::new(flag, program.block_id, self.shared.grid) else {
            return self.halt(CrossFlagMistake::NoPartner);
        };
        let mut block_clocks = program.block_clocks.clone();
        block_clocks.add(program.block_id, &program.order.release(pipe));
        let signal =
            (self.shared.cross).set(route, program.block_id.block, &block_clocks, self.site);
        self.charge(work::SIGNAL + block_clocks.count() * work::SIGNAL_CLOCK);
        self.record(RecordKind::CrossSet(pipe), signal);
    }

    /// Waits for a flag if it has been set. If not, notes that this core is held up by it.
    pub(crate) fn take_cross_flag(&mut self, id: u8) -> bool {
        if !self.has(Name::CrossCoreWaitFlag) {
            return false;
        }
        self.charge(work::POLL);
        let program = &mut self.core.program;
        if let Some(excess) = self.shared.cross.excess(program.block_id, id)
            && (program.block_clocks).follows(program.block_id, &excess.block_clocks)
        {
            let wait = mem::replace(&mut self.site, excess.site);
            self.halt_against(CounterMistake::Overflow { id }, Some(wait));
            return false;
        }
        let number = program.order.issue_in_order();
        let Some(signal) = self.shared.cross.take(program.block_id, id, number) else {
            program.awaited_flag = Some((id, self.site));
            return false;
        };
        program.awaited_flag = None;
        program.block_clocks.join(&signal.block_clocks);
        if let Some(own) = signal.block_clocks.of(program.block_id) {
            program.order.acquire(Pipe::Scalar, own);
        }
        self.charge(signal.block_clocks.count() * work::SIGNAL_CLOCK);
        self.record(RecordKind::CrossWait, signal.number);
        true
    }

    /// SyncAll is about to use this id, and would take the kernel's own set of it for its own.
    pub fn claim_cross_flag(&mut self, id: u8) {
        if let Some(set) = self.shared.cross.raised_at(self.core.program.block_id, id) {
            self.report_against(CrossFlagMistake::TakenBySyncAll { id }, Some(set));
        }
    }

    /// Checks the workspaces of the SyncAll that polls GM. Each has a data block for every core,
    /// whose first word counts the core's calls. Those words are not kept in GM here.
    pub fn check_sync_workspaces(&mut self, address: u64, pointer: LocalPointer, cores: u32) {
        self.barrier_all();
        let length = u64::from(cores) * u64::from(BLOCK);
        let size = pointer.buffer_end.saturating_sub(pointer.address).into();
        if size < length {
            let (needed, size) = (Count(length), Count(size));
            self.report(CrossFlagMistake::SoftTooSmall { needed, size });
        } else {
            let checked = self.overwrite_with_garbage(
                Name::SyncAll,
                Pipe::Mte2,
                LocalAccess {
                    pointer,
                    alignment: BLOCK,
                    access: Access::Write,
                    footprint: Footprint::new(pointer.address.into(), length),
                },
            );
            self.succeeds(checked);
        }
        self.charge(u64::from(cores) * work::SHADOW_NEIGHBOUR);
        let counters = address..address.saturating_add(length);
        let checked = self.check_gm_bounds(&counters);
        if self.succeeds(checked).is_some() {
            self.check_zeroed(counters);
        }
    }

    fn check_zeroed(&mut self, counters: Range<u64>) {
        let mut words = counters.clone().step_by(BLOCK as usize);
        if words.any(|at| self.shared.gm.unwritten(at..at + 4).next().is_some()) {
            return self.report(CrossFlagMistake::SoftNotZeroed);
        }
        let program = &self.core.program;
        let seen = HappensBefore {
            own: program.order.seen_by(Pipe::Mte2),
            others: &program.block_clocks,
        };
        if let Some(store) =
            (self.shared.sharing).unawaited_store(program.block_id, &seen, &counters)
        {
            let other = store.block_id;
            return self.report_against(
                CrossFlagMistake::SoftZeroedByOther { other },
                Some(store.site),
            );
        }
        // Equal counts are what an earlier launch leaves, and they work as zeros do.
        let held = self.shared.gm.held(counters.start).unwrap_or_default();
        let held = held
            .get(..(counters.end - counters.start) as usize)
            .unwrap_or_default();
        if held
            .chunks(BLOCK as usize)
            .any(|slot| slot[..4] != held[..4])
        {
            self.report(CrossFlagMistake::SoftNotZero);
        }
    }

    pub(crate) fn deadlock_on(&mut self, id: u8, core_states: Message) {
        let deadlock = match id.cmp(&MIXED_SYNC_ALL.id) {
            Ordering::Less => CrossFlagMistake::NeverSet { id },
            Ordering::Equal => CrossFlagMistake::SyncAllNotReached,
            Ordering::Greater => CrossFlagMistake::MatmulNeverAnswers,
        };
        self.halt(Finding::from(deadlock).then(core_states));
    }
}
