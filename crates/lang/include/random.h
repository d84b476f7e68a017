// <random>. mt19937 gives the standard's sequence. What a distribution makes of it differs between libraries.
#include <algorithm>
#include <numeric>
#include <string>

// Renews one word of the state, and gives its number.
extern "native" uint32_t __mersenne_twister(uint32_t* state, size_t index);
// Renews that word and the next, and makes a normal deviate of their numbers.
extern "native" double __mersenne_normal(uint32_t* state, size_t index, double deviation);

namespace std {
// The same on each run.
struct random_device {
    using result_type = unsigned;
    unsigned state = 1;

    unsigned operator()() { return state = state * 1664525 + 1013904223; }
};

class mt19937 {
    static constexpr int WORDS = 624;
    uint32_t state_[WORDS];
    int next_;

public:
    using result_type = unsigned long;

    mt19937() { seed(); }
    explicit mt19937(result_type value) { seed(value); }

    void seed(uint32_t value = 5489) {
        for (int i = 0; i < WORDS; i++) {
            state_[i] = value;
            value = 1812433253u * (value ^ value >> 30) + i + 1;
        }
        next_ = 0;
    }

    result_type operator()() {
        int index = next_;
        next_ = (index + 1) % WORDS;
        return __mersenne_twister(state_, index);
    }

    double __normal(double deviation) {
        int index = next_;
        next_ = (index + 2) % WORDS;
        return __mersenne_normal(state_, index, deviation);
    }
};

// From 0 up to 1, with a float's 24 bits. Each engine here gives 32.
template <class Engine> double __fraction(Engine& engine) { return (engine() >> 8) * 0x1p-24; }

using default_random_engine = mt19937;

template <class T = double> struct uniform_real_distribution {
    T low, high;

    uniform_real_distribution(T low = 0, T high = 1) : low(low), high(high) {}
    template <class Engine> T operator()(Engine& engine) { return low + (high - low) * __fraction(engine); }
};

template <class T = int> struct uniform_int_distribution {
    T low, high;

    uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max()) : low(low), high(high) {}

    template <class Engine> T operator()(Engine& engine) {
        uint64_t bits = uint64_t(engine()) << 32, count = uint64_t(high) - uint64_t(low) + 1;
        bits |= engine();
        return low + (count ? bits % count : bits);
    }
};

template <class T = double> struct normal_distribution {
    T mean, deviation;

    normal_distribution(T mean = 0, T deviation = 1) : mean(mean), deviation(deviation) {}

    T operator()(mt19937& engine) { return mean + engine.__normal(deviation); }

    template <class Engine> T operator()(Engine& engine) {
        double radius = sqrt(-2 * log(1 - __fraction(engine)));
        return mean + deviation * radius * cos(2 * M_PI * __fraction(engine));
    }
};
} // namespace std
