// <array>.
#include <algorithm>

namespace std {
template <class T, size_t length> struct array {
    using value_type = T;

    mutable T elements[length];

    constexpr size_t size() const { return length; }
    constexpr bool empty() const { return length == 0; }
    constexpr T* data() const { return elements; }
    constexpr T* begin() const { return elements; }
    constexpr T* end() const { return elements + length; }

    constexpr T& operator[](size_t index) const {
        if (index >= length) __fail("index < array.size()");
        return elements[index];
    }

    constexpr T& at(size_t index) const { return (*this)[index]; }
    constexpr T& front() const { return at(0); }
    constexpr T& back() const { return at(length - 1); }
    constexpr void fill(const T& value) { std::fill(begin(), end(), value); }
    constexpr bool operator==(const array& other) const { return equal(begin(), end(), other.begin()); }
    constexpr bool operator!=(const array& other) const { return !(*this == other); }
};
} // namespace std
