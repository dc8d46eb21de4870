/* Prints a line with `label` and `number`, for the scripts to read. */

static __attribute__((noipa)) void print_hex(const char *label, uint32_t number) {
    char digits[] = " 0x00000000\n";
    for (char *digit = &digits[10]; number != 0; number /= 16) {
        *digit-- = "0123456789abcdef"[number % 16];
    }
    board_print(label);
    board_print(digits);
}
