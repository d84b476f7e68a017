//! Who touched which bytes of GM since the cores last synchronised.
//!
//! It keeps one writer and one reader for each byte, so of several earlier accesses it may name
//! only one.

use std::ops::Range;

use ascope_base::{Finding, Pipe, findings};
use rangemap::RangeMap;

use super::{Clock, Conflict, Horizon, Party};
use crate::Access;
use crate::footprint::intersect;
use crate::gm::offset;
use crate::site::Site;

findings! {
    /// Two blocks access bytes `first` to `last` of a tensor, and nothing orders them.
    enum CoreRace {
        CacheLine { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cores.cache-line", Error(CacheLineShared);
        BothWrite { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cores.both-write", Error(CoreOverlap);
        EqualValues { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cores.equal-values", Warning(CoreOverlap);
        LateWriteBack { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "stale.other-core", Error(StaleCache);
        Rewrite { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cores.rewrite", Warning(CoreOverlap);
        AcrossKinds { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cross.read-and-write", Error(CoreOverlap);
        ReadAndWrite { block: Party, other: Party, tensor: String, first: u64, last: u64 }
            = "cores.read-and-write", Error(CoreOverlap);
    }
}

/// The most stretches that are kept apart. Each takes far more memory than a few bytes of GM.
pub const MOST_STRETCHES: usize = 4_000_000;

/// An instruction that accesses GM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Visitor {
    pub party: Party,
    pub pipe: Pipe,
    /// Its number on its pipe.
    pub number: u64,
    pub site: Site,
    pub atomic: bool,
    /// Whether it stores again what an earlier store has put there.
    pub rewrites: bool,
    /// Whether it is a cache line that goes back only after its core has signalled to others.
    pub is_late: bool,
}

/// What an instruction comes after.
pub struct Seen<'a> {
    pub own: Clock,
    pub others: &'a Horizon,
}

impl Seen<'_> {
    fn includes(&self, earlier: &Visitor, own_party: Party) -> bool {
        let clock = match earlier.party == own_party {
            true => Some(&self.own),
            false => self.others.of(earlier.party),
        };
        clock.is_some_and(|clock| earlier.finishes_by(clock))
    }
}

impl Visitor {
    fn finishes_by(&self, clock: &Clock) -> bool {
        self.number <= clock.of(self.pipe)
    }
}

/// An access that nothing orders after an earlier one.
pub struct Clash {
    pub earlier: Visitor,
    pub earlier_access: Access,
    pub bytes: Range<u64>,
}

#[derive(Default)]
pub struct Sharing {
    writers: RangeMap<u64, Visitor>,
    /// Apart from the writers, because a read still has to come after the store that they repeat.
    rewriters: RangeMap<u64, Visitor>,
    readers: RangeMap<u64, Visitor>,
}

impl Sharing {
    pub fn is_full(&self) -> bool {
        self.writers.len() + self.rewriters.len() + self.readers.len() > MOST_STRETCHES
    }

    pub fn is_written(&self, bytes: &Range<u64>) -> bool {
        self.writers.gaps(bytes).next().is_none()
    }

    /// Notes an access, and returns the earlier ones that it is not ordered after.
    pub fn visit(
        &mut self,
        visitor: Visitor,
        seen: &Seen,
        access: Access,
        bytes: Range<u64>,
    ) -> Vec<Clash> {
        let is_unordered = |earlier: &Visitor| {
            !(seen.includes(earlier, visitor.party) || earlier.atomic && visitor.atomic)
        };
        let mut clashes = Vec::new();
        let mut search = |map: &RangeMap<u64, Visitor>, earlier_access| {
            let unordered = map
                .overlapping(&bytes)
                .filter(|(_, earlier)| is_unordered(earlier));
            clashes.extend(unordered.filter_map(|(range, &earlier)| {
                let bytes = intersect(range, &bytes)?;
                Some(Clash {
                    earlier,
                    earlier_access,
                    bytes,
                })
            }));
        };
        search(&self.writers, Access::Write);
        if !visitor.rewrites {
            search(&self.rewriters, Access::Write);
        }
        match access {
            Access::Write => {
                search(&self.readers, Access::Read);
                self.add_writer(visitor, bytes);
            }
            Access::Read => self.add_reader(visitor, seen, bytes),
        }
        clashes
    }

    fn add_writer(&mut self, writer: Visitor, bytes: Range<u64>) {
        if writer.rewrites {
            return self.rewriters.insert(bytes, writer);
        }
        if !self.rewriters.is_empty() {
            self.rewriters.remove(bytes.clone());
        }
        self.writers.insert(bytes, writer);
    }

    /// Another core's read is kept unless it comes before this one: a write that follows this one
    /// need not follow it.
    fn add_reader(&mut self, reader: Visitor, seen: &Seen, bytes: Range<u64>) {
        let others = self.readers.overlapping(&bytes).filter(|(_, other)| {
            other.party != reader.party && !seen.includes(other, reader.party)
        });
        let kept: Vec<_> = others
            .map(|(range, &other)| (range.clone(), other))
            .collect();
        self.readers.insert(bytes, reader);
        self.readers.extend(kept);
    }
}

impl Clash {
    /// `changes_value` says whether a write stores other bytes than those that are there.
    pub fn finding(
        &self,
        visitor: &Visitor,
        access: Access,
        tensor: &str,
        changes_value: bool,
    ) -> Finding {
        let bytes = offset(self.bytes.start)..offset(self.bytes.end);
        let earlier = self.earlier;
        if earlier.party == visitor.party {
            let conflict = Conflict {
                pipe: earlier.pipe,
                access: self.earlier_access,
                site: earlier.site,
                bytes,
            };
            return conflict.finding(visitor.pipe, access, tensor);
        }
        let by_cache = earlier.pipe == Pipe::Scalar || visitor.pipe == Pipe::Scalar;
        let (block, other, tensor) = (visitor.party, earlier.party, tensor.to_owned());
        let (first, last) = (bytes.start, bytes.end - 1);
        let both_write = (self.earlier_access, access) == (Access::Write, Access::Write);
        macro_rules! race {
            ($variant:ident) => {
                CoreRace::$variant {
                    block,
                    other,
                    tensor,
                    first,
                    last,
                }
            };
        }
        Finding::from(match both_write {
            true if by_cache => race!(CacheLine),
            true if changes_value => race!(BothWrite),
            true => race!(EqualValues),
            false if earlier.is_late => race!(LateWriteBack),
            false if earlier.rewrites || visitor.rewrites => race!(Rewrite),
            false if other.kind != block.kind => race!(AcrossKinds),
            false => race!(ReadAndWrite),
        })
    }
}
