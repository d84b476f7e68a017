#include <cstdint>
#include <cstdio>

struct Trace {
    int id;
    Trace(int id) : id(id) { printf("+%d ", id); }
    Trace(const Trace& other) : id(other.id + 10) { printf("copy%d ", id); }
    ~Trace() { printf("-%d ", id); }
};

class Counter {
public:
    Counter() : Counter(1) {}
    explicit Counter(int step);
    Counter& advance();
    int value() const { return value_; }
    static int made;
    static constexpr int START = 100;

private:
    int step_, value_ = START;
};

int Counter::made = 0;
Counter::Counter(int step) : step_{step} { made++; }
Counter& Counter::advance() {
    this->value_ += step_;
    return *this;
}

struct Base {
    int a = 1;
    int get() const { return a; }
};

struct Derived : Base {
    Trace first{1}, second{2};
    int get() const { return Base::get() + 10; }
};

struct Params {
    uint16_t count = 1;
    uint32_t length = 0;
    bool pads = false;
    struct {
        int x, y;
    } origin = {3, 4};
};

struct Vec {
    float x, y;
    Vec operator+(const Vec& other) const { return {x + other.x, y + other.y}; }
    Vec operator-() const { return {-x, -y}; }
    float& operator[](int index) { return index ? y : x; }
    float operator()(float scale) const { return scale * x; }
    Vec& operator*=(float scale) { return x *= scale, y *= scale, *this; }
    explicit operator bool() const { return x || y; }
    friend bool operator==(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
};

Trace make(int id) { return Trace(id); }
int by_value(Trace trace) { return trace.id; }
void show(const Params& params) { printf("%d %d %d %d\n", params.count, params.length, params.pads, params.origin.y); }

int main() {
    {
        Trace a(1), b = make(2);
        const Trace& kept = make(3);
        make(4);
        by_value(a);
        for (int i = 5; i < 7; i++) {
            Trace inner(i);
            if (i == 5) continue;
            break;
        }
    }
    printf("\n");
    Counter one, five(5), several[2];
    printf("%d %d %d\n", one.advance().advance().value(), five.advance().value(), Counter::made);
    {
        Derived derived;
        Base* base = &derived;
        printf("%d %d ", derived.get(), base->get());
    }
    printf("\n");
    show({});
    show({2, 64});
    show(Params{.length = 32, .pads = true});
    Params params, copy = params;
    copy.origin.y = 9;
    params = copy;
    show(params);
    Vec v = Vec{1, 2} + -Vec{3, 5};
    v[1] += 1;
    v *= 2;
    printf("%g %g %g %d %d\n", v.x, v.y, v(10), v == Vec{-4, -4}, v ? 1 : 0);
}
