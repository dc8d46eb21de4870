/**
 * The words of workspace for a search in a model of `states` states, with queries of up to
 * `length` letters. Allow several times the length of the counterexample.
 */
#define LARIAT_SEARCH_WORDS(states, length) \
    (2u * (size_t)(length) + 3u * (size_t)(states) + LARIAT_QUERY_STATES(states, length) / 32u)

/** A bound on the `states` of those queries, to size an oracle's tables by. */
#define LARIAT_QUERY_STATES(states, length) \
    (((size_t)(length) + 1u) * (((size_t)(states) + 15u) / 16u) * 32u)
