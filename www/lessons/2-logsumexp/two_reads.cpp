// Reads each row twice: for its maximum, and then for its sum.
#include "lanes.h"

constexpr uint32_t TILE = 4096;

extern "C" __global__ __aicore__ void two_reads(GM_ADDR x, GM_ADDR y, uint32_t rows,
                                                uint32_t columns)
{
    Lanes<TILE, 1> lanes;
    lanes.Init(x, y);
    for (uint32_t row = 0; row < rows; row++) {
        lanes.StartRow();
        for (uint32_t column = 0; column < columns; column += TILE) {
            LocalTensor<float> tile = lanes.Load(row * columns + column);
            lanes.RaiseMaxima(tile);
            lanes.xQueue.FreeTensor(tile);
        }
        for (uint32_t column = 0; column < columns; column += TILE) {
            LocalTensor<float> tile = lanes.Load(row * columns + column);
            lanes.AddExponentials(tile);
            lanes.xQueue.FreeTensor(tile);
        }
        lanes.FinishRow(row);
    }
}
