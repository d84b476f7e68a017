// Sums COUNT floats that are in UB, TURNS times, in the way that the macro SUM names.
#include "kernel_operator.h"
using namespace AscendC;

using Floats = LocalTensor<float>;

// Each gives the number of sums that it leaves.
__aicore__ inline uint32_t ByRepeats(const Floats& to, const Floats& from, uint32_t count)
{
    SetVectorMask<float, MaskMode::COUNTER>(count);
    WholeReduceSum<float, false>(to, from, MASK_PLACEHOLDER, 1, 1, 1, 8);
    PipeBarrier<PIPE_V>();
    return (count + 63) / 64;
}

__aicore__ inline uint32_t ByBlocks(const Floats& to, const Floats& from, uint32_t count)
{
    SetVectorMask<float, MaskMode::COUNTER>(count);
    BlockReduceSum<float, false>(to, from, 1, MASK_PLACEHOLDER, 1, 1, 8);
    PipeBarrier<PIPE_V>();
    return (count + 7) / 8;
}

__aicore__ inline void Repeats(const Floats& sums, const Floats& x)
{
    for (uint32_t count = ByRepeats(sums, x, COUNT); count > 1;)
        count = ByRepeats(sums, sums, count);
}

__aicore__ inline void Blocks(const Floats& sums, const Floats& x)
{
    for (uint32_t count = ByBlocks(sums, x, COUNT); count > 1;) count = ByBlocks(sums, sums, count);
}

__aicore__ inline void BlocksThenRepeat(const Floats& sums, const Floats& x)
{
    ByRepeats(sums, sums, ByBlocks(sums, x, COUNT));
}

__aicore__ inline void Halving(const Floats& sums, const Floats& x)
{
    uint32_t count = COUNT;
    while (count > 64) {
        uint32_t kept = (count + 15) / 16 * 8;
        SetVectorMask<float, MaskMode::COUNTER>(count - kept);
        Add<float, false>(x, x, x[kept], MASK_PLACEHOLDER, 1, BinaryRepeatParams());
        PipeBarrier<PIPE_V>();
        count = kept;
    }
    ByRepeats(sums, x, count);
}

extern "C" __global__ __aicore__ void sums(__gm__ float* x)
{
    Floats values(TPosition::VECCALC, 0, COUNT), sums(TPosition::VECCALC, 131072, COUNT / 8);
    SetMaskCount();
    int64_t start = GetSystemCycle();
    for (uint32_t turn = 0; turn < TURNS; ++turn) SUM(sums, values);
    PipeBarrier<PIPE_ALL>();
    printf("%ld\n", GetSystemCycle() - start);
    SetMaskNorm();
    ResetMask();
}
