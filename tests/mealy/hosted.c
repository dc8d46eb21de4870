/* Every call of lariat_learn.h, and how each fails. */

#include <lariat_learn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                             \
    if (!(condition)) {                                                              \
        printf("line %d: %s\n%s\n", __LINE__, #condition, lariat_last_error());      \
        exit(1);                                                                     \
    }
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(lariat_last_error(), text))

static const char *const names[] = {"up", "down"};
static const lariat_alphabet events = {names, 2, false};

/* A dial with three positions. After `patience` steps it returns `then`, or no output. */
struct dial {
    unsigned position, patience;
    lariat_status then;
    char reply[2];
};

static lariat_status reset(void *context) {
    ((struct dial *)context)->position = 0;
    return LARIAT_OK;
}

static lariat_status step(void *context, uint32_t input, const char **output) {
    struct dial *dial = context;
    if (dial->patience-- == 0) return dial->then;
    dial->position = (dial->position + 1 + input) % 3;
    dial->reply[0] = (char)('x' + dial->position);
    *output = dial->reply;
    return LARIAT_OK;
}

static lariat_status even(void *context, const uint32_t *word, size_t length, bool *accepted) {
    (void)context, (void)word;
    *accepted = length % 2 == 0;
    return LARIAT_OK;
}

static lariat_status balanced(void *context, const uint32_t *word, size_t length, bool *accepted) {
    long depth = 0;
    (void)context;
    for (size_t i = 0; i < length && depth >= 0; i++) depth += word[i] ? -1 : 1;
    *accepted = depth == 0;
    return LARIAT_OK;
}

static lariat_status always_up(void *context, const uint32_t *stem, size_t stem_length,
                               const uint32_t *cycle, size_t cycle_length, bool *accepted) {
    (void)context;
    *accepted = true;
    while (stem_length--) *accepted &= stem[stem_length] == 0;
    while (cycle_length--) *accepted &= cycle[cycle_length] == 0;
    return LARIAT_OK;
}

static lariat_status all_start_up(void *context, const lariat_tree *tree, bool *accepted) {
    (void)context;
    CHECK(tree->arity == 2 && tree->letters == 2);
    *accepted = tree->children[0].letter == 0 && tree->children[1].letter == 0;
    return LARIAT_OK;
}

static lariat_summary summary_of(const lariat_document *document) {
    lariat_summary summary;
    CHECK(lariat_document_summary(document, &summary) == LARIAT_OK);
    return summary;
}

/* Checks `model` against `text` both ways, and frees it. */
static void is_equal_to(lariat_document *model, const char *text) {
    lariat_document *spec;
    lariat_violation *violation;
    CHECK(lariat_document_read(text, &events, &spec) == LARIAT_OK);
    CHECK(lariat_document_check(model, spec, NULL, &violation) == LARIAT_OK);
    CHECK(lariat_document_check(spec, model, NULL, &violation) == LARIAT_OK);
    lariat_document_free(spec);
    lariat_document_free(model);
}

static void acceptors(void) {
    lariat_document *model;
    lariat_image image;
    lariat_model loaded;
    lariat_learn_options options = {.extra_states = 1};
    CHECK(lariat_learn_dfa(&events, even, NULL, &options, &model) == LARIAT_OK);
    CHECK(summary_of(model).states == 2 && !strcmp(summary_of(model).evidence, "bounded"));
    lariat_document_free(model);

    CHECK(lariat_learn_roca(&events, balanced, NULL, NULL, &model) == LARIAT_OK);
    CHECK(lariat_document_compile(model, &image) == LARIAT_OK);
    CHECK(lariat_counter_model_load(&loaded, image.bytes, image.size, image.alphabet) == LARIAT_OK);
    lariat_document_free(model);

    CHECK(lariat_learn_weak(&events, always_up, NULL, NULL, &model) == LARIAT_OK);
    is_equal_to(model, "G up");
    CHECK(lariat_learn_tree(&events, 2, all_start_up, NULL, NULL, &model) == LARIAT_OK);
    is_equal_to(model, "up");
}

static void conformance(const lariat_document *model) {
    lariat_image image, again;
    lariat_model loaded;
    lariat_mealy_monitor monitor;
    uint32_t down, z;
    CHECK(lariat_document_compile(model, &image) == LARIAT_OK);
    CHECK(lariat_document_compile(model, &again) == LARIAT_OK && again.bytes == image.bytes);
    CHECK(lariat_mealy_model_load(&loaded, image.bytes, image.size, image.alphabet) == LARIAT_OK);
    CHECK(lariat_mealy_monitor_init(&monitor, &loaded) == LARIAT_OK);
    CHECK(lariat_document_letter(model, "down", &down) == LARIAT_OK);
    CHECK(lariat_document_output(model, "z", &z) == LARIAT_OK);
    CHECK(lariat_mealy_monitor_step(&monitor, down, z) == LARIAT_HOLDING);
    CHECK(lariat_mealy_monitor_step(&monitor, down, z) == LARIAT_VIOLATED);
    FAILS(lariat_document_letter(model, "z", &z), LARIAT_BAD_LETTER, "\"z\"");
}

/* A stack with room for 40 items. */
static lariat_status empty(void *context) {
    *(unsigned *)context = 0;
    return LARIAT_OK;
}

static lariat_status push_or_pop(void *context, uint32_t input, const char **output) {
    unsigned *items = context;
    bool fits = *items != (input ? 0 : 40);
    if (fits) *items = input ? *items - 1 : *items + 1;
    *output = fits ? "ok" : "refused";
    return LARIAT_OK;
}

static void capacity(void) {
    lariat_learn_options brief = {.effort = 0.05};
    lariat_document *model;
    lariat_image image;
    lariat_model loaded;
    lariat_machine_monitor monitor;
    unsigned items;
    uint32_t ok, refused;
    CHECK(lariat_learn_counter_mealy(&events, empty, push_or_pop, &items, &brief, &model) == LARIAT_OK);
    CHECK(summary_of(model).states == 1);
    CHECK(lariat_document_output(model, "ok", &ok) == LARIAT_OK);
    CHECK(lariat_document_output(model, "refused", &refused) == LARIAT_OK);
    CHECK(lariat_document_compile(model, &image) == LARIAT_OK);
    CHECK(lariat_machine_model_load(&loaded, image.bytes, image.size, image.alphabet) == LARIAT_OK);
    CHECK(lariat_machine_monitor_init(&monitor, &loaded) == LARIAT_OK);
    for (int i = 0; i < 40; i++) CHECK(lariat_machine_monitor_step(&monitor, 0, ok) == LARIAT_HOLDING);
    CHECK(lariat_machine_monitor_step(&monitor, 0, refused) == LARIAT_HOLDING);
    CHECK(lariat_machine_monitor_step(&monitor, 0, ok) == LARIAT_VIOLATED);
    CHECK(lariat_machine_monitor_reset(&monitor) == LARIAT_OK);
    CHECK(lariat_machine_monitor_step(&monitor, 1, ok) == LARIAT_VIOLATED);
    lariat_document_free(model);
}

static void testing(const lariat_document *model) {
    struct dial dial = {.patience = -1u};
    lariat_learn_options brief = {.max_queries = 1};
    lariat_difference *found;
    lariat_document *other;
    CHECK(lariat_test_mealy(model, reset, step, &dial, NULL, NULL, &found) == LARIAT_OK && !found);
    CHECK(lariat_test_mealy(model, reset, step, &dial, "up; down", NULL, &found) == LARIAT_OK);
    CHECK(lariat_test_mealy(model, reset, step, &dial, NULL, &brief, &found) == LARIAT_BUDGET_EXHAUSTED);
    CHECK(lariat_test_mealy(model, reset, NULL, &dial, NULL, NULL, &found) == LARIAT_NULL_POINTER);
    FAILS(lariat_test_words(model, even, NULL, NULL, NULL, &found), LARIAT_BAD_ARGUMENT, "Mealy");

    CHECK(lariat_document_read("digraph { s -> s [label=\"up/y\"] }", NULL, &other) == LARIAT_OK);
    CHECK(lariat_test_mealy(other, reset, step, &dial, NULL, NULL, &found) == LARIAT_VIOLATED);
    CHECK(found->stem_length == 2 && !strcmp(found->expected, "y") && !strcmp(found->got, "z"));
    lariat_difference_free(found);
    lariat_document_free(other);

    CHECK(lariat_learn_dfa(&events, even, NULL, NULL, &other) == LARIAT_OK);
    CHECK(lariat_test_words(other, balanced, NULL, NULL, NULL, &found) == LARIAT_VIOLATED);
    CHECK(found->stem_length == 2 && !strcmp(found->got, "rejected"));
    lariat_difference_free(found);
    lariat_document_free(other);

    CHECK(lariat_document_read("G F up", &events, &other) == LARIAT_OK);
    CHECK(lariat_test_lassos(other, always_up, NULL, NULL, NULL, &found) == LARIAT_VIOLATED);
    CHECK(found->stem_length + found->cycle_length == 2 && found->letters[0] != found->letters[1]);
    lariat_difference_free(found);
    lariat_document_free(other);
}

/* A model from logs in which nobody went down. */
static void unknown_steps(void) {
    const char *text = "digraph { lariat_comment=<\"learned a Mealy machine\\nobserved: one log\">\n"
                       "s -> s [label=\"up/y\"] }";
    lariat_document *model;
    lariat_image image;
    lariat_model loaded;
    lariat_mealy_monitor monitor;
    CHECK(lariat_document_read(text, &events, &model) == LARIAT_OK);
    CHECK(lariat_document_compile(model, &image) == LARIAT_OK);
    CHECK(lariat_mealy_model_load(&loaded, image.bytes, image.size, image.alphabet) == LARIAT_OK);
    CHECK(lariat_mealy_monitor_init(&monitor, &loaded) == LARIAT_OK);
    CHECK(lariat_mealy_monitor_step(&monitor, 1, 0) == LARIAT_UNKNOWN);
    CHECK(lariat_mealy_monitor_step(&monitor, 0, 0) == LARIAT_UNKNOWN);
    CHECK(lariat_mealy_monitor_reset(&monitor) == LARIAT_OK);
    CHECK(lariat_mealy_monitor_step(&monitor, 0, 0) == LARIAT_HOLDING);
    CHECK(lariat_mealy_monitor_step(&monitor, 0, 1) == LARIAT_VIOLATED);
    lariat_document_free(model);
}

static void checking(const lariat_document *model) {
    const char *const absent[] = {"crash"};
    const lariat_check_options lenient = {absent, 1, false};
    lariat_document *spec;
    lariat_violation *violation;
    FAILS(lariat_document_read("G(up ->", NULL, &spec), LARIAT_BAD_ARGUMENT, "line 1");
    CHECK(lariat_document_read("G !crash\nG F x", NULL, &spec) == LARIAT_OK);
    FAILS(lariat_document_check(model, spec, NULL, &violation), LARIAT_BAD_ARGUMENT, "crash");
    CHECK(lariat_document_check(model, spec, &lenient, &violation) == LARIAT_VIOLATED);
    CHECK(!strcmp(violation->requirement, "G F x") && violation->cycle_length == 2);
    lariat_violation_free(violation);
    lariat_document_free(spec);
}

/* Forty propositions are too many for one automaton, but each requirement has only one. */
static void many_requirements(const lariat_document *model) {
    char text[1024] = "", names[40][8];
    const char *absent[40];
    const lariat_check_options lenient = {absent, 40, false};
    lariat_document *spec;
    lariat_violation *violation;
    lariat_image image;
    uint32_t letter;
    for (int i = 0; i < 40; i++) {
        snprintf(names[i], sizeof names[i], "p%d", i);
        absent[i] = names[i];
        strcat(strcat(strcat(text, "G !"), names[i]), "\n");
    }
    CHECK(lariat_document_read(text, NULL, &spec) == LARIAT_OK);
    CHECK(lariat_document_check(model, spec, &lenient, &violation) == LARIAT_OK);
    CHECK(lariat_document_compile(spec, &image) == LARIAT_OK); /* as a set */
    FAILS(lariat_document_letter(spec, "p0", &letter), LARIAT_HOST_ERROR, "propositions");
    lariat_document_free(spec);
}

static lariat_status cancels(void *context, const uint32_t *word, size_t length, bool *accepted) {
    if (length > 3) CHECK(lariat_cancel(context) == LARIAT_OK);
    return even(NULL, word, length, accepted);
}

static void cancelling(void) {
    lariat_cancellation *cancellation;
    lariat_document *model, *spec;
    lariat_image image;
    CHECK(lariat_document_read("G(req -> F[0:5] ack)", NULL, &spec) == LARIAT_OK);
    CHECK(lariat_cancellation_new(&cancellation) == LARIAT_OK);
    CHECK(lariat_cancellation_attach(cancellation) == LARIAT_OK);
    FAILS(lariat_learn_dfa(&events, cancels, cancellation, NULL, &model), LARIAT_BUDGET_EXHAUSTED,
          "interrupted");
    CHECK(!strcmp(summary_of(model).evidence, "unfinished") && summary_of(model).states == 2);
    FAILS(lariat_document_compile(spec, &image), LARIAT_BUDGET_EXHAUSTED, "interrupted");
    CHECK(lariat_cancellation_attach(NULL) == LARIAT_OK);
    CHECK(lariat_document_compile(spec, &image) == LARIAT_OK);
    CHECK(lariat_cancel(NULL) == LARIAT_NULL_POINTER);
    lariat_cancellation_free(cancellation);
    lariat_document_free(model);
    lariat_document_free(spec);
}

static void saving(const lariat_document *model, const char *program) {
    char path[4096], text[4096] = {0};
    lariat_document *copy;
    snprintf(path, sizeof path, "%s.dot", program);
    CHECK(lariat_document_save(model, path) == LARIAT_OK);
    FILE *file = fopen(path, "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    CHECK(strstr(text, summary_of(model).explanation));
    CHECK(lariat_document_read(text, NULL, &copy) == LARIAT_OK && summary_of(copy).states == 3);
    lariat_document_free(copy);
    snprintf(path, sizeof path, "%s.txt", program);
    FAILS(lariat_document_save(model, path), LARIAT_BAD_ARGUMENT, "end it with .dot");
    snprintf(path, sizeof path, "%s.missing/model.lar", program);
    FAILS(lariat_document_save(model, path), LARIAT_HOST_ERROR, "model.lar");
}

static lariat_status learn(struct dial dial, lariat_learn_options options, lariat_document **model) {
    return lariat_learn_mealy(&events, reset, step, &dial, &options, model);
}

static void failures(void) {
    const struct dial steady = {.patience = -1u}, mute = {.patience = 9};
    const struct dial broken = {.patience = 200, .then = 77};
    const struct dial tired = {.patience = 9, .then = LARIAT_BUDGET_EXHAUSTED};
    const lariat_learn_options plain = {0}, brief = {.max_queries = 5};
    const lariat_learn_options torn = {.effort = 2, .epsilon = 0.1}, half = {.epsilon = 0.1};
    const char *const twice[] = {"a", "a"}, *const latin1[] = {"\xe9"}, *const hole[] = {NULL};
    const lariat_alphabet bad[] = {{twice, 2, false}, {latin1, 1, false}, {hole, 1, false}};
    lariat_document *model;
    lariat_image image;

    FAILS(learn(steady, brief, &model), LARIAT_BUDGET_EXHAUSTED, "5 queries");
    CHECK(!strcmp(summary_of(model).evidence, "unfinished") && summary_of(model).queries <= 5);
    FAILS(lariat_document_compile(model, &image), LARIAT_BAD_ARGUMENT, "cut short");
    lariat_document_free(model);
    FAILS(learn(tired, plain, &model), LARIAT_BUDGET_EXHAUSTED, "callback");
    lariat_document_free(model);

    FAILS(learn(broken, plain, &model), LARIAT_ORACLE_FAILED, "77");
    CHECK(!strcmp(summary_of(model).evidence, "unfinished") && summary_of(model).states > 1);
    lariat_document_free(model);
    FAILS(learn((struct dial){.then = 77}, plain, &model), LARIAT_ORACLE_FAILED, "77");
    CHECK(model == NULL);
    FAILS(learn(mute, plain, &model), LARIAT_ORACLE_FAILED, "no valid output");
    lariat_document_free(model);
    FAILS(learn(steady, torn, &model), LARIAT_BAD_ARGUMENT, "only one");
    FAILS(learn(steady, half, &model), LARIAT_BAD_ARGUMENT, "delta");
    FAILS(lariat_learn_dfa(&bad[0], even, NULL, NULL, &model), LARIAT_BAD_ARGUMENT, "twice");
    FAILS(lariat_learn_dfa(&bad[1], even, NULL, NULL, &model), LARIAT_BAD_ARGUMENT, "UTF-8");
    FAILS(lariat_learn_dfa(&bad[2], even, NULL, NULL, &model), LARIAT_NULL_POINTER, "null");
    FAILS(lariat_learn_dfa(&events, NULL, NULL, NULL, &model), LARIAT_NULL_POINTER, "null");
    FAILS(lariat_learn_dfa(&events, even, NULL, NULL, NULL), LARIAT_NULL_POINTER, "null");
    CHECK(lariat_learn_tree(&events, 0, all_start_up, NULL, NULL, &model) == LARIAT_BAD_ARGUMENT);
    lariat_document_free(NULL);
    lariat_violation_free(NULL);
}

int main(int argc, char **argv) {
    lariat_document *model;
    CHECK(argc > 0);
    CHECK(learn((struct dial){.patience = -1u}, (lariat_learn_options){0}, &model) == LARIAT_OK);
    CHECK(summary_of(model).states == 3 && !strcmp(summary_of(model).evidence, "tested"));
    conformance(model);
    testing(model);
    unknown_steps();
    checking(model);
    many_requirements(model);
    saving(model, argv[0]);
    lariat_document_free(model);
    acceptors();
    capacity();
    failures();
    cancelling();
    return 0;
}
