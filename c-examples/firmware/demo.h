/* The parts of the example. Each prints what it finds, and tells whether that was expected. */

#ifndef DEMO_H
#define DEMO_H

#include <lariat.h>

#include "board/board.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

bool watch_door(void);
bool watch_nesting(void);
bool watch_battery(void);
bool watch_radio(void);
bool refuse_damage(void);
bool vet_controller(void);
bool vet_large_product(void);
bool question_verifier(void);

/* Prints `label`, then `number`. */
void print_number(const char *label, uint32_t number);
/* Prints `label`, then `text`, and ends the line. */
void print_line(const char *label, const char *text);

#endif
