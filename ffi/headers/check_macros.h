/* Workspace sizes in uint32_t words, for two sides of `left` and `right` states.
 * They are constant expressions, so they can size static arrays. */

/** For lariat_accepted: two bits a pair of states, and 384 bytes. */
#define LARIAT_VERDICT_WORDS(left, right) (((size_t)(left) * (size_t)(right) + 15u) / 16u + 96u)

/** For the searches that give a lariat_witness: a little over two words a pair. */
#define LARIAT_WITNESS_WORDS(left, right) \
    (2u * (size_t)(left) * (size_t)(right) + ((size_t)(left) * (size_t)(right) + 15u) / 16u + 2u)

/** For any product. Half of it is enough for all but LARIAT_ACCEPT_BOTH_OFTEN. */
#define LARIAT_PRODUCT_WORDS(left, right) (4u * (size_t)(left) * (size_t)(right))
