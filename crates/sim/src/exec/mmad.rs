//! The cube's product. The vendor does not give its order of summation. Here the 16 products of a
//! fractal are added in order, then the fractals' sums, and last what the Mmad starts from, all in
//! f32.

use std::array;

use ascope_case::DType;
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::cube::CubeMemories;
use crate::isa::cube::{Addend, FRACTAL_SIDE, Mmad, RESULT_ROW};
use crate::isa::{LocalPointer, Memory};
use crate::numeric::Float;

const SIDE: usize = FRACTAL_SIDE as usize;

type Row = [f32; SIDE];
type Fractal = [Row; SIDE];

/// The operands in f32, kept between instructions to spare allocations.
#[derive(Default)]
pub struct Operands {
    a: Vec<Fractal>,
    b: Vec<Fractal>,
}

/// Rows past `m` keep what they held.
pub fn execute(mmad: &Mmad, memories: &mut CubeMemories, operands: &mut Operands) {
    let [m1, n1, k1] = mmad.fractals().map(|count| count as usize);
    let is_plain_row = mmad.m == 1;
    let a_fractals = match is_plain_row {
        true => k1.div_ceil(SIDE),
        false => m1 * k1,
    };
    let Operands { a, b } = operands;
    widen(mmad.dtype, bytes_at(memories, mmad.a), a_fractals, a);
    widen(mmad.dtype, bytes_at(memories, mmad.b), k1 * n1, b);
    b.iter_mut().for_each(transpose);

    for strip in 0..n1 {
        let start_of_rows = match mmad.addend {
            Addend::Zero => Some([0.0; SIDE]),
            Addend::Bias(bias) => Some(read_row(bytes_at(memories, bias), strip)),
            Addend::Accumulator => None,
        };
        let c = &mut memories[Memory::L0c][mmad.c.offset() as usize..];
        for row in 0..mmad.m as usize {
            let place = strip * m1 * SIDE + row;
            let mut sums = [0.0; SIDE];
            for step in 0..k1 {
                let factors = match is_plain_row {
                    true => &a[step / SIDE][step % SIDE],
                    false => &a[row / SIDE * k1 + step][row % SIDE],
                };
                let depth = SIDE.min(mmad.k as usize - step * SIDE);
                add_products(&mut sums, &factors[..depth], &b[step * n1 + strip]);
            }
            add(
                &mut sums,
                &start_of_rows.unwrap_or_else(|| read_row(c, place)),
            );
            write_row(c, place, sums);
        }
    }
}

#[inline(always)]
fn add_products(sums: &mut Row, factors: &[f32], rows: &Fractal) {
    let mut partial = [0.0; SIDE];
    for (factor, row) in factors.iter().zip(rows) {
        for column in 0..SIDE {
            partial[column] += factor * row[column];
        }
    }
    add(sums, &partial);
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row) {
    for column in 0..SIDE {
        sums[column] += terms[column];
    }
}

fn bytes_at(memories: &CubeMemories, pointer: LocalPointer) -> &[u8] {
    &memories[pointer.memory()][pointer.offset() as usize..]
}

fn widen(dtype: DType, bytes: &[u8], count: usize, fractals: &mut Vec<Fractal>) {
    const BYTES: usize = size_of::<[[u16; SIDE]; SIDE]>();
    fractals.resize(count, [[0.0; SIDE]; SIDE]);
    for (fractal, bytes) in fractals.iter_mut().zip(bytes.chunks_exact(BYTES)) {
        let bits: [u16; SIDE * SIDE] = bytemuck::pod_read_unaligned(bytes);
        let values = fractal.as_flattened_mut();
        match dtype {
            DType::F16 => bytemuck::cast_slice::<_, f16>(&bits).convert_to_f32_slice(values),
            _ => bytemuck::cast_slice::<_, bf16>(&bits).convert_to_f32_slice(values),
        }
    }
}

fn transpose(fractal: &mut Fractal) {
    *fractal = array::from_fn(|row| array::from_fn(|column| fractal[column][row]));
}

fn read_row(bytes: &[u8], index: usize) -> Row {
    bytemuck::pod_read_unaligned(&bytes[index * RESULT_ROW as usize..][..RESULT_ROW as usize])
}

fn write_row(bytes: &mut [u8], index: usize, row: Row) {
    let row = row.map(f32::narrow);
    bytes[index * RESULT_ROW as usize..][..RESULT_ROW as usize]
        .copy_from_slice(bytemuck::bytes_of(&row));
}
