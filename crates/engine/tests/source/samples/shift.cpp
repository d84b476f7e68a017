#include "kernel_operator.h"
using namespace AscendC;

// Its output comes first, against the convention.
extern "C" __global__ __aicore__ void shift(GM_ADDR y, GM_ADDR x, uint32_t length, float amount)
{
    uint32_t count = length / GetBlockNum();
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + count * GetBlockIdx());
    yGm.SetGlobalBuffer((__gm__ float*)y + count * GetBlockIdx());
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, count * sizeof(float));
    LocalTensor<float> values = buffer.Get<float>();
    DataCopy(values, xGm, count);
    PipeBarrier<PIPE_ALL>();
    Adds(values, values, amount, count);
    PipeBarrier<PIPE_ALL>();
    DataCopy(yGm, values, count);
}
