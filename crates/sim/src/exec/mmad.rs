//! The cube's product. The vendor does not give its order of summation. Here the products of a
//! fractal are added in order, then the fractals' sums, and last what the Mmad starts from, all in
//! the type of the results.

use std::array;
use std::num::Wrapping;
use std::ops::{Add, Mul};

use ascope_base::DType;
use bytemuck::cast;

use super::cube::CubeMemories;
use crate::isa::cube::{Addend, FRACTAL_SIDE, Mmad, RESULT_ROW, fractal_depth};
use crate::isa::{LocalPointer, Memory};
use crate::numeric::floats::{widen_bf16, widen_halves};
use crate::numeric::{Float, Floats};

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
    match mmad.dtype {
        DType::F32 => by_elements(
            mmad,
            memories,
            0.0,
            f32::from_le_bytes,
            f32::from_le_bytes,
            |sum| f32::narrow(sum).to_le_bytes(),
        ),
        DType::I8 => {
            let widen = |byte| Wrapping(i32::from(i8::from_le_bytes(byte)));
            let read = |bytes| Wrapping(i32::from_le_bytes(bytes));
            by_elements(mmad, memories, Wrapping(0), widen, read, |sum| {
                sum.0.to_le_bytes()
            });
        }
        _ => by_squares(mmad, memories, operands),
    }
}

/// For operands whose fractals are not square, with sums of type `T`.
fn by_elements<T: Copy + Add<Output = T> + Mul<Output = T>, const SIZE: usize>(
    mmad: &Mmad,
    memories: &mut CubeMemories,
    zero: T,
    widen: impl Fn([u8; SIZE]) -> T,
    read: impl Fn([u8; 4]) -> T,
    write: impl Fn(T) -> [u8; 4],
) {
    let [m1, n1, k1] = mmad.fractals().map(|count| count as usize);
    let (k, depth) = (mmad.k as usize, fractal_depth(mmad.dtype) as usize);
    let pitch = mmad.a_pitch() as usize;
    let load = |pointer, count: usize| -> Vec<T> {
        let elements = bytes_at(memories, pointer).as_chunks().0.iter();
        elements.take(count).map(|&bytes| widen(bytes)).collect()
    };
    let (a, b) = (
        load(mmad.a, m1 * pitch * SIDE * depth),
        load(mmad.b, k1 * n1 * SIDE * depth),
    );
    for column in 0..n1 * SIDE {
        let start = match mmad.addend {
            Addend::Zero => Some(zero),
            Addend::Bias(bias) => Some(read(bytes_at(memories, bias).as_chunks().0[column])),
            Addend::Accumulator => None,
        };
        let c = memories[Memory::L0c][mmad.c.offset() as usize..]
            .as_chunks_mut()
            .0;
        for row in 0..mmad.m as usize {
            let fractal_sum = |step: usize| {
                let in_a = match mmad.m {
                    1 => step,
                    _ => (row / SIDE * pitch + step) * SIDE + row % SIDE,
                };
                let left = &a[in_a * depth..][..depth.min(k - step * depth)];
                let right = &b[(step * n1 * SIDE + column) * depth..];
                (left.iter().zip(right)).fold(zero, |sum, (&left, &right)| sum + left * right)
            };
            let sum = (0..k1).map(fractal_sum).fold(zero, T::add);
            let place = &mut c[(column / SIDE * m1 * SIDE + row) * SIDE + column % SIDE];
            *place = write(sum + start.unwrap_or_else(|| read(*place)));
        }
    }
}

fn by_squares(mmad: &Mmad, memories: &mut CubeMemories, operands: &mut Operands) {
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
    let mut partial = [Floats::ZERO; 2];
    for (&factor, &row) in factors.iter().zip(rows) {
        let [left, right]: [Floats; 2] = cast(row);
        partial = [partial[0] + left * factor, partial[1] + right * factor];
    }
    add(sums, &cast(partial));
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row) {
    let [old, new]: [[Floats; 2]; 2] = cast([*sums, *terms]);
    *sums = cast([old[0] + new[0], old[1] + new[1]]);
}

fn bytes_at(memories: &CubeMemories, pointer: LocalPointer) -> &[u8] {
    &memories[pointer.memory()][pointer.offset() as usize..]
}

fn widen(dtype: DType, bytes: &[u8], count: usize, fractals: &mut Vec<Fractal>) {
    fractals.resize(count, [[0.0; SIDE]; SIDE]);
    let values = fractals
        .as_flattened_mut()
        .as_flattened_mut()
        .as_chunks_mut()
        .0;
    for (values, &bytes) in values.iter_mut().zip(bytes.as_chunks::<16>().0) {
        *values = match dtype {
            DType::F16 => widen_halves(cast(bytes)).to_array(),
            _ => widen_bf16(cast(bytes)).to_array(),
        };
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
