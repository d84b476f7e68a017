//! The instruction set: a row for each instruction, and a column for each architecture.
//!
//! A cell says which types the vendor has, which of them ascope simulates, and what a vector
//! instruction costs: `vector(types, cycles of a repeat, fixed cycles)`. The first three sections
//! give the arithmetic too, so that such a row is all that the simulator knows of the instruction.
//! docs/timing-model.md has the sources of the costs.

use ascope_base::DType::{self, Bf16, Bool, F16, F32, I4, I8, I16, I32, U8, U16, U32};
use half::{bf16, f16};

use super::support::{HAS, InstructionInfo, LACKS, TypeSet, not_simulated, serial, takes, vector};
use crate::numeric::floats::{max, min};
use crate::numeric::lanewise::{
    Compute, Element, each_float, floats, lanewise, shift_left, shifts,
};
use crate::numeric::{self, Floats};

/// The `__NPU_ARCH__` of each column.
pub const ARCHITECTURES: [u32; 2] = [2201, 3002];

/// Every vector call on 3002 has this fixed cost. It is fitted to the board report's 146 cycles for
/// 64 repeats, and the rates are assumed to be those of 2201.
pub const CALL_3002: u32 = 82;

const FLOATS: TypeSet = TypeSet::of(&[F16, F32]);
const NUMBERS: TypeSet = FLOATS.and(I16).and(I32);
const BYTES: TypeSet = TypeSet::of(&[Bool, I8, U8]);
const SHORTS: TypeSet = TypeSet::of(&[I16, U16]);
const INTEGERS: TypeSet = SHORTS.and(I32).and(U32);
/// All of 16 and 32 bits but bf16.
const WORDS: TypeSet = FLOATS.with(INTEGERS);
const ALL_WORDS: TypeSet = WORDS.and(Bf16);
const ATOMICS: TypeSet = NUMBERS.and(I8).and(Bf16);
const CUBE_OPERANDS: TypeSet = FLOATS.and(Bf16).and(I8);

instructions! {
    unary {
        Abs { f16 | f32 => floats(|a, _| a.abs()), i16 => lanewise(|a, _| a.wrapping_abs()) }
            [vector(FLOATS, 1, 20), vector(FLOATS.and(I16), 1, CALL_3002)];
        Exp { f16 | f32 => floats(|a, _| numeric::exp(a)) }
            [vector(FLOATS, 2, 28).f16(4, 28), vector(FLOATS, 2, CALL_3002).f16(4, CALL_3002)];
        Ln { f16 | f32 => floats(|a, _| numeric::ln(a)) }
            [vector(FLOATS, 2, 28).f16(4, 28), vector(FLOATS, 2, CALL_3002).f16(4, CALL_3002)];
        Sqrt { f16 | f32 => floats(|a, _| a.sqrt()) }
            [vector(FLOATS, 2, 29).f16(4, 29), vector(FLOATS, 2, CALL_3002).f16(4, CALL_3002)];
        /// Good to about 8 bits, as is the next.
        Reciprocal { f16 | f32 => each_float(numeric::reciprocal) }
            [vector(FLOATS, 1, 21), vector(FLOATS, 1, CALL_3002)];
        Rsqrt { f16 | f32 => each_float(numeric::rsqrt) }
            [vector(FLOATS, 1, 21), vector(FLOATS, 1, CALL_3002)];
        Relu { f16 | f32 => floats(|a, _| max(a, Floats::ZERO)), i32 => lanewise(|a, _| a.max(0)) }
            [vector(FLOATS.and(I32), 1, 20), vector(FLOATS.and(I32), 1, CALL_3002)];
        Not { i16 | u16 => lanewise(|a, _| !a) }
            [vector(SHORTS, 1, 20), vector(SHORTS, 1, CALL_3002)];
        Copy { f16 | bf16 | f32 | i16 | u16 | i32 | u32 => lanewise(|a, _| a) }
            [vector(ALL_WORDS, 1, 13), vector(ALL_WORDS, 1, CALL_3002)];
    }
    binary {
        Add { f16 | f32 => floats(|a, b| a + b), i16 | i32 => lanewise(|a, b| a.wrapping_add(b)) }
            [vector(NUMBERS, 1, 22), vector(NUMBERS, 1, CALL_3002)];
        Sub { f16 | f32 => floats(|a, b| a - b), i16 | i32 => lanewise(|a, b| a.wrapping_sub(b)) }
            [vector(NUMBERS, 1, 22), vector(NUMBERS, 1, CALL_3002)];
        Mul { f16 | f32 => floats(|a, b| a * b), i16 | i32 => lanewise(|a, b| a.wrapping_mul(b)) }
            [vector(NUMBERS, 1, 22), vector(NUMBERS, 1, CALL_3002)];
        Div { f16 | f32 => floats(|a, b| a / b) }
            [vector(FLOATS, 2, 29).f16(4, 29), vector(FLOATS, 2, CALL_3002).f16(4, CALL_3002)];
        Max { f16 | f32 => floats(max), i16 | i32 => lanewise(Ord::max) }
            [vector(NUMBERS, 1, 20), vector(NUMBERS, 1, CALL_3002)];
        Min { f16 | f32 => floats(min), i16 | i32 => lanewise(Ord::min) }
            [vector(NUMBERS, 1, 20), vector(NUMBERS, 1, CALL_3002)];
        And { i16 | u16 => lanewise(|a, b| a & b) }
            [vector(SHORTS, 1, 17), vector(SHORTS, 1, CALL_3002)];
        Or { i16 | u16 => lanewise(|a, b| a | b) }
            [vector(SHORTS, 1, 12), vector(SHORTS, 1, CALL_3002)];
        AddRelu {
            f16 | f32 => floats(|a, b| max(a + b, Floats::ZERO)),
            i16 => lanewise(|a, b| a.wrapping_add(b).max(0))
        } [vector(FLOATS.and(I16), 1, 20), vector(FLOATS, 1, CALL_3002)];
        SubRelu {
            f16 | f32 => floats(|a, b| max(a - b, Floats::ZERO)),
            i16 => lanewise(|a, b| a.wrapping_sub(b).max(0))
        } [vector(FLOATS.and(I16), 1, 20), vector(FLOATS, 1, CALL_3002)];
    }
    with_scalar {
        Adds { like Add } [vector(NUMBERS, 1, 22), vector(NUMBERS, 1, CALL_3002)];
        Muls { like Mul } [vector(NUMBERS, 1, 23), vector(NUMBERS, 1, CALL_3002)];
        Maxs { like Max } [vector(NUMBERS, 1, 20), vector(NUMBERS, 1, CALL_3002)];
        Mins { like Min } [vector(NUMBERS, 1, 20), vector(NUMBERS, 1, CALL_3002)];
        LeakyRelu { f16 | f32 => floats(|a, slope| a.simd_lt(Floats::ZERO).select(a * slope, a)) }
            [vector(FLOATS, 1, 20), vector(FLOATS, 1, CALL_3002)];
        ShiftLeft { i16 | i32 => shift_left(), u16 | u32 => shifts(|a, count| a << count) }
            [vector(INTEGERS, 1, 20), vector(INTEGERS, 1, CALL_3002)];
        ShiftRight { i16 | u16 | i32 | u32 => shifts(|a, count| a >> count) }
            [vector(INTEGERS, 1, 20), vector(INTEGERS, 1, CALL_3002)];
        /// With roundEn: the last bit that leaves a signed type is added to the result.
        ShiftRightRounded as "ShiftRight" {
            i16 | i32 => shifts(|a, count| (a + (1 << count >> 1)) >> count),
            u16 | u32 => shifts(|a, count| a >> count)
        } [vector(INTEGERS, 1, 20), LACKS];
    }
    other_vector {
        Duplicate [vector(ALL_WORDS, 1, 17), vector(ALL_WORDS, 1, CALL_3002)];
        CreateVecIndex [vector(NUMBERS, 1, 20), vector(NUMBERS, 1, CALL_3002)];
        /// The pairs of types are in [`Arch::casts`](crate::Arch::casts).
        Cast [vector(TypeSet::ANY, 1, 20), vector(TypeSet::ANY, 1, CALL_3002)];
        Axpy [vector(FLOATS, 1, 20), vector(FLOATS, 1, CALL_3002)];
        MulAddDst [vector(FLOATS, 2, 20), vector(FLOATS, 2, CALL_3002).not_simulated(INTEGERS)];
        FusedMulAdd [vector(FLOATS, 1, 20), vector(FLOATS, 1, CALL_3002)];
        MulAddRelu [vector(FLOATS, 1, 20), vector(FLOATS, 1, CALL_3002)];
        Select [vector(FLOATS, 1, 45), vector(FLOATS, 1, CALL_3002)];
        Compare [vector(FLOATS, 1, 22), vector(FLOATS, 1, CALL_3002)];
        Compares [vector(FLOATS, 1, 22), vector(WORDS, 1, CALL_3002)];
        CompareEqual as "Compare" [vector(FLOATS.and(I32), 1, 22), vector(FLOATS, 1, CALL_3002)];
        ComparesEqual as "Compares" [vector(FLOATS.and(I32), 1, 22), vector(WORDS, 1, CALL_3002)];
        ReducePairElem [vector(FLOATS, 1, 37), vector(FLOATS, 1, CALL_3002)];
        /// A maximum or a minimum. The next is the sum.
        ReduceDataBlock
            [vector(FLOATS, 1, 17).f16(7, 17), vector(FLOATS, 1, CALL_3002).f16(7, CALL_3002)];
        SumDataBlock as "ReduceDataBlock"
            [vector(FLOATS, 1, 32).f16(7, 32), vector(FLOATS, 1, CALL_3002).f16(7, CALL_3002)];
        /// A maximum or a minimum. The next is the sum.
        ReduceRepeat [vector(FLOATS, 7, 20), vector(FLOATS, 7, CALL_3002)];
        SumRepeat as "ReduceRepeat"
            [vector(FLOATS, 7, 32).f16(7, 35), vector(FLOATS, 7, CALL_3002)];
        /// The form of ReduceRepeat that sums into a special register.
        ReduceSum [vector(FLOATS, 7, 32).f16(7, 35), LACKS];
        Gather [serial(ALL_WORDS, 5, 16), serial(WORDS.with(BYTES), 5, CALL_3002)];
        Scatter [LACKS, serial(WORDS.with(BYTES), 5, CALL_3002)];
        GatherMask [vector(ALL_WORDS, 2, 14), vector(WORDS, 2, CALL_3002)];
        Brcb [vector(ALL_WORDS, 1, 13), vector(ALL_WORDS, 1, CALL_3002).unlisted()];
        Transpose [vector(SHORTS.and(F16), 2, 20), vector(SHORTS.and(F16), 2, CALL_3002)];
        TransDataTo5HD [
            vector(WORDS, 2, 20).not_simulated(BYTES),
            vector(WORDS, 2, CALL_3002).not_simulated(BYTES)
        ];
        Sort32 [serial(FLOATS, 2, 20), serial(FLOATS, 2, CALL_3002)];
        CopyWithinUb as "DataCopy"
            [vector(TypeSet::ANY, 1, 13), vector(TypeSet::ANY, 1, CALL_3002)];
    }
    // The timing model has formulas of its own for these.
    other {
        /// Arithmetic and control flow on the scalar unit.
        Scalar [HAS, HAS];
        GetValue [HAS, HAS];
        SetValue [HAS, HAS];
        DataCacheCleanAndInvalid [HAS, HAS];
        GetSystemCycle [HAS, LACKS];
        DumpTensor [HAS, HAS];
        /// The bookkeeping of AllocTensor, EnQue, DeQue and FreeTensor.
        TQue [HAS, HAS];
        SetFlag [HAS, HAS];
        WaitFlag [HAS, HAS];
        PipeBarrier [HAS, HAS];
        SyncAll [HAS, LACKS];
        CrossCoreSetFlag [HAS, LACKS];
        CrossCoreWaitFlag [HAS, LACKS];
        /// Where each can go is in [`Arch::copy_paths`](crate::Arch::copy_paths).
        DataCopy [HAS, HAS];
        DataCopyPad [HAS, HAS];
        SetAtomicAdd [takes(ATOMICS), takes(NUMBERS)];
        SetAtomicMax [takes(ATOMICS), LACKS];
        SetAtomicMin [takes(ATOMICS), LACKS];
        SetVectorMask [HAS, HAS];
        /// Where it exists, a Cast from i32 to f16 multiplies by its scale.
        SetDeqScale [HAS, LACKS];
        SetSaturationFlag [HAS, LACKS];
        GetReduceRepeatSumSpr [HAS, LACKS];
        GetReduceRepeatMaxMinSpr [HAS, LACKS];
        /// ReduceRepeat with ORDER_INDEX_VALUE or ORDER_ONLY_INDEX.
        ReduceIndexFirst [HAS, LACKS];
        LoadData [HAS, not_simulated(TypeSet::ANY)];
        Mmad [takes(CUBE_OPERANDS).not_simulated(TypeSet::of(&[I4])), not_simulated(CUBE_OPERANDS)];
        Fixpipe [HAS, not_simulated(TypeSet::ANY)];
        /// The Matmul object, its batches, and its calls that do not wait.
        Matmul [HAS, not_simulated(TypeSet::ANY)];
        MatmulBatch [HAS, LACKS];
        MatmulAsync [HAS, LACKS];
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::isa::Support;

    fn simulated_types(name: Name) -> impl Iterator<Item = (InstructionInfo, DType)> {
        let cells = (0..ARCHITECTURES.len()).map(move |column| *name.info(column));
        let pairs = cells.flat_map(|cell| DType::KNOWN.iter().map(move |&dtype| (cell, dtype)));
        pairs.filter(|(cell, dtype)| cell.support_for(*dtype) == Support::Simulated)
    }

    #[test]
    fn each_simulated_type_has_its_arithmetic() {
        let check = |name: Name, compute: &dyn Fn(DType) -> Option<Compute>| {
            for (_, dtype) in simulated_types(name) {
                assert!(compute(dtype).is_some(), "{name:?} cannot compute {dtype}");
            }
        };
        for op in Unary::VARIANTS {
            check(op.name(), &|dtype| op.compute(dtype));
        }
        for op in Binary::VARIANTS {
            check(op.name(), &|dtype| op.compute(dtype));
        }
        for op in WithScalar::VARIANTS {
            check(op.name(), &|dtype| op.compute(dtype));
        }
    }

    #[test]
    fn each_vector_instruction_has_a_cost_wherever_it_runs() {
        for &name in Name::VECTOR {
            for (cell, dtype) in simulated_types(name) {
                assert!(cell.timing(dtype).is_some(), "{name:?} has no cost");
            }
        }
    }
}
