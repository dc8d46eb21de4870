/* Runs one subject under QEMU. Its instructions are counted from outside, in QEMU's log of all that
 * runs between the calls of `phase`; its stack is measured here. */

#include "board/board.h"
#include "print.h"

enum { EVENTS = 1024, REQ = 1, ACK = 2, PAINT = 0x5A5A5A5A };
uint8_t events[EVENTS]; /* not static, so that it takes RAM in every program */

#include "subjects.h"

extern uint32_t bss_end[];

static OUT_OF_LINE void phase(void) {}

/* Random events, with an `ack` added wherever a request has waited five steps, and at the end. */
static OUT_OF_LINE void make_events(void) {
    uint32_t random = 1, waited = 0;
    for (uint32_t i = 0; i < EVENTS; i++) {
        random = random * 1664525 + 1013904223;
        bool ack = random >> 30 == 0 || waited == 5 || i == EVENTS - 1;
        events[i] = (uint8_t)((random >> 29 & REQ) | (ack ? ACK : 0));
        waited = ack ? 0 : waited + (waited > 0 || events[i] == REQ);
    }
}

int main(void) {
    lariat_model model __attribute__((unused));
    void *peer __attribute__((unused));
    volatile uint32_t *top, *word;
    bool right = true;

    make_events();
#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
    for (word = bss_end; word < top; word++) *word = PAINT;
    if (!START()) return 1;

    phase();
#ifdef WORK
    right = WORK();
    phase();
    phase();
    const uint32_t units = WORK_UNITS;
#else
    for (uint32_t i = 0; i < EVENTS; i++) right &= STEP(events[i]) < LARIAT_VIOLATED;
    phase();
#ifdef DEADLINE
    for (uint32_t i = 0; i <= DEADLINE + 1; i++) {
        bool fires = STEP(i == 0 ? REQ : 0) == LARIAT_VIOLATED;
        right &= i > DEADLINE || fires == (i == DEADLINE);
    }
#endif
    phase();
    const uint32_t units = EVENTS;
#endif

    for (word = bss_end; word < top && *word == PAINT; word++) {}
    print_hex("stack", (uint32_t)(top - word) * 4);
    print_hex("units", units);
    return right ? 0 : 1;
}
