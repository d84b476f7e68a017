// <vector>. An index is always checked, since a silent overrun would only show as a wrong result.
#include <algorithm>

namespace std {
template <class T> struct __backwards {
    T* after;

    T& operator*() const { return after[-1]; }
    T* operator->() const { return after - 1; }
    __backwards& operator++() { return --after, *this; }
    __backwards operator++(int) { return {after--}; }
    bool operator==(__backwards other) const { return after == other.after; }
    bool operator!=(__backwards other) const { return after != other.after; }
};

template <class T> class vector {
    T* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;

    // Leaves `count` unmade elements at `index`. Objects are moved as bytes.
    T* open(size_t index, size_t count) {
        if (size_ + count > capacity_) reserve(max(size_ + count, 2 * capacity_));
        memmove(data_ + index + count, data_ + index, (size_ - index) * sizeof(T));
        size_ += count;
        return data_ + index;
    }

public:
    using value_type = T;
    using size_type = size_t;
    using iterator = T*;
    using const_iterator = const T*;

    vector() {}
    explicit vector(size_t count) { resize(count); }
    vector(size_t count, const T& value) { resize(count, value); }
    vector(initializer_list<T> all) { assign(all.begin(), all.end()); }
    vector(const vector& other) { assign(other.begin(), other.end()); }
    template <class Other> vector(Other* first, Other* last) { assign(first, last); }

    ~vector() {
        clear();
        free(data_);
    }

    vector& operator=(const vector& other) {
        vector(other).swap(*this);
        return *this;
    }

    size_t size() const { return size_; }
    size_t capacity() const { return capacity_; }
    bool empty() const { return size_ == 0; }
    T* data() const { return data_; }
    T* begin() const { return data_; }
    T* end() const { return data_ + size_; }
    __backwards<T> rbegin() const { return {end()}; }
    __backwards<T> rend() const { return {begin()}; }
    const T* cbegin() const { return begin(); }
    const T* cend() const { return end(); }

    T& operator[](size_t index) const {
        if (index >= size_) __fail("index < vector.size()");
        return data_[index];
    }

    T& at(size_t index) const { return (*this)[index]; }
    T& front() const { return at(0); }
    T& back() const { return at(size_ - 1); }

    void reserve(size_t count) {
        if (count <= capacity_) return;
        T* larger = (T*)malloc(min(count, SIZE_MAX / sizeof(T)) * sizeof(T));
        memmove(larger, data_, size_ * sizeof(T));
        free(data_);
        data_ = larger;
        capacity_ = count;
    }

    void resize(size_t count) {
        if (count <= size_) return (void)erase(data_ + count, end());
        size_t more = count - size_;
        new (open(size_, more)) T[more]();
    }

    void resize(size_t count, T value) {
        if (count <= size_) return (void)erase(data_ + count, end());
        insert(end(), count - size_, value);
    }

    T* insert(const T* place, size_t count, T value) {
        T* first = open(place - data_, count);
        for (size_t i = 0; i < count; i++) new (first + i) T(value);
        return first;
    }

    template <class Other> T* insert(const T* place, Other* first, Other* last) {
        vector made;
        for (T* to = made.open(0, last - first); first != last; ++first, ++to) new (to) T(*first);
        T* inserted = open(place - data_, made.size_);
        memmove(inserted, made.data_, made.size_ * sizeof(T));
        made.size_ = 0;
        return inserted;
    }

    T* insert(const T* place, const T& value) { return insert(place, 1, value); }
    T* insert(const T* place, initializer_list<T> all) { return insert(place, all.begin(), all.end()); }

    T* erase(const T* first, const T* last) {
        if constexpr (!is_arithmetic_v<T>) {
            for (const T* one = first; one != last; ++one) one->~T();
        }
        memmove((T*)first, last, (end() - last) * sizeof(T));
        size_ -= last - first;
        return (T*)first;
    }

    T* erase(const T* place) { return erase(place, place + 1); }
    void clear() { erase(begin(), end()); }
    void push_back(const T& value) { insert(end(), 1, value); }
    void pop_back() { erase(&back()); }

    template <class... Arguments> T& emplace_back(const Arguments&... arguments) {
        return *insert(end(), 1, T(arguments...));
    }

    void assign(size_t count, T value) {
        clear();
        resize(count, value);
    }

    template <class Other> void assign(Other* first, Other* last) {
        T* inserted = insert(end(), first, last);
        erase(data_, inserted);
    }

    void swap(vector& other) {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    bool operator==(const vector& other) const { return equal(begin(), end(), other.begin(), other.end()); }
    bool operator!=(const vector& other) const { return !(*this == other); }
};

template <class Container> struct back_insert_iterator {
    Container* container;

    back_insert_iterator& operator*() { return *this; }
    back_insert_iterator& operator++() { return *this; }
    void operator=(const typename Container::value_type& value) { container->push_back(value); }
};

template <class Container> back_insert_iterator<Container> back_inserter(Container& container) { return {&container}; }
} // namespace std
