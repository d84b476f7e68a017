// Every core reads all of a matrix past L2, band by band. With STAGGER, each starts at another
// band.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t BANDS = 48, ROWS = 128, WIDTH = 512, COLUMNS = 64;

extern "C" __global__ __aicore__ void same_address(__gm__ half* x)
{
    GlobalTensor<half> xGm;
    xGm.SetGlobalBuffer(x);
    xGm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    LocalTensor<half> tile(TPosition::VECIN, 0, ROWS * COLUMNS);
    DataCopyExtParams bursts{ROWS, 2 * COLUMNS, 2 * (WIDTH - COLUMNS), 0, 0};
    for (uint32_t step = 0; step < BANDS; ++step) {
        uint32_t band = (step + STAGGER * GetBlockIdx()) % BANDS;
        for (uint32_t column = 0; column < WIDTH; column += COLUMNS) {
            DataCopyPad(tile, xGm[band * ROWS * WIDTH + column], bursts,
                        DataCopyPadExtParams<half>{false, 0, 0, 0});
        }
    }
    PipeBarrier<PIPE_ALL>();
}
