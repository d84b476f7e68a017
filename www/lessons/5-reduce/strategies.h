// Ways to take the n elements of x down to one, in y. Each may overwrite x and `spare`.
// n is a power of two, and at most 128 repeats.
#pragma once
#include "kernel_operator.h"
using namespace AscendC;

using T = DTYPE_X;
using Row = LocalTensor<T>;
constexpr ReduceType OP = ReduceType::SUM;
constexpr uint32_t PER_BLOCK = 32 / sizeof(T);
constexpr uint32_t PER_REPEAT = 8 * PER_BLOCK;

// Leaves one value for each group of elements: a block, or else a repeat.
__aicore__ inline void Step(const Row& dst, const Row& src, uint32_t n, uint32_t group)
{
    int32_t mask = n < PER_REPEAT ? n : PER_REPEAT;
    if (group == PER_BLOCK) {
        ReduceDataBlock<OP>(dst, src, mask, n / mask, 1, 1, 8);
    } else {
        ReduceRepeat<OP>(dst, src, mask, n / mask, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
    }
}

__aicore__ inline void Chain(Row y, Row x, Row spare, uint32_t n, uint32_t group, bool endsInBlock)
{
    for (; n > group; n /= group) {
        Step(spare, x, n, group);
        Row shorter = spare;
        spare = x;
        x = shorter;
    }
    Step(y, x, n, endsInBlock && n <= PER_BLOCK ? PER_BLOCK : group);
}

__aicore__ inline void OneCall(Row y, Row x, Row spare, uint32_t n)
{
    if constexpr (OP == ReduceType::SUM) ReduceSum(y, x, spare, n);
    if constexpr (OP == ReduceType::MAX) ReduceMax(y, x, spare, n);
}

__aicore__ inline void RepeatChain(Row y, Row x, Row spare, uint32_t n)
{
    Chain(y, x, spare, n, PER_REPEAT, false);
}

__aicore__ inline void BlockChain(Row y, Row x, Row spare, uint32_t n)
{
    Chain(y, x, spare, n, PER_BLOCK, true);
}

__aicore__ inline void Mixed(Row y, Row x, Row spare, uint32_t n)
{
    Chain(y, x, spare, n, PER_REPEAT, true);
}

// Combines the two halves of the row, until eight repeats are left.
__aicore__ inline void BinaryFold(Row y, Row x, Row spare, uint32_t n)
{
    for (; n > 8 * PER_REPEAT; n /= 2) {
        if constexpr (OP == ReduceType::SUM) Add(x, x, x[n / 2], n / 2);
        if constexpr (OP == ReduceType::MAX) Max(x, x, x[n / 2], n / 2);
    }
    Mixed(y, x, spare, n);
}
