//! Happens-before between the pipes of one core, by vector clocks.
//!
//! Only these order two instructions: a flag, a barrier, issue (whatever the scalar pipe has
//! waited for comes before all that it issues later), and the compiler's automatic sync, which
//! orders the vector pipe with itself and a tensor's scalar accesses with everything. Two copies
//! on one pipe start in order but may overlap.

use std::cell::Cell;
use std::ops::Range;

use ascope_base::{Finding, Message, Pipe, Review, findings, messages};

use super::history::{History, PastAccess};
use crate::site::Site;
use crate::{Access, Buffer, Footprint};

findings! {
    /// `first` and `last` are bytes of `memory`, and `event` is the flag that would order the two.
    enum Race {
        ReadAfterWrite {
            pipe: Pipe, earlier: Pipe, event: String, memory: String, first: u64, last: u64,
        } = "race.read-after-write", Error(Race).review(Review::RaceWith(*earlier));
        WriteAfterRead {
            pipe: Pipe, earlier: Pipe, event: String, memory: String, first: u64, last: u64,
        } = "race.write-after-read", Error(Race).review(Review::RaceWith(*earlier));
        WriteAfterWrite {
            pipe: Pipe, earlier: Pipe, event: String, memory: String, first: u64, last: u64,
        } = "race.write-after-write", Error(Race).review(Review::RaceWith(*earlier));
        SamePipe { pipe: Pipe, memory: String, first: u64, last: u64 } = "race.same-pipe",
            Warning(Race);
        RawPointer { other: Pipe, event: String, first: u64, last: u64 } = "race.raw-pointer",
            Error(Race).review(Review::RaceWith(*other));
        SmallMmad { memory: String, first: u64, last: u64 } = "race.small-mmad", Error(Race);
    }
}

messages! {
    enum QueueAdvice {
        NotEnqueued = "race.not-enqueued";
        NotFreed = "race.not-freed";
        OtherQueue { position: &'static str, filler: Pipe, reader: Pipe } = "race.other-queue";
        UseQueue { queue: &'static str } = "race.use-queue";
    }
}

/// For each pipe, how many of its instructions are known to have finished.
#[derive(Clone, Copy, Default)]
pub struct VectorClock([u64; Pipe::COUNT]);

impl VectorClock {
    pub fn of(&self, pipe: Pipe) -> u64 {
        self.0[pipe.index()]
    }

    pub fn join(&mut self, other: &Self) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = theirs.max(*mine);
        }
    }
}

/// An earlier access to the same bytes that nothing orders before the present one.
pub struct Conflict {
    pub pipe: Pipe,
    pub access: Access,
    pub site: Site,
    pub bytes: Range<u64>,
}

impl Conflict {
    /// As seen by `access` on `pipe`. `memory` names what the bytes are counted in.
    pub fn finding(&self, pipe: Pipe, access: Access, memory: &str) -> Finding {
        let (earlier, memory) = (self.pipe, memory.to_owned());
        let (first, last) = (self.bytes.start, self.bytes.end - 1);
        let event = format!("{}_{}", earlier.event_name(), pipe.event_name());
        Finding::from(match (self.access, access) {
            _ if earlier == pipe && pipe == Pipe::Cube => Race::SmallMmad {
                memory,
                first,
                last,
            },
            (Access::Write, Access::Write) if earlier == pipe => Race::SamePipe {
                pipe,
                memory,
                first,
                last,
            },
            (Access::Write, Access::Write) => Race::WriteAfterWrite {
                pipe,
                earlier,
                event,
                memory,
                first,
                last,
            },
            (Access::Write, Access::Read) => Race::ReadAfterWrite {
                pipe,
                earlier,
                event,
                memory,
                first,
                last,
            },
            (Access::Read, _) => Race::WriteAfterRead {
                pipe,
                earlier,
                event,
                memory,
                first,
                last,
            },
        })
    }

    /// The same where one of the two goes through a raw pointer into UB, and `pipe` is the later.
    pub fn of_raw_pointer(&self, pipe: Pipe) -> Finding {
        Finding::from(Race::RawPointer {
            other: match pipe {
                Pipe::Scalar => self.pipe,
                _ => pipe,
            },
            event: format!("{}_{}", self.pipe.event_name(), pipe.event_name()),
            first: self.bytes.start,
            last: self.bytes.end - 1,
        })
    }

    /// Why the buffer's queue did not order the earlier access before one on `pipe`.
    pub fn advice(&self, pipe: Pipe, buffer: &Buffer) -> Option<Message> {
        let (filler, reader) = buffer.queue.filter(|_| pipe != self.pipe)?;
        let (writer, user) = match self.access {
            Access::Write => (self.pipe, pipe),
            Access::Read => (pipe, self.pipe),
        };
        let better = match (writer, user) {
            _ if (self.pipe, pipe) == (filler, reader) => {
                return Some(QueueAdvice::NotEnqueued.into());
            }
            _ if (self.pipe, pipe) == (reader, filler) => {
                return Some(QueueAdvice::NotFreed.into());
            }
            (Pipe::Mte2, Pipe::Vector) => Some("TQue<VECIN>"),
            (Pipe::Vector, Pipe::Mte3) => Some("TQue<VECOUT>"),
            (Pipe::Mte2, Pipe::Mte3) => Some("TQueBind<VECIN, VECOUT>"),
            _ => None,
        };
        let position = buffer.position;
        let message = Message::from(QueueAdvice::OtherQueue {
            position,
            filler,
            reader,
        });
        Some(message.then_some(better.map(|queue| QueueAdvice::UseQueue { queue })))
    }
}

#[derive(Default)]
pub struct Order {
    issued: VectorClock,
    /// What each pipe's next instruction comes after.
    seen: [VectorClock; Pipe::COUNT],
    local: [History; Pipe::COUNT],
    /// Those that the searches for conflicts have made since this was last taken.
    pub comparisons: Cell<u64>,
}

impl Order {
    /// Counts a new instruction on `pipe`.
    pub fn issue(&mut self, pipe: Pipe) {
        let scalar = self.seen[Pipe::Scalar.index()];
        self.seen[pipe.index()].join(&scalar);
        self.issued.0[pipe.index()] += 1;
        if pipe == Pipe::Vector {
            self.barrier(pipe);
        }
    }

    /// Counts an instruction of the scalar pipe that all later ones come after, and gives its number.
    pub fn issue_in_order(&mut self) -> u64 {
        self.issue(Pipe::Scalar);
        self.barrier(Pipe::Scalar);
        self.issued(Pipe::Scalar)
    }

    /// The number of the latest instruction on `pipe`.
    pub fn issued(&self, pipe: Pipe) -> u64 {
        self.issued.of(pipe)
    }

    pub fn seen_by(&self, pipe: Pipe) -> VectorClock {
        self.seen[pipe.index()]
    }

    /// What a flag that `pipe` sets now vouches for.
    pub fn release(&self, pipe: Pipe) -> VectorClock {
        let mut clock = self.seen_by(pipe);
        clock.join(&self.seen_by(Pipe::Scalar));
        clock.0[pipe.index()] = self.issued(pipe);
        clock
    }

    pub fn acquire(&mut self, pipe: Pipe, clock: &VectorClock) {
        self.seen[pipe.index()].join(clock);
    }

    pub fn barrier(&mut self, pipe: Pipe) {
        self.seen[pipe.index()].0[pipe.index()] = self.issued(pipe);
    }

    pub fn barrier_all(&mut self) {
        self.seen = [self.issued; Pipe::COUNT];
        self.local.iter_mut().for_each(History::clear);
    }

    pub fn has_seen_all(&self, pipe: Pipe, other: Pipe) -> bool {
        self.seen[pipe.index()].of(other) >= self.issued(other)
    }

    /// The latest access of `other` that conflicts with a local access by `pipe`.
    pub fn conflict(
        &self,
        pipe: Pipe,
        access: Access,
        footprint: &Footprint,
        other: Pipe,
    ) -> Option<Conflict> {
        let unordered = self.local[other.index()].after(self.seen[pipe.index()].of(other));
        unordered
            .inspect(|entry| {
                self.comparisons
                    .update(|it| it + footprint.comparisons_with(&entry.footprint))
            })
            .filter(|entry| access == Access::Write || entry.access == Access::Write)
            .find_map(|entry| {
                Some(Conflict {
                    pipe: other,
                    access: entry.access,
                    site: entry.site,
                    bytes: footprint.overlap(&entry.footprint)?,
                })
            })
    }

    /// Notes a local access by the latest instruction on `pipe`.
    pub fn remember(&mut self, pipe: Pipe, access: Access, footprint: Footprint, site: Site) {
        let number = self.issued(pipe);
        self.local[pipe.index()].push(PastAccess {
            footprint,
            access,
            number,
            site,
        });
    }
}
