// z = x + y, for 65,536 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t TOTAL = 65536;
constexpr uint32_t TILE = 4096;
constexpr int32_t BUFFERS = 1;

extern "C" __global__ __aicore__ void add(GM_ADDR x, GM_ADDR y, GM_ADDR z)
{
    GlobalTensor<half> xGm, yGm, zGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    zGm.SetGlobalBuffer((__gm__ half*)z);

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFERS> xQueue, yQueue;
    TQue<TPosition::VECOUT, BUFFERS> zQueue;
    pipe.InitBuffer(xQueue, BUFFERS, TILE * sizeof(half));
    pipe.InitBuffer(yQueue, BUFFERS, TILE * sizeof(half));
    pipe.InitBuffer(zQueue, BUFFERS, TILE * sizeof(half));

    // The cores take the tiles in turn.
    for (uint32_t start = GetBlockIdx() * TILE; start < TOTAL; start += GetBlockNum() * TILE) {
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
