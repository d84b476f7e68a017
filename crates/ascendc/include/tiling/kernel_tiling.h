// The tiling structs of the library's calls. Host code and kernels share one definition of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#define __ASC_FIELD(type, name)                   \
    type name = 0;                                \
    void set_##name(type value) { name = value; } \
    type get_##name() const { return name; }

#define __ASC_SAVES                                                         \
    size_t GetDataSize() const { return sizeof(*this); }                    \
    void SaveToBuffer(void* buffer, size_t capacity) const {                \
        if (capacity >= sizeof(*this)) memcpy(buffer, this, sizeof(*this)); \
    }

struct TCubeTiling {
    __ASC_FIELD(int32_t, usedCoreNum)
    __ASC_FIELD(int32_t, M)
    __ASC_FIELD(int32_t, N)
    __ASC_FIELD(int32_t, Ka)
    __ASC_FIELD(int32_t, Kb)
    __ASC_FIELD(int32_t, singleCoreM)
    __ASC_FIELD(int32_t, singleCoreN)
    __ASC_FIELD(int32_t, singleCoreK)
    __ASC_FIELD(int32_t, baseM)
    __ASC_FIELD(int32_t, baseN)
    __ASC_FIELD(int32_t, baseK)
    __ASC_FIELD(int32_t, depthA1)
    __ASC_FIELD(int32_t, depthB1)
    __ASC_FIELD(int32_t, stepM)
    __ASC_FIELD(int32_t, stepN)
    __ASC_FIELD(int32_t, isBias)
    __ASC_FIELD(int32_t, transLength)
    __ASC_FIELD(int32_t, iterateOrder)
    __ASC_FIELD(int32_t, shareMode)
    __ASC_FIELD(int32_t, shareL1Size)
    __ASC_FIELD(int32_t, shareL0CSize)
    __ASC_FIELD(int32_t, shareUbSize)
    __ASC_FIELD(int32_t, batchM)
    __ASC_FIELD(int32_t, batchN)
    __ASC_FIELD(int32_t, singleBatchM)
    __ASC_FIELD(int32_t, singleBatchN)
    __ASC_FIELD(int32_t, stepKa)
    __ASC_FIELD(int32_t, stepKb)
    __ASC_FIELD(int32_t, depthAL1CacheUB)
    __ASC_FIELD(int32_t, depthBL1CacheUB)
    __ASC_FIELD(int32_t, dbL0A)
    __ASC_FIELD(int32_t, dbL0B)
    __ASC_FIELD(int32_t, dbL0C)
    __ASC_FIELD(int32_t, ALayoutInfoB)
    __ASC_FIELD(int32_t, ALayoutInfoS)
    __ASC_FIELD(int32_t, ALayoutInfoN)
    __ASC_FIELD(int32_t, ALayoutInfoG)
    __ASC_FIELD(int32_t, ALayoutInfoD)
    __ASC_FIELD(int32_t, BLayoutInfoB)
    __ASC_FIELD(int32_t, BLayoutInfoS)
    __ASC_FIELD(int32_t, BLayoutInfoN)
    __ASC_FIELD(int32_t, BLayoutInfoG)
    __ASC_FIELD(int32_t, BLayoutInfoD)
    __ASC_FIELD(int32_t, CLayoutInfoB)
    __ASC_FIELD(int32_t, CLayoutInfoS1)
    __ASC_FIELD(int32_t, CLayoutInfoN)
    __ASC_FIELD(int32_t, CLayoutInfoG)
    __ASC_FIELD(int32_t, CLayoutInfoS2)
    __ASC_FIELD(int32_t, BatchNum)
    __ASC_FIELD(int32_t, mxTypePara)
    __ASC_SAVES
};

struct SoftMaxTiling {
    __ASC_FIELD(uint32_t, srcM)
    __ASC_FIELD(uint32_t, srcK)
    __ASC_FIELD(uint32_t, srcSize)
    __ASC_FIELD(uint32_t, outMaxM)
    __ASC_FIELD(uint32_t, outMaxK)
    __ASC_FIELD(uint32_t, outMaxSize)
    __ASC_FIELD(uint32_t, splitM)
    __ASC_FIELD(uint32_t, splitK)
    __ASC_FIELD(uint32_t, splitSize)
    __ASC_FIELD(uint32_t, reduceM)
    __ASC_FIELD(uint32_t, reduceK)
    __ASC_FIELD(uint32_t, reduceSize)
    __ASC_FIELD(uint32_t, rangeM)
    __ASC_FIELD(uint32_t, tailM)
    __ASC_FIELD(uint32_t, tailSplitSize)
    __ASC_FIELD(uint32_t, tailReduceSize)
    __ASC_SAVES
};

namespace optiling {
using ::SoftMaxTiling;
using ::TCubeTiling;
} // namespace optiling

namespace AscendC {
namespace tiling {
using ::SoftMaxTiling;
using ::TCubeTiling;
} // namespace tiling
} // namespace AscendC
