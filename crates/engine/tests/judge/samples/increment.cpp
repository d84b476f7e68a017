// y = x + 1 for any length. -D FAULT=NAME plants one of the faults below.
#include "kernel_operator.h"
using namespace AscendC;

enum Fault { NONE, SHORT_COPY, LOST_REMAINDER, LOST_FULL_TILE, WRAPPED_REPEATS, NO_TILING, CLAMPED };
#ifndef FAULT
#define FAULT NONE
#endif

constexpr uint32_t LANES = 64;

extern "C" __global__ __aicore__ void increment(GM_ADDR x, GM_ADDR y, uint32_t length)
{
    uint32_t blocks = GetBlockNum();
    uint32_t share = FAULT == LOST_REMAINDER ? length / blocks : (length + blocks - 1) / blocks;
    uint32_t first = share * GetBlockIdx();
    if (first >= length || share == 0) {
        return;
    }
    uint32_t own = length - first < share ? length - first : share;
    uint32_t tile = FAULT == NO_TILING ? own : FAULT == WRAPPED_REPEATS ? 32768 : 1024;

    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + first);
    yGm.SetGlobalBuffer((__gm__ float*)y + first);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, (tile + LANES) * sizeof(float));
    LocalTensor<float> values = buffer.Get<float>();

    for (uint32_t start = 0; start < own; start += tile) {
        uint32_t count = own - start < tile ? own - start : tile;
        DataCopyExtParams bytes{1, uint32_t(count * sizeof(float)), 0, 0, 0};
        DataCopyPad(values, xGm[start], bytes, DataCopyPadExtParams<float>{false, 0, 0, 0});
        PipeBarrier<PIPE_ALL>();
        if (FAULT == CLAMPED) {
            Mins(values, values, 1000.0f, count);
        }
        if (FAULT == WRAPPED_REPEATS) {
            Adds(values, values, 1.0f, LANES, (count + LANES - 1) / LANES, {1, 1, 8, 8});
        } else if (FAULT != LOST_FULL_TILE || start + tile != own) {
            Adds(values, values, 1.0f, count);
        }
        PipeBarrier<PIPE_ALL>();
        if (FAULT == SHORT_COPY) {
            DataCopy(yGm[start], values, count);
        } else {
            DataCopyPad(yGm[start], values, bytes);
        }
        PipeBarrier<PIPE_ALL>();
    }
}
