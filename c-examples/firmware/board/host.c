/* An ordinary computer in place of a board, to compare results with. */

#include <stdio.h>

#include "board.h"

void board_print(const char *text) { fputs(text, stdout); }

void board_run_timer(bool (*tick)(void)) {
    while (tick()) {}
}
