// Scalar code puts 2 * x in y, and then a vector call adds 1.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 16;

extern "C" __global__ __aicore__ void stale_cache(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(float));
    pipe.InitBuffer(outQueue, 1, N * sizeof(float));

    for (uint32_t i = 0; i < N; ++i) {
        yGm.SetValue(i, 2 * xGm.GetValue(i));
    }
#if MENDED
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(yGm);
#endif

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, yGm, N);  // <- stale-cache
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
    Adds(out, in, 1.0f, N);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
