// The sum of 40 floats, in a buffer of one whole repeat.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 40;
constexpr uint32_t LANES = 64;

extern "C" __global__ __aicore__ void fresh_garbage(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, LANES * sizeof(float));
    pipe.InitBuffer(outQueue, 1, 32);

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm, N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
#if MENDED
    WholeReduceSum(out, in, N, 1, 1, 1, 8);
#else
    WholeReduceSum(out, in, LANES, 1, 1, 1, 8);  // <- uninitialized
#endif
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopyPad(yGm, out, DataCopyExtParams{1, sizeof(float), 0, 0, 0});
    outQueue.FreeTensor(out);
}
