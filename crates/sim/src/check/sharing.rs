//! Who touched which bytes of GM since the cores last synchronised.
//!
//! It keeps one writer and one reader for each byte, so of several earlier accesses it may name
//! only one.

use std::ops::Range;

use ascope_base::{Finding, Pipe, findings};
use rangemap::RangeMap;

use super::{BlockClocks, BlockId, Conflict, VectorClock};
use crate::Access;
use crate::footprint::intersect;
use crate::gm::offset;
use crate::site::Site;

findings! {
    /// Two blocks access bytes `first` to `last` of a tensor, and nothing orders them.
    enum CoreRace {
        CacheLine { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.cache-line", Error(CacheLineShared);
        BothWrite { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.both-write", Error(CoreOverlap);
        EqualValues { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.equal-values", Warning(CoreOverlap);
        LateWriteBack { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "stale.other-core", Error(StaleCache);
        Rewrite { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.rewrite", Warning(CoreOverlap);
        AcrossKinds { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cross.read-and-write", Error(CoreOverlap);
        ReadAndWrite { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.read-and-write", Error(CoreOverlap);
    }
}

/// The most stretches that are kept apart. Each takes far more memory than a few bytes of GM.
pub const MOST_STRETCHES: usize = 4_000_000;

/// An instruction that accesses GM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GmAccess {
    pub block_id: BlockId,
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
pub struct HappensBefore<'a> {
    pub own: VectorClock,
    pub others: &'a BlockClocks,
}

impl HappensBefore<'_> {
    fn includes(&self, earlier: &GmAccess, own_block: BlockId) -> bool {
        let clock = match earlier.block_id == own_block {
            true => Some(&self.own),
            false => self.others.of(earlier.block_id),
        };
        clock.is_some_and(|clock| earlier.finishes_by(clock))
    }
}

impl GmAccess {
    fn finishes_by(&self, clock: &VectorClock) -> bool {
        self.number <= clock.of(self.pipe)
    }
}

/// An access that nothing orders after an earlier one.
pub struct GmConflict {
    pub earlier: GmAccess,
    pub earlier_access: Access,
    pub bytes: Range<u64>,
}

#[derive(Default)]
pub struct ShadowMemory {
    writers: RangeMap<u64, GmAccess>,
    /// Apart from the writers, because a read still has to come after the store that they repeat.
    rewriters: RangeMap<u64, GmAccess>,
    readers: RangeMap<u64, GmAccess>,
}

impl ShadowMemory {
    pub fn is_full(&self) -> bool {
        self.writers.len() + self.rewriters.len() + self.readers.len() > MOST_STRETCHES
    }

    pub fn is_written(&self, bytes: &Range<u64>) -> bool {
        self.writers.gaps(bytes).next().is_none()
    }

    /// Notes an access, and returns the earlier ones that it is not ordered after.
    pub fn visit(
        &mut self,
        gm_access: GmAccess,
        seen: &HappensBefore,
        access: Access,
        bytes: Range<u64>,
    ) -> Vec<GmConflict> {
        let is_unordered = |earlier: &GmAccess| {
            !(seen.includes(earlier, gm_access.block_id) || earlier.atomic && gm_access.atomic)
        };
        let mut conflicts = Vec::new();
        let mut search = |map: &RangeMap<u64, GmAccess>, earlier_access| {
            let unordered = map
                .overlapping(&bytes)
                .filter(|(_, earlier)| is_unordered(earlier));
            conflicts.extend(unordered.filter_map(|(range, &earlier)| {
                let bytes = intersect(range, &bytes)?;
                Some(GmConflict {
                    earlier,
                    earlier_access,
                    bytes,
                })
            }));
        };
        search(&self.writers, Access::Write);
        if !gm_access.rewrites {
            search(&self.rewriters, Access::Write);
        }
        match access {
            Access::Write => {
                search(&self.readers, Access::Read);
                self.add_writer(gm_access, bytes);
            }
            Access::Read => self.add_reader(gm_access, seen, bytes),
        }
        conflicts
    }

    fn add_writer(&mut self, writer: GmAccess, bytes: Range<u64>) {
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
    fn add_reader(&mut self, reader: GmAccess, seen: &HappensBefore, bytes: Range<u64>) {
        let others = self.readers.overlapping(&bytes).filter(|(_, other)| {
            other.block_id != reader.block_id && !seen.includes(other, reader.block_id)
        });
        let kept: Vec<_> = others
            .map(|(range, &other)| (range.clone(), other))
            .collect();
        self.readers.insert(bytes, reader);
        self.readers.extend(kept);
    }
}

impl GmConflict {
    /// `changes_value` says whether a write stores other bytes than those that are there.
    pub fn finding(
        &self,
        gm_access: &GmAccess,
        access: Access,
        tensor: &str,
        changes_value: bool,
    ) -> Finding {
        let bytes = offset(self.bytes.start)..offset(self.bytes.end);
        let earlier = self.earlier;
        if earlier.block_id == gm_access.block_id {
            let conflict = Conflict {
                pipe: earlier.pipe,
                access: self.earlier_access,
                site: earlier.site,
                bytes,
            };
            return conflict.finding(gm_access.pipe, access, tensor);
        }
        let by_cache = earlier.pipe == Pipe::Scalar || gm_access.pipe == Pipe::Scalar;
        let (block, other, tensor) = (gm_access.block_id, earlier.block_id, tensor.to_owned());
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
            false if earlier.rewrites || gm_access.rewrites => race!(Rewrite),
            false if other.kind != block.kind => race!(AcrossKinds),
            false => race!(ReadAndWrite),
        })
    }
}
