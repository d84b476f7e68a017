// <utility>. A move is a copy.
namespace std {
struct nothrow_t {};
constexpr nothrow_t nothrow;

template <class T> constexpr T& move(T&& value) { return value; }
template <class T, class Given> constexpr Given& forward(Given&& value) { return value; }

template <class T> constexpr void swap(T& a, T& b) {
    T first = a;
    a = b;
    b = first;
}

template <class A, class B> struct pair {
    A first{};
    B second{};

    constexpr pair() {}
    constexpr pair(const A& a, const B& b) : first(a), second(b) {}
    template <class C, class D> constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}

    constexpr bool operator==(const pair& other) const { return first == other.first && second == other.second; }
    constexpr bool operator!=(const pair& other) const { return !(*this == other); }
    constexpr bool operator<(const pair& other) const {
        return first < other.first || (!(other.first < first) && second < other.second);
    }
    constexpr bool operator>(const pair& other) const { return other < *this; }
};

template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

template <class T, size_t length> constexpr T* begin(T (&array)[length]) { return array; }
template <class T, size_t length> constexpr T* end(T (&array)[length]) { return array + length; }
template <class T, size_t length> constexpr size_t size(T (&)[length]) { return length; }
template <class Range> constexpr auto begin(Range& range) -> decltype(range.begin()) { return range.begin(); }
template <class Range> constexpr auto end(Range& range) -> decltype(range.end()) { return range.end(); }
template <class Range> constexpr auto size(Range& range) -> decltype(range.size()) { return range.size(); }
} // namespace std
