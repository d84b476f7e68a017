//! Global memory. Each region has addresses of its own, far from its neighbours', so that a stray
//! access cannot land in another tensor.

use std::ops::Range;

use ascope_base::{Count, DType, Review, findings};

use crate::footprint::intersect;
use crate::{BLOCK, GARBAGE, Written};

findings! {
    pub(crate) enum OutsideTensor {
        Before { tensor: String, distance: Count } = "gm.before", Error(OutOfBounds);
        Nowhere = "gm.no-tensor", Error(OutOfBounds);
        InSlack { tensor: String, excess: Count, size: Count } = "gm.slack", Warning(OutOfBounds);
        PastAllocation { tensor: String, excess: Count, size: Count } = "gm.out-of-bounds",
            Error(OutOfBounds);
        PastWorkspace { end: Count, size: Count, reserved: Count, needed: Count }
            = "launch.past-workspace", Error(OutOfBounds);
        /// A last load that was rounded up to a whole repeat, as working kernels have.
        RoundedUp { tensor: String, excess: Count, size: Count } = "gm.rounded-up",
            Error(OutOfBounds).review(Review::HarmlessIfGarbageUnused);
    }
}

const REGION_SHIFT: u32 = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
}

pub struct Region {
    pub name: String,
    pub length: u64,
    /// What the library keeps at the start of a workspace. It may be more than the length.
    pub(crate) reserved: u64,
    /// Its bytes and those of its slack. A timing-only run does without them.
    bytes: Option<Vec<u8>>,
    /// Whether accesses to it are checked against each other. Inputs are spared that cost.
    pub(crate) watched: bool,
    /// An input has all its bytes from the start, and does without this.
    written: Option<Written>,
    /// What a kernel first took its elements for.
    pub(crate) dtype: Option<DType>,
    /// The type of the first tensor that was set on it, which may never have been used.
    pub(crate) declared: Option<DType>,
}

impl Region {
    /// The most bytes that an allocation has beyond its tensor.
    pub const MAX_SLACK: usize = 2 * BLOCK as usize;

    pub fn input(name: &str, mut bytes: Vec<u8>) -> Self {
        let mut region = Self::phantom(name, bytes.len() as u64);
        bytes.reserve_exact(Self::MAX_SLACK);
        bytes.resize(region.allocated() as usize, GARBAGE);
        region.bytes = Some(bytes);
        region
    }

    /// An output or a workspace.
    pub fn blank(name: &str, length: u64) -> Self {
        let mut region = Self::phantom(name, length);
        region.bytes = Some(vec![GARBAGE; region.allocated() as usize]);
        region.watched = true;
        region.written = Some(Written::default());
        region
    }

    /// Addresses with no values behind them.
    pub fn phantom(name: &str, length: u64) -> Self {
        Self {
            name: name.to_owned(),
            length,
            reserved: 0,
            bytes: None,
            watched: false,
            written: None,
            dtype: None,
            declared: None,
        }
    }

    /// The runtime rounds an allocation up to a block and adds one more.
    fn allocated(&self) -> u64 {
        self.length.next_multiple_of(BLOCK.into()) + u64::from(BLOCK)
    }
}

#[derive(Default)]
pub struct GlobalMemory {
    regions: Vec<Region>,
}

impl GlobalMemory {
    /// Returns the region's address.
    pub fn add(&mut self, region: Region) -> u64 {
        self.regions.push(region);
        (self.regions.len() as u64) << REGION_SHIFT
    }

    pub(crate) fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// Takes the values out of the region at `address`, if it holds any.
    pub fn take(&mut self, address: u64) -> Option<Vec<u8>> {
        let region = self.regions.get_mut(region_index(address))?;
        let mut bytes = region.bytes.take()?;
        bytes.truncate(region.length as usize);
        Some(bytes)
    }

    /// The stretches of `bytes` that nothing has written, if the run holds their values.
    pub fn unwritten(&self, bytes: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let base = bytes.start - offset(bytes.start);
        let offsets = bytes.start - base..bytes.end - base;
        let region = self.region(bytes.start);
        let written = region.and_then(|region| region.written.as_ref());
        let input = region.filter(|region| written.is_none() && region.bytes.is_some());
        let slack = input.and_then(|input| intersect(&offsets, &(input.length..u64::MAX)));
        let gaps = written.map(|written| written.gaps(offsets));
        (gaps.into_iter().flatten().chain(slack)).map(move |gap| base + gap.start..base + gap.end)
    }

    pub(crate) fn note_write(&mut self, bytes: Range<u64>) {
        let start = offset(bytes.start);
        let region = self.region_mut(bytes.start);
        if let Some(written) = region.and_then(|region| region.written.as_mut()) {
            written.add(start..start + (bytes.end - bytes.start));
        }
    }

    pub(crate) fn name_at(&self, address: u64) -> &str {
        self.region(address).map_or("", |region| &region.name)
    }

    /// For a finding: the tensor that `bytes` lie in, and the first and the last of them in it.
    /// A kernel's part of a workspace is counted from its own start.
    pub(crate) fn locate(&self, bytes: Range<u64>) -> (String, Count, Count) {
        let reserved = self.region(bytes.start).map_or(0, |region| region.reserved);
        let origin = if offset(bytes.start) < reserved {
            0
        } else {
            reserved
        };
        let [first, last] = [bytes.start, bytes.end - 1].map(|at| Count(offset(at) - origin));
        (self.name_at(bytes.start).to_owned(), first, last)
    }

    pub(crate) fn region(&self, address: u64) -> Option<&Region> {
        self.regions.get(region_index(address))
    }

    pub(crate) fn region_mut(&mut self, address: u64) -> Option<&mut Region> {
        self.regions.get_mut(region_index(address))
    }

    /// The held bytes from `address` to the end of its allocation.
    pub(crate) fn held(&mut self, address: u64) -> Option<&mut [u8]> {
        let bytes = self
            .regions
            .get_mut(region_index(address))?
            .bytes
            .as_mut()?;
        bytes.get_mut(offset(address) as usize..)
    }

    /// How far an access that starts within an allocation runs past it.
    pub(crate) fn overrun(&self, span: &Range<u64>) -> Option<u64> {
        let left = self
            .region(span.start)?
            .allocated()
            .checked_sub(offset(span.start))?;
        (span.end - span.start)
            .checked_sub(left)
            .filter(|&excess| excess > 0)
    }

    /// An error past the allocation, and a warning in its slack.
    pub(crate) fn check_bounds(&self, span: &Range<u64>) -> Option<OutsideTensor> {
        let short = (1 << REGION_SHIFT) - offset(span.start);
        if short < 1 << (REGION_SHIFT - 1)
            && let Some(next) = self.region(span.start.wrapping_add(short))
        {
            let (tensor, distance) = (next.name.clone(), Count(short));
            return Some(OutsideTensor::Before { tensor, distance });
        }
        let Some(region) = self.region(span.start) else {
            return Some(OutsideTensor::Nowhere);
        };
        let end = offset(span.start) + (span.end - span.start);
        if end <= region.length {
            return None;
        }
        if (1..=offset(span.start)).contains(&region.reserved) && end > region.allocated() {
            return Some(OutsideTensor::PastWorkspace {
                end: Count(end - region.reserved),
                size: Count(region.length),
                reserved: Count(region.reserved),
                needed: Count(end),
            });
        }
        let (tensor, size) = (region.name.clone(), Count(region.length));
        let excess = Count(end - region.length);
        Some(match end <= region.allocated() {
            true => OutsideTensor::InSlack {
                tensor,
                excess,
                size,
            },
            false => OutsideTensor::PastAllocation {
                tensor,
                excess,
                size,
            },
        })
    }
}

pub fn region_index(address: u64) -> usize {
    ((address >> REGION_SHIFT) as usize).wrapping_sub(1)
}

/// The distance from the start of the address's region.
pub fn offset(address: u64) -> u64 {
    address & ((1 << REGION_SHIFT) - 1)
}
