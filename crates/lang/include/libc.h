// <cstdio>, <cstdlib> and <cstring>. Both streams go to the console.
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define stdout 1
#define stderr 2
#define fprintf(stream, ...) printf(__VA_ARGS__)
#define sprintf(text, ...) snprintf(text, SIZE_MAX, __VA_ARGS__)

extern "native" {
void* malloc(size_t bytes);
void free(void* memory);
void* memmove(void* to, const void* from, size_t bytes);
void* memset(void* to, int byte, size_t bytes);
int printf(const char* format, ...);
int snprintf(char* text, size_t room, const char* format, ...);
void exit(int status);
}

inline void* calloc(size_t count, size_t size) { return malloc(count * size); }
inline void* memcpy(void* to, const void* from, size_t bytes) {
    memmove(to, from, bytes);
    return to;
}
inline void abort() { __fail("abort()"); }
inline int puts(const char* text) { return printf("%s\n", text); }
inline int putchar(int character) { return printf("%c", character); }
inline int fflush(int) { return 0; }

inline int memcmp(const void* a, const void* b, size_t bytes) {
    const uint8_t *left = (const uint8_t*)a, *right = (const uint8_t*)b;
    for (size_t i = 0; i < bytes; i++) {
        if (left[i] != right[i]) return left[i] - right[i];
    }
    return 0;
}

constexpr size_t strlen(const char* text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

constexpr int strncmp(const char* a, const char* b, size_t most) {
    for (size_t i = 0; i < most; i++) {
        if (a[i] != b[i] || !a[i]) return (uint8_t)a[i] - (uint8_t)b[i];
    }
    return 0;
}

constexpr int strcmp(const char* a, const char* b) { return strncmp(a, b, SIZE_MAX); }
inline char* strcpy(char* to, const char* from) { return (char*)memcpy(to, from, strlen(from) + 1); }
constexpr bool isspace(int character) { return character == ' ' || (character >= '\t' && character <= '\r'); }
constexpr bool isdigit(int character) { return character >= '0' && character <= '9'; }

constexpr long atol(const char* text) {
    while (isspace(*text)) text++;
    long sign = *text == '-' ? -1 : 1, value = 0;
    text += *text == '-' || *text == '+';
    while (isdigit(*text)) value = 10 * value + (*text++ - '0');
    return sign * value;
}

constexpr int atoi(const char* text) { return atol(text); }
constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long labs(long x) { return abs(x); }
constexpr long llabs(long x) { return abs(x); }

// Not the sequence of any other C library: the standard leaves that open.
inline uint64_t __random_state = 1;
inline void srand(unsigned seed) { __random_state = seed; }
inline int rand() {
    __random_state = __random_state * 6364136223846793005UL + 1442695040888963407UL;
    return __random_state >> 33;
}

namespace std {
using ::abort;
using ::abs;
using ::atoi;
using ::atol;
using ::calloc;
using ::exit;
using ::fflush;
using ::free;
using ::isdigit;
using ::isspace;
using ::labs;
using ::llabs;
using ::malloc;
using ::memcmp;
using ::memcpy;
using ::memmove;
using ::memset;
using ::printf;
using ::puts;
using ::rand;
using ::snprintf;
using ::srand;
using ::strcmp;
using ::strcpy;
using ::strlen;
using ::strncmp;
} // namespace std
