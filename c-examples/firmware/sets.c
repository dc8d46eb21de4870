/* Two sets of requirements: one judged by a periodic interrupt, and one by a device that sleeps. */

#include "battery.h"
#include "demo.h"
#include "radio.h"

/* Prints the name of each requirement in `failed`. */
static void print_failures(uint32_t tick, uint32_t failed, const char *const names[]) {
    for (uint32_t requirement = 0; requirement < 32; requirement++) {
        if (failed >> requirement & 1) {
            print_number("at tick ", tick);
            print_line(": ", names[requirement]);
        }
    }
}

static BATTERY_MONITOR_TYPE battery;
static uint32_t battery_ticks, battery_failures;

/* A start-up and a run with two faults: the heartbeat stalls, and the fan starts late. */
static battery_inputs read_battery(uint32_t now) {
    battery_inputs inputs = {0};
    inputs.state = now < 10   ? BATTERY_STATE_IDLE
                   : now < 40 ? BATTERY_STATE_PRECHARGE
                              : BATTERY_STATE_RUN;
    inputs.contactor = now >= 40;
    inputs.cell = 4100 - now;
    inputs.amps = now < 40 ? -5 : 180;
    inputs.temp = 25.0f + (float)now / 8.0f;
    inputs.fan = now >= 320;
    inputs.heartbeat = now % 10 == 0 && (now < 200 || now >= 240);
    inputs.kick = now % 8 == 0;
    return inputs;
}

static bool on_tick(void) {
    static const char *const names[] = BATTERY_REQUIREMENT_NAMES;
    const battery_inputs inputs = read_battery(battery_ticks);
    const lariat_status verdict = BATTERY_MONITOR_TICK(&battery, &inputs);

    if (verdict >= LARIAT_VIOLATED) {
        const uint32_t failed = BATTERY_MONITOR_FAILED(&battery, 0);
        if (verdict > LARIAT_VIOLATED) return false;
        print_failures(battery_ticks, failed & ~battery_failures, names);
        battery_failures |= failed;
    }
    return ++battery_ticks < 400;
}

bool watch_battery(void) {
    lariat_model model;

    BATTERY_MODEL_LOAD(&model);
    if (BATTERY_MONITOR_INIT(&battery, &model) != LARIAT_OK) return false;
    board_run_timer(on_tick);
    return battery_ticks == 400 && battery_failures == (1u << BATTERY_REQUIREMENT_ALIVE |
                                                        1u << BATTERY_REQUIREMENT_FAN_STARTS);
}

bool watch_radio(void) {
    static const char *const names[] = RADIO_REQUIREMENT_NAMES;
    const uint32_t start = UINT32_MAX - 20, half_an_hour = 30 * 60 * 1000;
    RADIO_MONITOR_TYPE radio;
    lariat_model model;
    uint32_t due;

    RADIO_MODEL_LOAD(&model);
    if (RADIO_MONITOR_INIT(&radio, &model) != LARIAT_OK) return false;

    /* A message is sent on a flat battery just before the clock wraps, and is answered in time. */
    RADIO_SET_VOLTS(&radio, 2650);
    RADIO_SET_SEND(&radio, true);
    RADIO_MONITOR_COMMIT(&radio, start);
    RADIO_SET_ACK(&radio, true);
    if (RADIO_MONITOR_COMMIT(&radio, start + 40) != LARIAT_HOLDING) return false;

    /* Then it wakes only when the monitor asks for that. */
    while (RADIO_MONITOR_NEXT(&radio, &due) == LARIAT_PENDING) {
        if (RADIO_MONITOR_ADVANCE(&radio, due + 1) == LARIAT_VIOLATED) {
            print_failures(due - start, RADIO_MONITOR_FAILED(&radio, 0), names);
            return due - start == half_an_hour &&
                   RADIO_MONITOR_HAS_FAILED(&radio, RADIO_REQUIREMENT_CHARGED);
        }
    }
    return false;
}
