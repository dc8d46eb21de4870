/* The check that the C tests share. A test exits with `failures != 0`. */

#include <stdio.h>

static int failures;

#define EXPECT(value, expected) expect((size_t)(value), (size_t)(expected), __FILE__, __LINE__)
static void expect(size_t value, size_t expected, const char *file, int line) {
    if (value == expected) return;
    printf("%s:%d: %zu where %zu is expected\n", file, line, value, expected);
    failures++;
}
