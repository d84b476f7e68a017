// y = ln(sum(exp(x))) along the last axis, reading x only once.
//
// exp overflows above 88, so each row keeps its largest value so far, and the sum of exp(x - max).
// When a tile raises the maximum, the sum is scaled down to match.
#include "kernel_operator.h"

using namespace AscendC;

// The arithmetic is in float. Halves are widened on the way in, and rounded once on the way out.
using T = DTYPE_X;
constexpr bool IS_HALF = sizeof(T) == sizeof(half);

constexpr int32_t BUFFER_NUM = 2;  // With 1, copies and arithmetic take turns.
constexpr uint32_t TILE_ROWS = 32;
constexpr uint32_t TILE_COLUMNS = 256;

// A vector instruction takes a repeat of 8 blocks at a time, and its strides count blocks.
constexpr uint32_t BLOCK_BYTES = 32;
constexpr uint32_t PER_BLOCK = BLOCK_BYTES / sizeof(float);
constexpr uint32_t LANES = 8 * PER_BLOCK;
constexpr uint8_t ROW_BLOCKS = TILE_COLUMNS / PER_BLOCK;

// A maximum is kept finite, or inf - inf would make a NaN.
constexpr float LARGEST = 3.4028235e38f;

__aicore__ inline uint32_t AtMost(uint64_t count, uint32_t most)
{
    return count < most ? count : most;
}

class KernelLogSumExp {
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const LogSumExpCustomTilingData& tiling)
    {
        uint64_t first = GetBlockIdx() * tiling.share;
        ownRows = tiling.rows - first < tiling.share ? tiling.rows - first : tiling.share;
        rowLength = tiling.columns;
        xGm.SetGlobalBuffer((__gm__ T*)x + first * rowLength, ownRows * rowLength);
        yGm.SetGlobalBuffer((__gm__ T*)y + first, ownRows);

        pipe.InitBuffer(xQueue, BUFFER_NUM, TILE_ROWS * TILE_COLUMNS * sizeof(T));
        pipe.InitBuffer(yQueue, BUFFER_NUM, TILE_ROWS * sizeof(T));
        if constexpr (IS_HALF) {
            wide = Take(wideBuffer, TILE_ROWS * TILE_COLUMNS);
        }
        strips = Take(stripsBuffer, TILE_ROWS * LANES);
        blocks = Take(blocksBuffer, TILE_ROWS * PER_BLOCK);
        max = Take(maxBuffer, TILE_ROWS);
        sum = Take(sumBuffer, TILE_ROWS);
        spare = Take(spareBuffer, TILE_ROWS);
    }

    __aicore__ inline void Process()
    {
        for (uint64_t row = 0; row < ownRows; row += TILE_ROWS) {
            rows = AtMost(ownRows - row, TILE_ROWS);
            Duplicate(max, -LARGEST, rows);
            Duplicate(sum, 0.0f, rows);
            for (uint32_t column = 0; column < rowLength; column += TILE_COLUMNS) {
                columns = AtMost(rowLength - column, TILE_COLUMNS);
                CopyIn(row * rowLength + column);
                Compute();
            }
            CopyOut(row);
        }
    }

private:
    // One burst for each row. The gaps between bursts count bytes in GM, but blocks in UB.
    __aicore__ inline void CopyIn(uint64_t start)
    {
        uint32_t bytes = columns * sizeof(T);
        uint32_t gmGap = (rowLength - columns) * sizeof(T);
        uint32_t ubGap = (TILE_COLUMNS - columns) * sizeof(T) / BLOCK_BYTES;
        DataCopyExtParams bursts{uint16_t(rows), bytes, gmGap, ubGap, 0};
        LocalTensor<T> x = xQueue.AllocTensor<T>();
        DataCopyPad(x, xGm[start], bursts, DataCopyPadExtParams<T>{false, 0, 0, 0});
        xQueue.EnQue(x);
    }

    __aicore__ inline void Compute()
    {
        LocalTensor<T> x = xQueue.DeQue<T>();
        if constexpr (IS_HALF) {
            Cast(wide, x.ReinterpretCast<half>(), RoundMode::CAST_NONE, rows * TILE_COLUMNS);
            Accumulate(wide);
        } else {
            Accumulate(x.ReinterpretCast<float>());
        }
        xQueue.FreeTensor(x);
    }

    __aicore__ inline void Accumulate(const LocalTensor<float>& x)
    {
        RowMaxima(spare, x);
        Mins(spare, spare, LARGEST, rows);
        Max(spare, spare, max, rows);

        // sum *= exp(old max - new max)
        Sub(max, max, spare, rows);
        Exp(max, max, rows);
        Mul(sum, sum, max, rows);
        Adds(max, spare, 0.0f, rows);

        SubtractMaxima(x);
        Exp(x, x, rows * TILE_COLUMNS);
        RowSums(spare, x);
        Add(sum, sum, spare, rows);
    }

    // Folds each row into a strip of 64 lanes, and takes that to 8 and then to 1. One Max takes
    // 64 columns of every row: each repeat moves down a row, and on a strip.
    __aicore__ inline void RowMaxima(const LocalTensor<float>& dst, const LocalTensor<float>& x)
    {
        BinaryRepeatParams downRows{1, 1, 1, 8, ROW_BLOCKS, 8};
        Duplicate(strips, -LARGEST, rows * LANES);
        for (uint32_t column = 0; column < columns; column += LANES) {
            Max(strips, x[column], strips, Mask(column), rows, downRows);
        }
        BlockReduceMax(blocks, strips, rows, LANES, 1, 1, 8);
        BlockReduceMax(dst, blocks, (rows + 7) / 8, LANES, 1, 1, 8);
    }

    __aicore__ inline void RowSums(const LocalTensor<float>& dst, const LocalTensor<float>& x)
    {
        BinaryRepeatParams downRows{1, 1, 1, 8, ROW_BLOCKS, 8};
        Duplicate(strips, 0.0f, rows * LANES);
        for (uint32_t column = 0; column < columns; column += LANES) {
            Add(strips, x[column], strips, Mask(column), rows, downRows);
        }
        BlockReduceSum(blocks, strips, rows, LANES, 1, 1, 8);
        BlockReduceSum(dst, blocks, (rows + 7) / 8, LANES, 1, 1, 8);
    }

    // Brcb fills a block with each row's maximum. A block stride of 0 sets it against all lanes.
    __aicore__ inline void SubtractMaxima(const LocalTensor<float>& x)
    {
        Brcb(blocks, max, (rows + 7) / 8, BrcbRepeatParams{1, 8});
        BinaryRepeatParams blockForRow{1, 1, 0, ROW_BLOCKS, ROW_BLOCKS, 1};
        for (uint32_t column = 0; column < columns; column += LANES) {
            Sub(x[column], x[column], blocks, Mask(column), rows, blockForRow);
        }
    }

    // The lanes from this column on that hold data.
    __aicore__ inline uint64_t Mask(uint32_t column)
    {
        return AtMost(columns - column, LANES);
    }

    __aicore__ inline void CopyOut(uint64_t row)
    {
        LocalTensor<T> y = yQueue.AllocTensor<T>();
        Ln(sum, sum, rows);
        if constexpr (IS_HALF) {
            Add(sum, sum, max, rows);
            Cast(y.ReinterpretCast<half>(), sum, RoundMode::CAST_RINT, rows);
        } else {
            Add(y.ReinterpretCast<float>(), sum, max, rows);
        }
        yQueue.EnQue(y);

        y = yQueue.DeQue<T>();
        DataCopyPad(yGm[row], y, DataCopyExtParams{1, uint32_t(rows * sizeof(T)), 0, 0, 0});
        yQueue.FreeTensor(y);
    }

    __aicore__ inline LocalTensor<float> Take(TBuf<TPosition::VECCALC>& buffer, uint32_t floats)
    {
        pipe.InitBuffer(buffer, floats * sizeof(float));
        return buffer.Get<float>();
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> yQueue;
    GlobalTensor<T> xGm, yGm;
    TBuf<TPosition::VECCALC> wideBuffer, stripsBuffer, blocksBuffer, maxBuffer, sumBuffer,
        spareBuffer;
    LocalTensor<float> wide, strips, blocks, max, sum, spare;
    uint64_t ownRows;
    uint32_t rowLength;
    uint32_t rows, columns;  // Of the tile in hand.
};

extern "C" __global__ __aicore__ void log_sum_exp_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                         GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelLogSumExp op;
    op.Init(x, y, tilingData);
    op.Process();
}
