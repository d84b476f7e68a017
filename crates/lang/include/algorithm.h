// <algorithm>, <numeric> and <functional>. The containers' iterators are pointers.
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace std {
#define __STD_OPERATOR(name, op)                                                                               \
    template <class T = void> struct name {                                                                    \
        constexpr auto operator()(const T& a, const T& b) const { return a op b; }                             \
    };                                                                                                         \
    template <> struct name<void> {                                                                            \
        template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { return a op b; } \
    };

__STD_OPERATOR(less, <)
__STD_OPERATOR(greater, >)
__STD_OPERATOR(equal_to, ==)
__STD_OPERATOR(plus, +)
__STD_OPERATOR(multiplies, *)

template <class T> constexpr T min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr T max(const T& a, const T& b) { return a < b ? b : a; }
template <class T, class Less> constexpr T min(const T& a, const T& b, Less is_less) { return is_less(b, a) ? b : a; }
template <class T, class Less> constexpr T max(const T& a, const T& b, Less is_less) { return is_less(a, b) ? b : a; }
template <class T> constexpr T clamp(const T& x, const T& low, const T& high) { return min(max(x, low), high); }

template <class It, class Less = less<>> constexpr It min_element(It first, It last, Less is_less = Less()) {
    It best = first;
    for (; first != last; ++first) {
        if (is_less(*first, *best)) best = first;
    }
    return best;
}

template <class It, class Less = less<>> constexpr It max_element(It first, It last, Less is_less = Less()) {
    return min_element(first, last, [&](const auto& a, const auto& b) { return is_less(b, a); });
}

template <class T> constexpr T min(initializer_list<T> all) { return *min_element(all.begin(), all.end()); }
template <class T> constexpr T max(initializer_list<T> all) { return *max_element(all.begin(), all.end()); }
template <class It> constexpr ptrdiff_t distance(It first, It last) { return last - first; }
template <class It> constexpr It next(It place, ptrdiff_t count = 1) { return place + count; }
template <class It> constexpr It prev(It place, ptrdiff_t count = 1) { return place - count; }

template <class It, class Each> constexpr Each for_each(It first, It last, Each each) {
    for (; first != last; ++first) each(*first);
    return each;
}

template <class It, class Out> constexpr Out copy(It first, It last, Out out) {
    for (; first != last; ++first, ++out) *out = *first;
    return out;
}

template <class It, class Out> constexpr Out copy_n(It first, size_t count, Out out) {
    return copy(first, first + count, out);
}

template <class It, class Out, class Map> constexpr Out transform(It first, It last, Out out, Map map) {
    for (; first != last; ++first, ++out) *out = map(*first);
    return out;
}

template <class It, class Other, class Out, class Map>
constexpr Out transform(It first, It last, Other other, Out out, Map map) {
    for (; first != last; ++first, ++other, ++out) *out = map(*first, *other);
    return out;
}

template <class It, class T> constexpr void fill(It first, It last, const T& value) {
    for (; first != last; ++first) *first = value;
}

template <class It, class T> constexpr void fill_n(It first, size_t count, const T& value) {
    fill(first, first + count, value);
}

template <class It, class Make> constexpr void generate(It first, It last, Make make) {
    for (; first != last; ++first) *first = make();
}

template <class It, class T> constexpr void iota(It first, It last, T value) {
    for (; first != last; ++first, ++value) *first = value;
}

template <class It, class T, class Add = plus<>> constexpr T accumulate(It first, It last, T sum, Add add = Add()) {
    for (; first != last; ++first) sum = add(sum, *first);
    return sum;
}

template <class It, class Other, class Same = equal_to<>>
constexpr bool equal(It first, It last, Other other, Same is_same = Same()) {
    for (; first != last; ++first, ++other) {
        if (!is_same(*first, *other)) return false;
    }
    return true;
}

template <class It, class Other> constexpr bool equal(It first, It last, Other other, Other other_last) {
    return last - first == other_last - other && equal(first, last, other);
}

template <class It, class Test> constexpr It find_if(It first, It last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}

template <class It, class T> constexpr It find(It first, It last, const T& value) {
    return find_if(first, last, [&](const auto& one) { return one == value; });
}

template <class It, class Test> constexpr ptrdiff_t count_if(It first, It last, Test test) {
    ptrdiff_t count = 0;
    for (; first != last; ++first) count += bool(test(*first));
    return count;
}

template <class It, class T> constexpr ptrdiff_t count(It first, It last, const T& value) {
    return count_if(first, last, [&](const auto& one) { return one == value; });
}

template <class It, class Test> constexpr bool any_of(It first, It last, Test test) {
    return find_if(first, last, test) != last;
}

template <class It, class Test> constexpr bool all_of(It first, It last, Test test) {
    return count_if(first, last, test) == last - first;
}

template <class It> constexpr void reverse(It first, It last) {
    while (last - first > 1) swap(*first++, *--last);
}

template <class It> constexpr It unique(It first, It last) {
    It kept = first;
    for (It place = first; place != last; ++place) {
        if (kept == first || !(kept[-1] == *place)) *kept++ = *place;
    }
    return kept;
}

template <class It, class T, class Less = less<>>
constexpr It lower_bound(It first, It last, const T& value, Less is_less = Less()) {
    while (first != last) {
        It middle = first + (last - first) / 2;
        if (is_less(*middle, value)) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

template <class It, class T, class Less = less<>>
constexpr It upper_bound(It first, It last, const T& value, Less is_less = Less()) {
    return lower_bound(first, last, value, [&](const auto& one, const T& sought) { return !is_less(sought, one); });
}

// Merges in place by rotating, so it needs no memory and takes n log^2 n steps.
template <class It, class Less> constexpr void __merge(It first, It middle, It last, Less is_less) {
    if (first == middle || middle == last || !is_less(*middle, middle[-1])) return;
    It left = first + (middle - first) / 2, right = middle + (last - middle + 1) / 2;
    if (middle - first > last - middle) {
        right = lower_bound(middle, last, *left, is_less);
    } else {
        left = upper_bound(first, middle, right[-1], is_less);
    }
    reverse(left, middle);
    reverse(middle, right);
    reverse(left, right);
    middle = left + (right - middle);
    __merge(first, left, middle, is_less);
    __merge(middle, right, last, is_less);
}

template <class It, class Less = less<>> constexpr void stable_sort(It first, It last, Less is_less = Less()) {
    if (last - first < 2) return;
    It middle = first + (last - first) / 2;
    stable_sort(first, middle, is_less);
    stable_sort(middle, last, is_less);
    __merge(first, middle, last, is_less);
}

template <class It, class Less = less<>> constexpr void sort(It first, It last, Less is_less = Less()) {
    stable_sort(first, last, is_less);
}

template <class A, class B> constexpr auto gcd(A a, B b) -> decltype(a + b) {
    return b != 0 ? gcd(b, a % b) : a < 0 ? -a : a;
}

template <class A, class B> constexpr auto lcm(A a, B b) { return a == 0 || b == 0 ? 0 : a / gcd(a, b) * b; }
} // namespace std
