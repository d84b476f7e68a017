// <exception> and <stdexcept>. Nothing is caught, so one class serves for all.
#include <string>

namespace std {
class exception {
    string text_;

public:
    exception() {}
    explicit exception(const string& text) : text_(text) {}
    const char* what() const { return text_.c_str(); }
};

using logic_error = exception;
using invalid_argument = exception;
using domain_error = exception;
using length_error = exception;
using out_of_range = exception;
using runtime_error = exception;
using range_error = exception;
using overflow_error = exception;
} // namespace std
