#include <cmath>
#include <cstdio>
#include <random>

// Near enough that any library's distribution gives the same.
template <class Distribution> void describe(Distribution distribution) {
    std::mt19937 engine(1);
    double sum = 0, squares = 0, count = 20000;
    for (int i = 0; i < count; i++) {
        double value = distribution(engine);
        sum += value, squares += value * value;
    }
    printf("%.0f %.0f\n", sum / count, std::sqrt(squares / count - sum * sum / count / count));
}

int main() {
    std::mt19937 engine;
    for (int i = 1; i < 10000; i++) engine();
    printf("%u\n", (unsigned)engine());
    describe(std::uniform_real_distribution<float>(-2, 12));
    describe(std::uniform_int_distribution<>(1, 7));
    describe(std::normal_distribution<float>(10, 3));
    printf("%d %d %d\n", __builtin_popcount(0xf1), __builtin_clz(5), __builtin_ctzll(1ull << 40));
}
