//! Who touched which bytes of GM since the cores last synchronised.
//!
//! It keeps one writer and one reader for each byte, so of several earlier accesses it may name
//! only one.

use std::ops::Range;

use ascope_case::{Code, Message, Pipe, Severity};
use rangemap::RangeMap;

use super::{Clock, Conflict};
use crate::Access;
use crate::findings::Finding;
use crate::footprint::intersect;
use crate::gm::offset;
use crate::site::Site;

/// An instruction that accesses GM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Visitor {
    pub block: u32,
    pub pipe: Pipe,
    /// Its number on its pipe.
    pub number: u64,
    pub site: Site,
    pub atomic: bool,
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
    readers: RangeMap<u64, Visitor>,
}

impl Sharing {
    /// Notes an access by a visitor whose pipe has `seen` so much of its own core.
    pub fn visit(
        &mut self,
        visitor: Visitor,
        seen: &Clock,
        access: Access,
        bytes: Range<u64>,
    ) -> Vec<Clash> {
        let is_unordered = |earlier: &Visitor| {
            let ordered = earlier.block == visitor.block && earlier.number <= seen.of(earlier.pipe);
            !(ordered || earlier.atomic && visitor.atomic)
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
        match access {
            Access::Write => {
                search(&self.readers, Access::Read);
                self.writers.insert(bytes, visitor);
            }
            Access::Read => self.add_reader(visitor, bytes),
        }
        clashes
    }

    /// Another block's read is kept, because no later write of this block can be ordered after it.
    fn add_reader(&mut self, reader: Visitor, bytes: Range<u64>) {
        let others = self
            .readers
            .overlapping(&bytes)
            .filter(|(_, other)| other.block != reader.block);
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
        if earlier.block == visitor.block {
            let conflict = Conflict {
                pipe: earlier.pipe,
                access: self.earlier_access,
                site: earlier.site,
                bytes,
            };
            return conflict.finding(visitor.pipe, access, tensor);
        }
        let by_cache = earlier.pipe == Pipe::Scalar || visitor.pipe == Pipe::Scalar;
        let (code, severity, key) = match (self.earlier_access, access) {
            (Access::Write, Access::Write) if by_cache => {
                (Code::CacheLineShared, Severity::Error, "cores.cache-line")
            }
            (Access::Write, Access::Write) if changes_value => {
                (Code::CoreOverlap, Severity::Error, "cores.both-write")
            }
            (Access::Write, Access::Write) => {
                (Code::CoreOverlap, Severity::Warning, "cores.equal-values")
            }
            _ => (Code::CoreOverlap, Severity::Error, "cores.read-and-write"),
        };
        let message = Message::new(key)
            .with("block", visitor.block)
            .with("other", earlier.block)
            .with("tensor", tensor)
            .with("first", bytes.start)
            .with("last", bytes.end - 1);
        Finding::new(code, severity, message).against(earlier.site)
    }
}
