// y = sum(x) along the last axis. Halves are added as floats, so the sum is rounded only once.
//
// Add is far cheaper than an instruction that crosses lanes. So each row is first added into a
// strip of 64 lanes, and only that strip is reduced.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;  // With 1, copies and arithmetic take turns.
constexpr uint32_t TILE_ROWS = 64;
constexpr uint32_t TILE_COLUMNS = 256;

// A vector instruction takes a repeat of 8 blocks at a time, and its strides count blocks.
constexpr uint32_t BLOCK_BYTES = 32;
constexpr uint32_t PER_BLOCK = BLOCK_BYTES / sizeof(float);
constexpr uint32_t LANES = 8 * PER_BLOCK;
constexpr uint8_t ROW_BLOCKS = TILE_COLUMNS / PER_BLOCK;

__aicore__ inline uint32_t AtMost(uint64_t count, uint32_t most)
{
    return count < most ? count : most;
}

class KernelReduceSum {
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const ReduceSumCustomTilingData& tiling)
    {
        uint64_t first = GetBlockIdx() * tiling.share;
        ownRows = tiling.rows - first < tiling.share ? tiling.rows - first : tiling.share;
        rowLength = tiling.columns;
        xGm.SetGlobalBuffer((__gm__ half*)x + first * rowLength, ownRows * rowLength);
        yGm.SetGlobalBuffer((__gm__ half*)y + first, ownRows);

        pipe.InitBuffer(xQueue, BUFFER_NUM, TILE_ROWS * TILE_COLUMNS * sizeof(half));
        pipe.InitBuffer(yQueue, BUFFER_NUM, TILE_ROWS * sizeof(half));
        widened = Take(widenedBuffer, TILE_ROWS * TILE_COLUMNS);
        strips = Take(stripsBuffer, TILE_ROWS * LANES);
        blocks = Take(blocksBuffer, TILE_ROWS * PER_BLOCK);
        sums = Take(sumsBuffer, TILE_ROWS);
    }

    __aicore__ inline void Process()
    {
        for (uint64_t row = 0; row < ownRows; row += TILE_ROWS) {
            rows = AtMost(ownRows - row, TILE_ROWS);
            Duplicate(strips, 0.0f, rows * LANES);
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
        uint32_t bytes = columns * sizeof(half);
        uint32_t gmGap = (rowLength - columns) * sizeof(half);
        uint32_t ubGap = (TILE_COLUMNS - columns) * sizeof(half) / BLOCK_BYTES;
        DataCopyExtParams bursts{uint16_t(rows), bytes, gmGap, ubGap, 0};
        LocalTensor<half> x = xQueue.AllocTensor<half>();
        DataCopyPad(x, xGm[start], bursts, DataCopyPadExtParams<half>{false, 0, 0, 0});
        xQueue.EnQue(x);
    }

    __aicore__ inline void Compute()
    {
        LocalTensor<half> x = xQueue.DeQue<half>();
        Cast(widened, x, RoundMode::CAST_NONE, rows * TILE_COLUMNS);
        xQueue.FreeTensor(x);

        // One call takes 64 columns of every row: each repeat moves down a row, and on a strip.
        BinaryRepeatParams downRows{1, 1, 1, 8, ROW_BLOCKS, 8};
        for (uint32_t column = 0; column < columns; column += LANES) {
            uint64_t mask = AtMost(columns - column, LANES);
            Add(strips, widened[column], strips, mask, rows, downRows);
        }
    }

    __aicore__ inline void CopyOut(uint64_t row)
    {
        LocalTensor<half> y = yQueue.AllocTensor<half>();
        // From 64 lanes to 8, and then to 1. WholeReduceSum would do it in one slower call.
        BlockReduceSum(blocks, strips, rows, LANES, 1, 1, 8);
        BlockReduceSum(sums, blocks, (rows + 7) / 8, LANES, 1, 1, 8);
        Cast(y, sums, RoundMode::CAST_RINT, rows);
        yQueue.EnQue(y);

        y = yQueue.DeQue<half>();
        DataCopyPad(yGm[row], y, DataCopyExtParams{1, uint32_t(rows * sizeof(half)), 0, 0, 0});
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
    GlobalTensor<half> xGm, yGm;
    TBuf<TPosition::VECCALC> widenedBuffer, stripsBuffer, blocksBuffer, sumsBuffer;
    LocalTensor<float> widened, strips, blocks, sums;
    uint64_t ownRows;
    uint32_t rowLength;
    uint32_t rows, columns;  // Of the tile in hand.
};

extern "C" __global__ __aicore__ void reduce_sum_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                        GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelReduceSum op;
    op.Init(x, y, tilingData);
    op.Process();
}
