// <tuple>, as a first element and the rest.
#include <type_traits>
#include <utility>

namespace std {
template <class... All> struct tuple {
    template <class Other> void assign(const Other&) {}
    bool operator==(const tuple&) const { return true; }
    bool operator<(const tuple&) const { return false; }
};

template <class First, class... Rest> struct tuple<First, Rest...> {
    First first;
    tuple<Rest...> rest;

    tuple() : first(), rest() {}
    tuple(First head, Rest... tail) : first(head), rest(tail...) {}
    template <class... Others> tuple(const tuple<Others...>& other) : first(other.first), rest(other.rest) {}

    // Element by element, so that the references of `tie` are assigned through.
    template <class Other> void assign(const Other& other) {
        first = other.first;
        rest.assign(other.rest);
    }

    tuple& operator=(const tuple& other) { return assign(other), *this; }
    template <class... Others> tuple& operator=(const tuple<Others...>& other) { return assign(other), *this; }

    template <class A, class B> tuple& operator=(const pair<A, B>& other) {
        first = other.first;
        rest.first = other.second;
        return *this;
    }

    bool operator==(const tuple& other) const { return first == other.first && rest == other.rest; }
    bool operator!=(const tuple& other) const { return !(*this == other); }
    bool operator<(const tuple& other) const {
        return first < other.first || (!(other.first < first) && rest < other.rest);
    }
};

template <size_t index, class Tuple> auto& get(Tuple&& all) {
    if constexpr (index == 0) {
        return all.first;
    } else {
        return get<index - 1>(all.rest);
    }
}

struct __ignored {
    template <class T> void operator=(const T&) const {}
};

constexpr __ignored ignore;

template <class... All> tuple<All...> make_tuple(All... all) { return tuple<All...>(all...); }
template <class... All> tuple<All&...> tie(All&... all) { return tuple<All&...>(all...); }
} // namespace std
