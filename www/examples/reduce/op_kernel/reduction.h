// Runs the passes of a reduction, and streams each job's tiles through UB. `Math` has the
// arithmetic, which is in float: shorter types are widened on the way in, and rounded once on the
// way out.
#pragma once
#include "tile.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;  // With 1, copies and arithmetic take turns.

template <typename T, typename Math>
class KernelReduction {
public:
    __aicore__ inline void Process(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                   const ReductionTiling& tiling)
    {
        pipe.InitBuffer(xQueue, BUFFER_NUM, TILE_FLOATS * sizeof(float));
        pipe.InitBuffer(yQueue, BUFFER_NUM, MOST_COLUMNS * sizeof(float));
        if constexpr (!IsSameType<T, float>::value) widened = TakeFloats(pipe, TILE_FLOATS);
        tile.Init(pipe);
        math.Init(pipe);

        if (tiling.passCount == 1) return RunPass<T, T>(tiling.passes[0], x, y);
        RunPass<T, float>(tiling.passes[0], x, workspace);
        for (uint64_t i = 1; i < tiling.passCount; i++) {
            WaitForAllResults();
            GM_ADDR next = workspace + pass.slabs * pass.width * sizeof(float);
            if (i + 1 == tiling.passCount) return RunPass<float, T>(tiling.passes[i], workspace, y);
            RunPass<float, float>(tiling.passes[i], workspace, next);
            workspace = next;
        }
    }

private:
    __aicore__ inline void WaitForAllResults()
    {
#if __NPU_ARCH__ == 3002
        PipeBarrier<PIPE_ALL>();  // The 310B has one core, and no SyncAll.
#else
        SyncAll();
#endif
    }

    // The cores take the jobs in turn.
    template <typename In, typename Out>
    __aicore__ inline void RunPass(const ReductionPass& planned, GM_ADDR x, GM_ADDR y)
    {
        pass = planned;
        GlobalTensor<In> xGm;
        GlobalTensor<Out> yGm;
        xGm.SetGlobalBuffer((__gm__ In*)x);
        yGm.SetGlobalBuffer((__gm__ Out*)y);
        tile.isLastAxis = pass.width == 1;
        tile.pitch = pass.pitch;

        uint64_t jobsAcross = (pass.width + pass.jobColumns - 1) / pass.jobColumns;
        for (uint64_t job = GetBlockIdx();; job += GetBlockNum()) {
            uint64_t slab = job / jobsAcross * pass.jobSlabs;
            uint64_t column = job % jobsAcross * pass.jobColumns;
            if (slab >= pass.slabs) break;
            slabs = AtMost(pass.slabs - slab, pass.jobSlabs);
            columns = AtMost(pass.width - column, pass.jobColumns);
            slabPitch = (columns + ROW_GRAIN - 1) / ROW_GRAIN * ROW_GRAIN;
            tile.results = tile.isLastAxis ? slabs : (slabs - 1) * slabPitch + columns;

            math.Start(tile);
            for (uint64_t start = column; start < pass.length;) {
                start += CopyIn(xGm[slab * pass.length + start], pass.length - start);
                Compute<In>();
            }
            CopyOut(yGm[slab * pass.width + column]);
        }
    }

    // Takes the next tile of slabs that have `left` elements to go. Gives how far that leads.
    template <typename In>
    __aicore__ inline uint64_t CopyIn(const GlobalTensor<In>& xGm, uint64_t left)
    {
        LocalTensor<In> x = xQueue.AllocTensor<In>();
        if (tile.isLastAxis) {
            tile.rows = slabs;
            tile.columns = AtMost(left, pass.depth);
            CopyRows(x, xGm, tile.columns, pass.length);
        } else {
            // A slab's last row is a tile of its own if it is short.
            uint32_t present = AtMost(left, columns);
            tile.rows = AtMost((left - present) / pass.width + 1, pass.depth);
            tile.columns = (slabs - 1) * slabPitch + present;
            for (uint32_t slab = 0; slab < slabs; slab++) {
                CopyRows(x[slab * slabPitch], xGm[slab * pass.length], present, pass.width);
            }
        }
        xQueue.EnQue(x);
        return tile.isLastAxis ? tile.columns : tile.rows * pass.width;
    }

    // One burst for each row. The gaps between bursts count bytes in GM, but blocks in UB.
    template <typename In>
    __aicore__ inline void CopyRows(const LocalTensor<In>& x, const GlobalTensor<In>& xGm,
                                    uint32_t count, uint64_t gmPitch)
    {
        uint32_t bytes = count * sizeof(In);
        uint32_t gmGap = tile.rows > 1 ? (gmPitch - count) * sizeof(In) : 0;
        uint32_t ubGap = (tile.pitch - count) * sizeof(In) / BLOCK_BYTES;
        DataCopyExtParams bursts{uint16_t(tile.rows), bytes, gmGap, ubGap, 0};
        DataCopyPad(x, xGm, bursts, DataCopyPadExtParams<In>());
    }

    template <typename In>
    __aicore__ inline void Compute()
    {
        LocalTensor<In> x = xQueue.DeQue<In>();
        if constexpr (IsSameType<In, float>::value) {
            math.Update(tile, x);
            xQueue.FreeTensor(x);
        } else {
            Cast(widened, x, RoundMode::CAST_NONE, tile.rows * tile.pitch);
            xQueue.FreeTensor(x);
            math.Update(tile, widened);
        }
    }

    template <typename Out>
    __aicore__ inline void CopyOut(const GlobalTensor<Out>& yGm)
    {
        Floats results = math.Finish(tile);
        LocalTensor<Out> y = yQueue.AllocTensor<Out>();
        if constexpr (IsSameType<Out, float>::value) {
            Adds(y, results, 0.0f, tile.results);
        } else {
            Cast(y, results, RoundMode::CAST_RINT, tile.results);
        }
        yQueue.EnQue(y);

        // The results for the last axis lie together. Others have a burst for each slab.
        y = yQueue.DeQue<Out>();
        uint16_t bursts = tile.isLastAxis ? 1 : slabs;
        uint32_t bytes = (tile.isLastAxis ? slabs : columns) * sizeof(Out);
        uint32_t ubGap = (slabPitch - columns) * sizeof(Out) / BLOCK_BYTES;
        DataCopyPad(yGm, y, DataCopyExtParams{bursts, bytes, ubGap, 0, 0});
        yQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> yQueue;
    Floats widened;
    Math math;
    Tile tile;
    ReductionPass pass;
    uint32_t slabs, columns;  // Of the job in hand.
    uint32_t slabPitch;       // From one slab to the next, where they lie side by side in a tile.
};
