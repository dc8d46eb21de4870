/* The calls for sets, and the spellings that every generated header has. */

#include <lariat.h>
#include <lariat_learn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "brief.h"
#include "deadlines.h"
#include "expect.h"
#include "gauge.h"
#include "pump.h"
#include "some.h"

/* The verdict after `steps` of one letter, whatever the kind of monitor. */
#define EXPECT_AFTER(NAME, letter, steps, verdict)                                   \
    do {                                                                             \
        lariat_model model;                                                          \
        NAME##_MONITOR_TYPE monitor;                                                 \
        EXPECT(NAME##_MODEL_LOAD(&model), LARIAT_OK);                                \
        EXPECT(NAME##_MONITOR_INIT(&monitor, &model), LARIAT_OK);                    \
        for (int i = 1; i < steps; i++) {                                            \
            EXPECT(NAME##_MONITOR_STEP(&monitor, letter), LARIAT_HOLDING);           \
        }                                                                            \
        EXPECT(NAME##_MONITOR_STEP(&monitor, letter), verdict);                      \
        EXPECT(NAME##_MONITOR_RESET(&monitor), LARIAT_OK);                           \
    } while (0)

static void one_spelling_serves_every_kind(void) {
    lariat_model table;
    EXPECT_AFTER(BRIEF, BRIEF_A, 6, LARIAT_VIOLATED);
    EXPECT_AFTER(SOME, SOME_I, 3, LARIAT_HOLDING);
    EXPECT_AFTER(SOME, 0, 1, LARIAT_VIOLATED);
    EXPECT_AFTER(DEADLINES, DEADLINES_R3, 51, LARIAT_VIOLATED);
    EXPECT_AFTER(DEADLINES, 1u << 10, 1, LARIAT_BAD_INPUT);
    /* A wide header beside it does not stop a table from being loaded by name. */
    EXPECT(lariat_model_load(&table, brief_image, sizeof brief_image, BRIEF_ALPHABET), LARIAT_OK);
}

static PUMP_MONITOR_TYPE started_pump(void) {
    lariat_model model;
    PUMP_MONITOR_TYPE pump;
    EXPECT(PUMP_MODEL_LOAD(&model), LARIAT_OK);
    EXPECT(PUMP_MONITOR_INIT(&pump, &model), LARIAT_OK);
    return pump;
}

static void a_set_says_which_failed_and_goes_on(void) {
    PUMP_MONITOR_TYPE pump = started_pump(), copy;
    pump_inputs inputs = {.req = true, .level = -3, .mode = PUMP_MODE_ON, .rate = 2.5f};
    uint32_t due = 0;

    EXPECT(PUMP_MONITOR_STEP_AT(&pump, &inputs, UINT32_MAX - 1), LARIAT_HOLDING);
    EXPECT(PUMP_MONITOR_IS_OPEN(&pump, PUMP_REQUIREMENT_ANSWER), true);
    EXPECT(PUMP_MONITOR_NEXT(&pump, &due), LARIAT_PENDING);
    copy = pump;
    EXPECT(PUMP_MONITOR_ADVANCE(&pump, 3), LARIAT_HOLDING);
    EXPECT(PUMP_MONITOR_ADVANCE(&pump, 4), LARIAT_VIOLATED);
    EXPECT(PUMP_MONITOR_FAILED(&pump, 0), 1u << PUMP_REQUIREMENT_ANSWER);

    EXPECT(PUMP_SET_ACK(&copy, 2), LARIAT_OK);
    EXPECT(PUMP_SET_LEVEL(&copy, -4), LARIAT_OK);
    EXPECT(PUMP_SET_RATE(&copy, 2.75f), LARIAT_OK);
    EXPECT(PUMP_MONITOR_COMMIT(&copy, 3), LARIAT_VIOLATED);
    EXPECT(PUMP_MONITOR_FAILED(&copy, 0), 1u << PUMP_REQUIREMENT_DRY | 1u << PUMP_REQUIREMENT_FAST);
    EXPECT(PUMP_MONITOR_HAS_FAILED(&copy, PUMP_REQUIREMENT_FAST), true);
    EXPECT(PUMP_MONITOR_HAS_FAILED(&copy, PUMP_REQUIREMENT_ANSWER), false);

    inputs = (pump_inputs){.run = true};
    EXPECT(PUMP_MONITOR_STEP_AT(&copy, &inputs, 4), LARIAT_HOLDING);
    EXPECT(PUMP_MONITOR_IS_PENDING(&copy, PUMP_REQUIREMENT_SERVED), true);
}

static void a_wide_set_computes(void) {
    lariat_model model;
    GAUGE_MONITOR_TYPE gauge;
    gauge_inputs inputs = {.level = -100};

    EXPECT(lariat_set_model_load(&model, gauge_image, sizeof gauge_image, GAUGE_FINGERPRINT, sizeof inputs),
           LARIAT_IMAGE_KIND);
    EXPECT(GAUGE_MODEL_LOAD(&model), LARIAT_OK);
    EXPECT(GAUGE_MONITOR_INIT(&gauge, &model), LARIAT_OK);
    EXPECT(GAUGE_MONITOR_TICK(&gauge, &inputs), LARIAT_HOLDING);
    inputs.level = -95;
    EXPECT(GAUGE_MONITOR_TICK(&gauge, &inputs), LARIAT_VIOLATED);
    EXPECT(GAUGE_MONITOR_FAILED(&gauge, 0), 1u << GAUGE_REQUIREMENT_SMOOTH);
    EXPECT(GAUGE_MONITOR_TICK(&gauge, &inputs), LARIAT_HOLDING);
}

static void a_fault_stays_and_fails_everything(void) {
    const pump_inputs calm = {0}, bad[] = {{.rate = NAN}, {.level = 128}, {.mode = 2}};
    PUMP_MONITOR_TYPE pump = started_pump();
    uint32_t due;

    PUMP_MONITOR_STEP_AT(&pump, &calm, 10);
    EXPECT(PUMP_MONITOR_STEP_AT(&pump, &calm, 9), LARIAT_CLOCK_WENT_BACK);
    EXPECT(PUMP_MONITOR_STEP_AT(&pump, &calm, 11), LARIAT_CLOCK_WENT_BACK);
    EXPECT(PUMP_MONITOR_FAILED(&pump, 0), UINT32_MAX);
    EXPECT(PUMP_MONITOR_NEXT(&pump, &due), LARIAT_CLOCK_WENT_BACK);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        PUMP_MONITOR_RESET(&pump);
        EXPECT(PUMP_MONITOR_TICK(&pump, &calm), LARIAT_HOLDING);
        EXPECT(PUMP_MONITOR_TICK(&pump, &bad[i]), LARIAT_BAD_INPUT);
    }
    PUMP_MONITOR_RESET(&pump);
    EXPECT(lariat_set_monitor_step(&pump.head_, 0), LARIAT_BAD_INPUT); /* it has numbers */
}

static void bad_pointers_and_sizes_fail_closed(void) {
    static PUMP_MONITOR_TYPE zeroed;
    static uint32_t slot[sizeof pump_image / 4 + 1];
    PUMP_MONITOR_TYPE pump = started_pump();
    const pump_inputs inputs = {0};
    lariat_model model;
    lariat_monitor table;
    size_t size = 0;

    EXPECT(PUMP_MONITOR_TICK(&zeroed, &inputs), LARIAT_NOT_READY);
    EXPECT(lariat_set_monitor_step(&zeroed.head_, 0), LARIAT_NOT_READY);
    EXPECT(PUMP_MONITOR_RESET(&zeroed), LARIAT_NOT_READY);
    EXPECT(PUMP_SET_RUN(&zeroed, true), LARIAT_NOT_READY);
    EXPECT(PUMP_MONITOR_HAS_FAILED(&zeroed, 0), true);
    EXPECT(lariat_set_monitor_commit(NULL, 0), LARIAT_NULL_POINTER);
    EXPECT(lariat_set_monitor_failed(NULL, 0), UINT32_MAX);
    EXPECT(lariat_set_monitor_tick(&pump.head_, NULL), LARIAT_NULL_POINTER);

    PUMP_MODEL_LOAD(&model);
    EXPECT(lariat_monitor_init(&table, &model), LARIAT_IMAGE_KIND);
    EXPECT(lariat_set_monitor_size(&model, &size), LARIAT_OK);
    EXPECT(size, sizeof pump.head_ + sizeof pump.memory_);
    EXPECT(lariat_set_monitor_init(&pump.head_, size - 1, &model), LARIAT_WORKSPACE_TOO_SMALL);
    EXPECT(PUMP_MONITOR_TICK(&pump, &inputs), LARIAT_NOT_READY);

    EXPECT(PUMP_MODEL_LOAD_FROM(&model, deadlines_image, sizeof deadlines_image), LARIAT_IMAGE_ALPHABET);
    EXPECT(PUMP_MODEL_LOAD_FROM(&model, brief_image, sizeof brief_image), LARIAT_IMAGE_KIND);
    EXPECT(BRIEF_MODEL_LOAD_FROM(&model, pump_image, sizeof pump_image), LARIAT_IMAGE_KIND);
    memcpy((char *)slot + 2, pump_image, sizeof pump_image);
    EXPECT(lariat_image_size((char *)slot + 2, sizeof slot - 2, &size), LARIAT_OK);
    EXPECT(PUMP_MODEL_LOAD_FROM(&model, (char *)slot + 2, size), LARIAT_MISALIGNED);
    EXPECT(PUMP_MONITOR_INIT(&pump, &model), LARIAT_NOT_READY);
}

/* The checksum and the fingerprint are no secret, so the size of the inputs is checked apart. */
static void an_image_that_reads_more_inputs_is_refused(void) {
    enum { FINGERPRINT_WORD = 3, WORDS = sizeof pump_image / 4 };
    static uint32_t forged[WORDS];
    uint32_t crc = UINT32_MAX;
    lariat_model model;

    memcpy(forged, pump_image, sizeof forged);
    forged[FINGERPRINT_WORD] = DEADLINES_FINGERPRINT;
    for (size_t bit = 0; bit < 32 * (WORDS - 1); bit++) {
        crc = crc >> 1 ^ ((crc ^ forged[bit / 32] >> bit % 32) & 1 ? 0xEDB88320u : 0);
    }
    forged[WORDS - 1] = ~crc;
    EXPECT(lariat_set_model_load(&model, forged, sizeof forged, DEADLINES_FINGERPRINT, sizeof(pump_inputs)),
           LARIAT_OK);
    EXPECT(DEADLINES_MODEL_LOAD_FROM(&model, forged, sizeof forged), LARIAT_IMAGE_ALPHABET);
    EXPECT(lariat_wide_set_model_load(&model, gauge_image, sizeof gauge_image, LARIAT_ANY_ALPHABET,
                                      sizeof(gauge_inputs) - 1),
           LARIAT_IMAGE_ALPHABET);
}

static void a_failed_init_closes_the_short_cut(void) {
    lariat_document *rules;
    lariat_image image;
    lariat_model model;
    union {
        lariat_set_monitor head;
        uint32_t room[32];
    } lone;

    EXPECT(lariat_document_read("tick 1ms\nG(p -> F[0:5ms] q)", NULL, &rules), LARIAT_OK);
    EXPECT(lariat_document_compile(rules, &image), LARIAT_OK);
    EXPECT(lariat_set_model_load(&model, image.bytes, image.size, image.alphabet, SIZE_MAX), LARIAT_OK);
    EXPECT(lariat_set_monitor_init(&lone.head, sizeof lone, &model), LARIAT_OK);
    for (int i = 0; i < 3; i++) EXPECT(lariat_set_monitor_step(&lone.head, 0), LARIAT_HOLDING);
    EXPECT(lariat_set_monitor_init(&lone.head, sizeof lone.head, &model), LARIAT_WORKSPACE_TOO_SMALL);
    EXPECT(lariat_set_monitor_step(&lone.head, 0), LARIAT_NOT_READY);
    lariat_document_free(rules);
}

static void a_host_compiles_a_set_at_run_time(void) {
    lariat_document *rules;
    lariat_image image;
    lariat_model model;
    size_t size = 0;
    uint32_t temp = 0, cool = 0;

    EXPECT(lariat_document_read("G ready\ncool: G(temp < 80)", NULL, &rules), LARIAT_OK);
    EXPECT(lariat_document_compile(rules, &image), LARIAT_OK);
    EXPECT(lariat_document_signal(rules, "cool", &temp), LARIAT_BAD_LETTER);
    EXPECT(lariat_document_signal(rules, "temp", &temp), LARIAT_OK);
    EXPECT(lariat_document_requirement(rules, "cool", &cool), LARIAT_OK);
    EXPECT(lariat_set_model_load(&model, image.bytes, image.size, image.alphabet, SIZE_MAX), LARIAT_OK);
    lariat_set_monitor_size(&model, &size);

    lariat_set_monitor *monitor = malloc(size);
    EXPECT(lariat_set_monitor_init(monitor, size, &model), LARIAT_OK);
    lariat_set_monitor_commit(monitor, 0);
    EXPECT(lariat_set_monitor_has_failed(monitor, cool), false);
    lariat_set_monitor_set(monitor, temp, 80);
    lariat_set_monitor_commit(monitor, 1);
    EXPECT(lariat_set_monitor_has_failed(monitor, cool), true);
    free(monitor);
    lariat_document_free(rules);
}

int main(void) {
    one_spelling_serves_every_kind();
    a_set_says_which_failed_and_goes_on();
    a_wide_set_computes();
    a_fault_stays_and_fails_everything();
    bad_pointers_and_sizes_fail_closed();
    an_image_that_reads_more_inputs_is_refused();
    a_failed_init_closes_the_short_cut();
    a_host_compiles_a_set_at_run_time();
    return failures != 0;
}
