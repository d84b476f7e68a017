// Printing and assertions.
#pragma once

#include <cassert>

#include "__asc/printf.h"
#include "__asc/tensor.h"

extern "native" {
void __asc_dump_local(__ASC_LOCAL tensor, uint32_t count, uint32_t label, uint32_t row);
void __asc_dump_global(__ASC_GLOBAL tensor, uint32_t count, uint32_t label, uint32_t row);
void __asc_trap();
}

// A build for the device drops these, and kernels count on that: some lack the semicolon before one.
#define ASSERT(...)
#define ASCENDC_ASSERT(...)
#define KERNEL_LOG(...)

// On the device a format and its arguments may follow the condition.
#define ascendc_assert(...) __asc_assert(__VA_ARGS__, "")
#define __asc_assert(condition, ...) \
    do {                             \
        if (!(condition)) {          \
            printf(__VA_ARGS__);     \
            __asc_trap();            \
        }                            \
    } while (0)
#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)

namespace AscendC {

inline void Trap() { __asc_trap(); }

template <class T> void DumpTensor(const LocalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize,
                                   const ShapeInfo& info = ShapeInfo()) {
    __asc_dump_local(&tensor, dumpSize, desc, info.shapeDim > 1 ? info.shape[info.shapeDim - 1] : 0);
}

template <class T> void DumpTensor(const GlobalTensor<T>& tensor, uint32_t desc, uint32_t dumpSize,
                                   const ShapeInfo& info = ShapeInfo()) {
    __asc_dump_global(&tensor, dumpSize, desc, info.shapeDim > 1 ? info.shape[info.shapeDim - 1] : 0);
}

template <class Tensor> void DumpAccChkPoint(const Tensor& tensor, uint32_t index, uint32_t countOff,
                                             uint32_t dumpSize) {
    DumpTensor(tensor[countOff], index, dumpSize);
}

} // namespace AscendC
