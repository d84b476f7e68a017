// z = x + y, for 65,536 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t TOTAL = 65536;
constexpr uint32_t TILE = 4096;
constexpr int32_t BUFFERS = 1;

extern "C" __global__ __aicore__ void add(GM_ADDR x, GM_ADDR y, GM_ADDR z)
{
    uint32_t share = TOTAL / GetBlockNum();
    uint32_t first = GetBlockIdx() * share;
    GlobalTensor<half> xGm, yGm, zGm;
    xGm.SetGlobalBuffer((__gm__ half*)x + first);
    yGm.SetGlobalBuffer((__gm__ half*)y + first);
    zGm.SetGlobalBuffer((__gm__ half*)z + first);

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFERS> xQueue, yQueue;
    TQue<TPosition::VECOUT, BUFFERS> zQueue;
    pipe.InitBuffer(xQueue, BUFFERS, TILE * sizeof(half));
    pipe.InitBuffer(yQueue, BUFFERS, TILE * sizeof(half));
    pipe.InitBuffer(zQueue, BUFFERS, TILE * sizeof(half));

    for (uint32_t start = 0; start < share; start += TILE) {
        // CopyIn
        LocalTensor<half> xTile = xQueue.AllocTensor<half>();
        LocalTensor<half> yTile = yQueue.AllocTensor<half>();
        DataCopy(xTile, xGm[start], TILE);
        DataCopy(yTile, yGm[start], TILE);
        xQueue.EnQue(xTile);
        yQueue.EnQue(yTile);

        // Compute
        xTile = xQueue.DeQue<half>();
        yTile = yQueue.DeQue<half>();
        LocalTensor<half> zTile = zQueue.AllocTensor<half>();
        Add(zTile, xTile, yTile, TILE);
        zQueue.EnQue(zTile);
        xQueue.FreeTensor(xTile);
        yQueue.FreeTensor(yTile);

        // CopyOut
        zTile = zQueue.DeQue<half>();
        DataCopy(zGm[start], zTile, TILE);
        zQueue.FreeTensor(zTile);
    }
}
