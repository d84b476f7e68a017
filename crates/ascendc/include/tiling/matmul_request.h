// What the tiler is asked. The binding reads the fields in their order; -1 leaves one to the tiler.
#pragma once

#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {
namespace __asc {

struct MatmulRequest {
    int32_t cores = 1;
    // Places in DType::SIMULATED.
    int32_t type = -1, biasType = -1;
    int32_t m = -1, n = -1, k = -1;
    int32_t orgM = -1, orgN = -1, orgKa = -1, orgKb = -1;
    int32_t singleM = -1, singleN = -1;
    int32_t baseM = -1, baseN = -1;
    int32_t alignM = -1, alignN = -1;
    int32_t order = -1;
    int32_t l1Bytes = -1, tileBytes = -1;
    int32_t batch = 0;
    // B, S, N, G and D, for A, B and C.
    int32_t layouts[15] = {};
};

} // namespace __asc
} // namespace AscendC

extern "native" int64_t __asc_matmul_tiling(const AscendC::__asc::MatmulRequest* request, TCubeTiling* tiling);
