// Each of eight cores finds the sum of one row.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 64;

extern "C" __global__ __aicore__ void shared_cache_line(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(float));
    pipe.InitBuffer(outQueue, 1, 32);
    uint32_t row = GetBlockIdx();

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm[row * N], N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
    WholeReduceSum(out, in, N, 1, 1, 1, 8);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
#if MENDED
    DataCopyPad(yGm[row], out, DataCopyExtParams{1, sizeof(float), 0, 0, 0});
#else
    yGm.SetValue(row, out.GetValue(0));  // <- cache-line-shared
#endif
    outQueue.FreeTensor(out);
}
