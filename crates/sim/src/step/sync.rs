//! Steps that order pipes and cores.

use std::mem;

use ascope_base::{Finding, Pipe, findings, messages};

use super::{MIXED_SYNC_ALL, Step};
use crate::check::BlockId;
use crate::check::flags::{Flag, RaisedFlag};
use crate::core::Program;
use crate::isa::Name;
use crate::timing::RecordKind;
use crate::work;

findings! {
    enum SyncMistake {
        InvalidFlag { flag: Flag } = "flag.invalid", Error(BadArgument);
        /// Legal on the device, but the values would not follow program order.
        WaitBeforeSet { flag: Flag } = "flag.wait-first", Error(Unsupported);
        SetTwice { flag: Flag } = "flag.set-twice", Error(FlagMisuse);
        NeverSet { flag: Flag, pipe: Pipe } = "flag.never-set", Error(Deadlock);
        ScalarBarrier = "flag.scalar-barrier", Error(BadArgument);
        LeftSet { flag: Flag } = "flag.left-set", Warning(FlagMisuse);
        AtomicLeftOn = "flag.atomic-left-on", Warning(FlagMisuse);
        CounterLeftOn = "flag.counter-left-on", Warning(FlagMisuse);
    }
}

messages! {
    enum SyncAdvice {
        SetInstead { flag: Flag } = "flag.set-instead";
    }
}

impl Step<'_> {
    pub fn set_flag(&mut self, flag: Flag) {
        if flag.id >= Flag::IDS || flag.from == flag.to {
            return self.halt(SyncMistake::InvalidFlag { flag });
        }
        let program = &mut self.core.program;
        if let Some(&(_, wait)) = program
            .flags
            .unmatched
            .iter()
            .find(|(other, _)| *other == flag)
        {
            return self.halt_against(SyncMistake::WaitBeforeSet { flag }, Some(wait));
        }
        let earlier = program.flags.lower(flag);
        program.flags.raised.push(RaisedFlag {
            flag,
            clock: program.order.release(flag.from),
            record: self.core.tape.length(),
            site: self.site,
        });
        self.record(RecordKind::Set(flag.from), 0);
        if let Some(earlier) = earlier {
            self.report_against(SyncMistake::SetTwice { flag }, Some(earlier.site));
        }
    }

    pub fn wait_flag(&mut self, flag: Flag) {
        let program = &mut self.core.program;
        match program.flags.lower(flag) {
            Some(raised) => {
                program.order.acquire(flag.to, &raised.clock);
                self.record(RecordKind::Wait(flag.to), raised.record);
            }
            None => {
                program.flags.unmatched.push((flag, self.site));
                let stuck = program.flags.unmatched.len() as u32;
                if flag.to == Pipe::Scalar || stuck > self.chip().arch.queue_depth {
                    self.check_unmatched_waits();
                }
            }
        }
    }

    pub fn barrier(&mut self, pipe: Pipe) {
        if pipe == Pipe::Scalar {
            return self.halt(SyncMistake::ScalarBarrier);
        }
        self.core.program.order.barrier(pipe);
        self.record(RecordKind::Barrier(pipe), 0);
    }

    pub fn barrier_all(&mut self) {
        self.check_unmatched_waits();
        self.check_stuck_units();
        self.core.program.order.barrier_all();
        self.catch_up_fully();
        self.record(RecordKind::BarrierAll, 0);
    }

    /// The scalar pipe is about to wait for all others, so these waits can never end.
    fn check_unmatched_waits(&mut self) {
        if let Some(&(flag, site)) = self.core.program.flags.unmatched.first() {
            self.site = site;
            let deadlock = Finding::from(SyncMistake::NeverSet {
                flag,
                pipe: flag.to,
            });
            let near = self.core.program.flags.nearest(flag);
            let advice = near.map(|near| SyncAdvice::SetInstead { flag: near.flag });
            self.halt_against(deadlock.then_some(advice), near.map(|near| near.site));
        }
    }

    pub(crate) fn arrive_at_sync_all(&mut self) {
        if !self.has(Name::SyncAll) {
            return;
        }
        self.barrier_all();
        if self.shared.grid.cores.vectors_per_cube().is_some() {
            return self.set_cross_flag(MIXED_SYNC_ALL, Pipe::Scalar);
        }
        self.publish_unflushed();
        self.charge(work::POLL);
        self.record(RecordKind::SyncAll, 0);
        self.core.program.waiting_at = Some(self.site);
    }

    pub(crate) fn begin_block(&mut self, block_id: BlockId, follows_another: bool) {
        self.charge(work::BLOCK_START);
        self.core.program = Program {
            block_id,
            ..Program::default()
        };
        if follows_another {
            self.record(
                RecordKind::NextBlock,
                self.chip().cycles(self.chip().next_block_us),
            );
        }
    }

    pub(crate) fn end_block(&mut self) {
        self.catch_up_fully();
        self.write_cache_back();
        self.barrier_all();
        self.forget_buffers();
        self.core.program.line = None;
        if self.shared.halted {
            return;
        }
        self.report_modes_left_on();
        for left in mem::take(&mut self.core.program.flags.raised) {
            self.site = left.site;
            self.report(SyncMistake::LeftSet { flag: left.flag });
        }
    }

    /// The device does not reset them for the next kernel.
    fn report_modes_left_on(&mut self) {
        let program = &self.core.program;
        let counter_set_at = program
            .mask_set_at
            .filter(|_| program.vector.mask.is_counter);
        for (site, mistake) in [
            (program.atomic_set_at, SyncMistake::AtomicLeftOn),
            (counter_set_at, SyncMistake::CounterLeftOn),
        ] {
            if let Some(site) = site {
                self.site = site;
                self.report(mistake);
            }
        }
    }
}
