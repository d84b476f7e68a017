//! GatherMask, DataCopy within UB, and Sort32.

use crate::BLOCK;
use crate::isa::{Compress, Move, Pattern, Sort};
use crate::numeric::{decode, read_bits};

/// The addresses of the elements that a GatherMask keeps.
pub fn kept(compress: &Compress, ub: &[u8]) -> impl Iterator<Item = u64> {
    let byte = move |repeat: u32, index: u32| match compress.pattern {
        Pattern::Fixed(byte) => byte,
        Pattern::Bits {
            pointer,
            repeat_stride,
        } => ub[(pointer.address + repeat * repeat_stride * BLOCK + index / 8) as usize],
    };
    (0..compress.repeats).flat_map(move |repeat| {
        (0..compress.length)
            .filter(move |&index| byte(repeat, index) >> (index % 8) & 1 == 1)
            .map(move |index| compress.element_address(repeat, index))
    })
}

pub fn compress(compress: &Compress, ub: &mut [u8]) {
    let size = compress.src.dtype.size() as usize;
    let mut packed = Vec::new();
    for address in kept(compress, ub) {
        packed.extend_from_slice(&ub[address as usize..][..size]);
    }
    if !packed.is_empty() {
        ub[compress.dst.address as usize..][..packed.len()].copy_from_slice(&packed);
    }
}

pub fn copy(copy: &Move, ub: &mut [u8]) {
    for burst in 0..u64::from(copy.bursts) {
        let from = u64::from(copy.src.address) + burst * copy.step(copy.src_gap);
        let to = u64::from(copy.dst.address) + burst * copy.step(copy.dst_gap);
        ub.copy_within(
            from as usize..(from + copy.burst_bytes()) as usize,
            to as usize,
        );
    }
}

/// Equal scores keep their order. That a NaN ranks first is assumed.
pub fn sort(sort: &Sort, ub: &mut [u8]) {
    let element = |start: u32, size: u32, index: u32| {
        read_bits(&ub[(start + index * size) as usize..][..size as usize])
    };
    let record = |index| {
        element(sort.indices.address, 4, index) << 32
            | element(sort.scores.address, sort.dtype.size(), index)
    };
    let rank = |record: u64| match decode(sort.dtype, record) {
        score if score.is_nan() => f64::INFINITY,
        // Adding zero makes -0 equal to +0.
        score => score + 0.0,
    };
    let mut records: Vec<_> = (0..sort.elements()).map(record).collect();
    for group in records.chunks_mut(Sort::GROUP as usize) {
        group.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
    }
    let bytes: Vec<_> = records.into_iter().flat_map(u64::to_le_bytes).collect();
    ub[sort.dst.address as usize..][..bytes.len()].copy_from_slice(&bytes);
}
