#include <cstdint>
#include <cstdio>

namespace outer {
constexpr int SIZE = 4;
namespace inner {
struct Tag {};
int found(Tag) { return 7; }
int size() { return SIZE; }
} // namespace inner
enum class Mode : uint8_t { FIRST, SECOND = 5, THIRD };
} // namespace outer

namespace outer::inner {
int more() { return size() + 1; }
} // namespace outer::inner

namespace {
int value = 1;
}

enum Color { RED, GREEN = RED + 2, BLUE };
typedef struct {
    int x;
} Point, *PointPointer;
using Row = int[3];
namespace short_name = outer::inner;

const char* which(int) { return "int"; }
const char* which(unsigned) { return "unsigned"; }
const char* which(long) { return "long"; }
const char* which(double) { return "double"; }
const char* which(const char*) { return "text"; }
const char* which(bool) { return "bool"; }
const char* which(outer::Mode) { return "mode"; }
const char* which(const uint64_t[], int = 0) { return "array"; }
const char* access(int&) { return "mutable"; }
const char* access(const int&) { return "const"; }
int scaled(int x, int by = 10);
int scaled(int x, int by) { return x * by; }

int main() {
    using namespace outer;
    using short_name::more;
    int value = 2;
    printf("%d %d %d %d\n", value, ::value, more(), found(inner::Tag{}));
    printf("%d %d %zu\n", BLUE, static_cast<int>(Mode::THIRD), sizeof(Mode));
    uint64_t mask[2] = {};
    printf("%s %s %s %s %s\n", which(uint8_t(1)), which(1u), which(1.0f), which("a"), which(1 < 2));
    printf("%s %s %s %s\n", which(Mode::FIRST), which(RED), which(mask), which(int64_t{1}));
    printf("%s %s %d %d\n", access(value), access(3), scaled(2), scaled(2, 3));
    Point point = {3};
    PointPointer pointer = &point;
    Row row = {1, 2, 3};
    printf("%d %zu\n", pointer->x, sizeof row);
}
