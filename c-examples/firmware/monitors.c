/* A monitor stepped from a timer interrupt, a counter monitor, and a damaged update. */

#include "demo.h"
#include "door.h"
#include "nesting.h"

static lariat_monitor door;

/* What the lift's sensors report, one event a tick. The last trip starts with the door open. */
static uint32_t read_sensors(void) {
    static const uint8_t trip[] = {DOOR_OPEN, DOOR_CLOSE, DOOR_MOVE, DOOR_STOP};
    static uint32_t ticks;
    uint32_t now = ticks++;
    if (now == 0) return DOOR_CALIBRATE;
    return now == 42 ? DOOR_MOVE : trip[(now - 1) % COUNT(trip)];
}

static bool on_tick(void) { return lariat_monitor_step(&door, read_sensors()) < LARIAT_VIOLATED; }

static void print_report(const char *name, lariat_status verdict, const lariat_report *report) {
    board_print(name);
    print_number(": state ", report->state);
    print_number(", counter ", report->counter);
    print_number(", letter ", report->letter);
    print_line(": ", lariat_verdict_name(verdict));
}

bool watch_door(void) {
    lariat_model model;
    lariat_report report;

    lariat_model_load(&model, door_image, sizeof door_image, DOOR_ALPHABET);
    if (lariat_monitor_init(&door, &model) != LARIAT_OK) return false;
    board_run_timer(on_tick);

    lariat_status verdict = lariat_monitor_report(&door, &report);
    print_report("door", verdict, &report);
    return verdict == LARIAT_VIOLATED && report.letter == DOOR_MOVE;
}

bool watch_nesting(void) {
    lariat_model model;
    lariat_counter_monitor monitor;
    lariat_report report;

    lariat_counter_model_load(&model, nesting_image, sizeof nesting_image, NESTING_ALPHABET);
    if (lariat_counter_monitor_init(&monitor, &model) != LARIAT_OK) return false;
    for (uint32_t i = 0; i < 70000; i++) lariat_counter_monitor_step(&monitor, NESTING_ENTER);
    for (uint32_t i = 0; i < 69999; i++) lariat_counter_monitor_step(&monitor, NESTING_LEAVE);
    lariat_counter_monitor_step(&monitor, NESTING_SLEEP);

    lariat_status verdict = lariat_counter_monitor_report(&monitor, &report);
    print_report("nesting", verdict, &report);
    return verdict == LARIAT_VIOLATED && report.counter == 1;
}

bool refuse_damage(void) {
    /* An update arrives at an odd address, and then one of its bits flips. */
    static uint32_t slot[sizeof door_image / 4 + 2];
    uint8_t *update = (uint8_t *)slot + 1;
    lariat_model model;
    lariat_monitor monitor;
    size_t size = 0;

    for (size_t i = 0; i < sizeof door_image; i++) update[i] = door_image[i];
    lariat_image_size(update, sizeof slot - 1, &size);
    lariat_status intact = lariat_model_load(&model, update, size, DOOR_ALPHABET);
    lariat_monitor_init(&monitor, &model);
    if (lariat_monitor_step(&monitor, DOOR_CALIBRATE) != LARIAT_HOLDING) return false;

    update[size / 2] ^= 0x10;
    lariat_status damaged = lariat_model_load(&model, update, size, DOOR_ALPHABET);
    lariat_monitor_init(&monitor, &model);
    lariat_status verdict = lariat_monitor_step(&monitor, DOOR_CALIBRATE);

    print_line("intact update: ", lariat_status_name(intact));
    print_line("damaged update: ", lariat_status_name(damaged));
    print_line("its monitor: ", lariat_verdict_name(verdict));
    return damaged == LARIAT_IMAGE_DAMAGED && verdict > LARIAT_VIOLATED;
}
