/* Vets two controller tables against a liveness property, in static memory.
 *
 * A controller is a tree: its input picks the direction, and each edge is labelled with its
 * output. The property must hold on every path, whatever the inputs are. */

#include <lariat.h>
#include <stdio.h>

enum { COOL, HOT, INPUTS };              /* the directions */
enum { IDLE, HEAT, VENT, OUTPUTS };      /* the labels */
enum { NODES = 3, STATES = 2 };

static const char *const input_names[] = {"cool", "hot"};
static const char *const output_names[] = {"idle", "heat", "vent"};

/* After heating, the oven is vented in the end. State 1 waits for that. */
static const uint32_t next[STATES * OUTPUTS] = {
    /*        idle heat vent */
    /* 0 */   0,   1,   0,
    /* 1 */   1,   1,   0,
};
static const bool accepting[STATES] = {true, false};
static const lariat_table vented = {STATES, OUTPUTS, 0, next, accepting};

static const lariat_edge first_draft[NODES * INPUTS] = {
    /*            cool       hot */
    /* off  */    {HEAT, 1}, {IDLE, 0},
    /* warm */    {IDLE, 2}, {VENT, 0},
    /* wait */    {HEAT, 1}, {VENT, 0},
};
static const lariat_edge corrected[NODES * INPUTS] = {
    /* off  */    {HEAT, 1}, {IDLE, 0},
    /* warm */    {IDLE, 2}, {VENT, 0},
    /* wait */    {VENT, 0}, {VENT, 0},
};

static uint32_t verdict_space[LARIAT_VERDICT_WORDS(NODES, STATES)];
static uint32_t witness_space[LARIAT_WITNESS_WORDS(NODES, STATES)];
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static void print_path(const lariat_witness *path) {
    for (size_t step = 0; step < path->stem_length + path->cycle_length; step++) {
        printf("%s%s/%s", step == path->stem_length ? " then for ever: " : " ",
               input_names[path->directions[step]], output_names[path->labels[step]]);
    }
    puts("");
}

/* Prints the verdict on a controller, and says whether it is the expected one. */
static bool vet(const char *name, const lariat_edge *table, bool expected) {
    const lariat_tree controller = {NODES, INPUTS, OUTPUTS, table};
    lariat_witness path;
    bool accepted;

    if (lariat_accepted(&controller, &vented, verdict_space, LENGTH(verdict_space), &accepted) !=
        LARIAT_OK) {
        return false;
    }
    if (accepted) {
        printf("%s: every path is accepted\n", name);
        return expected;
    }
    if (lariat_rejected_path(&controller, &vented, witness_space, LENGTH(witness_space), &path) !=
        LARIAT_OK) {
        return false;
    }
    printf("%s: rejected on", name);
    print_path(&path);
    return path.found && !expected;
}

int main(void) {
    return vet("first draft", first_draft, false) && vet("corrected", corrected, true) ? 0 : 1;
}
