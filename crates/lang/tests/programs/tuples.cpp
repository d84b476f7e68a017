// Several results at once.
#include <cstdio>
#include <map>
#include <tuple>

std::tuple<int, long, bool> split(int total, int parts) { return {total / parts, total % parts, total > 9}; }

int main() {
    int each = 0;
    long left = 0;
    std::tie(each, left, std::ignore) = split(17, 5);
    printf("%d %ld\n", each, left);
    std::tie(each, left) = std::make_tuple(left, each);
    printf("%d %ld\n", each, left);
    std::tie(each, left) = std::make_pair(8, 9);

    auto found = split(7, 2);
    std::get<0>(found) += each;
    const std::tuple<long, long, int> wider = found;
    printf("%ld %ld %d\n", std::get<0>(wider), std::get<1>(wider), std::get<2>(wider));

    std::map<std::tuple<int, int>, int> keys = {{{2, 1}, 21}, {{1, 3}, 13}, {{1, 2}, 12}};
    for (auto& entry : keys) printf("%d ", entry.second);
    printf("%d %d\n", keys[std::make_tuple(1, 3)], found == split(7, 2));
}
