//! Runs of a tensor's elements, to and from f64.

use ascope_case::{DType, Tensor};
use ascope_sim::numeric::{decode, encode, floats, read_bits};
use bytemuck::cast;
use half::{bf16, f16};

/// Fills `values` with the elements from `start` on.
pub fn read(tensor: &Tensor, start: u64, values: &mut [f64]) {
    read_bytes(tensor.spec.dtype, &tensor.bytes, start, values);
}

pub fn read_bytes(dtype: DType, bytes: &[u8], start: u64, values: &mut [f64]) {
    let bytes = &bytes[start as usize * dtype.size() as usize..];
    match dtype {
        DType::F32 => widen(bytes, values, |bytes| f32::from_le_bytes(bytes).into()),
        DType::F16 => widen_halves(bytes, values),
        _ => {
            for (value, bytes) in values.iter_mut().zip(bytes.chunks(dtype.size() as usize)) {
                *value = decode(dtype, read_bits(bytes));
            }
        }
    }
}

/// Visits all the elements, in order.
pub fn for_each_chunk(tensor: &Tensor, visit: impl FnMut(&[f64])) {
    for_each_chunk_of(tensor.spec.dtype, &tensor.bytes, visit);
}

pub fn for_each_chunk_of(dtype: DType, bytes: &[u8], mut visit: impl FnMut(&[f64])) {
    const CHUNK: usize = 4096;
    let total = bytes.len() as u64 / u64::from(dtype.size());
    let mut values = [0.0; CHUNK];
    for start in (0..total).step_by(CHUNK) {
        let values = &mut values[..(total - start).min(CHUNK as u64) as usize];
        read_bytes(dtype, bytes, start, values);
        visit(values);
    }
}

fn widen<const SIZE: usize>(bytes: &[u8], values: &mut [f64], one: impl Fn([u8; SIZE]) -> f64) {
    for (value, &bytes) in values.iter_mut().zip(bytes.as_chunks().0) {
        *value = one(bytes);
    }
}

fn widen_halves(bytes: &[u8], values: &mut [f64]) {
    let (eights, rest) = values.as_chunks_mut::<8>();
    for (values, &bytes) in eights.iter_mut().zip(bytes.as_chunks::<16>().0) {
        *values = floats::widen_halves(cast(bytes)).to_array().map(f64::from);
    }
    widen(&bytes[16 * eights.len()..], rest, |bytes| {
        f16::from_le_bytes(bytes).to_f64()
    });
}

/// Appends the nearest elements.
pub fn push_exactly(bytes: &mut Vec<u8>, dtype: DType, values: impl Iterator<Item = f64>) {
    for value in values {
        bytes.extend_from_slice(&encode(dtype, value).to_le_bytes()[..dtype.size() as usize]);
    }
}

/// Appends elements by way of f32, which is quicker, and as good for random values.
pub fn push(bytes: &mut Vec<u8>, dtype: DType, values: &[f64]) {
    if !dtype.is_float() {
        return push_exactly(bytes, dtype, values.iter().copied());
    }
    let start = bytes.len();
    bytes.resize(start + values.len() * dtype.size() as usize, 0);
    let bytes = &mut bytes[start..];
    match dtype {
        DType::F32 => narrow(values, bytes, f32::to_le_bytes),
        DType::F16 => narrow_to_halves(values, bytes),
        _ => narrow(values, bytes, |value| bf16::from_f32(value).to_le_bytes()),
    }
}

fn narrow<const SIZE: usize>(values: &[f64], bytes: &mut [u8], one: impl Fn(f32) -> [u8; SIZE]) {
    for (bytes, &value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
        *bytes = one(value as f32);
    }
}

fn narrow_to_halves(values: &[f64], bytes: &mut [u8]) {
    let (eights, rest) = bytes.as_chunks_mut::<16>();
    for (bytes, values) in eights.iter_mut().zip(values.as_chunks::<8>().0) {
        *bytes = cast(floats::narrow_to_halves(
            values.map(|value| value as f32).into(),
        ));
    }
    narrow(&values[8 * eights.len()..], rest, |value| {
        f16::from_f32(value).to_le_bytes()
    });
}
