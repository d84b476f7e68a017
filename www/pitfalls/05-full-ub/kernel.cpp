// y = x + 1, in tiles with double buffering.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t TOTAL = 65536;
#if MENDED
constexpr uint32_t N = 16384;
#else
constexpr uint32_t N = 32768;
#endif

extern "C" __global__ __aicore__ void full_ub(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 2, N * sizeof(half));
    pipe.InitBuffer(outQueue, 2, N * sizeof(half));  // <- buffer-overflow

    for (uint32_t start = 0; start < TOTAL; start += N) {
        LocalTensor<half> in = inQueue.AllocTensor<half>();
        DataCopy(in, xGm[start], N);
        inQueue.EnQue(in);
        in = inQueue.DeQue<half>();

        LocalTensor<half> out = outQueue.AllocTensor<half>();
        Adds(out, in, (half)1, N);
        inQueue.FreeTensor(in);
        outQueue.EnQue(out);

        out = outQueue.DeQue<half>();
        DataCopy(yGm[start], out, N);
        outQueue.FreeTensor(out);
    }
}
