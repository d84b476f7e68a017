#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

template <class Range> void show(const Range& range) {
    for (const auto& item : range) printf("%g ", (double)item);
    printf("\n");
}

std::vector<int64_t> squares(size_t count) {
    std::vector<int64_t> all;
    for (size_t i = 0; i < count; i++) all.push_back(i * i);
    return all;
}

int main() {
    std::vector<float> filled(3, 1.5f), zeros(2), listed = {3, 1, 2};
    std::vector<int> counted(3, 7);
    auto copy = listed;
    copy[0] = 9;
    copy.insert(copy.begin() + 1, filled.begin(), filled.end());
    copy.erase(copy.end() - 1);
    zeros = copy;
    zeros.resize(7);
    show(listed), show(zeros), show(counted), show(squares(5));
    std::vector<std::vector<int>> rows(2, std::vector<int>(2, 1));
    rows.emplace_back(3, 4);
    rows[0][1] = 5;
    for (auto& row : rows) show(row);

    std::vector<int> mixed(40);
    for (size_t i = 0; i < mixed.size(); i++) mixed[i] = i * 37 % 23;
    std::sort(mixed.begin(), mixed.end());
    show(mixed);
    mixed.erase(std::unique(mixed.begin(), mixed.end()), mixed.end());
    std::sort(mixed.begin(), mixed.end(), std::greater<int>());
    show(mixed);
    printf("%d %d %ld\n", std::accumulate(mixed.begin(), mixed.end(), 0), *std::max_element(mixed.begin(), mixed.end()),
           std::find(mixed.begin(), mixed.end(), 20) - mixed.begin());
    printf("%d %u %d %d %d\n", std::min(3, 4), std::max<uint32_t>(3, 4u), std::max({1, 5, 2}), std::gcd(12, 18),
           std::equal(listed.begin(), listed.end(), copy.begin()));

    for (auto place = listed.rbegin(); place != listed.rend(); ++place) printf("%g ", *place);
    std::array<int, 3> array = {1, 2};
    std::swap(array[0], array[2]);
    show(array);
    std::set<int> set = {3, 1, 3, 2};
    set.insert(0);
    set.erase(2);
    show(set);
    std::map<std::string, int> map = {{"b", 2}, {"a", 1}};
    map["c"] += 3;
    for (const auto& entry : map) printf("%s=%d ", entry.first.c_str(), entry.second);
    printf("%zu %d\n", set.count(1), map.find("z") == map.end());

    std::string path = std::string("./input/") + "x" + std::to_string(12) + '.';
    path += "bin";
    printf("%s %zu %zu %s %d %d\n", path.c_str(), path.size(), path.find("x1"), path.substr(2, 5).c_str(), path == "no",
           std::stoi("-42"));
}
