// y = x + 1, for 512 floats.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 512;
#if MENDED
constexpr uint32_t BYTES = N * sizeof(float);
#else
constexpr uint32_t BYTES = N;
#endif

extern "C" __global__ __aicore__ void missing_sizeof(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, BYTES);
    pipe.InitBuffer(outQueue, 1, BYTES);

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm, N);  // <- out-of-bounds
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
