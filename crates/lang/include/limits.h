// <limits>.
namespace std {
// For the integers.
template <class T> struct numeric_limits {
    static constexpr bool is_integer = true;
    static constexpr bool is_signed = T(-1) < T(0);
    static constexpr bool has_infinity = false;
    static constexpr int digits = 8 * sizeof(T) - is_signed;
    static constexpr T max() { return T(UINT64_MAX >> (64 - digits)); }
    static constexpr T min() { return is_signed ? T(-max() - 1) : T(0); }
    static constexpr T lowest() { return min(); }
    static constexpr T epsilon() { return 0; }
    static constexpr T infinity() { return 0; }
};

#define __STD_FLOAT_LIMITS(T, bits, least, most, step)           \
    template <> struct numeric_limits<T> {                       \
        static constexpr bool is_integer = false;                \
        static constexpr bool is_signed = true;                  \
        static constexpr bool has_infinity = true;               \
        static constexpr int digits = bits;                      \
        static constexpr T min() { return least; }               \
        static constexpr T max() { return most; }                \
        static constexpr T lowest() { return -most; }            \
        static constexpr T epsilon() { return step; }            \
        static constexpr T denorm_min() { return least * step; } \
        static constexpr T infinity() { return 1.0 / 0.0; }      \
        static constexpr T quiet_NaN() { return 0.0 / 0.0; }     \
    };

__STD_FLOAT_LIMITS(_Float16, 11, 0x1p-14, 65504.0, 0x1p-10)
__STD_FLOAT_LIMITS(__bf16, 8, 0x1p-126, 0x1.fep127, 0x1p-7)
__STD_FLOAT_LIMITS(float, 24, FLT_MIN, FLT_MAX, FLT_EPSILON)
__STD_FLOAT_LIMITS(double, 53, DBL_MIN, DBL_MAX, DBL_EPSILON)
} // namespace std
