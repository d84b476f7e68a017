// The mean of 4,096 halves between 20 and 30.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 4096;

extern "C" __global__ __aicore__ void half_sum(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(half));
    pipe.InitBuffer(outQueue, 1, 32);
    TBuf<TPosition::VECCALC> wideBuffer, workBuffer;
    pipe.InitBuffer(wideBuffer, N * sizeof(float));
    pipe.InitBuffer(workBuffer, 256);

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopy(in, xGm, N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
#if MENDED
    LocalTensor<float> wide = wideBuffer.Get<float>();
    Cast(wide, in, RoundMode::CAST_NONE, N);
    ReduceSum(wide, wide, workBuffer.Get<float>(), N);
    Muls(wide, wide, 1.0f / N, 1);
    Cast(out, wide, RoundMode::CAST_RINT, 1);
#else
    ReduceSum(out, in, workBuffer.Get<half>(), N);  // <- half-overflow
    Muls(out, out, (half)(1.0f / N), 1);
#endif
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopyPad(yGm, out, DataCopyExtParams{1, sizeof(half), 0, 0, 0});
    outQueue.FreeTensor(out);
}
