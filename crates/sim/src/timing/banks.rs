//! Conflicts between the banks of UB. Consecutive blocks lie in consecutive groups, and each 64 KiB
//! has a bank of its own in every group.

use crate::isa::{Operand, Segment, Transpose, UbPointer};
use crate::{BLOCK, Chip};

/// The blocks that have one bank of each group between them.
const TIER_BLOCKS: u64 = (64 << 10) / BLOCK as u64;
/// What a repeat takes at least, if its write meets a read in a bank.
const TURN_TAKING_CYCLES: u32 = 2;

/// An operand under a mask, in blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stream {
    first: u64,
    block_stride: u32,
    repeat_stride: u32,
    /// A bit for each of a repeat's blocks that it touches.
    enabled: u8,
}

impl Stream {
    fn new(operand: &Operand, segment: &Segment) -> Self {
        let enabled = segment.mask.blocks(BLOCK / operand.dtype.size());
        Self {
            first: operand.block_address(segment.repeats.start, 0) / u64::from(BLOCK),
            block_stride: operand.block_stride,
            repeat_stride: operand.repeat_stride,
            // A stride of 0 reads the block once.
            enabled: if operand.block_stride == 0 {
                1
            } else {
                enabled
            },
        }
    }

    fn start(self, repeat: u32) -> u64 {
        self.first + u64::from(repeat) * u64::from(self.repeat_stride)
    }

    fn blocks(self, repeat: u32) -> impl Iterator<Item = u64> {
        let enabled = (0..8).filter(move |block| self.enabled >> block & 1 == 1);
        enabled.map(move |block| self.start(repeat) + block * u64::from(self.block_stride))
    }

    /// A bit for each group that a repeat uses, if it uses none twice.
    fn distinct_groups(self, repeat: u32, groups: u32) -> Option<u64> {
        let spread = u64::from(self.enabled) << (self.start(repeat) as u32 & (groups - 1));
        (self.block_stride <= 1).then_some((spread | spread >> groups) & ((1 << groups) - 1))
    }

    /// A bit for each bank. A dense repeat is taken to lie in the tier of its first block.
    fn banks(self, repeat: u32, groups: u32) -> u64 {
        let tier = |block: u64| (block / TIER_BLOCKS) as u32 * groups;
        if let Some(used) = self.distinct_groups(repeat, groups) {
            return used.rotate_left(tier(self.start(repeat)));
        }
        let bank = |block: u64| 1u64.rotate_left(tier(block) + (block as u32 & (groups - 1)));
        self.blocks(repeat).map(bank).fold(0, |all, one| all | one)
    }

    /// The first later repeat that starts in another tier.
    fn leaves_tier(self, repeat: u32) -> u32 {
        let left = (TIER_BLOCKS - self.start(repeat) % TIER_BLOCKS) as u32;
        match self.repeat_stride {
            0 => u32::MAX,
            stride => repeat.saturating_add(left.div_ceil(stride)),
        }
    }
}

/// What the repeats of one segment read and write.
pub struct BankAccess {
    reads: [Option<Stream>; 2],
    write: Option<Stream>,
    repeats: u32,
}

impl BankAccess {
    pub fn new<'a>(
        sources: impl Iterator<Item = &'a Operand>,
        dst: Option<&Operand>,
        segment: &Segment,
    ) -> Self {
        let mut sources = sources.map(|source| Stream::new(source, segment));
        let first = sources.next();
        // A tensor given as both sources is read once.
        let second = sources.next().filter(|&second| Some(second) != first);
        Self {
            reads: [first, second],
            write: dst.map(|dst| Stream::new(dst, segment)),
            repeats: segment.repeat_count(),
        }
    }

    /// Sums `cycles(ways)` over the repeats, where a repeat's reads or its writes collide `ways` deep.
    pub fn cycles(&self, chip: &Chip, cycles: impl Fn(u32) -> u32) -> u32 {
        let Some(groups) = chip.arch.bank_groups else {
            return self.repeats * cycles(1);
        };
        let (period, write_ways) = (self.period(groups), depth([self.write, None], 0, groups));
        let of_repeat = |repeat: u32| {
            let cycles = cycles(depth(self.reads, repeat, groups).max(write_ways));
            match cycles < TURN_TAKING_CYCLES && self.write_meets_read(repeat, groups) {
                true => TURN_TAKING_CYCLES,
                false => cycles,
            }
        };
        // While each operand stays in its tier, the repeats of one period stand for all.
        let (mut sum, mut first) = (0, 0);
        while first < self.repeats {
            let ends = self.streams().map(|stream| stream.leaves_tier(first));
            let end = ends.fold(self.repeats, u32::min);
            for repeat in first..end.min(first + period) {
                sum += (end - repeat).div_ceil(period) * of_repeat(repeat);
            }
            first = end;
        }
        sum
    }

    fn streams(&self) -> impl Iterator<Item = Stream> {
        self.reads.into_iter().chain([self.write]).flatten()
    }

    /// The repeats after which the operands are the same groups apart again.
    fn period(&self, groups: u32) -> u32 {
        let mut strides = self.streams().map(|stream| stream.repeat_stride);
        let first = strides.next().unwrap_or(0);
        let drift = strides.fold(groups, |drift, stride| drift | stride.abs_diff(first));
        groups >> drift.trailing_zeros()
    }

    /// A write that follows a source bank for bank slips a repeat, which costs nothing.
    fn write_meets_read(&self, repeat: u32, groups: u32) -> bool {
        let banks = |stream: Option<Stream>| stream.map_or(0, |it| it.banks(repeat, groups));
        let (written, read) = (banks(self.write), self.reads.map(banks));
        written & (read[0] | read[1]) != 0 && !read.contains(&written)
    }
}

/// The most blocks of one repeat that fall in one group.
fn depth(streams: [Option<Stream>; 2], repeat: u32, groups: u32) -> u32 {
    let used =
        |stream: Option<Stream>| stream.map_or(Some(0), |it| it.distinct_groups(repeat, groups));
    match (used(streams[0]), used(streams[1])) {
        (Some(first), Some(second)) => 1 + u32::from(first & second != 0),
        _ => {
            let streams = streams.into_iter().flatten();
            ways(streams.flat_map(|stream| stream.blocks(repeat)), groups)
        }
    }
}

fn ways(blocks: impl Iterator<Item = u64>, groups: u32) -> u32 {
    let mut load = [0u8; 32];
    for block in blocks {
        load[block as usize & (groups as usize - 1)] += 1;
    }
    load.into_iter().fold(1, u8::max).into()
}

pub fn transpose_ways(transpose: &Transpose, chip: &Chip) -> u32 {
    let depth = |pointers: &[UbPointer], groups| {
        let blocks = pointers.iter().map(|pointer| pointer.address / BLOCK);
        ways(blocks.map(u64::from), groups)
    };
    let deepest = |groups| depth(&transpose.src, groups).max(depth(&transpose.dst, groups));
    chip.arch.bank_groups.map_or(1, deepest)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use ascope_base::DType;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::CHIPS;
    use crate::isa::Mask;

    /// It stays within one tier for 24 repeats.
    fn operand() -> impl Strategy<Value = Operand> {
        (0..3u32, 0..64u32, 0..20u32, 0..20u32).prop_map(
            |(tier, block, block_stride, repeat_stride)| {
                let address = (tier << 16) + block * BLOCK;
                Operand {
                    pointer: UbPointer {
                        address,
                        buffer_start: 0,
                        buffer_end: 0,
                    },
                    dtype: DType::F32,
                    // Most are dense.
                    block_stride: if block_stride < 10 { block_stride } else { 1 },
                    repeat_stride,
                }
            },
        )
    }

    /// By the rules of the vendor's guide, block by block.
    fn plainly([dst, a, b]: [Operand; 3], repeat: u32, mask: Mask) -> u32 {
        let blocks = |operands: &[Operand], repeat| -> Vec<u64> {
            operands
                .iter()
                .flat_map(|it| it.blocks(repeat, mask))
                .collect()
        };
        let group = |address: &u64| address >> 5 & 15;
        let depth = |all: Vec<u64>| {
            (0..16)
                .map(|own| all.iter().filter(|it| group(it) == own).count())
                .max()
        };
        let banks =
            |all: Vec<u64>| -> BTreeSet<_> { all.iter().map(|it| (it >> 16, group(it))).collect() };
        let [written, from_a, from_b] = [dst, a, b].map(|it| banks(blocks(&[it], repeat)));
        let slips = written == from_a || written == from_b;
        let meets = !written.is_disjoint(&(&from_a | &from_b)) && !slips;
        let ways = depth(blocks(&[a, b], repeat)).max(depth(blocks(&[dst], repeat)));
        (ways.unwrap() as u32).max(1 + u32::from(meets))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(2000)
        })]

        #[test]
        fn the_shortcuts_agree_with_the_plain_rules(
            operands in [operand(), operand(), operand()],
            repeats in 1..24u32,
            mask in prop_oneof![Just(u64::MAX), (0..64u32).prop_map(|bits| u64::MAX >> bits), 1..u64::MAX],
        ) {
            prop_assume!(operands[1] != operands[2]);
            let segment = Segment { repeats: 0..repeats, mask: Mask(mask.into()) };
            let access = BankAccess::new(operands[1..].iter(), Some(&operands[0]), &segment);
            let expected = (0..repeats).map(|repeat| plainly(operands, repeat, segment.mask));
            prop_assert_eq!(access.cycles(&CHIPS[0], |ways| ways), expected.sum::<u32>());
        }
    }
}
