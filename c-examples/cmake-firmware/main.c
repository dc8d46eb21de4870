/* Watches a bus on which the second request is answered after three steps. */

#include <lariat.h>

#include "board.h"
#include "bus.h"

int main(void) {
    static const uint32_t steps[] = {BUS_REQ, BUS_ACK, BUS_REQ, 0u, 0u, BUS_ACK};
    lariat_model model;
    lariat_monitor monitor;

    if (lariat_model_load(&model, bus_image, sizeof bus_image, BUS_ALPHABET) != LARIAT_OK) return 1;
    lariat_monitor_init(&monitor, &model);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        board_print(lariat_verdict_name(lariat_monitor_step(&monitor, steps[i])));
        board_print("\n");
    }
    return 0;
}
