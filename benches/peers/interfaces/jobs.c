/* The jobs through C, on the files in the current folder.
 *
 * usage: jobs JOB
 * Prints the least seconds of a few runs, and the count that rust.rs describes. */

#define _POSIX_C_SOURCE 200809L
#include <lariat_learn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_INPUTS = 10, MAX_STATES = 1000 };

static struct { unsigned output, target; } system_table[MAX_STATES][MAX_INPUTS];
static const char *const input_names[MAX_INPUTS] = {"i0", "i1", "i2", "i3", "i4",
                                                    "i5", "i6", "i7", "i8", "i9"};
static lariat_alphabet inputs = {input_names, 0, false};
static size_t states;
static unsigned state;
static uint64_t queries;

static void require(lariat_status status) {
    if (status != LARIAT_OK) {
        fprintf(stderr, "%s: %s\n", lariat_status_name(status), lariat_last_error());
        exit(2);
    }
}

/* The contents of a file, with a zero byte after them. `size` is optional. */
static void *contents(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) exit(2);
    const size_t length = (size_t)ftell(file);
    char *bytes = calloc(length + 1, 1);
    rewind(file);
    if (fread(bytes, 1, length, file) != length) exit(2);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

static size_t line_count(const char *path) {
    char *text = contents(path, NULL);
    size_t count = 0;
    for (const char *at = text; *at; at++) count += *at == '\n';
    free(text);
    return count;
}

static lariat_document *document(const char *path) {
    lariat_document *read;
    char *text = contents(path, NULL);
    require(lariat_document_read(text, NULL, &read));
    free(text);
    return read;
}

static void read_system(void) {
    FILE *file = fopen("system", "r");
    states = line_count("system");
    inputs.count = line_count("inputs");
    if (states > MAX_STATES || inputs.count > MAX_INPUTS) exit(2);
    for (size_t from = 0; from < states; from++) {
        for (size_t input = 0; input < inputs.count; input++) {
            unsigned *output = &system_table[from][input].output;
            if (fscanf(file, "%u %u", output, &system_table[from][input].target) != 2) exit(2);
        }
    }
    fclose(file);
}

static unsigned react(uint32_t input) {
    const unsigned output = system_table[state][input].output;
    state = system_table[state][input].target;
    return output;
}

static lariat_status reset(void *context) {
    (void)context;
    state = 0;
    queries++;
    return LARIAT_OK;
}

static lariat_status step(void *context, uint32_t input, const char **output) {
    static const char *const names[] = {"o0", "o1", "o2", "o3"};
    (void)context;
    *output = names[react(input)];
    return LARIAT_OK;
}

static lariat_status accepts(void *context, const uint32_t *stem, size_t stem_length,
                             const uint32_t *cycle, size_t cycle_length, bool *accepted) {
    reset(context);
    *accepted = false;
    for (size_t at = 0; at < stem_length; at++) react(stem[at]);
    for (size_t round = 0; round < 2 * states; round++) {
        for (size_t at = 0; at < cycle_length; at++) *accepted |= react(cycle[at]) && round >= states;
    }
    return LARIAT_OK;
}

static uint64_t compile(void) {
    lariat_image image;
    lariat_document *set = document("set.ltl");
    require(lariat_document_compile(set, &image));
    lariat_document_free(set);
    return image.size;
}

static lariat_model set_model;
static bool is_wide;
static void *set_monitor;
static size_t monitor_size, log_words, step_words, requirements;
static const uint32_t *bench_log;

static void load_set(void) {
    lariat_image image;
    require(lariat_document_compile(document("set.ltl"), &image));
    bench_log = contents("log.words", &log_words);
    log_words /= sizeof *bench_log;
    step_words = strtoul(contents("log.width", NULL), NULL, 10);
    requirements = line_count("set.reelay");
    const size_t size = step_words * sizeof *bench_log;
    is_wide = lariat_set_model_load(&set_model, image.bytes, image.size, image.alphabet, size) != LARIAT_OK;
    if (is_wide) require(lariat_wide_set_model_load(&set_model, image.bytes, image.size, image.alphabet, size));
    require((is_wide ? lariat_wide_set_monitor_size : lariat_set_monitor_size)(&set_model, &monitor_size));
    set_monitor = malloc(monitor_size);
}

static uint64_t monitor(void) {
    uint64_t failures = 0;
    require(is_wide ? lariat_wide_set_monitor_init(set_monitor, monitor_size, &set_model)
                    : lariat_set_monitor_init(set_monitor, monitor_size, &set_model));
    for (const uint32_t *at = bench_log; at < bench_log + log_words; at += step_words) {
        is_wide ? lariat_wide_set_monitor_tick(set_monitor, at) : lariat_set_monitor_tick(set_monitor, at);
        for (uint32_t word = 0; word < requirements / 32; word++) {
            failures += (unsigned)__builtin_popcount(is_wide ? lariat_wide_set_monitor_failed(set_monitor, word)
                                                             : lariat_set_monitor_failed(set_monitor, word));
        }
    }
    return failures;
}

static lariat_document *model;

static uint64_t mealy(void) {
    require(lariat_learn_mealy(&inputs, reset, step, NULL, NULL, &model));
    return queries;
}

static uint64_t counter(void) {
    require(lariat_learn_counter_mealy(&inputs, reset, step, NULL, NULL, &model));
    return queries;
}

static uint64_t omega(void) {
    require(lariat_learn_omega(&inputs, accepts, NULL, NULL, &model));
    return queries;
}

static uint64_t test(void) {
    lariat_difference *difference;
    model = document("model.dot");
    require(lariat_test_mealy(model, reset, step, NULL, NULL, NULL, &difference));
    return queries;
}

static uint64_t check(void) {
    lariat_violation *violation;
    lariat_document *rules = document("rules.ltl");
    model = document("model.dot");
    const bool holds = lariat_document_check(model, rules, NULL, &violation) == LARIAT_OK;
    lariat_document_free(rules);
    return holds;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argument_count, char **arguments) {
    static const struct {
        const char *name;
        void (*prepare)(void);
        uint64_t (*run)(void);
    } jobs[] = {
        {"compile", NULL, compile},        {"monitor", load_set, monitor}, {"mealy", read_system, mealy},
        {"counter", read_system, counter}, {"omega", read_system, omega},  {"test", read_system, test},
        {"check", NULL, check},
    };
    for (size_t at = 0; argument_count == 2 && at < sizeof jobs / sizeof *jobs; at++) {
        if (strcmp(arguments[1], jobs[at].name) != 0) continue;
        if (jobs[at].prepare) jobs[at].prepare();
        double least = 1e9;
        uint64_t count = 0;
        for (int run = 0; run < (least < 1 ? 3 : 1); run++) {
            const double start = now();
            queries = 0;
            count = jobs[at].run();
            lariat_document_free(model);
            const double seconds = now() - start;
            least = seconds < least ? seconds : least;
        }
        printf("%g %llu\n", least, (unsigned long long)count);
        return 0;
    }
    return 2;
}
