/* Watches nested critical sections, ten million deep, with the monitor of models/nesting.roca. */

#include <lariat.h>
#include <stdio.h>

#include "nesting.h"

#define DEPTH 10000000u

/* Feeds one event many times, and tells whether the verdict is then the expected one. */
static bool repeat(lariat_counter_monitor *monitor, uint32_t event, uint32_t times,
                   const char *name, lariat_status expected) {
    lariat_report report;
    for (uint32_t i = 0; i < times; i++) lariat_counter_monitor_step(monitor, event);
    lariat_status verdict = lariat_counter_monitor_report(monitor, &report);
    printf("%s x %u: %s at depth %u\n", name, (unsigned)times, lariat_verdict_name(verdict),
           (unsigned)report.counter);
    return verdict == expected;
}

int main(void) {
    lariat_model model;
    lariat_counter_monitor monitor, copy;

    lariat_counter_model_load(&model, nesting_image, sizeof nesting_image, NESTING_ALPHABET);
    if (lariat_counter_monitor_init(&monitor, &model) != LARIAT_OK) return 1;

    bool right = repeat(&monitor, NESTING_ENTER, DEPTH, "enter", LARIAT_HOLDING);
    right &= repeat(&monitor, NESTING_LEAVE, DEPTH - 1, "leave", LARIAT_HOLDING);

    /* One section is still open, so a copy that sleeps now is wrong. */
    copy = monitor;
    right &= repeat(&copy, NESTING_SLEEP, 1, "sleep (a copy)", LARIAT_VIOLATED);
    right &= repeat(&monitor, NESTING_LEAVE, 1, "leave", LARIAT_HOLDING);
    right &= repeat(&monitor, NESTING_SLEEP, 1, "sleep", LARIAT_HOLDING);

    /* The counter never wraps. */
    lariat_counter_monitor_init_at(&monitor, &model, 0, UINT32_MAX);
    right &= repeat(&monitor, NESTING_ENTER, 1, "enter", LARIAT_COUNTER_OVERFLOW);
    return right ? 0 : 1;
}
