// y = x * x / 1024, for 100 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 100;

extern "C" __global__ __aicore__ void square(GM_ADDR x, GM_ADDR y)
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
    Mul(out, in, in, N);
    Muls(out, out, (half)(1.0f / 1024), N);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
