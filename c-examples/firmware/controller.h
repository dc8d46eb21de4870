/* A pump's controller, a rule that it breaks, and a verifier that only says yes or no. */

#ifndef CONTROLLER_H
#define CONTROLLER_H

#include <lariat.h>

enum { DRY, WET, INPUTS };
enum { REST, PUMP, PRIME, OUTPUTS };
enum { NODES = 3, RULE_STATES = 4, BROKEN = RULE_STATES - 1 };

static const lariat_edge reactions[NODES * INPUTS] = {
    /*              dry        wet */
    /* idle    */ {REST, 0}, {PRIME, 1},
    /* primed  */ {REST, 0}, {PUMP, 2},
    /* running */ {REST, 0}, {PUMP, 1},
};
static const lariat_tree controller = {NODES, INPUTS, OUTPUTS, reactions};

/* The same table, read as an automaton over its outputs. */
static const uint32_t rows[NODES + 1] = {0, 2, 4, 6};
static const bool every_node[NODES] = {true, true, true};
static const lariat_automaton behaviour = {NODES, OUTPUTS, 0, rows, reactions, every_node};

/* The pump never runs three times in a row. */
static const uint32_t rule_next[RULE_STATES * OUTPUTS] = {0, 1, 0, 0, 2, 0, 0, 3, 0, 3, 3, 3};
static const bool rule_accepting[RULE_STATES] = {true, true, true, false};
static const lariat_table rule = {RULE_STATES, OUTPUTS, 0, rule_next, rule_accepting};

enum { LONGEST_QUERY = 16, QUERY_STATES = LARIAT_QUERY_STATES(NODES, LONGEST_QUERY) };

/* Runs the rule beside the query until nothing new is reached. Counts queries in `context`. */
static inline lariat_status verifier(void *context, const lariat_query *query, bool *is_subset) {
    static uint8_t reached[QUERY_STATES]; /* a bit for each state of the rule */
    bool grew = true;

    ++*(uint32_t *)context;
    if (query->states > QUERY_STATES) return LARIAT_WORKSPACE_TOO_SMALL;
    for (uint32_t q = 0; q < query->states; q++) reached[q] = q == query->initial;
    *is_subset = true;
    while (grew) {
        grew = false;
        for (uint32_t q = 0; q < query->states; q++) {
            lariat_edge edges[INPUTS];
            size_t count;
            bool accepts;
            if (reached[q] == 0) continue;
            lariat_status status = lariat_query_edges(query, q, edges, INPUTS, &count, &accepts);
            if (status != LARIAT_OK) return status;
            for (size_t i = 0; i < count * RULE_STATES; i++) {
                lariat_edge edge = edges[i / RULE_STATES];
                uint32_t from = i % RULE_STATES, to = rule_next[from * OUTPUTS + edge.letter];
                if (!(reached[q] >> from & 1) || reached[edge.target] >> to & 1) continue;
                reached[edge.target] |= (uint8_t)(1 << to);
                grew = true;
                *is_subset &= to != BROKEN;
            }
        }
    }
    return LARIAT_OK;
}

/* Finds a behaviour that the verifier rejects. */
static inline lariat_status search_controller(uint32_t *queries, lariat_search_result *result) {
    static lariat_search search;
    static uint32_t workspace[LARIAT_SEARCH_WORDS(NODES, LONGEST_QUERY)];
    lariat_status status =
        lariat_search_init(&search, &behaviour, LARIAT_INFINITE_WORDS, LARIAT_METHOD_FAST, 100000,
                           workspace, sizeof workspace / sizeof *workspace);
    return status == LARIAT_OK ? lariat_search_run(&search, verifier, queries, result) : status;
}

#endif
