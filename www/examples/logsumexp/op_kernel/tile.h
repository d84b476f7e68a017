// Vector calls over a matrix of floats in UB: along its rows for the last axis, else down its
// columns.
#pragma once
#include "kernel_operator.h"
#include "reduction_tiling.h"

using namespace AscendC;
using Floats = LocalTensor<float>;

// A vector instruction takes a repeat of 8 blocks at a time, and its strides count blocks.
constexpr uint32_t BLOCK_BYTES = 32;
constexpr uint32_t PER_BLOCK = BLOCK_BYTES / sizeof(float);
constexpr uint32_t LANES = 8 * PER_BLOCK;

enum class Op { SUM, MAX, MIN, SUBTRACT };

__aicore__ inline uint32_t AtMost(uint64_t count, uint32_t most)
{
    return count < most ? count : most;
}

__aicore__ inline Floats TakeFloats(TPipe& pipe, uint32_t count)
{
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, count * sizeof(float));
    return buffer.Get<float>();
}

class Tile {
public:
    bool isLastAxis;
    uint32_t rows, columns, pitch;
    uint32_t results;  // One for each row if the axis is the last, and else one for each column.

    __aicore__ inline void Init(TPipe& pipe)
    {
        strips = TakeFloats(pipe, MOST_ROWS * LANES);
        blocks = TakeFloats(pipe, MOST_ROWS * PER_BLOCK);
    }

    // Clear, Accumulate for one tile or many, and Collect leave the results in `totals`.
    __aicore__ inline void Clear(const Floats& totals, float neutral)
    {
        Duplicate(isLastAxis ? strips : totals, neutral, isLastAxis ? results * LANES : results);
    }

    // Calls that cross lanes are slow, so a row is first folded into a strip of 64 lanes.
    template <Op OP>
    __aicore__ inline void Accumulate(const Floats& totals, const Floats& x)
    {
        if (isLastAxis) {
            Sweep<OP>(x, strips, 8, 0, 1);
        } else {
            Sweep<OP>(x, totals, 0, 8, 1);
        }
    }

    // Takes each strip from 64 lanes to 8, and then to 1.
    template <Op OP>
    __aicore__ inline void Collect(const Floats& totals)
    {
        if (!isLastAxis) return;
        ReduceBlocks<OP>(blocks, strips, results);
        ReduceBlocks<OP>(totals, blocks, (results + 7) / 8);
    }

    // Subtracts from each element the value for its result. `offsets` is 0 eight times, 4 eight
    // times and so on, by which Gather fills a block with each row's value.
    __aicore__ inline void Subtract(const Floats& x, const Floats& values,
                                    const LocalTensor<uint32_t>& offsets)
    {
        if (isLastAxis) {
            Gather(blocks, values, offsets, 0, results * PER_BLOCK);
            Sweep<Op::SUBTRACT>(x, blocks, 1, 0, 0);
        } else {
            Sweep<Op::SUBTRACT>(x, values, 0, 8, 1);
        }
    }

private:
    // Sets all of x against `other`, which moves on by so many blocks for each row, each 64 columns
    // and each block of x. A call repeats along a row or down the rows, whichever takes fewer
    // calls.
    template <Op OP>
    __aicore__ inline void Sweep(const Floats& x, const Floats& other, uint8_t byRow,
                                 uint8_t byStrip, uint8_t byBlock)
    {
        uint32_t column = 0;
        if (rows < columns / LANES) {
            for (uint32_t row = 0; row < rows; row++) {
                Apply<OP>(x[row * pitch], other[row * byRow * PER_BLOCK], LANES, columns / LANES, 8,
                          byStrip, byBlock);
            }
            column = columns / LANES * LANES;
        }
        for (; column < columns; column += LANES) {
            Apply<OP>(x[column], other[byStrip ? column : 0], AtMost(columns - column, LANES), rows,
                      pitch / PER_BLOCK, byRow, byBlock);
        }
    }

    // Repeats may build on each other's results only through the second source.
    template <Op OP>
    __aicore__ inline void Apply(const Floats& x, const Floats& other, uint64_t mask,
                                 uint8_t repeats, uint8_t xStride, uint8_t stride,
                                 uint8_t blockStride)
    {
        BinaryRepeatParams strides{
            1, 1, blockStride, OP == Op::SUBTRACT ? xStride : stride, xStride, stride};
        if constexpr (OP == Op::SUM) Add(other, x, other, mask, repeats, strides);
        if constexpr (OP == Op::MAX) Max(other, x, other, mask, repeats, strides);
        if constexpr (OP == Op::MIN) Min(other, x, other, mask, repeats, strides);
        if constexpr (OP == Op::SUBTRACT) Sub(x, x, other, mask, repeats, strides);
    }

    template <Op OP>
    __aicore__ inline void ReduceBlocks(const Floats& dst, const Floats& src, int32_t repeats)
    {
        if constexpr (OP == Op::SUM) BlockReduceSum(dst, src, repeats, LANES, 1, 1, 8);
        if constexpr (OP == Op::MAX) BlockReduceMax(dst, src, repeats, LANES, 1, 1, 8);
        if constexpr (OP == Op::MIN) BlockReduceMin(dst, src, repeats, LANES, 1, 1, 8);
    }

    Floats strips, blocks;
};
