// <string>.
#include <vector>

namespace std {
class string {
    // With the closing zero.
    vector<char> bytes_ = vector<char>(1);

public:
    using value_type = char;
    using size_type = size_t;
    static constexpr size_t npos = SIZE_MAX;

    string() {}
    string(const char* text) { append(text, strlen(text)); }
    string(const char* text, size_t count) { append(text, count); }
    string(size_t count, char character) { bytes_.insert(end(), count, character); }

    size_t size() const { return bytes_.size() - 1; }
    size_t length() const { return size(); }
    bool empty() const { return size() == 0; }
    const char* c_str() const { return begin(); }
    char* data() const { return begin(); }
    char* begin() const { return bytes_.begin(); }
    char* end() const { return bytes_.end() - 1; }
    char& operator[](size_t index) const { return bytes_[index]; }
    char& at(size_t index) const { return bytes_[index]; }
    char& front() const { return bytes_[0]; }
    char& back() const { return bytes_[size() - 1]; }

    string& append(const char* text, size_t count) {
        bytes_.insert(end(), text, text + count);
        return *this;
    }

    string& append(const string& text) { return append(text.c_str(), text.size()); }
    string& operator+=(const string& text) { return append(text); }
    string& operator+=(char character) { return append(&character, 1); }
    void push_back(char character) { *this += character; }
    void pop_back() { bytes_.erase(&back()); }
    void clear() { bytes_.erase(begin(), end()); }

    string substr(size_t start, size_t count = npos) const { return string(&at(start), min(count, size() - start)); }

    size_t find(const string& text, size_t start = 0) const {
        for (; start <= size() && text.size() <= size() - start; start++) {
            if (memcmp(begin() + start, text.begin(), text.size()) == 0) return start;
        }
        return npos;
    }

    size_t find(char character, size_t start = 0) const { return find(string(1, character), start); }
    int compare(const string& other) const { return memcmp(begin(), other.begin(), min(size(), other.size()) + 1); }
};

inline string operator+(string a, const string& b) { return a += b; }
inline string operator+(string a, char b) { return a += b; }
inline bool operator==(const string& a, const string& b) { return a.compare(b) == 0; }
inline bool operator!=(const string& a, const string& b) { return a.compare(b) != 0; }
inline bool operator<(const string& a, const string& b) { return a.compare(b) < 0; }
inline bool operator>(const string& a, const string& b) { return a.compare(b) > 0; }

template <class... Values> string __formatted(const char* format, Values... values) {
    string text(snprintf(nullptr, 0, format, values...), ' ');
    snprintf(text.data(), text.size() + 1, format, values...);
    return text;
}

template <class T> string to_string(T value) {
    if constexpr (is_integral_v<T>) {
        return __formatted(is_signed_v<T> ? "%ld" : "%lu", (int64_t)value);
    } else {
        return __formatted("%f", (double)value);
    }
}

inline int stoi(const string& text) { return atoi(text.c_str()); }
inline long stol(const string& text) { return atol(text.c_str()); }
inline long stoll(const string& text) { return atol(text.c_str()); }
} // namespace std
