// The template arguments of a Matmul object.
#pragma once

#include "__asc/types.h"

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
enum class LayoutMode { NONE, NORMAL, BSNGD, SBNGD, BNGS1S2 };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum class BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1,
    ITERATE_MODE_ALL = 2,
    ITERATE_MODE_BATCH = 4,
    ITERATE_MODE_N_BATCH = 8,
    ITERATE_MODE_DEFAULT = 255
};

struct MatmulConfig {
    // These take effect.
    bool enUnitFlag = true;
    bool isNBatch = false;
    BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1;
    bool isBiasBatch = true;
    uint32_t singleCoreM = 0, singleCoreN = 0, singleCoreK = 0;
    uint32_t basicM = 0, basicN = 0, basicK = 0;
    bool enableSetBias = true;

    // These would change results, and are refused.
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
    bool isPartialOutput = false, enableMixDualMaster = false, isEnableChannelSplit = false, enableRelu = false,
         intraBlockPartSum = false;

    // These tune the vendor's implementation. Here every template has the schedule of Norm.
    bool doNorm = true, doBasicBlock = false, doMultiDataLoad = false, doSpecialMDL = false, doIBShareNorm = false;
    bool intrinsicsCheck = false, enVecND2NZ = false, enableDoubleCache = false, enableL1CacheUB = false;
    bool enableInit = true, enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetTail = true;
    bool enableQuantVector = true, enableSetDefineData = true, enableReuse = true, enableUBReuse = true;
    bool isA2B2Shared = false, isCO1Shared = false, enableKdimReorderLoad = false, enableStaticPadZeros = false;
    uint32_t doMTE2Preload = 0;
    int32_t depthA1 = 0, depthB1 = 0, stepM = 0, stepN = 0, stepKa = 0, stepKb = 0, dbL0A = 0, dbL0B = 0, dbL0C = 0;
    uint8_t iterateMode = ITERATE_MODE_DEFAULT;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
};

struct MatmulShapeParams {
    uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;
};
struct MatmulQuantParams {
    bool isPerTensor, hasAntiQuantOffset;
};

struct MatmulBatchParams {
    bool isNBatch;
    BatchMode batchMode;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
};

struct MatmulFuncParams {
    bool intrinsicsCheck, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
    uint32_t doMTE2Preload;
    IterateOrder iterateOrder;
    ScheduleType scheduleType;
    bool enableReuse, enableUBReuse, isPartialOutput, isA2B2Shared, isEnableChannelSplit, enableKdimReorderLoad;
    bool enableL1BankConflictOptimise, enableRelu;
};

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, bool enUnitFlag = true,
                                       bool enableMixDualMaster = false,
                                       BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH) {
    MatmulConfig config = {};
    config.isNBatch = batchLoop;
    config.batchMode = bmmMode;
    config.enUnitFlag = enUnitFlag;
    config.enableMixDualMaster = enableMixDualMaster;
    config.bmmOutMode = bmmOutMode;
    return config;
}

constexpr MatmulConfig GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
                                    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
                                    bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
                                    bool enableL1CacheUB = false, bool enableMixDualMaster = false,
                                    bool enableKdimReorderLoad = false) {
    MatmulConfig config = GetNormalConfig(intrinsicsLimit, batchLoop);
    config.doNorm = false;
    config.doMultiDataLoad = true;
    config.enUnitFlag = enUnitFlag;
    config.enableMixDualMaster = enableMixDualMaster;
    return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK, bool intrinsicsLimit = false,
                                      bool batchLoop = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
    MatmulConfig config = GetNormalConfig(intrinsicsLimit, batchLoop, false, bmmMode);
    config.basicM = basicM;
    config.basicN = basicN;
    config.basicK = basicK;
    return config;
}

constexpr MatmulConfig CFG_NORM = GetNormalConfig();
constexpr MatmulConfig CFG_MDL = GetMDLConfig();
constexpr MatmulConfig CFG_IBSHARE_NORM = GetNormalConfig();

namespace AscendC {
namespace __asc {

constexpr MatmulConfig With(MatmulConfig config, const MatmulQuantParams&) { return config; }

constexpr MatmulConfig With(MatmulConfig config, const MatmulShapeParams& shape) {
    config.singleCoreM = shape.singleCoreM;
    config.singleCoreN = shape.singleCoreN;
    config.singleCoreK = shape.singleCoreK;
    config.basicM = shape.basicM;
    config.basicN = shape.basicN;
    config.basicK = shape.basicK;
    return config;
}

constexpr MatmulConfig With(MatmulConfig config, const MatmulBatchParams& batch) {
    config.isNBatch = batch.isNBatch;
    config.batchMode = batch.batchMode;
    config.isBiasBatch = batch.isBiasBatch;
    config.bmmOutMode = batch.bmmOutMode;
    return config;
}

constexpr MatmulConfig With(MatmulConfig config, const MatmulFuncParams& features) {
    config.isPartialOutput = features.isPartialOutput;
    config.isEnableChannelSplit = features.isEnableChannelSplit;
    config.enableRelu = features.enableRelu;
    return config;
}

constexpr MatmulConfig WithAll(MatmulConfig config) { return config; }

template <class First, class... Rest> constexpr MatmulConfig WithAll(MatmulConfig config, const First& first,
                                                                     const Rest&... rest) {
    return WithAll(With(config, first), rest...);
}

} // namespace __asc
} // namespace AscendC

template <MatmulConfigMode mode, class... Params> constexpr MatmulConfig GetMMConfig(const Params&... params) {
    bool isMdl = mode == MatmulConfigMode::CONFIG_MDL || mode == MatmulConfigMode::CONFIG_SPECIALMDL;
    return AscendC::__asc::WithAll(isMdl ? GetMDLConfig() : GetNormalConfig(), params...);
}

// The object works out a constant tiling from the shapes in its config, when it is registered.
using MatmulApiStaticTiling = MatmulConfig;

namespace AscendC {

using ::CubeFormat;
using ::LayoutMode;

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t l1Size = 0) {
    return config;
}

template <TPosition POSITION, CubeFormat FORMAT, class TYPE, bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE,
          bool IBSHARE = false>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
};

} // namespace AscendC
