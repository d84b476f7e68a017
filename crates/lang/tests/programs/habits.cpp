// Turns of phrase that tiling code has.
#include <cstdio>
#include <map>
#include <stdexcept>
#include <vector>

namespace util {
void show(int value) { printf("%d\n", value); }
} // namespace util
using namespace util;

struct Dims {
    explicit Dims(const std::vector<long>& all) : sizes(all) {}
    std::vector<long> sizes;
};

struct Pair {
    int first, second;
};

static std::map<const int, const unsigned> WIDTHS = {{1, 2}, {0, 4}};

int main() {
    long rows = 6;
    Dims dims = Dims({rows / 2, rows * 2});
    printf("%zu %ld\n", dims.sizes.size(), dims.sizes[1]);
    show(Pair({3, 4}).second);
    show(WIDTHS.at(0) + WIDTHS.count(2));
    for (int round = 1; round < 3; ++round) {
        int counts[rows] = {0};
        show(counts[5] += round);
    }
    if (rows == 0) throw std::invalid_argument("no rows");
// One colon makes a label.
util:
    show(7);
}
