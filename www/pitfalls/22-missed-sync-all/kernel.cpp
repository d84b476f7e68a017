// y = x + 1, where 8 cores share 7 rows and then meet.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 256;
constexpr uint32_t ROWS = 7;

extern "C" __global__ __aicore__ void missed_sync_all(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(half));
    pipe.InitBuffer(outQueue, 1, N * sizeof(half));
    uint32_t row = GetBlockIdx();
    if (row >= ROWS) {
#if MENDED
        SyncAll();
#endif
        return;
    }

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopy(in, xGm[row * N], N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    Adds(out, in, (half)1, N);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopy(yGm[row * N], out, N);
    outQueue.FreeTensor(out);
    SyncAll();  // <- deadlock
}
