#include <cstdio>

int calls = 0;
bool counted(bool value) { return ++calls, value; }
int factorial(int n);

const char* name(int n) {
    switch (n) {
    case 0:
        return "zero";
    case 1:
    case 1 + 1: {
        return "few";
    }
    default:
        break;
    case -1:
        return "negative";
    }
    return "many";
}

int next() {
    static int last = 10;
    return last++;
}

int main() {
    for (int i = 0, j = 10; i < j; i++, j -= 2) {
        if (i == 1) continue;
        printf("%d:%d ", i, j);
    }
    int n = 0;
    while (true) {
        if (++n > 3) break;
    }
    do n += 10;
    while (n < 5);
    printf("%d\n", n);
    for (int i = -1; i < 4; ++i) printf("%s ", name(i));
    for (int i = 0; i < 3; i++) {
        switch (i) {
        case 0:
            printf("a");
        case 1:
            printf("b");
            continue;
        }
        printf("c");
    }
    counted(false) && counted(true);
    counted(true) || counted(true);
    printf("\n%d %d\n", calls, factorial(10));
    if (int rest = n % 4) printf("rest %d\n", rest);
    if (int twice = 2 * n; twice > 100)
        printf("large\n");
    else if (twice > 20)
        printf("medium\n");
    next();
    printf("%d %d\n", next(), n > 20 ? 1 : n > 10 ? 2 : 3);
    int a = 1, b = 2;
    (a < b ? a : b) = 7;
    {
        int a = 100;
        b += a;
    }
    while (int left = --a) b++;
    printf("%d %d\n", a, b);
}

int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
