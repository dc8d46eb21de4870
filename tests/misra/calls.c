/* Every kind of generated header, and a use of each macro that takes arguments. */

#include <lariat.h>

#include "bus.h"
#include "debounce.h"
#include "door.h"
#include "nesting.h"
#include "oven.h"
#include "wide.h"

static uint32_t verdict_words[LARIAT_VERDICT_WORDS(4u, 5u)];
static uint32_t witness_words[LARIAT_WITNESS_WORDS(4u, 5u)];
static uint32_t product_words[LARIAT_PRODUCT_WORDS(4u, 5u)];
static uint32_t search_words[LARIAT_SEARCH_WORDS(4u, 5u)];
static uint32_t query_states[LARIAT_QUERY_STATES(4u, 5u)];

static bool is_violated(void) {
    lariat_model model;
    BUS_MONITOR_TYPE monitor;
    lariat_status status = BUS_MODEL_LOAD(&model);

    if (status == LARIAT_OK) {
        status = BUS_MONITOR_INIT(&monitor, &model);
    }
    if (status == LARIAT_OK) {
        status = BUS_MONITOR_STEP(&monitor, BUS_REQ | BUS_ACK);
    }
    return status >= LARIAT_VIOLATED;
}
