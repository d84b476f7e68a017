// Activation functions.
#pragma once

#include "__asc/library/tiles.h"

namespace AscendC {
namespace __asc {

// 1 + exp(-scale * src).
inline void OnePlusExp(const Floats& dst, const Floats& src, float scale, int32_t count) {
    Muls(dst, src, -scale, count);
    Exp(dst, dst, count);
    Adds(dst, dst, 1.0f, count);
}

inline void SigmoidBody(const Tile& t) {
    OnePlusExp(t[0], t.x, 1, t.count);
    Duplicate(t.y, 1.0f, t.count);
    Div(t.y, t.y, t[0], t.count);
}

// x * sigmoid(scale * x).
inline void Gated(const Tile& t, float scale) {
    OnePlusExp(t[0], t.x, scale, t.count);
    Div(t.y, t.x, t[0], t.count);
}

inline void SiluBody(const Tile& t) { Gated(t, 1); }
inline void SwishBody(const Tile& t) { Gated(t, t.scalar); }
inline void FasterGeluBody(const Tile& t) { Gated(t, 1.702f); }

// The tanh approximation, written with a sigmoid.
inline void GeluBody(const Tile& t) {
    Mul(t[0], t.x, t.x, t.count);
    Muls(t[0], t[0], 0.044715f, t.count);
    Adds(t[0], t[0], 1.0f, t.count);
    Mul(t[0], t[0], t.x, t.count);
    OnePlusExp(t[0], t[0], 1.59576912f, t.count);
    Div(t.y, t.x, t[0], t.count);
}

// x * (0.5 + sign(x) * (0.5 - 0.1444 * (min(0.7071 |x|, 1.769) - 1.769)^2)).
inline void FasterGeluV2Body(const Tile& t) {
    Abs(t[0], t.x, t.count);
    Muls(t[0], t[0], 0.7071f, t.count);
    Mins(t[0], t[0], 1.769f, t.count);
    Adds(t[0], t[0], -1.769f, t.count);
    Mul(t[0], t[0], t[0], t.count);
    Muls(t[0], t[0], -0.1444f, t.count);
    Adds(t[0], t[0], 0.5f, t.count);
    SignOf(t[1], t.x, t.count);
    Mul(t[0], t[0], t[1], t.count);
    Adds(t[0], t[0], 0.5f, t.count);
    Mul(t.y, t.x, t[0], t.count);
}

// Beyond 10 the result rounds to 1.
inline void TanhBody(const Tile& t) {
    Confine(t[0], t.x, 10, t.count);
    Muls(t[0], t[0], 2.0f, t.count);
    Exp(t[0], t[0], t.count);
    Adds(t.y, t[0], -1.0f, t.count);
    Adds(t[0], t[0], 1.0f, t.count);
    Div(t.y, t.y, t[0], t.count);
}

// x P(x^2) / Q(x^2), fitted to a relative error of 3e-8 up to 4, where the result rounds to 1.
inline void ErfBody(const Tile& t) {
    const float p[] = {1.98682994e-06f, 0.000284562695f, 0.00388314944f, 0.0531011324f, 0.193540351f, 1.12837914f};
    const float q[] = {3.74205102e-05f, 0.00118552656f, 0.0152068544f, 0.115348062f, 0.504853226f, 1.0f};
    Confine(t.y, t.x, 4, t.count);
    Mul(t[0], t.y, t.y, t.count);
    Polynomial(t[1], t[0], p, 5, t.count);
    Mul(t.y, t.y, t[1], t.count);
    Polynomial(t[1], t[0], q, 5, t.count);
    Div(t.y, t.y, t[1], t.count);
    Confine(t.y, t.y, 1, t.count);
}

inline void ErfcBody(const Tile& t) {
    ErfBody(t);
    Muls(t.y, t.y, -1.0f, t.count);
    Adds(t.y, t.y, 1.0f, t.count);
}

} // namespace __asc

__ASC_FUNCTION(Sigmoid, 1)
__ASC_FUNCTION(Silu, 1)
__ASC_FUNCTION(Gelu, 1)
__ASC_FUNCTION(FasterGelu, 1)
__ASC_FUNCTION(FasterGeluV2, 2)
__ASC_FUNCTION(Tanh, 1)
__ASC_FUNCTION(Erf, 2)
__ASC_FUNCTION(Erfc, 2)

template <class T, bool isReuseSource = false> void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                                          uint32_t dataSize, T scalarValue) {
    __ASC_WARN_IF_UNLISTED(Swish);
    __asc::Apply(__asc::SwishBody, 1, dst, src, LocalTensor<uint8_t>(), dataSize, (float)scalarValue);
}

} // namespace AscendC
