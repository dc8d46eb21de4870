/* Printing without printf. */

#include "demo.h"

void print_number(const char *label, uint32_t number) {
    char digits[sizeof "4294967295"], *first = &digits[sizeof digits - 1];
    *first = '\0';
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    board_print(label);
    board_print(first);
}

void print_line(const char *label, const char *text) {
    board_print(label);
    board_print(text);
    board_print("\n");
}
