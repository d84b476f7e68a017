// The differences between elements that lie 8 apart.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 128;

extern "C" __global__ __aicore__ void partial_overlap(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, (N + 8) * sizeof(float));
    pipe.InitBuffer(outQueue, 1, (N + 8) * sizeof(float));

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm, N + 8);
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
#if MENDED
    Sub(out, in[8], in, N);
#else
    Sub(in[8], in[8], in, N);  // <- operand-overlap
    DataCopy(out, in[8], N);
#endif
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
