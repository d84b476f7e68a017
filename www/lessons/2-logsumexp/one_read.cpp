// Reads each row once, and rescales the sum whenever the maximum rises.
#include "lanes.h"

constexpr uint32_t TILE = 4096;  // It has to divide the length of a row.
constexpr int32_t BUFFERS = 2;

extern "C" __global__ __aicore__ void one_read(GM_ADDR x, GM_ADDR y, uint32_t rows,
                                               uint32_t columns)
{
    Lanes<TILE, BUFFERS> lanes;
    lanes.Init(x, y);
    for (uint32_t row = GetBlockIdx(); row < rows; row += GetBlockNum()) {
        lanes.StartRow();
        for (uint32_t column = 0; column < columns; column += TILE) {
            LocalTensor<float> tile = lanes.Load(row * columns + column);
            Adds(lanes.spare, lanes.max, 0.0f, LANES);
            lanes.RaiseMaxima(tile);
            lanes.Rescale(lanes.spare);
            lanes.AddExponentials(tile);
            lanes.xQueue.FreeTensor(tile);
        }
        lanes.FinishRow(row);
    }
}
