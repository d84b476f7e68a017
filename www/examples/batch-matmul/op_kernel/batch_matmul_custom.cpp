// c = a x b^T + bias for a batch of matrices, on the cube, through the Matmul object.
//
// The layout is BSNGD: a matrix has S rows of D elements, and N * G of them, the heads, lie side
// by side. This code runs on a vector core, which sends requests to the cube core beside it.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

using T = DTYPE_A;
template <typename Element, bool IS_TRANSPOSED = false, LayoutMode LAYOUT = LayoutMode::NONE>
using InGm = MatmulType<TPosition::GM, CubeFormat::ND, Element, IS_TRANSPOSED, LAYOUT>;

// IterateNBatch is allowed, a batch fits in L1, and all matrices share one bias.
constexpr MatmulBatchParams BATCH_PARAMS{true, BatchMode::BATCH_LESS_THAN_L1, false};
constexpr MatmulConfig CONFIG = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(BATCH_PARAMS);

using WholeMatmul = Matmul<InGm<T, false, LayoutMode::BSNGD>, InGm<T, true, LayoutMode::BSNGD>,
                           InGm<float, false, LayoutMode::BSNGD>, InGm<float>, CONFIG>;

// intrinsicsCheck allows rows that lie more than 65,535 elements apart.
constexpr MatmulConfig BAND_CONFIG = GetNormalConfig(true);
using BandMatmul = Matmul<InGm<T>, InGm<T, true>, InGm<float>, InGm<float>, BAND_CONFIG>;

class KernelBatchMatmul {
public:
    __aicore__ inline void Init(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c)
    {
        aGm.SetGlobalBuffer((__gm__ T*)a);
        bGm.SetGlobalBuffer((__gm__ T*)b);
        biasGm.SetGlobalBuffer((__gm__ float*)bias);
        cGm.SetGlobalBuffer((__gm__ float*)c);
    }

    // Each core takes a share of the heads, as whole matrices.
    __aicore__ inline void InBatches(WholeMatmul& matmul, const BatchMatmulCustomTilingData& tiling)
    {
        const TCubeTiling& cube = tiling.cube;
        uint32_t first = GetBlockIdx() * tiling.share;
        uint32_t count = tiling.heads - first < tiling.share ? tiling.heads - first : tiling.share;

        for (uint64_t outer = 0; outer < tiling.outer; outer++) {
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

    // For matrices that do not fit L1: the cores take bands of their rows in turn.
    __aicore__ inline void InBands(BandMatmul& matmul, const BatchMatmulCustomTilingData& tiling)
    {
        const TCubeTiling& cube = tiling.cube;
        uint32_t heads = tiling.heads;
        // A row is followed by those of the other heads.
        matmul.SetOrgShape(cube.M, cube.N, heads * cube.Ka, heads * cube.Kb, heads * cube.N);
        uint64_t matrices = tiling.outer * heads;
        for (uint64_t job = GetBlockIdx();; job += GetBlockNum()) {
            uint64_t head = job % heads, outer = job % matrices / heads;
            uint64_t row = job / matrices * tiling.share;
            if (row >= cube.M) break;
            uint64_t inA = (outer * cube.M + row) * heads + head;
            uint64_t inB = outer * cube.N * heads + head;
            matmul.SetTensorA(aGm[inA * cube.Ka], false);
            matmul.SetTensorB(bGm[inB * cube.Kb], true);
            matmul.SetBias(biasGm);
            matmul.SetTail(cube.M - row < tiling.share ? cube.M - row : tiling.share);
            matmul.IterateAll(cGm[inA * cube.N]);
        }
        matmul.End();
    }

private:
    GlobalTensor<T> aGm, bGm;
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
    op.Init(a, b, bias, c);
    if (TILING_KEY_IS(1)) {
        WholeMatmul matmul;
        // The cube core stays in this call, and computes what its vector core asks for.
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), matmul, &tilingData.cube);
        op.InBatches(matmul, tilingData);
    } else if (TILING_KEY_IS(2)) {
        BandMatmul matmul;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), matmul, &tilingData.cube);
        op.InBands(matmul, tilingData);
    }
}
