#include <cstdio>
#include <functional>

template <class F> int apply_twice(F function, int value) { return function(function(value)); }

struct Scaler {
    int factor = 3;
    int apply(int value) {
        auto scaled = [this](int x) { return x * factor; };
        return [&] { return scaled(value) + factor; }();
    }
};

int main() {
    int total = 0, step = 2;
    auto add = [&total, step](int count) { total += count * step; };
    step = 100;
    add(3);
    auto counter = [count = 10]() mutable { return count++; };
    counter();
    auto larger = [](auto a, auto b) -> double { return a > b ? a : b; };
    printf("%d %d %g\n", total, counter(), larger(1, 2.5));
    printf("%d %d\n", apply_twice([=](int x) { return x + step; }, 1), Scaler().apply(5));
    auto outer = [&](int a) { return [=](int b) { return a + b + step; }; };
    printf("%d\n", outer(1)(2));
}
