//! Who touched which bytes of GM since the cores last synchronised.
//!
//! It keeps one access of each kind for each byte, so of several earlier accesses it may name
//! only one.

use std::mem;
use std::ops::Range;

use ascope_base::{Count, Finding, Pipe, findings};
use rangemap::{RangeMap, RangeSet};

use super::{BlockClocks, BlockId, Conflict, VectorClock};
use crate::findings::SitePair;
use crate::footprint::intersect;
use crate::site::Site;
use crate::{Access, GlobalMemory};

findings! {
    /// Two blocks access bytes `first` to `last` of a tensor, and nothing orders them.
    enum CoreRace {
        CacheLine { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.cache-line", Error(CacheLineShared);
        BothWrite { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.both-write", Error(CoreOverlap);
        EqualValues { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.equal-values", Warning(CoreOverlap);
        PlainAndAtomic { block: BlockId, other: BlockId, tensor: String, first: u64, last: u64 }
            = "cores.plain-and-atomic", Error(CoreOverlap);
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

/// A store over another block's different values. It does no harm if its block goes on to store
/// those very values, and does not read the bytes.
struct Dispute {
    conflict: GmConflict,
    store: GmAccess,
    displaced: Vec<u8>,
}

/// What a kernel has done to bytes of GM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GmUse {
    Read,
    Write,
    Atomic,
}

impl GmUse {
    pub const ALL: [Self; 3] = [Self::Read, Self::Write, Self::Atomic];

    /// Whether the result depends on which of the two comes first.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other || self == Self::Write
    }
}

#[derive(Default)]
pub struct ShadowMemory {
    /// By [`GmUse`]: all that it has forgotten, if the host has asked for that.
    pub uses: Option<[RangeSet<u64>; 3]>,
    writers: RangeMap<u64, GmAccess>,
    /// Apart from the writers, because they do not stand in for the plain store before them.
    atomics: RangeMap<u64, GmAccess>,
    /// Apart from the writers, because a read still has to come after the store that they repeat.
    rewriters: RangeMap<u64, GmAccess>,
    readers: RangeMap<u64, GmAccess>,
    /// Those of the block that is running, and the bytes that it has read since the first.
    disputes: Vec<Dispute>,
    read_in_dispute: RangeSet<u64>,
    /// The earlier accesses that visits have met since this was last taken.
    pub neighbours: u64,
}

impl ShadowMemory {
    /// Every later access comes after all those so far.
    pub fn forget(&mut self) {
        let mut old = mem::take(self);
        self.uses = old.uses.take();
        let Some(uses) = &mut self.uses else { return };
        for (kind, map) in [
            (GmUse::Read, old.readers),
            (GmUse::Write, old.writers),
            (GmUse::Atomic, old.atomics),
        ] {
            let known = &mut uses[kind as usize];
            let room = MOST_STRETCHES.saturating_sub(known.len());
            known.extend(map.into_iter().map(|(bytes, _)| bytes).take(room));
        }
    }

    pub fn is_full(&self) -> bool {
        self.stretches() > MOST_STRETCHES
    }

    pub fn stretches(&self) -> usize {
        let maps = [&self.writers, &self.atomics, &self.rewriters, &self.readers];
        maps.map(RangeMap::len).iter().sum::<usize>() + self.disputes.len()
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
        let is_unordered = |earlier: &GmAccess| !seen.includes(earlier, gm_access.block_id);
        let (mut conflicts, mut met) = (Vec::new(), 0);
        let mut search = |map: &RangeMap<u64, GmAccess>, earlier_access| {
            let unordered = map
                .overlapping(&bytes)
                .inspect(|_| met += 1)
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
        if !gm_access.atomic {
            search(&self.atomics, Access::Write);
        }
        if access == Access::Write {
            search(&self.readers, Access::Read);
        }
        self.neighbours += met;
        if (access == Access::Read || gm_access.atomic) && !self.disputes.is_empty() {
            self.read_in_dispute.insert(bytes.clone());
        }
        match access {
            Access::Write if !gm_access.atomic => self.add_writer(gm_access, bytes),
            Access::Write => {
                self.neighbours += add_unless_concurrent(&mut self.atomics, gm_access, seen, bytes)
            }
            Access::Read => {
                self.neighbours += add_unless_concurrent(&mut self.readers, gm_access, seen, bytes)
            }
        }
        conflicts
    }

    fn add_writer(&mut self, writer: GmAccess, bytes: Range<u64>) {
        if writer.rewrites {
            return self.rewriters.insert(bytes, writer);
        }
        for map in [&mut self.rewriters, &mut self.atomics] {
            if !map.is_empty() {
                map.remove(bytes.clone());
            }
        }
        self.writers.insert(bytes, writer);
    }

    /// Another block's store in `bytes` that `block` neither comes after nor has repeated itself.
    pub fn unawaited_store(
        &self,
        block: BlockId,
        seen: &HappensBefore,
        bytes: &Range<u64>,
    ) -> Option<GmAccess> {
        let is_repeated = |range: Range<u64>| {
            let mut rewriters = self.rewriters.overlapping(&range);
            self.rewriters.gaps(&range).next().is_none()
                && rewriters.all(|(_, it)| it.block_id == block)
        };
        let mut writers = self.writers.overlapping(bytes);
        let (_, &writer) = writers.find(|(range, writer)| {
            !seen.includes(writer, block) && !intersect(range, bytes).is_some_and(is_repeated)
        })?;
        Some(writer)
    }

    /// `displaced` is what the conflict's bytes hold before `store`.
    pub fn dispute(&mut self, conflict: GmConflict, store: GmAccess, displaced: Vec<u8>) {
        self.disputes.push(Dispute {
            conflict,
            store,
            displaced,
        });
    }

    /// The block that was running has stopped, so what GM holds is its last word.
    pub fn settle(&mut self, gm: &mut GlobalMemory) -> Vec<(Finding, SitePair)> {
        let read = mem::take(&mut self.read_in_dispute);
        let verdict = |Dispute {
                           conflict,
                           store,
                           displaced,
                       }| {
            let held = gm.held(conflict.bytes.start).unwrap_or_default();
            let differs = !held.starts_with(&displaced) || read.overlaps(&conflict.bytes);
            conflict.finding(&store, Access::Write, gm, differs)
        };
        self.disputes.drain(..).map(verdict).collect()
    }
}

/// Another core's access is kept unless it comes before this one: a write that follows this one
/// need not follow it. Gives how many were kept.
fn add_unless_concurrent(
    map: &mut RangeMap<u64, GmAccess>,
    access: GmAccess,
    seen: &HappensBefore,
    bytes: Range<u64>,
) -> u64 {
    let others = map.overlapping(&bytes).filter(|(_, other)| {
        other.block_id != access.block_id && !seen.includes(other, access.block_id)
    });
    let kept: Vec<_> = others
        .map(|(range, &other)| (range.clone(), other))
        .collect();
    map.insert(bytes, access);
    let count = kept.len() as u64;
    map.extend(kept);
    count
}

impl GmConflict {
    /// Whether it is of two blocks' plain copies to GM, where only the values tell if it does harm.
    pub fn is_between_copies(&self, store: &GmAccess) -> bool {
        let is_copy = |it: &GmAccess| !it.atomic && it.pipe != Pipe::Scalar;
        self.earlier_access == Access::Write
            && self.earlier.block_id != store.block_id
            && is_copy(&self.earlier)
            && is_copy(store)
    }

    /// `changes_value` says whether a write stores other bytes than those that are there.
    pub fn finding(
        &self,
        gm_access: &GmAccess,
        access: Access,
        gm: &GlobalMemory,
        changes_value: bool,
    ) -> (Finding, SitePair) {
        let at = SitePair {
            site: gm_access.site,
            related: Some(self.earlier.site),
        };
        (self.describe(gm_access, access, gm, changes_value), at)
    }

    fn describe(
        &self,
        gm_access: &GmAccess,
        access: Access,
        gm: &GlobalMemory,
        changes_value: bool,
    ) -> Finding {
        let (tensor, Count(first), Count(last)) = gm.locate(self.bytes.clone());
        let earlier = self.earlier;
        if earlier.block_id == gm_access.block_id {
            let conflict = Conflict {
                pipe: earlier.pipe,
                access: self.earlier_access,
                site: earlier.site,
                bytes: first..last + 1,
            };
            return conflict.finding(gm_access.pipe, access, &tensor);
        }
        let by_cache = earlier.pipe == Pipe::Scalar || gm_access.pipe == Pipe::Scalar;
        let (block, other) = (gm_access.block_id, earlier.block_id);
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
            true if earlier.atomic || gm_access.atomic => race!(PlainAndAtomic),
            true if changes_value => race!(BothWrite),
            true => race!(EqualValues),
            false if earlier.is_late => race!(LateWriteBack),
            false if earlier.rewrites || gm_access.rewrites => race!(Rewrite),
            false if other.kind != block.kind => race!(AcrossKinds),
            false => race!(ReadAndWrite),
        })
    }
}
