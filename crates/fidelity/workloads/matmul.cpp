// C = A x B^T for 8192 cubed, through the Matmul object on cube cores alone. A core takes SLICE_M x
// SLICE_N of C, in each of ROUNDS bands. With DEEP, L1 holds many base blocks, and otherwise one of
// each operand.
#define ASCENDC_CUBE_ONLY
#include "kernel_operator.h"
#include "lib/matmul_intf.h"
using namespace AscendC;

constexpr int32_t SIDE = 8192, BAND = SIDE / ROUNDS;

using Plain = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Transposed = MatmulType<TPosition::GM, CubeFormat::ND, half, true>;

constexpr MatmulConfig Configure()
{
    MatmulConfig config = GetNormalConfig();
    config.enUnitFlag = UNIT_FLAG;
    return config;
}
constexpr MatmulConfig CONFIG = Configure();

__aicore__ inline TCubeTiling Tiling()
{
    TCubeTiling tiling;
    tiling.usedCoreNum = GetBlockNum();
    tiling.M = tiling.N = tiling.Ka = tiling.Kb = tiling.singleCoreK = SIDE;
    tiling.singleCoreM = SLICE_M;
    tiling.singleCoreN = SLICE_N;
    tiling.baseM = 128;
    tiling.baseN = 256;
    tiling.baseK = 64;
    tiling.stepM = tiling.stepN = tiling.dbL0C = 1;
    tiling.dbL0A = tiling.dbL0B = 2;
    tiling.stepKa = DEEP ? 8 : 1;
    tiling.stepKb = DEEP ? 4 : 1;
    tiling.depthA1 = DEEP ? 16 : 1;
    tiling.depthB1 = DEEP ? 8 : 1;
    return tiling;
}

extern "C" __global__ __cube__ void product(__gm__ half* a, __gm__ half* b, __gm__ half* c)
{
    GlobalTensor<half> aGm, bGm, cGm;
    aGm.SetGlobalBuffer(a);
    bGm.SetGlobalBuffer(b);
    cGm.SetGlobalBuffer(c);
    TPipe pipe;
    TCubeTiling tiling = Tiling();
    Matmul<Plain, Transposed, Plain, Plain, CONFIG> matmul;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), matmul, &tiling);
    int32_t top = GetBlockIdx() % (BAND / SLICE_M) * SLICE_M,
            left = GetBlockIdx() / (BAND / SLICE_M) * SLICE_N;
    for (int32_t row = top; row < SIDE; row += BAND) {
        matmul.SetTensorA(aGm[row * SIDE]);
        matmul.SetTensorB(bGm[left * SIDE], true);
        matmul.SetTail(SLICE_M, min(SIDE - left, SLICE_N));
        matmul.IterateAll(cGm[row * SIDE + left]);
    }
    matmul.End();
}
