// c = relu(a x b^T) for each head. The cube core multiplies, and this vector core does the rest.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"
using namespace AscendC;

constexpr bool IS_SYNC = true;
// With NONE, each call takes one matrix.
constexpr LayoutMode LAYOUT = LayoutMode::BNGS1S2;

template <typename T, bool IS_TRANSPOSED = false>
using InGm = MatmulType<TPosition::GM, CubeFormat::ND, T, IS_TRANSPOSED, LAYOUT>;
using Product = Matmul<InGm<half>, InGm<half, true>, InGm<float>,
                       MatmulType<TPosition::GM, CubeFormat::ND, float>>;

class Kernel {
public:
    __aicore__ inline void Process()
    {
        // In the asynchronous form, the cube core has its next request before this core waits.
        uint32_t ahead = IS_SYNC ? 0 : tiling.batch;
        if (!IS_SYNC) Request(0);
        for (uint32_t head = 0; head < tiling.heads; head += tiling.batch) {
            if (head + ahead < tiling.heads) Request(head + ahead);
            if (!IS_SYNC) Wait();
            for (uint32_t i = 0; i < tiling.batch; i++) Activate(head + i);
        }
        matmul.End();
    }

    TPipe pipe;
    TQue<TPosition::VECIN, 2> inQueue;
    TQue<TPosition::VECOUT, 2> outQueue;
    Product matmul;
    GlobalTensor<half> aGm, bGm;
    GlobalTensor<float> cGm;
    HeadsTilingData tiling;

private:
    __aicore__ inline void Request(uint32_t head)
    {
        const TCubeTiling& cube = tiling.cube;
        matmul.SetTensorA(aGm[Start(head, cube.M, cube.Ka)], false);
        matmul.SetTensorB(bGm[Start(head, cube.N, cube.Kb)], true);
        GlobalTensor<float> c = cGm[Start(head, cube.M, cube.N)];
        if constexpr (LAYOUT == LayoutMode::NONE) {
            matmul.IterateAll<IS_SYNC>(c, 0, false, !IS_SYNC);
        } else {
            matmul.IterateBatch<IS_SYNC, !IS_SYNC>(c, tiling.batch, tiling.batch, false);
        }
    }

    __aicore__ inline void Wait()
    {
        if constexpr (LAYOUT == LayoutMode::NONE) {
            matmul.WaitIterateAll();
        } else {
            matmul.WaitIterateBatch();
        }
    }

    // Takes one matrix of c through UB.
    __aicore__ inline void Activate(uint32_t head)
    {
        uint16_t rows = tiling.cube.M, rowBlocks = tiling.cube.N * sizeof(float) / 32;
        uint16_t gap = LAYOUT == LayoutMode::BSNGD ? (tiling.heads - 1) * rowBlocks : 0;
        GlobalTensor<float> c = cGm[Start(head, rows, tiling.cube.N)];
        LocalTensor<float> in = inQueue.AllocTensor<float>();
        DataCopy(in, c, DataCopyParams{rows, rowBlocks, gap, 0});
        inQueue.EnQue(in);

        in = inQueue.DeQue<float>();
        LocalTensor<float> out = outQueue.AllocTensor<float>();
        Relu(out, in, rows * tiling.cube.N);
        outQueue.EnQue(out);
        inQueue.FreeTensor(in);

        out = outQueue.DeQue<float>();
        DataCopy(c, out, DataCopyParams{rows, rowBlocks, 0, gap});
        outQueue.FreeTensor(out);
    }

    // Where a head's matrix starts: after one row of each before it, or after all their rows.
    __aicore__ inline uint32_t Start(uint32_t head, uint32_t rows, uint32_t columns)
    {
        return head * columns * (LAYOUT == LayoutMode::BSNGD ? 1 : rows);
    }
};

extern "C" __global__ __aicore__ void heads(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR workspace,
                                            GM_ADDR tiling)
{
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
    GET_TILING_DATA(tilingData, tiling);
    Kernel op;
    // The cube core stays in this call, and computes what its vector core asks for.
    REGIST_MATMUL_OBJ(&op.pipe, GetSysWorkSpacePtr(), op.matmul, &tilingData.cube);
    op.tiling = tilingData;
    op.aGm.SetGlobalBuffer((__gm__ half*)a);
    op.bGm.SetGlobalBuffer((__gm__ half*)b);
    op.cGm.SetGlobalBuffer((__gm__ float*)c);
    op.pipe.InitBuffer(op.inQueue, 2, tilingData.cube.M * tilingData.cube.N * sizeof(float));
    op.pipe.InitBuffer(op.outQueue, 2, tilingData.cube.M * tilingData.cube.N * sizeof(float));
    op.Process();
}
