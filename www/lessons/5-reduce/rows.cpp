// Reduces each of 16 rows to one value, by one of the functions in strategies.h.
#include "strategies.h"

#ifndef STRATEGY
#define STRATEGY OneCall
#endif

constexpr uint32_t ROWS = 16;

extern "C" __global__ __aicore__ void rows(GM_ADDR x, GM_ADDR y, uint32_t columns)
{
    GlobalTensor<T> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ T*)x);
    yGm.SetGlobalBuffer((__gm__ T*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> spare;
    pipe.InitBuffer(inQueue, 2, columns * sizeof(T));
    pipe.InitBuffer(outQueue, 1, ROWS * PER_BLOCK * sizeof(T));
    pipe.InitBuffer(spare, columns * sizeof(T));

    // Each result gets a block of its own, as ReduceDataBlock needs an aligned destination.
    Row out = outQueue.AllocTensor<T>();
    for (uint32_t row = 0; row < ROWS; row++) {
        Row in = inQueue.AllocTensor<T>();
        DataCopy(in, xGm[row * columns], columns);
        inQueue.EnQue(in);
        in = inQueue.DeQue<T>();
        STRATEGY(out[row * PER_BLOCK], in, spare.Get<T>(), columns);
        inQueue.FreeTensor(in);
    }
    outQueue.EnQue(out);

    out = outQueue.DeQue<T>();
    DataCopyPad(yGm, out, DataCopyExtParams{ROWS, sizeof(T), 0, 0, 0});
    outQueue.FreeTensor(out);
}
