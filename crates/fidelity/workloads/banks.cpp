// One Add of 64 repeats, 1000 times, with its operands at the bytes SRC0, SRC1 and DST of UB.
// The first source has the strides BLOCK_STRIDE and REPEAT_STRIDE.
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void banks(__gm__ float* x)
{
    LocalTensor<float> src0(TPosition::VECCALC, SRC0, 4096), src1(TPosition::VECCALC, SRC1, 4096);
    LocalTensor<float> dst(TPosition::VECCALC, DST, 4096);
    BinaryRepeatParams strides(1, BLOCK_STRIDE, 1, 8, REPEAT_STRIDE, 8);
    PipeBarrier<PIPE_ALL>();
    int64_t start = GetSystemCycle();
    for (uint32_t turn = 0; turn < 1000; ++turn) Add(dst, src0, src1, 64, 64, strides);
    PipeBarrier<PIPE_ALL>();
    printf("%ld\n", GetSystemCycle() - start);
}
