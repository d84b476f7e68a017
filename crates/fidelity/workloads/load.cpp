// Only loads: tiles of ROWS x COLUMNS halves from a matrix of 12288 x WIDTH, each core from a band
// of its own. The columns are cut into SLABS, and each is swept PASSES times.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t HEIGHT = 12288;
constexpr uint32_t SLAB = (WIDTH + SLABS - 1) / SLABS;

#ifdef TO_L1
constexpr TPosition TARGET = TPosition::A1;

__aicore__ inline void Load(const LocalTensor<half>& tile, const GlobalTensor<half>& from,
                            uint16_t columns)
{
    DataCopy(tile, from, Nd2NzParams(1, ROWS, columns, 0, WIDTH, ROWS, 1, 0));
}
#else
constexpr TPosition TARGET = TPosition::VECIN;

__aicore__ inline void Load(const LocalTensor<half>& tile, const GlobalTensor<half>& from,
                            uint32_t columns)
{
    DataCopyExtParams bursts{ROWS, 2 * columns, 2 * (WIDTH - columns), 0, 0};
    DataCopyPad(tile, from, bursts, DataCopyPadExtParams<half>{false, 0, 0, 0});
}
#endif

extern "C" __global__ __aicore__ void load(__gm__ half* x)
{
    GlobalTensor<half> xGm;
    xGm.SetGlobalBuffer(x);
    LocalTensor<half> tile(TARGET, 0, ROWS * COLUMNS);
    uint32_t band = HEIGHT / GetBlockNum(), top = band * GetBlockIdx();
    for (uint32_t sweep = 0; sweep < SLABS * PASSES; ++sweep) {
        uint32_t left = sweep / PASSES * SLAB, right = left + SLAB;
        for (uint32_t row = top; row < top + band; row += ROWS) {
            for (uint32_t column = left; column < right; column += COLUMNS) {
                Load(tile, xGm[row * WIDTH + column], min(right - column, uint32_t(COLUMNS)));
            }
        }
    }
    PipeBarrier<PIPE_ALL>();
}
