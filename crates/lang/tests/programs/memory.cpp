#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Padded {
    uint8_t flag;
    uint64_t count;
    uint16_t tail[3];
};

#pragma pack(push, 1)
struct Packed {
    uint8_t flag;
    uint32_t count;
};
#pragma pack(pop)

void swap(int& a, int& b) {
    int first = a;
    a = b;
    b = first;
}

int sum(const int values[], size_t count) {
    int total = 0;
    for (const int* end = values + count; values != end;) total += *values++;
    return total;
}

void allocate(void** out, size_t bytes) { *out = malloc(bytes); }
int twice(int x) { return 2 * x; }
int table[2][3] = {{1, 2, 3}, {4}};
const char* const words[] = {"one", "two"};

int main() {
    printf("%zu %zu %zu %zu\n", sizeof(Padded), alignof(Padded), offsetof(Padded, tail), sizeof(Packed));
    int values[5] = {1, 2, 3};
    swap(values[0], values[4]);
    int *p = values, &last = values[4];
    last += 10;
    printf("%d %d %td %d\n", sum(values, 5), *(p + 2), &last - p, 2 [values]);
    for (int& value : values) value *= 2;
    for (auto& row : table) printf("%d ", sum(row, sizeof row / sizeof row[0]));
    uint8_t* bytes = nullptr;
    allocate((void**)&bytes, 8);
    memset(bytes, 1, 8);
    reinterpret_cast<uint16_t*>(bytes)[1] = 0xabcd;
    printf("%lx %s %zu\n", *(uint64_t*)bytes, words[1], strlen(words[0]));
    free(bytes);
    int (*function)(int) = twice;
    int(*row)[3] = table + 1;
    char text[8] = "ab";
    text[2] = 'c';
    printf("%d %d %s %zu\n", function(values[4]), (*row)[0], text,
           sizeof("ab"
                  "cd"));
    for (int length = 1; length < 4; length++) {
        int variable[length];
        for (int i = 0; i < length; i++) variable[i] = i + 1;
        printf("%d ", sum(variable, length));
    }
    int* many = new int[4]{5, 6};
    Padded* one = new Padded{1, 2, {3}};
    printf("%d %d %d\n", many[1], many[3], one->tail[0]);
    delete[] many;
    delete one;
}
