/* A raw trace in memory, through a table written by hand and through lariat.h.
 *
 * usage: monitor_table TABLE IMAGE TRACE
 * TABLE has four uint16_t successors for each state, and its last state is the violation.
 * Prints the seconds of the table loop, of lariat_monitor_run, of lariat_monitor_step, and of
 * lariat_monitor_run on 32 events at a time. */

#define _POSIX_C_SOURCE 199309L
#include <lariat.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const uint16_t (*table)[4];
static uint32_t violation;
static lariat_model model;

static void *load(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) exit(2);
    *size = (size_t)ftell(file);
    void *bytes = malloc(*size);
    rewind(file);
    if (fread(bytes, 1, *size, file) != *size) exit(2);
    fclose(file);
    return bytes;
}

static size_t by_hand(const uint8_t *events, size_t count) {
    size_t state = 0, at = 0;
    while (at < count && state != violation) state = table[state][events[at++]];
    return at;
}

static size_t by_buffer(const uint8_t *events, size_t count) {
    lariat_monitor monitor;
    size_t consumed = 0;
    lariat_monitor_init(&monitor, &model);
    lariat_monitor_run(&monitor, events, count, &consumed);
    return consumed;
}

/* One monitor takes the whole trace, in buffers as a UART's FIFO would fill them. */
static size_t by_short_buffers(const uint8_t *events, size_t count) {
    lariat_monitor monitor;
    lariat_status verdict = lariat_monitor_init(&monitor, &model);
    size_t at = 0, consumed = 0;
    for (; at < count && verdict < LARIAT_VIOLATED; at += consumed) {
        verdict = lariat_monitor_run(&monitor, events + at, count - at < 32 ? count - at : 32, &consumed);
    }
    return at;
}

static size_t by_step(const uint8_t *events, size_t count) {
    lariat_monitor monitor;
    size_t at = 0;
    lariat_monitor_init(&monitor, &model);
    while (at < count && lariat_monitor_step(&monitor, events[at++]) < LARIAT_VIOLATED) {}
    return at;
}

/* The trace violates at its last event but one. */
static double seconds(size_t (*judge)(const uint8_t *, size_t), const uint8_t *events, size_t count) {
    double least = 1e9;
    const size_t repeats = 1 + (1 << 22) / count;
    for (int run = 0; run < 7; run++) {
        struct timespec start, end;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
        for (size_t i = 0; i < repeats; i++) {
            const uint8_t *volatile opaque = events;
            if (judge(opaque, count) != count - 1) exit(1);
        }
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
        const double time = (end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9) / repeats;
        least = time < least ? time : least;
    }
    return least;
}

int main(int count, char **paths) {
    size_t size;
    if (count != 4) return 2;
    table = load(paths[1], &size);
    violation = (uint32_t)(size / sizeof *table - 1);
    const uint8_t *image = load(paths[2], &size);
    if (lariat_model_load(&model, image, size, LARIAT_ANY_ALPHABET) != LARIAT_OK) return 2;
    const uint8_t *events = load(paths[3], &size);
    printf("%g %g %g %g\n", seconds(by_hand, events, size), seconds(by_buffer, events, size),
           seconds(by_step, events, size), seconds(by_short_buffers, events, size));
    return 0;
}
