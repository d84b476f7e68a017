// <memory>. A move is a copy here, so a copy of a unique_ptr takes the object over.
#include <algorithm>

namespace std {
template <class Owned> class unique_ptr {
    template <class T> struct Element : type_identity<T> {};
    template <class T> struct Element<T[]> : type_identity<T> {};

public:
    using element_type = typename Element<Owned>::type;

    unique_ptr(element_type* object = nullptr) : object_(object) {}
    unique_ptr(const unique_ptr& other) : object_(other.release()) {}
    ~unique_ptr() { reset(); }

    unique_ptr& operator=(const unique_ptr& other) {
        reset(other.release());
        return *this;
    }

    element_type* get() const { return object_; }
    element_type* operator->() const { return object_; }
    element_type& operator*() const { return *object_; }
    element_type& operator[](size_t index) const { return object_[index]; }
    explicit operator bool() const { return object_; }
    bool operator==(nullptr_t) const { return !object_; }
    bool operator!=(nullptr_t) const { return object_; }

    element_type* release() const {
        element_type* object = object_;
        object_ = nullptr;
        return object;
    }

    void reset(element_type* object = nullptr) {
        delete[] object_;
        object_ = object;
    }

private:
    mutable element_type* object_;
};

template <class Owned, class... Arguments> unique_ptr<Owned> make_unique(const Arguments&... arguments) {
    using Element = typename unique_ptr<Owned>::element_type;
    if constexpr (is_same_v<Element, Owned>) {
        return new Owned(arguments...);
    } else {
        return new Element[(arguments + ...)]();
    }
}
} // namespace std
