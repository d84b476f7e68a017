#include <cstdint>
#include <cstdio>
#include <type_traits>

template <typename T, int COUNT = 2> class Buffer {
public:
    void fill(T value);
    template <typename U> U sum_as() const;
    static constexpr int BYTES = COUNT * sizeof(T);

private:
    T items[COUNT];
};

template <typename T, int COUNT> void Buffer<T, COUNT>::fill(T value) {
    for (T& item : items) item = value;
}

template <typename E, int N> template <typename U> U Buffer<E, N>::sum_as() const {
    U sum = 0;
    for (int i = 0; i < N; i++) sum += items[i];
    return sum;
}

template <> void Buffer<char, 2>::fill(char) { items[0] = 1, items[1] = 2; }

template <class T> struct Name {
    static const char* get() { return "other"; }
};
template <> struct Name<float> {
    static const char* get() { return "float"; }
};
template <class T> struct Name<T*> {
    static const char* get() { return "pointer"; }
};
template <class T, int N> struct Name<Buffer<T, N>> {
    static const char* get() { return Name<T>::get(); }
};

template <class T> int kind(T) { return 0; }
template <> int kind<double>(double) { return 1; }
template <class T> int kind(T*) { return 2; }
int kind(char) { return 3; }

template <class T, int N> constexpr int count_of(const Buffer<T, N>&) { return N; }
template <class T, size_t N> constexpr size_t count_of(T (&)[N]) { return N; }
template <class A, class B> auto ceil_div(A a, B b) -> decltype(a + b) { return (a + b - 1) / b; }

template <class T> auto widen(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return double(value);
    } else if constexpr (std::is_same<T, const char*>::value) {
        return value[0];
    } else {
        using Wide = typename std::conditional<(sizeof(T) < 4), int32_t, int64_t>::type;
        return static_cast<Wide>(value);
    }
}

template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> const char* sort_of(T) { return "integer"; }
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> const char* sort_of(T) { return "not"; }

template <class... Ts> auto total(Ts... values) { return (values + ... + 0); }
template <class... Ts> int difference(Ts... values) { return (values - ...); }
void print_all() { printf("\n"); }
template <class T, class... Rest> void print_all(T first, Rest... rest) {
    printf("%g/%zu ", double(first), sizeof...(rest));
    print_all(rest...);
}

template <int N> struct Fibonacci {
    enum { value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value };
};
template <> struct Fibonacci<1> {
    enum { value = 1 };
};
template <> struct Fibonacci<0> {
    enum { value = 0 };
};

template <class T, class = void> struct HasBytes : std::false_type {};
template <class T> struct HasBytes<T, std::void_t<decltype(T::BYTES)>> : std::true_type {};
template <class T> constexpr T HALF = T(1) / 2;
template <class T> using Pair = Buffer<T, 2>;

template <class T> struct Shared {
    static inline int uses = 5;
};

template <class T> int through(T& buffer) { return buffer.template sum_as<int>(); }

int main() {
    Buffer<uint8_t, 3> bytes;
    bytes.fill(200);
    Pair<char> chars;
    chars.fill(9);
    printf("%d %d %d %d\n", bytes.sum_as<int>(), bytes.sum_as<uint8_t>(), through(chars),
           Buffer<float, (8 >> 1)>::BYTES);
    printf("%s %s %s %s\n", Name<int>::get(), Name<float>::get(), Name<int*>::get(), Name<Pair<float>>::get());
    int array[7];
    printf("%d %d %d %d %d %zu\n", kind(1), kind(1.0), kind(array), kind('a'), count_of(bytes), count_of(array));
    printf("%zu %zu %zu %c %ld\n", sizeof(widen(1.0f)), sizeof(widen('a')), sizeof(widen(1)), widen("xy"),
           ceil_div(7, 2l));
    printf("%s %s %g %d %d\n", sort_of(1), sort_of(1.5), total(1, 2.5, 3), total(), difference(10, 4, 1));
    print_all(1, 2.5f, 'a');
    Shared<int>::uses++;
    printf("%d %d %d %g %d %d\n", Fibonacci<20>::value, HasBytes<Pair<int>>::value, HasBytes<int>::value, HALF<double>,
           Shared<int>::uses, Shared<char>::uses);
}
