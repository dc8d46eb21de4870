/* Learns a model of the handler in learn/bootloader.c by running it, checks the model against a
 * requirement, and replays the bug that this finds under a monitor. */

#include <lariat_learn.h>
#include <stdio.h>
#include <stdlib.h>

#include "learn/bootloader.h"

static const char *const commands[COMMAND_COUNT] = {
    "login", "bad_key", "erase", "write", "commit", "logout", "tick",
};

static const char requirement[] =
    "# Liveness: as long as the timer runs, every session ends.\n"
    "G F tick -> G(granted -> F closed)\n"
    "# Safety: flash is written only during a session.\n"
    "!flashed W granted\n"
    "G(closed -> (!flashed W granted))\n";

static lariat_status reset(void *loader) {
    bootloader_reset(loader);
    return LARIAT_OK;
}

static lariat_status step(void *loader, uint32_t command, const char **reply) {
    *reply = bootloader_handle(loader, (enum command)command);
    return LARIAT_OK;
}

static void expect(lariat_status wanted, lariat_status status) {
    if (status == wanted) return;
    fprintf(stderr, "unexpected: %s. %s\n", lariat_status_name(status), lariat_last_error());
    exit(1);
}

/* The bit of a command or reply, or 0 if the requirement does not mention it. */
static uint32_t bit(const lariat_document *spec, const char *name) {
    uint32_t letter;
    return lariat_document_letter(spec, name, &letter) == LARIAT_OK ? letter : 0;
}

/* Feeds the violation's commands to the real handler, with the requirement's monitor watching. */
static lariat_status replay(const lariat_document *spec, const lariat_violation *violation) {
    lariat_image image;
    lariat_model model;
    lariat_monitor monitor;
    expect(LARIAT_OK, lariat_document_compile(spec, &image));
    expect(LARIAT_OK, lariat_model_load(&model, image.bytes, image.size, image.alphabet));
    expect(LARIAT_OK, lariat_monitor_init(&monitor, &model));
    printf("replay, under a monitor of %zu bytes:\n", image.size);

    struct bootloader loader;
    bootloader_reset(&loader);
    lariat_status verdict = LARIAT_HOLDING;
    size_t length = violation->stem_length + violation->cycle_length;
    for (size_t i = 0; i < length && verdict < LARIAT_VIOLATED; i++) {
        enum command command = (enum command)violation->letters[i];
        const char *reply = bootloader_handle(&loader, command);
        verdict = lariat_monitor_step(&monitor, bit(spec, commands[command]) | bit(spec, reply));
        printf("  %-5s -> %-8s %s\n", commands[command], reply, lariat_verdict_name(verdict));
    }
    return verdict;
}

int main(int argc, char **argv) {
    struct bootloader loader;
    const lariat_alphabet inputs = {.names = commands, .count = COMMAND_COUNT};
    lariat_document *learned, *spec;
    lariat_summary summary;
    lariat_violation *violation;

    expect(LARIAT_OK, lariat_learn_mealy(&inputs, reset, step, &loader, NULL, &learned));
    expect(LARIAT_OK, lariat_document_summary(learned, &summary));
    printf("learned %zu states from %llu runs (%s)\n", summary.states,
           (unsigned long long)summary.queries, summary.evidence);
    if (argc > 1) expect(LARIAT_OK, lariat_document_save(learned, argv[1])); /* .dot or .svg */

    expect(LARIAT_OK, lariat_document_read(requirement, NULL, &spec));
    expect(LARIAT_VIOLATED, lariat_document_check(learned, spec, NULL, &violation));
    printf("fails: %s\n", violation->requirement);

    expect(LARIAT_VIOLATED, replay(spec, violation));

    lariat_violation_free(violation);
    lariat_document_free(spec);
    lariat_document_free(learned);
    return 0;
}
