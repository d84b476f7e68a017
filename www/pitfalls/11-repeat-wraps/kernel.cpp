// y = x + 1, for 300 repeats of 128 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 300 * 128;

extern "C" __global__ __aicore__ void repeat_wraps(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(half));
    pipe.InitBuffer(outQueue, 1, N * sizeof(half));

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopy(in, xGm, N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
#if MENDED
    Adds(out, in, (half)1, N);
#else
    Adds(out, in, (half)1, 128, N / 128, {1, 1, 8, 8});  // <- repeat-overflow
#endif
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
