// What host code asks about the library's calls. The sizes are those of ascope's own library.
#pragma once

#include "__asc/tiling/matmul_tiling.h"
#include "graph/tensor.h"
#include "register/tilingdata_base.h"

namespace AscendC {
namespace __asc {

// Five repeats, which is the most that an element-wise call needs.
constexpr uint32_t kLeastScratch = 5 * 256;

inline void ScratchFor(uint64_t bytes, uint32_t least, uint32_t& maxValue, uint32_t& minValue) {
    minValue = least;
    maxValue = bytes > least ? (bytes + 255) / 256 * 256 : least;
}

// The results of the rounds that reduce one row.
inline uint32_t RowScratch(uint32_t length) { return (length / 64 / 8 + 4) * 32; }

inline uint32_t LastDim(const ge::Shape& shape) { return shape.GetDim(shape.GetDimNum() - 1); }

} // namespace __asc
} // namespace AscendC

#define __ASC_SCRATCH(Name)                                                                                          \
    inline void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,           \
                                         uint32_t& maxValue, uint32_t& minValue) {                                   \
        __asc::ScratchFor(srcShape.GetShapeSize() * typeSize, __asc::kLeastScratch, maxValue, minValue);             \
    }                                                                                                                \
    inline void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLivedNodeCount, uint32_t& extraBuf) { \
        maxLivedNodeCount = 1;                                                                                       \
        extraBuf = 0;                                                                                                \
    }

#define __ASC_AXIS_SCRATCH(Name)                                                                         \
    inline void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType, ReducePattern pattern, \
                                         bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue,     \
                                         uint32_t& minValue) {                                           \
        uint32_t each = pattern != ReducePattern::RA ? __asc::RowScratch(__asc::LastDim(srcShape)) : 0;  \
        __asc::ScratchFor(srcShape.GetDim(0) * each, each, maxValue, minValue);                          \
    }

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;
enum class ReducePattern : uint32_t { AR, RA, R };

__ASC_SCRATCH(Sigmoid)
__ASC_SCRATCH(Tanh)
__ASC_SCRATCH(Erf)
__ASC_SCRATCH(Erfc)
__ASC_SCRATCH(Log)
__ASC_SCRATCH(Log2)
__ASC_SCRATCH(Log10)
__ASC_SCRATCH(Floor)
__ASC_SCRATCH(Ceil)
__ASC_SCRATCH(Round)
__ASC_SCRATCH(Trunc)
__ASC_SCRATCH(Frac)
__ASC_SCRATCH(Sign)
__ASC_SCRATCH(Sin)
__ASC_SCRATCH(Cos)
__ASC_SCRATCH(Tan)
__ASC_SCRATCH(Asin)
__ASC_SCRATCH(Acos)
__ASC_SCRATCH(Atan)
__ASC_SCRATCH(Sinh)
__ASC_SCRATCH(Cosh)
__ASC_SCRATCH(Asinh)
__ASC_SCRATCH(Acosh)
__ASC_SCRATCH(Atanh)
__ASC_SCRATCH(Xor)
__ASC_SCRATCH(Fmod)
__ASC_SCRATCH(Exp)
__ASC_SCRATCH(Axpy)

__ASC_AXIS_SCRATCH(ReduceSum)
__ASC_AXIS_SCRATCH(ReduceMean)
__ASC_AXIS_SCRATCH(ReduceMax)
__ASC_AXIS_SCRATCH(ReduceMin)

#define GetClampMaxMinTmpSize GetSigmoidMaxMinTmpSize
#define GetClampTmpBufferFactorSize GetSigmoidTmpBufferFactorSize
#define GetSiluTmpSize GetSigmoidMaxMinTmpSize
#define GetSwishTmpSize GetSigmoidMaxMinTmpSize

inline void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue) {
    GetSigmoidMaxMinTmpSize(srcShape, typeSize, false, maxValue, minValue);
}

inline uint32_t GetGeluMinTmpSize(const ge::Shape&, uint32_t) { return __asc::kLeastScratch; }

inline uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
    uint32_t most, least;
    GetGeluMaxMinTmpSize(srcShape, typeSize, most, least);
    return most;
}

inline void GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool typeIsInt,
                                  uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
    GetSigmoidMaxMinTmpSize(srcShape1.GetShapeSize() > 1 ? srcShape1 : srcShape2, typeSize, false, maxValue, minValue);
}

inline void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxSize,
                                uint32_t& minSize) {
    maxSize = minSize = __asc::RowScratch(n);
}

inline void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool isReuseSource,
                                 uint32_t& maxSize, uint32_t& minSize) {
    maxSize = minSize = __asc::RowScratch(n);
}

inline void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool isReuseSource,
                                   uint32_t& maxValue, uint32_t& minValue) {
    maxValue = minValue = (8 + 3 * __asc::LastDim(srcShape)) * sizeof(float);
}

inline void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { maxValue = minValue = 0; }

inline void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC&, const ge::Shape& srcShape,
                                      const ge::Shape& dstShape, uint32_t typeSize, bool isReuseSource,
                                      uint32_t& maxValue, uint32_t& minValue) {
    uint32_t staged = typeSize == 1 ? (srcShape.GetShapeSize() + 15) / 16 * 32 : 0;
    __asc::ScratchFor(dstShape.GetShapeSize() * typeSize, staged + 512, maxValue, minValue);
}

// For one row. Halves need room to be floats.
inline uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    uint32_t length = __asc::LastDim(srcShape);
    return 384 + __asc::RowScratch(length) + (dataTypeSize == 2 ? (length + 15) / 16 * 64 : 0);
}

inline uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    uint32_t length = __asc::LastDim(srcShape), rows = length == 0 ? 1 : srcShape.GetShapeSize() / length;
    return 320 + rows * (GetSoftMaxMinTmpSize(srcShape, dataTypeSize, false) - 320);
}

inline void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                              SoftMaxTiling& tiling) {
    uint32_t length = __asc::LastDim(srcShape), each = GetSoftMaxMinTmpSize(srcShape, dataTypeSize, false) - 320;
    if (length == 0 || dataTypeSize == 0) return;
    uint32_t rows = srcShape.GetShapeSize() / length, perBlock = 32 / dataTypeSize;
    uint32_t group = localWorkSpaceSize > 320 + each ? (localWorkSpaceSize - 320) / each : 1;
    if (group > rows && rows > 0) group = rows;
    tiling.srcM = tiling.outMaxM = rows;
    tiling.srcK = tiling.splitK = length;
    tiling.splitM = tiling.reduceM = group;
    tiling.outMaxK = tiling.reduceK = perBlock;
    tiling.srcSize = rows * length;
    tiling.outMaxSize = rows * perBlock;
    tiling.splitSize = group * length;
    tiling.reduceSize = group * perBlock;
    tiling.rangeM = rows / group;
    tiling.tailM = rows % group;
    tiling.tailSplitSize = tiling.tailM * length;
    tiling.tailReduceSize = tiling.tailM * perBlock;
}

// It only picks a faster path of the vendor's, which gives the same results.
inline bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t dataTypeSize = 2) {
    return tiling.splitM % 8 == 0 && tiling.tailM == 0 && tiling.srcK % 64 == 0 && tiling.srcK < 2048 &&
           tiling.srcK * dataTypeSize >= 256;
}

} // namespace AscendC
