#include <cstdint>
#include <cstdio>

constexpr uint32_t align_up(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit * unit; }

constexpr int log2_of(int value) {
    int result = 0;
    while (value >>= 1) result++;
    return result;
}

struct Config {
    bool is_fast;
    int depth = 2;
    constexpr int doubled() const { return 2 * depth; }
};

constexpr Config make_config(int depth) {
    Config config{true};
    config.depth = depth;
    return config;
}

constexpr Config PLAIN{false}, DEEP = make_config(5);
constexpr float COEFFICIENTS[] = {0.5f, 0.25f, 1.0f / 3};
const int TILE = align_up(100, 32);
static_assert(TILE == 128 && COEFFICIENTS[1] == 0.25f, "constants are folded");

template <const Config& config> int depth_of() {
    if constexpr (config.is_fast) return config.doubled();
    return config.depth;
}

template <int N> struct Fixed {
    static constexpr int value = N;
};

int start() { return printf("before main\n"); }
int started = start();

int main() {
    const int count = TILE / 16;
    constexpr int bits = log2_of(count);
    constexpr int steps[] = {1, 2, 4};
    int array[count + bits + steps[2]];
    printf("%zu %d %d %d\n", sizeof array, depth_of<PLAIN>(), depth_of<DEEP>(), Fixed<DEEP.depth * bits>::value);
    printf("%d %u\n", started, align_up(started, 8));
}
