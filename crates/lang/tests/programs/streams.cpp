#include <algorithm>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>

enum Plain { ONE = 1 };

struct Point {
    int x, y;
};

std::ostream& operator<<(std::ostream& out, const Point& point) {
    return out << '(' << point.x << ", " << point.y << ')';
}

int main() {
    std::cout << 1 << ' ' << -2L << ' ' << 3u << ' ' << 1.5f << ' ' << 1e10 << ' ' << 1.0 / 3 << ' ' << true
              << std::endl;
    std::cout << uint8_t(65) << int16_t(-3) << ONE << std::string(" text ") << Point{1, 2} << "\n";
    std::cout << std::setw(6) << 42 << std::left << std::setfill('.') << std::setw(5) << "ab" << '|' << std::endl;
    std::vector<float> values = {1, 2.5f, 3.25f};
    std::copy(values.begin(), values.end(), std::ostream_iterator<float>(std::cout, " "));
    std::cout << std::fixed << std::setprecision(2) << 3.14159 << ' ' << std::hex << 255 << ' ' << -1 << std::dec
              << std::endl;
    std::ostringstream text;
    text << "n=" << 7;
    std::cout << text.str() << std::boolalpha << ' ' << false << std::endl;
}
