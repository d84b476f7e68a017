//! Which elements a vector instruction works on.

use std::iter;
use std::ops::Range;

/// Bit `i` enables lane `i` of a repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask(pub u128);

impl Mask {
    /// The first `lanes` lanes.
    pub fn first(lanes: u32) -> Self {
        Self(1u128.checked_shl(lanes).map_or(u128::MAX, |bit| bit - 1))
    }

    pub fn range(lanes: Range<u32>) -> Self {
        Self(Self::first(lanes.end).0 & !Self::first(lanes.start).0)
    }

    pub fn has(self, lane: u32) -> bool {
        self.0 >> lane & 1 == 1
    }

    pub fn has_any(self, lanes: Range<u32>) -> bool {
        self.0 & Self::range(lanes).0 != 0
    }

    /// A bit for each of a repeat's eight blocks that has an enabled lane.
    pub fn blocks(self, block_lanes: u32) -> u8 {
        if self.0 & self.0.wrapping_add(1) == 0 {
            let count = self.0.trailing_ones().div_ceil(block_lanes).min(8);
            return ((1u32 << count) - 1) as u8;
        }
        let is_enabled = |block: &u32| self.has_any(block * block_lanes..(block + 1) * block_lanes);
        (0..8).filter(is_enabled).map(|block| 1 << block).sum()
    }

    /// Its stretches of enabled lanes.
    pub fn runs(self) -> impl Iterator<Item = Range<u32>> {
        let mut rest = self.0;
        iter::from_fn(move || {
            let start = (rest != 0).then(|| rest.trailing_zeros())?;
            let end = start + (rest >> start).trailing_ones();
            rest &= !Self::first(end).0;
            Some(start..end)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    /// Counter mode: this many elements, in as many repeats as they take.
    Count(u32),
    /// Normal mode: the same mask in every repeat.
    Repeats { mask: Mask, repeats: u32 },
}

/// Consecutive repeats under one mask, which is never empty.
#[derive(Clone, Debug)]
pub struct Segment {
    pub repeats: Range<u32>,
    pub mask: Mask,
}

impl Segment {
    pub fn repeat_count(&self) -> u32 {
        self.repeats.end - self.repeats.start
    }
}

impl Lanes {
    /// For an instruction with `width` lanes in a repeat.
    pub fn segments(self, width: u32) -> impl Iterator<Item = Segment> {
        let full = Mask::first(width);
        let (body, mask, tail) = match self {
            Self::Count(count) => (count / width, full, count % width),
            Self::Repeats { mask, repeats } => (repeats, Mask(mask.0 & full.0), 0),
        };
        [(0..body, mask), (body..body + 1, Mask::first(tail))]
            .into_iter()
            .filter(|(repeats, mask)| !repeats.is_empty() && mask.0 != 0)
            .map(|(repeats, mask)| Segment { repeats, mask })
    }
}

impl From<u32> for Lanes {
    fn from(count: u32) -> Self {
        Self::Count(count)
    }
}

/// A core's mask register and its mode, which last from one call to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskRegister {
    /// In counter mode its low bits are a number of elements.
    pub is_counter: bool,
    pub bits: u128,
}

impl Default for MaskRegister {
    fn default() -> Self {
        Self {
            is_counter: false,
            bits: u128::MAX,
        }
    }
}

impl MaskRegister {
    /// What a call with so many repeats works on. Counter mode ignores them.
    pub fn lanes(self, repeats: u32) -> Lanes {
        let mask = Mask(self.bits);
        match self.is_counter {
            true => Lanes::Count(self.bits as u32),
            false => Lanes::Repeats { mask, repeats },
        }
    }
}
