//! Steps that order pipes and cores.

use std::{fmt, mem};

use ascope_base::{Code, Message, Pipe, Severity};

use super::{MIXED_SYNC_ALL, Step};
use crate::check::{Clock, Party};
use crate::findings::Finding;
use crate::machine::Program;
use crate::site::Site;
use crate::timing::Kind;

/// One bit that pipe `from` sets when its earlier work is done, and that pipe `to` waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    pub from: Pipe,
    pub to: Pipe,
    pub id: u8,
}

impl Flag {
    pub const IDS: u8 = 8;
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}_{}({})",
            self.from.event_name(),
            self.to.event_name(),
            self.id
        )
    }
}

struct Raised {
    flag: Flag,
    clock: Clock,
    record: u32,
    site: Site,
}

#[derive(Default)]
pub struct Flags {
    raised: Vec<Raised>,
    /// Waits for a flag that was not set before them.
    unmatched: Vec<(Flag, Site)>,
}

impl Flags {
    pub fn has_unmatched_wait(&self) -> bool {
        !self.unmatched.is_empty()
    }

    /// The flag that is set and that was likeliest meant: another id of the event, or its reverse.
    fn nearest(&self, flag: Flag) -> Option<&Raised> {
        let on =
            |from, to| (self.raised.iter()).rfind(|it| (it.flag.from, it.flag.to) == (from, to));
        on(flag.from, flag.to).or(on(flag.to, flag.from))
    }

    fn lower(&mut self, flag: Flag) -> Option<Raised> {
        let place = self.raised.iter().position(|raised| raised.flag == flag)?;
        Some(self.raised.swap_remove(place))
    }
}

impl Step<'_> {
    pub fn set_flag(&mut self, flag: Flag) {
        let about = |key| Message::new(key).with("flag", flag);
        if flag.id >= Flag::IDS || flag.from == flag.to {
            return self.halt(Code::BadArgument, about("flag.invalid"));
        }
        let program = &mut self.core.program;
        if let Some(&(_, wait)) = program
            .flags
            .unmatched
            .iter()
            .find(|(other, _)| *other == flag)
        {
            // Legal on the device, but the values would not follow program order.
            return self
                .fail(Finding::error(Code::Unsupported, about("flag.wait-first")).against(wait));
        }
        let earlier = program.flags.lower(flag);
        program.flags.raised.push(Raised {
            flag,
            clock: program.order.release(flag.from),
            record: self.core.tape.length(),
            site: self.site,
        });
        self.record(Kind::Set(flag.from), 0);
        if let Some(earlier) = earlier {
            self.add(
                Finding::error(Code::FlagMisuse, about("flag.set-twice")).against(earlier.site),
            );
        }
    }

    pub fn wait_flag(&mut self, flag: Flag) {
        let program = &mut self.core.program;
        match program.flags.lower(flag) {
            Some(raised) => {
                program.order.acquire(flag.to, &raised.clock);
                self.record(Kind::Wait(flag.to), raised.record);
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
            return self.halt(Code::BadArgument, Message::new("flag.scalar-barrier"));
        }
        self.core.program.order.barrier(pipe);
        self.record(Kind::Barrier(pipe), 0);
    }

    pub fn barrier_all(&mut self) {
        self.check_unmatched_waits();
        self.check_stuck_units();
        self.core.program.order.barrier_all();
        self.catch_up_fully();
        self.record(Kind::BarrierAll, 0);
    }

    /// The scalar pipe is about to wait for all others, so these waits can never end.
    fn check_unmatched_waits(&mut self) {
        if let Some(&(flag, site)) = self.core.program.flags.unmatched.first() {
            self.site = site;
            let message = Message::new("flag.never-set").with("flag", flag);
            let mut finding = Finding::error(Code::Deadlock, message.with("pipe", flag.to.name()));
            if let Some(near) = self.core.program.flags.nearest(flag) {
                let hint = Message::new("flag.set-instead").with("flag", near.flag);
                finding = finding.against(near.site).then(hint);
            }
            self.fail(finding);
        }
    }

    pub(crate) fn arrive_at_sync_all(&mut self) {
        if self.chip().arch.sync_all_cycles.is_none() {
            return self.fail(self.lacking("SyncAll"));
        }
        self.barrier_all();
        if self.shared.grid.cores.vectors_per_cube().is_some() {
            return self.set_cross_flag(MIXED_SYNC_ALL, Pipe::Scalar);
        }
        self.publish_unflushed();
        self.record(Kind::SyncAll, 0);
        self.core.program.waiting_at = Some(self.site);
    }

    pub(crate) fn begin_block(&mut self, party: Party, follows_another: bool) {
        self.core.program = Program {
            party,
            ..Program::default()
        };
        if follows_another {
            self.record(
                Kind::NextBlock,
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
            let message = Message::new("flag.left-set").with("flag", left.flag);
            self.report(Code::FlagMisuse, Severity::Warning, message);
        }
    }

    /// The device does not reset them for the next kernel.
    fn report_modes_left_on(&mut self) {
        let program = &self.core.program;
        let counter_set_at = program
            .mask_set_at
            .filter(|_| program.vector.mask.is_counter);
        for (site, key) in [
            (program.atomic_set_at, "flag.atomic-left-on"),
            (counter_set_at, "flag.counter-left-on"),
        ] {
            if let Some(site) = site {
                self.site = site;
                self.report(Code::FlagMisuse, Severity::Warning, Message::new(key));
            }
        }
    }
}
