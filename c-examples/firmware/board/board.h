/* All that the example asks of a board. */

#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

void board_print(const char *text);

/* Calls `tick` from a timer interrupt until it returns false, and waits for that. */
void board_run_timer(bool (*tick)(void));

/* Between bare_metal.c and a core's own file. */
void board_start(void);
void board_exit(int status);
uintptr_t board_semihost(uintptr_t operation, const void *argument);

#endif
