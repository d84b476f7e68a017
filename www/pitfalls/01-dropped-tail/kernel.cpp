// y = x + 1, for 100 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 100;

extern "C" __global__ __aicore__ void dropped_tail(GM_ADDR x, GM_ADDR y)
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
    DataCopyPad(in, xGm, DataCopyExtParams{1, N * sizeof(half), 0, 0, 0}, {});
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    Adds(out, in, (half)1, N);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
#if MENDED
    DataCopyPad(yGm, out, DataCopyExtParams{1, N * sizeof(half), 0, 0, 0});
#else
    DataCopy(yGm, out, N);  // <- copy-truncated
#endif
    outQueue.FreeTensor(out);
}
