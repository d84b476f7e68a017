// Logarithms, rounding, and circular and hyperbolic functions.
#pragma once

#include "__asc/library/tiles.h"

namespace AscendC {
namespace __asc {

inline void ScaledLog(const Tile& t, float scale) {
    Ln(t.y, t.x, t.count);
    Muls(t.y, t.y, scale, t.count);
}

inline void LogBody(const Tile& t) { Ln(t.y, t.x, t.count); }
inline void Log2Body(const Tile& t) { ScaledLog(t, 1.44269504f); }
inline void Log10Body(const Tile& t) { ScaledLog(t, 0.434294482f); }

inline void FloorBody(const Tile& t) { Cast(t.y, t.x, RoundMode::CAST_FLOOR, t.count); }
inline void CeilBody(const Tile& t) { Cast(t.y, t.x, RoundMode::CAST_CEIL, t.count); }
inline void RoundBody(const Tile& t) { Cast(t.y, t.x, RoundMode::CAST_RINT, t.count); }
inline void TruncBody(const Tile& t) { Cast(t.y, t.x, RoundMode::CAST_TRUNC, t.count); }
inline void SignBody(const Tile& t) { SignOf(t.y, t.x, t.count); }

inline void FracBody(const Tile& t) {
    Cast(t[0], t.x, RoundMode::CAST_TRUNC, t.count);
    Sub(t.y, t.x, t[0], t.count);
}

// sin(x + phase * pi), through three slots. It takes off the nearest multiple of pi in parts that
// multiply exactly, and sums the Taylor series of what is left.
inline void Sine(const Floats& dst, const Tile& t, float phase) {
    const float series[] = {1.0f / 6227020800, -1.0f / 39916800, 1.0f / 362880, -1.0f / 5040,
                            1.0f / 120,        -1.0f / 6,        1.0f};
    const float piParts[] = {3.140625f, 0.0009675025939941406f, 1.5099580252808664e-07f};
    Floats turns = t[0], rest = t[1], other = t[2];
    Muls(turns, t.x, 0.318309886f, t.count);
    Adds(turns, turns, phase, t.count);
    Cast(turns, turns, RoundMode::CAST_RINT, t.count);
    Adds(other, turns, -phase, t.count);
    Widen(rest, t.x, t.count);
    for (int i = 0; i < 3; ++i) Axpy(rest, other, -piParts[i], t.count);

    // An odd number of half turns changes the sign: 1 - 2 (turns - 2 floor(turns / 2)).
    Muls(other, turns, 0.5f, t.count);
    Cast(other, other, RoundMode::CAST_FLOOR, t.count);
    Axpy(turns, other, -2.0f, t.count);
    Muls(turns, turns, -2.0f, t.count);
    Adds(turns, turns, 1.0f, t.count);
    Mul(rest, rest, turns, t.count);

    Mul(turns, rest, rest, t.count);
    Polynomial(other, turns, series, 6, t.count);
    Mul(dst, rest, other, t.count);
}

inline void SinBody(const Tile& t) { Sine(t.y, t, 0); }
inline void CosBody(const Tile& t) { Sine(t.y, t, 0.5f); }

inline void TanBody(const Tile& t) {
    Sine(t[3], t, 0.5f);
    Sine(t.y, t, 0);
    Div(t.y, t.y, t[3], t.count);
}

// Of `src` into `y`, through three slots. Above 1 it is pi / 2 less that of the reciprocal.
inline void ArcTangent(const Tile& t, const Floats& src) {
    const float fit[] = {0.0027817118f, -0.0157939446f, 0.0422413903f, -0.0746582732f, 0.106226876f,
                         -0.141989327f, 0.199920199f,   -0.333330442f, 0.999999982f};
    Floats angle = t[0], a = t[1], b = t[2];
    Abs(angle, src, t.count);
    Duplicate(a, 1.0f, t.count);
    Div(a, a, angle, t.count);
    Min(angle, angle, a, t.count);
    Mul(a, angle, angle, t.count);
    Polynomial(b, a, fit, 8, t.count);
    Mul(angle, angle, b, t.count);

    Abs(a, src, t.count);
    Adds(a, a, -1.0f, t.count);
    SignOf(a, a, t.count);
    Relu(a, a, t.count);
    Muls(b, angle, -2.0f, t.count);
    Adds(b, b, 1.57079633f, t.count);
    MulAddDst(angle, a, b, t.count);
    SignOf(a, src, t.count);
    Mul(t.y, angle, a, t.count);
}

// 1 + x in the first slot, and 1 - x in the second.
inline void EitherSideOfOne(const Tile& t) {
    Adds(t[0], t.x, 1.0f, t.count);
    Muls(t[1], t.x, -1.0f, t.count);
    Adds(t[1], t[1], 1.0f, t.count);
}

inline void AtanBody(const Tile& t) { ArcTangent(t, t.x); }

inline void AsinBody(const Tile& t) {
    EitherSideOfOne(t);
    Mul(t[0], t[0], t[1], t.count);
    Sqrt(t[0], t[0], t.count);
    Div(t.y, t.x, t[0], t.count);
    ArcTangent(t, t.y);
}

inline void AcosBody(const Tile& t) {
    EitherSideOfOne(t);
    Div(t.y, t[1], t[0], t.count);
    Sqrt(t.y, t.y, t.count);
    ArcTangent(t, t.y);
    Muls(t.y, t.y, 2.0f, t.count);
}

// exp(x) / 2 + sign * exp(-x) / 2. Halving in the exponent puts off the overflow.
inline void Hyperbolic(const Tile& t, float sign) {
    Muls(t[0], t.x, -1.0f, t.count);
    Adds(t[0], t[0], -0.693147181f, t.count);
    Exp(t[0], t[0], t.count);
    Adds(t.y, t.x, -0.693147181f, t.count);
    Exp(t.y, t.y, t.count);
    Axpy(t.y, t[0], sign, t.count);
}

inline void SinhBody(const Tile& t) { Hyperbolic(t, -1); }
inline void CoshBody(const Tile& t) { Hyperbolic(t, 1); }

// ln(src + sqrt(src^2 + shift)), through the first slot.
inline void AreaFunction(const Tile& t, const Floats& src, float shift) {
    Mul(t[0], src, src, t.count);
    Adds(t[0], t[0], shift, t.count);
    Sqrt(t[0], t[0], t.count);
    Add(t.y, src, t[0], t.count);
    Ln(t.y, t.y, t.count);
}

inline void AcoshBody(const Tile& t) { AreaFunction(t, t.x, -1); }

inline void AsinhBody(const Tile& t) {
    SignOf(t[1], t.x, t.count);
    Abs(t.y, t.x, t.count);
    AreaFunction(t, t.y, 1);
    Mul(t.y, t.y, t[1], t.count);
}

inline void AtanhBody(const Tile& t) {
    EitherSideOfOne(t);
    Div(t.y, t[0], t[1], t.count);
    Ln(t.y, t.y, t.count);
    Muls(t.y, t.y, 0.5f, t.count);
}

} // namespace __asc
} // namespace AscendC

#define __ASC_CLAMP(Name, With)                                                                            \
    template <class T, bool isReuseSource = false>                                                         \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, T scalar, uint32_t calCount) {         \
        __ASC_WARN_IF_UNLISTED(Name);                                                                      \
        With(dst, src, scalar, calCount);                                                                  \
    }                                                                                                      \
    template <class T, bool isReuseSource = false>                                                         \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>&, T scalar, \
              uint32_t calCount) {                                                                         \
        Name(dst, src, scalar, calCount);                                                                  \
    }

namespace AscendC {

__ASC_FUNCTION(Log, 0)
__ASC_FUNCTION(Log2, 0)
__ASC_FUNCTION(Log10, 0)
__ASC_FUNCTION(Floor, 0)
__ASC_FUNCTION(Ceil, 0)
__ASC_FUNCTION(Round, 0)
__ASC_FUNCTION(Trunc, 0)
__ASC_FUNCTION(Frac, 1)
__ASC_FUNCTION(Sign, 0)
__ASC_FUNCTION(Sin, 3)
__ASC_FUNCTION(Cos, 3)
__ASC_FUNCTION(Tan, 4)
__ASC_FUNCTION(Asin, 3)
__ASC_FUNCTION(Acos, 3)
__ASC_FUNCTION(Atan, 3)
__ASC_FUNCTION(Sinh, 1)
__ASC_FUNCTION(Cosh, 1)
__ASC_FUNCTION(Asinh, 2)
__ASC_FUNCTION(Acosh, 1)
__ASC_FUNCTION(Atanh, 2)
__ASC_CLAMP(ClampMax, Mins)
__ASC_CLAMP(ClampMin, Maxs)

// Exp and Axpy are more accurate than their basic forms on the device. Here those are within an ulp already.
template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>&, uint32_t calCount) {
    __ASC_WARN_IF_UNLISTED(Exp_T_taylorExpandLevel);
    __asc_Exp(nullptr, true, calCount, &dst, &src, nullptr);
}

template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount) {
    Exp<T, taylorExpandLevel>(dst, src, LocalTensor<uint8_t>(), calCount);
}

template <class T, class U, bool isReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalarValue, const LocalTensor<uint8_t>&,
          uint32_t calCount) {
    __ASC_WARN_IF_UNLISTED(Axpy_sharedTmpBuffer);
    Axpy(dst, src, scalarValue, calCount);
}

} // namespace AscendC
