//! Steps that order one core after another.

use std::cmp::Ordering;

use ascope_base::{Finding, Message, Pipe, findings};

use super::Step;
use crate::cross::Route;
use crate::isa::Name;
use crate::timing::RecordKind;
use crate::{CrossFlag, CrossMode};

findings! {
    enum CrossFlagMistake {
        NoPartner = "cross.no-partner", Error(BadArgument);
        NeverSet { id: u8 } = "cross.never-set", Error(Deadlock);
        SyncAllNotReached = "cross.sync-all", Error(Deadlock);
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
        let program = &self.core.program;
        let Some(route) = Route::new(flag, program.block_id, self.shared.grid) else {
            return self.halt(CrossFlagMistake::NoPartner);
        };
        let mut block_clocks = program.block_clocks.clone();
        block_clocks.add(program.block_id, &program.order.release(pipe));
        let signal =
            (self.shared.cross).set(route, program.block_id.block, &block_clocks, self.site);
        self.record(RecordKind::CrossSet(pipe), signal);
    }

    /// Waits for a flag if it has been set. If not, notes that this core is held up by it.
    pub(crate) fn take_cross_flag(&mut self, id: u8) -> bool {
        if !self.has(Name::CrossCoreWaitFlag) {
            return false;
        }
        let program = &mut self.core.program;
        let Some(signal) = self.shared.cross.take(program.block_id, id) else {
            program.awaited_flag = Some((id, self.site));
            return false;
        };
        program.awaited_flag = None;
        program.block_clocks.join(&signal.block_clocks);
        if let Some(own) = signal.block_clocks.of(program.block_id) {
            program.order.acquire(Pipe::Scalar, own);
        }
        self.record(RecordKind::CrossWait, signal.number);
        true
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
