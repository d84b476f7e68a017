// c = a x b^T + bias for a batch of matrices, on the cube, through the Matmul object.
//
// The layout is BSNGD: a matrix has S rows of D elements, and N * G of them, the heads, lie side
// by side. This code runs on a vector core, which sends requests to the cube core beside it.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

using AType = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::BSNGD>;
using BType = MatmulType<TPosition::GM, CubeFormat::ND, half, true, LayoutMode::BSNGD>;
using CType = MatmulType<TPosition::GM, CubeFormat::ND, float, false, LayoutMode::BSNGD>;
using BiasType = MatmulType<TPosition::GM, CubeFormat::ND, float>;

// IterateNBatch is allowed, a batch fits in L1, and all matrices share one bias.
constexpr MatmulBatchParams BATCH_PARAMS{true, BatchMode::BATCH_LESS_THAN_L1, false};
constexpr MatmulConfig CONFIG = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(BATCH_PARAMS);

class KernelBatchMatmul {
public:
    __aicore__ inline void Init(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c)
    {
        aGm.SetGlobalBuffer((__gm__ half*)a);
        bGm.SetGlobalBuffer((__gm__ half*)b);
        biasGm.SetGlobalBuffer((__gm__ float*)bias);
        cGm.SetGlobalBuffer((__gm__ float*)c);
    }

    __aicore__ inline void Process(const BatchMatmulCustomTilingData& tiling)
    {
        const TCubeTiling& cube = tiling.cube;
        uint32_t first = GetBlockIdx() * tiling.share;
        uint32_t count = tiling.heads - first < tiling.share ? tiling.heads - first : tiling.share;

        for (uint64_t outer = 0; outer < cube.ALayoutInfoB; outer++) {
            uint64_t inA = outer * cube.M * tiling.heads + first;
            uint64_t inB = outer * cube.N * tiling.heads + first;
            matmul.SetTensorA(aGm[inA * cube.Ka], false);
            matmul.SetTensorB(bGm[inB * cube.Kb], true);
            matmul.SetBias(biasGm);
            // IterateNBatch writes to its workspace. With c as that, no copy is needed.
            matmul.SetWorkspace(cGm[inA * cube.N]);

            // <false> is asynchronous: one request sets the cube to work on all these heads, and
            // each is handed over as it is finished. A fused kernel would work on it here.
            matmul.IterateNBatch<false>(count, 1, 1, false);
            for (uint32_t head = 0; head < count; head++) {
                matmul.GetBatchTensorC<false>(1, 1, false);
            }
        }
        matmul.End();
    }

    Matmul<AType, BType, CType, BiasType, CONFIG> matmul;

private:
    GlobalTensor<half> aGm, bGm;
    GlobalTensor<float> biasGm, cGm;
};

extern "C" __global__ __aicore__ void batch_matmul_custom(GM_ADDR a, GM_ADDR b, GM_ADDR bias,
                                                          GM_ADDR c, GM_ADDR workspace,
                                                          GM_ADDR tiling)
{
    // One vector core can keep a cube core busy, so no second is started.
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    KernelBatchMatmul op;
    // The cube core stays in this call, and computes what its vector core asks for.
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), op.matmul, &tilingData.cube);
    op.Init(a, b, bias, c);
    op.Process(tilingData);
}
