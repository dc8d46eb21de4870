/* Workspace sizes in uint32_t words, for two sides of `left` and `right` states.
 * They are constant expressions, so they can size static arrays. */

/** For lariat_accepted: two bits a pair of states, and 384 bytes. */
#define LARIAT_VERDICT_WORDS(left, right) (((size_t)(left) * (right) + 15) / 16 + 96)

/** For the searches that give a lariat_witness: a little over two words a pair. */
#define LARIAT_WITNESS_WORDS(left, right) \
    (2 * (size_t)(left) * (right) + ((size_t)(left) * (right) + 15) / 16 + 2)

/** For any product. Half of it is enough for all but LARIAT_ACCEPT_BOTH_OFTEN. */
#define LARIAT_PRODUCT_WORDS(left, right) (4 * (size_t)(left) * (right))
