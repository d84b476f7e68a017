#include <cstdio>

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define JOIN(a, b) a##b
#define SQUARE(x) ((x) * (x))
#define LEVEL 3
#define LOG(format, ...) printf("[%d] " format "\n", __LINE__, ##__VA_ARGS__)
#define NAMED(format, rest...) printf(format "\n", ##rest)
#define CHECK(x)                              \
    do {                                      \
        if (!(x)) printf("failed: %s\n", #x); \
    } while (0)
#define EMPTY
#define APPLY(f, x) f(x)

#if defined(LEVEL) && LEVEL * 2 > 5 && !defined MISSING
const char* branch = "first";
#elif 1 / 0
#error unreachable
#else
it's not even C++
#endif

#undef EMPTY
#ifndef EMPTY
int self = 1;
#define self (self + 1)
#endif

int main() {
    int JOIN(value, 1) = SQUARE(1 + 2);
    printf("%s %s %s\n", TEXT(LEVEL), EXPANDED(LEVEL), TEXT(a + "b\n"));
    LOG("plain");
    LOG("%d %s", value1, branch);
    NAMED("%d %d", self, APPLY(SQUARE, SQUARE(2)));
    CHECK(value1 >= 10);
    printf("%s /* kept */ // too\n", __func__); /* dropped */ // dropped
}
