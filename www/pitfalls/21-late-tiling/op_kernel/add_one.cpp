// y = x + 1, for as many halves as the host says.
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void add_one(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                              GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    uint32_t length = tilingData.length;
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, length * sizeof(half));
    pipe.InitBuffer(outQueue, 1, length * sizeof(half));

    LocalTensor<half> in = inQueue.AllocTensor<half>();
    DataCopy(in, xGm, length);
    inQueue.EnQue(in);
    in = inQueue.DeQue<half>();

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    Adds(out, in, (half)1, length);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopy(yGm, out, length);
    outQueue.FreeTensor(out);
}
