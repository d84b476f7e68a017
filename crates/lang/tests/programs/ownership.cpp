#include <cstdio>
#include <memory>
#include <new>
#include <utility>

struct Trace {
    int id;
    Trace(int id = 0) : id(id) { printf("+%d ", id); }
    ~Trace() { printf("-%d ", id); }
};

template <class T> struct Holder {
    T value;
    Holder() : value(1) {}
};

template <class T> struct Named : Holder<T> {
    using Base = Holder<T>;
    Named() : Base() {}
};

int& add(int& total, int more) { return total += more; }

int main() {
    {
        auto one = std::make_unique<Trace>(1);
        std::unique_ptr<Trace> other = std::move(one);
        auto several = std::make_unique<Trace[]>(2);
        printf("%d %d %d ", one == nullptr, other->id, several[1].id);
        other.reset(new Trace(2));
    }
    {
        Trace several[] = {4, 5, 6};
        delete[] new Trace[2]{7, 8};
    }
    alignas(8) char room[sizeof(Trace)];
    Trace* placed = new (room) Trace(3);
    placed->~Trace();
    int total = Named<int>().value;
    ++add(total, 2);
    printf("%d\n", total);
}
