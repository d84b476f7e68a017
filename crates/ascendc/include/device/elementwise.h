// Element-wise calls. Each macro declares a native, a count form and a mask form.
#pragma once

#include "__asc/mask.h"

#define __ASC_UNARY(Name)                                                                                  \
    extern "native" void __asc_##Name(__ASC_UNARY_OPERANDS);                                               \
    template <class T> void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {    \
        __asc_##Name(nullptr, true, count, &dst, &src, nullptr);                                           \
    }                                                                                                      \
    template <class T, bool isSetMask = true>                                                              \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, __asc::Mask mask, uint32_t repeatTime, \
              const UnaryRepeatParams& params) {                                                           \
        __asc_##Name(&mask, isSetMask, repeatTime, &dst, &src, &params);                                   \
    }

#define __ASC_BINARY(Name)                                                                                         \
    extern "native" void __asc_##Name(__ASC_BINARY_OPERANDS);                                                      \
    template <class T>                                                                                             \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int32_t count) {  \
        __asc_##Name(nullptr, true, count, &dst, &src0, &src1, nullptr);                                           \
    }                                                                                                              \
    template <class T, bool isSetMask = true>                                                                      \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, __asc::Mask mask, \
              uint32_t repeatTime, const BinaryRepeatParams& params) {                                             \
        __asc_##Name(&mask, isSetMask, repeatTime, &dst, &src0, &src1, &params);                                   \
    }

#define __ASC_WITH_SCALAR(Name)                                                                               \
    extern "native" void __asc_##Name(__ASC_UNARY_OPERANDS, const void* scalar);                              \
    template <class T, bool isSetMask = true>                                                                 \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalarValue, int32_t count) {           \
        __asc_##Name(nullptr, isSetMask || __asc::alwaysSetsCount, count, &dst, &src, nullptr, &scalarValue); \
    }                                                                                                         \
    template <class T, bool isSetMask = true>                                                                 \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalarValue, __asc::Mask mask,          \
              uint32_t repeatTime, const UnaryRepeatParams& params) {                                         \
        __asc_##Name(&mask, isSetMask, repeatTime, &dst, &src, &params, &scalarValue);                        \
    }

// The native is told that the destination is the source too.
#define __ASC_FILLING(Name)                                                                                           \
    extern "native" void __asc_##Name(__ASC_UNARY_OPERANDS, const void* scalar);                                      \
    template <class T> void Name(const LocalTensor<T>& dst, T scalarValue, int32_t count) {                           \
        __asc_##Name(nullptr, true, count, &dst, &dst, nullptr, &scalarValue);                                        \
    }                                                                                                                 \
    template <class T, bool isSetMask = true>                                                                         \
    void Name(const LocalTensor<T>& dst, T scalarValue, __asc::Mask mask, uint32_t repeatTime, uint16_t dstBlkStride, \
              uint8_t dstRepStride) {                                                                                 \
        UnaryRepeatParams params(dstBlkStride, 0, dstRepStride, 0);                                                   \
        __asc_##Name(&mask, isSetMask, repeatTime, &dst, &dst, &params, &scalarValue);                                \
    }

namespace AscendC {

extern "native" {
void __asc_ShiftRightRounded(__ASC_UNARY_OPERANDS, const void* scalar);
void __asc_Axpy(__ASC_UNARY_OPERANDS, const void* scalar);
void __asc_MulAddDst(__ASC_BINARY_OPERANDS);
void __asc_Cast(__ASC_UNARY_OPERANDS, RoundMode mode);
void __asc_set_deq_scale(const void* scale);
void __asc_set_saturation(bool saturates);
}

__ASC_UNARY(Abs)
__ASC_UNARY(Exp)
__ASC_UNARY(Ln)
__ASC_UNARY(Sqrt)
__ASC_UNARY(Rsqrt)
__ASC_UNARY(Reciprocal)
__ASC_UNARY(Relu)
__ASC_UNARY(Not)

__ASC_BINARY(Add)
__ASC_BINARY(Sub)
__ASC_BINARY(Mul)
__ASC_BINARY(Div)
__ASC_BINARY(Max)
__ASC_BINARY(Min)
__ASC_BINARY(And)
__ASC_BINARY(Or)
__ASC_BINARY(AddRelu)
__ASC_BINARY(SubRelu)
__ASC_BINARY(FusedMulAdd)
__ASC_BINARY(MulAddRelu)

__ASC_WITH_SCALAR(Adds)
__ASC_WITH_SCALAR(Muls)
__ASC_WITH_SCALAR(Maxs)
__ASC_WITH_SCALAR(Mins)
__ASC_WITH_SCALAR(LeakyRelu)
__ASC_WITH_SCALAR(ShiftLeft)
__ASC_WITH_SCALAR(ShiftRight)

__ASC_FILLING(Duplicate)
__ASC_FILLING(CreateVecIndex)

#define FusedMulAddRelu MulAddRelu

template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalarValue, __asc::Mask mask,
                uint32_t repeatTime, const UnaryRepeatParams& params, bool roundEn) {
    if (roundEn)
        __asc_ShiftRightRounded(&mask, isSetMask, repeatTime, &dst, &src, &params, &scalarValue);
    else
        __asc_ShiftRight(&mask, isSetMask, repeatTime, &dst, &src, &params, &scalarValue);
}

template <class T, class U> void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalarValue,
                                      int32_t count) {
    __asc_Axpy(nullptr, true, count, &dst, &src, nullptr, &scalarValue);
}

template <class T, class U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalarValue, __asc::Mask mask, uint32_t repeatTime,
          const UnaryRepeatParams& params) {
    __asc_Axpy(&mask, isSetMask, repeatTime, &dst, &src, &params, &scalarValue);
}

template <class T, class U> void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0,
                                           const LocalTensor<U>& src1, int32_t count) {
    __asc_MulAddDst(nullptr, true, count, &dst, &src0, &src1, nullptr);
}

template <class T, class U, bool isSetMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, __asc::Mask mask,
               uint32_t repeatTime, const BinaryRepeatParams& params) {
    __asc_MulAddDst(&mask, isSetMask, repeatTime, &dst, &src0, &src1, &params);
}

template <class T, class U> void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode,
                                      uint32_t count) {
    __asc_Cast(nullptr, true, count, &dst, &src, nullptr, roundMode);
}

template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, __asc::Mask mask,
          uint32_t repeatTime, const UnaryRepeatParams& params) {
    __asc_Cast(&mask, isSetMask, repeatTime, &dst, &src, &params, roundMode);
}

struct CopyRepeatParams {
    CopyRepeatParams() {}
    CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat)
        : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat), srcRepeatSize(srcRepeat) {}

    uint16_t dstStride = 1;
    uint16_t srcStride = 1;
    uint16_t dstRepeatSize = 8;
    uint16_t srcRepeatSize = 8;
};

extern "native" void __asc_Copy(__ASC_EXTENT, __ASC_LOCAL dst, __ASC_LOCAL src, const CopyRepeatParams* params);

template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, __asc::Mask mask, uint32_t repeatTime,
          const CopyRepeatParams& params) {
    __asc_Copy(&mask, isSetMask, repeatTime, &dst, &src, &params);
}

inline void SetDeqScale(half scale) { __asc_set_deq_scale(&scale); }

enum class SaturationMode { FLOAT, CAST };

template <SaturationMode mode> void SetSaturationFlag(bool enableSat) {
    if constexpr (mode == SaturationMode::FLOAT)
        __asc_set_saturation(enableSat);
    else
        __unsupported("SaturationMode::CAST");
}

} // namespace AscendC
