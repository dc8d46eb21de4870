/* What the C interface promises to a careless caller. Prints only what fails. */

#include <lariat.h>
#include <string.h>

#include "door.h"
#include "expect.h"
#include "nesting.h"
#include "some.h"
#include "toggle.h"

static void loading(void) {
    lariat_model model;
    uint8_t slot[sizeof door_image + 9] = {0};
    size_t size = 0;

    EXPECT(lariat_model_load(NULL, door_image, sizeof door_image, DOOR_ALPHABET), LARIAT_NULL_POINTER);
    EXPECT(lariat_model_load(&model, NULL, 9, DOOR_ALPHABET), LARIAT_NULL_POINTER);
    EXPECT(lariat_model_load(&model, slot, sizeof slot, DOOR_ALPHABET), LARIAT_NOT_AN_IMAGE);
    EXPECT(lariat_model_load(&model, door_image, SIZE_MAX, DOOR_ALPHABET), LARIAT_BAD_ARGUMENT);
    EXPECT(lariat_model_load(&model, door_image, 50, DOOR_ALPHABET), LARIAT_IMAGE_SIZE);
    EXPECT(lariat_model_load(&model, door_image, sizeof door_image, 0), LARIAT_IMAGE_ALPHABET);
    EXPECT(lariat_model_load(&model, some_image, sizeof some_image, LARIAT_ANY_ALPHABET), LARIAT_IMAGE_KIND);

    memcpy(slot + 1, door_image, sizeof door_image);
    EXPECT(lariat_image_size(slot + 1, sizeof door_image - 1, &size), LARIAT_IMAGE_SIZE);
    EXPECT(lariat_image_size(slot + 1, sizeof slot - 1, &size), LARIAT_OK);
    EXPECT(lariat_model_load(&model, slot + 1, size, LARIAT_ANY_ALPHABET), LARIAT_OK);
    slot[1 + 4]++;
    EXPECT(lariat_model_load(&model, slot + 1, size, DOOR_ALPHABET), LARIAT_IMAGE_VERSION);
}

static void failing_closed(void) {
    static lariat_model model;
    static lariat_monitor monitor;
    static lariat_wide_monitor wide;
    static lariat_counter_monitor counter;
    static lariat_mealy_monitor mealy;
    const uint8_t events[40] = {0};
    size_t consumed = 1;

    EXPECT(lariat_monitor_step(NULL, 0), LARIAT_NULL_POINTER);
    EXPECT(lariat_monitor_step(&monitor, 0), LARIAT_NOT_READY);
    EXPECT(lariat_wide_monitor_step(&wide, 0), LARIAT_NOT_READY);
    EXPECT(lariat_counter_monitor_step(&counter, 0), LARIAT_NOT_READY);
    EXPECT(lariat_mealy_monitor_step(&mealy, 0, 0), LARIAT_NOT_READY);
    EXPECT(lariat_monitor_run(&monitor, events, sizeof events, &consumed), LARIAT_NOT_READY);
    EXPECT(consumed, 0);
    EXPECT(lariat_monitor_reset(&monitor), LARIAT_NOT_READY);
    EXPECT(lariat_monitor_report(&monitor, NULL), LARIAT_NOT_READY);
    EXPECT(lariat_monitor_init(&monitor, &model), LARIAT_NOT_READY);

    /* A running monitor outlives a failed reload, but not a failed restart. */
    lariat_model_load(&model, door_image, sizeof door_image, DOOR_ALPHABET);
    lariat_monitor_init(&monitor, &model);
    EXPECT(lariat_counter_monitor_init(&counter, &model), LARIAT_IMAGE_KIND);
    EXPECT(lariat_counter_monitor_step(&counter, 0), LARIAT_NOT_READY);
    lariat_model_load(&model, door_image, 3, DOOR_ALPHABET);
    EXPECT(lariat_monitor_step(&monitor, DOOR_CALIBRATE), LARIAT_HOLDING);
    EXPECT(lariat_monitor_init(&monitor, &model), LARIAT_NOT_READY);
    EXPECT(lariat_monitor_step(&monitor, DOOR_CALIBRATE), LARIAT_NOT_READY);
}

static void table(void) {
    lariat_model model;
    lariat_monitor monitor;
    lariat_report report;
    uint8_t events[100];
    size_t consumed = 1;

    lariat_model_load(&model, door_image, sizeof door_image, DOOR_ALPHABET);
    EXPECT(lariat_monitor_init_at(&monitor, &model, UINT32_MAX), LARIAT_BAD_STATE);
    EXPECT(lariat_monitor_step(&monitor, 0), LARIAT_NOT_READY);
    lariat_monitor_init(&monitor, &model);
    EXPECT(lariat_monitor_run(&monitor, NULL, 0, NULL), LARIAT_PENDING);
    EXPECT(lariat_monitor_run(&monitor, NULL, 1, &consumed), LARIAT_NULL_POINTER);
    EXPECT(consumed, 0);
    EXPECT(lariat_monitor_step(&monitor, UINT32_MAX), LARIAT_BAD_LETTER);
    EXPECT(lariat_monitor_step(&monitor, DOOR_STOP), LARIAT_BAD_LETTER);
    EXPECT(lariat_monitor_reset(&monitor), LARIAT_OK);

    memset(events, DOOR_CALIBRATE, sizeof events);
    events[70] = DOOR_MOVE;
    events[80] = DOOR_OPEN;
    EXPECT(lariat_monitor_run(&monitor, events, sizeof events, &consumed), LARIAT_VIOLATED);
    EXPECT(consumed, 81);
    EXPECT(lariat_monitor_report(&monitor, &report), LARIAT_VIOLATED);
    EXPECT(report.has_letter && report.letter == DOOR_OPEN, true);
    EXPECT(lariat_monitor_init_at(&monitor, &model, report.state), LARIAT_OK);
    EXPECT(lariat_monitor_step(&monitor, report.letter), LARIAT_VIOLATED);
}

static void other_kinds(void) {
    lariat_model model;
    lariat_wide_monitor wide;
    lariat_counter_monitor counter;
    lariat_mealy_monitor mealy;
    lariat_report report;

    lariat_wide_model_load(&model, some_image, sizeof some_image, SOME_ALPHABET);
    lariat_wide_monitor_init_at(&wide, &model, 0);
    EXPECT(lariat_wide_monitor_step(&wide, SOME_I), LARIAT_HOLDING);
    EXPECT(lariat_wide_monitor_step(&wide, 1 << 9), LARIAT_BAD_LETTER);
    EXPECT(lariat_wide_monitor_reset(&wide), LARIAT_OK);
    EXPECT(lariat_wide_monitor_step(&wide, 0), LARIAT_VIOLATED);
    EXPECT(lariat_wide_monitor_report(&wide, NULL), LARIAT_VIOLATED);

    lariat_counter_model_load(&model, nesting_image, sizeof nesting_image, NESTING_ALPHABET);
    lariat_counter_monitor_init_at(&counter, &model, NESTING_STATE_AWAKE, 1);
    EXPECT(lariat_counter_monitor_step(&counter, NESTING_SLEEP), LARIAT_VIOLATED);
    EXPECT(lariat_counter_monitor_reset(&counter), LARIAT_OK);
    EXPECT(lariat_counter_monitor_step(&counter, NESTING_SLEEP), LARIAT_HOLDING);

    lariat_mealy_model_load(&model, toggle_image, sizeof toggle_image, TOGGLE_ALPHABET);
    lariat_mealy_monitor_init_at(&mealy, &model, TOGGLE_STATE_LIT);
    EXPECT(lariat_mealy_monitor_step(&mealy, TOGGLE_IN_WAIT, TOGGLE_OUT_ON), LARIAT_HOLDING);
    EXPECT(lariat_mealy_monitor_step(&mealy, TOGGLE_IN_WAIT, 77), LARIAT_VIOLATED);
    EXPECT(lariat_mealy_monitor_report(&mealy, &report), LARIAT_VIOLATED);
    EXPECT(report.state == TOGGLE_STATE_LIT && report.output == 77, true);
    EXPECT(lariat_mealy_monitor_reset(&mealy), LARIAT_OK);
    EXPECT(lariat_mealy_monitor_step(&mealy, TOGGLE_IN_WAIT, TOGGLE_OUT_ON), LARIAT_VIOLATED);
}

static void checks(void) {
    static const lariat_edge loop[] = {{0, 0}}, stray[] = {{0, 1}};
    static const uint32_t next[] = {0};
    static const bool rejecting[] = {false};
    const lariat_tree tree = {1, 1, 1, loop}, broken = {1, 1, 1, stray};
    const lariat_table spec = {1, 1, 0, next, rejecting};
    uint32_t space[LARIAT_VERDICT_WORDS(1, 1)];
    const size_t words = sizeof space / sizeof *space;
    lariat_witness path;
    bool accepted = true;

    EXPECT(lariat_accepted(NULL, &spec, space, words, &accepted), LARIAT_NULL_POINTER);
    EXPECT(lariat_accepted(&tree, NULL, space, words, &accepted), LARIAT_NULL_POINTER);
    EXPECT(lariat_accepted(&tree, &spec, NULL, words, &accepted), LARIAT_NULL_POINTER);
    EXPECT(lariat_accepted(&tree, &spec, space, words, NULL), LARIAT_NULL_POINTER);
    EXPECT(lariat_accepted(&tree, &spec, space, 0, &accepted), LARIAT_WORKSPACE_TOO_SMALL);
    EXPECT(lariat_accepted(&broken, &spec, space, words, &accepted), LARIAT_BAD_AUTOMATON);
    EXPECT(lariat_rejected_path(&tree, &spec, space, 1, &path), LARIAT_WORKSPACE_TOO_SMALL);
    EXPECT(accepted, true);
    EXPECT(lariat_accepted(&tree, &spec, space, words, &accepted), LARIAT_OK);
    EXPECT(accepted, false);

    for (uint32_t a = 1; a < 200; a += 7) {
        for (uint32_t b = 1; b < 200; b += 5) {
            EXPECT(LARIAT_VERDICT_WORDS(a, b), lariat_verdict_words(a, b));
            EXPECT(LARIAT_WITNESS_WORDS(a, b), lariat_witness_words(a, b));
            EXPECT(LARIAT_SEARCH_WORDS(a, b), lariat_search_words(a, b));
        }
    }
}

int main(void) {
    loading();
    failing_closed();
    table();
    other_kinds();
    checks();
    EXPECT(strcmp(lariat_verdict_name(LARIAT_HOLDING), "holding"), 0);
    EXPECT(strcmp(lariat_status_name(UINT32_MAX), "unknown status"), 0);
    return failures != 0;
}
