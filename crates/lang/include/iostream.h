// The output half of <iostream>, <ostream>, <iomanip>, <sstream> and <iterator>.
#include <string>

// Whether the console is full.
extern "native" bool __is_muted();

namespace std {
struct __manipulator {
    enum Setting { WIDTH, PRECISION, FILL, NOTATION, BASE, LEFT, WORDS, NEWLINE, NOTHING } setting;
    int value;
};

constexpr __manipulator setw(int width) { return {__manipulator::WIDTH, width}; }
constexpr __manipulator setprecision(int digits) { return {__manipulator::PRECISION, digits}; }
constexpr __manipulator setfill(char fill) { return {__manipulator::FILL, fill}; }
constexpr __manipulator fixed{__manipulator::NOTATION, 'f'};
constexpr __manipulator scientific{__manipulator::NOTATION, 'e'};
constexpr __manipulator defaultfloat{__manipulator::NOTATION, 'g'};
constexpr __manipulator dec{__manipulator::BASE, 10};
constexpr __manipulator hex{__manipulator::BASE, 16};
constexpr __manipulator left{__manipulator::LEFT, true};
constexpr __manipulator right{__manipulator::LEFT, false};
constexpr __manipulator boolalpha{__manipulator::WORDS, true};
constexpr __manipulator noboolalpha{__manipulator::WORDS, false};
constexpr __manipulator endl{__manipulator::NEWLINE, 0};
constexpr __manipulator flush{__manipulator::NOTHING, 0};

class ostream {
    int settings_[__manipulator::NOTHING + 1] = {0, 6, ' ', 'g', 10};

    void __write(const char* text) {
        if (sink_) {
            sink_->append(text, strlen(text));
        } else {
            printf("%s", text);
        }
    }

    bool __is_unread() const { return !sink_ && __is_muted(); }

    template <class T> ostream& integer(T value) {
        if (__is_unread()) return *this;
        bool is_decimal = settings_[__manipulator::BASE] == 10;
        return *this << (is_decimal ? to_string(value) : __formatted("%lx", (uint64_t)(make_unsigned_t<T>)value));
    }

protected:
    // Null for the console.
    string* sink_ = nullptr;

public:
    constexpr ostream() {}
    ostream(const ostream&) = delete;

    ostream& operator<<(const char* text) {
        if (__is_unread()) return *this;
        int padding = settings_[__manipulator::WIDTH] - (int)strlen(text);
        settings_[__manipulator::WIDTH] = 0;
        if (padding <= 0) {
            __write(text);
        } else {
            string fill(padding, settings_[__manipulator::FILL]);
            __write((settings_[__manipulator::LEFT] ? text + fill : fill + text).c_str());
        }
        return *this;
    }

    ostream& operator<<(__manipulator change) {
        settings_[change.setting] = change.value;
        if (change.setting == __manipulator::NEWLINE) __write("\n");
        return *this;
    }

    ostream& operator<<(const string& text) { return *this << text.c_str(); }
    ostream& operator<<(const int8_t* text) { return *this << (const char*)text; }
    ostream& operator<<(const uint8_t* text) { return *this << (const char*)text; }
    ostream& operator<<(nullptr_t) { return *this << "nullptr"; }
    ostream& operator<<(ostream& (*manipulator)(ostream&)) { return manipulator(*this); }
    ostream& operator<<(const void* address) { return *this << __formatted("%#lx", (uintptr_t)address); }
    ostream& operator<<(char character) { return *this << string(1, character); }
    ostream& operator<<(int8_t character) { return *this << (char)character; }
    ostream& operator<<(uint8_t character) { return *this << (char)character; }
    ostream& operator<<(int16_t value) { return integer(value); }
    ostream& operator<<(uint16_t value) { return integer(value); }
    ostream& operator<<(int32_t value) { return integer(value); }
    ostream& operator<<(uint32_t value) { return integer(value); }
    ostream& operator<<(int64_t value) { return integer(value); }
    ostream& operator<<(uint64_t value) { return integer(value); }
    ostream& operator<<(long long value) { return *this << (int64_t)value; }
    ostream& operator<<(unsigned long long value) { return *this << (uint64_t)value; }
    ostream& operator<<(float value) { return *this << (double)value; }
    ostream& operator<<(long double value) { return *this << (double)value; }

    ostream& operator<<(double value) {
        if (__is_unread()) return *this;
        char format[] = {'%', '.', '*', (char)settings_[__manipulator::NOTATION], 0};
        return *this << __formatted(format, settings_[__manipulator::PRECISION], value);
    }

    ostream& operator<<(bool value) {
        return settings_[__manipulator::WORDS] ? *this << (value ? "true" : "false") : *this << (int)value;
    }

    long precision() const { return settings_[__manipulator::PRECISION]; }
    long precision(long digits) { return std::exchange(settings_[__manipulator::PRECISION], digits); }
    explicit operator bool() const { return true; }
    ostream& flush() { return *this; }
};

inline ostream cout, cerr, clog;

class ostringstream : public ostream {
    string text_;

public:
    ostringstream() { sink_ = &text_; }
    explicit ostringstream(const string&) { __unsupported("std::stringstream(text)"); }
    ostringstream(ostringstream&&) { __unsupported("moving a std::stringstream"); }
    template <class T> ostringstream& operator>>(T&&) { __unsupported("std::stringstream >>"); }
    string str() const { return text_; }
    void str(const string& text) { text_ = text; }
};

using stringstream = ostringstream;

template <class T> class ostream_iterator {
    ostream* stream_;
    const char* separator_;

public:
    ostream_iterator(ostream& stream, const char* separator = "") : stream_(&stream), separator_(separator) {}
    ostream_iterator& operator=(const T& value) { return *stream_ << value << separator_, *this; }
    __STD_OUTPUT_ITERATOR(ostream_iterator)
};
} // namespace std
