/* Products, inclusion and emptiness from C. Prints only what fails. */

#include <lariat.h>

#include "expect.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Over the letters 0 and 1, with the last letter as the state: infinitely many 0s, or 1s. */
static const uint32_t offsets[] = {0, 2, 4}, next[] = {0, 1, 0, 1};
static const lariat_edge edges[] = {{0, 0}, {1, 1}, {0, 0}, {1, 1}};
static const bool after_zero[] = {true, false}, after_one[] = {false, true};
static const lariat_automaton zeros = {2, 2, 0, offsets, edges, after_zero};
static const lariat_automaton ones = {2, 2, 0, offsets, edges, after_one};
static const lariat_table zeros_table = {2, 2, 0, next, after_zero};

static uint32_t product_space[LARIAT_PRODUCT_WORDS(2, 2)], path_space[LARIAT_WITNESS_WORDS(8, 1)];
static uint32_t stored_offsets[9];
static lariat_edge stored_edges[16];
static bool stored_accepting[8];
static lariat_storage storage = {8, 16, stored_offsets, stored_edges, stored_accepting, 0, 0};

enum { EMPTY, ONLY_ZEROS, ONLY_ONES, BOTH_LETTERS };

static unsigned cycle_letters(const lariat_witness *path) {
    unsigned letters = EMPTY;
    for (size_t step = 0; step < path->cycle_length; step++) {
        letters |= 1u << path->labels[path->stem_length + step];
    }
    EXPECT(path->found, letters != EMPTY);
    return letters;
}

static unsigned accepted_cycle(const lariat_automaton *automaton) {
    lariat_witness path = {0};
    EXPECT(lariat_accepted_lasso(automaton, path_space, LENGTH(path_space), &path), LARIAT_OK);
    return cycle_letters(&path);
}

static lariat_status multiply(const lariat_automaton *right, uint32_t rule, lariat_storage *tables,
                              lariat_automaton *product) {
    return lariat_product(&zeros, right, rule, product_space, LENGTH(product_space), tables, product);
}

static void products(void) {
    lariat_automaton product, three_letters = ones;
    lariat_storage none = {0, 0, stored_offsets, NULL, NULL, 0, 0};

    EXPECT(multiply(&ones, LARIAT_ACCEPT_BOTH_OFTEN, &storage, &product), LARIAT_OK);
    EXPECT(accepted_cycle(&product), BOTH_LETTERS);
    EXPECT(multiply(&ones, LARIAT_ACCEPT_BOTH, &storage, &product), LARIAT_OK);
    EXPECT(accepted_cycle(&product), EMPTY);
    EXPECT(multiply(&ones, LARIAT_ACCEPT_EITHER, &storage, &product), LARIAT_OK);
    EXPECT(product.states == 2 && product.accepting[0] && product.accepting[1], true);
    EXPECT(multiply(&ones, LARIAT_ACCEPT_LEFT_ONLY, &storage, &product), LARIAT_OK);
    EXPECT(product.states == 2 && product.accepting[0] && !product.accepting[1], true);

    EXPECT(multiply(&ones, LARIAT_ACCEPT_BOTH, &none, &product), LARIAT_WORKSPACE_TOO_SMALL);
    EXPECT(none.needed_states == 2 && none.needed_edges == 4, true);
    EXPECT(multiply(&ones, 4, &storage, &product), LARIAT_BAD_ARGUMENT);
    EXPECT(multiply(&ones, LARIAT_ACCEPT_BOTH, NULL, &product), LARIAT_NULL_POINTER);
    three_letters.letters = 3;
    EXPECT(multiply(&three_letters, LARIAT_ACCEPT_BOTH, &storage, &product), LARIAT_BAD_AUTOMATON);
}

static void tree_product(void) {
    /* Only direction 1 from the root, taken again and again, gives infinitely many 0s. */
    static const lariat_edge children[] = {{1, 1}, {0, 0}, {1, 1}, {1, 1}};
    const lariat_tree tree = {2, 2, 2, children};
    lariat_automaton product;

    EXPECT(lariat_tree_product(&tree, &zeros_table, product_space, LENGTH(product_space), &storage,
                               &product),
           LARIAT_OK);
    EXPECT(accepted_cycle(&product), ONLY_ONES);
}

static void inclusion(void) {
    const size_t words = LARIAT_WITNESS_WORDS(2, 2);
    const lariat_automaton broken = {1, 2, 0, offsets, edges, after_zero};
    lariat_witness path = {0};

    EXPECT(lariat_excluded_lasso(&ones, &zeros_table, path_space, words, &path), LARIAT_OK);
    EXPECT(cycle_letters(&path), ONLY_ONES);
    EXPECT(lariat_excluded_lasso(&zeros, &zeros_table, path_space, words, &path), LARIAT_OK);
    EXPECT(cycle_letters(&path), EMPTY);
    EXPECT(lariat_excluded_lasso(&broken, &zeros_table, path_space, words, &path), LARIAT_BAD_AUTOMATON);
}

int main(void) {
    products();
    tree_product();
    inclusion();
    return failures != 0;
}
