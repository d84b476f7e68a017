// <chrono> and <ctime>. The clock stands still, so that a run is the same each time.
using time_t = long;
inline time_t time(time_t*) { return 0; }

namespace std {
using ::time;
using ::time_t;

template <long numerator, long denominator = 1> struct ratio {};
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;

namespace chrono {
template <class Count, class Period = ratio<1>> struct duration {
    duration() {}
    template <class Other, class OtherPeriod> duration(duration<Other, OtherPeriod>) {}
    Count count() const { return 0; }
};

using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;

template <class To, class From> To duration_cast(From) { return To(); }

template <class Clock> struct time_point {
    nanoseconds operator-(time_point) const { return {}; }
    nanoseconds time_since_epoch() const { return {}; }
};

struct steady_clock {
    using time_point = chrono::time_point<steady_clock>;
    static time_point now() { return {}; }
};

using system_clock = steady_clock;
using high_resolution_clock = steady_clock;
} // namespace chrono
} // namespace std
