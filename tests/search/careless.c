/* What the search's C interface promises to a careless caller. Prints only what fails. */

#include <lariat.h>
#include <stdio.h>

static int failures;

#define CHECK(condition) \
    ((condition) ? 0 : (printf("careless.c:%d: %s\n", __LINE__, #condition), failures++))

static const uint32_t offsets[] = {0, 2};
static const lariat_edge edges[] = {{0, 0}, {1, 0}};
static const bool accepting[] = {true};
static const lariat_automaton anything = {1, 2, 0, offsets, edges, accepting};
static uint32_t workspace[LARIAT_SEARCH_WORDS(1, 8)];
static lariat_search search;
static lariat_search_result result;

static lariat_status start(uint32_t words, uint64_t steps, size_t room) {
    return lariat_search_init(&search, &anything, words, LARIAT_METHOD_FAST, steps, workspace, room);
}

/* Gives the next of a string of answers, y or n, and fails at its end. */
static lariat_status scripted(void *context, const lariat_query *query, bool *is_subset) {
    const char **script = context;
    (void)query;
    if (**script == '\0') return LARIAT_ORACLE_FAILED;
    *is_subset = *(*script)++ == 'y';
    return LARIAT_OK;
}

static lariat_status run(const char *script) {
    return lariat_search_run(&search, scripted, &script, &result);
}

int main(void) {
    const size_t room = sizeof workspace / sizeof *workspace;
    lariat_query query;
    lariat_edge out[2];
    size_t count;
    bool flag;

    CHECK(lariat_search_next(&search, &query, &flag) == LARIAT_NOT_READY);
    CHECK(lariat_search_next(NULL, &query, &flag) == LARIAT_NULL_POINTER);
    CHECK(start(2, 1000, room) == LARIAT_BAD_ARGUMENT && run("y") == LARIAT_NOT_READY);

    CHECK(start(LARIAT_FINITE_WORDS, 1000, room) == LARIAT_OK);
    CHECK(lariat_search_answer(&search, true) == LARIAT_NOT_READY);
    CHECK(lariat_search_run(&search, NULL, NULL, &result) == LARIAT_NULL_POINTER);
    CHECK(lariat_search_next(&search, &query, &flag) == LARIAT_OK && !flag);
    CHECK(lariat_search_outcome(&search, &result) == LARIAT_NOT_READY);
    CHECK(lariat_query_edges(&query, 0, out, 2, &count, &flag) == LARIAT_OK && count == 2 && flag);
    CHECK(lariat_query_edges(&query, 0, out, 1, &count, &flag) == LARIAT_WORKSPACE_TOO_SMALL);
    CHECK(lariat_query_edges(&query, query.states, out, 2, &count, &flag) == LARIAT_BAD_STATE);
    CHECK(lariat_search_answer(&search, false) == LARIAT_OK);
    CHECK(lariat_query_edges(&query, 0, out, 2, &count, &flag) == LARIAT_NOT_READY);

    /* The empty word is in, some letter is not, and after the oracle's failure: 0 is, 1 is not. */
    CHECK(run("yn") == LARIAT_ORACLE_FAILED && run("yn") == LARIAT_OK);
    CHECK(!result.is_subset && result.stem_length == 1 && result.stem[0] == 1);
    CHECK(result.cycle_length == 0);

    CHECK(start(LARIAT_FINITE_WORDS, 1000, room) == LARIAT_OK);
    CHECK(run("nynyyn") == LARIAT_ORACLE_FAILED && run("n") == LARIAT_ORACLE_FAILED);
    CHECK(start(LARIAT_INFINITE_WORDS, 1000, 0) == LARIAT_OK);
    CHECK(run("y") == LARIAT_OK && result.is_subset);
    CHECK(start(LARIAT_INFINITE_WORDS, 1000, 2) == LARIAT_OK);
    CHECK(run("n") == LARIAT_WORKSPACE_TOO_SMALL);
    CHECK(start(LARIAT_INFINITE_WORDS, 0, room) == LARIAT_OK);
    CHECK(run("n") == LARIAT_BUDGET_EXHAUSTED);
    return failures != 0;
}
