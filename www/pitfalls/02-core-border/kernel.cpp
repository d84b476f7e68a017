// y = x + 1, where each of four cores has a row of 50 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 50;
constexpr uint32_t PADDED = 64;

extern "C" __global__ __aicore__ void core_border(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, PADDED * sizeof(half));
    pipe.InitBuffer(outQueue, 1, PADDED * sizeof(half));
    uint32_t start = GetBlockIdx() * N;

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopyPad(in, xGm[start], DataCopyExtParams{1, N * sizeof(half), 0, 0, 0}, {});
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    Adds(out, in, (half)1, PADDED);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
#if MENDED
    DataCopyPad(yGm[start], out, DataCopyExtParams{1, N * sizeof(half), 0, 0, 0});
#else
    DataCopy(yGm[start], out, PADDED);  // <- core-overlap
#endif
    outQueue.FreeTensor(out);
}
