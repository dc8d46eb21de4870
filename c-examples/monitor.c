/* Watches a lift with a monitor that was learned from models/door.ltl, and catches a violation. */

#include <lariat.h>
#include <stdio.h>

#include "door.h"

static const char *const names[] = {
    [DOOR_CALIBRATE] = "calibrate", [DOOR_OPEN] = "open", [DOOR_CLOSE] = "close",
    [DOOR_MOVE] = "move",           [DOOR_STOP] = "stop",
};

/* Near the end, the door opens again and the lift moves off. */
static const uint32_t events[] = {
    DOOR_OPEN, DOOR_CLOSE, DOOR_CALIBRATE, DOOR_MOVE, DOOR_STOP,
    DOOR_OPEN, DOOR_CLOSE, DOOR_OPEN,      DOOR_MOVE, DOOR_STOP,
};

int main(void) {
    lariat_model model;
    lariat_monitor monitor;
    lariat_report report;

    lariat_status status = lariat_model_load(&model, door_image, sizeof door_image, DOOR_ALPHABET);
    if (status != LARIAT_OK) {
        printf("cannot load the image: %s\n", lariat_status_name(status));
        return 1;
    }
    lariat_monitor_init(&monitor, &model);

    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        lariat_status verdict = lariat_monitor_step(&monitor, events[i]);
        printf("%-10s %s\n", names[events[i]], lariat_verdict_name(verdict));
        if (verdict >= LARIAT_VIOLATED) break;
    }

    if (lariat_monitor_report(&monitor, &report) != LARIAT_VIOLATED) return 1;
    printf("caught `%s` in state %u\n", names[report.letter], (unsigned)report.state);
    return 0;
}
