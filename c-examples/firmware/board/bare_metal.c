/* Start-up and output for any core. Output goes to the debugger, or QEMU, by semihosting. */

#include <lariat.h>

#include "board.h"

enum { SYS_OPEN = 1, SYS_WRITE0 = 4, SYS_WRITE = 5, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_WRITE_BINARY = 5, APPLICATION_EXIT = 0x20026 };

extern uint32_t data_source[], data_start[], data_end[], bss_start[], bss_end[];
int main(void);

void board_start(void) {
    const uint32_t *source = data_source;
    for (volatile uint32_t *word = data_start; word < data_end; word++) *word = *source++;
    for (volatile uint32_t *word = bss_start; word < bss_end; word++) *word = 0;
    board_exit(main());
}

void board_exit(int status) {
    const uintptr_t reason[] = {APPLICATION_EXIT, (uintptr_t)status};
    for (;;) board_semihost(SYS_EXIT_EXTENDED, reason);
}

void board_print(const char *text) { board_semihost(SYS_WRITE0, text); }

/* The hooks of an archive built with DEFMT. A product would write to a UART or an RTT buffer. */
void lariat_log_write(const uint8_t *bytes, size_t count) {
    static const char name[] = "defmt.bin";
    static uintptr_t file;
    const uintptr_t open[] = {(uintptr_t)name, MODE_WRITE_BINARY, sizeof name - 1};
    if (file == 0) file = board_semihost(SYS_OPEN, open);
    const uintptr_t write[] = {file, (uintptr_t)bytes, count};
    board_semihost(SYS_WRITE, write);
}
