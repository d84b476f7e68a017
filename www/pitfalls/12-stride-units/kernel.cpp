// Adds 1 to 8 rows of 20 halves, which lie 64 apart in UB.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t ROWS = 8;
constexpr uint32_t COLUMNS = 20;
constexpr uint32_t PITCH = 64;
constexpr uint32_t N = ROWS * PITCH;
// A row of 40 bytes ends at its second block, and 64 bytes are left until the next.
#if MENDED
constexpr uint32_t GAP = 64 / 32;
#else
constexpr uint32_t GAP = 64;
#endif

extern "C" __global__ __aicore__ void stride_units(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(half));
    pipe.InitBuffer(outQueue, 1, N * sizeof(half));
    DataCopyExtParams inward{ROWS, COLUMNS * sizeof(half), 0, GAP, 0};
    DataCopyExtParams outward{ROWS, COLUMNS * sizeof(half), GAP, 0, 0};

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopyPad(in, xGm, inward, {});  // <- out-of-bounds
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    Adds(out, in, (half)1, COLUMNS, ROWS, {1, 1, PITCH / 16, PITCH / 16});
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopyPad(yGm, out, outward);
    outQueue.FreeTensor(out);
}
