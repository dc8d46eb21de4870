/* Accepted? and the subset-query search, on the device. */

#include "controller.h"
#include "demo.h"

static const char *const inputs[] = {"dry", "wet"};
static const char *const outputs[] = {"rest", "pump", "prime"};

static void print_names(const char *label, const char *const *names, const uint32_t *letters,
                        size_t count) {
    board_print(label);
    for (size_t i = 0; i < count; i++) {
        board_print(" ");
        board_print(names[letters[i]]);
    }
}

static void print_lasso(const char *label, const char *const *names, const uint32_t *stem,
                        size_t stem_length, const uint32_t *cycle, size_t cycle_length) {
    print_names(label, names, stem, stem_length);
    print_names(", then for ever", names, cycle, cycle_length);
    board_print("\n");
}

bool vet_controller(void) {
    static uint32_t workspace[LARIAT_WITNESS_WORDS(NODES, RULE_STATES)];
    lariat_witness path;

    if (lariat_rejected_path(&controller, &rule, workspace, COUNT(workspace), &path) != LARIAT_OK ||
        !path.found) {
        return false;
    }
    size_t stem = path.stem_length, cycle = path.cycle_length;
    print_lasso("rejected on:", inputs, path.directions, stem, path.directions + stem, cycle);
    print_lasso("which gives:", outputs, path.labels, stem, path.labels + stem, cycle);
    return true;
}

/* Two counters modulo 128. The tree counts its steps, and the property the times that it went
 * right, so all 16,384 pairs are reachable. */
bool vet_large_product(void) {
    enum { SIDE = 128 };
    static uint32_t workspace[LARIAT_VERDICT_WORDS(SIDE, SIDE)], next[SIDE * 2];
    static lariat_edge children[SIDE * 2];
    static bool accepting[SIDE];
    const lariat_tree tree = {SIDE, 2, 2, children};
    const lariat_table property = {SIDE, 2, 0, next, accepting};
    bool before = false, after = true;

    for (uint32_t cell = 0; cell < SIDE * 2; cell++) {
        children[cell] = (lariat_edge){cell % 2, (cell / 2 + 1) % SIDE};
        next[cell] = (cell / 2 + cell % 2) % SIDE;
        accepting[cell / 2] = true;
    }
    lariat_status status = lariat_accepted(&tree, &property, workspace, COUNT(workspace), &before);
    /* Now a path that stays left for ever in the last state is rejected. */
    accepting[SIDE - 1] = false;
    if (status == LARIAT_OK) {
        status = lariat_accepted(&tree, &property, workspace, COUNT(workspace), &after);
    }

    print_number("128 x 128 states in ", sizeof workspace);
    board_print(before ? " bytes: accepted" : " bytes: rejected");
    print_line(", and then ", after ? "accepted" : "rejected");
    return status == LARIAT_OK && before && !after && sizeof workspace <= 4500;
}

bool question_verifier(void) {
    lariat_search_result word;
    uint32_t queries = 0;

    if (search_controller(&queries, &word) != LARIAT_OK || word.is_subset) return false;
    print_number("after ", queries);
    print_lasso(" queries:", outputs, word.stem, word.stem_length, word.cycle, word.cycle_length);
    return true;
}
