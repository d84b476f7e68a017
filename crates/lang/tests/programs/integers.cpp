#include <cstdint>
#include <cstdio>

int main() {
    uint8_t byte = 200;
    int8_t small = 100;
    printf("%d %d %zu\n", byte + byte, small * 2, sizeof(byte + byte));
    byte += 100;
    small += 100;
    printf("%d %d\n", byte, small);
    uint32_t zero = 0;
    printf("%u %d %d\n", zero - 1, -1 < zero, int64_t(-1) < zero);
    printf("%d %d %d %d\n", -7 / 2, -7 % 2, -7 >> 1, 7 / -2);
    printf("%u %lu %ld\n", 0xffffffffu * 0xffffffffu, 1ul << 40, int64_t(int32_t(0x80000000u)));
    uint16_t a = 65535, b = 2;
    printf("%d %u %d\n", a * b, ~zero, ~byte);
    printf("%d %d %d %d %d\n", 0x1F, 017, 0b101, 1'000, 'a' + '\n');
    printf("%zu %zu %zu %zu\n", sizeof(2147483648), sizeof(0x80000000), sizeof(1u), sizeof('a'));
    uint64_t large = UINT64_MAX;
    printf("%lu %lu %d\n", large / 3, large % 10, large > 0);
    int i = 5;
    int before = i++, after = ++i;
    i <<= 2, i |= 1, i ^= 8, i %= 13, i -= 3;
    printf("%d %d %d\n", before, after, i);
    bool flag = 256;
    printf("%d %d %d\n", flag, flag + flag, !i);
    printf("%d %d\n", (33 + 31) / 32 * 32, 1 + 2 * 3 << 1 & 12 | 1);
    printf("%u %d %x %5d|%-5d|%05d %c %%\n", -1, 4000000000u, -2, 42, 42, -42, 'x');
    printf("%.2s|%*d|%-4.*s|\n", "abc", 4, 7, 1, "xyz");
    int j = i = 4;
    printf("%d\n", j += ++i);
}
