#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>

using half = _Float16;

int main() {
    float third = 1.0f / 3;
    printf("%.10f %.17g %g\n", third, 1.0 / 3, 1e-7 * 3);
    printf("%d %d %u\n", int(-2.9f), (int)2.9, unsigned(3e9));
    printf("%.1f %.1f\n", (float)16777217, (double)(float)uint64_t(9007199791611905));
    half h = 0.1;
    printf("%.8f %zu\n", (double)h, sizeof h);
    h = 2049;
    half sum = h + half(1);
    printf("%g %g %g\n", (double)h, (double)sum, (double)half(65520.0f));
    uint32_t bits = *reinterpret_cast<uint32_t*>(&third);
    uint16_t half_bits;
    memcpy(&half_bits, &h, 2);
    union {
        float value;
        int32_t bits;
    } pun = {-1.5f};
    printf("%x %x %x\n", bits, half_bits, pun.bits);
    float nan = NAN, zero = 0;
    printf("%d %d %d %g %g\n", nan == nan, nan != nan, std::isnan(nan), -zero, 1 / -zero);
    printf("%.6f %.6f %g %g %zu %zu\n", std::sqrt(2.0f), exp(1), std::pow(2, 10), std::ceil(7 / 2.0),
           sizeof(std::sqrt(2.0f)), sizeof(std::sqrt(2)));
    printf("%g %d %g %d\n", std::abs(-1.5), std::abs(-3), std::fabs(-2.5f), std::isinf(INFINITY));
    printf("%g %g %g\n", std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest(),
           std::numeric_limits<double>::epsilon());
    printf("%d %ld %u\n", std::numeric_limits<int8_t>::min(), std::numeric_limits<int64_t>::max(),
           std::numeric_limits<uint32_t>::max());
    int count = 7;
    count *= 1.5;
    third += 1;
    third++;
    printf("%d %e %s\n", count, third, 0.5 ? "yes" : "no");
}
