/* Makes a verifier that only says yes or no show why a controller is wrong.
 *
 * The verifier's secret rule is that the valve never opens three times without a check. The
 * search sees nothing but its answers. Nothing here allocates. */

#include <stdio.h>
#include <string.h>

#include "lariat.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { CHECK, OPEN, CLOSE, LETTERS };
static const char *const names[LETTERS] = {"check", "open", "close"};

/* The controller: shut (0), it may check or open; open (1), it may check or close. */
enum { STATES = 2, DEGREE = 2 };
static const uint32_t offsets[STATES + 1] = {0, 2, 4};
static const lariat_edge edges[] = {{CHECK, 0}, {OPEN, 1}, {CHECK, 1}, {CLOSE, 0}};
static const bool accepting[STATES] = {true, true};
static const lariat_automaton controller = {STATES, LETTERS, 0, offsets, edges, accepting};

enum { LONGEST_QUERY = 24, MAX_STEPS = 100000, MAX_OPENINGS = 2 };
static uint32_t workspace[LARIAT_SEARCH_WORDS(STATES, LONGEST_QUERY)];

/* The verifier walks the query, counting the openings since the last check. Every edge of a query
 * about this controller lies on an infinite run, so any third opening is a violation. */
static lariat_status verify(void *context, const lariat_query *query, bool *is_subset)
{
    enum { QUERY_STATES = LARIAT_QUERY_STATES(STATES, LONGEST_QUERY) };
    static bool seen[QUERY_STATES][MAX_OPENINGS + 1];
    static struct visit { uint16_t state, openings; } stack[QUERY_STATES * (MAX_OPENINGS + 1)];
    size_t depth = 0;

    ++*(unsigned *)context;
    if (query->states > QUERY_STATES) return LARIAT_WORKSPACE_TOO_SMALL;
    memset(seen, 0, sizeof seen);
    stack[depth++] = (struct visit){(uint16_t)query->initial, 0};
    *is_subset = true;
    while (depth > 0) {
        struct visit from = stack[--depth];
        lariat_edge out[DEGREE];
        size_t count;
        bool accepts;
        lariat_status status = lariat_query_edges(query, from.state, out, DEGREE, &count, &accepts);
        if (status != LARIAT_OK) return status;
        for (size_t i = 0; i < count; i++) {
            int openings = out[i].letter == CHECK ? 0 : from.openings + (out[i].letter == OPEN);
            if (openings > MAX_OPENINGS) {
                *is_subset = false;
            } else if (!seen[out[i].target][openings]) {
                seen[out[i].target][openings] = true;
                stack[depth++] = (struct visit){(uint16_t)out[i].target, (uint16_t)openings};
            }
        }
    }
    return LARIAT_OK;
}

/* The form for an oracle that answers at once. */
static lariat_status with_callback(lariat_search *search, unsigned *queries,
                                   lariat_search_result *result)
{
    return lariat_search_run(search, verify, queries, result);
}

/* The form for a remote one: a main loop can do other work between a query and its answer. */
static lariat_status step_by_step(lariat_search *search, unsigned *queries,
                                  lariat_search_result *result)
{
    for (;;) {
        lariat_query query;
        bool is_done, is_subset;
        lariat_status status = lariat_search_next(search, &query, &is_done);
        if (status != LARIAT_OK) return status;
        if (is_done) return lariat_search_outcome(search, result);
        status = verify(queries, &query, &is_subset);
        if (status == LARIAT_OK) status = lariat_search_answer(search, is_subset);
        if (status != LARIAT_OK) return status;
    }
}

/* Prints the word, and tells whether it breaks the rule. */
static bool show(const lariat_search_result *word)
{
    int openings = 0;
    for (size_t i = 0; i < word->stem_length; i++) printf("%s; ", names[word->stem[i]]);
    for (size_t i = 0; i < word->cycle_length; i++) {
        printf("%s%s", i == 0 ? "cycle{" : "; ", names[word->cycle[i]]);
    }
    puts("}");
    for (size_t i = 0; i < word->stem_length + (MAX_OPENINGS + 1) * word->cycle_length; i++) {
        uint32_t letter = i < word->stem_length
                              ? word->stem[i]
                              : word->cycle[(i - word->stem_length) % word->cycle_length];
        openings = letter == CHECK ? 0 : openings + (letter == OPEN);
        if (openings > MAX_OPENINGS) return true;
    }
    return false;
}

int main(void)
{
    static const struct {
        const char *name;
        uint32_t method;
        lariat_status (*run)(lariat_search *, unsigned *, lariat_search_result *);
    } runs[] = {
        {"fast", LARIAT_METHOD_FAST, step_by_step},
        {"paper", LARIAT_METHOD_PAPER, with_callback},
    };

    for (size_t i = 0; i < COUNT(runs); i++) {
        lariat_search search;
        lariat_search_result result;
        unsigned queries = 0;
        lariat_status status = lariat_search_init(&search, &controller, LARIAT_INFINITE_WORDS,
                                                  runs[i].method, MAX_STEPS, workspace,
                                                  COUNT(workspace));
        if (status == LARIAT_OK) status = runs[i].run(&search, &queries, &result);
        if (status != LARIAT_OK || result.is_subset) {
            printf("%s: no counterexample, status %u\n", runs[i].name, (unsigned)status);
            return 1;
        }
        printf("%s, %u queries: ", runs[i].name, queries);
        if (!show(&result)) return 1;
    }
    return 0;
}
