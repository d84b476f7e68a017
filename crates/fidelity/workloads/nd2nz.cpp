// Turns 8192 x 8192 halves from rows into the NZ layout on 48 vector cores. In UB, strips lie PITCH
// blocks apart.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t SIDE = 8192, ROWS = 144, COLUMNS = 128, STRIP = 16, STRIPS = COLUMNS / STRIP;
constexpr uint32_t IN_BYTES = 2 * ROWS * COLUMNS, OUT_BYTES = 32 * PITCH * STRIPS;

__aicore__ inline void Convert(const GlobalTensor<half>& to, const GlobalTensor<half>& from,
                               uint16_t rows, uint32_t id)
{
    LocalTensor<half> in(TPosition::VECIN, id * IN_BYTES, IN_BYTES / 2);
    LocalTensor<half> out(TPosition::VECOUT, 2 * IN_BYTES + id * OUT_BYTES, OUT_BYTES / 2);
    WaitFlag<HardEvent::V_MTE2>(id);
    DataCopy(in, from, DataCopyParams(rows, STRIPS, (SIDE - COLUMNS) / STRIP, 0));
    SetFlag<HardEvent::MTE2_V>(id);
    WaitFlag<HardEvent::MTE2_V>(id);
    WaitFlag<HardEvent::MTE3_V>(id);
    Copy(out, in, COLUMNS, rows, CopyRepeatParams(PITCH, 1, 1, STRIPS));
    SetFlag<HardEvent::V_MTE2>(id);
    SetFlag<HardEvent::V_MTE3>(id);
    WaitFlag<HardEvent::V_MTE3>(id);
    DataCopy(to, out, DataCopyParams(STRIPS, rows, PITCH - rows, SIDE - rows));
    SetFlag<HardEvent::MTE3_V>(id);
}

extern "C" __global__ __aicore__ void nd2nz(__gm__ half* x, __gm__ half* y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer(x);
    yGm.SetGlobalBuffer(y);
    for (uint32_t id = 0; id < 2; ++id) {
        SetFlag<HardEvent::V_MTE2>(id);
        SetFlag<HardEvent::MTE3_V>(id);
    }
    // Eight cores share each group of rows. Three groups are ten tiles high, and three are nine.
    uint32_t group = GetBlockIdx() / 8, left = GetBlockIdx() % 8 * 8 * COLUMNS;
    uint32_t top = (9 * group + min(group, 3u)) * ROWS,
             bottom = min(top + (9 + (group < 3)) * ROWS, SIDE);
    for (uint32_t row = top; row < bottom; row += ROWS) {
        for (uint32_t tile = 0; tile < 8; ++tile) {
            uint32_t column = left + tile * COLUMNS;
            Convert(yGm[row * STRIP + column * SIDE], xGm[row * SIDE + column],
                    min(bottom - row, ROWS), tile % 2);
        }
    }
    for (uint32_t id = 0; id < 2; ++id) {
        WaitFlag<HardEvent::V_MTE2>(id);
        WaitFlag<HardEvent::MTE3_V>(id);
    }
}
