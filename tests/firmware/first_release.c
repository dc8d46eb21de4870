/* Headers that the first release wrote, called as their own comments show. */

#include <lariat.h>

#include "expect.h"
#include "first_release/old_counter.h"
#include "first_release/old_mealy.h"
#include "first_release/old_table.h"
#include "first_release/old_wide.h"

#define LOAD(load, name, alphabet) \
    EXPECT(load(&model, name##_image, sizeof name##_image, alphabet), LARIAT_OK)

static lariat_model model;

/* G(req -> F[0:2] ack) */
static void table(void) {
    lariat_monitor monitor;
    LOAD(lariat_model_load, old_table, OLD_TABLE_ALPHABET);
    lariat_monitor_init(&monitor, &model);
    EXPECT(lariat_monitor_step(&monitor, OLD_TABLE_REQ), LARIAT_HOLDING);
    EXPECT(lariat_monitor_step(&monitor, 0), LARIAT_HOLDING);
    EXPECT(lariat_monitor_step(&monitor, 0), LARIAT_VIOLATED);
}

/* One of nine propositions always holds. */
static void wide(void) {
    lariat_wide_monitor monitor;
    LOAD(lariat_wide_model_load, old_wide, OLD_WIDE_ALPHABET);
    lariat_wide_monitor_init(&monitor, &model);
    EXPECT(lariat_wide_monitor_step(&monitor, OLD_WIDE_I), LARIAT_HOLDING);
    EXPECT(lariat_wide_monitor_step(&monitor, 0), LARIAT_VIOLATED);
}

/* Nothing is left more often than it was entered. */
static void counter(void) {
    lariat_counter_monitor monitor;
    LOAD(lariat_counter_model_load, old_counter, OLD_COUNTER_ALPHABET);
    lariat_counter_monitor_init(&monitor, &model);
    EXPECT(lariat_counter_monitor_step(&monitor, OLD_COUNTER_ENTER), LARIAT_HOLDING);
    EXPECT(lariat_counter_monitor_step(&monitor, OLD_COUNTER_LEAVE), LARIAT_HOLDING);
    EXPECT(lariat_counter_monitor_step(&monitor, OLD_COUNTER_LEAVE), LARIAT_VIOLATED);
}

/* Each press toggles a lamp. */
static void mealy(void) {
    lariat_mealy_monitor monitor;
    LOAD(lariat_mealy_model_load, old_mealy, OLD_MEALY_ALPHABET);
    lariat_mealy_monitor_init(&monitor, &model);
    EXPECT(lariat_mealy_monitor_step(&monitor, OLD_MEALY_IN_PRESS, OLD_MEALY_OUT_ON), LARIAT_HOLDING);
    EXPECT(lariat_mealy_monitor_step(&monitor, OLD_MEALY_IN_PRESS, OLD_MEALY_OUT_ON), LARIAT_VIOLATED);
}

int main(void) {
    table();
    wide();
    counter();
    mealy();
    return failures != 0;
}
